\ standard: Variables and constants
variable v 5 v ! v @
  \ standard {"stack": [5]}
variable v -5 v ! 12 v +! v @
  \ standard {"stack": [7]}
variable v 5 v ! -12 v +! v @
  \ standard {"stack": [-7]}
variable a variable b 1 a ! 2 b ! a @ b @
  \ standard {"stack": [1, 2]}
variable v v v =
  \ standard {"stack": [-1]}
variable v v aligned v =
  \ standard {"stack": [-1]}
variable v : bump 1 v +! ; 0 v ! bump bump v @
  \ standard {"stack": [2]}
42 constant c c c
  \ standard {"stack": [42, 42]}
-1 constant c : t c c + ; t
  \ standard {"stack": [-2]}
1 constant c : t c ; 2 constant c t c
  \ standard {"stack": [1, 2]}
variable v 1 v ! : t v @ ; variable v 2 v ! t v @
  \ standard {"stack": [1, 2]}
: def constant ; 9 def nine nine
  \ standard {"stack": [9]}
: def variable ; def v 3 v ! v @
  \ standard {"stack": [3]}

\ standard: Data space
here 1 , here swap - 1 cells =
  \ standard {"stack": [-1]}
here 1 c, here swap -
  \ standard {"stack": [1]}
here 10 allot here swap -
  \ standard {"stack": [10]}
here 0 allot here =
  \ standard {"stack": [-1]}
here 24 allot -24 allot here =
  \ standard {"stack": [-1]}
create a here a =
  \ standard {"stack": [-1]}
1 c, create a a aligned a =
  \ standard {"stack": [-1]}
create a 1 , 2 , 3 , a @ a cell+ @ a 2 cells + @
  \ standard {"stack": [1, 2, 3]}
create a 65 c, 66 c, a c@ a char+ c@
  \ standard {"stack": [65, 66]}
create a 2 cells allot 1 2 a 2! a @ a cell+ @
  \ standard {"stack": [2, 1]}
create a 1 , 2 , a 2@
  \ standard {"stack": [2, 1]}
create a 2 cells allot -3 4 a 2! a 2@
  \ standard {"stack": [-3, 4]}
create a 1 c, align here a - 1 cells =
  \ standard {"stack": [-1]}
align here align here =
  \ standard {"stack": [-1]}
align here 1+ aligned here - 1 cells =
  \ standard {"stack": [-1]}
0 cells 0 chars
  \ standard {"stack": [0, 0]}
3 cells 1 cells 3 * =
  \ standard {"stack": [-1]}
create a 3 , a @ a ! a @
  \ standard {"stack": [3]}
create a 0 , here constant b 7 , a cell+ b =
  \ standard {"stack": [-1]}
create a 5 cells allot : t 5 0 do i i * a i cells + ! loop ; t a 4 cells + @
  \ standard {"stack": [16]}
: row create 0 do i , loop ; 4 row r r 3 cells + @
  \ standard {"stack": [3]}
variable p variable q q p ! 8 p @ ! q @
  \ standard {"stack": [8]}

\ standard: Blocks of memory
create b 4 allot b 4 char x fill b 4 type
  \ standard {"output": "xxxx"}
create b 1 c, b 0 9 fill b c@
  \ standard {"stack": [1]}
create b 4 allot b 4 1 fill b 1+ 2 7 fill b c@ b 1+ c@ b 2 + c@ b 3 + c@
  \ standard {"stack": [1, 7, 7, 1]}
create b 5 allot : t s" hello" b swap move ; t b 5 type
  \ standard {"output": "hello"}
create b 5 allot : t s" abcde" b swap move b b 1+ 4 move ; t b 5 type
  \ standard {"output": "aabcd"}
create b 5 allot : t s" abcde" b swap move b 1+ b 4 move ; t b 5 type
  \ standard {"output": "bcdee"}
create b 1 c, 2 c, b b 1+ 0 move b 1+ c@
  \ standard {"stack": [2]}
