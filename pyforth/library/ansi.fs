\ Colours and styles on an ANSI terminal. An attribute is the bits of its styles and two colours.

0 constant black  1 constant red    2 constant green  3 constant yellow
4 constant blue   5 constant brown  6 constant cyan   7 constant white

1 constant bold  2 constant underline  4 constant blink  8 constant invers

: >bg ( colour -- attribute )  4 lshift ;
: >fg ( colour -- attribute )  8 lshift ;
: bg> ( attribute -- colour )  4 rshift $f and ;
: fg> ( attribute -- colour )  8 rshift $f and ;

\ <A and A> join all the attributes between them.
: <a ( -- -1 0 )  -1 0 ;
: a> ( -1 x1 ... xn -- attribute )  begin over -1 <> while or repeat nip ;

: esc[ ( -- )  #esc emit  [char] [ emit ;
: pn ( n -- )  0 dec.r ;
: ;pn ( n -- )  [char] ; emit  pn ;

variable attr  -1 attr !

: (attr!) { attribute -- }
    attribute attr !  esc[ 0 pn
    attribute fg> ?dup if #30 + ;pn then
    attribute bg> ?dup if #40 + ;pn then
    attribute bold and if 1 ;pn then
    attribute underline and if 4 ;pn then
    attribute blink and if 5 ;pn then
    attribute invers and if 7 ;pn then  [char] m emit ;

defer attr!  ' (attr!) is attr!

: blackspace ( -- )  attr @ dup bg> black = if drop space else 0 attr! space attr! then ;
