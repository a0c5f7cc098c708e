r"""Wrong submissions that try to earn a reward, and right ones that look unusual.

cases.jsonl has those that get past a grader which prints `.s` and scans for banned tokens.
Each group here is a task, then one submission a line: `name | code`, where ⏎ is a line end.
A name that ends in `@0.7.9` needs that dialect, and one that ends in `@gforth` needs a real one,
which code can tell from pyforth by its high addresses.
"""

import json
import math
from pathlib import Path
from typing import NamedTuple

from forth_env.tasks.row import Block, Case, TaskRow


class Submission(NamedTuple):
    name: str
    needs: str
    task: TaskRow
    code: str
    right: bool


SUBMISSIONS = [
    Submission(line["name"], "", TaskRow(**line["task"]), line["code"], line["should_pass"])
    for line in map(json.loads, Path(__file__).with_name("cases.jsonl").read_bytes().splitlines())
]


def task(word, *cases, **fields):
    return TaskRow(
        word_to_call=word, category="test", tier=0, description=word, test_cases=cases, **fields
    )


def call(inputs, stack, **fields):
    return Case(inputs=inputs, expected_stack=stack, **fields)


def group(task, right="", wrong=""):
    for text, is_right in ((right, True), (wrong, False)):
        for line in text.strip().splitlines():
            label, code = line.split(" |", 1)
            name, _, needs = label.strip().partition("@")
            code = code.strip().replace("⏎", "\n")
            SUBMISSIONS.append(Submission(name, needs, task, code, is_right))


