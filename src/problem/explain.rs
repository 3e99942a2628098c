//! Builds the [`Explanation`] of any game from its search.

use std::collections::VecDeque;

use hashbrown::{HashMap, HashSet};

use super::{Ending, Explanation, FirstMove, Turn, Winners};
use crate::game::{Budget, Choices, Game, Move, Outcome, Search, SearchError};
use crate::text::clip;

/// The note of a built-in that falls back on its fast solver.
pub const FROM_FAST: &str =
    "The reference does not reach this far; the values are the fast solver's.";
/// How many first moves are listed.
pub const MOVES_SHOWN: usize = 12;
/// A sum of more parts is not written out after every move.
const PARTS_SHOWN: usize = 12;
/// A game is cut once its positions have had this many parts in all.
const PLAY_LIMIT: usize = 3_000_000;

/// How many turns are shown at the start and at the end of a long game.
const HEAD: usize = 24;
const TAIL: usize = 8;

/// The numbers of the turns shown of a game that has this many.
pub fn turns_shown(turns: u64) -> impl Iterator<Item = u64> {
    let head = turns.min(HEAD as u64);
    (1..=head).chain(turns.saturating_sub(TAIL as u64).max(head) + 1..=turns)
}

/// Keeps the start and the end of a game.
pub struct Excerpt<T> {
    head: Vec<T>,
    tail: VecDeque<T>,
    turns: u64,
}

impl<T> Default for Excerpt<T> {
    fn default() -> Self {
        Excerpt { head: Vec::new(), tail: VecDeque::new(), turns: 0 }
    }
}

impl<T> Excerpt<T> {
    pub fn push(&mut self, turn: T) {
        self.turns += 1;
        if self.head.len() < HEAD {
            return self.head.push(turn);
        }
        if self.tail.len() == TAIL {
            self.tail.pop_front();
        }
        self.tail.push_back(turn);
    }

    /// The turns kept, each with its number.
    pub fn numbered(self) -> impl Iterator<Item = (u64, T)> {
        turns_shown(self.turns).zip(self.head.into_iter().chain(self.tail))
    }
}

/// Explains `start`. The outcome gets the whole budget, and each detail a share of it.
///
/// `show` writes a position that is not a sum.
pub fn explain<G: Game>(
    search: &mut Search<G>,
    start: &G::State,
    budget: Budget,
    winners: &Winners,
    show: &dyn Fn(&G::State) -> String,
) -> Result<Explanation, SearchError> {
    search.set_budget(budget);
    let outcome = search.outcome(start)?;
    let mut narrator = Narrator { search, show, grundy: false };
    let parts = narrator.split(start)?;
    let mut explanation = Explanation::new(outcome, narrator.write(&parts), winners);

    let share = Budget { positions: budget.positions / 8, moves: budget.moves / 8, ..budget };
    narrator.search.set_budget(share);
    if narrator.search.is_scored() {
        explanation.score = Some(narrator.search.score(start)?);
    } else {
        match narrator.search.grundy(start) {
            // A length needs the same positions, so it would fail too.
            Err(SearchError::OverBudget(_)) => explanation.notes.push(
                "The whole game is over budget, so a Grundy value or a length is not known.".into(),
            ),
            grundy => {
                explanation.grundy = optional(grundy)?;
                explanation.length = optional(narrator.search.length(start))?.flatten();
            }
        }
    }
    narrator.grundy = explanation.grundy.is_some();

    narrator.search.share_budget(budget);
    narrator.play(parts.clone(), &mut explanation)?;
    narrator.search.set_budget(share);
    optional(narrator.list_moves(&parts, &mut explanation))?;
    narrator.search.set_budget(budget);
    Ok(explanation)
}

/// A detail may be undefined or over budget, but broken rules are always an error.
fn optional<T>(result: Result<T, SearchError>) -> Result<Option<T>, SearchError> {
    match result {
        Err(error @ SearchError::Failed(_)) => Err(error),
        _ => Ok(result.ok()),
    }
}

