"""An input validator in Kattis's convention: exit status 42 accepts stdin, and 43 rejects it.

It is strict: single spaces between tokens, a line feed after each line, and nothing more.
The format and its constraints are the data in FORMAT.

A slot is a variable, or something that a constraint derives from variables. Its value is a number
within one level of list for each of its lengths, and a place is a tuple of indices into those.
"""

import json
import math
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NoReturn

FORMAT = "{}"

Data = Any
Place = tuple[int, ...]
Point = tuple[int, int]
Span = tuple[float, float]

INTEGER = re.compile(rb"0|-?[1-9][0-9]{0,18}")
TOKEN = re.compile(rb"[^ \n]*")
# Arithmetic stops here, far above any 64-bit value.
HUGE = 1 << 125
# With these, the Miller-Rabin test is exact below 2^64.
WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)


def reject(why: str) -> NoReturn:
    print(why, file=sys.stderr)
    sys.exit(43)


def is_prime(n: int) -> bool:
    if n < 2 or any(n % p == 0 for p in WITNESSES):
        return n in WITNESSES
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    for witness in WITNESSES:
        powers = [pow(witness, (n - 1) >> twos << step, n) for step in range(twos)]
        if powers[0] != 1 and n - 1 not in powers:
            return False
    return True


def power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise ArithmeticError
    return max(-HUGE, min(HUGE, int(base ** min(exponent, 128 + exponent % 2))))


OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "Add": lambda a, b: a + b,
    "Sub": lambda a, b: a - b,
    "Mul": lambda a, b: a * b,
    "Div": lambda a, b: a // b,
    "Rem": lambda a, b: a % b,
    "Pow": power,
    "Min": min,
    "Max": max,
    "Gcd": math.gcd,
    "Prime": lambda a, _: is_prime(a),
    "AtMost": lambda a, b: a <= b,
    "Below": lambda a, b: a < b,
    "Equal": lambda a, b: a == b,
    "Unequal": lambda a, b: a != b,
}


def evaluate(expression: Data, slot: Callable[[int], int]) -> int:
    """An expression is a number, a slot in a list, or an operation and its two operands."""
    if isinstance(expression, int):
        return expression
    if len(expression) == 1:
        return slot(expression[0])
    name, left, right = expression
    return OPERATIONS[name](evaluate(left, slot), evaluate(right, slot))


def holds(expression: Data, slot: Callable[[int], int]) -> bool:
    try:
        return bool(evaluate(expression, slot))
    except ArithmeticError:
        return False


def within(value: Data, place: Place) -> Data:
    for index in place:
        if isinstance(value, int):
            break
        value = value[index]
    return value


