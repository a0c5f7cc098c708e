\ The legal moves of a chess position, in algebraic notation.
\ A square is 16 * rank + file, so one that is off the board has a bit of $88 set.
\ A piece is its letter, and an empty square holds 0.

128 constant board-size
board-size 48 + constant position-size

\ Playing a move copies the position, so that taking it back is trivial.
create positions  3 position-size * allot
0 value board
2variable rights   \ the castling field of the text

: piece@ ( square -- c )  board + c@ ;
: piece! ( c square -- )  board + c! ;
: mover ( -- addr )  board board-size + ;   \ 0 for White, 32 for Black
: passed ( -- addr )  mover 1+ ;            \ the en passant square
$88 constant nowhere

\ A counted list of every square that has had a piece, to save searching the board.
: roster ( -- addr )  board board-size + 2 + ;
: enrol ( square -- )  roster count + c!  roster c@ 1+ roster c! ;
: place-piece ( c square -- )  dup enrol piece! ;

: on-board? ( square -- flag )  $88 and 0= ;
: file-of ( square -- n )  7 and ;
: rank-of ( square -- n )  4 rshift ;
: kind-at ( square -- letter )  piece@ $df and ;
: ours ( letter -- c )  mover c@ or ;
: theirs ( letter -- c )  ours 32 xor ;
: enemy? ( square -- flag )  piece@ dup if 32 and mover c@ <> then ;
: onward ( -- step )  mover c@ if -16 else 16 then ;
: home-rank ( -- square )  mover c@ if $70 else 0 then ;
: change-sides ( -- )  0 theirs mover c! ;

create straight  1 , -1 , 16 , -16 ,
create diagonal  15 , -15 , 17 , -17 ,
create leaps  14 , -14 , 18 , -18 , 31 , -31 , 33 , -33 ,

\ Attacks

\ For each difference of two squares: a bit for every piece that could attack across it on an
\ empty board, and the step that it would take.
create attack-table  239 2* cells allot
attack-table 239 2* cells erase

: attackers ( difference -- addr )  119 + 2* cells attack-table + ;
: attack-step ( difference -- addr )  attackers cell+ ;
: piece-bit ( c -- mask )  63 and 1 swap lshift ;

: note-attack { difference step piece -- }
  difference attackers @ piece piece-bit or difference attackers !
  step difference attack-step ! ;

: note-lines { steps n far letter -- }
  steps n cells bounds do
    far 1+ 1 do
      j @ i * j @ 2dup letter note-attack letter 32 or note-attack
    loop
  cell +loop ;

straight 4 7 char R note-lines   diagonal 4 7 char B note-lines
straight 4 7 char Q note-lines   diagonal 4 7 char Q note-lines
straight 4 1 char K note-lines   diagonal 4 1 char K note-lines
leaps 8 1 char N note-lines
15 dup char P note-attack   -15 dup char p note-attack
17 dup char P note-attack   -17 dup char p note-attack

: clear-between? { from square -- flag }
  square from - attack-step @ { step }
  from begin step + dup square <> while
    dup piece@ if drop false exit then
  repeat drop true ;

: attacked? { square -- flag }
  roster count bounds do
    i c@ piece@ piece-bit  square i c@ - attackers @ and if
      i c@ enemy? if i c@ square clear-between? if true unloop exit then then
    then
  loop false ;

: king-square ( c -- square )  board board-size rot scan drop board - ;
: in-check? ( -- flag )  [char] K ours king-square attacked? ;

\ Moves

: >move ( from to promotion -- move )  8 lshift or 8 lshift or ;
: origin ( move -- square )  255 and ;
: target ( move -- square )  8 rshift 255 and ;
: promotion ( move -- letter|0 )  16 rshift ;
: distance ( move -- n )  dup target swap origin - abs ;
: pawn-move? ( move -- flag )  origin kind-at [char] P = ;
: castling? ( move -- flag )  dup origin kind-at [char] K =  swap distance 2 = and ;
: en-passant? ( move -- flag )  dup pawn-move?  swap target passed c@ = and ;
: carry ( from to -- )  over piece@ swap place-piece  0 swap piece! ;

