"""Cases a second, against a bash loop."""

import shlex
import shutil
import sys
import time
from functools import partial
from pathlib import Path

from common import EXAMPLES, HERE, SOLUTIONS, Word, compiled, header, output, report, row

SECONDS = 4
ROUNDS = 3
LOOP = """
start=${EPOCHREALTIME/./}
for ((cases = 0; ${EPOCHREALTIME/./} - start < $1 * 1000000; cases++)); do
  input=$("$2" $cases)
  expected=$("$3" <<<"$input")
  actual=$("${@:4}" <<<"$input")
  [ "$expected" = "$actual" ] || exit 1
done
echo $cases $((${EPOCHREALTIME/./} - start))
"""


def loop(*programs: Word) -> float:
    cases, microseconds = map(
        int, output("bash", "-c", LOOP, "loop", str(SECONDS), *programs).split()
    )
    return cases * 1e6 / microseconds


def ours(*words: Word) -> float:
    run = report("stress", *words, "--jobs=2", f"--time={SECONDS}s", "--no-corpus", "--seed=1")
    if run["status"] != "passed":
        raise RuntimeError(run)
    return float((run["distinct"] or run["cases"]) / run["seconds"])


def online_judge_tools(generator: Path, brute: Path, subject: Path) -> float:
    """It stops only at a bug, so it is ended after a while and its log is counted."""
    generate, expect, hack = (shlex.quote(str(it)) for it in (generator, brute, subject))
    started = time.monotonic()
    command = [
        "oj",
        "generate-input",
        "-j2",
        "--hack-expected",
        expect,
        "--hack-actual",
        hack,
        generate,
    ]
    # It looks for updates on the network, so it gets none.
    count = f"timeout {SECONDS + 1} unshare -rn {shlex.join(command)} 2>&1 | grep -c 'generate output' || true"
    cases = int(output("bash", "-c", count))
    return cases / (time.monotonic() - started)


def rate() -> None:
    """A machine's speed drifts, so each run follows a loop of its own, and the median pair counts."""
    sources = [HERE / "balls_gen.cpp", HERE / "balls_brute.cpp", SOLUTIONS / "balls/fast.cpp"]
    generator, brute, subject = map(compiled, sources)
    script, pile = SOLUTIONS / "balls/fast.py", EXAMPLES / "one-pile"
    native: list[Word] = [subject]
    # The interpreter itself: a version manager's wrapper would slow the loop down unfairly.
    python: list[Word] = [sys.executable, script]
    runs = [
        (
            "`--gen` and `--ref`, three C++ sources",
            partial(ours, sources[2], "--gen", sources[0], "--ref", sources[1]),
            native,
            "10×",
        ),
        ("`stress balls`, a C++ source", partial(ours, "balls", sources[2]), native, "30×"),
        ("`stress balls`, a Python source", partial(ours, "balls", script), python, "35×"),
        (
            "`examples/one-pile`, Starlark rules, a C++ source",
            partial(ours, pile, pile / "fast.cpp"),
            native,
            "500×",
        ),
    ]
    if shutil.which("oj"):
        runs.append(
            (
                "`oj generate-input --hack -j2`, three C++ programs",
                partial(online_judge_tools, generator, brute, subject),
                native,
                "",
            )
        )
    header("Run", "Cases a second", "The loop", "Ratio", "Range", "Target")
    for name, run, looped, target in runs:
        pairs = [(loop(generator, brute, *looped), run()) for _ in range(ROUNDS)]
        ratios = sorted((own / baseline, own, baseline) for baseline, own in pairs)
        ratio, own, baseline = ratios[ROUNDS // 2]
        spread = f"{ratios[0][0]:.1f} to {ratios[-1][0]:.1f}"
        row(name, f"{own:,.0f}", f"{baseline:,.0f}", f"{ratio:,.1f}×", spread, target)
