"""How time and memory grow with the size of the work, and with its length."""

import subprocess
import time
from pathlib import Path

from common import BINARY, Word, header, output, row

GRAPH = """
input = "n m\\na[n]\\ne = graph(n, m, connected, weight c)"
constraints = ["1 <= n, m <= {size}", "1 <= a, c <= 10^9"]
"""
SOAK_MINUTES = 10


def measured(*words: Word, status: int = 0) -> tuple[float, float]:
    """Seconds and megabytes. GNU time starts it, since a child of ours would inherit our peak."""
    with open("out", "w") as out:
        started = time.monotonic()
        done = subprocess.run(["time", "-qf%M", "-opeak", BINARY, *words], check=False, stdout=out)
    if done.returncode != status:
        raise RuntimeError(f"counterplay {words} ended with {done.returncode}")
    return time.monotonic() - started, int(Path("peak").read_text()) / 1024


def at_scale(scale: int) -> dict[str, tuple[float, float]]:
    Path("problem.toml").write_text(GRAPH.format(size=200_000 * scale))
    results = {
        "Generator: a list and a weighted graph, 2·10^5": measured("gen", ".", "--max", "--seed=1")
    }
    Path("out").rename("graph.in")
    results["Parser: the same input"] = measured("validate", ".", "graph.in")
    for seed in range(100):
        rows = f"--where=h <= {100 * scale}"
        Path("grid.in").write_text(output(BINARY, "gen", "beans", "--max", f"--seed={seed}", rows))
        if (
            len(
                {
                    output(BINARY, "solve", "beans", "grid.in", "--solver", it)
                    for it in ["fast", "count-wins"]
                }
            )
            > 1
        ):
            break
    results["Shrinker: a grid of 10^5 cells"] = measured(
        "shrink", "beans", "--solver=count-wins", "--input=grid.in", "--no-corpus", status=1
    )
    Path("bag.in").write_text(f"{500_000 * scale} 1 3")
    results["Search: 5·10^5 positions"] = measured("solve", "balls", "bag.in", "--solver=reference")
    return results


def growth() -> None:
    usual, large = at_scale(1), at_scale(10)
    header("Work, at its usual size", "Time", "Memory", "At 10×", "Memory", "Growth")
    for name, (seconds, memory) in usual.items():
        more_seconds, more_memory = large[name]
        ratios = f"{more_seconds / seconds:.1f}×, {more_memory / memory:.1f}×"
        row(
            name,
            f"{seconds:.2f} s",
            f"{memory:.0f} MB",
            f"{more_seconds:.2f} s",
            f"{more_memory:.0f} MB",
            ratios,
        )


def soak() -> None:
    """The peak memory so far, at the end of each minute of one run."""
    peaks = []
    with subprocess.Popen([BINARY, "stress", "beans", f"--time={SOAK_MINUTES * 60 + 2}s"]) as run:
        for _ in range(SOAK_MINUTES):
            time.sleep(60)
            status = Path(f"/proc/{run.pid}/status").read_text()
            peaks.append(f"{int(status.split('VmHWM:')[1].split()[0]) // 1024} MB")
    header("Minute", *map(str, range(1, SOAK_MINUTES + 1)))
    row("Peak memory", *peaks)
