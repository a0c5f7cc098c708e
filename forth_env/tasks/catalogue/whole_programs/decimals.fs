\ Decimal floating point, with a chosen precision and way of rounding.

\ ---- Natural numbers: a length, then decimal digits from the lowest, a byte each

65536 constant /pool
create pool /pool allot
variable pool-top

: #digits ( a -- n ) @ ;
: digit-at ( a i -- addr ) + cell+ ;
: digit@ ( a i -- d ) over #digits over u> if digit-at c@ else 2drop 0 then ;
: nothing? ( a -- flag ) #digits 0= ;
: shown-digits ( a -- n ) #digits 1 max ;

: new-natural { n -- a } pool-top @ n cell+ aligned 2dup erase pool-top +! n over ! ;

: trimmed { a -- a }
  begin a #digits dup if a swap 1- digit@ 0= then while -1 a +! repeat a ;

: one-digit ( d -- a ) 1 new-natural tuck 0 digit-at c! trimmed ;

: scaled-up { a n -- a*10^n }
  a nothing? if a exit then
  a #digits n + new-natural { c }
  a 0 digit-at c n digit-at a #digits move  c ;

: scaled-down { a n -- a/10^n }
  a #digits n - 0 max new-natural { c }
  a n digit-at c 0 digit-at c #digits move  c ;

: low-zeros { a -- n } a #digits 0 ?do a i digit@ if i unloop exit then loop 0 ;
: longer ( a b -- n ) #digits swap #digits max ;

\ Compare a with b times 10^n.
: order-at { a b n -- order }
  n a #digits b #digits n + max do
    a i digit@ b i n - digit@ - ?dup if unloop exit then
  -1 +loop 0 ;

\ Add b times a factor of either sign to a, in place and from digit n on.
: add-at { a b factor n -- }
  0 a #digits n ?do
    i n - b #digits >= over 0= and if leave then
    a i digit-at c@ + b i n - digit@ factor * +
    s>d 10 fm/mod swap a i digit-at c!
  loop drop ;

: widened { a n -- c } n new-natural a 0 digit-at over 0 digit-at a #digits move ;

\ a + b or a - b, as the factor is 1 or -1. The result must not be negative.
: natural-sum { a b factor -- c } a a b longer 1+ widened dup b factor 0 add-at trimmed ;

: natural* { a b -- c }
  a #digits b #digits + new-natural
  b #digits 0 ?do dup a b i digit@ i add-at loop trimmed ;

: natural/mod { a b -- rem quot }
  a a #digits widened  a #digits b #digits - 0 max 1+ new-natural { rest quot }
  0 quot #digits 1- do
    0 begin rest b i order-at 0>= while rest b -1 i add-at  rest trimmed drop 1+ repeat
    quot i digit-at c!
  -1 +loop rest quot trimmed ;

\ ---- Rounding. A decimal is three cells on the stack: minus? coefficient exponent

variable digits-kept
variable rounding   \ an xt: ( minus? last-digit lost -- up? )
variable inexact

\ What a rounding would lose, against half a unit of the last place.
0 constant none-lost  1 constant below-half  2 constant just-half  3 constant above-half

: round-down { minus last lost -- up? } false ;
: round-up { minus last lost -- up? } true ;
: round-ceiling { minus last lost -- up? } minus 0= ;
: round-floor { minus last lost -- up? } minus ;
: round-half-up { minus last lost -- up? } lost just-half >= ;
: round-half-down { minus last lost -- up? } lost just-half > ;
: round-half-even { minus last lost -- up? } lost last 1 and + just-half > ;
: round-05up { minus last lost -- up? } last 5 mod 0= ;

: loss { a n -- lost }
  a nothing? a low-zeros n >= or if none-lost exit then
  a n 1- digit@ { top }
  top 5 < if below-half exit then
  top 5 = a low-zeros n 1- = and if just-half else above-half then ;

: without-digits { minus a n -- c }
  a n scaled-down  a n loss { c lost }
  lost none-lost = if c exit then
  inexact on
  minus c 0 digit@ lost rounding @ execute if c 1 one-digit 1 natural-sum else c then ;

\ Rounding 999 up gives a digit too many, which the next pass drops.
: fitted { minus a e -- decimal }
  begin a #digits digits-kept @ - dup 0> while
    dup e + to e  minus a rot without-digits to a
  repeat drop minus a e ;

\ ---- Operations

: demand ( flag -- ) 0= if 1 throw then ;

: lined-up { a ea b eb -- a' b' e }
  ea eb min { e }  a ea e - scaled-up  b eb e - scaled-up  e ;

