\ The dates of a recurrence rule. A day is a number, and day 0 is a Monday.

\ ---- The Gregorian calendar

: leap? { year -- flag } year 4 mod 0=  year 100 mod 0<> year 400 mod 0= or  and ;

: new-year ( year -- day ) 1- { n } n 365 * n 4 / + n 100 / - n 400 / + ;

create days-before
  0 , 31 , 59 , 90 , 120 , 151 , 181 , 212 , 243 , 273 , 304 , 334 , 365 ,

\ A month is counted from January of the year 0.
: month-start ( month -- day )
  12 /mod { n year }
  year new-year n cells days-before + @ +  n 1 > year leap? and - ;

: year-of { day -- year } day 400 * 146097 / 2 + begin dup new-year day > while 1- repeat ;

: month-of { day -- month }
  day year-of dup 12 * day rot new-year - 31 / +
  dup 1+ month-start day <= - ;

: weekday ( day -- 0..6 ) 7 mod ;

: .digits ( u n -- ) >r 0 <# r> 0 do # loop #> type ;

: .date { day -- }
  day month-of { month }
  month 12 / 4 .digits '-' emit
  month 12 mod 1+ 2 .digits '-' emit
  day month month-start - 1+ 2 .digits cr ;

\ ---- Lists of numbers. An empty list is a part that the rule leaves out.

: list: ( "name" -- ) create 401 cells allot ;
: members ( list -- end first ) dup @ cells swap cell+ swap bounds ;
: given? ( list -- flag ) @ 0<> ;
: add-member ( n list -- ) 1 over +! dup @ cells + ! ;
: member? { n list -- flag }
  list members ?do i @ n = if true unloop exit then 1 cells +loop false ;

\ Whether the list is empty or names item n of so many, from either end. n counts from 0.
: allows? { n total list -- flag }
  list given? 0= if true exit then
  n 1+ list member?  n total - list member? or ;

\ ---- The rule

0 constant daily  1 constant weekly  2 constant monthly  3 constant yearly

variable frequency
variable interval
variable dates-left
variable first-day
variable last-day
variable week-start

list: by-month
list: by-week
list: by-year-day
list: by-month-day
list: by-weekday   \ the ordinal times 7, plus the weekday
list: by-position

: clear-rule ( -- )
  1 interval !  -1 dates-left !  0 week-start !
  0 by-month !  0 by-week !  0 by-year-day !
  0 by-month-day !  0 by-weekday !  0 by-position ! ;

\ ---- Reading it

: until-char { addr u c -- before u1 after u2 }
  addr u c scan { rest n }  addr u n -  rest n n 0> negate /string ;

: read-digits ( addr u -- n ) 0 -rot bounds ?do 10 * i c@ '0' - + loop ;

: read-integer ( addr u -- n )
  over c@ case
    '-' of 1 /string read-digits negate endof
    '+' of 1 /string read-digits endof
    -rot read-digits swap
  endcase ;

: read-date ( addr u -- day )
  read-digits 100 /mod 100 /mod 12 * + 1- month-start + 1- ;

: read-weekday ( addr u -- n )
  2dup + 2 - { name }  2 - read-integer 7 *
  7 0 do s" MOTUWETHFRSASU" drop i 2* + 2 name 2 compare 0= if i + then loop ;

: read-list { addr u xt list -- }
  addr u begin dup while ',' until-char 2swap xt execute list add-member repeat 2drop ;

: read-numbers ( addr u list -- ) ['] read-integer swap read-list ;
: read-frequency ( addr u -- n ) drop c@ s" DWMY" rot scan nip 4 swap - ;

2variable part-name
: part? ( addr u -- flag ) part-name 2@ compare 0= ;

: read-part ( addr u -- )
  '=' until-char 2swap part-name 2!
  s" FREQ" part? if read-frequency frequency ! exit then
  s" DTSTART" part? if read-date first-day ! exit then
  s" UNTIL" part? if read-date last-day ! exit then
  s" INTERVAL" part? if read-digits interval ! exit then
  s" COUNT" part? if read-digits dates-left ! exit then
  s" WKST" part? if read-weekday week-start ! exit then
  s" BYMONTH" part? if by-month read-numbers exit then
  s" BYWEEKNO" part? if by-week read-numbers exit then
  s" BYYEARDAY" part? if by-year-day read-numbers exit then
  s" BYMONTHDAY" part? if by-month-day read-numbers exit then
  s" BYSETPOS" part? if by-position read-numbers exit then
  ['] read-weekday by-weekday read-list ;

: names-days? ( -- flag )
  by-week given? by-year-day given? or by-month-day given? or by-weekday given? or ;

: default-to-start ( -- )
  first-day @ dup month-of { day month }
  frequency @ weekly = if day weekday by-weekday add-member then
  frequency @ monthly >= if day month month-start - 1+ by-month-day add-member then
  frequency @ yearly = by-month given? 0= and if month 12 mod 1+ by-month add-member then ;

: read-rule ( addr u -- )
  clear-rule
  begin dup while ';' until-char 2swap read-part repeat 2drop
  names-days? 0= if default-to-start then ;

\ ---- Whether a day passes the rule's filters

2variable this-month   \ its first day, and the first of the next
2variable this-year

: enter-month { month -- }
  month month-start month 1+ month-start this-month 2!
  month 12 / dup new-year swap 1+ new-year this-year 2! ;

: place-in ( day span -- n total ) 2@ over - -rot - swap ;
: week-of ( day -- first ) dup week-start @ - weekday - ;

\ A week belongs to the year of its fourth day.
: week-passes? ( day -- flag )
  by-week given? 0= if drop true exit then
  week-of 3 + dup year-of { middle year }
  middle year new-year - 7 /
  year 1+ new-year middle - 6 + 7 / over +
  by-week allows? ;

: ordinal-span ( -- span )
  frequency @ yearly = by-month given? 0= and if this-year else this-month then ;

: weekday-passes? { day -- flag }
  by-weekday given? 0= day weekday by-weekday member? or if true exit then
  day ordinal-span place-in { n total }
  n 7 / 1+ 7 * day weekday + by-weekday member?
  total n - 6 + 7 / -7 * day weekday + by-weekday member? or ;

: passes? { day -- flag }
  day this-month place-in by-month-day allows? 0= if false exit then
  day this-year place-in by-year-day allows? 0= if false exit then
  day weekday-passes? dup if drop day week-passes? then ;

\ ---- Periods, each known by its number

: period-of ( day -- n )
  frequency @ case
    weekly of week-of 7 / endof
    monthly of month-of endof
    yearly of year-of endof
  endcase ;

: period-start ( n -- day )
  frequency @ case
    weekly of 7 * week-start @ + endof
    monthly of month-start endof
    yearly of new-year endof
  endcase ;

list: candidates

: gather-month { month from end -- }
  month 12 mod 12 by-month allows? 0= if exit then
  month enter-month
  this-month 2@ end min swap from max ?do
    i passes? if i candidates add-member then
  loop ;

: gather { from end -- }
  0 candidates !
  end 1- month-of 1+ from month-of do i from end gather-month loop ;

: offer ( day -- )
  dup first-day @ last-day @ 1+ within dates-left @ and if
    .date -1 dates-left +!
  else
    drop
  then ;

: list-period ( n -- )
  dup period-start swap 1+ period-start gather
  candidates @ 0 ?do
    i candidates @ by-position allows? if candidates i 1+ cells + @ offer then
  loop ;

: list-dates ( addr u -- )
  read-rule
  first-day @ period-of
  begin dup period-start last-day @ <= dates-left @ and while
    dup list-period interval @ +
  repeat drop ;
