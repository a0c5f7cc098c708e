\ standard: Creating, writing and reading
s" f" w/o create-file swap close-file
  \ standard {"stack": [0, 0]}
s" f" r/o open-file nip 0=
  \ standard {"stack": [0]}
s" f" r/w create-file throw value f f file-size
  \ standard {"stack": [0, 0, 0]}
s" f" r/w create-file throw value f s" hello" f write-file f file-position
  \ standard {"stack": [0, 5, 0, 0]}
s" f" r/w create-file throw value f s" hello" f write-file throw f flush-file f file-size
  \ standard {"stack": [0, 5, 0, 0]}
s" f" w/o create-file throw value f s" hello" f write-file f close-file s" f" r/o open-file throw to f pad 80 f read-file throw pad swap type
  \ standard {"output": "hello", "stack": [0, 0]}
s" f" r/w bin create-file throw value f s" abcdef" f write-file throw 2. f reposition-file pad 3 f read-file throw pad swap type f file-position
  \ standard {"output": "cde", "stack": [0, 5, 0, 0]}
s" f" r/w create-file throw value f pad 10 f read-file
  \ standard {"stack": [0, 0]}
s" f" r/w create-file throw value f s" ab" f write-file throw 0. f reposition-file throw pad 0 f read-file pad 5 f read-file pad 5 f read-file
  \ standard {"stack": [0, 0, 2, 0, 0, 0]}
s" f" r/w create-file throw value f s" abcdef" f write-file throw 1. f reposition-file throw s" XY" f write-file throw 0. f reposition-file throw pad dup 9 f read-file throw type
  \ standard {"output": "aXYdef"}
s" f" w/o create-file throw value f s" old" f write-file f close-file s" f" w/o create-file throw file-size
  \ standard {"stack": [0, 0, 0, 0, 0]}
s" f" w/o create-file throw value f s" abc" f write-file f close-file s" f" r/w open-file throw to f f file-size throw f reposition-file s" de" f write-file f file-position
  \ standard {"stack": [0, 0, 0, 0, 5, 0, 0]}
s" a" w/o create-file throw s" b" w/o create-file throw =
  \ standard {"stack": [0]}
s" f" r/w create-file throw value f s" abcdef" f write-file throw f flush-file throw 3. f resize-file f file-size
  \ standard {"stack": [0, 3, 0, 0]}
s" f" r/w create-file throw value f 10. f resize-file f file-size
  \ standard {"stack": [0, 10, 0, 0]}

\ standard: Lines
s" f" r/w create-file throw value f s" one" f write-line s" three" f write-line 0. f reposition-file pad 80 f read-line pad 80 f read-line pad 80 f read-line
  \ standard {"stack": [0, 0, 0, 3, -1, 0, 5, -1, 0, 0, 0, 0]}
s" f" r/w create-file throw value f s" " f write-line throw 0. f reposition-file throw pad 80 f read-line pad 80 f read-line
  \ standard {"stack": [0, -1, 0, 0, 0, 0]}
s" f" r/w create-file throw value f s" no end" f write-file throw 0. f reposition-file throw pad 80 f read-line pad 80 f read-line
  \ standard {"stack": [6, -1, 0, 0, 0, 0]}
s" f" r/w create-file throw value f s" abcdef" f write-line throw 0. f reposition-file throw pad 4 f read-line pad 4 f read-line pad 2 type
  \ standard {"output": "ef", "stack": [4, -1, 0, 2, -1, 0]}
s" f" r/w create-file throw value f s" abc" f write-line throw 0. f reposition-file throw pad 0 f read-line
  \ standard {"stack": [0, -1, 0]}

\ standard: Names
s" f" w/o create-file throw close-file s" f" delete-file s" f" r/o open-file nip 0=
  \ standard {"stack": [0, 0, 0]}
s" f" delete-file 0=
  \ standard {"stack": [0]}
s" f" file-status nip 0=
  \ standard {"stack": [0]}
s" f" w/o create-file throw close-file s" f" file-status nip
  \ standard {"stack": [0, 0]}
s" f" w/o create-file throw close-file s" f" s" g" rename-file s" f" file-status nip 0= s" g" file-status nip
  \ standard {"stack": [0, 0, 0, 0]}
s" f" s" g" rename-file 0=
  \ standard {"stack": [0]}

\ standard: Including
s" f.fs" w/o create-file throw value f s" 1 2 +" f write-line throw f close-file throw s" f.fs" included 4
  \ standard {"stack": [3, 4]}
s" f.fs" w/o create-file throw value f s" : a 7" f write-line throw s" 8 ;" f write-line throw f close-file throw include f.fs a
  \ standard {"stack": [7, 8]}
s" f.fs" w/o create-file throw value f s" 1+" f write-line throw f close-file throw 0 s" f.fs" required require f.fs
  \ standard {"stack": [1]}
