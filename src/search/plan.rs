//! The order of a run's inputs.
//!
//! The smallest cases go first. Then the phases take turns, each getting a fixed share of the
//! estimated cost, so a bug that needs a large input shows early too. The order depends on the
//! problem and the seed, and on neither the clock nor the number of threads.

use std::str::FromStr;

use crate::format::Scale;
use crate::judge::{Error, Setup};
use crate::problem::Problem;
use crate::search::draw::{Drawer, Drawn};
use crate::search::steer::Steering;

/// How many of the smallest tests run before any other.
const HEAD_START: u64 = 48;
/// After this many draws in a row with nothing new, a phase has run dry.
const PATIENCE: u32 = 1000;
/// Once every test has been tried, this many more files put them in other orders.
const REORDERINGS: u64 = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Corpus,
    Small,
    Random,
    Medium,
    Steered,
    Maximum,
    Generator,
}

impl Phase {
    pub const ALL: [Phase; 7] = [
        Phase::Corpus,
        Phase::Small,
        Phase::Random,
        Phase::Medium,
        Phase::Steered,
        Phase::Maximum,
        Phase::Generator,
    ];

    pub fn name(self) -> &'static str {
        ["corpus", "small", "random", "medium", "steered", "maximum", "generator"][self as usize]
    }
}

/// One of several disjoint parts of a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    /// From 1.
    pub part: u64,
    pub of: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard { part: 1, of: 1 };

    pub(crate) fn has(self, index: u64) -> bool {
        index % self.of == self.part - 1
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text
            .split_once('/')
            .and_then(|(part, of)| Some((part.parse().ok()?, of.parse().ok()?)));
        let numbers = numbers.filter(|(part, of)| (1..=*of).contains(part));
        numbers
            .map(|(part, of)| Shard { part, of })
            .ok_or("expected I/N with I from 1 to N, such as 2/4")
    }
}

struct Stream {
    phase: Phase,
    share: u64,
    spent: u64,
    /// The index of its next file.
    next: u64,
    dry: u32,
    started: bool,
}

pub(crate) struct Plan<'a> {
    drawer: Drawer<'a>,
    steering: Steering,
    streams: Vec<Stream>,
    shard: Shard,
    budget: Option<u64>,
    shapes: u64,
    multi_test: bool,
    reordered: u64,
    /// New tests so far, over all shards.
    pub planned: u64,
}

impl<'a> Plan<'a> {
    pub fn new(
        setup: &'a Setup<'a>,
        problem: &'a Problem,
        seed: u64,
        budget: Option<u64>,
        shard: Shard,
    ) -> Self {
        // Where large answers cannot be judged, they can only crash or run long, which shows soon.
        let [medium, maximum] = if setup.trusted.is_some() { [30, 15] } else { [8, 8] };
        let generator = if setup.generator.is_some() { 30 } else { 0 };
        let shares = [
            (Phase::Small, 25),
            (Phase::Random, 30),
            (Phase::Medium, medium),
            (Phase::Maximum, maximum),
            (Phase::Steered, 25),
            (Phase::Generator, generator),
        ];
        let stream =
            |(phase, share)| Stream { phase, share, spent: 0, next: 0, dry: 0, started: false };
        let streams = shares.into_iter().filter(|(_, share)| *share > 0).map(stream).collect();
        let drawer = Drawer::new(setup, problem, seed);
        let (shapes, multi_test) =
            (drawer.shape_names().len() as u64, problem.format.most_tests() > 1);
        Plan {
            drawer,
            steering: Steering::default(),
            streams,
            shard,
            budget,
            shapes,
            multi_test,
            reordered: 0,
            planned: 0,
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.drawer.is_exhausted() && self.streams.is_empty()
    }

    pub fn spent(&self) -> u64 {
        self.drawer.spent
    }

    /// This shard's next file. Once `late`, only a phase that has had no turn gets one.
    pub fn next(&mut self, late: &dyn Fn() -> bool) -> Result<Option<(Phase, Drawn)>, Error> {
        while self.budget.is_none_or(|budget| self.planned < budget) {
            let late = late();
            let head_start =
                self.budget.map_or(HEAD_START, |budget| HEAD_START.min(budget.div_ceil(3)));
            let waiting = self
                .streams
                .iter()
                .enumerate()
                .filter(|(_, stream)| !late || (!stream.started && stream.dry < 16));
            let turn = |stream: &Stream| match stream.phase {
                Phase::Small if self.planned < head_start && stream.next < 4 * HEAD_START => (0, 0),
                _ => (
                    1 + u8::from(stream.started || stream.dry >= 16),
                    stream.spent * 64 / stream.share,
                ),
            };
            let Some((at, (rank, _))) =
                waiting.map(|(at, stream)| (at, turn(stream))).min_by_key(|(_, turn)| *turn)
            else {
                break;
            };
            if rank > 0 {
                self.drawer.probe()?;
            }
            let (phase, index) = (self.streams[at].phase, self.streams[at].next);
            if let Some(drawn) = self.draw(at)?.filter(|_| self.shard.has(index)) {
                return Ok(Some((phase, drawn)));
            }
        }
        Ok(None)
    }

    fn draw(&mut self, at: usize) -> Result<Option<Drawn>, Error> {
        let (phase, index, before) =
            (self.streams[at].phase, self.streams[at].next, self.drawer.spent);
        let left = self.budget.map_or(u64::MAX, |budget| budget - self.planned);
        // Files grow with the run, so that a short one is not a single file.
        let most = (self.planned / 4).clamp(1, left) as usize;
        let most_at_once =
            self.budget.map_or(u64::MAX, |budget| (budget / 8).clamp(1, left)) as usize;
        let exhausted = self.drawer.is_exhausted();
        let named = phase == Phase::Maximum && index < self.shapes;
        // `None` ends the phase.
        let drawn = match phase {
            Phase::Corpus | Phase::Small => self.drawer.small(most)?,
            Phase::Maximum if named => {
                Some(self.drawer.shape(index as usize, 0, most_at_once, self.multi_test)?)
            }
            Phase::Random if exhausted && self.multi_test && self.reordered < REORDERINGS => {
                self.reordered += 1;
                Some(self.drawer.random(Scale::Small, index, usize::MAX, true)?)
            }
            _ if exhausted => None,
            Phase::Random => Some(self.drawer.random(Scale::Small, index, most, false)?),
            Phase::Medium => Some(self.drawer.random(Scale::Medium, index, most, false)?),
            Phase::Maximum => Some(self.drawer.random(Scale::Large, index, most, false)?),
            Phase::Steered => self.steering.draw(&mut self.drawer, index, most)?,
            Phase::Generator => Some(self.drawer.generated(index)?),
        };
        let stream = &mut self.streams[at];
        // The named shapes are few and telling, so they are let through sooner.
        stream.spent += 1 + (self.drawer.spent - before) / if named { 4 } else { 1 };
        stream.next += 1;
        match &drawn {
            Some(Some(drawn)) => {
                (stream.dry, stream.started) = (0, true);
                self.planned += drawn.fresh.iter().filter(|fresh| **fresh).count() as u64;
            }
            Some(None) if stream.dry < PATIENCE * if phase == Phase::Small { 100 } else { 1 } => {
                stream.dry += 1
            }
            _ => drop(self.streams.remove(at)),
        }
        Ok(drawn.flatten())
    }
}
