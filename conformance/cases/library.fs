\ gforth: Libraries
require test/ttester.fs t{ 1 1 + -> 2 }t t{ 1e 2 -> 2 1e }t t{ -> }t
  \ gforth {"stack": []}
require test/ttester.fs
  t{ 1 -> 2 }t
  t{ 1 2 -> 2 }t
  t{ 1 -> 2 3 }t depth
  \ gforth 0.7.3 {"output": "INCORRECT RESULT:   t{ 1 -> 2 }t\nWRONG NUMBER OF RESULTS:   t{ 1 2 -> 2 }t\nWRONG NUMBER OF RESULTS:   t{ 1 -> 2 3 }t depth\n", "stack": [0]}
  \ gforth 0.7.9 {"output": "INCORRECT RESULT   t{ 1 -> 2 }t\nActual result[0]=1 \nWRONG NUMBER OF RESULTS:   t{ 1 2 -> 2 }t\nWRONG NUMBER OF RESULTS:   t{ 1 -> 2 3 }t depth\n", "stack": [0]}
require test/ttester.fs
  t{ 1e -> 2e }t
  t{ 1e 2e -> 2e }t
  t{ 1 1e -> 2 2e }t fdepth
  \ gforth 0.7.3 {"output": "INCORRECT FP RESULT:   t{ 1e -> 2e }t\nWRONG NUMBER OF FP RESULTS:   t{ 1e 2e -> 2e }t\nINCORRECT RESULT:   t{ 1 1e -> 2 2e }t fdepth\nWRONG NUMBER OF FP RESULTS:   t{ 1 1e -> 2 2e }t fdepth\n", "stack": [0]}
  \ gforth 0.7.9 {"output": "INCORRECT FP RESULT:   t{ 1e -> 2e }t\nWRONG NUMBER OF FP RESULTS:   t{ 1e 2e -> 2e }t\nINCORRECT RESULT   t{ 1 1e -> 2 2e }t fdepth\nActual result[0]=1 \nWRONG NUMBER OF FP RESULTS:   t{ 1 1e -> 2 2e }t fdepth\n", "stack": [0]}
require test/ttester.fs 7
  t{ 1 2 3 -> 4 5 3 }t
  t{ drop -> }t depth
  \ gforth 0.7.3 {"output": "INCORRECT RESULT:   t{ 1 2 3 -> 4 5 3 }t\n", "stack": [0]}
  \ gforth 0.7.9 {"output": "INCORRECT RESULT   t{ 1 2 3 -> 4 5 3 }t\nActual result[1]=2 \n", "stack": [0]}
require test/ttester.fs
  t{ 1 1e -> 1 1e xr}t t{ 1e 2e 3 -> 1e 2e 3 rrx}t
  t{ 1 1e -> 2 1e xr}t
  t{ 1 2 -> 1 2 x}t
  t{ 1 -> 1 xx}t
  t{ 1e 2e -> 1e 2e r}t
  \ gforth {"output": "INCORRECT CELL RESULT:   t{ 1 1e -> 2 1e xr}t\nNUMBER OF CELL RESULTS BEFORE '->' DOES NOT MATCH ...}T SPECIFICATION:   t{ 1 2 -> 1 2 x}t\nNUMBER OF CELL RESULTS AFTER '->' BELOW ...}T SPECIFICATION:   t{ 1 -> 1 xx}t\nNUMBER OF FLOAT RESULTS BEFORE '->' DOES NOT MATCH ...}T SPECIFICATION:   t{ 1e 2e -> 1e 2e r}t\n"}
require test/ttester.fs set-near
  t{ 1e -> 1.0000000000001e }t
  t{ 1e -> 1.00000000001e }t
  0e -0e fexactly= 0e 0e fnearly= rel-near f@ abs-near f@
  \ gforth {"output": "INCORRECT FP RESULT:   t{ 1e -> 1.00000000001e }t\n", "stack": [0, -1], "floats": ["1e-12", "0.0"]}
