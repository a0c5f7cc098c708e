\ For a gforth that has recognizers: VET takes the place of the one that finds names. FIND-NAME
\ itself is not vetted.

[undefined] rec-name [if]  ' rec-nt alias rec-name  [then]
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

\ Vocabularies outside the search order have namesakes of a task's banned words, which can stay.
\ They also have shell and foreign-code words, whose indexes start at FIRST.
: clear-vocabulary { first wid -- }
    wid wordlist-id @ begin ?dup while
        dup name>string any-entry ?dup if @ first >= if dup hide then then older
    repeat  wid unlink-hidden ;
:noname { first -- }
    voclink begin @ ?dup while
        dup 0 wordlist-link -  dup forth-wordlist = over environment-wordlist = or
        if drop else first swap clear-vocabulary then
    repeat ; is clear-vocabularies
