"""Every figure in docs/benchmarks.md, each beside its baseline in the same run.

Usage: python3 scripts/bench [SECTION...]
       python3 scripts/bench real PROBLEMS SUBMISSIONS LIST [--binary FILE] [--seed N]
       python3 scripts/bench statements FOLDER [--only LIST] [--validators DIR] [--submissions DIR]
       python3 scripts/bench strategies STATEMENTS SUBMISSIONS LIST [--no-guidance] [--seed N]
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable

import catching
import games
import growth
import jvm
import rates
import real
import solvers
import statements
import strategies
import subjects
from common import BINARY, PROJECT

SECTIONS: dict[str, Callable[[], None]] = {
    "solve": solvers.solve,
    "search": solvers.search,
    "limit": solvers.limit,
    "rate": rates.rate,
    "games": games.games,
    "jvm": jvm.jvm,
    "subjects": subjects.subjects,
    "growth": growth.growth,
    "catch": catching.catch,
    "uniform": catching.uniform,
    "alarms": catching.alarms,
    "soak": growth.soak,
}


def build() -> None:
    if "COUNTERPLAY" not in os.environ:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=PROJECT, check=True)


def run_sections(names: list[str]) -> None:
    if unknown := set(names) - set(SECTIONS):
        sys.exit(
            f"no section {', '.join(sorted(unknown))}; there are {', '.join(SECTIONS)},"
            " and real, statements and strategies, which run alone"
        )
    subprocess.run(["scripts/install-tools", "bench"], cwd=PROJECT, check=True)
    build()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name in names:
            print(f"\n## {name}\n")
            SECTIONS[name]()


def run_real(arguments: list[str]) -> None:
    flags = real.parser().parse_args(arguments)
    names = flags.list.read_text().split()
    if flags.binary is None:
        build()
    print("\n## real\n")
    real.real(flags.binary or BINARY, flags.problems, flags.submissions, names, flags.seed)


def main() -> None:
    if sys.argv[1:2] == ["real"]:
        run_real(sys.argv[2:])
    elif sys.argv[1:2] == ["statements"]:
        flags = statements.parser().parse_args(sys.argv[2:])
        build()
        print("\n## statements\n")
        statements.measure(flags)
    elif sys.argv[1:2] == ["strategies"]:
        flags = strategies.parser().parse_args(sys.argv[2:])
        build()
        print("\n## strategies\n")
        strategies.measure(flags)
    else:
        run_sections(sys.argv[1:] or list(SECTIONS))


if __name__ == "__main__":
    main()
