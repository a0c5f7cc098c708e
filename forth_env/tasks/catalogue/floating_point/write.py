"""The float stack: formulas, numerical methods, and the IEEE 754 formats underneath."""

import cmath
import math
import statistics
import struct

from forth_env.tasks import bans
from forth_env.tasks.authoring import Category, Floats, signed
from forth_env.tasks.draw import Draw

task = Category("floating-point")


def _reals(r: Draw, count: int, size: float = 20) -> tuple[float, ...]:
    return tuple(r.real(-size, size, 2) for _ in range(count))


def _array(r: Draw, shortest: int, longest: int, size: float = 20) -> Floats:
    return Floats(_reals(r, r.between(shortest, longest), size))


@task(
    "circle-area",
    tier=0,
    description="( F: radius -- area ) The area of a circle. The radius is not negative.",
    reference=": circle-area ( F: radius -- area ) fdup f* pi f* ;",
    examples=[1.0, 2.5],
    edges=[0.0],
    inputs=lambda r: r.real(0, 100),
)
def circle_area(radius: float) -> float:
    return math.pi * radius * radius


@task(
    "halfway",
    tier=0,
    description="( F: a b -- m ) The number halfway between a and b, both within -100..100.",
    reference=": halfway ( F: a b -- m ) f+ 2e f/ ;",
    examples=[(1.0, 2.0), (-3.5, 0.5)],
    edges=[(0.0, 0.0), (4.0, -4.0)],
    inputs=lambda r: _reals(r, 2, 100),
)
def halfway(a: float, b: float) -> float:
    return (a + b) / 2


@task(
    "lerp",
    tier=1,
    description="""( F: a b t -- r ) Interpolate linearly: r is a when t is 0 and b when t is 1.
    For t outside 0..1, continue along the same line.""",
    reference=": lerp ( F: a b t -- r ) frot frot fover f- frot f* f+ ;",
    examples=[(10.0, 20.0, 0.25), (1.0, -1.0, 2.0)],
    edges=[(3.0, 8.0, 0.0), (3.0, 8.0, 1.0)],
    inputs=lambda r: (*_reals(r, 2), r.real(-1, 2)),
)
def lerp(a: float, b: float, t: float) -> float:
    return a + (b - a) * t


@task(
    "distance-2d",
    tier=1,
    description="( F: x1 y1 x2 y2 -- d ) The Euclidean distance between two points.",
    reference="""
    : distance-2d ( F: x1 y1 x2 y2 -- d )
      frot f- fdup f*  frot frot f- fdup f*  f+ fsqrt ;
    """,
    examples=[(0.0, 0.0, 3.0, 4.0), (1.0, 2.0, -1.0, 0.5)],
    edges=[(2.0, 3.0, 2.0, 3.0)],
    inputs=lambda r: _reals(r, 4),
)
def distance_2d(x1: float, y1: float, x2: float, y2: float) -> float:
    return math.hypot(x2 - x1, y2 - y1)


@task(
    "compound-growth",
    tier=1,
    description="""( years -- ) ( F: amount percent -- final ) What the amount becomes if it grows
    by that percentage (-50 to 50) once a year, compounding, for 0 to 40 years.""",
    reference="""
    : compound-growth ( years -- ) ( F: amount percent -- final ) 100e f/ 1e f+ s>f f** f* ;
    """,
    examples=[(2, 100.0, 10.0), (3, 80.0, -50.0)],
    edges=[(0, 75.5, 4.0), (9, 12.0, 0.0)],
    inputs=lambda r: (r.between(0, 40), r.real(1, 999, 2), r.real(-50, 50, 1)),
)
def compound_growth(years: int, amount: float, percent: float) -> float:
    return amount * (1 + percent / 100) ** years


@task(
    "to-decibels",
    tier=1,
    description="""( F: signal noise -- dB ) Ten times the base-10 logarithm of signal divided by
    noise. Both are positive.""",
    reference=": to-decibels ( F: signal noise -- dB ) f/ flog 10e f* ;",
    examples=[(100.0, 1.0), (1.0, 2.0)],
    edges=[(7.0, 7.0)],
    inputs=lambda r: (r.real(0.01, 500), r.real(0.01, 500)),
)
def to_decibels(signal: float, noise: float) -> float:
    return 10 * math.log10(signal / noise)


@task(
    "split-float",
    tier=1,
    description="""( -- n ) ( F: r -- fraction ) Split r, within -1000..1000, into its integer part
    (rounded toward zero, as one cell) and the rest, so that n + fraction = r.""",
    reference=": split-float ( -- n ) ( F: r -- fraction ) fdup f>s dup s>f f- ;",
    examples=[3.25, -7.5],
    edges=[0.0, -0.75, 0.999, 12.0, -12.0],
    inputs=lambda r: r.real(-1000, 1000),
)
def split_float(x: float) -> tuple[int, float]:
    return int(x), x - int(x)


@task(
    "cube-root",
    tier=2,
    description="( F: r -- root ) The real cube root of r, which may be negative or zero.",
    reference="""
    : cube-root ( F: r -- root ) fdup f0<  fabs 1e 3e f/ f**  if fnegate then ;
    """,
    examples=[27.0, -0.125],
    edges=[0.0, 1.0, -1.0, 0.001],
    inputs=lambda r: r.real(-5000, 5000),
)
def cube_root(x: float) -> float:
    return math.cbrt(x)


