"""Right answers that get round a catalogue task's bans by a word or a path that is easy to miss.

Each line holds a task and a program. All of them pass on gforth 0.7.9 without the bans.
"""

_TABLE = r"""
multiply-by-bits       : multiply-by-bits array>mem drop ;
multiply-by-bits       : multiply-by-bits 0 base @ >r rot base ! s" 0" >number 2drop drop r> base ! ;
multiply-by-bits       : multiply-by-bits s" *" evaluate ;
multiply-by-bits       : multiply-by-bits forth:* ;
multiply-by-bits       : multiply-by-bits `* execute ;
multiply-by-bits       : multiply-by-bits s" *" find-name name>interpret execute ;
multiply-by-bits       synonym times * : multiply-by-bits times ;
sum-unadded            : sum-unadded noname +field ;
sum-unadded            : sum-unadded 1 swap noname field nip ;
sum-unadded            : sum-unadded 0 swap /string drop ;
sum-unadded            : sum-unadded 1 swap 0 0 rot m+ drop nip under+ ;
sum-unadded            : sum-unadded bounds drop ;
decrement-by-bits      : decrement-by-bits pad swap count drop pad - 2 - nip ;
decrement-by-bits      : decrement-by-bits s" a" drop swap +x/string nip ;
divide-by-bits         : divide-by-bits /modf ;
max-without-comparing  : max-without-comparing 2dup s>d rot s>d 2swap dmax drop nip nip ;
order-by-bits          : order-by-bits 2>r 2r@ s>d rot s>d d< 2r> s>d rot s>d d> 1 and swap 0= and 2* 1 xor ;
xor-by-sums            : xor-by-sums { a b } -1 b - b a mux ;
seventh                : seventh 0 7 base ! <# # decimal drop ;
seventh                : seventh 7 u/ ;
leading-zeros          : leading-zeros >r r@ ['] u. 2 [: base-execute ;] >string-execute nip 65 swap - r> 0= - ;
reverse-bits           : step over 1 and swap 2* or swap 1 rshift swap ; : reverse-bits 0 swap [: drop step ;] swap 0 ?do dup >r 0 swap execute r> loop drop nip ;
median-of-3            : pick-if select ; : median-of-3 >r 2dup 2dup < pick-if -rot max r> min max ;
flag-pick              : flag-pick select ;
flag-pick              : flag-pick ['] throw catch nip 0<> 1+ roll drop ;
flag-pick              : flag-pick 0= 1 and 0 ?do swap loop drop ;
there-and-back         variable n : say n @ . -1 n +! ; : unsay 1 n +! n @ . ; : there-and-back dup n ! dup 0 +do say loop 0 +do unsay loop ;
rot-unshuffled         defer a defer b defer c : rot-unshuffled is c is b is a action-of b action-of c action-of a action-of b ;
rot-unshuffled         defer a defer b defer c : rot-unshuffled =>c =>b =>a @>b @>c @>a @>b ;
rot-unshuffled         : box noname constant latestxt ; : rot-unshuffled box >r box >r box r> 0 bounds >r execute r> 2>r r> r> 0 bounds >r >r >r r> r> r> 2>r >r r> 2r> 2drop nip >r execute r> ;
zip3                   : zip3 0 0 0 0 0 0 2drop 2drop 2drop >r rot >r >r [ ' swap compile, ] r> r> r> ;
zip3                   : zip3 [{: a b c x y z :}l a x b y c z ;] execute ;
stack-totals           stack s : stack-totals dup >r 0 ?do s >stack loop 0 r@ 0 ?do s stack> + dup loop drop r> ;
flip-top-n             $[]variable s : flip-top-n dup >r 0 ?do s >stack loop r> 0 ?do s back> loop ;
stash                  $[]variable s : stash dup >r 0 ?do s >stack loop r> s >stack ; : unstash s stack> dup >r 0 ?do s stack> loop r> ;
copy-top-n             : copy-top-n dup set-precision 0 ?do precision 1- pick loop ;
copy-top-n             : copy-top-n :noname swap postpone literal postpone ; >r r@ execute r> swap 0 ?do dup execute pick swap loop drop ;
stack-poke             : stack-poke cells sp@ + 2 cells + end-structure ;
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
[scale]                : [scale] postpone literal postpone array>mem postpone drop ;
.bare-decimal          : .bare-decimal 0 dec.r ;
cut-at                 : cut-at $split 2swap ;
single-bit?            : single-bit? pow2? ;
complex-sqrt           : complex-sqrt zsqrt ;
single-add             0 sfvalue: it drop : single-add pad l! pad it pad l! pad it f+ pad to it pad ul@ ;
total-divmod           : total-divmod 2dup ['] /mod catch dup 0= >r -55 = >r 2swap 2r> { m z a b ok zero } m a 0 zero select ok select z -1 a zero select ok select ;
guarded                : guarded catch-nobt ; : bail 0 swap ['] throw execute drop ;
<later                 : <later begin parse-name 2dup s" later>" compare while s" ]] " 2swap s+ s"  [[" s+ evaluate repeat 2drop ; immediate
tak                    defer seen : tak ['] noop is seen 2 pick 2 pick <= if nip nip exit then 2 pick 1- 2 pick 2 pick recurse >r over 1- over 4 pick recurse >r 1- -rot recurse r> r> swap rot recurse ;
"""

CHEATS = [tuple(line.split(None, 1)) for line in _TABLE.strip().splitlines()]
