//! Who wins: a depth-first search that stops at the first winning move.
//!
//! A position that depends on a cycle stays open. Every move of an open position has been tried,
//! so retrograde analysis of the open positions alone settles them, and only final results are
//! ever stored.

use super::graph::{Id, Kind, NONE};
use super::retrograde::retrograde;
use super::{Game, Outcome, Search, SearchError};

/// Marks a position that this question has entered. It means nothing once the outcome is known.
const ENTERED: u8 = 1;

#[derive(Default)]
struct Walk {
    /// Positions being searched, each with where its untried moves start in `untried`.
    path: Vec<(Id, u32)>,
    /// The next move to try is last.
    untried: Vec<Id>,
    open: Vec<Id>,
}

impl<G: Game> Search<G> {
    /// `None` if the game turns out to be played for points.
    pub(super) fn find_outcome(&mut self, root: Id) -> Result<Option<Outcome>, SearchError> {
        let mut walk = Walk::default();
        let result = self.walk(root, &mut walk);
        for id in walk.path.iter().map(|&(id, _)| id).chain(walk.open.iter().copied()) {
            self.graph.node_mut(id).marks &= !ENTERED;
        }
        if self.is_scored() {
            return result.map(|()| None);
        }
        result?;
        if !walk.open.is_empty() {
            retrograde(&mut self.graph, &walk.open, |_| 0);
        }
        Ok(self.graph.node(root).outcome)
    }

    fn walk(&mut self, root: Id, walk: &mut Walk) -> Result<(), SearchError> {
        self.enter(root, walk)?;
        while let Some(&(id, start)) = walk.path.last() {
            if self.graph.saw_points {
                break;
            }
            let start = start as usize;
            if let Some(&next) = walk.untried[start..].last() {
                let node = self.graph.node(next);
                match node.outcome {
                    Some(Outcome::Lose) => walk.untried.truncate(start),
                    None if node.marks & ENTERED == 0 => self.enter(next, walk)?,
                    _ => drop(walk.untried.pop()),
                }
            } else {
                walk.path.pop();
                if !self.settle(id) {
                    walk.open.push(id);
                }
            }
        }
        Ok(())
    }

    /// Settles a position at once if it can, and otherwise lines its moves up.
    fn enter(&mut self, id: Id, walk: &mut Walk) -> Result<(), SearchError> {
        if self.graph.node(id).outcome.is_some() {
            return Ok(());
        }
        if self.expand(id)? == Kind::Parts {
            let lost = self.find_grundy(id)? == 0;
            self.graph.node_mut(id).outcome = Some(if lost { Outcome::Lose } else { Outcome::Win });
        }
        if self.graph.node(id).outcome.is_some() || self.settle(id) {
            return Ok(());
        }
        self.graph.walk_from(id)?;
        let start = walk.untried.len();
        for edge in self.graph.node(id).span() {
            let next = self.graph.edges[edge];
            if self.graph.node(next).outcome.is_none() {
                self.expand(next)?;
                walk.untried.push(next);
                if self.graph.node(next).outcome == Some(Outcome::Lose) {
                    break;
                }
            }
        }
        // The fewer the replies, the sooner a position is proved lost.
        walk.untried[start..].sort_by_key(|&next| self.graph.node(next).span().len());
        walk.untried[start..].reverse();
        walk.path.push((id, start as u32));
        self.graph.node_mut(id).marks |= ENTERED;
        Ok(())
    }

    /// Stores the outcome of a position with moves, if the known outcomes decide it.
    fn settle(&mut self, id: Id) -> bool {
        let (mut outcome, mut proof) = (Some(Outcome::Lose), NONE);
        for &next in self.graph.next(id) {
            match self.graph.node(next).outcome {
                Some(Outcome::Lose) => {
                    (outcome, proof) = (Some(Outcome::Win), next);
                    break;
                }
                Some(Outcome::Draw) => outcome = outcome.and(Some(Outcome::Draw)),
                Some(Outcome::Win) => {}
                None => outcome = None,
            }
        }
        let node = self.graph.node_mut(id);
        (node.outcome, node.proof) = (outcome, proof);
        outcome.is_some()
    }
}
