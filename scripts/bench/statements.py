"""How well statements are read, and how many real wrong submissions that is enough to catch.

The statements, validators and submissions are not part of the project, so their folders are
arguments.
"""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import outside
from common import BINARY, Word, header, row
from exactness import accepts_all_of, generates_only_valid, succeeds
from outside import Statement, Submission
from real import KILL_SECONDS, SEARCH_SECONDS, SHRINK_SECONDS

# So that no much-tried problem decides the figure.
MOST_OF_A_PROBLEM = 2
AGREEMENT_SECONDS = 1


@dataclass
class Reading:
    statement: Statement
    file: Path
    folder: Path
    report: dict[str, Any]
    seconds: float

    @property
    def has_format(self) -> bool:
        return bool(self.report["status"] == "passed")

    @property
    def claims_exactness(self) -> bool:
        return self.has_format and not self.report["unread"] and not self.report["assumed"]

    @property
    def needs_checker(self) -> bool:
        return "needs a `checker`" in (self.folder / "problem.toml").read_text()


def parser() -> argparse.ArgumentParser:
    def absolute(path: str) -> Path:
        return Path(path).resolve()

    flags = argparse.ArgumentParser(prog="scripts/bench statements", description=__doc__)
    flags.add_argument("statements", type=absolute, help="has SITE.jsonl.gz")
    flags.add_argument("--only", type=absolute, help="a file with the names of the problems to use")
    flags.add_argument(
        "--validators", type=absolute, help="has NAME/problem.toml, written from the statement"
    )
    flags.add_argument(
        "--submissions",
        type=absolute,
        help="has NAME/Python/ID/faultyVersion.py and correctVersion.py",
    )
    flags.add_argument("--seed", type=int, default=1)
    return flags


def run(*words: Word) -> dict[str, Any]:
    """The command's JSON, whatever its exit status."""
    try:
        done = subprocess.run(
            [BINARY, *words, "--json"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
            timeout=KILL_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return {"status": "error", "error": "killed", "finding": None}
    report: dict[str, Any] = json.loads(done.stdout)
    return report


def read(statement: Statement) -> Reading:
    folder = Path(statement.name).resolve()
    folder.mkdir()
    file = statement.save(folder)
    started = time.monotonic()
    report = run("new", folder, "--from", file)
    return Reading(statement, file, folder, report, time.monotonic() - started)


def by_site(readings: list[Reading]) -> dict[str, list[Reading]]:
    sites = sorted({reading.statement.site for reading in readings})
    return {site: [it for it in readings if it.statement.site == site] for site in sites}


def show_reading(readings: list[Reading]) -> None:
    header("Site", "Statements", "With a format", "Nothing in doubt", "Median, ms", "Slowest, ms")
    for site, own in by_site(readings).items():
        times = [1000 * it.seconds for it in own]
        counts = sum(it.has_format for it in own), sum(it.claims_exactness for it in own)
        row(site, len(own), *counts, f"{statistics.median(times):.0f}", f"{max(times):.0f}")


def show_exactness(readings: list[Reading], validators: Path, seed: int) -> None:
    def judge(reading: Reading) -> str:
        validator = validators / reading.statement.name
        if not reading.has_format or not (validator / "problem.toml").exists():
            return "No format"
        if not generates_only_valid(reading.folder, validator, seed):
            return "Invalid, in silence" if reading.claims_exactness else "Invalid, with doubts"
        return "Exact" if accepts_all_of(reading.folder, validator, seed) else "Too narrow"

    verdicts = ["Exact", "Too narrow", "Invalid, with doubts", "Invalid, in silence", "No format"]
    header("Site", "Statements", *verdicts, "Not exact")
    for site, own in by_site(readings).items():
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            judged = list(pool.map(judge, own))
        pairs = zip(own, judged, strict=True)
        misses = [f"{it.statement.name} ({why})" for it, why in pairs if why != "Exact"]
        row(site, len(own), *map(judged.count, verdicts), ", ".join(misses))


def stress(reading: Reading, subject: Path, fix: Path, seconds: int, seed: int) -> dict[str, Any]:
    budget = [f"--time={seconds}s", f"--shrink-time={SHRINK_SECONDS}s", f"--seed={seed}"]
    return run("stress", subject, "--ref", fix, "--from", reading.file, *budget)


def is_a_bug(report: dict[str, Any]) -> bool:
    """Many submissions were accepted under PyPy, so passing a limit under CPython is not one."""
    return report["finding"] is not None and report["finding"]["verdict"] in ("WA", "RE")


def passes_samples(reading: Reading, program: Path) -> bool:
    return succeeds("replay", reading.folder, program)


def outcome(report: dict[str, Any], validator: Path | None) -> str:
    if not is_a_bug(report):
        return "Errors" if report["status"] == "error" else "Missed"
    Path("finding.in").write_text(report["finding"]["input"])
    is_valid = validator is None or succeeds("validate", validator, "finding.in")
    return "Caught" if is_valid else "On an invalid input"


def show_catching(
    readings: list[Reading], folder: Path, validators: Path | None, seed: int
) -> None:
    outcomes: Counter[str] = Counter()
    agreements: list[bool] = []
    header("Submission", "Outcome", "Search, s", "Bytes")
    for reading in readings:
        name = reading.statement.name
        if not reading.has_format or reading.needs_checker:
            outcomes["Problems left out"] += bool(outside.submissions(folder, name, seed))
            continue
        drawn = outside.submissions(folder, name, seed)[:MOST_OF_A_PROBLEM]
        fixed: list[Submission] = [it for it in drawn if passes_samples(reading, it.fix)]
        for submission in (it for it in fixed if passes_samples(reading, it.wrong)):
            report = stress(reading, submission.wrong, submission.fix, SEARCH_SECONDS, seed)
            result = outcome(report, validators and validators / name)
            outcomes[result] += 1
            size = len(report["finding"]["input"]) if report["finding"] else ""
            row(f"{name}/{submission.folder.name}", result, report.get("seconds", ""), size)
        if len(fixed) > 1:
            report = stress(reading, fixed[0].fix, fixed[1].fix, AGREEMENT_SECONDS, seed)
            agreements.append(not is_a_bug(report))
            if is_a_bug(report):
                result = outcome(report, validators and validators / name)
                row(name, f"two fixes differ: {result}", "", len(report["finding"]["input"]))
    print()
    results = ["Caught", "On an invalid input", "Missed", "Errors"]
    counts = [outcomes[result] for result in results]
    header("Submissions", *results, "Problems left out", "Pairs of fixes", "That agree")
    row(sum(counts), *counts, outcomes["Problems left out"], len(agreements), sum(agreements))


def measure(flags: argparse.Namespace) -> None:
    chosen = outside.statements(flags.statements)
    if flags.only:
        names = set(flags.only.read_text().split())
        chosen = [statement for statement in chosen if statement.name in names]
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ["COUNTERPLAY_CACHE"] = str(Path(scratch) / "cache")
        readings = [read(statement) for statement in chosen]
        show_reading(readings)
        if flags.submissions:
            print()
            show_catching(readings, flags.submissions, flags.validators, flags.seed)
        elif flags.validators:
            print()
            show_exactness(readings, flags.validators, flags.seed)