@task(
    "wrap-degrees",
    tier=2,
    description="""( F: angle -- wrapped ) Add or subtract whole turns of 360 degrees until the
    angle is at least -180 and less than 180. It starts within -1e9..1e9.""",
    reference="""
    : wrap-degrees ( F: angle -- wrapped ) fdup 180e f+ 360e f/ floor 360e f* f- ;
    """,
    examples=[370.5, -190.0],
    edges=[180.0, -180.0, 540.0, -540.0, 0.0, 179.75, -180.25, 1e9, -1e9],
    inputs=lambda r: r.between(-9000, 9000) / 4,
)
def wrap_degrees(angle: float) -> float:
    return (angle + 180) % 360 - 180


@task(
    "round-half-away",
    tier=2,
    description="""( -- n ) ( F: r -- ) Round r to the nearest integer, as one cell. A value exactly
    halfway goes away from zero. r is a multiple of 1/64 within -1e6..1e6.""",
    reference="""
    : round-half-away ( -- n ) ( F: r -- ) fdup fabs 0.5e f+ f>s  f0< if negate then ;
    """,
    examples=[2.5, -1.25, -0.5],
    edges=[0.0, 0.5, 0.484375, -0.484375, -2.5, 3.5, 1e6],
    inputs=lambda r: r.between(-999, 999) / r.choice([2, 2, 64]),
)
def round_half_away(x: float) -> int:
    whole, part = divmod(abs(x), 1)
    return int(math.copysign(whole + (part >= 0.5), x))


@task(
    "rotate-point",
    tier=2,
    description="""( F: x y degrees -- x' y' ) Rotate a point anticlockwise about the origin, so
    that 90 degrees takes (1, 0) to (0, 1).""",
    reference="""
    : rotate-point ( F: x y degrees -- x' y' )
      pi f* 180e f/ fsincos { f: x f: y f: sine f: cosine }
      x cosine f* y sine f* f-  x sine f* y cosine f* f+ ;
    """,
    examples=[(1.0, 2.0, 180.0), (3.0, -1.0, 30.0)],
    edges=[(2.0, 5.0, 0.0), (0.0, 0.0, 45.0)],
    inputs=lambda r: (*_reals(r, 2), r.real(-360, 360, 1)),
)
def rotate_point(x: float, y: float, degrees: float) -> tuple[float, float]:
    point = complex(x, y) * cmath.rect(1, math.radians(degrees))
    return point.real, point.imag


@task(
    "weighted-mean",
    tier=2,
    description="""( addr n -- ) ( F: -- mean ) The array of n floats holds pairs: a value, then its
    weight, which is not negative. Give the weighted mean of the values, or 0e if there are no pairs
    or all weights are zero.""",
    reference="""
    : weighted-mean ( addr n -- ) ( F: -- mean )
      0e 0e floats bounds ?do
        i float+ f@ f+  fswap i f@ i float+ f@ f* f+ fswap
      2 floats +loop
      fdup f0= if fdrop else f/ then ;
    """,
    examples=[Floats([10.0, 1.0, 20.0, 3.0]), Floats([-4.0, 0.5])],
    edges=[Floats(), Floats([5.0, 0.0, 7.0, 0.0]), Floats([5.0, 0.0, 7.0, 2.0])],
    inputs=lambda r: Floats(
        x for _ in range(r.between(1, 5)) for x in (r.real(-50, 50, 1), r.real(0, 5, 1))
    ),
)
def weighted_mean(pairs: Floats) -> float:
    values, weights = pairs[::2], pairs[1::2]
    return statistics.fmean(values, weights) if any(weights) else 0.0


@task(
    "float-deviation",
    tier=2,
    description="""( addr n -- ) ( F: -- s ) The sample standard deviation (dividing by n - 1) of an
    array of n floats, or 0e if n is less than 2.""",
    reference="""
    : mean ( addr n -- ) ( F: -- m ) 0e tuck floats bounds ?do i f@ f+ 1 floats +loop s>f f/ ;
    : float-deviation { addr n -- } ( F: -- s )
      n 2 < if 0e exit then
      addr n mean { f: m }
      0e n 0 do addr i floats + f@ m f- fdup f* f+ loop  n 1- s>f f/ fsqrt ;
    """,
    examples=[Floats([1.0, 3.0, 5.0]), Floats([2.5, -1.0])],
    edges=[Floats(), Floats([4.0]), Floats([3.0, 3.0, 3.0])],
    inputs=lambda r: _array(r, 2, 8),
)
def float_deviation(xs: Floats) -> float:
    if len(xs) < 2:
        return 0.0
    mean = statistics.fmean(xs)
    return math.sqrt(math.fsum((x - mean) ** 2 for x in xs) / (len(xs) - 1))


