"""Games a second of an interactive problem, against a bash loop around a pair of named pipes."""

import shutil
from functools import partial
from pathlib import Path

from common import EXAMPLES, HERE, Word, compiled, output
from rates import SECONDS, Pairing, command_line, compare, passing_run

EXAMPLE = EXAMPLES / "hidden-number"
# So every game has nine or ten questions, as those of the generator have.
SIZES = ["--where", "513 <= n <= 1024"]
LOOP = """
rm -f told said; mkfifo told said
start=${{EPOCHREALTIME/./}}
for ((games = 0; ${{EPOCHREALTIME/./}} - start < {seconds} * 1000000; games++)); do
  {generator} $games >input
  {game} || exit 1
done
echo $games $((${{EPOCHREALTIME/./}} - start))
"""
PIPES = "{interactor} input output >told <said & {subject} <told >said && wait $!"
# It looks for updates on the network, so it gets none.
REACTIVE = "unshare -rn oj test-reactive -c '{subject}' '{interactor} input output' &>/dev/null"


def loop(game: str, generator: Path, interactor: Path, subject: Path) -> float:
    game = game.format(interactor=command_line(interactor), subject=command_line(subject))
    script = LOOP.format(seconds=SECONDS, generator=command_line(generator), game=game)
    games, microseconds = map(int, output("bash", "-c", script).split())
    return games * 1e6 / microseconds


def ours(*words: Word) -> float:
    run = passing_run(*words)
    return float(run["games"] / run["seconds"])


def games() -> None:
    sources = [HERE / "guess_gen.cpp", EXAMPLE / "interactor.cpp", EXAMPLE / "fast.cpp"]
    generator, interactor, subject = map(compiled, sources)
    script, rules = HERE / "guess_fast.py", HERE / "guess.toml"
    native = partial(loop, PIPES, generator, interactor, subject)
    runs: list[Pairing] = [
        (
            "`--gen` and `--interactor`, three C++ sources",
            partial(ours, sources[2], "--gen", sources[0], "--interactor", sources[1]),
            native,
        ),
        ("A problem file, two C++ sources", partial(ours, EXAMPLE, sources[2], *SIZES), native),
        ("`interact` in the rules, a C++ source", partial(ours, rules, sources[2], *SIZES), native),
        (
            "A problem file, a C++ interactor and a Python source",
            partial(ours, EXAMPLE, script, *SIZES),
            partial(loop, PIPES, generator, interactor, script),
        ),
    ]
    if shutil.which("oj"):
        reactive = partial(loop, REACTIVE, generator, interactor, subject)
        runs.append(("The first, against a loop around `oj test-reactive`", runs[0][1], reactive))
    compare("Games a second", runs)
