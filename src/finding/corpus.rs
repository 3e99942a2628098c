//! Stored cases: `NAME.in` with `NAME.ans` or `NAME.out`, in plain judge format.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, File, include_dir};

use super::store::is_finding;
use crate::judge::{Error, clean, read_input, shown};
use crate::statement::Sample;

/// The built-ins' cases, so that an installed binary has them too.
static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/corpus");

/// Deep enough for any test folder, and the end of a loop of links.
const MAX_DEPTH: usize = 8;
/// Where a Kattis package keeps what is wrong on purpose, in its `data` folder.
const KATTIS_INVALID: [&str; 5] =
    ["invalid_input", "invalid_inputs", "invalid_output", "invalid_outputs", "invalid_answer"];

/// The default is no corpus at all.
#[derive(Debug, Clone, Default)]
pub struct Corpus {
    pub folder: Option<PathBuf>,
    /// The built-in whose shipped cases are read as well.
    pub shipped: Option<&'static str>,
    /// Whether findings are kept out of it.
    pub is_read_only: bool,
    /// Those of a statement, which are on no disk.
    pub samples: Vec<Sample>,
}

#[derive(Debug, Clone)]
pub enum Stored {
    File(PathBuf),
    Shipped(&'static File<'static>),
    /// With its number, from 1.
    Sample(usize, Sample),
}

pub struct StoredAnswer {
    /// Clean, however it was saved; but a finding's is exactly what the oracle printed.
    pub text: Vec<u8>,
    pub as_saved: Vec<u8>,
    /// Safe to print.
    pub name: String,
}

impl Stored {
    pub fn name(&self) -> String {
        match self {
            Stored::File(path) => shown(path),
            Stored::Shipped(file) => format!("the shipped case {}", shown(file.path())),
            Stored::Sample(number, _) => format!("sample {number}"),
        }
    }

    pub fn path(&self) -> Option<PathBuf> {
        match self {
            Stored::File(path) => Some(path.clone()),
            Stored::Shipped(_) | Stored::Sample(..) => None,
        }
    }

    /// Whether it is meant for the statement: `sample` is in its name, or in that of its folder.
    pub fn is_sample(&self) -> bool {
        let says_so = |part: &OsStr| part.to_string_lossy().to_lowercase().contains("sample");
        match self {
            Stored::File(path) => path.iter().rev().take(2).any(says_so),
            Stored::Shipped(_) => false,
            Stored::Sample(..) => true,
        }
    }

    pub fn input(&self) -> Result<Vec<u8>, Error> {
        match self {
            Stored::File(path) => read_input(Some(path)),
            Stored::Shipped(file) => Ok(file.contents().to_vec()),
            Stored::Sample(_, sample) => Ok(sample.input.clone().into_bytes()),
        }
    }

    pub fn answer(&self) -> Result<Option<StoredAnswer>, Error> {
        let (as_saved, name) = match self {
            Stored::File(path) => {
                let mut files = ["ans", "out"].into_iter().map(|it| path.with_extension(it));
                let Some(file) = files.find(|file| file != path && file.is_file()) else {
                    return Ok(None);
                };
                (read_input(Some(&file))?, shown(&file))
            }
            Stored::Shipped(input) => match SHIPPED.get_file(input.path().with_extension("ans")) {
                Some(file) => (file.contents().to_vec(), self.name()),
                None => return Ok(None),
            },
            Stored::Sample(_, sample) => match &sample.answer {
                Some(answer) => (answer.clone().into_bytes(), self.name()),
                None => return Ok(None),
            },
        };
        let mut text = clean(&as_saved);
        // A finding's answer that has since been saved from an editor is cleaned like any other.
        let is_plain = str::from_utf8(&as_saved).is_ok_and(|text| !text.starts_with('\u{FEFF}'));
        if text != as_saved && is_plain && self.path().is_some_and(|path| is_finding(&path)) {
            text.clone_from(&as_saved);
        }
        Ok(Some(StoredAnswer { text, as_saved, name }))
    }

