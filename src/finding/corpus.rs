//! Stored cases: `NAME.in` with `NAME.ans` or `NAME.out`, in plain judge format.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use crate::finding::Finding;
use crate::format::Format;
use crate::judge::error::shown;
use crate::judge::input::{clean, read_input};
use crate::judge::{Error, Input};
use crate::program::cache_folder;

/// The built-ins' cases, so that an installed binary has them too.
static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/corpus");

/// Deep enough for any test folder, and the end of a loop of links.
const MAX_DEPTH: usize = 8;

/// The default is no corpus at all.
#[derive(Debug, Clone, Default)]
pub struct Corpus {
    pub folder: Option<PathBuf>,
    /// The built-in whose shipped cases are read as well.
    pub shipped: Option<&'static str>,
}

#[derive(Debug, Clone)]
pub(crate) enum Stored {
    File(PathBuf),
    Shipped(&'static Path),
}

impl Stored {
    pub fn name(&self) -> String {
        match self {
            Stored::File(path) => shown(path),
            Stored::Shipped(path) => format!("the shipped case {}", shown(path)),
        }
    }

    pub fn path(&self) -> Option<PathBuf> {
        match self {
            Stored::File(path) => Some(path.clone()),
            Stored::Shipped(_) => None,
        }
    }

    pub fn input(&self) -> Result<Vec<u8>, Error> {
        match self {
            Stored::File(path) => read_input(Some(path)),
            Stored::Shipped(path) => Ok(shipped(path).unwrap_or_default().to_vec()),
        }
    }

    /// The answer's text, and the name of its file.
    pub fn answer(&self) -> Result<Option<(Vec<u8>, String)>, Error> {
        match self {
            Stored::File(path) => {
                let mut files =
                    ["ans", "out"].into_iter().map(|extension| path.with_extension(extension));
                let file = files.find(|file| file != path && file.is_file());
                file.map(|file| Ok((clean(&read_input(Some(&file))?), shown(&file)))).transpose()
            }
            Stored::Shipped(path) => {
                Ok(shipped(&path.with_extension("ans")).map(|text| (text.to_vec(), self.name())))
            }
        }
    }
}

fn shipped(path: &Path) -> Option<&'static [u8]> {
    SHIPPED.get_file(path).map(|file| file.contents())
}

fn is_input(path: &Path) -> bool {
    path.extension() == Some("in".as_ref())
}

fn collect(folder: &Path, depth: usize, found: &mut Vec<(u64, PathBuf)>) -> Result<(), Error> {
    let unreadable = |error| Error::file("read", folder, error);
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let (path, name) = (entry.path(), entry.file_name());
        // Kattis keeps inputs that are wrong on purpose in folders named `invalid_…`.
        let hidden = |prefix: &str| name.as_encoded_bytes().starts_with(prefix.as_bytes());
        if hidden(".") {
            continue;
        } else if path.is_dir() && depth < MAX_DEPTH && !hidden("invalid_") {
            collect(&path, depth + 1, found)?;
        } else if is_input(&path) && !path.is_dir() {
            found.push((
                fs::metadata(&path).map_err(|error| Error::file("read", &path, error))?.len(),
                path,
            ));
        }
    }
    Ok(())
}

impl Corpus {
    /// The folder's files, the shortest first, with their lengths.
    fn files(&self) -> Result<Vec<(u64, PathBuf)>, Error> {
        let mut files = Vec::new();
        if let Some(folder) = self.folder.as_ref().filter(|folder| folder.exists()) {
            collect(folder, 0, &mut files)?;
        }
        files.sort();
        Ok(files)
    }

    pub(crate) fn cases(&self) -> Result<Vec<Stored>, Error> {
        let files = self.files()?;
        let shipped =
            self.shipped.and_then(|name| SHIPPED.get_dir(name)).into_iter().flat_map(Dir::files);
        // In a checkout the folder is the shipped corpus, and perhaps a newer one.
        let on_disk =
            |path: &Path| files.iter().any(|(_, file)| file.file_name() == path.file_name());
        let mut shipped: Vec<_> =
            shipped.filter(|file| is_input(file.path()) && !on_disk(file.path())).collect();
        shipped.sort_by_key(|file| (file.contents().len(), file.path()));
        let shipped = shipped.into_iter().map(|file| Stored::Shipped(file.path()));
        Ok(files.iter().map(|(_, file)| Stored::File(file.clone())).chain(shipped).collect())
    }

    /// Stores the finding unless it is there already, and sets its path. No file is ever replaced.
    pub(crate) fn keep(&self, finding: &mut Finding, format: Option<&Format>) -> Result<(), Error> {
        let Some(folder) = &self.folder else { return Ok(()) };
        // UTF-16 with spaces between cells is the longest way to write the same input.
        let near = self
            .files()?
            .into_iter()
            .filter(|(length, _)| *length <= 8 * finding.input.len() as u64 + 1024);
        let same = |path: &PathBuf| {
            let input = read_input(Some(path)).and_then(|bytes| Input::parse(format, &bytes, ""));
            input.is_ok_and(|input| input.text() == finding.input)
        };
        finding.path = near.map(|(_, path)| path).find(same);
        if finding.path.is_some() {
            return Ok(());
        }
        let hash = blake3::hash(&finding.input).to_hex();
        let answer = finding.expected.as_ref().map(|expected| &expected.text[..]);
        for length in [8, 16, 32, 64] {
            let path = folder.join(format!("{}.in", &hash[..length]));
            if write_case(&path, &finding.input, answer)
                .map_err(|error| Error::file("write", &path, error))?
            {
                (finding.path, finding.newly_saved) = (Some(path), true);
                return Ok(());
            }
        }
        Err(Error::Usage(format!("every name for this case is taken in {}", shown(folder))))
    }
}

/// Puts a text that is too long to show into the cache folder, where it is no stored case.
pub fn keep_whole(text: &[u8]) -> Option<PathBuf> {
    let path =
        cache_folder()?.join("shown").join(format!("{}.txt", &blake3::hash(text).to_hex()[..16]));
    write_new(&path, text).ok()?.then_some(path)
}

/// Writes a case whole or not at all. False if its name belongs to other content.
pub(crate) fn write_case(path: &Path, input: &[u8], answer: Option<&[u8]>) -> io::Result<bool> {
    let answer_path = path.with_extension("ans");
    let holds_other =
        |path: &Path, text: Option<&[u8]>| fs::read(path).is_ok_and(|held| Some(&held[..]) != text);
    if holds_other(path, Some(input)) || holds_other(&answer_path, answer) {
        return Ok(false);
    }
    // The answer goes first: a case exists once its input does.
    answer
        .map_or(Ok(true), |answer| write_new(&answer_path, answer))
        .and_then(|written| Ok(written && write_new(path, input)?))
}

/// Creates the file atomically. False if it exists with other content.
pub fn write_new(path: &Path, content: &[u8]) -> io::Result<bool> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut file =
        tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder)?;
    file.write_all(content)?;
    match file.persist_noclobber(path) {
        Ok(_) => Ok(true),
        Err(error) if error.error.kind() == io::ErrorKind::AlreadyExists => {
            Ok(fs::read(path).is_ok_and(|held| held == content))
        }
        Err(error) => Err(error.error),
    }
}
