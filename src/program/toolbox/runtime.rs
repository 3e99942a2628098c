//! Our own code that runs with a program: objects to link into it, and classes for its JVM.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use super::cache::{Cache, Key};
use super::compiler::Compiler;
use super::executable::search;
use super::process::ToolRunner;
use crate::program::ProgramError;
use crate::program::backend::jvm;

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

/// The folder of the classes that reuse a JVM. `None` where there is no `javac` that builds them.
pub fn jvm_server(
    javac: &str,
    cache: &Cache,
    tools: &mut ToolRunner,
) -> Result<Option<PathBuf>, ProgramError> {
    let Some(javac) = search(javac, tools.home) else { return Ok(None) };
    let mut key = Key::new("JVM server");
    key.add_stamp(&javac);
    jvm::SOURCES.iter().for_each(|(_, text)| key.add(text));
    let _lock = cache.lock(&key);
    if let Some(entry) = cache.find(&key) {
        return Ok(Some(entry.folder));
    }
    let folder = tools.new_folder()?;
    let mut command =
        vec![javac.into(), "-J-XX:-UsePerfData".into(), "-d".into(), folder.clone().into()];
    for (name, text) in jvm::SOURCES {
        fs::write(folder.join(name), text)?;
        command.push(folder.join(name).into());
    }
    if tools.run(command)?.fault.is_some() {
        return Ok(None);
    }
    Ok(Some(cache.store(&key, Vec::new(), &folder)?.folder))
}