@task(
    "haversine",
    tier=2,
    description="""( F: lat1 lon1 lat2 lon2 -- km ) The great-circle distance between two places on
    a sphere of radius 6371 km. Coordinates are in degrees. The places may be the same, and are
    never nearly opposite.""",
    reference="""
    : radians ( F: degrees -- radians ) pi f* 180e f/ ;
    : hav ( F: degrees -- r ) radians 2e f/ fsin fdup f* ;
    : haversine { f: lat1 f: lon1 f: lat2 f: lon2 -- } ( F: -- km )
      lon2 lon1 f- hav  lat1 radians fcos f*  lat2 radians fcos f*
      lat2 lat1 f- hav f+ fsqrt fasin 12742e f* ;
    """,
    examples=[(0.0, 0.0, 0.0, 90.0), (51.5, -0.1, 48.9, 2.4)],
    edges=[(12.0, 34.0, 12.0, 34.0), (10.0, 179.0, 10.0, -179.0), (90.0, 0.0, 0.0, 55.0)],
    inputs=lambda r: _reals(r, 4, 80),
)
def haversine(lat1: float, lon1: float, lat2: float, lon2: float) -> float:
    def point(lat: float, lon: float) -> tuple[float, float, float]:
        across = cmath.rect(math.cos(math.radians(lat)), math.radians(lon))
        return across.real, across.imag, math.sin(math.radians(lat))

    return 2 * 6371 * math.asin(math.dist(point(lat1, lon1), point(lat2, lon2)) / 2)


@task(
    "real-roots",
    tier=3,
    description="""( -- n ) ( F: a b c -- roots ) The n different real solutions of
    a*x^2 + b*x + c = 0, on the float stack with the larger on top; n is 0, 1 or 2. The coefficients
    are whole numbers within -200..200. a may be zero, but then b is not.""",
    reference="""
    : ascending ( F: x y -- low high ) fover fover f> if fswap then ;
    : real-roots { f: a f: b f: c -- n }
      a f0= if c b f/ fnegate 1 exit then
      b b f* a c f* 4e f* f- { f: d }  b a f/ -2e f/ { f: middle }
      d f0< if 0 exit then
      d f0= if middle 1 exit then
      d fsqrt a f/ 2e f/  middle fover f-  fswap middle f+  ascending 2 ;
    """,
    examples=[(1.0, -3.0, 2.0), (1.0, 0.0, 4.0), (0.0, 2.0, 3.0)],
    edges=[(1.0, 2.0, 1.0), (-4.0, 12.0, -9.0), (-1.0, 0.0, 9.0), (3.0, 0.0, 0.0), (0.0, 5.0, 7.0)],
    inputs=lambda r: (
        float(r.between(-4, 4)),
        float(r.between(1, 12) * r.choice([-1, 1])),
        float(r.between(-9, 9)),
    ),
)
def real_roots(a: float, b: float, c: float) -> tuple[float, ...]:
    if a == 0:
        return 1, -c / b
    d = b * b - 4 * a * c
    roots = sorted({(-b + s * math.sqrt(d)) / (2 * a) for s in (-1, 1)}) if d >= 0 else []
    return len(roots), *roots


@task(
    "polygon-area",
    tier=3,
    description="""( addr n -- ) ( F: -- area ) The array of n floats holds the corners of a closed
    path as x y x y ...; the last corner joins the first. Give its signed area by the shoelace
    formula, positive for an anticlockwise polygon. Fewer than three corners give 0e.""",
    reference="""
    : polygon-area { addr n -- } ( F: -- area )
      0e n 0 ?do
        addr i floats +  addr i 2 + n mod floats + { p q }
        p f@ q float+ f@ f* f+  q f@ p float+ f@ f* f-
      2 +loop 2e f/ ;
    """,
    examples=[Floats([0.0, 0.0, 4.0, 0.0, 0.0, 3.0]), Floats([1.0, 1.0, 1.0, 2.0, 3.0, 2.0])],
    edges=[Floats(), Floats([1.0, 2.0]), Floats([1.0, 2.0, 3.0, 5.0])],
    inputs=lambda r: Floats(_reals(r, 2 * r.between(3, 6))),
)
def polygon_area(corners: Floats) -> float:
    xs, ys = corners[::2], corners[1::2]
    return math.fsum((xs[i - 1] - xs[i]) * (ys[i - 1] + ys[i]) for i in range(len(xs))) / 2


@task(
    "fit-line",
    tier=3,
    description="""( addr n -- ) ( F: -- slope intercept ) The array of n floats holds points as
    x y x y ..., at least two, and no two with the same x. Give the least-squares line
    y = slope * x + intercept.""",
    reference="""
    : fit-line { addr n -- } ( F: -- slope intercept )
      0e 0e 0e 0e n 2/ s>f { f: sx f: sy f: sxx f: sxy f: points }
      addr n floats bounds do
        i f@ i float+ f@ { f: x f: y }
        sx x f+ to sx  sy y f+ to sy  x x f* sxx f+ to sxx  x y f* sxy f+ to sxy
      2 floats +loop
      points sxy f* sx sy f* f-  points sxx f* sx sx f* f-  f/
      sy fover sx f* f- points f/ ;
    """,
    examples=[Floats([0.0, 1.0, 2.0, 5.0]), Floats([1.0, 1.0, 2.0, 3.0, 3.0, 2.0])],
    edges=[Floats([-1.0, 4.0, 3.0, 4.0, 8.0, 4.0])],
    inputs=lambda r: Floats(
        v for x in r.shuffled(range(-4, 8))[: r.between(2, 6)] for v in (x / 2, r.real(-9, 9, 1))
    ),
)
def fit_line(points: Floats) -> tuple[float, float]:
    slope, intercept = statistics.linear_regression(points[::2], points[1::2])
    return slope, intercept


