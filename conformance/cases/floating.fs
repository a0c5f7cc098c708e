\ standard: Literals and the float stack
1e 1e0 1.e 1.5e0 15e-1 +1.5E+2
  \ standard {"floats": ["1.0", "1.0", "1.0", "1.5", "1.5", "150.0"]}
-2.5e -0.125e1
  \ standard {"floats": ["-2.5", "-1.25"]}
0e fdepth
  \ standard {"stack": [1], "floats": ["0.0"]}
fdepth
  \ standard {"stack": [0]}
1 2e 3 depth fdepth
  \ standard {"stack": [1, 3, 2, 1], "floats": ["2.0"]}
1e fdup
  \ standard {"floats": ["1.0", "1.0"]}
1e 2e fdrop
  \ standard {"floats": ["1.0"]}
1e 2e fswap
  \ standard {"floats": ["2.0", "1.0"]}
1e 2e fover
  \ standard {"floats": ["1.0", "2.0", "1.0"]}
1e 2e 3e frot
  \ standard {"floats": ["2.0", "3.0", "1.0"]}
: t 1.5e -2e ; t
  \ standard {"floats": ["1.5", "-2.0"]}
: t [ 1e 4e f/ ] fliteral ; t
  \ standard {"floats": ["0.25"]}
hex 1e decimal
  \ standard {"stack": [30]}

\ standard: Arithmetic
1.5e 2.25e f+
  \ standard {"floats": ["3.75"]}
1.5e 2.25e f-
  \ standard {"floats": ["-0.75"]}
1.5e -4e f*
  \ standard {"floats": ["-6.0"]}
1e 8e f/
  \ standard {"floats": ["0.125"]}
2e fnegate -2e fnegate
  \ standard {"floats": ["-2.0", "2.0"]}
-2e fabs 2e fabs
  \ standard {"floats": ["2.0", "2.0"]}
1e 2e fmin -1e -2e fmin
  \ standard {"floats": ["1.0", "-2.0"]}
1e 2e fmax -1e -2e fmax
  \ standard {"floats": ["2.0", "-1.0"]}
2.5e floor -2.5e floor 3e floor
  \ standard {"floats": ["2.0", "-3.0", "3.0"]}
2.4e fround 2.6e fround -2.6e fround
  \ standard {"floats": ["2.0", "3.0", "-3.0"]}
2.7e ftrunc -2.7e ftrunc
  \ standard {"floats": ["2.0", "-2.0"]}
16e fsqrt 0e fsqrt 0.25e fsqrt
  \ standard {"floats": ["4.0", "0.0", "0.5"]}
2e 10e f** 4e 0.5e f** 2e -1e f**
  \ standard {"floats": ["1024.0", "2.0", "0.5"]}
0e fsin 0e fcos 0e ftan
  \ standard {"floats": ["0.0", "1.0", "0.0"]}
0e fexp 1e fln 100e flog 0e falog
  \ standard {"floats": ["1.0", "0.0", "2.0", "1.0"]}
: t 0e 6000 0 do 0.5e f+ loop ; t
  \ standard {"floats": ["3000.0"]}

\ standard: Comparison
1e 2e f< 2e 1e f< 1e 1e f<
  \ standard {"stack": [-1, 0, 0]}
-1e f0< 0e f0< 1e f0<
  \ standard {"stack": [-1, 0, 0]}
0e f0= 1e f0=
  \ standard {"stack": [-1, 0]}
1e 1e 0e f~ 1e 1.5e 0e f~
  \ standard {"stack": [-1, 0]}
1e 1.5e 1e f~ 1e 1.5e 0.5e f~
  \ standard {"stack": [-1, 0]}
100e 101e -0.01e f~ 100e 110e -0.01e f~
  \ standard {"stack": [-1, 0]}
0e 0e -1e f~
  \ standard {"stack": [0]}

\ standard: Conversion
5. d>f -5. d>f
  \ standard {"floats": ["5.0", "-5.0"]}
