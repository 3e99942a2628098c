//! A reading as the `problem.toml` that a person would have written.

use super::Reading;
use crate::text::{clip, escape_line};

/// In columns.
const WIDTH: usize = 100;
/// The most characters of one sentence that are shown.
const LONGEST_SENTENCE: usize = 400;

const NO_ORACLE: &str = r#"# Name a brute force, or for a game its moves:
# reference = "brute.py"
# rules = "rules.star"
"#;
const NO_FORMAT: &str = r#"# No format was found that reads every sample. Write it here:
# input = "n"
# constraints = ["1 <= n <= 100"]
"#;

/// Text that cannot leave its comment, whatever it holds.
fn comment(heading: &str, items: &[String]) -> String {
    if items.is_empty() {
        return String::new();
    }
    let mut text = format!("# {heading}\n");
    for item in items {
        let mut line = "#   -".to_owned();
        for (at, word) in shown_sentence(item).split(' ').enumerate() {
            if at > 0 && line.chars().count() + word.chars().count() >= WIDTH {
                text += &format!("{line}\n");
                line = "#    ".to_owned();
            }
            line += &format!(" {word}");
        }
        text += &format!("{line}\n");
    }
    text
}

fn key(name: &str, value: &str) -> String {
    format!("{name} = {}\n", if name == "tolerance" { value.to_owned() } else { string(value) })
}

fn string(text: &str) -> String {
    toml::Value::from(text).to_string()
}

/// A sentence of a reading, safe to print.
pub fn shown_sentence(sentence: &str) -> String {
    escape_line(&*clip(sentence, LONGEST_SENTENCE))
}

impl Reading {
    /// `reference` is the program for that key, as the file has to name it.
    pub fn problem_file(&self, reference: Option<&str>) -> String {
        let oracle = reference.map_or(NO_ORACLE.to_owned(), |program| key("reference", program));
        let checker = comment(
            "This needs a `checker`, or `check` in the rules, or a right answer will be taken for a wrong one:",
            self.judging.many_answers.as_slice(),
        );
        let parts = [
            self.judging.keys().iter().map(|(name, value)| key(name, value)).collect(),
            oracle + &checker,
            self.format_keys(),
            comment(
                "Not in the format. Add constraints for these, or `valid` in the rules:",
                &self.unread,
            ),
            comment("Assumed:", &self.assumed),
        ];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }

    fn format_keys(&self) -> String {
        let input = match self.input.lines().count() {
            0 => return NO_FORMAT.to_owned(),
            1 => key("input", self.input.trim_end()),
            _ => key("input", &self.input),
        };
        let constraints: Vec<String> = self.constraints.iter().map(|text| string(text)).collect();
        let in_a_line = format!("constraints = [{}]\n", constraints.join(", "));
        if constraints.is_empty() {
            input
        } else if in_a_line.len() <= WIDTH {
            input + &in_a_line
        } else {
            format!("{input}constraints = [\n    {},\n]\n", constraints.join(",\n    "))
        }
    }
}
