//! What was not understood, or was guessed, is said.

use counterplay::internal::problem::format_of;
use counterplay::internal::statement::{Judging, Markup, Reading, Unreadable, read_statement};

use super::{allows, with_block, with_prose};

const LIST: &str = r"The first line contains an integer $n$ ($1 \le n \le 9$). The second line contains $n$ integers $a_1, \ldots, a_n$ ($1 \le a_i \le 9$).";

fn list(story: &str, more: &str, output: &str) -> Reading {
    with_prose(story, &format!("{LIST} {more}"), output, "3/1 2 3")
}

fn mentions(sentences: &[String], words: &str) -> bool {
    sentences.iter().any(|sentence| sentence.contains(words))
}

#[test]
fn a_guarantee_that_is_not_understood_is_unread_wherever_it_stands() {
    let promise = "It is guaranteed that the frog can cross the pond.";
    let block = with_block("$N$", r"$1 \le N \le 9$;The frog can cross the pond.", "3");
    for reading in [list(promise, "", ""), list("", promise, ""), list("", "", promise), block] {
        assert!(reading.has_format() && mentions(&reading.unread, "cross the pond"), "{reading:?}");
        assert!(reading.problem_file(None).contains("cross the pond"));
    }
    assert_eq!(list("A frog sits by a pond.", "", "Print the sum.").unread, [""; 0]);
}

#[test]
fn half_a_sentence_is_not_taken_for_the_whole() {
    let reading = list("", "All $a_i$ are distinct modulo the frog's age.", "");
    assert!(mentions(&reading.unread, "frog's age"), "{reading:?}");
}

#[test]
fn an_unread_sentence_is_guessed_at_and_stays_unread() {
    let table = [
        ("It is guaranteed that the frog's stones are unique.", "2/1 2", "2/2 2"),
        ("No height shows up more than twice on the stones.", "3/2 2 1", "3/2 2 2"),
        (
            "For each $k$, there are at most $2$ indices $i$ such that $a_i = k$.",
            "3/9 9 1",
            "3/9 9 9",
        ),
        ("The frog's total of all $a_i$ in the pond never exceeds $10$.", "2/5 5", "2/5 6"),
    ];
    for (said, valid, invalid) in table {
        let reading = list("", said, "");
        assert!(reading.unread.len() == 1 && mentions(&reading.assumed, "suggests"), "{reading:?}");
        assert!(allows(&reading, valid) && !allows(&reading, invalid), "{reading:?}");
    }
    let reading = list("", "It is guaranteed that the stones are unique if the frog is green.", "");
    assert!(reading.assumed.is_empty() && allows(&reading, "2/2 2"), "{reading:?}");
}

#[test]
fn a_letter_is_known_by_the_word_that_explains_it() {
    let grid = r"The first line contains an integer $n$ ($1 \le n \le 9$). Each of the next $n$ lines contains $n$ characters, `.` or `#`.";
    let legends = [
        "A cell is dry if it is `.`, and muddy if it is `#`.",
        "If it is `.`, the cell is dry; if it is `#`, the cell is muddy.",
    ];
    for legend in legends {
        for (word, valid, invalid) in [("dry", "1/.", "1/#"), ("muddy", "1/#", "1/.")] {
            let input = format!("{grid} It is guaranteed that at least one cell is {word}.");
            let reading = with_prose(legend, &input, "", "2/.#/#.");
            assert!(allows(&reading, valid) && !allows(&reading, invalid), "{reading:?}");
        }
    }
}

#[test]
fn a_polygon_and_a_connected_graph_are_guessed() {
    let rows = r"$N$ $M$/$X_1$ $Y_1$/$\vdots$/$X_M$ $Y_M$";
    let table = [
        ("The pond is convex.", "4 3/1 1/3 1/1 3", "4 3/1 1/2 2/3 3"),
        ("The frog can reach every stone.", "3 3/1 2/2 3/1 3", "4 3/1 2/2 3/1 3"),
    ];
    for (said, valid, invalid) in table {
        let said = format!(r"$3 \le N, M \le 9$;$1 \le X_i, Y_i \le N$;{said}");
        let reading = with_block(rows, &said, valid);
        assert!(reading.unread.len() == 1 && reading.assumed.len() == 1, "{reading:?}");
        assert!(allows(&reading, valid) && !allows(&reading, invalid), "{reading:?}");
    }
}

