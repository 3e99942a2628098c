"""Imported first by a generator: its random numbers come from a script on stdin.

draws/script.rs says what a script means, and has both layouts.
"""

import atexit
import os
import random
import sys
from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

MARK = 0xF5C0F7E9C1A7FBFE
WORD = 1 << 64
# Enough to get out of the author's own helper, and a comprehension in it.
FRAMES = 3

script = array("Q", os.read(0, 1 << 30))
seed, usual_width, patience, most_draws, most_recorded, site_count = script[:6]
# Of the C class, which is not changed below.
fresh_bits = random.Random(seed).getrandbits
library = random.__file__
# For each site: how many it has taken, its values, its base and its width.
sites: "dict[int, list[Any]]" = {}
at = 6
for _ in range(site_count):
    site_id, base, width, count = script[at : at + 4]
    sites[site_id] = [0, script[at + 4 : at + 4 + count], base - (base >> 63 << 64), width]
    at += 4 + count
is_steered = bool(site_count or usual_width)
record: "list[int]" = []
draws = 0
replays = False
# For each seed that was set, the draws before it.
seeds: "dict[str, int]" = {}


def draw(bound: int) -> int:
    """A number below `bound`, which fits a word."""
    global draws
    if draws == most_draws:
        os._exit(1)
    draws += 1
    if draws > most_recorded and not is_steered:
        return fresh_bits(96) % bound
    frame: FrameType | None = sys._getframe(2)
    site_id = depth = 0
    while frame and depth < FRAMES:
        code = frame.f_code
        if code.co_filename != library and code.co_filename != __file__:
            site_id = (site_id * 1000003 + code.co_firstlineno * 65537 + frame.f_lasti) % WORD
            depth += 1
        # What runs the script is no part of it.
        frame = None if code.co_name == "<module>" else frame.f_back
    site = sites.get(site_id) or sites.setdefault(site_id, [0, (), 0, usual_width])
    taken, values, base, width = site
    site[0] += 1
    value: int
    if taken < len(values):
        value = min(values[taken], bound - 1)
    elif width:
        doublings = min((taken - len(values)) // patience, 64)
        value = (base + fresh_bits(96) % (width << doublings)) % bound
    else:
        value = fresh_bits(96) % bound
    if draws <= most_recorded:
        record.extend((site_id, value, bound - 1))
    return value


def below(_engine: object, bound: int) -> int:
    if bound <= WORD:
        return draw(bound)
    value = 0
    for _ in range(bound.bit_length() // 64 + 1):
        value = value << 64 | draw(WORD)
    return value % bound


def fraction(_engine: object = None) -> float:
    return draw(1 << 53) / (1 << 53)


def bits(count: int) -> int:
    return below(None, 1 << count)


def note_seed(a: object = None, *_more: object, **_keywords: object) -> None:
    """An engine that gets the same seed twice is expected to repeat itself. A script does not."""
    global replays
    if a is not None:
        replays |= seeds.setdefault(repr(a), draws) != draws


def note_state(*_arguments: object) -> None:
    global replays
    replays = True


def report() -> None:
    words = [MARK, 2 + len(record), draws, replays, *record]
    os.write(1, array("Q", words).tobytes())


atexit.register(report)
module: "Any" = random
for engine in (module.Random, module.SystemRandom):
    engine._randbelow = below
    engine.random = fraction
    engine.getrandbits = lambda _engine, count: bits(count)
module.Random.seed = lambda _engine, *more, **keywords: note_seed(*more, **keywords)
module.Random.setstate = note_state
# These were bound when the module was loaded.
module.random = fraction
module.getrandbits = bits
module.seed = note_seed
module.setstate = note_state
