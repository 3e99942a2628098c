"""Imported first by the second copy of a solution, in which rewrite.py has put calls to it.

trace.rs has the layouts of the limit on steps, and of the report.
"""

import atexit
import builtins
import os
from operator import eq, ge, gt, le, lt, mod, ne
from struct import pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

MARK = 0xF5C0F7E9C1A7FBFE
LIMIT_BYTES = 32
# A comparison that has been made this often is looked at only one time in `SAMPLE_INTERVAL`.
MOST_LOOKS = 512
SAMPLE_INTERVAL = 16
LESS, EQUAL, GREATER, REAL = 1, 2, 4, 8
LARGEST_INTEGER = (1 << 63) - 1
LARGEST_REAL = 10**300
OPERATORS: "list[Callable[[Any, Any], Any]]" = [eq, ne, lt, le, gt, ge, mod]
EXTREMES = (builtins.min, builtins.max)

most_steps = 1 << os.read(0, LIMIT_BYTES).count(b"\t")
steps = 0
counts: "dict[int, int]" = {}
# For each site: its looks, its outcomes, and the distance and the sides that were nearest.
comparisons: "dict[int, list[Any]]" = {}


def enter(block: int) -> bool:
    global steps
    counts[block] = counts.get(block, 0) + 1
    steps += 1
    if steps == most_steps:
        report(is_whole=False)
        os._exit(0)
    return True


def note(site: int, left: "Any", right: "Any") -> None:
    seen = comparisons.get(site) or comparisons.setdefault(site, [0, 0, 0, 0, 0])
    seen[0] += 1
    if seen[0] > MOST_LOOKS and seen[0] % SAMPLE_INTERVAL:
        return
    if type(left) not in (int, float) or type(right) not in (int, float):
        return
    seen[1] |= LESS if left < right else EQUAL if left == right else GREATER
    if abs(left) < LARGEST_REAL > abs(right):
        distance = abs(left - right)
        if not seen[2] or 0 < distance < seen[2]:
            seen[2:] = distance, left, right


def compare(site: int, operator: int, left: "Any", right: "Any") -> "Any":
    note(site, left, right)
    return OPERATORS[operator](left, right)


def choose(site: int, function: "Any", left: "Any", right: "Any") -> "Any":
    """A call of `min` or `max`, unless the script means something else by that name."""
    if function in EXTREMES:
        note(site, left, right)
    return function(left, right)


def report(is_whole: bool = True) -> None:
    parts = [pack("3Q", steps, is_whole, len(counts))]
    parts += [pack("2Q", *entry) for entry in counts.items()]
    for site, (_, outcomes, _, left, right) in comparisons.items():
        if not outcomes:
            continue
        if type(left) is type(right) is int and max(abs(left), abs(right)) <= LARGEST_INTEGER:
            parts.append(pack("2Q2q", site, outcomes, left, right))
        else:
            parts.append(pack("2Q2d", site, outcomes | REAL, left, right))
    words = b"".join(parts)
    os.write(1, pack("2Q", MARK, len(words) // 8) + words)


atexit.register(report)
