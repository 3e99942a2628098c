"""Every operator, function and method of the rules, and the values to try them on.

A template is some statements and then an expression. `$kind` stands for a value of that kind.
"""

EDGES = [2**bits + step for bits in (30, 31, 32, 53, 63, 64) for step in (-1, 0, 1)]
SMALL = [0, 1, 2, 3, 5, -1, -2, -3, -7]
INTS = [*SMALL, *SMALL, *EDGES, *(-edge for edge in EDGES), 10**9, 10**18 + 1, 3**80, 10**400]
FLOATS = [0.0, -0.0, 1.0, -1.0, 0.1, 0.5, -2.5, 1 / 3, 1e-5, 0.0001, 999999.5, 1234567.5, 1e9]
FLOATS += [2.0**31, 2.0**32, 2.0**53, -(2.0**53), 2.0**63, 2.0**50 + 0.25, 1e16, 1e18, 1e300]
FLOATS += [float("inf"), float("-inf"), float("nan")]
# Neighbours that are one number once they are rounded.
TIES = [2**53, 2**53 + 1, 2.0**53, 10**18 + 1, 1e18, 10**18 - 1, 2**63 - 1, 2.0**63, 2**63]
TEXTS = ["", "a", "ab", "abcabc", "aaa", "Hello World", " a  b ", "a,b,,c", "12", "x1y", "A\nb\n"]
TEXTS += ["AB", "it's", "\t", "é", "a\x0bb", "½ß"]
LISTS = [[], [0], [1, 2, 3], [3, 1, 2, 1, 0], [2**31, -(2**31), 2**63, 1], [5, 4, 3, 2, 1, 0, -1]]
ODD_LISTS = [[True, False], [1, True, 0], [0.5, 2, 1e18], ["b", "a", ""], [(2, 1), (1, 2), (1,)]]
ODD_LISTS += [[[1], [], [0, 1]], [None, 0, 1]]
DICTS = [{}, {1: 2}, {3: 0, 1: 1, 2: 2}, {"a": 1, "b": [2]}, {2**32: 1, 0: 2, (1, 2): 0.1}]
SETS = [set(), {1}, {1, 2, 3}, {0, 2, 5}, {2**31, 2**63, -1, 1}, {"a", "b"}]
RANGES = [range(0), range(5), range(1, 10, 3), range(5, -4, -2), range(3, 3), range(0, 1, 2**40)]
RANGES += [range(edge - 2, edge + 2) for edge in (2**30, 2**31, -(2**31), 2**53, 2**63 - 3)]
RANGES += [range(-(2**31), 2**31, 2**30), range(2**62, -(2**62), -(2**61))]
TUPLES = [tuple(items) for items in LISTS + ODD_LISTS]
BOOLS = [True, False]

KINDS = {
    "int": INTS,
    "small": SMALL,
    "shift": [0, 1, 2, 7, 29, 30, 31, 32, 33, 52, 53, 62, 63, 64, 100, -1, True],
    # Starlark negates these two. For -2^31 that wraps harmlessly, but a debug build panics.
    "index": [*range(-7, 8), 2**31 - 1, 1 - 2**31, 2**31, -(2**63), True],
    "bound": [*range(-7, 8), None, None, 100, 2**31 - 1, 1 - 2**31, 2**40],
    "count": [0, 1, 2, 3, -1, True],
    "bool": BOOLS,
    "float": FLOATS,
    "tie": TIES,
    "number": [*INTS, *FLOATS, *BOOLS, *BOOLS],
    "text": TEXTS,
    "part": ["", "a", "b", "ab", "bc", "aa", " ", ",", "é"],
    "numeral": ["0", "-12", "+7", "007", "4294967296", "-9223372036854775809", "101", "ff", "0x1f"]
    + ["0b11", " 5", "1_0", "", "1.5", "1e3", "1e999", "inf", "-Infinity", "nan", ".5", "--1"],
    "base": [0, 2, 8, 10, 16, 36, 1],
    "list": LISTS + ODD_LISTS,
    "tuple": TUPLES,
    "dict": DICTS,
    "set": SETS,
    "range": RANGES,
    "sequence": [*LISTS, *TUPLES[:6], *TEXTS[:6], "é½ß", *RANGES],
    "items": [*LISTS, *ODD_LISTS, *TUPLES[:4], *DICTS[:3], *RANGES, "ab"],
    "item": [0, 1, 2, 3, -1, 2**31, 2**32, 2**63, True, 1.0, 2.0**32, 0.5, "a", None, (1, 2), [1]],
    "any": [*SMALL[:4], 2**63, *BOOLS, None, 1.0, 1e18, *TEXTS[:3], *LISTS[:3], *TUPLES[:3]]
    + [*DICTS[:2], *SETS[:3], *RANGES[:2]],
    "type": [bool, dict, float, int, list, range, set, str, tuple],
}

ARITHMETIC = ["+", "-", "*", "/", "//", "%"]
BITWISE = ["&", "|", "^"]
COMPARISONS = ["==", "!=", "<", "<=", ">", ">="]