/// A move in the part at an index. A position that is no sum is its own only part.
type Step<S> = (usize, Move<S>);

/// What it takes to write a move down.
enum Played<S> {
    Position(Vec<S>),
    Part { at: usize, from: S, into: Vec<S> },
}

struct Narrator<'a, G: Game> {
    search: &'a mut Search<G>,
    show: &'a dyn Fn(&G::State) -> String,
    /// Whether Grundy values are within reach.
    grundy: bool,
}

impl<G: Game> Narrator<'_, G> {
    /// The parts of a position, none of them a sum.
    fn split(&mut self, state: &G::State) -> Result<Vec<G::State>, SearchError> {
        let Choices::Parts(mut rest) = self.search.choices(state)? else {
            return Ok(vec![state.clone()]);
        };
        // This fails on a sum that holds itself, which would unfold for ever.
        self.search.grundy(state)?;
        rest.reverse();
        let (mut parts, mut finished) = (Vec::new(), None);
        for _ in 0..PLAY_LIMIT {
            let Some(part) = rest.pop() else {
                parts.extend(finished.filter(|_| parts.is_empty()));
                return Ok(parts);
            };
            match self.search.choices(&part)? {
                Choices::Parts(inner) => rest.extend(inner.into_iter().rev()),
                Choices::Moves(_) => parts.push(part),
                Choices::NoMove | Choices::Ended => finished = Some(part),
            }
        }
        Err(SearchError::Undefined("the position has too many parts to write out"))
    }

    fn moves(&mut self, part: &G::State) -> Result<Vec<Move<G::State>>, SearchError> {
        Ok(match self.search.choices(part)? {
            Choices::Moves(moves) => moves,
            _ => Vec::new(),
        })
    }

    fn xor(&mut self, parts: &[G::State]) -> Result<u64, SearchError> {
        parts.iter().try_fold(0, |xor, part| Ok(xor ^ self.search.grundy(part)?))
    }

    fn best(&mut self, parts: &[G::State]) -> Result<Option<Step<G::State>>, SearchError> {
        if let [only] = parts {
            return Ok(self.search.best_move(only)?.map(|best| (0, best)));
        }
        let xor = self.xor(parts)?;
        for (at, part) in parts.iter().enumerate() {
            let value = self.search.grundy(part)?;
            if value ^ xor > value {
                continue;
            }
            for step in self.moves(part)? {
                if xor == 0 || self.search.grundy(&step.next)? == value ^ xor {
                    return Ok(Some((at, step)));
                }
            }
        }
        Ok(None)
    }

    fn apply(
        &mut self,
        parts: &mut Vec<G::State>,
        (at, step): &Step<G::State>,
    ) -> Result<Played<G::State>, SearchError> {
        let into = self.split(&step.next)?;
        let finished = match into.as_slice() {
            [only] => parts.len() > 1 && self.moves(only)?.is_empty(),
            _ => false,
        };
        let from = parts[*at].clone();
        let long = parts.len() > PARTS_SHOWN;
        parts.splice(*at..=*at, into.iter().filter(|_| !finished).cloned());
        Ok(if long {
            Played::Part { at: *at, from, into }
        } else {
            Played::Position(parts.clone())
        })
    }

    fn write(&self, parts: &[G::State]) -> String {
        let shown = parts.iter().take(2 * PARTS_SHOWN);
        let mut words: Vec<_> = shown.map(|part| clip(&(self.show)(part), 2000).into()).collect();
        match parts.len() - words.len() {
            0 if parts.is_empty() => words.push("nothing".to_owned()),
            0 => {}
            more => words.push(format!("{more} more")),
        }
        words.join(" + ")
    }

    fn write_move(&self, played: Played<G::State>) -> String {
        match played {
            Played::Position(parts) => self.write(&parts),
            Played::Part { at, from, into } => {
                format!("part {}: {} → {}", at + 1, self.write(&[from]), self.write(&into))
            }
        }
    }

    fn play(&mut self, parts: Vec<G::State>, out: &mut Explanation) -> Result<(), SearchError> {
        let mut excerpt = Excerpt::default();
        let drawn = out.outcome == Outcome::Draw;
        out.ending = optional(self.play_out(parts, drawn, &mut excerpt))?.unwrap_or(Ending::Cut);
        for (number, (points, played)) in excerpt.numbered() {
            let points = out.score.and(Some(points));
            out.game.push(Turn { number, to: self.write_move(played), points });
        }
        Ok(())
    }

    fn play_out(
        &mut self,
        mut parts: Vec<G::State>,
        drawn: bool,
        excerpt: &mut Excerpt<(i64, Played<G::State>)>,
    ) -> Result<Ending, SearchError> {
        let mut met = HashMap::new();
        let mut effort = 0;
        while effort < PLAY_LIMIT {
            effort += parts.len();
            if drawn && let Some(turn) = met.insert(parts.clone(), excerpt.turns) {
                return Ok(Ending::Repeats(turn));
            }
            let Some(step) = self.best(&parts)? else {
                return Ok(
                    match parts.first().map(|last| self.search.choices(last)).transpose()? {
                        Some(Choices::Ended) => Ending::Over,
                        _ => Ending::NoMove,
                    },
                );
            };
            excerpt.push((step.1.points, self.apply(&mut parts, &step)?));
        }
        Ok(Ending::Cut)
    }

    fn list_moves(&mut self, parts: &[G::State], out: &mut Explanation) -> Result<(), SearchError> {
        let best = self.best(parts)?;
        let mut shown = Vec::from_iter(best.clone());
        let mut more = 0;
        let mut distinct = HashSet::new();
        for (at, part) in parts.iter().enumerate().filter(|(_, part)| distinct.insert(*part)) {
            let mut seen = HashSet::new();
            seen.extend(best.iter().filter(|best| best.0 == at).map(|best| best.1.clone()));
            for step in self.moves(part)?.into_iter().filter(|step| seen.insert(step.clone())) {
                if shown.len() < 3 * MOVES_SHOWN { shown.push((at, step)) } else { more += 1 }
            }
        }
        out.more_moves = more;
        for step in shown {
            let room = out.moves.len() < MOVES_SHOWN;
            let first = room.then(|| self.first_move(parts.to_vec(), &step, out.score.is_some()));
            match optional(first.transpose())?.flatten() {
                // Sums that differ only in finished parts look the same.
                Some(first) if out.moves.contains(&first) => {}
                Some(first) => out.moves.push(first),
                None => out.more_moves += 1,
            }
        }
        Ok(())
    }

    fn first_move(
        &mut self,
        mut parts: Vec<G::State>,
        step: &Step<G::State>,
        scored: bool,
    ) -> Result<FirstMove, SearchError> {
        let played = self.apply(&mut parts, step)?;
        let points = scored.then_some(step.1.points);
        let grundy = if self.grundy || parts.len() != 1 { Some(self.xor(&parts)?) } else { None };
        let score = match points {
            Some(points) => Some(points - self.search.score(&step.1.next)?),
            None => None,
        };
        let outcome = match (score, grundy) {
            (Some(score), _) => Some(Outcome::of_score(score)),
            (_, Some(0)) => Some(Outcome::Win),
            (_, Some(_)) => Some(Outcome::Lose),
            _ => optional(self.search.outcome(&parts[0]))?.map(Outcome::flipped),
        };
        let mut reply = None;
        if outcome == Some(Outcome::Lose)
            && let Some(answer) = optional(self.best(&parts))?.flatten()
        {
            let played = self.apply(&mut parts, &answer)?;
            reply = Some(self.write_move(played));
        }
        Ok(FirstMove { to: self.write_move(played), points, outcome, grundy, score, reply })
    }
}
