//! The fork server, as an object file to link into a compiled program.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use super::cache::{Cache, Key};
use super::compiler::Compiler;
use super::process::ToolRunner;
use crate::program::ProgramError;
use crate::program::backend::linux::warm::C_SERVER;

const OBJECT: &str = "server.o";

/// `None` where `compiler` cannot build it, as without glibc.
pub fn object(
    compiler: &Compiler,
    cache: &Cache,
    tools: &mut ToolRunner,
) -> Result<Option<PathBuf>, ProgramError> {
    let mut key = Key::new("fork server");
    key.add_key(&compiler.key);
    key.add(C_SERVER);
    let _lock = cache.lock(&key);
    if let Some(entry) = cache.find(&key) {
        return Ok(Some(entry.folder.join(OBJECT)));
    }
    let folder = tools.new_folder()?;
    let source = folder.join("server.c");
    fs::write(&source, C_SERVER)?;
    let mut command = compiler.words.clone();
    command.extend(["-O1", "-w", "-fPIC", "-c", "-x", "c"].map(OsString::from));
    command.extend([source.into(), "-o".into(), folder.join(OBJECT).into()]);
    if tools.run(command)?.fault.is_some() {
        return Ok(None);
    }
    Ok(Some(cache.store(&key, Vec::new(), &folder)?.folder.join(OBJECT)))
}
