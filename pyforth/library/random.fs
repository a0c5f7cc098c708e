[undefined] random [if]  variable seed
: rnd ( -- x ) seed @ 272958469 * 1+ dup seed ! ;
: random ( n -- u ) rnd um* nip ;  [then]
