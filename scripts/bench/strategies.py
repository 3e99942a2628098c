"""Which strategy catches each real wrong submission, from its statement and its author's fix.

The statements and submissions are not part of the project, so their folders are arguments.
"""

import argparse
import os
import tempfile
from collections import Counter
from pathlib import Path

import outside
from common import header, row
from real import SEARCH_SECONDS
from statements import is_a_bug, run

# A catch that takes longer is one that the search did not stumble on at once.
LATE_SECONDS = 1


def parser() -> argparse.ArgumentParser:
    def absolute(path: str) -> Path:
        return Path(path).resolve()

    flags = argparse.ArgumentParser(prog="scripts/bench strategies", description=__doc__)
    flags.add_argument("statements", type=absolute, help="has SITE.jsonl.gz")
    flags.add_argument(
        "submissions",
        type=absolute,
        help="has NAME/Python/ID/faultyVersion.py and correctVersion.py",
    )
    flags.add_argument("list", type=absolute, help="a file with one NAME/ID a line")
    flags.add_argument("--no-guidance", action="store_true")
    flags.add_argument("--seed", type=int, default=1)
    return flags


def measure(flags: argparse.Namespace) -> None:
    statements = {it.name: it for it in outside.statements(flags.statements)}
    options = [f"--time={SEARCH_SECONDS}s", "--shrink-time=1ms", f"--seed={flags.seed}"]
    options += ["--no-guidance"] * flags.no_guidance
    outcomes: Counter[str] = Counter()
    late: Counter[str] = Counter()
    header("Submission", "Outcome", "Verdict", "Search, s", "Cases")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ["COUNTERPLAY_CACHE"] = str(Path(scratch) / "cache")
        for name in flags.list.read_text().split():
            problem, number = name.split("/")
            own = outside.Submission(problem, flags.submissions / problem / "Python" / number)
            file = statements[problem].save(Path(scratch))
            report = run("stress", own.wrong, "--ref", own.fix, "--from", file, *options)
            finding = report["finding"] or {}
            outcome = "error" if report["status"] == "error" else "missed"
            if is_a_bug(report):
                outcome = finding["phase"]
                late[outcome] += report["seconds"] > LATE_SECONDS
            outcomes[outcome] += 1
            figures = (report.get(key, "") for key in ("seconds", "cases"))
            row(name, outcome, finding.get("verdict", ""), *figures)
    print()
    header("Outcome, or the phase that caught it", "Submissions", f"After {LATE_SECONDS} s")
    for outcome, count in outcomes.most_common():
        row(outcome, count, late[outcome])
