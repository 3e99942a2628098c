//! `counterplay table`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum, ValueHint};

use super::flags::{Filters, JudgingFlags};
use super::{Exit, target};
use crate::finding::Progress;
use crate::judge::{Error, Setup, SubjectChoice};
use crate::problem::{Command, Measure};
use crate::program::interrupt;
use crate::report::progress::Spinner;
use crate::report::{self, json, out};
use crate::task::table::{is_setting, settings, tabulate};
use crate::text::escape_line;
use crate::text::units::parse_duration;

/// Tabulate exhaustive values over ranges, and look for a period or a rule
#[derive(Args)]
#[command(
    override_usage = "counterplay table PROBLEM [PROGRAM] NAME=RANGE... [OPTIONS]",
    after_help = "Examples:
  counterplay table balls n=0..60 a=2 b=5 --value grundy
  counterplay table board n=2..30 --solver parity
  counterplay table my-game n=1..60 s=RB... --time 5s
  counterplay table examples/wythoff a=0..60 b=0..60 --svg wythoff.svg"
)]
pub struct Table {
    /// A built-in, a problem.toml, or a folder that holds one
    #[arg(value_hint = ValueHint::AnyPath)]
    problem: OsString,
    /// n=0..100 or a=2 for each name of a test, and perhaps a program whose mistakes to mark
    #[arg(value_name = "NAME=RANGE", value_hint = ValueHint::FilePath)]
    words: Vec<OsString>,
    /// Mark the mistakes of one of the problem's own solvers
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,
    /// What each cell shows
    #[arg(long, value_enum, default_value = "answer")]
    value: Shown,
    /// Stop after this long, and show the cells that are done
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    time: Option<Duration>,
    /// Print CSV in place of the map
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Also draw the map in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    filters: Filters,
    #[command(flatten)]
    judging: JudgingFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Shown {
    Answer,
    Outcome,
    Grundy,
    Score,
}

impl Table {
    pub fn run(self, as_json: bool) -> Result<Exit, Error> {
        let (arguments, subject) = self.split_words()?;
        let mut problem = target::open(&self.problem, &self.filters)?;
        let settings = settings(&problem.format, &arguments);
        let settings = settings.map_err(|why| Error::Usage(escape_line(why)))?;
        let ranges = settings.iter().filter(|setting| setting.is_range()).count();
        if self.svg.is_some() && !(1..=2).contains(&ranges) {
            return Err(Error::Usage(format!("--svg draws one range or two, not {ranges}")));
        }
        // Every cell is the reference's, so `trusted` is built only to be the subject.
        problem.trusted = problem.trusted.filter(|_| self.solver.is_some());
        if matches!(subject, SubjectChoice::Nobody) {
            problem.with_only_solver(true);
        }
        let measure = match self.value {
            Shown::Answer => Measure::Answer,
            Shown::Outcome => Measure::Outcome,
            Shown::Grundy => Measure::Grundy,
            Shown::Score => Measure::Score,
        };

        interrupt::install();
        let spinner = Spinner::start();
        let (setup, subject) = Setup::build(Some(&problem), &self.judging.options(subject)?)?;
        let progress = |cells| spinner.update(Progress::Searching { cases: cells as u64 });
        let table = tabulate(&setup, subject.as_ref(), settings, measure, self.time, &progress)?;
        drop(spinner);
        setup.take_warnings().iter().for_each(|warning| out::warning(warning));

        if let Some(path) = &self.svg {
            report::table::write_svg(&table, &problem.name, path)?;
        }
        match (as_json, self.csv) {
            (true, _) => json::print(&report::table::to_json(&table))?,
            (_, true) => out::bytes(report::table::csv(&table).as_bytes())?,
            _ => out::line(&report::table::describe(&table, &problem.name, out::width()))?,
        }
        if !table.has_values() {
            let why = table.first_gap.as_deref().unwrap_or("the time ran out; raise --time");
            out::error(&Error::CannotJudge(format!("no cell has a value; {}", escape_line(why))));
            return Ok(Exit::NotJudged);
        }
        Ok(if table.has_finding() { Exit::Finding } else { Exit::Clean })
    }

    /// The words that set names, and the subject.
    fn split_words(&self) -> Result<(Vec<String>, SubjectChoice), Error> {
        let mut subject = self.solver.clone().map(SubjectChoice::Named);
        let mut arguments = Vec::new();
        for word in &self.words {
            match word.to_str().filter(|word| is_setting(word)) {
                Some(setting) => arguments.push(setting.to_owned()),
                None if subject.is_none() => {
                    subject = Some(SubjectChoice::Program(Command::here(word)))
                }
                None => {
                    let word = escape_line(word.as_encoded_bytes());
                    return Err(Error::Usage(format!(
                        "`{word}` is not NAME=RANGE, written with no spaces, and a table has only one subject"
                    )));
                }
            }
        }
        Ok((arguments, subject.unwrap_or(SubjectChoice::Nobody)))
    }
}
