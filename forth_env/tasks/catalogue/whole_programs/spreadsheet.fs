\ A spreadsheet with relative and absolute references, and lazy evaluation.
\ Columns and rows count from 0 here.

6 constant columns
9 constant row-count

\ Errors are thrown.
1 constant division-error
2 constant reference-error
3 constant cycle-error

\ A formula is a series of tokens, and a token is a kind and two more cells.
\ The kind of a sign is its character, and that of a function is its packed name.

0 constant the-end
1 constant a-number
2 constant a-cell    \ one corner, held twice
3 constant a-range   \ two corners
4 constant a-lost    \ a reference to what is no longer there

: first-corner ( token -- addr )  cell+ ;
: last-corner ( token -- addr )  2 cells + ;
3 cells constant token-size
: reference? ( token -- flag )  @ a-cell a-lost within ;

\ A corner is four bytes: a column and a row, and whether each has a `$`.
: column-of ( corner -- addr )  ;
: row-of ( corner -- addr )  1+ ;
: fixed? ( coordinate -- flag )  2 + c@ ;

create tokens  8000 token-size * allot
0 value tokens-end
: new-token ( -- token )  tokens-end dup token-size + to tokens-end  dup token-size erase ;

\ The sheet. Each cell has a formula or 0, and a flag that is set while it is being evaluated.

2 cells constant slot-size
columns slot-size * constant row-size
create sheet  row-count row-size * allot

: slot ( column row -- slot )  row-size * swap slot-size * + sheet + ;
: busy ( slot -- addr )  cell+ ;
: corner@ ( corner -- column row )  dup column-of c@ swap row-of c@ ;

: extent { t coordinate -- limit start }
  \ The columns (0) or rows (1) of a reference, whichever way round its corners are.
  t first-corner coordinate + c@  t last-corner coordinate + c@
  2dup max 1+ -rot min ;

\ Reading

0 value scanned
0 value text-end

: peek ( -- c )  scanned text-end < if scanned c@ else 10 then ;
: take ( -- c )  peek  scanned 1+ to scanned ;
: taken? ( c -- flag )  peek = dup if take drop then ;
: numeral? ( c -- flag )  [char] 0 - 10 u< ;
: letter? ( c -- flag )  32 or [char] a - 26 u< ;
: read-number ( -- n )  0 begin peek numeral? while 10 * take [char] 0 - + repeat ;
: read-word ( -- name )  0 begin peek letter? while 8 lshift take or repeat ;
: packed ( addr u -- name )  0 -rot bounds do 8 lshift i c@ or loop ;
: tok ( "text" -- )  parse-name packed postpone literal ; immediate
: word-ahead? ( -- flag )  peek letter? if scanned 1+ c@ letter? else false then ;

: read-coordinate ( first-character coordinate -- )
  [char] $ taken? over 2 + c!  take rot - swap c! ;

: read-corner ( corner -- )
  [char] A over column-of read-coordinate  [char] 1 swap row-of read-coordinate ;

: read-reference ( -- token )
  new-token { t }
  t first-corner read-corner
  [char] : taken? if t last-corner read-corner a-range
  else t first-corner @ t last-corner ! a-cell then
  t !  t ;

: read-token ( -- )
  word-ahead? if read-word new-token ! exit then
  peek letter? peek [char] $ = or if read-reference drop exit then
  peek numeral? if read-number a-number else 0 take then new-token 2! ;

: read-formula ( -- formula|0 )
  peek 10 = if 0 exit then
  tokens-end  begin read-token peek 10 = until  new-token drop ;

: read-slot ( -- slot )  read-reference first-corner corner@ slot ;

\ Evaluating

0 value ip
: token ( -- kind )  ip @ ;
: advance ( -- )  ip token-size + to ip ;
: skipped? ( kind -- flag )  token = dup if advance then ;

defer expression

: slot-value { s -- n }
  s @ 0= if 0 exit then
  s busy @ if cycle-error throw then
  ip  true s busy !  s @ to ip
  ['] expression catch  false s busy !  throw
  swap to ip ;

: skip-argument ( -- )
  0 begin
    dup 0= token [char] , = token [char] ) = or and 0=
  while
    token [char] ( = -  token [char] ) = +  advance
  repeat drop ;

: fold-reference { total n xt -- total' n' }
  ip advance { t }
  t 1 extent do
    t 0 extent do
      i j slot @ if total i j slot slot-value xt execute to total  n 1+ to n then
    loop
  loop total n ;

: whole-reference? ( -- flag )
  ip reference?  ip token-size + @ dup [char] , = swap [char] ) = or  and ;

: fold ( start xt -- total n )
  { xt }
  0 begin
    whole-reference? if xt fold-reference else swap expression xt execute swap 1+ then
    [char] , skipped? 0=
  until ;

