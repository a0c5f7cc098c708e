\ An emulator of RV32IM. Registers hold unsigned 32-bit values.

1024 constant ram-size
200 constant max-instructions

\ A trap is thrown as its cause.
1 constant halted
2 constant illegal
3 constant misaligned
4 constant out-of-range
5 constant timed-out

create ram  ram-size allot
create registers  32 cells allot
0 value pc
0 value next-pc
0 value instruction

\ Numbers

: low32 ( n -- u )  $ffffffff and ;

: extend ( u bits -- n )
  \ The top one of so many bits is the sign.
  1- 1 swap lshift tuck xor swap - ;

: signed ( u -- n )  32 extend ;
: both-signed ( u1 u2 -- n1 n2 )  swap signed swap signed ;

\ Memory

: checked ( address size -- addr )
  2dup mod if misaligned throw then
  over + ram-size > if out-of-range throw then
  ram + ;

: read-ram { address size -- u }
  address size checked { addr }
  0  size 0 do addr i + c@ i 8 * lshift or loop ;

: write-ram { u address size -- }
  u  address size checked size bounds do
    dup i c!  8 rshift
  loop drop ;

\ The fields of an instruction

: bits ( low count -- u )
  1 swap lshift 1-  instruction rot rshift and ;

: register ( n -- addr )  cells registers + ;
: opcode ( -- u )  0 7 bits ;
: funct3 ( -- u )  12 3 bits ;
: funct7 ( -- u )  25 7 bits ;
: rs1 ( -- u )  15 5 bits register @ ;
: rs2 ( -- u )  20 5 bits register @ ;

: rd! ( n -- )
  low32 7 5 bits ?dup if register ! else drop then ;

: i-immediate ( -- n )  20 12 bits 12 extend ;
: s-immediate ( -- n )  funct7 5 lshift 7 5 bits or 12 extend ;
: u-immediate ( -- u )  12 20 bits 12 lshift ;

: b-immediate ( -- n )
  31 1 bits 12 lshift
  7 1 bits 11 lshift or
  25 6 bits 5 lshift or
  8 4 bits 2* or  13 extend ;

: j-immediate ( -- n )
  31 1 bits 20 lshift
  12 8 bits 12 lshift or
  20 1 bits 11 lshift or
  21 10 bits 2* or  21 extend ;

: legal ( flag -- )  0= if illegal throw then ;

\ Arithmetic

: shift-signed ( u count -- n )  swap signed swap rshift ;

: plain-operation ( u1 u2 -- n )
  funct3 case
    0 of + endof
    1 of 31 and lshift endof
    2 of both-signed < 1 and endof
    3 of < 1 and endof
    4 of xor endof
    5 of 31 and rshift endof
    6 of or endof
    7 of and endof
  endcase ;

: other-operation ( u1 u2 -- n )
  funct3 case
    0 of - endof
    5 of 31 and shift-signed endof
    illegal throw
  endcase ;

: divided ( n1 n2 -- remainder quotient )
  ?dup if >r s>d r> sm/rem else -1 then ;

: product-operation ( u1 u2 -- n )
  funct3 case
    0 of * endof
    1 of both-signed * 32 rshift endof
    2 of swap signed * 32 rshift endof
    3 of * 32 rshift endof
    4 of both-signed divided nip endof
    5 of divided nip endof
    6 of both-signed divided drop endof
    7 of divided drop endof
  endcase ;

: with-register ( -- )
  rs1 rs2 funct7 case
    0 of plain-operation endof
    1 of product-operation endof
    32 of other-operation endof
    illegal throw
  endcase rd! ;

: with-immediate ( -- )
  rs1 i-immediate low32
  funct3 3 and 1 = funct7 0<> and if
    funct7 32 = legal  other-operation
  else
    plain-operation
  then rd! ;

\ Loads and stores

: access-size ( -- u )  1 funct3 3 and lshift ;

: load-value ( -- )
  funct3 6 < funct3 3 <> and legal
  rs1 i-immediate + low32 access-size read-ram
  funct3 4 < if access-size 8 * extend then rd! ;

: store-value ( -- )
  funct3 3 < legal
  rs2  rs1 s-immediate + low32  access-size write-ram ;

\ Control

: continue-at ( address -- )
  dup 3 and if misaligned throw then
  low32 to next-pc ;

: link-to ( address -- )  continue-at  pc 4 + rd! ;

: taken? ( -- flag )
  rs1 rs2 funct3 2/ case
    0 of = endof
    2 of both-signed < endof
    3 of < endof
    illegal throw
  endcase
  funct3 1 and if 0= then ;

: carry-out ( -- )
  opcode case
    $13 of with-immediate endof
    $33 of with-register endof
    $37 of u-immediate rd! endof
    $17 of u-immediate pc + rd! endof
    $03 of load-value endof
    $23 of store-value endof
    $63 of taken? if pc b-immediate + continue-at then endof
    $6f of pc j-immediate + link-to endof
    $67 of funct3 0= legal  rs1 i-immediate + -2 and link-to endof
    $73 of instruction $73 = legal  halted throw endof
    illegal throw
  endcase ;

: cycle ( -- )
  pc 4 read-ram to instruction
  pc 4 + to next-pc
  carry-out
  next-pc to pc ;

: cycles ( -- )  max-instructions 0 do cycle loop  timed-out throw ;

\ The machine

: power-on { program n -- }
  ram ram-size erase
  registers 32 cells erase
  n 0 ?do program i cells + @  i 4 * 4 write-ram loop
  0 to pc ;

: .registers ( -- )
  32 1 do
    i register @ ?dup if ." x" i 0 .r ." =" signed 0 .r cr then
  loop ;

: run-riscv ( addr n -- pc cause )
  power-on  ['] cycles catch  .registers  pc swap ;
