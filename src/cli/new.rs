//! `counterplay new`.

use std::ffi::OsStr;
use std::path::{self, Path, PathBuf};

use clap::{ArgGroup, Args, ValueHint};
use serde_json::json;

use super::Exit;
use super::source::{FromFlag, Source};
use crate::finding::write_new;
use crate::judge::Error;
use crate::problem::{FILE_NAME, builtin};
use crate::report::{json, out, path_word, reading, status};
use crate::text::shown;
use crate::text::units::counted;

const TEMPLATE: [(&str, &str); 5] = [
    (FILE_NAME, include_str!("template/problem.toml")),
    ("rules.star", include_str!("template/rules.star")),
    ("fast.py", include_str!("template/fast.py")),
    ("corpus/sample.in", include_str!("template/corpus/sample.in")),
    ("corpus/sample.ans", include_str!("template/corpus/sample.ans")),
];

/// Write a problem folder: from a statement or samples, or a small working one to edit
#[derive(Args)]
#[command(
    group = ArgGroup::new("source").args(["from", "beside"]),
    after_help = "Examples:\n  counterplay new tonight --from statement.html --ref brute.py\n  \
                  counterplay new tonight && counterplay stress tonight"
)]
pub struct New {
    /// The folder; no file in it is ever replaced
    #[arg(value_hint = ValueHint::DirPath)]
    dir: PathBuf,
    #[command(flatten)]
    from: FromFlag,
    /// In place of --from: the samples that `stress` finds beside this program
    #[arg(long, value_name = "PROGRAM", value_hint = ValueHint::FilePath)]
    beside: Option<PathBuf>,
    /// The brute force to name in the file
    #[arg(long = "ref", alias = "brute", alias = "reference", value_name = "PROGRAM", requires = "source", value_hint = ValueHint::FilePath)]
    reference: Option<String>,
}

impl New {
    pub fn run(self, as_json: bool) -> Result<Exit, Error> {
        match (&self.from.from, &self.beside) {
            (Some(path), _) => self.write_source(&Source::read(path, None)?, as_json),
            (None, Some(program)) => self.write_source(&Source::beside(program)?, as_json),
            (None, None) => self.write_template(as_json),
        }
    }

    fn write_template(&self, as_json: bool) -> Result<Exit, Error> {
        let files = self.write(&TEMPLATE)?;
        if as_json {
            return json::print(&json!({"status": "passed", "files": files})).map(|()| Exit::Clean);
        }
        out::line(&format!(
            "Wrote a working problem to {}:\n  \
             problem.toml  the input format and the constraints\n  \
             rules.star    the legal moves\n  \
             fast.py       a trusted solution for large inputs; optional\n  \
             corpus/       samples from the statement, and later your findings\n\
             Make them your problem's, and then:\n  {}",
            shown(&self.dir),
            self.next_command()
        ))?;
        Ok(Exit::Clean)
    }

    fn write_source(&self, source: &Source, as_json: bool) -> Result<Exit, Error> {
        let reading = &source.reading;
        let reference = self.reference.as_ref().map(|it| self.seen_from_folder(it)).transpose()?;
        let text = reading.problem_file(reference.as_deref());
        let mut files = vec![(FILE_NAME.to_owned(), text.as_str())];
        for (sample, number) in reading.samples.iter().zip(1..) {
            let name = format!("corpus/sample-{number}");
            files.extend(sample.answer.as_deref().map(|answer| (format!("{name}.ans"), answer)));
            files.push((format!("{name}.in"), &sample.input));
        }
        let files = self.write(&files)?;
        let (file, samples) =
            (shown(&self.dir.join(FILE_NAME)), counted(reading.samples.len() as u64, "sample"));
        let error = (!reading.has_format()).then(|| {
            Error::Usage(format!(
                "{}: found no format that reads every sample. Wrote {samples}, and {file} with its `input` left to you",
                source.name
            ))
        });
        error.iter().for_each(out::error);
        if as_json {
            json::print(&json!({
                "status": status(error.is_some(), false), "error": error.as_ref().map(Error::to_string),
                "files": files, "unread": reading.unread, "assumed": reading.assumed,
            }))?;
        } else if error.is_none() {
            let first = if reference.is_some() {
                "Run it with"
            } else {
                "Name a brute force in it, or for a game its moves, and then"
            };
            out::line(&format!(
                "Wrote {file} and {samples}:\n{}\n{first}:\n  {}\n{}",
                reading::format(reading),
                self.next_command(),
                reading::to_check(reading)
            ))?;
        }
        Ok(error.as_ref().map_or(Exit::Clean, Exit::of))
    }

    /// Writes all of them, or none if one exists. Gives their paths, as JSON has them.
    fn write(&self, files: &[(impl AsRef<Path>, &str)]) -> Result<Vec<String>, Error> {
        let paths: Vec<PathBuf> = files.iter().map(|(name, _)| self.dir.join(name)).collect();
        if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
            return Err(Error::Usage(format!(
                "{} exists already, so nothing was written; choose another folder",
                shown(taken)
            )));
        }
        for (path, (_, text)) in paths.iter().zip(files) {
            write_new(path, text.as_bytes()).map_err(|error| Error::file("write", path, error))?;
        }
        Ok(paths.iter().map(|path| json::text(path.as_os_str().as_encoded_bytes())).collect())
    }

    fn next_command(&self) -> String {
        // A folder named like a built-in has to be given as a path.
        let is_builtin = self.dir.to_str().and_then(builtin::find).is_some();
        let folder = if is_builtin { Path::new(".").join(&self.dir) } else { self.dir.clone() };
        format!("counterplay stress {} mine.cpp", path_word(folder))
    }

    /// A `PROGRAM` with its paths relative to the new folder, as a problem file has them.
    fn seen_from_folder(&self, program: &str) -> Result<String, Error> {
        let rebased = |word: &str| -> Result<String, Error> {
            let file = Path::new(word);
            if !file.is_file() || file.is_absolute() {
                return Ok(word.to_owned());
            }
            let relative =
                relative(file, &self.dir).map_err(|error| Error::file("find", file, error))?;
            Ok(relative.to_string_lossy().into_owned())
        };
        let words =
            shlex::split(program).filter(|words| words.len() > 1 && !Path::new(program).is_file());
        let Some(words) = words else {
            if !Path::new(program).is_file() && which::which(program).is_err() {
                return Err(Error::Usage(format!(
                    "there is no file {}",
                    shown(Path::new(program))
                )));
            }
            return rebased(program);
        };
        let words = words.iter().map(|word| rebased(word)).collect::<Result<Vec<_>, _>>()?;
        shlex::try_join(words.iter().map(String::as_str))
            .map_err(|error| Error::Usage(format!("--ref: {error}")))
    }
}

/// The way from a folder, which need not exist yet, to a file. Links are followed as `..` would.
fn relative(file: &Path, folder: &Path) -> std::io::Result<PathBuf> {
    let real = |folder: &Path| {
        let whole = path::absolute(Path::new(".").join(folder))?;
        let existing = whole.ancestors().find(|it| it.exists()).unwrap_or(&whole);
        std::io::Result::Ok(
            existing.canonicalize()?.join(whole.strip_prefix(existing).unwrap_or(&whole)),
        )
    };
    let (from, to) = (real(folder)?, real(file.parent().unwrap_or(file))?);
    let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    let up = from.iter().skip(shared).map(|_| OsStr::new(".."));
    Ok(up.chain(to.iter().skip(shared)).chain(file.file_name()).collect())
}
