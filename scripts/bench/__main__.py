"""Every figure in docs/benchmarks.md, each beside its baseline in the same run.

Usage: python3 scripts/bench [SECTION...]
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable

import catching
import growth
import rates
import solvers
from common import PROJECT

SECTIONS: dict[str, Callable[[], None]] = {
    "solve": solvers.solve,
    "search": solvers.search,
    "limit": solvers.limit,
    "rate": rates.rate,
    "growth": growth.growth,
    "catch": catching.catch,
    "uniform": catching.uniform,
    "alarms": catching.alarms,
    "soak": growth.soak,
}


def main() -> None:
    names = sys.argv[1:] or list(SECTIONS)
    if unknown := set(names) - set(SECTIONS):
        sys.exit(f"no section {', '.join(sorted(unknown))}; there are {', '.join(SECTIONS)}")
    subprocess.run(["scripts/install-tools", "bench"], cwd=PROJECT, check=True)
    if "COUNTERPLAY" not in os.environ:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=PROJECT, check=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name in names:
            print(f"\n## {name}\n")
            SECTIONS[name]()


if __name__ == "__main__":
    main()
