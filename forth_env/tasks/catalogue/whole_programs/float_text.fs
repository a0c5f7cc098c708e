\ Decimal text to the nearest double, and that double to its shortest text.
\ Both ways work on exact fractions of big natural numbers.

\ ---- Natural numbers, changed in place: a count, then 32-bit limbs from the lowest

48 constant limbs-each
$ffffffff constant limb-mask

: natural: ( "name" -- ) create limbs-each 1+ cells allot ;
: #limbs ( a -- n ) @ ;
: limbs ( a -- end start ) dup @ cells swap cell+ swap bounds ;
: limb ( a i -- addr ) 1+ cells + ;
: limb@ ( a i -- u ) over #limbs over > if limb @ else 2drop 0 then ;
: nothing? ( a -- flag ) #limbs 0= ;

: extend-by { carry a -- } carry if carry a dup #limbs limb !  1 a +! then ;

: trim { a -- }
  begin a #limbs dup if a swap 1- limb @ 0= then while -1 a +! repeat ;

: set-natural { u a -- } u limb-mask and a 0 limb !  u 32 rshift a 1 limb !  2 a !  a trim ;

\ a becomes a * factor + u. The factor is at most 2^31.
: shift-in { a factor u -- }
  u a limbs ?do i @ factor * + dup limb-mask and i ! 32 rshift 1 cells +loop
  a extend-by ;

: times ( a factor -- ) 0 shift-in ;

: times-2^ { a n -- }
  a nothing? if exit then
  n 32 /mod { part whole }
  a 1 part lshift times
  a 0 limb a whole limb a #limbs cells move
  a 0 limb whole cells erase  whole a +! ;

: ten^ ( n -- u ) 1 swap 0 ?do 10 * loop ;

: times-10^ { a n -- }
  n 9 / 0 ?do a 1000000000 times loop
  a n 9 mod ten^ times ;

: order-of { a b -- n }
  a #limbs b #limbs - ?dup if exit then
  a #limbs 0 ?do
    a dup #limbs 1- i - limb @ b dup #limbs 1- i - limb @ - ?dup if unloop exit then
  loop 0 ;

: take-from { b a -- }
  0 a #limbs 0 ?do
    a i limb @ + b i limb@ -
    dup limb-mask and a i limb !  0<
  loop drop a trim ;

: sum-into { a b c -- }
  a #limbs b #limbs max c !
  0 c #limbs 0 ?do
    a i limb@ + b i limb@ +
    dup limb-mask and c i limb !  32 rshift
  loop c extend-by ;

: cell-width ( u -- n ) 0 swap begin ?dup while 1 rshift swap 1+ swap repeat ;
: bit-width { a -- n } a #limbs 1- dup 32 * a rot limb @ cell-width + ;

\ ---- The fraction that is being converted

natural: upper
natural: lower
natural: spare-sum

: scale-by-2^ ( n -- ) dup 0< if lower swap negate else upper swap then times-2^ ;
: scale-by-10^ ( n -- ) dup 0< if lower swap negate else upper swap then times-10^ ;

\ Take away the whole part, which must be small.
: whole-part ( -- n )
  0 begin upper lower order-of 0>= while lower upper take-from 1+ repeat ;

\ Whether the fraction, now below 1, rounds n up. A tie goes to even.
: rounds-up? { n -- flag }
  upper upper spare-sum sum-into
  spare-sum lower order-of dup 0> swap 0= n 1 and 0<> and or ;

\ ---- From a fraction to a double

52 constant #fraction
1 #fraction lshift constant hidden-bit
-1074 constant least-exponent
$7ff #fraction lshift constant infinite

\ Scale the fraction into [1, 2), and leave the power of two that was taken out.
: normalized ( -- e )
  upper bit-width lower bit-width -
  dup negate scale-by-2^
  upper lower order-of 0< if 1 scale-by-2^ 1- then ;

\ The leading bit, and n more.
: leading-bits ( n -- u ) whole-part swap 0 ?do 2* upper 2 times whole-part + loop ;

\ A carry out of the significand raises the exponent field, as it should.
: nearest-double ( -- bits )
  upper nothing? if 0 exit then
  normalized { e }
  e 1023 > if infinite exit then
  e least-exponent - #fraction min { n }
  n -1 < if 0 exit then
  n 0< if -1 scale-by-2^ 0 else n leading-bits then
  dup rounds-up? -
  e 1022 + 0 max #fraction lshift + ;

