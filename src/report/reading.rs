//! What was made of a statement or of samples, for people.

use super::out::{CAUTION, label, paint};
use crate::problem::Doubts;
use crate::statement::{Reading, shown_sentence};
use crate::text::escape_line;

/// The format in a few lines.
pub fn format(reading: &Reading) -> String {
    let mut lines: Vec<String> = reading.input.lines().map(str::to_owned).collect();
    lines.extend((!reading.constraints.is_empty()).then(|| reading.constraints.join("; ")));
    lines.iter().map(|line| format!("  {}", escape_line(line))).collect::<Vec<_>>().join("\n")
}

/// What a person has to look at before trusting a written file.
pub fn to_check(reading: &Reading) -> String {
    let item = |name: &str, text: &String| format!("  {}", label(name, &shown_sentence(text)));
    let mut items: Vec<String> =
        reading.unread.iter().map(|it| item("not in the format", it)).collect();
    items.extend(reading.assumed.iter().map(|it| item("assumed", it)));
    items.extend(reading.judging.many_answers.iter().map(|it| item("needs a checker", it)));
    if items.is_empty() {
        return "Every constraint in the statement was read, and nothing was guessed.".to_owned();
    }
    format!(
        "{}\n{}",
        paint(CAUTION, "Check these, which are comments in the file too:"),
        items.join("\n")
    )
}

pub(super) fn beside_a_finding(doubts: &Doubts) -> Vec<String> {
    let unread =
        doubts.unread.iter().map(|it| label("check that this input obeys", &shown_sentence(it)));
    let assumed = doubts.assumed.iter().map(|it| label("assumed", &shown_sentence(it)));
    unread.chain(assumed).collect()
}
