//! The positions met so far, each stored once under a number, and the moves between them.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::{Budget, Game, Moves, Outcome, OverBudget, SearchError};

pub(super) type Id = u32;

/// No position, or a value that is not known yet.
pub(super) const NONE: u32 = u32::MAX;

/// Bytes charged for a position beside its state: its node, its slot in the index, and room for
/// the stack frame and the values that a question may need for it.
const POSITION_BYTES: u64 = size_of::<Node>() as u64 + 56;
/// Bytes charged for a stored move: itself, and a sorted and a reversed copy.
const MOVE_BYTES: u64 = 12;
/// How many moves are looked up together.
const BATCH: usize = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// The rules have not been asked.
    Unexpanded,
    Moves,
    Parts,
    NoMove,
    Ended(Outcome),
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    first: u32,
    count: u32,
    pub kind: Kind,
    pub outcome: Option<Outcome>,
    /// Where a won position moves to. Following these moves ends the game, even among cycles.
    pub proof: Id,
    pub grundy: u32,
    /// Bits that the algorithms own.
    pub marks: u8,
}

impl Node {
    /// Where its moves or parts are in [`Graph::edges`].
    pub fn span(&self) -> Range<usize> {
        self.first as usize..(self.first + self.count) as usize
    }
}

/// Positions stored and moves generated.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Work {
    pub positions: u64,
    pub moves: u64,
}

pub(super) struct Graph<S> {
    pub states: Vec<S>,
    pub nodes: Vec<Node>,
    pub edges: Vec<Id>,
    /// The points of each edge, up to the last one that has any.
    points: Vec<i64>,
    /// Each entry keeps half of its hash, so that growing never reads a state.
    index: HashTable<(Id, u32)>,
    position_bytes: u64,
    /// The state being expanded. It is kept so that its allocation is reused.
    current: Option<S>,
    /// The first `waiting` are the targets of its latest moves, which have no number yet.
    batch: Vec<S>,
    waiting: usize,
    pub saw_points: bool,
    pub budget: Budget,
    pub work: Work,
    /// The value of `work` when the budget began.
    pub start: Work,
    /// The moves that this question has followed, new or not.
    pub walked: u64,
}

impl<S: Clone + Eq + Hash> Graph<S> {
    pub fn new(budget: Budget) -> Self {
        Graph {
            states: Vec::new(),
            nodes: Vec::new(),
            edges: Vec::new(),
            points: Vec::new(),
            index: HashTable::new(),
            position_bytes: 0,
            current: None,
            batch: Vec::new(),
            waiting: 0,
            saw_points: false,
            budget,
            work: Work::default(),
            start: Work::default(),
            walked: 0,
        }
    }

    pub fn clear(&mut self) {
        *self = Graph { work: self.work, start: self.start, ..Graph::new(self.budget) };
    }

    #[inline]
    pub fn node(&self, id: Id) -> &Node {
        &self.nodes[id as usize]
    }

    #[inline]
    pub fn node_mut(&mut self, id: Id) -> &mut Node {
        &mut self.nodes[id as usize]
    }

    /// The moves or the parts of an expanded position.
    #[inline]
    pub fn next(&self, id: Id) -> &[Id] {
        &self.edges[self.node(id).span()]
    }

    pub fn points(&self, edge: usize) -> i64 {
        self.points.get(edge).copied().unwrap_or(0)
    }

    pub fn memory(&self) -> u64 {
        self.position_bytes + MOVE_BYTES * self.edges.len() as u64 + 8 * self.points.len() as u64
    }

    #[inline]
    pub fn intern(&mut self, state: &S) -> Result<Id, OverBudget> {
        let hash = hash(state);
        let same = |&(id, other): &(Id, u32)| other == hash && self.states[id as usize] == *state;
        match self.index.find(widen(hash), same) {
            Some(&(id, _)) => Ok(id),
            None => self.insert(state, hash),
        }
    }

    fn insert(&mut self, state: &S, hash: u32) -> Result<Id, OverBudget> {
        if self.work.positions - self.start.positions >= self.budget.positions {
            return Err(OverBudget::Positions(self.budget.positions));
        }
        self.check_memory()?;
        self.work.positions += 1;
        self.position_bytes += POSITION_BYTES + weight(state);
        let id = self.nodes.len() as Id;
        self.states.push(state.clone());
        self.nodes.push(Node {
            first: 0,
            count: 0,
            kind: Kind::Unexpanded,
            outcome: None,
            proof: NONE,
            grundy: NONE,
            marks: 0,
        });
        self.index.insert_unique(widen(hash), (id, hash), |&(_, hash)| widen(hash));
        Ok(id)
    }

    #[inline]
    fn check_memory(&self) -> Result<(), OverBudget> {
        // The cap keeps the numbers of positions and of edges within 32 bits.
        let limit = self.budget.memory.min(32 << 30);
        if self.memory() < limit { Ok(()) } else { Err(OverBudget::Memory(limit)) }
    }

