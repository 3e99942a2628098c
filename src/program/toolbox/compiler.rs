//! A compiler, and what tells it apart from any other in the cache.

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::cache::Key;
use super::executable::find_tool;
use super::process::ToolRunner;
use crate::program::ProgramError;

/// Variables that change what a compiler finds.
const SEARCH_PATHS: [&str; 5] =
    ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "CLASSPATH"];

/// GCC, Clang, rustc, or a wrapper around one of them.
#[derive(Debug, Clone)]
pub struct Compiler {
    /// The first is an absolute path.
    pub words: Vec<OsString>,
    pub key: Key,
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
        if words.len() > 1 || !is_real_compiler(&path) {
            key.add(tools.run([&words[..], &["--version".into()]].concat())?.stdout);
        }
        Ok(Compiler { words, key })
    }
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

fn is_real_compiler(path: &Path) -> bool {
    let target = path.canonicalize().unwrap_or_default();
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    let is_named = name.split('-').any(|part| ["gcc", "g++", "clang", "rustc"].contains(&part));
    let mut magic = [0; 4];
    let read = File::open(&target).and_then(|mut file| file.read_exact(&mut magic));
    is_named && read.is_ok() && magic == *b"\x7fELF"
}
