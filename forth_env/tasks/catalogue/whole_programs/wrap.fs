\ Paragraph filling. The text is tidied, cut into chunks, and packed into lines.

variable line-width
variable first-indent
variable later-indent
variable most-lines   \ 0 for any number
variable chosen

: option? ( mask -- flag ) chosen @ and 0<> ;
: break-long? ( -- flag ) 1 option? ;
: break-hyphens? ( -- flag ) 2 option? ;
: space-sentences? ( -- flag ) 4 option? ;

\ ---- Tidying: every kind of white space becomes spaces

create tidy 4096 allot
variable #tidy
variable text-column

: add-char ( c -- ) tidy #tidy @ + c!  1 #tidy +!  1 text-column +! ;
: add-tab ( -- ) begin bl add-char text-column @ 7 and 0= until ;

: tidy-char ( c -- )
  case
    9 of add-tab endof
    10 of bl add-char 0 text-column ! endof
    dup add-char
  endcase ;

: tidy-text ( addr u -- ) 0 #tidy !  0 text-column !  bounds ?do i c@ tidy-char loop ;

\ ---- Kinds of character, by position. Beyond the text's ends there is a 0.

: char-at ( at -- c ) dup #tidy @ u< if tidy + c@ else drop 0 then ;
: one-of? ( c addr u -- flag ) rot scan nip 0<> ;
: lower-case? ( c -- flag ) 'a' - 26 u< ;

: blank-at? ( at -- flag ) char-at bl = ;
: hyphen-at? ( at -- flag ) char-at '-' = ;
: letter-at? ( at -- flag ) char-at dup 32 or lower-case? swap '_' = or ;
: wordy-at? ( at -- flag ) dup letter-at? swap char-at '0' - 10 u< or ;
: closing-at? ( at -- flag ) dup wordy-at? swap char-at s\" !\"'&.,?" one-of? or ;

\ ---- Where a chunk ends

