//! Programs that read and write files in their folder, as at USACO.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::Arc;

use super::command::Word;
use super::instrument::Instrument;
use super::{Program, ProgramError, Run, Trace};
use crate::text::{escape_line, shell_word};

/// How the name of an input ends, and that of the output that usually goes with it.
const USUAL_ENDINGS: [(&str, &str); 7] = [
    (".in", ".out"),
    (".inp", ".out"),
    (".INP", ".OUT"),
    (".IN", ".OUT"),
    ("input.txt", "output.txt"),
    ("INPUT.TXT", "OUTPUT.TXT"),
    ("in.txt", "out.txt"),
];
/// What runtimes say of a file that is not there.
const NOT_FOUND: [&str; 4] = ["o such file", "NotFound", "NoSuchFile", "does not exist"];

/// Two different names, with no folder.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FileNames {
    input: String,
    output: String,
}

/// Names `--files`, to a user whose program seems to need it.
#[derive(Debug, Clone)]
pub struct FilesHint {
    pub text: String,
    /// Whether the program was seen to write what looks like an output file.
    pub is_sure: bool,
}

/// The files of one program.
#[derive(Debug, Clone)]
pub(super) struct OwnFiles {
    /// It finds its input there, as well as on stdin.
    pub given: Option<String>,
    /// If it writes this one, that takes the place of its stdout.
    pub taken: String,
}

impl FileNames {
    pub fn new(names: &[String]) -> Result<FileNames, String> {
        let [input, output] = names else {
            return Err("expected two names: the input file's and the output file's".to_owned());
        };
        let is_plain = |name: &String| {
            Path::new(name).file_name() == Some(name.as_ref()) && !name.contains('\0')
        };
        if let Some(name) = names.iter().find(|name| !is_plain(name)) {
            return Err(format!(
                "expected a file's name with no folder, not `{}`",
                escape_line(name)
            ));
        }
        // They would be one file on a Mac.
        if input.eq_ignore_ascii_case(output) {
            return Err("the input file and the output file need different names".to_owned());
        }
        Ok(FileNames { input: input.clone(), output: output.clone() })
    }
}

impl Program {
    /// As a solution, which may read the input file and write the output file.
    pub fn solving_in(self, names: Option<&FileNames>) -> Result<Program, ProgramError> {
        let Some(FileNames { input, output }) = names.cloned() else { return Ok(self) };
        self.with_files(OwnFiles { given: Some(input), taken: output })
    }

    /// As a generator, which may write the input file.
    pub fn generating_in(self, names: Option<&FileNames>) -> Result<Program, ProgramError> {
        let Some(names) = names else { return Ok(self) };
        self.with_files(OwnFiles { given: None, taken: names.input.clone() })
    }

    /// No file of the user's may be written over, so a command leaves their folder too, and takes
    /// whole paths along.
    fn with_files(mut self, files: OwnFiles) -> Result<Program, ProgramError> {
        let recipe = Arc::make_mut(&mut self.0);
        if let Some(folder) = recipe.folder.take() {
            let mut is_found = recipe.source.is_some();
            for word in &mut recipe.words {
                let text = word.text();
                let start =
                    text.as_bytes().iter().position(|&it| it == b'=').map_or(0, |at| at + 1);
                let (flag, path) = text.as_bytes().split_at(start);
                let path = OsStr::from_bytes(path);
                let is_own = path == &*files.taken || files.given.as_deref() == path.to_str();
                let whole = folder.join(path);
                if !is_own && !path.is_empty() && whole.starts_with(&folder) && whole.exists() {
                    is_found = true;
                    *word = Word::literal(
                        [OsStr::from_bytes(flag), whole.as_ref()].join(OsStr::new("")),
                    );
                }
            }
            if !is_found && recipe.words[1..].iter().all(|word| !Path::new(&word.text()).exists()) {
                return Err(ProgramError::Usage(format!(
                    "with --files, {} runs in a private folder; name its source, or give it a path, \
                     as in \"java -cp . Main\"",
                    recipe.name
                )));
            }
        }
        recipe.files = Some(files);
        Ok(self)
    }

