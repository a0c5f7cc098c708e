\ gforth: Stack words
1 2 3 -rot
  \ gforth {"stack": [3, 1, 2]}
1 2 3 under+
  \ gforth {"stack": [4, 2]}
1 2 3 third
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, 2, 3, 1]}
1 2 3 4 fourth
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, 2, 3, 4, 1]}
9 1 2 3 2 stick
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [3, 1, 2]}
1 2 1000000 roll
  \ gforth {"throw": -4}

\ gforth: Comparison
1 2 <= 2 2 <= 3 2 <= -1 0 <=
  \ gforth {"stack": [-1, -1, 0, -1]}
1 2 >= 2 2 >= 3 2 >= -1 0 >=
  \ gforth {"stack": [0, -1, -1, 0]}
-1 0<= 0 0<= 1 0<=
  \ gforth {"stack": [-1, -1, 0]}
-1 0>= 0 0>= 1 0>=
  \ gforth {"stack": [0, -1, -1]}
1 2 u<= 2 2 u<= -1 2 u<=
  \ gforth {"stack": [-1, -1, 0]}
1 2 u>= 2 2 u>= -1 2 u>=
  \ gforth {"stack": [0, -1, -1]}
1 2 umin -1 2 umin
  \ gforth {"stack": [1, 2]}
1 2 umax -1 2 umax
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [2, -1]}
-5 sgn 0 sgn 5 sgn
  \ gforth 0.7.3 {"stack": [-1, 0, 1]}
  \ gforth 0.7.9 {"throw": -13}
-9223372036854775808 dup 0<= swap 0>=
  \ gforth {"stack": [-1, 0]}

\ gforth: Floored, symmetric and unsigned division
7 2 /f -7 2 /f 7 -2 /f
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [3, -4, -4]}
7 2 /s -7 2 /s 7 -2 /s -7 -2 /s
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [3, -3, -3, 3]}
7 2 modf -7 2 modf 7 -2 modf
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, 1, -1]}
7 2 mods -7 2 mods 7 -2 mods
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, -1, 1]}
-7 2 /modf
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, -4]}
-7 2 /mods
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1, -3]}
-7 3 2 */f -7 3 2 */s
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-11, -10]}
-7 3 2 */modf
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, -11]}
-7 3 2 */mods
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1, -10]}
7 2 u/ -1 2 u/
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [3, 9223372036854775807]}
7 2 umod -1 10 umod
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1, 5]}
-1 10 u/mod
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5, 1844674407370955161]}
1 0 /f
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"throw": -10}
1 0 /s
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"throw": -10}
1 0 mods
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"throw": -10}
1 0 u/
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"throw": -10}
1 0 umod
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"throw": -10}
-9223372036854775808 -1 /s
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"throw": -11}
100. 7 du/mod
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [2, 14]}

\ gforth: Bits
-16 2 arshift 16 2 arshift -1 63 arshift
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-4, 4, -1]}
1 1 rol -9223372036854775808 1 rol
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [2, 1]}
1 1 ror 6 65 ror
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-9223372036854775808, 3]}
$80000001 1 lrol 1 1 lror
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [3, 2147483648]}
1 log2 8 log2 1000 log2 0 log2
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [0, 3, 9, -1]}
8 pow2? 6 pow2? 0 pow2?
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1, 0, 0]}
5 >pow2 8 >pow2
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [8, 8]}
8 ctz 1 ctz
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [3, 0]}
$1234 w>< $12345678 l>< 1 x><
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [13330, 2018915346, 72057594037927936]}
variable v 12 v ! 3 v or! v @ 6 v and! v @
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [15, 6]}

\ gforth: Printing numbers
255 hex dec. decimal
  \ gforth {"output": "255 "}
-5 dec.
  \ gforth {"output": "-5 "}
255 hex. base @
  \ gforth {"output": "$FF ", "stack": [10]}
-1 hex.
  \ gforth {"output": "$FFFFFFFFFFFFFFFF "}
255 h.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "$FF "}
hex 10 5 dec.r decimal
  \ gforth {"output": "   16"}
