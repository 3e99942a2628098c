//! Checks of a built-in solver that are stronger than the winner's name.

use super::{Builtin, Solver};
use crate::format::Case;
use crate::game::Budget;

impl Solver {
    /// Judge output: one line for each test.
    pub fn answer(&self, cases: &[Case]) -> String {
        cases.iter().flat_map(|case| [(self.winner)(case), "\n"]).collect()
    }
}

impl Builtin {
    /// What the reference may spend on these tests, if it can afford every one.
    pub fn budget_for(&self, cases: &[Case]) -> Option<Budget> {
        cases.iter().all(self.affordable).then(Budget::default)
    }

    /// Compares Grundy values with the reference where it has `reached`. Beyond that it compares
    /// them with another solver's, if there is one, and checks the relations.
    pub fn check_beyond_winner(
        &self,
        case: &Case,
        solver: &Solver,
        reached: bool,
        other: Option<&Solver>,
    ) -> Result<(), String> {
        let judge = if reached { self.grundy } else { other.and_then(|other| other.grundy) };
        if let Some((expected, actual)) =
            judge.zip(solver.grundy).map(|(judge, own)| (judge(case), own(case)))
        {
            let differs = |at: &usize| expected.get(*at) != actual.get(*at);
            if let Some(at) = (0..expected.len().max(actual.len())).find(differs) {
                let show =
                    |values: &[u64]| values.get(at).map_or("none".to_owned(), u64::to_string);
                let place = (self.place)(case, at);
                return Err(format!(
                    "the Grundy value of {place}: expected {}, got {}",
                    show(&expected),
                    show(&actual)
                ));
            }
        }
        // A known-wrong solver is left to fail on its winner, which makes the plainer example.
        match self.relations {
            Some(relations) if !reached && !solver.known_wrong => relations(case, solver),
            _ => Ok(()),
        }
    }
}