create b 1 c, 2 c, b b 2 move b c@ b 1+ c@
  \ standard {"stack": [1, 2]}
create a 1 , 2 , create b 0 , 0 , a b 2 cells move b 2@
  \ standard {"stack": [2, 1]}
create s 2 c, 104 c, 105 c, s count type
  \ standard {"output": "hi"}
create s 0 c, s count swap s -
  \ standard {"stack": [0, 1]}

\ gforth: Cells are eight bytes, least significant first
1 cells 1 chars -2 cells
  \ gforth {"stack": [8, 1, -16]}
0 cell+ 0 char+
  \ gforth {"stack": [8, 1]}
0 aligned 1 aligned 8 aligned 9 aligned -1 aligned
  \ gforth {"stack": [0, 8, 8, 16, 0]}
2305843009213693952 cells
  \ gforth {"stack": [0]}
variable v v @
  \ gforth {"stack": [0]}
variable v 258 v ! v c@ v 1+ c@ v 2 + c@
  \ gforth {"stack": [2, 1, 0]}
variable v -1 v ! 0 v 7 + c! v @
  \ gforth {"stack": [72057594037927935]}
variable v 0 v ! 128 v 7 + c! v @
  \ gforth {"stack": [-9223372036854775808]}
variable v 0 v ! 511 v c! v @
  \ gforth {"stack": [255]}
variable v 0 v ! -1 v c! v c@
  \ gforth {"stack": [255]}
create b 300 c, -2 c, b c@ b 1+ c@
  \ gforth {"stack": [44, 254]}
create b 2 allot b 2 321 fill b c@
  \ gforth {"stack": [65]}
create b 0 , 0 , -1 b 3 + ! b @ b cell+ @
  \ gforth {"stack": [-16777216, 16777215]}
create b $0807060504030201 , 9 , b 1+ @
  \ gforth {"stack": [650777868590383874]}
variable v 9223372036854775807 v ! 1 v +! v @
  \ gforth {"stack": [-9223372036854775808]}
here 1 c, 5 , here swap -
  \ gforth {"stack": [9]}
variable v here v -
  \ gforth {"stack": [8]}
create b 200 c, b count nip
  \ gforth {"stack": [200]}

\ gforth: Bad addresses
0 @
  \ gforth {"throw": -9}
1 0 !
  \ gforth {"throw": -9}
0 c@
  \ gforth {"throw": -9}
1 0 c!
  \ gforth {"throw": -9}
1 0 +!
  \ gforth {"throw": -9}
0 2@
  \ gforth {"throw": -9}
1 2 0 2!
  \ gforth {"throw": -9}
8 @
  \ gforth {"throw": -9}
-1 @
  \ gforth {"throw": -9}
-8 c@
  \ gforth {"throw": -9}
1 62 lshift @
  \ gforth {"throw": -9}
0 count
  \ gforth {"throw": -9}
0 5 65 fill
  \ gforth {"throw": -9}
0 0 65 fill
  \ gforth {"stack": []}
0 here 5 move
  \ gforth {"throw": -9}
here 0 5 move
  \ gforth {"throw": -9}
0 0 0 move
  \ gforth {"stack": []}
0 0 type
  \ gforth {"stack": []}
0 execute
  \ gforth {"throw": -9}
1 40 lshift allot
  \ gforth {"throw": -8}
: t 0 @ ; ' t catch
  \ gforth {"stack": [-9]}
: t 7 0 ! ; 1 ' t catch
  \ gforth {"stack": [1, -9]}

\ gforth: Alignment fills the gap with blanks
here 1 c, align 1+ c@
  \ gforth {"stack": [32]}
create txt 3 allot : t ; txt 3 + c@
  \ gforth {"stack": [32]}
here 1 c, falign 1+ c@  here 1 c, maxalign 1+ c@  here 1 c, sfalign 1+ c@
  \ gforth {"stack": [32, 32, 32]}
: t s" a" ; t + c@
  \ gforth {"stack": [32]}
align here 1 c, wordlist drop 1+ c@
  \ gforth {"stack": [32]}
