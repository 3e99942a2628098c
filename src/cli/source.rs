//! `--from SOURCE`: a statement or samples in the place of a problem.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};

use super::flags::RunFlags;
use super::target::Target;
use crate::case_files::{self, Sample};
use crate::judge::{Error, InputFile, SubjectChoice};
use crate::problem::{Doubts, Problem};
use crate::report::{self, out, path_word};
use crate::statement::{self, Markup, Reading, shown_sentence};
use crate::text::shown;
use crate::text::units::counted;
use crate::text::{decode, shell_word};

#[derive(Args)]
pub struct FromFlag {
    /// A saved statement (.html, .md, text, or - for standard input), or a folder of samples
    #[arg(long, value_name = "SOURCE", value_hint = ValueHint::AnyPath)]
    pub from: Option<PathBuf>,
}

/// A statement or samples, and what was made of them.
pub struct Source {
    /// Safe to print.
    pub name: String,
    /// The flag that names it to `new`.
    flag: String,
    pub reading: Reading,
}

/// What a run needs, where the problem comes from a source.
pub struct Derived {
    pub problem: Problem,
    pub subject: SubjectChoice,
    pub samples: Vec<Sample>,
    /// The source's limits and comparison, as flags for a command that has no source.
    pub judging: Vec<(&'static str, String)>,
}

impl Source {
    /// A folder may hold the samples of other programs beside those of `program`.
    pub fn read(path: &Path, program: Option<&Path>) -> Result<Source, Error> {
        let flag = format!("--from {}", if path == "-" { "-".to_owned() } else { path_word(path) });
        if path.is_dir() {
            let samples = case_files::samples_in(path, program).map_err(Error::Usage)?;
            if samples.is_empty() {
                let empty = || format!("{} has no samples", shown(path));
                return Err(Error::Usage(case_files::complaint(path).unwrap_or_else(empty)));
            }
            return Ok(Source {
                name: shown(path),
                flag,
                reading: statement::read_samples(samples),
            });
        }
        if !path.exists() && is_address(path) {
            return Err(Error::Usage(format!(
                "counterplay does not use the network; open {} in a browser, save the page, and pass that file",
                shown(path)
            )));
        }
        let InputFile { name, bytes, .. } = InputFile::read(Some(path))?;
        let refuse = |why: String| Error::Usage(format!("{name}: {why}"));
        let text = decode(&bytes).map_err(|error| {
            refuse(format!("{error}; save the statement as HTML, Markdown or text"))
        })?;
        let reading = statement::read_statement(&text, Markup::of(path))
            .map_err(|error| refuse(error.to_string()))?;
        Ok(Source { name, flag, reading })
    }

    /// From the samples in the usual places.
    pub fn beside(program: &Path) -> Result<Source, Error> {
        let Some((samples, place)) = case_files::samples_beside(program).map_err(Error::Usage)?
        else {
            return Err(Error::Usage(format!(
                "found no samples beside {}; pass --from with the saved statement or a folder of samples, or --gen with a generator",
                shown(program)
            )));
        };
        // A folder may hold the samples of a whole contest.
        let flag = match case_files::samples_in(&place, None).is_ok_and(|all| all == samples) {
            true => format!("--from {}", path_word(&place)),
            false => format!("--beside {}", path_word(program)),
        };
        Ok(Source { name: shown(&place), flag, reading: statement::read_samples(samples) })
    }

    /// The command that writes it out for editing.
    fn new_command(&self, reference: &OsStr) -> String {
        format!(
            "counterplay new problem {} --ref {}",
            self.flag,
            shell_word(reference.as_encoded_bytes())
        )
    }
}

fn is_address(path: &Path) -> bool {
    let text = path.to_string_lossy();
    text.contains("://")
        || ["www.", "atcoder.jp/", "codeforces.com/"].iter().any(|it| text.starts_with(it))
}

impl FromFlag {
    /// For a program that stands alone. With no `--from`, the samples beside it are the source.
    pub fn derive(&self, target: &Target, flags: &RunFlags) -> Result<Derived, Error> {
        let (Some(program), Some(reference)) = (target.lone_program(), &flags.judging.reference)
        else {
            let usage = "--from goes with one program and a brute force: PROGRAM --ref PROGRAM --from SOURCE";
            return Err(Error::Usage(usage.to_owned()));
        };
        let source = match &self.from {
            Some(path) => Source::read(path, Some(Path::new(&program.text)))?,
            None => Source::beside(Path::new(&program.text))?,
        };
        let edit = source.new_command(reference);
        let Source { name, mut reading, .. } = source;
        if !reading.has_format() {
            return Err(Error::Usage(format!(
                "{name}: found no format that reads every sample; pass --gen with a generator, or write one after\n  {edit}"
            )));
        }
        let samples = counted(reading.samples.len() as u64, "sample");
        let how = if reading.is_from_samples {
            format!("guessed from {samples} in")
        } else {
            format!("checked on {samples} of")
        };
        out::note(&format!(
            "The format, {how} {name}:\n{}\nTo edit it: {edit}",
            report::reading::format(&reading)
        ));

        let judging = &mut reading.judging;
        judging.tolerance.take_if(|_| flags.judging.compares_exactly());
        let many_answers =
            judging.many_answers.clone().filter(|_| !flags.judging.names_evaluator());
        let mut problem = Problem::of_text(&reading.problem_file(None), name, target.filters())?;
        if let Some(sentence) = &many_answers {
            out::warning(&format!(
                "without --checker no difference can be judged, as the statement says: {}",
                shown_sentence(sentence)
            ));
            reading.samples.iter_mut().for_each(|sample| sample.answer = None);
        }
        // An output file beside the program is what that last wrote.
        let output_file = flags.judging.files.as_ref().and_then(|names| names.last());
        let is_beside = |name: &String| Path::new(&program.text).with_file_name(name).exists();
        if self.from.is_none() && output_file.is_some_and(is_beside) {
            reading.samples.iter_mut().for_each(|sample| sample.answer = None);
        }
        problem.doubts =
            Some(Doubts { unread: reading.unread, assumed: reading.assumed, many_answers });
        Ok(Derived {
            problem,
            subject: SubjectChoice::Program(program),
            samples: if flags.corpus.no_corpus { Vec::new() } else { reading.samples },
            judging: reading.judging.keys(),
        })
    }
}
