//! Whether an output is right: by comparison with the expected one, by a checker, or by the rules.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Instant;

use super::{Authority, Error, Expected, Input, Jury, Role};
use crate::problem::{Check, Hooks, Judging};
use crate::program::{
    Checker, CompareMode, Comparison, DefaultValidator, Program, ProgramError, Start, Style,
};
use crate::text::escape_line;

/// Outputs that no real checker accepts on every input.
const NONSENSE: [&[u8]; 2] = [b"", b"-918273645 junk ?\n"];
/// A checker that has rejected nothing gets nonsense on this many inputs, and then on one in as many.
const NONSENSE_INTERVAL: u64 = 16;

pub enum Evaluator {
    Compare(Comparison),
    /// Where it has been given flags.
    KattisDefault(DefaultValidator),
    Checker {
        checker: Checker,
        record: CheckerRecord,
    },
    /// `check` in the rules.
    Hook(Hooks),
    /// The other side of an interactive problem has the last word.
    Nothing,
}

pub enum Evaluation {
    Right,
    Wrong(Rejection),
    OverBudget,
}

/// What shows whether a checker's acceptance means anything.
#[derive(Default)]
pub struct CheckerRecord {
    accepted: AtomicU64,
    has_rejected: AtomicBool,
}

/// Why an output is wrong.
#[derive(Debug, Clone)]
pub struct Rejection {
    /// One escaped line.
    pub reason: String,
    /// The bytes of the expected and of the actual text at which they first differ.
    pub offsets: Option<[usize; 2]>,
    /// From 0, where it can be told.
    pub test: Option<usize>,
    /// All that a program said, where that is more than a line.
    pub checker_message: Option<String>,
    /// How a game was lost.
    pub why: Option<String>,
}

impl Rejection {
    fn new(reason: String) -> Rejection {
        Rejection { reason, offsets: None, test: None, checker_message: None, why: None }
    }

    pub(super) fn by_program(role: &str, message: &str) -> Rejection {
        let message = message.trim();
        let mut lines = message.lines();
        // Rust first says only where.
        if message.starts_with("thread '") && lines.clone().count() > 1 {
            lines.next();
        }
        // Python says what went wrong last, and so does an interactor that keeps a log.
        let ends_with_gist = message.contains("Traceback") || role == "interactor";
        let gist = if ends_with_gist { lines.next_back() } else { lines.next() };
        let reason = format!("the {role} says: {}", escape_line(gist.unwrap_or_default()));
        let checker_message = message.contains('\n').then(|| message.to_owned());
        Rejection { checker_message, ..Rejection::new(reason) }
    }
}

impl Evaluator {
    pub(super) fn new(
        judging: &Judging,
        checker: Option<Program>,
        hooks: Option<&Hooks>,
        is_interactive: bool,
    ) -> Result<Evaluator, Error> {
        let mode = judging.mode();
        if mode == CompareMode::Exact && judging.tolerance.is_some() {
            let message = "an exact comparison leaves no room for a tolerance; drop one of them";
            return Err(Error::Usage(message.to_owned()));
        }
        Ok(match (checker, hooks.filter(|hooks| hooks.check.is_some())) {
            (Some(program), _) => Evaluator::Checker {
                checker: Checker::new(program, judging.style.unwrap_or_default())
                    .with_flags(judging.flags()),
                record: CheckerRecord::default(),
            },
            (None, None) if judging.interactor.is_some() => Evaluator::Nothing,
            (None, hooks) if !judging.flags().is_empty() => {
                let is_alone = hooks.is_none()
                    && !is_interactive
                    && judging.compare.is_none()
                    && judging.tolerance.is_none();
                if judging.style != Some(Style::Kattis) || !is_alone {
                    let uses = "a checker, or with --style kattis for Kattis's default validator, \
                                in place of --compare and --tolerance";
                    return Err(Error::Usage(format!("--checker-flags are for {uses}")));
                }
                Evaluator::KattisDefault(
                    DefaultValidator::new(judging.flags()).map_err(Error::Usage)?,
                )
            }
            (None, Some(hooks)) => Evaluator::Hook(hooks.clone()),
            (None, None) if is_interactive => Evaluator::Nothing,
            (None, None) => Evaluator::Compare(Comparison { mode, tolerance: judging.tolerance }),
        })
    }

