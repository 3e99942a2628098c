//! One statement in every form in which it is saved or copied.
//!
//! `browser/` has it as Chromium gives it once each library has drawn the formulas: the page's body,
//! and the clipboard after Ctrl-A.

use counterplay::internal::case_files::Sample;
use counterplay::internal::statement::{Markup, Reading, read_statement};

const MARKDOWN: &str = r"**Constraints**

* $1 \le N \le 2 \cdot 10^5$
* $A_i \ne 7$
* $0 \le A_i \le 10^9$

# Input

```
N
A_1 ... A_N
```

# Sample Input 1

    2
    4 5

# Sample Output 1

    9
";

const TYPED: &str = "Input Format:\nN\nA_1 A_2 ... A_N\n\nConstraints:\n1 <= N <= 2*10^5\nA_i != 7\n\
                     0 <= A_i <= 1,000,000,000\n\nSample Input:\n2\n4 5\n\nSample Output:\n9\n";

const TWO_LANGUAGES: &str = r#"<head><title>Input</title><script>let a = "<h3>Input</h3>";</script></head>
<nav><h3>Constraints</h3></nav>
<span class="lang-en"><h3>Constraints</h3><ul><li><var>1 \leq N \leq 2 \times 10^5</var><li><var>A_i \neq 7</var>
<li><var>0 &le; A_i &le; 10^9</var></ul>
<h3>Input</h3><pre><var>N</var>
<var>A_1</var> <var>\dots</var> <var>A_N</var></pre>
<h3>Sample Input 1 <span class="btn-copy">Copy</span></h3><pre>2
4 5</pre><h3>Sample Output 1</h3><pre>9</pre></span>
<span class="lang-ja"><h3>制約</h3><ul><li><var>N</var> は小さい</ul><h3>入力例 1</h3><pre>2
4 5</pre></span>"#;

fn read(text: &str, markup: Markup) -> Reading {
    let reading = read_statement(text, markup).unwrap();
    assert_eq!(reading.input, "N\nA[N]\n", "{text}");
    assert_eq!(reading.samples, [Sample::new("2\n4 5", Some("9"))], "{text}");
    assert_eq!(reading.unread, [""; 0], "{text}");
    let allows = |input| super::allows(&reading, input);
    assert!(allows("1/1000000000") && !allows("1/1000000001") && !allows("1/7"), "{reading:?}");
    assert!(reading.constraints.contains(&"1 <= N <= 2*10^5".to_owned()), "{reading:?}");
    reading
}

#[test]
fn a_page_that_keeps_its_formulas_needs_no_guess() {
    let pages = [
        (MARKDOWN, Markup::Markdown),
        (TYPED, Markup::Plain),
        (TWO_LANGUAGES, Markup::Html),
        (include_str!("browser/katex.html"), Markup::Html),
        (include_str!("browser/mathjax2.html"), Markup::Html),
        (include_str!("browser/mathjax3.html"), Markup::Html),
        (include_str!("browser/katex.txt"), Markup::Plain),
    ];
    for (text, markup) in pages {
        for text in [text.to_owned(), text.replace('\n', "\r\n")] {
            assert_eq!(read(&text, markup).assumed, [""; 0], "{text}");
        }
    }
}

#[test]
fn an_exponent_that_copying_lost_is_restored_and_listed() {
    let assumed = read(include_str!("browser/mathjax2.txt"), Markup::Plain).assumed;
    assert!(assumed.iter().any(|it| it.starts_with("109 is 10^9")), "{assumed:?}");
}

#[test]
fn a_copy_with_no_formulas_is_not_taken_for_exact() {
    let reading = read_statement(include_str!("browser/mathjax3.txt"), Markup::Plain).unwrap();
    assert!(reading.is_from_samples && !reading.assumed.is_empty(), "{reading:?}");
}

#[test]
fn an_answer_keeps_its_lines_when_they_end_in_spaces() {
    let text =
        TYPED.replace("Output:\n9\n", "Output:\nYes\nNo\nThe frog is late.").replace('\n', " \n");
    let answer = read_statement(&text, Markup::Plain).unwrap().samples.remove(0).answer;
    assert_eq!(answer.unwrap().split_whitespace().collect::<Vec<_>>(), ["Yes", "No"]);
}
