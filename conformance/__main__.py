"""The command line: `python -m conformance [run|record|fuzz|suite|project|coverage]`."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from rich.console import Console

from conformance import casefile, compare, projects, suite
from conformance.coverage import uncovered
from conformance.outcome import DIALECTS
from conformance.record import record
from conformance.systems import Command, Pyforth, System


def _run(args: argparse.Namespace) -> int:
    """Run the recorded cases and print a table by word set (the default command)."""
    system: System
    known: frozenset[str] = frozenset()
    dialect = args.dialect or DIALECTS[-1]
    if args.gforth:
        system = gforth = Command.parse(args.gforth)
        dialect = args.dialect or gforth.gforth_dialect()
    elif args.command:
        system = Command.parse(args.command)
    else:
        system = Pyforth(dialect, jit=not args.no_jit)
        known = compare.known_differences(dialect)
    cases = [
        case
        for case in casefile.load(args.cases, args.wordset)
        if args.kind in (None, case.kind)
        and (not args.word or args.word.lower() in case.source.lower().split())
    ]
    if not cases:
        raise ValueError("no case matches the filters; drop one of --wordset, --kind and --word")
    if args.gforth:
        known = compare.differences_of_build(cases, gforth.gforth_version())
    trials = []
    for trial in compare.compare(system, cases, dialect, known):
        trials.append(trial)
        if args.verbose and trial.failed:
            print(trial)
    Console(markup=False).print(compare.table(f"{system} against gforth {dialect}", trials))
    return any(trial.failed for trial in trials)


def _record(args: argparse.Namespace) -> int:
    """Write the results of real gforth beside the cases."""
    gforths = [Command.parse(command) for command in args.gforth or ["gforth"]]
    refused = 0
    for path in casefile.paths(args.cases, args.wordset):
        for complaint in record(path, gforths, args.new):
            refused += 1
            print(complaint)
    dialects = " and ".join(gforth.gforth_dialect() for gforth in gforths)
    print(f"Recorded from gforth {dialects}; {refused} refused.")
    return refused > 0


def _show_progress(done: int) -> None:
    print(f"{done:,} compared", file=sys.stderr)


def _fuzz(args: argparse.Namespace) -> int:
    """Compare pyforth with a live gforth on generated programs."""
    # Hypothesis is slow to import, and only this command needs it.
    from conformance.fuzz import Fuzzer

    if args.programs < 1 or args.stop_after < 1:
        raise ValueError("--programs and --stop-after must be at least 1")
    gforth = Command.parse(args.gforth)
    dialect = gforth.gforth_dialect()
    fuzzer = Fuzzer(Pyforth(dialect, jit=not args.no_jit), gforth)
    found = set()
    for difference in fuzzer.differences(args.programs, args.seed, _show_progress):
        if difference not in found:
            found.add(difference)
            print(difference)
            if Pyforth(dialect, jit=False).run(difference.source) == difference.expected:
                print("    only the second tier differs")
            print(flush=True)
        if len(found) == args.stop_after:
            break
    programs = f"{len(fuzzer.compared):,} programs (seed {args.seed})"
    print(f"{programs} against gforth {dialect}: {len(found)} differences")
    return bool(found)


def _suite(args: argparse.Namespace) -> int:
    """Run an outside test suite from a folder, and count the errors it reports."""
    pyforth = projects.PYFORTH
    command = args.gforth or args.command
    forth = Command.parse(command) if command else Command((*pyforth, "--dialect", args.dialect))
    clean = True
    for entry in args.files or suite.entry_points(args.folder):
        report = suite.run_suite(forth, args.folder, entry, args.skip)
        if args.verbose:
            print(report.output)
        ending = "ran to its end" if report.finished else "STOPPED EARLY"
        print(f"{entry}: {ending}, {len(report.errors)} errors")
        last_words = [] if report.finished else report.output.rstrip().splitlines()[-12:]
        for line in report.errors + last_words:
            print(f"    {line}")
        clean = clean and report.finished and not report.errors
    return not clean


def _project(args: argparse.Namespace) -> int:
    """Load each file of a project on gforth and on pyforth, and compare what they print."""
    gforth, files = Command.parse(args.gforth), args.files or projects.sources(args.folder)
    runs = []
    for run in projects.compare(gforth, args.folder, files, args.before, args.timeout):
        runs.append(run)
        if run.difference:
            print(f"{run.file}: {run.difference}", flush=True)
    agreed = [run for run in runs if not run.difference]
    printing = f"{sum(run.printed for run in agreed)} of {sum(run.printed for run in runs)}"
    print(f"{len(agreed)} of {len(runs)} runs agree; of those that print, {printing}.")
    return len(agreed) < len(runs)


def _coverage(args: argparse.Namespace) -> int:
    """List the words of pyforth that no case uses."""
    missing = uncovered(casefile.load(), args.dialect)
    for wordset, names in missing.items():
        print(f"{wordset}: {' '.join(names)}")
    print(f"{sum(map(len, missing.values()))} words of pyforth {args.dialect} have no case.")
    return bool(missing)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m conformance", description=__doc__)
    commands = parser.add_subparsers(required=True)
    sub = {}
    for action in (_run, _record, _fuzz, _suite, _project, _coverage):
        name = action.__name__.lstrip("_")
        sub[name] = commands.add_parser(name, help=action.__doc__, description=action.__doc__)
        sub[name].set_defaults(action=action)
    for name in ("run", "record"):
        add = sub[name].add_argument
        add("--cases", type=Path, default=casefile.CASES, metavar="DIR", help="other case files")
        add("--wordset", action="append", default=[], help="only this word set; may be repeated")

    systems = {name: sub[name].add_mutually_exclusive_group() for name in ("run", "suite")}
    for group in systems.values():
        add = group.add_argument
        add("--gforth", nargs="?", const="gforth", metavar="BINARY", help="test a gforth")
        add("--command", help="test any Forth; {} stands for the file to load (default: last)")
    for holder in (systems["run"], sub["fuzz"]):
        holder.add_argument("--no-jit", action="store_true", help="no second tier in pyforth")
    for name in ("suite", "coverage"):
        sub[name].add_argument("--dialect", choices=DIALECTS, default=DIALECTS[-1])

    add = sub["run"].add_argument
    add("--dialect", choices=DIALECTS, help="whose results to expect (default: 0.7.9)")
    add("--kind", choices=casefile.KINDS, help="only standard or only gforth-specific cases")
    add("--word", help="only cases that use this word")
    add("-v", "--verbose", action="store_true", help="show each difference")

    add = sub["record"].add_argument
    add("--gforth", action="append", metavar="BINARY", help="give it once for each dialect")
    add("--new", action="store_true", help="only cases that have no result yet")

    add = sub["fuzz"].add_argument
    add("--gforth", default="gforth", metavar="BINARY", help="its version selects the dialect")
    add("--programs", type=int, default=1000, metavar="N", help="how many (default: 1000)")
    add("--long", dest="programs", action="store_const", const=100_000, help="100,000 programs")
    add("--seed", type=int, default=0)
    add("--stop-after", type=int, default=5, metavar="N", help="differences (default: 5)")

    add = sub["project"].add_argument
    add("folder", type=Path)
    add("files", type=Path, nargs="*", help="what to load (default: every Forth file)")
    add("--gforth", default="gforth", metavar="BINARY", help="its version selects the dialect")
    add("--before", default="", metavar="CODE", help="interpret this before each file")
    add("--timeout", type=float, default=60, metavar="S", help="for pyforth (default: 60)")

    add = sub["suite"].add_argument
    add("folder", type=Path)
    add("files", type=Path, nargs="*", help="what to load (default: each run* file in the folder)")
    add("--skip", action="append", default=[], metavar="FILE", help="treat this file as empty")
    add("-v", "--verbose", action="store_true", help="show all that the suite prints")
    return parser


def main(argv: Sequence[str]) -> int:
    if not argv or (argv[0].startswith("-") and argv[0] not in ("-h", "--help")):
        argv = ["run", *argv]
    args = _parser().parse_args(argv)
    try:
        return int(args.action(args))
    except (ValueError, OSError) as error:
        print(f"conformance: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
