//! A program's source with the files that it needs, ready to be built elsewhere.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Files, portable};
use crate::judge::Error;
use crate::problem::Command;
use crate::program::{Classes, Program};
use crate::text::shown;

/// No judge has it installed. Any other header that is not beside the source is the compiler's.
const TESTLIB: &str = "testlib.h";

pub struct Source {
    /// The name of the file as its author gave it, made portable.
    pub(super) name: String,
    /// What the first file has to be called in a folder of its own.
    pub(super) main: String,
    text: Vec<u8>,
    /// With their paths from its folder.
    others: Vec<(PathBuf, Vec<u8>)>,
    is_class: bool,
}

impl Source {
    pub fn of(command: &Command, program: &Program) -> Result<Source, Error> {
        let refuse = |why: String| {
            Error::Usage(format!("{} cannot go into a Kattis package: {why}", program.name()))
        };
        let Some(file) = command.file().filter(|_| program.source().is_some()) else {
            let why = "it is a command line, a folder or an executable; name its source file alone";
            return Err(refuse(why.to_owned()));
        };
        let read = |path: &Path| fs::read(path).map_err(|error| Error::file("read", path, error));
        let name = portable(&file.file_name().unwrap_or_default().to_string_lossy());
        let file = file.canonicalize().map_err(|error| Error::file("read", &file, error))?;
        let (home, text) = (file.parent().unwrap_or(&file), read(&file)?);
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let mut pending: Vec<PathBuf> = program.modules().map(real).collect();
        pending.extend(headers(&file, &text).map_err(refuse)?);
        let mut others: Vec<(PathBuf, Vec<u8>)> = Vec::new();
        while let Some(path) = pending.pop() {
            let Ok(within) = path.strip_prefix(home) else {
                return Err(refuse(format!("it needs {}, from outside its folder", shown(&path))));
            };
            if path != file && others.iter().all(|(known, _)| known != within) {
                let text = read(&path)?;
                pending.extend(headers(&path, &text).map_err(refuse)?);
                others.push((within.to_owned(), text));
            }
        }
        let class = main_class(program.classes(), others.is_empty()).map_err(refuse)?;
        let extension = name.rsplit('.').next().unwrap_or_default();
        let main = format!("{}.{extension}", class.unwrap_or("main"));
        if others.iter().any(|(other, _)| other.as_os_str().eq_ignore_ascii_case(&main)) {
            return Err(refuse(format!("it needs a {main}, which is what Kattis would start")));
        }
        Ok(Source { name, main, text, others, is_class: class.is_some() })
    }

    pub(super) fn add_as_folder(&self, files: &mut Files, folder: &Path) {
        files.add(folder.join(&self.main), &*self.text);
        self.others.iter().for_each(|(path, text)| files.add(folder.join(path), &**text));
    }

    /// As one file where that will do, under a name that is not taken.
    pub(super) fn add_to(&self, files: &mut Files, folder: &Path) {
        let mut path = folder.join(&self.name);
        let is_alone = self.others.is_empty() && (!self.is_class || self.name == self.main);
        if is_alone && !files.has(&path) {
            return files.add(path, &*self.text);
        }
        let stem = self.name.replace('.', "_");
        path = folder.join(&stem);
        for number in 2.. {
            if !files.has(&path) {
                break;
            }
            path = folder.join(format!("{stem}-{number}"));
        }
        self.add_as_folder(files, &path);
    }
}

/// Kattis starts the class that the file is named for, and among several files `Main`.
fn main_class(classes: &Classes, is_alone: bool) -> Result<Option<&str>, String> {
    let Some(main) = &classes.main else { return Ok(None) };
    if main.contains(['.', '$']) || classes.public.as_ref().is_some_and(|public| public != main) {
        Err("move `main` to its public class, and take that out of any package".to_owned())
    } else if !is_alone && main != "Main" {
        Err(format!("it has several files, so its class has to be called Main, not {main}"))
    } else {
        Ok(Some(main))
    }
}

/// The files that `#include` finds from the folder of `file`.
fn headers(file: &Path, text: &[u8]) -> Result<Vec<PathBuf>, String> {
    let text = String::from_utf8_lossy(text);
    let directives = text.lines().filter_map(|line| line.trim_start().strip_prefix('#'));
    let named = directives.filter_map(|directive| directive.trim_start().strip_prefix("include"));
    let mut found = Vec::new();
    for name in named.filter_map(|rest| rest.split(['"', '<', '>']).nth(1)) {
        match file.with_file_name(name).canonicalize() {
            Ok(path) if path.is_file() => found.push(path),
            _ if name == TESTLIB => return Err(format!("put a copy of {TESTLIB} beside it")),
            _ => {}
        }
    }
    Ok(found)
}
