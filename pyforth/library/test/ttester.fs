\ Tests of the form  T{ code -> results }T  for both stacks. A test that fails prints its line.
\ Floats must be identical, unless SET-NEAR has been run.

\ The tester of gforth 0.7.9 counts its errors, and shows the first wrong cell.
s" gforth" environment? drop s" 0.7.3" str= 0= constant detailed-errors?
detailed-errors? [if]  variable #errors  0 #errors !  [then]

variable verbose  false verbose !
true constant has-floating
true constant has-floating-stack

\ The actual results are kept top first. The cursors count those that have been compared.
variable start-depth   variable actual-depth   variable xcursor
variable start-fdepth  variable actual-fdepth  variable fcursor
create actual-results  #256 cells allot
create actual-fresults #256 floats allot

variable error-xt
: error ( addr u -- )
    [ detailed-errors? ] [if]  1 #errors +!  [then]  error-xt @ execute ;

: empty-fstack ( F: ... -- ... )
    begin fdepth start-fdepth @ < while 0 s>d d>f repeat
    begin fdepth start-fdepth @ > while fdrop repeat ;
: empty-stack ( ... -- ... )
    begin depth start-depth @ < while 0 repeat
    begin depth start-depth @ > while drop repeat  empty-fstack ;

: error1 ( addr u -- )  type  source type cr  empty-stack ;
' error1 error-xt !

\ Comparing floats

fvariable rel-near  1 s>d d>f #1000000000000 s>d d>f f/ rel-near f!
fvariable abs-near  0 s>d d>f abs-near f!
true value exact?
: set-exact ( -- )  true to exact? ;
: set-near ( -- )  false to exact? ;

: f2dup ( F: r1 r2 -- r1 r2 r1 r2 )  fover fover ;
: f2drop ( F: r1 r2 -- )  fdrop fdrop ;
: fexactly= ( -- flag ) ( F: r1 r2 -- )  0 s>d d>f f~ ;
: fabs= ( -- flag ) ( F: r1 r2 -- )  abs-near f@ f~ ;
: frel= ( -- flag ) ( F: r1 r2 -- )  rel-near f@ fnegate f~ ;
: fnearly= ( -- flag ) ( F: r1 r2 -- )  f2dup fexactly=  f2dup frel= or  fabs= or ;
: fconf= ( -- flag ) ( F: r1 r2 -- )  exact? if fexactly= else fnearly= then ;

\ Tests

: f{ ( -- )  fdepth start-fdepth !  0 fcursor ! ;
: t{ ( -- )  depth start-depth !  0 xcursor !  f{ ;

: f-> ( F: ... -- )
    fdepth actual-fdepth !
    fdepth start-fdepth @ - 0 +do  actual-fresults i floats + f!  loop ;
: -> ( ... -- )
    depth actual-depth !
    depth start-depth @ - 0 +do  actual-results i cells + !  loop  f-> ;

: wrong-result { index -- }
    [ detailed-errors? ] [if]
        s" INCORRECT RESULT " error
        ." Actual result[" index 0 .r ." ]=" actual-results index cells + ? cr
    [else]
        s" INCORRECT RESULT: " error
    [then] ;

: f} ( F: ... -- )
    fdepth actual-fdepth @ <> if s" WRONG NUMBER OF FP RESULTS: " error exit then
    fdepth start-fdepth @ - 0 +do
        actual-fresults i floats + f@ fconf= 0= if s" INCORRECT FP RESULT: " error leave then
    loop ;
: }t ( ... -- )
    depth actual-depth @ = if
        depth start-depth @ - 0 +do  actual-results i cells + @ <> if i wrong-result leave then  loop
    else
        s" WRONG NUMBER OF RESULTS: " error
    then  f} ;

\ Endings that state the types of the results: XR}T is for a cell and then a float.

: xtester ( x -- )
    depth 0=  xcursor @ start-depth @ + actual-depth @ >= or if
        s" NUMBER OF CELL RESULTS AFTER '->' BELOW ...}T SPECIFICATION: " error
    else
        actual-results xcursor @ cells + @ <> if s" INCORRECT CELL RESULT: " error then
        1 xcursor +!
    then ;
: ftester ( F: r -- )
    fdepth 0=  fcursor @ start-fdepth @ + actual-fdepth @ >= or if
        s" NUMBER OF FLOAT RESULTS AFTER '->' BELOW ...}T SPECIFICATION: " error
    else
        actual-fresults fcursor @ floats + f@ fconf= 0= if s" INCORRECT FP RESULT: " error then
        1 fcursor +!
    then ;

: f...}t ( -- )
    fcursor @ start-fdepth @ + actual-fdepth @ <> if
        s" NUMBER OF FLOAT RESULTS BEFORE '->' DOES NOT MATCH ...}T SPECIFICATION: " error
    else fdepth start-fdepth @ <> if
        s" NUMBER OF FLOAT RESULTS BEFORE AND AFTER '->' DOES NOT MATCH: " error
    then then ;
: ...}t ( -- )
    xcursor @ start-depth @ + actual-depth @ <> if
        s" NUMBER OF CELL RESULTS BEFORE '->' DOES NOT MATCH ...}T SPECIFICATION: " error
    else depth start-depth @ <> if
        s" NUMBER OF CELL RESULTS BEFORE AND AFTER '->' DOES NOT MATCH: " error
    then then  f...}t ;

: typed-ending { addr u -- }
    addr u nextname create  u 2 - c,  addr u 2 - bounds ?do i c@ c, loop  align
  does> ( ... -- )
    count { types n }  n 0 ?do
        types n + 1- i - c@ [char] X = if xtester else ftester then
    loop  ...}t ;
: typed-endings ( "names" -- )  begin parse-name dup while typed-ending repeat 2drop ;

typed-endings X}T R}T XX}T XR}T RX}T RR}T XXX}T XXR}T XRX}T XRR}T RXX}T RXR}T RRX}T RRR}T
typed-endings XXXX}T XXXR}T XXRX}T XXRR}T XRXX}T XRXR}T XRRX}T XRRR}T
typed-endings RXXX}T RXXR}T RXRX}T RXRR}T RRXX}T RRXR}T RRRX}T RRRR}T

: testing ( "text" -- )  source  verbose @ if 2dup type cr then  >in ! drop ;
