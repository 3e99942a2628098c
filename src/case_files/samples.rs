//! Cases as texts: the samples that a format is inferred from, and those in CPH's files.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::owners::owner;
use super::walk::{CPH_FOLDER, cases_at};
use super::{CaseFile, answer_of, belonging_to, cases_in};
use crate::text::{read_source, shown};

/// The most samples that are read, in the order of their names.
const MOST_SAMPLES: usize = 50;
/// Where online-judge-tools, atcoder-cli, Kattis, CMS and others put them.
const FOLDERS: [&str; 9] =
    ["test", "tests", "sample", "samples", "testcases", "data/sample", "in", "input", "."];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sample {
    pub input: String,
    pub answer: Option<String>,
}

#[derive(Deserialize)]
struct CphProblem {
    tests: Vec<CphTest>,
}

#[derive(Deserialize)]
struct CphTest {
    input: String,
    #[serde(default)]
    output: String,
}

impl Sample {
    pub fn new(input: &str, answer: Option<&str>) -> Sample {
        let clean = |text: &str| {
            let lines = text.trim_matches(['\r', '\n', '\u{FEFF}']).trim_end().lines();
            lines.map(|line| line.trim_end().replace('\u{A0}', " ") + "\n").collect()
        };
        Sample { input: clean(input), answer: answer.map(clean) }
    }

    /// An editor's form that was left blank holds nothing.
    fn unless_blank(input: &str, answer: &str) -> Option<Sample> {
        let answer = Some(answer).filter(|answer| !answer.trim().is_empty());
        (!input.trim().is_empty()).then(|| Sample::new(input, answer))
    }
}

impl CaseFile {
    pub fn samples(&self) -> Result<Vec<Sample>, String> {
        let text = |path: &Path| {
            read_source(path).map_err(|error| format!("cannot read {}: {error}", shown(path)))
        };
        match self {
            CaseFile::Input(input) => {
                let answer = answer_of(input).map(|answer| text(&answer)).transpose()?;
                Ok(Vec::from_iter(Sample::unless_blank(&text(input)?, &answer.unwrap_or_default())))
            }
            CaseFile::Cph(file) => {
                let saved: CphProblem = serde_json::from_str(&text(file)?)
                    .map_err(|error| format!("{} is not as CPH saves it: {error}", shown(file)))?;
                let tests = saved.tests.iter();
                Ok(tests.filter_map(|it| Sample::unless_blank(&it.input, &it.output)).collect())
            }
        }
    }
}

fn read(cases: impl IntoIterator<Item = CaseFile>) -> Result<Vec<Sample>, String> {
    let mut samples = Vec::new();
    for case in cases.into_iter().take(MOST_SAMPLES) {
        samples.extend(case.samples()?);
    }
    samples.truncate(MOST_SAMPLES);
    Ok(samples)
}

/// Those in a folder, or else in the first of its usual folders that has any, or else at any depth.
pub fn samples_in(folder: &Path, program: Option<&Path>) -> Result<Vec<Sample>, String> {
    let stem = program.and_then(|program| program.file_stem()?.to_str());
    for place in [folder.to_owned()].into_iter().chain(FOLDERS.map(|own| folder.join(own))) {
        let samples = read(belonging_to(stem, &place, cases_at(&place)?)?)?;
        if !samples.is_empty() {
            return Ok(samples);
        }
    }
    read(belonging_to(stem, folder, cases_in(folder)?)?)
}

/// Those for a program, and where they are: by its name first, since a folder may hold a whole
/// contest.
pub fn samples_beside(program: &Path) -> Result<Option<(Vec<Sample>, PathBuf)>, String> {
    let folder = program.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
    let stem = &*program.file_stem().unwrap_or_default().to_string_lossy();
    let starts_with_stem = |case: &CaseFile| {
        let name = case.path().file_name().unwrap_or_default().to_string_lossy();
        name.strip_prefix(stem).is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
    };
    let is_own = |case: &CaseFile| {
        owner(case).map_or(starts_with_stem(case), |it| it.eq_ignore_ascii_case(stem))
    };
    let is_nobody_elses =
        |case: &CaseFile| owner(case).is_none_or(|it| it.eq_ignore_ascii_case(stem));
    let named = [folder.to_owned(), folder.join(CPH_FOLDER)];
    let usual = FOLDERS.iter().flat_map(|own| [folder.join(own).join(stem), folder.join(own)]);
    for (index, place) in named.iter().cloned().chain(usual).enumerate() {
        let mut cases = cases_at(&place)?;
        cases.retain(|case| if index < named.len() { is_own(case) } else { is_nobody_elses(case) });
        let samples = read(cases)?;
        if !samples.is_empty() {
            return Ok(Some((samples, place.components().collect())));
        }
    }
    Ok(None)
}
