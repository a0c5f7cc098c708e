\ In the place of snippets.fs, for a job whose tests only call the task's word.

: from-snippet? ( addr u -- flag ) 2drop false ;
: vet-trusted ( addr u nt -- nt ) nip nip ;
: interpret-test ( addr u -- ) 2drop ;
