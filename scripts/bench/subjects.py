"""Twenty subjects in one run, against a run for each."""

import time
from pathlib import Path

from common import EXAMPLES, Word, header, report, row

SUBJECTS = 20
RUN = ["--cases=1000", "--seed=1", "--no-corpus", "--no-guidance", "--where=n <= 1000"]


def seconds(*programs: Word) -> float:
    started = time.perf_counter()
    if report("stress", EXAMPLES / "pair-sum", *programs, *RUN)["status"] != "passed":
        raise RuntimeError(f"{programs} failed")
    return time.perf_counter() - started


def subjects() -> None:
    copies = [Path(f"copy{number}.cpp") for number in range(SUBJECTS)]
    for copy in copies:
        copy.write_bytes((EXAMPLES / "pair-sum/fast.cpp").read_bytes())
    # So that neither side pays for the compiler.
    report("replay", EXAMPLES / "pair-sum", *copies)
    together, apart = seconds(*copies), sum(seconds(copy) for copy in copies)
    header("One run of 20", "20 runs of one", "Ratio")
    row(f"{together:.1f} s", f"{apart:.1f} s", f"{together / apart:.2f}×")