: divided ( n1 n2 -- n3 )
  dup 0= if division-error throw then  >r s>d r> sm/rem nip ;

: choose ( -- n )
  expression advance
  if expression advance skip-argument else skip-argument advance expression then ;

: rescue ( -- n )
  ip ['] expression catch
  if to ip skip-argument advance expression else nip advance skip-argument then ;

: function ( -- n )
  token advance advance case
    tok SUM of 0 ['] + fold drop endof
    tok COUNT of 0 ['] drop fold nip endof
    tok AVG of 0 ['] + fold divided endof
    tok MAX of 1 62 lshift negate ['] max fold 0<> and endof
    tok IF of choose endof
    tok IFERROR of rescue endof
  endcase advance ;

: factor ( -- n )
  token case
    a-number of ip cell+ @ advance endof
    a-cell of ip first-corner corner@ slot slot-value advance endof
    a-lost of reference-error throw endof
    [char] - of advance recurse negate endof
    [char] ( of advance expression advance endof
    function swap
  endcase ;

: product ( -- n )
  factor begin
    [char] * skipped? if factor * else
    [char] / skipped? if factor divided else exit then then
  again ;

: sum ( -- n )
  product begin
    [char] + skipped? if product + else
    [char] - skipped? if product - else exit then then
  again ;

:noname ( -- n )
  sum token case
    [char] < of advance sum < negate endof
    [char] = of advance sum = negate endof
  endcase ; is expression

\ Printing

: .value ( slot -- )
  ['] slot-value catch case
    0 of 0 .r endof
    division-error of drop ." #DIV" endof
    reference-error of drop ." #REF" endof
    cycle-error of drop ." #CYCLE" endof
    dup throw
  endcase ;

: .coordinate ( first-character coordinate -- )  dup fixed? if ." $" then c@ + emit ;
: .corner ( corner -- )  [char] A over column-of .coordinate  [char] 1 swap row-of .coordinate ;
: .packed ( name -- )  ?dup if dup 8 rshift recurse 255 and emit then ;

: .token { t -- }
  t @ case
    a-number of t cell+ @ 0 .r endof
    a-cell of t first-corner .corner endof
    a-range of t first-corner .corner ." :" t last-corner .corner endof
    a-lost of ." #REF" endof
    dup .packed
  endcase ;

: .formula ( formula -- )  begin dup @ while dup .token token-size + repeat drop ;

: show-cells { t -- }
  t 1 extent do
    t 0 extent do
      i j slot @ if
        i [char] A + emit  j 1+ 0 .r  ." =" i j slot @ .formula
        ."  -> " i j slot .value cr
      then
    loop
  loop ;

\ Copying

: shift-coordinate { t coordinate by size -- }
  coordinate fixed? if exit then
  coordinate c@ by +  dup coordinate c!
  size u< 0= if a-lost t ! then ;

: shift-corner { t corner across down -- }
  t corner column-of across columns shift-coordinate
  t corner row-of down row-count shift-coordinate ;

: shifted { formula across down -- formula' }
  formula 0= if 0 exit then
  tokens-end begin
    new-token { t }
    formula t token-size move  formula token-size + to formula
    t reference? if
      t t first-corner across down shift-corner
      t t last-corner across down shift-corner
    then
  t @ the-end = until ;

: copy-cells { from t -- }
  from first-corner corner@ 2dup slot @ { column row formula }
  t 1 extent do
    t 0 extent do formula i column - j row - shifted i j slot ! loop
  loop ;

\ Inserting a row

: lower-corner ( row corner -- )  row-of tuck c@ <= if dup c@ 1+ swap c! else drop then ;
: trim-corner ( corner -- )  row-of dup c@ row-count 1- min swap c! ;

: make-room { row t -- }
  row t first-corner lower-corner  row t last-corner lower-corner
  t 1 extent nip row-count = if a-lost t ! then
  t first-corner trim-corner  t last-corner trim-corner ;

: each-reference { row xt -- }
  sheet row-count row-size * bounds do
    i @ if
      i @ begin dup @ while
        dup reference? if row over xt execute then  token-size +
      repeat drop
    then
  slot-size +loop ;

: insert-row { row -- }
  0 row slot  0 row 1+ slot  row-count row - 1- row-size * move
  0 row slot row-size erase
  row ['] make-room each-reference ;

: command ( -- )
  word-ahead? 0= if read-slot take drop read-formula swap ! exit then
  read-word take drop case
    tok show of read-reference show-cells endof
    tok copy of read-reference take drop read-reference copy-cells endof
    tok insert of read-number 1- insert-row endof
  endcase ;

: run-sheet ( addr u -- )
  over + to text-end  to scanned
  tokens to tokens-end  sheet row-count row-size * erase
  begin scanned text-end < while command take drop repeat ;
