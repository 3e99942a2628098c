"""Java in a JVM that is reused, against a new JVM for each case."""

import os
import statistics

from common import HERE, header, report, row

RUNS = 3


def rate(start: str) -> float:
    """The default ten seconds, with the start of each JVM and the checks by plain starts."""
    environment = os.environ | {"COUNTERPLAY_START": start}
    flags = ["--jobs=2", "--no-corpus", "--seed=1"]
    run = report("stress", "balls", HERE / "Balls.java", *flags, environment=environment)
    if run["status"] != "passed":
        raise RuntimeError(run)
    return float(run["cases"] / run["seconds"])


def jvm() -> None:
    pairs = [(rate("reuse"), rate("cold")) for _ in range(RUNS)]
    reused, plain = (statistics.median(rates) for rates in zip(*pairs, strict=True))
    header("Reused", "Plain starts", "Ratio")
    row(f"{reused:,.0f}", f"{plain:,.1f}", f"{reused / plain:.0f}×")