@task(
    "interpolate-table",
    tier=3,
    description="""( addr n -- ) ( F: x -- y ) The array of n floats holds at least one point, as
    x y x y ..., with x strictly increasing. Join neighbouring points by straight lines and give the
    height at x. Left of the first point that is the first y, and right of the last, the last y.""",
    reference="""
    : point ( addr -- ) ( F: -- x y ) dup f@ float+ f@ ;
    : on-line { f: x f: x0 f: y0 f: x1 f: y1 -- } ( F: -- y )
      x x0 f- x1 x0 f- f/ y1 y0 f- f* y0 f+ ;
    : interpolate-table { addr n f: x -- } ( F: -- y )
      x addr f@ f< if addr float+ f@ exit then
      addr n 2 - floats bounds ?do
        x i 2 floats + f@ f< if x i point i 2 floats + point on-line unloop exit then
      2 floats +loop
      addr n 1- floats + f@ ;
    """,
    examples=[(Floats([0.0, 0.0, 2.0, 10.0, 4.0, 4.0]), 3.0), (Floats([1.0, 5.0, 2.0, 7.0]), 9.0)],
    edges=[(Floats([1.0, 5.0]), x) for x in (0.0, 1.0, 2.0)]
    + [(Floats([1.0, 5.0, 2.0, 7.0, 4.0, -1.0]), x) for x in (1.0, 2.0, 4.0)],
    inputs=lambda r: (
        Floats(
            v for i in range(r.between(2, 5)) for v in (3 * i + r.real(0, 2, 1), r.real(-9, 9, 1))
        ),
        r.real(-1, 10, 2),
    ),
)
def interpolate_table(table: Floats, x: float) -> float:
    points = list(zip(table[::2], table[1::2], strict=True))
    x0, y0 = max((p for p in points if p[0] <= x), default=points[0])
    x1, y1 = min((p for p in points if p[0] >= x), default=points[-1])
    return y0 if x0 == x1 else (y0 * (x1 - x) + y1 * (x - x0)) / (x1 - x0)


@task(
    "softmax",
    tier=3,
    description="""( addr n -- ) Replace each of the n floats x of the array by e^x divided by the
    sum of e^x over the whole array. The array may be empty. Values lie within -5000..5000, far
    beyond where e^x overflows or vanishes, and the result must still be right.""",
    reference="""
    : largest ( addr n -- ) ( F: -- r ) -5000e floats bounds ?do i f@ fmax 1 floats +loop ;
    : softmax ( addr n -- )
      2dup largest { f: top }  floats bounds
      0e 2dup ?do i f@ top f- fexp fdup i f! f+ 1 floats +loop
      ?do i f@ fover f/ i f! 1 floats +loop fdrop ;
    """,
    examples=[Floats([0.0, 1.0]), Floats([1000.0, 1000.0, 998.0])],
    edges=[Floats(), Floats([-5000.0]), Floats([-5000.0, 5000.0]), Floats([5000.0, -5000.0])],
    inputs=lambda r: Floats(
        round(base + x, 2) for base in [r.between(-4990, 4990)] for x in _array(r, 1, 6, 3)
    ),
    writes=[0],
)
def softmax(xs: Floats) -> None:
    powers = [math.exp(x - max(xs)) for x in xs]
    xs[:] = [power / math.fsum(powers) for power in powers]


@task(
    "simpson",
    tier=3,
    description="""( xt n -- ) ( F: a b -- area ) Estimate the integral from a to b of the function
    xt ( F: x -- y ) by the composite Simpson's rule with n equal intervals: the weights of the
    n + 1 samples are 1 4 2 4 ... 2 4 1, times a third of (b - a) / n. n is even, from 2 to 20, and
    b may be less than a.""",
    reference="""
    : weight ( index n -- w ) over swap mod if 1 and if 4 else 2 then else drop 1 then ;
    : simpson { xt n f: a f: b -- } ( F: -- area )
      b a f- n s>f f/ { f: h }
      0e n 1+ 0 do  i s>f h f* a f+ xt execute  i n weight s>f f* f+  loop  h f* 3e f/ ;
    """,
    examples=[("fexp", 2, 0.0, 1.0), ("fsin", 4, 3.0, 0.5)],
    edges=[("fcos", 6, 1.0, 1.0), ("fabs", 20, -3.0, 2.0)],
    inputs=lambda r: (
        r.choice(["fexp", "fsin", "fcos", "fabs", "fatan"]),
        2 * r.between(1, 10),
        *_reals(r, 2, 4),
    ),
    snippet=lambda f, n, a, b: f":noname {f} ; {n} {a}e {b}e simpson",
)
def simpson(name: str, n: int, a: float, b: float) -> float:
    f = math.fabs if name == "fabs" else getattr(math, name[1:])
    h = (b - a) / n
    starts = [a + i * h for i in range(0, n, 2)]
    return math.fsum(f(x) + 4 * f(x + h) + f(x + 2 * h) for x in starts) * h / 3


@task(
    "segment-distance",
    tier=3,
    description="""( F: px py ax ay bx by -- d ) The distance from the point P to the nearest point
    of the line segment from A to B. A and B may be the same point.""",
    reference="""
    : dot ( F: x1 y1 x2 y2 -- r ) frot f* frot frot f* f+ ;
    : segment-distance { f: px f: py f: ax f: ay f: bx f: by -- } ( F: -- d )
      px ax f- py ay f- bx ax f- by ay f- { f: x f: y f: dx f: dy }
      dx dy dx dy dot fdup f0> if x y dx dy dot fswap f/ 0e fmax 1e fmin then { f: t }
      x t dx f* f-  y t dy f* f-  fover fover dot fsqrt ;
    """,
    examples=[(1.0, 2.0, 0.0, 0.0, 4.0, 0.0), (7.0, 4.0, 0.0, 0.0, 4.0, 0.0)],
    edges=[(4.0, 6.0, 1.0, 2.0, 1.0, 2.0), (1.0, 1.0, 0.0, 0.0, 2.0, 2.0)],
    inputs=lambda r: _reals(r, 6),
)
def segment_distance(px: float, py: float, ax: float, ay: float, bx: float, by: float) -> float:
    p, b = complex(px - ax, py - ay), complex(bx - ax, by - ay)
    if b and 0 < (p / b).real < 1:
        return abs((p / b).imag) * abs(b)
    return min(abs(p), abs(p - b))


