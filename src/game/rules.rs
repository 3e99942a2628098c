//! What a game tells the search.

use std::borrow::Borrow;
use std::fmt;
use std::hash::Hash;

use serde::{Deserialize, Serialize};

use super::SearchError;
use super::graph::{Graph, Kind};

/// The rules of a game in which two players alternate and nothing is hidden.
///
/// Every value is seen from the player to move. Where the players have different moves, the state
/// says whose turn it is.
///
/// ```
/// use counterplay::{Game, Moves, Outcome, Search, Stop};
///
/// struct TakeUpToThree;
///
/// impl Game for TakeUpToThree {
///     type State = u32;
///
///     fn moves(&self, &pile: &u32, moves: &mut Moves<u32>) -> Result<(), Stop> {
///         (1..=pile.min(3)).try_for_each(|take| moves.to(pile - take))
///     }
/// }
///
/// let mut search = Search::new(TakeUpToThree);
/// assert_eq!(search.outcome(&100), Ok(Outcome::Lose));
/// assert_eq!(search.grundy(&7), Ok(3));
/// ```
pub trait Game {
    /// A position. The search keeps one copy of each that it meets.
    type State: Clone + Eq + Hash;

    /// Tells `moves` where the player to move can go from `state`, the same way every time.
    fn moves(&self, state: &Self::State, moves: &mut Moves<Self::State>) -> Result<(), Stop>;

    /// What a player with no move gets: a loss in normal play, a win in misère play.
    fn no_move(&self) -> Outcome {
        Outcome::Lose
    }

    /// Whether the game is played for points, so that the sign of the score decides the outcome.
    ///
    /// The search also notices the first [`Moves::scored`] by itself. Only this method can tell it
    /// about a position that is settled before any such move comes up.
    fn is_scored(&self) -> bool {
        false
    }
}

/// The result of perfect play, for the player to move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Outcome {
    /// The player to move wins.
    Win,
    /// The other player wins.
    Lose,
    /// Neither can force a win. Endless play is a draw.
    Draw,
}

impl Outcome {
    /// The same result, seen by the other player.
    pub fn flipped(self) -> Self {
        match self {
            Outcome::Win => Outcome::Lose,
            Outcome::Lose => Outcome::Win,
            Outcome::Draw => Outcome::Draw,
        }
    }

    pub(crate) fn of_score(score: i64) -> Self {
        match score {
            1.. => Outcome::Win,
            0 => Outcome::Draw,
            _ => Outcome::Lose,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Outcome::Win => "WIN",
            Outcome::Lose => "LOSE",
            Outcome::Draw => "DRAW",
        })
    }
}

/// The search wants no more moves. Pass it on with `?`.
#[derive(Debug)]
#[non_exhaustive]
pub struct Stop;

/// Collects what can happen in one position: its moves, its ending, or its parts.
///
/// A state may be passed by value or by reference. A reference is cloned only if the position is
/// new, so rules that reuse one buffer allocate nothing for each move.
pub struct Moves<'a, S> {
    graph: &'a mut Graph<S>,
    kind: Option<Kind>,
    error: Option<SearchError>,
}

impl<'a, S: Clone + Eq + Hash> Moves<'a, S> {
    /// A move to `next`.
    #[inline]
    pub fn to(&mut self, next: impl Borrow<S>) -> Result<(), Stop> {
        self.declare(Kind::Moves)?;
        self.link(next.borrow())
    }

    /// A move to `next` that gains the mover `points`.
    pub fn scored(&mut self, points: i64, next: impl Borrow<S>) -> Result<(), Stop> {
        self.to(next)?;
        self.graph.score_last_move(points);
        Ok(())
    }

    /// The game is over here, with this outcome for the player to move.
    pub fn end(&mut self, outcome: Outcome) -> Result<(), Stop> {
        self.declare(Kind::Ended(outcome))
    }

    /// The position is these independent games side by side, and a turn is a move in one of them.
    /// This needs normal play.
    pub fn parts(&mut self, parts: impl IntoIterator<Item: Borrow<S>>) -> Result<(), Stop> {
        self.declare(Kind::Parts)?;
        parts.into_iter().try_for_each(|part| self.link(part.borrow()))
    }

    /// Gives up. The question ends with [`SearchError::Failed`] and this message.
    pub fn fail(&mut self, message: impl fmt::Display) -> Stop {
        self.stop(SearchError::Failed(message.to_string()))
    }

    pub(super) fn new(graph: &'a mut Graph<S>) -> Self {
        Moves { graph, kind: None, error: None }
    }

    /// An error counts even if the rules dropped the [`Stop`] that stood for it.
    pub(super) fn finish(self, result: Result<(), Stop>) -> Result<Option<Kind>, SearchError> {
        match (self.error, result) {
            (Some(error), _) => Err(error),
            (None, Err(Stop)) => Err(SearchError::Failed("another search was stopped".into())),
            (None, Ok(())) => Ok(self.kind),
        }
    }

    #[inline]
    fn declare(&mut self, kind: Kind) -> Result<(), Stop> {
        match *self.kind.get_or_insert(kind) == kind {
            true => Ok(()),
            false => Err(self.fail("a position has moves, one ending or parts, but not a mixture")),
        }
    }

    #[inline]
    fn link(&mut self, next: &S) -> Result<(), Stop> {
        self.graph.link(next).map_err(|over| self.stop(over.into()))
    }

    #[cold]
    fn stop(&mut self, error: SearchError) -> Stop {
        self.error.get_or_insert(error);
        Stop
    }
}