\ ---- Reading

2variable unread

: ahead-char ( -- c|-1 ) unread 2@ if c@ else drop -1 then ;
: take-char ( -- c ) ahead-char unread 2@ 1 /string unread 2! ;
: taken? ( c -- flag ) ahead-char = dup if take-char drop then ;
: numeral? ( c -- flag ) '0' - 10 u< ;
: take-sign ( -- minus? ) '+' taken? if false else '-' taken? then ;

: take-digits ( -- n )
  0 begin ahead-char numeral? while upper 10 take-char '0' - shift-in 1+ repeat ;

: take-integer ( -- n )
  take-sign
  0 begin ahead-char numeral? while 10 * take-char '0' - + repeat
  swap if negate then ;

: take-exponent ( -- n ) ahead-char 32 or 'e' = if take-char drop take-integer else 0 then ;

\ Far outside the doubles' range the answer is known, and the fraction would not fit.
: take-decimal ( -- bits )
  take-digits drop
  '.' taken? if take-digits else 0 then
  take-exponent swap - { e }
  upper nothing? if 0 exit then
  e 309 > if infinite exit then
  e -370 < if 0 exit then
  e scale-by-10^ nearest-double ;

: take-double ( -- minus? bits )
  0 upper set-natural  1 lower set-natural
  take-sign take-decimal ;

\ ---- From a double to its shortest digits
\ Anything within gap-below and gap-above of upper reads back as the same double.

natural: gap-below
natural: gap-above
variable ends-count   \ the gaps' ends read back too, because ties go to even

create figures 24 allot
variable #figures

: unpacked { bits -- significand e }
  bits hidden-bit 1- and  bits #fraction rshift
  dup if swap hidden-bit or swap 1- then least-exponent + ;

: each-upper { n xt -- } upper n xt execute  gap-below n xt execute  gap-above n xt execute ;

: set-fraction ( bits -- )
  unpacked { m e }
  m 1 and 0= ends-count !
  m 4 * upper set-natural  4 lower set-natural  2 gap-above set-natural
  m hidden-bit = e least-exponent > and if 1 else 2 then gap-below set-natural
  e 0< if lower e negate times-2^ else e ['] times-2^ each-upper then ;

: reaches? ( order -- flag ) dup 0> swap 0= ends-count @ and or ;
: may-round-down? ( -- flag ) gap-below upper order-of reaches? ;
: may-round-up? ( -- flag ) upper gap-above spare-sum sum-into spare-sum lower order-of reaches? ;

\ Scale to just below 1, from a guess that is never too high. 1233/4096 is about log 2.
: find-point ( -- k )
  upper bit-width lower bit-width - 1233 m* 4096 fm/mod nip 1-
  dup 0< if dup negate ['] times-10^ each-upper else lower over times-10^ then
  begin may-round-up? while lower 10 times 1+ repeat ;

: add-figure ( n -- ) '0' + figures #figures @ + c!  1 #figures +! ;

: find-figures ( -- )
  0 #figures !
  begin
    10 ['] times each-upper  whole-part
    may-round-down? may-round-up? 2dup or 0=
  while
    2drop add-figure
  repeat
  tuck and if drop dup rounds-up? then - add-figure ;

\ ---- Printing

: .zeros ( n -- ) 0 max 0 ?do '0' emit loop ;

: .scientific { e -- }
  figures 1 type
  #figures @ 1 > if '.' emit figures #figures @ 1 /string type then
  'e' emit e 0< if '-' else '+' then emit
  e abs 10 < if '0' emit then e abs 0 .r ;

: .positional { k -- }
  k 0<= if ." 0." k negate .zeros figures #figures @ type exit then
  k #figures @ >= if figures #figures @ type k #figures @ - .zeros ." .0" exit then
  figures k type '.' emit figures #figures @ k /string type ;

: .magnitude ( bits -- )
  dup 0= if drop ." 0.0" exit then
  dup infinite = if drop ." inf" exit then
  set-fraction find-point find-figures
  dup -3 17 within if .positional else 1- .scientific then ;

: shortest-double ( addr u -- bits )
  unread 2!  take-double { minus bits }
  minus if '-' emit then bits .magnitude
  minus 63 lshift bits or ;