5.9e f>d -5.9e f>d
  \ standard {"stack": [5, 0, -5, -1]}
7 s>f -7 s>f
  \ standard {"floats": ["7.0", "-7.0"]}
7.9e f>s -7.9e f>s 0.5e f>s
  \ standard {"stack": [7, -7, 0]}
s" 1.5" >float
  \ standard {"stack": [-1], "floats": ["1.5"]}
s" 15" >float
  \ standard {"stack": [-1], "floats": ["15.0"]}
s" -1.5e2" >float
  \ standard {"stack": [-1], "floats": ["-150.0"]}
s" 1.5d1" >float
  \ standard {"stack": [-1], "floats": ["15.0"]}
s" 1+2" >float
  \ standard {"stack": [-1], "floats": ["100.0"]}
s" 25-2" >float
  \ standard {"stack": [-1], "floats": ["0.25"]}
s" .5" >float
  \ standard {"stack": [-1], "floats": ["0.5"]}
s" 5." >float
  \ standard {"stack": [-1], "floats": ["5.0"]}
s" +5E" >float
  \ standard {"stack": [-1], "floats": ["5.0"]}
s"    " >float
  \ standard {"stack": [-1], "floats": ["0.0"]}
s" " >float
  \ standard {"stack": [-1], "floats": ["0.0"]}
s" abc" >float
  \ standard {"stack": [0]}
s" 1e2x" >float
  \ standard {"stack": [0]}
s" ." >float
  \ standard {"stack": [0]}
s" e5" >float
  \ standard {"stack": [0]}
s"  1" >float
  \ standard {"stack": [0]}
s" 1 " >float
  \ standard {"stack": [0]}
s" 1..2" >float
  \ standard {"stack": [0]}
1.5e pad 3 represent pad 3 type
  \ standard {"output": "150", "stack": [1, 0, -1]}
-123.456e pad 5 represent pad 5 type
  \ standard {"output": "12346", "stack": [3, -1, -1]}
0.00125e pad 3 represent pad 3 type
  \ standard {"output": "125", "stack": [-2, 0, -1]}
999.9e pad 3 represent pad 3 type
  \ standard {"output": "100", "stack": [4, 0, -1]}

\ standard: Memory and definitions
fvariable v 1.5e v f! v f@
  \ standard {"floats": ["1.5"]}
2.5e fconstant c c : t c c f+ ; t
  \ standard {"floats": ["2.5", "5.0"]}
1e fvalue v 2e to v v
  \ standard 0.7.3 {"throw": -13}
  \ standard 0.7.9 {"floats": ["2.0"]}
1e fvalue v : t v 2e f* to v ; t t v
  \ standard 0.7.3 {"throw": -13}
  \ standard 0.7.9 {"floats": ["4.0"]}
falign here 2 floats allot constant a 1e a f! 2e a float+ f! a f@ a 1 floats + f@
  \ standard {"floats": ["1.0", "2.0"]}
dfalign here 2 dfloats allot constant a 1.5e a dfloat+ df! a 1 dfloats + df@
  \ standard {"floats": ["1.5"]}
sfalign here 2 sfloats allot constant a 1.5e a sfloat+ sf! a 1 sfloats + sf@
  \ standard {"floats": ["1.5"]}
1 c, falign here dup faligned =
  \ standard {"stack": [-1]}
1 c, sfalign here dup sfaligned =
  \ standard {"stack": [-1]}
1 c, dfalign here dup dfaligned =
  \ standard {"stack": [-1]}
begin-structure s ffield: x ffield: y end-structure s 2 floats =
  \ standard {"stack": [-1]}
: d create here faligned falign 1 floats allot f! does> faligned f@ ; 3e d a a
  \ standard {"floats": ["3.0"]}

\ standard: Output
1.5e f.
  \ standard {"output": "1.5 "}
-1.5e f.
  \ standard {"output": "-1.5 "}