@task(
    "decode-half",
    tier=3,
    description="""( bits -- ) ( F: -- r ) The value of an IEEE 754 half-precision number. Bit 15 is
    the sign, bits 14-10 the exponent e and bits 9-0 the fraction f. The magnitude is
    (1 + f/1024) * 2^(e-15), or (f/1024) * 2^-14 when e is 0. e is never 31.""",
    reference="""
    : decode-half { bits -- } ( F: -- r )
      bits 1023 and  bits 10 rshift 31 and ?dup if swap 1024 or swap 1- lshift then
      s>f 16777216e f/  bits 15 rshift if fnegate then ;
    """,
    examples=[0x3C00, 0xC248, 0x0200],
    edges=[0, 1, 0x03FF, 0x0400, 0x7BFF, 0xFBFF, 0x8001],
    inputs=lambda r: r.between(0, 0x7BFF) | r.choice([0, 0x8000]),
    float_tolerance=1e-12,
)
def decode_half(bits: int) -> float:
    return float(struct.unpack("<e", bits.to_bytes(2, "little"))[0])


@task(
    "complex-sqrt",
    tier=4,
    description="""( F: re im -- re' im' ) The principal square root of a complex number: re' is not
    negative, and where it is zero, neither is im'. The parts are as large as 1e200 and may differ
    hugely in size, yet each part of the result must be right to 9 significant digits, or to 9
    decimal places if it is smaller than 1.""",
    reference="""
    : modulus { f: x f: y -- } ( F: -- r )
      x fabs y fabs fmax { f: big }  x big f/ fdup f* y big f/ fdup f* f+ fsqrt big f* ;
    : complex-sqrt { f: x f: y -- } ( F: -- re im )
      x f0= y f0= and if 0e 0e exit then
      x y modulus x fabs f+ 2e f/ fsqrt { f: major }  y fabs major f/ 2e f/ { f: minor }
      x f0< if minor major else major minor then  y f0< if fnegate then ;
    """,
    examples=[(3.0, 4.0), (-4.0, 0.0), (-1e40, -6e25)],
    edges=[(0.0, 0.0), (0.0, -2.0), (9.0, 0.0), (1e200, 1e200), (1e200, 4e150), (-1e200, 4e150)],
    inputs=lambda r: tuple(
        float(f"{r.real(-9, 9, 1)}e{r.choice([0, 0, 30, 40, 180, 199])}") for _ in range(2)
    ),
    banned=bans.COMPLEX,
)
def complex_sqrt(re: float, im: float) -> tuple[float, float]:
    root = cmath.sqrt(complex(re, im))
    return root.real, root.imag


def _double(bits: int) -> float:
    return float(struct.unpack("<d", struct.pack("<q", signed(bits)))[0])


def _neighbours(r: Draw) -> tuple[float, float]:
    bits = r.between(1, 1000) * 2**52 * r.choice([1, 2])
    a, b = (_double(bits + r.between(-999, 999)) for _ in range(2))
    return r.choice([(a, b), (-a, -b), (a, -b), (-a, 2 * b)])


@task(
    "ulps-apart",
    tier=4,
    description="""( -- u ) ( F: a b -- ) How many steps it takes to get from a to b, where a step
    goes to a neighbouring 64-bit float. Both are finite, of either sign and in either order. The
    two zeros count as one number. The count is unsigned and may need all 64 bits.""",
    reference="""
    fvariable scratch-float
    : rank ( -- n ) ( F: r -- ) fdup fabs scratch-float f! scratch-float @  f0< if negate then ;
    : ulps-apart ( -- u ) ( F: a b -- ) rank rank 2dup max -rot min - ;
    """,
    examples=[(1.0, 1.0000000000000004), (2.0, 1.0), (-5e-324, 5e-324)],
    edges=[(0.0, -0.0), (3.5, 3.5), (-0.0, 1.0), (-1e308, 1e308), (0.25, -0.5)],
    inputs=_neighbours,
)
def ulps_apart(a: float, b: float) -> int:
    from_a, from_b = (int.from_bytes(struct.pack(">d", abs(x))) for x in (a, b))
    return abs(from_a - from_b) if (a < 0) == (b < 0) else from_a + from_b


