\ A backtracking regular-expression engine. The pattern is parsed into a tree,
\ the tree is linked into a graph of states, and the states run over the text.

\ ---- Storage, handed out afresh for each pattern

65536 constant /pool
create pool /pool allot
variable pool-top

: claim ( u -- addr ) pool-top @ 2dup swap erase swap pool-top +! ;

\ Tree nodes and states have one shape: an action and three operands.
: record { xt x y z -- addr }
  4 cells claim { addr }
  xt addr !  x addr cell+ !  y addr 2 cells + !  z addr 3 cells + !  addr ;

: operands ( addr -- x y z ) cell+ dup @ swap cell+ dup @ swap cell+ @ ;

\ An action gets the argument, then its record's operands.
: act ( argument addr -- result ) dup operands 3 roll @ execute ;

\ ---- Sets of characters, a byte for each

128 constant /set
: new-set ( -- set ) /set claim ;
: add-range { set low high -- } set low + high low - 1+ 1 fill ;
: complement ( set -- ) /set bounds do i c@ 1 xor i c! loop ;
: add-set { from set -- } /set 0 do from i + c@ if 1 set i + c! then loop ;

: in-range? ( c low high -- flag ) 1+ within ;
: numeral? ( c -- flag ) '0' '9' in-range? ;
: word-char? { c -- flag }
  c numeral? c 'a' 'z' in-range? or c 'A' 'Z' in-range? or c '_' = or ;

: add-numerals ( set -- ) '0' '9' add-range ;
: add-blanks ( set -- ) dup 9 13 add-range bl bl add-range ;
: add-word-chars ( set -- )
  dup add-numerals  dup 'a' 'z' add-range  dup 'A' 'Z' add-range  '_' '_' add-range ;

\ ---- States: ( at x y next -- end ), where an end of -1 is failure

2variable subject
10 constant #groups
create opened #groups cells allot     \ where each group was last entered
create spans #groups 2* cells allot   \ its start and end, or -1 twice
variable too-short                    \ a match may not end here

: subject-size ( -- u ) subject 2@ nip ;
: char-at ( at -- c|-1 ) dup subject-size u< if subject 2@ drop + c@ else drop -1 then ;
: group-span ( group -- addr ) 2* cells spans + ;
: matched? ( end -- flag ) 0>= ;
: go-on-if ( at next flag -- end ) if act else 2drop -1 then ;

: do-accept { at x y z -- end } at too-short @ = if -1 else at then ;
: do-return ( at x y z -- end ) drop 2drop ;
: do-char { at c y next -- end } at 1+ next at char-at c = go-on-if ;

: do-set { at set y next -- end }
  at 1+ next at char-at dup 0>= swap 0 max set + c@ and go-on-if ;

: do-fork { at first second z -- end }
  at first act dup matched? 0= if drop at second act then ;

: do-open { at group y next -- end }
  group cells opened + { slot }
  slot @  at slot !
  at next act swap slot ! ;

: do-close { at group y next -- end }
  group group-span 2@
  group cells opened + @ at group group-span 2!
  at next act dup matched? if nip nip else -rot group group-span 2! then ;

: do-backref { at group y next -- end }
  group group-span 2@ over - { from len }
  from 0< if -1 exit then
  at len + next
  subject 2@ at /string len min  subject 2@ drop from + len  compare 0= go-on-if ;

: do-test { at xt wanted next -- end } at next at xt execute wanted = go-on-if ;
: do-look { at inner wanted next -- end } at next at inner act matched? wanted = go-on-if ;

: line-start? ( at -- flag ) dup 0= swap 1- char-at 10 = or ;
: line-end? ( at -- flag ) char-at dup 0< swap 10 = or ;
: boundary? ( at -- flag ) dup char-at word-char? swap 1- char-at word-char? xor ;

\ ---- Tree nodes: ( next x y z -- state ) makes the states that lead to next