100e f.
  \ standard {"output": "100. "}
0.25e f.
  \ standard {"output": "0.25 "}
3 set-precision precision
  \ standard {"stack": [3]}
5 set-precision 12345e fs.
  \ standard {"output": "1.2345E4 "}
5 set-precision 12345e fe.
  \ standard {"output": "12.345E3 "}
3 set-precision 2e 3e f/ f.
  \ standard {"output": "0.667 "}

\ gforth: Floats are IEEE doubles
0.1e 0.2e f+
  \ gforth {"floats": ["0.30000000000000004"]}
1e 3e f/
  \ gforth {"floats": ["0.3333333333333333"]}
1e308 5e-324 2.2250738585072014e-308
  \ gforth {"floats": ["1e+308", "5e-324", "2.2250738585072014e-308"]}
1e309
  \ gforth {"floats": ["inf"]}
1e-400
  \ gforth {"floats": ["0.0"]}
-0e 0e fnegate -0e fabs
  \ gforth {"floats": ["-0.0", "-0.0", "0.0"]}
0e -0e f+ -0e -0e f+ 0e -1e f*
  \ gforth {"floats": ["0.0", "-0.0", "-0.0"]}
1e 0e f/ -1e 0e f/ 1e -0e f/
  \ gforth {"floats": ["inf", "-inf", "-inf"]}
0e 0e f/
  \ gforth {"floats": ["nan"]}
1e308 10e f*
  \ gforth {"floats": ["inf"]}
1e 0e f/ fdup f-
  \ gforth {"floats": ["nan"]}
0.5e fround 1.5e fround 2.5e fround -0.5e fround
  \ gforth {"floats": ["0.0", "2.0", "2.0", "-0.0"]}
-0.5e floor -0e floor -0.5e ftrunc
  \ gforth 0.7.3 {"floats": ["-1.0", "-0.0", "0.0"]}
  \ gforth 0.7.9 {"floats": ["-1.0", "-0.0", "-0.0"]}
1e300 floor 1e300 fround 1e15 ftrunc
  \ gforth {"floats": ["1e+300", "1e+300", "1000000000000000.0"]}
1e 0e f/ floor 0e 0e f/ fround
  \ gforth {"floats": ["inf", "nan"]}
0e 0e f/ fdup f= 0e 0e f/ fdup f<> 0e 0e f/ 1e f< 0e 0e f/ 1e f>= 0e 0e f/ f0=
  \ gforth {"stack": [0, -1, 0, 0, 0]}
0e 0e f/ 1e fmax 1e 0e 0e f/ fmax
  \ gforth {"floats": ["nan", "1.0"]}
0e 0e f/ 1e fmin 1e 0e 0e f/ fmin
  \ gforth {"floats": ["1.0", "nan"]}
0e -0e f= 0e -0e 0e f~ -0e f0< -0e f0=
  \ gforth {"stack": [-1, 0, 0, -1]}
9007199254740993 s>f
  \ gforth {"floats": ["9007199254740992.0"]}
9223372036854775807 s>f
  \ gforth {"floats": ["9.223372036854776e+18"]}
-1 -1 1 rshift d>f
  \ gforth {"floats": ["1.7014118346046923e+38"]}
1e18 f>s
  \ gforth {"stack": [1000000000000000000]}
1e30 f>d
  \ gforth {"stack": [5076964154930102272, 54210108624]}
-1e30 f>d
  \ gforth {"stack": [-5076964154930102272, -54210108625]}
1 floats 1 sfloats 1 dfloats float
  \ gforth {"stack": [8, 4, 8, 8]}
1 faligned 1 sfaligned 9 dfaligned
  \ gforth {"stack": [8, 4, 16]}
1e pad f! pad @
  \ gforth {"stack": [4607182418800017408]}
$400921FB54442D18 pad ! pad f@
  \ gforth {"floats": ["3.141592653589793"]}
