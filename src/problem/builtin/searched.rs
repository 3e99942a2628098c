//! The oracle of a built-in whose reference is one [`Game`].

use crate::format::Case;
use crate::game::{Budget, Game, Search};
use crate::problem::{
    Attempt, Explanation, Measure, Oracle, OracleError, Winners, attempt, explain,
};

/// A search that holds more bytes starts afresh when a case has nothing in common with the last.
const KEPT_BYTES: u64 = 16 << 20;

/// How a game meets the judge's input and the user.
pub trait Statement: Game<State: Send> + Send {
    fn start(case: &Case) -> Self::State;

    fn show(state: &Self::State) -> String;

    /// Whether the games from these two starts can share positions.
    fn related(one: &Self::State, other: &Self::State) -> bool;
}

pub struct Searched<G: Game> {
    search: Search<G>,
    last: Option<G::State>,
    winners: Winners,
}

impl<G: Statement> Searched<G> {
    pub fn new(game: G) -> Self {
        Searched { search: Search::new(game), last: None, winners: Winners::default() }
    }
}

impl<G: Statement> Oracle for Searched<G> {
    fn evaluate(
        &mut self,
        cases: &[Case],
        measure: Measure,
        budget: Budget,
    ) -> Result<Vec<Attempt>, OracleError> {
        let one = |(index, case)| {
            let start = G::start(case);
            let last = self.last.replace(start.clone());
            if self.search.memory() > KEPT_BYTES && !last.is_some_and(|s| G::related(&s, &start)) {
                self.search.clear();
            }
            attempt(&mut self.search, &start, measure, budget, &self.winners, index)
        };
        cases.iter().enumerate().map(one).collect()
    }

    fn explain(&mut self, case: &Case, budget: Budget) -> Result<Explanation, OracleError> {
        explain(&mut self.search, &G::start(case), budget, &self.winners, &G::show)
            .map_err(|error| OracleError::of_search(error, 0))
    }
}