def operators():
    for sign in ARITHMETIC + BITWISE + COMPARISONS:
        for left, right in [("int", "int"), ("number", "number"), ("float", "int"), ("set", "set")]:
            yield f"${left} {sign} ${right}"
    for sign in ["+", "-", *BITWISE, *COMPARISONS, "in", "not in", "and", "or"]:
        yield f"$any {sign} $any"
    for sign in COMPARISONS:
        for kind in ["tie", "float", "text", "list", "tuple", "dict", "range"]:
            yield f"${kind} {sign} ${kind}"
        yield f"(1, [$tie]) {sign} (1, [$tie])"
    for sign in ["-", "+", "~", "not "]:
        yield from [f"{sign}$int", f"{sign}$number", f"{sign}$any"]
    for kind in ["list", "tuple", "text"]:
        yield from [f"${kind} + ${kind}", f"${kind} * $count", f"$count * ${kind}"]
    for kind in ["list", "tuple", "dict", "set", "range"]:
        yield from [f"$item in ${kind}", f"$item not in ${kind}"]
    yield from ["$int << $shift", "$small << $shift", "$int >> $shift", "$number >> $int"]
    yield from [
        "1 << $shift",
        "1 << $float",
        "x = $int\nx *= (1) << 1 << $count + 1\nx | 1 << 30 + 1",
    ]
    yield from ["$float // $float", "$float % $float", "$float / $float", "$dict | $dict"]
    yield from ["$int in $range", "$number in $range", "$part in $text", "$tie in [$tie, $tie]"]
    yield from ["$any if $any else $any", "$tie in set([$tie])", "$any in $dict"]
    yield from ["type($any) == $type", "$type != type($any)", "type($any) in ($type, $type)"]
    yield from ["kind = type($any)\nkind not in [$type]", "type($any) == type($any)"]
    yield "type($any) in set([$type, $type])"
    for first in ["-", "*", "//", "<<", "&", "^", "|", "=="]:
        yield f"-$small {first} $count + ~$small % 5 >> 1 | $small & 6 ^ 3"
    yield "not $small < $small or $small and not $small in $list"


def subscripts():
    yield from ["$sequence[$index]", "$sequence[$bound:]", "$sequence[:$bound]"]
    yield from ["$sequence[$bound:$bound]", "$sequence[::$bound]", "$sequence[$bound::$small]"]
    yield from ["$sequence[$bound:$bound:$bound]", "$sequence[$small:$small:$count]"]
    yield from ["$range[$bound:$bound:$small][::-1][$small]", "$dict[$item]"]
    yield from ["x = $list\nx[$index] = 9\nx", "x = $dict\nx[$item] = 9\nx"]
    yield from ["x = {}\nx[(1, 2)] = $small\nx[1, 2]"]


def assignments():
    operands = {sign: [("int", "int"), ("number", "number")] for sign in ARITHMETIC + BITWISE}
    operands["<<"] = operands[">>"] = [("int", "shift"), ("small", "shift")]
    for sign in ["-", *BITWISE]:
        operands[sign].append(("set", "set"))
    operands["+"] += [("list", "items"), ("tuple", "tuple"), ("text", "text")]
    operands["*"] += [("list", "count"), ("tuple", "count"), ("count", "text")]
    operands["|"].append(("dict", "dict"))
    for sign, pairs in operands.items():
        for left, right in pairs:
            yield f"x = ${left}\nalias = x\nx {sign}= ${right}\n(x, alias)"
            yield f"x = [${left}]\nalias = x[0]\nx[-1] {sign}= ${right}\n(x, alias)"
    for sign in ["-", *BITWISE]:
        yield f"x = $set\nalias = x\nx {sign}= x\n(x, alias)"
    yield "x = $dict\nalias = x\nx |= $dict\n(x, alias, set())"
    yield "x = $list\nx += x\nx"
    yield "x, y, z = $any, $any, $any\nx = y and x\nz = y or z\ny = [x] if x else y\n(x, y, z)"
    yield "x, y = $int, $int\nx, y = y, x + y\nx = [x, y, x]\ny = y and x\n(x, y)"
    yield "x = $list\ni = 0\ni, x[i] = 1, 7\nx[0], x[-1] = x[-1], x[0]\nx"
    yield "x, (y, z) = 1, $items\n(x, y, z)"


