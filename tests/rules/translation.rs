//! What is rewritten to match Python keeps its meaning, its cost and its place in the file,
//! however it is laid out.

use super::*;

fn answer(body: &str) -> String {
    values(&answering(body), [31], Measure::Answer)
}

#[test]
fn a_shift_is_exact_wherever_an_expression_can_stand() {
    let source = r#"
TOP = 1 << 31
GROWN = [1]
GROWN[0] <<= 31
def inlined(k):
    return 1 << k
def by_default(x = 1 << 31):
    return x
def answer(case):
    keys = {}
    keys[1 << case.n] = 0
    captured = 1
    captured <<= case.n
    return [TOP, GROWN[0], inlined(31), by_default(), list(keys)[0], f"{1 << case.n}",
            (lambda: captured)(), (lambda x = 1 << 31: x)(), [x for x in [1 << case.n] if 1 << 31 > 0]]
"#;
    assert_eq!(values(source, [31], Measure::Answer), ["2147483648"; 9].join("\n"));
}

#[test]
fn a_compound_assignment_may_have_any_target_and_any_layout() {
    for statement in [
        "a[0][0] <<= case.n",
        "a[0][0]<<=(case.n)",
        "(a[0][0]) <<= (30) + (1)",
        "((a)[(0)])[(0) * (1)] <<= 31; pass",
        "if a:(a[0])[-1] <<= 31 if a else 0",
        "(a[0] # é, ]\n[ # [\n0 # )\n]) <<= \\\n31 # <<=",
        "[a][0][0][[0].pop(-1)] <<= [31, 0][0:1:case.n].pop(0)",
        "a[(1 << case.n) - (1 << (case.n))][0] *= ((1)) << (case.n)",
        "a[0][(1 << 0 * case.n) - 1] <<= 31 // 1 << 1 - len(a)",
        "x = 1\n(x) <<= 31\na[0][0] *= x",
    ] {
        let body = format!("a = [[1]]\n{statement}\nreturn a");
        assert_eq!(answer(&body), "2147483648", "{statement}");
    }
}

#[test]
fn a_compound_assignment_computes_each_part_once_and_in_order() {
    let body = "log, a = [], [1]
def note(name, value):
    log.append(name)
    if name == 'value':
        a[0] = 0
    return value
note('owner', a)[note('index', 0)] <<= note('value', 31)
return [log + a]";
    assert_eq!(answer(body), "owner index value 2147483648");
}

#[test]
fn a_method_may_follow_a_keyword_or_brackets_and_a_field_may_share_its_name() {
    assert_eq!(answer("return([1]+[2]).pop(-2)"), "1");
    assert_eq!(answer("return 0 if not[1].pop(-1)else'{}'.format(1e6)"), "1000000.0");
    let source = "SHOW = '{}'.format\ndef answer(case):\n    return SHOW(case.pop * 1e6)";
    let rules = try_load(source, &["pop"]).unwrap();
    assert_eq!(values_of(&rules, &cases([2]), Measure::Answer), ["2000000.0"]);
}

#[test]
fn an_assignment_to_a_name_for_a_read_only_value_makes_a_copy() {
    let body = "s, a = ALL, ROW\ns -= set([1])\na *= 2\nreturn [sorted(s), sorted(ALL), a, ROW]";
    let source = format!("ALL, ROW = set([1, 2]), [7]\n{}", answering(body));
    assert_eq!(values(&source, [0], Measure::Answer), "2\n1 2\n7 7\n7");
}

#[test]
fn a_list_that_holds_itself_prints_in_a_file_with_floats() {
    assert_eq!(answer("a = [0.5]\na.append(a)\nreturn str(a)"), "[0.5, [...]]");
}

#[test]
fn an_error_underlines_what_the_user_wrote() {
    for (line, culprit) in [
        ("x <<= 1; x *= 2; x = x << -case.n", "x << -case.n"),
        ("x <<= -case.n; x *= 2", "x <<= -case.n"),
        ("x *= 2 + (1 << -case.n)", "1 << -case.n"),
        ("a[5] <<= 1", "a[5] <<= 1"),
        ("a[0] <<= 1 + [x][4]", "[x][4]"),
        ("a[x // 0] *= 2", "x // 0"),
        ("x = 1 + a.pop(-3) + 1", "a.pop(-3)"),
        ("x = a[0:1:x].pop(0) + missing", "missing"),
    ] {
        let source = answering(&format!("x, a = 1, [1]\na[0] *= 'é'.count('é')\n{line}"));
        let error = match try_load(&source, &["n"]) {
            Ok(_) => attempt(&source, 1, Budget::default()).unwrap_err().to_string(),
            Err(error) => error,
        };
        let indent = " ".repeat(line.find(culprit).unwrap());
        let expected = format!("4 |     {line}\n  |     {indent}{}\n", "^".repeat(culprit.len()));
        assert!(format!("{error}\n").contains(&expected), "{error}");
    }
}

#[test]
fn a_translated_operator_costs_no_more_work_than_any_other() {
    let work = |statements: &str| {
        let body = format!("x = 1\nfor i in range(5000):\n    {statements}\nreturn 1");
        attempt(&answering(&body), 0, Budget::default()).unwrap().work
    };
    assert_eq!(work("x = (x << 1 < i) and 0.5 < i and 1 or 1; x *= 1"), work("x = x + 0"));
    // Each of these calls into Starlark, which must not count as a thousand steps.
    for call in ["[1, 2].pop(-1)", "max(0.5, i, key = abs)"] {
        assert!(work(call) < 5 * work("x = x + 0"), "{call}");
    }
}