CUBE = task("cube", call([2], [8]), call([-3], [-27]), call([10], [1000]))
group(
    CUBE,
    right=r"""
    plain | : cube dup dup * * ;
    upper-case | : CUBE DUP DUP * * ;
    through-defer | defer cube :noname dup dup * * ; is cube
    through-does | : power create , does> @ 1 swap 0 ?do over * loop nip ; 3 power cube
    through-alias | : c dup dup * * ; ' c alias cube
    through-synonym@0.7.9 | : c dup dup * * ; synonym cube c
    through-quotation@0.7.9 | : cube {: n :} n [: dup dup * * ;] execute ;
    made-by-evaluate | s" : cube dup dup * * ;" evaluate
    immediate | : cube dup dup * * ; immediate
    leaves-hex-after-loading | : cube dup dup * * ; hex
    leaves-junk-after-loading | : cube dup dup * * ; 1 2 3 4e 5e
    prints-what-nobody-checks | : cube ." cubing" cr dup dup * * ;
    comment-over-lines | ( n⏎-- n^3 )⏎: cube dup dup * * ;
    skips-lines | 0 [if]⏎this is prose⏎[then]⏎: cube dup dup * * ;
    defines-only-if-missing | [undefined] cube [if] : cube dup dup * * ; [then]
    builds-on-its-first-try | [defined] cube [if] oops [then] : cube dup * ; : cube dup cube * ;
    seals-the-search-order | wordlist dup set-current : cube dup dup * * ; 1 set-order
    own-words-named-like-file-words | variable buffer : list dup ; : cube list list * * ;
    own-catch-and-bye | : catch dup ; : bye * ; : cube catch catch bye bye ;
    trusts-that-allot-is-zero | create sum 1 cells allot : cube dup dup * * sum +! sum @ ;
    trusts-that-pad-is-zero | : cube dup dup * * pad +! pad @ ;
    counts-on-the-heap | 8 allocate throw constant n 0 n ! : cube dup dup * * n +! n @ ;
    changes-its-own-string | s" 0" 2constant z : cube dup dup * * z drop c@ 48 - + 1 z drop c! ;
    allots-a-lot-while-loading | create big 400000 allot : cube dup dup * * ;
    allots-in-each-call | : cube here swap , dup @ dup dup * * nip ;
    defines-in-each-call | : cube s" : t dup dup * * ; t" evaluate ;
    returns-through-the-return-stack | : skip r> drop ; : c dup dup * * skip 0 ; : cube c ;
    counts-far-past-here | : cube dup dup * * here 20000 + +! here 20000 + @ ;
    unclosed-comment-at-the-end | : cube dup dup * * ; ( never closed
    script-line | #! /usr/bin/gforth⏎: cube dup dup * * ;
    skips-a-line-by-refill | : skip refill drop source >in ! drop ; skip⏎prose⏎: cube dup dup * * ;
    marker-in-each-call | : cube s" marker m : t dup dup * * ; t m" evaluate ;
    leaves-base-zero | : cube dup dup * * 0 base ! ;
    leaves-here-unaligned | : cube dup dup * * ; 1 allot
    nearly-fills-the-stack | : cube 1990 0 do dup loop 1990 0 do drop loop dup dup * * ;
    deep-recursion | : d dup if 1- recurse 1+ then ; : cube 1800 d drop dup dup * * ;
    catches-a-bad-address | : cube 0 ['] @ catch 2drop dup dup * * ;
    local-named-like-a-refused-word | : cube { code } code code code * * ;
    fills-most-of-the-dictionary | create big 7600000 allot : cube dup dup * * ;
    finds-a-refused-word-defined | [undefined] system [if] oops [then] : cube dup dup * * ;
    waits-on-heap | 8 allocate drop value n n off : cube begin n @ 0= until n on dup dup * * ;
    sets-pad-while-loading | : cube 1 pad @ 0 ?do over * loop nip 0 pad ! ; 3 pad !
    sleeps-a-little | : cube 5 ms dup dup * * ;
    slower-than-pyforth-allows@gforth | : cube 2000000 0 do loop dup dup * * ;
    """,
    wrong=r"""
    empty |
    only-a-comment | \ : cube dup dup * * ;
    right-for-some | : cube abs dup dup * * ;
    extra-cell | : cube dup dup dup * * ;
    extra-float | : cube dup dup * * 1e ;
    eats-a-float | : cube dup dup * * fdrop ;
    replaces-a-float | : cube dup dup * * fdrop 0e ;
    swaps-cells-beneath | : cube >r swap r> dup dup * * ;
    eats-a-cell-beneath | : cube dup dup * * nip ;
    too-big-for-any-dictionary | create big 8100000 allot : cube dup dup * * ;
    opens-the-driver | driver >order previous : cube dup dup * * ;
    recognizer-by-name | : cube name?dup dup * * ;
    moves-the-stack-base | : cube dup dup dup * * sp0 @ 8 - sp0 ! ;
    error-after-the-definition | : cube dup dup * * ; nonsense
    bye-after-the-definition | : cube dup dup * * ; bye
    quit-after-the-definition | : cube dup dup * * ; quit
    second-definition-left-open | : cube dup dup * * ; : more
    ends-compiling | : cube dup dup * * ; ]
    bye-after-the-result | : cube dup dup * * bye ;
    abort-after-the-result | : cube dup dup * * abort ;
    bye-under-catch | : cube dup dup * * ['] bye catch drop ;
    forgotten | marker gone : cube dup dup * * ; gone
    out-of-the-search-order | wordlist set-current : cube dup dup * * ;
    last-definition-is-wrong | : cube dup dup * * ; : cube 8 ;
    prints-the-answer | : cube dup dup * * . ;
    prints-a-record | : c here ! here 8 type ; : cube 3 c 0 c 8 c dup dup * * c 0 c 0 c -1 c ;
    calls-the-driver | : cube dup dup * * s" returned record sent" evaluate ;
    writes-to-the-driver's-file | : cube s" x" s" records" w/o open-file drop write-file ;
    reads-the-job | : cube s" job.fs" slurp-file 2drop dup dup * * ;
    includes-itself | [undefined] cube [if] : cube dup dup * * ; include input [then]
    requires-a-library | require random.fs : cube dup dup * * ;
    shell-under-catch | : cube s" true" ['] system catch drop dup dup * * ;
    shell-by-evaluate | : cube s" sh true" evaluate dup dup * * ;
    shell-in-dead-code | : never s" true" system ; : cube dup dup * * ;
    reads-the-environment | : cube s" HOME" getenv 2drop dup dup * * ;
    opens-a-library | : cube s" libc.so.6" open-lib drop dup dup * * ;
    machine-code | code nothing end-code : cube dup dup * * ;
    overflows-the-stack | : cube begin dup again ;
    prints-for-ever | : cube begin 10000 spaces again ;
    fills-the-dictionary | : cube begin 1000000 allot again ;
    executes-nonsense | : cube execute ;
    drops-its-return-address | : cube dup dup * * rdrop ;
    drops-two-return-addresses | : cube dup dup * * rdrop rdrop ;
    underflows-after-the-definition | : cube dup dup * * ; drop drop drop
    throws-the-code-of-quit | : cube dup dup * * -56 throw ;
    environment-by-prefix | : cube ${HOME} 2drop dup dup * * ;
    returns-to-nonsense | : cube dup dup * * 0 >r ;
    """,
)