class Test:
    """The values of one test."""

    def __init__(self, slots: list[Data]) -> None:
        self.slots = slots
        self.values: list[Data] = [0 for _ in slots]

    def put(self, slot: int, place: Place, value: Data) -> None:
        if not place:
            self.values[slot] = value
        else:
            within(self.values[slot], place[:-1])[place[-1] : place[-1] + 1] = [value]

    def number(self, slot: int, place: Place) -> int:
        of = self.slots[slot]
        if of["role"] == "index":
            return 1 + (place[of["level"]] if place else 0)
        if of["role"] == "element":
            target = self.target(slot, place)
            return 0 if target is None else int(within(self.values[of["of"]], target))
        return int(within(self.values[slot], place))

    def evaluate(self, expression: Data, place: Place) -> int:
        return evaluate(expression, lambda slot: self.number(slot, place))

    def is_present(self, slot: int, place: Place) -> bool:
        """False within a row whose kind lacks the variable."""
        if not self.slots[slot]["presence"]:
            return True
        tag, kinds = self.slots[slot]["presence"]
        return len(place) < len(self.slots[tag]["lengths"]) or self.number(tag, place) in kinds

    def extent(self, slot: int, group: Place) -> int:
        if not self.is_present(slot, group):
            return 0
        return self.evaluate(self.slots[slot]["lengths"][len(group)], group)

    def target(self, slot: int, place: Place) -> "Place | None":
        """The place of its variable that a slot such as `a[i+1]` means here, if there is one."""
        of = self.slots[slot]
        if not self.is_present(slot, place):
            return None
        if of["role"] != "element":
            return place[: len(of["lengths"])]
        target: Place = ()
        for level, shift in of["subscripts"]:
            at = self.evaluate(shift, place) + (-1 if level is None else place[level])
            if not 0 <= at < self.extent(of["of"], target):
                return None
            target += (at,)
        return target if self.is_present(of["of"], target) else None

    def places(self, slot: int, depth: int, group: Place = ()) -> Iterator[Place]:
        if len(group) == depth:
            if self.is_present(slot, group):
                yield group
            return
        for at in range(self.extent(slot, group)):
            yield from self.places(slot, depth, (*group, at))

    def shared_places(self, lead: "int | None", slots: list[int]) -> Iterator[Place]:
        """Those of `lead` at which all of the slots mean something."""
        places = [()] if lead is None else self.places(lead, len(self.slots[lead]["lengths"]))
        partial = [it for it in slots if self.slots[it]["presence"] or "of" in self.slots[it]]
        return (at for at in places if all(self.target(it, at) is not None for it in partial))

    def terms(self, of: Data) -> Iterator[tuple[Place, int]]:
        for place in self.shared_places(of["lead"], of["slots"]):
            try:
                yield place, self.evaluate(of["term"], place)
            except ArithmeticError:
                yield place, 0

    def zeros(self, slot: int, group: Place = ()) -> Data:
        if len(group) == len(self.slots[slot]["lengths"]):
            return 0
        return [self.zeros(slot, (*group, at)) for at in range(self.extent(slot, group))]

    def tally(self, slot: int) -> None:
        """Works out a sum, a count, a running sum, or how often or how many values occur."""
        of, method = self.slots[slot], self.slots[slot]["method"]
        rank, terms = len(of["lengths"]), self.terms(of)
        self.values[slot] = self.zeros(slot)
        if method == "different":
            terms = (((*group, 0), 1) for group, _ in {(at[:-1], term) for at, term in terms})
        elif method == "occurrences":
            depth = len(self.slots[of["within"]]["lengths"])
            places = self.places(of["within"], depth)
            counts = Counter((at[:-1], self.number(of["within"], at)) for at in places)
            terms = ((at, counts[at[: depth - 1], term]) for at, term in terms)
        for place, term in terms:
            self.put(slot, place[:rank], self.number(slot, place) + term)
        if method == "running":
            for group in self.places(slot, rank - 1):
                sums = within(self.values[slot], group)
                for at in range(1, len(sums)):
                    sums[at] += sums[at - 1]


class Reader:
    def __init__(self, text: bytes) -> None:
        self.text, self.at, self.starts_line = text, 0, True

    def fail(self, wanted: str) -> NoReturn:
        line = self.text.count(b"\n", 0, self.at) + 1
        reject(f"line {line}: expected {wanted}, found {self.text[self.at : self.at + 20]!r}")

    def skip(self, sign: bytes, wanted: str) -> None:
        if not self.text.startswith(sign, self.at):
            self.fail(wanted)
        self.at += 1

    def end_line(self) -> None:
        self.skip(b"\n", "the end of the line")
        self.starts_line = True

    def token(self, name: str, parse: Callable[[bytes], Data], is_line: bool = False) -> Data:
        if not self.starts_line:
            self.skip(b" ", f"a space and {name}")
        found = TOKEN.match(self.text, self.at)
        end = self.text.find(b"\n", self.at) if is_line or not found else found.end()
        value = parse(self.text[self.at : end]) if end > self.at else None
        if value is None:
            self.fail(name)
        self.at, self.starts_line = end, False
        return value

    def value(self, test: Test, slot: int, place: Place) -> Data:
        of = test.slots[slot]
        if of["is_row_number"]:
            return place[-1] + 1
        if of["letters"] is None:
            return self.token(of["name"], lambda token: parse_number(token, of))
        length = test.extent(slot, place) if of["own_length"] is None else None
        if length == 0 or length is None and self.text.startswith(b"\n", self.at):
            return b""
        letters = bytes(of["letters"])

        def parse(token: bytes) -> "bytes | None":
            fits = length in (None, len(token)) and not token.translate(None, letters)
            return token if fits else None

        return self.token(of["name"], parse, of["kind"].get("spelling") == "line")

    def read(self, test: Test, nodes: list[Data], place: Place) -> None:
        for name, *parts in nodes:
            if name == "token":
                value = self.value(test, parts[0], place)
                if test.slots[parts[0]]["own_length"] is not None:
                    test.put(test.slots[parts[0]]["own_length"], place, len(value))
                test.put(parts[0], place, value)
            elif name == "end":
                self.end_line()
            else:
                chooser, columns, body = parts
                count = test.evaluate(chooser, place)
                for slot in columns:
                    is_list = len(test.slots[slot]["lengths"]) > len(place)
                    test.put(slot, place, [] if is_list else 0)
                if name == "choice":
                    self.read(test, body[count], place)
                elif not 0 <= count <= len(self.text) + (1 << 20):
                    self.fail("a length that the input can have")
                else:
                    for row in range(count):
                        self.read(test, body, (*place, row))


