\ gforth: Widths, byte orders and buffers
create a 5 ,  a ux@
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5]}
create a 5 ,  a sx@
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5]}
create a 5 ,  a le-ux@
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5]}
create a 0 ,  258 a le-x!  a c@  a 1+ c@
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [2, 1]}
create a 0 ,  258 a le-w!  a c@  a 1+ c@
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [2, 1]}
create a 0 ,  258 a le-l!  a c@  a 1+ c@
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [2, 1]}
create a 258 ,  a le-uw@
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [258]}
create a 258 ,  a le-ul@
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [258]}
258 pad be-w!  pad c@  pad be-uw@
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, 258]}
258 pad be-l!  pad 3 + c@  pad be-ul@
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [2, 258]}
258 pad be-x!  pad 7 + c@  pad be-ux@
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [2, 258]}
-2 pad be-x! pad @ pad be-ux@ -2 pad be-l! pad be-ul@ -2 pad be-w! pad be-uw@
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-72057594037927937, -2, 4294967294, 65534]}
255 pad c!  pad sc@
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
65 pad c!+ pad -  pad c@
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, 65]}
variable v  3 v w+!  v @
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [3]}
variable v  3 v l+!  v @
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [3]}
variable v -1 v w+! v @ -1 v l+! v @
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [65535, 65534]}
-1. pad xd!  pad xd@
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1, 0]}
-1. pad xd!  pad uxd@
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1, 0]}
-1 x>s
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
1. xdle
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, 0]}
$0100000000000000. xdbe
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, 0]}
variable v  5 v atomic!@  v @
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [0, 5]}
variable v  5 v atomic+!@  v @
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [0, 5]}
variable v  7 0 v atomic?!@  9 0 v atomic?!@  v @
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [0, 7, 7]}
variable v  1 v ! barrier v @
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1]}
17 char/
  \ gforth {"stack": [17]}
1 allot 16 *align  here 15 and
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [0]}
2variable m  8 allocate throw 8 m 2!  m free-mem-var  m 2@
  \ gforth {"stack": [0, 0]}
buffer% %allot constant b  b init-buffer  10 b adjust-buffer  b 2@ nip
  \ gforth {"stack": [10]}
buffer% %allot constant b b init-buffer 10 b adjust-buffer 7 b 2@ drop c! 99 b adjust-buffer 4 b adjust-buffer b 2@ swap c@
  \ gforth {"stack": [4, 7]}
8 uallot 8 uallot swap -
  \ gforth {"stack": [8]}
user u  user' u up@ + u =  u up@ 's u =
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1, -1]}
: t 5 >o o o> o ;  t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5, 0]}

\ gforth: The locals stack
: t lp@ 5 >l lp@ over - swap lp! lp0 @ drop ;  t
  \ gforth {"stack": [-8]}
: t 1 >l 2 >l 3 >l 4 >l @local0 @local1 @local2 @local3 lp+ lp+ lp+ lp+ ;  t
  \ gforth {"stack": [4, 3, 2, 1]}
: t 1e f>l lp@ f@ lp+ ;  t
  \ gforth {"floats": ["1.0"]}
: t 1e f>l 2e f>l f@local0 f@local1 lp+ lp+ ;  t
  \ gforth 0.7.3 {"floats": ["2.0", "1.0"]}
  \ gforth 0.7.9 {"throw": -13}
: t 1 >l 2 >l 7 8 !localn 8 @localn 0 lp+n @ 16 lp+! ;  t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [7, 2]}
: t 1.5e f>l 0 f@localn lp+ ;  t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["1.5"]}
