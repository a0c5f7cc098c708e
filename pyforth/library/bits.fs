\ Arrays of bits. Bit 0 is the lowest bit of the first byte.

: bits ( n -- mask )  1 swap lshift ;
: >bit ( addr n -- c-addr mask )  dup 3 rshift under+  7 and bits ;

: bit@ ( addr n -- flag )  >bit swap c@ and 0<> ;
: +bit ( addr n -- )  >bit over c@ or swap c! ;
: -bit ( addr n -- )  >bit invert over c@ and swap c! ;
: +bit@ ( addr n -- flag )  2dup bit@ -rot +bit ;
: -bit@ ( addr n -- flag )  2dup bit@ -rot -bit ;
: bit! ( flag addr n -- )  rot if +bit else -bit then ;

: bit-fill ( addr first count -- )  bounds ?do dup i +bit loop drop ;
: bit-erase ( addr first count -- )  bounds ?do dup i -bit loop drop ;
: bittype ( addr first count -- )  bounds ?do dup i bit@ if '+' else '-' then emit loop drop ;
