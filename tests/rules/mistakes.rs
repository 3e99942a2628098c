//! Every mistake shows the file, the line, a caret and the likely fix.

use super::*;

/// The error from loading the rules, or else from running them on n = 5.
fn error_of(source: &str) -> String {
    let run =
        |rules: Rules| rules.oracle().evaluate(&cases([5]), Measure::Answer, Budget::default());
    match try_load(source, &["n"]).map(run) {
        Err(message) | Ok(Err(OracleError::Broken { message, .. })) => message,
        other => panic!("no error for {source}: {other:?}"),
    }
}

fn teaches(error: &str, line: usize, fix: &str) -> bool {
    let help = error.split_once("help: ").map_or("", |(_, help)| help);
    error.contains(&format!("rules.star:{line}:")) && error.contains('^') && help.contains(fix)
}

/// Each mistake is on the last line of its body.
fn assert_taught(lessons: &[(&str, &str)]) {
    let untaught = lessons.iter().filter_map(|(body, fix)| {
        let error = error_of(&answering(body));
        (!teaches(&error, 1 + body.lines().count(), fix)).then(|| format!("{fix}?\n{error}\n"))
    });
    let untaught: String = untaught.collect();
    assert!(untaught.is_empty(), "{untaught}");
}

#[test]
fn python_that_starlark_lacks_gets_its_replacement() {
    assert_taught(&[
        ("while case.n > 0: pass", "for _ in range("),
        ("import math", "built in"),
        ("from math import gcd", "built in"),
        ("return 2 ** case.n", "pow(a, b)"),
        ("x = 2\nx **= 2", "pow(a, b)"),
        ("return case.n is None", "== None"),
        ("return case.n is not None", "!= None"),
        ("s = str(case.n)\nfor c in s: pass", ".elems()"),
        ("return [c for c in 'abc']", ".elems()"),
        ("return list(str(case.n))", ".elems()"),
        ("return sorted(str(case.n))", ".elems()"),
        ("return set(str(case.n))", ".elems()"),
        ("return tuple(str(case.n))", ".elems()"),
        ("return enumerate(str(case.n))", ".elems()"),
        ("return zip(str(case.n), [1])", ".elems()"),
        ("return ''.join(reversed(str(case.n)))", ".elems()"),
        ("return ' '.join([case.n])", "str(x)"),
        ("return {1, 2}", "set([1, 2])"),
        ("return {1}", "set([1, 2])"),
        ("return {x for x in [1]}", "set([1, 2])"),
        ("return sum(x for x in [1])", "square brackets"),
        ("return (x for x in [1])", "square brackets"),
        ("return [x, 1 for x in [1]]", "[(x, y) for"),
        ("return 1 <= case.n <= 9", "a < b and b < c"),
        ("return [x for x in [1] if 0 < x < 2]", "a < b and b < c"),
        ("return 1 == 1 == 1", "a < b and b < c"),
        ("yield 1", "append"),
        ("assert case.n", "fail("),
        ("try: pass", "test first"),
        ("global memo", "return the value"),
        ("del a[0]", "pop(i)"),
        ("class Node: pass", "tuple"),
        ("@cache", "memoised already"),
        ("first, *rest = [1, 2]", "a[1:]"),
        ("return [*[1], 2]", "a + [x]"),
        ("a = b = 0", "one `=`"),
        ("a = [1]\na[0:1] = []", "a[:i] + b + a[j:]"),
        ("table = {}\ntable[1, 2] = 3", "table[(i, j)]"),
        ("return hex(255)", "\"%x\" % n"),
        ("if (x := 1): pass", "line of its own"),
        ("for x in []: pass\nelse: pass", "set a flag"),
        ("return 1_000_000", "digits alone"),
        ("return 1,", "(x,)"),
        ("return f'{case.n:3}'", "`{x}` alone"),
        ("a = [2, 1]\na.sort()", "sorted(a)"),
        ("return [1].copy()", "list(a)"),
        ("return [1].count(1)", "len([y for"),
        ("return (1, 2).index(1)", "list(t)"),
        ("return case.n.bit_count()", "bin(x)"),
        ("return math.gcd(2, 4)", "leave out `math.`"),
        ("return frozenset([1])", "tuple(sorted("),
        ("return int(input())", "in `case`"),
        ("return max([], default = 0)", "if items else 0"),
        ("return 1 + (case.n > 2)", "int(condition)"),
    ]);
}

#[test]
fn habits_from_cpp_and_slips_of_the_hand_get_their_fix() {
    assert_taught(&[
        ("return 10^9 + 7", "pow(10, 9)"),
        ("return 2 * 10 ^ 5", "pow(10, 5)"),
        ("return 2^31", "pow(2, 31)"),
        ("return range(1e9)", "pow(10, 9)"),
        ("return [1, 2][case.n / 5]", "`//`"),
        ("return 1 && 2", "`and`"),
        ("return !case.n", "`not`"),
        ("return case.n ? 1 : 0", "if condition else"),
        ("return true", "`True`"),
        ("x = 1\nx++", "x += 1"),
        ("// note", "`#`"),
        ("if 1: pass\nelse if 2: pass", "`elif`"),
        ("if case.n = 1: pass", "`==`"),
        ("if case.n", "with `:`"),
        ("return 2n", "2 * n"),
        ("return max([1, 2]", "closing bracket"),
        ("return 1 ≤ 2", "`<=`"),
        ("\treturn 1", "spaces"),
        ("return n", "case.n"),
        ("return case.N", "did you mean `n`"),
        ("return case.t", "one test, and has n"),
        ("return case['n']", "case.n"),
        ("t = (1, 2)\nt[0] = 3", "t[:i] + (x,)"),
        ("return (1, 2) + [3]", "tuple(a)"),
        ("return (1, 2) + (case.n)", "(x,)"),
        ("return {[1]: 2}", "tuple(items)"),
        ("return 'Alice' if outcome(1) else 'Bob'", "== WIN"),
        ("NO_MOVE = WIN", "top level"),
        ("return grundy(3)", "def moves(state)"),
    ]);
}

