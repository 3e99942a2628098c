//! The files that a program is loaded from each time that it starts. If one changes, what the
//! program does next says nothing about the program that the user named.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use super::ProgramError;
use crate::text::shown;

/// Changes whenever a file is written or replaced, and costs one system call.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stamp([i64; 5]);

impl Stamp {
    pub fn of(path: &Path) -> Option<Stamp> {
        let file = fs::metadata(path).ok()?;
        let size = file.len() as i64;
        Some(Stamp([size, file.mtime(), file.mtime_nsec(), file.ctime(), file.ctime_nsec()]))
    }
}

#[derive(Debug, Clone)]
struct SourceFile {
    path: PathBuf,
    stamp: Option<Stamp>,
    hash: blake3::Hash,
}

#[derive(Debug, Clone, Default)]
pub struct Sources(Vec<SourceFile>);

impl Sources {
    /// From now on `path` has to hold `contents`.
    pub fn add(&mut self, path: &Path, contents: &[u8]) {
        let stamp = Stamp::of(path);
        // It may have been saved again since `contents` were read.
        let stamp = stamp.filter(|_| fs::read(path).is_ok_and(|now| now == contents));
        self.0.push(SourceFile { path: path.to_owned(), stamp, hash: blake3::hash(contents) });
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().map(|file| file.path.as_path())
    }

    pub fn contains(&self, path: &Path) -> bool {
        self.0.iter().any(|file| file.path == path)
    }

    /// A warm process has loaded the first file, but may import the others in every run.
    pub fn check_modules(&self) -> Result<(), ProgramError> {
        self.0.iter().skip(1).try_for_each(|file| file.verify().map(drop))
    }

    /// Calls `load`, and fails unless the files were as they had been from its start to its end.
    /// Saving the same text at any other time does no harm.
    pub fn unchanged_during<T>(
        &self,
        load: impl FnOnce() -> Result<T, ProgramError>,
    ) -> Result<T, ProgramError> {
        let before: Vec<_> = self.0.iter().map(SourceFile::verify).collect::<Result<_, _>>()?;
        let loaded = load();
        match self.0.iter().zip(before).find(|(file, then)| Stamp::of(&file.path) != Some(*then)) {
            Some((file, _)) => Err(file.changed()),
            None => loaded,
        }
    }
}

impl SourceFile {
    fn verify(&self) -> Result<Stamp, ProgramError> {
        let same_text = || fs::read(&self.path).is_ok_and(|now| blake3::hash(&now) == self.hash);
        match Stamp::of(&self.path) {
            Some(stamp) if Some(stamp) == self.stamp || same_text() => Ok(stamp),
            _ => Err(self.changed()),
        }
    }

    fn changed(&self) -> ProgramError {
        let name = shown(&self.path);
        let what = if self.path.exists() { "changed" } else { "deleted" };
        ProgramError::Failed(format!(
            "{name} was {what} while it was in use; run the command again"
        ))
    }
}
