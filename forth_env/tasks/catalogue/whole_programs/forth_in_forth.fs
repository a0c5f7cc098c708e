\ A 16-bit threaded Forth, with its own memory, stacks, dictionary and compiler.

1000 constant memory-size
100 constant first-free
12 constant stack-size
200 constant max-steps

\ An error is thrown as its name, packed into a cell like every name here.
: packed ( addr u -- name )  0 -rot bounds ?do 8 lshift i c@ or loop ;
: .packed ( name -- )  ?dup if dup 8 rshift recurse 255 and emit then ;
: tok ( "text" -- )  parse-name packed postpone literal ; immediate

\ Memory

create memory  memory-size cells allot
0 value frontier   \ the guest's `here`

: wrapped ( n -- n' )  32768 + 65535 and 32768 - ;
: located ( a -- addr )  dup memory-size u< 0= if tok address throw then  cells memory + ;
: fetch ( a -- n )  located @ ;
: store ( n a -- )  located ! ;
: lay ( n -- )  frontier store  frontier 1+ to frontier ;

\ Stacks: a depth, and then the items

create data-stack  stack-size 1+ cells allot
create return-stack  stack-size 1+ cells allot

: push-on ( n stack -- )
  dup @ stack-size = if tok full throw then
  1 over +!  dup @ cells + ! ;

: pop-from ( stack -- n )
  dup @ 0= if tok empty throw then
  dup dup @ cells + @  -1 rot +! ;

: push ( n -- )  data-stack push-on ;
: pop ( -- n )  data-stack pop-from ;
: pop2 ( -- n1 n2 )  pop pop swap ;
: result ( n -- )  wrapped push ;
: push-return ( n -- )  return-stack push-on ;
: pop-return ( -- n )  return-stack pop-from ;

\ The dictionary. An entry is a name, a token and a flag for `immediate`.

: entry-token ( entry -- addr )  cell+ ;
: entry-immediate ( entry -- addr )  2 cells + ;
3 cells constant entry-size

create entries  150 entry-size * allot
0 value entries-end
0 value primitives-end
0 value unfinished   \ the entry that `:` has hidden, or 0
0 value hidden-name

: newest ( -- entry )  entries-end entry-size - ;

: add-entry ( name token -- )
  entries-end entry-size + to entries-end
  newest entry-token !  newest !  false newest entry-immediate ! ;

: find-entry { text -- entry|0 }
  entries newest do i @ text = if i unloop exit then entry-size negate +loop 0 ;

\ The input

0 value scanned
0 value line-end

: peek ( -- c )  scanned line-end < if scanned c@ else 0 then ;
: advance ( -- )  scanned 1+ to scanned ;

: next-word ( -- addr u )
  begin peek bl = while advance repeat
  scanned begin peek bl > while advance repeat  scanned over - ;

: next-name ( -- name )  next-word dup 0= if tok name throw then packed ;
: next-entry ( -- entry )  next-name find-entry dup 0= if tok unknown throw then ;

: as-number ( addr u -- n )
  over c@ [char] - = over 1 > and { negative }
  0 0 2swap negative negate /string >number nip nip if tok unknown throw then
  negative if negate then wrapped ;

\ The inner interpreter

0 value ip
0 value steps
0 value is-compiling
create actions  64 cells allot
0 value primitive-count

: inline ( -- n )  ip fetch  ip 1+ to ip ;
: nest ( a -- )  ip push-return  to ip ;

: run-defined ( token -- )
  dup fetch ?dup 0= if 1+ nest exit then
  swap 1+ push  dup -1 = if drop else nest then ;

: carry-out ( token -- )
  steps max-steps = if tok limit throw then
  steps 1+ to steps
  dup 1 primitive-count 1+ within if cells actions + @ execute exit then
  dup first-free < if tok address throw then
  run-defined ;

: run-token ( token -- )  0 to ip  carry-out  begin ip while inline carry-out repeat ;

\ Primitives, in the order of their tokens

entries to entries-end

: primitive ( xt "name" -- )
  primitive-count 1+ to primitive-count
  actions primitive-count cells + !
  parse-name packed primitive-count add-entry ;

: make-immediate ( -- )  true newest entry-immediate ! ;

1 constant exit-token
2 constant lit-token
3 constant branch-token
4 constant 0branch-token
5 constant comma-token
6 constant does-token

:noname  pop-return to ip ; primitive exit
:noname  inline push ; primitive lit
:noname  inline to ip ; primitive branch
:noname  pop inline swap if drop else to ip then ; primitive 0branch
:noname  pop lay ; primitive ,
:noname  ip newest entry-token @ store  pop-return to ip ; primitive (does)
:noname  pop dup push push ; primitive dup
:noname  pop drop ; primitive drop
:noname  pop2 push push ; primitive swap
:noname  pop2 over push push push ; primitive over
:noname  pop push-return ; primitive >r
:noname  pop-return push ; primitive r>
:noname  pop2 + result ; primitive +
:noname  pop2 - result ; primitive -
:noname  pop2 * result ; primitive *
:noname  pop2 and push ; primitive and
:noname  pop2 < push ; primitive <
:noname  pop 0= push ; primitive 0=
:noname  pop fetch push ; primitive @
:noname  pop2 store ; primitive !
:noname  pop . ; primitive .
:noname  frontier push ; primitive here
:noname  pop carry-out ; primitive execute

\ Defining words

: start-word ( code -- )  next-name swap frontier swap lay add-entry ;
: lay-literal ( n -- )  lit-token lay lay ;

: start-colon ( -- )
  0 start-word
  newest to unfinished  newest @ to hidden-name  0 newest !
  true to is-compiling ;

: end-colon ( -- )
  exit-token lay
  unfinished if hidden-name unfinished ! then
  0 to unfinished  false to is-compiling ;

: postponed ( -- )
  next-entry dup entry-token @ swap entry-immediate @
  if lay else lay-literal comma-token lay then ;

:noname  next-entry entry-token @ push ; primitive '
:noname  -1 start-word ; primitive create
' make-immediate primitive immed
' start-colon primitive :
:noname  true to is-compiling ; primitive ]
:noname  false to is-compiling ; primitive [ make-immediate
' end-colon primitive ; make-immediate
:noname  pop lay-literal ; primitive literal make-immediate
' postponed primitive postpone make-immediate
:noname  newest entry-token @ lay ; primitive recurse make-immediate
:noname  does-token lay ; primitive does> make-immediate

\ Control structures

: jump-ahead ( token -- )  lay  frontier push  0 lay ;
: land-here ( a -- )  frontier swap store ;
: jump-back ( token -- )  pop swap lay lay ;

:noname  0branch-token jump-ahead ; primitive if make-immediate
:noname  pop branch-token jump-ahead land-here ; primitive else make-immediate
:noname  pop land-here ; primitive then make-immediate
:noname  frontier push ; primitive begin make-immediate
:noname  0branch-token jump-back ; primitive until make-immediate

entries-end to primitives-end

\ The outer interpreter

: handle-entry ( entry -- )
  dup entry-token @  swap entry-immediate @ 0= is-compiling and
  if lay else run-token then ;

: handle-word ( addr u -- )
  2dup packed find-entry ?dup if nip nip handle-entry exit then
  as-number is-compiling if lay-literal else push then ;

: handle-line ( -- )  begin next-word dup while handle-word repeat 2drop ;

: recover ( -- )
  0 data-stack !  0 return-stack !
  false to is-compiling  0 to unfinished ;

: run-line ( -- )
  0 to steps
  ['] handle-line catch ?dup if ." ?" .packed recover else ." ok" then cr ;

: run-forth ( addr u -- )
  memory memory-size cells erase  first-free to frontier
  primitives-end to entries-end  recover
  begin dup 0> while
    over to scanned  10 scan  over to line-end
    run-line  1 /string
  repeat 2drop ;