12 0 <<# #s #> type #>>
  \ gforth {"output": "12"}
12 0 <<# # 34 0 <<# #s #> type #>> # #> type #>>
  \ gforth {"output": "3412"}
: t 0 <<# #s #> ; 1 t 22 t type #>> type #>>
  \ gforth {"output": "221"}
7 0 <# #s 99 . #> type
  \ gforth {"output": "99 7"}

\ gforth: Number syntax
&10 &-10
  \ gforth {"stack": [10, -10]}
0x1F 0XfF
  \ gforth {"stack": [31, 255]}
-$10 $-10
  \ gforth {"stack": [-16, -16]}
-#10 -%11
  \ gforth {"stack": [-10, -3]}
-0x10
  \ gforth {"stack": [-16]}
'a
  \ gforth {"stack": [97]}
'a' 1+
  \ gforth {"stack": [98]}
-'a'
  \ gforth {"stack": [-97]}
+5
  \ gforth {"throw": -13}
+5.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["5.0"]}
$
  \ gforth {"throw": -13}
#
  \ gforth {"throw": -4}
%2
  \ gforth {"throw": -13}
$g
  \ gforth {"throw": -13}
1_000
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1000]}
1_000_000.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1000000, 0]}
$ff_ff
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [65535]}
_1
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1]}
1_000e
  \ gforth {"throw": -13}
1k
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["1000.0"]}
1k5
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["1500.0"]}
2 base ! #9 $f decimal
  \ gforth {"stack": [9, 15]}
hex 1e2 decimal
  \ gforth {"stack": [482]}
hex 1.5e0 decimal
  \ gforth {"stack": [5600, 0]}
0b11
  \ gforth {"throw": -13}
5%
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["0.05"]}

\ gforth: Unsigned scaling, comparison and byte order
-1 2 4 u*/ 7 3 2 u*/mod
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [9223372036854775807, 1, 10]}
: id ; -1 -1 1 id u*/
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"throw": -11}
: id ; 1 1 0 id u*/mod
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"throw": -10}
1 1 u= 1 -1 u= 1 1 u<> 1 -1 u<>
  \ gforth {"stack": [-1, 0, 0, -1]}
1. 1. du= 1. -1. du= 1. 1. du<> 1. -1. du<>
  \ gforth {"stack": [-1, 0, 0, -1]}
5. -1 ?dnegate 5. 0 ?dnegate
  \ gforth {"stack": [-5, -1, 5, 0]}
1. 1 dror 1. 65 drol -2. 128 drol
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [0, -9223372036854775808, 0, 2, -2, -1]}
$8001 1 wrol $8001 1 wror $12345 4 wrol
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [3, 49152, 13394]}
$1234 wbe $12345678 lbe $0102030405060708 xbe
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [13330, 2018915346, 578437695752307201]}
$1234 wle $12345678 lle -2 xle
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [4660, 305419896, -2]}
5. 3 ?dnegate
  \ gforth {"stack": [-5, -1]}

\ gforth: Division in two stages
staged/-size buffer: by  7 by /f-stage1m  -15 by /f-stage2m
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-3]}
staged/-size buffer: by  7 by /f-stage1m  -15 by modf-stage2m  15 by /modf-stage2m
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [6, 1, 2]}
staged/-size buffer: by  7 by u/-stage1m  15 by u/-stage2m  15 by umod-stage2m  16 by u/mod-stage2m
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [2, 1, 2, 2]}
staged/-size buffer: by  7 by /f-stage1m  by staged/-divisor @
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [7]}
staged/-size buffer: r 0 r /f-stage1m
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"throw": -24}
staged/-size buffer: r 1 r u/-stage1m
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"throw": -24}
staged/-size buffer: r -3 r u/-stage1m -1 r u/mod-stage2m 10 r u/-stage1m -1 r u/mod-stage2m
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [2, 1, 5, 1844674407370955161]}
staged/-size buffer: r 1 r /f-stage1m 1 63 lshift r /modf-stage2m
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [0, -9223372036854775808]}
