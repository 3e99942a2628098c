//! A form that has no exact meaning is refused, with the nearest that has one.

use counterplay::internal::format::Format;

use crate::{QUERIES, error};

#[test]
fn a_mistake_in_the_layout_says_what_to_write() {
    let mistakes = [
        ("q\nrepeat q:\n  | 1 x", "ops = repeat q:"),
        ("q\nops = repeat q: x y", "| 1 x v"),
        ("q\nops = repeat q:\n  | ask x", "a word goes in quotes"),
        ("q\nops = repeat q:\n  | 1 x\n  | 1 y", "listed twice"),
        ("q\nops = repeat q:\n  | 1 x\n  | 2 x = real(2)", "give it a name of its own"),
        ("q\nops = repeat q:\n  | 1 k\n  | 2 a[k]", "belongs to another kind of row"),
        ("n\nrepeat n:\nx", "indent the lines under it"),
        ("n\nrepeat n: k\na[k]", "has many values"),
        ("n\nrepeat n: \"\"", "this repeats nothing"),
        ("n\na[i]", "`i` is not a name in the input"),
        ("x = float(3)", "the choices are string, grid"),
        ("x = real(1e-3)", "`real(3)` or `real(0..6)`"),
        ("x = real(2)\na[x]", "is no integer"),
        ("d = word(Mon, Tue)", "a word in quotes"),
        ("s = string(5, \"a-z \")", "line(1..100, \"a-z \")"),
        ("s = string(5, \"z-a\")", "for a dash itself, put it last: \"za-\""),
        ("s = line(5, \"a \") n", "takes all the rest of its line"),
        ("n\np = parents(n, root 1)", "0 or -1"),
        ("n\ne = tree(n, from 2)", "0 or 1"),
        ("n\ne = tree(n, ends u)", "a second name"),
        ("n q = polygon(n, x y)", "a line of its own"),
        ("n\ng[2] = grid(n, n, \"ab\")", "write `repeat n:` before it"),
    ];
    for (input, expected) in mistakes {
        let error = error(input, &[]);
        assert!(error.contains(expected), "{input:?}: {error}");
    }
}

#[test]
fn a_constraint_with_no_exact_meaning_is_refused_with_the_nearest_that_has_one() {
    let lists = "n m\na[n]\nb[m]";
    let mistakes = [
        (lists, "a[0] == 1", "numbered from 1"),
        (lists, "a[n+1] == 1", "numbered from 1"),
        (lists, "a_2 < a_3 < … < a_n", "otherwise write `a[i] < a[i+1]`"),
        (lists, "a_1 < a_2 < … < a_m", "it is not clear what these dots stand for"),
        (lists, "a_1 != a_2 != … != a_n", "it is not clear what these dots stand for"),
        (lists, "a_1 + … + a_n <= 9", "its sum is `sum(a)`"),
        (lists, "distinct(a, b)", "write `a_i != b_j`"),
        (lists, "distinct(a + 1)", "compare pairs"),
        (lists, "distinct(a) or n == 1", "let it stand alone"),
        (lists, "a[i+1] != b[j]", "valid(case)"),
        (lists, "gcd(a) == 1", "gcd(a_i, a_j)"),
        (lists, "count(a) >= 1", "count(a, 0)"),
        (lists, "count(a, i - 1) >= 1", "`different(a)` is how many values occur"),
        ("a[3] s = string(3, \"ab\")", "count(a, s) >= 1", "cannot be looked up in `a`"),
        (lists, "symmetric(a)", "s[i] == s[n+1-i]"),
        (lists, "(n, m) != (1, 2, 3)", "as many parts"),
        (lists, "n > 1 && m > 1", "write `and`"),
        ("tests t\nn\na[n]", "sum(a) == n", "`total(a)`"),
        ("s = string(5, \"ab\")", "count(s, \"ab\") >= 1", "is not one letter"),
        ("s = string(5, \"ab\")", "count(s, \"c\") >= 1", "never occurs in `s`"),
        ("repeat 2: s = string(5, \"ab\")", "sorted(s)", "cannot put strings in order"),
        ("x = digits(1..9)", "x <= 12345", "only by a power of ten"),
        ("x = real(2)", "x <= 1 / 2", "write a decimal"),
        ("d = word(\"a\", \"b\")", "d < \"b\"", "words have no order"),
        ("n\ne = tree(n)", "e != 1", "tree(n, ends u v)"),
        ("g = grid(2, 2, \".#\")\na[2]", "a[j] <= count(g[i][j], \"#\")", "over all cells"),
        (QUERIES, "x <= r", "no kind of row has all of these names"),
        (QUERIES, "x[i] < x[i+1]", "`sorted(x)` and `distinct(x)`"),
        (QUERIES, "count(ops, 3) >= 1", "that has 1, 2"),
    ];
    for (input, constraint, expected) in mistakes {
        let error = error(input, &[constraint]);
        assert!(error.contains(expected), "{constraint}: {error}");
    }
}

#[test]
fn the_greatest_of_a_list_draws_a_warning_where_it_would_mean_each_element() {
    let warnings = |last| Format::new("a[3]", &["1 <= a <= 9", last]).unwrap().1;
    assert!(warnings("max(a) <= 5").is_empty());
    assert!(warnings("max(a) >= 5")[0].to_string().contains("count(a >= 5) >= 1"));
}

#[test]
fn what_no_value_of_a_kind_can_meet_is_named() {
    let conflicts: &[(&str, &[&str], &str)] = &[
        ("n\ns = brackets(n)", &["1 <= n <= 9", "n % 2 == 1"], "`n % 2 == 1`"),
        ("n\nq = polygon(n, x y, convex)", &["9 <= n <= 20", "0 <= x, y <= 2"], "`9 <= n <= 20`"),
        ("repeat 5: x y", &["1 <= x, y <= 2", "distinct(x, y)"], "`distinct(x, y)`"),
        ("p", &["24 <= p <= 28", "prime(p)"], "`prime(p)`"),
        ("x = real(1)", &["0.11 <= x <= 0.19"], "`0.11 <= x <= 0.19`"),
    ];
    for (input, constraints, named) in conflicts {
        let error = error(input, constraints);
        assert!(error.contains("found no input") && error.contains(named), "{input}: {error}");
    }
}

#[test]
fn a_layout_past_a_limit_is_refused() {
    let kinds: String = (0..40).map(|kind| format!("\n| {kind}")).collect();
    let tuple = |name: &str| format!("({})", [name; 25].join(", "));
    let limits: &[(&str, &[&str], &str)] = &[
        (&format!("{}x", "repeat 2: ".repeat(5)), &[], "limit of 4 repeats"),
        (&"repeat 1:\n".repeat(100_000), &[], "more than 256 lines"),
        (&format!("o = repeat 2:{kinds}"), &[], "more than 32 kinds"),
        ("x = real(19)", &[], "from 0 to 18"),
        ("x = real(18)", &["0 <= x <= 10"], "give it fewer decimals"),
        ("x", &["1 <= x <= 10^30"], "x = digits(1..30)"),
        ("q = polygon(3, x y)", &["0 <= x, y <= 2e18"], "limit of ±10^18"),
        (
            "a b",
            &[&format!("{0} < {1} < {0} < {1} < {0} or a > 1", tuple("|a|"), tuple("b"))],
            "limit of",
        ),
    ];
    for (input, constraints, expected) in limits {
        let error = error(input, constraints);
        assert!(error.contains(expected), "{expected}: {error}");
    }
}
