//! Scripts that differ a little from an earlier run's draws.

use super::script::by_site;
use super::{Draw, Drawn, Script};
use crate::format::Choices;

/// One to four edits. `numbers` are worth trying as values.
pub fn mutate(parent: &Drawn, numbers: &[i64], choices: &mut dyn Choices) -> Option<Script> {
    let mut draws = parent.draws.clone();
    for _ in 0..=choices.spread(3) {
        let site = some_site(&draws, choices)?;
        let (at, other) = (choices.pick(&site), choices.pick(&site));
        let Draw { value, most, .. } = draws[at];
        draws[at].value = match choices.below(8) {
            0 => choices.up_to(most),
            1 => choices.spread(most),
            2 => most.saturating_sub(choices.spread(3)),
            3 => draws[other].value,
            4 => value.saturating_add(1 + choices.spread(7)),
            5 => value.saturating_sub(1 + choices.spread(7)),
            _ if numbers.is_empty() => choices.spread(most),
            // A range starts at 0 or 1, or lies about zero.
            _ => {
                let start = choices.pick(&[0, 1, 1, -i128::from(most / 2)]);
                clamped(i128::from(choices.pick(numbers)) - start, most)
            }
        };
    }
    Some(Script::replaying(parent.seed, &draws).then_uniform())
}

/// An edit that may turn a number that the input leads to, `from`, into `to`.
pub fn mutate_toward(
    parent: &Drawn,
    [from, to]: [i128; 2],
    choices: &mut dyn Choices,
) -> Option<Script> {
    let mut draws = parent.draws.clone();
    let site = some_site(&draws, choices)?;
    let at = choices.pick(&site);
    let (value, most) = (i128::from(draws[at].value), draws[at].most);
    let shift = (to - from) * choices.pick(&[1, 1, 1, -1]) + choices.pick(&[0, 0, 0, 1, -1]);
    match choices.below(4) {
        0 if from != 0 => {
            draws[at].value = clamped((value + 1).saturating_mul(to) / from - 1, most)
        }
        1 => {
            for &at in &site {
                let value = i128::from(draws[at].value) + shift / site.len() as i128;
                draws[at].value = clamped(value, draws[at].most);
            }
        }
        _ => draws[at].value = clamped(value + shift, most),
    }
    Some(Script::replaying(parent.seed, &draws).then_uniform())
}

/// The indices of one site's draws, so that a lone length is chosen as often as a whole list.
fn some_site(draws: &[Draw], choices: &mut dyn Choices) -> Option<Vec<usize>> {
    let mut sites = by_site(draws);
    (!sites.is_empty()).then(|| sites.swap_remove(choices.below(sites.len())))
}

fn clamped(value: i128, most: u64) -> u64 {
    value.clamp(0, most.into()) as u64
}
