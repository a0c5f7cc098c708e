\ A refused word leaves the dictionary. To look for it ends the process, so CATCH is no help.
\ Each has an entry: its index, its name token once that is found, and its counted name.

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
: hide-driver ( -- ) newest begin dup built-ins <> while dup hide older repeat drop ;
\ To run a marker rebuilds the hash table from the wordlists.
: rebuild-hash ( -- ) s" m" 2dup nextname marker find-name name>int execute ;
defer clear-vocabularies ( first -- )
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
