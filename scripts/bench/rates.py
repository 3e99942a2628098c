"""Cases a second, against a bash loop, and the wait after an edit."""

import shlex
import shutil
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from common import EXAMPLES, HERE, SOLUTIONS, Word, compiled, header, output, report, row
from compiling import edit_and_run

SECONDS = 4
ROUNDS = 3
# A name, what measures our rate, and what measures the loop's.
Pairing = tuple[str, Callable[[], float], Callable[[], float]]
# Each program is a command line, already quoted.
LOOP = """
start=${{EPOCHREALTIME/./}}
for ((cases = 0; ${{EPOCHREALTIME/./}} - start < {seconds} * 1000000; cases++)); do
  input=$({generator} $cases)
  expected=$({brute} <<<"$input")
  actual=$({subject} <<<"$input")
  [ "$expected" = "$actual" ] || exit 1
done
echo $cases $((${{EPOCHREALTIME/./}} - start))
"""


def command_line(program: Path) -> str:
    # The interpreter itself: a version manager's wrapper would slow the loop down unfairly.
    interpreter = [sys.executable] if program.suffix == ".py" else []
    return shlex.join([*interpreter, str(program)])


def loop(generator: Path, brute: Path, subject: Path) -> float:
    script = LOOP.format(
        seconds=SECONDS,
        generator=command_line(generator),
        brute=command_line(brute),
        subject=command_line(subject),
    )
    cases, microseconds = map(int, output("bash", "-c", script).split())
    return cases * 1e6 / microseconds


def passing_run(*words: Word) -> Any:
    run = report("stress", *words, "--jobs=2", f"--time={SECONDS}s", "--no-corpus", "--seed=1")
    if run["status"] != "passed":
        raise RuntimeError(run)
    return run


def ours(*words: Word) -> float:
    run = passing_run(*words)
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


def cases_a_second() -> None:
    sources = [HERE / "balls_gen.cpp", HERE / "balls_brute.cpp", SOLUTIONS / "balls/fast.cpp"]
    generator, brute, subject = map(compiled, sources)
    script, pile = SOLUTIONS / "balls/fast.py", EXAMPLES / "one-pile"
    subarray = [HERE / f"subarray_{role}.py" for role in ("gen", "brute", "fast")]
    native_loop = partial(loop, generator, brute, subject)
    runs: list[Pairing] = [
        (
            "`--gen` and `--ref`, three C++ sources",
            partial(ours, sources[2], "--gen", sources[0], "--ref", sources[1]),
            native_loop,
        ),
        ("`stress balls`, a C++ source", partial(ours, "balls", sources[2]), native_loop),
        (
            "`stress balls`, a Python source",
            partial(ours, "balls", script),
            partial(loop, generator, brute, script),
        ),
        (
            "A problem file, a Python source and a Python brute force",
            partial(ours, HERE / "subarray.toml", subarray[2]),
            partial(loop, *subarray),
        ),
        (
            "`examples/one-pile`, Starlark rules, a C++ source",
            partial(ours, pile, pile / "fast.cpp"),
            native_loop,
        ),
    ]
    if shutil.which("oj"):
        runs.append(
            (
                "`oj generate-input --hack -j2`, three C++ programs",
                partial(online_judge_tools, generator, brute, subject),
                native_loop,
            )
        )
    compare("Cases a second", runs)


def compare(unit: str, runs: list[Pairing]) -> None:
    """A machine's speed drifts, so each run follows a loop of its own, and the median pair counts."""
    header("Run", unit, "The loop", "Ratio", "Range")
    for name, run, run_loop in runs:
        pairs = [(run_loop(), run()) for _ in range(ROUNDS)]
        ratios = sorted((own / baseline, own, baseline) for baseline, own in pairs)
        ratio, own, baseline = ratios[ROUNDS // 2]
        spread = f"{ratios[0][0]:.1f} to {ratios[-1][0]:.1f}"
        row(name, f"{own:,.0f}", f"{baseline:,.1f}", f"{ratio:,.1f}×", spread)


def rate() -> None:
    cases_a_second()
    print()
    edit_and_run()
