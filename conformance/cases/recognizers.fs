\ gforth: Recognizers and the hooks of the text interpreter
"dup" rec-name translate-name = swap name>string type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "dup", "stack": [-1]}
"dup" rec-name nip rectype-nt =
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
"5" rec-number translate-cell =
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5, -1]}
"5" rec-number rectype-num =
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5, -1]}
"#5." rec-number translate-dcell =
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5, 0, -1]}
"#5." rec-number rectype-dnum =
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5, 0, -1]}
"1e" rec-float translate-float =
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1], "floats": ["1.0"]}
"1e+2ei" rec-complex translate-complex =
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1], "floats": ["1.0", "2.0"]}
"5" rec-none translate-none =
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
"forth:dup" rec-scope drop name>string type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "dup"}
: t { a } [ "a" rec-local dup translate-local = . compiling ] ;  5 t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "-1 ", "stack": [5]}
"`dup" rec-tick drop ' dup =
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
"``dup" rec-dtick drop name>string type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "dup"}
create a  "<a+8>" rec-body drop a -
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [8]}
s\" \"hi\"" rec-string dup scan-translate-string = . interpreting type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "-1 hi"}
"hi" translate-string interpreting type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi"}
"hi" rectype-string interpreting type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi"}
"${HOME}" rec-env translate-env = -rot type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "HOME", "stack": [-1]}
"${HOME}" rec-env rectype-env = nip nip
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
0 value v  5 "->v" rec-to dup translate-to = . interpreting  v
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "-1 ", "stack": [5]}
0 value v  "->v" rec-to rectype-to = nip nip
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
"float?1." rec-meta interpreting
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["1.0"]}
"`dup" rec-prefix drop ' dup =
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
false to .-is-dcell?  1.5
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["1.5"]}
2 "dup" rec-forth interpreting
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [2, 2]}
: t [ "5" rec-forth compiling ] ;  t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5]}
: five, [ "5" rec-forth postponing ] ;  : t [ five, ] ;  t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5]}
"no-such-word" rec-forth ' ?rec-found catch nip
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-13]}
:noname 2* ; :noname 2* lit, ; ' n/a translate: doubled  5 doubled interpreting
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [10]}
' rec-number ' rec-float 2 rec-sequence: floats-first  "1." floats-first interpreting
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["1.0"]}
: rec-pi "half-turn" str= if pi translate-float else translate-none then ;
  ' rec-pi ' rec-forth get-recs 1+ ' rec-forth set-recs  half-turn
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["3.141592653589793"]}
' rec-none get-recognizers 1+ set-recognizers  get-recognizers dup >r 0 [do] drop [loop] r>
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [8]}
"5" forth-recognizer recognize interpreting
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5]}
' rec-number ' rec-float ' rec-name 3 ' rec-forth set-recs  recs
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "rec-name ( Forth Forth Root ) rec-float rec-number "}
"5." [: dup translate-cell = ;] ' rec-number rec-filter
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [0]}
"dup" rec-forth-nt? name>string type  "5" rec-forth-nt?
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "dup", "stack": [0]}
variable n  :noname 1 n +! ; is before-word  n @ n @ swap -
  \ gforth {"stack": [2]}
variable n  :noname 1 n +! ; is before-line  "n @" evaluate
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1]}
variable n  :noname 1 n +! ; is line-end-hook
  n @
  \ gforth {"stack": [1]}
s" foo" ' no.extensions catch nip nip
  \ gforth {"stack": [-13]}
:noname type ['] noop ; is interpreter-notfound1  hello
  \ gforth 0.7.3 {"output": "hello"}
  \ gforth 0.7.9 {"throw": -13}
:noname type ['] noop ; is compiler-notfound1  : t hello ;
  \ gforth 0.7.3 {"output": "hello"}
  \ gforth 0.7.9 {"throw": -13}
recs : t { a } [ recs ] ;
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "rec-name ( Forth Forth Root ) rec-scope rec-number rec-float rec-complex rec-prefix [ \":rec-string $:rec-env ':rec-to +:rec-to -:rec-to <:rec-body =:rec-to @:rec-to `:( rec-dtick rec-tick ) ] rec-meta rec-name ( rec-local search-order ( Forth Forth Root ) ) rec-scope rec-number rec-float rec-complex rec-prefix [ \":rec-string $:rec-env ':rec-to +:rec-to -:rec-to <:rec-body =:rec-to @:rec-to `:( rec-dtick rec-tick ) ] rec-meta "}
:noname ." w" ; is before-word 1 2
  3
  \ gforth {"output": "wwwww", "stack": [1, 2, 3]}
:noname ." l" ; is before-line 1 2
  3
  4 s" 5" evaluate
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "lll", "stack": [1, 2, 3, 4, 5]}
:noname ." e" ; is line-end-hook 1 2
  3 .
  4 s" 5" evaluate
  \ gforth {"output": "e3 ee", "stack": [1, 2, 4, 5]}
' noop is before-word : t { a f: b } a 1+ to a a b 1e f+ s" x" type ['] dup execute 1. ; 1 2e t
  \ gforth {"output": "x", "stack": [2, 2, 1, 0], "floats": ["3.0"]}
' noop is before-word 1 zork
  \ gforth {"throw": -13}
' noop is before-word : m ]] 5 dup if 2 then [[ ; immediate : t m ; t
  \ gforth {"stack": [5, 2]}
action-of rec-forth drop 0 value v : t { a } 5 ->a a +>v "a b\n" type `dup execute v forth:dup 1e+2ei ; 1 t "x  y" type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "a b\n", "throw": -4}
action-of rec-forth drop : m postpone 5 postpone dup postpone if ; immediate : t m 1 then ; t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5, 1]}
: rec-k 2dup + 1- c@ 'K' = if 1- rec-number dup if swap 1024 * swap then else rec-none then ; ' rec-k action-of rec-forth >body >stack 2K : t 3K ; t : m postpone 4K ; immediate : u m ; u
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [2048, 3072, 4096]}
wordlist constant w w in-wordlist : hid 7 ; w action-of rec-forth >body >back hid
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [7]}
' rec-number ' rec-name 2 rec-sequence: few ' few is rec-forth 1 2 + 1e
  \ gforth {"throw": -13}
' rec-forth get-recs dup . 0 [do] name>string type space [loop]
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "7 rec-name rec-scope rec-number rec-float rec-complex rec-prefix rec-meta "}
5 value v defer d "->v" rec-to 2drop "+>v" rec-to 2drop "'>v" rec-to 2drop "@>d" rec-to 2drop "=>d" rec-to 2drop "->zork" rec-to
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [0, 1, 4, 2, 3, 0]}
float?1. : t float?2. ; t hex number?cafe decimal
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [51966], "floats": ["1.0", "2.0"]}
float?x
  \ gforth {"throw": -13}
create a <a+8> a - ${NO_SUCH_VARIABLE}
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [8, 0, 0]}
false to .-is-dcell? 1.5 #1. .-is-dcell?
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, 0, 0], "floats": ["1.5"]}
"'a'" rec-number drop "zz" rec-forth "5" [: dup translate-cell = ;] ' rec-number rec-filter drop
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [97, 0, 5]}
