\ gforth: Deferred words, closures and headers
udefer d  ' dup is d  5 d
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5, 5]}
defer d  ' dup is d  : back preserve d ;  ' drop is d  back 5 d
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5, 5]}
defer d  ' 1+ is d  5 ' 2* ' d ' d wrap-xt d
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [11]}
defer d ' dup is d ' drop ' d [: 7 throw ;] ' wrap-xt catch >r 2drop drop r> action-of d ' dup =
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [7, -1]}
forward later  : later 1 ;  .unresolved later
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1]}
: t [ in-colon-def? ] literal ;  t in-colon-def?
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1, 0]}
: adder [n:h + ;] ;  2 3 adder dup >r execute r> free-closure
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5]}
: once-add [n:h1 + ;] ;  2 3 once-add execute
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5]}
: pair [d:h1 ;] ;  1 2 pair execute
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, 2]}
: half [f:h1 f2/ ;] ;  3e half execute
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["1.5"]}
: t 5 <{: w^ n :}h 1 n +! n @ ;> free throw ;  t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [6]}
: t 1 2e 3 4 <{: w^ a f^ b d^ c :}h a @ b f@ c 2@ b a - ;> drop ; t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, 3, 4, 8], "floats": ["2.0"]}
: counter 0 <{: w^ np :}h np [n:h 1 swap +! ;] np [n:h @ ;] ;> drop ; counter swap dup execute execute execute
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [2]}
: one 1 ;  : two 2 ;  ' one make-latest immediate  : t one literal ;  t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1]}
: foo ;  last @ name>string type
  \ gforth 0.7.3 {"output": "foo"}
  \ gforth 0.7.9 {"throw": -13}
s" convert" find-name obsolete?  s" dup" find-name obsolete?
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1, 0]}
wordlist constant w  : a 1 ;  ' a w reveal!  s" a" w search-wordlist drop execute
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1]}
: twice create , does> @ 2* ;  1 twice a  5 twice c  ' a >definer ' c >definer =
  \ gforth {"stack": [-1]}
1 constant a 2 constant b variable c ' a >definer ' b >definer = ' a >definer ' c >definer =
  \ gforth {"stack": [-1, 0]}
create a 5 ,  docon: ' a code-address!  ' a execute
  \ gforth {"stack": [5]}
: more does> @ 1+ ;  create a 1 ,  create b more  ' b >does-code ' a does-code!  a
  \ gforth {"stack": [2]}
create a 5 , docon: set-execute  a
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5]}
threading-method
  \ gforth {"stack": [0]}
