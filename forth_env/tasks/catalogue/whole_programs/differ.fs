\ A unified diff, with marks under the characters that changed within a line.
\ One matcher serves for both: it compares two arrays of cells.

128 constant most-items

\ ---- The longest match in a box of two sequences

variable left-items
variable right-items
variable junk   \ the item that cannot start a match

: left@ ( i -- x ) cells left-items @ + @ ;
: right@ ( j -- x ) cells right-items @ + @ ;
: alike? ( i j -- flag ) right@ swap left@ = ;

2variable left-box    \ low high
2variable right-box

: in-box? ( i j -- flag ) right-box 2@ within swap left-box 2@ within and ;

\ Whether the two items pair up, and are junk or not as is wanted.
: pairs? { a b junk? -- flag }
  a b in-box? dup if drop a b alike? a left@ junk @ = junk? = and then ;

: run-length { a b junk? -- n }
  0 begin a over + over b + junk? pairs? while 1+ repeat ;

: run-before { a b junk? -- n }
  0 begin a over - 1- over b swap - 1- junk? pairs? while 1+ repeat ;

: longest-clean ( -- a b n )
  left-box 2@ drop right-box 2@ drop 0 { a b n }
  left-box 2@ swap ?do
    right-box 2@ swap ?do
      j i alike? if
        j i false run-length dup n > if to n  j to a  i to b else drop then
      then
    loop
  loop a b n ;

: longest-match ( -- a b n )
  longest-clean { a b n }
  a b true run-before { more }
  a more -  b more -  n more + a n + b n + true run-length + ;

\ ---- Edit scripts
\ A script is a count, then changes. A change replaces old-from..old-to by new-from..new-to.

4 cells constant /change
: script: ( "name" -- ) create most-items 1+ /change * cell+ allot ;
: #changes ( script -- n ) @ ;
: nth-change ( script n -- change ) /change * + cell+ ;
: old-part ( change -- from to ) 2@ ;
: new-part ( change -- from to ) 2 cells + 2@ ;
: part-size ( from to -- n ) swap - ;

: add-change { a0 a1 b0 b1 script -- }
  script dup #changes nth-change { change }
  a0 a1 change 2!  b0 b1 change 2 cells + 2!
  1 script +! ;

\ What lies between the matches comes out from left to right.
: find-changes { a0 a1 b0 b1 script -- }
  a0 a1 = b0 b1 = and if exit then
  a0 a1 left-box 2!  b0 b1 right-box 2!
  longest-match { a b n }
  n 0= if a0 a1 b0 b1 script add-change exit then
  a0 a b0 b script recurse
  a n + a1 b n + b1 script recurse ;

: compare-items { old #old new #new unwanted script -- }
  old left-items !  new right-items !  unwanted junk !
  0 script !  0 #old 0 #new script find-changes ;

\ ---- Lines, numbered so that equal lines get equal numbers

create line-texts most-items 2* 2* cells allot
variable #texts

: line-text ( n -- addr u ) 2* cells line-texts + 2@ ;

: line-number { addr u -- n }
  #texts @ 0 ?do i line-text addr u compare 0= if i unloop exit then loop
  addr u #texts @ 2* cells line-texts + 2!
  #texts @  1 #texts +! ;

: first-line { addr u -- rest u1 line u2 }
  addr u 10 scan { rest n }  rest n n 0> negate /string  addr u n - ;

: number-lines { addr u array -- n }
  0 addr u begin dup while
    first-line line-number 3 pick cells array + !
    rot 1+ -rot
  repeat 2drop ;

create old-lines most-items cells allot   variable #old-lines
create new-lines most-items cells allot   variable #new-lines
script: line-script

: old-line ( i -- addr u ) cells old-lines + @ line-text ;
: new-line ( j -- addr u ) cells new-lines + @ line-text ;

: compare-lines ( old u1 new u2 -- )
  0 #texts !
  new-lines number-lines #new-lines !
  old-lines number-lines #old-lines !
  old-lines #old-lines @ new-lines #new-lines @ s" " line-number line-script compare-items ;

\ ---- Marks within a line

create old-chars most-items cells allot
create new-chars most-items cells allot
create marks most-items allot
script: char-script

: spread-out { addr u array -- array u } u 0 ?do addr i + c@ array i cells + ! loop array u ;

: compare-chars { old u1 new u2 -- }
  old u1 old-chars spread-out  new u2 new-chars spread-out  bl char-script compare-items ;

: changed-chars ( -- n )
  0 char-script #changes 0 ?do
    char-script i nth-change dup old-part part-size swap new-part part-size + +
  loop ;

: similar? { old u1 new u2 -- flag }
  old u1 new u2 compare-chars  changed-chars 5 * u1 u2 + 2* <= ;

: replaces? ( change -- flag ) dup old-part <> swap new-part <> and ;

: .marks { side lone-mark -- }
  marks most-items blank
  char-script #changes 0 ?do
    char-script i nth-change { change }
    change side execute over - swap marks + swap
    change replaces? if '^' else lone-mark then fill
  loop
  marks most-items -trailing dup if '?' emit type cr else 2drop then ;

\ ---- Hunks

variable margin   \ lines of context

: line-change ( n -- change ) line-script swap nth-change ;
: gap-after ( n -- lines ) dup line-change old-part nip swap 1+ line-change old-part drop swap - ;

: hunk-end ( first -- last )
  begin
    dup 1+ line-script #changes < dup if drop dup gap-after margin @ 2* <= then
  while 1+ repeat ;

: .old-lines { from end prefix -- } end from ?do prefix emit i old-line type cr loop ;
: .new-lines { from end prefix -- } end from ?do prefix emit i new-line type cr loop ;

: one-for-one? ( change -- flag ) dup old-part part-size 1 = swap new-part part-size 1 = and ;

: marked? { change -- flag }
  change one-for-one? dup if
    drop change old-part drop old-line change new-part drop new-line similar?
  then ;

: .change { change -- }
  change marked? { marked }
  change old-part '-' .old-lines  marked if ['] old-part '-' .marks then
  change new-part '+' .new-lines  marked if ['] new-part '+' .marks then ;

: .range { from end -- }
  end from - { n }
  n if from 1+ else from then 0 .r
  n 1 <> if ',' emit n 0 .r then ;

\ The lines of one side that a hunk covers.
: extent { first last side size -- from end }
  first line-change side execute drop margin @ - 0 max
  last line-change side execute nip margin @ + size min ;

: .hunk { first last -- }
  first last ['] old-part #old-lines @ extent { from end }
  ." @@ -" from end .range
  ."  +" first last ['] new-part #new-lines @ extent .range ."  @@" cr
  from last 1+ first do
    i line-change old-part -rot bl .old-lines
    i line-change .change
  loop end bl .old-lines ;

: print-diff ( old u1 new u2 context -- )
  margin !  compare-lines
  0 begin dup line-script #changes < while
    dup hunk-end tuck .hunk 1+
  repeat drop ;
