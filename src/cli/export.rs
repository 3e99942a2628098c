//! `counterplay export`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, ValueEnum, ValueHint};

use super::flags::{CorpusFlags, Filters, JobsFlag, SearchFlags};
use super::{Exit, target};
use crate::finding::Corpus;
use crate::judge::{Error, Options, Setup, Subject, SubjectChoice};
use crate::package::{Destination, Files, Kattis, STATEMENT_FILE, Source};
use crate::problem::{Problem, Solutions};
use crate::program::{Program, Verdict, interrupt};
use crate::report::export::Exported;
use crate::report::progress::Spinner;
use crate::report::{json, out};
use crate::task::Settings;
use crate::task::export::{TestSet, search, test_set};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Layout {
    /// A problem package, with validators and submissions
    Kattis,
    /// 01.in, 01.ans and so on
    Plain,
}

/// Write a test set that fails every `wrong` solution and passes every `accepted` one
#[derive(Args)]
#[command(after_help = "Examples:\n  counterplay export . --out pairsum\n  \
                        counterplay export . --out tests --format plain --seed 1 --cases 20000")]
pub struct Export {
    /// A problem.toml, or a folder that holds one
    #[arg(value_hint = ValueHint::AnyPath)]
    problem: OsString,
    /// The folder to write; it has to be new or empty
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: PathBuf,
    #[arg(long, value_name = "FORMAT", default_value = "kattis")]
    format: Layout,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    filters: Filters,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    corpus: CorpusFlags,
}

/// What stays the same for the whole command.
struct Exporting<'e> {
    format: Layout,
    destination: Destination<'e>,
    solutions: Solutions,
    settings: Settings<'e>,
    spinner: &'e Spinner,
    as_json: bool,
}

impl Export {
    pub fn run(self, as_json: bool) -> Result<Exit, Error> {
        interrupt::install();
        let mut problem = target::open(&self.problem, &self.filters)?;
        let (solutions, destination) = (problem.solutions()?, Destination::new(&self.out)?);
        let has_interact = problem.hooks.as_ref().is_some_and(|hooks| hooks.has_interact);
        if has_interact && problem.judging.interactor.is_none() {
            let help = "write it as a program, and name that in `interactor`";
            return Err(Error::Usage(format!(
                "no other judge can run `interact` in the rules; {help}"
            )));
        }
        let spinner = Spinner::start();
        let progress = |progress| spinner.update(progress);
        // So that a second export starts from what the first did.
        let corpus = Corpus { is_read_only: true, ..self.corpus.corpus(Some(&problem), None) };
        let mut settings = self.search.applied_to(self.jobs.settings(corpus, &progress));
        // A TLE that has been shrunk lies right at the limit.
        settings.shrinks_breaches = false;
        let (format, spinner) = (self.format, &spinner);
        let run = Exporting { format, destination, solutions, settings, spinner, as_json };
        let stated = problem.trusted.clone();
        problem.trusted.get_or_insert_with(|| run.solutions.accepted[0].clone());
        match run.export(&problem) {
            // An accepted solution that was the judge may be the one at fault.
            Err(error @ (Error::Disagreement(_) | Error::OracleCrashed { .. })) => {
                let is_accepted =
                    |it: &_| run.solutions.accepted.iter().any(|own| own.is_same_as(it));
                problem.trusted = stated.filter(|trusted| !is_accepted(trusted));
                run.try_accepted(&problem)?.ok_or(error)
            }
            exit => exit,
        }
    }
}