    pub(super) fn takes_an_answer(&self) -> bool {
        match self {
            Evaluator::Compare(_) | Evaluator::KattisDefault(_) | Evaluator::Checker { .. } => true,
            Evaluator::Hook(hooks) => hooks.check == Some(Check::WithExpected),
            Evaluator::Nothing => false,
        }
    }

    /// Whether it looks at the expected answer at all; a checker need not.
    pub fn compares(&self) -> bool {
        matches!(self, Evaluator::Compare(_) | Evaluator::KattisDefault(_))
    }

    /// An error if it has accepted nonsense on every input that it was tried on.
    pub fn check_strictness(&self) -> Result<(), Error> {
        match self {
            Evaluator::Checker { checker, record }
                if record.accepted.load(Relaxed) > 0 && !record.has_rejected.load(Relaxed) =>
            {
                let how = match checker.style {
                    Style::Testlib => "exit status 1, or if it prints a score, needs --style cms",
                    Style::Kattis => "exit status 43",
                    Style::Cms => "a score under 1",
                };
                Err(Error::CannotJudge(format!(
                    "nothing was really checked: the checker {} accepts an empty output and junk \
                     on every input tried; it has to reject with {how}",
                    checker.program.name()
                )))
            }
            _ => Ok(()),
        }
    }
}

