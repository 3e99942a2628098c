//! A compiler, and what tells it apart from any other in the cache.

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;

use super::cache::Key;
use super::executable::{find_tool, search};
use super::process::ToolRunner;
use crate::program::ProgramError;

/// Variables that change what a compiler finds.
const SEARCH_PATHS: [&str; 5] =
    ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "CLASSPATH"];

/// From the first that knows `-std=gnu++20`, to well past the latest.
const GCC_VERSIONS: RangeInclusive<u32> = 10..=30;

/// GCC, Clang, rustc, or a wrapper around one of them.
#[derive(Debug, Clone)]
pub struct Compiler {
    /// The first is an absolute path.
    pub words: Vec<OsString>,
    pub key: Key,
    pub is_clang: bool,
}

impl Compiler {
    /// `words` are not empty, and `program` is what needs them.
    pub fn find(
        mut words: Vec<OsString>,
        program: &str,
        tools: &mut ToolRunner,
    ) -> Result<Compiler, ProgramError> {
        let path = find_tool(&words[0], tools.home, program)?;
        words[0] = path.clone().into();
        let mut key = Key::new("compiler");
        key.add_words(&words);
        key.add_stamp(&path);
        // A wrapper such as ccache stays the same file when the compiler behind it changes.
        let identity = match real_compiler(&path).filter(|_| words.len() == 1) {
            Some(name) => name,
            None => {
                let version = tools.run([&words[..], &["--version".into()]].concat())?.stdout;
                String::from_utf8_lossy(&version).into_owned()
            }
        };
        key.add(&identity);
        Ok(Compiler { words, key, is_clang: identity.contains("clang") })
    }
}

/// What to use for `usual`, which is `gcc` or `g++`. On a Mac that is Clang, and judges run GCC, so
/// the newest GCC that is installed beside it goes first. With no `usual` at all, Clang will do.
pub fn in_place_of(
    usual: &str,
    program: &str,
    tools: &mut ToolRunner,
) -> Result<Option<String>, ProgramError> {
    let home = tools.home;
    let is_installed = |name: &String| search(name, home).is_some();
    let is_missing = !is_installed(&usual.to_owned());
    if !is_missing && !Compiler::find(vec![usual.into()], program, tools)?.is_clang {
        return Ok(None);
    }
    // As Homebrew and MacPorts name them.
    let names =
        GCC_VERSIONS.rev().flat_map(|it| [format!("{usual}-{it}"), format!("{usual}-mp-{it}")]);
    let clang = if usual == "gcc" { "clang" } else { "clang++" };
    Ok(names.chain(is_missing.then(|| clang.to_owned())).find(is_installed))
}

/// The search paths that the environment sets, for a compiler that runs in `home`.
pub fn search_paths(home: &Path) -> Key {
    let mut key = Key::new("search paths");
    for name in SEARCH_PATHS {
        let value = env::var_os(name);
        let folders = value.iter().flat_map(env::split_paths).map(|folder| home.join(folder));
        key.add_words(&folders.collect::<Vec<_>>());
    }
    key
}

/// The name of the file, if it is a compiler itself.
fn real_compiler(path: &Path) -> Option<String> {
    let target = path.canonicalize().unwrap_or_default();
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    let is_named = name.split('-').any(|part| ["gcc", "g++", "clang", "rustc"].contains(&part));
    let mut magic = [0; 4];
    let read = File::open(&target).and_then(|mut file| file.read_exact(&mut magic));
    (is_named && read.is_ok() && magic == *b"\x7fELF").then(|| name.into_owned())
}
