//! Explains a grid of any size: each cell's value, their xor, and moves as a bean and a direction.

use std::collections::BTreeSet;

use super::walk::{self, Walker, Walks};
use super::{BEAN, EMPTY, WALL, fast, xor_of_beans};
use crate::game::{Budget, Outcome};
use crate::problem::explain::{Excerpt, FROM_FAST, MOVES_SHOWN};
use crate::problem::{Board, Ending, Explanation, FirstMove, Square, Turn, Winners};
use crate::text::units::counted;

/// The rows and the columns of the corner that is shown.
const CORNER: (usize, usize) = (30, 32);
/// A grid of at most this many cells is drawn after every move.
const DRAWN_CELLS: usize = 36;
/// A game is cut after this many turns or this many steps of walking, whichever comes first.
const MOST_TURNS: u64 = 100_000;
const MOST_STEPS: u64 = 20_000_000;

#[derive(Clone, Copy)]
struct Bean {
    at: Walker,
    value: u8,
}

#[derive(Clone, Copy)]
struct Step {
    /// Beans are numbered row by row.
    index: usize,
    from: Bean,
    to: Bean,
}

struct Play<'a> {
    walks: Walks<'a>,
    beans: Vec<Bean>,
    /// The beans that have each value.
    by_value: [BTreeSet<usize>; 4],
    xor: u8,
    /// The beans before this one have no move.
    stuck: usize,
}

impl<'a> Play<'a> {
    fn new(walks: Walks<'a>) -> Self {
        let width = walks.rows[0].len();
        let cells = walks.rows.iter().flat_map(|row| row.bytes()).enumerate();
        let fresh = |(cell, _)| Bean {
            at: Walker { row: cell / width, column: cell % width, rightward: false, steps: 0 },
            value: walks.values[cell],
        };
        let beans: Vec<_> = cells.filter(|&(_, kind)| kind == BEAN).map(fresh).collect();
        let with = |value| (0..beans.len()).filter(|&at| beans[at].value == value).collect();
        let xor = xor_of_beans(walks.rows, &walks.values);
        Play { by_value: [0, 1, 2, 3].map(with), walks, beans, xor, stuck: 0 }
    }

    /// Where a bean can go: down, left and right.
    fn targets(&self, at: Walker) -> impl Iterator<Item = Walker> + use<> {
        let down = self.walks.below(at.row, at.column);
        let [left, right] = [false, true].map(|rightward| {
            let turns_round = at.steps > 0 && at.rightward != rightward;
            self.walks.step(Walker { rightward, ..at }).filter(|_| !turns_round)
        });
        // On a ring of two, left and right are one move.
        let right = right.filter(|right| left.is_none_or(|left| left.column != right.column));
        [down.map(|_| Walker { row: at.row + 1, steps: 0, ..at }), left, right]
            .into_iter()
            .flatten()
    }

    fn steps(&mut self, index: usize) -> impl Iterator<Item = Step> {
        let from = self.beans[index];
        self.targets(from.at).map(move |at| {
            let value = match at.steps {
                0 => self.walks.values[at.row * self.walks.rows[0].len() + at.column],
                _ => self.walks.value(at),
            };
            Step { index, from, to: Bean { at, value } }
        })
    }

    fn winning_step(&mut self) -> Option<Step> {
        let xor = self.xor;
        let can_drop = (1..4_u8).filter(|value| value ^ xor < *value);
        let index =
            *can_drop.filter_map(|value| self.by_value[usize::from(value)].first()).min()?;
        self.steps(index).find(|step| step.from.value ^ step.to.value == xor)
    }

    fn any_step(&mut self) -> Option<Step> {
        while self.stuck < self.beans.len() {
            if let Some(step) = self.steps(self.stuck).next() {
                return Some(step);
            }
            self.stuck += 1;
        }
        None
    }

    fn put(&mut self, index: usize, bean: Bean) {
        let old = std::mem::replace(&mut self.beans[index], bean);
        self.by_value[usize::from(old.value)].remove(&index);
        self.by_value[usize::from(bean.value)].insert(index);
        self.xor ^= old.value ^ bean.value;
    }

