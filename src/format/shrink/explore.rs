//! Where local steps stall: the small cases in order, and seeded leaps.

use super::Shrinker;
use crate::format::case::Case;
use crate::format::choices::Choices;
use crate::format::generate::Aim;

impl Shrinker<'_> {
    /// Tries up to `most` small tests in order: alone, or in the place of each test that is left.
    pub(super) fn try_small_cases(&mut self, most: usize) {
        let mut tries = 0;
        for case in self.format.enumerate().take(most * 4) {
            let mut replies = Vec::new();
            if self.best.len() > 1 {
                replies.push(self.offer(vec![case.clone()]));
            }
            for test in 0..self.best.len().min(3) {
                replies.push(self.replace(test, case.clone()));
            }
            tries += replies.iter().flatten().count();
            if tries >= most || self.is_stopped() {
                break;
            }
        }
    }

    /// A failure that takes two tests may need both to change.
    fn try_small_pairs(&mut self) {
        let small: Vec<Case> = self.format.enumerate().take(self.effort.isqrt().min(32)).collect();
        for last in 0..small.len() {
            for (first, second) in (0..=last).flat_map(|other| [(other, last), (last, other)]) {
                self.offer(vec![small[first].clone(), small[second].clone()]);
            }
        }
    }

    pub(super) fn explore(&mut self) {
        let before = self.steps;
        self.try_small_cases(self.effort);
        if self.best.len() > 1 {
            self.try_small_pairs();
        }
        if !self.can_change_values() {
            return;
        }
        let choices: &mut dyn Choices = &mut self.choices();
        for _ in 0..self.affordable((self.effort / 2).min(4000)) {
            if self.steps > before || self.is_stopped() {
                break;
            }
            let test = choices.below(self.best.len());
            self.leap(test, choices);
        }
    }

    /// A smaller test drawn afresh, or this one with a cut and a few values changed at random.
    fn leap(&mut self, test: usize, choices: &mut dyn Choices) {
        let format = self.format;
        if choices.one_in(3) {
            let aim = Aim::capped(format.size(&self.best[test]));
            format.generate(&aim, choices).map(|case| self.replace(test, case));
            return;
        }
        let axes = format.axes(&self.best[test], 8);
        let axis = (!axes.is_empty() && !choices.one_in(4)).then(|| choices.pick(&axes));
        self.edit(test, axis.map_or(0, |axis| axis.var), |case| {
            let spots = format.all_spots(case);
            for _ in (0..=choices.below(3)).filter(|_| !spots.is_empty()) {
                let spot = choices.pick(&spots);
                let like = format.offset(case, choices.pick(&spots)).unsigned_abs() as u64;
                format.set_offset(case, spot, choices.up_to(like.saturating_add(2)).into());
            }
            if let Some(axis) = axis.filter(|axis| axis.extent(case) > 0) {
                let start = choices.below(axis.extent(case));
                let count = 1 + choices.spread((axis.extent(case) - start - 1) as u64) as usize;
                format.cut(case, axis, start..start + count, choices.pick(&format.cuts(axis)));
            }
        });
    }
}
