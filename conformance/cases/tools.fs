\ standard: Conditional compilation
1 [if] 2 [then] 3
  \ standard {"stack": [2, 3]}
0 [if] 2 [then] 3
  \ standard {"stack": [3]}
1 [if] 2 [else] 3 [then]
  \ standard {"stack": [2]}
0 [if] 2 [else] 3 [then]
  \ standard {"stack": [3]}
0 [if] 1 [if] 2 [else] 3 [then] [else] 4 [then]
  \ standard {"stack": [4]}
1 [if] 0 [if] 2 [else] 3 [then] [else] 1 [if] 4 [then] [then]
  \ standard {"stack": [3]}
0 [if] frobnicate ; : [then] 1
  \ standard {"stack": [1]}
: t [ 0 ] [if] 1 [else] 2 [then] ; t
  \ standard {"stack": [2]}
0 [if]
  1
  [else]
  2
  [then]
  \ standard {"stack": [2]}
[else] 1 [then] 2
  \ standard {"stack": [2]}
s" 0 [if] 1 [else] 2 [then]" evaluate
  \ standard {"stack": [2]}
[defined] dup [defined] frobnicate
  \ standard {"stack": [-1, 0]}
[undefined] dup [undefined] frobnicate
  \ standard {"stack": [0, -1]}
: a ; [defined] a
  \ standard {"stack": [-1]}
: t [defined] dup [if] 1 [else] 2 [then] ; t
  \ standard {"stack": [1]}
[undefined] sq [if] : sq dup * ; [then] 3 sq
  \ standard {"stack": [9]}

\ standard: The control-flow stack
: t 1 ahead 2 then 3 ; t
  \ standard {"stack": [1, 3]}
: my-else postpone ahead 1 cs-roll postpone then ; immediate : t if 1 my-else 2 then ; 1 t 0 t
  \ standard {"stack": [1, 2]}
: my-while postpone if 1 cs-roll ; immediate : t begin dup my-while dup 1- repeat ; 2 t
  \ standard {"stack": [2, 1, 0]}
: t if 1 [ 0 cs-roll ] then ; 1 t 0 t
  \ standard {"stack": [1]}
: t if if 1 [ 1 cs-roll ] then 2 then 3 ; 1 1 t 0 1 t 0 t
  \ standard {"stack": [1, 2, 3, 3, 2, 3]}
: t ahead begin 1- dup [ 1 cs-roll ] then dup 0= until ; 2 t
  \ standard {"stack": [1, 0, 0]}
: ?again 0 cs-pick postpone until ; immediate : t begin 1+ dup 3 mod 0= ?again dup 5 mod 0= until ; 0 t
  \ standard {"stack": [15]}
: t if ahead [ 1 cs-roll ] then ahead [ 1 cs-roll ] then 1 exit then 2 ; 1 t 0 t
  \ standard {"stack": [1, 2]}
: andif postpone dup postpone if postpone drop ; immediate : t dup 0> andif dup 9 < then nip ; 5 t 0 t 10 t
  \ standard {"stack": [-1, 0, 0]}
: t 0 swap ahead begin swap 2 + swap [ 1 cs-roll ] then 1- dup 0= until drop ; 6000 t
  \ standard {"stack": [11998]}

\ standard: Names and synonyms
synonym plus + 1 2 plus
  \ standard 0.7.3 {"throw": -13}
  \ standard 0.7.9 {"stack": [3]}
: a 1 ; synonym b a : a 2 ; b
  \ standard 0.7.3 {"throw": -13}
  \ standard 0.7.9 {"stack": [1]}
synonym when if : t when 1 then ; 1 t 0 t
  \ standard 0.7.3 {"throw": -13}
  \ standard 0.7.9 {"stack": [1]}
: five 5 ; immediate synonym v five : t v literal ; t
  \ standard 0.7.3 {"throw": -13}
  \ standard 0.7.9 {"stack": [5]}
variable v synonym w v v w =
  \ standard 0.7.3 {"throw": -13}
  \ standard 0.7.9 {"stack": [-1]}
wordlist constant w : t name>string type true ; w set-current : ONE ; ' t w traverse-wordlist
  \ standard 0.7.3 {"throw": -13}
  \ standard 0.7.9 {"output": "ONE"}
wordlist constant w : t drop 1+ true ; w set-current : a ; : b ; : c ; 0 ' t w traverse-wordlist
  \ standard 0.7.3 {"throw": -13}
  \ standard 0.7.9 {"stack": [3]}
wordlist constant w : t drop 1+ false ; w set-current : a ; : b ; 0 ' t w traverse-wordlist
  \ standard 0.7.3 {"throw": -13}
  \ standard 0.7.9 {"stack": [1]}
: t drop 1+ true ; 0 ' t wordlist traverse-wordlist
  \ standard 0.7.3 {"throw": -13}
  \ standard 0.7.9 {"stack": [0]}
wordlist constant w w set-current : a 7 ; ' false w traverse-wordlist name>interpret execute
  \ standard 0.7.3 {"throw": -13}
  \ standard 0.7.9 {"stack": [7]}
wordlist constant w w set-current : a 7 ; ' false w traverse-wordlist forth-wordlist set-current constant nt : t [ nt name>compile execute ] ; t
  \ standard 0.7.3 {"throw": -13}
  \ standard 0.7.9 {"stack": [7]}
: t n>r 9 nr> ; 1 2 3 3 t
  \ standard 0.7.3 {"throw": -13}
  \ standard 0.7.9 {"stack": [9, 1, 2, 3, 3]}
