//! What the words of a command line say about how to run it.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use super::shown;
use crate::program::ProgramError;
use crate::program::backend::Forking;
use crate::program::command::Word;

/// The first word and the rest. An existing file is never split.
pub fn split(spec: &OsStr, base: &Path) -> Result<(PathBuf, Vec<OsString>), ProgramError> {
    if !spec.is_empty() && base.join(spec).exists() {
        return Ok((spec.into(), Vec::new()));
    }
    let words = shlex::bytes::split(spec.as_bytes()).ok_or_else(|| {
        ProgramError::Usage(format!("{}: no such file, and a quote is never closed", shown(spec)))
    })?;
    let mut words = words.into_iter().map(OsString::from_vec);
    match words.next().filter(|first| !first.is_empty()) {
        Some(first) => Ok((first.into(), words.collect())),
        None => Err(ProgramError::Usage("expected a program, found an empty command".into())),
    }
}

/// Whether `argument`, or its value after `=`, is the relative path of something in `base`.
pub fn names_a_file(argument: &OsStr, base: &Path) -> bool {
    let paths = argument.as_bytes().splitn(2, |&byte| byte == b'=').map(OsStr::from_bytes);
    let mut paths = paths.chain([argument]).filter(|path| !path.is_empty()).map(Path::new);
    paths.any(|path| path.is_relative() && base.join(path).exists())
}

/// Recognises `python3 script.py` and `pypy3 -O script.py`, with flags that `-c` leaves alone.
pub fn python_script(words: &[Word]) -> Option<Forking> {
    let words: Vec<_> = words.iter().map(Word::text).collect();
    let name = Path::new(&words[0]).file_name()?.to_str()?;
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    let is_flag = |word: &OsString| ["-O", "-OO", "-B", "-u", "-s"].iter().any(|it| word == it);
    let script = 1 + words[1..].iter().position(|word| !is_flag(word))?;
    let text = words[script].as_bytes();
    let is_script = text.ends_with(b".py") && !text.starts_with(b"-");
    (matches!(name, "python" | "pypy") && is_script).then_some(Forking::Python(script))
}

/// How many of the last `arguments` are switches of a testlib generator, which would take a seed
/// that follows one for its value. A flag that the `source` reads as a number may want just that.
pub fn trailing_switches(arguments: &[OsString], source: &Path) -> usize {
    let flag = |argument: &OsString| {
        let name = argument.to_str()?.strip_prefix('-')?.trim_start_matches('-');
        (name.starts_with(char::is_alphabetic) && !name.contains('=')).then(|| name.to_owned())
    };
    let mut flags = arguments.iter().rev().map_while(flag).peekable();
    let text = flags.peek().and_then(|_| fs::read(source).ok()).unwrap_or_default();
    let code: String = String::from_utf8_lossy(&text).split_whitespace().collect();
    let is_switch = |name: &String| {
        let is_read_as = |kind: &str| code.contains(&format!("{kind}>(\"{name}\""));
        !name.contains("seed") && (is_read_as("<bool") || !is_read_as(""))
    };
    if code.contains("testlib.h") { flags.take_while(is_switch).count() } else { 0 }
}