0.1e pad sf! pad sf@
  \ gforth {"floats": ["0.10000000149011612"]}
1e300 pad sf! pad sf@
  \ gforth {"floats": ["inf"]}
1e-60 pad sf! pad sf@
  \ gforth {"floats": ["0.0"]}
create a 1.5e f, 2.5e f, a float+ f@
  \ gforth {"floats": ["2.5"]}

\ gforth: Functions and their domains
2e fsqrt -1e fsqrt -0e fsqrt
  \ gforth {"floats": ["1.4142135623730951", "nan", "-0.0"]}
1e fexp 1000e fexp -1000e fexp
  \ gforth {"floats": ["2.718281828459045", "inf", "0.0"]}
1e-10 fexpm1 1000e fexpm1
  \ gforth {"floats": ["1.00000000005e-10", "inf"]}
10e fln 0e fln -1e fln
  \ gforth {"floats": ["2.302585092994046", "-inf", "nan"]}
1e-10 flnp1 -1e flnp1 -2e flnp1
  \ gforth {"floats": ["9.999999999500001e-11", "-inf", "nan"]}
2e flog 0e flog -1e flog
  \ gforth {"floats": ["0.3010299956639812", "-inf", "nan"]}
0.5e falog 400e falog
  \ gforth {"floats": ["3.1622776601683795", "inf"]}
0e 0e f** 0e -1e f** -8e 0.5e f** -2e 3e f**
  \ gforth {"floats": ["1.0", "inf", "nan", "-8.0"]}
10e 400e f** -10e 401e f** -0e -1e f**
  \ gforth {"floats": ["inf", "-inf", "-inf"]}
1e fsin 1e fcos 1e ftan
  \ gforth {"floats": ["0.8414709848078965", "0.5403023058681398", "1.5574077246549023"]}
1e fsincos
  \ gforth {"floats": ["0.8414709848078965", "0.5403023058681398"]}
1e 0e f/ fsin 1e 0e f/ fcos 1e 0e f/ ftan
  \ gforth {"floats": ["nan", "nan", "nan"]}
0.5e fasin 2e fasin
  \ gforth {"floats": ["0.5235987755982989", "nan"]}
0.5e facos -2e facos
  \ gforth {"floats": ["1.0471975511965979", "nan"]}
1e fatan 1e 0e f/ fatan
  \ gforth {"floats": ["0.7853981633974483", "1.5707963267948966"]}
1e 1e fatan2 1e -1e fatan2 -1e -1e fatan2
  \ gforth {"floats": ["0.7853981633974483", "2.356194490192345", "-2.356194490192345"]}
0e 0e fatan2 0e -0e fatan2 -0e -1e fatan2
  \ gforth {"floats": ["0.0", "3.141592653589793", "-3.141592653589793"]}
1e fsinh 1000e fsinh -1000e fsinh
  \ gforth {"floats": ["1.1752011936438014", "inf", "-inf"]}
1e fcosh -1000e fcosh
  \ gforth {"floats": ["1.5430806348152437", "inf"]}
0.5e ftanh 1000e ftanh
  \ gforth {"floats": ["0.46211715726000974", "1.0"]}
1e fasinh
  \ gforth {"floats": ["0.881373587019543"]}
2e facosh 0.5e facosh
  \ gforth {"floats": ["1.3169578969248166", "nan"]}
0.5e fatanh 1e fatanh -1e fatanh 2e fatanh
  \ gforth {"floats": ["0.5493061443340548", "inf", "-inf", "nan"]}
pi
  \ gforth {"floats": ["3.141592653589793"]}
4e 1/f 0e 1/f
  \ gforth {"floats": ["0.25", "inf"]}
3e f2* 3e f2/ 3e f**2
  \ gforth {"floats": ["6.0", "1.5", "9.0"]}
7.5e 2e fmod -7.5e 2e fmod 7.5e -2e fmod
  \ gforth 0.7.3 {"floats": ["1.5", "-1.5", "1.5"]}
  \ gforth 0.7.9 {"floats": ["1.5", "0.5", "-0.5"]}
