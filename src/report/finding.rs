//! One finding, for people.

use std::path::PathBuf;

use super::out::{BAD, LABEL, label, paint};
use super::{path_word, reading};
use crate::finding::{Finding, Method, keep_whole};
use crate::judge::Setup;
use crate::program::Verdict;
use crate::text::shown;
use crate::text::units::{counted, grouped};
use crate::text::{Excerpt, escape, excerpt, shell_word};

/// `WA: test 2 of 2, token 1: expected Bob, got Alice`, without colour.
pub fn headline(finding: &Finding) -> String {
    let failure = &finding.failure;
    let test = failure
        .test
        .filter(|_| finding.tests > 1)
        .map_or(String::new(), |test| format!("test {} of {}, ", test + 1, finding.tests));
    let flaky = if finding.second_output.is_some() { " (flaky)" } else { "" };
    format!("{}{flaky}: {test}{}", failure.verdict, failure.reason)
}

/// The part of a text around byte `focus`, and where the whole is if that is not all. `stored`
/// already holds it, if set.
fn section(title: &str, text: &[u8], focus: usize, stored: Option<PathBuf>) -> String {
    let Excerpt { text: part, is_whole } = excerpt(text, focus);
    let mut section = format!("{}\n{part}", paint(LABEL, format!("{title}:")));
    if !is_whole
        && let Some(path) = stored.filter(|path| path.is_file()).or_else(|| keep_whole(text))
    {
        section += &format!("\n  (in part; the whole is in {})", shown(&path));
    }
    section
}

/// Text that is already escaped, and of bounded length.
fn quotation(title: &str, text: &str) -> String {
    let indented: Vec<String> = text.trim_end().lines().map(|line| format!("  {line}")).collect();
    format!("{}\n{}", paint(LABEL, format!("{title}:")), indented.join("\n"))
}

/// `explain` is the command that tells more about a game.
pub fn describe(setup: &Setup, finding: &Finding, explain: Option<&str>) -> String {
    let failure = &finding.failure;
    let [in_expected, in_actual] = failure.offsets.unwrap_or_default();
    let input = section("input", &finding.input, 0, finding.path.clone());
    let mut lines = vec![paint(BAD, headline(finding)), input];
    if let Some(expected) = finding.expected.as_ref().filter(|expected| expected.is_output) {
        let title = format!("expected, by {}", setup.name_of(expected.by));
        let stored = finding.path.as_ref().map(|path| path.with_extension("ans"));
        lines.push(section(&title, &expected.text, in_expected, stored));
    }
    if let Some(transcript) = &failure.transcript {
        let stored = finding.path.as_ref().map(|path| path.with_extension("interaction"));
        let stored = stored.filter(|path| std::fs::read(path).is_ok_and(|it| it == *transcript));
        let last_line = transcript.trim_ascii_end().iter().rposition(|byte| *byte == b'\n');
        let title = "transcript (< from the judge, > from the subject)";
        lines.push(section(title, transcript, last_line.map_or(0, |end| end + 1), stored));
    } else if failure.verdict == Verdict::WA || !failure.actual.is_empty() {
        lines.push(section("actual", &failure.actual, in_actual, None));
    }
    if let Some(output) = &finding.second_output {
        lines.push(section("actual, on another run", output, in_actual, None));
    }
    if let Some(message) = &failure.checker_message {
        lines.push(quotation(
            if setup.is_interactive() { "the judge" } else { "the checker" },
            message,
        ));
    }
    if !failure.stderr.trim().is_empty() {
        lines.push(quotation("stderr", &failure.stderr));
    }
    if finding.second_output.is_some() {
        lines.push(label(
            "note",
            "the same input gave different outputs; look for uninitialised memory or randomness",
        ));
    }
    if finding.each_passes_alone {
        lines.push(label(
            "note",
            "each test passes alone, so something carries over from one test to the next",
        ));
    }
    lines.extend(finding.notes.iter().map(|note| label("note", note)));
    lines.extend(setup.doubts().into_iter().flat_map(reading::beside_a_finding));
    lines.extend(shrinking(finding));
    if let Some(why) = &finding.why {
        lines.push(label("why", &escape(why).replace('\n', "\n  ")));
        lines.extend(
            explain
                .and_then(|explain| explain_command(explain, finding))
                .map(|command| label("more", &command)),
        );
    }
    lines.join("\n")
}

fn shrinking(finding: &Finding) -> Option<String> {
    let shrinking = finding.shrinking.as_ref()?;
    let (from, to) = (counted(shrinking.from as u64, "byte"), grouped(finding.input.len() as u64));
    let how = match shrinking.method {
        Method::Edits => format!("in {}", counted(shrinking.tries, "step")),
        Method::Draws => {
            format!("in {} on the generator's draws", counted(shrinking.tries, "step"))
        }
        Method::Seeds => format!("by trying {}", counted(shrinking.tries, "more seed")),
        Method::Halves => "by halving the hack".to_owned(),
    };
    match shrinking.finished {
        true if shrinking.from == finding.input.len() => None,
        true => Some(label("shrunk", &format!("from {from} to {to}, {how}"))),
        false => Some(label(
            "shrunk",
            &format!(
                "from {from} to {to}, until --shrink-time ran out or the run was stopped; a smaller input may fail too"
            ),
        )),
    }
}

fn explain_command(explain: &str, finding: &Finding) -> Option<String> {
    match &finding.path {
        Some(path) => Some(format!("{explain} {}", path_word(path))),
        None if finding.input.len() <= 200 => {
            let one_line = String::from_utf8_lossy(finding.input.trim_ascii()).replace('\n', " ");
            Some(format!("printf %s {} | {explain}", shell_word(one_line)))
        }
        None => Some(format!("{explain} {}", path_word(keep_whole(&finding.input)?))),
    }
}