require test/ttester.fs testing a b
  true verbose ! testing c d
  1
  \ gforth {"output": "  true verbose ! testing c d\n", "stack": [1]}
require test/ttester.fs :noname type ." !" ; error-xt ! t{ 1 2 -> 3 4 }t depth
  \ gforth 0.7.3 {"output": "INCORRECT RESULT: !", "stack": [3, 1]}
  \ gforth 0.7.9 {"output": "INCORRECT RESULT !Actual result[0]=2 \n", "stack": [3, 1]}
require test/ttester.fs
  t{ 1 -> 2 }t #errors @
  \ gforth 0.7.3 {"output": "INCORRECT RESULT:   t{ 1 -> 2 }t #errors @\n", "throw": -13}
  \ gforth 0.7.9 {"output": "INCORRECT RESULT   t{ 1 -> 2 }t #errors @\nActual result[0]=1 \n", "stack": [1]}
hex require test/ttester.fs base @ rel-near f@
  \ gforth {"stack": [16], "floats": ["1e-12"]}
require test/tester.fs
  { 10 -> 2 }
  { 0a -> 5 5 + } base @
  \ gforth 0.7.3 {"output": "INCORRECT RESULT:   { 10 -> 2 }\n", "stack": [16]}
  \ gforth 0.7.9 {"output": "INCORRECT RESULT   { 10 -> 2 }\nActual result[0]=10 \n", "stack": [16]}
require mini-oof.fs object class cell var x end-class pt pt new dup 5 swap x ! x @
  \ gforth {"stack": [5]}
require mini-oof.fs object class method area cell var w end-class shape shape class cell var h end-class box
  :noname w @ ; shape defines area :noname dup [ shape :: area ] swap h @ * ; box defines area
  box new 3 over w ! 4 over h ! area shape 2@ box 2@
  \ gforth {"stack": [12, 24, 16, 24, 24]}
require mini-oof.fs object class method a end-class c 5 c new a drop
  \ gforth {"stack": [5]}
require objects.fs object class selector area cell% inst-var w inst-value h
  m: w ! [to-inst] h ;m overrides construct m: w @ h * ;m overrides area end-class box
  3 4 box heap-new area 5 6 box dict-new area box class-inst-size 2@ [defined] w
  \ gforth {"stack": [12, 30, 8, 24, 0]}
require objects.fs object class m: 1 ;m method n end-class a a class m: this [parent] n 1+ ;m overrides n end-class b
  b heap-new dup n swap bind a n : t [bind] b n ; a heap-new t
  \ gforth {"stack": [2, 1, 2]}
require objects.fs interface selector say m: 7 ;m method seven end-interface talker
  object class talker implementation m: ." hi" ;m overrides say end-class c c class end-class d d heap-new dup say seven
  \ gforth {"output": "hi", "stack": [7]}
require objects.fs object class selector foo end-class c c heap-new foo
  \ gforth {"throw": -2}
require objects.fs object class protected : secret 5 ; public m: secret ;m method tell end-class c c heap-new tell [defined] secret
  \ gforth {"stack": [5, 0]}
require objects.fs object class inst-value v selector get end-class c c methods m: dup if drop 1 exitm then drop 2 ;m overrides get end-methods 0 c heap-new get 5 c heap-new get
  \ gforth {"stack": [2, 1]}
require objects.fs object class :m boom 9 throw ;m end-class c 5 to-this c heap-new ' boom catch nip this
  \ gforth {"stack": [9, 5]}
require objects.fs object class cell% field f char% field g m: [current] construct ;m drop end-class c c class-inst-size 2@ 0 f 0 g
  \ gforth {"stack": [8, 17, 8, 16]}
require string.fs variable v s" ab" v $! s" cd" v $+! v 1 1 $del s" X" v 0 $ins v $@ type v $@len s" a,b" ', $split type type
  \ gforth {"output": "Xacdba", "stack": [4]}
