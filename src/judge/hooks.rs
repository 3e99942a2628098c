//! Asking `check` in the rules, and what either hook that judges may spend.

use std::time::Instant;

use super::evaluator::{Evaluation, Rejection};
use super::{Authority, Error, Expected, Input, Jury, Role, Setup};
use crate::format::Case;
use crate::game::Budget;
use crate::problem::{Check, Hooks, Inspection, Objection};
use crate::text::escape_line;

/// The moves and steps that a hook has for a test of a game that is within the search's reach, and
/// for any other. That one also has some for each byte, to read with.
const MOVES_WITHIN_REACH: u64 = 10_000_000;
const MOVES_BEYOND_REACH: u64 = 200_000;
const MOVES_A_BYTE: u64 = 8;

impl Setup<'_> {
    pub(super) fn hook_budget(
        &self,
        hooks: &Hooks,
        input: &Input,
        expected: Option<&Expected>,
    ) -> Budget {
        let plays_a_game = hooks.has_interact && self.search.is_some();
        if !hooks.asks_search && !plays_a_game {
            Budget::default()
        } else if self.is_within_search(expected) {
            Budget::of_moves(MOVES_WITHIN_REACH)
        } else {
            let largest = input.cases.iter().map(Case::bulk).max().unwrap_or(0);
            Budget::of_moves(MOVES_BEYOND_REACH + MOVES_A_BYTE * largest)
        }
    }

    /// Whether the search of the rules has answered the input.
    pub(super) fn is_within_search(&self, expected: Option<&Expected>) -> bool {
        self.search.is_some() && expected.is_some_and(|it| it.by == Authority::Reference)
    }
}

impl Rejection {
    pub(super) fn by_hook(Objection { test, reason, offset, why, .. }: Objection) -> Rejection {
        Rejection {
            reason: escape_line(reason),
            offsets: Some([0, offset]),
            test: Some(test),
            checker_message: None,
            why,
        }
    }
}

impl Jury<'_> {
    pub(super) fn check_by_hook(
        &mut self,
        hooks: &Hooks,
        input: &Input,
        expected: &Expected,
        output: &[u8],
    ) -> Result<Evaluation, Error> {
        let answers = match hooks.check {
            Some(Check::WithExpected) if expected.is_split() => expected.answers().collect(),
            Some(Check::WithExpected) => vec![&expected.text[..]],
            Some(Check::Alone) | None => Vec::new(),
        };
        let inspection = Inspection {
            cases: input.cases[..].into(),
            output: output.into(),
            expected: answers.into_iter().map(Into::into).collect(),
            budget: self.setup.hook_budget(hooks, input, Some(expected)),
        };
        let started = Instant::now();
        let judgement = self.started(&hooks.start).check(inspection);
        self.usage.record(Role::Checker, started);
        let judgement = judgement.map_err(|error| self.oracle_error(error, &input.cases))?;
        Ok(match judgement.objection {
            Some(objection) => Evaluation::Wrong(Rejection::by_hook(objection)),
            None if judgement.is_judged => Evaluation::Right,
            None => Evaluation::OverBudget,
        })
    }

    /// A `check` that needs no answer has to accept that of a program, which can only be a solution.
    pub(super) fn check_hook_on_oracle(
        &mut self,
        hooks: &Hooks,
        input: &Input,
        expected: &Expected,
    ) -> Result<(), Error> {
        let is_of_a_program = match expected.by {
            Authority::Reference => self.setup.reference.is_some(),
            Authority::Trusted => true,
            Authority::Stored | Authority::Judge => false,
        };
        if hooks.check == Some(Check::Alone)
            && is_of_a_program
            && let Evaluation::Wrong(it) =
                self.check_by_hook(hooks, input, expected, &expected.text)?
        {
            let oracle = self.setup.name_of(expected.by);
            let what = format!("`check` rejects the answer of {oracle}, so one of them is broken");
            return Err(Error::CannotJudge(format!("{what}\n{}", it.reason)).on_input(input.text()));
        }
        Ok(())
    }
}
