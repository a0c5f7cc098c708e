\ gforth: Complex numbers
1e+2ei 3e+4ei z+
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["4.0", "6.0"]}
1e+2ei 3e+5ei z-
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["-2.0", "-3.0"]}
1e+2ei 3e+5ei zr-
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["2.0", "3.0"]}
1e+2ei 3e+4ei z*
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["-5.0", "10.0"]}
1e+2ei 3e+4ei z/
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["0.44", "0.07999999999999999"]}
1e+2ei 1/z
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["0.2", "-0.4"]}
1e+2ei 3e zscale
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["3.0", "6.0"]}
1e+2ei znegate
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["-1.0", "-2.0"]}
1e+2ei zconj
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["1.0", "-2.0"]}
1e+2ei z*i
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["-2.0", "1.0"]}
1e+2ei z/i
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["2.0", "-1.0"]}
1e+2ei z2*
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["2.0", "4.0"]}
1e+2ei z2/
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["0.5", "1.0"]}
1e+2ei re
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["1.0", "0.0"]}
1e+2ei im
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["2.0", "0.0"]}
1e+2ei real
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["1.0"]}
1e+2ei imag
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["2.0"]}
3e+4ei zabs
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["5.0", "0.0"]}
3e+4ei |z|
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["5.0"]}
3e+4ei zsqabs
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["25.0"]}
0e+0ei z0=  0e+1ei z0=
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-1, 0]}
3e+4ei >polar
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["5.0", "0.9272952180016122"]}
2e 1e polar>
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["1.0806046117362795", "1.682941969615793"]}
pi/2
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["1.5707963267948966"]}
1e+2ei zdup
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["1.0", "2.0", "1.0", "2.0"]}
1e+2ei 3e+4ei zdrop
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["1.0", "2.0"]}
1e+2ei 3e+4ei zswap
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["3.0", "4.0", "1.0", "2.0"]}
1e+2ei 3e+4ei zover
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["1.0", "2.0", "3.0", "4.0", "1.0", "2.0"]}
1e+2ei 3e+4ei 5e+6ei zrot
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["3.0", "4.0", "5.0", "6.0", "1.0", "2.0"]}
1e+2ei 3e+4ei 5e+6ei z-rot
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["5.0", "6.0", "1.0", "2.0", "3.0", "4.0"]}
: t 1e+2ei z>r 3e zr> ;  t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["3.0", "1.0", "2.0"]}
1e+2ei 3e+4ei 1 zpick
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["1.0", "2.0", "3.0", "4.0", "1.0", "2.0"]}
1e+2ei zdepth
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [1], "floats": ["1.0", "2.0"]}
3 complex'
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [48]}
0 complex+
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [16]}
zvariable v  1e+2ei v z!  1e+1ei v z+!  v z@
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["2.0", "3.0"]}
1e+2ei zvalue z  3e+4ei +to z  z
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["4.0", "6.0"]}
1e+2ei zvarue z  3e+4ei +to z  z
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["4.0", "6.0"]}
: t [ 1e+2ei ] zliteral ;  t
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["1.0", "2.0"]}
1.5e fc.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "1.5 \b"}
1e+2ei z.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "1. \b+2. \bi "}
1e+2ei z.s zdrop
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "1. \b+2. \bi "}
6 set-precision  1e+2ei 3e+4ei z** f. f.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "0.0339241 0.12901 "}
6 set-precision  1e+2ei zsqrt f. f.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "0.786151 1.27202 "}
6 set-precision  1e+2ei zexp f. f.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "2.47173 -1.1312 "}
6 set-precision  1e+2ei zln f. f.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "1.10715 0.804719 "}
6 set-precision  1e+2ei zsin f. f.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "1.9596 3.16578 "}
6 set-precision  1e+2ei zcos f. f.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "-3.0519 2.03272 "}
6 set-precision  1e+2ei ztan f. f.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "1.01479 0.0338128 "}
6 set-precision  1e+2ei zsinh f. f.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "1.40312 -0.489056 "}
6 set-precision  1e+2ei zcosh f. f.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "1.06861 -0.642148 "}
6 set-precision  1e+2ei ztanh f. f.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "-0.243458 1.16674 "}
6 set-precision  1e+2ei zasin f. f.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "1.52857 0.427079 "}
6 set-precision  1e+2ei zacos f. f.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "-1.52857 1.14372 "}
6 set-precision  1e+2ei zatan f. f.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "0.402359 1.33897 "}
6 set-precision  1e+2ei zacot f. f.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "0.402359 -0.231824 "}
6 set-precision  1e+2ei zasinh f. f.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "1.06344 1.46935 "}
6 set-precision  1e+2ei zacosh f. f.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "1.14372 1.52857 "}
6 set-precision  1e+2ei zatanh f. f.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "1.1781 0.173287 "}
6 set-precision  1e+2ei zacoth f. f.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "-0.392699 0.173287 "}
1e -2e z. 1e 0e z. 0e 1e z. 0e 0e z. 1e 2e 3e 4e z.s
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "1. \b+-2. \bi 1. \b 1. \bi 0 3. \b+4. \bi 1. \b+2. \bi ", "floats": ["1.0", "2.0", "3.0", "4.0"]}
1.+2.i 1k+2ki 1e-3+2e-3i 1e0+-2ei
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["1.0", "2.0", "1000.0", "2000.0", "0.001", "0.002", "1.0", "-2.0"]}
1e-2ei
  \ gforth {"throw": -13}
2ei
  \ gforth {"throw": -13}
: t 1e+2ei ; : m ]] 3e+4ei [[ ; immediate : u m ; t u
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["1.0", "2.0", "3.0", "4.0"]}
-4e 0e zsqrt -4e -0e zsqrt 0e 0e zsqrt
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"floats": ["0.0", "2.0", "0.0", "2.0", "0.0", "0.0"]}
6 set-precision -3e -4e zsqrt f. f. -1e -2e zln f. f. -1e 2e zasin f. f. -1e -2e zatan f. f.
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"output": "-2. 1. -2.03444 0.804719 1.52857 -0.427079 -0.402359 -1.33897 "}
