\ Templates whose fields format a string, an integer or a float.

\ ---- Scanning

2variable unread

: char-at ( n -- c|-1 ) unread 2@ 2 pick > if + c@ else 2drop -1 then ;
: ahead-char ( -- c|-1 ) 0 char-at ;
: take-char ( -- c ) ahead-char unread 2@ 1 /string unread 2! ;
: taken? ( c -- flag ) ahead-char = dup if take-char drop then ;
: one-of? ( c addr u -- flag ) rot scan nip 0<> ;
: take-one-of ( addr u -- c|0 ) ahead-char -rot one-of? if take-char else 0 then ;
: numeral? ( c -- flag ) '0' - 10 u< ;
: take-number ( -- n ) 0 begin ahead-char numeral? while 10 * take-char '0' - + repeat ;

\ ---- The specification of a field

variable filler      variable alignment   variable sign-style
variable no-minus-0  variable alternate   variable least-width
variable separator   variable places      variable letter

: alignment? ( c -- flag ) s" <>^=" one-of? ;

: take-alignment ( -- )
  1 char-at alignment? ahead-char '}' <> and if take-char else 0 then filler !
  s" <>^=" take-one-of alignment ! ;

: default! ( x addr -- ) dup @ if 2drop else ! then ;

: take-spec { numeric -- }
  take-alignment
  s" +- " take-one-of sign-style !
  'z' taken? no-minus-0 !
  '#' taken? alternate !
  '0' taken? if '0' filler default!  numeric if '=' alignment default! then then
  take-number least-width !
  s" ,_" take-one-of separator !
  '.' taken? if take-number else -1 then places !
  take-char letter !
  bl filler default!
  numeric if '>' else '<' then alignment default! ;

\ ---- The parts of a field: a lead (sign and prefix), whole digits, and a tail

: text: ( "name" -- ) create 200 cell+ allot ;
: contents ( text -- addr u ) dup cell+ swap @ ;
: add-char ( c text -- ) tuck contents + c! 1 swap +! ;
: add-text { addr u text -- } addr text contents + u move  u text +! ;

text: lead
text: whole
text: tail

: clear-parts ( -- ) 0 lead !  0 whole !  0 tail ! ;
: based? ( -- flag ) letter @ s" boxX" one-of? ;
: group-size ( -- n ) based? if 4 else 3 then ;
: grouped-width ( digits -- n ) separator @ 0<> over 0> and if dup 1- group-size / + then ;
: field-width ( digits -- n ) grouped-width lead @ + tail @ + ;
: zero-padded? ( -- flag ) filler @ '0' = alignment @ '=' = and ;

\ Zeros that pad a number are grouped like its own digits.
: digits-wanted ( -- n )
  whole @ zero-padded? if begin dup field-width least-width @ < while 1+ repeat then ;

: .whole { n -- }
  n 0 ?do
    i 0> n i - group-size mod 0= and separator @ and ?dup if emit then
    i n whole @ - - dup 0< if drop '0' else whole cell+ + c@ then emit
  loop ;

: .fill ( n -- ) 0 ?do filler @ emit loop ;

: padding { n -- after within before }
  alignment @ case
    '<' of n 0 0 endof
    '>' of 0 0 n endof
    '=' of 0 n 0 endof
    '^' of n n 2/ - 0 n 2/ endof
  endcase ;

: .parts ( -- )
  digits-wanted { n }
  least-width @ n field-width - 0 max padding
  .fill lead contents type .fill n .whole tail contents type .fill ;

: add-sign ( minus? -- )
  if '-' lead add-char exit then
  sign-style @ s" + " one-of? if sign-style @ lead add-char then ;

\ ---- Strings and integers

: set-string ( addr u -- ) places @ 0>= if places @ min then tail add-text ;

: radix ( -- n )
  letter @ case
    'b' of 2 endof  'o' of 8 endof  'x' of 16 endof  'X' of 16 endof
    10 swap
  endcase ;

