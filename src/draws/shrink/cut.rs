//! Removing rows: the draws of some turns of a loop, and as much of the count that governs it.
//!
//! Which draw is whose count is found by trying: lower it, and see which sites draw less.

use std::ops::Range;

use super::Shrinker;
use crate::draws::Draw;
use crate::draws::script::by_site;

/// A draw that decides how long a loop is.
struct Count {
    /// Its index among the draws.
    at: usize,
    /// The site whose draws start the loop's turns, and how many it makes in one.
    head: u64,
    stride: usize,
    /// How much of the count one turn takes: 1, unless it is scaled or subtracted.
    unit: f64,
    /// The sites of other loops that it governs, which have a draw for each turn of this one.
    others: Vec<u64>,
}

/// What goes with the turns that are cut.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cut {
    Plain,
    /// Draws that may name a later row are lowered to follow it.
    Renumber,
}

impl Shrinker<'_> {
    pub(super) fn cut_rows(&mut self) {
        let mut at = 0;
        // Only a draw that another site follows can start a loop.
        let mut probes = 0..self.affordable(200);
        while at + 1 < self.draws().len() && !self.trier.is_stopped() {
            if self.draws()[at].site != self.draws()[at + 1].site {
                if probes.next().is_none() {
                    break;
                }
                self.count_at(at).into_iter().for_each(|count| self.cut_turns(&count));
            }
            at += 1;
        }
    }

    /// One for each loop that the draw governs.
    fn count_at(&mut self, at: usize) -> Vec<Count> {
        let draw = self.draws()[at];
        // A count may be subtracted from something, or scaled.
        let half = draw.is_raw().then_some(i128::from(draw.value / 2));
        for step in [1, -1].into_iter().chain(half) {
            let mut draws = self.draws().to_vec();
            match u64::try_from(i128::from(draw.value) - step) {
                Ok(value) if value <= draw.most => draws[at].value = value,
                _ => continue,
            }
            let Some(lowered) = self.preview(&draws) else { continue };
            let (mut counts, mut end_of_loop) = (Vec::<Count>::new(), at);
            let mut shortened = Vec::new();
            for site in by_site(&self.draws()[at + 1..]) {
                let head = self.draws()[at + 1 + site[0]].site;
                let later = lowered.drawn.draws.iter().skip(at + 1);
                let lost = site.len().saturating_sub(later.filter(|it| it.site == head).count());
                if lost == 0 {
                    continue;
                }
                shortened.push(head);
                if at + 1 + site[0] > end_of_loop {
                    end_of_loop = at + 1 + site[site.len() - 1];
                    let (stride, unit) = match step {
                        1 | -1 => (lost, step as f64),
                        _ => (1, step as f64 / lost as f64),
                    };
                    counts.push(Count { at, head, stride, unit, others: Vec::new() });
                }
            }
            counts.iter_mut().for_each(|count| count.others.clone_from(&shortened));
            if !counts.is_empty() {
                return counts;
            }
        }
        Vec::new()
    }

    fn cut_turns(&mut self, count: &Count) {
        let mut size = count.turns(self.draws()).len().div_ceil(2);
        while size > 0 {
            let (mut start, mut misses) = (0, 0);
            while start < count.turns(self.draws()).len() && misses < self.affordable(64) {
                let works = |how| self.edit(|draws| count.cut(draws, start..start + size, how));
                if ![Cut::Plain, Cut::Renumber].into_iter().any(works) {
                    start += size;
                    misses += 1;
                }
            }
            size /= 2;
        }
    }
}

impl Count {
    /// The index of the first draw of each turn, until the count is drawn again.
    fn turns(&self, draws: &[Draw]) -> Vec<usize> {
        let own = self.at + 1..self.end(draws);
        own.filter(|at| draws[*at].site == self.head).step_by(self.stride).collect()
    }

    fn end(&self, draws: &[Draw]) -> usize {
        let again = (self.at + 1..draws.len()).find(|at| draws[*at].site == draws[self.at].site);
        again.unwrap_or(draws.len())
    }

    fn cut(&self, draws: &mut Vec<Draw>, gone: Range<usize>, how: Cut) {
        let (turns, end) = (self.turns(draws), self.end(draws));
        let gone = gone.start..gone.end.min(turns.len());
        let (first, last) = (turns[0], turns[turns.len() - 1]);
        // The last turn ends at the first site that no earlier turn has.
        let is_in_loop = |draw: &Draw| draws[first..=last].iter().any(|it| it.site == draw.site);
        let end_of_loop = (last..end).find(|at| !is_in_loop(&draws[*at])).unwrap_or(end);
        let mut is_gone = vec![false; draws.len()];
        is_gone[turns[gone.start]..turns.get(gone.end).map_or(end_of_loop, |at| *at)].fill(true);
        for site in &self.others {
            let own: Vec<usize> =
                (self.at + 1..end).filter(|at| draws[*at].site == *site).collect();
            let is_apart = own.first().is_some_and(|at| !(first..end_of_loop).contains(at));
            // A list of vertices has one more than a list of edges, and that is the root.
            if is_apart && let Some(extra @ 0..=1) = own.len().checked_sub(turns.len()) {
                own[gone.start + extra..gone.end + extra].iter().for_each(|at| is_gone[*at] = true);
            }
        }
        if how == Cut::Renumber {
            let (start, rows) = (gone.start as u64, turns.len() as u64);
            for draw in &mut draws[self.at + 1..end] {
                if draw.value > start && (draw.most <= rows || draw.value <= rows && draw.is_raw())
                {
                    draw.value = draw.value.saturating_sub(gone.len() as u64).max(start);
                }
            }
        }
        let count = &mut draws[self.at].value;
        *count = count.saturating_add_signed(-(gone.len() as f64 * self.unit).round() as i64);
        let mut is_gone = is_gone.into_iter();
        draws.retain(|_| is_gone.next() == Some(false));
    }
}
