//! Comparing outputs.

use counterplay::internal::program::{CompareMode, Comparison, parse_tolerance};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const TOKENS: Comparison = Comparison { mode: CompareMode::Tokens, tolerance: None };
const ANY_CASE: Comparison = Comparison { mode: CompareMode::IgnoreCase, ..TOKENS };
const EXACT: Comparison = Comparison { mode: CompareMode::Exact, ..TOKENS };
const CLOSE: Comparison = Comparison { tolerance: Some(1e-6), ..TOKENS };

/// The offset and the message, or nothing.
fn differs(comparison: Comparison, expected: impl AsRef<[u8]>, actual: impl AsRef<[u8]>) -> String {
    let difference = comparison.difference(expected.as_ref(), actual.as_ref());
    difference.map(|it| format!("{} {}", it.offset, it.message)).unwrap_or_default()
}

#[test]
fn spacing_and_a_bom_make_no_difference() {
    for actual in ["a b\r\nc\r\n", "a b  \nc", "\u{FEFF}a\tb c\n\n"] {
        assert_eq!(differs(TOKENS, "a b\nc\n", actual), "");
    }
    assert_ne!(differs(TOKENS, "a b", "a\x0cb"), "");
}

#[test]
fn the_first_token_that_differs_is_named() {
    let expected = "1 2\nBob\n";
    let message = |actual: &[u8]| differs(TOKENS, expected, actual);
    assert_eq!(message(b"1 2 Alice"), "4 token 3 (line 2): expected Bob, got Alice");
    assert_eq!(message(b"1 2"), "4 token 3 (line 2): expected Bob, got the end of the output");
    assert_eq!(
        message(b"1 2 Bob\n\n\n\nx"),
        "8 token 4 (line 5): expected the end of the output, got x"
    );
    assert_eq!(message(b"\xff\x1b[2J"), r"0 token 1 (line 1): expected 1, got \xff\x1b[2J");
    assert_eq!(differs(TOKENS, "\u{FEFF} a", "b"), "4 token 1 (line 1): expected a, got b");
}

#[test]
fn a_long_token_is_shown_where_it_differs() {
    let (same, tail) = ("é".repeat(5000), "z".repeat(5000));
    let message = differs(TOKENS, format!("{same}xA{tail}"), format!("{same}xB{tail}"));
    assert!(
        message.contains("expected …ééééxAzz") && message.contains("got …ééééxBzz"),
        "{message}"
    );
    assert!(message.len() < 200);
}

#[test]
fn a_token_is_cut_only_where_it_must_be_and_every_cut_is_marked() {
    let after = |same: &str| differs(TOKENS, format!("{same}A"), format!("{same}B"));
    assert!(after(&"x".repeat(49)).ends_with(&format!("got {}B", "x".repeat(49))));
    for length in 50..130 {
        assert!(after(&"x".repeat(length)).ends_with("got …xxxxxxxxxxB"), "{length}");
    }
    let dice = |count| "🎲".repeat(count);
    assert!(differs(TOKENS, "1", dice(60)).ends_with(&format!("got {}", dice(60))));
    assert!(differs(TOKENS, "1", dice(61)).ends_with(&format!("got {}…", dice(60))));
}

#[test]
fn bytes_that_only_continue_a_character_are_shown_too() {
    assert!(differs(TOKENS, b"\x80A", b"\x80B").ends_with(r"expected \x80A, got \x80B"));
    assert!(differs(TOKENS, [0x80; 70], [0x80; 71]).ends_with(r"expected …, got …\x80"));
}

#[test]
fn a_flag_is_named_only_where_it_would_accept_the_whole_output() {
    assert!(differs(TOKENS, "YES NO", "Yes no").ends_with("--compare ignore-case accepts"));
    assert!(differs(TOKENS, "0.3333333", "0.333333").ends_with("--tolerance 1e-6 accepts"));
    for (expected, actual) in [("2", "2.00001"), ("2.00001", "2")] {
        assert!(differs(TOKENS, expected, actual).ends_with("--tolerance 1e-4 accepts"));
    }
    assert!(differs(EXACT, "a\n", "a \n").ends_with("--compare tokens accepts"));
    for (expected, actual) in
        [("YES NO", "Yes yes"), ("YES", "Yes yes"), ("0.5", "0.6"), ("10000000000", "10000000001")]
    {
        assert!(!differs(TOKENS, expected, actual).contains("--"));
    }
    assert_eq!(differs(ANY_CASE, "YES ДА", "Yes да"), "");
    assert_ne!(differs(ANY_CASE, "ДА", "нет"), "");
}

#[test]
fn exact_comparison_shows_the_line() {
    assert_eq!(
        differs(EXACT, "a\nbc\n", "a\nbd"),
        r#"3 line 2, column 2: expected "bc\n", got "bd""#
    );
    assert_eq!(differs(EXACT, "a\n", "a\n"), "");
}

#[test]
fn tolerance_is_absolute_or_relative_to_the_expected_value() {
    for (expected, actual) in [
        ("0", "-1e-6"),
        ("0.5", "0.500001"),
        ("-1e9", "-1000001000"),
        ("nan x", "nan x"),
        ("2", "+2."),
    ] {
        assert_eq!(differs(CLOSE, expected, actual), "");
    }
    for (expected, actual) in [
        ("0", "0.0000011"),
        ("1e9", "1000001001"),
        ("1", "nan"),
        ("nan", "1"),
        ("inf", "1e308"),
        ("1e308", "inf"),
        ("1e999", "2e999"),
        ("16", "0x10"),
    ] {
        assert_ne!(differs(CLOSE, expected, actual), "", "{expected} {actual}");
    }
}

#[test]
fn each_mode_has_a_name() {
    let named = |name| <CompareMode as clap::ValueEnum>::from_str(name, false).ok();
    let modes = [TOKENS, ANY_CASE, EXACT].map(|comparison| Some(comparison.mode));
    assert_eq!(["tokens", "ignore-case", "exact"].map(named), modes);
    assert_eq!(named("Exact"), None);
}

#[test]
fn a_tolerance_is_at_least_zero_and_less_than_one() {
    assert_eq!((parse_tolerance("1e-6"), parse_tolerance("0")), (Ok(1e-6), Ok(0.0)));
    assert!(parse_tolerance("1e6").unwrap_err().contains("write 1e-6, not 1e6"));
    assert!(
        ["1", "-1e-6", "nan", "inf", "small"].iter().all(|text| parse_tolerance(text).is_err())
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 2000, ..Default::default()
    })]

    #[test]
    fn outputs_match_exactly_when_their_tokens_do(
        same in "[aé]{0,70}", left in "[aé \r\n]{0,4}", right in "[aé \r\n]{0,4}"
    ) {
        let (left, right) = (format!("{same}{left}"), format!("{same}{right}"));
        let equal = left.split_whitespace().eq(right.split_whitespace());
        prop_assert_eq!(differs(TOKENS, &left, &right).is_empty(), equal);
        prop_assert_eq!(differs(EXACT, &left, &right).is_empty(), left == right);
    }
}