: flooring? ( -- flag ) rounding @ ['] round-floor = ;

: do-add { ma a ea mb b eb -- decimal }
  a ea b eb lined-up { x y e }
  ma mb = if ma x y 1 natural-sum e fitted exit then
  x y 0 order-at { order }
  order 0= if flooring? 0 one-digit e exit then
  order 0> if ma x y else mb y x then -1 natural-sum e fitted ;

: do-subtract { ma a ea mb b eb -- decimal } ma a ea mb 0= b eb do-add ;
: do-multiply { ma a ea mb b eb -- decimal } ma mb xor a b natural* ea eb + fitted ;

: zeros-dropped { a e highest -- a' e' }
  a low-zeros highest e - min 0 max { n }  a n scaled-down e n + ;

\ A last digit of 1 stands for a remainder, so that rounding sees it.
: marked-inexact { a e -- a' e' } a 1 scaled-up 1 one-digit 1 natural-sum e 1- ;

: do-divide { ma a ea mb b eb -- decimal }
  b #digits demand
  ma mb xor  ea eb - { minus ideal }
  a nothing? if minus a ideal exit then
  digits-kept @ 1+ b #digits + a #digits - 0 max { n }
  a n scaled-up b natural/mod { rest quot }
  minus quot ideal n - rest nothing? if ideal zeros-dropped else marked-inexact then fitted ;

: whole/mod ( a ea b eb -- rem quot e )
  over #digits demand
  lined-up >r natural/mod dup #digits digits-kept @ <= demand r> ;

: do-divint { ma a ea mb b eb -- decimal } ma mb xor a ea b eb whole/mod drop nip 0 ;
: do-remainder { ma a ea mb b eb -- decimal } ma a ea b eb whole/mod nip fitted ;

: do-quantize { ma a ea mb b eb -- decimal }
  ea eb >= if a ea eb - scaled-up else ma a eb ea - without-digits then { c }
  c #digits digits-kept @ <= demand  ma c eb ;

: do-reduce ( decimal -- decimal' )
  fitted over nothing? if drop 0 else 2dup swap #digits + zeros-dropped then ;

\ ---- Reading and printing

: until-char { addr u c -- before u1 after u2 }
  addr u c scan { rest n }  addr u n -  rest n n 0> negate /string ;

: signed? ( addr u -- addr' u' minus? )
  dup if over c@ else 0 then { c }  c '-' = c '+' = or negate /string c '-' = ;

: read-integer ( addr u -- n )
  signed? >r 0 -rot bounds ?do 10 * i c@ '0' - + loop r> if negate then ;

: put-digits { addr u a n -- } u 0 ?do addr i + c@ '0' - a n u + 1- i - digit-at c! loop ;

: read-decimal ( addr u -- decimal )
  signed? -rot 'E' until-char read-integer { e }
  '.' until-char { whole #whole part #part }
  #whole #part + new-natural { a }
  part #part a 0 put-digits  whole #whole a #part put-digits
  a trimmed e #part - ;

\ With a point before the lowest `places` digits, and zeros where there are none.
: .pointed { a places -- }
  0 a shown-digits 1- places max do
    i 1+ places = if '.' emit then
    a i digit@ '0' + emit
  -1 +loop ;

: .decimal { minus a e -- }
  minus if '-' emit then
  e a shown-digits + 1- { adjusted }
  e 0<= adjusted -6 >= and if a e negate .pointed exit then
  a adjusted e - .pointed
  'E' emit adjusted 0>= if '+' emit then adjusted 0 .r ;

\ ---- Commands

\ A name is a link to the one before, an execution token and a counted string.
variable known-names  0 known-names !
: named ( "word" "name" -- )
  here known-names @ , known-names !  ' ,
  parse-name dup c, here over allot swap move align ;

named round-down down            named round-up up
named round-ceiling ceiling      named round-floor floor
named round-half-up half-up      named round-half-down half-down
named round-half-even half-even  named round-05up 05up
named do-add add                 named do-subtract subtract
named do-multiply multiply       named do-divide divide
named do-divint divint           named do-remainder remainder
named do-quantize quantize       named do-reduce reduce

: meaning { addr u -- xt }
  known-names begin @ dup 2 cells + count addr u compare 0= until cell+ @ ;

2variable unread
: take-field ( -- addr u ) unread 2@ bl until-char unread 2! ;

: calculate ( -- )
  take-field read-integer digits-kept !
  take-field meaning rounding !
  take-field meaning { operation }
  begin take-field dup while read-decimal repeat 2drop
  operation execute .decimal
  inexact @ if ."  inexact" then ;

: do-line ( addr u -- )
  unread 2!  pool pool-top !  inexact off
  ['] calculate catch if ." error" then cr ;

: decimal-calc ( addr u -- ) begin dup while 10 until-char 2swap do-line repeat 2drop ;
