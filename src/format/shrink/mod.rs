//! From a failing input to the least one that still fails. Every input tried is valid.
//!
//! One input is less than another if it has fewer tests; then fewer numbers and letters; then a
//! smaller total distance from the simplest values; then a simpler value at the first difference.

mod cut;
mod explore;
mod lower;
mod parts;

use std::hash::BuildHasher;
use std::time::{Duration, Instant};

use foldhash::HashSet;
use foldhash::quality::FixedState;

pub(super) use self::cut::{Cut, Cutting};
use super::case::Case;
use super::choices::Seeded;
use super::deadline::{is_late, until_late};
use super::model::Format;
use super::place::Place;

/// In an input with more numbers and letters than this, only lengths shrink. A pass over values
/// lists them all, which for the largest inputs would take gigabytes.
const MAX_VALUES_TO_CHANGE: usize = 1 << 21;

/// What trying an input showed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reply {
    Fails,
    /// It passes, fails in another way, or could not be judged.
    Passes,
    /// Time is up.
    Stop,
}

/// The least failing input found, and what each pass did to find it.
#[derive(Debug, Clone)]
pub struct Shrunk {
    pub cases: Vec<Case>,
    pub passes: Vec<PassStatistics>,
}

#[derive(Debug, Clone)]
pub struct PassStatistics {
    pub name: &'static str,
    /// Inputs that were given to the judge.
    pub tries: u64,
    /// Those that failed, and so became the best.
    pub steps: u64,
    /// With the judge's time.
    pub time: Duration,
}

struct Pass {
    name: &'static str,
    /// It runs only once the passes of earlier stages have stalled.
    stage: Stage,
    run: fn(&mut Shrinker),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    /// Steps that change much at once.
    Coarse,
    /// Steps on one element.
    Fine,
    /// Steps on two elements.
    Pairs,
    /// Inputs that are no neighbours of the best.
    Leaps,
}

const PASSES: [Pass; 12] = [
    Pass { name: "try small parts", stage: Stage::Coarse, run: |s| s.try_parts() },
    Pass { name: "drop tests", stage: Stage::Coarse, run: |s| s.drop_tests() },
    Pass { name: "try the least tests", stage: Stage::Coarse, run: |s| s.try_small_cases(24) },
    Pass {
        name: "cut long runs",
        stage: Stage::Coarse,
        run: |s| s.each_test(|s, test| s.cut_chunks(test, MissLimits::BRIEF)),
    },
    Pass {
        name: "simplify runs",
        stage: Stage::Coarse,
        run: |s| s.change_values(Shrinker::simplify_runs),
    },
    Pass {
        name: "lower values together",
        stage: Stage::Coarse,
        run: |s| s.change_values(Shrinker::lower_together),
    },
    Pass {
        name: "simplify by kind",
        stage: Stage::Coarse,
        run: |s| s.change_values(Shrinker::simplify_by_kind),
    },
    Pass {
        name: "cut every run",
        stage: Stage::Fine,
        run: |s| s.each_test(|s, test| s.cut_chunks(test, MissLimits::of(s.affordable(1000)))),
    },
    Pass {
        name: "lower each value",
        stage: Stage::Fine,
        run: |s| s.change_values(Shrinker::lower_each),
    },
    Pass { name: "sort rows", stage: Stage::Pairs, run: |s| s.change_values(Shrinker::sort_rows) },
    Pass {
        name: "change pairs",
        stage: Stage::Pairs,
        run: |s| s.change_values(Shrinker::change_pairs),
    },
    Pass { name: "explore", stage: Stage::Leaps, run: |s| s.explore() },
];