    /// The name and the contents of the file that it gets beside this `stdin`.
    pub(super) fn input_file<'a>(&'a self, stdin: &'a [u8]) -> Option<(&'a str, &'a [u8])> {
        let name = self.0.files.as_ref()?.given.as_deref()?;
        let is_traced = self.0.instrument == Some(Instrument::Trace);
        Some((name, if is_traced { Trace::input_of(stdin) } else { stdin }))
    }
}

/// If the run printed nothing and `left` a file, or missed one that it wanted.
pub(super) fn hint(program: &Program, run: &Run, left: Option<&OsStr>) -> Option<FilesHint> {
    let left = left.and_then(OsStr::to_str);
    let has_missed = run.fault.is_some() && NOT_FOUND.iter().any(|it| run.stderr.contains(it));
    let may_use_files = left.is_some() || has_missed || program.0.folder.is_some();
    if !run.stdout.is_empty() || !may_use_files || program.0.instrument.is_some() {
        return None;
    }
    let source = program.source().and_then(|path| fs::read(path).ok()).unwrap_or_default();
    let text = format!("{} {}", run.stderr, String::from_utf8_lossy(&source));
    let (input, output) = guess_names(left, &text)?;
    let what = match left {
        Some(name) => format!("printed nothing and wrote {}", escape_line(name)),
        None if has_missed => "did not find a file".to_owned(),
        // What a command leaves in the user's folder cannot be told from what was there.
        None if program.0.folder.as_ref()?.join(&output).is_file() => {
            format!("printed nothing, and may have written {}", escape_line(&output))
        }
        None => return None,
    };
    let flag = format!("--files {} {}", shell_word(input), shell_word(output));
    let text = format!("{} {what}; for programs that use files, pass {flag}", program.name());
    let is_output = |name: &str| USUAL_ENDINGS.iter().any(|(_, ending)| name.ends_with(ending));
    Some(FilesHint { text, is_sure: left.is_some_and(is_output) })
}

/// From the file that was `left`, and from the names in `text`.
fn guess_names(left: Option<&str>, text: &str) -> Option<(String, String)> {
    let words = text.split(|c: char| !c.is_alphanumeric() && !"._-".contains(c));
    let is_stream =
        |word: &&str| word.starts_with("System.") || word.starts_with("FileDescriptor.");
    let names = || left.into_iter().chain(words.clone().filter(|word| !is_stream(word)));
    let usual_output = |name: &str| {
        let mut endings = USUAL_ENDINGS.iter();
        endings.find_map(|(own, other)| Some(name.strip_suffix(own)?.to_owned() + other))
    };
    let usual_input = |name: &str| {
        let mut endings = USUAL_ENDINGS.iter();
        endings.find_map(|(other, own)| Some(name.strip_suffix(own)?.to_owned() + other))
    };
    // A name that is put together, as in `name + ".in"`, shows only its ending.
    let is_whole = |name: &&str| !name.starts_with('.');
    let input = names().filter(is_whole).find(|name| usual_output(name).is_some());
    let output = left.filter(|left| Some(*left) != input);
    let output = output.or_else(|| names().filter(is_whole).find(|it| usual_input(it).is_some()));
    match (input, output) {
        (Some(input), Some(output)) => Some((input.to_owned(), output.to_owned())),
        (Some(input), None) => Some((input.to_owned(), usual_output(input)?)),
        (None, Some(output)) => {
            Some((usual_input(output).unwrap_or_else(|| "INPUT".to_owned()), output.to_owned()))
        }
        (None, None) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::guess_names;

    #[test]
    fn the_names_come_from_the_file_that_was_left_and_from_the_source() {
        for (left, text, expected) in [
            (Some("sum.out"), "freopen((name + \".in\").c_str()", Some("sum.in sum.out")),
            (Some("SUM.OUT"), "", Some("SUM.INP SUM.OUT")),
            (Some("b.out"), "System.in \"a.inp\"", Some("a.inp b.out")),
            (Some("sum.in"), "", Some("sum.in sum.out")),
            (Some("result"), "", Some("INPUT result")),
            (None, "directory: 'input.txt'", Some("input.txt output.txt")),
            (None, "directory: 'words.csv'", None),
        ] {
            let names = guess_names(left, text).map(|(input, output)| format!("{input} {output}"));
            assert_eq!(names.as_deref(), expected, "{left:?} {text}");
        }
    }
}
