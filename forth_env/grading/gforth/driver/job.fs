\ The driver runs one submission on gforth 0.7.3 or 0.7.9. protocol.py joins those files of this
\ folder that a job needs, this one first, writes the job after them, and reads the packets.
\
\ All of it is compiled before the submission is read, and then taken out of the dictionary. So
\ nothing that the submission defines can change what these words mean, and it can name none.

warnings off  ' noop is dobacktrace  ' noop is store-backtrace
forth-wordlist wordlist-id @  here  constant driver-start  value built-ins

\ ---- What differs between gforths, chosen by the words that each has

[undefined] >link [if]  : >link ( nt -- addr ) ;  [then]
\ Where each name has been used is on a list, which would lead to every word.
[defined] wheres [if]  : forget-uses ( -- ) wheres off ;  [else]  : forget-uses ;  [then]

\ A submission that set a deferred CATCH would be handed the driver's tokens.
' catch >code-address dodefer: = [if]  ' catch defer@ alias catch  [then]

: older ( nt -- nt' ) >link @ ;
: newest ( -- nt ) forth-wordlist wordlist-id @ ;
: hide ( nt -- ) name>string blank ;
: same? ( addr1 u1 addr2 u2 -- flag ) capscompare 0= ;
: inside? ( addr start u -- flag ) over + within ;
: built-in? ( nt -- flag ) forthstart driver-start within ;

\ ---- The job: cells, counted bytes, and counted lists of them

variable cursor
: cell> ( -- x ) cursor @ @  cell cursor +! ;
: bytes> ( -- addr u ) cell> cursor @ swap  dup aligned cursor +! ;
: read-job ( -- ) source-id slurp-fid drop cursor ! ;

\ ---- Packets: a tag, how much has been printed, counted fields, and -1

1 constant ready     2 constant loaded      3 constant returned   4 constant threw
5 constant refused   6 constant unfinished  7 constant undefined  8 constant retired

s" packets" w/o create-file throw constant packets
variable scratch
: write ( addr u -- ) packets write-file drop ;
: >cell ( x -- ) scratch !  scratch cell write ;
: >bytes ( addr u -- ) dup >cell write ;
: >number-field ( x -- ) cell >cell >cell ;
: written ( file -- u ) dup flush-file drop  file-position 2drop ;
: packet ( tag -- ) >cell  stdout written >cell ;
: sent ( -- ) -1 >cell  packets flush-file drop ;
: stop ( -- ) sent 0 (bye) ;

\ ---- The words that the task asks for, and the snippet of a test

variable words#  variable task-words  \ name and nt of each
: task-word ( i -- addr ) 3 * cells task-words @ + ;
2variable snippet  \ being interpreted; empty at other times
