\ Runs one submission on gforth 0.7.3 or 0.7.9. protocol.py writes the job that follows this text
\ in the same file, and reads the packets.
\
\ All of it is compiled before the submission is read, into a wordlist that is never searched
\ again. So nothing that the submission defines can change what these words mean.

warnings off  ' noop is dobacktrace  ' noop is store-backtrace
wordlist constant driver  driver >order definitions

[defined] rec-name constant recognizers?
recognizers? 0= [if]  : >link ( nt -- addr ) ;  [then]
: older ( nt -- nt' ) >link @ ;
: newest ( -- nt ) forth-wordlist wordlist-id @ ;
: hide ( nt -- ) name>string blank ;
: same? ( addr1 u1 addr2 u2 -- flag ) capscompare 0= ;
: inside? ( addr start u -- flag ) over + within ;

\ ---- The job: cells, counted bytes, and counted lists of them

variable cursor
: cell> ( -- x ) cursor @ @  cell cursor +! ;
: bytes> ( -- addr u ) cell> cursor @ swap  dup aligned cursor +! ;
: read-job ( -- ) source-id slurp-fid drop cursor ! ;

\ ---- Packets: a tag, how much has been printed, counted fields, and -1

1 constant ready     2 constant loaded      3 constant returned   4 constant threw
5 constant refused   6 constant unfinished  7 constant undefined  8 constant retired

s" packets" w/o create-file throw constant packets
variable scratch
: write ( addr u -- ) packets write-file drop ;
: >cell ( x -- ) scratch !  scratch cell write ;
: >bytes ( addr u -- ) dup >cell write ;
: >number-field ( x -- ) cell >cell >cell ;
: written ( file -- u ) dup flush-file drop  file-position 2drop ;
: packet ( tag -- ) >cell  stdout written >cell ;
: sent ( -- ) -1 >cell  packets flush-file drop ;
: stop ( -- ) sent 0 (bye) ;

\ ---- Bans. The built-in loses its name to a trap, which ends the process, so CATCH is no help.

variable traps  variable traps-end  variable last-trap
: refuse ( index -- ) refused packet >number-field stop ;
: trap ( nt index "name" -- ) create , , immediate  does> @ refuse ;
: built-in? ( nt -- flag ) forthstart traps @ within ;
: trap? ( nt -- flag ) traps @ traps-end @ within ;
: trap>body ( nt -- addr ) name>int >body ;
: ban { index addr u -- }
    addr u find-name dup built-in? 0= if drop exit then
    begin addr u find-name ?dup while hide repeat
    index addr u nextname trap ;

\ In 0.7.9 a prefix does the work of some words: ->x is TO x.
variable prefixes
: check-prefix { addr u -- }
    cursor @  prefixes @ cursor !
    cell> 0 ?do
        cell> bytes> dup u < >r addr u 2swap string-prefix? r> and if refuse else drop then
    loop  cursor ! ;
variable literals  \ the index of their ban, or -1
: number? { addr u -- flag }
    addr u s>number? nip nip  addr u >float if fdrop true or then ;
: check-literal ( addr u -- )
    literals @ 0< if 2drop else number? if literals @ refuse then then ;
: unlink-hidden ( -- )
    newest begin dup older ?dup while
        dup name>string drop c@ bl = if older over >link ! else nip then
    repeat drop ;
: read-bans ( -- )
    here traps !  cell> 0 ?do cell> bytes> ban loop  here traps-end !
    unlink-hidden  newest last-trap !
    cursor @ prefixes !  cell> 0 ?do cell> drop bytes> 2drop loop  cell> literals ! ;

\ ---- Names in a test's snippet mean its own definitions, the task's words, or built-ins.

2variable snippet   \ being interpreted; empty at other times
variable unread     \ a copy of it, in which each name is blanked once it has been looked up
variable load-end   \ the snippet's definitions lie above this
variable words#  variable task-words  \ name and nt of each
: task-word ( i -- addr ) 3 * cells task-words @ + ;

: find-task-word { addr u -- nt|0 }
    words# @ 0 ?do
        i task-word cell+ 2@ addr u same? if i task-word @ unloop exit then
    loop 0 ;
: find-built-in { addr u -- nt|0 }
    last-trap @ begin dup while dup name>string addr u same? 0= while older repeat then
    dup trap? if trap>body cell+ @ then ;
: copy-of ( addr -- addr' ) snippet 2@ drop - unread @ + ;
\ A name that came earlier and was not looked up went to a parsing word, such as : or CREATE.
: parsed-before? { addr u -- flag }
    addr copy-of unread @ ?do
        i 1- c@ bl <= i u + c@ bl <= and if
            i u addr u same? if true unloop exit then
        then
    loop false ;
: own? ( addr u nt -- flag ) load-end @ here 1+ within if parsed-before? else 2drop false then ;
: trust { addr u nt -- nt'|0 }
    nt built-in? addr u find-task-word 0= and if nt exit then
    addr u nt own? if nt exit then
    addr u find-task-word ?dup if exit then
    nt 0= if addr u forth-wordlist search-wordlist if drop else 0 exit then then
    addr u find-built-in ;

\ To ask whether a word exists is not to use it. What such a look-up finds is still only the trap.
: asker, ( "name" -- ) parse-name find-name , ;
create askers
asker, [defined]  asker, [undefined]  asker, defined  asker, [ifdef]  asker, [ifundef]
variable last-found
: asking? ( -- flag ) false  askers 5 cells bounds do i @ last-found @ = or cell +loop ;
: vet { addr u nt -- nt'|0 }
    addr snippet 2@ inside? if addr u nt trust  addr copy-of u blank exit then
    nt trap? if asking? 0= if nt trap>body @ refuse then then
    nt 0= if asking? 0= if addr u check-prefix  addr u check-literal then then  nt dup last-found ! ;

\ Put VET between the text interpreter and the dictionary. FIND-NAME itself is not vetted in 0.7.9.
recognizers? [if]
    : vetted { addr u -- translation }
        addr u rec-name dup translate-name = if drop else ?dup if exit then 0 then
        addr u rot vet dup if translate-name then ;
    \ REC-SCOPE would find the name that VET has just passed over.
    : scoped ( addr u -- translation ) over snippet 2@ inside? if rec-none else rec-scope then ;
    action-of rec-forth constant sequence
    variable vetted-sequence  sequence $@ vetted-sequence $!
    : substitute { new old -- } vetted-sequence $@ bounds do i @ old = if new i ! then cell +loop ;
    ' vetted ' rec-name substitute  ' scoped ' rec-scope substitute
    : vet-names ( -- ) vetted-sequence $@ sequence $!  sequence is rec-forth ;
    : plain-find ( addr u -- nt|0 ) find-name ;
[else]
    lookup @ constant search-order
    : plain-find ( addr u -- nt|0 ) search-order (search-wordlist) ;
    : vetted ( addr u wid -- nt|0 ) drop 2dup plain-find vet ;
    create vetted-methods  ' vetted ,  search-order @ cell+ 2@ , ,
    create vetted-order  vetted-methods , 0 , 0 , 0 ,
    : vet-names ( -- ) vetted-order lookup ! ;
[then]

\ ---- Loading

variable data-base  variable float-base
precision constant first-precision
: depth' ( -- n ) sp@ data-base @ swap - cell / ;
: fdepth' ( -- n ) float-base @ fp@ - 1 floats / ;
: clear ( i*x -- ) data-base @ sp!  float-base @ fp! ;
: check-stacks ( -- ) depth' 0< -4 and throw  fdepth' 0< -45 and throw ;
: ?finished ( -- ) state @ if unfinished packet stop then ;

: save-code ( -- )
    bytes> s" input" w/o create-file throw  dup >r write-file throw r> close-file throw ;
: read-words ( -- )
    cell> dup words# !  3 * cells allocate throw task-words !
    words# @ 0 ?do bytes> i task-word cell+ 2! loop ;
: find-words ( -- )
    words# @ 0 ?do
        i task-word cell+ 2@ plain-find  dup i task-word !
        dup 0= over built-in? or swap trap? or if undefined packet i >number-field stop then
    loop ;

\ MARKER would rebuild the hash table, which costs as much as the rest of a case many times over.
\ Hiding the earlier definitions and loading again leaves the submission just as fresh.
variable hidden
: forget-submission ( -- )
    newest begin dup hidden @ <> while dup hide older repeat drop  newest hidden !
    align here 2048 erase
    only forth also definitions  decimal  first-precision set-precision  <#  vet-names ;
: load ( -- ) s" ./input" included ?finished ;

\ ---- A case

2variable arena  2variable peeks  2variable test  2variable stack-in  2variable floats-in
: read-probe ( -- )
    bytes> arena 2!  bytes> stack-in 2!  bytes> floats-in 2!  bytes> peeks 2!  bytes> test 2! ;
: push-inputs ( -- i*x )
    stack-in 2@ bounds ?do i @  arena 2@ drop i cell+ @ and +  2 cells +loop
    floats-in 2@ bounds ?do i f@ 1 floats +loop ;

2variable lines
: next-line ( -- addr u )
    lines 2@ 2dup #lf scan  2dup dup 0<> negate /string lines 2!  nip - ;
: interpret-test ( i*x -- j*x )
    test 2@ save-mem drop unread !  test 2@ snippet 2!  test 2@ lines 2!
    here load-end !  definitions vet-names
    begin lines @ while next-line evaluate repeat ;
\ A word that drops its return address leaves CALL early, and DONE stays off.
variable done
: call ( i*x -- j*x )
    test @ if interpret-test else 0 task-word @ name>int execute then ?finished  done on ;

: touch ( addr u -- ) 2dup + 1- c@ drop  bounds u+do i c@ drop 4096 +loop ;
: readable? ( addr u -- flag ) ['] touch catch if 2drop false else true then ;
: stack-cell ( position -- x ) 1+ cells data-base @ swap - @ ;
: >peek { stack# position width length -- }
    position length 0< - stack# < if
        length 0< if position 1+ stack-cell else length then { count }
        count 1048576 u<= if
            position stack-cell count width * { addr u }
            u 0= if 0 >cell exit then
            addr u readable? if addr u >bytes exit then
        then
    then -2 >cell ;
variable stack#
: send-state ( i*x -- i*x )
    check-stacks  depth' stack# !  returned packet
    data-base @ stack# @ cells tuck - swap >bytes
    fdepth' dup floats >cell  0 ?do scratch f!  scratch 1 floats write loop
    arena 2@ >bytes
    peeks 2@ bounds ?do stack# @ i @ i cell+ @ i 2 cells + @ >peek  3 cells +loop sent ;

: load-only ( -- i*x ) forget-submission load  done on  send-state ;
: load-and-call ( -- i*x )
    forget-submission load  find-words  decimal  loaded packet sent
    clear push-inputs call  done @ if send-state then ;

: send-error ( code -- )
    decimal <#  threw packet  dup >number-field  stderr written >number-field
    ['] doerror catch if drop then  stderr written >number-field  sent ;
: attempt ( xt -- )
    >r clear  done off  r> catch  0 0 snippet 2!  postpone [
    ?dup if >r clear r> send-error else done @ 0= if 0 (bye) then then ;

\ Hidden definitions and earlier output take room from later cases. A new process takes over.
: worn? ( -- flag ) here traps-end @ - 262144 >  stdout written packets written max 1048576 > or ;
variable probes#
: main ( -- )
    read-job  sp@ data-base !  fp@ float-base !
    only forth also definitions  read-bans  newest hidden !  read-words  save-code
    cell> probes# !  ready packet sent
    probes# @ 0= if ['] load-only attempt then
    begin probes# @ while
        read-probe  ['] load-and-call attempt  -1 probes# +!
        worn? probes# @ and if retired packet stop then
    repeat 0 (bye) ;
main
