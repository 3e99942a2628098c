//! Flags that several commands share. Each group can write itself back as words of a command.

use std::ffi::{OsStr, OsString};
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueHint};

use crate::finding::Corpus;
use crate::judge::{Options, Setup, Solution, Subject};
use crate::problem::{Command, Judging};
use crate::program::{CompareMode, Style, parse_tolerance};
use crate::text::shell_word;
use crate::text::units::{parse_duration, parse_size};

const MAX_JOBS: usize = 1024;

/// `--name value`, or `--name=value` where the value could pass for a flag.
pub fn flag(name: &str, value: impl AsRef<OsStr>) -> String {
    let value = value.as_ref().as_encoded_bytes();
    format!("--{name}{}{}", if value.starts_with(b"-") { '=' } else { ' ' }, shell_word(value))
}

#[derive(Args, Clone, Default)]
pub struct Filters {
    /// One more constraint, such as "n <= 10^9"; may be repeated
    #[arg(long = "where", value_name = "CONSTRAINT", allow_hyphen_values = true)]
    pub filters: Vec<String>,
}

#[derive(Args, Clone, Default)]
pub struct ValidatorFlags {
    /// A program that accepts or rejects an input
    #[arg(long, value_name = "PROGRAM", value_hint = ValueHint::FilePath)]
    validator: Option<OsString>,
    /// The convention of the checker and the validator: testlib (the default) or kattis
    #[arg(long)]
    style: Option<Style>,
}

impl ValidatorFlags {
    pub fn options(&self, subject: Subject) -> Options {
        let judging = Judging {
            validator: self.validator.clone().map(Command::here),
            style: self.style,
            ..Judging::default()
        };
        Options { subject, judging, ..Options::default() }
    }
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Judging")]
pub struct JudgingFlags {
    /// CPU time for one run of the subject, such as 2s or 500ms
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    time_limit: Option<Duration>,
    /// Memory for one run of the subject, such as 256MB
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory_limit: Option<u64>,
    /// How outputs are compared: tokens (the default), ignore-case or exact
    #[arg(long, value_name = "MODE")]
    compare: Option<CompareMode>,
    /// The absolute or relative error allowed in numbers, such as 1e-6
    #[arg(long, value_parser = parse_tolerance)]
    tolerance: Option<f64>,
    /// A program that accepts or rejects an output
    #[arg(long, value_name = "PROGRAM", value_hint = ValueHint::FilePath)]
    checker: Option<OsString>,
    #[command(flatten)]
    validator: ValidatorFlags,
    /// A brute force to take the right answers from
    #[arg(long = "ref", alias = "brute", alias = "reference", value_name = "PROGRAM", value_hint = ValueHint::FilePath)]
    pub reference: Option<OsString>,
    /// Build a C or C++ subject with ASan, UBSan and checked containers
    #[arg(long)]
    sanitize: bool,
}

impl JudgingFlags {
    pub fn options(&self, subject: Subject) -> Options {
        let base = self.validator.options(subject);
        let checker = self.checker.clone().map(Command::here);
        Options {
            judging: Judging {
                compare: self.compare,
                tolerance: self.tolerance,
                checker,
                ..base.judging.clone()
            },
            reference: self.reference.clone().map(Command::here),
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            sanitize: self.sanitize,
            ..base
        }
    }

    pub fn words(&self) -> Vec<String> {
        let compare = |mode| match mode {
            CompareMode::Tokens => "tokens",
            CompareMode::IgnoreCase => "ignore-case",
            CompareMode::Exact => "exact",
        };
        let size = |bytes: u64| {
            if bytes.is_multiple_of(1 << 20) {
                format!("{}MB", bytes >> 20)
            } else {
                format!("{}KB", bytes >> 10)
            }
        };
        let words = [
            self.reference.as_ref().map(|program| flag("ref", program)),
            self.time_limit
                .map(|time| flag("time-limit", format!("{}ms", time.as_micros() as f64 / 1e3))),
            self.memory_limit.map(|bytes| flag("memory-limit", size(bytes))),
            self.compare.map(|mode| flag("compare", compare(mode))),
            self.tolerance.map(|tolerance| flag("tolerance", format!("{tolerance:e}"))),
            self.checker.as_ref().map(|program| flag("checker", program)),
            self.validator.validator.as_ref().map(|program| flag("validator", program)),
            self.validator.style.map(|style| {
                flag("style", if style == Style::Kattis { "kattis" } else { "testlib" })
            }),
            self.sanitize.then(|| "--sanitize".to_owned()),
        ];
        words.into_iter().flatten().collect()
    }
}

#[derive(Args, Clone, Default)]
pub struct CorpusFlags {
    /// Read and save cases in this folder, in place of the default and the shipped ones
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub corpus: Option<PathBuf>,
    /// Read and save no cases
    #[arg(long, conflicts_with = "corpus")]
    no_corpus: bool,
}

impl CorpusFlags {
    pub fn corpus(&self, setup: &Setup) -> Corpus {
        match (&self.corpus, setup.problem, &setup.subject) {
            _ if self.no_corpus => Corpus::default(),
            (Some(folder), ..) => Corpus { folder: Some(folder.clone()), shipped: None },
            (None, Some(problem), _) => Corpus {
                folder: Some(problem.corpus.clone()),
                shipped: problem.builtin.map(|builtin| builtin.name),
            },
            (None, None, Some(Solution::Program(program))) => {
                Corpus { folder: Some(PathBuf::from("corpus").join(program.stem())), shipped: None }
            }
            (None, None, _) => Corpus::default(),
        }
    }

    pub fn words(&self) -> Vec<String> {
        let folder = self.corpus.as_ref().map(|folder| flag("corpus", folder));
        folder.into_iter().chain(self.no_corpus.then(|| "--no-corpus".to_owned())).collect()
    }
}

#[derive(Args, Clone, Default)]
pub struct JunitFlag {
    /// Also write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
}

#[derive(Args, Clone, Default)]
pub struct JobsFlag {
    /// How many cases run at once [default: every core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_JOBS as i64))]
    jobs: Option<u16>,
}

impl JobsFlag {
    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(
            || std::thread::available_parallelism().map_or(1, usize::from).min(MAX_JOBS),
            usize::from,
        )
    }
}

/// What `stress`, `shrink` and `replay` all take.
#[derive(Args)]
pub struct RunFlags {
    #[command(flatten)]
    pub jobs: JobsFlag,
    #[command(flatten)]
    pub corpus: CorpusFlags,
    #[command(flatten)]
    pub junit: JunitFlag,
    #[command(flatten)]
    pub judging: JudgingFlags,
}

impl RunFlags {
    pub fn words(&self) -> Vec<String> {
        [self.judging.words(), self.corpus.words()].concat()
    }
}

/// Short enough to type, and exact in any JSON reader.
pub fn draw_seed() -> u64 {
    RandomState::new().hash_one(std::process::id()) % 1_000_000_000
}
