\ standard: Structures
begin-structure s end-structure s
  \ standard {"stack": [0]}
begin-structure s field: a field: b end-structure s 2 cells = 0 a 0 b 1 cells =
  \ standard {"stack": [-1, 0, -1]}
begin-structure s cfield: a cfield: b end-structure s 100 a 100 b
  \ standard {"stack": [2, 100, 101]}
begin-structure s cfield: a field: b end-structure 0 b 1 cells =
  \ standard {"stack": [-1]}
begin-structure s 3 +field a 5 +field b end-structure s 0 a 0 b
  \ standard {"stack": [8, 0, 3]}
begin-structure p field: x field: y end-structure create v p allot 3 v x ! 4 v y ! v x @ v y @
  \ standard {"stack": [3, 4]}
begin-structure p 2 +field x 2 +field y end-structure begin-structure r p +field lo p +field hi end-structure r 0 hi y
  \ standard {"stack": [8, 6]}
0 4 +field a 4 +field b : t b ; 10 t
  \ standard {"stack": [8, 14]}
0 field: a field: b drop 0 ' b execute 1 cells =
  \ standard {"stack": [-1]}
begin-structure n field: next field: val end-structure create b 0 , 2 , create a b , 1 , : t 0 swap begin ?dup while tuck val @ + swap next @ repeat ; a t
  \ standard {"stack": [3]}

\ gforth: Field sizes
begin-structure s cfield: a ffield: b sffield: c dffield: d end-structure s 0 b 0 c 0 d
  \ gforth {"stack": [32, 8, 16, 24]}
begin-structure s cfield: a 2field: b end-structure s 0 b
  \ gforth {"stack": [24, 8]}
begin-structure s cfield: a wfield: b lfield: c end-structure s 0 b 0 c
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [8, 2, 4]}
begin-structure s field: a cfield: b end-structure s
  \ gforth {"stack": [9]}
0 value: a value: b constant s create v s allot 5 v to b v b
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5]}

\ gforth: Structures with alignment
cell% char% float% double%
  \ gforth {"stack": [8, 8, 1, 1, 8, 8, 8, 16]}
dfloat% sfloat%
  \ gforth {"stack": [8, 8, 4, 4]}
struct end-struct s% s%
  \ gforth {"stack": [1, 0]}
struct cell% field a cell% field b end-struct s% s% 0 a 0 b
  \ gforth {"stack": [8, 16, 0, 8]}
struct char% field a cell% field b char% field c end-struct s% s% 0 b 0 c
  \ gforth {"stack": [8, 24, 8, 16]}
struct char% 5 * field a float% field b end-struct s% s% %size s% %alignment
  \ gforth {"stack": [16, 8]}
struct cell% field a end-struct s% struct char% field b s% 2 * field c end-struct t% t% 0 c
  \ gforth {"stack": [8, 24, 8]}
struct cell% field a cell% field b end-struct s% s% %allot constant v 7 v b ! v b @ here v -
  \ gforth {"stack": [7, 64]}
struct cell% field a end-struct s% s% %alloc 7 over a ! dup a @ swap free
  \ gforth {"stack": [7, 0]}
cell% %allocate swap free
  \ gforth {"stack": [0, 0]}
align here 1 c, cell% %align here swap -
  \ gforth {"stack": [8]}
13 8 naligned 16 8 naligned
  \ gforth {"stack": [16, 16]}
13 4 nalign
  \ gforth 0.7.3 {"stack": [16]}
  \ gforth 0.7.9 {"throw": -13}

\ gforth: Terminal and clock
page
  \ gforth {"output": "\u001b[2J\u001b[1;1H"}
3 5 at-xy
  \ gforth {"output": "\u001b[6;4H"}
0 0 at-xy
  \ gforth {"output": "\u001b[1;1H"}
0 ms 1 ms
  \ gforth {"stack": []}
time&date 1969 > swap 1 13 within 2swap 2drop 2swap 2drop
  \ gforth {"stack": [-1, -1]}
utime utime d<=
  \ gforth {"stack": [-1]}
cputime 2drop d0>=
  \ gforth {"stack": [-1]}
#bs #tab #lf #cr #esc #del #bell #ff #eof
  \ gforth {"stack": [8, 9, 10, 13, 27, 127, 7, 12, 4]}
newline type
  \ gforth {"output": "\n"}
bell
  \ gforth {"output": "\u0007"}

\ gforth: The keyboard, when the input has ended
key
  \ gforth 0.7.3 {"stack": [4]}
  \ gforth 0.7.9 {"throw": -512}
xkey
  \ gforth 0.7.3 {"stack": [4]}
  \ gforth 0.7.9 {"throw": -512}
' ekey catch [if] [else] drop [then] depth
  \ gforth {"stack": [0]}
key? drop
  \ gforth {"stack": []}
xkey? drop
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": []}
ekey? drop
  \ gforth {"stack": []}
pad 10 accept
  \ gforth 0.7.3 {"ended": true}
  \ gforth 0.7.9 {"throw": -56}
infile-id stdin =
  \ gforth {"stack": [-1]}

\ gforth: Keys and the terminal
65 ekey>char k-left ekey>char nip
  \ gforth {"stack": [65, -1, 0]}
65 ekey>xchar k-left ekey>xchar nip
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [65, -1, 0]}
65 ekey>fkey k-left ekey>fkey
  \ gforth {"stack": [65, 0, 2147483648, -1]}
k-left k-right k-up k-down k-home k-end k-prior k-next k-insert k-delete
  \ gforth {"stack": [2147483648, 2147483649, 2147483650, 2147483651, 2147483652, 2147483653, 2147483654, 2147483655, 2147483656, 2147483657]}