impl Jury<'_> {
    /// Whether `other`, which an oracle printed or the user stored, fits with `expected`.
    pub fn agrees(
        &mut self,
        input: &Input,
        expected: &Expected,
        other: &[u8],
        start: Start,
    ) -> Result<bool, Error> {
        let evaluation = match &self.setup.evaluator {
            // Both may hold no more than a hint for `check`.
            Evaluator::Hook(_) if expected.is_output && is_same(&expected.text, other) => {
                return Ok(true);
            }
            Evaluator::Hook(hooks) => self.check_by_hook(hooks, input, expected, other)?,
            _ => self.evaluate(input, expected, other, start)?,
        };
        Ok(!matches!(evaluation, Evaluation::Wrong(_)))
    }

    pub(super) fn evaluate(
        &mut self,
        input: &Input,
        expected: &Expected,
        output: &[u8],
        start: Start,
    ) -> Result<Evaluation, Error> {
        match &self.setup.evaluator {
            Evaluator::Nothing => Ok(Evaluation::Right),
            Evaluator::Compare(comparison) => {
                Ok(compare(comparison, expected, output)
                    .map_or(Evaluation::Right, Evaluation::Wrong))
            }
            Evaluator::KattisDefault(validator) => {
                let difference = validator.difference(&expected.text, output);
                Ok(difference.map(Rejection::new).map_or(Evaluation::Right, Evaluation::Wrong))
            }
            Evaluator::Hook(hooks) => {
                let evaluation = self.check_by_hook(hooks, input, expected, output)?;
                if matches!(evaluation, Evaluation::Wrong(_)) {
                    self.check_hook_on_oracle(hooks, input, expected)?;
                }
                Ok(evaluation)
            }
            Evaluator::Checker { checker, record } => {
                let Some(message) = self.check(checker, input, expected, output, start)? else {
                    self.try_nonsense(checker, record, input, expected)?;
                    return Ok(Evaluation::Right);
                };
                record.has_rejected.store(true, Relaxed);
                if expected.is_output {
                    self.check_own_answer(checker, input, expected)?;
                }
                Ok(Evaluation::Wrong(Rejection::by_program("checker", &message)))
            }
        }
    }

    fn check(
        &mut self,
        checker: &Checker,
        input: &Input,
        expected: &Expected,
        output: &[u8],
        start: Start,
    ) -> Result<Option<String>, Error> {
        let started = Instant::now();
        let checked = or_cold(start, |start| {
            checker.check(&mut self.runner, input.text(), output, &expected.text, start)
        });
        self.usage.record(Role::Checker, started);
        checked.map_err(|error| Error::from(error).on_input(input.text()))
    }

    fn try_nonsense(
        &mut self,
        checker: &Checker,
        record: &CheckerRecord,
        input: &Input,
        expected: &Expected,
    ) -> Result<(), Error> {
        // An interactor may have left its checker nothing to do.
        if record.has_rejected.load(Relaxed) || self.setup.opponent.is_some() {
            return Ok(());
        }
        let accepted = record.accepted.load(Relaxed);
        if accepted < NONSENSE_INTERVAL || accepted.is_multiple_of(NONSENSE_INTERVAL) {
            for nonsense in NONSENSE {
                match self.check(checker, input, expected, nonsense, self.setup.start.get()) {
                    Ok(None) => {}
                    Err(error) if error.is_stop() => return Err(error),
                    // A crash on nonsense is no acceptance either.
                    Ok(Some(_)) | Err(_) => {
                        record.has_rejected.store(true, Relaxed);
                        break;
                    }
                }
            }
        }
        record.accepted.fetch_add(1, Relaxed);
        Ok(())
    }

    /// A checker that rejects the expected answer too is not believed, unless that is a stored one,
    /// which may hold no more than a hint for the checker.
    fn check_own_answer(
        &mut self,
        checker: &Checker,
        input: &Input,
        expected: &Expected,
    ) -> Result<(), Error> {
        let Some(message) = self.check(checker, input, expected, &expected.text, Start::Cold)?
        else {
            return Ok(());
        };
        let name = checker.program.name();
        let as_kattis = Checker { style: Style::Kattis, ..checker.clone() };
        let is_kattis = checker.style != Style::Kattis
            && self.check(&as_kattis, input, expected, &expected.text, Start::Cold).is_ok();
        let complaint = if is_kattis {
            format!("the checker {name} works as a Kattis output validator; pass --style kattis")
        } else if expected.by == Authority::Stored {
            self.setup.warn(format!(
                "the checker {name} rejects a stored answer as an output too; that is right only \
                 if the answer files are hints for it"
            ));
            return Ok(());
        } else {
            let judge = self.setup.name_of(expected.by);
            format!("the checker {name} rejects the answer of {judge}, so one of them is broken")
        };
        Err(Error::CannotJudge(format!("{complaint}\n{message}")).on_input(input.text()))
    }
}

fn compare(comparison: &Comparison, expected: &Expected, output: &[u8]) -> Option<Rejection> {
    if expected.as_saved.as_deref() == Some(output) {
        return None;
    }
    let difference = comparison.difference(&expected.text, output)?;
    let in_output = match comparison.mode {
        CompareMode::Exact => difference.offset,
        _ => {
            let same_tokens = token_starts(&expected.text[..difference.offset]).count();
            token_starts(output).nth(same_tokens).unwrap_or(output.len())
        }
    };
    Some(Rejection {
        reason: difference.message,
        offsets: Some([difference.offset, in_output]),
        test: expected.test_at(difference.offset),
        checker_message: None,
        why: None,
    })
}

fn is_same(one: &[u8], other: &[u8]) -> bool {
    Comparison { mode: CompareMode::Tokens, tolerance: None }.difference(one, other).is_none()
}

fn token_starts(text: &[u8]) -> impl Iterator<Item = usize> {
    let is_space = |at: usize| text[at].is_ascii_whitespace();
    (0..text.len()).filter(move |at| !is_space(*at) && (*at == 0 || is_space(at - 1)))
}

/// A program that judges is broken only if it is so from a plain start.
pub(super) fn or_cold<T>(
    start: Start,
    mut run: impl FnMut(Start) -> Result<T, ProgramError>,
) -> Result<T, ProgramError> {
    match run(start) {
        Err(ProgramError::Failed(_)) if start != Start::Cold => run(Start::Cold),
        result => result,
    }
}
