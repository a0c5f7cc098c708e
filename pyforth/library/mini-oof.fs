\ Classes with late binding, in a few words.
\
\ A class is a table: the size of an instance, the size of the table, and an execution token for
\ each method. An instance starts with the address of its class.

create object  1 cells ,  2 cells ,

: class ( parent -- parent table-size instance-size )  dup cell+ @  over @ ;

: method ( table-size1 instance-size "name" -- table-size2 instance-size )
    create  over ,  cell under+
  does> ( ... object -- ... )  @  over @ +  perform ;

: var ( table-size instance-size1 size "name" -- table-size instance-size2 )
    create  over ,  +
  does> ( object -- addr )  @ + ;

: end-class { parent table-size instance-size -- }
    create  instance-size ,  table-size ,
    table-size 2 cells ?do
        i parent cell+ @ < if parent i + @ else ['] noop then ,
    cell +loop ;

: >vt ( class "method" -- addr )  ' >body @ + ;
: bind ( class "method" -- xt )  >vt @ ;
: defines ( xt class "method" -- )  >vt ! ;
: :: ( class "method" -- )  bind compile, ;

: new { class -- object }  here  class @ allot  class over ! ;