: new 1 ;  : old 2 ;  : user old ;  ' new ' old replace-word  user
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1]}
5 constant five  ' five create-from seven reveal 7 ,  seven
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [7]}
: mk create , does> @ 1+ ; 1 mk a ' a create-from b 5 , [defined] b reveal b
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1, 6]}
noname create  latestxt noname-from 3 ,  latestxt execute @
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [3]}
: two 2 ;  opt: drop 2 lit, ;  : t two ;  t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [2]}
: two 2 ;  comp: drop 2 lit, ;  : t two ;  t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [2]}
: which 1 ;  compsem: 2 lit, ;  : t which ;  which t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, 2]}
: which 2 lit, ;  intsem: 1 ;  : t which ;  which t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, 2]}
:noname 2 lit, ;  : which 1 ;  set-compsem  : t which ;  which t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, 2]}
:noname drop 5 ['] lit, ;  : which 1 ;  set->comp  : t which ;  which t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, 5]}

\ gforth: Fields and values
begin-structure point field: x end-structure
  point extend-structure pixel field: colour end-structure  pixel 0 colour
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [16, 8]}
0 cvalue: n drop  create s 8 allot  5 s to n  2 s +to n  s n
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [7]}
0 wvalue: n drop  create s 8 allot  5 s to n  2 s +to n  s n
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [7]}
0 lvalue: n drop  create s 8 allot  5 s to n  2 s +to n  s n
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [7]}
0 scvalue: n drop  create s 8 allot  -5 s to n  s n
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-5]}
0 swvalue: n drop  create s 8 allot  -5 s to n  s n
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-5]}
0 slvalue: n drop  create s 8 allot  -5 s to n  s n
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-5]}
0 2value: n allocate throw constant s  1 2 s to n  s n
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, 2]}
0 fvalue: r allocate throw constant s  1e s to r  0.5e s +to r  s r
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["1.5"]}
0 sfvalue: r allocate throw constant s  1e s to r  0.5e s +to r  s r
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["1.5"]}
0 dfvalue: r allocate throw constant s  1e s to r  0.5e s +to r  s r
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["1.5"]}
0 zvalue: z allocate throw constant s  1e 2e s to z  s z
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["1.0", "2.0"]}
0 $value: name drop  variable s  "ab" s to name  "c" s +to name  s name type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "abc"}
0 value[]: items drop  variable s  7 2 s to items  2 s items  0 s items
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [7, 0]}
0 $value[]: lines drop  variable s  "ab" 1 s to lines  1 s lines type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "ab"}
0 defer: act drop  variable s  ' dup s is act  5 s act
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5, 5]}
0 defer: act drop  variable s  s :method act 42 ;  s act
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [42]}
"ab" $value name  "c" +to name  name type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "abc"}
addressable: 5 value v  7 addr v !  v
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [7]}
addressable: 5 value v  ' v >addr @
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5]}
uvalue u  7 to u  ' u >uvalue @
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [7]}
' n/a catch
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-21]}
to-table: bytes c! c+!
  ' >body bytes to-class: by-byte
  : cvalue create c, ['] c@ set-does> ['] by-byte set-to ;  5 cvalue v  255 +to v  v
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [4]}
to-table: b c! c+!
  ' >body b to-class: c : cv create c, ['] c@ set-does> ['] c set-to ; 5 cv v : t 7 to v 1 +>v ; t v 3 ->v v
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [8, 3]}
to-table: b c!
  ' >body b to-class: c create v 0 , ' c set-to 1 +to v
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"throw": -21}
: t n/a ;
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"throw": -21}
0 cvalue: a wvalue: b lvalue: c 2value: g sfvalue: i zvalue: k $value: l 1+ defer: m 1+ value[]: n
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [88]}
0 wvalue: a defer: d constant s create o s allot : t 70000 o to a ['] 1+ o is d o a o d o action-of d ['] 1+ = ; t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [4465, -1]}
: t { a } addr a @ 5 addr a ! a ; 4 t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [4, 5]}
: t { f: a d: b c } addr a f@ addr b 2@ '>c @ ; 4e 1 2 3 t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, 2, 3], "floats": ["4.0"]}
[defined] rec-name [if] : twice create , does> @ 2* ; 1 twice a create c 5 , ' a >definer ' c definer! c [then]
  \ gforth 0.7.3 {"stack": []}
  \ gforth 0.7.9 {"stack": [10]}
: tag create does> ;  tag a  create c  ' a >definer ' c definer!  depth
  \ gforth {"stack": [0]}

\ gforth: More hooks and methods
' noop is 'cold  action-of 'cold ' noop =
  \ gforth {"stack": [-1]}
' noop is bootmessage  action-of bootmessage ' noop =
  \ gforth {"stack": [-1]}
:noname drop ['] dup ;  : a 1 ;  set->int  : t a ;  5 a t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5, 5, 1]}
:noname drop "zz" ;  : a ;  set-name>string  ' a name>string type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "zz"}
:noname drop 0 ;  : a ;  set-name>link  ' a name>link
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [0]}
loadline @ sourceline# =
  \ gforth {"stack": [-1]}
1 pause
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1]}

\ gforth: Peeking into a built-in word
: mine? >body cell+ @ 123456789 = ; create c 0 , 123456789 , ' c mine? ' dup mine? ' words mine?
  \ gforth {"stack": [-1, 0, 0]}
