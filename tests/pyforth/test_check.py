"""`pyforth --check`: what it reports, what it leaves alone, and its command."""

import random
import subprocess
import sys

import pytest

from pyforth import Forth
from pyforth.check import Checker
from pyforth.cli import main
from pyforth.glossary import entries

FAULTS = r"""
comment | : f ( a b -- c ) + dup ;
comment | : f ( a -- b ) + ;
comment | : f ( a -- a a ) over ;
comment | : f ( n -- n ) dup 0< if drop exit then 1+ ;
comment | : f ( ud1 ud2 -- ud3 ) d+ 0 ;
comment | : f ( addr u -- ) type 0 ;
comment | : f ( -- ) s" a ; b" ;
comment | : f ( F: r1 r2 -- r3 ) fover f+ ;
comment | : f ( n -- ) ( F: -- r ) s>f fdup ;
comment | : f ( "name" -- ) parse-name drop ;
comment | : f { a b -- c } a b ;
comment | : f { d: a f: x -- n } a x fdrop ;
comment | : f ( n -- n ) locals| a | a a ;
comment | 0 value v : f ( n -- ) dup to v ;
comment | 0e fvalue v : f ( F: r -- ) v ;
comment | : f ( a b c -- a b c ) 2 pick ;
comment | : g 1 2 ; : f ( -- n ) g ;
branches | : f ( n -- n ) dup if 1- dup recurse then ;
comment | : f ( -- n ) [: 1 2 ;] execute ;
comment | : f [: ( n -- ) dup . ;] ;
comment | : array create cells allot does> ( i -- addr ) swap cells + dup dup ;
comment | : array create cells allot does> swap cells + ; 9 array a : f ( -- x ) a @ ;
comment | : twice postpone dup postpone + ; immediate : f ( n -- ) twice ;
comment | defer g ( n -- ) : f ( n -- n ) g ;
comment | : f ( x -- x true | false ) dup dup dup ;
comment | hex : f ( -- ) 1e ;
comment | require random.fs : f ( n -- ) random ;
comment | : f ( x1 ... xn n -- x ) 0 ?do + loop ;
comment | : f ( x1 .. xn n -- ) { n } n 1- 0 ?do drop loop ;
comment | : f ( x1 ... xn n -- y1 ... yk k ) dup pick drop dup 1+ pick ;
comment | : f ( x1 ... xn n -- ) dup 0= if drop exit then nip 1+ recurse ;
comment | : f ( x1 ... xn n -- y1 ... yk k ) 1+ ;
branches | : f ( n -- ) ?dup if then ;
branches | : f if 1 2 else 3 then ;
branches | : f ( n -- n ) dup 0< if drop then ;
comment | : f ( n -- ) ?dup if . else drop then ;
branches | : f ( flag -- ) ( F: r -- r ) if fdup then ;
branches | : f ( n -- n ) case 1 of 5 endof 2 of endof 0 swap endcase ;
branches | : f ( n -- n ) case 1 of 5 endof 0 0 endcase ;
branches | : f ( n -- ) 0 do i 5 = if i leave then loop ;
branches | : f ( n m -- n ) if drop then dup 9 > if -1 throw then ;
branches | : f dup 5 > if drop exit then 1+ ;
branches | : when postpone if ; immediate : f ( flag -- ) when 1 then ;
loop | : f ( n -- ) 0 ?do i loop ;
loop | : f ( -- ) 100 0 do i loop ;
loop | : f ( -- a b c ) 4 0 do i loop ;
loop | : f ( n -- sum ) 0 swap 0 ?do dup i + loop ;
loop | : f ( -- char ) begin key dup 13 = until ;
loop | : f ( n -- ) begin dup while 1- dup repeat drop ;
loop | : f ( n -- ) ( F: r -- r ) 0 ?do fdup loop ;
loop | : f begin key again ;
return-stack | : f ( n -- ) >r ;
return-stack | : f >r 1 ;
return-stack | : f ( -- n ) r> 1+ ;
return-stack | : f >r r> r> ;
return-stack | : f 9 0 do i 5 = if exit then loop 1 . ;
return-stack | : f >r if r> drop then ;
return-stack | : f 9 0 do j . loop ;
return-stack | : f 0 do i >r loop ;
return-stack | : f ( i*x xt -- j*x ) 1 >r execute ;
"""

