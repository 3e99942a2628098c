//! All that `check` or `interact` works on in one test.

use super::chooser::Chooser;
use super::follower::Follower;
use super::functions::Source;
use super::rehearsal::Rehearsal;
use super::tokens::Tokens;
use crate::format::Case;
use crate::problem::Then;

pub struct Stage {
    pub case: Case,
    /// The subject's.
    pub(super) output: Tokens,
    pub(super) expected: Option<Tokens>,
    /// Only in `interact`.
    pub(super) chooser: Option<Chooser>,
    pub(super) follower: Option<Follower>,
    /// Set where the game is only played to see what some choices would lead to.
    pub(super) rehearsal: Option<Rehearsal>,
}

impl Stage {
    pub(super) fn for_check(case: &Case, output: Tokens, expected: Option<Tokens>) -> Stage {
        let case = case.clone();
        Stage { case, output, expected, chooser: None, follower: None, rehearsal: None }
    }

    pub(super) fn for_interact(
        case: &Case,
        player: Tokens,
        chooser: Chooser,
        follower: Option<Follower>,
    ) -> Stage {
        Stage { chooser: Some(chooser), follower, ..Stage::for_check(case, player, None) }
    }

    /// The game so far without the subject, and then these choices.
    pub(super) fn replay(&self, more: &[u64]) -> Option<Stage> {
        let given = [&self.chooser.as_ref()?.picked(), more].concat();
        let chooser = Chooser::new(given, Then::First, 0);
        Some(Stage::for_interact(&self.case, self.output.record()?, chooser, None))
    }

    /// What the hook's parameters after the case are.
    pub fn sources(&self) -> &'static [Source] {
        match (&self.chooser, &self.expected) {
            (Some(_), _) => &[Source::Player],
            (None, Some(_)) => &[Source::Output, Source::Expected],
            (None, None) => &[Source::Output],
        }
    }
}
