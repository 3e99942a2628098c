//! Shrinking through the generator's draws, where there is no format.

use super::Suspect;
use super::shrink::Shrinker;
use crate::draws::{self, Printed, Script, Trier};
use crate::format::{self, PassStatistics, Reply};
use crate::judge::{Input, Jury};

/// The suspect's input with all of its draws, if running the generator again gives the same.
pub(super) fn draws_of(jury: &mut Jury, suspect: &Suspect) -> Option<Printed> {
    let script = suspect.origin.script.clone()?.recording_all();
    let (input, drawn) = jury.generate_by(&script).ok()??;
    let is_usable =
        drawn.is_whole && !drawn.draws.is_empty() && input.text() == suspect.input.text();
    is_usable.then(|| Printed { text: input.text().to_vec(), drawn })
}

impl Shrinker<'_, '_> {
    pub fn descend_by_draws(&mut self) -> Vec<PassStatistics> {
        match draws_of(&mut self.judge.jury, &self.confirmed) {
            Some(first) => draws::shrink(first, self.effort(), self),
            None => Vec::new(),
        }
    }
}

impl Trier for Shrinker<'_, '_> {
    fn generate(&mut self, script: &Script) -> Option<Printed> {
        match self.judge.jury.generate_by(script) {
            Ok(made) => made.map(|(input, drawn)| Printed { text: input.text().to_vec(), drawn }),
            Err(error) if error.is_stop() => None,
            Err(error) => {
                self.pass_over(&error);
                None
            }
        }
    }

    fn judge(&mut self, printed: &Printed) -> Reply {
        let script = Script::replaying(printed.drawn.seed, &printed.drawn.draws);
        self.reply(Input::printed(&printed.text), Some(script))
    }

    fn is_stopped(&self) -> bool {
        format::is_late()
    }
}
