"""A four-valued logic simulator. The oracle tries both readings of every unknown input."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass

from forth_env.tasks.authoring import Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.edits import Change
from forth_env.tasks.row import RowLimits
from forth_env.tasks.whole import Faults, WholeProgram

task = WholeProgram(__file__)


def _circuit(r: Draw, *extra: str) -> tuple[str, int]:
    scale, nets, lines = r.choice([1, 1, 1000]), "abc", []
    for output in r.text(3, 5, "pqrsz"):
        kind = r.choice(["and", "or", "xor", "nand", "nor", "mux", "tri", "latch", "dff", *extra])
        counts = {"mux": (3, 3), "tri": (2, 2), "latch": (2, 2), "dff": (2, 3), "weak": (1, 1)}
        inputs = " ".join(r.text(*counts.get(kind, (1, 3)), nets))
        lines.append(
            f"{kind} {r.between(1, 4) * scale} {r.between(1, 4) * scale} {output} {inputs}"
        )
        nets += output
    for time in [0, *r.cells(4, 6, 1, 18)]:
        settings = (
            f"{net}={r.choice('00001111xz')}" for net in (r.text(1, 2, "abc") if time else "abc")
        )
        lines.append(f"{time * scale} {' '.join(settings)}")
    return "\n".join(r.shuffled(lines)), r.between(15, 24) * scale


@task(
    "simulate-logic",
    tier=5,
    description="""
        ( addr u last -- ) Simulate a logic circuit at each whole time from 0 to `last`, which is at
        most a million. Something changes at no more than 100 of those times.

        Nets are named `a` to `z`, and have the values `0`, `1`, `x` (unknown) and `z` (floating).
        The text has lines of two kinds, in any order, with single spaces:
        - A gate, such as `nand 2 3 q a b`: its kind, its rise and fall delays (at least 1), the net
          that it drives, and 1 to 6 input nets. There are at most 40. Each starts by driving x.
        - Stimuli, such as `5 a=1 b=z`: a time, and what the outside world drives those nets with
          from then on (z before that). Of two for one net and time, the later in the text counts.
          There are at most 100 settings.
        A net's value comes from all that drive it, ignoring z: z if that leaves none, their value
        if they agree, and otherwise x.

        At each time, in order:
        1. That time's stimuli, and the gates' changes that are due, take effect together.
        2. If any net's value differs from the time before, print the time, then ` a=1` and so on
           for each such net in alphabetical order, and a newline. At time 0 every net that the text
           names counts as different.
        3. Each gate with an input net among those works out the value that it wants. If it wanted
           that already (at first it wants x), nothing happens. Otherwise its pending change, if
           any, is cancelled; and unless it is driving that value now, a change to it is due after
           the rise delay for 1, the fall delay for 0, and the shorter of the two for x or z.

        Gates read z as x. Let choose(s,p,q) be p if s is 0, q if s is 1, and if s is x, p where p
        and q are the same and otherwise x. With W for what the gate wanted until now, it wants:
        - `and`: 0 if any input is 0, else x if any is x, else 1. `or`: the same with 0 and 1
          swapped. `nand`, `nor`: their opposites; that of x is x.
        - `xor`: x if any input is x, else 1 if an odd number are 1, else 0.
        - `mux`, with inputs s p q: choose(s,p,q). `tri`, with inputs e d: choose(e,z,d).
        - `latch`, with inputs e d: choose(e,W,d).
        - `dff`, with inputs c d and perhaps r: V = choose(E,W,D), or with r, choose(r,V,0). D is d
          as read at the time before. E is 1 if c has just gone from 0 to 1; x if it has just gone
          from 0 to x or from x to 1; and otherwise 0. Before time 0 all nets are x.
    """,
    examples=[
        ("nand 2 3 q a b\n0 a=1 b=0\n5 b=1\n10 a=0\n11 a=1", 20),
        ("tri 1 1 y e d\n0 e=0 d=1\n3 e=1\n6 y=0", 9),
    ],
    edges=[
        ("", 5),
        ("7 z=1 z=0\n0 b=x\n7 a=1\n7 a=z\n8 a=1", 7),
        ("nor 2 3 q q r\n0 r=1\n5 r=0\n", 22),
        ("nor 1 1 q r n\nnor 1 1 n s q\n0 r=1 s=1\n999990 r=0 s=0", 1000000),
        ("dff 1 1 q c d\n0 c=0 d=1\n2 c=1 d=0\n4 c=x\n5 c=0\n6 c=z\n7 d=1\n8 c=1\n9 c=0", 12),
        ("dff 3 1 q c d r\n0 c=1 d=1 r=1\n2 r=x c=0\n4 r=0\n5 c=1\n6 c=0\n9 r=z\n11 r=1", 15),
        ("dff 1 1 q c d r\n0 c=x d=1 r=1\n2 r=0\n4 c=z\n6 d=0\n7 c=1\n9 d=1\n10 c=0", 15),
        ("latch 4 4 q e d\n0 e=1 d=1\n1 e=0\n2 d=0\n6 e=x d=1\n7 d=0", 15),
        ("tri 5 2 y e a\ntri 2 5 y f b\n0 e=0 f=0 a=1 b=0\n4 e=1\n10 f=1\n16 e=0\n20 f=x", 30),
        ("xor 4 2 y a b c d e f\n0 a=1 b=1 c=1 d=0 e=1 f=1\n2 a=0 b=0\n6 f=z\n7 f=0", 15),
        ("mux 1 1 y s a b\n0 a=1 b=1\n2 b=0\n4 s=1\n6 s=0", 9),
    ],
    inputs=_circuit,
    limits=RowLimits(steps=5_000_000),
    faults=Faults(
        {
            "gate 1 former-input gate clock-edge": "gate 1 input@  gate clock-edge",
            "time-of @ time <=": "time-of @ time <",
            "gate wanted @ gate 1 input@": "gate output @ gate 1 input@",
            "-rot min swap": "nip",
            "2dup = if 2drop low exit then": "2dup or low = if 2drop low exit then",
        },
        ("0 a=0 a=1", 3),
        'prints "0 a=0\\n"',
    ),
    change=Change(
        "strengths",
        5,
        """
        Add weak drivers and stored charge.
        - A gate of the kind `weak` has one input, and wants its value (x for z). It counts only
          while everything else that drives its net, weak gates aside, drives z. Weak gates that
          count combine as any drivers do.
        - A line such as `hold 5 n` gives net n a charge time of at least 1; a net has at most one
          such line. When nothing drives the net but with z, it keeps the value that it had at the
          time before, until it has been undriven for that long, and then becomes x. So if it is
          first undriven at time 10, it becomes x at 15. If undriven from time 0, it is x. A `hold`
          line names its net.
        """,
        {
            "0 value named": """
                0 value named
                create faint  net-count allot   \\ what the weak gates drive
                create charges  net-count 2* cells allot   \\ a net's charge time, and when it ends
                0 value holding
                : charge ( net -- addr )  2* cells charges + ;""",
            ": nand-gate": ": weak-gate ( gate -- value )  0 input@ ;\n: nand-gate",
            "['] flip-flop ;": "text u s\" weak\" str= if ['] weak-gate exit then\n['] flip-flop ;",
            ": read-circuit ( addr u -- )": """
                : read-hold ( -- )
                  read-word 2drop take drop  never read-number take drop
                  read-net dup net-bit holding or to holding  charge 2!  take drop ;
                : read-circuit ( addr u -- )
                  0 to holding""",
            "else read-gate then": "else peek [char] h = if read-hold else read-gate then then",
            "dup output @ swap net-of @ levels + tuck c@ or swap c! ;": """
                { gate }
                gate output @  gate behaviour @ ['] weak-gate = if faint else levels then
                gate net-of @ + tuck c@ or swap c! ;
                : retained { net -- value }
                  net charge cell+ { ends }
                  ends @ never = if net charge @ now + ends ! then
                  now ends @ < if former net + c@ else unknown then ;
                : settle-net { net -- }
                  net level@ ?dup 0= if faint net + c@ then
                  holding net net-bit and if
                    ?dup if never net charge cell+ ! else net retained then
                  then levels net + c! ;
                : each-named ( xt -- )
                  net-count 0 do named i rshift 1 and if i over execute then loop drop ;
                : sooner { time net -- time' }
                  net charge cell+ @ { ends }
                  holding net net-bit and 0<> ends now > and if time ends min else time then ;""",
            "outside levels net-count move": "outside levels net-count move  faint net-count erase",
            "i drive gate-size +loop ;": "i drive\ngate-size +loop\n['] settle-net each-named ;",
            "i due @ min gate-size +loop ;": """
                i due @ min gate-size +loop
                holding if net-count 0 do i sooner loop then ;""",
        },
        [
            ("weak 1 1 y a\n0 a=1\n3 y=0\n5 y=z", 9),
            ("hold 5 n\nhold 2 m\n0 n=1\n2 n=z\n6 n=0\n8 n=z\n20 n=1\n21 n=z", 30),
            ("weak 1 2 y a\nweak 1 1 y b\nhold 1 y\n0 a=0 b=0\n4 b=1\n7 y=1\n9 y=x", 12),
        ],
        inputs=lambda r: _charged(*_circuit(r, *["weak"] * 5), r.between(1, 5), r.choice("abpz")),
    ),
)
def simulate_logic(change: str, text: str, last: int) -> Prints:
    rows = [line.split() for line in text.splitlines()]
    stimuli = [(int(row[0]), s[0], s[2]) for row in rows if row[0].isdigit() for s in row[1:]]
    holds = {row[2]: int(row[1]) for row in rows if row[0] == "hold"}
    gates = [
        _Gate(row[0], int(row[1]), int(row[2]), row[3], row[4:])
        for row in rows
        if row[0].isalpha() and row[0] != "hold"
    ]
    named = {net for _, net, _ in stimuli} | {n for g in gates for n in (g.net, *g.inputs)}
    nets = dict.fromkeys(sorted(named | set(holds)), "x")
    outside: dict[str, str] = {}
    decays: dict[str, int] = {}
    now, output = 0, ""
    while now <= last:
        outside |= {net: value for time, net, value in stimuli if time == now}
        for gate in gates:
            gate.driven = gate.wanted if gate.due == now else gate.driven
        before = dict(nets)
        for net in nets:
            strong = [g.driven for g in gates if g.net == net and g.kind != "weak"]
            weak = [g.driven for g in gates if g.net == net and g.kind == "weak"]
            nets[net] = _agreed({*strong, outside.get(net, "z")} - {"z"} or weak or "z")
            if nets[net] != "z":
                decays.pop(net, None)
            elif net in holds:
                nets[net] = before[net] if now < decays.setdefault(net, now + holds[net]) else "x"
        if changed := [net for net in nets if nets[net] != before[net] or now == 0]:
            output += f"{now}{''.join(f' {net}={nets[net]}' for net in changed)}\n"
        for gate in gates:
            if set(gate.inputs) & set(changed):
                gate.react(now, before, nets)
        times = [*(g.due for g in gates), *(time for time, *_ in stimuli), *decays.values()]
        now = min((time for time in times if time > now), default=last + 1)
    return Prints(output)


def _charged(text: str, last: int, time: int, net: str) -> tuple[str, int]:
    return f"hold {time} {net}\n{text}\n{last // 2} {net}=z", last


def _agreed(values: Iterable[str]) -> str:
    first, *others = set(values)
    return "x" if others else first


def _choose(control: str, low: str, high: str) -> str:
    return _agreed({"0": low, "1": high}.get(control, low + high))


@dataclass
class _Gate:
    kind: str
    rise: int
    fall: int
    net: str
    inputs: list[str]
    driven: str = "x"
    wanted: str = "x"
    due: int = -1

    def react(self, now: int, before: dict[str, str], nets: dict[str, str]) -> None:
        old, new = ("".join(at[n] for n in self.inputs).replace("z", "x") for at in (before, nets))
        if self.kind == "dff":
            edge = {"01": "1", "0x": "x", "x1": "x"}.get(old[0] + new[0], "0")
            value = _choose(new[2:] or "0", _choose(edge, self.wanted, old[1]), "0")
        elif self.kind in ("mux", "tri", "latch"):
            value = _choose(
                new[0], {"tri": "z", "mux": new[1]}.get(self.kind, self.wanted), new[-1]
            )
        else:
            readings = itertools.product(*({"0": [0], "1": [1]}.get(v, [0, 1]) for v in new))
            rule = sum if self.kind == "xor" else max if self.kind in ("or", "nor") else min
            value = _agreed("01"[(rule(bits) + self.kind.startswith("n")) % 2] for bits in readings)
        if value != self.wanted:
            delay = {"1": self.rise, "0": self.fall}.get(value, min(self.rise, self.fall))
            self.wanted, self.due = value, -1 if value == self.driven else now + delay