require complex.fs 1e 2e 3e 4e z+ f. f. 1e 2e z. 1e -2e z. 1e 0e z. 0e 1e z. 0e 0e z. 3e 4e zabs
  \ gforth 0.7.3 {"output": "6. 4. 1. +2. i 1. -2. i 1. 1. i 0 ", "floats": ["5.0", "0.0"]}
  \ gforth 0.7.9 {"output": "6. 4. 1. \b+2. \bi 1. \b+-2. \bi 1. \b 1. \bi 0 ", "floats": ["5.0", "0.0"]}
require random.fs 10 random 10 u<
  \ gforth {"stack": [-1]}
require ansi.fs red >fg green >bg or bold or attr! ." a" 0 attr! red
  \ gforth 0.7.3 {"output": "\u001b[0;31;42;1ma\u001b[0m", "stack": [1]}
  \ gforth 0.7.9 {"output": "a", "stack": [14]}
require ansi.fs red >fg underline or blink or invers or attr! attr @
  \ gforth 0.7.3 {"output": "\u001b[0;31;4;5;7m", "stack": [270]}
  \ gforth 0.7.9 {"stack": [0]}
require bits.fs create b 0 , b 3 +bit b 9 +bit@ b 9 +bit@ b 3 -bit@ true b 1 bit! b @ b 2 9 bit-fill b 3 2 bit-erase b 0 16 bittype
  \ gforth 0.7.3 {"throw": -514}
  \ gforth 0.7.9 {"output": "-++--++++++-----", "stack": [0, -1, -1, 514]}
require fsl-util.4th 3 float array a{ 1e a{ 0 } f! 2e a{ 1 } f! 3e a{ 2 } f! 3 a{ }fprint float darray d{ a{ & d{ &! d{ 1 } f@
  \ gforth 0.7.3 {"output": "\nFSL-UTIL          V1.17c        12 February 2004  EFC, KM 1. 2. 3. ", "floats": ["2.0"]}
  \ gforth 0.7.9 {"output": "1. 2. 3. ", "floats": ["2.0"]}
require fsl-util.4th 2 3 float matrix m{{ m{{ 48 erase 5e m{{ 1 2 }} f! 2 3 m{{ }}fprint 8 integer array a{ a{ 64 erase 8 a{ }iprint
  \ gforth 0.7.3 {"output": "\nFSL-UTIL          V1.17c        12 February 2004  EFC, KM 0. 0. 0. \n0. 0. 5. \n0 0 0 0 0 0 \n0 0 "}
  \ gforth 0.7.9 {"output": "0. 0. 0. \n0. 0. 5. \n0 0 0 0 0 0 \n0 0 "}
require fsl-util.4th private: : h 1 ; public: : p h ; reset_search_order p v: f f 2 use( dup execute % 1.5
  \ gforth 0.7.3 {"output": "\nFSL-UTIL          V1.17c        12 February 2004  EFC, KM ", "stack": [1, 2, 2], "floats": ["1.5"]}
  \ gforth 0.7.9 {"stack": [1, 2, 2], "floats": ["1.5"]}
require fsl-util.4th : t frame| a b | a b f- |frame ; 5e 2e t
  \ gforth 0.7.3 {"output": "\nFSL-UTIL          V1.17c        12 February 2004  EFC, KM ", "floats": ["-3.0"]}
  \ gforth 0.7.9 {"floats": ["-3.0"]}
require compat/macros.fs : m 5 ]]l + [[ ; immediate : t m ; 1 t
  \ gforth 0.7.3 {"throw": -514}
  \ gforth 0.7.9 {"stack": [6]}
require compat/struct.fs require float.fs struct cell% field a end-struct s% s%
  \ gforth {"stack": [8, 8]}
require no-such-library.fs
  \ gforth {"throw": -514}
