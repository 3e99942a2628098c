//! Looking through a folder for cases.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::CaseFile;
use super::names::{answer_of, is_input, is_named_by_hash, is_number, may_be_scratch};
use crate::text::shown;

/// Deep enough for any test folder, and the end of a loop of links.
const MAX_DEPTH: usize = 8;
/// Where a Kattis package keeps what is wrong on purpose, in its `data` folder.
const KATTIS_INVALID: [&str; 5] =
    ["invalid_input", "invalid_inputs", "invalid_output", "invalid_outputs", "invalid_answer"];
/// Where a Polygon package keeps the tests of its own programs.
const POLYGON_OWN: [&str; 2] = ["checker-tests", "validator-tests"];
/// Enough to recognise a folder by.
const NAMED_FILES: usize = 6;
pub(super) const CPH_FOLDER: &str = ".cph";

fn is_of_cph(file: &Path) -> bool {
    file.extension().is_some_and(|it| it == "prob")
}

/// Whether a folder holds files that may look like cases, and by a package's format are none.
fn holds_no_cases(folder: &Path, depth: usize) -> bool {
    let in_data = depth == 0 || folder.parent().is_some_and(|parent| parent.ends_with("data"));
    let is_invalid = in_data && KATTIS_INVALID.iter().any(|name| folder.ends_with(name));
    let is_of_a_case =
        folder.extension() == Some("files".as_ref()) && folder.with_extension("in").is_file();
    is_invalid || is_of_a_case || POLYGON_OWN.iter().any(|name| folder.ends_with(name))
}

/// Down to a depth of `most`, without the hidden ones but for CPH's.
fn collect(
    folder: &Path,
    depth: usize,
    most: usize,
    files: &mut Vec<PathBuf>,
) -> Result<(), String> {
    let unreadable = |error| format!("cannot read {}: {error}", shown(folder));
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let (name, path) = (entry.file_name(), entry.path());
        if name.as_encoded_bytes().starts_with(b".") && name != CPH_FOLDER && !is_of_cph(&path) {
            continue;
        } else if !path.is_dir() {
            files.push(path);
        } else if depth < most && !holds_no_cases(&path, depth) {
            collect(&path, depth + 1, most, files)?;
        }
    }
    Ok(())
}

/// In the order of their paths.
fn cases_within(folder: &Path, most_depth: usize) -> Result<Vec<CaseFile>, String> {
    let mut files = Vec::new();
    collect(folder, 0, most_depth, &mut files)?;
    files.sort();
    let mut inputs: HashSet<&PathBuf> = files.iter().filter(|file| is_input(file)).collect();
    // Beside `01` and its answer, `02` is an input even with none.
    let kind =
        |file: &Path| (file.parent().map(Path::to_owned), file.extension().map(ToOwned::to_owned));
    let numbered: HashSet<_> =
        inputs.iter().filter(|it| is_number(it)).map(|it| kind(it)).collect();
    inputs.extend(files.iter().filter(|file| numbered.contains(&kind(file)) && is_number(file)));
    // AtCoder has `out/01.in` as the answer to `in/01.in`.
    let answers: HashSet<PathBuf> = inputs.iter().filter_map(|input| answer_of(input)).collect();
    let is_ordinary = |input: &&&PathBuf| !may_be_scratch(input) && !is_named_by_hash(input);
    let filled: HashSet<_> = inputs.iter().filter(is_ordinary).map(|it| it.parent()).collect();
    let case = |file: &PathBuf| {
        let is_scratch = may_be_scratch(file) && filled.contains(&file.parent());
        if is_of_cph(file) {
            Some(CaseFile::Cph(file.clone()))
        } else {
            let is_case = inputs.contains(file) && !answers.contains(file) && !is_scratch;
            is_case.then(|| CaseFile::Input(file.clone()))
        }
    };
    Ok(files.iter().filter_map(case).collect())
}

/// At any depth.
pub fn cases_in(folder: &Path) -> Result<Vec<CaseFile>, String> {
    cases_within(folder, MAX_DEPTH)
}

/// Those of the folder itself, if there is such a folder.
pub(super) fn cases_at(folder: &Path) -> Result<Vec<CaseFile>, String> {
    if folder.is_dir() { cases_within(folder, 0) } else { Ok(Vec::new()) }
}

/// For a folder in which no case was found: what it holds instead, if anything.
pub fn complaint(folder: &Path) -> Option<String> {
    let mut files = Vec::new();
    collect(folder, 0, MAX_DEPTH, &mut files).ok().filter(|_| !files.is_empty())?;
    files.sort();
    let name = |file: &PathBuf| shown(file.strip_prefix(folder).unwrap_or(file));
    let mut seen = files.iter().take(NAMED_FILES).map(name).collect::<Vec<_>>().join(", ");
    if files.len() > NAMED_FILES {
        seen += &format!(" and {} more", files.len() - NAMED_FILES);
    }
    let known = "1.in with 1.ans, in1.txt with out1.txt, in/1.txt with out/1.txt, or 01 with 01.a";
    Some(format!("{} has {seen}, and no case such as {known}", shown(folder)))
}
