//! Steps that lower draws, and remove none.

use super::{Shrinker, tokens};
use crate::draws::script::by_site;
use crate::draws::{Draw, Script};

/// A site with up to this many draws may give a length.
const FEW_DRAWS: usize = 3;
/// Up to here a count tries every value, since a bug may need just one of them.
const EACH_COUNT: u64 = 16;
/// How many zeros a pinned site gets, which is enough for as many tokens, and how many are tried.
const PINNED_DRAWS: usize = 128;
const MOST_PINNED_SITES: usize = 4;
/// Among up to this many draws, each two are lowered together.
const MOST_PAIRED: usize = 12;
/// Zeroing gives up on runs of one length after this many misses.
const MISSES_OF_A_LENGTH: usize = 8;

impl Shrinker<'_> {
    /// Comes up from the lowest values, where a try is cheap, and is the same whether the generator
    /// takes the draw as it is or modulo something.
    pub(super) fn lower_counts(&mut self) {
        let mut at = 0;
        while let Some(next) = self.next_count(at) {
            let (mut value, own) = (0, self.draws()[next].value);
            let mut lengths = Vec::new();
            while value < own && !self.trier.is_stopped() {
                let mut draws = self.draws().to_vec();
                draws[next].value = value;
                let Some(printed) = self.preview(&draws) else {
                    value += 1 + value / 4;
                    continue;
                };
                let length = printed.weight().0;
                let is_new = !lengths.contains(&length);
                lengths.extend(is_new.then_some(length));
                // With zeros for all that follows, a tree is a star and a list has one value.
                draws[next + 1..].iter_mut().for_each(|draw| draw.value = 0);
                if is_new
                    && (self.offer(Some(printed))
                        || self.edit(|own| own.clone_from(&draws))
                        || length <= PINNED_DRAWS && self.pin_a_site(&draws, next))
                {
                    break;
                }
                // A scaled draw changes nothing until it is far greater, and then has to step finely.
                let is_low = (2..=EACH_COUNT as usize).contains(&lengths.len());
                let parts = if is_low { 2 * EACH_COUNT } else { 3 };
                value += 1 + if value < EACH_COUNT { 0 } else { value / parts };
            }
            at = next + 1;
        }
    }

    /// Keeps `draws` up to the count, and after it gives one site zeros and the others any values.
    /// Where a loop rejects two equal ends, that is what makes a star.
    fn pin_a_site(&mut self, draws: &[Draw], count: usize) -> bool {
        let (kept, later) = draws.split_at(count + 1);
        by_site(later).into_iter().take(MOST_PINNED_SITES).any(|site| {
            let zeros = vec![Draw { value: 0, ..later[site[0]] }; PINNED_DRAWS];
            let script = Script::replaying(self.best.drawn.seed, &[kept, &zeros].concat());
            let printed = self.print(script.then_uniform());
            self.offer(printed)
        })
    }

    /// The first draw from `start` on that decides how many tokens there are, of a site with few.
    fn next_count(&mut self, start: usize) -> Option<usize> {
        let few = by_site(self.draws()).into_iter().filter(|site| site.len() <= FEW_DRAWS);
        let mut candidates: Vec<usize> = few.flatten().filter(|at| *at >= start).collect();
        candidates.sort_unstable();
        candidates.into_iter().find(|at| {
            let mut draws = self.draws().to_vec();
            std::mem::take(&mut draws[*at].value) > 0
                && self.preview(&draws).is_none_or(|it| it.weight().0 != self.best.weight().0)
        })
    }

    pub(super) fn zero_runs(&mut self) {
        for site in 0..by_site(self.draws()).len() {
            let indices = |s: &Self| by_site(s.draws()).into_iter().nth(site).unwrap_or_default();
            let mut size = indices(self).len();
            while size > 0 {
                let (mut start, mut misses) = (0, 0);
                while let Some(run) = indices(self).get(start..).filter(|rest| !rest.is_empty())
                    && misses < MISSES_OF_A_LENGTH
                {
                    let run = &run[..size.min(run.len())];
                    let is_zero = run.iter().all(|at| self.draws()[*at].value == 0);
                    if !is_zero && !self.edit(|it| run.iter().for_each(|at| it[*at].value = 0)) {
                        misses += 1;
                    }
                    start += size;
                }
                size /= 2;
            }
        }
    }

    /// A bug may need two values to stay equal, or next to each other.
    pub(super) fn lower_equal(&mut self) {
        let mut values: Vec<u64> = self.draws().iter().map(|draw| draw.value).collect();
        values.sort_unstable();
        let repeated = values.chunk_by(u64::eq).filter(|same| same.len() > 1).map(|same| same[0]);
        for value in repeated.take(self.affordable(16)).collect::<Vec<_>>() {
            let same = (0..self.draws().len()).filter(|at| self.draws()[*at].value == value);
            self.move_together(&same.collect::<Vec<_>>(), -i128::from(value));
        }
        for site in 0..by_site(self.draws()).len() {
            let indices = by_site(self.draws()).into_iter().nth(site).unwrap_or_default();
            let least = indices.iter().map(|at| self.draws()[*at].value).min().unwrap_or(0);
            if indices.len() > 1 {
                self.move_together(&indices, -i128::from(least));
            }
        }
    }

    /// Or their difference to stay the same.
    pub(super) fn lower_pairs(&mut self) {
        let count = self.draws().len();
        let pairs = (0..count).flat_map(|second| (0..second).map(move |first| [first, second]));
        for pair in pairs.take_while(|_| count <= MOST_PAIRED) {
            let values = pair.map(|at| self.draws().get(at).map_or(0, |draw| draw.value));
            self.move_together(&pair, -i128::from(values[0].min(values[1])));
        }
    }

    pub(super) fn lower_each(&mut self) {
        for at in 0..self.affordable(400) {
            let Some(draw) = self.draws().get(at) else { break };
            let value = draw.value;
            // Raw bits that are taken modulo something have no order to search by halves.
            let low_values = if draw.is_raw() { 0..value.min(EACH_COUNT) } else { 0..value.min(2) };
            // Below the modulus they have, so one failing value there is enough.
            let climbs = draw.is_raw() && self.draws().len() <= MOST_PAIRED;
            let doublings = (0..u32::BITS).map(|power| EACH_COUNT << power);
            let higher = doublings.take_while(|low| climbs && *low < value);
            if !low_values.chain(higher).any(|low| self.edit(|draws| draws[at].value = low)) {
                self.move_together(&[at], -i128::from(value));
            }
        }
    }

    /// Moves the draws by `shift`, or as far that way as still fails.
    fn move_together(&mut self, indices: &[usize], shift: i128) {
        let start = self.draws().to_vec();
        let by = |s: &mut Self, shift: i128| {
            s.edit(|draws| {
                draws.clone_from(&start);
                for &at in indices {
                    let value = i128::from(start[at].value) + shift;
                    draws[at].value = value.clamp(0, start[at].most.into()) as u64;
                }
            })
        };
        if shift == 0
            || indices.iter().any(|at| *at >= start.len())
            || by(self, shift)
            || by(self, shift - shift.signum())
        {
            return;
        }
        let (mut good, mut bad) = (0, shift);
        while (bad - good).abs() > 1 && !self.trier.is_stopped() {
            let middle = good + (bad - good) / 2;
            if by(self, middle) { good = middle } else { bad = middle }
        }
    }

    /// The lowest draw is not the simplest number, where a range has negative ones or is raw bits.
    pub(super) fn shorten_text(&mut self) {
        for at in 0..self.affordable(200) {
            if let Some(shift) = self.shift_to_zero(at) {
                self.move_together(&[at], shift);
            }
        }
    }

    /// How far the draw has to move for its number to be 0, if it is printed as one number.
    fn shift_to_zero(&mut self, at: usize) -> Option<i128> {
        let mut draws = self.draws().to_vec();
        let draw = draws.get_mut(at)?;
        let step = if draw.value > 0 { -1 } else { 1 };
        draw.value = draw.value.checked_add_signed(step)?;
        let moved = self.preview(&draws)?;
        let (old, new) = tokens(&self.best.text).zip(tokens(&moved.text)).find(|(a, b)| a != b)?;
        let [old, new] = [old, new].map(|it| str::from_utf8(it).ok()?.parse::<i64>().ok());
        let (old, new) = (i128::from(old?), i128::from(new?));
        let draw = self.draws()[at];
        let shift = (-old * i128::from(step)).checked_div(new - old)?;
        Some(shift.clamp(-i128::from(draw.value), i128::from(draw.most - draw.value)))
    }
}
