//! Asks the reference for each cell, and the subject too if there is one.

use std::time::{Duration, Instant};

use super::{Cell, Mistakes, Setting, Table};
use crate::finding::Suspect;
use crate::format::{Case, Format};
use crate::game::Budget;
use crate::judge::{
    Allowance, Allowances, Effort, Error, Expected, Failure, Input, Judge, Jury, Round, Series,
    Setup, Subject, Unanswered,
};
use crate::problem::Measure;
use crate::program::{Verdict, interrupt};
use crate::text::{clip, escape_line};

/// How many cells a search gets at a time, and the moves that each may use at the first try.
const BATCH: usize = 128;
const QUICK_MOVES: u64 = 100_000;
/// The batch that the end of `--time` cuts short is lost, so there it should take no longer.
const LONG_BATCH: Duration = Duration::from_millis(50);
/// The moves that a cell may use, however many were over budget before it.
const LEAST_MOVES: u64 = 200;
/// A reference program cannot be cut short so finely, so it is given up after this many timeouts.
const MOST_TIMEOUTS: u64 = 20;
/// This many failures are confirmed from a cold start, before forked runs are believed.
const CONFIRMED: usize = 3;

/// A cell's value, or why it is over budget.
type Reached = Result<String, String>;

struct Filler<'a> {
    jury: Jury<'a>,
    /// For the subject, if there is one.
    judge: Option<Judge<'a>>,
    format: &'a Format,
    table: Table,
    /// How many cells have been over budget.
    misses: u64,
}

/// Fills a table in. All cells share one search. `progress` gets the number of cells done.
pub fn tabulate<'a>(
    setup: &'a Setup<'a>,
    subject: Option<&'a Subject>,
    settings: Vec<Setting>,
    measure: Measure,
    time: Option<Duration>,
    progress: &dyn Fn(usize),
) -> Result<Table, Error> {
    let Some(format) = setup.format().filter(|_| setup.has_reference()) else {
        return Err(Error::Usage("a table needs a problem with `rules` or a `reference`".into()));
    };
    if setup.search.is_none() && measure != Measure::Answer {
        return Err(Error::Usage("a reference program gives only --value answer".into()));
    }
    let winners = setup.search.map(|search| search.winners.clone()).unwrap_or_default();
    let comparison =
        subject.map(|subject| Mistakes { subject: subject.solution.name(), ..Mistakes::default() });
    let table =
        Table { settings, measure, winners, cells: Vec::new(), first_gap: None, comparison };
    let size = table.size();
    let judge = subject.map(|subject| Judge::new(setup, subject));
    let mut filler = Filler { jury: Jury::new(setup), judge, format, table, misses: 0 };
    let deadline = time.map(|time| Instant::now() + time);
    filler.jury.set_deadline(deadline);
    filler.judge.iter_mut().for_each(|judge| judge.set_deadline(deadline));
    let mut batch = if time.is_some() { 1 } else { BATCH };
    while filler.table.cells.len() < size {
        if interrupt::requested().is_some() {
            return Err(Error::Interrupted);
        }
        let (first, started) = (filler.table.cells.len(), Instant::now());
        match filler.fill(first..size.min(first + batch)) {
            Err(Error::OutOfTime) => break,
            filled => filled?,
        }
        if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            break;
        } else if deadline.is_some() {
            let is_quick = started.elapsed() < LONG_BATCH;
            batch = if is_quick { BATCH.min(2 * batch) } else { batch.div_ceil(2) };
        }
        progress(filler.table.cells.len());
    }
    filler.table.cells.resize(size, Cell::OutOfTime);
    Ok(filler.table)
}

impl<'a> Filler<'a> {
    /// It shrinks with each miss, so that a table out of reach costs little more than one cell.
    fn budget(&self) -> Budget {
        Budget::of_moves((Budget::default().moves / (1 + self.misses).pow(2)).max(LEAST_MOVES))
    }

    fn fill(&mut self, cells: std::ops::Range<usize>) -> Result<(), Error> {
        self.table.cells.resize(cells.end, Cell::OutOfTime);
        let mut tests = Vec::new();
        for cell in cells {
            match self.input(cell)? {
                Ok(input) => tests.push((cell, input)),
                Err(why) => self.leave_out(cell, Cell::Invalid, &why),
            }
        }
        let cases: Vec<_> = tests.iter().map(|(_, input)| input.cases[0].clone()).collect();
        let quick = Budget::of_moves(self.budget().moves.min(QUICK_MOVES));
        let mut first_tries = self.search(&cases, quick)?.into_iter();
        for (cell, input) in tests {
            let reached = match first_tries.next() {
                None => self.run_reference(&input)?,
                Some(Err(_)) if self.budget().moves > quick.moves => {
                    self.search(&input.cases[..1], self.budget())?.remove(0)
                }
                Some(reached) => reached,
            };
            match reached {
                Ok(value) => {
                    self.compare(cell, &input, &value)?;
                    self.table.cells[cell] = Cell::Value(value);
                }
                Err(why) => {
                    self.misses += 1;
                    self.leave_out(cell, Cell::OverBudget, &why);
                }
            }
        }
        Ok(())
    }