/// `effort` is roughly how many inputs it may try in vain each time local steps stall.
pub fn shrink(
    format: &Format,
    failing: Vec<Case>,
    effort: usize,
    judge: &mut dyn FnMut(&[Case]) -> Reply,
) -> Shrunk {
    let weight = format.weight(&failing);
    let mut shrinker = Shrinker {
        format,
        best: failing,
        weight,
        effort,
        tried: HashSet::default(),
        judge,
        stopped: false,
        tries: 0,
        steps: 0,
    };
    let unused =
        |pass: &Pass| PassStatistics { name: pass.name, tries: 0, steps: 0, time: Duration::ZERO };
    let mut passes: Vec<PassStatistics> = PASSES.iter().map(unused).collect();
    let mut stage = Stage::Coarse;
    while !shrinker.is_stopped() {
        let before = shrinker.steps;
        for (pass, statistics) in PASSES.iter().zip(&mut passes) {
            if pass.stage <= stage && !shrinker.is_stopped() {
                shrinker.run(pass, statistics);
            }
        }
        stage = match stage {
            _ if shrinker.steps > before => stage.min(Stage::Fine),
            Stage::Coarse => Stage::Fine,
            Stage::Fine => Stage::Pairs,
            Stage::Pairs => Stage::Leaps,
            Stage::Leaps => break,
        };
    }
    Shrunk { cases: shrinker.best, passes }
}

/// When removing runs gives up.
#[derive(Clone, Copy)]
struct MissLimits {
    /// Misses with one length of run.
    places: usize,
    /// Lengths in a row that removed nothing.
    lengths: usize,
}

impl MissLimits {
    /// So that a dimension which will not shrink does not keep a large input large for long.
    const BRIEF: MissLimits = MissLimits { places: 4, lengths: 3 };

    fn of(places: usize) -> MissLimits {
        MissLimits { places, lengths: usize::MAX }
    }
}

/// The order of inputs, but for its last rule.
type Weight = (usize, usize, u128);

pub(super) struct Shrinker<'a> {
    pub format: &'a Format,
    pub best: Vec<Case>,
    weight: Weight,
    effort: usize,
    tried: HashSet<u64>,
    judge: &'a mut dyn FnMut(&[Case]) -> Reply,
    /// Whether the judge has replied `Stop`.
    stopped: bool,
    /// How many inputs the judge has been given.
    tries: u64,
    /// How many times `best` has improved.
    steps: u64,
}

impl Format {
    /// Visits each number's distance from its origin, and each letter's place in its alphabet.
    fn distances(&self, cases: &[Case], visit: &mut impl FnMut(u64)) {
        for (case, var) in
            until_late(cases).flat_map(|case| self.columns().map(move |var| (case, var)))
        {
            let (kind, origin) = (&self.vars[var].kind, self.origin(var));
            match kind.letters() {
                Some(letters) => {
                    let mut places = [0; 256];
                    (0..)
                        .zip(letters)
                        .for_each(|(at, letter)| places[usize::from(*letter)] = 2 * at);
                    case.values[var].each(&mut |letter| visit(places[letter as usize & 0xFF]));
                }
                None => self
                    .each_number(var, &case.values, |number| visit(kind.distance(number, origin))),
            }
        }
    }

    fn weight(&self, cases: &[Case]) -> Weight {
        let (mut count, mut total) = (0, 0);
        self.distances(cases, &mut |distance| {
            (count, total) = (count + 1, total + u128::from(distance))
        });
        (cases.len(), count, total)
    }

    fn spelling(&self, cases: &[Case]) -> Vec<u64> {
        let mut all = Vec::new();
        self.distances(cases, &mut |distance| all.push(distance));
        all
    }
}