s" f.fs" w/o create-file throw value f s" 1+" f write-line throw f close-file throw 0 include f.fs include f.fs require f.fs
  \ standard {"stack": [2]}
s" f.fs" w/o create-file throw value f s" 6 7" f write-line throw f close-file throw s" f.fs" r/o open-file throw include-file
  \ standard {"stack": [6, 7]}
s" f.fs" w/o create-file throw value f s" 9 throw" f write-line throw f close-file throw s" f.fs" ' included catch nip nip 1
  \ standard {"stack": [9, 1]}
s" f.fs" w/o create-file throw value f s" source-id dup 0= swap -1 = refill" f write-line throw f close-file throw include f.fs
  \ standard {"stack": [0, 0, 0]}
s" f.fs" w/o create-file throw value f s" source type" f write-line throw f close-file throw include f.fs
  \ standard {"output": "source type"}
s" f.fs" w/o create-file throw close-file throw include f.fs 1
  \ standard {"stack": [1]}
s" one" s" two" type type
  \ standard {"output": "twoone"}
s\" a\tb" type
  \ standard {"output": "a\tb"}

\ gforth: Result codes
s" f" r/o open-file nip
  \ gforth {"stack": [-514]}
s" f" r/w open-file nip
  \ gforth {"stack": [-514]}
s" f" delete-file
  \ gforth {"stack": [-514]}
s" f" file-status nip
  \ gforth {"stack": [-514]}
s" f" s" g" rename-file
  \ gforth {"stack": [-514]}
s" f" r/o open-file throw
  \ gforth {"throw": -514}
s" missing.fs" included
  \ gforth {"throw": -514}
require missing.fs
  \ gforth {"throw": -514}
r/o r/w w/o r/o bin
  \ gforth {"stack": [0, 2, 4, 1]}
s" f" w/o create-file throw close-file throw s" f" r/o open-file throw value f s" x" f write-file 0=
  \ gforth {"stack": [0]}
s" f" w/o create-file throw value f pad 1 f read-file nip 0=
  \ gforth {"stack": [0]}

\ gforth: More file words
s" out" stdout write-file s" line" stdout write-line
  \ gforth {"output": "outline\n", "stack": [0, 0]}
65 stdout emit-file stdout flush-file
  \ gforth {"output": "A", "stack": [0, 0]}
s" unseen" stderr write-line
  \ gforth {"stack": [0]}
outfile-id stdout =
  \ gforth {"stack": [-1]}
s" f" r/w create-file throw value f 65 f emit-file throw 0. f reposition-file throw f key-file
  \ gforth {"stack": [65]}
s" f" r/w create-file throw value f f file-eof? pad 1 f read-file 2drop f file-eof?
  \ gforth {"stack": [0, -1]}
s" f" w/o create-file throw value f s" whole" f write-line throw f close-file throw s" f" slurp-file type
  \ gforth {"output": "whole\n"}
s" f" r/w create-file throw value f s" abc" f write-file throw 0. f reposition-file throw f slurp-fid type
  \ gforth {"output": "abc"}
s" missing" slurp-file
  \ gforth {"throw": -514}
s" f" r/w create-file throw value f s\" a\r\nbc\r\n" f write-file throw 0. f reposition-file throw pad 9 f read-line pad 9 f read-line
  \ gforth {"stack": [1, -1, 0, 2, -1, 0]}
s" f" r/w create-file throw value f s" abcd" f write-line throw 0. f reposition-file throw pad 4 f read-line pad 4 f read-line
  \ gforth {"stack": [4, -1, 0, 0, -1, 0]}
s" f" r/w create-file throw value f 3. f reposition-file throw s" x" f write-file throw 0. f reposition-file throw pad dup 9 f read-file throw type
  \ gforth {"output": "\u0000\u0000\u0000x"}
s" f" w/o create-file throw value f : t 42 . ; ' t f outfile-execute f close-file throw s" f" slurp-file nip
  \ gforth {"stack": [3]}
s" f.fs" w/o create-file throw value f s" 1+" f write-line throw f close-file throw 0 needs f.fs needs f.fs
  \ gforth {"stack": [1]}
s" f.fs" w/o create-file throw value f s" sourceline#" f write-line throw f close-file throw include f.fs
  \ gforth {"stack": [1]}
pad 10 stdin read-line
  \ gforth {"stack": [0, 0, 0]}

\ gforth: Names of sources, and libraries that are loaded already
sourcefilename type
  \ gforth {"output": "0.fs"}
require struct.fs 1
  \ gforth {"stack": [1]}

\ gforth: Paths, redirection and whole files
"a.txt" w/o %110000000 +fmode create-file throw close-file
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [0]}
s" a.txt" r/w create-file throw key?-file
  \ gforth {"stack": [0]}
s" a.txt" r/w create-file throw value fd  s" xy" fd write-file throw
  0. fd reposition-file throw  ' key fd infile-execute
  \ gforth {"stack": [120]}
