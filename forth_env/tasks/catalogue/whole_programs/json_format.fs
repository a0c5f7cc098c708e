\ A JSON formatter. The text is parsed into a tree, which is then printed.

: demand ( flag -- ) 0= if 1 throw then ;

\ ---- Storage, handed out afresh for each text

65536 constant /pool
create pool /pool allot
variable pool-top

: pool, ( x -- ) pool-top @ !  1 cells pool-top +! ;

\ ---- Values
\ An atom, which is a number or a literal, points into the input. A string is an
\ array of code points. An array or an object is a chain of entries.

0 constant is-atom
1 constant is-string
2 constant is-array
3 constant is-object

: new-value ( addr n kind -- value ) pool-top @ >r pool, pool, pool, r> ;
: kind@ ( value -- kind ) @ ;
: content ( value -- addr n ) cell+ 2@ ;
: first-link ( value -- addr ) cell+ ;
: new-container ( kind -- value ) 0 0 rot new-value ;

\ An entry is the link to the next, a key (0 in an array) and a value.
: entry-key ( entry -- string ) cell+ @ ;
: entry-value ( entry -- addr ) 2 cells + ;

: insert-entry { key item link -- }
  pool-top @  link @ pool, key pool, item pool,  link ! ;

: key-order ( string1 string2 -- n )
  content rot content { b nb a na }
  na nb min 0 ?do
    a i cells + @ b i cells + @ - ?dup if unloop exit then
  loop na nb - ;

\ The link to the first entry whose key is not before this one.
: place-of { key object -- link }
  object first-link
  begin dup @ dup if entry-key key key-order 0< then while @ repeat ;

: has-key? { key link -- flag } link @ dup if entry-key key key-order 0= then ;

: put-member { key item object -- }
  key object place-of { link }
  key link has-key? if item link @ entry-value ! else key item link insert-entry then ;

\ ---- Scanning

2variable unread

: ahead-char ( -- c|-1 ) unread 2@ if c@ else drop -1 then ;
: advance ( n -- ) unread 2@ rot /string unread 2! ;
: take-char ( -- c ) ahead-char dup 0>= demand 1 advance ;
: taken? ( c -- flag ) ahead-char = dup if 1 advance then ;
: blank? { c -- flag } c bl = c 9 = or c 10 = or c 13 = or ;
: skip-blanks ( -- ) begin ahead-char blank? while 1 advance repeat ;
: punctuation? ( c -- flag ) skip-blanks taken? ;
: here-in-text ( -- addr ) unread 2@ drop ;
: atom-since ( addr -- value ) here-in-text over - is-atom new-value ;

: take-literal { addr u -- value }
  unread 2@ u min addr u compare 0= demand
  here-in-text u advance atom-since ;

\ ---- Numbers

: numeral? ( c -- flag ) '0' - 10 u< ;

: skip-numerals ( -- )
  ahead-char numeral? demand
  begin ahead-char numeral? while 1 advance repeat ;

: skip-exponent ( -- )
  '+' taken? 0= if '-' taken? drop then skip-numerals ;

: take-number ( -- value )
  here-in-text
  '-' taken? drop
  '0' taken? 0= if skip-numerals then
  '.' taken? if skip-numerals then
  ahead-char 32 or 'e' = if 1 advance skip-exponent then
  atom-since ;

\ ---- Strings

34 constant quote-char
92 constant backslash

\ The short escapes, as pairs of a letter and what it stands for.
create escapes
  quote-char c, quote-char c,  backslash c, backslash c,
  'b' c, 8 c,  'f' c, 12 c,  'n' c, 10 c,  'r' c, 13 c,  't' c, 9 c,
here escapes - align constant /escapes

