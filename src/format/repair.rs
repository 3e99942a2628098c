//! The valid test nearest to one that an edit has broken.

use arbitrary::Unstructured;

use super::case::Case;
use super::deadline::is_late;
use super::draft::Draft;
use super::model::Format;
use super::place::Place;

impl Format {
    /// The others give way to column `first`: values move into range, and lists are cut short.
    pub(super) fn repair(&self, case: Case, first: usize) -> Option<Case> {
        if is_late() {
            return None;
        }
        if self.allows_test_in_time(&case)
            && (self.has_tests || self.allows_totals(std::slice::from_ref(&case)))
        {
            return Some(case);
        }
        let (mut draft, mut scalars) = (Draft::new(self), self.scalars());
        scalars.sort_by_key(|var| (*var != first, !self.vars[*var].is_length));
        for var in scalars {
            draft.fix_near(var, case.values[var].int().into())?;
        }
        // Repair may pad a list a little, but must not blow a test up.
        (self.least_bulk(&draft.slots) <= 2 * case.bulk() + 1024).then_some(())?;
        let most_cells = (2 * case.bulk() + 1024) as usize;
        let (mut old, mut sequences) = (case.values, draft.sequences());
        // Whatever is a tag or a length stays ahead of what it shapes.
        let is_shaping =
            |var: usize| self.vars[var].is_length || self.vars[var].kind.words().is_some();
        let goes_first = |var: usize| var == first && self.vars[var].kind.traits().are_independent;
        sequences.sort_by_key(|var| {
            (self.vars[*var].rank(), !is_shaping(*var), is_shaping(*var) || !goes_first(*var))
        });
        for var in sequences {
            if !draft.is_filled(var) {
                (draft.groups(var)?.iter().map(|(_, length)| length).sum::<usize>() <= most_cells)
                    .then_some(())?;
                if let Some(rows) = draft.rows_to_separate(var) {
                    let mut target =
                        |column: usize, place: Place, _| old[column].number(place).into();
                    for (column, value) in draft.distinct_rows(rows, &mut target)? {
                        old[column] = value;
                    }
                }
                self.vars[var].kind.repair(&mut draft, var, &old)?;
            }
            // With no bytes, every choice is the first.
            draft.meet_counts(var, &mut Unstructured::new(&[]))?;
        }
        draft.finish()
    }
}
