\ A macro processor in the manner of m4.
\ What a macro gives is pushed back onto the input. Arguments are gathered at the end of the
\ output, and taken off it again once their macro has been called.

40 constant max-calls
1 constant too-many-calls
2 constant early-end
char [ constant open-quote
char ] constant close-quote

\ The input fills its buffer from the end downwards.

8000 constant buffer-size
create input-buffer  buffer-size allot
input-buffer buffer-size + constant input-end
0 value scanned

: peek ( -- c )  scanned input-end < if scanned c@ else 0 then ;
: take ( -- c )  peek dup 0= if early-end throw then  scanned 1+ to scanned ;
: push-back ( addr u -- )  scanned over - dup to scanned swap move ;

\ The output

create output-buffer  buffer-size allot
0 value output-end

: put ( c -- )  output-end c!  output-end 1+ to output-end ;
: put-text ( addr u -- )  output-end over output-end + to output-end swap move ;
: put-number ( n -- )  dup abs 0 <# #s rot sign #> put-text ;
: put-quoted ( addr u -- )  open-quote put put-text close-quote put ;
: put-since ( start -- addr u )  output-end over - ;

\ Definitions: a list, newest first

: older ( definition -- addr )  ;
: action ( definition -- addr )  cell+ ;
: name-of ( definition -- addr u )  2 cells + 2@ ;
: body-of ( definition -- addr u )  4 cells + 2@ ;

create heap  buffer-size 8 * allot
0 value heap-top
variable macros