: t 11 0 do over - . loop k-delete <> ; k-f1 k-f2 k-f3 k-f4 k-f5 k-f6 k-f7 k-f8 k-f9 k-f10 k-f11 k-f12 t
  \ gforth {"output": "1 1 1 1 1 1 1 1 1 1 1 ", "stack": [-1]}
k-shift-mask k-alt-mask or k-ctrl-mask or k-shift-mask k-alt-mask and
  \ gforth {"stack": [1879048192, 0]}
form rows cols
  \ gforth {"stack": [24, 80, 24, 80]}

\ gforth: Time and chance
ntime ntime d<=
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
: t true 100 0 do 6 random 6 u< and loop ; t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
5 seed! rnd 5 seed! rnd = rnd rnd =
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1, 0]}
seed 7 over ! @
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [7]}
5 seed! rnd
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [33152187400953380]}
require random.fs : t 1 seed ! rnd rnd 1000 random ; [undefined] seed! [if] t [then]
  \ gforth 0.7.3 {"stack": [272958470, 74506326071782431, 172]}
  \ gforth 0.7.9 {"stack": []}

\ gforth: Arguments, keys, the cursor and colours
argc @ 0>
  \ gforth {"stack": [-1]}
argv @ @ cstring>sstring 0 arg str=
  \ gforth {"stack": [-1]}
9 arg
  \ gforth {"stack": [0, 0]}
argc @ next-arg shift-args argc @ 1 arg
  \ gforth {"stack": [1, 0, 0, 1, 0, 0]}
s" NO_SUCH_VARIABLE" getenv
  \ gforth {"stack": [0, 0]}
key-ior 0<
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
pad 5 expect
  \ gforth 0.7.3 {"ended": true}
  \ gforth 0.7.9 {"throw": -512}
3 span ! span @
  \ gforth {"stack": [3]}
utime 2000000. ns utime d<
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
k-enter ekey>fkey nip
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
k-winch ekey>fkey nip
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
k-pause ekey>fkey nip
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
k-mute ekey>fkey nip
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
k-volup ekey>fkey nip
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
k-voldown ekey>fkey nip
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
k-backspace ekey>fkey nip
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
k-tab ekey>fkey nip
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
k-sel ekey>fkey nip
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
k-fgcolor ekey>fkey nip
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
k-bgcolor ekey>fkey nip
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
k-eof ekey>fkey nip
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
k-up simple-fkey-string type
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "k-up"}
k-f1 k-shift-mask or fkey.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "k-f1 k-shift-mask or"}
k-eof k-alt-mask or k-ctrl-mask or fkey. k-sel fkey. 5 fkey.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "k-eof k-ctrl-mask or k-alt-mask ork-sel", "throw": -24}
2 0 at-deltaxy
  \ gforth {"output": "\u001b[2C"}
1 2 at-deltaxy -3 -4 at-deltaxy 0 0 at-deltaxy
  \ gforth 0.7.3 {"output": "\u001b[2B\u001b[1C\u001b[4A\u001b[3D"}
  \ gforth 0.7.9 {"output": "\u001b[1C\u001b[2B\u001b[3D\u001b[4A"}
cr ." abc" out @
  \ gforth 0.7.3 {"output": "\nabc", "throw": -13}
  \ gforth 0.7.9 {"output": "\nabc", "stack": [3]}
cr 5 spaces out @ 2 backspaces out @ cr out @ 7 out ! 1 . out @
  \ gforth 0.7.3 {"output": "\n     ", "throw": -13}
  \ gforth 0.7.9 {"output": "\n     \b\b\n1 ", "stack": [5, 3, 0, 9]}
s" abc" typewhite
  \ gforth {"output": "   "}
s\" a\tb" typewhite
  \ gforth {"output": " \t "}
red >fg bold or attr!  ." hi"  0 attr!  attr @
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi", "stack": [0]}
green >bg dup bg> green = swap fg>
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1, 0]}
black >fg fg> black =
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
red >fg fg> red =
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
green >fg fg> green =
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
yellow >fg fg> yellow =
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
blue >fg fg> blue =
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
magenta >fg fg> magenta =
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
cyan >fg fg> cyan =
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
white >fg fg> white =
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
defaultcolor >fg fg> defaultcolor =
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1]}
bold attr! ." hi" 0 attr!
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi"}
underline attr! ." hi" 0 attr!
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi"}
blink attr! ." hi" 0 attr!
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi"}
invers attr! ." hi" 0 attr!
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi"}
strikethrough attr! ." hi" 0 attr!
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi"}
italic attr! ." hi" 0 attr!
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi"}
invisible attr! ." hi" 0 attr!
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi"}
dim attr! ." hi" 0 attr!
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi"}
black red green yellow blue magenta cyan white defaultcolor bold underline blink invers strikethrough italic invisible dim red >fg red >bg
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [15, 14, 13, 12, 11, 10, 9, 8, 6, 1, 2, 4, 8, 16, 32, 64, 128, 57344, 3584]}
error-color ." failed" default-color
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "failed"}
error-hl-inv ." hi" default-color
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi"}
error-hl-ul ." hi" default-color
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi"}
warning-color ." hi" default-color
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi"}
info-color ." hi" default-color
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi"}
success-color ." hi" default-color
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi"}
input-color ." hi" default-color
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi"}
status-color ." hi" default-color
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi"}
compile-color ." hi" default-color
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi"}
postpone-color ." hi" default-color
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi"}
light-mode info-color ." hi" default-color
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi"}
dark-mode info-color ." hi" default-color
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi"}
uncolored-mode info-color ." hi" default-color
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi"}
magenta-input info-color ." hi" default-color
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi"}
default-input info-color ." hi" default-color
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "hi"}
