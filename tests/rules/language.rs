//! Values on their way into and out of the rules, and the functions that we add.

use super::*;

fn answer(body: &str) -> String {
    values(&answering(body), [0], Measure::Answer)
}

#[test]
fn a_state_comes_back_with_its_types_unchanged() {
    let source = r#"
STATES = [0, 1, True, False, None, "", "1", "é", (), [], (1,), [1], [(1, [True, None]), "x"],
          239, 240, -1, pow(2, 31), -pow(2, 63), pow(2, 63), -pow(10, 40), list(range(300))]
def moves(state):
    index, value = state
    if repr(value) != repr(STATES[index]):
        fail(value)
    return []
def answer(case):
    return len([outcome((i, state)) for i, state in enumerate(STATES)])
"#;
    assert_eq!(values(source, [0], Measure::Answer), "21");
}

#[test]
fn states_of_different_types_are_different_positions() {
    let source = r#"
def moves(state):
    return [None] if type(state) in ["bool", "list"] else []
def answer(case):
    return [[outcome(state) for state in [1, True, (1,), [1], "1"]]]
"#;
    assert_eq!(values(source, [0], Measure::Answer), "LOSE WIN LOSE WIN LOSE");
}

#[test]
fn moves_may_change_the_list_that_they_are_given() {
    let source = "
def start(case):
    return [0] * case.n
def moves(cells):
    return [cells] if cells and cells.pop() == 0 else []
";
    assert_eq!(values(source, [3, 2, 3], Measure::Outcome), "WIN LOSE WIN");
}

#[test]
fn every_kind_of_input_reaches_the_rules() {
    let seen = |input: &str, constraints: &[&str], text: &str| {
        let format = Format::new(input, constraints).unwrap().0;
        let fields: Vec<_> = format.names().iter().map(|name| format!("case.{name}")).collect();
        let source = answering(&format!("return repr([{}])", fields.join(", ")));
        let cases = format.read(text.as_bytes()).unwrap();
        values_of(&load_for(&source, &format).unwrap(), &cases, Measure::Answer).remove(0)
    };
    let kinds: &[(&str, &[&str], &str, &str)] = &[
        ("n", &["-2^63 <= n <= 0"], "-9223372036854775808", "[-9223372036854775808]"),
        ("a[2]", &["0 <= a <= 2^40"], "1 1099511627776", "[[1, 1099511627776]]"),
        ("s = string(1..2, \"RB\")\ng = grid(1, 2, \".#\")", &[], "RB\n.#", r#"["RB", [".#"]]"#),
        ("repeat 2: k a[k]", &["0 <= k, a <= 2"], "0\n1 2", "[[0, 1], [[], [2]]]"),
        (
            "e = tree(2)\nw = tree(2, weight c)",
            &["1 <= c <= 9"],
            "1 2\n1 2 9",
            "[[(1, 2)], [(1, 2, 9)]]",
        ),
        ("e = tree(2, from 0, weight c d)", &["1 <= c, d <= 9"], "1 0 3 4", "[[(1, 0, 3, 4)]]"),
        (
            "repeat 2:\n  h\n  g = grid(h, 1, \"ab\")",
            &["1 <= h <= 2"],
            "1\na\n2\nb\na",
            r#"[[1, 2], [["a"], ["b", "a"]]]"#,
        ),
        (
            "ops = repeat 2:\n  | 1 x v\n  | \"ask\" x",
            &["1 <= x, v <= 9"],
            "ask 3\n1 4 5",
            r#"[[("ask", 3), (1, 4, 5)]]"#,
        ),
        (
            "x = real(3) y[2] = real(0..6)",
            &["-1 <= x, y <= 1"],
            "0.125 1 -0.5",
            "[0.125, [1.0, -0.5]]",
        ),
        ("d = word(\"Mon\", \"Tue\") x = digits(1..5)", &[], "Tue 100", r#"["Tue", "100"]"#),
        ("s = line(1..9, \"a-z \")\nb = brackets(4)", &[], "a b\n(())", r#"["a b", "(())"]"#),
        ("p = parents(3, root -1)", &[], "3 -1 2", "[[3, -1, 2]]"),
        ("q = polygon(3, x y)", &["0 <= x, y <= 9"], "0 0\n1 0\n0 1", "[[(0, 0), (1, 0), (0, 1)]]"),
    ];
    for (input, constraints, text, expected) in kinds {
        assert_eq!(seen(input, constraints, text), *expected, "{input}");
    }
}

#[test]
fn an_answer_is_printed_as_a_program_would_print_it() {
    assert_eq!(answer("return pow(10, 20)"), "100000000000000000000");
    assert_eq!(answer("return ['YES', 2, [1, 2], (3, 'x')]"), "YES\n2\n1 2\n3 x");
    assert_eq!(answer("return (1, 2)"), "1 2");
    assert_eq!(answer("return []"), "");
    assert_eq!(answer("return [1 / 3, 1e21]"), "0.3333333333333333\n1000000000000000000000");
}

#[test]
fn the_added_functions_agree_with_python() {
    for (call, value) in [
        (
            "sum([]), sum([1, 2], 10), sum([True, False, True]), sum([[1], [2]], [])",
            "0, 13, 2, [1, 2]",
        ),
        ("sum([2147483647, 1]), sum(range(101))", "2147483648, 5050"),
        ("gcd(), gcd(0, 0), gcd(-12, 18), gcd(8, 12, 6), gcd(pow(2, 70), 48)", "0, 0, 6, 2, 16"),
        ("pow(0, 0), pow(-2, 3), pow(-1, pow(10, 18) + 1), pow(0, pow(10, 18))", "1, -8, -1, 0"),
        ("pow(-2, 3, 5), pow(2, 3, -5), pow(3, -1, 7), pow(5, 0, 1)", "2, -2, 5, 0"),
        ("pow(2, pow(10, 18), 1000000007)", "719476260"),
        ("isqrt(0), isqrt(15), isqrt(pow(10, 36) - 1)", "0, 3, 999999999999999999"),
        ("mex([]), mex([2, 0, 0, 1, 5]), mex(set([-1, 1])), mex([0, pow(2, 40)])", "0, 3, 0, 1"),
        ("divmod(-7, 2), bin(5), bin(-2), bin(0)", r#"(-4, 1), "0b101", "-0b10", "0b0""#),
    ] {
        assert_eq!(answer(&format!("return repr([{call}])")), format!("[{value}]"));
    }
}

#[test]
fn range_reaches_64_bits() {
    let body = "n = pow(10, 18)
down = range(n, n - 5, -2)
for i in range(n):
    if i == 3:
        break
return ([x - n for x in down] +
        [len(down), down[-1] - n, i, int(n - 2 in down), int(n - 1 in down), len(range(n, 0))])";
    assert_eq!(answer(body).replace('\n', " "), "0 -2 -4 3 -4 3 1 0 0");
}

#[test]
fn print_does_not_disturb_the_answers() {
    let source = answering("print('debugging', case.n)\nreturn case.n");
    assert_eq!(values(&source, 1..3, Measure::Answer), "1 2");
}

#[test]
fn rules_saved_with_crlf_and_a_bom_load_the_same() {
    let source = format!("\u{FEFF}{}", TAKE_THREE.replace('\n', "\r\n"));
    assert_eq!(values(&source, 3..5, Measure::Answer), "Alice Bob");
}

#[test]
fn a_batch_larger_than_the_sockets_buffers_comes_back_in_order() {
    let answers =
        values_of(&load(&answering("return case.n")), &cases(0..100_000), Measure::Answer);
    assert!(answers.into_iter().eq((0..100_000).map(|n| n.to_string())));
}
