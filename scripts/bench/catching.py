"""Whether believable wrong solutions are caught, and right ones left alone."""

import shlex
import statistics
from collections.abc import Iterator
from pathlib import Path

from common import EXAMPLES, HERE, SOLUTIONS, Word, compiled, header, report, row

SEEDS = range(1, 6)
SECONDS = 5
SEARCH = ["--no-corpus", "--jobs=2", f"--time={SECONDS}s"]
# The baseline compares outputs, which these have not.
WITH_OWN_JUDGE = {"hidden-number", "nim-duel", "zigzag"}


def problems() -> Iterator[tuple[Word, Path]]:
    """Each problem, with the folder of its solutions."""
    yield from ((folder.name, folder) for folder in sorted(SOLUTIONS.iterdir()))
    yield from ((file.parent, file.parent) for file in sorted(EXAMPLES.glob("*/problem.toml")))


def table(command: list[Word], wrong: Path, give_up_after: int) -> None:
    found, tried = [], 0
    for seed in SEEDS:
        run = report("stress", *command, *SEARCH, f"--seed={seed}")
        tried += 1
        if run["finding"]:
            found.append((run["seconds"], len(run["finding"]["input"]), run["finding"]["verdict"]))
        if tried == give_up_after and not found:
            break
    name = f"{wrong.parent.parent.name}: {wrong.name}"
    if not found:
        return row(name, f"0/{tried}", "", "", "")
    times, sizes, verdicts = zip(*found, strict=True)
    size = f"{statistics.median_low(sizes):,}"
    row(
        name,
        f"{len(found)}/{tried}",
        f"{statistics.median(times):.3f}",
        size,
        statistics.mode(verdicts),
    )


def catch() -> None:
    header("Wrong solution", "Caught", "Median seconds", "Median bytes", "Verdict")
    for problem, folder in problems():
        for wrong in sorted(folder.glob("wrong/*")):
            table([problem, wrong, "--shrink-time=2s"], wrong, len(SEEDS))


def uniform() -> None:
    """The same runner, fed uniformly random small cases and shrinking nothing."""
    # As a source, it would have its draws chosen for it.
    executable = compiled(HERE / "uniform.cpp")
    header("Wrong solution", "Caught", "Median seconds", "Median bytes", "Verdict")
    for _, folder in problems():
        if folder.name in WITH_OWN_JUDGE:
            continue
        generator = shlex.join([str(executable), folder.name])
        judges: list[Word] = [
            "--gen",
            generator,
            "--ref",
            min(folder.glob("fast.*")),
            "--shrink-time=1ms",
        ]
        judges += [word for checker in folder.glob("checker.*") for word in ("--checker", checker)]
        for wrong in sorted(folder.glob("wrong/*")):
            table([wrong, *judges], wrong, 2)


def alarms() -> None:
    header("Right solution", "Runs", "Cases", "False alarms")
    for problem, folder in problems():
        for right in sorted(folder.glob("fast.*")):
            runs = [
                report("stress", problem, right, *SEARCH[:-1], "--time=1s", f"--seed={seed}")
                for seed in SEEDS[:2]
            ]
            cases = sum(run["cases"] for run in runs)
            row(
                f"{folder.name}: {right.name}",
                len(runs),
                f"{cases:,}",
                sum(run["status"] != "passed" for run in runs),
            )
