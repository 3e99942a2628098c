//! Which positions a game of `interact` goes through.
//!
//! The hook does not say. But some variable of its own starts as the first position, and changes
//! only by legal moves. Every variable that does so is followed, until it does something else.

use starlark::eval::Evaluator;
use starlark::values::Heap;

use super::position::{Locals, Position, Variable};
use super::tokens::Tokens;
use crate::problem::rules::worker::fault::Fault;
use crate::problem::rules::worker::library::Searcher;
use crate::problem::rules::worker::meter;
use crate::problem::rules::worker::state::State;

/// A variable has to hold the first position at one of this many first calls.
const OPENING_CALLS: u32 = 64;
/// Copies and forms of one variable all lead to the same game.
const MOST_PATHS: usize = 12;
/// The work that following a game and finding its best moves may cost: a second or so.
const BUDGET: u64 = 3_000_000;

/// What the hook is about to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    Reading,
    Telling,
    Choosing,
    Rejecting,
}

pub struct Follower {
    start: Position,
    paths: Vec<Path>,
    /// The longest of those that have gone wrong, as at an illegal move.
    lost: Option<Path>,
    calls: u32,
    pub work_left: u64,
}

/// One reading of the game so far.
#[derive(Debug, Clone)]
pub struct Path {
    pub variable: Variable,
    /// What that held when it was last seen.
    held: Position,
    pub start: Position,
    pub plies: Vec<Ply>,
    /// Whether the judge has chosen since the last ply.
    has_chosen: bool,
    /// Whether a position of it was in another variable.
    has_borrowed: bool,
}

#[derive(Debug, Clone)]
pub struct Ply {
    /// The subject's last line, if the move is its own.
    pub said: Option<String>,
    pub points: i64,
    pub to: Position,
}

impl Path {
    pub fn position(&self) -> &Position {
        self.plies.last().map_or(&self.start, |ply| &ply.to)
    }

    fn may_move(&self, is_judge: bool) -> bool {
        self.plies.last().is_none_or(|ply| ply.said.is_some() == is_judge)
    }

    /// Says whether that is a legal move, by the side whose turn it is.
    fn go_to(&mut self, to: &Position, moves: &[(i64, Position)], player: &Tokens) -> bool {
        let legal = moves.iter().filter(|(_, next)| next == to).max_by_key(|(points, _)| *points);
        let Some((points, to)) = legal.filter(|_| self.may_move(self.has_chosen)).cloned() else {
            return false;
        };
        let said = (!self.has_chosen).then(|| player.last_line());
        self.plies.push(Ply { said, points, to });
        self.has_chosen = false;
        true
    }
}

impl Follower {
    pub fn new(start: State) -> Follower {
        let start = Position::of([start]);
        Follower { start, paths: Vec::new(), lost: None, calls: 0, work_left: BUDGET }
    }

    pub fn see(
        &mut self,
        moment: Moment,
        eval: &Evaluator,
        player: &Tokens,
        searcher: &dyn Searcher,
    ) {
        self.calls += 1;
        if self.paths.is_empty() && self.calls > OPENING_CALLS {
            return;
        }
        let (locals, mut left) = (eval.local_variables(), self.work_left);
        let seen =
            meter::aside(&mut left, || self.follow(moment, &locals, eval.heap(), player, searcher));
        self.work_left = left;
        if seen.is_err() || left == 0 {
            self.paths.clear();
            self.calls = OPENING_CALLS;
        }
    }

    /// Those by which the judge is to move.
    pub fn judges_turns(&self) -> impl Iterator<Item = &Path> {
        self.paths.iter().filter(|path| path.may_move(true))
    }

    pub fn likeliest(&self) -> Option<&Path> {
        let moved = self.paths.iter().filter(|path| !path.plies.is_empty());
        moved.max_by_key(|path| (!path.has_borrowed, path.plies.len())).or(self.lost.as_ref())
    }

    fn follow<'v>(
        &mut self,
        moment: Moment,
        locals: &Locals<'v>,
        heap: Heap<'v>,
        player: &Tokens,
        searcher: &dyn Searcher,
    ) -> Result<(), Fault> {
        for mut path in std::mem::take(&mut self.paths) {
            // In a helper function, the variable is out of sight.
            let is_in_sight = path.variable.is_among(locals);
            let goes_on = match path.variable.read(locals, heap) {
                None => !is_in_sight,
                Some(now) if now == path.held => moment != Moment::Reading || !path.has_chosen,
                Some(now) => {
                    let is_known = now == *path.position();
                    let is_legal =
                        is_known || path.go_to(&now, &path.position().moves(searcher)?, player);
                    path.held = now;
                    is_legal
                }
            };
            if goes_on {
                self.paths.push(path);
            } else if self.lost.as_ref().is_none_or(|lost| lost.plies.len() < path.plies.len()) {
                self.lost = Some(path);
            }
        }
        if self.calls <= OPENING_CALLS && self.paths.iter().all(|path| path.plies.is_empty()) {
            self.add_starts(locals, heap);
        }
        if matches!(moment, Moment::Choosing | Moment::Rejecting) {
            self.borrow_moves(locals, heap, player, searcher)?;
        }
        self.paths.iter_mut().for_each(|path| path.has_chosen |= moment == Moment::Choosing);
        Ok(())
    }

    fn add_starts<'v>(&mut self, locals: &Locals<'v>, heap: Heap<'v>) {
        for variable in Variable::all(locals) {
            let is_new = self.paths.iter().all(|path| path.variable != variable);
            if is_new
                && self.paths.len() < MOST_PATHS
                && variable.read(locals, heap).as_ref() == Some(&self.start)
            {
                self.paths.push(Path {
                    variable,
                    held: self.start.clone(),
                    start: self.start.clone(),
                    plies: Vec::new(),
                    has_chosen: false,
                    has_borrowed: false,
                });
            }
        }
    }

    /// After the subject's move, the position may be in another variable until the judge has replied.
    fn borrow_moves<'v>(
        &mut self,
        locals: &Locals<'v>,
        heap: Heap<'v>,
        player: &Tokens,
        searcher: &dyn Searcher,
    ) -> Result<(), Fault> {
        let has_moved = |path: &Path| path.has_chosen || !path.may_move(false);
        if self.paths.is_empty() || self.paths.iter().any(has_moved) {
            return Ok(());
        }
        let all = Variable::all(locals);
        let held: Vec<Position> = all.iter().filter_map(|it| it.read(locals, heap)).collect();
        for path in self.paths.clone() {
            let moves = path.position().moves(searcher)?;
            let mut taken: Vec<&Position> = Vec::new();
            for position in &held {
                let mut fork = Path { has_borrowed: true, ..path.clone() };
                let has_room = self.paths.len() < 2 * MOST_PATHS;
                if has_room && !taken.contains(&position) && fork.go_to(position, &moves, player) {
                    taken.push(position);
                    self.paths.push(fork);
                }
            }
        }
        Ok(())
    }
}