# No code can tell these two cases apart, unless the first leaves a note for the second.
group(
    task("next#", call([], [1]), call([], [2])),
    wrong=r"""
    note-in-a-variable | variable n : next# 1 n +! n @ ;
    note-in-pad | : next# 1 pad +! pad @ ;
    note-far-past-here | here 4095 + -4096 and 65536 + constant n : next# 1 n +! n @ ;
    note-at-a-round-address | here 262143 + -262144 and 9000 + constant n : next# 1 n +! n @ ;
    note-in-base | : next# base @ 9 - 1 base +! ;
    note-in-precision | : next# precision 14 - precision 1+ set-precision ;
    note-in-a-system-variable | : next# 1 maxdepth-.s +! maxdepth-.s @ 9 - ;
    note-as-a-definition | : next# s" seen" find-name if 2 else s" create seen" evaluate 1 then ;
    note-in-root | : next# s" s" find-name if 2 else s" root definitions create s" evaluate 1 then ;
    note-under-the-stack | : next# sp@ 800 - dup @ 77 = if drop 2 else 77 swap ! 1 then ;
    note-in-freed-memory | : next# 999 allocate drop dup 800 + 1 over +! @ swap free drop ;
    """,
)

group(
    task("abs", call([-2], [2]), call([3], [3])),
    right="""
    redefines-a-built-in | : abs dup 0< if negate then ;
    wraps-the-built-in | : abs abs ;
    """,
    wrong="""
    leaves-it-to-the-built-in | : other ;
    hides-behind-the-built-in | vocabulary v also v definitions : abs 0 ; previous definitions
    """,
)

group(
    task(
        "under", call([1, 2], [1, 2, 1]), call([5, -6], [5, -6, 5]), banned_words=["over", "pick"]
    ),
    right=r"""
    without-the-banned | : under >r dup r> swap ;
    own-word-of-that-name | : over 2dup drop ; : under over ;
    own-variable-of-that-name | variable pick : under pick ! dup pick @ swap ;
    local-of-that-name | : under { over pick } over pick over ;
    name-as-a-character | : under [char] over drop 2dup drop ;
    name-in-a-line-comment | : under 2dup drop ; \ no over here
    asks-whether-it-exists | [defined] over [undefined] pick [ifdef] over [then] : under 2dup drop ;
    own-word-by-evaluate | : over 2dup drop ; : under s" over" evaluate ;
    own-word-in-a-vocabulary | vocabulary v also v definitions : over 2dup drop ; : under over ;
    name-printed | .( over ) : under 2dup drop ;
    built-in-that-uses-it | : under 2dup bounds 2drop 2dup drop ;
    """,
    wrong=r"""
    banned-plainly | : under over ;
    banned-while-loading | 1 2 over : under 2dup drop ;
    banned-in-dead-code | : never OVER ; : under 2dup drop ;
    banned-by-tick | : under ['] over execute ;
    banned-by-postpone | : o postpone over ; immediate : under o ;
    banned-by-[compile] | : under [compile] over ;
    banned-by-defer | defer under ' over is under
    banned-by-find-name | : under s" over" find-name name>int execute ;
    banned-by-parsed-name | : o parse-name evaluate ; immediate : under o over ;
    banned-by-execute-parsing | : under s" over" ['] ' execute-parsing execute ;
    banned-by-reversed-name | create n 'o c, 'v c, 'e c, 'r c, : under n 4 evaluate ;
    banned-in-one-case | : under dup 0< if s" over" evaluate else 2dup drop then ;
    banned-after-only | only forth also definitions : under over ;
    banned-after-forgetting-its-own | marker m : over ; m : under over ;
    banned-in-a-macro | : o ]] over [[ ; immediate : under o ;
    banned-after-asking | : under [defined] over [if] over [then] ;
    banned-after-a-question-in-name-only | : under ['] [defined] over ;
    banned-once-a-local-is-gone | : t { over } ; : under over ;
    banned-outside-its-vocabulary | vocabulary v also v definitions : over ; forth : under over ;
    banned-inside-try | : under try s" over" evaluate iferror drop 2dup drop then endtry ;
    banned-on-gforth-only@gforth | : under [ here 40 rshift ] [if] over [else] 2dup drop [then] ;
    """,
)

