//! A tree is printed as a person would write it, and that parses to the same tree.

use counterplay::internal::format::Syntax;
use proptest::prelude::*;

use crate::{FORMATS, seeded};

fn printed(input: &str, constraints: &[&str]) -> (String, Vec<String>) {
    let (tree, _) = Syntax::parse(input, constraints).unwrap_or_else(|error| panic!("{error}"));
    let input = tree.layout.to_string();
    let constraints: Vec<String> = tree.constraints.iter().map(ToString::to_string).collect();
    let again = Syntax::parse(&input, &Vec::from_iter(constraints.iter().map(String::as_str)));
    assert_eq!(again.map(|(tree, _)| tree).as_ref(), Ok(&tree), "{input}{constraints:?}");
    (input, constraints)
}

#[test]
fn what_was_pasted_is_printed_plainly() {
    let (input, constraints) = printed(
        "tests  t # many\n n q\nrepeat n :\n\tx=real(0..6)\nops = repeat q:\n| 1 l r\n| 'ask' k\n    b[k]",
        &[
            "1 ≤ n,q ≤ 2⋅10⁵",
            r"$|x| \le 1e-3$",
            "((l)) < r-(k-1) or (l, r) = (1, 1)",
            "b_{i+1} ≠ 1,000,000,000",
        ],
    );
    assert_eq!(
        input,
        "tests t\nn q\nrepeat n: x = real(0..6)\nops = repeat q:\n  | 1 l r\n  | \"ask\" k\n    b[k]\n"
    );
    assert_eq!(
        constraints,
        [
            "1 <= n, q <= 2*10^5",
            "|x| <= 0.001",
            "l < r - (k - 1) or (l, r) == (1, 1)",
            "b[i + 1] != 1e9"
        ]
    );
}

#[test]
fn every_kind_and_constraint_parses_back_the_same() {
    for (input, constraints) in FORMATS {
        printed(input, constraints);
    }
}

fn one_of(words: &'static [&str]) -> impl Strategy<Value = &'static str> {
    prop::sample::select(words)
}

/// With brackets everywhere, so the printer has to decide which ones matter.
fn expression() -> impl Strategy<Value = String> {
    let atom = one_of(&["n", "m", "0", "7", "109", "2000000", "0.25"]).prop_map(String::from);
    atom.prop_recursive(4, 12, 2, |inner| {
        let operator = one_of(&["+", "-", "*", "/", "%", "^"]);
        prop_oneof![
            4 => (inner.clone(), operator, inner.clone()).prop_map(|(a, op, b)| format!("({a}){op}({b})")),
            1 => inner.clone().prop_map(|a| format!("-({a})")),
            1 => inner.clone().prop_map(|a| format!("|({a})|")),
            1 => (inner.clone(), inner).prop_map(|(a, b)| format!("min({a}, {b})")),
        ]
    })
}

fn constraint() -> impl Strategy<Value = String> {
    let form = one_of(&[
        "_ <= _ < _",
        "_, _ != _",
        "(_, _) >= (_, n)",
        "a[_][_] == _",
        "count(_ > _) = _",
    ]);
    let chain = (form, prop::array::uniform3(expression())).prop_map(|(form, parts)| {
        parts.iter().fold(form.to_owned(), |text, part| text.replacen('_', part, 1))
    });
    chain.prop_recursive(2, 3, 2, |inner| {
        (inner.clone(), one_of(&["or", "and"]), inner)
            .prop_map(|(a, op, b)| format!("({a}) {op} ({b})"))
    })
}

fn lines() -> impl Strategy<Value = String> {
    let form = one_of(&[
        "x a[_]",
        "w[_] = word('a', '\"') y = real(1..2)",
        "s = line(1.._, \"a-z #\")",
        "p = parents(_, root -1)",
        "e = graph(n, _, from 0, ends u v, weight c d, multi)",
        "q = polygon(_, x y, convex)",
    ]);
    let line = (form, expression()).prop_map(|(form, length)| form.replace('_', &length));
    line.prop_recursive(3, 6, 2, |inner| {
        let form = one_of(&["@\n$", "repeat n:\n @\n $", "o = repeat m:\n| -1 x\n @\n| '02'\n $"]);
        (form, inner.clone(), inner).prop_map(|(form, first, second)| {
            let margin = if form.starts_with('@') { "\n" } else { "\n " };
            form.replace('@', &first.replace('\n', margin))
                .replace('$', &second.replace('\n', margin))
        })
    })
}

#[test]
fn any_tree_parses_back_the_same() {
    proptest!(seeded(1000), |(lines in lines(), constraint in constraint())| {
        let input = format!("n m\n{lines}");
        let is_too_long = |error: &str| error.contains("limit of 256 tokens");
        prop_assume!(!Syntax::parse(&input, &[&constraint]).is_err_and(|error| is_too_long(&error.to_string())));
        printed(&input, &[&constraint]);
    });
}
