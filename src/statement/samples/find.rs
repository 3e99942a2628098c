//! The files in which contestants' tools keep samples.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::Sample;
use crate::text::read_source;

/// The most samples that are read, in the order of their names.
const MOST_SAMPLES: usize = 50;
/// Where online-judge-tools, atcoder-cli, Kattis and others put them.
const FOLDERS: [&str; 8] =
    ["test", "tests", "sample", "samples", "testcases", "data/sample", "in", "."];
/// What marks an input in a file's name, and what marks its answer in the same place.
const MARKS: [(&str, &[&str]); 2] =
    [("input", &["output", "answer", "expected"]), ("in", &["ans", "out"])];

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut all: Vec<PathBuf> =
        entries.map(|entry| entry.path()).filter(|path| path.is_file()).collect();
    all.sort();
    all
}

/// Where its answer may be, if it is an input: `1.in`, `in1.txt`, `a_input2.txt`, `in/3.txt`.
fn answers_of(input: &Path) -> Option<Vec<PathBuf>> {
    let name = input.file_name()?.to_str()?;
    if input.parent()?.ends_with("in") {
        return Some(vec![
            input.parent()?.with_file_name("out").join(name.replacen("in", "out", 1)),
        ]);
    }
    let is_text = input.extension().is_none_or(|it| {
        it == "in" || it == "txt" || it.as_encoded_bytes().iter().all(u8::is_ascii_digit)
    });
    let is_apart = |at: usize, length: usize| {
        !name[..at].ends_with(char::is_alphabetic)
            && !name[at + length..].starts_with(char::is_alphabetic)
    };
    MARKS.iter().filter(|_| is_text).find_map(|(mark, others)| {
        let (at, _) = name.rmatch_indices(mark).find(|(at, _)| is_apart(*at, mark.len()))?;
        Some(
            others
                .iter()
                .map(|other| {
                    input.with_file_name([&name[..at], other, &name[at + mark.len()..]].concat())
                })
                .collect(),
        )
    })
}

fn read(inputs: Vec<PathBuf>) -> Result<Vec<Sample>, String> {
    let text = |path: &Path| {
        read_source(path).map_err(|error| format!("cannot read {}: {error}", path.display()))
    };
    let mut samples = Vec::new();
    for (input, answers) in
        inputs.iter().filter_map(|input| Some((input, answers_of(input)?))).take(MOST_SAMPLES)
    {
        let answer = answers.iter().find(|it| it.is_file()).map(|it| text(it)).transpose()?;
        samples
            .push(Sample::new(&text(input)?, answer.as_deref().filter(|it| !it.trim().is_empty())));
    }
    samples.retain(|sample| !sample.input.trim().is_empty());
    Ok(samples)
}

/// Those in a folder, or else in the first of its usual folders that has any.
pub fn samples_in(folder: &Path) -> Result<Vec<Sample>, String> {
    for place in [folder.to_owned()].into_iter().chain(FOLDERS.map(|own| folder.join(own))) {
        let samples = read(files(&place))?;
        if !samples.is_empty() {
            return Ok(samples);
        }
    }
    Ok(Vec::new())
}

/// Those for a program, and where they are: by its name first, since a folder may hold a whole
/// contest.
pub fn samples_beside(program: &Path) -> Result<Option<(Vec<Sample>, PathBuf)>, String> {
    let folder = program.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
    let text =
        |part: Option<&std::ffi::OsStr>| part.unwrap_or_default().to_string_lossy().into_owned();
    let (stem, name) = (text(program.file_stem()), text(program.file_name()));
    let is_own = |path: &PathBuf| {
        text(path.file_name())
            .strip_prefix(&stem)
            .is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
    };
    let mut places =
        vec![(read(files(folder).into_iter().filter(is_own).collect())?, folder.to_owned())];
    let saved = files(&folder.join(".cph"))
        .into_iter()
        .find(|path| text(path.file_name()).starts_with(&format!(".{name}_")));
    places.extend(saved.map(|path| (saved_by_cph(&path).unwrap_or_default(), path)));
    if let Some(found) = places.into_iter().find(|(samples, _)| !samples.is_empty()) {
        return Ok(Some(found));
    }
    let usual = FOLDERS.iter().flat_map(|own| [folder.join(own).join(&stem), folder.join(own)]);
    for place in usual {
        let samples = read(files(&place))?;
        if !samples.is_empty() {
            return Ok(Some((samples, place.components().collect())));
        }
    }
    Ok(None)
}

/// Competitive Programming Helper keeps a JSON file for each source.
fn saved_by_cph(path: &Path) -> Option<Vec<Sample>> {
    let saved: Value = serde_json::from_str(&read_source(path).ok()?).ok()?;
    let sample = |test: &Value| {
        Some(Sample::new(
            test["input"].as_str()?,
            test["output"].as_str().filter(|it| !it.trim().is_empty()),
        ))
    };
    Some(
        saved["tests"]
            .as_array()?
            .iter()
            .filter_map(sample)
            .filter(|it| !it.input.trim().is_empty())
            .take(MOST_SAMPLES)
            .collect(),
    )
}
