//! One input file, as values, as text, or both.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::Error;
use crate::format::{Case, Format, with_deadline};
use crate::program::interrupt;
use crate::text::{decode, shown, without_bom};

/// The most bytes in an input or an answer that is read from a file.
const MAX_FILE: u64 = 256 << 20;

#[derive(Clone)]
pub struct Input<'a> {
    /// Empty where there is no format.
    pub cases: Vec<Case>,
    format: Option<&'a Format>,
    /// A built-in solver never needs it.
    text: OnceLock<Vec<u8>>,
}

impl<'a> Input<'a> {
    pub fn new(format: &'a Format, cases: Vec<Case>) -> Self {
        Input { cases, format: Some(format), text: OnceLock::new() }
    }

    /// Text that no format describes.
    fn raw(text: Vec<u8>) -> Self {
        Input { cases: Vec::new(), format: None, text: OnceLock::from(text) }
    }

    /// What a program printed, where there is no format. Its encoding is not guessed at.
    pub fn printed(bytes: &[u8]) -> Self {
        Input::raw(
            str::from_utf8(without_bom(bytes)).map_or_else(|_| bytes.to_vec(), with_line_feeds),
        )
    }

    /// Reads a file's bytes; `name` is for the error.
    pub fn parse(format: Option<&'a Format>, bytes: &[u8], name: &str) -> Result<Self, Error> {
        let Some(format) = format else { return Ok(Input::raw(clean(bytes))) };
        let is_interrupted = || interrupt::requested().is_some();
        match with_deadline(None, is_interrupted, || format.read_in_time(bytes)) {
            Some(Ok(cases)) => Ok(Input::new(format, cases)),
            Some(Err(error)) => Err(Error::Usage(format!("{name}: {error}"))),
            None if is_interrupted() => Err(Error::Interrupted),
            None => Err(Error::OutOfTime),
        }
    }

    pub fn text(&self) -> &[u8] {
        self.text.get_or_init(|| {
            self.format.map_or_else(Vec::new, |format| format.render(&self.cases).into_bytes())
        })
    }

    pub fn tests(&self) -> usize {
        self.cases.len().max(1)
    }

    pub fn bulk(&self) -> u64 {
        match self.format {
            Some(_) => self.cases.iter().map(Case::bulk).sum(),
            None => self.text().len() as u64,
        }
    }
}

/// UTF-8 with plain line feeds and a last one, however it was saved. Other bytes stay as they are.
pub fn clean(bytes: &[u8]) -> Vec<u8> {
    decode(bytes).map_or_else(|_| bytes.to_vec(), |text| with_line_feeds(&text))
}

fn with_line_feeds(text: &str) -> Vec<u8> {
    let mut text = text.replace("\r\n", "\n").into_bytes();
    if text.last().is_some_and(|last| *last != b'\n') {
        text.push(b'\n');
    }
    text
}

/// An input that the user gave, not yet looked at.
pub struct InputFile {
    /// Safe to print.
    pub name: String,
    pub bytes: Vec<u8>,
    pub path: Option<PathBuf>,
}

impl InputFile {
    /// With no file, or `-`, it is standard input.
    pub fn read(file: Option<&Path>) -> Result<InputFile, Error> {
        let file = file.filter(|file| *file != Path::new("-"));
        let name = file.map_or("standard input".to_owned(), shown);
        Ok(InputFile { name, bytes: read_input(file)?, path: file.map(Path::to_owned) })
    }
}

/// Reads a file, or standard input, up to the limit on size.
pub fn read_input(path: Option<&Path>) -> Result<Vec<u8>, Error> {
    let read = || {
        let file = match path {
            Some(path) => File::open(path)?,
            None => File::from(rustix::io::dup(io::stdin())?),
        };
        let size = file.metadata()?.len();
        let mut bytes = Vec::with_capacity(if size > MAX_FILE { 0 } else { size as usize + 1 });
        if size > MAX_FILE || file.take(MAX_FILE + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE {
            return Err(io::Error::other("it is larger than the limit of 256 MB"));
        }
        Ok(bytes)
    };
    read().map_err(|error| Error::file("read", path.unwrap_or(Path::new("standard input")), error))
}