impl Exporting<'_> {
    fn export(&self, problem: &Problem) -> Result<Exit, Error> {
        let kattis = (self.format == Layout::Kattis).then(|| Kattis::new(problem)).transpose()?;
        let commands = self.solutions.all();
        let subject = SubjectChoice::Several(commands.clone());
        let options = Options { subject, is_guided: true, ..Options::default() };
        let (setup, subjects) = Setup::with_subjects(Some(problem), &options)?;
        let programs = subjects.iter().filter_map(|subject| subject.solution.program());
        let sources = commands.iter().zip(programs).filter(|_| kattis.is_some());
        let sources = sources.map(|(command, program)| Source::of(command, program));
        let sources = sources.collect::<Result<Vec<_>, _>>()?;
        let mut set = test_set((problem, &self.solutions), &setup, &subjects, &self.settings)?;
        if set.is_sound() {
            self.destination.write(&self.files(&set, kattis, &sources))?;
            set.warnings.extend(self.caveats(&setup, &subjects, &set));
        }
        self.report(&setup, &set)
    }

    /// `None` if none of them fails.
    fn try_accepted(&self, problem: &Problem) -> Result<Option<Exit>, Error> {
        let subject = SubjectChoice::Several(self.solutions.accepted.clone());
        let options = Options { subject, ..Options::default() };
        let (setup, subjects) = Setup::with_subjects(Some(problem), &options)?;
        let (set, _) = search(&setup, &subjects, subjects.len(), &self.settings)?;
        set.failure.as_ref().map(|_| self.report(&setup, &set)).transpose()
    }

    fn file_names(&self, set: &TestSet) -> Vec<String> {
        let width = set.tests.len().to_string().len().max(2);
        let names = set.tests.iter().zip(1..).map(|(test, number): (_, usize)| match self.format {
            Layout::Kattis => format!("{number:0width$}-{}", test.shows),
            Layout::Plain => format!("{number:0width$}"),
        });
        names.collect()
    }

    fn files(&self, set: &TestSet, kattis: Option<Kattis>, sources: &[Source]) -> Files {
        let tests = self.file_names(set).into_iter().zip(&set.tests);
        let Some(mut kattis) = kattis else {
            let mut files = Files::default();
            for (name, test) in tests {
                files.add(format!("{name}.in"), &*test.input);
                files.add(format!("{name}.ans"), &*test.answer);
            }
            return files;
        };
        for (name, test) in tests {
            kattis.add_test(&name, test.is_sample, &test.input, &test.answer);
        }
        for (solution, source) in sources.iter().enumerate() {
            kattis.add_submission(source, set.verdict(solution));
        }
        kattis.into_files()
    }

    /// What is left for the setter to do.
    fn caveats(&self, setup: &Setup, subjects: &[Subject], set: &TestSet) -> Vec<String> {
        if self.format == Layout::Plain {
            let lack = if setup.is_interactive() {
                "numbered files hold no interactor; give it to the judge yourself"
            } else if !setup.evaluator.compares() {
                "numbered files hold no checker or `check`; the judge needs one for these tests"
            } else {
                return Vec::new();
            };
            return vec![lack.to_owned()];
        }
        let mut caveats = vec![format!("{STATEMENT_FILE} is a placeholder; write the statement")];
        if !self.destination.name().chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit()) {
            let rule = "Kattis takes only a-z and 0-9 in the name of a package's folder";
            caveats.push(format!("{rule}; rename it"));
        }
        let is_slow_in_cpython = |at: &usize| {
            let is_cpython = subjects[*at].solution.program().is_some_and(Program::is_cpython);
            is_cpython && set.verdict(*at) == Some(Verdict::TLE) && !setup.is_interactive()
        };
        if let Some(slow) = set.wrong().find(is_slow_in_cpython) {
            let why = "Kattis runs PyPy; a first line of #!pypy3 does so here too";
            caveats.push(format!("{} is too slow in CPython, but {why}", set.names[slow]));
        }
        caveats
    }

    fn report(&self, setup: &Setup, set: &TestSet) -> Result<Exit, Error> {
        self.spinner.finish();
        set.warnings.iter().for_each(|warning| out::warning(warning));
        let (files, seed) = (&self.file_names(set), self.settings.seed);
        let exported = Exported { setup, set, files, folder: self.destination.given, seed };
        match self.as_json {
            true => json::print(&exported.to_json())?,
            false => out::line(&exported.describe())?,
        }
        Ok(if set.is_sound() { Exit::Clean } else { Exit::Finding })
    }
}