def functions():
    for name in ["abs", "bool", "int", "float", "str", "repr", "bin", "isqrt", "chr"]:
        yield from [f"{name}($int)", f"{name}($number)", f"{name}($any)"]
    for name in ["all", "any", "len", "list", "tuple", "set", "sorted", "reversed", "enumerate"]:
        yield from [f"{name}($items)", f"{name}($any)"]
    for name in ["min", "max"]:
        yield from [f"{name}($items)", f"{name}($int, $int, $int)", f"{name}($number, $number)"]
        yield from [f"{name}($tie, $tie)", f"{name}($items, key=lambda x: x % 2)"]
    for name in ["bool", "int", "float", "str", "list", "tuple", "set", "dict", "zip", "gcd"]:
        yield f"{name}()"
    yield from ["int($numeral)", "int($numeral, $base)", "float($numeral)", "ord($text)"]
    yield from ["str($float)", "str($int / $int)", "repr([($float,), {1: $float}])", "str($list)"]
    yield from ["sum($items)", "sum($items, $number)", "sum([$int, $int, $int])", "mex($items)"]
    yield from ["gcd($int, $int)", "gcd($int, $number, $small)", "divmod($number, $number)"]
    yield from ["pow($int, $small)", "pow($small, $shift)", "pow($int, $int, $int)"]
    yield from ["pow($float, $small)", "pow($small, $float)", "divmod($int, $int)"]
    yield from [
        "sorted($items, reverse=$bool)",
        "sorted($items, key=lambda x: x % 2, reverse=True)",
    ]
    yield from ["max([$tie, $tie], key=lambda x: (0, -x))", "sorted([$number, $float, $float])"]
    yield from ["sorted([$tie, $tie], key=abs, reverse=$bool)", "min([$float, $float, $float])"]
    yield from ["sorted([$tie, $tie])", "sorted($items, key=None)", "sorted($items, reverse=1)"]
    yield from ["enumerate($items, $int)", "enumerate($items, start=$small)", "zip($items, $items)"]
    yield from ["zip(*[$list, $list, $tuple])", "map(abs, $items)", "map(max, $list, $list)"]
    yield from ["filter(lambda x: x, $items)", "filter(None, $items)"]
    yield from ["dict($dict)", "dict(zip($items, $items))", "dict($dict, a=$small)"]
    yield from ["range($int)[:3]", "range($int, $int)[-2:]", "range($int, $int, $int)[:2]"]
    yield from ["len(range($int, $int, $int))", "bool(range($int, $int, $int))", "str($range)"]
    yield from ["range($small, $small, $small)", "range($number)[:1]", "$int in range($int, $int)"]
    yield "[(i, j) for i in $list if i for j in $range if j % 2]"
    yield "{i: j for i, j in zip($items, $items)}"


def formatting():
    for conversion in "srdxXoeEfFgG":
        yield from [f'"%{conversion}" % $int', f'"<%{conversion}%%>" % ($number,)']
    yield from ['"%s" % $any', '"%s %d" % ($float, $float)', '"%5d" % $small', '"%.2f" % $float']
    yield from [
        'x = "%s|%s"\nx %= $float, $int\nx',
        '"{}".format($number)',
        '"{:3}".format($small)',
    ]
    yield from ['"{1} {0!r} {x}".format($float, $text, x=[$float])', 'map("{}".format, [$float])']
    yield from [
        'x = $number\nf"{x}"',
        'x = $any\nf"{{{x}}} {x!r}"',
        'x = $float\nf"{(x, 1 << 31)}"',
    ]


def methods():
    plain = """capitalize isalnum isalpha isdigit islower isspace istitle isupper lower lstrip
        rsplit rstrip split splitlines strip title upper swapcase"""
    searching = "count endswith find index rfind rindex startswith"
    cutting = "lstrip partition removeprefix removesuffix rpartition rsplit rstrip split strip"
    for name in plain.split():
        yield f"$text.{name}()"
    for name in searching.split() + cutting.split():
        yield f"$text.{name}($part)"
    for name in searching.split():
        yield from [f"$text.{name}($part, $bound)", f"$text.{name}($part, $bound, $bound)"]
    for name in ["split", "rsplit"]:
        yield from [f"$text.{name}($part, $small)", f"$text.{name}(None, $small)"]
    yield from ["$text.replace($part, $part)", "$text.replace($part, $part, $small)"]
    yield from ["$text.splitlines($bool)", "$text.startswith(($part, $part))", "$text.zfill(3)"]
    yield from ["$part.join([$text, $text, $text])", "$part.join($items)", "list($text.elems())"]
    yield from ["$list.index($item)", "$list.index($item, $index, $index)", "$tuple.count($item)"]
    changes = {
        "list": "append($item) clear() extend($items) insert($index,9) pop() pop($index) "
        "pop($small) remove($item)",
        "dict": "clear() get($item) get($item,9) items() keys() values() pop($item) pop($item,9) "
        "popitem() setdefault($item) setdefault($item,9) update($dict) update([($item,9)],a=1)",
        "set": "add($item) clear() discard($item) remove($item) pop() update($items) "
        "union($items) union($set,$set) intersection($items) difference($items) "
        "symmetric_difference($items) issubset($items) issuperset($items) isdisjoint($set) "
        "difference_update($set)",
    }
    for kind, calls in changes.items():
        for call in calls.split():
            yield f"x = ${kind}\nresult = x.{call}\n(result, x)"
    yield from ["x = $list\npop = x.pop\n(pop($small), x)", "x = $dict\nf = x.popitem\n(f(), x)"]


TEMPLATES = [*operators(), *subscripts(), *assignments(), *functions(), *formatting(), *methods()]
