\ Sets of IPv4 and IPv6 addresses. An address is an unsigned double.

: demand ( flag -- ) 0= if 1 throw then ;

\ ---- 128-bit arithmetic

: ud-and ( ud1 ud2 -- ud3 ) rot and -rot and swap ;
: ud-or ( ud1 ud2 -- ud3 ) rot or -rot or swap ;
: ud<= ( ud1 ud2 -- flag ) 2swap du< 0= ;
: ud-min ( ud1 ud2 -- ud3 ) 2over 2over du< 0= if 2swap then 2drop ;
: ud-max ( ud1 ud2 -- ud3 ) 2over 2over du< if 2swap then 2drop ;
: one-more ( ud -- ud' ) 1 0 d+ ;
: one-less ( ud -- ud' ) 1 0 d- ;
: cell-ones ( n -- u ) dup 64 < if 1 swap lshift 1- else drop -1 then ;
: low-ones ( n -- ud ) dup cell-ones swap 64 - 0 max cell-ones ;
: cell-width ( u -- n ) 0 swap begin ?dup while 1 rshift swap 1+ swap repeat ;
: ud-width ( ud -- n ) ?dup if nip cell-width 64 + else cell-width then ;
: contiguous? ( ud -- flag ) 2dup one-more ud-and d0= ;

\ ---- A set: the width of its addresses, a count, then ranges
\ The ranges ascend, and no two overlap or touch.

4 cells constant /range
200 /range * 2 cells + constant /set

: set: ( width "name" -- ) create , /set allot ;
32 set: version-4
128 set: version-6
0 set: rebuilt

0 value family   \ the set that the current command is about

: address-bits ( -- n ) family @ ;
: #ranges ( set -- addr ) cell+ ;
: ranges ( set -- end first ) cell+ dup @ /range * swap cell+ swap bounds ;
: range-first ( range -- ud ) 2@ ;
: range-last ( range -- ud ) 2 cells + 2@ ;
: range@ ( range -- first last ) dup range-first rot range-last ;

: touches-top? ( first -- flag )
  rebuilt #ranges @ 0= if 2drop false exit then
  one-less rebuilt ranges drop /range - range-last d= ;

\ Ranges must come in order. An empty one is left out, and one that touches is joined.
: keep-range { d: first d: last -- }
  last first du< if exit then
  first touches-top? 0= if first rebuilt ranges drop 2!  1 rebuilt #ranges +! then
  last rebuilt ranges drop 2 cells - 2! ;

: keep-below { d: limit -- }
  limit d0= if exit then
  family ranges ?do i range@ limit one-less ud-min keep-range /range +loop ;

: keep-above { d: limit -- }
  limit one-more d0= if exit then
  family ranges ?do
    i range-first limit one-more ud-max i range-last keep-range
  /range +loop ;

: start-rebuilding ( -- ) 0 rebuilt #ranges ! ;
: commit ( -- ) rebuilt #ranges family #ranges rebuilt #ranges @ /range * cell+ move ;

: add-range { d: first d: last -- }
  start-rebuilding first keep-below first last keep-range last keep-above commit ;

: remove-range ( first last -- ) start-rebuilding 2swap keep-below keep-above commit ;

\ ---- Reading addresses

: contains? ( addr u c -- flag ) scan nip 0<> ;

: until-char { addr u c -- before u1 after u2 }
  addr u c scan { rest n }  addr u n -  rest n n 0> negate /string ;

: occurrences { addr u c -- n } 0 addr u bounds ?do i c@ c = - loop ;

: digit-value ( c -- n )
  dup '0' - 10 u< if '0' - exit then
  32 or 'a' - dup 6 u< demand 10 + ;

: read-digits { addr u radix -- n }
  u demand
  0 addr u bounds do radix * i c@ digit-value dup radix < demand + loop ;

: read-octet ( addr u -- n )
  dup 4 < demand
  dup 1 > if over c@ '0' <> demand then
  10 read-digits dup 256 < demand ;

: read-dotted ( addr u -- u )
  2dup '.' occurrences 3 = demand
  0 -rot 4 0 do '.' until-char 2>r read-octet swap 8 lshift or 2r> loop 2drop ;

create groups 16 cells allot
variable #groups

: group ( n -- addr ) cells groups + ;
: add-group ( u -- ) #groups @ 8 < demand  #groups @ group !  1 #groups +! ;
: read-group ( addr u -- ) dup 5 < demand 16 read-digits add-group ;

: read-last-group ( addr u -- )
  2dup '.' contains? if read-dotted dup 16 rshift add-group $ffff and add-group else read-group then ;

\ The execution token reads the last of them.
: read-groups { addr u xt -- }
  u 0= if exit then
  addr u 2dup ':' occurrences 0 ?do ':' until-char 2swap read-group loop
  xt execute ;

: open-gap { at -- }
  8 #groups @ - { n }
  n demand
  at group at n + group #groups @ at - cells move
  at group n cells erase ;

: four-groups ( first -- u ) 0 swap 4 bounds do 16 lshift i group @ or loop ;

: read-colons { addr u -- ud }
  0 #groups !
  addr u s" ::" search if
    addr u 2 pick - ['] read-group read-groups
    #groups @ -rot 2 /string ['] read-last-group read-groups open-gap
  else
    ['] read-last-group read-groups  #groups @ 8 = demand
  then
  4 four-groups 0 four-groups ;

: family-of ( addr u -- set ) ':' contains? if version-6 else version-4 then ;

: read-address ( addr u -- ud )
  2dup family-of family = demand
  family version-6 = if read-colons else read-dotted 0 then ;

\ ---- Reading blocks of addresses

: read-mask ( addr u -- host-mask )
  family version-4 = demand
  read-dotted dup $ffffffff xor 0 contiguous? if $ffffffff xor then
  0 2dup contiguous? demand ;

: read-prefix ( addr u -- host-mask )
  2dup '.' contains? if read-mask exit then
  dup demand
  '0' skip dup 4 < demand  dup if 10 read-digits else nip then
  address-bits swap - dup 0>= demand low-ones ;

: read-network ( addr u -- first last )
  '/' until-char read-prefix 2swap read-address { d: hosts d: first }
  first hosts ud-and d0= demand
  first first hosts ud-or ;

: read-span ( addr u -- first last )
  '-' until-char 2>r read-address 2r> read-address
  2over 2over ud<= demand ;

: read-block ( addr u -- first last )
  2dup family-of to family
  2dup '-' contains? if read-span exit then
  2dup '/' contains? if read-network exit then
  read-address 2dup ;

\ ---- Printing addresses

: .dotted ( u -- ) 0 24 do dup i rshift 255 and 0 .r i if '.' emit then -8 +loop drop ;

: set-four ( u first -- ) dup 3 + do dup $ffff and i group ! 16 rshift -1 +loop drop ;

: zeros-from ( at -- n ) 0 8 rot do i group @ if leave then 1+ loop ;

: longest-zeros ( -- at n )
  0 0 8 0 do i zeros-from 2dup < if nip nip i swap else drop then loop ;

: .group ( u -- )
  dup 15 > if dup 4 rshift recurse then
  15 and dup 10 < if '0' else 87 then + emit ;

: .groups { from end -- } end from ?do i from > if ':' emit then i group @ .group loop ;

: .colons ( ud -- )
  0 set-four 4 set-four
  longest-zeros { at n }
  n 2 < if 0 8 .groups else 0 at .groups ." ::" at n + 8 .groups then ;

: .address ( ud -- ) family version-6 = if .colons else drop .dotted then ;

\ ---- Cutting ranges into networks

: aligned-bits ( ud -- n ) 2dup one-less 2swap invert swap invert swap ud-and ud-width ;
: fitting-bits ( span -- n ) 2dup contiguous? >r ud-width r> 0= + ;

\ The xt gets each network's first address and its number of host bits.
: each-in-range { d: first d: last xt -- }
  begin
    first aligned-bits last first d- fitting-bits min { n }
    first n xt execute
    first n low-ones ud-or 2dup one-more to first
  last d= until ;

: each-network { xt -- } family ranges ?do i range@ xt each-in-range /range +loop ;
: .network ( first host-bits -- ) >r .address '/' emit address-bits r> - 0 .r cr ;

\ ---- Commands

: .overlap { d: first d: last -- }
  family ranges ?do
    i range-first last ud<= first i range-last ud<= and if
      i range-first first ud<= last i range-last ud<= and
      if ." all" else ." some" then cr unloop exit
    then
  /range +loop ." none" cr ;

2variable command

: obey ( -- )
  command 2@ 2 /string read-block
  command 2@ drop c@ case
    '+' of add-range endof
    '-' of remove-range endof
    '?' of .overlap endof
  endcase ;

: try-line ( addr u -- ) command 2!  ['] obey catch if ." invalid" cr then ;
: .family ( set -- ) to family ['] .network each-network ;

: address-set ( addr u -- )
  0 version-4 #ranges !  0 version-6 #ranges !
  begin dup while 10 until-char 2swap try-line repeat 2drop
  version-4 .family version-6 .family ;