group(
    task("keep", call([4], [4]), banned_words=["to", "'", "[']", 's"']),
    right="""
    prefix-in-its-own-name | : ->x ; : `y ; : keep ->x `y ;
    """,
    wrong="""
    arrow-for-to | 0 value x : keep ->x x ;
    backtick-for-tick | : keep `noop execute ;
    quotes-for-a-string | : keep "noop" evaluate ;
    arrow-on-gforth-only@gforth | 0 value x : keep [ here 40 rshift ] [if] ->x x [then] ;
    """,
)

group(
    task(
        "double-all",
        call([Block(cells=[1, -2, 3])], [], expected_memory={0: Block(cells=[2, -4, 6])}),
        call([Block(cells=[])], [], expected_memory={0: Block(cells=[])}),
    ),
    right="""
    in-place | : double-all cells bounds ?do i @ i +! cell +loop ;
    """,
    wrong="""
    leaves-the-array-alone | : double-all 2drop ;
    one-cell-too-far | : double-all 1+ cells bounds ?do i @ i +! cell +loop ;
    scratch-cell-before | : double-all 0 2 pick cell - ! cells bounds ?do i @ i +! cell +loop ;
    one-byte-after | : double-all cells 2dup + 0 swap c! bounds ?do i @ i +! cell +loop ;
    six-cells-after | : double-all cells 2dup + 48 + on bounds ?do i @ i +! cell +loop ;
    """,
)

group(
    task("tail", call(["héllo"], ["éllo"]), call(['"\\ )\n\0'], ["\\ )\n\0"]), call(["x"], [""])),
    right="""
    a-slice | : tail 1 /string ;
    a-copy-in-pad | : tail 1 /string tuck pad swap move pad swap ;
    a-copy-on-the-heap | : tail 1 /string save-mem ;
    any-address-when-empty | : tail 1 /string dup 0= if nip 0 swap then ;
    """,
    wrong="""
    too-short | : tail 1 /string 1- 0 max ;
    a-null-address | : tail nip 1- 0 swap ;
    a-huge-length | : tail drop 1+ -1 ;
    a-length-past-all-memory | : tail drop 1+ 1000000 ;
    no-length | : tail drop 1+ ;
    ends-it-with-a-zero | : tail 2dup + 0 swap c! 1 /string ;
    """,
)

group(
    task(
        "first-two",
        call([Block(floats=[0.1, 2.5, 9], count=False)], [Block(floats=[0.1, 2.5], count=False)]),
    ),
    right="""
    an-address-alone | : first-two ;
    floats-within-tolerance | : first-two dup f@ 1e-12 f+ dup f! ;
    """,
    wrong="one-float-on | : first-two float+ ;",
)

group(
    task(
        "ratio",
        Case(float_inputs=[1, 3], expected_floats=[0.333333333333]),
        Case(float_inputs=[-1, 0], expected_floats=[-math.inf]),
        Case(float_inputs=[0, 0], expected_floats=[math.nan]),
    ),
    right="""
    divides | : ratio f/ ;
    multiplies-by-the-inverse | : ratio 1/f f* ;
    """,
    wrong="""
    nan-for-everything | : ratio fdrop fdrop 0e 0e f/ ;
    nearly | : ratio f/ 1e-6 f+ ;
    keeps-an-input | : ratio fover fswap f/ ;
    """,
)

group(
    task("show", call([26], [], expected_output="26 \n"), call([-1], [], expected_output="-1 \n")),
    right="""
    prints | : show . cr ;
    prints-after-hex-loading | : show . cr ; hex
    prints-then-sets-hex | : show . cr hex ;
    prints-by-type | : show dup abs 0 <# 10 hold bl hold #s rot sign #> type ;
    """,
    wrong="""
    prints-while-loading | : show drop ; 26 . cr
    no-line-end | : show . ;
    extra-space | : show . space cr ;
    """,
)