#[test]
fn a_hook_that_is_misnamed_or_gives_the_wrong_thing_is_pointed_at() {
    let changed = |from: &str, to: &str| TAKE_THREE.replace(from, to);
    let added = |more: &str| format!("{TAKE_THREE}{more}");
    let moving = |to: &str| changed("[pile - take for take in (1, 2, 3) if take <= pile]", to);
    for (source, line, fix) in [
        (changed("moves", "move"), 4, "did you mean `moves`"),
        (changed("start", "Start"), 2, "did you mean `start`"),
        (added("NO_MOVES = WIN"), 6, "did you mean `NO_MOVE`"),
        (added("no_move = WIN"), 6, "did you mean `NO_MOVE`"),
        (added("def endings(pile): pass"), 6, "did you mean `ending`"),
        (added("def moves(pile): pass"), 6, "remove one"),
        (changed("moves", "successors"), 2, "def moves(state)"),
        (changed("start", "initial"), 2, "def start(case)"),
        (String::new(), 1, "def start(case)"),
        (changed("moves(pile)", "moves(pile, a, b)"), 4, "def moves(state, case)"),
        (changed("(case):\n    return case.n", "(c):\n    return c.m"), 3, "has n"),
        (added("NO_MOVE = True"), 6, "`WIN`, `LOSE` or `DRAW`"),
        (added("def ending(pile): return pile == 0"), 6, "`None` to play on"),
        (added("def answer(case): pass"), 6, "on every path"),
        (added("def answer(case): return True"), 6, "YES"),
        (added("memo = {}\ndef answer(case): memo[1] = 2"), 7, "inside the function"),
        (changed("case.n", "case"), 2, "def moves(state, case)"),
        (moving("None"), 4, "`[]` where there is no move"),
        (moving("[pile / 2]"), 4, "`//`"),
        (moving("[set([pile])]"), 4, "tuple(sorted("),
        (moving("[(parts([1]), 2)]"), 4, "whole position"),
        (moving("[grundy(0)]"), 5, "ask in `answer`"),
        (moving("[case.n]"), 5, "def moves(state, case)"),
    ] {
        let error = error_of(&source);
        assert!(teaches(&error, line, fix), "{fix}?\n{error}");
    }
}

#[test]
fn a_rule_that_fails_shows_the_line_the_position_and_which_case() {
    let source = "
def start(case):
    return (case.n, 'x')
def moves(state):
    return [(10 // state[0] - 10, 'y')] if state[0] >= 0 else []
";
    for source in
        [source.to_owned(), format!("{source}def answer(case): return outcome(start(case))")]
    {
        let mut oracle = load(&source).oracle();
        let result = oracle.evaluate(&cases([2, 1, 3]), Measure::Answer, Budget::default());
        let Err(OracleError::Broken { message, case: 1 }) = result else { panic!("{result:?}") };
        assert!(message.contains("rules.star:5:") && message.contains("by zero"), "{message}");
        assert!(message.ends_with(r#"in `moves`, at the position (0, "y")"#), "{message}");
        assert!(oracle.evaluate(&cases([3]), Measure::Answer, Budget::default()).is_ok());
    }
}

#[test]
fn the_rules_own_words_cannot_reach_the_terminal_raw() {
    let error = error_of(&answering(r"fail('\x1b[2J' + 'x' * 100000)"));
    assert!(!error.contains('\x1b') && error.len() < 2000, "{error:.2000}");
}

#[test]
fn what_may_be_honest_is_only_a_warning() {
    let rules = load(&(answering("return 2 ^ case.n") + "MISERE = True"));
    let [xor, unused] = rules.warnings() else { panic!("{:?}", rules.warnings()) };
    assert!(teaches(xor, 2, "pow(2, ") && teaches(unused, 3, "NO_MOVE"), "{xor}\n{unused}");
    let honest = "return [case.n ^ 2, 1 ^ 2 ^ 3, (10) ^ 9, '10^9']  # while n < 10^9";
    assert_eq!(load(&answering(honest)).warnings(), [""; 0]);
}

#[test]
fn damaged_source_gets_a_message_and_never_a_panic() {
    use counterplay::internal::problem::rules::check_source;
    use rand_chacha::rand_core::{Rng, SeedableRng};

    let scraps = [
        "(", ")", "[", "]", "{", "}", "\n", "\n  ", "\t", "\\", "'", "\"\"\"", "f'{", "b'", "#",
        ":", "é", "≤", "\0", "**", "^", "10", "0x", ",", "while ", "lambda ", "case.", "else", "=",
    ];
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let mut refused = 0;
    for _ in 0..3000 {
        let mut source = TAKE_THREE.to_owned();
        for _ in 0..=below(4) {
            let start = source.floor_char_boundary(below(source.len() + 1));
            let end = source.floor_char_boundary(start + below(4));
            source.replace_range(start..end, scraps[below(scraps.len())]);
        }
        if let Err(mistake) = check_source(&source, &["n".into()]) {
            assert!(mistake.render("rules.star", &source).contains("rules.star:"), "{source}");
            refused += 1;
        }
    }
    assert!(refused > 2000, "{refused}");
}
