//! Which tests an oracle or the subject can afford, learnt from those that it has been asked.
//!
//! A test is taken to cost at least as much as one that is no larger in any dimension. Costs are
//! kept as levels: 0 up to the usual cost for the test's bulk, and one more for each doubling.

use std::time::Duration;

use crate::format::{Case, Format, Magnitudes, step_up};
use crate::judge::{Cost, usual_cost};
use crate::program::Start;

/// Each test is compared with every point, so the oldest are forgotten past this many.
const MOST_POINTS: usize = 256;
/// When a program is slow on a file, it is blamed on the new tests only if there are this few.
const MOST_BLAMED: usize = 2;
/// How many tests of a file are looked at for new sizes.
const MOST_STUDIED: usize = 256;

pub enum Reach {
    /// There is no such oracle.
    Nothing,
    /// The oracle says itself what it can afford.
    Stated(fn(&Case) -> bool),
    Learnt(History),
}

/// How likely an oracle is to answer a test, from the surest on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outlook {
    #[default]
    Within,
    /// A step beyond what has been answered, so it is worth the time to spare.
    Near,
    /// It may cost anything, so it is worth no more than the usual.
    Far,
    Beyond,
}

#[derive(Default)]
pub struct History {
    pub(super) is_program: bool,
    /// The least that any answer has cost: starting up, or filling a table.
    pub(super) overhead: Option<Duration>,
    starts_cold: bool,
    /// The largest tests that were answered, each with a level that it did not exceed.
    answered: Vec<Point>,
    /// The least tests that were costly, each with a level that it reached.
    costly: Vec<Point>,
}

struct Point {
    size: Magnitudes,
    level: u32,
}

impl Point {
    /// Whether it is at least as large as `other`, and no costlier.
    fn outdoes(&self, other: &Point) -> bool {
        self.level <= other.level && covers(&self.size, &other.size, |same| same)
    }
}

/// Whether `large`, once widened, is at least `small` in every dimension.
fn covers(large: &Magnitudes, small: &Magnitudes, widen: fn(u16) -> u16) -> bool {
    large.iter().zip(small).all(|(large, small)| widen(*large) >= *small)
}

impl Reach {
    pub fn of_rules() -> Reach {
        Reach::Learnt(History::default())
    }

    pub fn of_program() -> Reach {
        Reach::Learnt(History::of_program())
    }

    /// `spare` is what the test may cost on top of the usual.
    pub(super) fn outlook(&self, format: &Format, case: &Case, spare: Duration) -> Outlook {
        match self {
            Reach::Stated(affordable) if affordable(case) => Outlook::Within,
            Reach::Stated(_) | Reach::Nothing => Outlook::Beyond,
            Reach::Learnt(history) => history.outlook_for(format, case, spare),
        }
    }
}

impl History {
    pub(super) fn of_program() -> History {
        History { is_program: true, ..History::default() }
    }

    pub(super) fn has_been_costly(&self) -> bool {
        !self.costly.is_empty()
    }

    pub(super) fn outlook_for(&self, format: &Format, case: &Case, spare: Duration) -> Outlook {
        self.outlook(&format.magnitudes(case), affordable_level(case, spare))
    }

    fn outlook(&self, size: &Magnitudes, level: u32) -> Outlook {
        let is_costlier_than = |level: u32| {
            self.costly
                .iter()
                .any(|known| known.level > level && covers(size, &known.size, |it| it))
        };
        let is_covered = |widen: fn(u16) -> u16| {
            let mut affordable = self.answered.iter().rev().filter(|known| known.level <= level);
            affordable.any(|known| covers(&known.size, size, widen))
        };
        match () {
            () if is_costlier_than(level) => Outlook::Beyond,
            () if is_covered(|same| same) => Outlook::Within,
            () if is_covered(step_up) => Outlook::Near,
            () if is_costlier_than(0) => Outlook::Beyond,
            () => Outlook::Far,
        }
    }

