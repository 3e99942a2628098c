"""The silent differences that docs/rules.md lists, and the probes that each one excuses."""

import math
import re
from collections.abc import Callable
from typing import NamedTuple


class Difference(NamedTuple):
    # An expression that the manual shows, and that has another value in Python.
    example: str
    # Given a probe's template and values.
    excuses: Callable[[str, list], bool] = lambda template, values: False


def leaves(value):
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple | set | range):
        return [leaf for item in value for leaf in leaves(item)]
    return [value]


def numbers(values):
    return [leaf for leaf in leaves(values) if isinstance(leaf, int | float)]


def bool_meets_its_number(template, values):
    compares = re.search(r"[=!]=|[<>] |[<>]=| in |set|dict|index\(|remove\(|^\{", template)
    bools = [number for number in numbers(values) if isinstance(number, bool)]
    others = [number for number in numbers(values) if not isinstance(number, bool)]
    if "range($" in template or "$count" in template:
        return False
    return bool(compares) and any(truth in others for truth in bools)


def floats(values):
    return [leaf for leaf in leaves(values) if isinstance(leaf, float)]


def large_float_is_looked_up(template, values):
    looks_up = re.search(r"set|dict|index\(|remove\(|^\{", template)
    return bool(looks_up) and any(abs(number) >= 2**31 for number in floats(values))


def sorts_a_nan(template, values):
    return template.startswith("sorted(") and any(map(math.isnan, floats(values)))


def empty_set_meets_lists(template, values):
    return bool(re.search("difference|issubset", template)) and values[0] == set()


def joins_types(template, values):
    return " | " in template and None in values


def integer_is_beyond_floats(template, values):
    makes_a_float = re.search(r"float\(| /=? |%[efgEFG]", template)
    converts = not re.search(r" ([=!<>]=|<|>|in) ", template)
    return 10**400 in values and converts and bool(makes_a_float or floats(values))


def prints_a_string_or_a_set(template, values):
    prints = re.search(r'str\(|repr\(|"%s"|!r', template)
    return bool(prints) and any(
        isinstance(value, set) or any(isinstance(leaf, str) for leaf in leaves(value))
        for value in values
    )


def takes_from_a_set(template, values):
    ordered = r"^(list|tuple|enumerate|reversed)\(|\.pop\(\)"
    return bool(re.search(ordered, template)) and isinstance(values[0], set)


def looks_for_nothing(template, values):
    splits = re.search(r"split\(\$part", template)
    bounded = re.search(r"\(\$part, \$bound", template)
    return bool(splits or bounded) and values[1] == ""


def classifies_odd_characters(template, values):
    return bool(re.search(r"\.is\w+\(\)|splitlines|title|capitalize", template)) and any(
        isinstance(value, str) and re.search(r"[^ -~\t\n\r]", value) for value in values
    )


def has_a_prefix(template, values):
    return template.startswith("int($numeral") and bool(re.match("0.", values[0]))


DIFFERENCES = [
    Difference("True == 1", bool_meets_its_number),
    Difference("filter(None, [0, None])", lambda template, _: template.startswith("filter(None")),
    Difference("list(set([2, 1]))", takes_from_a_set),
    Difference("zip([1], [2]) == [(1, 2)]"),
    Difference("type(1)"),
    Difference('str(["a"])', prints_a_string_or_a_set),
    Difference("1e10 in set([pow(10, 10)])", large_float_is_looked_up),
    Difference('sorted([float("nan"), 1])', sorts_a_nan),
    Difference("set().issubset([[1]])", empty_set_meets_lists),
    Difference("None | ()", joins_types),
    Difference("float(pow(10, 400))", integer_is_beyond_floats),
    Difference('"ab".split("")', looks_for_nothing),
    Difference('"½".isdigit()', classifies_odd_characters),
    Difference('int("0x1f")', has_a_prefix),
]