: kept ( addr u -- addr' u )
  heap-top swap 2dup + aligned to heap-top  2dup 2>r move 2r> ;

: push-definition ( name u1 body u2 xt -- )
  heap-top dup 6 cells + to heap-top { definition }
  definition action !
  kept definition 4 cells + 2!  kept definition 2 cells + 2!
  macros @ definition older !  definition macros ! ;

: link-to { text u -- addr }
  \ The link that holds the name's newest definition, or the last link, which holds 0.
  macros begin dup @ while
    dup @ name-of text u str= if exit then  @ older
  repeat ;

: lookup-macro ( addr u -- definition|0 )  link-to @ ;
: pop-definition ( addr u -- )  link-to dup @ if dup @ older @ swap ! else drop then ;

\ Arguments: a stack of strings. Each call's start with the macro's name.

create argument-stack  400 2* cells allot
0 value arguments-end
0 value arguments   \ those of the call that is being carried out

: push-argument ( addr u -- )  arguments-end 2!  arguments-end 2 cells + to arguments-end ;
: argument-count ( -- n )  arguments-end arguments - 2 cells / 1- ;

: argument ( i -- addr u )
  dup argument-count > if drop output-end 0 else 2* cells arguments + 2@ then ;

: numeral? ( c -- flag )  [char] 0 - 10 u< ;

: number-argument ( i -- n )
  argument dup if over c@ [char] - = 1 and else 0 then { negative }
  0 0 2swap negative /string >number nip nip if drop 0 then
  negative if negate then ;

: put-arguments { from xt -- }
  argument-count 1+ from ?do
    i from > if [char] , put then  i argument xt execute
  loop ;

\ Macros. Each puts what it gives on the output.

: put-parameter ( c -- known )
  dup numeral? if [char] 0 - argument put-text true exit then
  case
    [char] # of argument-count put-number true endof
    [char] * of 1 ['] put-text put-arguments true endof
    [char] @ of 1 ['] put-quoted put-arguments true endof
    false swap
  endcase ;

0 value called   \ the definition that is being carried out

: user-macro ( -- )
  called body-of begin dup while
    over c@ [char] $ = over 1 > and if over 1+ c@ put-parameter else false then
    if 2 else over c@ put 1 then /string
  repeat 2drop ;

: m-pushdef ( -- )  1 argument 2 argument ['] user-macro push-definition ;
: m-popdef ( -- )  1 argument pop-definition ;
: m-define ( -- )  m-popdef m-pushdef ;
: m-undefine ( -- )  begin 1 argument lookup-macro while m-popdef repeat ;
: m-defn ( -- )  1 argument lookup-macro ?dup if body-of put-quoted then ;
: m-ifdef ( -- )  1 argument lookup-macro if 2 else 3 then argument put-text ;

: m-ifelse ( -- )
  1 begin dup 2 + argument-count <= while
    dup argument 2 pick 1+ argument str= if 2 + argument put-text exit then
    3 +
  repeat
  dup 1 > if argument put-text else drop then ;

: m-shift ( -- )  argument-count 1 > if 2 ['] put-quoted put-arguments then ;
: m-len ( -- )  1 argument nip put-number ;
: m-add ( -- )  1 number-argument 2 number-argument + put-number ;

: m-index ( -- )
  1 argument 2 argument search if drop 1 argument drop - else 2drop -1 then put-number ;

: m-substr ( -- )
  1 argument  2 number-argument 0 max over min /string
  argument-count 2 > if 3 number-argument 0 max min then put-text ;

: put-translated { c -- }
  2 argument c scan 0= if drop c put exit then
  2 argument drop -  3 argument rot tuck > if + c@ put else 2drop then ;

: m-translit ( -- )  1 argument bounds ?do i c@ put-translated loop ;
: m-dnl ( -- )  begin peek while take 10 = until then ;

: built-in ( xt addr u -- )  rot >r over 0 r> push-definition ;

: define-built-ins ( -- )
  ['] m-translit s" translit" built-in   ['] m-substr s" substr" built-in
  ['] m-index s" index" built-in         ['] m-len s" len" built-in
  ['] m-undefine s" undefine" built-in   ['] m-defn s" defn" built-in
  ['] m-pushdef s" pushdef" built-in     ['] m-popdef s" popdef" built-in
  ['] m-ifdef s" ifdef" built-in         ['] m-shift s" shift" built-in
  ['] m-add s" add" built-in             ['] m-dnl s" dnl" built-in
  ['] m-ifelse s" ifelse" built-in       ['] m-define s" define" built-in ;

\ Scanning

0 value calls
0 value shown   \ the output up to here is final

: letter? ( c -- flag )  dup 32 or [char] a - 26 u< swap [char] _ = or ;

: copy-quoted ( -- )
  take drop 1 begin
    take tuck open-quote = -  over close-quote = +
    dup while swap put
  repeat 2drop ;

: copy-comment ( -- )  begin peek while take dup put 10 = until then ;

defer scan-token

: gather-argument ( -- last )
  begin peek bl = peek 10 = or while take drop repeat
  output-end 0 begin
    dup 0= peek [char] , = peek [char] ) = or and 0=
  while
    peek [char] ( = -  peek [char] ) = +  scan-token
  repeat drop
  put-since push-argument  take [char] ) = ;

: carry-out { definition start own -- }
  calls max-calls = if too-many-calls throw then
  calls 1+ to calls
  own to arguments  definition to called
  output-end definition action @ execute put-since push-back
  start to output-end  own to arguments-end ;

: call-macro { start definition -- }
  arguments-end  start put-since push-argument
  peek [char] ( = if take drop begin gather-argument until then
  definition start rot carry-out ;

: scan-name ( -- )
  output-end begin take put  peek letter? peek numeral? or 0= until
  dup put-since lookup-macro ?dup if call-macro else drop then ;

:noname ( -- )
  peek letter? if scan-name exit then
  peek case
    open-quote of copy-quoted endof
    [char] # of copy-comment endof
    take put
  endcase ; is scan-token

: scan-all ( -- )  begin peek while scan-token output-end to shown repeat ;

: expand-macros ( addr u -- )
  input-end to scanned push-back
  output-buffer dup to output-end to shown
  heap to heap-top  0 macros !  define-built-ins
  argument-stack to arguments-end  0 to calls
  ['] scan-all catch
  output-buffer shown over - type
  case
    too-many-calls of ." <limit>" endof
    early-end of ." <end>" endof
    dup throw
  endcase ;
