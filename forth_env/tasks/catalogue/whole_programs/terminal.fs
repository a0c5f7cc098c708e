\ A video terminal: a grid of characters, a cursor, and a parser of escape sequences.
\ Rows and columns count from 0 here, and from 1 in the sequences.

24 constant max-height
40 constant max-width
27 constant escape

0 value height
0 value width
0 value row
0 value column
0 value top        \ the first row of the scrolling region
0 value bottom     \ its last row
0 value wrap-due   \ a character has just been put in the last column
0 value wrapping
0 value inserting
2variable saved-cursor
create grid  max-height max-width * allot
create tab-stops  max-width allot

\ The grid

: row-start ( row -- addr )  width * grid + ;
: cursor ( -- addr )  row row-start column + ;
: grid-end ( -- addr )  height row-start ;
: row-end ( -- addr )  row 1+ row-start ;
: wipe ( from to -- )  over - blank ;

: open-gap { from limit n -- }
  \ Push the text at from towards limit, and lose what passes it.
  n limit from - min to n
  from  from n +  limit from - n -  move
  from n blank ;

: close-gap { from limit n -- }
  \ Delete n characters at from, and bring in blanks at limit.
  n limit from - min to n
  from n +  from  limit from - n -  move
  limit n - n blank ;

: rows-from ( row n -- from limit u )
  >r row-start  bottom 1+ row-start  r> width * ;
: pull-up ( row n -- )  rows-from close-gap ;
: push-down ( row n -- )  rows-from open-gap ;

\ The cursor

: clamp ( n low high -- n' )  rot min max ;
: settle ( -- )  false to wrap-due ;
: go-column ( n -- )  0 width 1- clamp to column  settle ;
: go-row ( n -- )  0 height 1- clamp to row  settle ;
: go-to ( row column -- )  go-column go-row ;
: in-region? ( -- flag )  row top bottom 1+ within ;

: go-up ( n -- )
  row swap -  row top >= if top max then  go-row ;

: go-down ( n -- )
  row +  row bottom <= if bottom min then  go-row ;

: line-feed ( -- )
  row bottom = if top 1 pull-up settle else 1 go-down then ;

: reverse-feed ( -- )
  row top = if top 1 push-down settle else 1 go-up then ;

: next-tab ( -- )
  width 1-
  width column 1+ ?do
    tab-stops i + c@ if drop i leave then
  loop go-column ;

: put-char ( c -- )
  wrap-due if 0 go-column line-feed then
  inserting if cursor row-end 1 open-gap then
  cursor c!
  column width 1- = if wrapping to wrap-due else column 1+ go-column then ;

\ The input

2variable unread
8 constant max-parameters
create parameters  max-parameters cells allot

: more? ( -- flag )  unread 2@ nip 0> ;
: take ( -- c )  unread 2@ over c@ >r  1 /string unread 2!  r> ;
: numeral? ( c -- flag )  [char] 0 [char] 9 1+ within ;

: read-parameters ( -- final )
  parameters max-parameters cells erase
  parameters begin
    take dup numeral? over [char] ; = or
  while
    dup numeral? if [char] 0 - over @ 10 * + over ! else drop cell+ then
  repeat nip ;

: parameter ( i -- n )  cells parameters + @ ;
: amount ( -- n )  0 parameter 1 max ;

\ Control sequences

: erase-between { from limit -- }
  0 parameter case
    0 of cursor limit wipe endof
    1 of from cursor 1+ wipe endof
    2 of from limit wipe endof
  endcase ;

: set-region ( -- )
  amount 1-
  1 parameter dup 0= if drop height then  height min 1-
  2dup < if to bottom to top  0 0 go-to else 2drop then ;

: set-mode { flag -- }
  0 parameter case
    4 of flag to inserting endof
    7 of flag to wrapping settle endof
  endcase ;

: clear-tabs ( -- )
  0 parameter case
    0 of 0 tab-stops column + c! endof
    3 of tab-stops width erase endof
  endcase ;

: insert-rows ( -- )  in-region? if row amount push-down 0 go-column then ;
: delete-rows ( -- )  in-region? if row amount pull-up 0 go-column then ;

: obey-sequence ( -- )
  read-parameters case
    [char] A of amount go-up endof
    [char] B of amount go-down endof
    [char] C of column amount + go-column endof
    [char] D of column amount - go-column endof
    [char] H of amount 1- 1 parameter 1- go-to endof
    [char] J of grid grid-end erase-between endof
    [char] K of row row-start row-end erase-between endof
    [char] L of insert-rows endof
    [char] M of delete-rows endof
    [char] @ of cursor row-end amount open-gap endof
    [char] P of cursor row-end amount close-gap endof
    [char] X of cursor dup amount + row-end min wipe endof
    [char] S of top amount pull-up endof
    [char] T of top amount push-down endof
    [char] g of clear-tabs endof
    [char] h of true set-mode endof
    [char] l of false set-mode endof
    [char] r of set-region endof
  endcase ;

: escape-sequence ( -- )
  take case
    [char] [ of obey-sequence endof
    [char] 7 of row column saved-cursor 2! endof
    [char] 8 of saved-cursor 2@ go-to endof
    [char] H of 1 tab-stops column + c! endof
    [char] M of reverse-feed endof
  endcase ;

: receive ( c -- )
  dup bl >= if put-char exit then
  case
    8 of column 1- go-column endof
    9 of next-tab endof
    10 of line-feed endof
    13 of 0 go-column endof
    escape of escape-sequence endof
  endcase ;

\ The whole terminal

: power-on ( height width -- )
  to width  to height
  grid grid-end wipe
  0 to top  height 1- to bottom
  true to wrapping  false to inserting
  0 0 go-to  0 0 saved-cursor 2!
  width 0 do i 4 mod 0= tab-stops i + c! loop ;

: .screen ( -- )
  height 0 do
    ." |" i row-start width type ." |" cr
  loop ;

: run-terminal ( addr u height width -- row column )
  power-on  unread 2!
  begin more? while take receive repeat
  .screen  row 1+ column 1+ ;
