\ gforth: Macros
: sq ]] dup * [[ ; immediate : t sq ; 5 t
  \ gforth {"stack": [25]}
: unless ]] 0= if [[ ; immediate : t unless 1 else 2 then ; 0 t 1 t
  \ gforth {"stack": [1, 2]}
: m ]] 10 + [[ ; immediate : t m ; 1 t
  \ gforth {"stack": [11]}
: m ]] 1. 2e [[ ; immediate : t m ; t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, 0], "floats": ["2.0"]}
: m 7 ]] literal + [[ ; immediate : t m ; 1 t
  \ gforth {"stack": [8]}
: m 0 ?do ]] 2* [[ loop ; : t [ 3 m ] ; 1 t
  \ gforth {"stack": [8]}
: each ]] bounds ?do i c@ [[ ; immediate : done ]] loop [[ ; immediate : t each done ; s" ab" t
  \ gforth {"stack": [97, 98]}
: m ]] dup
  + [[ ; immediate : t m ; 2 t
  \ gforth {"stack": [4]}
: m ]] "hi" type [[ ; immediate : t m ; t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi"}
: m { n } ]] n + [[ ; : t [ 5 m ] ; 1 t
  \ gforth {"stack": [6]}
: m ]] frobnicate [[ ;
  \ gforth {"throw": -13}
: m postpone 5 ; immediate : t m ; t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5]}
: t [ 2 3 * ]l ; t
  \ gforth {"stack": [6]}
: t [ 5 lit, ] ; t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5]}
: t [ here ] aliteral ; t 0<>
  \ gforth {"stack": [-1]}
inline: sq ]] dup * [[ ;inline : t sq ; 3 t 4 sq
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [9, 16]}

\ gforth: Name tokens
: foo ; latest name>string type
  \ gforth {"output": "foo"}
: MixedCase ; latest name>string type
  \ gforth {"output": "MixedCase"}
: foo 1 ; latestxt execute
  \ gforth {"stack": [1]}
: foo 1 ; lastxt execute
  \ gforth {"stack": [1]}
:noname 2 ; drop latestxt execute
  \ gforth {"stack": [2]}
:noname ; drop latest
  \ gforth {"stack": [0]}
variable v latestxt execute v =
  \ gforth {"stack": [-1]}
: t [ latestxt ] literal ; t ' t =
  \ gforth {"stack": [-1]}
: foo ; latestnt name>string type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "foo"}
s" dup" find-name name>string type
  \ gforth {"output": "dup"}
s" frobnicate" find-name
  \ gforth {"stack": [0]}
1 s" DUP" find-name name>int execute
  \ gforth {"stack": [1, 1]}
1 s" dup" find-name name>interpret execute
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, 1]}
: t [ s" 1+" find-name name>comp execute ] ; 1 t
  \ gforth {"stack": [2]}
: a ; s" a" find-name name>comp nip ' compile, =
  \ gforth {"stack": [-1]}
: a ; immediate s" a" find-name name>comp nip ' execute =
  \ gforth {"stack": [-1]}
: foo ; ' foo >name name>string type
  \ gforth {"output": "foo"}
' swap >name name>string type
  \ gforth {"output": "swap"}
: foo ; latest .name
  \ gforth {"output": "foo "}
: foo ; latest id.
  \ gforth {"output": "foo "}
: foo ; latest .id
  \ gforth {"output": "foo "}
