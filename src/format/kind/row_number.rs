//! The `i` of `repeat n: a[n-i]`: a column that numbers the rows, and has no token in the input.

use super::{Kind, Traits};
use crate::format::case::{Case, Value};
use crate::format::expr::{Expr, Relation};
use crate::format::generate::Patterns;
use crate::format::model::{Format, Reason};
use crate::format::place::Place;
use crate::format::read::{Read, Reader};
use crate::format::shrink::Cutting;

#[derive(Debug)]
pub(in crate::format) struct RowNumber;

impl Kind for RowNumber {
    fn traits(&self) -> Traits {
        Traits { are_editable: false, have_weight: false, ..Traits::SYMBOLS }
    }

    fn is_row_number(&self) -> bool {
        true
    }

    fn require(&self, format: &mut Format, var: usize) {
        let why = Reason::Structure("rows are numbered in order".to_owned());
        format.require(Expr::Slot(var), Relation::Equal, Expr::Slot(format.index_slot()), why);
    }

    fn read(&self, _reader: &mut Reader, _var: usize, place: Place) -> Read<Value> {
        Ok(Value::Int(place.last() as i64 + 1))
    }

    fn spell(&self, _number: i64, _out: &mut String) {}

    fn shapes(&self, _format: &Format, _var: usize) -> Vec<(String, Patterns)> {
        Vec::new()
    }

    /// Later rows move up, so that each of a triangle loses just the column of the row that goes.
    fn cut(&self, format: &Format, case: &mut Case, var: usize, cutting: &Cutting) {
        let of = &format.vars[var];
        for group in cutting.groups(case, var, &of.lengths[of.rank() - 1]) {
            let old = case.values[var].numbers_at(group).len();
            let new = format.extent(var, &case.values, group).unwrap_or(old).min(old);
            for place in group.children(old).skip(cutting.range(old, new).end) {
                case.values[var].set(place, (place.last() + 1 + new - old) as i64);
            }
        }
    }
}
