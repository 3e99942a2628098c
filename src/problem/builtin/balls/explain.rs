//! Explains a bag that is too large to search.

use super::{Bag, Taking, grundy};
use crate::game::Outcome;
use crate::problem::builtin::searched::Statement;
use crate::problem::explain::{FROM_FAST, MOVES_SHOWN, turns_shown};
use crate::problem::{Ending, Explanation, FirstMove, Turn, Winners};

/// What to take in a won position: it leaves a remainder below A.
fn winning_take(bag: Bag) -> Option<u64> {
    (grundy(bag) != 0).then(|| (bag.n % (bag.a + bag.b)).min(bag.b))
}

pub fn by_formula(bag: Bag) -> Explanation {
    let best = winning_take(bag);
    let outcome = if best.is_some() { Outcome::Win } else { Outcome::Lose };
    let mut out = Explanation::new(outcome, Taking::show(&bag), &Winners::default());
    out.grundy = Some(grundy(bag));
    out.notes.push(FROM_FAST.into());

    let others = (bag.a..bag.a + bag.choices()).filter(|&take| Some(take) != best);
    for next in best.into_iter().chain(others).take(MOVES_SHOWN).map(|take| bag.less(take)) {
        let reply = winning_take(next).map(|take| Taking::show(&next.less(take)));
        out.moves.push(FirstMove::of_grundy(Taking::show(&next), grundy(next), reply));
    }
    out.more_moves = bag.choices() - out.moves.len() as u64;

    // From a lost position the loser takes A and the winner B, until fewer than A are left.
    let (opening, lost) = (u64::from(best.is_some()), bag.less(best.unwrap_or(0)));
    for number in turns_shown(opening + 2 * (lost.n / (bag.a + bag.b))) {
        let turns = number - opening;
        let left = lost.less(turns.div_ceil(2) * bag.a + turns / 2 * bag.b);
        out.game.push(Turn { number, to: Taking::show(&left), points: None });
    }
    out.ending = Ending::NoMove;
    out
}
