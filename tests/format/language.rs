use counterplay::internal::format::Format;
use counterplay::internal::problem::format_of;

use crate::{error, format};

/// The least and the greatest n that the constraints allow.
fn range(constraints: &[&str]) -> (i64, i64) {
    let format = format("n", constraints);
    let allowed = |n: i64| format.read(n.to_string().as_bytes()).is_ok();
    let least = format.enumerate().next().unwrap().values[0].int();
    let most = least + format.full_size()[0] as i64;
    assert!(allowed(least) && allowed(most) && !allowed(least - 1) && !allowed(most + 1));
    (least, most)
}

#[test]
fn bounds_are_read_as_people_paste_them() {
    for pasted in [
        "1 <= n <= 2*10^5",
        "1 ≤ n ≤ 2⋅10⁵",
        "1≤N≤2×10^5",
        "(1 ≤ n ≤ 2·10^{5})",
        "1 <= n <= 2e5",
        r"$1 \le n \leq 2 \cdot 10^5$",
        "1 <= n <= 200,000",
        "1 <= n <= 200 000",
        "1 <= n <= 2.0e5",
        "2*10**5 >= n > 0",
        "1 ⩽ n\u{a0}⩽ 200_000",
        "0 < n < 200001",
        "1 <= n, n <= 200000",
        "1 <= n <= min(2e5, 1e6)",
        "2 <= 2n <= 4e5",
        "1 <= n <= -(-400001 / 2) - 1",
    ] {
        assert_eq!(range(&[pasted]), (1, 200_000), "{pasted}");
    }
}

#[test]
fn a_comma_joins_names_or_starts_a_new_chain() {
    let joined = format("n m", &["1 ≤ n, m ≤ 100"]);
    assert_eq!(joined.full_size(), [99, 99]);
    assert_eq!(format("n m", &["1 ≤ n ≤ 100, 5 ≤ m ≤ 7"]).full_size(), [99, 2]);
}

#[test]
fn an_element_may_be_named_in_any_usual_way() {
    for name in ["a", "a_i", "A_i", "a_{i}", "a[i]", "aᵢ", "ai"] {
        let format = format("n\na[n]", &["1 <= n <= 3", &format!("1 <= {name} <= 5")]);
        assert!(format.read(b"2 1 5").is_ok() && format.read(b"2 1 6").is_err(), "{name}");
    }
}

#[test]
fn a_lost_exponent_is_refused_in_a_product_and_warned_of_alone() {
    assert!(error("n", &["1 ≤ n ≤ 2⋅105"]).contains("write 10^5"));
    for (bound, warnings) in
        [("109", 1), ("1018", 1), ("100", 0), ("1000", 0), ("10^9", 0), ("1024", 0)]
    {
        assert_eq!(
            Format::new("n", &[&format!("1 <= n <= {bound}")]).unwrap().1.len(),
            warnings,
            "{bound}"
        );
    }
}

#[test]
fn mistakes_name_their_cause_and_the_fix() {
    let n = "1 <= n <= 9";
    let mistakes: &[(&str, &[&str], &str)] = &[
        ("n m", &[n, "1 <= m"], "`m` has no upper bound"),
        ("n\na[n]", &[n, "a <= 5"], "`a` has no lower bound"),
        ("tests t\nn", &[n], "`t` has no upper bound"),
        ("n", &["0 <= n <= 2^64"], "does not fit in 64 signed bits"),
        ("count", &["1 <= cuont <= 9"], "did you mean `count`?"),
        ("a[n]\nn", &[], "only the integers that come before it"),
        ("n n", &[], "`n` is used twice"),
        ("n\ns = strnig(n, \"a\")", &[], "did you mean `string`?"),
        ("n m\ne = graph(n, m, conected)", &[], "did you mean `connected`?"),
        ("n\ntests t", &[], "only be the first line"),
        ("n, m", &[], "separate names with spaces"),
        ("n\nrepeat n l r", &[], "repeat m: l r"),
        ("n\ns = string(n, \"a\")", &[n, "s <= 3"], "its length is `|s|`"),
        ("n\na[n] b[n+1]", &[n, "1 <= a <= b <= 9"], "differ in length"),
        ("n\na[n]", &[n, "a[0] == 1"], "numbered from 1"),
        ("n", &["n"], "a constraint compares"),
        ("n", &["1 <= n <= 9 / 0"], "divides by zero"),
        ("", &[], "has no values"),
    ];
    for (input, constraints, expected) in mistakes {
        let error = error(input, constraints);
        assert!(error.contains(expected), "{input:?} {constraints:?}: {error}");
    }
}

#[test]
fn constraints_that_nothing_satisfies_are_named_and_no_others() {
    let conflicts: &[(&str, &[&str], &[usize])] = &[
        ("n m", &["1 <= n <= 5", "1 <= m <= 9", "n >= 7"], &[0, 2]),
        ("n m", &["1 <= n, m <= 10^18", "n < m", "m < n"], &[1, 2]),
        ("n\na[n]", &["5 <= n <= 9", "1 <= a <= 4", "distinct(a)"], &[0, 1, 2]),
        ("n", &["1 <= n <= 99", "n % 2 == 0", "n % 4 == 1"], &[1, 2]),
        ("n m\ne = graph(n, m, connected)", &["5 <= n <= 9", "m <= 3"], &[0, 1]),
        ("tests t\nn", &["5 <= t <= 9", "3 <= n <= 9", "sum(n) <= 10"], &[0, 1, 2]),
    ];
    for (input, constraints, named) in conflicts {
        let error = error(input, constraints);
        for (index, constraint) in constraints.iter().enumerate() {
            assert_eq!(
                error.contains(&format!("`{constraint}`")),
                named.contains(&index),
                "{error}"
            );
        }
    }
}

#[test]
fn nesting_and_size_past_the_limits_are_refused() {
    assert!(
        error("n", &[&format!("n <= {}1{}", "(".repeat(50), ")".repeat(50))])
            .contains("limit of 32")
    );
    assert!(error("n", &[&format!("n <= {}1", "1+".repeat(100_000))]).contains("limit of 256"));
    assert!(error("n", &[&format!("n <= {}", "9".repeat(5000))]).contains("limit of 10^36"));
    assert!(error("n", &["1 <= n <= 9"; 300]).contains("more than 200"));
    assert!(
        error(&(0..99).map(|n| format!("x{n}\n")).collect::<String>(), &[])
            .contains("more than 64")
    );
    assert!(format_of(&format!("input = {}", "[".repeat(100_000))).is_err());
}

#[test]
fn a_mistake_in_a_problem_file_is_shown_with_its_line_and_a_caret() {
    let error = format_of("input = \"\"\"\nn\na[m]\n\"\"\"\n").unwrap_err();
    assert!(error.contains("3 | a[m]\n  |   ^"), "{error}");
    let error = format_of("input = \"n\"\nconstraints = [\"1 <= n\", \"n ≤ 2⋅105\"]").unwrap_err();
    assert!(error.contains(":2:33") && error.contains("^^^"), "{error}");
    let error = format_of("input = \"n\"\ntime_limt = \"1s\"").unwrap_err();
    assert!(error.contains("did you mean `time_limit`?"), "{error}");
}