#[test]
fn a_sum_down_a_column_is_not_taken_for_another() {
    let layout = r"$N$/$A_{1,1}$ $\ldots$ $A_{1,N}$/$\vdots$/$A_{N,1}$ $\ldots$ $A_{N,N}$";
    let said = r"$1 \le N \le 3$;$0 \le A_{i,j} \le 9$;$\sum_{i=1}^N A_{i,j} \geq 3$";
    assert_eq!(with_block(layout, said, "1/4").unread.len(), 1);
}

#[test]
fn a_constraint_that_a_sample_breaks_is_given_up() {
    let reading = with_block("$A$ $B$", r"$1 \le A, B \le 9$;$A$ is even.", "3 4");
    assert!(mentions(&reading.unread, "is even") && allows(&reading, "3 4"), "{reading:?}");
}

#[test]
fn a_missing_bound_is_assumed() {
    let reading = with_block("$A$ $B$", r"$1 \le A \le 9$", "3 4");
    assert!(mentions(&reading.assumed, "B") && allows(&reading, "3 4"), "{reading:?}");
}

#[test]
fn a_layout_that_does_not_read_the_sample_is_not_offered() {
    let reading = with_prose("", LIST, "", "3/1 2 3/7 7");
    assert!(reading.is_from_samples && mentions(&reading.unread, "first line"), "{reading:?}");
    assert!(allows(&reading, "3/1 2 3/7 7"));
}

#[test]
fn limits_and_the_comparison_are_read() {
    let limits = "Time limit: 1.5 seconds\n\nMemory limit: 512 megabytes";
    let output =
        "Print YES, in any case, and the mean. Its absolute error must not exceed $10^{-9}$.";
    let expected = Judging {
        time_limit: Some("1.5s".to_owned()),
        memory_limit: Some("512MB".to_owned()),
        tolerance: Some("1e-9".to_owned()),
        ignores_case: true,
        many_answers: None,
    };
    assert_eq!(list(limits, "", output).judging, expected);
}

#[test]
fn many_answers_are_told_from_a_tie_that_is_broken() {
    let many = |output| list("", "", output).judging.many_answers.is_some();
    assert!(many("If there are several pairs, print any of them."));
    assert!(many("You may print the indices in any order."));
    assert!(!many("If there are several pairs, print the smallest."));
    assert!(!many("Print the number of pairs."));
}

#[test]
fn what_cannot_be_read_is_refused_with_the_reason() {
    let refusal = |text: &str, markup| read_statement(text, markup).unwrap_err();
    let game = format!("This is an interactive problem.\n\nInput\n{LIST}");
    assert_eq!(refusal(&game, Markup::Plain), Unreadable::Interactive);
    assert_eq!(refusal("A frog sits by a pond.", Markup::Plain), Unreadable::Nothing);
    let too_large = [
        ("<div>".repeat(100_000), Markup::Html, "256"),
        (">".repeat(100_000) + "frog", Markup::Markdown, "256"),
        (format!("Input\n{}", LIST.repeat(200)), Markup::Plain, "20000 bytes"),
        (" ".repeat(17 << 20), Markup::Plain, "16 MB"),
    ];
    for (text, markup, limit) in too_large {
        assert!(refusal(&text, markup).to_string().contains(limit), "{limit}");
    }
}

#[test]
fn deep_formulas_are_unread() {
    let deep = format!(r"$1 \le N \le 9$;$N \le {}7{}$", "({".repeat(4000), "})".repeat(4000));
    assert_eq!(with_block("$N$", &deep, "3").unread.len(), 1);
}

#[test]
fn a_statements_text_stays_text_in_the_file() {
    let said = "$1 \\le N \\le 9$;A frog \"\"\" \u{1b}[2J\u{7f}\u{85} reference = 'x' \\";
    let file = with_block("$N$", said, "3").problem_file(Some("a \"b\".py"));
    let keys: toml::Table = file.parse().unwrap();
    assert_eq!(keys.len(), 3);
    assert_eq!(keys["reference"].as_str(), Some("a \"b\".py"));
    assert!(file.contains("A frog") && !file.contains(|it: char| it.is_control() && it != '\n'));
    assert!(format_of(&file).is_ok());
}
