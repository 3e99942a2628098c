"""How many real wrong submissions are caught, and whether each run ends on time.

The problems and submissions are not part of the project, so their folders are arguments.
"""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
import time
import tomllib
from collections import Counter
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Any

from common import header, row

SEARCH_SECONDS = 5
SHRINK_SECONDS = 2
# Compiling and the stored cases come on top of a run's budget.
START_SECONDS = 2
# Without it, one run that ignores its budget would stall the whole measurement.
KILL_SECONDS = 40


class Result(Enum):
    CAUGHT = "Caught (WA or RE)"
    # Many submissions were accepted under PyPy, so passing a limit under CPython is not their bug.
    OVER_A_LIMIT = "TLE, MLE or OLE only"
    ERROR = "Errors"
    MISSED = "Missed"
    KILLED = f"Killed at {KILL_SECONDS} s"


@dataclass
class Run:
    result: Result
    # The command's JSON, or only an `error` where it printed none.
    report: dict[str, Any]
    wall_seconds: float


def parser() -> argparse.ArgumentParser:
    def absolute(path: str) -> Path:
        return Path(path).resolve()

    flags = argparse.ArgumentParser(prog="scripts/bench real", description=__doc__)
    flags.add_argument(
        "problems", type=absolute, help="has NAME/problem.toml, with no oracle, and NAME/corpus"
    )
    flags.add_argument(
        "submissions", type=absolute, help="has NAME/ID/faultyVersion.py and correctVersion.py"
    )
    flags.add_argument("list", type=absolute, help="a file with one NAME/ID a line")
    flags.add_argument("--binary", type=absolute, help="another build of counterplay to measure")
    flags.add_argument("--seed", type=int, default=1)
    return flags


def allowed_seconds(problem: Path) -> float:
    """When `stress` promises to have ended."""
    limit: str = tomllib.loads((problem / "problem.toml").read_text()).get("time_limit", "2s")
    if limit.endswith("ms"):
        seconds = float(limit.removesuffix("ms")) / 1000
    else:
        seconds = float(limit.removesuffix("s"))
    return START_SECONDS + SEARCH_SECONDS + SHRINK_SECONDS + 3 * seconds


def set_up(folder: Path, problem: Path, submission: Path) -> None:
    """A copy of the problem with the accepted fix as its reference, since a run saves findings."""
    shutil.copytree(problem, folder / "problem")
    shutil.copy(submission / "correctVersion.py", folder / "problem/accepted.py")
    shutil.copy(submission / "faultyVersion.py", folder / "wrong.py")
    file = folder / "problem/problem.toml"
    file.write_text('reference = "accepted.py"\n' + file.read_text())


def result_of(report: dict[str, Any]) -> Result:
    if report["status"] == "error":
        return Result.ERROR
    if report["finding"] is None:
        return Result.MISSED
    if report["finding"]["verdict"] in ("WA", "RE"):
        return Result.CAUGHT
    return Result.OVER_A_LIMIT


def stress(binary: Path, folder: Path, seed: int) -> Run:
    budget = [f"--time={SEARCH_SECONDS}s", f"--shrink-time={SHRINK_SECONDS}s"]
    started = time.monotonic()
    try:
        done = subprocess.run(
            [str(binary), "stress", "problem", "wrong.py", *budget, f"--seed={seed}", "--json"],
            cwd=folder,
            env=os.environ | {"COUNTERPLAY_CACHE": str(folder / "cache")},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
            timeout=KILL_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return Run(Result.KILLED, {}, time.monotonic() - started)
    wall_seconds = time.monotonic() - started
    try:
        report = json.loads(done.stdout)
    except json.JSONDecodeError:
        error = f"no JSON, status {done.returncode}: {done.stderr.decode(errors='replace')}"
        return Run(Result.ERROR, {"error": error}, wall_seconds)
    return Run(result_of(report), report, wall_seconds)


def show(name: str, run: Run, late: bool) -> None:
    finding = run.report.get("finding") or {}
    error = " ".join((run.report.get("error") or "").split())
    row(
        name,
        finding.get("verdict", run.result.name.lower()),
        f"{run.report['seconds']:.2f}" if "seconds" in run.report else "",
        f"{run.wall_seconds:.1f}" + (" late" if late else ""),
        run.report.get("cases", ""),
        len(finding["input"]) if finding else "",
        finding.get("phase") or "",
        error[:160].replace("|", "\\|"),
    )


def real(binary: Path, problems: Path, submissions: Path, names: list[str], seed: int) -> None:
    results: Counter[Result] = Counter()
    late_runs = 0
    header("Submission", "Verdict", "Search, s", "Wall, s", "Cases", "Bytes", "Phase", "Error")
    for name in names:
        problem = problems / Path(name).parent
        with tempfile.TemporaryDirectory() as scratch:
            set_up(Path(scratch), problem, submissions / name)
            run = stress(binary, Path(scratch), seed)
        late = run.result is Result.KILLED or run.wall_seconds > allowed_seconds(problem)
        results[run.result] += 1
        late_runs += late
        show(name, run, late)
    print()
    header("Submissions", *(result.value for result in Result), "Ended late")
    row(len(names), *(results[result] for result in Result), late_runs)