    /// Adds an edge from the position being expanded.
    #[inline]
    pub fn link(&mut self, next: &S) -> Result<(), OverBudget> {
        if self.work.moves - self.start.moves >= self.budget.moves {
            return Err(OverBudget::Moves(self.budget.moves));
        }
        if self.waiting == BATCH {
            self.flush()?;
        }
        self.work.moves += 1;
        match self.batch.get_mut(self.waiting) {
            Some(slot) => slot.clone_from(next),
            None => self.batch.push(next.clone()),
        }
        self.waiting += 1;
        Ok(())
    }

    /// Turns the waiting moves into edges.
    ///
    /// A large search spends its time on cache misses. Taking each step for the whole batch lets
    /// the processor wait for many of them at once.
    fn flush(&mut self) -> Result<(), OverBudget> {
        let waiting = std::mem::take(&mut self.waiting);
        self.check_memory()?;
        let first = self.edges.len();
        self.edges.extend(self.batch[..waiting].iter().map(hash));
        for edge in &mut self.edges[first..] {
            let likely = self.index.find(widen(*edge), |&(_, hash)| hash == *edge);
            *edge = likely.map_or(NONE, |&(id, _)| id);
        }
        for (edge, state) in self.edges[first..].iter_mut().zip(&self.batch) {
            if self.states.get(*edge as usize) != Some(state) {
                *edge = NONE;
            }
        }
        let batch = std::mem::take(&mut self.batch);
        for (edge, state) in (first..).zip(&batch[..waiting]) {
            if self.edges[edge] == NONE {
                self.edges[edge] = self.intern(state)?;
            }
        }
        self.batch = batch;
        Ok(())
    }

    pub fn score_last_move(&mut self, points: i64) {
        self.saw_points = true;
        self.points.resize(self.edges.len() + self.waiting - 1, 0);
        self.points.push(points);
    }

    /// Asks the rules about a position, unless their answer is already here.
    pub fn expand(&mut self, game: &impl Game<State = S>, id: Id) -> Result<Kind, SearchError> {
        if self.node(id).kind != Kind::Unexpanded {
            return Ok(self.node(id).kind);
        }
        let original = &self.states[id as usize];
        let state = match self.current.take() {
            Some(mut state) => {
                state.clone_from(original);
                state
            }
            None => original.clone(),
        };
        let first = self.edges.len();
        let mut moves = Moves::new(self);
        let result = game.moves(&state, &mut moves);
        let kind = moves.finish(result).and_then(|kind| Ok(self.flush().map(|()| kind)?));
        let kind = kind.inspect_err(|_| self.truncate(first))?;
        self.current = Some(state);
        let count = (self.edges.len() - first) as u32;
        let node = self.node_mut(id);
        (node.first, node.count, node.kind) = (first as u32, count, kind.unwrap_or(Kind::NoMove));
        Ok(node.kind)
    }

    /// Charges for following a position's moves. Else a question with a small budget could wander
    /// through all that a large one left unsolved. No question follows a move more than twice, so
    /// this never stops one that a fresh search would answer.
    pub fn walk_from(&mut self, id: Id) -> Result<(), OverBudget> {
        self.walked += u64::from(self.node(id).count);
        match self.walked / 2 <= self.budget.moves {
            true => Ok(()),
            false => Err(OverBudget::Moves(self.budget.moves)),
        }
    }

    /// Forgets the edges of the position that was expanded last.
    pub fn release(&mut self, id: Id) {
        let span = self.node(id).span();
        debug_assert_eq!(span.end, self.edges.len());
        self.truncate(span.start);
        let node = self.node_mut(id);
        (node.first, node.count, node.kind) = (0, 0, Kind::Unexpanded);
    }

    fn truncate(&mut self, edges: usize) {
        self.waiting = 0;
        self.edges.truncate(edges);
        self.points.truncate(edges);
    }
}

#[inline]
fn hash<S: Hash>(state: &S) -> u32 {
    let hash = FixedState::default().hash_one(state);
    (hash ^ hash >> 32) as u32
}

/// The table takes its bucket from the low bits and its tag from the high ones.
#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// Estimates the bytes of a state. What it owns on the heap shows in what it feeds to a hasher.
fn weight<S: Hash>(state: &S) -> u64 {
    struct Scale(u64);

    impl Hasher for Scale {
        fn write(&mut self, bytes: &[u8]) {
            self.0 += bytes.len() as u64;
        }

        /// Most often the length of a list, which stands for an allocation.
        fn write_usize(&mut self, _: usize) {
            self.0 += 32;
        }

        fn finish(&self) -> u64 {
            self.0
        }
    }

    let mut scale = Scale(size_of::<S>() as u64);
    if std::mem::needs_drop::<S>() {
        state.hash(&mut scale);
    }
    scale.finish()
}
