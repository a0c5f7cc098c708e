\ SQL's SELECT on one table of integers. Expressions are parsed into trees, and a set of rows is
\ a mask.

1 63 lshift constant null   \ the least cell, so that it sorts first
-99 constant stored-null
3 constant table-width

0 value rows-start
0 value row-count
0 value row     \ the one whose columns an expression sees
0 value group   \ the set that an aggregate sees

: in-set? ( row set -- flag )  swap rshift 1 and ;
: with-row ( set row -- set' )  1 swap lshift or ;

: cell-at ( row column -- x )
  swap table-width * + cells rows-start + @  dup stored-null = if drop null then ;

\ Trees. A node is an execution token, which is given the node, and three operands.

create heap  8000 cells allot
0 value heap-top

: claim ( cells -- addr )  cells heap-top tuck + to heap-top ;
: first ( node -- x )  cell+ @ ;
: second ( node -- x )  2 cells + @ ;
: extra ( node -- x )  3 cells + @ ;
: value-of ( node -- x )  dup @ execute ;

: node ( first second extra xt -- node )
  4 claim >r  r@ !  r@ 3 cells + !  r@ 2 cells + !  r@ cell+ !  r> ;

: operands ( node -- x1 x2 )  dup first value-of swap second value-of ;
: true? ( x -- flag )  dup null <> and ;
: column-value ( node -- x )  row swap first cell-at ;
: literal-node ( x -- node )  0 0 ['] first node ;

: strict-value { n -- x }
  n operands 2dup min null = if 2drop null else n extra execute then ;

: strict ( left right xt -- node )  ['] strict-value node ;
: divided ( n1 n2 -- remainder quotient )  ?dup if >r s>d r> sm/rem else drop null null then ;
: quotient ( n1 n2 -- x )  divided nip ;
: remainder ( n1 n2 -- x )  divided drop ;
: compared-value { n -- x }  n strict-value dup null <> if 1 and then ;
: compared ( left right xt -- node )  ['] compared-value node ;
: negation ( node -- node' )  0 literal-node ['] = compared ;
: same-value ( node -- x )  operands = 1 and ;

: and-value ( node -- x )
  operands over 0= over 0= or if 2drop 0 else min null = if null else 1 then then ;

: or-value ( node -- x )
  operands over true? over true? or if 2drop 1 else min then ;

: both ( left right -- node )  0 ['] and-value node ;
: either ( left right -- node )  0 ['] or-value node ;
: coalesce-value ( node -- x )  operands over null = if nip else drop then ;
: case-value { n -- x }  n first value-of true? if n second else n extra then value-of ;

\ Aggregates. The operands are an expression, whether it is DISTINCT, and how to combine values.

create seen  32 cells allot

: seen? { x n -- flag }
  false n 0 ?do seen i cells + @ x = or loop ;

: gather { n -- count }
  row  0 row-count 0 ?do
    i group in-set? if
      i to row  n first value-of { x }
      x null <> if
        n second if x over seen? else false then
        0= if x over cells seen + !  1+ then
      then
    then
  loop  swap to row ;

: folded { n -- x }
  n gather ?dup 0= if null exit then
  seen @ swap 1 ?do seen i cells + @ n extra execute loop ;

\ Tokens. A word or sign is packed into a cell, and a number is the token 1 with a value.

0 value scanned
0 value text-end
0 value token
0 value token-value

: peek ( -- c )  scanned text-end < if scanned c@ else 0 then ;
: take ( -- c )  peek  scanned 1+ to scanned ;
: numeral? ( c -- flag )  [char] 0 - 10 u< ;
: relation-sign? ( c -- flag )  [char] < - 3 u< ;

: advance ( -- )
  begin peek bl = while take drop repeat
  peek numeral? if
    0 begin peek numeral? while 10 * take [char] 0 - + repeat to token-value  1
  else peek [char] A >= if
    0 begin peek [char] A >= while 8 lshift take or repeat
  else
    take dup relation-sign? peek relation-sign? and if 8 lshift take or then
  then then to token ;

: packed ( addr u -- token )  0 -rot bounds do 8 lshift i c@ or loop ;
: tok ( "text" -- )  parse-name packed postpone literal ; immediate
: skipped? ( token -- flag )  token = dup if advance then ;
: read-number ( -- n )  token-value advance ;
: read-column ( -- column )  token [char] a - advance ;

\ Expressions

0 value aggregated
defer expression

: aggregate ( combining-xt xt -- node )
  2>r advance advance  tok DISTINCT skipped?
  [char] * skipped? if 1 literal-node else expression then
  swap 2r> node advance  true to aggregated ;

: alternatives ( -- node )
  expression [char] , skipped? if recurse 0 ['] coalesce-value node then ;

: case-arms ( -- node )
  tok WHEN skipped? if expression advance expression recurse ['] case-value node exit then
  tok ELSE skipped? if expression else null literal-node then advance ;

: factor ( -- node )
  token case
    1 of read-number literal-node endof
    [char] - of advance 0 literal-node recurse ['] - strict endof
    [char] ( of advance expression advance endof
    tok NULL of advance null literal-node endof
    tok CASE of advance case-arms endof
    tok COALESCE of advance advance alternatives advance endof
    tok COUNT of 0 ['] gather aggregate endof
    tok SUM of ['] + ['] folded aggregate endof
    tok MIN of ['] min ['] folded aggregate endof
    tok MAX of ['] max ['] folded aggregate endof
    read-column 0 0 ['] column-value node swap
  endcase ;

: product ( -- node )
  factor begin
    token case
      [char] * of ['] * endof
      [char] / of ['] quotient endof
      [char] % of ['] remainder endof
      drop exit
    endcase advance factor swap strict
  again ;

: sum ( -- node )
  product begin
    token case
      [char] + of ['] + endof
      [char] - of ['] - endof
      drop exit
    endcase advance product swap strict
  again ;

: compared-with ( node xt -- node' )  advance sum swap compared ;

: range-test ( node -- node' )
  dup ['] >= compared-with  swap ['] <= compared-with  both ;

: members { subject -- node }
  subject advance expression ['] = compared
  token [char] , = if subject recurse either else advance then ;

: identity-test ( node -- node' )
  advance tok NOT skipped? >r  sum 0 ['] same-value node  r> if negation then ;

: predicate ( -- node )
  sum tok NOT skipped? { negated }
  token case
    [char] = of ['] = compared-with endof
    [char] < of ['] < compared-with endof
    [char] > of ['] > compared-with endof
    tok <> of ['] <> compared-with endof
    tok <= of ['] <= compared-with endof
    tok >= of ['] >= compared-with endof
    tok IS of identity-test endof
    tok IN of advance members endof
    tok BETWEEN of range-test endof
  endcase
  negated if negation then ;

: condition ( -- node )  tok NOT skipped? if recurse negation else predicate then ;
: conjunction ( -- node )  condition begin tok AND skipped? while condition both repeat ;
:noname  conjunction begin tok OR skipped? while conjunction either repeat ; is expression

\ The query

8 constant max-outputs
create outputs  max-outputs cells allot
0 value output-count
create sort-keys  max-outputs 2* cells allot   \ an output's number from 1, negative for DESC
0 value sort-key-count
0 value distinct
0 value filter
0 value group-filter
0 value grouping   \ the set of GROUP BY's columns
0 value row-limit
0 value rows-skipped

: add-output ( node -- )  outputs output-count cells + !  output-count 1+ to output-count ;
: add-sort-key ( n -- )  sort-keys sort-key-count cells + !  sort-key-count 1+ to sort-key-count ;
: read-sort-key ( -- )  read-number tok DESC skipped? if negate then add-sort-key ;
: read-grouping ( -- )  grouping read-column with-row to grouping ;
: read-output ( -- )  expression add-output ;
: each-listed { xt -- }  begin xt execute [char] , skipped? 0= until ;
: clause ( keyword -- node )  skipped? if expression else 1 literal-node then ;

: read-query ( addr u -- )
  over + to text-end  to scanned  advance advance
  heap to heap-top  0 to output-count  0 to sort-key-count  0 to grouping  false to aggregated
  tok DISTINCT skipped? to distinct
  ['] read-output each-listed  advance advance
  tok WHERE clause to filter
  tok GROUP skipped? if advance ['] read-grouping each-listed then
  tok HAVING clause to group-filter
  tok ORDER skipped? if advance ['] read-sort-key each-listed then
  output-count 0 do i 1+ add-sort-key loop
  tok LIMIT skipped? if read-number else row-count 1+ then to row-limit
  tok OFFSET skipped? if read-number else 0 then to rows-skipped ;

\ The result: a sorted list of records, each a link and the outputs

variable results

: record-order { one other -- n }
  sort-keys sort-key-count cells bounds do
    one i @ abs cells + @  other i @ abs cells + @
    2dup <> if < if -1 else 1 then i @ * unloop exit then 2drop
  cell +loop 0 ;

: add-record { record -- }
  results begin dup @ while
    dup @ record record-order dup 0= distinct and if 2drop exit then
    0<
  while @ repeat then
  dup @ record !  record swap ! ;

: add-result ( -- )
  output-count 1+ claim
  output-count 0 do outputs i cells + @ value-of over i 1+ cells + ! loop
  add-record ;

: chosen-rows ( -- set )
  0 row-count 0 ?do i to row  filter value-of true? if i with-row then loop ;

: like-row? { other columns -- flag }
  true table-width 0 do
    i columns in-set? if other i cell-at row i cell-at = and then
  loop ;

: fellows { set columns -- set' }
  0 row-count 0 ?do i set in-set? if i columns like-row? if i with-row then then loop ;

: add-group ( set -- )  to group  group-filter value-of true? if add-result then ;

: add-groups { set -- }
  row-count 0 ?do
    i set in-set? if i to row  set grouping fellows dup set xor to set  add-group then
  loop ;

: add-rows { set -- }  row-count 0 ?do i set in-set? if i to row add-result then loop ;

: .record ( record -- )
  output-count 0 do
    i if ." |" then
    cell+ dup @ dup null = if drop ." NULL" else 0 .r then
  loop drop cr ;

: .results ( -- )
  0 results begin @ ?dup while
    over rows-skipped - row-limit u< if dup .record then
    swap 1+ swap
  repeat drop ;

: run-select ( table n query u -- )
  2swap table-width / to row-count  to rows-start
  read-query  0 results !  chosen-rows
  grouping if add-groups else aggregated if add-group else add-rows then then
  .results ;
