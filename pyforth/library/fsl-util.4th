\ What the programs of the Forth Scientific Library take for granted: private words, arrays and
\ matrices, vectored words, and a frame of float locals.

s" gforth" environment? drop s" 0.7.3" str= [if]
    cr .( FSL-UTIL          V1.17c        12 February 2004  EFC, KM )
[then]

false value test-code?
false value ?test-code
true constant has-memory-words?

[undefined] cell- [if]  : cell- ( addr1 -- addr2 )  cell - ;  [then]
: -frot ( F: r1 r2 r3 -- r3 r1 r2 )  frot frot ;
: f2dup ( F: r1 r2 -- r1 r2 r1 r2 )  fover fover ;
: f2drop ( F: r1 r2 -- )  fdrop fdrop ;
1 s>d d>f fconstant f1.0

: dxor ( d1 d2 -- d3 )  rot xor -rot xor swap ;
: dor ( d1 d2 -- d3 )  rot or -rot or swap ;
: dand ( d1 d2 -- d3 )  rot and -rot and swap ;
: sd* ( n d1 -- d2 )  >r over um* rot r> * + ;

: % ( "number" -- ) ( F: -- r )
    parse-name >float 0= abort" NAN"  state @ if postpone fliteral then ; immediate

\ Private words

wordlist constant hidden-wordlist
: reset-search-order ( -- )  forth-wordlist 1 set-order  forth-wordlist set-current ;
: reset_search_order ( -- )  reset-search-order ;
: public: ( -- )  forth-wordlist hidden-wordlist 2 set-order  forth-wordlist set-current ;
: private: ( -- )  public:  hidden-wordlist set-current ;

\ Vectored words

: v: ( "name" -- )  create ['] noop ,  does> perform ;
: defines ( xt "name" -- )
    ' >body  state @ if postpone literal postpone ! else ! then ; immediate
: use( ( "name" -- xt )  '  state @ if postpone literal then ; immediate
: & ( "name" -- xt )  postpone use( ; immediate

\ The size of an element lies in the cell before an array. A matrix has its width before that.
\ A dynamic one holds the address of the array that it stands for.

1 cells constant integer
2 cells constant double
1 cells constant pointer

: array ( n size "name" -- )  create dup , * allot  does> cell+ ;
: matrix ( rows columns size "name" -- )  create over , dup , * * allot  does> 2 cells + ;
: marray ( n size "name" -- )  array ;
: mmatrix ( rows columns size "name" -- )  matrix ;
: darray ( size "name" -- )  create 0 , ,  does> @ cell+ ;
: dmarray ( size "name" -- )  darray ;
: dmatrix ( size "name" -- )  darray ;
: &! ( addr xt -- )  >body swap cell- swap ! ;

: } ( addr1 i -- addr2 )  over cell- @ * + ;
: }} ( addr1 i j -- addr2 )  >r over 2 cells - @ * r> + } ;

variable print-width  6 print-width !
: ?new-row ( i -- )  dup if print-width @ mod 0= if cr then else drop then ;

: }iprint ( n addr -- )  swap 0 ?do  i ?new-row  dup i } @ .  loop drop ;
: }fprint ( n addr -- )  swap 0 ?do  i ?new-row  dup i } f@ f.  loop drop ;
: }fcopy ( source target n -- )  0 ?do  over i } f@  dup i } f!  loop 2drop ;
: }fput ( n addr -- ) ( F: r1 ... rn -- )  swap 1- 0 swap do  dup i } f!  -1 +loop drop ;

: }}iprint ( rows columns addr -- )
    rot 0 ?do  over 0 ?do dup j i }} @ . loop cr  loop 2drop ;
: }}fprint ( rows columns addr -- )
    rot 0 ?do  over 0 ?do dup j i }} f@ f. loop cr  loop 2drop ;
: }}fcopy ( source target rows columns -- )
    swap 0 ?do  dup 0 ?do  2 pick j i }} f@  over j i }} f!  loop loop drop 2drop ;
: }}fput ( rows columns addr -- ) ( F: r1 ... rn -- )
    rot 1- 0 swap do  over 1- 0 swap do  dup j i }} f!  -1 +loop -1 +loop 2drop ;

\ FRAME| a b | takes floats into the locals a to h, a from the top, until |FRAME.
\ Frames nest, and lie at the end of the dictionary.

8 constant /flocals
: (frame) ( n -- ) ( F: rn ... r1 -- )
    falign here  /flocals floats allot  swap 0 ?do dup i floats + f! loop drop ;
: |frame ( -- )  /flocals floats negate allot ;
: frame| ( "names |" -- )
    0 begin parse-name dup while s" |" compare while 1+ repeat else 2drop then
    postpone literal  postpone (frame) ; immediate

: frame-slot ( i -- addr )  /flocals - floats here + ;
: flocal: ( i "name" -- )  create ,  does> @ frame-slot f@ ;
: &flocal: ( i "name" -- )  create ,  does> @ frame-slot ;
0 &flocal: &a  1 &flocal: &b  2 &flocal: &c  3 &flocal: &d
4 &flocal: &e  5 &flocal: &f  6 &flocal: &g  7 &flocal: &h
0 flocal: a  1 flocal: b  2 flocal: c  3 flocal: d  4 flocal: e  5 flocal: f  6 flocal: g  7 flocal: h
