\ Runs one submission on gforth 0.7.3 or 0.7.9. protocol.py writes the job that follows this text
\ in the same file, and reads the packets.
\
\ All of it is compiled before the submission is read, and then taken out of the dictionary. So
\ nothing that the submission defines can change what these words mean, and it can name none.

warnings off  ' noop is dobacktrace  ' noop is store-backtrace
forth-wordlist wordlist-id @  here  constant driver-start  value built-ins

\ ---- What differs between gforths, chosen by the words that each has

[undefined] >link [if]  : >link ( nt -- addr ) ;  [then]
[defined] rec-nt [undefined] rec-name and [if]  ' rec-nt alias rec-name  [then]
[defined] rec-name constant recognizers?
\ Where each name has been used is on a list, which would lead to every word.
[defined] wheres [if]  : forget-uses ( -- ) wheres off ;  [else]  : forget-uses ;  [then]

: older ( nt -- nt' ) >link @ ;
: newest ( -- nt ) forth-wordlist wordlist-id @ ;
: hide ( nt -- ) name>string blank ;
: same? ( addr1 u1 addr2 u2 -- flag ) capscompare 0= ;
: inside? ( addr start u -- flag ) over + within ;
: built-in? ( nt -- flag ) forthstart driver-start within ;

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

\ ---- Bans. A refused word leaves the dictionary. To look for it ends the process, so CATCH is no
\ help. Each has an entry: its index, its name token once that is found, and its counted name.

2variable entries  2variable buckets
: refuse ( index -- ) refused packet >number-field stop ;
: entry-name ( entry -- addr u ) 2 cells + dup cell+ swap @ ;
: entry-size ( entry -- u ) 2 cells + @ aligned 3 cells + ;
: bucket ( addr u -- end start )
    7 * swap c@ bl or + 255 and cells buckets cell+ @ + 2@  entries cell+ @ tuck + >r + r> ;
: any-entry ( addr u -- entry|0 )
    dup if 2dup bucket 2swap 2>r
        begin 2dup > while
            dup entry-name 2r@ same? if nip 2rdrop exit then
            dup entry-size +
        repeat 2rdrop
    then 2drop 0 ;
: find-entry ( addr u -- entry|0 ) any-entry dup if dup cell+ @ 0<> and then ;

: ban ( entry -- )
    >r r@ entry-name find-name dup r@ cell+ !
    begin ?dup while hide r@ entry-name find-name repeat rdrop ;
: unlink-hidden ( wid -- )
    wordlist-id begin dup @ ?dup while
        dup name>string drop c@ bl = if >link dup @ swap off over ! else nip >link then
    repeat drop ;
\ Vocabularies outside the search order have namesakes of a task's banned words, which can stay.
\ In 0.7.9 they also have shell and foreign-code words, whose indexes start at FIRST.
recognizers? [if]
    : clear-vocabulary { first wid -- }
        wid wordlist-id @ begin ?dup while
            dup name>string any-entry ?dup if @ first >= if dup hide then then older
        repeat  wid unlink-hidden ;
    : clear-vocabularies { first -- }
        voclink begin @ ?dup while
            dup 0 wordlist-link -  dup forth-wordlist = over environment-wordlist = or
            if drop else first swap clear-vocabulary then
        repeat ;
[else]  ' drop alias clear-vocabularies  [then]
: hide-driver ( -- ) newest begin dup built-ins <> while dup hide older repeat drop ;
\ To run a marker rebuilds the hash table from the wordlists.
: rebuild-hash ( -- ) s" m" 2dup nextname marker find-name name>int execute ;
: read-bans ( -- )
    bytes> buckets 2!  bytes> entries 2!
    entries 2@ bounds begin 2dup > while dup ban dup entry-size + repeat 2drop
    cell> clear-vocabularies
    get-order 0 ?do dup forth-wordlist = if drop else unlink-hidden then loop
    forth-wordlist unlink-hidden  newest to built-ins  rebuild-hash  forget-uses ;

variable literals  \ the index of their ban, or -1
2variable numerals  \ those that the ban leaves, each between spaces
: number? ( addr u -- flag ) 2dup s>number? nip nip  -rot >float if fdrop true or then ;
: numeral? { addr u -- flag }
    numerals 2@ begin addr u search while
        over 1- c@ bl =  2 pick u + c@ bl = and if 2drop true exit then  1 /string
    repeat 2drop false ;
: check-literal ( addr u -- )
    literals @ 0< if 2drop exit then
    2dup number? -rot numeral? 0= and if literals @ refuse then ;

\ ---- Names in a test's snippet mean its own definitions, the task's words, or built-ins.

2variable snippet   \ being interpreted; empty at other times
variable unread     \ two copies of it; in the first, each name is blanked once it is looked up
variable load-end   \ the snippet's definitions lie above this
variable words#  variable task-words  \ name and nt of each
: task-word ( i -- addr ) 3 * cells task-words @ + ;

: find-task-word { addr u -- nt|0 }
    words# @ 0 ?do
        i task-word cell+ 2@ addr u same? if i task-word @ unloop exit then
    loop 0 ;
: find-built-in { addr u -- nt|0 }
    built-ins begin dup while dup name>string addr u same? 0= while older repeat then ;
: copy-of ( addr -- addr' ) snippet 2@ drop - unread @ + ;
\ The submission can write to the text that is being interpreted.
: from-snippet? ( addr u -- flag )
    over snippet 2@ inside? if over copy-of snippet @ + over str= else 2drop false then ;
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
    addr u find-entry ?dup if cell+ @ exit then
    nt 0= if addr u forth-wordlist search-wordlist if drop else 0 exit then then
    addr u find-built-in ;

\ To ask whether a word exists is not to use it. What such a look-up finds is only a trap.
: asker, ( "name" -- ) parse-name find-name , ;
create askers
asker, [defined]  asker, [undefined]  asker, defined  asker, [ifdef]  asker, [ifundef]
variable last-found  variable asked-for
: asking? ( -- flag )
    false  askers 5 cells bounds do i @ last-found @ = or cell +loop  last-found @ 0<> and ;
: trap ( -- ) asked-for @ refuse ; immediate  latest constant trap-name
defer check-prefix ( addr u -- )
: vet-missing ( addr u -- nt|0 )
    2dup find-entry ?dup if
        nip nip @ asking? 0= if refuse then  asked-for ! trap-name exit
    then
    asking? if 2drop else 2dup check-prefix check-literal then 0 ;
: vet ( addr u nt -- nt'|0 )
    >r 2dup from-snippet? if 2dup r> trust -rot swap copy-of swap blank exit then
    r> ?dup if nip nip else vet-missing then  dup last-found ! ;

\ Put VET between the text interpreter and the dictionary. FIND-NAME itself is not vetted in 0.7.9.
2variable prefixes
recognizers? [if]
    [undefined] rec-forth [if]  ' forth-recognize  [else]  ' rec-forth  [then]  constant interpreter
    interpreter defer@ constant sequence
    s" no such word" rec-name constant unknown
    variable plain-sequence   sequence $@ plain-sequence $!
    variable vetted-sequence  sequence $@ vetted-sequence $!
    : substitute { new old -- } vetted-sequence $@ bounds do i @ old = if new i ! then cell +loop ;
    : use-sequence ( addr -- ) $@ sequence $!  sequence interpreter defer! ;
    : vet-names ( -- ) vetted-sequence use-sequence ;

    \ A prefix does the work of some words: ->x is TO x.
    : recognized? ( addr u -- flag )
        plain-sequence use-sequence  2>r sp@ fp@ 2r> 2swap 2>r sequence execute unknown <>
        2r> fp! swap >r sp! r>  vet-names ;
    :noname { addr u -- }
        cursor @  prefixes cell+ @ cursor !
        cell> 0 ?do
            cell> addr u bytes> string-prefix? if
                addr u number? 0= if addr u recognized? if refuse then then
            then drop
        loop  cursor ! ; is check-prefix

    s" dup" rec-name nip constant name-translation
    : vetted ( addr u -- translation )
        2dup 2>r rec-name dup unknown = if drop 0 else
            dup name-translation <> if 2rdrop exit then drop
        then
        2r> rot vet ?dup if name-translation else unknown then ;
    \ REC-SCOPE would find the name that VET has just passed over.
    : scoped ( addr u -- translation ) 2dup from-snippet? if 2drop unknown else rec-scope then ;
    ' vetted ' rec-name substitute  ' scoped ' rec-scope substitute
    \ It picks any recognizer by name, as in name?dup, and so would go round these.
    [defined] rec-meta [if]  :noname 2drop unknown ; ' rec-meta substitute  [then]
    \ REC-ENV can be fetched from the sequence, and the translation that it gives holds GETENV.
    [defined] rec-env [if]
        :noname s" getenv" find-entry @ refuse ;  s" ${x}" rec-env nip nip
        2dup !  cell+ 2dup !  cell+ !
    [then]
    : plain-find ( addr u -- nt|0 ) find-name ;
[else]
    ' 2drop is check-prefix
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

2variable lines
: next-line ( -- addr u )
    lines 2@ 2dup #lf scan  2dup dup 0<> negate /string lines 2!  nip - ;
: interpret-test ( i*x -- j*x )
    test @ 2* allocate throw unread !  test 2@ unread @ swap 2dup 2>r move  2r> 2dup + swap move
    test 2@ snippet 2!  test 2@ lines 2!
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
