"""The built-in solvers and the search."""

import json
import shlex
from pathlib import Path

from common import BINARY, HERE, PROJECT, SOLUTIONS, compiled, header, output, report, row


def solve() -> None:
    """`solve beans` as a whole process, against `wc -l` on the same file."""
    header("Shape", "`wc -l`", "`solve beans`", "Ratio", "Peak memory")
    for shape in report("bench", "beans")["shapes"]:
        if shape["bytes"] < 10**6:
            continue
        Path("grid.in").write_text(
            output(BINARY, "gen", "beans", "--seed=1", "--shape", shape["shape"])
        )
        commands = ["wc -l grid.in", f"{shlex.quote(str(BINARY))} solve beans grid.in"]
        output(
            "hyperfine",
            "-N",
            "--warmup=30",
            "--runs=400",
            "--style=none",
            "--export-json=times.json",
            *commands,
        )
        wc, own = (
            result["median"] for result in json.loads(Path("times.json").read_text())["results"]
        )
        row(
            shape["shape"],
            f"{wc * 1e3:.2f} ms",
            f"{own * 1e3:.2f} ms",
            f"{own / wc:.1f}×",
            f"{shape['memory'] / 2**20:.1f} MB",
        )


def search() -> None:
    """The Grundy value of board-normal at n = 52: the best of five runs each, taken in turn."""
    manifest = PROJECT / "Cargo.toml"
    built = output(
        "cargo",
        "bench",
        "--locked",
        "--bench=board_search",
        "--no-run",
        "--message-format=json",
        "--manifest-path",
        manifest,
    )
    messages = [json.loads(line) for line in built.splitlines()]
    engine = next(
        it["executable"] for it in messages if it.get("target", {}).get("name") == "board_search"
    )
    programs = {"`std::map` memo": compiled(HERE / "board_memo.cpp"), "`Search`": engine}
    runs: dict[str, list[dict[str, str]]] = {name: [] for name in programs}
    for _ in range(5):
        for name, program in programs.items():
            runs[name].append(dict(word.split("=") for word in output(program, "52").split()))
    best = {name: min(each, key=lambda run: float(run["seconds"])) for name, each in runs.items()}
    baseline = float(best["`std::map` memo"]["seconds"])
    header("Search", "Value", "Positions", "Seconds", "Speed", "Peak memory")
    for name, run in best.items():
        speed = f"{baseline / float(run['seconds']):.1f}×"
        row(
            name,
            run["grundy"],
            f"{int(run['positions']):,}",
            run["seconds"],
            speed,
            f"{int(run['peak_kb']) / 1024:.0f} MB",
        )


def limit() -> None:
    """Two right solutions to beans under a tight limit."""
    header("Solution", "Slowest shape", "With `--time-limit 300ms`")
    for name in ["fast.cpp", "quadratic.cpp"]:
        timed = report("bench", "beans", SOLUTIONS / "beans" / name, "--time-limit=300ms")
        slowest = max(shape["seconds"] for shape in timed["shapes"])
        row(
            name,
            f"{slowest * 1e3:.0f} ms",
            timed["finding"]["verdict"] if timed["finding"] else "passes",
        )
