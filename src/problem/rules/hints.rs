//! The likely fix for an error that the interpreter reports.

pub const STRING_LOOP: &str = "add `.elems()`, as in `for c in s.elems()` or `list(s.elems())`";
pub const FLOAT: &str = "`/` and `1e9` give floats: write `//`, `pow(10, 9)` and `isqrt(n)`";
pub const PAIR_KEY: &str = "put the pair in brackets, as in `table[(i, j)]`";
const NO_NUMBER: &str = "a boolean is not a number here: write `int(condition)`";
const NO_WIDTH: &str = "a format takes no width, precision or name of a field: write `%d`, `%f` \
                        or `{}`, and pad with `\"0\" * (width - len(s)) + s`";
/// The system gives the same error for both.
pub const NO_THREAD: &str = "there is no room for a thread: the processes (see `ulimit -u`) or \
                             the memory (see `ulimit -v`) ran out";
pub const NO_MOVES: (&str, &str) = (
    "the rules do not define `moves`",
    "add `def moves(state):`, which returns a list of the next positions",
);

/// Every sign must occur in the message. The first row that fits wins.
const FIXES: &[(&[&str], &str)] = &[
    (&["(iter)", "`string`"], STRING_LOOP),
    (&["`to_join`", "expected `str`"], "convert each item, as in `[str(x) for x in items]`"),
    (&["Iterable", "string"], STRING_LOOP),
    (
        &["Immutable"],
        "a tuple cannot change: write `t[:i] + (x,) + t[i + 1:]`. Nor can a top-level value, or \
         the `case` of `moves` and `ending`: copy it with `list(a)`, or make it inside the function",
    ),
    (&["while iterating"], "loop over a copy, as in `for x in list(items)`"),
    (&["not hashable"], "turn it into a tuple first, as in `tuple(items)`"),
    (&["`[]=`", "`string`"], "a string cannot change: write `s[:i] + c + s[i + 1:]`"),
    (&["`[]`", "`struct`"], "write `case.n`"),
    (&["not supported", "`tuple`", "`list`"], "convert one side with `tuple(a)` or `list(t)`"),
    (&["`+`", "`tuple`", "`int`"], "a tuple of one item needs a comma: `(x,)`"),
    (&["`+`", "`string`", "`int`"], "convert the number with `str(n)`"),
    (&["not supported", "`bool`"], NO_NUMBER),
    (&["int`", "`bool (repr"], NO_NUMBER),
    (&["`numbers`", "True"], NO_NUMBER),
    (&["`numbers`", "False"], NO_NUMBER),
    (&["expected `bool`"], "write `True` or `False`, or `bool(x)`"),
    (&["Expected `int`", "`NoneType"], "give a number; in a slice, leave the bound out"),
    (
        &["Error unpacking", "int"],
        "the number is too large: `range` and `scored` take 64 bits, and a method takes 32",
    ),
    (&["Cannot parse", "as an integer"], "take spaces and `_` out first, as in `int(s.strip())`"),
    (&["is not a valid number"], "take spaces and `_` out first, as in `float(s.strip())`"),
    (&["`[,]`"], PAIR_KEY),
    (&["`compare`", "`set` and `set`"], "write `a.issubset(b)` or `a.issuperset(b)`"),
    (&["Unsupported format character"], NO_WIDTH),
    (&["Key `:"], NO_WIDTH),
    (&["inside replacement field"], NO_WIDTH),
    (&["Replace final argument"], "leave the count out to replace them all"),
    (&["`NoneType`", "`call"], "leave `key` out, or pass a function"),
    (
        &["`parts`"],
        "your own functions get one part, never `parts(…)`: ask `grundy(part)` of each, and xor them",
    ),
    (&["not supported", "`NoneType`"], "a function that ends without `return` gives `None`"),
    (&["float"], FLOAT),
    (&["`tuple` has no attribute"], "a tuple has no methods: convert it with `list(t)`"),
    (&["`list` has no attribute `count`"], "write `len([y for y in items if y == x])`"),
    (&["`list` has no attribute `add`"], "write `append`"),
    (&["`set` has no attribute"], "write it with `&`, `|`, `-` or `^`, as in `a -= b`"),
    (&["`string` has no attribute"], "write it with slices, `+` and `*`, or loop over `s.elems()`"),
    (
        &["Wrong number of positional"],
        "Starlark's functions have fewer forms than Python's: pass one list or set at a time",
    ),
    (&["`default`", "extra named"], "write `max(items) if items else 0`"),
    (&["`start`", "extra named"], "pass it by position"),
    (
        &["referenced before assignment"],
        "assign it first; a function cannot assign to an outer name",
    ),
];

pub fn for_error(message: &str, names: &[String]) -> Option<String> {
    if let Some(rest) = message.strip_prefix("Variable `") {
        let name = rest.split('`').next()?;
        return match names.iter().any(|known| known == name) {
            true => Some(format!("the input's values are in the case: write `case.{name}`")),
            false => for_missing_name(name).map(str::to_owned),
        };
    }
    let fits = |signs: &[&str]| signs.iter().all(|sign| message.contains(sign));
    FIXES.iter().find(|(signs, _)| fits(signs)).map(|(_, fix)| (*fix).to_owned())
}

fn for_missing_name(name: &str) -> Option<&'static str> {
    Some(match name {
        "case" => "add it as a parameter, as in `def moves(state, case)`",
        "true" | "false" => "write `True` or `False`",
        "null" | "nil" | "none" => "write `None`",
        "LOSS" | "LOST" | "TIE" | "WON" => "the outcomes are `WIN`, `LOSE` and `DRAW`",
        "math" => "`gcd`, `pow` and `isqrt` are built in: leave out `math.`",
        "sqrt" => "write `isqrt(n)`",
        "lcm" => "write `a // gcd(a, b) * b`",
        "round" | "floor" | "ceil" => "write `a // b`, or `(a + b - 1) // b` to round up",
        "inf" => "write `float(\"inf\")`, or a large integer",
        "input" | "sys" | "open" => "rules read no input: the values are in `case`",
        "frozenset" => "write `tuple(sorted(items))`",
        "isinstance" => "write `type(x) == \"int\"`",
        "deque" | "heapq" | "heappush" | "heappop" | "bisect" => "use a list",
        "Counter" | "defaultdict" | "collections" => "use a dict, with `table.get(key, 0)`",
        "itertools" | "product" | "combinations" | "permutations" | "accumulate" | "reduce"
        | "functools" => "write the loops, or a recursive function",
        "copy" | "deepcopy" => "copy with `list(a)`, or `[list(row) for row in grid]`",
        "next" | "iter" => "build a list, and take `[0]`",
        "hex" | "oct" | "format" => "write `\"%x\" % n` or `\"%o\" % n`",
        "xrange" => "write `range`",
        "__name__" => "remove this block: counterplay calls the rules itself",
        _ => return None,
    })
}

/// For methods that no Starlark type has.
pub fn for_missing_method(method: &str) -> Option<&'static str> {
    Some(match method {
        "sort" => "write `a = sorted(a)`",
        "reverse" => "write `a = a[::-1]`",
        "copy" => "write `list(a)`, `dict(d)` or `set(s)`",
        "bit_count" => "write `bin(x).count(\"1\")`",
        "bit_length" => "write `len(bin(x)) - 2`, for x > 0",
        "popleft" => "write `a.pop(0)`",
        "push" | "push_back" => "write `append`",
        "size" | "length" => "write `len(a)`",
        _ => return None,
    })
}