def parse_number(token: bytes, of: Data) -> "int | None":
    """A word is its place among the words, and a real is in units of its last decimal."""
    if of["words"] is not None:
        word = token.decode(errors="replace")
        return of["words"].index(word) if word in of["words"] else None
    if "decimals" not in of["kind"]:
        return int(token) if INTEGER.fullmatch(token) else None
    least, most = of["kind"]["decimals"]
    found = re.fullmatch(rb"(-?(?:0|[1-9][0-9]{0,18}))(?:\.([0-9]+))?", token)
    if not found or not least <= len(found[2] or b"") <= most:
        return None
    number = int(found[1] + (found[2] or b"").ljust(most, b"0"))
    return None if number == 0 and token.startswith(b"-") else number


class Components:
    def __init__(self) -> None:
        self.parents: dict[int, int] = {}

    def root(self, vertex: int) -> int:
        while vertex in self.parents:
            parent = self.parents[vertex]
            self.parents[vertex] = self.parents.get(parent, parent)
            vertex = self.parents[vertex]
        return vertex

    def join(self, first: int, second: int) -> bool:
        first, second = self.root(first), self.root(second)
        if first != second:
            self.parents[first] = second
        return first != second


def has_directed_cycle(edges: list[Point]) -> bool:
    entering = Counter(to for _, to in edges)
    leaving: dict[int, list[int]] = {}
    for start, to in edges:
        leaving.setdefault(start, []).append(to)
    free = [vertex for vertex in leaving if not entering[vertex]]
    while free:
        for to in leaving.get(free.pop(), []):
            entering[to] -= 1
            if not entering[to]:
                free.append(to)
    return any(entering.values())


def graph_fault(edges: list[Point], vertices: int, rules: Data) -> "str | None":
    first = rules["first"]
    if any(not first <= end < first + vertices for edge in edges for end in edge):
        return "a vertex is out of range"
    if not rules["loops"] and any(start == to for start, to in edges):
        return "it has a loop"
    different = {edge if rules["directed"] else (min(edge), max(edge)) for edge in edges}
    if not rules["multi"] and len(different) < len(edges):
        return "an edge comes twice"
    components = Components()
    joins = sum(components.join(*edge) for edge in edges)
    if rules["connected"] and joins < vertices - 1:
        return "it is not connected"
    has_cycle = has_directed_cycle(edges) if rules["directed"] else joins < len(edges)
    return "it has a cycle" if rules["acyclic"] and has_cycle else None


def parents_fault(parents: list[int], mark: "int | None") -> "str | None":
    links = [(at, it) for at, it in enumerate(parents, 1) if it != (at if mark is None else mark)]
    components = Components()
    is_tree = all(1 <= it <= len(parents) and components.join(at, it) for at, it in links)
    return None if is_tree and len(links) + 1 >= len(parents) else "it is no rooted tree"


def turn(a: Point, b: Point, c: Point) -> int:
    cross = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    return (cross > 0) - (cross < 0)


