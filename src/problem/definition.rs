//! One kind of problem, whether Rust or a file is behind it.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::builtin::{self, Builtin};
use super::{Hooks, OpenError, Oracle, file};
use crate::format::{Case, Format, FormatError, Origin};
use crate::program::{CompareMode, FileNames, Limits, Style};
use crate::text::{closest, escape_line};

pub const FILE_NAME: &str = "problem.toml";

pub struct Problem {
    /// Safe to print.
    pub name: String,
    /// With every `--where`.
    pub format: Format,
    /// As the problem states it. Stored cases are read with this one.
    pub stated: Format,
    pub limits: Limits,
    pub reference: Option<Reference>,
    /// The rules, if they have a constraint that only [`Oracle::valid`] knows.
    pub validity: Option<StartOracle>,
    /// The rules, if they judge outputs or play against the subject.
    pub hooks: Option<Hooks>,
    pub trusted: Option<Command>,
    pub generator: Option<Command>,
    /// These two may hold globs; see [`Problem::solutions`].
    pub accepted: Vec<Command>,
    pub wrong: Vec<Command>,
    pub judging: Judging,
    /// The default folder.
    pub corpus: PathBuf,
    pub builtin: Option<&'static Builtin>,
    pub warnings: Vec<String>,
    /// Only where the format was read from a statement or from samples, and nobody has checked it.
    pub doubts: Option<Doubts>,
}

/// What may be wrong with a format that nobody wrote. The texts are not yet safe to print.
#[derive(Debug, Clone, Default)]
pub struct Doubts {
    /// The statement's sentences that may constrain the input, and are not in the format.
    pub unread: Vec<String>,
    /// Each guess that was made.
    pub assumed: Vec<String>,
    /// The sentence that allows several answers, unless the user has said how to judge them.
    pub many_answers: Option<String>,
}

/// A `PROGRAM` that is not built yet.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Command {
    pub text: OsString,
    /// The folder that its paths are relative to.
    pub base: PathBuf,
}

pub enum Reference {
    Search(Exhaustive),
    Program(Command),
}

pub type StartOracle = Arc<dyn Fn() -> Box<dyn Oracle> + Send + Sync>;

/// The rules of a problem, ready to be searched.
pub struct Exhaustive {
    pub start: StartOracle,
    pub is_game: bool,
    /// Whether what it can afford depends on what it has been asked before.
    pub remembers: bool,
    /// For a search that can tell beforehand whether it settles a test quickly.
    pub affordable: Option<fn(&Case) -> bool>,
    pub winners: super::Winners,
}

/// How outputs and inputs are checked. A flag overrides the problem file's key.
#[derive(Debug, Clone, Default)]
pub struct Judging {
    pub compare: Option<CompareMode>,
    pub tolerance: Option<f64>,
    pub checker: Option<Command>,
    pub interactor: Option<Command>,
    pub validator: Option<Command>,
    pub style: Option<Style>,
    /// Arguments after the paths, for the checker or else the interactor.
    pub checker_flags: Option<Vec<String>>,
    pub files: Option<FileNames>,
}

impl Judging {
    pub fn or(self, other: &Judging) -> Judging {
        Judging {
            compare: self.compare.or(other.compare),
            tolerance: self.tolerance.or(other.tolerance),
            checker: self.checker.or_else(|| other.checker.clone()),
            interactor: self.interactor.or_else(|| other.interactor.clone()),
            validator: self.validator.or_else(|| other.validator.clone()),
            style: self.style.or(other.style),
            checker_flags: self.checker_flags.or_else(|| other.checker_flags.clone()),
            files: self.files.or_else(|| other.files.clone()),
        }
    }

    /// Kattis's default validator ignores case.
    pub fn mode(&self) -> CompareMode {
        let is_kattis = self.style == Some(Style::Kattis);
        self.compare.unwrap_or(if is_kattis {
            CompareMode::IgnoreCase
        } else {
            CompareMode::Tokens
        })
    }

    pub fn flags(&self) -> &[String] {
        self.checker_flags.as_deref().unwrap_or_default()
    }
}

/// Splits `checker_flags`, with POSIX quoting.
pub fn split_flags(text: &str) -> Result<Vec<String>, String> {
    shlex::split(text).ok_or_else(|| "a quote is never closed".to_owned())
}

impl Command {
    /// One typed on the command line.
    pub fn here(text: impl Into<OsString>) -> Command {
        Command { text: text.into(), base: PathBuf::new() }
    }

    /// The file that it consists of, unless it is a command line.
    pub fn file(&self) -> Option<PathBuf> {
        Some(self.base.join(&self.text)).filter(|file| file.is_file())
    }

    /// Also where two paths lead to one file.
    pub fn is_same_as(&self, other: &Command) -> bool {
        let file = |command: &Command| command.file()?.canonicalize().ok();
        self == other || file(self).is_some_and(|path| Some(path) == file(other))
    }
}

