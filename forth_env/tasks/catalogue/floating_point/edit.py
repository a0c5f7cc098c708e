"""Programs to edit: floating point."""

import itertools
import math
import statistics

from forth_env.tasks.authoring import Floats
from forth_env.tasks.edits import Change, Programs

task = Programs()


@task(
    "smooth-samples",
    category="floating-point",
    today="""
        ( addr n -- addr' n ) From 0 to 12 floats, none negative, make a new array of n floats. Each
        is the mean of a window: the sample at that position and the two before it, or as many of
        those as exist. The input is left as it was.
    """,
    source="""
        falign here 12 floats allot constant smoothed
        0 value samples  0 value #samples
        : sample ( i -- ) ( F: -- r ) floats samples + f@ ;
        : window ( i -- end start ) dup 1+ swap 2 - 0 max ;
        : average ( end start -- ) ( F: -- r ) 2dup 0e do i sample f+ loop - s>d d>f f/ ;
        : smooth-samples ( addr n -- addr' n )
          to #samples to samples
          #samples 0 ?do i window average smoothed i floats + f! loop
          smoothed #samples ;
    """,
    cases=[
        Floats([3.0, 6.0, 0.0, 9.0]),
        Floats(),
        Floats([2.5]),
        Floats([0.0, 4.0]),
        Floats(float(i * i % 7) for i in range(12)),
    ],
    inputs=lambda r: Floats(r.real(0, 50, 1) for _ in range(r.between(2, 8))),
    writes=[0],
    changes=[
        Change(
            "centred",
            1,
            """
            Centre the window: it is the sample at that position, the one before it and the one
            after it, or as many of those as exist.
            """,
            {"dup 1+ swap 2 - 0 max": "dup 2 + #samples min swap 1- 0 max"},
            [Floats([1.0, 2.0, 6.0])],
        ),
        Change(
            "weighted",
            2,
            """
            Take a weighted mean. The sample at the position weighs 3, the one before it 2, and the
            one before that 1. Divide by the total weight of the samples that exist.
            """,
            {
                "2dup 0e do i sample f+ loop - s>d d>f f/": """
                    { end start } 0 0e
                    end start do i end - 4 + dup s>d d>f i sample f* f+ + loop s>d d>f f/
                """
            },
            [Floats([5.0, 10.0, 1.0])],
        ),
        Change(
            "median",
            3,
            """
            Where the window holds three samples, take their median. Shorter windows still give
            their mean.
            """,
            {"i window average": "i 2 < if i window average else i median then"},
            [Floats([1.0, 40.0, 2.0, 3.0]), Floats([2.0, 2.0, 7.0, 7.0, 7.0])],
            adds="""
                : median { at -- } ( F: -- r )
                  at sample at 1- sample fover fover fmax at 2 - sample fmin frot frot fmin fmax ;
            """,
        ),
        Change(
            "gaps",
            4,
            """
            A sample may now be negative, which means that it is missing; 0 is a real sample. Before
            smoothing, give each missing sample the value on the straight line, by position, between
            the nearest real samples on its two sides. With a real sample on one side only, it takes
            the value of the nearest one, and with none at all it is 0. The input is still left as
            it was.
            """,
            {"i sample f+": "i filled f+"},
            [
                Floats([3.0, -1.0, -1.0, 12.0]),
                Floats([-1.0, -2.0]),
                Floats([-1.0, 4.0, -1.0]),
                Floats([6.0, 0.0, -0.5, 8.0]),
            ],
            lambda r: Floats(r.real(-30, 40, 1) for _ in range(r.between(3, 9))),
            adds="""
                : inside? ( i -- flag ) #samples u< ;
                : nearest { at step -- i }
                  at begin dup inside? while dup sample f0< while step + repeat then ;
                : filled { at -- } ( F: -- r )
                  at -1 nearest at 1 nearest { low high }
                  low inside? 0= if high inside? if high sample else 0e then exit then
                  low sample high inside? low high <> and if
                    high sample fover f- at low - s>d d>f f* high low - s>d d>f f/ f+
                  then ;
            """,
        ),
    ],
)
def smooth_samples(change: str, given: Floats) -> Floats:
    real = [i for i, x in enumerate(given) if x >= 0]

    def filled(at: int) -> float:
        low = max((i for i in real if i <= at), default=real[0])
        high = min((i for i in real if i >= at), default=real[-1])
        share = (at - low) / (high - low) if high != low else 0
        return given[low] * (1 - share) + given[high] * share

    samples = [filled(i) if real else 0.0 for i in range(len(given))]
    result = Floats()
    for i in range(len(samples)):
        end = i + 2 if change == "centred" else i + 1
        window = samples[max(0, end - 3) : end]
        weights = [1, 2, 3][-len(window) :] if change == "weighted" else None
        is_median = change == "median"
        result.append(statistics.median(window) if is_median else statistics.fmean(window, weights))
    return result


def _route(*coordinates: int) -> Floats:
    return Floats(map(float, coordinates))


