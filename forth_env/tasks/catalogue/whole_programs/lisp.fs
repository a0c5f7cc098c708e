\ A small Lisp with closures, tail calls and a mark-and-sweep collector.
\ A value is 0 for (), an odd cell for an integer, or the address of a node.

1 constant unbound-error
2 constant type-error
3 constant arity-error
4 constant depth-error
16 constant max-depth

\ Nodes

1 constant a-pair       \ one that the program made
2 constant a-link       \ a pair of the source text or of an environment
3 constant a-closure    \ the parameters and body, and an environment
4 constant a-primitive  \ an execution token, and how many arguments it takes (-1 for any)
5 constant a-symbol     \ the global value, and the execution token of its special form
6 constant a-number

: head ( node -- addr )  ;
: tail ( node -- addr )  cell+ ;
: tag ( node -- addr )  2 cells + ;
: marked ( node -- addr )  3 cells + ;
: spelling ( symbol -- addr )  3 cells + ;
4 cells constant node-size

: car ( node -- x )  @ ;
: cdr ( node -- x )  cell+ @ ;
: cadr ( node -- x )  cell+ @ @ ;
: split ( list -- rest first )  2@ ;
: >integer ( n -- x )  2* 1+ ;
: kind ( x -- n )  dup 1 and if drop a-number else dup if tag @ then then ;
: of-kind ( x kind -- x )  over kind <> if type-error throw then ;
: integer> ( x -- n )  a-number of-kind 2/ ;
: length ( list -- n )  0 swap begin ?dup while cdr swap 1+ swap repeat ;

create heap  8000 node-size * allot
0 value heap-end
0 value free-nodes

: take-node ( -- node )
  free-nodes ?dup if dup cdr to free-nodes exit then
  heap-end dup node-size + to heap-end ;

: node ( head tail kind -- node )
  take-node >r  r@ tag !  r@ tail !  r@ head !  false r@ marked !  r> ;

: pair ( x y -- pair )  a-pair node ;
: chain ( x y -- link )  a-link node ;

\ Symbols. A name has at most eight characters, so it fits in a cell.

127 constant max-symbols
create symbols  max-symbols node-size * allot
2 constant no-value

: packed ( addr u -- x )  0 -rot bounds do 8 lshift i c@ or loop ;
: .packed ( x -- )  ?dup if dup 8 rshift recurse 255 and emit then ;

: intern ( addr u -- symbol )
  packed dup { text }
  begin
    max-symbols mod dup node-size * symbols +
    dup spelling @ text = if nip exit then
    dup spelling @
  while drop 1+ repeat nip
  text over spelling !  a-symbol over tag !  no-value over head ! ;

0 value truth
: >truth ( flag -- x )  truth and ;

\ The collector

0 value live-pairs

: mark ( x -- )
  begin dup kind a-pair a-symbol within while
    dup marked @ if drop exit then
    true over marked !
    dup tag @ a-primitive = if drop exit then
    dup car recurse cdr
  repeat drop ;

: mark-globals ( -- )
  symbols max-symbols node-size * bounds do
    i spelling @ if i car no-value <> if i car mark then then
  node-size +loop ;

: sweep ( -- )
  0 to free-nodes  0 to live-pairs
  heap-end heap ?do
    i marked @ if
      false i marked !
      i tag @ a-pair = if live-pairs 1+ to live-pairs then
    else
      free-nodes i tail !  i to free-nodes
    then
  node-size +loop ;

: collect ( -- n )  mark-globals sweep live-pairs ;

\ Reading and printing

0 value scanned
0 value text-end

: peek ( -- c )  scanned text-end < if scanned c@ else 0 then ;
: advance ( -- )  scanned 1+ to scanned ;
: next-char ( -- c )  begin peek dup 1 33 within while drop advance repeat ;

: token ( -- addr u )
  scanned begin advance peek [char] ) <= peek [char] ! <> and until  scanned over - ;

: read-atom ( -- x )
  token over c@ [char] - = over 1 > and { negative }
  over negative - c@ [char] 0 - 10 u< 0= if intern exit then
  0 0 2swap negative negate /string >number 2drop drop
  negative if negate then >integer ;

defer read-form

: read-list ( -- list )
  next-char [char] ) = if advance 0 else read-form recurse chain then ;

