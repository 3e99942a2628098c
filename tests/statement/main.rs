//! Statements and samples to formats. Every statement here was written for these tests.

mod documents;
mod honesty;
mod layouts;
mod phrases;
mod samples;

use counterplay::internal::format::Format;
use counterplay::internal::statement::{Markup, Reading, read_statement};

/// In AtCoder's manner. Lines end at `/`, and constraints at `;`.
fn with_block(layout: &str, constraints: &str, sample: &str) -> Reading {
    let items: String = constraints.split(';').map(|it| format!("<li>{it}</li>")).collect();
    let (layout, sample) = (lines(layout), lines(sample));
    let page = format!(
        "<h3>Constraints</h3><ul>{items}</ul><h3>Input</h3><pre>{layout}</pre>\
         <h3>Sample Input 1</h3><pre>{sample}</pre><h3>Sample Output 1</h3><pre>0</pre>"
    );
    read_statement(&page, Markup::Html).unwrap()
}

/// In Codeforces's manner.
fn with_prose(story: &str, input: &str, output: &str, sample: &str) -> Reading {
    let sample = lines(sample);
    let page = format!(
        "{story}\n\n## Input\n\n{input}\n\n## Output\n\n{output}\n\n\
         ```input1\n{sample}```\n\n```output1\n0\n```\n"
    );
    read_statement(&page, Markup::Markdown).unwrap()
}

fn lines(text: &str) -> String {
    text.replace('/', "\n") + "\n"
}

fn allows(reading: &Reading, input: &str) -> bool {
    let constraints: Vec<&str> = reading.constraints.iter().map(String::as_str).collect();
    let (format, _) = Format::new(&reading.input, &constraints).unwrap();
    format.read(lines(input).as_bytes()).is_ok()
}

/// What is wrong with a reading that should have no doubts. Inputs end at `|`.
fn faults(reading: &Reading, valid: &str, invalid: &str) -> Option<String> {
    let is_exact = reading.has_format()
        && reading.unread.is_empty()
        && reading.assumed.is_empty()
        && valid.split('|').all(|input| allows(reading, input))
        && !invalid.split('|').any(|input| allows(reading, input));
    (!is_exact).then(|| format!("{valid} but not {invalid}: {reading:?}"))
}

fn assert_none(faults: impl IntoIterator<Item = Option<String>>) {
    let faults: Vec<String> = faults.into_iter().flatten().collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

/// The first of some inputs, which a statement shows.
fn first(inputs: &str) -> &str {
    inputs.split('|').next().unwrap()
}
