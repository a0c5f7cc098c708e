\ A bzip2 decoder. Whatever finds the stream invalid throws.

: demand ( flag -- ) 0= if 1 throw then ;

\ ---- Input, highest bit first

2variable unread
variable held    \ bits that were fetched, in its low end
variable #held

: open-stream ( addr u -- ) unread 2!  0 #held ! ;

: fetch-byte ( -- )
  unread 2@ dup demand
  over c@ held @ 8 lshift or held !
  1 /string unread 2!  8 #held +! ;

: get-bits { n -- u }
  begin #held @ n < while fetch-byte repeat
  n negate #held +!
  held @ #held @ rshift 1 n lshift 1- and ;

: get-bit ( -- 0|1 ) 1 get-bits ;

\ ---- Output, and the checksum of the block that is being written

4000 constant /unpacked
create unpacked /unpacked allot
variable #unpacked
variable block-crc
variable stream-crc

$ffffffff constant all-ones
: crc-step ( u -- u' ) 2* dup all-ones > if $104c11db7 xor then ;
: crc-entries, ( -- ) 256 0 do i 24 lshift 8 0 do crc-step loop , loop ;
create crc-entries crc-entries,

: put-byte ( c -- )
  dup unpacked #unpacked @ + c!  1 #unpacked +!
  block-crc @ 24 rshift xor cells crc-entries + @
  block-crc @ 8 lshift xor all-ones and block-crc ! ;

: fold-crc ( crc -- )
  stream-crc @ dup 2* swap 31 rshift or all-ones and xor stream-crc ! ;

\ ---- Move-to-front lists of bytes

: to-front { list n -- c }
  list n + c@  list list 1+ n move  dup list c! ;

create alphabet 256 allot   \ the bytes that the block uses
variable #alphabet

: add-letter ( c -- ) alphabet #alphabet @ + c!  1 #alphabet +! ;
: marked? ( mask n -- flag ) $8000 swap rshift and ;

: get-row { first -- }
  16 get-bits 16 0 do dup i marked? if first i + add-letter then loop drop ;

: get-alphabet ( -- )
  0 #alphabet !
  16 get-bits 16 0 do dup i marked? if i 16 * get-row then loop drop
  #alphabet @ demand ;

: #symbols ( -- n ) #alphabet @ 2 + ;
: end-symbol ( -- n ) #alphabet @ 1+ ;

\ ---- Selectors, which say what code each 50 symbols are in

6 constant most-codes
variable #codes
create code-order most-codes allot align
create selectors 200 allot
variable #selectors

: get-unary ( -- n ) 0 begin get-bit while 1+ dup #codes @ < demand repeat ;

: get-selectors ( -- )
  3 get-bits dup 2 most-codes 1+ within demand #codes !
  15 get-bits dup demand #selectors !
  most-codes 0 do i code-order i + c! loop
  #selectors @ 0 do code-order get-unary to-front selectors i + c! loop ;

\ ---- Canonical Huffman codes
\ A code holds how many symbols have each length, then the symbols in order.

21 constant #sizes
#sizes 258 + cells constant /code
create codes most-codes /code * allot
create sizes 258 allot align
create next-rank #sizes cells allot

: nth-code ( n -- code ) /code * codes + ;
: tally ( code size -- addr ) cells + ;
: ranked ( code rank -- addr ) #sizes + cells + ;

: adjusted ( size -- size' )
  begin dup 1 #sizes within demand get-bit while
    get-bit if 1- else 1+ then
  repeat ;

: get-sizes { code -- }
  code #sizes cells erase
  5 get-bits #symbols 0 do
    adjusted dup sizes i + c!
    1 over code swap tally +!
  loop drop ;

: get-code { code -- }
  code get-sizes
  0 #sizes 1 do dup next-rank i cells + ! code i tally @ + loop drop
  #symbols 0 do
    sizes i + c@ cells next-rank +
    i over @ code swap ranked !
    1 swap +!
  loop ;

: get-codes ( -- ) #codes @ 0 do i nth-code get-code loop ;

\ The offset is the bits so far, less the first code of their length.
: decoded { code -- symbol }
  0 0 #sizes 1 do ( rank offset )
    2* get-bit +
    code i tally @ 2dup < if drop + code swap ranked @ unloop exit then
    tuck - -rot + swap
  loop
  false demand ;

variable symbols-read

: get-symbol ( -- symbol )
  symbols-read @ 50 / dup #selectors @ < demand
  selectors + c@ nth-code decoded
  1 symbols-read +! ;

\ ---- The last column of the sorted rotations

5000 constant /column
create column /column allot
variable #column
variable run-weight

: add-copies ( c n -- ) tuck column #column @ + swap rot fill  #column +! ;

\ Each digit of a run's length can be added as it comes.
: add-run-digit ( 0|1 -- )
  1+ run-weight @ * alphabet c@ swap add-copies
  run-weight @ 2* run-weight ! ;

: add-moved ( symbol -- ) 1- alphabet swap to-front 1 add-copies  1 run-weight ! ;

: get-column ( -- )
  0 #column !  0 symbols-read !  1 run-weight !
  begin get-symbol dup end-symbol <> while
    dup 2 < if add-run-digit else add-moved then
  repeat drop ;

\ ---- Undoing the sort

create starts 256 cells allot
create successors /column cells allot

: start-of ( c -- addr ) cells starts + ;

\ Where each byte begins in the sorted column.
: find-starts ( -- )
  starts 256 cells erase
  column #column @ bounds do 1 i c@ start-of +! loop
  0 starts 256 cells bounds do i @ over i ! + 1 cells +loop drop ;

: link-rows ( -- )
  find-starts
  #column @ 0 do
    column i + c@ start-of
    i over @ cells successors + !
    1 swap +!
  loop ;

\ ---- Undoing the first run-length step

variable last-byte
variable streak

: expand { c -- }
  streak @ 4 = if
    c 0 ?do last-byte @ put-byte loop  0 streak !
  else
    c last-byte @ = if 1 streak +! else 1 streak ! then
    c last-byte !  c put-byte
  then ;

: put-block ( row -- )
  dup #column @ < demand
  link-rows  0 streak !
  #column @ 0 do cells successors + @ dup column + c@ expand loop drop ;

\ ---- The stream

$314159265359 constant block-mark
$177245385090 constant end-mark

: get-block ( -- )
  32 get-bits  get-bit drop  24 get-bits { crc row }
  get-alphabet get-selectors get-codes get-column
  all-ones block-crc !  row put-block
  block-crc @ all-ones xor crc = demand
  crc fold-crc ;

: get-stream ( -- )
  24 get-bits $425a68 = demand
  8 get-bits '1' '9' 1+ within demand
  0 stream-crc !
  begin 48 get-bits dup block-mark = while drop get-block repeat
  end-mark = demand
  32 get-bits stream-crc @ = demand ;

: bunzip ( addr u -- addr2 u2 | -1 )
  open-stream  0 #unpacked !
  ['] get-stream catch if -1 else unpacked #unpacked @ then ;
