\ Classes and interfaces with late binding, whose instances are structs.
\
\ Selectors are numbered across all classes and interfaces. Each of those has a table of methods by
\ that number, which grows as needed and holds 0 where there is no method. An instance starts with
\ the address of its class, so a class is its own method map.

struct
    cell% field object-map
end-struct object%

struct
    double% field class-methods
    cell% field class-parent
    cell% field class-wordlist
    double% field class-inst-size
end-struct class%

variable current-interface
variable selectors-size

: class->map ( class -- map ) ;

: no-method ( -- )  true abort" no method defined for this object/selector combination" ;

: method-at ( offset class -- xt )
    class-methods 2@ 2 pick u> if + @ ?dup if exit then else 2drop then  ['] no-method ;

: method! { xt offset class -- }
    class class-methods 2@  offset cell+ over - 0 max  dup >r extend-mem
    class class-methods 2!  r> erase
    xt  class class-methods 2@ drop offset +  ! ;

: copy-methods { source target -- }
    source class-methods 2@ 0 ?do
        dup i + @ ?dup if i target method! then
    cell +loop drop ;

\ Selectors

: <bind> ( class selector-xt -- xt )  >body @ swap method-at ;
: class-override! ( xt selector-xt map -- )  swap >body @ swap method! ;
: overrides ( xt "selector" -- )  ' current-interface @ class-override! ;

: selector ( "name" -- )
    create  selectors-size @ ,  cell selectors-size +!
  does> ( ... object -- ... )  @ over object-map @ method-at execute ;

: method ( xt "name" -- )  selector  latestxt current-interface @ class-override! ;

: bind' ( "class" "selector" -- xt )  ' execute ' <bind> ;
: bind ( ... "class" "selector" -- ... )  bind' execute ;
: [bind] ( "class" "selector" -- )  bind' compile, ; immediate
: current' ( "selector" -- xt )  current-interface @ ' <bind> ;
: [current] ( "selector" -- )  current' compile, ; immediate
: [parent] ( "selector" -- )  current-interface @ class-parent @ ' <bind> compile, ; immediate

\ Interfaces

: interface ( -- )  class% %allot  dup class% %size erase  current-interface ! ;
: end-interface-noname ( -- interface )  current-interface @ ;
: end-interface ( "name" -- )  end-interface-noname constant ;
: implementation ( interface -- )  current-interface @ copy-methods ;

\ Visibility

variable public-wordlist

: protected ( -- )
    current-interface @ class-wordlist @
    dup get-current <> if get-current public-wordlist ! then  set-current ;
: public ( -- )  public-wordlist @ set-current ;

: class>order ( class -- )
    dup class-parent @ ?dup if recurse then  class-wordlist @ >order ;
: class-previous ( class -- )  begin previous class-parent @ dup 0= until drop ;

\ Classes

: methods ( class -- )  dup current-interface !  class>order ;
: end-methods ( -- )  current-interface @ class-previous ;

: class { parent -- align size }
    interface  current-interface @ { child }
    parent child class-parent !  wordlist child class-wordlist !
    parent child copy-methods  child methods  parent class-inst-size 2@ ;

: end-class-noname ( align size -- class )
    current-interface @ class-inst-size 2!  end-methods
    get-current current-interface @ class-wordlist @ = if public then  current-interface @ ;
: end-class ( align size "name" -- )  end-class-noname constant ;

\ Methods that keep their receiver in `this`

0 value this
: to-this ( object -- )  to this ;

: enterm ( -- )  postpone this  postpone >r  postpone to-this ;
: leavem ( -- )  postpone r>  postpone to-this ;
: m: ( -- xt colon-sys )  :noname enterm ;
: :m ( "name" -- colon-sys )  : enterm ;
: exitm ( -- )  leavem  postpone exit ; immediate
: ;m ( colon-sys -- )  leavem  postpone ; ; immediate

: catch ( ... xt -- ... n )  this >r  catch  r> to-this ;

: create-inst ( align1 offset1 align size "name" -- align2 offset2 )
    get-current >r  current-interface @ class-wordlist @ set-current  create  r> set-current
    { outer offset alignment size }
    outer alignment naligned  offset alignment naligned dup ,  size + ;

: inst-var ( align1 offset1 align size "name" -- align2 offset2 )
    create-inst  does> ( -- addr )  @ this + ;
: inst-value ( align1 offset1 "name" -- align2 offset2 )
    cell% create-inst  does> ( -- x )  @ this + @ ;
: <to-inst> ( x xt -- )  >body @ this + ! ;
: [to-inst] ( "name" -- )
    ' >body @ postpone literal  postpone this  postpone +  postpone ! ; immediate

\ The ancestor of all classes

interface
wordlist current-interface @ class-wordlist !
object% current-interface @ class-inst-size 2!
' drop method construct ( ... object -- )
:noname ( object -- )  ." object:" dup .  ." class:" object-map @ . ;  method print
selector equal ( object1 object2 -- flag )
end-interface object

: init-object ( ... class object -- )  tuck object-map !  construct ;
: xt-new ( ... class xt -- object )
    over class-inst-size 2@ rot execute  dup >r init-object r> ;
: dict-new ( ... class -- object )  ['] %allot xt-new ;
: heap-new ( ... class -- object )  ['] %alloc xt-new ;
