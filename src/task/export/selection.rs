//! Which candidates are kept.

use std::collections::BTreeSet;

use super::Test;
use super::candidates::{Candidate, Kind};

/// Tests that show nothing new about these solutions may about a contestant's. They are kept up to
/// this many in all, which a judge runs in about a minute.
const ROOM: usize = 36;
/// The first shapes are the greatest inputs, and are always kept.
const GREATEST: usize = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Shown {
    /// Each of these three is of a wrong solution.
    KillByShape(usize),
    ClearKill(usize),
    Kill(usize),
    Bound(usize),
    Line(usize, u32),
}

fn shown_by(candidate: &Candidate, test: &Test) -> BTreeSet<Shown> {
    let mut shown: BTreeSet<Shown> = candidate.bounds.iter().copied().map(Shown::Bound).collect();
    shown.extend(candidate.lines.iter().map(|(solution, line)| Shown::Line(*solution, *line)));
    for (solution, outcome) in test.outcomes.iter().enumerate() {
        let is_clear = outcome.fails_clearly();
        shown.extend(outcome.verdict.map(|_| Shown::Kill(solution)));
        shown.extend(is_clear.then_some(Shown::ClearKill(solution)));
        let is_by_shape = is_clear && candidate.kind == Kind::Shape;
        shown.extend(is_by_shape.then_some(Shown::KillByShape(solution)));
    }
    shown
}

/// `tests` has one for each candidate. All that any of them shows, one that is kept shows too.
pub fn select(candidates: &[Candidate], tests: Vec<Test>) -> Vec<Test> {
    let shown: Vec<_> =
        candidates.iter().zip(&tests).map(|(it, test)| shown_by(it, test)).collect();
    let kind = |at: usize| candidates[at].kind;
    let mut order: Vec<usize> = (0..candidates.len()).collect();
    order.sort_by_key(|at| kind(*at));
    let of_kind = |wanted: Kind| order.iter().copied().filter(move |at| kind(*at) == wanted);
    let mut fixed: BTreeSet<usize> = of_kind(Kind::Shape).take(GREATEST).collect();
    fixed.extend(order.iter().filter(|at| kind(**at) <= Kind::Killer));
    let mut kept: BTreeSet<usize> = order.iter().copied().collect();
    for at in order.iter().rev().filter(|at| !fixed.contains(at)) {
        let is_shown_elsewhere =
            |it: &Shown| kept.iter().any(|other| other != at && shown[*other].contains(it));
        if shown[*at].iter().all(is_shown_elsewhere) {
            kept.remove(at);
        }
    }
    // The hacks are the last shapes, so the two ends take turns.
    let shapes: Vec<usize> = of_kind(Kind::Shape).collect();
    let from_both_ends = shapes.iter().zip(shapes.iter().rev()).flat_map(|(a, b)| [*a, *b]);
    for at in of_kind(Kind::Small).chain(from_both_ends) {
        if kept.len() < ROOM {
            kept.insert(at);
        }
    }
    let mut tests: Vec<Option<Test>> = tests.into_iter().map(Some).collect();
    order.iter().filter(|at| kept.contains(at)).filter_map(|at| tests[*at].take()).collect()
}
