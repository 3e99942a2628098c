//! Text that must stay text on a terminal and in a command.

use std::borrow::Cow;
use std::fmt::Write;
use std::path::Path;

/// Characters that move the cursor, reorder text, or that XML cannot hold.
fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}')
        || matches!(c, '\u{2066}'..='\u{2069}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}')
}

/// Writes control characters and bytes that are not UTF-8 as `\x1b`. Line feeds and tabs stay.
pub fn escape(bytes: impl AsRef<[u8]>) -> String {
    let mut out = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for c in chunk.valid().chars() {
            let _ = match c {
                '\n' | '\t' => out.write_char(c),
                '\r' => out.write_str("\\r"),
                _ if c.is_ascii_control() => write!(out, "\\x{:02x}", c as u32),
                _ if is_unsafe(c) => write!(out, "\\u{{{:x}}}", c as u32),
                _ => out.write_char(c),
            };
        }
        for byte in chunk.invalid() {
            let _ = write!(out, "\\x{byte:02x}");
        }
    }
    out
}

/// As [`escape`], for text that has to stay on one line.
pub fn escape_line(bytes: impl AsRef<[u8]>) -> String {
    escape(bytes).replace('\n', "\\n").replace('\t', "\\t")
}

/// A path, safe to print.
pub fn shown(path: &Path) -> String {
    escape_line(path.as_os_str().as_encoded_bytes())
}

/// The first `most` characters, with an ellipsis if there are more.
pub fn clip(text: &str, most: usize) -> Cow<'_, str> {
    match text.char_indices().nth(most) {
        Some((end, _)) => Cow::Owned(format!("{}…", &text[..end])),
        None => Cow::Borrowed(text),
    }
}

/// One argument of a command that is both safe to print and safe to paste into a shell.
pub fn shell_word(bytes: impl AsRef<[u8]>) -> String {
    let bytes = bytes.as_ref();
    let plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-+./:,@=".contains(byte);
    match str::from_utf8(bytes) {
        Ok(text) if !text.is_empty() && bytes.iter().all(plain) => text.to_owned(),
        Ok(text) if !text.chars().any(is_unsafe) => format!("'{}'", text.replace('\'', r"'\''")),
        _ => {
            let spell = |byte: &u8| match plain(byte) {
                true => char::from(*byte).to_string(),
                false => format!("\\{byte:03o}"),
            };
            format!("$'{}'", bytes.iter().map(spell).collect::<String>())
        }
    }
}
