\ A Tiny BASIC. The text is turned into tokens once, and statements run from those.

100 constant max-statements
6 constant max-frames
20 constant array-size

\ An error is thrown as its name, packed like a word of BASIC.
: packed ( addr u -- x )  0 -rot bounds do 8 lshift i c@ or loop ;
: .packed ( x -- )  ?dup if dup 8 rshift recurse 255 and emit then ;
: tok ( "text" -- )  parse-name packed postpone literal ; immediate
: fault ( name -- )  throw ;

\ Tokens: a packed word or sign, and a value for a number or a string

0 constant line-end
1 constant a-number
2 constant a-string   \ its value is the address of its first character
2 cells constant token-size

create tokens  2000 token-size * allot
0 value tokens-end
0 value scanned
0 value text-end

: peek ( -- c )  scanned text-end < if scanned c@ else 10 then ;
: take ( -- c )  peek  scanned 1+ to scanned ;
: numeral? ( c -- flag )  [char] 0 - 10 u< ;
: letter? ( c -- flag )  [char] A - 26 u< ;
: relation-sign? ( c -- flag )  [char] < - 3 u< ;
: skip-blanks ( -- )  begin peek bl = while take drop repeat ;
: token, ( value kind -- )  tokens-end 2!  tokens-end token-size + to tokens-end ;
: scan-number ( -- n )  0 begin peek numeral? while 10 * take [char] 0 - + repeat ;
: scan-quoted ( -- addr )  take drop scanned  begin take [char] " = until ;
: scan-word ( -- x )  0 begin peek letter? while 8 lshift take or repeat ;

: scan-sign ( -- x )
  take dup relation-sign? peek relation-sign? and if 8 lshift take or then ;

: scan-token ( -- )
  peek numeral? if scan-number a-number token, exit then
  peek [char] " = if scan-quoted a-string token, exit then
  0 peek letter? if scan-word else scan-sign then token, ;

\ Lines: a list in order of number

: next-of ( line -- addr )  ;
: number-of ( line -- n )  cell+ @ ;
: first-token ( line -- token )  2 cells + ;
variable lines

: link-for ( n -- addr )
  \ The link to the first line with this number or a greater one.
  lines begin dup @ while
    2dup @ number-of <= if nip exit then  @ next-of
  repeat nip ;

: numbered? ( line|0 n -- flag )  over if swap number-of = else drop then ;

: scan-line ( -- )
  scan-number dup link-for { n previous-link }
  previous-link @ n numbered? if previous-link @ next-of @ previous-link ! then
  skip-blanks peek 10 <> if
    tokens-end  n previous-link @ token,  previous-link !
    begin scan-token skip-blanks peek 10 = until
    0 line-end token,
  then take drop ;

: line-for ( n -- line )
  dup link-for @ tuck swap numbered? 0= if tok LINE fault then ;

\ The running program

0 value line   \ 0 once the program has ended
0 value ip
0 value column
create variables  26 cells allot
create elements  array-size cells allot

: token ( -- kind )  ip @ ;
: advance ( -- )  ip token-size + to ip ;
: skipped? ( kind -- flag )  token = dup if advance then ;
: statement-end? ( -- flag )  token line-end = token [char] : = or ;
: skip-statement ( -- )  begin statement-end? 0= while advance repeat ;
: enter-line ( line -- )  dup to line first-token to ip ;

\ Expressions

defer expression

: in-range ( n -- n )  dup -32768 32768 within 0= if tok OVERFLOW fault then ;

: location ( -- addr )
  [char] @ skipped? if
    advance expression advance
    dup array-size u< 0= if tok INDEX fault then
    cells elements +
  else token [char] A - cells variables + advance then ;

