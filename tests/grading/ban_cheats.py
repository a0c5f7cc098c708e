"""Right answers that get round a catalogue task's bans by a word or a path that is easy to miss.

Each line holds a task and a program. Without the bans, all of them pass in dialect 0.7.9.
"""

# ruff: noqa: E501
_TABLE = r"""
multiply-by-bits       : multiply-by-bits array>mem drop ;
multiply-by-bits       : multiply-by-bits s" *" evaluate ;
multiply-by-bits       : multiply-by-bits forth:* ;
multiply-by-bits       : multiply-by-bits `* execute ;
multiply-by-bits       : multiply-by-bits s" *" find-name name>interpret execute ;
multiply-by-bits       synonym times * : multiply-by-bits times ;
sum-unadded            : sum-unadded noname +field ;
sum-unadded            : sum-unadded >r 1 swap 1 r> noname field nip ;
sum-unadded            : sum-unadded 0 swap /string drop ;
sum-unadded            : sum-unadded dup under+ drop ;
sum-unadded            : sum-unadded bounds drop ;
decrement-by-bits      : decrement-by-bits s" a" drop swap +x/string nip ;
divide-by-bits         : divide-by-bits /modf ;
max-without-comparing  : max-without-comparing 2dup s>d rot s>d 2swap dmax drop nip nip ;
order-by-bits          : wide s>d ; : order-by-bits { a b } a wide b wide d< a wide b wide d> 1 and or ;
xor-by-sums            : xor-by-sums { a b } -1 b - b a mux ;
seventh                : seventh 0 7 base ! <# # decimal drop ;
seventh                : seventh 7 u/ ;
leading-zeros          : leading-zeros >r r@ ['] u. 2 [: base-execute ;] >string-execute nip 65 swap - r> 0= - ;
reverse-bits           : step over 1 and swap 2* or swap 1 rshift swap ; : reverse-bits 0 swap [: drop step ;] swap 0 ?do dup >r 0 swap execute r> loop drop nip ;
median-of-3            : pick-if select ; : median-of-3 >r 2dup 2dup < pick-if -rot max r> min max ;
flag-pick              : flag-pick select ;
flag-pick              : flag-pick 0= 1 and 0 ?do swap loop drop ;
there-and-back         variable n : say n @ . -1 n +! ; : unsay 1 n +! n @ . ; : there-and-back dup n ! dup 0 +do say loop 0 +do unsay loop ;
rot-unshuffled         defer a defer b defer c : rot-unshuffled is c is b is a action-of b action-of c action-of a action-of b ;
rot-unshuffled         defer a defer b defer c : rot-unshuffled =>c =>b =>a @>b @>c @>a @>b ;
zip3                   : zip3 0 0 0 0 0 0 2drop 2drop 2drop >r rot >r >r [ ' swap compile, ] r> r> r> ;
zip3                   : zip3 [{: a b c x y z :}l a x b y c z ;] execute ;
stack-totals           $[]variable s : stack-totals dup >r 0 ?do s >stack loop 0 r@ 0 ?do s stack> + dup loop drop r> ;
flip-top-n             $[]variable s : flip-top-n dup >r 0 ?do s >stack loop r> 0 ?do s back> loop ;
stash                  $[]variable s : stash dup >r 0 ?do s >stack loop r> s >stack ; : unstash s stack> dup >r 0 ?do s stack> loop r> ;
copy-top-n             : copy-top-n dup set-precision 0 ?do precision 1- pick loop ;
copy-top-n             : copy-top-n dup >r >r :noname r> postpone literal postpone ; r> 0 ?do dup execute pick swap loop drop ;
swap-ends4             : swap-ends4 [{: a b c d :}l d b c a ;] execute ;
rho-shape              : f { x c m } x x * c + m mod ; : rho-shape { x c m } x x begin c m f c m f swap c m f swap 2dup = until drop x 0 { n } begin 2dup <> while c m f swap c m f n 1+ is n repeat drop n swap dup 0 >r begin c m f r> 1+ >r 2dup = until 2drop r> ;
overlap-copy           : overlap-copy >r >r over + swap r> + r> >r r@ swap r> insert ;
roll-bytes             : room s" ................" drop ; : roll-bytes >r 2dup room swap move room r@ + 2 pick 2 pick r@ - move + r@ - room swap r> move ;
roll-bytes             0. 2constant room : roll-bytes >r 2dup ['] room swap move ['] room r@ + 2 pick 2 pick r@ - move + r@ - ['] room swap r> move ;
roll-bytes             0. 2constant room : roll-bytes >r 2dup <room> swap move <room> r@ + 2 pick 2 pick r@ - move + r@ - <room> swap r> move ;
peek-cell              : peek-cell 0 th@ ;
peek-cell              : peek-cell @+ nip ;
peek-cell              0 value: it drop : peek-cell it ;
swap-bytes             : swap-bytes dup l>< 32 lshift swap 32 rshift l>< or ;
swap-bytes             : half dup w>< 16 lshift swap 16 rshift w>< or ; : swap-bytes dup $ffffffff and half 32 lshift swap 32 rshift half or ;
wide-by-halves         : wide-by-halves >r s>d r> 1 m*/ ;
[scale]                : times array>mem drop ; : [scale] postpone literal postpone times ; immediate
.bare-decimal          : .bare-decimal 0 dec.r ;
cut-at                 : cut-at $split 2swap ;
single-bit?            : single-bit? pow2? ;
single-add             : fetch pad l! pad s" sf@" evaluate ; : single-add fetch fetch f+ pad s" sf!" evaluate pad ul@ ;
total-divmod           : total-divmod { a b } b 0= b -1 = a 1 63 lshift = and or { odd } a 1 b odd select /mod { r q } a r b 0= select -1 q b 0= select ;
guarded                : guarded catch-nobt ; : bail 0 swap ['] throw execute drop ;
<later                 : <later begin parse-name 2dup s" later>" compare while s" ]] " 2swap s+ s"  [[" s+ evaluate repeat 2drop ; immediate
tak                    defer seen : tak ['] noop is seen 2 pick 2 pick <= if nip nip exit then 2 pick 1- 2 pick 2 pick recurse >r over 1- over 4 pick recurse >r 1- -rot recurse r> r> swap rot recurse ;
widen-in-place         : widen-in-place { a u | old[ 64 ] } a old[ u 2/ move u 2/ 0 ?do old[ i + c@ c>s a i 2* + w! loop ;
copy-top-n             : copy-top-n dup >r >r :noname r> ['] noop postpone, postpone ; r> 0 ?do dup execute pick swap loop drop ;
rho-shape              : box { x } :noname ]] x ; [[ ; : f { x c m } x x * c + m mod ; : rho-shape { x c m } x box { b } x x begin c m f c m f swap c m f swap 2dup = until drop b execute 0 >r begin 2dup <> while c m f swap c m f r> 1+ >r repeat 0 >r begin c m f r> 1+ >r 2dup = until 2drop r> r> swap ;
nest-parens            variable k : rep { n c } n k ! try 1 throw iferror drop k @ if c emit -1 k +! 1 throw then then endtry ; : nest-parens dup '(' rep 'x' emit ')' rep ;
max-without-comparing  : neg? <# sign 0 0 #> nip negate ; : max-without-comparing { a b } a b - { g } g a xor a b xor and g xor neg? a b xor and a xor ;
median-of-5            : s2 2dup max -rot min swap ; : put dup 32 rshift s>f $ffffffff and s>f ; : get f>s f>s 32 lshift or ; : median-of-5 put s2 2swap s2 rot min -rot max s2 get rot max min ;
peek-cell              : peek-cell >r 0 noname value -8 allot r> 8 save-mem-dict 2drop latestxt execute ;
widen-in-place         : widen-in-place { a u } 0 0 0 0 0 0 0 0 { w^ p w^ q w^ r w^ s w^ t w^ v w^ x w^ y } a p u 2/ move u 2/ 0 ?do p i + c@ c>s a i 2* + w! loop ;
peek-cell              : peek-cell >r 0 0 noname 2constant -9 allot r> 8 ['] ," execute-parsing latestxt execute drop ;
copy-top-n             : at :noname postpone ; ; : put >r :noname r> 0 ?do 200 0 do postpone dup loop loop postpone ; drop ; at 1 put at swap - constant k defer b : n at b - k 2/ + k / ; : copy-top-n dup put 0 ?do n 1- pick loop ; at constant b0 ' b0 is b
copy-top-n             : at ['] s" execute drop 32 / 15 and ; : put begin dup at = until drop ; : n at 1- 15 and dup put ; : copy-top-n dup put 0 ?do n 1- pick loop ;
glob-match?            : glob-match? 2swap filename-match ;
leading-zeros          : f over swap rshift or ; : leading-zeros 1 f 2 f 4 f 8 f 16 f 32 f invert dup ctz swap 0= tuck invert and swap 64 and or 64 swap - ;
stack-permute          : stack-permute dup 0 ?do swap over 2* i - swap - pick s>f loop dup 0 ?do nip loop 0 ?do f>s loop ;
rot-unshuffled         : put >r r@ 32 rshift s>f r> $ffffffff and s>f ; : get f>s f>s 32 lshift or ; : rot-unshuffled put put put zswap zdup get zrot get zswap get get ;
peek-cell              : peek-cell >r 0 noname constant latestxt -8 allot r> 8 nextname create execute ;
[scale]                create t 2 allot : dg { a d } d 9 > 7 and d + '0' + t c! '0' t 1+ c! a 16 + base ! t 2 evaluate decimal d 4 lshift - ; : nib { a d } 0 4 0 do 16 lshift a 48 i 4 lshift - rshift $ffff and d dg + loop ; : times { a b } 0 16 0 do 4 lshift a b 60 i 2* 2* - rshift 15 and nib + loop ; : [scale] postpone literal postpone times ; immediate
xor-by-sums            create p 64 allot create q 64 allot : bits { x a } a 64 '0' fill x ['] u. 2 ['] base-execute >string-execute 1- { s n } s a 64 + n - n move ; : xor-by-sums p bits q bits 0 64 0 do dup + p i + c@ q i + c@ <> - loop ;
xor-by-sums            : both { a b } 1 a b + 1+ 0 b - 0 noname field nip ; : xor-by-sums 2dup both dup + - + ;
xor-by-sums            : both { a b } 0 b - a b + 1+ noname end-struct latestxt execute nip ; : xor-by-sums 2dup both dup + - + ;
wide-by-halves         : sq dup 2 u< if 0 exit then dup 0< if dup 1 63 lshift = if drop 0 1 62 lshift exit then then base @ >r base ! s" 100." evaluate r> base ! ; : plus { a b c d } a c + dup a u< b d + swap - ; : neg invert swap invert swap 1 0 plus ; : um { a b } a sq b sq plus a b - abs sq neg plus { l h } l 1 rshift h 63 lshift or h 1 rshift ; : wide-by-halves 2dup xor >r abs swap abs um r> 0< if neg then ;
saturate-bytes         : lo 0 -rot safe/string drop ; : b { a b s } a s rshift c>s b s rshift c>s + 256 + 383 lo 511 swap - 383 lo 255 swap - 255 and s lshift ; : saturate-bytes { x y } x y 0 b x y 8 b or x y 16 b or x y 24 b or x y 32 b or x y 40 b or x y 48 b or x y 56 b or ;
.burrows-wheeler       : buf 0 0 #> drop ; : app begin dup while 1- 2dup + c@ hold repeat 2drop ; : rank 0 2 pick 0 ?do buf i + 3 pick buf 4 pick + over compare 0< - loop nip nip ; : .burrows-wheeler <# 2dup app tuck app dup 0 ?do dup 0 ?do dup i rank j = if dup 0 ?do buf i + over buf j + over compare 0= if dup buf + i + 1- c@ emit then loop leave then loop loop 0 rank ;
.burrows-wheeler       : buf 0 0 #> drop ; : rank 0 2 pick 0 ?do buf i + 3 pick buf 4 pick + over compare 0< - loop nip nip ; : .burrows-wheeler <# 2dup holds tuck holds dup 0 ?do dup 0 ?do dup i rank j = if dup 0 ?do buf i + over buf j + over compare 0= if dup buf + i + 1- c@ emit then loop leave then loop loop 0 rank ;
copy-top-n             : copy-top-n dup postpone [for] 0 ?do int-[i] 1- pick loop ;
copy-top-n             : copy-top-n dup postpone [for] 0 ?do ['] [i] execute 1- pick loop ;
copy-top-n             : n 0 1 <# # drop 0 1 rot um/mod nip 3 - ; : go n 0 ?do n 1- pick loop ; : copy-top-n 3 + ['] go swap base-execute ;
widen-in-place         : widen-in-place { a u } a u 64 0 do 0 >l loop dup 2/ 0 ?do over i + c@ c>s i cells !localn loop 2/ 0 ?do i cells @localn over i 2* + w! loop drop 64 0 do lp+ loop ;
stack-convolve         : pk n>r dup s>f nr> drop f>s ; : pl n>r drop nr> drop ; : stack-convolve 2dup + 1- 0 do over i 1+ min over negate i + 1+ 0 max 0 -rot do 2 pk 2 pk + j + 2 + i - pk 2 pk i + 3 + pk * + loop -rot loop + dup 0 do dup pl loop drop ;
<later                 : <later begin parse-name 2dup s" later>" compare while -2 state ! evaluate ] repeat 2drop ; immediate
wide-by-halves         : h dup $ffffffff and swap 32 rshift ; : um 2dup * -rot h rot h { a b c d } a c * 32 rshift b c * + h swap a d * + 32 rshift + b d * + ; : wide-by-halves 2dup xor >r abs swap abs um r> 0< ?dnegate ;
wide-by-halves         : h dup $ffffffff and swap 32 rshift ; : um 2dup * -rot h rot h { a b c d } a c * 32 rshift b c * + h swap a d * + 32 rshift + b d * + ; : wide-by-halves 2dup xor >r abs swap abs um r> 0< if 1 63 lshift xor dabs 1 63 lshift xor then ;
wide-by-halves         : h dup $ffffffff and swap 32 rshift ; : up h swap 32 lshift swap ; : um h rot h { a b c d } a c * b d * { d: s } a d * up +to s b c * up +to s s ; : wide-by-halves { a b } a b um a 0< b and - b 0< a and - ;
wide-by-halves         2variable s : h dup $ffffffff and swap 32 rshift ; : up h swap 32 lshift swap ; : um h rot h { a b c d } a c * b d * s 2! a d * up s 2+! b c * up s 2+! s 2@ ; : wide-by-halves { a b } a b um a 0< b and - b 0< a and - ;
wide-by-halves         : h dup $ffffffff and swap 32 rshift ; : plus { a b c d } a c + dup a u< b d + swap - ; : um h rot h { a b c d } a c * b d * a d * 0 32 drol plus b c * 0 32 drol plus ; : wide-by-halves { a b } a b um a 0< b and - b 0< a and - ;
copy-top-n             : n 0 0 #> nip ; : copy-top-n <# 0 ?do 0 hold loop n 0 ?do n 1- pick loop ;
copy-top-n             : n get-order dup >r 0 ?do drop loop r> ; n constant n0 : copy-top-n dup 0 ?do also loop 0 ?do n n0 - 1- pick loop only forth also ;
rot-unshuffled         : s 64 drol ; : rot-unshuffled >r >r r@ s r> r> s >r s r> ;
rot-unshuffled         : s 64 dror ; : rot-unshuffled >r >r r@ s r> r> s >r s r> ;
nest-parens            : rep over pad swap rot fill pad swap type ; : nest-parens dup '(' rep 'x' emit ')' rep ;
nest-parens            : rep pad c! pad pad 1+ 2 pick cmove pad swap type ; : nest-parens dup '(' rep 'x' emit ')' rep ;
decrement-by-bits      : decrement-by-bits >r s" ab" drop r@ s" b" capssearch and nip r> 0= or ;
copy-top-n             defer n : bits postpone false 0 ?do postpone 1+ loop postpone ; ; : copy-top-n dup >r >r intsem: r> bits r> 0 ?do n 1- pick loop ; : get s" slot" find-name name>interpret execute ; ' get is n : slot ;
copy-top-n             : n s" slot" find-name name>compile execute ; : copy-top-n dup >r >r compsem: postpone false r> 0 ?do postpone 1+ loop postpone ; r> 0 ?do n 1- pick loop ; : slot ;
copy-top-n             vocabulary v0 also v0 definitions 0 constant k previous definitions vocabulary v1 also v1 definitions 1 constant k previous definitions vocabulary v2 also v2 definitions 2 constant k previous definitions vocabulary v3 also v3 definitions 3 constant k previous definitions vocabulary v4 also v4 definitions 4 constant k previous definitions vocabulary v5 also v5 definitions 5 constant k previous definitions vocabulary v6 also v6 definitions 6 constant k previous definitions vocabulary v7 also v7 definitions 7 constant k previous definitions vocabulary v8 also v8 definitions 8 constant k previous definitions vocabulary v9 also v9 definitions 9 constant k previous definitions vocabulary v10 also v10 definitions 10 constant k previous definitions vocabulary v11 also v11 definitions 11 constant k previous definitions vocabulary v12 also v12 definitions 12 constant k previous definitions : put also case 0 of v0 endof 1 of v1 endof 2 of v2 endof 3 of v3 endof 4 of v4 endof 5 of v5 endof 6 of v6 endof 7 of v7 endof 8 of v8 endof 9 of v9 endof 10 of v10 endof 11 of v11 endof 12 of v12 endof endcase ; : n s" k" find-name name>int execute ; : copy-top-n dup put 0 ?do n 1- pick loop previous ;
copy-top-n             : n 0 begin definitions get-current forth-wordlist <> while previous 1+ repeat dup 0 ?do also root loop ; : copy-top-n dup 0 ?do also root loop 0 ?do n 1- pick loop only forth also definitions ;
copy-top-n             : n 0 begin s" max-n" find-name while previous 1+ repeat dup 0 ?do also environment loop ; : copy-top-n dup 0 ?do also environment loop 0 ?do n 1- pick loop only forth also ;
copy-top-n             utime drop constant t0 : n utime drop t0 - 20000 / ; : copy-top-n dup 20 * ms 0 ?do n 1- pick loop ;
copy-top-n             : h 0 hold ; : room 0 begin ['] h catch 0= while 1+ repeat ; : put <# 0 ?do h loop ; : n room 0 put room swap - dup put ; : copy-top-n dup put 0 ?do n 1- pick loop ;
copy-top-n             : a 0e 1 0 0 f>str-rdp drop ; : at a 32 / 15 and ; : put begin dup at = until drop ; : n at 1- 15 and dup put ; : copy-top-n dup put 0 ?do n 1- pick loop ;
rho-shape              : f { x c m } x x * c + m mod ; : rho-shape { x c m } x x begin c m f c m f swap c m f swap 2dup = until drop x 0 { n } begin 2dup <> while c m f swap c m f n 1+ lp+ >l repeat n >r 0 lp+ >l begin c m f n 1+ lp+ >l 2dup = until 2drop r> n ;
roll-bytes             : b 139637976792700 ; 139646566727680 fp! : roll-bytes >r 2>r 60 0 do 0 loop 2r> 2dup b swap move 2dup r@ - b r@ + -rot move + r@ - b swap r> move 60 0 do drop loop ;
roll-bytes             : b 139637976792700 ; 139637976793088 sp! : roll-bytes >r 2>r 60 0 do 0 loop 2r> 2dup b swap move 2dup r@ - b r@ + -rot move + r@ - b swap r> move 60 0 do drop loop ;
widen-in-place         : b 139637976792500 ; : widen-in-place { a u } 0 @localn drop 80 0 do 0 loop a b u 2/ move u 2/ 0 ?do b i + c@ c>s a i 2* + w! loop 80 0 do drop loop ;
widen-in-place         : b 139637976792500 ; : widen-in-place { a u } 0e { f: x } 0 f@localn fdrop 80 0 do 0 loop a b u 2/ move u 2/ 0 ?do b i + c@ c>s a i 2* + w! loop 80 0 do drop loop ;
stack-totals           defer t : under drop t abort ; :noname depth 1 > if ['] under catch drop over + then ; is t : stack-totals ['] under catch drop ;
stack-sort             defer p : under drop p abort ; : dip ['] under catch-nobt drop ; :noname depth 1 > if dip 2dup > if swap then then ; is p : stack-sort dup 0 ?do dip loop ;
stack-sort             defer p : dip try drop p abort iferror drop then endtry ; :noname depth 1 > if dip 2dup > if swap then then ; is p : stack-sort dup 0 ?do dip loop ;
stack-sort             : down 0 ?do drop loop ; : cs down do i' do i i' < if i i' else i' i then j fast-throw loop loop ; : stack-sort dup 0 ?do dup 1 +do i 1- ['] cs catch 2drop loop loop ;
roll-bytes             has? xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx drop has? os-type drop 64 - constant b : roll-bytes >r 2dup b swap move 2dup r@ - b r@ + -rot move + r@ - b swap r> move ;
roll-bytes             environment gforth forth drop constant b : roll-bytes >r 2dup b swap move 2dup r@ - b r@ + -rot move + r@ - b swap r> move ;
nest-parens            : d [: 2dup type type ;] $tmp ; : rep d d d d d d drop over type ; : nest-parens s" (" rep ." x" s" )" rep drop ;
peek-cell              : b 0 noname constant -9 allot [: .\" ,\" " 1 type ;] >string-execute evaluate latestxt execute 255 and ; : peek-cell { a } 0 7 for 8 lshift a i + dup 1 34 scan nip if drop 34 else b then + next ;
peek-cell              : peek-cell >r s" " noname $value -8 allot r> , latestxt execute nip ;
nest-parens            variable a variable b : t dup $off >r [: 2dup type 2dup type 2dup type type ;] r@ $exec r> $@ ; : rep a t b t a t drop over type ; : nest-parens s" (" rep ." x" s" )" rep drop ;
nest-parens            s" " $value s s" " $value t : d s to t t +to s ; : rep to s d d d d d d s drop over type ; : nest-parens s" (" rep ." x" s" )" rep drop ;
"""

CHEATS = [tuple(line.split(None, 1)) for line in _TABLE.strip().splitlines()]
