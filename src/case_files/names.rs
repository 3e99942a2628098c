//! Which files are inputs, and where each one's answer is. Letter case never matters.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

const INPUT_EXTENSIONS: [&str; 2] = ["in", "inp"];
/// What marks an input in the name of a file or of its folder, and what marks its answer there.
const MARKS: [(&str, &[&str]); 4] = [
    ("inputs", &["outputs", "answers"]),
    ("input", &["output", "answer", "expected"]),
    ("inp", &["ans", "out"]),
    ("in", &["ans", "out"]),
];
/// Polygon's folders, in which a number alone is an input even before it has an answer.
const POLYGON_FOLDERS: [&str; 2] = ["tests", "pretests"];
/// A number beside one of these is a compiled program, or a note on a case.
const NAMESAKES: [&str; 6] = ["in", "cpp", "cc", "c", "rs", "go"];
/// The first digits of a hash name a finding.
const LEAST_HASH_DIGITS: usize = 8;

fn lower(part: Option<&OsStr>) -> Vec<u8> {
    part.unwrap_or_default().as_bytes().to_ascii_lowercase()
}

fn is_any(name: &[u8], known: &[&str]) -> bool {
    known.iter().any(|it| it.as_bytes() == name)
}

/// With a name at its end, which `.` lacks.
fn named_folder(file: &Path) -> Option<PathBuf> {
    let folder = file.parent()?;
    match folder.file_name() {
        Some(_) => Some(folder.to_owned()),
        None => Path::new(".").join(folder).canonicalize().ok(),
    }
}

fn folder_name(file: &Path) -> Vec<u8> {
    lower(named_folder(file).as_deref().and_then(Path::file_name))
}

/// The names that the answer to `name` may have, by the last mark that is a word of it: `1.in`,
/// `in1.txt`, `a_input2.txt`, `task.in.3`.
fn counterparts(name: &OsStr) -> Vec<PathBuf> {
    let (name, lowered) = (name.as_bytes(), lower(Some(name)));
    let is_letter = |at: usize| name.get(at).is_some_and(u8::is_ascii_alphabetic);
    let mark_at = |at: usize| {
        let is_there = |(mark, _): &&(&str, _)| {
            lowered[at..].starts_with(mark.as_bytes()) && !is_letter(at + mark.len())
        };
        Some((at, MARKS.iter().find(is_there).filter(|_| !is_letter(at.wrapping_sub(1)))?))
    };
    let Some((at, (mark, others))) = (0..name.len()).rev().find_map(mark_at) else {
        return Vec::new();
    };
    let spellings =
        |word: &str| [word.to_owned(), word.to_uppercase(), word[..1].to_uppercase() + &word[1..]];
    let renamed = |word: String| [&name[..at], word.as_bytes(), &name[at + mark.len()..]].concat();
    let names = others.iter().flat_map(|word| spellings(word)).map(renamed);
    names.map(|name| OsStr::from_bytes(&name).into()).collect()
}

fn is_input_folder(name: &[u8]) -> bool {
    MARKS.iter().any(|(mark, _)| mark.as_bytes() == name)
}

/// Any file may be named as an input, so this does not ask whether it looks like one.
pub fn answer_of(input: &Path) -> Option<PathBuf> {
    let (name, folder) = (input.file_name()?, input.parent()?);
    let is_trusted = !may_be_scratch(input) || is_folder_of_one_case(folder);
    let renamed = if is_trusted { counterparts(name) } else { Vec::new() };
    let mut places: Vec<PathBuf> = renamed.iter().map(|name| folder.join(name)).collect();
    places.extend(["ans", "out"].map(|it| input.with_extension(it)));
    places.extend(["a", "A"].map(|it| input.with_added_extension(it)));
    if is_input_folder(&folder_name(input)) {
        let folder = named_folder(input)?;
        for other in counterparts(folder.file_name()?) {
            let other = folder.with_file_name(other);
            places.extend(renamed.iter().map(|name| other.join(name)));
            places.push(other.join(name));
            places.extend(["ans", "out"].map(|it| other.join(name).with_extension(it)));
        }
    }
    places.into_iter().find(|place| place != input && place.is_file())
}

pub(super) fn is_input(file: &Path) -> bool {
    let (name, extension) = (lower(file.file_name()), lower(file.extension()));
    let is_numbered = extension.first().is_some_and(u8::is_ascii_digit);
    if is_any(&extension, &INPUT_EXTENSIONS) {
        return true;
    } else if !is_any(&extension, &["", "txt"]) && !is_numbered {
        return false;
    }
    let is_marked = !counterparts(OsStr::from_bytes(&name)).is_empty();
    // `fill-in.txt` is prose, unless it has a number or an answer.
    let has_number = name.iter().any(u8::is_ascii_digit);
    if is_marked || is_input_folder(&folder_name(file)) {
        has_number || may_be_scratch(file) || answer_of(file).is_some()
    } else if is_number(file) {
        is_any(&folder_name(file), &POLYGON_FOLDERS) || answer_of(file).is_some()
    } else {
        has_number && ["a", "A"].iter().any(|it| file.with_added_extension(it).is_file())
    }
}

/// `01` or `01.txt`.
pub(super) fn is_number(file: &Path) -> bool {
    let is_bare = || is_any(&lower(file.extension()), &["", "txt"]);
    let has_namesake = || NAMESAKES.iter().any(|it| file.with_extension(it).exists());
    lower(file.file_stem()).iter().all(u8::is_ascii_digit) && is_bare() && !has_namesake()
}

/// `input.txt` and `output.txt` are often what a solution last read and wrote.
pub(super) fn may_be_scratch(input: &Path) -> bool {
    is_any(&lower(input.file_name()), &["input.txt", "in.txt", "input", "in"])
}

fn is_folder_of_one_case(folder: &Path) -> bool {
    let paths = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let visible = paths.filter(|it| !it.file_name().as_bytes().starts_with(b"."));
    visible.filter(|it| !is_named_by_hash(&it.path())).take(3).count() == 2
}

/// Whether it is named as we name a finding, which says nothing about whose folder it is in.
pub(super) fn is_named_by_hash(input: &Path) -> bool {
    let stem = lower(input.file_stem());
    stem.len() >= LEAST_HASH_DIGITS && stem.iter().all(u8::is_ascii_hexdigit)
}
