\ standard: Catch and throw
: t 1 2 ; ' t catch
  \ standard {"stack": [1, 2, 0]}
: t 0 throw 5 ; ' t catch
  \ standard {"stack": [5, 0]}
: t 7 throw 5 ; ' t catch
  \ standard {"stack": [7]}
: t -7 throw ; ' t catch
  \ standard {"stack": [-7]}
: t 1 2 3 9 throw ; 10 ' t catch
  \ standard {"stack": [10, 9]}
: t 2drop 9 throw ; 1 2 3 ' t catch nip nip
  \ standard {"stack": [1, 9]}
: t drop ; 1 2 ' t catch
  \ standard {"stack": [1, 0]}
: a 3 throw ; : b a 1 ; : c b 2 ; ' c catch
  \ standard {"stack": [3]}
: a 3 throw ; : b ['] a catch 10 + throw ; ' b catch
  \ standard {"stack": [13]}
: a 3 throw ; : b ['] a catch drop 8 ; ' b catch
  \ standard {"stack": [8, 0]}
: a ; : b ['] a catch throw 4 throw ; ' b catch
  \ standard {"stack": [4]}
: a 1 >r 2 >r 5 throw ; : t 9 >r ['] a catch r> ; t
  \ standard {"stack": [5, 9]}
: a 9 0 do 9 0 do i j + 5 = if 55 throw then loop loop ; : t 2 0 do ['] a catch i loop ; t
  \ standard {"stack": [55, 0, 55, 1]}
: t dup if 1- recurse else 6 throw then ; 50 ' t catch nip
  \ standard {"stack": [6]}
variable v : t 1 v ! 2 throw 3 v ! ; ' t catch v @
  \ standard {"stack": [2, 1]}
: t ." a" 1 throw ." b" ; ' t catch
  \ standard {"output": "a", "stack": [1]}
: t hex 1 throw ; ' t catch base @ decimal
  \ standard {"stack": [1, 16]}
: a 4 throw ; ' a ' catch catch
  \ standard {"stack": [4, 0]}
5 ' throw catch nip
  \ standard {"stack": [5]}
1 2 ' + catch
  \ standard {"stack": [3, 0]}
: t -1 1 rshift throw ; ' t catch -1 1 rshift =
  \ standard {"stack": [-1]}
: d create does> drop 3 throw ; d a ' a catch
  \ standard {"stack": [3]}
: a dup 100 mod 0= if 1 throw then ; : t 0 5000 0 do i ['] a catch nip + loop ; t
  \ standard {"stack": [50]}
: a 9000 0 do i 8000 = if i throw then loop ; ' a catch
  \ standard {"stack": [8000]}
: t 1e 2e 1 throw ; ' t catch fdepth
  \ standard {"stack": [1, 0]}

\ standard: Abort
: t abort ; ' t catch
  \ standard {"stack": [-1]}
: t 1 2 abort ; 3 ' t catch
  \ standard {"stack": [3, -1]}
: t abort" no" 5 ; 0 t
  \ standard {"stack": [5]}
: t 1 abort" no" 5 ; ' t catch
  \ standard {"stack": [-2]}
: t 256 abort" no" ; : u ['] t catch throw ; ' u catch
  \ standard {"stack": [-2]}

\ standard: Catch restores the input source
: t s" 1 2 7 throw 3" evaluate ; ' t catch 4
  \ standard {"stack": [7, 4]}
: t s" frobnicate" evaluate ; ' t catch 4
  \ standard {"stack": [-13, 4]}
: a s" 8 throw" evaluate ; : t s" a" evaluate ; ' t catch source-id -1 =
  \ standard {"stack": [8, 0]}
: t s" ' abort catch 5" evaluate 6 ; t
  \ standard {"stack": [-1, 5, 6]}

\ gforth: Uncaught
5 throw
  \ gforth {"throw": 5}
-1 throw
  \ gforth {"throw": -1}
-2 throw
  \ gforth {"throw": -2}
-13 throw
  \ gforth {"throw": -13}
-256 throw
  \ gforth {"throw": -256}
.( before) 1 throw .( after)
  \ gforth {"output": "before", "throw": 1}
: t abort" message" ; 1 t
  \ gforth {"throw": -2}
abort
  \ gforth {"throw": -1}
throw
  \ gforth {"throw": -4}
: t 9223372036854775807 throw ; t
  \ gforth {"throw": 9223372036854775807}

\ gforth: Faults can be caught
: t / ; 1 0 ' t catch nip nip
  \ gforth {"stack": [-10]}
: t mod ; -9223372036854775808 -1 ' t catch nip nip
  \ gforth {"stack": [-11]}
: t recurse ; ' t catch
  \ gforth {"stack": [-5]}
: t begin 0 again ; ' t catch
  \ gforth {"stack": [-3]}
: t begin 0e again ; ' t catch
  \ gforth {"stack": [-44]}
: t begin + again ; ' t catch
  \ gforth {"stack": [-4]}
0 catch
  \ gforth {"stack": [-9]}
: t 0 c@ ; ' t catch ' t catch
  \ gforth {"stack": [-9, -9]}
: t 0 -5000 5000 do 100000 i / + -1 +loop ; ' t catch
  \ gforth {"stack": [-10]}
: t 0 9000 0 do i 8000 < here and c@ drop loop ; ' t catch
  \ gforth {"stack": [-9]}
: t s" : a frobnicate ;" evaluate ; : u ['] t catch postpone [ ; u
  \ gforth {"stack": [-13]}

\ gforth: Try
: t try 1 iferror 2 then endtry ; t
  \ gforth {"stack": [1]}
: t try 5 throw 1 iferror 2 then endtry ; t
  \ gforth {"stack": [5, 2]}
: t try 1 2 3 5 throw iferror then endtry ; 9 t
  \ gforth {"stack": [9, 5]}
: t try 1 0 restore 2 endtry ; t
  \ gforth {"stack": [1, 0, 2]}
: t try 5 throw 0 restore 2 endtry ; t
  \ gforth {"stack": [5, 2]}
: t try 1 endtry-iferror 2 then ; t
  \ gforth {"stack": [1]}
: t try 5 throw endtry-iferror 2 then ; t
  \ gforth {"stack": [5, 2]}
: t try 5 throw endtry-iferror 1+ throw then ; ' t catch
  \ gforth {"stack": [6]}
: t base @ { old } try hex 1 throw 0 restore old base ! endtry ; t base @
  \ gforth {"stack": [1, 10]}
: t try try 1 throw endtry-iferror 10 + throw then endtry-iferror 100 + then ; t
  \ gforth {"stack": [111]}
: t try / endtry-iferror nip nip then ; 6 3 t 6 0 t
  \ gforth {"stack": [2, -10]}
variable n : t try 1 n +! 7 throw iferror n @ 3 < if 1 n +! throw then then endtry ; t n @
  \ gforth {"stack": [7, 3]}
: t 3 0 do i try dup 1 = 4 and throw endtry-iferror negate then loop ; t
  \ gforth {"stack": [0, 1, -4, 2]}
: t { a } try a throw 0 endtry-iferror a + then ; 0 t 4 t
  \ gforth {"stack": [0, 8]}
: t try 1 endtry-iferror 3 then 2 throw ; ' t catch
  \ gforth {"stack": [2]}
: t 1 throw ; ' t catch nothrow
  \ gforth {"stack": [1]}

\ gforth: Named exceptions and assertions
s" one" exception s" two" exception -
  \ gforth {"stack": [1]}
s" mine" exception constant e : t e throw ; ' t catch e =
  \ gforth {"stack": [-1]}
s" mine" exception -255 <
  \ gforth {"stack": [-1]}
: t assert( dup 0> ) 1+ ; 1 t
  \ gforth {"stack": [2]}
: t assert( dup 0> ) 1+ ; 0 t
  \ gforth 0.7.3 {"output": "0.fs:1: failed assertion", "throw": -2}
  \ gforth 0.7.9 {"output": "0.fs:1:20: failed assertion", "throw": -2}
: t assert0( 0 ) ; t
  \ gforth 0.7.3 {"output": "0.fs:1: failed assertion", "throw": -2}
  \ gforth 0.7.9 {"output": "0.fs:1:16: failed assertion", "throw": -2}
: t assert1( 0 ) ; t
  \ gforth 0.7.3 {"output": "0.fs:1: failed assertion", "throw": -2}
  \ gforth 0.7.9 {"output": "0.fs:1:16: failed assertion", "throw": -2}
: t assert2( 0 ) 5 ; t
  \ gforth {"stack": [5]}
: t assert3( 0 ) 5 ; t
  \ gforth {"stack": [5]}
assert-level @
  \ gforth {"stack": [1]}
0 assert-level ! : t assert( 0 ) 5 ; t
  \ gforth {"stack": [5]}

\ gforth: Variants, and leaving the system
: t 5 throw ; ' t catch-nobt
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5]}
1 . 0 (bye) 2 .
  \ gforth {"output": "1 ", "ended": true}
: t 1 . quit 2 . ; ' t catch 3 .
  \ gforth {"output": "1 \n", "ended": true}

\ gforth: Further exceptions
: t 5 fast-throw ;  ' t catch
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5]}
: todo !!fixme!! ;  ' todo catch
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [-2065]}
broken-pipe-error
  \ gforth {"stack": [-2049]}
: check dup 0< warning" negative" ;  5 check
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [5]}
:noname drop "failed" ; 3 exceptions 1- throw
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"throw": -2078}
:noname drop "boo" ; 3 exceptions "x" exception -
  \ gforth 0.7.3 {"throw": -13}
  \ gforth 0.7.9 {"stack": [3]}
2 strerror type
  \ gforth {"output": "No such file or directory"}
