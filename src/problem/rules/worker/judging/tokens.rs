//! The tokens of an output, or of what a subject says while it runs.

use std::rc::Rc;

use crate::problem::rules::worker::fault::{Fault, Kind};
use crate::problem::rules::worker::link::Link;
use crate::problem::rules::worker::meter;
use crate::program::{Speaker, Transcript};
use crate::text::{clip, excerpt};

/// A test on which the subject says more is not played again, to choose a reply or to explain it.
const LONGEST_RECORD: usize = 1 << 20;
const BYTES_A_UNIT: u64 = 256;
/// What each token of a subject adds to the budget, so that a long game is not a costly one.
const UNITS_A_TOKEN: u64 = 50;

#[derive(Clone)]
pub struct Tokens {
    text: Rc<Vec<u8>>,
    at: usize,
    /// Where the last token starts, and how many there have been.
    last: usize,
    count: u64,
    /// Whether a read has met the end.
    is_over: bool,
    source: Source,
}

#[derive(Clone)]
enum Source {
    Whole,
    /// What was said up to some moment. A hook that reads on is halted.
    Record,
    Subject(Box<Talk>),
}

#[derive(Clone)]
struct Talk {
    link: Link,
    /// It goes out when the judge next has to wait.
    told: Vec<u8>,
    is_last: bool,
    messages: u64,
    /// The subject's lines enter it as they are read, so that it does not depend on timing.
    transcript: Transcript,
    /// Up to which byte of the text.
    logged: usize,
    /// What has been read in this test, unless that is too much.
    record: Option<Vec<u8>>,
}

impl Tokens {
    pub fn of(text: Vec<u8>) -> Tokens {
        Tokens {
            text: Rc::new(text),
            at: 0,
            last: 0,
            count: 0,
            is_over: false,
            source: Source::Whole,
        }
    }

    pub fn from_subject(link: Link) -> Tokens {
        let talk = Talk {
            link,
            told: Vec::new(),
            is_last: false,
            messages: 0,
            transcript: Transcript::default(),
            logged: 0,
            record: None,
        };
        Tokens { source: Source::Subject(Box::new(talk)), ..Tokens::of(Vec::new()) }
    }

    pub fn start_test(&mut self) {
        if let Source::Subject(talk) = &mut self.source {
            talk.record = Some(Vec::new());
        }
    }

    /// What has been read in this test, to be read again.
    pub fn record(&self) -> Option<Tokens> {
        let Source::Subject(talk) = &self.source else { return None };
        Some(Tokens { source: Source::Record, ..Tokens::of(talk.record.clone()?) })
    }

    pub fn tell(&mut self, line: &str) {
        if let Source::Subject(talk) = &mut self.source {
            let start = talk.told.len();
            talk.told.extend(line.bytes().chain([b'\n']));
            talk.transcript.add(Speaker::Judge, &talk.told[start..]);
            talk.messages += 1;
        }
    }

    /// `None` at the end.
    pub fn next(&mut self) -> Result<Option<&[u8]>, Fault> {
        let mut starts_line = false;
        loop {
            let rest = &self.text[self.at..];
            let spaces = &rest[..rest.len() - rest.trim_ascii_start().len()];
            starts_line |= spaces.contains(&b'\n');
            self.at += spaces.len();
            if self.at < self.text.len() {
                break;
            } else if !self.hear_more()? {
                self.last = self.at;
                return match self.source {
                    Source::Record => Err(Fault::new(Kind::Halt, String::new())),
                    _ => Ok(None),
                };
            }
        }
        let mut length = 0;
        loop {
            let rest = &self.text[self.at + length..];
            length += rest.iter().position(u8::is_ascii_whitespace).unwrap_or(rest.len());
            if self.at + length < self.text.len() || !self.hear_more()? {
                break;
            }
        }
        meter::charge(1 + length as u64 / BYTES_A_UNIT)?;
        self.last = self.at;
        self.at += length;
        self.count += 1;
        self.log(starts_line);
        Ok(Some(&self.text[self.last..self.at]))
    }

    /// A rejection if there is another token.
    pub fn end(&mut self) -> Result<(), Fault> {
        if let Source::Subject(talk) = &mut self.source {
            talk.is_last = true;
        }
        match self.next()?.map(quoted) {
            Some(token) => {
                Err(self.objection(&format!("expected the end of the output, got {token}")))
            }
            None => Ok(()),
        }
    }

    /// A rejection of the last token, or of the lack of one.
    pub fn objection(&self, what: &str) -> Fault {
        let number = self.count + u64::from(self.last == self.text.len());
        Fault::rejection(format!("token {number}: {what}"))
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    pub fn last_token_offset(&self) -> usize {
        self.last
    }

    /// The line of the last token, up to the end of that.
    pub fn last_line(&self) -> String {
        let line = self.text[..self.at].trim_ascii_end().rsplit(|byte| *byte == b'\n').next();
        String::from_utf8_lossy(line.unwrap_or_default().trim_ascii()).into_owned()
    }

    /// What the hook had been given when it broke, after a line feed.
    pub fn last_words(&self) -> String {
        match &self.source {
            Source::Subject(talk) => {
                let text = talk.transcript.clone().into_text();
                format!("\ntranscript:\n{}", excerpt(&text, text.len()).text)
            }
            _ => format!("\non this output:\n{}", excerpt(&self.text, self.last).text),
        }
    }

    /// With the number of the judge's messages.
    pub fn into_transcript(self) -> (Vec<u8>, u64) {
        match self.source {
            Source::Subject(talk) => (talk.transcript.into_text(), talk.messages),
            Source::Whole | Source::Record => (Vec::new(), 0),
        }
    }

    /// Says whether the text has grown. What was read before is dropped.
    fn hear_more(&mut self) -> Result<bool, Fault> {
        let said = match &mut self.source {
            Source::Subject(talk) if !self.is_over => {
                let text = Rc::make_mut(&mut self.text);
                talk.transcript.add(Speaker::Subject, &text[talk.logged.min(self.at)..self.at]);
                text.drain(..self.at);
                (self.at, self.last, talk.logged) = (0, 0, 0);
                let said = talk.link.listen(std::mem::take(&mut talk.told), talk.is_last);
                text.extend_from_slice(&said);
                said.len() as u64
            }
            _ => 0,
        };
        self.is_over = said == 0;
        meter::charge(said / BYTES_A_UNIT)?;
        Ok(said > 0)
    }

    /// Notes the last token, and in the transcript as much of its line as has come.
    fn log(&mut self, starts_line: bool) {
        let Source::Subject(talk) = &mut self.source else { return };
        meter::grant(UNITS_A_TOKEN);
        if talk.logged < self.at {
            let rest = &self.text[self.at..];
            let end = match rest.iter().position(|byte| *byte == b'\n') {
                Some(line_feed) => self.at + line_feed + 1,
                None => self.at,
            };
            talk.transcript.add(Speaker::Subject, &self.text[talk.logged..end]);
            talk.logged = end;
        }
        talk.record.take_if(|record| record.len() + self.at - self.last > LONGEST_RECORD);
        if let Some(record) = &mut talk.record {
            record.push(if starts_line { b'\n' } else { b' ' });
            record.extend_from_slice(&self.text[self.last..self.at]);
        }
    }
}

/// A token, as a message quotes it.
pub fn quoted(token: &[u8]) -> String {
    clip(&String::from_utf8_lossy(&token[..token.len().min(400)]), 40).into_owned()
}