impl Problem {
    /// Whether a word of the command line is a `PROBLEM` rather than a `PROGRAM`.
    pub fn is_named_by(word: &OsStr) -> bool {
        let path = Path::new(word);
        word.to_str().and_then(builtin::find).is_some()
            || path.is_dir()
            || path.extension() == Some("toml".as_ref())
    }

    /// Opens a built-in by name, a problem file, or a folder that holds one.
    pub fn open(word: &OsStr, filters: &[String]) -> Result<Problem, OpenError> {
        let path = Path::new(word);
        let shown = escape_line(word.as_encoded_bytes());
        match word.to_str().and_then(builtin::find) {
            Some(builtin) => Problem::of_builtin(builtin, filters),
            None if path.is_dir() && path.join(FILE_NAME).exists() => {
                file::open(&path.join(FILE_NAME), folder_name(path).unwrap_or(shown), filters)
            }
            None if path.is_dir() => {
                Err(format!("{shown} has no {FILE_NAME}; `counterplay new DIR` writes one").into())
            }
            None if path.extension() == Some("toml".as_ref()) => file::open(path, shown, filters),
            None => {
                let names: Vec<&str> = builtin::ALL.iter().map(|builtin| builtin.name).collect();
                let hint = match closest(&shown, names.iter().copied()) {
                    Some(name) => format!("did you mean {name}?"),
                    _ if path.is_file() => {
                        "name the problem first, and then the program".to_owned()
                    }
                    None => format!(
                        "expected {}, a {FILE_NAME}, or a folder that holds one",
                        names.join(", ")
                    ),
                };
                Err(format!("{shown} is not a problem; {hint}").into())
            }
        }
    }

    pub fn of_builtin(builtin: &'static Builtin, filters: &[String]) -> Result<Problem, OpenError> {
        let show = |error: &FormatError| error.to_string();
        let (stated, format, warnings) =
            formats(builtin.input, builtin.constraints, filters, &show)?;
        let search = Exhaustive {
            start: Arc::new(builtin.reference),
            is_game: true,
            remembers: false,
            affordable: Some(builtin.affordable),
            winners: Default::default(),
        };
        Ok(Problem {
            name: builtin.name.to_owned(),
            format,
            stated,
            limits: Limits::new(builtin.time_limit, builtin.memory_limit),
            reference: Some(Reference::Search(search)),
            validity: None,
            hooks: None,
            trusted: None,
            generator: None,
            accepted: Vec::new(),
            wrong: Vec::new(),
            judging: Judging::default(),
            corpus: Path::new("corpus").join(builtin.name),
            builtin: Some(builtin),
            warnings,
            doubts: None,
        })
    }

    /// From the text of a problem file that is not on disk. `name` is safe to print.
    pub fn of_text(text: &str, name: String, filters: &[String]) -> Result<Problem, OpenError> {
        file::parse(text, Path::new(FILE_NAME), name, filters)
    }

    /// Leaves only what reading and making inputs needs, so that nothing else is compiled.
    pub fn without_programs(&mut self) {
        self.with_only_solver(false);
        self.trusted = None;
    }

    /// Leaves one way to answer an input: the reference, or else `trusted`.
    pub fn with_only_solver(&mut self, reference: bool) {
        self.generator = None;
        self.judging.checker = None;
        self.judging.interactor = None;
        self.hooks = None;
        self.trusted.take_if(|_| reference);
        self.reference.take_if(|own| !reference && matches!(own, Reference::Program(_)));
    }

    /// Maximum-size cases that the format cannot know to be hard.
    pub fn hard_cases(&self) -> &'static [builtin::HardCase] {
        self.builtin.map_or(&[], |builtin| builtin.shapes)
    }

    pub fn search(&self) -> Option<&Exhaustive> {
        match &self.reference {
            Some(Reference::Search(search)) => Some(search),
            _ => None,
        }
    }
}

/// `.` says nothing in a report, so that folder goes by its own name.
fn folder_name(folder: &Path) -> Option<String> {
    let named = folder.canonicalize().ok().filter(|_| folder.file_name().is_none())?;
    Some(escape_line(named.file_name()?.as_encoded_bytes()))
}

/// The stated format, the filtered one, and warnings. `show` renders what is not about a filter.
pub(super) fn formats(
    input: &str,
    constraints: &[&str],
    filters: &[String],
    show: &dyn Fn(&FormatError) -> String,
) -> Result<(Format, Format, Vec<String>), String> {
    let show = |error: &FormatError| match error.origin {
        Origin::Constraint(index) if index >= constraints.len() => {
            error.diagnostic.render("--where", &filters[index - constraints.len()])
        }
        _ => show(error),
    };
    let compile =
        |constraints: &[&str]| Format::new(input, constraints).map_err(|error| show(&error));
    let (stated, warnings) = compile(constraints)?;
    let all: Vec<&str> =
        constraints.iter().copied().chain(filters.iter().map(String::as_str)).collect();
    let (format, warnings) =
        if filters.is_empty() { (stated.clone(), warnings) } else { compile(&all)? };
    Ok((stated, format, warnings.iter().map(show).collect()))
}