    /// Makes the move and writes it down.
    fn make(&mut self, Step { index, from, to }: Step) -> String {
        self.put(index, to);
        let direction = match to.at {
            Walker { steps: 0, .. } => "down",
            Walker { rightward: true, .. } => "right",
            _ => "left",
        };
        let [from, to] = [from.at, to.at].map(|at| format!("({},{})", at.row + 1, at.column + 1));
        format!("bean {} {direction}, {from} → {to}", index + 1)
    }

    fn picture(&self) -> Option<String> {
        let rows = self.walks.rows;
        if rows.len() * rows[0].len() > DRAWN_CELLS {
            return None;
        }
        let cell = |row: usize, (column, kind): (usize, u8)| {
            let here = |bean: &&Bean| (bean.at.row, bean.at.column) == (row, column);
            match self.beans.iter().filter(here).count() {
                0 => char::from(if kind == WALL { WALL } else { EMPTY }),
                1 => char::from(BEAN),
                count => char::from_digit(count as u32, 10).unwrap_or('*'),
            }
        };
        let row = |row: usize| rows[row].bytes().enumerate().map(|at| cell(row, at)).collect();
        Some((0..rows.len()).map(row).collect::<Vec<String>>().join(" / "))
    }

    fn list_moves(&mut self, out: &mut Explanation) {
        let mut steps = Vec::from_iter(self.winning_step());
        let key = |step: &Step| (step.index, step.to.at.row, step.to.at.column);
        let best = steps.first().map(key);
        for index in 0..self.beans.len() {
            if steps.len() < MOVES_SHOWN {
                steps.extend(self.steps(index).filter(|step| Some(key(step)) != best));
            }
        }
        for step in steps.into_iter().take(MOVES_SHOWN) {
            let (to, xor) = (self.make(step), self.xor);
            let reply = self.winning_step().map(|reply| {
                let text = self.make(reply);
                self.put(reply.index, reply.from);
                text
            });
            self.put(step.index, step.from);
            out.moves.push(FirstMove::of_grundy(to, xor.into(), reply));
        }
        let all: usize = self.beans.iter().map(|bean| self.targets(bean.at).count()).sum();
        out.more_moves = (all - out.moves.len()) as u64;
    }

    fn play_out(&mut self, out: &mut Explanation) {
        let mut excerpt = Excerpt::default();
        self.walks.work = 0;
        for _ in 0..MOST_TURNS {
            let Some(step) = self.winning_step().or_else(|| self.any_step()) else {
                out.ending = Ending::NoMove;
                break;
            };
            let mut text = self.make(step);
            text.extend(self.picture().map(|picture| format!(": {picture}")));
            excerpt.push(text);
            if self.walks.work > MOST_STEPS {
                break;
            }
        }
        out.game.extend(excerpt.numbered().map(|(number, to)| Turn { number, to, points: None }));
    }

    fn board(&self) -> Board {
        let Walks { rows, values, .. } = &self.walks;
        let width = rows[0].len();
        let square =
            |(kind, grundy)| (kind != WALL).then_some(Square { grundy, bean: kind == BEAN });
        let row = |(row, values): (&&str, &[u8])| {
            row.bytes().zip(values.iter().copied()).take(CORNER.1).map(square).collect()
        };
        Board {
            height: rows.len(),
            width,
            rows: rows.iter().zip(values.chunks(width)).take(CORNER.0).map(row).collect(),
            beans: self.by_value.each_ref().map(|beans| beans.len() as u64),
        }
    }
}

pub fn explain(rows: &[&str], budget: Budget) -> Explanation {
    let walked = (walk::cost(rows) <= budget.moves).then(|| walk::walk(rows, u64::MAX)).flatten();
    let note = walked.is_none().then(|| FROM_FAST.to_owned());
    let mut play =
        Play::new(walked.unwrap_or_else(|| Walks { rows, values: fast::values(rows), work: 0 }));

    let outcome = if play.xor == 0 { Outcome::Lose } else { Outcome::Win };
    let position = play.picture().unwrap_or_else(|| {
        format!("{} on {}×{}", counted(play.beans.len() as u64, "bean"), rows.len(), rows[0].len())
    });
    let mut out = Explanation::new(outcome, position, &Winners::default());
    out.notes.extend(note);
    out.grundy = Some(play.xor.into());
    out.board = Some(play.board());
    play.list_moves(&mut out);
    play.play_out(&mut out);
    out
}
