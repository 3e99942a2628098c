//! The right answer to an input, and who says so.

use crate::program::Start;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Authority {
    Reference,
    Trusted,
    Stored,
    /// An interactor or a hook of the rules, which needs no answer.
    Judge,
}

#[derive(Debug, Clone)]
pub struct Expected {
    pub text: Vec<u8>,
    pub by: Authority,
    /// How the program that printed it was started, until a plain start has repeated it.
    pub unconfirmed: Option<Start>,
    /// A stored answer's bytes before they were cleaned. An exact comparison accepts them too.
    pub as_saved: Option<Vec<u8>>,
    /// False where it only shows that the input can be judged, and no program is to print it.
    pub is_output: bool,
    /// Where each test's answer ends, if that is known.
    ends: Vec<usize>,
}

impl Expected {
    pub fn new(text: Vec<u8>, by: Authority, tests: usize) -> Expected {
        let lines =
            || text.iter().enumerate().filter(|(_, byte)| **byte == b'\n').map(|(at, _)| at + 1);
        let ends = match tests {
            1 => vec![text.len()],
            _ if lines().count() == tests => lines().collect(),
            _ => Vec::new(),
        };
        Expected { text, by, unconfirmed: None, as_saved: None, is_output: true, ends }
    }

    pub(super) fn of_judge() -> Expected {
        Expected { by: Authority::Judge, is_output: false, ..Expected::of_reference([""; 0]) }
    }

    pub fn output(&self) -> Option<&[u8]> {
        self.is_output.then_some(&self.text)
    }

    /// From one answer for each test, without its last line feed.
    pub fn of_reference(answers: impl IntoIterator<Item: AsRef<[u8]>>) -> Expected {
        let (mut text, mut ends) = (Vec::new(), Vec::new());
        for answer in answers {
            text.extend_from_slice(answer.as_ref());
            text.push(b'\n');
            ends.push(text.len());
        }
        let by = Authority::Reference;
        Expected { text, by, unconfirmed: None, as_saved: None, is_output: true, ends }
    }

    /// Whether the text can be told apart into each test's answer.
    pub fn is_split(&self) -> bool {
        !self.ends.is_empty()
    }

    /// Each test's answer, or nothing unless [`Expected::is_split`].
    pub fn answers(&self) -> impl Iterator<Item = &[u8]> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, end)| self.text[start..*end].trim_ascii())
    }

    /// The test whose answer holds this byte of the text.
    pub(super) fn test_at(&self, offset: usize) -> Option<usize> {
        let last = self.ends.len().checked_sub(1)?;
        Some(self.ends.partition_point(|end| *end <= offset).min(last))
    }
}