: move-rook ( king's-target -- )
  dup file-of 6 = if dup 1+ swap 1- else dup 2 - swap 1+ then carry ;

: play { m -- }
  board  dup position-size + dup to board  position-size move
  m en-passant? if 0 m target onward - piece! then
  m castling? if m target move-rook then
  m pawn-move? m distance 32 = and if m origin onward + else nowhere then passed c!
  m origin m target carry
  m promotion ?dup if ours m target piece! then ;

: take-back ( -- )  board position-size - to board ;
: legal? ( move -- flag )  play in-check? 0= take-back ;

\ Generating moves, legal or not

create moves  600 cells allot
0 value moves-end

: keep ( move -- )  moves-end !  moves-end cell+ to moves-end ;
: offer ( from to -- )  0 >move keep ;

: follow { from step far -- }
  from begin step + dup on-board? while
    dup piece@ 0= over enemy? or if from over offer then
    dup piece@ far 0= or if drop exit then
  repeat drop ;

: radiate { from steps n far -- }
  n 0 do from steps i cells + @ far follow loop ;

: offer-pawn { from square -- }
  square onward + on-board? if from square offer exit then
  s" QRBN" bounds do from square i c@ >move keep loop ;

: pawn-capture { from square -- }
  square on-board? if
    square enemy? square passed c@ = or if from square offer-pawn then
  then ;

: pawn-moves { from -- }
  from onward + { next-square }
  from next-square 1- pawn-capture
  from next-square 1+ pawn-capture
  next-square piece@ if exit then
  from next-square offer-pawn
  from onward - $70 and home-rank = if
    next-square onward + piece@ 0= if from next-square onward + offer then
  then ;

: piece-moves { from -- }
  from kind-at case
    [char] P of from pawn-moves endof
    [char] N of from leaps 8 false radiate endof
    [char] B of from diagonal 4 true radiate endof
    [char] R of from straight 4 true radiate endof
    from straight 4 from kind-at [char] Q = radiate
    from diagonal 4 from kind-at [char] Q = radiate
  endcase ;

: plain-moves ( -- )
  roster count bounds do
    i c@ piece@ if i c@ enemy? 0= if i c@ piece-moves then then
  loop ;

: offer-castling { letter step gap -- }
  home-rank 4 + { king }
  rights 2@ letter ours scan nip 0= if exit then
  gap 1+ 1 do king i step * + piece@ if unloop exit then loop
  in-check? king step + attacked? or if exit then
  king  king step 2* +  offer ;

: legal-moves ( -- )
  moves to moves-end  plain-moves
  [char] K 1 2 offer-castling
  [char] Q -1 3 offer-castling
  moves-end moves  moves to moves-end
  ?do i @ legal? if i @ keep then cell +loop ;

: can-escape? ( -- flag )
  moves-end { start }  plain-moves
  false  moves-end start ?do
    i @ legal? if 0= leave then
  cell +loop
  start to moves-end ;

\ Notation. A move's text is packed into a cell, first character highest, so texts sort as numbers.

0 value spelling
: letter, ( c -- )  spelling 8 lshift or to spelling ;
: letters, ( addr u -- )  bounds do i c@ letter, loop ;
: file, ( square -- )  file-of [char] a + letter, ;
: rank, ( square -- )  rank-of [char] 1 + letter, ;

: rivals? ( move1 move2 -- flag )
  \ They go to the same square.
  origin swap origin  2dup <> -rot  piece@ swap piece@ = and ;

: disambiguate { m -- }
  false false false { rival same-file same-rank }
  moves-end moves do
    m i @ xor $ff00 and if false else m i @ rivals? then if
      true to rival
      i @ origin file-of m origin file-of = same-file or to same-file
      i @ origin rank-of m origin rank-of = same-rank or to same-rank
    then
  cell +loop
  rival same-file 0= same-rank or and if m origin file, then
  same-file if m origin rank, then ;

: plain-move, { m -- }
  m target piece@ m en-passant? or { captures }
  m pawn-move? if
    captures if m origin file, then
  else
    m origin kind-at letter,  m disambiguate
  then
  captures if [char] x letter, then
  m target file,  m target rank,
  m promotion ?dup if [char] = letter, letter, then ;

: check, ( move -- )
  play change-sides
  in-check? if can-escape? if [char] + else [char] # then letter, then
  take-back ;

: spelled { m -- text }
  0 to spelling
  m castling? if
    s" O-O" letters,  m target file-of 2 = if s" -O" letters, then
  else m plain-move, then
  m check,
  spelling begin dup 48 rshift 0= while 8 lshift repeat ;

: .spelled ( text -- )
  begin dup 48 rshift 255 and ?dup while emit 8 lshift repeat drop space ;

create texts  300 cells allot

: insert-text { text slot -- }
  begin slot texts > if slot cell - @ text > else false then while
    slot cell - @ slot !  slot cell - to slot
  repeat text slot ! ;

\ The position's text

: next-part ( addr u -- addr' u' part u )
  2dup bl scan  2swap 2 pick -  2swap bl skip 2swap ;

: read-board ( addr u -- )
  $70 -rot bounds do
    i c@ [char] / = if 24 - else
    i c@ [char] 9 < if i c@ [char] 0 - + else
    i c@ over place-piece 1+ then then
  loop drop ;

: read-square ( addr u -- square )
  1 = if drop nowhere exit then
  dup c@ [char] a -  swap 1+ c@ [char] 1 - 16 * + ;

: read-position ( addr u -- )
  positions to board  board position-size erase
  next-part read-board
  next-part drop c@ [char] b = 32 and mover c!
  next-part rights 2!
  read-square passed c! ;

: chess-moves ( addr u -- )
  read-position legal-moves
  moves-end moves - { size }
  size 0= if in-check? if ." checkmate" else ." stalemate" then then
  size 0 ?do moves i + @ spelled texts i + insert-text cell +loop
  texts size bounds ?do i @ .spelled cell +loop ;