: capitals? ( -- flag ) letter @ 'A' 'Z' within ;
: cased ( c -- c' ) capitals? if toupper then ;
: digit-char ( n -- c ) dup 10 < if '0' else 87 then + cased ;

: add-unsigned { u text -- }
  u 0 radix um/mod ?dup if text recurse then digit-char text add-char ;

: set-integer ( n -- )
  dup 0< add-sign
  alternate @ based? and if '0' lead add-char letter @ lead add-char then
  abs whole add-unsigned ;

\ ---- A float's exact decimal digits, the lowest first

create figures 200 allot
variable #figures
variable point   \ how many of them follow the decimal point

: push-carry ( u -- )
  begin ?dup while 10 /mod swap figures #figures @ + c! 1 #figures +! repeat ;

: scale-figures { factor -- }
  0 figures #figures @ bounds ?do i c@ factor * + 10 /mod swap i c! loop push-carry ;

: power ( n1 n2 -- n1^n2 ) 1 swap 0 ?do over * loop nip ;

: scale-by-power { factor n -- }
  n 20 / 0 ?do factor 20 power scale-figures loop
  factor n 20 mod power scale-figures ;

variable float-cell
: float-bits ( -- u ) ( F: r -- ) float-cell f! float-cell @ ;

\ Halving is multiplying by 5 and moving the point.
: set-figures { bits -- }
  0 #figures !  0 point !
  bits 52 rshift 2047 and ?dup 0= if exit then
  1075 - { e }
  bits $fffffffffffff and $10000000000000 or push-carry
  e 0< if e negate point !  5 e negate else 2 e then scale-by-power ;

\ The digit for 10 to the p.
: figure ( p -- d ) point @ + dup #figures @ u< if figures + c@ else drop 0 then ;

: leading-place ( -- p ) #figures @ dup if 1- point @ - then ;
: figures-below ( p -- addr u ) point @ + 0 max #figures @ min figures swap ;
: all-zero? ( addr u -- flag ) 0 skip nip 0= ;

: rounds-up? { p -- flag }
  p 1- figure 5 <> if p 1- figure 5 > exit then
  p 1- figures-below all-zero? 0= p figure 1 and or ;

: add-unit ( p -- )
  1 swap figures-below nip figures #figures @ rot /string bounds ?do
    i c@ + 10 /mod swap i c!
  loop push-carry ;

: round-at { p -- } p rounds-up?  p figures-below erase  if p add-unit then ;

\ ---- Floats

: add-figures { high n text -- } n 0 ?do high i - figure '0' + text add-char loop ;

\ The last whole digit is that for 10 to the p.
: lay-out { p decimals -- }
  leading-place p max dup p - 1+ whole add-figures
  decimals alternate @ or if '.' tail add-char then
  p 1- decimals tail add-figures ;

: add-exponent { p -- }
  'e' cased tail add-char
  p 0< if '-' else '+' then tail add-char
  p abs 10 < if '0' tail add-char then
  p abs tail add-unsigned ;

: set-fixed { decimals -- } decimals negate round-at  0 decimals lay-out ;
: round-to ( digits -- ) leading-place 1+ swap - round-at ;
: lay-out-scientific ( decimals -- ) leading-place swap lay-out leading-place add-exponent ;

: needed { p decimals -- decimals' }
  decimals alternate @ if exit then
  begin dup 0> over p swap - figure 0= and while 1- repeat ;

: set-general { digits -- }
  digits round-to  leading-place { p }
  p -4 digits within if
    0 0 digits 1- p - needed lay-out
  else
    p digits 1- needed lay-out-scientific
  then ;

: set-float ( F: r -- )
  letter @ '%' = if 100e f* then
  float-bits dup set-figures
  places @ 0< if 6 else places @ then { bits n }
  letter @ 32 or case
    'e' of n 1+ round-to n lay-out-scientific endof
    'g' of n 1 max set-general endof
    n set-fixed
  endcase
  letter @ '%' = if '%' tail add-char then
  bits 0< no-minus-0 @ figures #figures @ all-zero? and 0= and add-sign ;

\ ---- The template

2variable the-string
variable the-integer
fvariable the-float

: float-letter? ( -- flag ) letter @ s" eEfFgG%" one-of? ;

: .field ( -- )
  take-char { name }
  ':' taken? drop  name 's' <> take-spec
  letter @ '}' <> if take-char drop then
  clear-parts
  name case
    's' of the-string 2@ set-string endof
    'x' of the-float f@ set-float endof
    the-integer @ float-letter? if s>d d>f set-float else set-integer then
  endcase
  .parts ;

: .piece ( -- )
  take-char case
    '{' of '{' taken? if '{' emit else .field then endof
    '}' of take-char emit endof
    dup emit
  endcase ;

: fill-template ( template u1 string u2 n -- ) ( F: x -- )
  the-float f!  the-integer !  the-string 2!  unread 2!
  begin ahead-char 0>= while .piece repeat ;
