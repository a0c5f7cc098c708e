\ A two-pass assembler for most of the 6502.
\ Both passes run the same code. An instruction's size depends only on symbols that were defined
\ by its own line, so the two agree on every address.

\ Errors, in order of precedence: a line reports the lowest that it has.

1 constant duplicate-error
2 constant mode-error
3 constant undefined-error
4 constant range-error
5 constant no-error

0 value problem
0 value line-number
0 value location
0 value listing   \ true in the second pass

: complain ( error -- )  problem min to problem ;
: check-range ( n low high -- )  1+ within 0= if range-error complain then ;

\ Reading

0 value scanned
0 value text-end

: peek ( -- c )  scanned text-end < if scanned c@ else 10 then ;
: take ( -- c )  peek  scanned 1+ to scanned ;
: next-char ( -- c )  begin peek bl = while take drop repeat peek ;
: taken? ( c -- flag )  next-char = dup if take drop then ;
: line-end? ( -- flag )  next-char 10 = peek [char] ; = or ;
: numeral? ( c -- flag )  [char] 0 - 10 u< ;
: name-char? ( c -- flag )  dup 32 or [char] a - 26 u< swap numeral? or ;

: read-name ( -- name )
  \ At most eight characters, packed into a cell.
  next-char drop take begin peek name-char? while 8 lshift take or repeat ;

: read-digits { radix -- n }
  0 begin peek name-char? while
    radix * take dup numeral? if [char] 0 - else 31 and 9 + then +
  repeat ;

: packed ( addr u -- name )  0 -rot bounds do 8 lshift i c@ or loop ;
: tok ( "text" -- )  parse-name packed postpone literal ; immediate

\ Symbols: a name and a scope, a value, and the line of the definition

: symbol-value ( symbol -- addr )  2 cells + ;
: symbol-line ( symbol -- addr )  3 cells + ;
4 cells constant symbol-size

create symbols  100 symbol-size * allot
0 value symbols-end
0 value section   \ the line of the last label that was not local

: read-symbol ( -- name scope )  next-char [char] @ = section and  read-name swap ;

: find-symbol { text region -- symbol|0 }
  symbols-end symbols ?do
    i 2@ text region d= if i unloop exit then
  symbol-size +loop 0 ;

: define ( name scope n -- )
  >r 2dup find-symbol ?dup if
    symbol-line @ line-number <> if duplicate-error complain then
    2drop r> drop exit
  then
  symbols-end 2!  r> symbols-end symbol-value !  line-number symbols-end symbol-line !
  symbols-end symbol-size + to symbols-end ;

\ Expressions

0 value settled   \ every symbol of the last expression was defined by this line

: symbol@ ( -- n )
  read-symbol find-symbol ?dup 0= if undefined-error complain  false to settled  0 exit then
  dup symbol-line @ line-number > if false to settled then
  symbol-value @ ;

: term ( -- n )
  next-char numeral? if 10 read-digits exit then
  peek case
    [char] $ of take drop 16 read-digits endof
    [char] % of take drop 2 read-digits endof
    [char] ' of take drop take take drop endof
    [char] * of take drop location endof
    [char] - of take drop recurse negate endof
    symbol@ swap
  endcase ;

: sum ( -- n )
  term begin
    [char] + taken? if term + else
    [char] - taken? if term - else exit then then
  again ;

: expression ( -- n )
  true to settled
  [char] < taken? if sum 255 and exit then
  [char] > taken? if sum 8 rshift 255 and exit then
  sum ;

: settled-expression ( -- n flag )
  expression settled dup 0= if undefined-error complain then ;

\ The bytes of the present line

create line-bytes  100 allot
0 value byte-count

: put ( n -- )  line-bytes byte-count + c!  byte-count 1+ to byte-count ;
: put-byte ( n -- )  dup -128 255 check-range put ;
: put-page-zero ( n -- )  dup 0 255 check-range put ;
: put-word ( n -- )  dup 0 65535 check-range dup put 8 rshift put ;

\ Addressing modes. The first eight are in the order of their opcodes.

0 constant indirect-x
1 constant page-zero
2 constant literal-mode
3 constant absolute
4 constant indirect-y
5 constant page-zero-x
6 constant absolute-y
7 constant absolute-x
8 constant implied
9 constant indirect

: read-indirect ( -- n mode )
  expression
  [char] , taken? if indirect-x exit then
  take drop  [char] , taken? if indirect-y else indirect then ;

