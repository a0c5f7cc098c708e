\ A line editor in the manner of ed.
\ A line is an identity, which marks refer to, and a text. Neither ever changes: a substitution
\ makes a new line of the same identity. So a copy of the table of lines is enough to undo.

200 constant max-lines
1 constant refusal
: insist ( flag -- )  0= if refusal throw then ;

\ Lines

create heap  20000 cells allot
0 value heap-top

: text-of ( line -- addr u )  cell+ 2@ ;
: identity ( line -- x )  @ ;

: new-line ( addr u -- line )
  heap-top aligned >r  r@ r@ !  r@ cell+ 2!  r@ 3 cells + to heap-top  r> ;

: add-text ( addr u -- )  heap-top over heap-top + to heap-top swap move ;
: text-since ( start -- addr u )  heap-top over - ;

\ A state is the current line's number, how many lines there are, and the lines.

max-lines 2 + cells constant state-size
create present  state-size allot
create undone  state-size allot
create before  state-size allot
0 value can-undo
create marks  26 cells allot

: dot ( -- n )  present @ ;
: dot! ( n -- )  present ! ;
: total ( -- n )  present cell+ @ ;
: slot ( n -- addr )  1+ cells present + ;
: line@ ( n -- line )  slot @ ;
: copy-state ( from to -- )  over cell+ @ 2 + cells move ;

: shift-lines { from by -- }
  from slot  from by + slot  total 1+ from - cells move
  by present cell+ +! ;

: insert-line ( line after -- )  1+ dup 1 shift-lines  dup dot!  slot ! ;

: remove-lines { from upto -- }  upto 1+  from upto 1+ - shift-lines ;

: number-of ( identity -- n|0 )
  total 1+ 1 ?do dup i line@ identity = if drop i unloop exit then loop drop 0 ;

\ The command being read

2variable unread

: peek ( -- c )  unread 2@ if c@ else drop 0 then ;
: take ( -- c )  peek dup if unread 2@ 1 /string unread 2! then ;
: taken? ( c -- flag )  peek = dup if take drop then ;
: numeral? ( c -- flag )  [char] 0 - 10 u< ;
: read-number ( -- n )  0 begin peek numeral? while 10 * take [char] 0 - + repeat ;

: split-at ( addr u c -- rest u1 part u2 )
  >r 2dup r> scan  2swap 2 pick -  2swap dup if 1 /string then 2swap ;

: read-until ( c -- addr u )  unread 2@ rot split-at 2swap unread 2! ;

\ Patterns

2variable pattern

: read-pattern ( delimiter -- )
  read-until dup if pattern 2! else 2drop  pattern 2@ nip insist then ;

: fits? ( addr c -- flag )  swap c@ over = swap [char] . = or ;

: match-here { p pattern-end s text-end -- end|0 }
  begin p pattern-end < while
    p 1+ pattern-end < if p 1+ c@ [char] * = else false then if
      s begin dup text-end < if dup p c@ fits? else false then while 1+ repeat
      begin
        p 2 + pattern-end 2 pick text-end recurse ?dup if nip exit then
        1- dup s <
      until drop 0 exit
    then
    p c@ [char] $ = if s text-end = s and exit then
    s text-end = if 0 exit then
    s p c@ fits? 0= if 0 exit then
    p 1+ to p  s 1+ to s
  repeat s ;

: match-at { s line -- end|0 }
  pattern 2@ over c@ [char] ^ = if
    s line text-of drop <> if 2drop 0 exit then  1 /string
  then
  over +  s  line text-of + match-here ;

: matches? { line -- flag }
  line text-of 1+ bounds do i line match-at if true unloop exit then loop false ;

\ Addresses

: find-line { step -- n }
  dot total 0 ?do
    step + dup total > if drop 1 then  dup 1 < if drop total then
    dup line@ matches? if unloop exit then
  loop refusal throw ;

: mark-slot ( -- addr )  take [char] a - cells marks + ;

: read-base ( -- n given )
  peek numeral? if read-number true exit then
  [char] . taken? if dot true exit then
  [char] $ taken? if total true exit then
  [char] ' taken? if mark-slot @ number-of dup insist true exit then
  [char] / taken? if [char] / read-pattern 1 find-line true exit then
  [char] ? taken? if [char] ? read-pattern -1 find-line true exit then
  dot false ;

