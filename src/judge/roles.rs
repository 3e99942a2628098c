//! Which of a problem's oracles have a part to play, given what judges its outputs.

use super::Error;
use crate::problem::{Check, Hooks, Judging};
use crate::program::Style;

pub(super) struct Roles {
    pub is_interactive: bool,
    /// Whether any input can be judged with no oracle.
    pub needs_no_answer: bool,
    pub asks_search: bool,
    /// The reference and `trusted`, where they are programs.
    pub asks_programs: bool,
}

impl Roles {
    /// A program that is named goes before a hook with the same job.
    pub fn of(
        judging: &Judging,
        hooks: Option<&Hooks>,
        has_search: bool,
        has_program: bool,
    ) -> Result<Roles, Error> {
        let check = hooks.and_then(|hooks| hooks.check).filter(|_| judging.checker.is_none());
        let is_bound_to_search = has_search && hooks.is_some_and(|hooks| hooks.asks_search);
        let has_interact = hooks.is_some_and(|hooks| hooks.has_interact);
        let refuse = |message: &str| Err(Error::Usage(message.to_owned()));
        if judging.files.is_some() && (judging.interactor.is_some() || has_interact) {
            refuse("an interactive program talks on its standard streams; drop --files")
        } else if judging.interactor.is_some() && judging.style == Some(Style::Cms) {
            refuse(
                "CMS's managers are not supported; an interactor is in testlib's style or Kattis's",
            )
        } else if judging.interactor.is_some() {
            let has_checker = judging.checker.is_some() || check.is_some();
            if has_checker && judging.style == Some(Style::Kattis) {
                return refuse("a Kattis interactor is the output validator too; drop the checker");
            }
            let asks_programs = has_program && has_checker && check != Some(Check::Alone);
            let needs_no_answer = !asks_programs;
            Ok(Roles { is_interactive: true, needs_no_answer, asks_search: false, asks_programs })
        } else if has_interact && judging.checker.is_some() {
            refuse("`interact` in the rules leaves no output for a checker; drop one of them")
        } else {
            let stands_alone = has_interact || check == Some(Check::Alone);
            Ok(Roles {
                is_interactive: has_interact,
                needs_no_answer: stands_alone && !is_bound_to_search,
                asks_search: true,
                asks_programs: !has_interact,
            })
        }
    }
}