def is_simple(points: list[Point]) -> bool:
    """A sweep from left to right: if any two sides meet, two that become neighbours do."""
    count = len(points)
    sides = [sorted((points[at], points[(at + 1) % count])) for at in range(count)]

    def meet(one: int, other: int) -> bool:
        (a, b), (c, d) = sides[one], sides[other]
        if turn(a, b, c) == turn(a, b, d) == 0:
            return max(a, c) < min(b, d)
        cross = turn(a, b, c) * turn(a, b, d) <= 0 and turn(c, d, a) * turn(c, d, b) <= 0
        return cross and (one - other) % count not in (1, count - 1)

    crossing: list[int] = []
    for at in sorted(range(count), key=points.__getitem__):
        point, low, high = points[at], 0, len(crossing)
        while low < high:
            middle = (low + high) // 2
            start, end = sides[crossing[middle]]
            low, high = (middle + 1, high) if turn(start, end, point) > 0 else (low, middle)
        own = [(at - 1) % count, at]
        ending = [side for side in own if sides[side][1] == point]
        starting = [side for side in own if side not in ending]
        if len(starting) == 2 and turn(point, sides[own[0]][1], sides[own[1]][1]) < 0:
            starting.reverse()
        if sorted(crossing[low : low + len(ending)]) != sorted(ending):
            return False
        crossing[low : low + len(ending)] = starting
        near = crossing[max(low - 1, 0) : low + len(starting) + 1]
        if any(meet(near[it], near[it + 1]) for it in range(len(near) - 1)):
            return False
    return True


def polygon_fault(points: list[Point], is_convex: bool) -> "str | None":
    if len(set(points)) < len(points) or not is_simple(points):
        return "it meets itself"
    turns = [turn(points[at - 2], points[at - 1], points[at]) for at in range(len(points))]
    if turns[(points.index(min(points)) + 1) % len(points)] <= 0:
        return "it runs clockwise"
    return "it is not strictly convex" if is_convex and min(turns) <= 0 else None


def is_balanced(text: bytes) -> bool:
    depth = 0
    for letter in text:
        depth += (letter == ord("(")) - (letter == ord(")"))
        if depth < 0:
            return False
    return depth == 0


def list_fault(test: Test, slot: int, group: Place) -> "str | None":
    """What is wrong with one innermost list or string, apart from the conditions."""
    of, kind = test.slots[slot], test.slots[slot]["kind"]
    items = within(test.values[slot], group)
    if "vertices" in kind or "is_convex" in kind:
        seconds = within(test.values[slot + 1], group)
        pairs = [(first, seconds[at]) for at, first in enumerate(items)]
        if "vertices" in kind:
            return graph_fault(pairs, test.evaluate(kind["vertices"], group), kind)
        return polygon_fault(pairs, kind["is_convex"]) if pairs else None
    if "root" in kind:
        return parents_fault(items, kind["root"])
    if kind.get("spelling") == "digits" and items[:1] == b"0":
        return "it has a leading zero"
    if kind.get("spelling") == "brackets" and not is_balanced(items):
        return "it is not balanced"
    return None if of["direction"] is None else order_fault(test, slot, group)


def order_fault(test: Test, slot: int, group: Place) -> "str | None":
    of = test.slots[slot]
    places = test.places(slot, len(of["lengths"]), group)
    numbers = [of["direction"] * test.number(slot, place) for place in places]
    return None if numbers == sorted(numbers) else "it is not in order"


def span_of(expression: Data, spans: dict[int, Span]) -> Span:
    """Holds every value of an expression over slots that lie in these spans."""
    if isinstance(expression, int):
        return expression, expression
    if len(expression) == 1:
        return spans[expression[0]]
    name = expression[0]
    (a, b), (c, d) = span_of(expression[1], spans), span_of(expression[2], spans)
    if name == "AtMost":
        return b <= c, a <= d
    if name == "Below":
        return b < c, a < d
    if name in ("Equal", "Unequal"):
        surely, perhaps = a == b == c == d, a <= d and c <= b
        return (surely, perhaps) if name == "Equal" else (not perhaps, not surely)
    if name in ("Add", "Sub", "Mul", "Min", "Max") and max(-a, b, -c, d) < math.inf:
        corners = [OPERATIONS[name](int(x), int(y)) for x in (a, b) for y in (c, d)]
        return min(corners), max(corners)
    return -math.inf, math.inf


# A place, and the value there of each term that reads its side of a pair.
Element = tuple[Place, dict[int, int]]


class Group:
    def __init__(self, elements: list[Element]) -> None:
        self.elements = elements
        self.spans: dict[int, Span] = {}
        for term in elements[0][1]:
            values = [terms[term] for _, terms in elements]
            self.spans[term] = min(values), max(values)
        self.parts: list[Group] = []

    def halves(self) -> "list[Group]":
        if not self.parts:
            spans, middle = self.spans, len(self.elements) // 2
            if spans:
                widest = max(spans, key=lambda term: spans[term][1] - spans[term][0])
                self.elements.sort(key=lambda element: element[1][widest])
            self.parts = [Group(self.elements[:middle]), Group(self.elements[middle:])]
        return self.parts


