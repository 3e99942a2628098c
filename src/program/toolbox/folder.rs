//! A program that is a folder, as Kattis's format has them: of sources, or with `build` and `run`
//! scripts.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use tempfile::TempDir;

use super::process::ToolRunner;
use super::{Toolbox, shown, unreadable};
use crate::program::ProgramError;
use crate::program::backend::scratch::private_folder;
use crate::program::run::stderr::first_lines;

/// Copies the folder `$0` into `$1`, and builds it there. An archive may have lost the modes.
const BUILD: &str = r#"cp -RL -- "$0"/. "$1" && cd "$1" && chmod -R u+w . &&
{ [ ! -f build ] || { chmod +x build && ./build; }; } && chmod +x run"#;

pub fn has_scripts(folder: &Path) -> bool {
    ["build", "run"].iter().any(|script| folder.join(script).is_file())
}

/// Those in the folder itself, in the order of their names.
pub fn files(folder: &Path) -> Result<Vec<PathBuf>, ProgramError> {
    let entries = fs::read_dir(folder).map_err(|error| unreadable(folder, error))?.flatten();
    let visible = entries.filter(|it| !it.file_name().as_encoded_bytes().starts_with(b"."));
    let mut files: Vec<_> = visible.map(|it| it.path()).filter(|path| path.is_file()).collect();
    files.sort();
    Ok(files)
}

impl Toolbox {
    /// The only source among `files`, or the one called `main`; C and C++ are compiled together, so
    /// there any will do.
    pub(super) fn main_source(
        &self,
        name: &str,
        files: &[PathBuf],
    ) -> Result<PathBuf, ProgramError> {
        let sources: Vec<_> = files.iter().filter(|file| self.language(file).is_some()).collect();
        let is_main = |file: &&&PathBuf| {
            file.file_stem().is_some_and(|it| it.eq_ignore_ascii_case("main") || it == "__main__")
        };
        let is_linked =
            |file: &&PathBuf| self.language(file).is_some_and(|it| it.has_usual_build());
        let why = match (&sources[..], sources.iter().find(is_main)) {
            ([only], _) | (_, Some(only)) => return Ok(only.to_path_buf()),
            ([], _) => "it has no source in a known language, and no `run` script",
            ([first, ..], _) if sources.iter().all(is_linked) => return Ok(first.to_path_buf()),
            _ => "it has several sources, and none is called main",
        };
        Err(ProgramError::Usage(format!("{name} is a folder, not a program: {why}")))
    }

    /// A copy of `folder`, in which its `build` has run within the limits of a compiler.
    pub(super) fn build_by_script(&self, folder: &Path) -> Result<TempDir, ProgramError> {
        let copy = private_folder(&env::temp_dir())?;
        let tools = &mut ToolRunner::new(&self.helper, self.cache()?.folder(), folder);
        let shell = ["/bin/sh", "-c", BUILD].map(OsString::from);
        let words = shell.into_iter().chain([folder, copy.path()].map(OsString::from));
        let Some(fault) = tools.run(words.collect())?.fault else { return Ok(copy) };
        let said = first_lines(&tools.diagnostics()?);
        let message = format!("{} does not build: {}\n{said}", shown(folder), fault.reason);
        Err(ProgramError::Failed(message.trim_end().to_owned()))
    }
}
