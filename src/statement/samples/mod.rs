//! Samples: where contestants' tools put them, and the layouts that they allow.

mod find;
mod infer;

pub use find::{samples_beside, samples_in};
pub(super) use infer::layouts;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sample {
    pub input: String,
    pub answer: Option<String>,
}

impl Sample {
    pub fn new(input: &str, answer: Option<&str>) -> Sample {
        let clean = |text: &str| {
            let lines = text.trim_matches(['\r', '\n', '\u{FEFF}']).trim_end().lines();
            lines.map(|line| line.trim_end().replace('\u{A0}', " ") + "\n").collect()
        };
        Sample { input: clean(input), answer: answer.map(clean) }
    }
}
