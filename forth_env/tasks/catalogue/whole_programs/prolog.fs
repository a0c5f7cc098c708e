\ A Prolog: unification with the occurs check, backtracking, cut and negation.

30 constant max-calls
1 constant enough   \ thrown when a query has used its calls

\ Terms. A structure is a name, an arity and the arguments; an atom has none.
\ A variable has its value, or 0, in place of a name. A stored clause has placeholders instead.

-1 constant a-variable
-2 constant a-placeholder

create heap  60000 cells allot
0 value heap-top

: claim ( cells -- addr )  cells heap-top tuck + to heap-top ;
: functor ( term -- name )  @ ;
: arity ( term -- n )  cell+ @ ;
: arguments ( term -- addr )  2 cells + ;
: argument ( term i -- term' )  cells + arguments @ ;
: argument-range ( term -- limit start )  dup arguments swap arity cells bounds ;
: variable? ( term -- flag )  cell+ @ a-variable = ;
: structure ( name arity -- term )  dup 0 max 2 + claim >r  swap r@ 2!  r> ;
: fresh-variable ( -- term )  0 a-variable structure ;
: unary ( term name -- term' )  1 structure tuck arguments ! ;
: binary ( left right name -- term )  2 structure >r  swap r@ arguments 2!  r> ;

: resolved ( term -- term' )
  begin dup variable? while dup @ 0= if exit then @ repeat ;

\ A name has at most eight characters, packed into a cell.
: packed ( addr u -- name )  0 -rot bounds do 8 lshift i c@ or loop ;
: .packed ( name -- )  ?dup if dup 8 rshift recurse 255 and emit then ;
s" []" packed constant empty-name
: empty-list ( -- term )  empty-name 0 structure ;
: list-cell ( first rest -- term )  [char] . binary ;

\ Reading. A goal `A = B`, `\+ G` or `!` is a structure named by one of its characters,
\ and the goals of a body are a list.

0 value scanned
0 value text-end

: peek ( -- c )  scanned text-end < if scanned c@ else 0 then ;
: advance ( -- )  scanned 1+ to scanned ;
: next-char ( -- c )  begin peek dup 1 33 within while drop advance repeat ;
: skipped? ( c -- flag )  next-char = dup if advance then ;
: name-char? ( c -- flag )  dup [char] a >= swap [char] 0 - 10 u< or ;

: read-name ( -- name )
  0 begin peek name-char? while 8 lshift peek or advance repeat ;

defer read-term

: read-items ( -- list )
  read-term
  [char] , skipped? if recurse else
    [char] | skipped? if read-term else empty-list then
    [char] ] skipped? drop
  then list-cell ;

: read-structure ( -- term )
  read-name 0 { label n }
  [char] ( skipped? if
    begin read-term  n 1+ to n  next-char advance [char] ) = until
  then
  label n structure
  n 0 ?do tuck arguments n i - 1- cells + ! loop ;

:noname ( -- term )
  [char] [ skipped? if [char] ] skipped? if empty-list else read-items then exit then
  peek name-char? if read-structure else peek advance a-placeholder structure then ;
is read-term

: read-goal ( -- goal )
  [char] ! skipped? if [char] ! 0 structure exit then
  [char] \ skipped? if advance recurse [char] + unary exit then
  read-term  [char] = skipped? if read-term [char] = binary then ;

: read-goals ( -- list )
  read-goal  next-char advance [char] , = if recurse else empty-list then list-cell ;

\ Giving a clause fresh variables

create renaming  26 cells allot
: forget-renaming ( -- )  renaming 26 cells erase ;

: variable-for ( letter -- term )
  dup [char] _ = if drop fresh-variable exit then
  [char] A - cells renaming +
  dup @ 0= if fresh-variable over ! then @ ;

: renamed { term -- term' }
  term arity 0= if term exit then
  term arity a-placeholder = if term functor variable-for exit then
  term functor term arity structure  dup arguments
  term argument-range do i @ recurse over ! cell+ cell +loop drop ;

\ Unification

create trail  4000 cells allot
0 value trail-top

: bind ( term variable -- )  dup trail-top !  trail-top cell+ to trail-top  ! ;
: undo ( mark -- )  trail-top over ?do 0 i @ ! cell +loop  to trail-top ;

: occurs? { unknown term -- flag }
  term resolved to term
  term variable? if term unknown = exit then
  term argument-range ?do
    unknown i @ recurse if true unloop exit then
  cell +loop false ;

: try-binding ( term variable -- flag )
  2dup swap occurs? if 2drop false else bind true then ;

: same-shape? ( term1 term2 -- flag )  2@ rot 2@ d= ;

: unify ( term1 term2 -- flag )
  resolved swap resolved { a b }
  a b = if true exit then
  a variable? if b a try-binding exit then
  b variable? if a b try-binding exit then
  a b same-shape? 0= if false exit then
  a arity 0 ?do
    a i argument b i argument recurse 0= if false unloop exit then
  loop true ;

\ Printing

0 value numbered

: .term ( term -- )
  \ An unbound variable is bound to a placeholder with its number, until the caller undoes that.
  resolved { term }
  term variable? if
    numbered 1+ dup to numbered a-placeholder structure dup term bind to term
  then
  term arity a-placeholder = if ." _" term functor 0 .r exit then
  term functor [char] . = if
    ." [" term begin
      dup 0 argument recurse  1 argument resolved  dup functor [char] . = over arity 2 = and
    while ." ," repeat
    dup functor empty-name = if drop else ." |" recurse then ." ]" exit
  then
  term functor .packed
  term arity 0 ?do i if ." ," else ." (" then term i argument recurse loop
  term arity if ." )" then ;

create query-variables  26 cells allot
0 value answered

: .answer ( -- )
  trail-top  0 to numbered  true to answered
  26 0 do
    query-variables i cells + @ ?dup if i [char] A + emit ." =" .term space then
  loop ." yes" cr
  undo ;

\ Proving. What remains to be done is a chain of frames, each with a list of goals, the number of
\ the call whose body they are, and the next frame. `prove` returns 0 when it has run out of
\ choices, or the number of the call up to which the choices are to be dropped.

create clauses  100 cells allot
0 value clause-count
0 value calls
0 value barriers
-1 constant proved   \ a frame, and a result: the goal of a negation has succeeded

: barrier-number ( -- n )  barriers 1+ dup to barriers ;
: frame ( goals owner next -- frame )  3 claim >r  r@ 2 cells + !  swap r@ 2!  r> ;

defer prove ( frame -- cut )

: try-clause { goal clause owner later -- cut }
  goal clause 0 argument same-shape? 0= if 0 exit then
  trail-top heap-top  forget-renaming
  goal clause 0 argument renamed unify if
    clause 1 argument renamed owner later frame prove
  else 0 then
  -rot to heap-top undo ;

: prove-call { goal later -- cut }
  calls max-calls = if enough throw then
  calls 1+ to calls
  barrier-number { owner }
  clause-count 0 ?do
    goal clauses i cells + @ owner later try-clause
    ?dup if dup owner <> and unloop exit then
  loop 0 ;

: provable? ( goal -- flag )
  trail-top >r
  empty-list list-cell barrier-number proved frame prove proved =
  r> undo ;

: prove-goal { goal owner later -- cut }
  goal functor case
    [char] ! of later prove ?dup 0= if owner then endof
    [char] = of goal 0 argument goal 1 argument unify if later prove else 0 then endof
    [char] + of goal 0 argument provable? if 0 else later prove then endof
    goal later prove-call swap
  endcase ;

:noname ( frame -- cut )
  begin
    dup proved = if exit then
    dup 0= if .answer exit then
    dup @ arity 0=
  while 2 cells + @ repeat
  dup 2@ rot 2 cells + @ { owner goals later }
  goals 0 argument owner  goals 1 argument owner later frame  prove-goal ;
is prove

\ The program

: all-answers ( goals -- )  barrier-number 0 frame prove drop ;

: ask ( -- )
  heap-top  forget-renaming read-goals renamed
  renaming query-variables 26 cells move
  trail to trail-top  0 to calls  0 to barriers  false to answered
  ['] all-answers catch ?dup if
    dup enough <> and throw  drop ." limit" cr
  else answered 0= if ." no" cr then then
  to heap-top ;

: learn ( -- )
  read-term  next-char advance [char] : = if advance read-goals else empty-list then
  list-cell clauses clause-count cells + !
  clause-count 1+ to clause-count ;

: run-prolog ( addr u -- )
  over + to text-end  to scanned
  heap to heap-top  0 to clause-count
  begin next-char while
    [char] ? skipped? if advance ask else learn then
  repeat ;