: link-empty ( next x y z -- state ) drop 2drop ;
: link-leaf { next xt x y -- state } xt x y next record ;
: link-both { next left right z -- state } next right act left act ;
: link-either { next left right z -- state } ['] do-fork next left act next right act 0 record ;

: link-group { next inner group z -- state }
  ['] do-open group 0  ['] do-close group 0 next record inner act  record ;

: link-look { next inner wanted z -- state }
  ['] do-look  ['] do-return 0 0 0 record inner act  wanted next record ;

: prefer { more done lazy fork -- }
  lazy if more done else done more then fork cell+ 2! ;

: new-fork ( -- state ) ['] do-fork 0 0 0 record ;

: link-star { next inner lazy z -- state }
  new-fork { fork }
  fork inner act next lazy fork prefer  fork ;

: link-maybe { next inner lazy z -- state }
  new-fork { fork }
  next inner act next lazy fork prefer  fork ;

: empty-node ( -- node ) ['] link-empty 0 0 0 record ;
: leaf ( xt x y -- node ) ['] link-leaf 3 roll 3 roll 3 roll record ;
: branch-node { left right xt -- node } xt left right 0 record ;
: followed ( left right -- node ) ['] link-both branch-node ;

\ x{2,4} is x x (x (x)?)?, and a high of -1 is no bound.
: repeated { inner low high lazy -- node }
  high 0< if
    inner lazy ['] link-star branch-node
  else
    empty-node high low ?do inner swap followed lazy ['] link-maybe branch-node loop
  then
  low 0 ?do inner swap followed loop ;

\ ---- The parser

2variable pattern
variable groups-seen

: ahead-char ( -- c|-1 ) pattern 2@ if c@ else drop -1 then ;
: take-char ( -- c ) ahead-char pattern 2@ 1 /string pattern 2! ;
: taken? ( c -- flag ) ahead-char = dup if take-char drop then ;
: take-number ( -- n ) 0 begin ahead-char numeral? while 10 * take-char '0' - + repeat ;
: escaped ( c -- c' ) dup 'n' = if drop 10 then ;

\ The set for the letter after a backslash, or 0.
: named-set { c -- set|0 }
  c 32 or case
    'd' of ['] add-numerals endof
    's' of ['] add-blanks endof
    'w' of ['] add-word-chars endof
    drop 0 exit
  endcase
  new-set dup rot execute
  c 'a' < if dup complement then ;

: range-follows? ( -- flag ) ahead-char '-' = pattern 2@ drop char+ c@ ']' <> and ;
: take-literal ( -- c ) take-char dup '\' = if drop take-char escaped then ;

: take-member { set -- }
  ahead-char '\' = if
    pattern 2@ drop char+ c@ named-set ?dup if set add-set take-literal drop exit then
  then
  set take-literal
  range-follows? if take-char drop take-literal else dup then add-range ;

: set-node ( set -- node ) ['] do-set swap 0 leaf ;
: char-node ( c -- node ) ['] do-char swap 0 leaf ;
: test-node ( xt wanted -- node ) ['] do-test -rot leaf ;

: take-class ( -- node )
  '^' taken? new-set { negated set }
  begin set take-member ']' taken? until
  negated if set complement then
  set set-node ;

: take-escape ( -- node )
  take-char { c }
  c named-set ?dup if set-node exit then
  c numeral? if ['] do-backref c '0' - 0 leaf exit then
  c 'b' = c 'B' = or if ['] boundary? c 'b' = test-node exit then
  c escaped char-node ;

defer take-choices ( -- node )
: take-inner ( -- node ) take-choices take-char drop ;

: take-group ( -- node )
  '?' taken? if
    ':' taken? if take-inner exit then
    take-char '=' = take-inner swap ['] link-look branch-node exit
  then
  1 groups-seen +!
  groups-seen @ take-inner swap ['] link-group branch-node ;

: take-atom ( -- node )
  take-char case
    '(' of take-group endof
    '[' of take-class endof
    '\' of take-escape endof
    '.' of new-set dup 10 10 add-range dup complement set-node endof
    '^' of ['] line-start? true test-node endof
    '$' of ['] line-end? true test-node endof
    dup char-node swap
  endcase ;

: take-bounds ( -- low high )
  take-number
  ',' taken? if ahead-char numeral? if take-number else -1 then else dup then
  take-char drop ;

: take-quantifier ( -- low high true | false )
  '*' taken? if 0 -1 true exit then
  '+' taken? if 1 -1 true exit then
  '?' taken? if 0 1 true exit then
  '{' taken? if take-bounds true exit then
  false ;

: take-piece ( -- node ) take-atom take-quantifier if '?' taken? repeated then ;
: more-pieces? ( -- flag ) ahead-char dup 0>= over '|' <> and swap ')' <> and ;
: take-pieces ( -- node ) empty-node begin more-pieces? while take-piece followed repeat ;

:noname ( -- node )
  take-pieces begin '|' taken? while take-pieces ['] link-either branch-node repeat ;
is take-choices

: build-states ( addr u -- state )
  pattern 2!  pool pool-top !  0 groups-seen !
  ['] do-accept 0 0 0 record
  take-choices 0 ['] link-group branch-node act ;

\ ---- Searching

: .span ( start end -- ) dup 0< if 2drop '-' emit else swap 0 .r ':' emit 0 .r then ;
: .match ( -- ) groups-seen @ 1+ 0 do i if space then i group-span 2@ .span loop cr ;
: forget-groups ( -- ) spans #groups 2* cells 255 fill ;

: find-matches ( pattern u1 text u2 -- )
  subject 2!  build-states 0 { start at }
  -1 too-short !  forget-groups
  begin at subject-size <= while
    at start act dup matched? if
      .match forget-groups
      dup at = if at too-short ! then
    else
      drop at 1+
    then to at
  repeat ;