    /// The input that starts with this cell's test, or what is invalid in it.
    fn input(&mut self, cell: usize) -> Result<Result<Input<'a>, String>, Error> {
        let mut place: Vec<_> = self.table.place(cell).collect();
        place.sort_by_key(|(setting, _)| setting.var);
        let length = place.extract_if(.., |(setting, _)| setting.var.is_none()).next();
        let length = length.and_then(|(setting, step)| setting.at(step).ok()?.try_into().ok());
        let case =
            self.format.given(place.iter().map(|(setting, step)| setting.given(*step)), length);
        let unfit = || "it breaks a constraint on the whole file".to_owned();
        match case.and_then(|case| self.format.file_of(vec![case]).ok_or_else(unfit)) {
            Ok(cases) => {
                let input = Input::new(self.format, cases);
                Ok(self.jury.objection(&input)?.map_or(Ok(input), Err))
            }
            Err(why) => Ok(Err(why)),
        }
    }

    fn leave_out(&mut self, cell: usize, mark: Cell, why: &str) {
        self.table.cells[cell] = mark;
        if self.table.first_gap.is_none() {
            self.table.first_gap = Some(format!("{}: {why}", self.table.name(cell)));
        }
    }

    /// Nothing, if the reference is a program.
    fn search(&mut self, cases: &[Case], budget: Budget) -> Result<Vec<Reached>, Error> {
        let Some(oracle) = self.jury.setup.search.and_then(|_| self.jury.oracle()) else {
            return Ok(Vec::new());
        };
        match oracle.evaluate(cases, self.table.measure, budget) {
            Ok(attempts) => Ok(attempts.into_iter().map(|attempt| attempt.value).collect()),
            Err(error) => Err(self.jury.oracle_error(error, cases)),
        }
    }

    fn ask_reference(&mut self, input: &Input) -> Result<Result<Expected, Unanswered>, Error> {
        let (allowance, start) = (Allowance::of_budget(self.budget()), self.jury.setup.start.get());
        Ok(self.jury.ask_reference(input, Some(allowance), start)?.expected)
    }

    fn run_reference(&mut self, input: &Input) -> Result<Reached, Error> {
        if self.misses >= MOST_TIMEOUTS {
            return Ok(Err("over budget".into()));
        }
        match self.ask_reference(input)? {
            Err(unanswered) => Ok(Err(unanswered.why)),
            Ok(expected) => match expected.answers().next() {
                Some(answer) => Ok(Ok(String::from_utf8_lossy(answer).into_owned())),
                None => Err(Error::CannotJudge(
                    "a file needs several tests, and the reference's answers are not one a line"
                        .into(),
                )),
            },
        }
    }

    fn compare(&mut self, cell: usize, input: &Input<'a>, value: &str) -> Result<(), Error> {
        let Some(comparison) = &self.table.comparison else { return Ok(()) };
        let (setup, is_proven) = (self.jury.setup, comparison.wrong.len() >= CONFIRMED);
        let is_whole = self.table.measure == Measure::Answer && input.tests() == 1;
        let expected = match is_whole && setup.search.is_some() {
            true => Some(setup.expected_by_search([value])),
            false => self.ask_reference(input)?.ok(),
        };
        let (Some(expected), Some(judge)) = (expected, &mut self.judge) else { return Ok(()) };
        let start = judge.contestant.subject.start.get();
        let (expected, mut series) = (Some(&expected), Series::new(Vec::new(), Effort::FAIR, 0));
        let first = judge.play_series(&mut series, |judge, replies| {
            judge.examine(Round { input, expected, replies }, start)
        })?;
        let failure = match first {
            None => None,
            Some(failure) if is_proven && failure.verdict == Verdict::WA => Some(failure),
            Some(failure) => {
                let series = &mut Series::thorough(failure.choices);
                let suspect = Suspect::find(judge, input, expected, Allowances::default(), series)?;
                suspect.map(|suspect| suspect.failure)
            }
        };
        if let Some(comparison) = &mut self.table.comparison {
            comparison.compared += usize::from(series.is_judged);
            comparison.wrong.extend(failure.map(|failure| (cell, describe(&failure))));
        }
        Ok(())
    }
}

fn describe(failure: &Failure) -> String {
    format!("{}, {}", failure.verdict, clip(&escape_line(&failure.reason), 200))
}
