//! Bytes on disk to text.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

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

/// Reads UTF-8 or UTF-16, with or without a byte order mark, which is dropped.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, NotText> {
    match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        // With no mark, the zero half of a first ASCII character gives UTF-16 away.
        [9..=126, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 9..=126, ..] => utf16(bytes, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] => utf8(rest),
        _ => utf8(bytes),
    }
}

fn utf8(bytes: &[u8]) -> Result<Cow<'_, str>, NotText> {
    str::from_utf8(bytes)
        .map(Cow::Borrowed)
        .map_err(|error| NotText::after(&String::from_utf8_lossy(&bytes[..error.valid_up_to()])))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'static, str>, NotText> {
    let (pairs, odd) = bytes.as_chunks::<2>();
    let mut text = String::with_capacity(pairs.len());
    for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(decoded.map_err(|_| NotText::after(&text))?);
    }
    if odd.is_empty() { Ok(Cow::Owned(text)) } else { Err(NotText::after(&text)) }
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
