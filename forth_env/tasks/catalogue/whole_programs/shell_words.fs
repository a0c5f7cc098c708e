\ The expansion of a shell's command line into fields.
\ A word is expanded into marked characters, and the marks guide splitting and matching.

\ ---- Marked characters, a cell each, in a buffer that grows like a stack

256 constant is-quoted     \ it means only itself
512 constant is-expanded   \ it came from an unquoted expansion, so it may part fields
1024 constant is-nothing   \ it only shows that quotes were here

create marked 4096 cells allot
variable #marked

: add-marked ( x -- ) marked #marked @ cells + !  1 #marked +! ;
: add-text { addr u mark -- } addr u bounds ?do i c@ mark or add-marked loop ;
: marked-from ( start -- end first ) cells marked + marked #marked @ cells + swap ;
: bare ( x -- c ) 255 and ;

create texts 8192 allot
variable #texts

\ Move the characters from start on out of the buffer, as a plain string.
: pop-text { start -- addr u }
  texts #texts @ +
  start marked-from ?do
    i @ is-nothing <> if i @ bare texts #texts @ + c!  1 #texts +! then
  1 cells +loop
  texts #texts @ + over -  start #marked ! ;

\ ---- Variables: the latest entry for a name counts

create entries 100 4 * cells allot
variable #entries

: entry ( n -- addr ) 4 * cells entries + ;

: set-variable ( text u1 name u2 -- )
  #entries @ entry 2!  #entries @ entry 2 cells + 2!  1 #entries +! ;

: get-variable { name u -- addr u set? }
  #entries @ begin dup while
    1- dup entry 2@ name u compare 0= if entry 2 cells + 2@ true exit then
  repeat 0 false ;

: until-char { addr u c -- before u1 after u2 }
  addr u c scan { rest n }  addr u n -  rest n n 0> negate /string ;

: read-variables ( addr u -- )
  0 #entries !
  begin dup while 10 until-char 2swap '=' until-char 2swap set-variable repeat 2drop ;

\ ---- Patterns, which are marked characters. A mark of is-quoted hides * ? [ ] ! and -.

variable pattern-end

: pattern@ ( p -- x|-1 ) dup pattern-end @ < if @ else drop -1 then ;

\ Squeeze out what only shows quotes, and forget where the rest came from.
: make-pattern { start -- p }
  start marked-from nip dup
  start marked-from ?do
    i @ is-nothing <> if i @ is-expanded invert and over ! cell+ then
  1 cells +loop pattern-end ! ;