3e -1e fcopysign
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["-3.0"]}
1.5e 4 fm* 6e 4 fm/ 6e 1 4 fm*/
  \ gforth {"floats": ["6.0", "1.5", "1.5"]}
inf -inf nan
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["inf", "-inf", "nan"]}
infinity -infinity
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["inf", "-inf"]}

\ gforth: More stack words and comparisons
1e 2e fnip
  \ gforth {"floats": ["2.0"]}
1e 2e ftuck
  \ gforth {"floats": ["2.0", "1.0", "2.0"]}
1e 2e 3e 2 fpick 0 fpick
  \ gforth {"floats": ["1.0", "2.0", "3.0", "1.0", "1.0"]}
1e 2e 3e f-rot
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["3.0", "1.0", "2.0"]}
1e 2e 3e fthird
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["1.0", "2.0", "3.0", "1.0"]}
1e 2e 3e 4e ffourth
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["1.0", "2.0", "3.0", "4.0", "1.0"]}
1e 2e fclearstack
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": []}
: t f>r 1e fr@ fr> ; 2e t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["1.0", "2.0", "2.0"]}
fvariable v 1e v f! 2e v f+! v f@
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["3.0"]}
1e 1e f= 1e 2e f= 1e 2e f<>
  \ gforth {"stack": [-1, 0, -1]}
1e 2e f> 2e 1e f> 1e 1e f>
  \ gforth {"stack": [0, -1, 0]}
1e 2e f<= 1e 1e f<= 2e 1e f<=
  \ gforth {"stack": [-1, -1, 0]}
1e 2e f>= 1e 1e f>=
  \ gforth {"stack": [0, -1]}
1e f0> 0e f0> 1e f0<> 0e f0<>
  \ gforth {"stack": [-1, 0, -1, 0]}
0e f0<= 1e f0<= 0e f0>= -1e f0>=
  \ gforth {"stack": [-1, 0, -1, 0]}
1e 1.05e 0.1e f~abs 1e 2e 0.1e f~abs
  \ gforth {"stack": [-1, 0]}
100e 101e 0.01e f~rel 1e 2e 0.01e f~rel
  \ gforth {"stack": [-1, 0]}
fdrop
  \ gforth {"throw": -45}
1e f+ fdrop fdrop
  \ gforth {"throw": -45}
: t f. ; t
  \ gforth {"throw": -45}
0 f@
  \ gforth {"throw": -9}

\ gforth: Literal syntax
1.5
  \ gforth {"stack": [15, 0]}
.5e
  \ gforth {"floats": ["0.5"]}
1e+
  \ gforth {"floats": ["1.0"]}
1E-
  \ gforth {"floats": ["1.0"]}
+.5e1
  \ gforth {"floats": ["5.0"]}
1d0
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["0.1"]}
1.5e2.5
  \ gforth {"throw": -13}
-e
  \ gforth {"throw": -13}
1.e-2
  \ gforth {"floats": ["0.01"]}
: t 1e3 ; hex t decimal
  \ gforth {"floats": ["1000.0"]}
s" inf" >float
  \ gforth {"stack": [0]}
s" nan" >float
  \ gforth {"stack": [0]}
s" 1_0" >float
  \ gforth {"stack": [0]}
s" 0x10" >float
  \ gforth {"stack": [0]}
s" 1e400" >float
  \ gforth {"stack": [-1], "floats": ["inf"]}

\ gforth: Printing
precision
  \ gforth {"stack": [15]}
0e f. -0e f.
  \ gforth {"output": "0. -0. "}
1e f. 10e f. 0.1e f. 0.001e f.
  \ gforth {"output": "1. 10. 0.1 0.001 "}
pi f.
  \ gforth {"output": "3.14159265358979 "}
1e 3e f/ f. 2e 3e f/ f.
  \ gforth {"output": "0.333333333333333 0.666666666666667 "}
