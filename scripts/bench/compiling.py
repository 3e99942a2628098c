"""The wait between an edit and its first verdict, against the compiler alone."""

import os
import statistics
import tempfile
import time
from pathlib import Path

from common import compiled, header, report, row

ROUNDS = 3
# What each edit of a round is reported as. A round starts from an empty cache.
EDITS = ["First", "Second", "Third", "Later", "Later", "Later"]
SOURCE = """#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto &value : a) cin >> value;
    sort(a.begin(), a.end());
    cout << min(a.back() - a.front(), CAP) << '\\n';
}
"""


def timed_edits(folder: Path) -> list[tuple[float, float]]:
    """For each edit, the seconds of the compiler alone and those of a `replay` of one case."""
    source, corpus = folder / "mine.cpp", folder / "corpus"
    corpus.mkdir()
    (corpus / "1.in").write_text("3\n4 9 2\n")
    (corpus / "1.ans").write_text("7\n")
    environment = os.environ | {"COUNTERPLAY_CACHE": str(folder / "cache")}
    times = []
    for edit in range(len(EDITS)):
        source.write_text(SOURCE.replace("CAP", f"{1000 + edit}LL"))
        started = time.monotonic()
        compiled(source)
        between = time.monotonic()
        run = report("replay", source, "--corpus", corpus, environment=environment)
        ended = time.monotonic()
        if run["status"] != "passed" or run["cases"] != 1:
            raise RuntimeError(run)
        times.append((between - started, ended - between))
    return times


def edit_and_run() -> None:
    """Each run follows a compile of its own, and the pair with the median ratio counts."""
    pairs: dict[str, list[tuple[float, float]]] = {name: [] for name in EDITS}
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory() as scratch:
            for name, pair in zip(EDITS, timed_edits(Path(scratch)), strict=True):
                pairs[name].append(pair)
    header(
        "Edit a C++ file with `bits/stdc++.h`, run one case",
        "Seconds",
        "`g++ -O2` alone",
        "Ratio",
        "Range",
    )
    for name, each in pairs.items():
        ratios = [(own / baseline, own, baseline) for baseline, own in each]
        ratio, own, baseline = statistics.median_high(ratios)
        spread = f"{min(ratios)[0]:.2f} to {max(ratios)[0]:.2f}"
        row(f"{name} run", f"{own:.2f}", f"{baseline:.2f}", f"{ratio:.2f}×", spread)
