//! Rules that never end, and sources that are too large.

use super::*;

fn small_budget() -> Budget {
    let mut budget = Budget::of_moves(200_000);
    budget.memory = 64 << 20;
    budget
}

const ENDLESS: [&str; 11] = [
    "for i in range(1000000000):\n    for j in range(1000000000):\n        pass",
    "for i in range(pow(10, 18)):\n    pass",
    "answer(case)",
    "s = 'x'\nfor i in range(100):\n    s += s",
    "a = [0]\nfor i in range(100):\n    a = a + a",
    "a = [0] * 2000000000",
    "a = [0] * pow(10, 18)",
    "x = 3\nfor i in range(100):\n    x = x * x",
    "pow(3, 1000000000)",
    "sum(range(pow(10, 18)))",
    "max(range(pow(10, 18)))",
];

#[test]
fn an_endless_case_is_over_budget_and_the_rest_of_its_batch_is_answered() {
    for endless in ENDLESS {
        let body =
            format!("if case.n == 1:\n    {}\nreturn case.n", endless.replace('\n', "\n    "));
        let mut oracle = load(&answering(&body)).oracle();
        let attempts = oracle.evaluate(&cases(0..3), Measure::Answer, small_budget());
        let attempts = attempts.unwrap_or_else(|error| panic!("{endless}: {error}"));
        let values: Vec<_> = attempts.iter().map(|attempt| attempt.value.as_deref()).collect();
        assert!(
            matches!(values[..], [Ok("0"), Err(excess), Ok("2")] if excess.starts_with("over budget")),
            "{endless}: {values:?}"
        );
    }
}

#[test]
fn a_game_without_end_is_over_budget() {
    for moves in ["[state + 1]", "[(state,)]", "[(state, state)]", "range(1, pow(10, 18))"] {
        let source =
            format!("def start(case):\n    return 0\ndef moves(state):\n    return {moves}");
        let Attempt { value, work } = attempt(&source, 0, small_budget()).unwrap();
        assert!(value.is_err_and(|excess| excess.starts_with("over budget")), "{moves}");
        assert!(work <= small_budget().moves);
    }
}

#[test]
fn a_list_that_holds_itself_is_no_position() {
    let source = TAKE_THREE.replace("return case.n", "a = []\n    a.append(a)\n    return a");
    let excess = attempt(&source, 0, small_budget()).unwrap().value.unwrap_err();
    assert!(excess.contains("nested more than 2000 deep"), "{excess}");
}

#[test]
fn a_budget_that_just_covers_the_work_is_enough() {
    let source = answering("for i in range(5000):\n    pass\nreturn 1");
    let work = attempt(&source, 0, Budget::default()).unwrap().work;
    assert!(attempt(&source, 0, Budget::of_moves(work)).unwrap().value.is_ok());
    assert!(attempt(&source, 0, Budget::of_moves(work - 1)).unwrap().value.is_err());
}

#[test]
fn honest_recursion_goes_thousands_deep() {
    let depth = "def depth(n):\n    return max([depth(m) + 1 for m in [n - 1]]) if n else 0\n";
    let source = answering("return depth(case.n)") + depth;
    assert_eq!(values(&source, [1000, 9000], Measure::Answer), "1000 9000");
}

#[test]
fn garbage_from_a_long_search_is_collected() {
    let source = answering("return outcome(case.n)")
        + "def moves(pile):\n    return [pile - len([pile] * 1000) // 1000] if pile else []";
    let mut budget = Budget::default();
    budget.memory = 16 << 20;
    assert_eq!(attempt(&source, 20_001, budget).unwrap().value.as_deref(), Ok("WIN"));
}

#[test]
fn a_top_level_without_end_is_refused() {
    for top in ["sum(range(pow(10, 18)))", "_table = [0] * 2000000000"] {
        let error = try_load(&format!("{top}{TAKE_THREE}"), &["n"]).err().unwrap();
        assert!(error.contains("over budget") || error.contains("out of memory"), "{error}");
    }
}

/// Sources that make the syntax tree `depth` deep.
fn deep_sources(depth: usize) -> Vec<String> {
    let chains = ["1 + ", "-", "not ", "lambda a, b: ", "1 if 1 else ", "1 or ", "0 << "];
    let suffixes = ["[:]", "[0:1:1]", ".strip()"];
    let expressions = (chains.iter().map(|link| link.repeat(depth / 2) + "1"))
        .chain(suffixes.iter().map(|link| format!("'a'{}", link.repeat(depth / 2))))
        .chain([format!("[1 {}]", "for a, b in [(1, 2)] ".repeat(depth / 2))]);
    let elifs =
        format!("if case.n:\n    pass\n{}return 1", "elif case.n:\n    pass\n".repeat(depth));
    let bodies = expressions.map(|expression| format!("_ = {expression}\nreturn 1")).chain([elifs]);
    bodies.map(|body| answering(&body)).collect()
}

#[test]
fn source_past_the_limits_is_refused() {
    let brackets = ["(", "[", "{", "f(", "f'{"].map(|open| format!("x = {}", open.repeat(100_000)));
    let blocks = (0..200).map(|depth| format!("{}if True:\n", " ".repeat(depth))).collect();
    let large = "#".repeat(2 << 20);
    for source in deep_sources(20_000).into_iter().chain(brackets).chain([blocks, large]) {
        let error = try_load(&source, &["n"]).err().unwrap();
        assert!(error.contains("the limit of") && error.len() < 2000, "{error:.2000}");
    }
}

#[test]
fn source_just_within_the_limits_runs() {
    let brackets = answering(&format!("return {}1{}", "(".repeat(99), ")".repeat(99)));
    let table = answering(&format!("return [{}][0][0]", "(1, -2), ".repeat(20_000)));
    for source in deep_sources(990).into_iter().chain([brackets, table]) {
        assert_eq!(values(&source, [0], Measure::Answer), "1");
    }
}