1e15 f. 1e20 f.
  \ gforth {"output": "1000000000000000. 100000000000000000000. "}
123456789012345678e f.
  \ gforth {"output": "123456789012346000. "}
1e-20 f.
  \ gforth {"output": "0.00000000000000000001 "}
1e100 f.
  \ gforth 0.7.3 {"output": "9999999999999990000000000000000000000000000000000000000000000000000000000000000000000000000000000000. "}
  \ gforth 0.7.9 {"output": "10000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000. "}
1e 0e f/ f. -1e 0e f/ f.
  \ gforth 0.7.3 {"output": "inf-in"}
  \ gforth 0.7.9 {"output": "infinity -infinity "}
0e 0e f/ fabs f.
  \ gforth 0.7.3 {"output": "nan"}
  \ gforth 0.7.9 {"output": "NaN "}
1 set-precision 0.95e f. 25e f. 35e f.
  \ gforth 0.7.3 {"output": "1. 20. 40. "}
  \ gforth 0.7.9 {"output": "0.9 20. 40. "}
2 set-precision 99.9e f. 1234e f. 0.01234e f.
  \ gforth {"output": "100. 1200. 0.012 "}
17 set-precision 0.1e f.
  \ gforth 0.7.3 {"output": "0.1 "}
  \ gforth 0.7.9 {"output": "0.10000000000000001 "}
25 set-precision 0.1e f.
  \ gforth 0.7.3 {"output": "0.1 "}
  \ gforth 0.7.9 {"output": "0.1000000000000000055511151 "}
1e fs. -1234.5e fs. 0.00012e fs.
  \ gforth {"output": "1.00000000000000E0 -1.23450000000000E3 1.20000000000000E-4 "}
0e fs. 0e fe.
  \ gforth {"output": "0.00000000000000E0 0.00000000000000E0 "}
1e fe. 1234.5e fe. 0.00012e fe. -12e6 fe.
  \ gforth {"output": "1.00000000000000E0 1.23450000000000E3 120.000000000000E-6 -12.0000000000000E6 "}
1 set-precision 150e fs. 250e fs.
  \ gforth {"output": "2.E2 2.E2 "}
3 set-precision 999.9e fs. 999.9e fe.
  \ gforth {"output": "1.00E3 1.00E3 "}
1e 0e f/ fs. 1e 0e f/ fe.
  \ gforth 0.7.3 {"output": "infinf"}
  \ gforth 0.7.9 {"output": "infinityinfinity"}
1e100 fs. 1e-100 fe.
  \ gforth 0.7.3 {"output": "9.99999999999999E99 100.000000000000E-102 "}
  \ gforth 0.7.9 {"output": "1.00000000000000E100 100.000000000000E-102 "}
0e pad 4 represent pad 4 type
  \ gforth {"output": "0000", "stack": [1, 0, -1]}
2.5e pad 1 represent pad 1 type
  \ gforth {"output": "2", "stack": [1, 0, -1]}
0.1e pad 20 represent pad 20 type
  \ gforth 0.7.3 {"output": "10000000000000000000", "stack": [0, 0, -1]}
  \ gforth 0.7.9 {"output": "10000000000000000555", "stack": [0, 0, -1]}
1e 0e f/ pad 5 represent nip nip pad 3 type
  \ gforth {"output": "inf", "stack": [0]}
f.s
  \ gforth {"output": "<0> "}
1e -2.5e f.s
  \ gforth 0.7.3 {"output": "<2> 1.000000000000E0 -2.50000000000E0 ", "floats": ["1.0", "-2.5"]}
  \ gforth 0.7.9 {"output": "<2> 1e -2.5e ", "floats": ["1.0", "-2.5"]}
3.14159e 8 2 1 f.rdp
  \ gforth {"output": "    3.14"}
-3.14159e 8 3 1 f.rdp
  \ gforth {"output": "  -3.142"}
