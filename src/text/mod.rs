//! Users' text: reading it however it was saved, and showing it safely.

mod decode;
mod diagnostic;
mod escape;
pub mod units;

pub use decode::{NotText, decode, read_source};
pub use diagnostic::{Diagnostic, closest};
pub use escape::{clip, escape, escape_line, excerpt, shell_word};
