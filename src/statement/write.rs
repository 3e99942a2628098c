//! A reading as the `problem.toml` that a person would have written.

use super::Reading;
use crate::text::{clip, escape_line};

/// In columns.
const WIDTH: usize = 100;
/// The most characters of one sentence that are shown.
const LONGEST_SENTENCE: usize = 400;

/// Text that cannot leave its comment, whatever it holds.
fn comment(heading: &str, items: &[String]) -> String {
    let mut lines = vec![format!("# {heading}")];
    for item in items {
        lines.push("#   -".to_owned());
        for word in shown_sentence(item).split(' ') {
            if lines.last().is_some_and(|line| {
                line.chars().count() + word.chars().count() >= WIDTH && line.len() > 5
            }) {
                lines.push("#    ".to_owned());
            }
            lines.last_mut().into_iter().for_each(|line| *line += &format!(" {word}"));
        }
    }
    if items.is_empty() { String::new() } else { lines.join("\n") + "\n" }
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
        let judging = &self.judging;
        let key = |(key, value): (&str, String)| {
            format!("{key} = {}\n", if key == "tolerance" { value } else { string(&value) })
        };
        let oracle = reference.map(|program| key(("reference", program.to_owned()))).unwrap_or_else(|| {
            "# Name a brute force, or for a game its moves:\n# reference = \"brute.py\"\n# rules = \"rules.star\"\n".to_owned()
        });
        let checker = comment(
            "This needs a `checker`, or a right answer will be taken for a wrong one:",
            judging.many_answers.as_slice(),
        );
        let constraints: Vec<String> = self.constraints.iter().map(|text| string(text)).collect();
        let mut list = format!("constraints = [{}]\n", constraints.join(", "));
        if list.len() > WIDTH {
            list = format!("constraints = [\n    {},\n]\n", constraints.join(",\n    "));
        }
        let input =
            if self.input.lines().count() > 1 { &self.input } else { self.input.trim_end() };
        let format = match self.has_format() {
            true => format!("input = {}\n{}", string(input), if constraints.is_empty() { "" } else { &list }),
            false => "# No format was found that reads every sample. Write it here:\n# input = \"n\"\n# constraints = [\"1 <= n <= 100\"]\n".to_owned(),
        };
        let parts = [
            judging.keys().into_iter().map(key).collect(),
            oracle + &checker,
            format,
            comment(
                "Not in the format. Add constraints for these, or `valid` in the rules:",
                &self.unread,
            ),
            comment("Assumed:", &self.assumed),
        ];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }
}
