\ VET sees each name that the text interpreter looks up, with what the dictionary has for it.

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
    >r 2dup from-snippet? if r> vet-trusted exit then
    r> ?dup if nip nip else vet-missing then  dup last-found ! ;
2variable prefixes
