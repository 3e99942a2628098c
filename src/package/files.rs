//! A folder that appears whole or not at all.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{self, Path, PathBuf};

use crate::judge::Error;
use crate::text::shown;

/// Well under the 255 bytes that file systems and the format allow.
const LONGEST_NAME: usize = 100;

/// A name that the format allows, which is also safe in a shell and on any file system.
pub fn portable(name: &str) -> String {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "_.-".contains(c);
    let name: String = name.chars().map(|c| if is_allowed(c) { c } else { '_' }).collect();
    let name = &name[name.len().saturating_sub(LONGEST_NAME)..];
    if name.starts_with(['.', '-']) { format!("_{name}") } else { name.to_owned() }
}

/// Each has a relative path, and says whether it is executable.
#[derive(Default)]
pub struct Files(Vec<(PathBuf, Vec<u8>, bool)>);

impl Files {
    pub fn add(&mut self, path: impl Into<PathBuf>, content: impl Into<Vec<u8>>) {
        self.0.push((path.into(), content.into(), false));
    }

    pub(super) fn add_script(&mut self, path: PathBuf, body: &str) {
        self.0.push((path, format!("#!/bin/sh\n{body}\n").into(), true));
    }

    /// Whether a file or a folder has this path, on a file system that ignores case too.
    pub(super) fn has(&self, path: &Path) -> bool {
        let mut paths = self.0.iter().flat_map(|(own, ..)| own.ancestors());
        paths.any(|own| own.as_os_str().eq_ignore_ascii_case(path))
    }
}

/// A folder that is empty, or not there yet.
pub struct Destination<'p> {
    pub given: &'p Path,
    real: PathBuf,
}

impl<'p> Destination<'p> {
    pub fn new(given: &'p Path) -> Result<Self, Error> {
        let unusable = |error| Error::file("write", given, error);
        let real = match fs::read_dir(given).map(|mut entries| entries.next().is_none()) {
            Ok(true) => given.canonicalize(),
            Ok(false) => {
                let help = "nothing is ever replaced, so name a new folder";
                return Err(Error::Usage(format!("{} is not empty; {help}", shown(given))));
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => path::absolute(given),
            Err(error) => Err(error),
        };
        Ok(Destination { given, real: real.map_err(unusable)? })
    }

    pub fn name(&self) -> String {
        self.real.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// `rename` takes the place of an empty folder and of nothing else, so no file can be lost.
    pub fn write(&self, files: &Files) -> Result<(), Error> {
        let write = || {
            let parent = self.real.parent().unwrap_or(&self.real);
            fs::create_dir_all(parent)?;
            let mut draft = tempfile::Builder::new().prefix(".counterplay-").tempdir_in(parent)?;
            for (path, content, is_executable) in &files.0 {
                let path = draft.path().join(path);
                path.parent().map_or(Ok(()), fs::create_dir_all)?;
                fs::write(&path, content)?;
                if *is_executable {
                    fs::set_permissions(&path, Permissions::from_mode(0o755))?;
                }
            }
            fs::rename(draft.path(), &self.real)?;
            draft.disable_cleanup(true);
            Ok(())
        };
        write().map_err(|error| Error::file("write", self.given, error))
    }
}
