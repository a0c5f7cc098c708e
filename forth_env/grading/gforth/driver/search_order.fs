\ For a gforth without recognizers: VET takes the place of the search order.

' drop is clear-vocabularies
' 2drop is check-prefix
lookup @ constant search-order
: plain-find ( addr u -- nt|0 ) search-order (search-wordlist) ;
: vetted ( addr u wid -- nt|0 ) drop 2dup plain-find vet ;
create vetted-methods  ' vetted ,  search-order @ cell+ 2@ , ,
create vetted-order  vetted-methods , 0 , 0 , 0 ,
: vet-names ( -- ) vetted-order lookup ! ;