SOUND = r"""
: f ( a b c d -- e ) + + + ;
: f ( d1 d2 -- d ) d+ ;
: f ( n -- total ) dup m* ;
: f ( n1 n2 -- r q ) /mod ;
: f ( r1 r2 -- r3 ) f+ ;
: f ( x y -- z ) f* ;
: f ( n F: r -- F: r ) s>f f+ ;
: f ( n -- ; F: -- r ) s>f ;
: f { n -- } ( F: -- r ) n s>f ;
: f ( str -- ) type ;
: f ( "a name" -- addr u ) parse-name ;
: f ( n <name> -- ) constant ;
: f ( n -- n+1 = Add one to the number ) 1+ ;
: f ( a b -- a + b ) + ;
: f ( n -- n*n ) dup * ;
: f ( n -- n true | false ) dup if true else drop false then ;
: f dup 9 < if true else drop false then ; : g ( n -- ) f if . then ;
: f dup if dup then ; : g ( n -- ) f if . then ;
: f ( n -- ) ?dup if . then ;
: f ( n -- ) ?dup 0= if exit then . ;
: f ( addr u -- ) forth-wordlist search-wordlist if drop then ;
: f ( flag -- ) dup >r if 1 then r> if drop then ;
: f ( n -- x1 ... xn ) 0 ?do i loop ;
: f ( i*x n -- ) 0 ?do drop loop ;
: f 0 ?do drop loop ;
: f ( -- a b c d ) 4 0 do i loop ;
: f ( n -- ) dup >r 0 ?do i loop r> 0 ?do . loop ;
: f ( -- ) 100 0 do i loop 100 0 do drop loop ;
: f ( -- ) depth 0 ?do drop loop ;
: f ( n -- n ) dup 0< if drop abort then ;
: f ( n -- n ) dup 0< if drop true abort" negative" then ;
: demand 0= throw ; : f ( n -- n ) dup 0< if drop false demand then ;
: f ( n -- n ) case 1 of 5 endof 2 of 6 endof endcase ;
: f ( addr -- i ) 9 0 do dup i + c@ if drop i unloop exit then loop ;
: f ( n -- n! ) dup 1 > if dup 1- recurse * then ;
: f ( xt -- n ) execute ;
: f ( n -- flag ) ['] drop catch dup if nip then ;
: f ( n -- ) ( R: -- n ) r> swap >r >r ;
: f if r> drop then ; : g ( n -- n ) dup f 1+ ;
: call >r ;
: f ( x1 ... xn n -- x ) 1 ?do + loop ;
: f ( x1 ... xn n -- ) 2/ 0 ?do 2drop loop ;
: f ( x1 ... xn n -- ) { n } begin n while drop -1 +to n repeat ;
: f ( d1 ... dn n -- ) 0 ?do 2drop loop ;
: f ( x1 ... xn n -- y1 ... yk k ) 0 swap 0 ?do over if 1+ else nip then loop ;
: f ( -- ) 1 2 3 4 5 6 7 8 9 1 2 3 4 5 6 7 8 9 1 2 3 4 5 6 7 8 9 1 2 3 30 0 do . loop ;
: f ( "text" -- ) type ;
T{ : f if 1 then ; -> }T
create a does> @ s>f ; : f ( F: -- r ) a ;
: array ( n "name" -- ) create cells allot does> ( i addr -- addr ) swap cells + ;
: f ( n -- ) postpone literal postpone + ; immediate
: f ( n -- n ) [char] ; + [ 2 3 + ] literal + ." ; ) then" ;
: dup 1 2 ; : f ( -- a b ) dup ;
: f ( n -- n n ) { dup } dup dup ;
: f ( -- ) missing-word 1 ;
0 [if] : f ( -- ) 1 ; [then]
vocabulary v also v definitions : + ; previous definitions : f ( a b -- c ) + ;
: f ( -- colour ) 1 2 3 ; : g ( colour -- ) . . . ;
"""


def found(source, dialect="0.7.9"):
    return Checker(dialect).check(source).findings


@pytest.mark.parametrize("dialect", ["0.7.9", "0.7.3"])
@pytest.mark.parametrize("row", FAULTS.strip().splitlines())
def test_a_fault_is_reported_once(row, dialect):
    kind, _, source = row.partition(" | ")
    if dialect == "0.7.9" or not {"[:", "fvalue"} & set(source.split()):
        assert [finding.kind for finding in found(source, dialect)] == [kind]


