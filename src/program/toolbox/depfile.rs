//! Where a compiler lists the files that it read, in the syntax of `make`.

use std::ffi::OsString;
use std::fs;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The depfile of the build in `folder`.
pub fn path(folder: &Path) -> PathBuf {
    folder.join("depfile")
}

/// The files that the build in `folder` was made from, by a compiler that ran in `home`.
pub fn read(folder: &Path, home: &Path) -> Vec<PathBuf> {
    let listed = dependencies(&fs::read(path(folder)).unwrap_or_default());
    listed.iter().map(|file| home.join(file)).collect()
}

/// Whether one of `files` may have been saved after a compiler, started at `began`, had read it.
pub fn any_modified_since(files: &[PathBuf], began: SystemTime) -> bool {
    let during = began..SystemTime::now();
    let mut times = files.iter().flat_map(|file| fs::metadata(file)?.modified());
    times.any(|time| during.contains(&time))
}

/// The files that the first rule of a depfile depends on.
fn dependencies(depfile: &[u8]) -> Vec<PathBuf> {
    let start =
        depfile.windows(2).position(|pair| pair == b": ").map_or(depfile.len(), |at| at + 2);
    let mut rest = &depfile[start..];
    let mut names = vec![Vec::new()];
    loop {
        let (byte, length) = match rest {
            [] | [b'\n', ..] => break,
            [b'\\', b'\n', ..] => (None, 2),
            [b' ', ..] => (None, 1),
            [b'\\', byte @ (b' ' | b'\t' | b'#' | b':'), ..] | [b'$', byte @ b'$', ..] => {
                (Some(*byte), 2)
            }
            [byte, ..] => (Some(*byte), 1),
        };
        match (byte, names.last_mut()) {
            (Some(byte), Some(name)) => name.push(byte),
            _ => names.push(Vec::new()),
        }
        rest = &rest[length..];
    }
    names
        .into_iter()
        .filter(|name| !name.is_empty())
        .map(|it| OsString::from_vec(it).into())
        .collect()
}

/// For a compiler that lists nothing, but names what it makes after each source that it finds by
/// itself: those sources, with this `extension` and in one of `places`, of the files in `built`.
pub fn sources_of(built: &Path, places: &[PathBuf], extension: &str) -> Vec<PathBuf> {
    let mut sources = Vec::new();
    for entry in fs::read_dir(built).into_iter().flatten().flatten() {
        let paths = places.iter().map(|folder| folder.join(entry.file_name()));
        if entry.path().is_dir() {
            sources.extend(sources_of(&entry.path(), &paths.collect::<Vec<_>>(), extension));
        } else {
            sources.extend(paths.map(|it| it.with_extension(extension)).filter(|it| it.is_file()));
        }
    }
    sources
}