def holds_for_pairs(pair: Data, one: Group, other: Group) -> bool:
    """Halves the two groups until their spans settle it."""
    if len(one.elements) == len(other.elements) == 1:
        (place, terms), (other_place, more) = one.elements[0], other.elements[0]
        is_itself = pair["shares_a_list"] and place == other_place
        return is_itself or holds(pair["test"], {**terms, **more}.__getitem__)
    if span_of(pair["test"], {**one.spans, **other.spans})[0] > 0:
        return True
    if len(one.elements) >= len(other.elements):
        return all(holds_for_pairs(pair, half, other) for half in one.halves())
    return all(holds_for_pairs(pair, one, half) for half in other.halves())


def meets_pair_condition(test: Test, pair: Data) -> bool:
    sides: list[dict[Place, list[Element]]] = [{}, {}]
    for rows, side in ((sides[at], pair["sides"][at]) for at in (0, 1)):
        for place in test.shared_places(side["lead"], side["slots"]):
            terms = {name: test.evaluate(term, place) for name, term in side["terms"]}
            rows.setdefault(place[:-1] if pair["by_row"] else (), []).append((place, terms))
    shared = sides[0].keys() & sides[1].keys()
    return all(holds_for_pairs(pair, Group(sides[0][it]), Group(sides[1][it])) for it in shared)


def has_repeat(items: Iterable[Data]) -> bool:
    return any(count > 1 for count in Counter(items).values())


def check_test(test: Test, form: Data) -> None:
    for slot, of in enumerate(test.slots):
        if of["role"] == "tally":
            test.tally(slot)
    for condition in form["conditions"]:
        for place in test.shared_places(condition["lead"], condition["slots"]):
            if not holds(condition["test"], lambda slot: test.number(slot, place)):  # noqa: B023
                reject(condition["complaint"])
    for slot, of in enumerate(test.slots):
        rank = len(of["lengths"])
        for group in test.places(slot, rank - 1) if of["role"] == "column" and rank else ():
            if fault := list_fault(test, slot, group):
                reject(f"{of['name']}: {fault}")
        if of["distinct"] is not None:
            places = test.places(slot, rank)
            if has_repeat((at[: of["distinct"]], test.number(slot, at)) for at in places):
                reject(f"expected distinct values in {of['name']}")
    for rule in form["rows"]:
        columns = rule["columns"]
        rows = test.places(columns[0], rule["depth"])
        cells = [
            (row, tuple(within(test.values[slot], row) for slot in columns))
            for row in rows
            if all(test.is_present(slot, row) for slot in columns)
        ]
        if rule["is_distinct"] and has_repeat((row[:-1], own) for row, own in cells):
            reject(rule["complaint"])
        if not rule["is_distinct"] and any(has_repeat(own) for _, own in cells):
            reject(rule["complaint"])
    for pair in form["pairs"]:
        if not meets_pair_condition(test, pair):
            reject(pair["complaint"])


def validate(text: bytes, form: Data) -> None:
    reader, count, slots = Reader(text), 1, form["slots"]
    if form["has_tests"]:
        count = reader.token(
            "the number of tests", lambda it: parse_number(it, slots[form["tests"]])
        )
        reader.end_line()
    if not 0 <= count <= len(text) + 1:
        reject("the number of tests is out of range")
    totals = {slot: 0 for slot, of in enumerate(slots) if of["role"] == "sum"}
    test = Test(slots)
    for _ in range(count):
        test = Test(slots)
        reader.read(test, form["layout"], ())
        check_test(test, form)
        for slot in totals:
            totals[slot] += sum(term for _, term in test.terms(slots[slot]))
    if reader.at < len(text):
        reader.fail("the end of the input")
    for slot, total in [*totals.items(), (form["tests"], count)]:
        test.values[slot] = total
    for condition in form["file_conditions"]:
        for place in test.shared_places(None, condition["slots"]):
            if not holds(condition["test"], lambda slot: test.number(slot, place)):  # noqa: B023
                reject(condition["complaint"])


if __name__ == "__main__":
    try:
        validate(sys.stdin.buffer.read(), json.loads(FORMAT))
    except ArithmeticError:
        reject("a length or a constraint has no value")
    sys.exit(42)