@pytest.mark.parametrize("source", SOUND.strip().splitlines())
def test_sound_or_unknowable_code_is_left_alone(source):
    assert found(source) == []


def test_a_finding_names_the_line_and_the_cause():
    source = """: a ( n -- n )
      dup ;
    : b ( n -- n )
      dup 0<
      if drop then ;
    : c ( n -- )
      0 do i
      loop ;
    : d 9 0 do
      i if exit then loop cr ;
    : e ( n -- n ) a a ;"""
    assert [str(finding) for finding in found(source)] == [
        "input:1: check: in a, it leaves 1 cell more than ( n -- n ) says",
        "input:5: check: in b, the branches at `if` leave the stack at depths 1 apart",
        "input:8: check: in c, each pass of the loop changes the depth of the stack by +1",
        "input:10: check: in d, `exit` is reached with 2 cells on the return stack; "
        "inside a counted loop it needs `unloop`",
    ]


def test_the_effect_of_straight_code_is_the_one_that_running_shows():
    words = "dup drop swap over rot nip tuck 2dup 2drop 2swap + m* d+ s>d 1 2. s>f fdup f+ f0= 1e"
    draw = random.Random(0)
    for _ in range(100):
        code = " ".join(draw.choices(words.split(), k=5))
        result = Forth().run(code, [1] * 12, [1.0] * 12)
        for extra in (0, 1):
            cells, floats = len(result.stack) + extra, len(result.floats)
            comment = f"( {'n ' * 12}-- {'n ' * cells}) ( F: {'r ' * 12}-- {'r ' * floats})"
            assert len(found(f": f {comment} {code} ;")) == extra, code


def test_no_source_makes_it_raise():
    every = [gloss.name for gloss in entries()]
    syntax = r""": f ; ; if else then begin while repeat until again do ?do loop leave exit case of
        endof endcase recurse >r r> { a -- } [: ;] does> create [ ] ]] [[ postpone immediate 0 1 (
        ) | F: dup drop ?dup pick execute catch throw [if] [else] [then] ['] to""".split()  # noqa: SIM905
    draw = random.Random(0)
    reports = 0
    for _ in range(600):
        words = (draw.choice(draw.choice([syntax] * 4 + [every])) for _ in range(draw.randrange(9)))
        comment = draw.choice(["", "( -- )", "( n -- n )", "( a | b -- F: r )", "{ a -- }"])
        reports += len(found(f": f {comment} {' '.join(words)} ; f x : g ( -- ) f x ;"))
    assert reports > 10


def test_work_is_bounded():
    source = ": a ( -- ) 1 ; : b ( -- ) " + "key if 1 then key if 1e then " * 500 + ";"
    pauses = []
    findings, is_complete = Checker().check(source, steps=5000, pause=lambda: pauses.append(1))
    assert [finding.word for finding in findings] == ["a"] and not is_complete
    assert 10 < len(pauses) < 20


@pytest.mark.parametrize("piece", ["[ :noname ", "[: ", "if ", "{ a ", "case 1 of ", "( a -- b ) "])
def test_nesting_does_not_overflow(piece):
    assert found(": f " + piece * 2000) == []


def test_the_command_follows_includes_and_runs_nothing(tmp_path, capsys):
    (tmp_path / "pair.fs").write_text(": pair 1 2 ;\n: bad >r 1 ;\nrequire main.fs")
    (tmp_path / "main.fs").write_text('require pair.fs\n." ran" bye\n: one ( -- n ) pair ;')
    assert main(["--check", str(tmp_path / "main.fs")]) == 1
    out, err = capsys.readouterr()
    places = [line.partition(": check")[0] for line in err.splitlines()]
    assert (out, places) == ("", [f"{tmp_path}/pair.fs:2", f"{tmp_path}/main.fs:3"])
    assert main(["--check", "-e", ": one ( -- n ) 1 ;"]) == 0
    assert capsys.readouterr() == ("", "")
    assert main(["--check", str(tmp_path / "none.fs")]) == main(["--check"]) == 2
    assert "cannot read" in capsys.readouterr().err


def test_a_run_does_not_import_it():
    script = (
        "import sys, pyforth.cli as c; c.main(['-e', 'bye']); print('pyforth.check' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
