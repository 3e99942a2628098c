//! Refusing values that cannot stand in one comparison.

use std::ops::Range;

use super::number::division_of_reals;
use super::pair::without_letters;
use super::{IN_CODE, Resolver};
use crate::format::expr::Expr;
use crate::format::model::{Presence, Role};
use crate::format::syntax::Parsed;
use crate::text::Diagnostic;

impl Resolver<'_> {
    /// What the comparison at hand has gathered, and that cannot go together.
    pub fn check_frame(&self, exprs: &[&Expr], span: Range<usize>) -> Parsed<()> {
        if let Some(division) = self.frame.division.as_ref().filter(|_| self.frame.has_real) {
            return Err(division_of_reals(division));
        }
        let is_outside = |letter| self.frame.letters.contains(letter);
        if self.frame.tallied.iter().any(is_outside) && !self.frame.tallied.iter().all(is_outside) {
            let message = "two subscripts go over all cells, and not over one row or column";
            let help = format!("for each row, write `count(g[i], \"#\")`; for a column, {IN_CODE}");
            return Err(Diagnostic::new(message, span).help(help));
        }
        let has_pairs =
            self.frame.depth().is_none() && self.frame.letters.windows(2).any(|it| it[0] != it[1]);
        let mut slots = exprs.iter().flat_map(|expr| without_letters(expr).slots());
        if has_pairs && slots.any(|slot| self.format.vars[slot].is_element()) {
            let message = "a comparison over all pairs cannot name neighbours or single elements";
            return Err(Diagnostic::new(message, span).help(IN_CODE));
        }
        Ok(())
    }

    pub fn check_file_slots(&self, slots: &[usize], span: Range<usize>) -> Parsed<()> {
        let format = &*self.format;
        let is_mixed = match format.has_tests {
            true => slots.iter().any(|slot| !format.is_file_slot(*slot)),
            false => format.lead_of(slots).is_some(),
        };
        if is_mixed && slots.iter().any(|slot| format.is_file_slot(*slot)) {
            let message =
                "this compares a total of the whole file with a value that varies within it";
            let help = "compare it with a constant, as in `sum(n) <= 2*10^5`; the sum within one test is `total(a)`";
            return Err(Diagnostic::new(message, span).help(help));
        }
        Ok(())
    }

    /// Lists that meet in one expression are read in step, so they must be equally long.
    pub fn check_alignment(&self, slots: &[usize], span: Range<usize>) -> Parsed<()> {
        let vars = || slots.iter().map(|slot| &self.format.vars[*slot]);
        let lead = self.format.lead_of(slots).map(|lead| &self.format.vars[lead]);
        let rank = lead.map_or(0, |lead| lead.rank());
        if let Some(index) =
            vars().find(|var| matches!(var.role, Role::Index(level) if level.unwrap_or(0) >= rank))
        {
            let help = "`i` is the index in a list or a `repeat`, as in `1 <= p <= i`";
            return Err(Diagnostic::new(format!("`{}` has no list to go with", index.name), span)
                .help(help));
        }
        if let Some((var, lead)) = lead.and_then(|lead| {
            Some((vars().find(|var| !lead.lengths.starts_with(&var.lengths))?, lead))
        }) {
            let help = "lists are compared element by element; for every pair, write `a_i != b_j`";
            return Err(Diagnostic::new(
                format!("`{}` and `{}` differ in length", var.name, lead.name),
                span,
            )
            .help(help));
        }
        self.check_presence(slots, span)
    }

    pub fn check_presence(&self, slots: &[usize], span: Range<usize>) -> Parsed<()> {
        let shared =
            slots.iter().map(|slot| self.format.vars[*slot].presence).fold(None, Presence::both);
        if shared.is_some_and(|presence| presence.kinds == 0) {
            let help =
                "a constraint holds within a row; for every pair of rows, write `x_i != y_j`";
            return Err(Diagnostic::new("no kind of row has all of these names", span).help(help));
        }
        Ok(())
    }
}