impl Shrinker<'_> {
    pub fn is_stopped(&self) -> bool {
        self.stopped || is_late()
    }

    fn run(&mut self, pass: &Pass, statistics: &mut PassStatistics) {
        let (started, tries, steps) = (Instant::now(), self.tries, self.steps);
        (pass.run)(self);
        statistics.tries += self.tries - tries;
        statistics.steps += self.steps - steps;
        statistics.time += started.elapsed();
    }

    /// Tries valid tests as the whole input. `None` if that is no candidate: not valid, or not less.
    fn offer(&mut self, cases: Vec<Case>) -> Option<bool> {
        let format = self.format;
        if self.is_stopped() {
            return None;
        }
        let cases = format.file_of(cases)?;
        let weight = format.weight(&cases);
        if weight > self.weight
            || (weight == self.weight && format.spelling(&cases) >= format.spelling(&self.best))
        {
            return None;
        }
        // The weights may have been cut short.
        if self.is_stopped() {
            return None;
        }
        if !self.tried.insert(FixedState::default().hash_one(&cases)) {
            return Some(false);
        }
        self.tries += 1;
        let reply = (self.judge)(&cases);
        self.stopped = reply == Reply::Stop;
        if reply == Reply::Fails {
            (self.best, self.weight, self.steps) = (cases, weight, self.steps + 1);
        }
        Some(reply == Reply::Fails)
    }

    fn replace(&mut self, test: usize, case: Case) -> Option<bool> {
        if self.is_stopped() {
            return None;
        }
        let mut case = Some(case);
        let pick = |(index, old): (usize, &Case)| {
            case.take_if(|_| index == test).unwrap_or_else(|| old.clone())
        };
        let cases = self.best.iter().enumerate().map(pick).collect();
        self.offer(cases)
    }

    /// Changes one test, mends what that breaks while keeping `var` as changed, and tries it.
    pub fn edit(&mut self, test: usize, var: usize, change: impl FnOnce(&mut Case)) -> bool {
        if self.is_stopped() {
            return false;
        }
        let mut case = self.best[test].clone();
        change(&mut case);
        let mended = (case != self.best[test]).then(|| self.format.repair(case, var)).flatten();
        mended.and_then(|case| self.replace(test, case)) == Some(true)
    }

    fn each_test(&mut self, pass: impl Fn(&mut Self, usize)) {
        // A failure that needs many tests seldom needs anything of each one.
        for test in (0..self.best.len()).take(self.affordable(64)) {
            if !self.is_stopped() {
                pass(self, test);
            }
        }
    }

    fn can_change_values(&self) -> bool {
        self.weight.1 <= MAX_VALUES_TO_CHANGE
    }

    fn change_values(&mut self, pass: impl Fn(&mut Self, usize)) {
        if self.can_change_values() {
            self.each_test(pass);
        }
    }

    /// How many tries in vain a pass may spend: fewer on a large input, or with little effort.
    pub fn affordable(&self, most: usize) -> usize {
        (self.effort.saturating_mul(1000) / (self.weight.1 + 1)).min(self.effort).min(most).max(4)
    }

    /// Removes runs of ever shorter length. `remove` says whether it worked, and `extent` what is left.
    fn by_chunks(
        &mut self,
        limits: MissLimits,
        extent: impl Fn(&Self) -> usize,
        remove: impl Fn(&mut Self, usize, usize) -> bool,
    ) {
        let (mut size, mut fruitless) = (extent(self), 0);
        while size > 0 && fruitless < limits.lengths && !self.is_stopped() {
            let (mut start, mut misses, before) = (0, 0, self.steps);
            while start < extent(self) && misses < limits.places && !self.is_stopped() {
                if !remove(self, start, size.min(extent(self) - start)) {
                    (start, misses) = (start + size, misses + 1);
                }
            }
            fruitless = if self.steps > before { 0 } else { fruitless + 1 };
            size = if size == 1 { 0 } else { size.min(extent(self)).div_ceil(2).min(size - 1) };
        }
    }

    /// The same for the same shrinking so far.
    pub fn choices(&self) -> Seeded {
        Seeded::new(0, 0, self.steps)
    }

    fn simplify_by_kind(&mut self, test: usize) {
        let format = self.format;
        for var in format.columns() {
            let leaves = self.best[test].values[var].leaves().into_iter().map(|(group, _)| group);
            let mut groups: Vec<Place> = leaves.take(self.affordable(16)).collect();
            groups.extend(format.is_scalar(var).then_some(Place::ROOT));
            for group in groups {
                format.vars[var].kind.simplify(self, test, var, group);
            }
        }
    }

    fn drop_tests(&mut self) {
        let remove = |s: &mut Self, start: usize, count: usize| {
            let kept = [&s.best[..start], &s.best[start + count..]].concat();
            s.offer(kept) == Some(true)
        };
        self.by_chunks(MissLimits::of(self.affordable(128)), |s| s.best.len(), remove);
    }
}
