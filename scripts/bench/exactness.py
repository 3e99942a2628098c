"""Whether a derived format and a validator that was written without it allow the same inputs."""

import subprocess
import tempfile
import tomllib
from pathlib import Path

from common import BINARY, Word

SMALL_INPUTS = 150
# Between them these reach both ends of every range.
SHAPES = ["all at maximum", "values at minimum", "random", "most tests"]
# A format that is this slow to generate from is judged by the inputs that there are.
GENERATING_SECONDS = 20


def succeeds(*words: Word) -> bool:
    try:
        done = subprocess.run(
            [BINARY, *words],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
            timeout=GENERATING_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return False
    return done.returncode == 0


def accepts_all_of(judge: Path, maker: Path, seed: int) -> bool:
    """False too if the maker gives no input at all."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        generate: list[Word] = ["gen", maker, f"--seed={seed}", "--out"]
        succeeds(*generate, folder / "small", f"--count={SMALL_INPUTS}")
        for shape in SHAPES:
            succeeds(*generate, folder / shape, "--count=1", "--shape", shape)
        inputs = sorted(folder.glob("*/*.in"))
        return bool(inputs) and succeeds("validate", judge, *inputs)


def generates_only_valid(derived: Path, validator: Path, seed: int) -> bool:
    # What only `valid` can state is beyond any format, whether or not a draw shows it.
    needs_code = "rules" in tomllib.loads((validator / "problem.toml").read_text())
    return not needs_code and accepts_all_of(validator, derived, seed)
