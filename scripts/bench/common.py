"""What the sections share. Each runs in a scratch folder."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parent.parent
EXAMPLES = PROJECT / "examples"
SOLUTIONS = EXAMPLES / "solutions"
BINARY = Path(os.environ.get("COUNTERPLAY", PROJECT / "target/release/counterplay")).resolve()

Word = str | Path


def output(*words: Word) -> str:
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def report(*words: Word, environment: dict[str, str] | None = None) -> Any:
    """The JSON of a counterplay command that passed or made a finding."""
    done = subprocess.run(
        [BINARY, *words, "--json"], check=False, capture_output=True, text=True, env=environment
    )
    if done.returncode > 1:
        raise RuntimeError(f"counterplay {words}: {done.stderr}")
    return json.loads(done.stdout)


def compiled(source: Path) -> Path:
    binary = Path.cwd() / f"{source.parent.name}-{source.stem}"
    output("g++", "-O2", "-std=gnu++20", "-o", binary, source)
    return binary


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells: str) -> None:
    row(*cells)
    print("|" + "---|" * len(cells))
