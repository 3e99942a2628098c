use counterplay::internal::format::Format;
use proptest::prelude::*;

use crate::{format, formats, read, seeded};

fn beans() -> Format {
    format("h w\ng = grid(h, w, \".#B\")", &["1 <= h, w <= 1000"])
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

#[test]
fn input_reads_the_same_however_it_was_saved() {
    let texts = [
        "2 3\r\nB.#\r\n#..\r\n",
        "\u{feff}2 3\nB.#\n#..\n",
        "2 3\nB.#\n#..",
        "\n\n2 3\n\nB.#\n\n#..\n\n",
        "2\t3\n\tB.#\t\n#..  \n",
        "2\u{a0}3\u{a0}\nB.#\n#..\n",
        "2 3 B.# #..",
        "2 3\nB . #\n# . .\n",
        "2 3 B . # # . .",
        "2 3\rB.#\r#..\r",
        "2 3\nB . #\n#..\n",
    ];
    let mut saved: Vec<Vec<u8>> = texts.map(Vec::from).into();
    saved.push(utf16("\u{feff}2 3\r\nB.#\r\n#..\r\n", u16::to_le_bytes));
    saved.push(utf16("\u{feff}2 3\nB.#\n#..\n", u16::to_be_bytes));
    saved.push(utf16("2 3\nB.#\n#..\n", u16::to_le_bytes));
    for bytes in saved {
        assert_eq!(beans().render(&beans().read(&bytes).unwrap()), "2 3\nB.#\n#..\n", "{bytes:?}");
    }
}

#[test]
fn bad_input_is_refused_with_its_place_and_what_was_expected() {
    let huge = format!("{} 1\n.", "9".repeat(5000));
    let refusals: &[(&[u8], &str)] = &[
        (b"", "line 1, column 1: expected an integer (h), found an empty input"),
        (
            b"2 3\nB.#\n",
            "line 2, column 4: expected 3 cells in row 2 of g, found the end of the input",
        ),
        (b"2 3\nB.\n#...\n", "line 2, column 1: expected 3 cells in row 1 of g, found 2"),
        (b"2 3\nB .\n# . . .\n", "line 2, column 1: expected 3 cells in row 1 of g, found 2"),
        (
            b"1 3\nB ..\n",
            "line 2, column 1: expected 3 cells in row 1 of g, all together or all apart",
        ),
        (b"1 3\r\nBx#\r\n", "line 2, column 2: expected a cell from \".#B\", found `x`"),
        (b"1 1\nB\nB\n", "line 3, column 1: expected the end of the input, found `B`"),
        (b"1 1001\n", "line 1, column 3: expected 1 <= h, w <= 1000, found w = 1001"),
        (
            b"1000000000000 1\n",
            "line 1, column 1: expected 1 <= h, w <= 1000, found h = 1000000000000",
        ),
        (
            huge.as_bytes(),
            "line 1, column 1: expected h, found a number of 5000 digits, which is out of bounds",
        ),
        (b"1 1\n\xff\xfe\x00", "line 2, column 1: expected text, found binary data"),
        (b"1 \x1b[2J", "line 1, column 3: expected an integer (w), found `\\x1b[2J`"),
    ];
    for (bytes, expected) in refusals {
        assert_eq!(beans().read(bytes).unwrap_err().to_string(), *expected);
    }
}

#[test]
fn each_kind_of_constraint_points_at_the_value_that_breaks_it() {
    let n = "1 <= n <= 9";
    let breaches: &[(&str, &[&str], &str, &str)] = &[
        (
            "a b",
            &["1 <= a <= b <= 9"],
            "5 3",
            "column 3: expected 1 <= a <= b <= 9, found a = 5, b = 3",
        ),
        (
            "n\np[n]",
            &[n, "1 <= p <= i"],
            "3\n1 3 1",
            "line 2, column 3: expected 1 <= p <= i, found p = 3, i = 2",
        ),
        ("n\na[n]", &[n, "1 <= a <= 9", "distinct(a)"], "3\n4 5 4", "column 5: expected distinct"),
        ("n\na[n]", &[n, "1 <= a <= 9", "sorted(a)"], "3\n4 3 5", "column 3: expected sorted(a)"),
        ("n\np = permutation(n)", &[n], "2\n1 1", "column 3: expected distinct"),
        ("n\np = permutation(n)", &[n], "2\n1 3", "column 3: p is a permutation"),
        ("n\ne = tree(n)", &[n], "4\n1 2\n2 1\n3 4", "line 3, column 1: expected no cycle"),
        ("n\ne = tree(n)", &[n], "2\n0 1", "expected a vertex from 1 to 2, found 0"),
        ("n m\ne = graph(n, m)", &[n], "3 2\n1 2\n2 1", "line 3, column 1: expected a new edge"),
        ("n m\ne = graph(n, m)", &[n], "3 1\n2 2", "expected two different vertices"),
        ("n m\ne = graph(n, m, connected)", &[n], "4 3\n1 2\n2 3\n1 3", "found 2 parts"),
        (
            "n m\ne = graph(n, m, directed, acyclic)",
            &[n],
            "3 3\n1 2\n2 3\n3 1",
            "expected no cycle",
        ),
        ("s = string(2..3, \"a\")", &[], "aaaa", "the length of s is out of its range"),
        ("tests t\nn", &["1 <= t <= 2", n], "3\n1\n1\n1", "line 1, column 1: expected 1 <= t <= 2"),
        (
            "tests t\nn",
            &["t <= 2", n, "sum(n) <= 9"],
            "2\n5\n5",
            "line 3, column 1: expected sum(n) <= 9, found the sum = 10",
        ),
    ];
    for (input, constraints, text, expected) in breaches {
        let error = format(input, constraints).read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(expected), "{input:?}: {error}");
    }
}

#[test]
fn a_header_that_promises_a_trillion_rows_costs_nothing() {
    let rows = format("n w\nrepeat n: a[w]", &["0 <= n, w <= 10^12", "0 <= a <= 1"]);
    assert!(
        rows.read(b"1000000000000 1000000000000\n1")
            .unwrap_err()
            .to_string()
            .contains("found the end")
    );
    assert!(rows.read(b"1000000000000 0").unwrap_err().to_string().contains("empty rows"));
    let sparse = format("n m\ne = graph(n, m, directed, acyclic)", &["1 <= n <= 10^12", "m <= 9"]);
    assert_eq!(read(&sparse, "1000000000000 1 / 1 1000000000000").len(), 1);
}

#[test]
fn no_text_makes_a_reader_panic_and_what_it_accepts_is_valid() {
    let formats = formats();
    proptest!(seeded(300), |(text in "([0-9]{1,2}|-1|[.#RBa]{1,3}|\u{a0}|é)([ \n]([0-4]|[.#RBa]{1,2})){0,12}")| {
        for format in &formats {
            prop_assert!(format.read(text.as_bytes()).iter().all(|cases| format.allows(cases)));
        }
    });
}

#[test]
fn one_bad_value_is_found_in_a_long_list() {
    let text = |odd_one: i64| format!("{}{odd_one} 5", "5 ".repeat(98));
    for constraint in ["a <= 8", "a != 9", "0 / (a - 9) == 0", "a + i < 108", "a % 3 > 0"] {
        let format = format("a[100]", &["1 <= a <= 20", constraint]);
        assert!(format.read(text(8).as_bytes()).is_ok(), "{constraint}");
        assert!(format.read(text(9).as_bytes()).is_err(), "{constraint}");
    }
}