\ Find c on one side of the pairs, 0 or 1, and leave its partner.
: partner { c side -- c'|0 }
  escapes /escapes bounds do
    i side + c@ c = if i 1 side - + c@ unloop exit then
  2 +loop 0 ;

: hex-value ( c -- n )
  dup numeral? if '0' - exit then
  32 or 'a' - dup 6 u< demand 10 + ;

: take-unit ( -- u ) 0 4 0 do 4 lshift take-char hex-value or loop ;

: take-escape ( -- code )
  'u' taken? if take-unit exit then
  '/' taken? if '/' exit then
  take-char 0 partner dup demand ;

: take-tail ( bits n -- code ) 0 do 6 lshift take-char 63 and or loop ;

: take-utf8 ( lead -- code )
  dup $80 < if exit then
  dup $e0 < if 31 and 1 take-tail exit then
  dup $f0 < if 15 and 2 take-tail exit then
  7 and 3 take-tail ;

: take-code ( -- code )
  take-char dup bl >= demand
  dup backslash = if drop take-escape else take-utf8 then ;

: high-half? ( code -- flag ) $d800 $dc00 within ;
: low-half? ( code -- flag ) $dc00 $e000 within ;
: joined ( high low -- code ) 1023 and swap 1023 and 10 lshift or $10000 + ;

: add-code { code start -- }
  pool-top @ 1 cells - { last }
  last start >= last @ high-half? and code low-half? and if
    last @ code joined last !
  else
    code pool,
  then ;

\ The opening quote has been read.
: take-string ( -- value )
  pool-top @ { start }
  begin quote-char taken? 0= while take-code start add-code repeat
  start pool-top @ start - 1 cells / is-string new-value ;

\ ---- Arrays and objects

defer take-value ( -- value )

: take-array ( -- value )
  is-array new-container
  ']' punctuation? if exit then
  dup first-link { link }
  begin
    0 take-value link insert-entry  link @ to link
  ',' punctuation? 0= until
  ']' taken? demand ;

: take-member { object -- }
  quote-char punctuation? demand take-string
  ':' punctuation? demand take-value
  object put-member ;

: take-object ( -- value )
  is-object new-container
  '}' punctuation? if exit then
  begin dup take-member ',' punctuation? 0= until
  '}' taken? demand ;

:noname ( -- value )
  skip-blanks ahead-char case
    '[' of 1 advance take-array endof
    '{' of 1 advance take-object endof
    quote-char of 1 advance take-string endof
    't' of s" true" take-literal endof
    'f' of s" false" take-literal endof
    'n' of s" null" take-literal endof
    take-number swap
  endcase ;
is take-value

: take-text ( -- value ) take-value skip-blanks ahead-char 0< demand ;

\ ---- Printing

variable indent-step   \ negative for the compact form

: .hex-digit ( n -- ) 15 and dup 10 < if '0' else 87 then + emit ;
: .unit ( u -- ) backslash emit 'u' emit 0 12 do dup i rshift .hex-digit -4 +loop drop ;
: .halves ( code -- ) $10000 - dup 10 rshift $d800 + .unit 1023 and $dc00 + .unit ;

: .code { code -- }
  code 1 partner ?dup if backslash emit emit exit then
  code bl 127 within if code emit exit then
  code dup $ffff > if .halves else .unit then ;

: .text ( string -- )
  quote-char emit
  content cells bounds ?do i @ .code 1 cells +loop
  quote-char emit ;

: spread? ( -- flag ) indent-step @ 0>= ;
: line-break ( level -- ) spread? if cr indent-step @ * spaces else drop then ;
: .key ( string|0 -- ) ?dup if .text ':' emit spread? if space then then ;

defer .value ( value level -- )

: .entries { container level -- }
  container first-link @ ?dup 0= if exit then
  begin
    level 1+ line-break
    dup entry-key .key
    dup entry-value @ level 1+ .value
  @ ?dup while
    ',' emit
  repeat
  level line-break ;

:noname { item level -- }
  item kind@ case
    is-atom of item content type endof
    is-string of item .text endof
    is-array of '[' emit item level .entries ']' emit endof
    is-object of '{' emit item level .entries '}' emit endof
  endcase ;
is .value

: format-json ( addr u indent -- )
  indent-step !  unread 2!  pool pool-top !
  ['] take-text catch if ." invalid" else 0 .value then ;
