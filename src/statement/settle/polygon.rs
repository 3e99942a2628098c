//! Rows of two coordinates, as a convex polygon.

use super::{Settling, tests};
use crate::statement::sketch::Row;

impl Settling<'_> {
    /// The first such rows that are one in the samples.
    pub(super) fn guess_polygon(&mut self) {
        let before = self.sketch.clone();
        let has_one = |row: &Row| matches!(row, Row::Whole(text, _) if text.contains("polygon("));
        if before.rows.iter().any(has_one) {
            return;
        }
        for (at, row) in before.rows.iter().enumerate() {
            let (Row::Repeat(count, _), &[x, y]) = (row, &row.variables()[..]) else { continue };
            let (x, y) = (before.name(x), before.name(y));
            let whole = format!("corners = polygon({count}, {x} {y}, convex)");
            self.sketch.rows[at] = Row::Whole(whole, row.variables());
            if tests(&self.sketch, &self.sketch.constraint_texts(), self.samples).is_some() {
                let guess = format!("the rows of {x} and {y} are a strictly convex polygon");
                return self.assumed.push(guess);
            }
            self.sketch.rows[at] = row.clone();
        }
    }
}