@task(
    "encode-half",
    tier=4,
    description="""( -- bits ) ( F: r -- ) The nearest IEEE 754 half-precision number; a tie goes to
    the even bit pattern. Bit 15 is set when r is below zero, even if the rest rounds to zero. With
    e in bits 14-10 and f in bits 9-0 the magnitude is (1 + f/1024) * 2^(e-15), or (f/1024) * 2^-14
    when e is 0. A magnitude of 65520 or more gives infinity: e = 31, f = 0. r is finite, and is not
    negative zero.""",
    reference="""
    : half-magnitude ( -- bits ) ( F: r -- )
      65536e fmin 16777216e f*
      0 begin fdup 2048e f>= while 2e f/ 1024 + repeat  fround f>s + ;
    : encode-half ( -- bits ) ( F: r -- ) fdup f0< $8000 and  fabs half-magnitude or ;
    """,
    examples=[1.0, -0.1, 2049.0],
    edges=[0.0, 65504.0, 65519.0, 65520.0, -1e30, 2051.0, 2047.5, 2**-25, -(2**-26), 3 * 2**-25],
    inputs=lambda r: math.ldexp(r.between(2048, 8191) * r.choice([-1, 1]), r.between(-36, 4)),
)
def encode_half(x: float) -> int:
    if abs(x) >= 65520:
        return 0xFC00 if x < 0 else 0x7C00
    return int.from_bytes(struct.pack(">e", x))


@task(
    "runge-kutta",
    tier=4,
    description="""( xt n -- ) ( F: x v h -- x' v' ) A body at position x with velocity v has the
    acceleration that xt ( F: x v -- a ) gives. Advance it by n steps (0 to 8) of duration h, using
    the classical fourth-order Runge-Kutta method on the system dx/dt = v, dv/dt = a.""",
    reference="""
    : slope-at { xt f: x f: v f: dx f: dv f: h -- } ( F: -- dx' dv' )
      dv h f* v f+  dx h f* x f+ fover xt execute ;
    : blend ( F: k1 k2 k3 k4 -- k ) frot frot f+ 2e f* f+ f+ 6e f/ ;
    : rk-step { xt f: x f: v f: h -- } ( F: -- x' v' )
      v x v xt execute { f: x1 f: v1 }
      xt x v x1 v1 h 2e f/ slope-at { f: x2 f: v2 }
      xt x v x2 v2 h 2e f/ slope-at { f: x3 f: v3 }
      xt x v x3 v3 h slope-at { f: x4 f: v4 }
      x1 x2 x3 x4 blend h f* x f+  v1 v2 v3 v4 blend h f* v f+ ;
    : runge-kutta { xt n f: h -- } ( F: x v -- x' v' ) n 0 ?do xt h rk-step loop ;
    """,
    examples=[(0.0, -1.0, 1, 1.0, 0.0, 0.5), (-0.5, -2.0, 3, 0.5, 1.0, 0.25)],
    edges=[(-1.0, -1.0, 0, 2.0, 3.0, 0.5)],
    inputs=lambda r: (*_reals(r, 2, 2), r.between(1, 8), *_reals(r, 2, 3), r.real(0.1, 0.5, 2)),
    snippet=lambda drag, pull, n, x, v, h: (
        f":noname {drag}e f* fswap fsin {pull}e f* f+ ; {n} {x}e {v}e {h}e runge-kutta"
    ),
)
def runge_kutta(
    drag: float, pull: float, n: int, x: float, v: float, h: float
) -> tuple[float, float]:
    # A complex number serves as the vector (x, v).
    def slope(y: complex) -> complex:
        return complex(y.imag, drag * y.imag + pull * math.sin(y.real))

    y = complex(x, v)
    for _ in range(n):
        k1 = slope(y)
        k2 = slope(y + h / 2 * k1)
        k3 = slope(y + h / 2 * k2)
        y += h / 6 * (k1 + 2 * k2 + 2 * k3 + slope(y + h * k3))
    return y.real, y.imag


def _decimal_text(r: Draw) -> str:
    signs, digits = ["", "", "-", "+"], "0123456789"
    text = r.choice(signs) + r.text(0, 3, digits) + r.choice(["", ".", "."]) + r.text(0, 3, digits)
    if r.chance(0.5):
        text += r.choice("eE") + r.choice(signs) + r.text(0, 1, "01") + r.choice(digits)
    return text + r.choice([".", "-", "x", "e"]) if r.chance(0.15) else text


@task(
    "parse-decimal",
    tier=4,
    description="""( addr u -- flag ) ( F: -- r | ) Convert a decimal number. It is an optional + or
    -; then at least one digit, with at most one point before, among or after the digits; then
    optionally e or E, an optional sign, and at least one digit. If the whole string has that form,
    give its value and -1. Otherwise give 0 and no float. No input has more than 15 digits before
    its exponent, or an exponent beyond -30..30.""",
    reference="""
    : skip-char ( addr u c -- addr' u' flag )
      over if >r over c@ r> = else drop false then  dup if >r 1 /string r> then ;
    : skip-sign ( addr u -- addr' u' sign )
      [char] - skip-char if -1 else [char] + skip-char drop 1 then ;
    : take-digits ( ud addr u -- ud' addr' u' count ) dup >r >number r> over - ;
    : take-power ( addr u -- addr' u' power ok? )
      [char] e skip-char ?dup 0= if [char] E skip-char then 0= if 0 true exit then
      skip-sign >r 0. 2swap take-digits >r 2swap drop r> r> rot * swap 0<> ;
    : parse-decimal ( addr u -- flag ) ( F: -- r | )
      skip-sign { sign } 0. 2swap take-digits { whole }
      [char] . skip-char if take-digits else 0 then { places }
      take-power { power ok? } nip 0= ok? and whole places + 0<> and
      if d>f sign s>f f* power places - s>f falog f* true else 2drop false then ;
    """,
    examples=["-12.5", ".25E+3", "1e"],
    edges=[
        *["", ".", "+", "5.", "7", "e5", ".e5", "1e+", "1.2.3", "-+1", " 1", "1 ", "1e2.0", "1eE2"],
        *["1d2", "1+2", "1/2", "1:2", "1e+-2", "123456789012345e-14", "9e30", "1_0"],
        *["-.5", "+0.125", "007", "1e-3", "1E+02", "-3.e1", "0e0"],
        "113.398e5",
    ],
    inputs=_decimal_text,
    banned=bans.NUMBER_PARSING - ">number s>number? s>number s>unumber? digit?",
)
def parse_decimal(text: str) -> bool | tuple[bool, float]:
    try:
        return set(text) <= set("0123456789+-.eE") and (True, float(text))
    except ValueError:
        return False


