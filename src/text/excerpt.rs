//! The part of a text that is worth showing.

use super::units::counted;
use super::{clip, escape};

/// A text within both of these fits on a screen, and is shown whole.
const WHOLE_LINES: usize = 50;
const WHOLE_BYTES: usize = 2000;
/// Of a longer one, this many lines and columns are shown.
const LINES: usize = 12;
const COLUMNS: usize = 100;

pub struct Excerpt {
    /// Escaped and indented.
    pub text: String,
    pub is_whole: bool,
}

/// The lines around byte `focus`, and of its own line the columns around it.
pub fn excerpt(bytes: &[u8], focus: usize) -> Excerpt {
    if bytes.is_empty() {
        return Excerpt { text: "  (nothing)".to_owned(), is_whole: true };
    }
    let bytes = bytes.strip_suffix(b"\n").unwrap_or(bytes);
    let lines = bytes.split(|byte| *byte == b'\n');
    let count = lines.clone().count();
    if count <= WHOLE_LINES && bytes.len() <= WHOLE_BYTES {
        let shown: Vec<String> = lines.map(|line| format!("  {}", escape(line))).collect();
        return Excerpt { text: shown.join("\n"), is_whole: true };
    }
    let before = &bytes[..focus.min(bytes.len())];
    let row = before.iter().filter(|byte| **byte == b'\n').count();
    let column = before.iter().rev().take_while(|byte| **byte != b'\n').count();
    let first = row.saturating_sub(LINES / 2).min(count.saturating_sub(LINES));

    let mut shown = Vec::new();
    if first > 0 {
        shown.push(format!("  … {} before these", counted(first as u64, "line")));
    }
    for (index, line) in lines.enumerate().skip(first).take(LINES) {
        let start = if index == row && column > COLUMNS - 20 { column - COLUMNS / 2 } else { 0 };
        // A character takes up to four bytes.
        let part = escape(&line[start..line.len().min(start + 4 * COLUMNS + 1)]);
        shown.push(format!("  {}{}", if start > 0 { "…" } else { "" }, clip(&part, COLUMNS)));
    }
    if count > first + LINES {
        shown.push(format!("  … and {}", counted((count - first - LINES) as u64, "more line")));
    }
    Excerpt { text: shown.join("\n"), is_whole: false }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(count: usize, separator: &str) -> String {
        (1..=count).map(|number| format!("{number}{separator}")).collect()
    }

    #[test]
    fn a_short_text_is_shown_whole_however_it_is_broken_into_lines() {
        for text in [numbers(40, "\n"), numbers(200, " ")] {
            let shown = excerpt(text.as_bytes(), 0);
            assert!(shown.is_whole && shown.text.split_whitespace().eq(text.split_whitespace()));
        }
    }

    #[test]
    fn a_long_text_is_shown_around_the_focus() {
        let text = numbers(1000, "\n");
        let shown = excerpt(text.as_bytes(), text.find("700").unwrap());
        let lines: Vec<&str> = shown.text.lines().map(str::trim).collect();
        assert_eq!((lines[0], lines[7]), ("… 693 lines before these", "700"));
        assert_eq!((lines[13], shown.is_whole), ("… and 295 more lines", false));
    }

    #[test]
    fn a_long_line_is_shown_around_the_focus() {
        let text = numbers(5000, " ");
        let shown = excerpt(text.as_bytes(), text.find("4321").unwrap()).text;
        assert!(shown.starts_with("  …") && shown.contains("4320 4321 4322") && shown.len() < 120);
    }
}
