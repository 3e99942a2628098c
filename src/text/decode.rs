//! Bytes on disk to text.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The most that a problem file, a rules file or a config file may hold.
const SOURCE_LIMIT: u64 = 1 << 20;

/// Where a file stops being text.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: expected UTF-8 or UTF-16 text, found binary data")]
pub struct NotText {
    pub line: usize,
    pub column: usize,
}

impl NotText {
    fn after(good: &str) -> Self {
        let last = good.rsplit('\n').next().unwrap_or_default();
        NotText { line: good.matches('\n').count() + 1, column: last.chars().count() + 1 }
    }
}

/// Reads a user's file in UTF-8 or UTF-16, with or without a byte order mark, which is dropped.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, NotText> {
    let (text, _, malformed) = encoding(bytes).decode(bytes);
    if malformed {
        let good = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        return Err(NotText::after(good));
    }
    Ok(text)
}

pub fn is_utf16(bytes: &[u8]) -> bool {
    encoding(bytes) != UTF_8
}

/// The same bytes, without the byte order mark of UTF-8.
pub fn without_bom(bytes: &[u8]) -> &[u8] {
    match Encoding::for_bom(bytes) {
        Some((encoding, length)) if encoding == UTF_8 => &bytes[length..],
        _ => bytes,
    }
}

fn encoding(bytes: &[u8]) -> &'static Encoding {
    match (Encoding::for_bom(bytes), bytes) {
        (Some((marked, _)), _) => marked,
        // With no mark, the zero half of a first ASCII character gives UTF-16 away.
        (None, [9..=126, 0, ..]) => UTF_16LE,
        (None, [0, 9..=126, ..]) => UTF_16BE,
        (None, _) => UTF_8,
    }
}

/// Reads a file that a person wrote, with every line ending turned into LF.
pub fn read_source(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(SOURCE_LIMIT + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > SOURCE_LIMIT {
        return Err(io::Error::other("the file is larger than the limit of 1 MB"));
    }
    let text = decode(&bytes).map_err(io::Error::other)?;
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