:noname ( -- x )
  next-char case
    [char] ( of advance read-list endof
    [char] ' of advance s" quote" intern read-form 0 chain chain endof
    read-atom swap
  endcase ; is read-form

: .value { x -- }
  x kind case
    0 of ." ()" endof
    a-number of x 2/ 0 .r endof
    a-symbol of x spelling @ .packed endof
    a-pair of
      ." (" x begin split recurse dup kind a-pair = while space repeat
      ?dup if ."  . " recurse then ." )"
    endof
    ." <fn>"
  endcase ;

\ Environments: lists of links from a symbol to its value

: binding { symbol env -- addr }
  env begin ?dup while
    split dup car symbol = if nip tail exit then drop
  repeat
  symbol car no-value = if unbound-error throw then
  symbol head ;

: bind ( env symbol x -- env' )  chain swap chain ;

\ Evaluation. A special form gives either a value and false, or an expression that is in tail
\ position, its environment, and true.

0 value nesting-depth
defer eval ( x env -- value )

: run-body { forms env -- x env true }
  forms begin dup cdr while split env eval drop repeat car env true ;

: arguments { forms env -- list }
  forms 0= if 0 exit then
  forms car env eval  forms cdr env recurse pair ;

: check-arity ( n args -- )  length <> if arity-error throw then ;

: call-closure { closure args -- x env true }
  closure car car length args check-arity
  closure car cdr  closure cdr
  closure car car begin ?dup while
    split swap >r  args split swap to args  bind r>
  repeat run-body ;

: call-primitive { primitive args -- value false }
  primitive cdr 0< if args else
    primitive cdr args check-arity
    args begin ?dup while split swap repeat
  then primitive car execute false ;

: reduce { x env -- value false | x' env' true }
  x kind a-symbol = if x env binding @ false exit then
  x kind a-link <> if x false exit then
  x car kind a-symbol = if
    x car cdr if x cdr env x car cdr execute exit then
  then
  x car env eval  x cdr env arguments
  over kind a-closure = if call-closure else swap a-primitive of-kind swap call-primitive then ;

:noname ( x env -- value )
  nesting-depth max-depth = if depth-error throw then
  nesting-depth 1+ to nesting-depth
  begin reduce 0= until
  nesting-depth 1- to nesting-depth ; is eval

\ Special forms

: copied ( x -- value )
  dup kind a-link = if split recurse swap recurse pair then ;

: form-quote ( forms env -- value false )  drop car copied false ;
: form-lambda ( forms env -- value false )  a-closure node false ;

: form-if { forms env -- x env true }
  forms car env eval if forms cadr else forms cdr cdr dup if car then then env true ;

: form-define { forms env -- symbol false }
  forms cadr env eval forms car head !  forms car false ;

: form-set { forms env -- value false }
  forms cadr env eval dup forms car env binding ! false ;

: form-let { forms env -- x env' true }
  forms cdr env
  forms car begin ?dup while
    split swap >r  dup car swap cadr env eval bind r>
  repeat run-body ;

: form-or { forms env -- value false | x env true }
  forms 0= if 0 false exit then
  forms begin dup cdr while
    split env eval ?dup if nip false exit then
  repeat car env true ;

\ Primitives

: integers ( x y -- n1 n2 )  swap integer> swap integer> ;
: lisp+ ( x y -- z )  integers + >integer ;
: lisp- ( x y -- z )  integers - >integer ;
: lisp< ( x y -- z )  integers < >truth ;
: lisp-eq ( x y -- z )  = >truth ;
: lisp-pair? ( x -- z )  kind a-pair = >truth ;
: lisp-car ( x -- z )  a-pair of-kind car ;
: lisp-cdr ( x -- z )  a-pair of-kind cdr ;
: lisp-set-car ( x y -- y )  tuck swap a-pair of-kind head ! ;
: lisp-set-cdr ( x y -- y )  tuck swap a-pair of-kind tail ! ;

: special ( xt addr u -- )  intern tail ! ;
: primitive ( xt n addr u -- )  intern >r a-primitive node r> head ! ;

: start-lisp ( -- )
  heap to heap-end  0 to free-nodes
  symbols max-symbols node-size * erase
  s" t" intern dup to truth  dup head !
  ['] form-quote s" quote" special      ['] form-lambda s" lambda" special
  ['] form-if s" if" special            ['] form-define s" define" special
  ['] form-set s" set!" special         ['] form-let s" let" special
  ['] form-or s" or" special            ['] run-body s" begin" special
  ['] lisp+ 2 s" +" primitive           ['] lisp- 2 s" -" primitive
  ['] lisp< 2 s" <" primitive           ['] lisp-eq 2 s" eq?" primitive
  ['] pair 2 s" cons" primitive         ['] lisp-pair? 1 s" pair?" primitive
  ['] lisp-car 1 s" car" primitive      ['] lisp-set-car 2 s" set-car!" primitive
  ['] lisp-cdr 1 s" cdr" primitive      ['] lisp-set-cdr 2 s" set-cdr!" primitive
  ['] noop -1 s" list" primitive ;

\ The top level

: collection? ( x -- flag )
  dup kind a-link = if car s" gc" intern = else drop false then ;

: top-form ( -- )
  0 to nesting-depth
  read-form dup collection? if drop collect 0 .r else 0 eval .value then ;

: .failure ( code -- )
  case
    unbound-error of ." error: unbound" endof
    type-error of ." error: type" endof
    arity-error of ." error: arity" endof
    depth-error of ." error: depth" endof
    dup throw
  endcase ;

: run-lisp ( addr u -- )
  over + to text-end  to scanned  start-lisp
  begin next-char while ['] top-form catch .failure cr repeat ;
