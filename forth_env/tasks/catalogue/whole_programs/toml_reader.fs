\ A TOML reader. The document is built as a tree, which is then printed on one line.

: demand ( flag -- ) 0= if 1 throw then ;

\ ---- Storage, handed out afresh for each document

65536 constant /pool
create pool /pool allot
variable pool-top

: pool-c, ( c -- ) pool-top @ c!  1 pool-top +! ;
: claim ( u -- addr ) pool-top @ aligned 2dup + pool-top !  tuck swap erase ;

\ ---- Nodes. A table's kind says how it came about, and so how it may still grow.

0 constant is-integer
1 constant is-verbatim    \ printed as it was written
2 constant is-string
3 constant is-array
4 constant is-sequence    \ an array of [[tables]]
5 constant is-inline
6 constant is-implied     \ on the way to a header's table
7 constant is-dotted      \ on the way to a key's value
8 constant is-declared    \ by a header

: node-kind ( node -- addr ) ;
: node-next ( node -- addr ) cell+ ;
: node-key ( node -- addr ) 2 cells + ;
: node-data ( node -- addr ) 4 cells + ;   \ two cells: a string, or the first and last child
: first-child ( node -- addr ) node-data ;
: last-child ( node -- addr ) node-data cell+ ;

: kind@ ( node -- kind ) node-kind @ ;
: new-node ( kind -- node ) 6 cells claim tuck node-kind ! ;
: leaf ( x1 x2 kind -- node ) new-node dup >r node-data 2! r> ;

: adopt { child parent -- }
  child parent last-child @ ?dup if node-next else parent first-child then !
  child parent last-child ! ;

: child-named { addr u table -- node|0 }
  table first-child @ begin dup while
    dup node-key 2@ addr u compare 0= if exit then
    node-next @
  repeat ;

: add-named { node addr u table -- } addr u node node-key 2!  node table adopt ;

\ The child of that name, which is made of this kind if it is missing.
: child-or-new { addr u table kind -- node }
  addr u table child-named ?dup if exit then
  kind new-node dup addr u table add-named ;

\ ---- Scanning

2variable unread

34 constant double-quote
39 constant single-quote
92 constant backslash

: char-at ( n -- c|-1 ) unread 2@ 2 pick > if + c@ else 2drop -1 then ;
: ahead-char ( -- c|-1 ) unread 2@ if c@ else drop -1 then ;
: advance ( n -- ) unread 2@ rot /string unread 2! ;
: take-char ( -- c ) ahead-char dup 0>= demand 1 advance ;
: taken? ( c -- flag ) ahead-char = dup if 1 advance then ;
: text-taken? { addr u -- flag } unread 2@ u min addr u compare 0= dup if u advance then ;
: since ( addr -- addr u ) unread 2@ drop over - ;
: text-char? ( c -- flag ) dup bl 127 within swap 9 = or ;

: skip-blanks ( -- ) begin bl taken? 9 taken? or 0= until ;
: skip-comment ( -- ) '#' taken? if begin ahead-char text-char? while 1 advance repeat then ;
: skip-lines ( -- ) begin skip-blanks skip-comment 10 taken? 0= until ;

: digit-value ( c -- n )
  dup '0' - 10 u< if '0' - exit then
  32 or 'a' - dup 6 u< if 10 + else drop 99 then ;

: take-digit { radix -- n } take-char digit-value dup radix < demand ;

\ ---- Strings, which are built at the top of the pool

: tail-bytes, ( code n -- ) 0 swap 1- 6 * do dup i rshift 63 and $80 or pool-c, -6 +loop drop ;
: lead-byte, { code n lead -- } code n 6 * rshift lead or pool-c,  code n tail-bytes, ;

: utf8, { code -- }
  code $110000 < code $d800 $e000 within 0= and demand
  code $80 < if code pool-c, exit then
  code $800 < if code 1 $c0 lead-byte, exit then
  code $10000 < if code 2 $e0 lead-byte, else code 3 $f0 lead-byte, then ;

: take-hex ( n -- u ) 0 swap 0 do 16 * 16 take-digit + loop ;

: take-escape ( -- )
  take-char case
    'b' of 8 endof   't' of 9 endof   'n' of 10 endof   'f' of 12 endof   'r' of 13 endof
    double-quote of double-quote endof   backslash of backslash endof
    'u' of 4 take-hex endof   'U' of 8 take-hex endof
    false demand
  endcase utf8, ;

: take-plain ( -- ) take-char dup text-char? demand pool-c, ;
: escape-taken? ( quote -- flag ) double-quote = dup if drop backslash taken? then ;
: built ( start -- addr u ) pool-top @ over - ;

: take-short { quote -- addr u }
  pool-top @
  begin quote taken? 0= while quote escape-taken? if take-escape else take-plain then repeat
  built ;

: take-long-escape ( -- )
  ahead-char bl > if take-escape exit then
  skip-blanks 10 taken? demand
  begin skip-blanks 10 taken? 0= until ;

