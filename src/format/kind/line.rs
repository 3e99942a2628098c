//! `line(1..100, "a-z ")`: a whole line, or the rest of one, spaces included.

use super::string::{Expectation, Spelling, alphabet, declare_letters, length};
use super::{Known, Placement};
use crate::format::read::{Read, Reader};

pub(super) const LINE: Known = Known {
    name: "line",
    usage: "`line(1..100, \"a-z \")`",
    placement: Placement::RestOfLine,
    declare: |declarer, name, arguments| {
        let length = length(declarer, name, arguments)?;
        Ok(declare_letters(declarer, name, length, alphabet(arguments, true)?, Line))
    },
};

#[derive(Debug)]
struct Line;

impl Spelling for Line {
    const NAME: &'static str = "line";
    fn read(&self, reader: &mut Reader, expected: &Expectation) -> Read<String> {
        let takes_spaces = expected.is_known[usize::from(b' ')];
        let Some(mut text) = reader.rest_of_line(takes_spaces) else {
            return Err(reader.unexpected(&expected.describe(), None));
        };
        // Spaces past a known length are an editor's.
        if let Some(length) = expected.length.filter(|length| text.trim_end().len() <= *length) {
            text = text.get(..length).unwrap_or(text);
        }
        expected.check_letters(reader, text)?;
        expected.check_length(reader, text)?;
        Ok(text.to_owned())
    }
}
