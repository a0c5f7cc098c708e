\ Names in a test's snippet mean its own definitions, the task's words, or built-ins.

variable unread     \ two copies of it; in the first, each name is blanked once it is looked up
variable load-end   \ the snippet's definitions lie above this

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
: vet-trusted ( addr u nt -- nt'|0 ) >r 2dup r> trust -rot swap copy-of swap blank ;

2variable lines
: next-line ( -- addr u )
    lines 2@ 2dup #lf scan  2dup dup 0<> negate /string lines 2!  nip - ;
: interpret-test ( i*x addr u -- j*x )
    2dup snippet 2!  2dup lines 2!
    dup 2* allocate throw unread !  unread @ swap 2dup 2>r move  2r> 2dup + swap move
    here load-end !  begin lines @ while next-line evaluate repeat ;