: quotes-ahead { quote -- n } 0 begin dup char-at quote = while 1+ repeat ;

: take-long { quote -- addr u }
  10 taken? drop  pool-top @
  begin quote quotes-ahead 3 < while
    quote escape-taken? if take-long-escape else 10 taken? if 10 pool-c, else take-plain then then
  repeat
  quote quotes-ahead 5 min 3 ?do take-plain loop
  3 advance built ;

: quote-ahead? ( -- flag ) ahead-char dup double-quote = swap single-quote = or ;

: take-string ( -- node )
  ahead-char quotes-ahead 3 >= if take-char 2 advance take-long else take-char take-short then
  is-string leaf ;

\ ---- Keys

: bare? { c -- flag } c 32 or 'a' - 26 u< c '0' - 10 u< or c '-' = or c '_' = or ;

: take-bare ( -- addr u )
  unread 2@ drop begin ahead-char bare? while 1 advance repeat since dup demand ;

: take-simple-key ( -- addr u )
  skip-blanks quote-ahead? if take-char take-short else take-bare then skip-blanks ;

\ Follow all parts of a key but the last, each by the xt ( addr u table -- table' ).
: take-key { table xt -- addr u table' }
  begin take-simple-key '.' taken? while table xt execute to table repeat table ;

: enter-dotted ( addr u table -- table' )
  is-dotted child-or-new
  dup kind@ is-implied is-declared within demand
  is-dotted over node-kind ! ;

: enter-header ( addr u table -- table' )
  is-implied child-or-new
  dup kind@ is-sequence = if last-child @ then
  dup kind@ is-implied >= demand ;

\ ---- Values

: take-digits { radix -- n }
  0 begin
    radix * radix take-digit +
    '_' taken? ahead-char digit-value radix < or 0=
  until ;

: take-integer ( -- n )
  s" 0x" text-taken? if 16 take-digits exit then
  s" 0o" text-taken? if 8 take-digits exit then
  s" 0b" text-taken? if 2 take-digits exit then
  '-' taken? dup 0= if '+' taken? drop then
  '0' taken? if 0 else 10 take-digits then
  swap if negate then ;

defer take-value ( -- node )

: take-pair ( table -- )
  ['] enter-dotted take-key { addr u table }
  addr u table child-named 0= demand
  '=' taken? demand skip-blanks
  take-value addr u table add-named ;

: take-array ( -- node )
  is-array new-node
  begin skip-lines ']' taken? 0= while
    take-value over adopt skip-lines
    ',' taken? ahead-char ']' = or demand
  repeat ;

: take-inline ( -- node )
  is-inline new-node
  skip-blanks '}' taken? if exit then
  begin dup take-pair skip-blanks ',' taken? 0= until
  '}' taken? demand ;

:noname ( -- node )
  quote-ahead? if take-string exit then
  '[' taken? if take-array exit then
  '{' taken? if take-inline exit then
  unread 2@ drop
  s" true" text-taken? dup 0= if drop s" false" text-taken? then
  if since is-verbatim leaf else drop 0 take-integer is-integer leaf then ;
is take-value

\ ---- The document

variable top-table
variable open-table

: take-header ( -- addr u table ) top-table @ ['] enter-header take-key  ']' taken? demand ;

: declare-table ( -- table )
  take-header is-implied child-or-new
  dup kind@ is-implied = demand
  is-declared over node-kind ! ;

: append-table ( -- table )
  take-header is-sequence child-or-new  ']' taken? demand
  dup kind@ is-sequence = demand
  is-declared new-node tuck swap adopt ;

: take-statement ( -- )
  '[' taken? if
    '[' taken? if append-table else declare-table then open-table !
  else
    open-table @ take-pair
  then
  skip-blanks skip-comment
  ahead-char 0< 10 taken? or demand ;

: take-document ( -- )
  is-declared new-node dup top-table ! open-table !
  begin skip-lines ahead-char 0>= while take-statement repeat ;

\ ---- Printing

: .hex-digit ( n -- ) dup 10 < if '0' else 55 then + emit ;
: safe? { c -- flag } c bl 127 within c double-quote <> and c '%' <> and ;
: .byte ( c -- ) dup safe? if emit else '%' emit 16 /mod .hex-digit .hex-digit then ;
: .text ( addr u -- ) double-quote emit bounds ?do i c@ .byte loop double-quote emit ;

defer .node ( node -- )

: .children { node keyed -- }
  node first-child @ begin ?dup while
    keyed if dup node-key 2@ .text ':' emit then
    dup .node node-next @
    dup if ',' emit then
  repeat ;

:noname { node -- }
  node kind@ is-inline >= if '{' emit node true .children '}' emit exit then
  node kind@ case
    is-integer of node node-data @ 0 .r endof
    is-verbatim of node node-data 2@ type endof
    is-string of node node-data 2@ .text endof
    '[' emit node false .children ']' emit
  endcase ;
is .node

: read-toml ( addr u -- )
  unread 2!  pool pool-top !
  ['] take-document catch if ." invalid" else top-table @ .node then ;
