//! Changes to a source text that remember where each part of the result came from.

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub struct Edit {
    /// The bytes to replace, which may be none.
    pub old: Range<usize>,
    pub new: String,
    /// What an error in the new text should point at.
    pub origin: Range<usize>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct EditedText {
    pub text: String,
    /// In the order of the text.
    patches: Vec<Patch>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Patch {
    new: Range<usize>,
    old_end: usize,
    origin: Range<usize>,
}

impl EditedText {
    /// The edits must not overlap. Insertions at one place keep their order.
    pub fn new(source: &str, mut edits: Vec<Edit>) -> Self {
        edits.sort_by_key(|edit| (edit.old.start, edit.old.end));
        let mut text = String::new();
        let mut patches = Vec::new();
        let mut copied = 0;
        for Edit { old, new, origin } in edits {
            text.push_str(&source[copied..old.start]);
            let start = text.len();
            text.push_str(&new);
            patches.push(Patch { new: start..text.len(), old_end: old.end, origin });
            copied = old.end;
        }
        text.push_str(&source[copied..]);
        EditedText { text, patches }
    }

    /// The part of the source that these bytes of the text stand for.
    pub fn origin(&self, span: Range<usize>) -> Range<usize> {
        let start = self.origin_of_byte(span.start).start;
        if span.is_empty() {
            return start..start;
        }
        start..self.origin_of_byte(span.end - 1).end
    }

    fn origin_of_byte(&self, at: usize) -> Range<usize> {
        let old = match self.patches.iter().rfind(|patch| patch.new.start <= at) {
            Some(patch) if patch.new.contains(&at) => return patch.origin.clone(),
            Some(patch) => patch.old_end + (at - patch.new.end),
            None => at,
        };
        old..old + 1
    }
}
