\ A postfix calculator for integers of any size.

\ ---- Numbers: a sign, a count of limbs, then 32-bit limbs from the lowest, a cell each

262144 constant /arena
create arena /arena allot
variable arena-top

$ffffffff constant limb-mask
: minus? ( a -- flag ) @ ;
: #limbs ( a -- n ) cell+ @ ;
: limb ( a i -- addr ) 2 + cells + ;
: limb@ ( a i -- u ) over #limbs over u> if limb @ else 2drop 0 then ;
: /number ( a -- bytes ) #limbs 2 + cells ;
: zero? ( a -- flag ) #limbs 0= ;

: new-number { n -- a }
  arena-top @ n 2 + cells 2dup erase arena-top +!
  n over cell+ ! ;

: trimmed { a -- a }
  begin a #limbs dup if a swap 1- limb @ 0= then while -1 a cell+ +! repeat a ;

: signed ( a minus? -- a ) over zero? 0= and over ! ;
: small ( u -- a ) 1 new-number tuck 0 limb ! trimmed ;
: copied ( a -- a' ) dup #limbs new-number tuck over /number move ;

\ Free everything from the mark on, except this number.
: kept { a mark -- a' } a mark a /number move  mark dup /number + arena-top !  mark ;

\ ---- Magnitudes

: longer ( a b -- n ) #limbs swap #limbs max ;

: mag-compare { a b -- n }
  0 a b longer do
    a i limb@ b i limb@ - ?dup if unloop exit then
  -1 +loop 0 ;

\ Store the low limb of a signed sum, and leave its carry.
: carry! ( n addr -- carry ) over limb-mask and dup rot ! - 4294967296 / ;

\ a + b or a - b, as the factor is 1 or -1. The result must not be negative.
: mag-sum { a b factor -- c }
  a b longer 1+ new-number { c }
  0 c #limbs 0 do a i limb@ + b i limb@ factor * + c i limb carry! loop
  drop c trimmed ;

\ Add a times u to the limbs from addr on.
: add-row { a u addr -- }
  0 a #limbs 0 ?do
    a i limb @ u * + addr @ +
    dup limb-mask and addr !  32 rshift
    addr cell+ to addr
  loop addr ! ;

: mag* { a b -- c }
  a #limbs b #limbs + new-number { c }
  b #limbs 0 ?do a b i limb @ c i limb add-row loop
  c trimmed ;

: mag-left { a n -- c }
  n 32 /mod { part whole }
  a #limbs whole + 1+ new-number { c }
  a 1 part lshift c whole limb add-row
  c trimmed ;

: mag-right { a n -- c }
  n 32 /mod { part whole }
  a #limbs whole - 0 max new-number { c }
  c #limbs 0 ?do
    a i whole + 1+ limb@ 32 lshift a i whole + limb@ or
    part rshift limb-mask and c i limb !
  loop c trimmed ;

: cell-width ( u -- n ) 0 swap begin ?dup while 1 rshift swap 1+ swap repeat ;
: bit-width { a -- n } a #limbs 1- 0 max dup 32 * a rot limb@ cell-width + ;
: bit-set? ( a n -- flag ) 32 /mod rot swap limb@ swap rshift 1 and ;

\ ---- Long division, by Knuth's algorithm D

\ Take q times v from the limbs at addr. A carry of -1 shows that q was too large.
: take-row { v q addr -- carry }
  0 v #limbs 1+ 0 do
    v i limb@ q * { product }
    addr @ + product limb-mask and - addr carry! product 32 rshift -
    addr cell+ to addr
  loop ;

: give-row { v addr -- carry }
  0 v #limbs 1+ 0 do v i limb@ + addr i cells + tuck @ + swap carry! loop ;

\ With the top bit of v set, the guess from the top limbs is at most 2 too large.
: quotient-limb { v addr -- q }
  addr v #limbs cells + { top }
  top @ 32 lshift top 1 cells - @ or 0  v v #limbs 1- limb @  um/mod nip limb-mask min { q }
  v q addr take-row
  begin dup while v addr give-row +  q 1- to q repeat
  drop q ;

: mag/mod { a b -- rem quot }
  b bit-width negate 31 and { shift }
  a shift mag-left  b shift mag-left { u v }
  u v longer 1+ new-number { rest }
  u 0 limb rest 0 limb u #limbs cells move
  rest #limbs v #limbs - new-number { q }
  0 q #limbs 1- do v rest i limb quotient-limb q i limb ! -1 +loop
  rest trimmed shift mag-right  q trimmed ;

\ ---- Signed arithmetic

: demand ( flag -- ) 0= if 1 throw then ;
: big-negate ( a -- c ) dup copied swap minus? 0= signed ;
: big-abs ( a -- c ) copied false signed ;
: unlike? ( a b -- flag ) minus? swap minus? xor ;

: big+ ( a b -- c )
  2dup mag-compare 0< if swap then { large little }
  large little 2dup unlike? 1 or mag-sum large minus? signed ;

: big- ( a b -- c ) big-negate big+ ;
: big* ( a b -- c ) 2dup mag* -rot unlike? signed ;

: big/mod { a b -- rem quot }
  b zero? 0= demand
  a b mag/mod a b unlike? signed swap a minus? signed { quot rem }
  a b unlike? rem zero? 0= and if rem b big+ quot 1 small big- else rem quot then ;

: big/ ( a b -- c ) big/mod nip ;
: big-mod ( a b -- c ) big/mod drop ;
: count-of ( a -- u ) dup minus? 0= demand 0 limb@ ;
: big-left { a n -- c } a n count-of mag-left a minus? signed ;
: big-right ( a n -- c ) 1 small swap big-left big/ ;

\ ---- Bitwise operations, on two's complement

\ Both into two's complement and out of it.
: complemented { a n minus -- c }
  n new-number { c }
  minus 1 and n 0 do a i limb@ minus xor limb-mask and + c i limb carry! loop
  drop c ;

: bitwise { a b xt -- c }
  a b longer 1+ { n }
  a n a minus? complemented  b n b minus? complemented { x y }
  n 0 do x i limb @ y i limb @ xt execute x i limb ! loop
  a minus? b minus? xt execute { minus }
  x n minus complemented trimmed minus signed ;

\ ---- Number theory

\ A modulus of 0 means none.
: reduced ( a m|0 -- c ) ?dup if big-mod then ;

: raised { a e m -- c }
  arena-top @ { mark }
  1 small 0 e bit-width do
    dup big* m reduced
    e i bit-set? if a big* m reduced then
    mark kept
  -1 +loop ;

: big-gcd ( a b -- c )
  begin dup zero? 0= while tuck arena-top @ >r big-mod r> kept repeat
  drop big-abs ;

\ Euclid's algorithm, with x and y such that ax = r and ay = s, modulo m.
: inverse { a m -- c }
  m big-abs a over big-mod 0 small 1 small { r s x y }
  begin s zero? 0= while
    r s big/mod  s to r  swap to s
    y big* x swap big-  y to x  to y
  repeat
  r 1 small mag-compare 0= demand  x ;

: big-power ( a e -- c ) dup minus? 0= demand 0 raised ;

: big-powmod { a e m -- c }
  m zero? 0= demand
  e minus? if a m inverse else a then e m raised ;

\ Newton's method, from above.
: big-root { a -- c }
  a minus? 0= demand
  a zero? if a exit then
  1 small a bit-width 1+ 2/ mag-left
  begin a over big/ over big+ 1 mag-right 2dup mag-compare 0> while nip repeat drop ;

\ ---- Text

: digit-value ( c -- n ) dup 'a' < if '0' else 87 then - ;
: digit-char ( n -- c ) dup 10 < if '0' else 87 then + ;
: starts? ( addr u prefix u2 -- flag ) tuck 2>r min 2r> compare 0= ;

: shift-in { a factor u -- }
  u a #limbs 0 do a i limb @ factor * + dup limb-mask and a i limb ! 32 rshift loop drop ;

: read-number ( addr u -- a )
  over c@ '-' = { minus }  minus negate /string
  2dup s" 0x" starts? if 2 /string 16 else 10 then { radix }
  dup 8 / 1+ new-number { a }
  bounds do a radix i c@ digit-value shift-in loop
  a trimmed minus signed ;

\ Divide a in place.
: short/mod { a u -- rem }
  0 0 a #limbs 1- do 32 lshift a i limb @ + u /mod a i limb ! -1 +loop
  a trimmed drop ;

\ Put the lowest five digits of a before addr, and divide them off.
: five-digits { addr a radix -- addr' }
  a radix dup dup * dup * * short/mod
  addr 5 - addr 1- do radix /mod swap digit-char i c! -1 +loop
  drop addr 5 - ;

: .number { a radix -- }
  a minus? if '-' emit then
  a zero? if '0' emit exit then
  a copied { rest }
  arena-top @ a bit-width + 5 + dup
  begin rest radix five-digits rest zero? until
  tuck - '0' skip type ;

\ ---- The calculator, whose stack is Forth's own

: big-and ( a b -- c ) ['] and bitwise ;
: big-or ( a b -- c ) ['] or bitwise ;
: big-xor ( a b -- c ) ['] xor bitwise ;
: show-decimal ( a -- a ) dup 10 .number cr ;
: show-in-radix ( a radix -- a ) count-of over swap .number cr ;

\ An operator is a link to the one before, an execution token and a counted name.
variable operators  0 operators !
: operator ( "word" "name" -- )
  here operators @ , operators !  ' ,
  parse-name dup c, here over allot swap move align ;

operator big+ +          operator big- -            operator big* *
operator big/ /          operator big-mod %         operator big-power **
operator big-left <<     operator big-right >>      operator big-gcd gcd
operator big-and &       operator big-or |          operator big-xor ^
operator big-root isqrt  operator big-powmod powmod
operator show-decimal print
operator show-in-radix radix

: find-operator { addr u -- xt|0 }
  operators begin @ dup while
    dup 2 cells + count addr u compare 0= if cell+ @ exit then
  repeat ;

: next-token ( addr u -- addr' u' token u2 ) bl skip 2dup bl scan 2swap 2 pick - ;
: obey ( ... token u -- ... ) 2dup find-operator ?dup if nip nip execute else read-number then ;

: obey-all ( addr u -- )
  depth 2 - { outside }
  begin next-token dup while 2swap 2>r obey 2r> repeat
  depth outside ?do drop loop ;

: big-calc ( addr u -- )
  arena arena-top !
  ['] obey-all catch if 2drop ." error" cr then ;