@task(
    "float-fraction",
    tier=4,
    description="""( -- m e ) ( F: r -- ) Write the finite float r exactly as m * 2^e, where m is an
    odd integer with the sign of r. Zero gives 0 0. r may be of any size, subnormal included.""",
    reference="""
    : float-fraction ( -- m e ) ( F: r -- )
      fdup f0= if fdrop 0 0 exit then
      0 begin fdup fabs 1e18 f> while 256e f/ 8 + repeat
      begin fdup fdup floor f<> while 256e f* 8 - repeat
      f>s begin dup 1 and 0= while 2/ swap 1+ swap repeat swap ;
    """,
    examples=[0.75, -40.0, 0.1],
    edges=[0.0, 1.0, -1.0, 5e-324, -3e-310, 2.2250738585072014e-308, 1.7976931348623157e308],
    inputs=lambda r: math.ldexp(r.cell() >> 8 | 1, r.between(-90, 90) * r.choice([1, 10])),
)
def float_fraction(x: float) -> tuple[int, int]:
    if x == 0:
        return 0, 0
    top, bottom = x.as_integer_ratio()
    twos = top & -top
    return top // twos, twos.bit_length() - bottom.bit_length()


def _cancelling(r: Draw) -> Floats:
    large = [float(f"{r.real(1, 9)}e{20 * r.between(1, 12)}") for _ in range(r.between(1, 4))]
    return Floats(r.shuffled([*large, *(-x for x in large), *_array(r, 1, 3)]))


@task(
    "exact-sum",
    tier=5,
    description="""( addr n -- ) ( F: -- sum ) The sum of 0 to 16 floats, as if added with unlimited
    precision and rounded once at the end. Magnitudes go up to 1e250. Huge values of many different
    sizes cancel each other, in any order, and the small ones must not get lost. The array may be
    changed.""",
    reference="""
    : two-sum { f: a f: b -- } ( F: -- error sum )
      a b f+ { f: sum }  sum a f- { f: share }
      a sum share f- f-  b share f- f+  sum ;
    : absorb ( addr last -- ) \\ ripple the last item through the partial sums below it
      dup f@ tuck swap ?do i f@ two-sum fswap i f! 1 floats +loop f! ;
    : exact-sum { addr n -- } ( F: -- sum )
      n 0 ?do addr addr i floats + absorb loop
      0e n 0 ?do addr i floats + f@ f+ loop ;
    """,
    examples=[Floats([1e100, 1.5, -1e100]), Floats([1e200, 1e100, 3.0, -1e200, -1e100, 0.25])],
    edges=[
        Floats(),
        Floats([2.5]),
        Floats([1e30, 1e30, 7.0, -2e30]),
        Floats([2e60, -1e60, 2e30, 1.0, -1e60, -1e30, -1e30]),
        Floats([1e18, 1.0, 1.0, 1.0, -9.999999999e17]),
        Floats([3e40, 5.0, -1e40, -2e40]),
        Floats(
            [
                1.176e140,
                6.81,
                -3.795e240,
                -6.294e40,
                -1.176e140,
                3.795e240,
                6.294e40,
                3.519e100,
                -3.519e100,
                17.53,
            ]
        ),
    ],
    inputs=_cancelling,
)
def exact_sum(xs: Floats) -> float:
    return math.fsum(xs)


def _system(r: Draw) -> tuple[Floats, int]:
    n = r.between(2, 4)
    rows = [[r.between(-5, 5) * r.chance(0.8) for _ in range(n + 1)] for _ in range(n)]
    if r.chance(0.25):
        rows[0][:n] = [3 * a - b for a, b in zip(rows[1][:n], rows[-1], strict=False)]
    return Floats(float(x) for row in rows for x in row), n


def _determinant(rows: list[list[int]]) -> int:
    if not rows:
        return 1
    return sum(
        (-x if i % 2 else x) * _determinant([row[:i] + row[i + 1 :] for row in rows[1:]])
        for i, x in enumerate(rows[0])
        if x
    )