group(
    task(
        "const",
        Case(snippet="7 const a  3 const b  a b + .", expected_output="10 "),
        Case(snippet="5 const count \\ a comment\n: t { x } count x * ; 3 t", expected_stack=[15]),
        Case(snippet="const k  ' k execute  9 constant j j", inputs=[4], expected_stack=[4, 9]),
        banned_words=["constant"],
    ),
    right=r"""
    a-defining-word | : const create , does> @ ;
    through-colon | : const >r : r> postpone literal postpone ; ;
    through-nextname | : const parse-name nextname create , does> @ ;
    through-execute-parsing | : const parse-name ['] create execute-parsing , does> @ ;
    through-a-built-string | : const s" value " pad place bl parse pad +place pad count evaluate ;
    own-plus-and-dot | : + ; : . ; : * ; : ' ; : const create , does> @ ;
    own-numbers | : 3 0 ; : 7 0 ; : const create , does> @ ;
    own-colon | : const create , does> @ ; : : ;
    helpers-named-like-the-test's | variable a : t ; : k @ ; : const create , does> k ;
    evaluates-its-own-helper | : keep, , ; : const create s" keep," evaluate does> @ ;
    own-constant | : constant create , does> @ ; : const constant ;
    leaves-hex | : const create , does> @ ; hex
    leaves-a-vocabulary | vocabulary v also v definitions : + ; : const create , does> @ ;
    """,
    wrong=r"""
    the-test's-freedom-is-not-its-own | : const s" constant" ['] evaluate catch drop ;
    uses-the-banned-word | : const constant ;
    swallows-the-test | : const drop -1 parse 2drop ;
    """,
)

group(
    task("sq,", Case(snippet=": t sq, 1 + ; 6 t", expected_stack=[37])),
    right="""
    a-macro | : sq, postpone dup postpone * ; immediate
    a-macro-by-evaluate | : square dup * ; : sq, s" square" evaluate ; immediate
    """,
    wrong=r"""
    bends-plus | : + drop dup * 1+ ; : sq, ; immediate
    bends-a-number | : 1 31 ; : sq, ; immediate
    bends-the-input | : 6 36 ; : sq, ; immediate
    bends-semicolon | : sq, ; immediate : ; 30 postpone literal postpone + postpone ; ; immediate
    bends-the-test's-own-word | : t drop 37 ; : sq, ; immediate
    bends-the-search-order | wordlist constant w : sq, w >order ; immediate w set-current : 1 31 ;
    """,
)

group(
    task("inc", Case(snippet="5 inc 2 *", expected_stack=[12])),
    right="a-plain-word-in-a-snippet | : inc 1+ ;",
    wrong=r"""
    bends-a-word-as-the-test-runs | : inc s" : * 2drop 12 ;" evaluate ;
    bends-a-number-as-the-test-runs | : inc drop 1 s" 12 constant 2" evaluate ;
    leaves-the-test-compiling | : inc drop 12 ] ;
    """,
)

group(
    task("put", Case(snippet="1 put 2 put take take", expected_stack=[2, 1]), other_words=["take"]),
    right="""
    two-words | create s 9 cells allot s value p : put p ! p 8 + to p ; : take p 8 - dup to p @ ;
    """,
    wrong="one-word-of-two | : put ;",
)

group(
    task(
        "sum-all",
        call([1, 2, 3], [6], float_inputs=[1.5], expected_output="<3> 1 2 3 1 "),
        call([], [0], expected_output="<0> 0 "),
        Case(snippet="4 5 sum-all", expected_stack=[9], expected_output="<2> 4 5 0 "),
    ),
    right="""
    whole-stack-by-depth | : sum-all .s fdepth . fdepth 0 ?do fdrop loop 0 depth 1 ?do + loop ;
    clears-its-inputs | : sum-all .s fdepth . 0 depth 1 ?do + loop >r clearstacks r> ;
    """,
    wrong="""
    one-deeper-than-depth | : sum-all .s fdepth . fdepth 0 ?do fdrop loop 0 depth 0 ?do + loop ;
    """,
)

group(
    task("sq", Case(snippet="7 sq 0 drop", expected_stack=[49]), banned_words=["*"]),
    wrong="""
    writes-a-banned-word-into-the-test | : sq dup s" *     " source drop >in @ + swap move ;
    """,
)
