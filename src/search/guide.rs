//! What traces have shown: the inputs that reached something new, and the comparisons that have not
//! yet come out every way. Several strategies share one of these.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::{Seen, fingerprint};
use crate::draws::{self, Drawn, Script};
use crate::format::{Case, Choices, Format, Shape};
use crate::judge::Traced;
use crate::program::{Sides, Trace, TracedComparison};

/// The greatest bulk of a test that is built on. A larger one is slow to trace.
pub(super) const LARGEST_PARENT: u64 = 1 << 13;
/// Of those that wait to be judged, the oldest are dropped past this many.
const MOST_UNJUDGED: usize = 256;
/// The comparison that has had the fewest tries among this many is aimed at.
const CONTENDERS: usize = 4;

/// An input in the form that it is edited in.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Parent {
    Test(Case),
    Draws(Drawn),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Child {
    Test(Case),
    Script(Script),
}

struct Target {
    outcomes: u8,
    /// The nearest that its sides have come, and on which input.
    sides: Sides,
    parent: Parent,
    /// Since they last came nearer.
    tries: u64,
}

#[derive(Default)]
pub struct Guide {
    features: Seen,
    parents: Vec<Parent>,
    targets: BTreeMap<(Traced, u64), Target>,
    /// Inputs that only a traced build has run, and that are worth a verdict.
    unjudged: VecDeque<Parent>,
    /// Shapes on which the subject does much work, waiting to be built at maximum size.
    pub(super) slow_shapes: VecDeque<Shape>,
    reached_blocks: BTreeSet<usize>,
    /// The subject's runs that were traced to their end.
    whole_traces: u64,
}

/// The subject's lines that no traced run entered.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Unreached {
    pub lines: Vec<u32>,
    pub traced_inputs: u64,
}

impl Parent {
    fn bulk(&self) -> u64 {
        match self {
            Parent::Test(test) => test.bulk(),
            Parent::Draws(drawn) => drawn.draws.len() as u64,
        }
    }

    fn itself(self) -> Child {
        match self {
            Parent::Test(test) => Child::Test(test),
            Parent::Draws(drawn) => Child::Script(Script::replaying(drawn.seed, &drawn.draws)),
        }
    }
}

impl Guide {
    pub(super) fn is_empty(&self) -> bool {
        self.parents.is_empty() && self.unjudged.is_empty()
    }

    /// Those that have not been built yet.
    pub fn take_slow_shapes(&mut self) -> Vec<Shape> {
        std::mem::take(&mut self.slow_shapes).into()
    }

    /// Takes note of one run. An input with no `parent` is too large to build on.
    pub(super) fn hear(&mut self, which: Traced, trace: &Trace, parent: Option<&Parent>) {
        if which == Traced::Subject {
            self.reached_blocks.extend(trace.blocks.iter().map(|(block, _)| block));
            self.whole_traces += u64::from(trace.is_whole);
        }
        let Some(parent) = parent else { return };
        let (mut is_new, mut is_nearer) = (false, false);
        for (block, count) in &trace.blocks {
            // Once, twice, and then each doubling.
            is_new |= self.features.insert(fingerprint(&(which, block, count.checked_ilog2())));
        }
        for &TracedComparison { site, outcomes, sides } in &trace.comparisons {
            let fresh = || Target { outcomes: 0, sides, parent: parent.clone(), tries: 0 };
            let target = self.targets.entry((which, site)).or_insert_with(fresh);
            is_new |= outcomes & !target.outcomes != 0;
            target.outcomes |= outcomes;
            let known = target.sides.distance;
            if sides.distance > 0.0 && (sides.distance < known || known == 0.0) {
                *target = Target { outcomes: target.outcomes, ..fresh() };
                is_nearer = true;
            }
        }
        if is_new && self.parents.last() != Some(parent) {
            self.parents.push(parent.clone());
        }
        if is_new || is_nearer {
            self.ask_for_verdict(parent);
        }
    }

    pub(super) fn ask_for_verdict(&mut self, parent: &Parent) {
        if self.unjudged.back() != Some(parent) {
            self.unjudged.push_back(parent.clone());
            self.unjudged.drain(..self.unjudged.len().saturating_sub(MOST_UNJUDGED));
        }
    }

    pub(super) fn take_unjudged(&mut self) -> Option<Child> {
        self.unjudged.pop_back().map(Parent::itself)
    }

    /// An edit of a kept input, often toward the other side of a comparison. `numbers` are worth
    /// trying as values.
    pub(super) fn child(
        &mut self,
        format: Option<&Format>,
        numbers: &[i64],
        choices: &mut dyn Choices,
    ) -> Option<Child> {
        let target = if choices.one_in(3) { None } else { self.open_target(choices) };
        let (parent, aim) = match target.and_then(|key| self.targets.get_mut(&key)) {
            Some(target) => {
                target.tries += 1;
                let Sides { left, right, .. } = target.sides;
                let aim = choices.pick(&[Some([left, right]), Some([right, left]), None]);
                (&target.parent, aim)
            }
            None => {
                // What was found last has been built on least.
                let last = self.parents.len().checked_sub(1)?;
                let late = &self.parents[last - choices.spread(last as u64) as usize];
                // A small one is quicker, and an edit means more in it.
                let other = &self.parents[choices.below(last + 1)];
                (if other.bulk() < late.bulk() / 2 { other } else { late }, None)
            }
        };
        match (parent, aim) {
            (Parent::Test(test), Some(aim)) => {
                format?.mutate_toward(test, aim, 4 * LARGEST_PARENT, choices).map(Child::Test)
            }
            (Parent::Test(test), None) => format?.mutate(test, choices).map(Child::Test),
            (Parent::Draws(drawn), Some(aim)) => {
                draws::mutate_toward(drawn, aim, choices).map(Child::Script)
            }
            (Parent::Draws(drawn), None) => {
                draws::mutate(drawn, numbers, choices).map(Child::Script)
            }
        }
    }

    fn open_target(&self, choices: &mut dyn Choices) -> Option<(Traced, u64)> {
        let open =
            self.targets.iter().filter(|(_, it)| it.outcomes != TracedComparison::ALL_OUTCOMES);
        let open: Vec<_> = open.collect();
        let contenders = (0..CONTENDERS).filter_map(|_| open.get(choices.below(open.len())));
        contenders.min_by_key(|(_, target)| target.tries).map(|(key, _)| **key)
    }

    /// `lines` are those of each of the subject's blocks. `None` if no run was traced to its end.
    pub fn unreached(&self, lines: &[Vec<u32>]) -> Option<Unreached> {
        let mut unreached: BTreeSet<u32> = lines.iter().flatten().copied().collect();
        for line in self.reached_blocks.iter().filter_map(|block| lines.get(*block)).flatten() {
            unreached.remove(line);
        }
        let lines = unreached.into_iter().collect();
        (self.whole_traces > 0).then_some(Unreached { lines, traced_inputs: self.whole_traces })
    }
}