@task(
    "route-length",
    category="floating-point",
    today="""
        ( addr n -- ) ( F: -- r ) The n floats are 1 to 8 points, each an x and then a y from -100
        to 100. A route runs through them in order along straight legs. Leave its length.
    """,
    source="""
        : run ( from to -- ) ( F: -- dx ) f@ f@ f- ;
        : rise ( from to -- ) ( F: -- dy ) float+ swap float+ swap run ;
        : reach ( from to -- ) ( F: -- r ) 2dup run fdup f* rise fdup f* f+ fsqrt ;
        : leg ( point -- from to ) dup 2 floats + ;
        : legs ( addr n -- end start ) 2 - floats bounds ;
        : route-length ( addr n -- ) ( F: -- r )
          0e legs ?do i leg reach f+ 2 floats +loop ;
    """,
    cases=[_route(0, 0, 3, 4, 3, 10), _route(2, 7), _route(1, 1, 1, 1), _route(0, 0, 0, 0, -5, 12)],
    inputs=lambda r: Floats(r.real(-14, 14, 1) for _ in range(2 * r.between(2, 6))),
    changes=[
        Change(
            "closed",
            1,
            "The route now ends with one more leg, from the last point back to the first.",
            {"0e legs": "2dup legs reach legs"},
            [_route(0, 0, 4, 0, 4, 3)],
        ),
        Change(
            "climb",
            2,
            """
            A leg is steep if y rises on it by more than the distance that it covers in x, to the
            left or the right. A leg that falls is never steep. Count a steep leg's length twice.
            """,
            {"i leg reach": "i leg reach i leg steep? if 2e f* then"},
            [_route(0, 0, -3, 4, 0, 0), _route(0, 0, 2, 2, 0, 4), _route(0, 0, -4, 3)],
            lambda r: _route(*(r.between(-9, 9) for _ in range(2 * r.between(3, 6)))),
            adds=": steep? ( from to -- flag ) 2dup rise run fabs f> ;",
        ),
        Change(
            "halfway",
            4,
            """
            Also leave the point that lies halfway along the route, measured by length:
            ( addr n -- ) ( F: -- r x y ). On a route of length 0, that is the first point.
            """,
            {
                "( addr n -- ) ( F: -- r )": "( addr n -- ) ( F: -- r x y )",
                "0e legs": "2dup 0e legs",
                "+loop ;": "+loop fdup f2/ point-at ;",
            },
            [_route(0, 0, 2, 0, 2, 6), _route(0, 0, 5, 0, 5, 0, 5, 5), _route(3, 4, 3, 4, 3, 4)],
            adds="""
                : along { point f: share -- } ( F: -- x y )
                  point leg run share f* point f@ f+
                  point leg rise share f* point float+ f@ f+ ;
                : point-at { addr n -- } ( F: distance -- x y )
                  addr n legs ?do
                    i leg reach fover fover f< if f/ i along unloop exit then f-
                  2 floats +loop
                  fdrop addr f@ addr float+ f@ ;
            """,
        ),
        Change(
            "in-range",
            5,
            """
            Count only the parts of the route that lie within a distance of 10 from the point 0, 0.
            A leg may enter that circle, leave it, cross it or miss it.
            """,
            {"i leg reach": "i covered"},
            [
                _route(-20, 6, 20, 6),
                _route(11, 0, 30, 0, 11, 0),
                _route(-20, 11, 20, 11),
                _route(0, 0, 0, 25, 0, 5),
            ],
            adds="""
                : covered { point -- } ( F: -- r )
                  point leg reach { f: size } size f0= if 0e exit then
                  point f@ point float+ f@ point leg run size f/ point leg rise size f/
                  { f: x f: y f: dx f: dy }
                  x dx f* y dy f* f+ fnegate { f: closest }
                  100e x dy f* y dx f* f- fdup f* f- 0e fmax fsqrt { f: half }
                  closest half f+ size fmin closest half f- 0e fmax f- 0e fmax ;
            """,
        ),
    ],
)
def route_length(change: str, route: Floats) -> tuple[float, ...]:
    points = list(map(complex, route[::2], route[1::2]))
    legs = list(itertools.pairwise(points + points[:1] if change == "closed" else points))

    def counted(start: complex, step: complex) -> float:
        if change == "climb" and step.imag > abs(step.real):
            return 2 * abs(step)
        if change == "in-range" and step:
            a, b, c = abs(step) ** 2, 2 * (start * step.conjugate()).real, abs(start) ** 2 - 100
            root = math.sqrt(max(0, b * b - 4 * a * c))
            enters, leaves = (min(1, max(0, (-b + s) / (2 * a))) for s in (-root, root))
            return (leaves - enters) * abs(step)
        return abs(step)

    length = math.fsum(counted(start, end - start) for start, end in legs)
    if change != "halfway":
        return (length,)
    middle, left = points[0], length / 2
    for start, end in legs:
        if left > 0 and start != end:
            middle += (end - start) * min(1, left / abs(end - start))
            left -= abs(end - start)
    return length, round(middle.real, 11) + 0.0, round(middle.imag, 11) + 0.0