@task(
    "solve-linear",
    tier=5,
    description="""( addr len n -- flag ) ( F: -- x1 ... xn | ) Solve n linear equations in n
    unknowns, for n from 1 to 4. The array of len = n * (n + 1) floats holds one equation after
    another: n coefficients, then the right-hand side, all whole numbers within -20..20. If there is
    exactly one solution, give it, with the last unknown on top, and -1. Otherwise give 0 and no
    floats. The array may be changed.""",
    reference="""
    0 value matrix  0 value order#
    : entry ( row column -- addr ) swap order# 1+ * + floats matrix + ;
    : find-pivot { c -- row | -1 } -1 order# c ?do i c entry f@ f0<> if drop i then loop ;
    : swap-rows { a b -- }
      order# 1+ 0 do a i entry b i entry 2dup f@ f@ f! f! loop ;
    \\ Cross-multiplying and dividing by the previous pivot keeps every entry a whole number.
    : eliminate { row c f: before -- }
      row c entry f@ c c entry f@ { f: factor f: pivot }
      order# 1+ 0 do
        row i entry dup f@ pivot f*  c i entry f@ factor f* f-  before f/ f!
      loop ;
    : solve-linear ( addr len n -- flag ) ( F: -- x1 ... xn | )
      to order# drop to matrix  1e { f: before }
      order# 0 do
        i find-pivot dup 0< if drop false unloop exit then  i swap swap-rows
        order# 0 do i j <> if i j before eliminate then loop
        i i entry f@ to before
      loop
      order# 0 do i order# entry f@ before f/ loop true ;
    """,
    examples=[
        (Floats([0.0, 2.0, 3.0, 1.0, 1.0, 4.0]), 2),
        (Floats([1.0, 2.0, 3.0, 2.0, 4.0, 5.0]), 2),
    ],
    edges=[
        (Floats([4.0, -2.0]), 1),
        (Floats([0.0, 0.0]), 1),
        (Floats(map(float, [1, 2, 3, 1, 4, 5, 6, 1, 7, 8, 9, 1])), 3),
        (Floats(map(float, [3, 7, 11, 1, 7, 3, 13, 2, 10, 10, 20, 5])), 3),
        (Floats(map(float, [3, 7, 5, 1, 7, 3, 13, 2, 10, 10, 18, 5])), 3),
    ],
    inputs=_system,
)
def solve_linear(cells: Floats, n: int) -> bool | tuple[float, ...]:
    rows = [[int(x) for x in cells[i : i + n + 1]] for i in range(0, len(cells), n + 1)]
    whole = _determinant([row[:n] for row in rows])
    if whole == 0:
        return False
    replaced = ([[*row[:i], row[n], *row[i + 1 : n]] for row in rows] for i in range(n))
    return True, *(_determinant(matrix) / whole for matrix in replaced)


def _single_pair(r: Draw) -> tuple[int, ...]:
    exponent = r.choice([0, 1, 20, 127, 200, 254])
    fraction = r.between(0, 2**23 - 1)
    return tuple(
        r.choice([0, 2**31])
        | max(0, exponent - r.choice([0, 0, 1, 2, 3, 12, 24, 25, 70])) << 23
        | fraction ^ r.between(0, 2 ** r.between(1, 23) - 1)
        for _ in range(2)
    )


@task(
    "single-add",
    tier=5,
    description="""( a b -- sum ) Add two IEEE 754 single-precision numbers, given and returned as
    32-bit patterns: the sign in bit 31, an exponent biased by 127 in bits 30-23, and the fraction
    in bits 22-0. Both are finite, and may be zero or subnormal. Round to nearest, ties to even. A
    sum too large becomes infinity of its sign. A zero sum is +0 unless both inputs are -0.""",
    reference="""
    : magnitude ( bits -- u ) $7FFFFFFF and ;
    : unpack ( bits -- significand exponent )
      magnitude dup 23 rshift 1 max  tuck 1- 23 lshift - swap ;
    \\ Eight spare bits below the significand; whatever falls off them sticks in the lowest.
    : shift-sticky ( u n -- u' ) 40 min 2dup rshift dup rot lshift rot <> 1 and or ;
    : normalise { m e -- m' e' }
      m 32 rshift if m 1 shift-sticky e 1+ exit then
      begin m 31 rshift 0= e 1 > and while m 2* to m e 1- to e repeat m e ;
    : round-even ( m -- m' ) dup 8 rshift 1 and + 127 + 8 rshift ;
    : single-add ( a b -- sum )
      over magnitude over magnitude < if swap then { a b }
      a unpack b unpack { ma ea mb eb }
      ma 8 lshift  mb 8 lshift ea eb - shift-sticky  a b xor 31 rshift if - else + then
      ?dup 0= if a b and $80000000 and exit then
      ea normalise 1- 23 lshift swap round-even + $7F800000 min  a $80000000 and or ;
    """,
    examples=[(0x3F800000, 0x40000000), (0x3FC00000, 0xBFA00000), (0x4B800000, 0x3F800000)],
    edges=[
        *[(0, 0), (2**31, 2**31), (0, 2**31), (2**31, 0), (0xBF800000, 0x3F800000), (1, 1)],
        *[(0x7F7FFFFF, 0x7F7FFFFF), (0xFF7FFFFF, 0xF3000000), (0x7F7FFFFF, 0x72FFFFFF)],
        *[(0x4B800001, 0x3F800000), (0x4B800000, 0x3F800001), (0x4B800000, 0xBF000001)],
        *[(0x007FFFFF, 1), (0x00800000, 0x80000001), (0x3F800001, 0xBF800000)],
        *[(0x3FFFFFFF, 0x34800001), (0x3FFFFFFF, 0x3F800004), (0x01000000, 0x80FFFFFF)],
        (173374428, 156104868),
    ],
    inputs=_single_pair,
    banned=bans.SINGLE_FLOATS,
)
def single_add(a: int, b: int) -> int:
    # A double has over twice the precision of a single, so rounding twice does no harm.
    x, y = struct.unpack(">2f", struct.pack(">2I", a, b))
    try:
        return int.from_bytes(struct.pack(">f", x + y))
    except OverflowError:
        return 0xFF800000 if x + y < 0 else 0x7F800000
