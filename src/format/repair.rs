//! The valid test nearest to one that an edit has broken.

use super::case::{Case, Value};
use super::deadline::{in_time, is_late, sort_in_time, until_late};
use super::draft::Draft;
use super::generate::numbers_near;
use super::model::{Format, Kind, Place};

impl Value {
    pub(super) fn number_if_any(&self, row: usize, column: usize) -> Option<i64> {
        let within = match self {
            Value::Lists(rows) => rows.get(row).is_some_and(|row| column < row.len()),
            _ => row < self.count(),
        };
        within.then(|| self.number(row, column))
    }

    /// A string's or a grid's rows; none for anything else.
    pub(super) fn rows(&self) -> &[String] {
        match self {
            Value::Text(text) => std::slice::from_ref(text),
            Value::Texts(rows) => rows,
            _ => &[],
        }
    }

    pub(super) fn rows_mut(&mut self) -> &mut [String] {
        match self {
            Value::Text(text) => std::slice::from_mut(text),
            Value::Texts(rows) => rows,
            _ => &mut [],
        }
    }
}

impl Format {
    /// The others give way to variable `first`: values move into range, and lists are cut short.
    pub(super) fn repair(&self, case: Case, first: usize) -> Option<Case> {
        if is_late() {
            return None;
        }
        if self.allows_test_in_time(&case)
            && (self.tests.is_some() || self.allows_totals(std::slice::from_ref(&case)))
        {
            return Some(case);
        }
        let mut draft = Draft::new(self);
        let mut scalars: Vec<usize> =
            (0..self.vars.len()).filter(|var| self.vars[*var].is_scalar()).collect();
        scalars.sort_by_key(|var| (*var != first, !self.vars[*var].is_length));
        for var in scalars {
            draft.fix_near(var, case.values[var].number(0, 0).into())?;
        }
        // Repair may pad a list a little, but must not blow a test up.
        (self.least_bulk(&draft.slots) <= 2 * case.bulk() + 1024).then_some(())?;
        let mut sequences = draft.sequences();
        sequences.sort_by_key(|var| (self.vars[*var].rank(), *var != first));
        for var in sequences {
            self.repair_sequence(&mut draft, var, &case.values[var])?;
        }
        draft.finish()
    }

    fn repair_sequence(&self, draft: &mut Draft, var: usize, old: &Value) -> Option<()> {
        let of = &self.vars[var];
        let target =
            |place: Place| old.number_if_any(place.row, place.column).unwrap_or(self.origin(var));
        let lists = if of.is_permutation() {
            let list = |(row, length)| {
                ranks((0..length).map(|at| target(Place::in_list(row, at))).collect())
            };
            draft.lists(var)?.into_iter().map(list).collect::<Option<_>>()?
        } else if of.has_numbers() && of.rank() > 0 {
            numbers_near(draft, var, None, None, &mut |place, _| target(place).into())?
        } else {
            Vec::new()
        };
        match (&of.kind, old) {
            (Kind::Text { letters, .. } | Kind::Grid { letters, .. }, _) => {
                let resized = |(row, width): (usize, usize)| {
                    let mut text = old.rows().get(row).cloned().unwrap_or_default().into_bytes();
                    text.resize(width, letters[0]);
                    in_time().map(|()| text)
                };
                let rows = draft
                    .widths(var, lists.first())?
                    .into_iter()
                    .enumerate()
                    .map(resized)
                    .collect::<Option<_>>()?;
                draft.fill_letters(var, rows);
            }
            (Kind::Graph(_), Value::Edges(edges)) => {
                let ends =
                    edges.iter().take(draft.count(var)?).map(|edge| (edge.from, edge.to)).collect();
                draft.fill_edges(var, ends, lists.first().map_or(&[], Vec::as_slice));
            }
            _ => draft.fill_numbers(var, lists),
        }
        Some(())
    }
}

/// 1 to n, in the order of the values.
fn ranks(mut values: Vec<i64>) -> Option<Vec<i64>> {
    let mut order: Vec<(i64, usize)> = values.iter().copied().zip(0..).collect();
    sort_in_time(&mut order)?;
    for (rank, (_, at)) in (1..).zip(until_late(order)) {
        values[at] = rank;
    }
    in_time().map(|()| values)
}