: first-member ( p -- p' ) cell+ dup pattern@ '!' = if cell+ then ;

: class-end ( p -- p'|0 )
  first-member begin cell+ dup pattern@ 0>= while dup @ ']' = if exit then repeat drop 0 ;

: in-class? { c p end -- flag }
  false p first-member begin dup end < while
    dup @ bare swap
    dup cell+ @ '-' = over 2 cells + end < and if 2 cells + then
    dup cell+ >r @ bare 1+ c -rot within or r>
  repeat drop
  p cell+ @ '!' = xor ;

\ Match one character against the item at p, which is no star.
: match-one { c p -- p' flag }
  p @ '?' = if p cell+ true exit then
  p @ '[' = if p class-end ?dup if dup cell+ c p 3 roll in-class? exit then then
  p cell+ p @ bare c = ;

: matches? { addr u p -- flag }
  p pattern@ 0< if u 0= exit then
  p @ '*' = if
    u 1+ 0 do addr u i /string p cell+ recurse if true unloop exit then loop
    false exit
  then
  u 0= if false exit then
  addr c@ p match-one if addr u 1 /string rot recurse else drop false then ;

: without-end { addr u p suffix longest -- addr' u' }
  u 1+ 0 do
    longest if u i - else i then { n }
    suffix if
      addr u + n - n p matches? if addr u n - unloop exit then
    else
      addr n p matches? if addr u n /string unloop exit then
    then
  loop addr u ;

\ ---- Scanning

2variable unread
variable skipping   \ inside a word that is read but not used

39 constant single-quote
34 constant double-quote
92 constant backslash

: ahead-char ( -- c|-1 ) unread 2@ if c@ else drop -1 then ;
: take-char ( -- c ) ahead-char unread 2@ 1 /string unread 2! ;
: taken? ( c -- flag ) ahead-char = dup if take-char drop then ;
: name-start? ( c -- flag ) dup 32 or 'a' - 26 u< swap '_' = or ;
: name-char? ( c -- flag ) dup name-start? swap '0' - 10 u< or ;

: take-name ( -- addr u )
  unread 2@ begin ahead-char name-char? while take-char drop repeat unread @ - ;

\ ---- Expansion. Each word gets the mark for what it expands.

defer take-piece ( plain-mark mark -- )

: take-to-brace { mark -- } begin '}' taken? 0= while mark mark take-piece repeat ;

: skip-to-brace ( -- )
  skipping @ #marked @  skipping on  is-quoted take-to-brace  #marked ! skipping ! ;

: take-assigned { name u mark -- }
  #marked @ mark take-to-brace pop-text
  skipping @ 0= if 2dup name u set-variable then
  mark add-text ;

: take-trimmed { addr u operator mark -- }
  operator taken? #marked @ { longest start }
  is-expanded take-to-brace
  addr u start make-pattern operator '%' = longest without-end
  start #marked !  mark add-text ;

: add-length { u mark -- } u 0 <# #s #> mark add-text ;

: take-braced { mark -- }
  '#' taken? if take-name get-variable drop nip mark add-length take-char drop exit then
  take-name 2dup get-variable { name #name addr u set }
  ':' taken? if u 0<> to set then
  take-char case
    '}' of addr u mark add-text endof
    '+' of set if mark take-to-brace else skip-to-brace then endof
    '-' of set if skip-to-brace addr u mark add-text else mark take-to-brace then endof
    '=' of set if skip-to-brace addr u mark add-text else name #name mark take-assigned then endof
    addr u 2 pick mark take-trimmed
  endcase ;

: take-dollar { plain mark -- }
  '{' taken? if mark take-braced exit then
  ahead-char name-start? if take-name get-variable drop mark add-text exit then
  '$' plain or add-marked ;

: add-quoted ( c -- ) is-quoted or add-marked ;

: take-single-quoted ( -- )
  is-nothing add-marked
  begin single-quote taken? 0= while take-char add-quoted repeat ;

: escapable? { c -- flag } c '$' = c double-quote = or c backslash = or ;

: take-double-quoted ( -- )
  is-nothing add-marked
  begin double-quote taken? 0= while
    take-char case
      '$' of is-quoted is-quoted take-dollar endof
      backslash of ahead-char escapable? if take-char else backslash then add-quoted endof
      dup add-quoted
    endcase
  repeat ;

:noname { plain mark -- }
  take-char case
    single-quote of take-single-quoted endof
    double-quote of take-double-quoted endof
    backslash of take-char add-quoted endof
    '$' of plain mark take-dollar endof
    dup plain or add-marked
  endcase ;
is take-piece

\ ---- Splitting into fields

2variable separators
variable in-field
variable just-closed   \ spaces ended a field, and may still have a separator with them

: find-separators ( -- )
  s" IFS" get-variable 0= if 2drop s"  " then separators 2! ;

: separator? ( x -- flag )
  dup is-expanded and 0<> separators 2@ 3 roll bare scan nip 0<> and ;

: open-field ( -- ) in-field @ 0= if '<' emit in-field on then  just-closed off ;
: close-field ( -- ) '>' emit in-field off ;
: at-space ( -- ) in-field @ if close-field just-closed on then ;
: at-separator ( -- ) just-closed @ if just-closed off else open-field close-field then ;

: split-char { x -- }
  x separator? if x bare bl = if at-space else at-separator then exit then
  open-field  x is-nothing <> if x bare emit then ;

: .fields ( -- )
  in-field off  just-closed off
  0 marked-from ?do i @ split-char 1 cells +loop
  at-space ;

\ ---- The line

: take-word ( -- )
  0 #marked !
  begin ahead-char bl > while 0 is-expanded take-piece repeat ;

: expand-line ( variables u1 line u2 -- )
  unread 2!  read-variables  find-separators
  0 #texts !  skipping off
  begin ahead-char 0>= while
    bl taken? 0= if take-word .fields then
  repeat ;
