//! Editors keep the cases of a whole contest in one folder, each under the name of its program.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::Path;

use super::CaseFile;
use super::names::is_named_by_hash;
use crate::text::{escape_line, shown};

/// The stem of the program that a file is named for: competitest's `a_input0.txt`, and CPH's
/// `a.cpp_HASH.prob`, which used to start with a dot.
pub(super) fn owner(case: &CaseFile) -> Option<&str> {
    let name = case.path().file_name()?.to_str()?;
    match case {
        CaseFile::Cph(_) => {
            let (source, _) = name.strip_prefix('.').unwrap_or(name).rsplit_once('_')?;
            Path::new(source).file_stem()?.to_str()
        }
        CaseFile::Input(_) => {
            let (stem, number) = name.strip_suffix(".txt")?.rsplit_once("_input")?;
            number.parse::<u32>().is_ok().then_some(stem)
        }
    }
}

/// Leaves out those of other programs than the one with this `stem`. Where all are of one other
/// program, that is what the user must have meant.
pub fn belonging_to(
    stem: Option<&str>,
    folder: &Path,
    mut cases: Vec<CaseFile>,
) -> Result<Vec<CaseFile>, String> {
    let is_own = |name: &str| stem.is_some_and(|stem| stem.eq_ignore_ascii_case(name));
    let has_own = cases.iter().filter_map(owner).any(is_own);
    let named = cases.iter().filter(|case| owner(case).is_some());
    let places: HashSet<&Path> = named.filter_map(|case| case.path().parent()).collect();
    let files = places.into_iter().flat_map(fs::read_dir).flatten().flatten();
    let stems: HashSet<_> =
        files.filter_map(|it| Some(it.path().file_stem()?.to_owned())).collect();
    // `sample_input1.txt` is nobody's, unless there is a program called `sample`.
    let other = |case: &CaseFile| {
        let name = owner(case).filter(|name| !is_own(name))?;
        let is_program =
            matches!(case, CaseFile::Cph(_)) || stems.contains(Path::new(name).as_os_str());
        let is_problem_letter = name.chars().filter(|c| c.is_alphabetic()).count() == 1;
        (has_own || is_program || is_problem_letter).then(|| escape_line(name))
    };
    let others: BTreeSet<String> = cases.iter().filter_map(other).collect();
    if cases.iter().any(|case| other(case).is_none() && !is_named_by_hash(case.path())) {
        cases.retain(|case| other(case).is_none());
    } else if others.len() > 1 {
        let names = Vec::from_iter(others).join(", ");
        let help = "name the program after one of them";
        return Err(format!(
            "{} has the cases of several programs: {names}; {help}",
            shown(folder)
        ));
    }
    Ok(cases)
}