: read-operand ( -- n mode )
  line-end? if 0 implied exit then
  [char] # taken? if expression literal-mode exit then
  [char] ( taken? if read-indirect exit then
  expression [char] , taken? 0= if absolute exit then
  [char] X taken? if absolute-x else absolute-y then ;

: shortened { n mode -- n mode' }
  n  mode absolute = mode absolute-x = or  n 256 u< and settled and
  if mode 2 - else mode then ;

: put-operand ( n mode -- )
  case
    implied of drop endof
    literal-mode of put-byte endof
    absolute of put-word endof
    absolute-x of put-word endof
    absolute-y of put-word endof
    indirect of put-word endof
    swap put-page-zero
  endcase ;

\ Instructions. A set of modes is a mask.

%0011111111 constant every-mode
%0011111011 constant store-modes
%0010101010 constant memory-modes

: allowed? ( mode set -- flag )
  swap rshift 1 and  dup 0= if mode-error complain then ;

: regular { opcode modes -- }
  read-operand shortened
  dup modes allowed? if dup 4 * opcode + put put-operand else 2drop then ;

: shift ( opcode -- )  line-end? if 8 + put else memory-modes regular then ;

: only-in { opcode mode -- }
  read-operand mode = if opcode put mode put-operand else drop mode-error complain then ;

: jump-to ( -- )  next-char [char] ( = if $6c indirect else $4c absolute then only-in ;

: relative { opcode -- }
  read-operand absolute <> if drop mode-error complain exit then
  opcode put  location 2 + -  dup -128 127 check-range put ;

\ Directives

: byte-item ( -- )
  [char] " taken? if begin take dup [char] " <> while put repeat drop
  else expression put-byte then ;

: word-item ( -- )  expression put-word ;
: items { xt -- }  begin xt execute [char] , taken? 0= until ;

: origin ( -- )
  settled-expression if
    dup 65536 u< if to location exit then  range-error complain
  then drop ;

: alignment ( -- )
  settled-expression if
    dup 1 65 within if location negate swap mod 0 ?do 0 put loop exit then
    range-error complain
  then drop ;

: operation ( -- )
  read-name case
    tok LDA of $a1 every-mode regular endof
    tok STA of $81 store-modes regular endof
    tok ORA of $01 every-mode regular endof
    tok AND of $21 every-mode regular endof
    tok EOR of $41 every-mode regular endof
    tok ADC of $61 every-mode regular endof
    tok CMP of $c1 every-mode regular endof
    tok SBC of $e1 every-mode regular endof
    tok ASL of $02 shift endof
    tok ROL of $22 shift endof
    tok LSR of $42 shift endof
    tok ROR of $62 shift endof
    tok DEC of $c2 memory-modes regular endof
    tok INC of $e2 memory-modes regular endof
    tok BPL of $10 relative endof
    tok BMI of $30 relative endof
    tok BCC of $90 relative endof
    tok BCS of $b0 relative endof
    tok BNE of $d0 relative endof
    tok BEQ of $f0 relative endof
    tok JMP of jump-to endof
    tok JSR of $20 absolute only-in endof
    tok RTS of $60 implied only-in endof
    tok NOP of $ea implied only-in endof
    tok .byte of ['] byte-item items endof
    tok .word of ['] word-item items endof
    tok .org of origin endof
    tok .align of alignment endof
  endcase ;

\ Lines

: symbol-ahead? ( -- flag )  next-char [char] a >= peek [char] @ = or ;

: equate ( name scope -- )
  settled-expression if define else drop 2drop then ;

: statement ( -- )
  symbol-ahead? if
    peek [char] @ <> { is-global }
    read-symbol [char] = taken? if equate exit then
    take drop  location define
    is-global if line-number to section then
  then
  line-end? 0= if operation then ;

: .hex-digits ( u n -- )
  4 * begin 4 - 2dup rshift 15 and s" 0123456789ABCDEF" drop + c@ emit dup 0= until 2drop ;

: .problem ( -- )
  ." line " line-number 0 .r ." : "
  problem case
    duplicate-error of ." duplicate" endof
    mode-error of ." mode" endof
    undefined-error of ." undefined" endof
    range-error of ." range" endof
  endcase cr ;

: .listed ( -- )
  problem no-error <> if .problem exit then
  byte-count if
    location 4 .hex-digits ." :"
    line-bytes byte-count bounds do space i c@ 2 .hex-digits loop cr
  then ;

: assemble-line ( -- )
  line-number 1+ to line-number  no-error to problem  0 to byte-count
  statement  listing if .listed then
  location byte-count + $ffff and to location
  begin take 10 = until ;

: one-pass ( addr listing -- )
  to listing  to scanned
  0 to line-number  0 to location  -1 to section
  begin scanned text-end < while assemble-line repeat ;

: assemble-6502 ( addr u -- )
  over + to text-end  symbols to symbols-end
  dup false one-pass  true one-pass ;
