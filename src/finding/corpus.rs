//! Stored cases, in plain judge format.

use std::ffi::OsStr;
use std::fs;
use std::path::PathBuf;

use include_dir::{Dir, File, include_dir};

use super::store::is_finding;
use crate::case_files::{self, CaseFile, Sample};
use crate::judge::{Error, clean, read_input};
use crate::text::shown;

/// The built-ins' cases, so that an installed binary has them too.
static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/corpus");

/// The default is no corpus at all.
#[derive(Debug, Clone, Default)]
pub struct Corpus {
    pub folder: Option<PathBuf>,
    /// The built-in whose shipped cases are read as well.
    pub shipped: Option<&'static str>,
    /// The stem of the subject, for a folder that holds the cases of several programs.
    pub program: Option<String>,
    /// Whether findings are kept out of it.
    pub is_read_only: bool,
    /// Those of a statement, which are on no disk.
    pub samples: Vec<Sample>,
}

#[derive(Debug, Clone)]
pub enum Stored {
    File(PathBuf),
    Shipped(&'static File<'static>),
    /// One that has no file of its own, with a name that is safe to print.
    Sample(String, Sample),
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
            Stored::Sample(name, _) => name.clone(),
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
                let Some(file) = case_files::answer_of(path) else { return Ok(None) };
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

impl Corpus {
    /// Those of the folder that are for this program.
    fn case_files(&self) -> Result<Vec<CaseFile>, Error> {
        let Some(folder) = self.folder.as_ref().filter(|folder| folder.exists()) else {
            return Ok(Vec::new());
        };
        let own = |all| case_files::belonging_to(self.program.as_deref(), folder, all);
        case_files::cases_in(folder).and_then(own).map_err(Error::Usage)
    }

    /// What the folder holds, if that is files and no case.
    pub fn complaint(&self) -> Option<String> {
        let has_no_case = self.case_files().is_ok_and(|files| files.is_empty());
        self.folder.as_deref().filter(|_| has_no_case).and_then(case_files::complaint)
    }

    /// The folder's input files, the shortest first, with their lengths.
    pub(super) fn files(&self) -> Result<Vec<(u64, PathBuf)>, Error> {
        inputs_by_length(&self.case_files()?)
    }

    /// The samples, those on disk with the shortest first, and then the shipped ones.
    pub fn cases(&self) -> Result<Vec<Stored>, Error> {
        let case_files = self.case_files()?;
        let files = inputs_by_length(&case_files)?;
        let shipped = self.shipped.and_then(|name| SHIPPED.get_dir(name));
        let mut shipped: Vec<&File> = shipped.into_iter().flat_map(Dir::files).collect();
        // In a checkout the folder is the shipped corpus, and no case should run twice.
        let is_on_disk = |shipped: &'static File| {
            let namesakes =
                files.iter().filter(|(_, it)| it.file_name() == shipped.path().file_name());
            let mut namesakes = namesakes.map(|(_, path)| Stored::File(path.clone()));
            namesakes.any(|namesake| namesake.is_copy_of(&Stored::Shipped(shipped)))
        };
        shipped.retain(|file| file.path().extension() == Some("in".as_ref()) && !is_on_disk(file));
        shipped.sort_by_key(|file| (file.contents().len(), file.path()));
        let on_disk = files.into_iter().map(|(_, path)| Stored::File(path));
        let mut samples = Vec::new();
        for (sample, number) in self.samples.iter().zip(1..) {
            samples.push(Stored::Sample(format!("sample {number}"), sample.clone()));
        }
        for file in case_files.iter().filter(|file| matches!(file, CaseFile::Cph(_))) {
            for (sample, number) in file.samples().map_err(Error::Usage)?.into_iter().zip(1..) {
                samples.push(Stored::Sample(
                    format!("test {number} of {}", shown(file.path())),
                    sample,
                ));
            }
        }
        Ok(samples
            .into_iter()
            .chain(on_disk)
            .chain(shipped.into_iter().map(Stored::Shipped))
            .collect())
    }
}

fn inputs_by_length(cases: &[CaseFile]) -> Result<Vec<(u64, PathBuf)>, Error> {
    let mut files = Vec::new();
    for case in cases {
        if let CaseFile::Input(path) = case {
            let file = fs::metadata(path).map_err(|error| Error::file("read", path, error))?;
            files.push((file.len(), path.clone()));
        }
    }
    files.sort();
    Ok(files)
}
