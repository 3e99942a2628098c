//! `balls`: take between A and B balls from a bag of N.

mod explain;
mod rules;

use std::time::Duration;

pub use rules::{Bag, Taking};

use super::searched::Searched;
use super::{Builtin, HardCase, MB, Solver, same_winner, winner};
use crate::format::Case;
use crate::game::Budget;
use crate::problem::{Attempt, Explanation, Measure, Oracle, OracleError};

const MOST: u64 = 1_000_000_000_000_000_000;

pub static BALLS: Builtin = Builtin {
    name: "balls",
    title: "Take between A and B balls from a bag of N",
    input: "n a b\n",
    constraints: &["0 <= n <= 10^18", "1 <= a <= b <= 10^18"],
    time_limit: Duration::from_secs(1),
    memory_limit: 256 * MB,
    reference: || Box::new(Reference(Searched::new(Taking))),
    affordable: |case| Bag::of(case).cost() <= 10_000,
    grundy: Some(|case| {
        let value = crate::game::Search::new(Taking).grundy(&Bag::of(case));
        vec![value.expect("an affordable case is within the default budget")]
    }),
    relations: Some(relations),
    place: |_, _| "the bag".into(),
    solvers: &[
        Solver {
            name: "fast",
            about: "O(1): the Grundy value is (N mod (A + B)) / A",
            known_wrong: false,
            winner: |case| winner(grundy(Bag::of(case)) != 0),
            grundy: Some(|case| vec![grundy(Bag::of(case))]),
        },
        Solver {
            name: "sum32",
            about: "a published slip: adds A + B in 32 bits",
            known_wrong: true,
            winner: sum32,
            grundy: None,
        },
        Solver {
            name: "zero-or-one",
            about: "right winners, wrong Grundy values: calls every win 1",
            known_wrong: true,
            winner: |case| winner(grundy(Bag::of(case)) != 0),
            grundy: Some(|case| vec![grundy(Bag::of(case)).min(1)]),
        },
    ],
    shapes: &[
        HardCase { name: "longest game", build: |_| Bag { n: MOST, a: 1, b: 1 }.case() },
        HardCase { name: "most moves", build: |_| Bag { n: MOST, a: 1, b: MOST - 1 }.case() },
    ],
    solve_clean: None,
};

/// The proof is in `docs/problems.md`.
fn grundy(Bag { n, a, b }: Bag) -> u64 {
    n % (a + b) / a
}

fn sum32(case: &Case) -> &'static str {
    let [n, a, b] = [0, 1, 2].map(|at| case.values[at].int());
    let period = i64::from((a + b) as i32);
    winner(n.checked_rem(period).unwrap_or(n) >= a)
}

fn relations(case: &Case, solver: &Solver) -> Result<(), String> {
    let bag @ Bag { n, a, b } = Bag::of(case);
    let answer = (solver.winner)(case);
    let related = [
        (Bag { n: 3 * n, a: 3 * a, b: 3 * b }, "tripling N, A and B"),
        (Bag { n: n + a + b, a, b }, "adding A + B to N"),
        (Bag { n: n % (a + b), a, b }, "reducing N modulo A + B"),
        (Bag { n, a, b: b.min(n).max(a) }, "lowering B to N"),
    ];
    for (other, change) in related {
        if other.n.max(other.b) <= MOST {
            same_winner(solver, answer, &other.case(), change)?;
        }
    }
    let loses = |taken| (solver.winner)(&bag.less(taken).case()) == winner(false);
    match [a, b.min(n)].into_iter().find(|&taken| n >= a && loses(taken)) {
        Some(taken) if answer == winner(false) => {
            Err(format!("Bob wins both before and after a move that takes {taken}"))
        }
        _ => Ok(()),
    }
}

/// The search, which leaves an explanation to the formula where it cannot reach.
struct Reference(Searched<Taking>);

impl Oracle for Reference {
    fn evaluate(
        &mut self,
        cases: &[Case],
        measure: Measure,
        budget: Budget,
    ) -> Result<Vec<Attempt>, OracleError> {
        self.0.evaluate(cases, measure, budget)
    }

    fn explain(&mut self, case: &Case, budget: Budget) -> Result<Explanation, OracleError> {
        let bag = Bag::of(case);
        // A detail of an explanation gets only a share of the budget.
        match bag.cost() < budget.moves.min(budget.positions) / 8 {
            true => self.0.explain(case, budget),
            false => Ok(explain::by_formula(bag)),
        }
    }
}
