\ Hindley-Milner type inference for a small ML. Types are inferred while the text is parsed.
\ Each type variable has the level of the outermost `let` that can see it, so generalising
\ needs no search of the environment.

\ Types

0 constant a-variable   \ its value or 0, and its level
1 constant an-int
2 constant a-bool
3 constant a-list       \ the element
4 constant a-pair       \ two parts
5 constant a-function   \ argument and result
1000 constant generic   \ the level of a variable that each use replaces

create heap  30000 cells allot
0 value heap-top
0 value let-level

: kind ( type -- n )  @ ;
: left ( type -- addr )  cell+ ;
: right ( type -- addr )  2 cells + ;
: rank ( variable -- addr )  right ;

: node ( left right kind -- type )
  heap-top >r  r@ !  r@ right !  r@ left !
  r@ 3 cells + to heap-top  r> ;

: fresh ( -- type )  0 let-level a-variable node ;
: int ( -- type )  0 0 an-int node ;
: bool ( -- type )  0 0 a-bool node ;
: list-of ( type -- type' )  0 a-list node ;
: pair-of ( type1 type2 -- type )  a-pair node ;
: arrow ( type1 type2 -- type )  a-function node ;
: variable? ( type -- flag )  @ a-variable = ;

: resolved ( type -- type' )
  begin dup variable? while dup left @ 0= if exit then left @ repeat ;

: parts ( type -- limit start )
  \ The cells that hold the parts of a type that is no variable.
  left dup @ if dup cell+ @ if 2 else 1 then else 0 then cells bounds ;

\ Unification. A failure is only noted, because an unbound name further on outranks it.

0 value mismatched
0 value unbound

: admits? { unknown t -- flag }
  \ Whether t is free of the variable. Meanwhile t's variables sink to its level.
  t resolved to t
  t variable? if
    t rank @ unknown rank @ min t rank !
    t unknown <> exit
  then
  true t parts ?do unknown i @ recurse and cell +loop ;

: assign ( variable type -- )
  2dup admits? if swap left ! else 2drop true to mismatched then ;

: unify ( type1 type2 -- )
  resolved swap resolved { a b }
  a b = if exit then
  a variable? if a b assign exit then
  b variable? if b a assign exit then
  a kind b kind <> if true to mismatched exit then
  a parts ?do i @  i a - b + @ recurse cell +loop ;

: applied ( function argument -- result )  fresh dup >r arrow unify r> ;

\ Polymorphism

: relevel { t new-level -- }
  \ Give this level to the variables that belong to a `let` that has just ended.
  t resolved to t
  t variable? if
    t rank @ let-level > if new-level t rank ! then
  else t parts ?do i @ new-level recurse cell +loop then ;

create met  200 2* cells allot   \ variables, each with its stand-in
0 value met-end

: forget-met ( -- )  met to met-end ;

: stand-in ( variable -- addr )
  met-end met ?do dup i @ = if drop i cell+ unloop exit then 2 cells +loop
  0 swap met-end 2!  met-end cell+ dup cell+ to met-end ;

: copied ( type -- type' )
  resolved { t }
  t variable? if
    t rank @ generic <> if t exit then
    t stand-in dup @ 0= if fresh over ! then @ exit
  then
  t left @ t right @ t kind node
  dup parts ?do i @ recurse i ! cell +loop ;

: instance ( type -- type' )  forget-met copied ;

\ Tokens. One has at most eight characters, packed into a cell.

0 value scanned
0 value text-end
0 value token
0 value initial   \ the token's first character

: peek ( -- c )  scanned text-end < if scanned c@ else 0 then ;
: take ( -- c )  peek  scanned 1+ to scanned ;
: numeral? ( c -- flag )  [char] 0 - 10 u< ;
: word-char? ( c -- flag )  dup [char] a >= swap numeral? or ;

: advance ( -- )
  begin take dup 1 33 within while drop repeat
  dup to initial
  dup word-char? if begin peek word-char? while 8 lshift take or repeat then
  to token ;

: packed ( addr u -- token )  0 -rot bounds do 8 lshift i c@ or loop ;
: tok ( "text" -- )  parse-name packed postpone literal ; immediate
: skipped? ( token -- flag )  token = dup if advance then ;

\ The environment: a stack of names, each with its type

create environment-stack  200 2* cells allot
0 value scope-top

: declare ( type name -- )  scope-top 2!  scope-top 2 cells + to scope-top ;
: undeclare ( -- )  scope-top 2 cells - to scope-top ;

: type-of ( name -- type )
  scope-top begin dup environment-stack > while
    2 cells -  2dup @ = if nip cell+ @ instance exit then
  repeat 2drop  true to unbound fresh ;

: any ( -- type )  0 generic a-variable node ;

: declare-built-ins ( -- )
  environment-stack to scope-top
  any any { a b }
  bool tok true declare
  bool tok false declare
  a list-of tok nil declare
  a list-of a arrow tok hd declare
  a list-of a list-of arrow tok tl declare
  a b pair-of a arrow tok fst declare
  a b pair-of b arrow tok snd declare ;

\ Expressions. Each word reads one, and leaves its type.

defer expression

: atom-ahead? ( -- flag )
  token case
    tok in of false endof
    tok then of false endof
    tok else of false endof
    initial word-char? initial [char] ( = or swap
  endcase ;

: atom ( -- type )
  [char] ( skipped? if
    expression  [char] , skipped? if expression pair-of then
  else
    initial numeral? if int else token type-of then
  then advance ;

: application ( -- type )
  atom begin atom-ahead? while atom applied repeat ;

: sum ( -- type )
  application begin [char] + skipped? while
    int unify  application int unify  int
  repeat ;

: construction ( -- type )
  sum  [char] : skipped? if list-of dup recurse unify then ;

: comparison ( -- type )
  construction  [char] = skipped? if construction unify bool then ;

: parameters ( closer -- type )
  \ Read names up to the closer, and then the body of their function.
  dup skipped? if drop expression exit then
  fresh dup token declare advance
  swap recurse arrow undeclare ;

: conditional ( -- type )
  expression bool unify  advance
  expression  advance
  dup expression unify ;

: recursive-value { label -- type }
  fresh dup label declare
  dup [char] = parameters unify undeclare ;

: let-expression ( -- type )
  tok rec skipped? token advance { is-recursive label }
  let-level 1+ to let-level
  is-recursive if label recursive-value else [char] = parameters then
  let-level 1- to let-level
  dup generic relevel
  label declare  advance expression  undeclare ;

:noname ( -- type )
  [char] \ skipped? if [char] . parameters exit then
  tok let skipped? if let-expression exit then
  tok if skipped? if conditional exit then
  comparison ; is expression

\ Printing

: .variable ( variable -- )
  stand-in met - 2 cells /  26 /mod swap [char] a + emit  ?dup if 0 .r then ;

: .type ( type loosest -- )
  \ The kinds are numbered from the tightest to the loosest. A looser one needs parentheses.
  swap resolved { t }  t kind < { enclosed }
  enclosed if ." (" then
  t kind case
    a-variable of t .variable endof
    an-int of ." int" endof
    a-bool of ." bool" endof
    a-list of t left @ a-list recurse ."  list" endof
    a-pair of t left @ a-list recurse ."  * " t right @ a-list recurse endof
    a-function of t left @ a-pair recurse ."  -> " t right @ a-function recurse endof
  endcase
  enclosed if ." )" then ;

: .verdict ( type -- )
  unbound if drop ." unbound" exit then
  mismatched if drop ." mismatch" exit then
  forget-met a-function .type ;

: infer-types ( addr u -- )
  over + to text-end  to scanned
  heap to heap-top  0 to let-level  declare-built-ins
  begin advance token while
    false to unbound  false to mismatched
    expression .verdict cr
  repeat ;
