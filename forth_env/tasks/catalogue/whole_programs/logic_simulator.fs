\ An event-driven simulator of logic circuits, with four values and inertial delays.

\ A value is the set of levels that are driven, so the value of a net is its drivers' union.
0 constant floating
1 constant low
2 constant high
3 constant unknown

: value>char ( value -- c )  s" z01x" drop + c@ ;
: char>value ( c -- value )  >r s" z01x" r> scan nip 4 swap - ;
: sensed ( value -- value' )  dup floating = if drop unknown then ;

: inverted ( value -- value' )
  dup low = over high = or if unknown xor then ;

: both ( value1 value2 -- value )  2dup or low and -rot and high and or ;
: either ( value1 value2 -- value )  2dup or high and -rot and low and or ;

: differing ( value1 value2 -- value )
  2dup max unknown = if 2drop unknown else = if low else high then then ;

\ Nets. A set of nets is a mask.

26 constant net-count
create levels  net-count allot
create former  net-count allot   \ the levels before this moment
0 value named

: net-bit ( net -- mask )  1 swap lshift ;
: level@ ( net -- value )  levels + c@ ;

\ Drivers: the gates, and one for each net that the outside world sets

: output ( driver -- addr )  ;
: net-of ( driver -- addr )  cell+ ;
: behaviour ( gate -- addr )  2 cells + ;
: rise-delay ( gate -- addr )  3 cells + ;
: fall-delay ( gate -- addr )  4 cells + ;
: due ( gate -- addr )  5 cells + ;       \ when the pending change comes, or never
: wanted ( gate -- addr )  6 cells + ;    \ the value that it has, or is changing to
: sensitive ( gate -- addr )  7 cells + ; \ the set of its inputs
: inputs ( gate -- addr )  8 cells + ;    \ a counted list of nets
9 cells constant gate-size
1 40 lshift constant never

create gates  40 gate-size * allot
0 value gates-end
create outside  net-count allot

: input-net ( gate i -- net )  swap inputs + 1+ c@ ;
: input@ ( gate i -- value )  input-net level@ sensed ;

\ Behaviours give the value that a gate wants.

: combined { gate xt -- value }
  gate 0 input@  gate inputs c@ 1 ?do gate i input@ xt execute loop ;

: and-gate ( gate -- value )  ['] both combined ;
: or-gate ( gate -- value )  ['] either combined ;
: xor-gate ( gate -- value )  ['] differing combined ;
: nand-gate ( gate -- value )  and-gate inverted ;
: nor-gate ( gate -- value )  or-gate inverted ;

: chosen ( if-low if-high control -- value )
  case
    low of drop endof
    high of nip endof
    -rot over = 0= if drop unknown then swap
  endcase ;

: mux-gate { gate -- value }  gate 1 input@ gate 2 input@ gate 0 input@ chosen ;
: tri-gate { gate -- value }  floating gate 1 input@ gate 0 input@ chosen ;
: latch-gate { gate -- value }  gate wanted @ gate 1 input@ gate 0 input@ chosen ;

: former-input ( gate i -- value )  input-net former + c@ sensed ;

: clock-edge { gate -- value }
  \ High for a sure rise, unknown for a possible one, and low for none.
  gate 0 former-input gate 0 input@  2dup = if 2drop low exit then
  swap inverted both ;

: flip-flop { gate -- value }
  gate wanted @  gate 1 former-input  gate clock-edge chosen
  gate inputs c@ 3 = if low gate 2 input@ chosen then ;

\ Stimuli: a list in order of time, and then of the text

: later ( stimulus -- addr )  ;
: time-of ( stimulus -- addr )  cell+ ;
: setting ( stimulus -- addr )  2 cells + ;   \ a value and a net

create stimuli  100 4 * cells allot
0 value stimuli-end
variable agenda

: add-stimulus { time net level -- }
  stimuli-end dup 4 cells + to stimuli-end { s }
  time s time-of !  level net s setting 2!
  agenda begin dup @ if dup @ time-of @ time <= else false then while @ later repeat
  dup @ s later !  s swap ! ;

\ Reading

0 value scanned
0 value text-end

: peek ( -- c )  scanned text-end < if scanned c@ else 10 then ;
: take ( -- c )  peek  scanned 1+ to scanned ;
: more? ( -- flag )  take bl = ;
: numeral? ( c -- flag )  [char] 0 - 10 u< ;
: read-number ( -- n )  0 begin peek numeral? while 10 * take [char] 0 - + repeat ;
: read-word ( -- addr u )  scanned begin peek bl > while take drop repeat scanned over - ;
: read-net ( -- net )  take [char] a -  dup net-bit named or to named ;

: behaviour-named { text u -- xt }
  text u s" and" str= if ['] and-gate exit then
  text u s" or" str= if ['] or-gate exit then
  text u s" xor" str= if ['] xor-gate exit then
  text u s" nand" str= if ['] nand-gate exit then
  text u s" nor" str= if ['] nor-gate exit then
  text u s" mux" str= if ['] mux-gate exit then
  text u s" tri" str= if ['] tri-gate exit then
  text u s" latch" str= if ['] latch-gate exit then
  ['] flip-flop ;

: add-input { net gate -- }
  net gate inputs count + c!  gate inputs c@ 1+ gate inputs c!
  net net-bit gate sensitive @ or gate sensitive ! ;

: read-gate ( -- )
  gates-end dup gate-size + to gates-end { gate }
  gate gate-size erase
  unknown gate output !  unknown gate wanted !  never gate due !
  read-word behaviour-named gate behaviour !  take drop
  read-number gate rise-delay !  take drop
  read-number gate fall-delay !  take drop
  read-net gate net-of !
  begin more? while read-net gate add-input repeat ;

: read-stimuli ( -- )
  read-number begin more? while
    dup read-net take drop take char>value add-stimulus
  repeat drop ;

: read-circuit ( addr u -- )
  over + to text-end  to scanned
  gates to gates-end  stimuli to stimuli-end  0 agenda !  0 to named
  begin scanned text-end < while
    peek numeral? if read-stimuli else read-gate then
  repeat ;

\ Simulating

0 value now

: apply-stimuli ( -- )
  begin agenda @ dup if time-of @ now = then while
    agenda @ setting 2@ outside + c!  agenda @ later @ agenda !
  repeat ;

: drive ( gate -- )  dup output @ swap net-of @ levels + tuck c@ or swap c! ;

: update-nets ( -- )
  levels former net-count move  outside levels net-count move
  gates-end gates ?do
    i due @ now = if i wanted @ i output !  never i due ! then
    i drive
  gate-size +loop ;

: changed-nets ( -- mask )
  now 0= if named exit then
  0 net-count 0 do levels i + c@ former i + c@ <> if i net-bit or then loop ;

: .changes { nets -- }
  nets 0= if exit then
  now 0 .r
  nets 0 begin over while
    over 1 and if space dup [char] a + emit ." =" dup level@ value>char emit then
    1+ swap 2/ swap
  repeat 2drop cr ;

: delay-to { level gate -- n }
  gate rise-delay @ gate fall-delay @
  level case
    high of drop endof
    low of nip endof
    -rot min swap
  endcase ;

: schedule { level gate -- }
  level gate wanted @ = if exit then
  level gate wanted !
  level gate output @ = if never else level gate delay-to now + then gate due ! ;

: react { nets -- }
  gates-end gates ?do
    i sensitive @ nets and if i dup behaviour @ execute i schedule then
  gate-size +loop ;

: next-moment ( -- time )
  agenda @ if agenda @ time-of @ else never then
  gates-end gates ?do i due @ min gate-size +loop ;

: simulate-logic { text u last-time -- }
  text u read-circuit
  outside net-count erase  levels net-count unknown fill
  0 to now
  begin now last-time <= while
    apply-stimuli update-nets
    changed-nets dup .changes react
    next-moment to now
  repeat ;
