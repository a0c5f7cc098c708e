\ A DEFLATE decoder. Whatever finds the stream invalid throws.

: demand ( flag -- ) 0= if 1 throw then ;

\ ---- Input, lowest bit first

variable stream     \ its first byte
variable #stream    \ its length in bits
variable bit#       \ how many bits have been read

: open-stream ( addr u -- ) 8 * #stream !  stream !  0 bit# ! ;

: get-bit ( -- 0|1 )
  bit# @ dup #stream @ < demand
  dup 3 rshift stream @ + c@
  swap 7 and rshift 1 and
  1 bit# +! ;

: get-bits ( n -- u ) 0 swap 0 ?do get-bit i lshift or loop ;
: to-byte ( -- ) bit# @ 7 + -8 and bit# ! ;
: bytes-read ( -- n ) bit# @ 7 + 3 rshift ;

\ ---- Output, which is also the window for copies

40000 constant /unpacked
create unpacked /unpacked allot
variable #unpacked

: put-byte ( c -- ) unpacked #unpacked @ + c!  1 #unpacked +! ;

\ cmove goes upwards, so a copy that overlaps itself repeats.
: put-copy { len distance -- }
  distance #unpacked @ <= demand
  unpacked #unpacked @ + dup distance - swap len cmove
  len #unpacked +! ;

\ ---- Canonical Huffman codes
\ A table holds how many codes each length has, then the symbols in code order.

16 constant #sizes
#sizes 288 + cells constant /huffman
create literal-table /huffman allot
create distance-table /huffman allot
create header-table /huffman allot
create next-slot #sizes cells allot

: tally ( table size -- addr ) cells + ;
: ranked ( table rank -- addr ) #sizes + cells + ;

: count-sizes { addr n table -- }
  table #sizes cells erase
  addr n bounds ?do
    i c@ ?dup if table swap tally 1 swap +! then
  loop ;

: place-sizes { table -- }
  0 #sizes 1 do
    dup next-slot i cells + !
    table i tally @ +
  loop drop ;

: build-table { addr n table -- }
  addr n table count-sizes
  table place-sizes
  n 0 ?do
    addr i + c@ ?dup if
      cells next-slot +
      i over @ table swap ranked !
      1 swap +!
    then
  loop ;

\ How many of the 15-bit patterns start with a code.
: coverage { table -- n }
  0 #sizes 1 do 2* table i tally @ + loop ;

: complete? ( table -- flag ) coverage 32768 = ;
: unused? ( table -- flag ) coverage 0= ;
: lone? ( table -- flag ) dup coverage 16384 = swap 1 tally @ 1 = and ;
: usable? ( table -- flag ) dup complete? over lone? or swap unused? or ;

\ The offset is the code so far, less the first code of its length.
: get-symbol { table -- symbol }
  0 0 #sizes 1 do ( rank offset )
    2* get-bit +
    table i tally @ 2dup < if
      drop + table swap ranked @ unloop exit
    then
    tuck - -rot + swap
  loop
  false demand ;

\ ---- The symbols of a compressed block

256 constant end-of-block

: get-length ( symbol -- len )
  dup 286 < demand
  dup 285 = if drop 258 exit then
  257 - dup 8 < if 3 + exit then
  4 /mod 1- { low extra }
  low 4 + extra lshift 3 + extra get-bits + ;

: get-distance ( -- distance )
  distance-table get-symbol
  dup 30 < demand
  dup 4 < if 1+ exit then
  2 /mod 1- { low extra }
  low 2 + extra lshift 1+ extra get-bits + ;

: get-symbols ( -- )
  begin literal-table get-symbol dup end-of-block <> while
    dup end-of-block < if put-byte else get-length get-distance put-copy then
  repeat drop ;

\ ---- The three kinds of block

create sizes 320 allot   \ the code length of each symbol
variable #known          \ how many of them are set

: add-sizes ( size n -- ) tuck sizes #known @ + swap rot fill  #known +! ;

: stored-block ( -- )
  to-byte 16 get-bits
  dup 16 get-bits xor $ffff = demand
  0 ?do 8 get-bits put-byte loop ;

: fixed-block ( -- )
  0 #known !
  8 144 add-sizes  9 112 add-sizes  7 24 add-sizes  8 8 add-sizes
  5 32 add-sizes
  sizes 288 literal-table build-table
  sizes 288 + 32 distance-table build-table
  get-symbols ;

create header-order
  16 c, 17 c, 18 c, 0 c, 8 c, 7 c, 9 c, 6 c, 10 c, 5 c,
  11 c, 4 c, 12 c, 3 c, 13 c, 2 c, 14 c, 1 c, 15 c, align

: get-header-table ( n -- )
  sizes 19 erase
  0 do 3 get-bits header-order i + c@ sizes + c! loop
  sizes 19 header-table build-table
  header-table complete? demand ;

: last-size ( -- size ) #known @ dup demand sizes + 1- c@ ;

: get-run ( -- size n )
  header-table get-symbol case
    16 of last-size 2 get-bits 3 + endof
    17 of 0 3 get-bits 3 + endof
    18 of 0 7 get-bits 11 + endof
    1 over
  endcase ;

: get-sizes { total -- }
  0 #known !
  begin #known @ total < while
    get-run dup #known @ + total <= demand
    add-sizes
  repeat ;

: dynamic-block ( -- )
  5 get-bits 257 +  5 get-bits 1+ { literals distances }
  literals 286 <= distances 30 <= and demand
  4 get-bits 4 + get-header-table
  literals distances + get-sizes
  sizes end-of-block + c@ demand
  sizes literals literal-table build-table
  sizes literals + distances distance-table build-table
  literal-table usable? distance-table usable? and demand
  get-symbols ;

\ ---- The stream

: get-block ( -- last? )
  get-bit
  2 get-bits case
    0 of stored-block endof
    1 of fixed-block endof
    2 of dynamic-block endof
    false demand
  endcase ;

: get-stream ( -- ) begin get-block until ;

: inflate ( addr u -- addr2 u2 n | -1 )
  open-stream  0 #unpacked !
  ['] get-stream catch if -1 exit then
  unpacked #unpacked @ bytes-read ;