: a ; latest immediate? : b ; immediate latest immediate?
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [0, -1]}
: t [ comp' 1+ execute ] ; 1 t
  \ gforth {"stack": [2]}
: m [comp'] if execute ; immediate : t m 1 then ; 1 t
  \ gforth {"stack": [1]}
: m [ comp' dup postpone, ] ; immediate : t m ; 1 t
  \ gforth {"stack": [1, 1]}
create a ' a >body body> ' a =
  \ gforth {"stack": [-1]}
: a ; ' a >code-address docol: =
  \ gforth {"stack": [-1]}
variable v ' v >code-address dovar: =
  \ gforth {"stack": [-1]}
1 constant c ' c >code-address docon: =
  \ gforth {"stack": [-1]}
: d create does> ; d a ' a >does-code 0<> ' dup >does-code
  \ gforth {"stack": [-1, 0]}

\ gforth: Defining words
' + alias plus 1 2 plus
  \ gforth {"stack": [3]}
: a 1 ; ' a alias b : t b ; t
  \ gforth {"stack": [1]}
s" made" nextname : 5 ; made
  \ gforth {"stack": [5]}
s" with space" nextname create latest name>string type
  \ gforth {"output": "with space"}
: def nextname constant ; 7 s" seven" def seven
  \ gforth {"stack": [7]}
noname : 4 ; latestxt execute
  \ gforth {"stack": [4]}
noname create 3 , latestxt execute @
  \ gforth {"stack": [3]}
5 s" five" ' constant execute-parsing five
  \ gforth {"stack": [5]}
s" a b" ' parse-name execute-parsing type
  \ gforth {"output": "a"}
:noname 1 ; :noname 2 postpone literal ; interpret/compile: w w : t w ; t
  \ gforth {"stack": [1, 2]}
: a 1 ; compile-only : t a ; t
  \ gforth {"stack": [1]}
: a 1 ; compile-only a
  \ gforth 0.7.3 {"throw": -14}
  \ gforth 0.7.9 {"stack": [1]}
: a 1 ; restrict : t a ; t
  \ gforth {"stack": [1]}
: d 1 0 const-does> 1+ ; 5 d a a
  \ gforth {"stack": [6]}
:noname @ 1+ ; create a 5 , set-does> a
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [6]}
: d create , [: @ 2* ;] set-does> ; 4 d a a
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [8]}
: a 1 ; :noname drop 2 postpone literal ; set-optimizer : t a ; a t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, 1]}
user u 5 u ! u @
  \ gforth {"stack": [5]}
avariable v 5 v ! v @
  \ gforth {"stack": [5]}
5 aconstant c c
  \ gforth {"stack": [5]}
5 avalue v v
  \ gforth {"stack": [5]}
defer d ' dup <is> d 1 d
  \ gforth {"stack": [1, 1]}
defer d : t [is] d ; ' dup t 1 d
  \ gforth {"stack": [1, 1]}
defer d ' dup is d what's d ' dup =
  \ gforth {"stack": [-1]}
5 value v 3 +to v v
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [8]}
5 value v : t +to v ; -7 t v
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-2]}
1. 2value v 2. +to v v
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [3, 0]}
1e fvalue v 2e +to v v
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["3.0"]}
0 value v : t 6000 0 do i +to v loop ; t v
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [17997000]}
5 varue v 6 addr v ! v
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [6]}
defer d :is d 4 ; d
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [4]}
warnings off : a 1 ; : a 2 ; a warnings @
  \ gforth {"stack": [2, 0]}

\ gforth: Recognizers
"hello" type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hello"}
"two words" type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "two words"}
"" nip
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [0]}
"a\tb\n\"q\"\x41" type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "a\tb\n\"q\"A"}
: t "compiled" ; t type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "compiled"}
"one" "two" compare
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
"é" nip
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [2]}
"two
  lines" type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "two\n  lines"}
: t "two\t
  lines" ; t type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "two\t\nlines"}
"broken\
  escape" type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"throw": -81}
"unclosed
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"throw": -2066}
3 `dup execute
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [3, 3]}
`dup ' dup =
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
: t `1+ ; 1 t execute
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [2]}
``dup name>string type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "dup"}
`frobnicate
  \ gforth {"throw": -13}
