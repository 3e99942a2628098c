//! Why a case has the answer that it has, as data.

use serde::{Deserialize, Serialize};

use super::Winners;
use crate::game::Outcome;
use crate::text::clip;

/// Outcomes and scores in here are the first player's. The text is not escaped.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Explanation {
    /// The problem's word for the result.
    pub winner: String,
    pub outcome: Outcome,
    pub grundy: Option<u64>,
    pub score: Option<i64>,
    /// The moves until the end, when the winner hurries and the loser delays.
    pub length: Option<u64>,
    /// What to call the first and the second player.
    pub players: [String; 2],
    pub position: String,
    pub board: Option<Board>,
    /// The best comes first.
    pub moves: Vec<FirstMove>,
    /// How many first moves are not listed.
    pub more_moves: u64,
    /// One perfect game. A gap in the turns' numbers is a stretch that was left out.
    pub game: Vec<Turn>,
    pub ending: Ending,
    /// What was left out or taken on trust.
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct FirstMove {
    /// The position that it leads to, or the move itself where positions are large.
    pub to: String,
    pub points: Option<i64>,
    /// `None` if it is over budget.
    pub outcome: Option<Outcome>,
    /// That of the position that it leads to.
    pub grundy: Option<u64>,
    pub score: Option<i64>,
    /// The reply that beats it, written as `to` is.
    pub reply: Option<String>,
}

impl FirstMove {
    /// A move in normal play to a position with this Grundy value.
    pub fn of_grundy(to: String, grundy: u64, reply: Option<String>) -> Self {
        let outcome = Some(if grundy == 0 { Outcome::Win } else { Outcome::Lose });
        FirstMove { to, points: None, outcome, grundy: Some(grundy), score: None, reply }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    /// From 1. The first player has the odd turns.
    pub number: u64,
    pub to: String,
    pub points: Option<i64>,
}

/// How the game shown stops.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// The player to move has no move.
    NoMove,
    /// The rules declare the game over.
    Over,
    /// The last position is the one after this turn, where 0 is the start.
    Repeats(u64),
    /// It was not played to its end.
    Cut,
}

/// The top left corner of a grid with a Grundy value in each cell.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub height: usize,
    pub width: usize,
    /// `None` is a wall.
    pub rows: Vec<Vec<Option<Square>>>,
    /// How many beans of the whole grid have each value.
    pub beans: [u64; 4],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Square {
    pub grundy: u8,
    pub bean: bool,
}

impl Explanation {
    /// The result alone.
    pub fn new(outcome: Outcome, position: String, winners: &Winners) -> Self {
        Explanation {
            winner: winners.word(outcome).to_owned(),
            outcome,
            grundy: None,
            score: None,
            length: None,
            players: winners.players(),
            position,
            board: None,
            moves: Vec::new(),
            more_moves: 0,
            game: Vec::new(),
            ending: Ending::Cut,
            notes: Vec::new(),
        }
    }

    /// Who makes the move with this number.
    pub fn player(&self, turn: u64) -> &str {
        &self.players[usize::from(turn.is_multiple_of(2))]
    }

    /// `Alice wins`, `Bob wins` or `a draw`.
    pub fn result(&self, outcome: Outcome) -> String {
        match outcome {
            Outcome::Win => format!("{} wins", self.player(1)),
            Outcome::Lose => format!("{} wins", self.player(2)),
            Outcome::Draw => "a draw".into(),
        }
    }

    /// The result and its values, such as `Alice wins (Grundy value 2)`.
    pub fn headline(&self) -> String {
        let result = match self.outcome {
            Outcome::Draw => "It is a draw".into(),
            outcome => self.result(outcome),
        };
        match (self.score, self.grundy) {
            (Some(score), _) => format!("{result} (score {score} for {})", self.player(1)),
            (_, Some(grundy)) => format!("{result} (Grundy value {grundy})"),
            _ => result,
        }
    }

    /// A sentence or two on who wins and how. It is not escaped.
    pub fn summary(&self) -> String {
        let brief = |text: &str| clip(&text.replace('\n', " / "), 60).into_owned();
        let [first, second] = &self.players;
        let headline = self.headline();
        let Some(best) = self.moves.first() else {
            return match self.ending {
                Ending::NoMove => format!("{headline}: {first} has no move."),
                Ending::Over => format!("{headline}: the game is over at the start."),
                _ => format!("{headline}."),
            };
        };
        let to = brief(&best.to);
        if self.outcome != Outcome::Lose || self.score.is_some() {
            return format!("{headline}: {first} plays {to}.");
        }
        let opening = match self.moves.len() as u64 + self.more_moves {
            1 => format!("{first} can only play {to}, and then"),
            _ => format!("every move loses. If {first} plays {to},"),
        };
        match (&best.reply, self.ending) {
            (Some(reply), _) => format!("{headline}: {opening} {second} plays {}.", brief(reply)),
            (None, Ending::NoMove) => format!("{headline}: {opening} {second} has no move."),
            (None, Ending::Over) => format!("{headline}: {opening} the game is over."),
            (None, _) => format!("{headline}: every move loses."),
        }
    }
}
