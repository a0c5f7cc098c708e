\ An LZMA decoder. Whatever finds the stream invalid throws.

: demand ( flag -- ) 0= if 1 throw then ;

\ ---- Input

2variable unread

: get-byte ( -- c ) unread 2@ dup demand over c@ -rot 1 /string unread 2! ;
: get-little ( n -- u ) 0 swap 0 do get-byte i 8 * lshift or loop ;
: get-big ( n -- u ) 0 swap 0 do 8 lshift get-byte or loop ;

\ ---- The range decoder

variable range
variable point   \ where the stream lies within the range

: start-range ( -- ) $ffffffff range !  5 get-big point ! ;

: normalize ( -- )
  range @ $1000000 < if
    range @ 8 lshift range !
    point @ 8 lshift get-byte or point !
  then ;

\ A probability is stored less 1024, so that erasing a table resets it.
: odds@ ( addr -- p ) @ 1024 + ;

: get-bit { addr -- 0|1 }
  range @ 11 rshift addr odds@ * { bound }
  point @ bound < if
    bound range !
    2048 addr odds@ - 5 rshift addr +!  0
  else
    bound negate dup range +! point +!
    addr odds@ 5 rshift negate addr +!  1
  then normalize ;

: get-even-bit ( -- 0|1 )
  range @ 2/ range !
  point @ range @ < if 0 else range @ negate point +! 1 then
  normalize ;

: get-direct ( n -- u ) 0 swap 0 ?do 2* get-even-bit or loop ;

: descend ( node tree -- node' ) over cells + get-bit swap 2* or ;
: get-tree { tree n -- u } 1 n 0 do tree descend loop 1 n lshift - ;

: get-reversed { tree n -- u }
  0 1 n 0 do tree descend tuck 1 and i lshift or swap loop drop ;

\ ---- The model: tables of probabilities, one after another

create model  14400 cells allot

: table: ( offset n "name" -- offset' ) create over , cells + does> @ model + ;

12 constant #states
16 constant #phases

\ A length coder is two choices, two trees for each phase and a shared tree.
2 #phases 16 * + 256 + constant #length-coder

0
  #states #phases * table: is-match
  #states #phases * table: is-long
  #states table: is-repeat
  #states table: is-second
  #states table: is-third
  #states table: is-fourth
  4 64 * table: slot-trees
  10 32 * table: footer-trees
  16 table: align-tree
  #length-coder table: match-lengths
  #length-coder table: repeat-lengths
constant /fixed-tables

: literal-trees ( -- addr ) model /fixed-tables + ;

variable lc  variable lp  variable pb
variable lately   \ the state, which sums up the last few packets
create recent 4 cells allot   \ distances less 1, the latest first

: set-properties ( c -- )
  dup 225 < demand
  9 /mod 5 /mod pb ! lp ! lc !
  lc @ lp @ + 4 <= demand ;

: reset-model ( -- )
  model /fixed-tables 768 cells lc @ lp @ + lshift + erase
  0 lately !  recent 4 cells erase ;

: after-literal? ( -- flag ) lately @ 7 < ;
: note-literal ( -- ) lately @ dup 4 < if drop 0 else dup 10 < if 3 else 6 then - then lately ! ;
: note-copy ( state1 state2 -- ) after-literal? if drop else nip then lately ! ;

\ ---- Output, which is also the window for copies

8000 constant /unpacked
create unpacked /unpacked allot
variable #unpacked
variable window-start

: position ( -- n ) #unpacked @ window-start @ - ;
: out-end ( -- addr ) unpacked #unpacked @ + ;
: put-byte ( c -- ) out-end c!  1 #unpacked +! ;
: low-bits ( u n -- u' ) 1 swap lshift 1- and ;
: phase ( -- n ) position pb @ low-bits ;
: previous-byte ( -- c ) position if out-end 1- c@ else 0 then ;
: copy-source ( -- addr ) recent @ dup position < demand out-end swap - 1- ;

\ cmove goes upwards, so a copy that overlaps itself repeats.
: put-copy { len -- } copy-source out-end len cmove  len #unpacked +! ;

\ ---- Literals

: literal-tree ( -- tree )
  position lp @ low-bits lc @ lshift
  previous-byte 8 lc @ - rshift +
  768 * cells literal-trees + ;

\ Follow the byte that a copy would have given, until a bit differs from it.
: get-guided { tree -- node }
  copy-source c@ { guide }
  1 0 7 do
    guide i rshift 1 and { guess }
    tree guess 1+ 256 * cells + descend
    dup 1 and guess <> if leave then
  -1 +loop ;

: get-literal ( -- )
  literal-tree { tree }
  after-literal? if 1 else tree get-guided then
  begin dup 256 < while tree descend repeat
  256 - put-byte note-literal ;

\ ---- Lengths and distances

: get-length { coder -- len }
  coder 2 phase 16 * + cells + { trees }
  coder get-bit 0= if trees 3 get-tree 2 + exit then
  coder cell+ get-bit 0= if trees 8 cells + 3 get-tree 10 + exit then
  coder 2 #phases 16 * + cells + 8 get-tree 18 + ;

: get-slot ( len -- slot ) 2 - 3 min 64 * cells slot-trees + 6 get-tree ;

: get-distance ( len -- distance-1 )
  get-slot dup 4 < if exit then
  dup 2/ 1- { slot n }
  slot 1 and 2 or n lshift
  slot 14 < if
    slot 4 - 32 * cells footer-trees + n get-reversed
  else
    n 4 - get-direct 4 lshift align-tree 4 get-reversed +
  then + ;

: push-recent { distance n -- } recent recent cell+ n cells move  distance recent ! ;
: promote ( n -- ) dup cells recent + @ swap push-recent ;

\ ---- Packets

: by-state ( table -- 0|1 ) lately @ cells + get-bit ;
: by-phase ( table -- 0|1 ) lately @ #phases * phase + cells + get-bit ;

: get-match ( -- end? )
  match-lengths get-length  7 10 note-copy
  dup get-distance dup $ffffffff = if 2drop true exit then
  3 push-recent put-copy false ;

: get-repeat ( -- )
  is-second by-state if
    is-third by-state if is-fourth by-state 2 + else 1 then promote
  else
    is-long by-phase 0= if 9 11 note-copy 1 put-copy exit then
  then
  repeat-lengths get-length  8 11 note-copy  put-copy ;

: get-packet ( -- end? )
  is-match by-phase 0= if get-literal false exit then
  is-repeat by-state if get-repeat false else get-match then ;

\ ---- The stream

: get-until-marker ( -- ) begin get-packet until ;

: get-until-size { size -- }
  begin #unpacked @ size < while get-packet 0= demand repeat
  #unpacked @ size = demand ;

: get-stream ( -- )
  get-byte set-properties
  4 get-little drop
  8 get-little { size }
  reset-model start-range
  size -1 = if get-until-marker else size get-until-size then ;

: unlzma ( addr u -- addr2 u2 | -1 )
  unread 2!  0 #unpacked !  0 window-start !
  ['] get-stream catch if -1 else unpacked #unpacked @ then ;