2.5e 5 0 0 f.rdp
  \ gforth {"output": "   2."}
0.5e 4 2 0 f.rdp
  \ gforth {"output": "0.50"}
0.125e 6 2 1 f.rdp 0.375e 6 2 1 f.rdp
  \ gforth {"output": "  0.12  0.38"}
0e 6 2 1 f.rdp
  \ gforth {"output": "  0.00"}
-0.001e 6 2 0 f.rdp
  \ gforth {"output": " -0.00"}
0.001e 7 2 1 f.rdp
  \ gforth {"output": "1.00E-3"}
0.001e 10 4 3 f.rdp
  \ gforth {"output": "1.00000E-3"}
9.999e 5 2 1 f.rdp
  \ gforth {"output": "10.00"}
99.999e 5 2 1 f.rdp
  \ gforth {"output": "1.0E2"}
123456.789e 7 2 1 f.rdp
  \ gforth {"output": "1.235E5"}
123456.789e 12 2 1 f.rdp
  \ gforth {"output": "   123456.79"}
-123456.789e 4 2 1 f.rdp
  \ gforth {"output": "-1E5"}
1e100 10 2 1 f.rdp
  \ gforth {"output": "1.0000E100"}
1e-100 10 2 1 f.rdp
  \ gforth {"output": "1.000E-100"}
12.5e 3 0 0 f.rdp
  \ gforth {"output": "12."}
12345e 2 0 0 f.rdp
  \ gforth {"output": "**"}
0.99e 5 0 1 f.rdp
  \ gforth {"output": "   1."}
0.96e 5 3 4 f.rdp
  \ gforth {"output": "1.000"}
99.9e 5 1 4 f.rdp
  \ gforth {"output": "100.0"}
0.05e 4 1 0 f.rdp
  \ gforth {"output": " 0.0"}
1e23 8 0 0 f.rdp
  \ gforth {"output": "1.000E23"}
9.952e-12 6 7 5 f.rdp
  \ gforth {"output": "1.E-11"}
1e 0e f/ 10 2 1 f.rdp
  \ gforth 0.7.3 {"output": "inf       "}
  \ gforth 0.7.9 {"output": "infinity  "}
0e 0e f/ fabs 10 2 1 f.rdp
  \ gforth 0.7.3 {"output": "nan       "}
  \ gforth 0.7.9 {"output": "NaN       "}
3.14159e 7 3 1 f>str-rdp type
  \ gforth {"output": "  3.142"}
-12.345e 10 1 0 f>str-rdp -trailing nip
  \ gforth {"stack": [10]}
1234.5e 20 2 0 f>str-rdp bl skip type
  \ gforth {"output": "1234.50"}
2.5e pad 6 2 1 f>buf-rdp pad 6 type
  \ gforth {"output": "  2.50"}

\ gforth: Vectors and sizes
create a 1e f, 2e f, 3e f, a 8 a 8 3 v* a 16 a 8 2 v* a 8 a 8 0 v*
  \ gforth {"floats": ["14.0", "7.0", "0.0"]}
create a 1e f, 2e f, create b 10e f, 20e f, 3e a 8 b 8 2 faxpy b f@ b float+ f@
  \ gforth {"floats": ["13.0", "26.0"]}
17 float/ 17 sfloat/ -1 dfloat/
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [2, 4, -1]}

\ gforth: The sign of NaN, and the last digit
0e 0e f/ 1e fatan2 pad f! pad @ 1e 0e 0e f/ fatan2 pad f! pad @
  \ gforth {"stack": [-2251799813685248, -2251799813685248]}
1e 0e fmod 1e20 3e fmod
  \ gforth 0.7.3 {"floats": ["1.0", "0.0"]}
  \ gforth 0.7.9 {"floats": ["nan", "0.0"]}