s" a.txt" r/w create-file throw value fd  s" one two" fd write-line throw
  0. fd reposition-file throw  fd :noname refill drop parse-name type ; execute-parsing-file
  \ gforth {"output": "one"}
s" a.fs" w/o create-file throw close-file throw  require a.fs  s" a.fs" included?
  \ gforth {"stack": [-1]}
s" a.fs" w/o create-file throw close-file throw require a.fs ' .included >string-execute s" a.fs" search nip nip
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
fpath path= lib|.  .fpath
  \ gforth {"output": "lib . "}
fpath= a  fpath+ b  .fpath
  \ gforth {"output": "a b "}
fpath clear-path  s" a" fpath also-path  fpath path+ b  fpath .path
  \ gforth {"output": "a b "}
s" a.fs" w/o create-file throw close-file throw  s" a.fs" fpath open-path-file throw type close-file
  \ gforth {"output": "a.fs", "stack": [0]}
s" no-such-file" open-fpath-file
  \ gforth {"stack": [-514]}
"a.fs" w/o create-file throw close-file throw  "a.fs" fpath file>path type  "a.fs" file>fpath type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "a.fsa.fs"}
s" /a" absolut-path?
  \ gforth 0.7.3 {"stack": [-1]}
  \ gforth 0.7.9 {"throw": -13}
s" ./a" absolute-file?  s" a/b" absolute-file?
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1, 0]}
s" a/../b/./c" compact-filename type
  \ gforth {"output": "b/c"}
s" a/b/c" extractpath type
  \ gforth {"output": "a/b"}
s" a.fs" s" *.fs" filename-match
  \ gforth {"stack": [-1]}
s" abc" s" a?" filename-match s" abc" s" [ab]bc" filename-match s" a/b" s" *" filename-match
  \ gforth {"stack": [0, -1, -1]}
s" a" w/o create-file throw close-file throw s" ./a" r/o open-file nip s" ./a" delete-file s" a" file-status nip
  \ gforth {"stack": [0, 0, -514]}
s" a.fs" w/o create-file throw >r s" 1" r@ write-line throw r> close-file throw require a.fs require ./a.fs include ~+/a.fs
  \ gforth {"stack": [1, 1]}
"nope" file>fpath
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"throw": -514}
"a.txt" w/o create-file throw value fd  "hi" fd write-file throw  fd close-file throw
  variable s  "a.txt" s $slurp-file  "a.txt" s $+slurp-file  s $.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hihi"}
"a.txt" r/w create-file throw value fd  "hi" fd write-file throw  0. fd reposition-file throw
  variable s  fd s $slurp  s $.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi"}
"a.txt" r/w create-file throw value fd  "hi" fd write-file throw  0. fd reposition-file throw
  variable s  fd s $+slurp  s $.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi"}
"a.txt" w/o create-file throw value fd  "a\nb\n" fd write-file throw  fd close-file throw
  variable lines  "a.txt" lines $[]slurp-file  lines $[]#
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [2]}
"a.txt" r/w create-file throw value fd  "a\n\nb" fd write-file throw  0. fd reposition-file throw
  variable lines  fd lines $[]slurp  lines $[]#
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [3]}
"a.csv" w/o create-file throw value fd  "a,b" fd write-line throw  fd close-file throw
  "a.csv" [: . . type space ;] read-csv
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "1 0 a 1 1 b "}
"f" w/o create-file throw >r "a,\"b,\"\"c\",\n\"x\ny\",2\n\nz" r@ write-line throw r> close-file throw "f" [: . . type ." |" ;] read-csv
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "1 0 a|1 1 b,\"c|2 0 x\ny|2 1 2|3 0 |4 0 z|"}
';' to csv-separator "f" w/o create-file throw >r "a;b,c;;d\r\n\"\"\n;" r@ write-file throw r> close-file throw "f" [: . . type ." |" ;] read-csv
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "1 0 a|1 1 b,c|1 2 |1 3 d|2 0 |3 0 |"}
csv-separator emit
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": ","}
'|' to csv-quote  "a|b" .quoted-csv
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "|a||b|"}
s" a.fs" w/o create-file throw close-file throw require a.fs s" f" w/o create-file throw constant f
  ' .included f outfile-execute f close-file throw s" f" slurp-file s" a.fs" search nip nip
  \ gforth {"stack": [-1]}

\ gforth: Printing to another file
s" f" w/o create-file throw constant f outfile-id f to outfile-id ." hi" 5 . 33 emit s" out" stdout write-file throw outfile-id f = swap to outfile-id f close-file drop s" f" slurp-file type
  \ gforth {"output": "outhi5 !", "stack": [-1]}
: t outfile-id stderr to outfile-id 3000 0 do 42 emit loop to outfile-id ." there" ; t
  \ gforth {"output": "there"}