    /// What `choose` gave when it failed: a line for each test.
    pub fn choices(&self) -> Result<Vec<Vec<u64>>, Error> {
        let file = self.path().map(|path| path.with_extension("choices"));
        let Some(file) = file.filter(|file| file.is_file()) else { return Ok(Vec::new()) };
        let text = clean(&read_input(Some(&file))?);
        let test = |line: &str| line.split_whitespace().map(str::parse).collect();
        String::from_utf8_lossy(&text).lines().map(test).collect::<Result<_, _>>().map_err(|_| {
            let wanted = "a line for each test, with the place of each choice among its options";
            Error::Usage(format!("{}: expected {wanted}, from 0", shown(&file)))
        })
    }

    /// Whether the two hold the same input, and the same answer.
    fn is_copy_of(&self, other: &Stored) -> bool {
        let content = |case: &Stored| {
            Some((clean(&case.input().ok()?), case.answer().ok()?.map(|answer| answer.text)))
        };
        content(self).is_some_and(|own| Some(own) == content(other))
    }
}

pub(super) fn write_choices(choices: &[Vec<u64>]) -> String {
    let line = |test: &Vec<u64>| Vec::from_iter(test.iter().map(u64::to_string)).join(" ") + "\n";
    choices.iter().map(line).collect()
}

fn is_input(path: &Path) -> bool {
    path.extension() == Some("in".as_ref())
}

/// Whether a folder holds files that may look like cases, and by Kattis's format are none.
fn holds_no_cases(folder: &Path, depth: usize) -> bool {
    let in_data = depth == 0 || folder.parent().is_some_and(|parent| parent.ends_with("data"));
    let is_invalid = in_data && KATTIS_INVALID.iter().any(|name| folder.ends_with(name));
    let is_of_a_case =
        folder.extension() == Some("files".as_ref()) && folder.with_extension("in").is_file();
    is_invalid || is_of_a_case
}

fn collect(folder: &Path, depth: usize, found: &mut Vec<(u64, PathBuf)>) -> Result<(), Error> {
    let unreadable = |error| Error::file("read", folder, error);
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let path = entry.path();
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        } else if path.is_dir() {
            if depth < MAX_DEPTH && !holds_no_cases(&path, depth) {
                collect(&path, depth + 1, found)?;
            }
        } else if is_input(&path) {
            let file = fs::metadata(&path).map_err(|error| Error::file("read", &path, error))?;
            found.push((file.len(), path));
        }
    }
    Ok(())
}

impl Corpus {
    /// The folder's files, the shortest first, with their lengths.
    pub(super) fn files(&self) -> Result<Vec<(u64, PathBuf)>, Error> {
        let mut files = Vec::new();
        if let Some(folder) = self.folder.as_ref().filter(|folder| folder.exists()) {
            collect(folder, 0, &mut files)?;
        }
        files.sort();
        Ok(files)
    }

    /// The samples, those on disk with the shortest first, and then the shipped ones.
    pub fn cases(&self) -> Result<Vec<Stored>, Error> {
        let files = self.files()?;
        let shipped = self.shipped.and_then(|name| SHIPPED.get_dir(name));
        let mut shipped: Vec<&File> = shipped.into_iter().flat_map(Dir::files).collect();
        // In a checkout the folder is the shipped corpus, and no case should run twice.
        let is_on_disk = |shipped: &'static File| {
            let namesakes =
                files.iter().filter(|(_, it)| it.file_name() == shipped.path().file_name());
            let mut namesakes = namesakes.map(|(_, path)| Stored::File(path.clone()));
            namesakes.any(|namesake| namesake.is_copy_of(&Stored::Shipped(shipped)))
        };
        shipped.retain(|file| is_input(file.path()) && !is_on_disk(file));
        shipped.sort_by_key(|file| (file.contents().len(), file.path()));
        let on_disk = files.into_iter().map(|(_, path)| Stored::File(path));
        let samples = self.samples.iter().zip(1..);
        let samples = samples.map(|(sample, number)| Stored::Sample(number, sample.clone()));
        Ok(samples.chain(on_disk).chain(shipped.into_iter().map(Stored::Shipped)).collect())
    }
}