: read-offset ( -- n )  peek numeral? if read-number else 1 then ;

: read-address ( -- n given )
  read-base begin
    [char] + taken? if drop read-offset + true else
    [char] - taken? if drop read-offset - true else
    over 0 total 1+ within insist exit then then
  again ;

0 value low
0 value high
0 value addressed

: read-range ( -- )
  [char] % taken? if 1 to low  total to high  true to addressed exit then
  read-address to addressed  dup to low  to high
  [char] ; taken? dup if low dot! then
  [char] , taken? or if read-address drop to high then ;

: need-lines ( -- )  low 0> low high <= and insist ;
: range ( -- limit start )  high 1+ low ;

\ Commands

: print-lines { numbered -- }
  need-lines
  range do numbered if i 0 .r ." :" then i line@ text-of type cr loop
  high dot! ;

: typed-line ( -- line )  take drop  0 read-until new-line ;
: append-line ( -- )  typed-line high insert-line ;
: insert-before ( -- )  typed-line high 1- 0 max insert-line ;
: delete-lines ( -- )  need-lines  low high remove-lines  low total min dot! ;
: change-lines ( -- )  delete-lines  typed-line low 1- insert-line ;
: set-mark ( -- )  high insist  high line@ identity mark-slot ! ;

: successor ( start n -- )
  \ The text since start becomes that of line n.
  >r text-since new-line  r@ line@ identity over !  r> slot ! ;

: join-lines ( -- )
  addressed 0= if high 1+ to high  high total <= insist then
  need-lines
  heap-top  range do i line@ text-of add-text loop  low successor
  low 1+ high remove-lines  low dot! ;

create held  max-lines cells allot

: hold-lines ( -- limit start )
  low slot held high low - 1+ cells dup >r move  held r> bounds ;

: copy-lines ( -- )
  read-address drop need-lines dot!
  hold-lines do i @ text-of new-line dot insert-line cell +loop ;

: move-lines ( -- )
  read-address drop { after }  need-lines
  after low high within 0= insist
  hold-lines  low high remove-lines
  after high >= if after high low - 1+ - else after then dot!
  do i @ dot insert-line cell +loop ;

2variable replacement

: add-replacement ( start end -- )
  over - { found u }
  replacement 2@ bounds ?do
    i c@ [char] & = if found u else i 1 then add-text
  loop ;

: substitute-in { n everywhere -- flag }
  n line@ heap-top 0 { line start last-end }
  line text-of over + { s text-end }
  begin
    last-end 0= everywhere or if s line match-at else 0 then
    dup last-end <> and ?dup if
      s over add-replacement  to last-end
    then
    last-end s > if last-end to s true else
      s text-end < dup if s 1 add-text  s 1+ to s then
    then
  0= until
  last-end if start n successor  n dot! then
  last-end 0<> ;

: substitution ( -- flag )
  take drop  [char] / read-pattern  [char] / read-until replacement 2!
  need-lines  [char] g taken? { everywhere }
  false range do i everywhere substitute-in or loop ;

: undo ( -- )  can-undo insist  undone present copy-state ;

: obey ( -- changed )
  read-range take case
    [char] p of false print-lines false endof
    [char] n of true print-lines false endof
    [char] = of addressed if high else total then 0 .r cr false endof
    [char] k of set-mark false endof
    [char] a of append-line true endof
    [char] i of insert-before true endof
    [char] c of change-lines true endof
    [char] d of delete-lines true endof
    [char] j of join-lines true endof
    [char] t of copy-lines true endof
    [char] m of move-lines true endof
    [char] s of substitution insist true endof
    [char] u of undo true endof
  endcase ;

: command ( addr u -- )
  unread 2!  present before copy-state
  ['] obey catch if
    ." ?" cr  before present copy-state
  else
    if before undone copy-state  true to can-undo then
  then ;

: load-text ( addr u -- )
  0 0 present 2!
  begin dup while 10 split-at new-line total insert-line repeat 2drop ;

: run-editor ( text u1 script u2 -- )
  heap to heap-top  false to can-undo  marks 26 cells erase  0 0 pattern 2!
  2swap load-text
  begin dup while 10 split-at command repeat 2drop ;