21.65695302703125e f. 1e-310 fs. 1.7976931348623157e308 fs.
  \ gforth 0.7.3 {"output": "21.6569530270313 9.99999999999997E-311 1.79769313486232E308 "}
  \ gforth 0.7.9 {"output": "21.6569530270312 9.99999999999997E-311 1.79769313486232E308 "}

\ gforth: Rounding in falog, and floats in other bases
2e falog 0.3e falog -400e falog 400e falog
  \ gforth 0.7.3 {"floats": ["100.00000000000004", "1.9952623149688797", "0.0", "inf"]}
  \ gforth 0.7.9 {"floats": ["100.0", "1.9952623149688795", "0.0", "inf"]}
hex 1e-3
  \ gforth 0.7.3 {"floats": ["0.001"]}
  \ gforth 0.7.9 {"throw": -13}
2 base ! 3e
  \ gforth 0.7.3 {"floats": ["3.0"]}
  \ gforth 0.7.9 {"throw": -13}
#8 base ! 1.5e0
  \ gforth 0.7.3 {"floats": ["1.5"]}
  \ gforth 0.7.9 {"throw": -13}
12.5e 3 -7 0 f.rdp
  \ gforth {"output": "12."}

\ gforth: Shortest digits, prefixes and other points
3 to f.s-precision  pi f.s fdrop
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "<1> 3.14e "}
3 set-precision 1234e fp.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "1.23k "}
3.5e fp. 0.00012e fp. 0e fp. -1e30 fp. 1e33 fp. 1e-31 fp. inf fp.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "3.50000000000000  120.000000000000u 0.00000000000000  -1.00000000000000Q 1.00000000000000E33 100.000000000000E-33 infinity"}
0.1e e.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": ".1e"}
1e e. 100e e. 1e10 e. 1.5e-3 e. -0e e. 1e 3e f/ e. inf e. 1.25e100 e. 123e-7 e. 1e22 e. 1234567890123456789e e.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "1e100e10000000000e.0015e-0e.3333333333333333einf1.25e100.0000123e1e221.2345678901234568e18"}
1e17 e. 1e16 e. 1e15 e. 12e15 e. 1e-10 e. 1.2345678901234567e-5 e. 1.234567890123e-5 e.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "1e171e161000000000000000e1.2e161e-10.000012345678901234568e.00001234567890123e"}
pi 3 e.p
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "3.14e"}
1234.5678e 2 e.p 1234.5678e 3 e.p 1234.5678e 6 e.p 1e5 5 e.p 1e5 4 e.p 1e-5 3 e.p 1e-6 5 e.p 99.9e 2 e.p 999.9e 2 e.p 9.99e 1 e.p
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "1.2e31235e1234.57e100000e1e5.00001e1e-61e21e31e1"}
1e-7 1e-5 1e14 1e15 123456789012345e 0e f.s fclearstack
  \ gforth 0.7.3 {"output": "<6> 1.00000000000E-7 1.00000000000E-5 1.00000000000E14 1.00000000000E15 1.23456789012E14 0.000000000000E0 ", "throw": -13}
  \ gforth 0.7.9 {"output": "<6> 1e-7 .00001e 100000000000000e 1e15 123456789012345e 0e "}
0.1e e.exact
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": ".1000000000000000055511151231257827021181583404541015625e"}
1e23 e.exact 1e-5 e.exact 0e e.exact
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "99999999999999991611392e.000010000000000000000818030539140313095458623138256371021270751953125e0e"}
phi
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["1.618033988749895"]}
"1,5" ',' >float1
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1], "floats": ["1.5"]}
"1.5" ',' >float1 "1,5e2" ',' >float1
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [0, -1], "floats": ["150.0"]}
fvariable v  1e v f!  2e v df+!  v f@
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["3.0"]}
1e pad sf!  2e pad sf+!  pad sf@
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["3.0"]}
-1e 0e f/ pad 15 represent
  \ gforth 0.7.3 {"stack": [0, 0, 0]}
  \ gforth 0.7.9 {"stack": [0, -1, 0]}
