//! Users' text: reading it however it was saved, and showing it safely.

mod decode;
mod diagnostic;
mod escape;
mod excerpt;
pub mod toml;
pub mod units;

pub use decode::{NotText, decode, is_utf16, read_source, without_bom};
pub use diagnostic::{Diagnostic, closest};
pub use escape::{clip, escape, escape_line, shell_word, shown};
pub use excerpt::{Excerpt, excerpt};
