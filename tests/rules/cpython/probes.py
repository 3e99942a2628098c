"""Fills in the templates, and prints as JSON what CPython makes of each.

Usage: probes.py SEED PROBES_A_TEMPLATE
"""

import json
import math
import random
import re
import sys
import warnings
from collections.abc import Iterable

from listed import DIFFERENCES
from templates import KINDS, TEMPLATES

PLACEHOLDER = re.compile(r"\$([a-z]+)")


def mex(items):
    numbers = [item for item in items if type(item) is int or fail(item)]
    return min(set(range(len(numbers) + 1)) - set(numbers))


def fail(message):
    raise ValueError(message)


def literal(value):
    """Source for a value, in what the two languages share."""
    match value:
        case float() if not math.isfinite(value):
            return f'float("{value}")'
        case int() | float() if not isinstance(value, bool):
            return f"({value!r})"
        case str():
            return json.dumps(value, ensure_ascii=False)
        case set():
            return f"set({sorted(value)!r})"
        case type():
            return value.__name__
    return repr(value)


def canonical(value):
    """The twin of `canonical` in cpython.rs. What Python computes lazily counts as a list."""
    match value:
        case str():
            return f"'{value}'"
        case dict():
            return "dict" + canonical(list(value.items()))
        case set():
            return "set[" + " ".join(sorted(map(canonical, value))) + "]"
        case Iterable():
            kind = type(value).__name__ if isinstance(value, tuple | range) else "list"
            return kind + "[" + " ".join(map(canonical, value)) + "]"
    return str(value)


def define(name, template, values, rng):
    """Source for a function. The optimiser treats literals, constants and variables differently."""
    constants, variables = [], []
    remaining = iter(values)

    def operand(_):
        text = literal(next(remaining))
        # A top-level value is read-only, and only a template with statements changes a value.
        place = rng.choice(["literal", "variable", "variable" if "\n" in template else "constant"])
        if place == "literal":
            return text
        lines = constants if place == "constant" else variables
        variable = f"{name}_{place}{len(lines)}"
        lines.append(f"{variable} = {text}")
        return variable

    *statements, result = PLACEHOLDER.sub(operand, template).split("\n")
    body = [f"    {line}" for line in [*variables, *statements, f"return {result}"]]
    return "\n".join([*constants, f"def {name}():", *body]) + "\n"


def probe(name, template, values, rng):
    source = define(name, template, values, rng)
    scope = {"gcd": math.gcd, "isqrt": math.isqrt, "mex": mex}
    exec(source.replace(".elems()", ""), scope)  # noqa: S102
    try:
        expected = canonical(scope[name]())
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        expected = None
    listed = bool(values) and any(known.excuses(template, values) for known in DIFFERENCES)
    return {"name": name, "source": source, "expected": expected, "listed": listed}


def main():
    seed, count = map(int, sys.argv[1:])
    rng = random.Random(seed)
    warnings.simplefilter("ignore")
    probes = []
    for template in TEMPLATES:
        kinds = PLACEHOLDER.findall(template)
        for _ in range(count if kinds else 1):
            values = [rng.choice(KINDS[kind]) for kind in kinds]
            probes.append(probe(f"_f{len(probes)}", template, values, rng))
    examples = [
        {**probe(f"_f{index}", difference.example, [], rng), "example": difference.example}
        for index, difference in enumerate(DIFFERENCES)
    ]
    json.dump({"probes": probes, "examples": examples}, sys.stdout)


main()