: factor ( -- n )
  token case
    a-number of ip cell+ @ advance endof
    [char] - of advance recurse negate in-range endof
    [char] ( of advance expression advance endof
    location @ swap
  endcase ;

: divided ( n1 n2 -- remainder quotient )
  dup 0= if tok ZERO fault then  >r s>d r> sm/rem ;

: product ( -- n )
  factor begin
    token case
      [char] * of advance factor * endof
      [char] / of advance factor divided nip endof
      [char] % of advance factor divided drop endof
      drop exit
    endcase in-range
  again ;

: sum ( -- n )
  product begin
    token case
      [char] + of advance product + endof
      [char] - of advance product - endof
      drop exit
    endcase in-range
  again ;

: relation ( -- n )
  sum token case
    [char] = of advance sum = endof
    [char] < of advance sum < endof
    [char] > of advance sum > endof
    tok <> of advance sum <> endof
    tok <= of advance sum <= endof
    tok >= of advance sum >= endof
  endcase ;

: conjunction ( -- n )  relation begin tok AND skipped? while relation and repeat ;
:noname ( -- n )  conjunction begin tok OR skipped? while conjunction or repeat ; is expression

\ Printing

: print-text ( addr u -- )  dup column + to column type ;
: print-number ( n -- )  dup abs 0 <# #s rot sign #> print-text ;
: end-row ( -- )  cr 0 to column ;
: next-zone ( -- )  begin s"  " print-text column 8 mod 0= until ;

: print-string ( -- )
  ip cell+ @  dup begin dup c@ [char] " <> while 1+ repeat
  over - print-text advance ;

: run-print ( -- )
  true begin statement-end? 0= while
    drop token case
      [char] ; of advance false endof
      [char] , of advance next-zone false endof
      a-string of print-string true endof
      expression print-number true swap
    endcase
  repeat if end-row then ;

\ The control stack. A GOSUB's frame has no variable.

: counter ( frame -- addr )  ;
: resumption ( frame -- addr )  cell+ ;   \ a line and a token
: bound ( frame -- addr )  3 cells + ;
: stride ( frame -- addr )  4 cells + ;
5 cells constant frame-size

create frames  max-frames frame-size * allot
0 value frame-count

: frame ( i -- frame )  frame-size * frames + ;
: resume-at ( frame -- )  resumption 2@ to ip to line ;

: push-frame ( variable|0 -- frame )
  frame-count max-frames = if tok STACK fault then
  frame-count frame  frame-count 1+ to frame-count
  tuck counter !  line ip 2 pick resumption 2! ;

: find-loop { wanted -- i|-1 }
  \ With 0, any loop will do.
  frame-count begin 1- dup 0>= while
    dup frame counter @ 0= if drop -1 exit then
    dup frame counter @ wanted = wanted 0= or
  until then ;

: run-for ( -- )
  location { v }  advance expression v !
  advance expression  tok STEP skipped? if expression else 1 then
  v find-loop dup 0< if drop else to frame-count then
  v push-frame tuck stride ! bound ! ;

: run-next ( -- )
  statement-end? if 0 else location then find-loop
  dup 0< if tok NEXT fault then
  dup 1+ to frame-count  frame { f }
  f counter @ @ f stride @ + in-range  dup f counter @ !
  f bound @  f stride @ 0< if < else > then
  if frame-count 1- to frame-count else f resume-at then ;

: run-gosub ( -- )  expression line-for  0 push-frame drop  enter-line ;

: run-return ( -- )
  frame-count begin
    dup 0= if tok RETURN fault then
    1- dup frame counter @ 0=
  until dup to frame-count  frame resume-at ;

\ DATA

0 value data-line
0 value data-token   \ the search for the next item starts here
0 value in-data

: restore-to ( line -- )  dup to data-line first-token to data-token  false to in-data ;

: next-datum ( -- n )
  begin
    data-line 0= if tok DATA fault then
    data-token dup token-size + to data-token { t }
    t @ case
      line-end of data-line next-of @ restore-to endof
      [char] : of false to in-data endof
      tok DATA of true to in-data endof
    endcase
    t @ a-number = in-data and if
      t cell+ @  t token-size - @ [char] - = if negate then exit
    then
  again ;

: run-read ( -- )  begin location next-datum swap !  [char] , skipped? 0= until ;
: run-restore ( -- )  statement-end? if lines @ else expression line-for then restore-to ;

\ Statements

0 value statements-run

: run-if ( -- )
  expression advance 0= if begin token while advance repeat then ;

: statement ( -- )
  token case
    tok PRINT of advance run-print endof
    tok IF of advance run-if endof
    tok GOTO of advance expression line-for enter-line endof
    tok GOSUB of advance run-gosub endof
    tok RETURN of run-return endof
    tok FOR of advance run-for endof
    tok NEXT of advance run-next endof
    tok READ of advance run-read endof
    tok RESTORE of advance run-restore endof
    tok DATA of skip-statement endof
    tok END of 0 to line endof
    location advance expression swap !
  endcase ;

: to-statement ( -- )
  line 0= if exit then
  [char] : skipped? drop
  token line-end = if line next-of @ enter-line then ;

: run-statements ( -- )
  begin line while
    statements-run max-statements = if tok BREAK fault then
    statements-run 1+ to statements-run
    statement to-statement
  repeat ;

: .complaint ( name -- )
  column if cr then
  ." ?" .packed ."  IN " line number-of 0 .r cr ;

: run-basic ( addr u -- )
  over + to text-end  to scanned
  tokens to tokens-end  0 lines !
  begin scanned text-end < while scan-line repeat
  variables 26 cells erase  elements array-size cells erase
  0 to column  0 to frame-count  0 to statements-run
  lines @ dup restore-to enter-line
  ['] run-statements catch ?dup if .complaint then ;