: past-blanks ( at -- at' ) begin dup blank-at? while 1+ repeat ;
: past-hyphens ( at -- at' ) begin dup hyphen-at? while 1+ repeat ;

: dash-at? { at -- flag }
  at past-hyphens at - 2 < if false exit then
  at 1- closing-at? at past-hyphens wordy-at? and ;

: syllable-before? { at -- flag }
  at 1- letter-at?
  at 2 - letter-at?  at 2 - hyphen-at? at 3 - letter-at? and  or and ;

: syllable-after? { at -- flag }
  at 1+ letter-at?
  at 2 + dup hyphen-at? - letter-at? and ;

: joint-at? { at -- flag }
  at hyphen-at? dup if drop at syllable-before? at syllable-after? and then ;

: word-ends? { at -- flag }
  at char-at bl <= if true exit then
  break-hyphens? dup if drop at 1- joint-at? at dash-at? or then ;

: chunk-end { at -- at' }
  at blank-at? if at past-blanks exit then
  break-hyphens? at dash-at? and if at past-hyphens exit then
  at begin 1+ dup word-ends? until ;

\ ---- The chunks, each an address and a length

create chunks 1000 2* cells allot
variable #chunks

: chunk ( n -- addr ) 2* cells chunks + ;
: chunk-size ( n -- u ) chunk @ ;
: blank-chunk? ( n -- flag ) chunk 2@ drop c@ bl = ;
: add-chunk ( addr u -- ) #chunks @ chunk 2!  1 #chunks +! ;

: cut-chunks ( -- )
  0 #chunks !
  0 begin dup #tidy @ < while
    dup chunk-end tuck over - swap tidy + swap add-chunk
  repeat drop ;

: last-char ( addr u -- c ) dup 0> if + 1- c@ else 2drop 0 then ;

: sentence-end? ( addr u -- flag )
  2dup last-char s\" \"'" one-of? +
  2dup last-char s" .!?" one-of? -rot 1- last-char lower-case? and ;

create two-spaces bl c, bl c, align

: space-sentences ( -- )
  #chunks @ 1 max 1 ?do
    i blank-chunk? i chunk-size 1 = and if
      i 1- chunk 2@ sentence-end? if two-spaces 2 i chunk 2! then
    then
  loop ;

\ ---- The line that is being packed, as a stack of pieces

create pieces 200 2* cells allot
variable #pieces
variable filled       \ their total length
variable next-chunk
variable #lines       \ how many have been put out

: piece ( n -- addr ) 2* cells pieces + ;
: top-piece ( -- addr u ) #pieces @ 1- piece 2@ ;
: push-piece ( addr u -- ) dup filled +!  #pieces @ piece 2!  1 #pieces +! ;
: pop-piece ( -- ) top-piece nip negate filled +!  -1 #pieces +! ;
: ends-blank? ( -- flag ) #pieces @ dup if drop top-piece drop c@ bl = then ;

: indentation ( -- n ) #lines @ if later-indent else first-indent then @ ;
: capacity ( -- n ) line-width @ indentation - ;
: room ( -- n ) capacity filled @ - ;
: chunks-left ( -- n ) #chunks @ next-chunk @ - ;
: coming-size ( -- u ) chunks-left dup if drop next-chunk @ chunk-size then ;
: take-chunk ( -- ) next-chunk @ chunk 2@ push-piece  1 next-chunk +! ;

\ Break after the last hyphen that fits, if anything else comes before it.
: break-point { addr n -- n' }
  break-hyphens? 0= if n exit then
  addr n '-' skip nip n swap - { leading }
  n begin dup leading > while
    dup addr + 1- c@ '-' = if exit then 1-
  repeat drop n ;

: take-part ( -- )
  next-chunk @ chunk { slot }
  slot 2@ drop dup room break-point { addr n }
  addr n push-piece  slot 2@ n /string slot 2! ;

: take-too-long ( -- )
  break-long? if
    room 0> if take-part then
  else
    #pieces @ 0= if take-chunk then
  then ;

: pack-line ( -- )
  0 #pieces !  0 filled !
  #lines @ 0> next-chunk @ blank-chunk? and if 1 next-chunk +! then
  begin coming-size 1 room 1+ within while take-chunk repeat
  coming-size capacity > if take-too-long then
  ends-blank? if pop-piece then ;

\ ---- Output. A line is held back, since the ellipsis may have to join it.

create held-line 600 allot
variable #held

: hold-text ( addr u -- ) tuck held-line #held @ + swap move  #held +! ;
: .held ( -- ) #lines @ if held-line #held @ type cr then ;

: start-line ( -- )
  .held  held-line indentation blank  indentation #held !  1 #lines +! ;

: put-line ( -- ) start-line #pieces @ 0 do i piece 2@ hold-text loop ;

: ellipsis ( -- addr u ) s"  [...]" ;

: fits-on-held? ( -- flag )
  #lines @ 0> held-line #held @ -trailing nip ellipsis nip + line-width @ <= and ;

: put-ellipsis ( -- )
  begin ends-blank? room ellipsis nip < or #pieces @ and while pop-piece repeat
  #pieces @ if put-line ellipsis hold-text exit then
  fits-on-held? if held-line #held @ -trailing nip #held !  ellipsis hold-text exit then
  start-line ellipsis 1 /string hold-text ;

: nothing-follows? ( -- flag )
  chunks-left 1 = if next-chunk @ blank-chunk? else chunks-left 0= then ;

: cut-short? ( -- flag ) #lines @ 1+ most-lines @ =  nothing-follows? room 0>= and 0= and ;

: put-lines ( -- )
  0 next-chunk !  0 #lines !
  begin chunks-left while
    pack-line
    #pieces @ if cut-short? if put-ellipsis exit then put-line then
  repeat ;

: wrap-text ( addr u width first later lines options -- )
  chosen !  most-lines !  later-indent !  first-indent !  line-width !
  tidy-text cut-chunks
  space-sentences? if space-sentences then
  put-lines .held ;
