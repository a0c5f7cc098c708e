"""Repair tasks. Each is one slip in the reference of another task; `Fault` gives the form."""

from forth_env.tasks.authoring import Floats
from forth_env.tasks.repair import Fault

FAULTS = (
    Fault(
        "exact-sum",
        "f- f+",
        "f- f-",
        Floats([1e30, 1e30, 7.0, -2e30]),
        "leaves -7 on the float stack",
    ),
    Fault(
        "simpson",
        "1 and",
        "1 or",
        ("fabs", 20, -3.0, 2.0),
        "leaves 8.25 on the float stack",
        edges=[("fexp", 6, 1.02, 3.15)],
    ),
    Fault("single-add", "rot <>", "rot =", (0, 2147483648), "leaves 2139095040"),
    Fault(
        "float-fraction",
        "fdup fabs",
        "fdup",
        -2.717519159170901e141,
        "leaves -1 63",
        edges=[-1.2687479926682136e29],
    ),
    Fault(
        "parse-decimal",
        "falog f*",
        "falog f/",
        "-.5",
        "leaves -1 and leaves -50 on the float stack",
    ),
    Fault(
        "interpolate-table",
        "y0 f-",
        "y0 f+",
        (Floats([0.0, 0.1, 4.5, -2.0, 7.8, 3.7]), 7.29),
        "leaves -0.562727273 on the float stack",
        edges=[(Floats([1.5, 7.1, 4.3, 2.0, 7.1, -2.6]), 4.79)],
    ),
    Fault(
        "real-roots",
        "f/ fnegate",
        "f/",
        (0.0, 5.0, 7.0),
        "leaves 1 and leaves 1.4 on the float stack",
        edges=[(0.0, -7.0, -9.0)],
    ),
    Fault("ulps-apart", "max -rot", "max rot", (-0.0, 1.0), "leaves -4607182418800017408"),
)
