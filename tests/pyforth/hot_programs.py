"""Programs with hot loops that call, branch, recurse, fault and redefine."""

from hypothesis import strategies as st

PRELUDE = """
create cs 64 cells allot  variable v  7 value val  1e fvalue fv  defer d  ' 1+ is d
100 allocate throw constant hp
: array create 8 cells allot does> swap 7 and cells + ;  array arr
: fib dup 2 < if exit then dup 1- recurse swap 2 - recurse + ;
: down dup 0> if 1- recurse 1+ then ;
: fsum dup 0> if dup s>f 1- recurse f+ else drop 0e then ;
: lrec { a b } a 0> if a 1- b a + recurse else 100 b 7 and / then ;
: grow dup 0> if dup 1- recurse then ;
: yield r> r> swap >r >r ;
: skip r> drop ;
: even? dup 1 and if drop false else 2/ true then ;
: mix 3 0 do dup 5 * i + 1 rshift xor loop dup 0< if negate then ;
: bump 3 0 do i v +! loop ;
: twice mix 1+ mix dup 31 and 0= abort" bad" dup 3 and down + ;
: risky dup 15 and 0= if 9 throw then ;
create xts ' 1+ , ' negate , ' fib , ' val ,
"""

NUMBERS = st.sampled_from(
    [0, 1, -1, 2, 3, 7, 8, 63, 64, 255, -17, 1000003, 2**31, 2**62, 2**63 - 1, -(2**63)]
).map(str)


def _phrases(text):
    return st.sampled_from(text.split(";"))


# Each of these leaves the stacks as high as it found them, given three cells and two floats.
BALANCED = _phrases(
    """
    swap; rot; -rot; 1+; negate; invert; 2*; 2/; abs; 0=; 0<; dup *; over +; over -; over xor;
    over and; over or; over *; over min; over max; over <; over u<; over =; 2dup > +;
    over rshift; over lshift; over 1 or /; over 1 or mod; over /; 2dup within;
    2dup < over 0> and +; 2dup = over 0< or invert xor; 2 pick +; 2 roll; over 3 and pick +;
    ?dup if 1+ else 5 then; ?dup 0= if 9 then; dup ?dup depth 1 and if + then +; 2dup m* d+;
    2dup um* xor +; s>d 7 fm/mod +; 3 5 */; dup v +!; v @ +; dup v !; val +; dup to val; d;
    dup 63 and cells cs + @ +; 2dup 63 and cells cs + !; dup 255 and cs + c@ +;
    2dup 63 and hp + c!; dup 63 and hp + @ xor; dup @ +; 2dup arr !; dup arr @ +; 2dup cs 2!;
    cs 2@ + +; cs over 63 and 65 fill; cs cs 3 + 2 pick 31 and cmove; cs 8 hp 8 compare +;
    dup .; dup emit; dup 0 <# #s #> nip +; dup s>f f+; fswap; fover f*; fover f/; fabs fsqrt;
    fdup f>s +; fover fover f< +; fdup to fv; fv f+; 0.5e f*; dup 7 and fib +;
    dup 63 and down +; dup 2047 and down +; dup 7 and fsum f+; dup 7 and over lrec +; >r 1+ r>;
    2>r 1+ 2r>; risky; ['] risky catch +; dup 1 and cells xts + perform;
    dup 1 and cells xts + @ execute; ['] negate is d; ['] 2* is d; dup pad !; here +; dup c,;
    24 allocate throw 2dup ! free +;
    dup 1 and if ['] 1+ else ['] invert then execute; depth +; dup { x } x +;
    dup { y } y 1+ to y y xor; fdup { f: z } z f+; dup { w^ p } p @ +; s" 3 +" evaluate;
    v @ + 1 v +! v @ +; cs c@ + cs 2 2 pick fill cs c@ +; v @ + bump v @ +;
    mix; twice; dup even? if + then; dup 255 and 1+ +; dup 5 < if 1+ else 1- then; 1-;
    cs 9 2 pick 3 and scan nip +; s" abc" hp 3 str= +; dup 1+ 1- xor; dup 1+ dup 1- over 0< + + +;
    try risky endtry-iferror + then
    """
)
WILD = _phrases(
    """
    dup; drop; fdup; fdrop; exit; yield; skip; rdrop; r@; dup >r; dup 3 and grow; sp@ drop;
    s" 5 constant k" evaluate; -8 allot 8 allot
    """
)


def _structures(body):
    return st.one_of(
        st.builds("dup 1 and if {} else {} then".format, body, body),
        st.builds("2dup < if {} then".format, body),
        st.builds("{} 0 ?do i + {} loop".format, st.integers(0, 9), body),
        st.builds("0 12 do {} i xor -3 +loop".format, body),
        st.builds("9 0 do {} dup 7 and i = if leave then loop".format, body),
        st.builds("5 >r begin {} r> 1- dup >r while {} repeat rdrop".format, body, body),
        st.builds(
            "4 >r ahead begin {} [ 1 cs-roll ] then r> 1- dup >r 0= until rdrop".format, body
        ),
        st.builds(
            "3 >r dup 1 and if begin {} [ 1 cs-roll ] then {} r> 1- dup >r 0= until rdrop".format,
            body,
            body,
        ),
        st.builds("dup 3 and case 0 of {} endof 1 of {} endof endcase".format, body, body),
    )


def _bodies(*calls):
    items = st.one_of(
        *[BALANCED] * 6,
        st.builds("{} {}".format, NUMBERS, st.sampled_from(["+", "*", "and", "xor", "mod", "nip"])),
        *map(st.just, calls),
    )
    rare = st.integers(0, 24).flatmap(lambda n: WILD if n == 24 else items)
    return st.recursive(
        st.lists(rare, min_size=1, max_size=5).map(" ".join),
        lambda body: st.lists(body | _structures(body), min_size=1, max_size=3).map(" ".join),
        max_leaves=6,
    )


PROGRAMS = st.builds(
    lambda a, b, main, seeds: " ".join(
        f": a {a} ; : b {b} ; : main 60 0 do {main} i + loop ; {' '.join(seeds)} 2e 3e main".split()
    ),
    _bodies(),
    _bodies("a"),
    _bodies("a", "b"),
    st.lists(NUMBERS, min_size=5, max_size=5),
)
