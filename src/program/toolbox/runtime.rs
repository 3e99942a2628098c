//! Our own C code, as object files to link into a compiled program.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use super::cache::{Cache, Key};
use super::compiler::Compiler;
use super::process::ToolRunner;
use crate::program::ProgramError;

const OBJECT: &str = "runtime.o";
const FLAGS: [&str; 7] = ["-O1", "-fno-omit-frame-pointer", "-w", "-fPIC", "-c", "-x", "c"];

/// `None` where `compiler` cannot build it, as without glibc.
pub fn object(
    text: &str,
    compiler: &Compiler,
    cache: &Cache,
    tools: &mut ToolRunner,
) -> Result<Option<PathBuf>, ProgramError> {
    let mut key = Key::new("runtime");
    key.add_key(&compiler.key);
    key.add(text);
    let _lock = cache.lock(&key);
    if let Some(entry) = cache.find(&key) {
        return Ok(Some(entry.folder.join(OBJECT)));
    }
    let folder = tools.new_folder()?;
    let source = folder.join("runtime.c");
    fs::write(&source, text)?;
    let mut command = compiler.words.clone();
    command.extend(FLAGS.map(OsString::from));
    command.extend([source.into(), "-o".into(), folder.join(OBJECT).into()]);
    if tools.run(command)?.fault.is_some() {
        return Ok(None);
    }
    Ok(Some(cache.store(&key, Vec::new(), &folder)?.folder.join(OBJECT)))
}
