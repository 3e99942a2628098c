//! Flags that several commands share.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgAction, Args, ValueHint};

use crate::finding::{Corpus, Progress};
use crate::judge::{Error, Options, Subject, SubjectChoice};
use crate::problem::{Command, Judging, Problem, split_flags};
use crate::program::{CompareMode, FileNames, Style, parse_tolerance};
use crate::search::Shard;
use crate::task::Settings;
use crate::text::units::{parse_count, parse_duration, parse_size};

const MAX_JOBS: usize = 1024;
const DEFAULT_TIME: Duration = Duration::from_secs(10);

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
    /// The convention of the checker, the interactor and the validator [default: testlib]
    #[arg(long)]
    style: Option<Style>,
}

impl ValidatorFlags {
    pub fn options(&self, subject: SubjectChoice) -> Options {
        let judging = Judging {
            validator: self.validator.clone().map(Command::here),
            style: self.style,
            ..Judging::default()
        };
        Options { subject, judging, ..Options::default() }
    }
}

/// One value to clap, which takes a list for many.
#[derive(Clone)]
struct Words(Vec<String>);

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Judging")]
pub struct JudgingFlags {
    /// CPU time for one run of the subject, such as 2s or 500ms
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    time_limit: Option<Duration>,
    /// Memory for one run of the subject, such as 256MB
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory_limit: Option<u64>,
    /// How outputs are compared [default: tokens]
    #[arg(long, value_name = "MODE")]
    compare: Option<CompareMode>,
    /// The absolute or relative error allowed in numbers, such as 1e-6
    #[arg(long, value_parser = parse_tolerance)]
    tolerance: Option<f64>,
    /// A program that accepts or rejects an output
    #[arg(long, value_name = "PROGRAM", value_hint = ValueHint::FilePath)]
    checker: Option<OsString>,
    /// Arguments for the checker after its paths, such as "float_tolerance 1e-3"
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true, value_parser = |text: &str| split_flags(text).map(Words))]
    checker_flags: Option<Words>,
    /// The programs read and write these files in their folder, as at USACO
    #[arg(long, num_args = 2, value_names = ["INPUT", "OUTPUT"], action = ArgAction::Set)]
    pub files: Option<Vec<String>>,
    /// A program that plays the judge of an interactive problem
    #[arg(long, value_name = "PROGRAM", value_hint = ValueHint::FilePath)]
    pub interactor: Option<OsString>,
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
    /// Whether the user has said what makes an output right.
    pub fn names_evaluator(&self) -> bool {
        self.checker.is_some() || self.compare.is_some() || self.checker_flags.is_some()
    }

    pub fn compares_exactly(&self) -> bool {
        self.compare == Some(CompareMode::Exact)
    }

    pub fn options(&self, subject: SubjectChoice) -> Result<Options, Error> {
        let files = self.files.as_deref().map(FileNames::new).transpose();
        let files = files.map_err(|why| Error::Usage(format!("--files: {why}")))?;
        let base = self.validator.options(subject);
        let checker = self.checker.clone().map(Command::here);
        Ok(Options {
            judging: Judging {
                files,
                checker_flags: self.checker_flags.clone().map(|words| words.0),
                compare: self.compare,
                tolerance: self.tolerance,
                checker,
                interactor: self.interactor.clone().map(Command::here),
                ..base.judging.clone()
            },
            reference: self.reference.clone().map(Command::here),
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            sanitize: self.sanitize,
            ..base
        })
    }
}

#[derive(Args, Clone, Default)]
pub struct CorpusFlags {
    /// Read and save cases in this folder, in place of the default and the shipped ones
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub corpus: Option<PathBuf>,
    /// Read and save no cases
    #[arg(long, conflicts_with = "corpus")]
    pub no_corpus: bool,
}

impl CorpusFlags {
    pub fn corpus(&self, problem: Option<&Problem>, subject: Option<&Subject>) -> Corpus {
        let program = subject.and_then(|subject| subject.solution.program());
        let (folder, shipped) = match (&self.corpus, problem, program) {
            _ if self.no_corpus => (None, None),
            (Some(folder), ..) => (Some(folder.clone()), None),
            // A finding on a format that nobody has checked is not one to keep.
            (None, Some(problem), _) if problem.doubts.is_some() => (None, None),
            (None, Some(problem), _) => {
                (Some(problem.corpus.clone()), problem.builtin.map(|builtin| builtin.name))
            }
            (None, None, program) => {
                (program.map(|program| PathBuf::from("corpus").join(program.stem())), None)
            }
        };
        let program = program.map(|program| program.stem().to_string_lossy().into_owned());
        Corpus { folder, shipped, program, ..Corpus::default() }
    }
}

#[derive(Args, Clone, Default)]
pub struct GuidanceFlag {
    /// Build no program a second time to trace its coverage and its work
    #[arg(long)]
    pub no_guidance: bool,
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

    /// With no search and no shrinking; a command that has them adds its own flags.
    pub fn settings<'p>(
        &self,
        corpus: Corpus,
        progress: &'p (dyn Fn(Progress) + Sync),
    ) -> Settings<'p> {
        Settings {
            seed: 0,
            cases: None,
            time: None,
            shrink_time: Duration::ZERO,
            shrinks_breaches: true,
            jobs: self.jobs(),
            shard: Shard::WHOLE,
            corpus,
            progress,
        }
    }
}

#[derive(Args)]
pub struct SearchFlags {
    /// Fix the run [default: drawn and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this many cases; lifts the default time
    #[arg(long, value_name = "N", value_parser = parse_count)]
    cases: Option<u64>,
    /// Stop searching after this long [default: 10s]
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    time: Option<Duration>,
    /// Stop shrinking after this long
    #[arg(long, value_name = "DURATION", value_parser = parse_duration, default_value = "30s")]
    shrink_time: Duration,
}

impl SearchFlags {
    pub fn applied_to<'p>(&self, settings: Settings<'p>) -> Settings<'p> {
        Settings {
            seed: self.seed.unwrap_or_else(draw_seed),
            cases: self.cases,
            time: self.time.or(self.cases.is_none().then_some(DEFAULT_TIME)),
            shrink_time: self.shrink_time,
            ..settings
        }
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
    /// Show where the time and the cases went, on stderr
    #[arg(long, short)]
    pub verbose: bool,
    #[command(flatten)]
    pub judging: JudgingFlags,
}

impl RunFlags {
    pub fn settings<'p>(
        &self,
        problem: Option<&Problem>,
        subject: Option<&Subject>,
        progress: &'p (dyn Fn(Progress) + Sync),
    ) -> Settings<'p> {
        self.jobs.settings(self.corpus.corpus(problem, subject), progress)
    }
}

/// Short enough to type, and exact in any JSON reader.
pub fn draw_seed() -> u64 {
    RandomState::new().hash_one(std::process::id()) % 1_000_000_000
}
