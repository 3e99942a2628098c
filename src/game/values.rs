//! Values that need every reachable position: Grundy values, scores, lengths and their count.

use hashbrown::HashSet;

use super::SearchError::{self, Undefined};
use super::graph::{Id, Kind, NONE};
use super::retrograde::retrograde;
use super::{Game, Outcome, Search};

/// Marks a position whose value is being computed.
const ON_PATH: u8 = 2;
/// Marks a position from which play can end in a win for the player to move.
const MISERE: u8 = 4;

pub(super) const GRUNDY_OF_POINTS: SearchError =
    Undefined("a game with points has no Grundy values");
pub(super) const LENGTH_OF_POINTS: SearchError = Undefined("a game with points has no length");
const NOT_NORMAL: SearchError =
    Undefined("parts need normal play: every game must end in a loss for the player to move");

struct Frame {
    id: Id,
    /// How many of its edges are done.
    done: u32,
    /// Whether its edges were generated for this walk alone.
    borrowed: bool,
}

impl<G: Game> Search<G> {
    pub(super) fn find_grundy(&mut self, root: Id) -> Result<u32, SearchError> {
        let mut seen = Vec::new();
        self.children_first(
            root,
            "a position can repeat, so the game has no Grundy values",
            |search, id| search.graph.node(id).grundy != NONE,
            |search, id| search.store_grundy(id, &mut seen),
        )?;
        Ok(self.graph.node(root).grundy)
    }

    fn store_grundy(&mut self, id: Id, seen: &mut Vec<bool>) -> Result<(), SearchError> {
        if self.graph.saw_points {
            return Err(GRUNDY_OF_POINTS);
        }
        let graph = &self.graph;
        let next = graph.next(id).iter().map(|&next| graph.node(next));
        let mut marks = next.clone().fold(0, |marks, node| marks | node.marks) & MISERE;
        let grundy = match (graph.node(id).kind, graph.node(id).outcome) {
            (Kind::Parts, _) if marks != 0 || self.game.no_move() != Outcome::Lose => {
                return Err(NOT_NORMAL);
            }
            (Kind::Parts, _) => next.fold(0, |xor, node| xor ^ node.grundy),
            (Kind::Moves, _) => {
                seen.clear();
                seen.resize(next.len(), false);
                for node in next {
                    if let Some(slot) = seen.get_mut(node.grundy as usize) {
                        *slot = true;
                    }
                }
                seen.iter().take_while(|&&seen| seen).count() as u32
            }
            (_, Some(Outcome::Lose)) => 0,
            (_, Some(Outcome::Win)) => {
                marks = MISERE;
                1
            }
            _ => return Err(Undefined("the game can end in a draw, so it has no Grundy values")),
        };
        let node = self.graph.node_mut(id);
        node.grundy = grundy;
        node.marks |= marks;
        Ok(())
    }

    pub(super) fn find_score(&mut self, root: Id) -> Result<i64, SearchError> {
        self.children_first(
            root,
            "a position can repeat, so the game has no score; keep a count of moves in the state",
            |search, id| search.scores.get(id as usize).is_some_and(Option::is_some),
            |search, id| {
                let score = search.best_scoring(id)?.map_or(0, |(score, _)| score);
                search.scores.resize(search.graph.nodes.len(), None);
                search.scores[id as usize] = Some(score);
                Ok(())
            },
        )?;
        Ok(self.scores[root as usize].expect("the walk ends at the root"))
    }

    /// The best score and the first edge that gets it, once every move's score is known.
    pub(super) fn best_scoring(&self, id: Id) -> Result<Option<(i64, usize)>, SearchError> {
        if self.graph.node(id).kind == Kind::Parts {
            return Err(Undefined("a sum of parts has no score"));
        }
        let mut best = None;
        for edge in self.graph.node(id).span() {
            let reply = self.scores[self.graph.edges[edge] as usize].expect("children come first");
            // Both players' views of a score have to fit.
            let score = (self.graph.points(edge).checked_sub(reply))
                .filter(|&score| score != i64::MIN)
                .ok_or(Undefined("the score does not fit in 64 bits"))?;
            if best.is_none_or(|(most, _)| score > most) {
                best = Some((score, edge));
            }
        }
        Ok(best)
    }

    /// Calls `store` on each position below `root` that is not `known`, after all that it leads to.
    fn children_first(
        &mut self,
        root: Id,
        on_cycle: &'static str,
        known: impl Fn(&Self, Id) -> bool,
        mut store: impl FnMut(&mut Self, Id) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let mut path: Vec<Frame> = Vec::new();
        let mut entering = Some(root).filter(|&root| !known(self, root));
        let mut walk = || loop {
            if let Some(id) = entering.take() {
                if self.graph.node(id).marks & ON_PATH != 0 {
                    return Err(Undefined(on_cycle));
                }
                let borrowed = self.graph.node(id).kind == Kind::Unexpanded;
                self.expand(id)?;
                self.graph.walk_from(id)?;
                self.graph.node_mut(id).marks |= ON_PATH;
                path.push(Frame { id, done: 0, borrowed });
            }
            let Some(frame) = path.last_mut() else { return Ok(()) };
            let rest = &self.graph.next(frame.id)[frame.done as usize..];
            if let Some(at) = rest.iter().position(|&next| !known(self, next)) {
                frame.done += at as u32 + 1;
                entering = Some(rest[at]);
                continue;
            }
            store(self, frame.id)?;
            self.graph.node_mut(frame.id).marks &= !ON_PATH;
            // With its value known, a position's moves would only take up memory.
            if frame.borrowed {
                self.graph.release(frame.id);
            }
            path.pop();
        };
        let result = walk();
        for frame in path {
            self.graph.node_mut(frame.id).marks &= !ON_PATH;
        }
        result
    }

    pub(super) fn find_length(&mut self, root: Id) -> Result<Option<u32>, SearchError> {
        let mut open = self.reach(root, |search, id| search.known_length(id).is_some())?;
        if self.is_scored() {
            return Err(LENGTH_OF_POINTS);
        }
        if open.iter().any(|&id| self.graph.node(id).kind == Kind::Parts) {
            return Err(Undefined("a sum of parts has no length; write it as one position"));
        }
        self.lengths.resize(self.graph.nodes.len(), None);
        for over in open.extract_if(.., |id| self.graph.next(*id).is_empty()) {
            self.lengths[over as usize] = Some(0);
        }
        let known = |id: Id| self.lengths[id as usize].expect("only known positions are left out");
        for (length, id) in retrograde(&mut self.graph, &open, known).into_iter().zip(open) {
            self.lengths[id as usize] = Some(length);
        }
        Ok(self.known_length(root).filter(|_| self.graph.node(root).outcome != Some(Outcome::Draw)))
    }

    pub(super) fn known_length(&self, id: Id) -> Option<u32> {
        self.lengths.get(id as usize).copied().flatten()
    }

    /// Expands and lists what `root` leads to, itself included, but goes past nothing `known`.
    pub(super) fn reach(
        &mut self,
        root: Id,
        known: impl Fn(&Self, Id) -> bool,
    ) -> Result<Vec<Id>, SearchError> {
        let mut found = Vec::from_iter(Some(root).filter(|&root| !known(self, root)));
        let mut seen: HashSet<Id> = HashSet::from([root]);
        let mut done = 0;
        while let Some(&id) = found.get(done) {
            self.expand(id)?;
            self.graph.walk_from(id)?;
            let next = self.graph.next(id).iter();
            found.extend(next.filter(|&&next| !known(self, next) && seen.insert(next)));
            done += 1;
        }
        Ok(found)
    }
}