5 value v 6 ->v v
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [6]}
5 value v : t ->v ; 7 t v
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [7]}
5 value v 2 +>v v
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [7]}
1e fvalue v 2e ->v v
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["2.0"]}
defer d `1+ =>d 1 d
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [2]}
5 ->frobnicate
  \ gforth {"throw": -13}
create a 7 , <a> @
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [7]}
3 forth:dup
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [3, 3]}

\ gforth: Parsing
parse-word hello type
  \ gforth {"output": "hello"}
name hello type
  \ gforth {"output": "hello"}
char , sword a b, type
  \ gforth {"output": "a b"}
#! an interpreter line
  5
  \ gforth {"stack": [5]}
1 \g documentation
  \ gforth {"stack": [1]}
1 \\\ 2
  3
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1]}
ctrl a ctrl Z
  \ gforth {"stack": [1, 26]}
: t [char] a ctrl A ; t
  \ gforth {"stack": [97, 1]}
tib #tib @ type
  \ gforth {"output": "tib #tib @ type"}
sourceline#
  sourceline#
  \ gforth {"stack": [1, 2]}
: t interpret 9 ; t 1 2
  \ gforth {"stack": [1, 2, 9]}

\ gforth: Compiling literals
: a 2. 2lit, 1e flit, s" a" slit, ; : t [ a ] ; t type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "a", "stack": [2, 0], "floats": ["1.0"]}
: t [ s" abc" ] cliteral count type ; t
  \ gforth {"output": "abc"}

\ gforth: Asking about words
s" dup" sfind swap ' dup = s" no-such" sfind s" (" sfind nip
  \ gforth {"stack": [-1, -1, 0, 1]}
s" if" find-name compile-only? s" dup" find-name compile-only?
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1, 0]}
s" dup" find-name name?int ' dup =
  \ gforth {"stack": [-1]}
: t ; ' t xt>name name>string type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "t"}
1 value v ' v >code-address dovalue: =
  \ gforth {"stack": [-1]}
defer d ' d >code-address dodefer: =
  \ gforth {"stack": [-1]}
: m create does> ; m x ' x >code-address dodoes: =
  \ gforth {"stack": [-1]}
struct cell% field a cell% field b 2drop ' b >code-address dofield: =
  \ gforth {"stack": [-1]}

\ gforth: More defining words
: t [ reveal ] dup if 1- t then ; 3 t
  \ gforth {"stack": [0]}
auser u 5 u ! u @
  \ gforth {"stack": [5]}
uvalue u 5 to u u
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5]}
1. 2varue d 2. to d d addr d 2@
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [2, 0, 2, 0]}
1e fvarue f 2e to f f addr f f@
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["2.0", "2.0"]}
0 xfield: a xfield: b 100 b
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [16, 108]}

\ gforth: Closures over one item
: t [n:d 1+ ;] ; 4 t execute
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5]}
: t [n:l 1+ ;] execute ; 4 t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5]}
: t [d:h d2* ;] ; 4. t execute
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [8, 0]}
: t [d:d d2* ;] ; 4. t execute
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [8, 0]}
: t [d:l d2* ;] execute ; 4. t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [8, 0]}
: t [f:h f2* ;] ; 4e t execute
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["8.0"]}
: t [f:d f2* ;] ; 4e t execute
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["8.0"]}
: t [f:l f2* ;] execute ; 4e t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["8.0"]}

\ gforth: Treating other words as deferred ones
variable v 5 is v v @
  \ gforth 0.7.3 {"stack": [5]}
  \ gforth 0.7.9 {"throw": -21}
5 value v ' dup is v v ' dup =
  \ gforth {"stack": [-1]}
variable v ' v defer@
  \ gforth 0.7.3 {"stack": [0]}
  \ gforth 0.7.9 {"throw": -21}
defer d ' 1+ is d ' d alias e ' 1- is e 5 d
  \ gforth {"stack": [4]}

\ gforth: Types for recognizers
:noname 1 ; :noname 2 ; :noname 3 ; rectype: r r rectype>int execute r rectype>comp execute r rectype>post execute
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, 2, 3]}
rectype-null
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [0]}

\ gforth: reveal is not immediate
: t reveal t ;
  \ gforth {"throw": -13}

\ gforth: The end of a source, and what parts names
: rest begin refill 0= until ; rest
  1 2 3
  \ gforth {"stack": []}
: rest refill source nip >in @ sourceline# ; rest 7 8
  \ gforth {"stack": [0, 0, 0, 2]}
1 ( never closed
  2 3
  \ gforth 0.7.3 {"output": "warning: ')' missing\n", "stack": [1]}
  \ gforth 0.7.9 {"stack": [1]}
s" [else]" evaluate 1 2 [then] 3
  \ gforth 0.7.3 {"stack": [3]}
  \ gforth 0.7.9 {"stack": [1, 2, 3]}
s" 0 [if] 1" evaluate 2
  3 [then] 4
  \ gforth 0.7.3 {"stack": [4]}
  \ gforth 0.7.9 {"stack": [2, 3, 4]}
s\" 1\x002" evaluate
  \ gforth {"throw": -13}
s\" 1 \x1a 2" evaluate
  \ gforth {"throw": -13}
s\" 1\v2\f3" evaluate
  \ gforth {"stack": [1, 2, 3]}

\ gforth: The environment's word list
environment-wordlist >order max-n floored max-d /hold gforth type
  \ gforth 0.7.3 {"output": "0.7.3", "stack": [9223372036854775807, -1, -1, 9223372036854775807, 130]}
  \ gforth 0.7.9 {"output": "000.007.009_20260819", "stack": [9223372036854775807, -1, -1, 9223372036854775807, 130]}
s" max-u" environment-wordlist search-wordlist drop execute
  \ gforth {"stack": [-1]}
s" tools-ext" environment? s" x:synonym" environment? s" max-xchar" environment?
  \ gforth 0.7.3 {"stack": [-1, -1, 0, 0]}
  \ gforth 0.7.9 {"stack": [-1, -1, -1, 1114111, -1]}
has? floating has? no-such-thing s" max-char" $has?
  \ gforth {"stack": [-1, 0, 255]}
version-string type
  \ gforth 0.7.3 {"output": "0.7.3"}
  \ gforth 0.7.9 {"output": "0.7.9_20260819"}

\ gforth: Parsing, word lists and exceptions
: upto-- "--" string-parse type ;  upto-- a-b--
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "a-b"}
: t "--" string-parse type ; t a-b--1 t abc
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "a-babc", "stack": [1]}
s" 12" pad place  pad number
  \ gforth {"stack": [12, 0]}
s" 12" pad place  pad number?
  \ gforth 0.7.3 {"stack": [12, -1]}
  \ gforth 0.7.9 {"throw": -13}
s" 1.2" pad place pad number? s" x" pad place pad number? swap pad =
  \ gforth 0.7.3 {"stack": [12, 0, 2, 0, -1]}
  \ gforth 0.7.9 {"throw": -13}
s" x" pad place pad number
  \ gforth {"throw": -2}
11 digit emit
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "B"}
has? floating  has? no-such-thing
  \ gforth {"stack": [-1, 0]}
s" max-char" $has?
  \ gforth {"stack": [255]}
version-string drop 3 type
  \ gforth {"output": "0.7"}
wordlist constant w  w in-wordlist : a 1 ;  s" a" w search-wordlist drop execute
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1]}
vocabulary v  also v definitions  : ab ; : bc ; : cd ;  mwords b
  previous definitions
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "\nab bc "}
: a ;  : b ;  latest name>link name>string type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "a"}
vocabulary zork s" f" w/o create-file throw constant f ' vocs f outfile-execute f close-file throw s" f" slurp-file drop 5 type
  \ gforth {"output": "zork "}
0 [: drop 1+ ;] map-vocs  wordlist drop  0 [: drop 1+ ;] map-vocs swap -
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1]}
3 0 [do] int-[i] [loop]
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [0, 1, 2]}
: t 1 [noop] ;  t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1]}
: t nocov[ 1 ]nocov ;  t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1]}

\ gforth: Finding a word that does one thing when interpreted and another when compiled
: f bl word find nip ; f does> f s" f to f ." f dup f if
  \ gforth {"stack": [1, 1, 1, 1, -1, 1]}
: f parse-name forth-wordlist search-wordlist nip ; f does> f s" f dup
  \ gforth {"stack": [1, 1, -1]}
: f parse-name find-name immediate? ; f does> f s" f dup
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1, -1, 0]}
: f parse-name forth-wordlist search-wordlist drop ; : g ] f postpone [ ; f s" g s" =
  \ gforth {"stack": [-1]}
: f bl word find drop ; : g ] f postpone [ ; f s" g s" = f dup g dup =
  \ gforth {"stack": [0, -1]}
: g ] bl word find postpone [ ; :noname drop 2 postpone literal ; : a 1 ; set-optimizer g a swap ' a =
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1, -1]}
