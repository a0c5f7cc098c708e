"""Run the benchmarks: `python -m benchmarks [NAME]...`. Exits 1 if a target is missed."""

import argparse
import importlib

from benchmarks.figure import Figure, typical

SUITES = ("interpreter", "sandbox", "docs", "tasks", "episodes", "grading", "rollouts", "soak")
ON_REQUEST = ("endurance",)


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _row(figure: Figure) -> str:
    low, ratio, high = figure.ratio
    if ratio < 1 and not figure.within:
        shown, ends = f"{1 / ratio:.1f}x less", f"{1 / high:.1f} to {1 / low:.1f}"
    else:
        shown, ends = f"{ratio:.2f}x", f"{low:.2f} to {high:.2f}"
    target = f"{figure.at_least:g}x less" if figure.at_least else f"within {figure.within or 0:g}x"
    cells = (
        figure.name,
        f"{_number(typical(figure.value))} {figure.unit}",
        f"{figure.baseline_name}: {_number(typical(figure.baseline))} {figure.unit}",
        shown if low == high else f"{shown} ({ends})",
        f"{target}: {figure.status}" if figure.status else "",
    )
    return f"| {' | '.join(cells)} |"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="NAME", help=", ".join(SUITES + ON_REQUEST))
    suites = parser.parse_args().suites or SUITES
    if unknown := set(suites) - {*SUITES, *ON_REQUEST}:
        parser.error(
            f"unknown benchmark {unknown.pop()!r}; choose from {', '.join(SUITES + ON_REQUEST)}"
        )
    print("| Measure | Figure | Baseline | Ratio (95% interval) | Target |\n|---|---|---|---|---|")
    met = True
    for suite in suites:
        for figure in importlib.import_module(f"benchmarks.{suite}").measure():
            print(_row(figure), flush=True)
            met &= figure.status != "missed"
    return 0 if met else 1


if __name__ == "__main__":
    raise SystemExit(main())
