//! Writing cases. No file is ever replaced, and none appears in part.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::corpus::write_choices;
use super::{Corpus, Finding, Stored};
use crate::format::Format;
use crate::judge::{Error, Input, clean, read_input};
use crate::program::cache_folder;
use crate::text::shown;

/// How many digits of its input's hash name a case: the fewest that are not taken.
const NAME_LENGTHS: [usize; 4] = [8, 16, 32, 64];

/// The files that go with an input, by their extensions. One that is `None` must not be there.
type Companions = Vec<(&'static str, Option<Vec<u8>>)>;

impl Corpus {
    /// Stores the finding unless it is there already, and sets its paths.
    pub(super) fn keep(&self, finding: &mut Finding, format: Option<&Format>) -> Result<(), Error> {
        let saved = self.save(finding, format);
        let answer = finding.answer();
        let has_this_answer = |path: &PathBuf| {
            let stored = Stored::File(path.clone()).answer();
            stored.is_ok_and(|stored| stored.as_ref().map(|stored| &stored.text[..]) == answer)
        };
        finding.replayable = finding.path.clone().filter(has_this_answer).or_else(|| {
            // The same input has other answers in other problems.
            let problem = blake3::hash(answer.unwrap_or_default()).to_hex();
            write_finding(&cache_folder()?.join("findings").join(&problem[..8]), finding).ok()
        });
        saved
    }

    fn save(&self, finding: &mut Finding, format: Option<&Format>) -> Result<(), Error> {
        let Some(folder) = self.folder.as_ref().filter(|_| !self.is_read_only) else {
            return Ok(());
        };
        // UTF-16 with spaces between cells is the longest way to write the same input.
        let longest = 8 * finding.input.len() as u64 + 1024;
        let game = game_files(finding);
        let is_same = |path: &PathBuf| {
            let input = read_input(Some(path)).and_then(|bytes| Input::parse(format, &bytes, ""));
            let holds = |(extension, text): &(&str, Option<Vec<u8>>)| {
                fs::read(path.with_extension(extension)).ok().map(|held| clean(&held))
                    == text.as_deref().map(clean)
            };
            input.is_ok_and(|input| input.text() == finding.input) && game.iter().all(holds)
        };
        let near = self.files()?.into_iter().filter(|(length, _)| *length <= longest);
        finding.path = near.map(|(_, path)| path).find(is_same);
        if finding.path.is_none() {
            finding.path = Some(write_finding(folder, finding)?);
            finding.newly_saved = true;
        }
        Ok(())
    }
}

/// Another game on the same input is another case.
fn game_files(Finding { failure, .. }: &Finding) -> Companions {
    let Some(transcript) = &failure.transcript else { return Vec::new() };
    let choices = failure.has_choices().then(|| write_choices(&failure.choices).into_bytes());
    vec![("interaction", Some(transcript.clone())), ("choices", choices)]
}

fn write_finding(folder: &Path, finding: &Finding) -> Result<PathBuf, Error> {
    let mut companions = game_files(finding);
    let mut hasher = blake3::Hasher::new();
    for text in [&finding.input].into_iter().chain(companions.iter().flat_map(|(_, text)| text)) {
        hasher.update(text);
    }
    companions.push(("ans", finding.answer().map(<[u8]>::to_vec)));
    let hash = hasher.finalize().to_hex();
    for length in NAME_LENGTHS {
        let path = folder.join(format!("{}.in", &hash[..length]));
        let written = write_with(&path, &finding.input, &companions);
        if written.map_err(|error| Error::file("write", &path, error))? {
            return Ok(path);
        }
    }
    Err(Error::Usage(format!("every name for this case is taken in {}", shown(folder))))
}

/// Whether the file is a finding as it was stored, which its name shows.
pub(super) fn is_finding(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().as_encoded_bytes();
    NAME_LENGTHS.contains(&stem.len())
        && read_input(Some(path))
            .is_ok_and(|input| blake3::hash(&input).to_hex().as_bytes().starts_with(stem))
}

/// Puts a text that is too long to show into the cache folder, where it is no stored case.
pub fn keep_whole(text: &[u8]) -> Option<PathBuf> {
    let path =
        cache_folder()?.join("shown").join(format!("{}.txt", &blake3::hash(text).to_hex()[..16]));
    write_new(&path, text).ok()?.then_some(path)
}

/// Writes a case whole or not at all. False if its name belongs to other content.
pub fn write_case(path: &Path, input: &[u8], answer: Option<&[u8]>) -> io::Result<bool> {
    write_with(path, input, &vec![("ans", answer.map(<[u8]>::to_vec))])
}

fn write_with(path: &Path, input: &[u8], companions: &Companions) -> io::Result<bool> {
    let beside = companions.iter().map(|(it, text)| (path.with_extension(it), text.as_deref()));
    // The input goes last: a case exists once that does.
    let files: Vec<_> = beside.chain([(path.to_owned(), Some(input))]).collect();
    if files.iter().any(|(path, text)| fs::read(path).is_ok_and(|held| Some(&held[..]) != *text)) {
        return Ok(false);
    }
    for (path, text) in files {
        if !text.map_or(Ok(true), |text| write_new(&path, text))? {
            return Ok(false);
        }
    }
    Ok(true)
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