    /// Takes note of what a file cost, and says whether that was more than the usual.
    ///
    /// Unless `uses_clock`, a program that finished counts as cheap, so that runs repeat.
    pub(super) fn learn(
        &mut self,
        format: &Format,
        tests: &[Case],
        cost: Cost,
        uses_clock: bool,
    ) -> bool {
        if cost.start == Some(Start::Cold) && !self.starts_cold {
            // What faster starts cost says nothing any more.
            *self = History { starts_cold: true, ..History::of_program() };
        }
        let (time, bulk, count) = match cost.hardest {
            Some((test, time)) => (time, tests[test].bulk(), 1),
            None => (cost.time, tests.iter().map(Case::bulk).sum(), tests.len()),
        };
        if cost.finished {
            self.overhead = Some(self.overhead.map_or(time, |least| least.min(time)));
        }
        // A start that is slow varies by as much again.
        let own_time = time.saturating_sub(2 * self.overhead.unwrap_or_default());
        let usual = usual_cost(bulk) + super::oracles::time_for_more_tests(count);
        let level = match self.is_program && cost.finished && !uses_clock {
            true => 0,
            false => own_time.div_duration_f64(usual).log2().ceil() as u32,
        };
        let sizes = tests.iter().take(MOST_STUDIED).map(|test| format.magnitudes(test));
        if level == 0 {
            for size in sizes.filter(|_| cost.finished) {
                self.note_answered(Point { size, level });
            }
            return false;
        }
        let mut blamed: Vec<Magnitudes> = match cost.hardest {
            Some((test, _)) => vec![format.magnitudes(&tests[test])],
            None => sizes.collect(),
        };
        if blamed.len() > 1 {
            blamed.retain(|size| self.outlook(size, 0) != Outlook::Within);
        }
        if blamed.len() <= MOST_BLAMED {
            for size in blamed {
                if cost.finished {
                    self.note_answered(Point { size: size.clone(), level });
                }
                self.note_costly(Point { size, level });
            }
        }
        true
    }

    fn note_answered(&mut self, point: Point) {
        // Noise, or a search that has since learnt more, can have made a smaller test look costly.
        self.costly.retain(|costly| costly.level == point.level || !point.outdoes(costly));
        if !self.answered.iter().rev().any(|known| known.outdoes(&point)) {
            self.answered.retain(|known| !point.outdoes(known));
            push_bounded(&mut self.answered, point);
        }
    }

    fn note_costly(&mut self, point: Point) {
        if !self.costly.iter().any(|known| point.outdoes(known)) {
            self.costly.retain(|known| !known.outdoes(&point));
            push_bounded(&mut self.costly, point);
        }
    }
}

fn affordable_level(case: &Case, spare: Duration) -> u32 {
    if spare.is_zero() {
        return 0;
    }
    (1.0 + spare.div_duration_f64(usual_cost(case.bulk()))).log2() as u32
}

fn push_bounded(points: &mut Vec<Point>, point: Point) {
    if points.len() == MOST_POINTS {
        points.remove(0);
    }
    points.push(point);
}

#[cfg(test)]
mod tests {
    use super::*;

    const MILLISECOND: Duration = Duration::from_millis(1);

    struct Pairs(Format, Reach);

    impl Pairs {
        fn new() -> Pairs {
            Pairs(Format::new("a b", &["0 <= a, b <= 10^9"]).unwrap().0, Reach::of_program())
        }

        fn hear(&mut self, text: &str, milliseconds: u32, finished: bool) {
            let Reach::Learnt(history) = &mut self.1 else { unreachable!() };
            let time = MILLISECOND * milliseconds;
            let cost = Cost { time, finished, hardest: None, start: Some(Start::Fork) };
            history.learn(&self.0, &self.0.read(text.as_bytes()).unwrap(), cost, true);
        }

        fn outlook(&self, text: &str, spare_milliseconds: u32) -> Outlook {
            let case = &self.0.read(text.as_bytes()).unwrap()[0];
            self.1.outlook(&self.0, case, MILLISECOND * spare_milliseconds)
        }
    }

    #[test]
    fn an_answer_vouches_for_smaller_tests_and_a_miss_warns_of_larger_ones() {
        let mut pairs = Pairs::new();
        pairs.hear("10 1000", 1, true);
        pairs.hear("20 5", 100, false);
        assert_eq!(pairs.outlook("9 900", 0), Outlook::Within);
        assert_eq!(pairs.outlook("21 5", 0), Outlook::Beyond);
        assert_eq!(pairs.outlook("21 4", 0), Outlook::Far);
        assert_eq!(pairs.outlook("11 1500", 0), Outlook::Near);
    }

    #[test]
    fn a_miss_is_tried_again_once_far_more_may_be_spent() {
        let mut pairs = Pairs::new();
        pairs.hear("18 5", 1, true);
        pairs.hear("20 5", 100, false);
        assert_eq!(pairs.outlook("20 5", 50), Outlook::Beyond);
        assert_eq!(pairs.outlook("20 5", 500), Outlook::Near);
        assert_eq!(pairs.outlook("200 5", 500), Outlook::Beyond);
    }

    #[test]
    fn a_quick_answer_to_a_larger_test_overrules_a_slow_one() {
        let mut pairs = Pairs::new();
        pairs.hear("0 0", 1, true);
        pairs.hear("2 2", 40, true);
        assert_eq!(pairs.outlook("3 3", 0), Outlook::Beyond);
        pairs.hear("5 5", 1, true);
        assert_eq!(pairs.outlook("3 3", 0), Outlook::Within);
    }

    #[test]
    fn a_slow_start_is_not_held_against_any_size() {
        let mut pairs = Pairs::new();
        pairs.hear("0 0", 300, true);
        pairs.hear("7 7", 450, true);
        assert_eq!(pairs.outlook("7 7", 0), Outlook::Within);
    }
}
