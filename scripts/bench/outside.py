"""Statements and submissions that are not part of the project, as their publishers keep them."""

import gzip
import json
import random
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Statement:
    site: str
    name: str
    text: str
    suffix: str

    def save(self, folder: Path) -> Path:
        path = folder / f"statement{self.suffix}"
        path.write_text(self.text)
        return path


@dataclass
class Submission:
    problem: str
    folder: Path

    @property
    def wrong(self) -> Path:
        return self.folder / "faultyVersion.py"

    @property
    def fix(self) -> Path:
        return self.folder / "correctVersion.py"


def statements(folder: Path) -> list[Statement]:
    """From each SITE.jsonl.gz, whose lines have `name`, and `html` or `markdown`."""
    found = []
    for file in sorted(folder.glob("*.jsonl.gz")):
        with gzip.open(file, "rt") as lines:
            for problem in map(json.loads, lines):
                site, name = file.name.split(".")[0], problem["name"]
                if "html" in problem:
                    # A saved page has the limits above the statement.
                    limit = f"<p>Time Limit: {problem['seconds']} sec</p>"
                    found.append(Statement(site, name, limit + problem["html"], ".html"))
                else:
                    found.append(Statement(site, name, problem["markdown"], ".md"))
    return found


def submissions(folder: Path, problem: str, seed: int) -> list[Submission]:
    """Those in ConDefects's NAME/Python/ID, in a seeded order."""
    found = [Submission(problem, own) for own in sorted(folder.glob(f"{problem}/Python/*"))]
    random.Random(f"{seed} {problem}").shuffle(found)
    return found