: t n>r nr> ; 0 t
  \ standard 0.7.3 {"throw": -13}
  \ standard 0.7.9 {"stack": [0]}
variable v -7 v ! v ?
  \ standard {"output": "-7 "}

\ gforth: Showing the stack
.s
  \ gforth {"output": "<0> "}
1 -2 3 .s
  \ gforth {"output": "<3> 1 -2 3 ", "stack": [1, -2, 3]}
1 2 3 4 5 6 7 8 9 .s
  \ gforth {"output": "<9> 1 2 3 4 5 6 7 8 9 ", "stack": [1, 2, 3, 4, 5, 6, 7, 8, 9]}
1 2 3 4 5 6 7 8 9 10 11 .s
  \ gforth {"output": "<11> 3 4 5 6 7 8 9 10 11 ", "stack": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]}
255 -255 hex .s decimal
  \ gforth {"output": "<2> FF -FF ", "stack": [255, -255]}
2 maxdepth-.s ! 1 2 3 .s
  \ gforth {"output": "<3> 2 3 ", "stack": [1, 2, 3]}
1e 5 .s
  \ gforth {"output": "<1> 5 ", "stack": [5], "floats": ["1.0"]}
1 2 3 ...
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "<3> #1 #2 #3 ", "stack": [1, 2, 3]}
0 ?
  \ gforth {"throw": -9}

\ gforth: Decompiling
: sq dup * ; see sq
  \ gforth {"output": "\n: sq  \n  dup * ;"}
: t 1 2 + ; see t
  \ gforth 0.7.3 {"output": "\n: t  \n  1 2 + ;"}
  \ gforth 0.7.9 {"output": "\n: t  \n  #3 ;"}
: t if 1 else 2 then ; see t
  \ gforth 0.7.3 {"output": "\n: t  \n  IF     1 \n  ELSE   2 \n  THEN ;"}
  \ gforth 0.7.9 {"output": "\n: t  \n  IF     #1 \n  ELSE   \n  #2 THEN ;"}
: t 10 0 do i . loop ; see t
  \ gforth 0.7.3 {"output": "\n: t  \n  10 0 \n  DO     i . \n  LOOP\n  ;"}
  \ gforth 0.7.9 {"output": "\n: t  \n  #10 #0 \n  do     i . \n  loop\n  ;"}
: t begin dup while 1- repeat ; see t
  \ gforth {"output": "\n: t  \n  BEGIN  dup \n  WHILE  1- \n  REPEAT ;"}
: t dup ; immediate see t
  \ gforth {"output": "\n: t  \n  dup ; immediate"}
variable v see v
  \ gforth {"output": "\nVariable v  \n"}
5 constant c see c
  \ gforth {"output": "\n5 Constant c  \n"}
5 value v see v
  \ gforth {"output": "\n5 Value v  \n"}
see frobnicate
  \ gforth {"throw": -13}
pad 0 dump
  \ gforth {"output": "\n"}

\ gforth: Interpreted conditionals and loops
0 [IF] 1 [Else] 2 [THEN]
  \ gforth {"stack": [2]}
0 [if] 1 [endif] 2
  \ gforth {"stack": [2]}
[ifdef] dup 1 [else] 2 [then]
  \ gforth {"stack": [1]}
[ifdef] frobnicate 1 [else] 2 [then]
  \ gforth {"stack": [2]}
[ifundef] frobnicate 1 [then]
  \ gforth {"stack": [1]}
[ifundef] dup 1 [then]
  \ gforth {"stack": []}
0 [if] \ [then] 1
  [then] 2
  \ gforth {"stack": [1, 2]}
3 0 [do] [i] [loop]
  \ gforth {"stack": [0, 1, 2]}
0 0 [?do] [i] [loop]
  \ gforth {"stack": []}
6 0 [do] [i] 2 [+loop]
  \ gforth {"stack": [0, 2, 4]}
2 [for] [i] [next]
  \ gforth {"stack": [2, 1, 0]}
3 [begin] dup 1- dup 0= [until]
  \ gforth {"stack": [3, 2, 1, 0]}
2 [begin] dup [while] dup 1- [repeat]
  \ gforth {"stack": [2, 1, 0]}
: t [ 3 0 ] [do] 1+ [loop] ; 0 t
  \ gforth {"stack": [3]}
defined dup 0<>
  \ gforth {"stack": [-1]}

\ gforth: More tools
: t dup * ; ' t xt-see
  \ gforth {"output": "\n: t  \n  dup * ;"}
1 ~~ 2
  \ gforth {"stack": [1, 2]}
[defined] dbg
  \ gforth {"stack": [-1]}
: t 1 ~~ 2 ; t
  \ gforth {"stack": [1, 2]}
0 [begin] 1+ dup 3 = throw [again]
  \ gforth {"throw": -1}
: t once 1 . then 2 . ; t t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "1 2 2 "}

\ gforth: Nameless words, and room on the locals stack
: t 1 >l 2 >l @local1 lp+2 ;  t
  \ gforth {"stack": [1]}
: t lp- 6 lp@ ! @local0 lp+ ;  t
  \ gforth {"stack": [6]}
:noname dup * ; xt-see
  \ gforth {"output": "\nnoname : \n  dup * ;"}
: t dup if exit then 1+ ; see t
  \ gforth {"output": "\n: t  \n  dup \n  IF     EXIT \n  THEN \n  1+ ;"}
create x see x
  \ gforth {"output": "\nVariable x  \n"}
