\ Loads the submission, runs each case on it, and reports what that left.

\ ---- Loading

variable data-base  variable float-base
precision constant first-precision
: depth' ( -- n ) sp@ data-base @ swap - cell / ;
: fdepth' ( -- n ) float-base @ fp@ - 1 floats / ;
\ DEPTH and .S count from SP0, so they do not see the guards that lie under it.
: set-floors ( cells floats -- )
    floats float-base @ swap - fp0 !  cells data-base @ swap - sp0 ! ;
: clear ( i*x -- ) data-base @ sp!  float-base @ fp!  0 0 set-floors ;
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
        dup 0= swap built-in? or if undefined packet i >number-field stop then
    loop ;

\ MARKER would rebuild the hash table, which costs as much as the rest of a case many times over.
\ Hiding the earlier definitions and loading again leaves the submission just as fresh.
variable hidden
: forget-submission ( -- )
    newest begin dup hidden @ <> while dup hide older repeat drop  newest hidden !
    align here 2048 erase
    only forth also definitions  decimal  first-precision set-precision  <#  vet-names ;
: load ( -- ) s" ./input" included ?finished ;

\ Where the job allows it, a copy of the loaded dictionary, with PAD, is put back in place of
\ loading again. That cannot undo a definition.
variable may-rewind  variable load-start  variable loaded-precision
2variable image  2variable last-loaded
: keep-image ( -- )
    may-rewind @ 0=  here load-start @ u< or  unused 2048 < or if exit then
    image cell+ @ free drop  load-start @ here 2048 + over - save-mem image 2!
    here latest last-loaded 2!  precision loaded-precision ! ;
: rewinds? ( -- flag ) here latest last-loaded 2@ d= ;
: rewind ( -- ) image 2@ load-start @ swap move  loaded-precision @ set-precision  <#  vet-names ;
: reload ( -- )
    0. last-loaded 2!  forget-submission  here load-start !  load find-words keep-image ;

\ ---- A case

2variable arena  2variable peeks  2variable test  2variable stack-in  2variable floats-in
2variable guards
\ As on pyforth, code that reads past its inputs finds zeros, and not the cases that follow.
: padded ( addr u -- addr' u )
    dup 2* 4160 + { addr u size }
    arena cell+ @ size resize throw  dup size erase  addr over u move  u ;
: read-probe ( -- )
    cell> cell> guards 2!
    bytes> padded arena 2!
    bytes> stack-in 2!  bytes> floats-in 2!  bytes> peeks 2!  bytes> test 2! ;
: push-inputs ( -- i*x )
    stack-in 2@ bounds ?do i @  arena 2@ drop i cell+ @ and +  2 cells +loop
    floats-in 2@ bounds ?do i f@ 1 floats +loop  guards 2@ set-floors ;

\ A word that drops its return address leaves CALL early, and DONE stays off.
variable done
: call ( i*x -- j*x )
    test @ if definitions vet-names  test 2@ interpret-test else 0 task-word @ name>int execute then
    ?finished  done on ;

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
    rewinds? if rewind else reload then  decimal  loaded packet sent
    clear push-inputs call  done @ if send-state then ;

: send-error ( code -- )
    decimal <#  threw packet  dup >number-field  stderr written >number-field
    ['] doerror catch if drop then  stderr written >number-field  sent ;
: attempt ( xt -- )
    >r clear  done off  r> catch  0 0 snippet 2!  postpone [
    ?dup if >r clear r> send-error else done @ 0= if 0 (bye) then then ;

variable first-here
\ Hidden definitions and earlier output take room from later cases. A new process takes over.
: worn? ( -- flag )
    here first-here @ - 262144 > rewinds? 0= and  stdout written packets written max 1048576 > or ;
\ The word with no name is what LATEST leads to.
: leave-room ( u -- ) noname create  unused swap - 0 max -8 and allot ;
variable probes#
: main ( -- )
    read-job  sp@ data-base !  fp@ float-base !
    only forth also definitions  hide-driver  read-bans  newest hidden !
    bytes> prefixes 2!  cell> literals !  bytes> numerals 2!  read-words  save-code
    cell> may-rewind !  cell> leave-room  here first-here !
    cell> probes# !  ready packet sent
    probes# @ 0= if ['] load-only attempt then
    begin probes# @ while
        read-probe  ['] load-and-call attempt  -1 probes# +!
        worn? probes# @ and if retired packet stop then
    repeat 0 (bye) ;
main
