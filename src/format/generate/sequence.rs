//! Lists of numbers as near to their targets as ranges, order, distinctness and sums allow.

use foldhash::{HashSet, HashSetExt};

use super::numbers::Numbers;
use crate::format::deadline::in_time;
use crate::format::draft::Draft;
use crate::format::expr::{HUGE, Span};
use crate::format::model::Place;

/// A number, with the range that it may still move in.
#[derive(Clone, Copy)]
struct Entry {
    value: i128,
    span: Span,
}

/// The variable's lists. `most` caps the sum of all their numbers.
pub(in crate::format) fn numbers_near(
    draft: &mut Draft,
    var: usize,
    most: Option<i128>,
    pattern: Option<Numbers>,
    target: &mut dyn FnMut(Place, Span) -> i128,
) -> Option<Vec<Vec<i64>>> {
    let format = draft.format;
    let (of, lists) = (&format.vars[var], draft.lists(var)?);
    let (sorted, distinct) = (of.sorted.is_some(), of.distinct.is_some());
    let mut allowed = draft.allowed(var);
    let mut entries: Vec<Entry> = Vec::new();
    for &(row, length) in &lists {
        let first = entries.len();
        let mut used = HashSet::new();
        // Where ranges differ from place to place, values cannot be reordered afterwards.
        let fixed_order = allowed.varies;
        for at in 0..length {
            in_time()?;
            let place = Place::in_list(row, at);
            let mut span = allowed.span(&draft.values, place);
            if let Some(previous) = entries[first..].last().filter(|_| sorted && fixed_order) {
                span.lo = span.lo.max(previous.value + i128::from(distinct));
            }
            if span.is_empty() {
                return None;
            }
            let mut value = i128::from(allowed.nearest(span, target(place, span))?);
            if distinct && fixed_order {
                let around = (0..64).flat_map(|step| [value + step, value - step, span.hi - step]);
                value = around
                    .into_iter()
                    .find(|value| span.contains(*value) && used.insert(*value))?;
            }
            entries.push(Entry { value, span });
        }
        let list = &mut entries[first..];
        if !fixed_order {
            match pattern {
                _ if sorted => list.sort_by_key(|entry| entry.value),
                Some(Numbers::Ascending) => list.sort_by_key(|entry| entry.value),
                Some(Numbers::Descending) => list.sort_by_key(|entry| -entry.value),
                _ => {}
            }
            if distinct {
                separate(list);
            }
        }
    }
    if let Some(most) = most {
        fit(&mut entries, Span::new(-HUGE, most));
    }
    if let Some(slot) = format.own_sum(var) {
        let total = fit(&mut entries, draft.slots[slot]);
        draft.restrict(slot, Span::point(total));
    }
    let mut values = entries.into_iter().map(|entry| Span::I64.nearest(entry.value) as i64);
    Some(lists.into_iter().map(|(_, length)| values.by_ref().take(length).collect()).collect())
}

fn ascending(entries: &[Entry]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..entries.len()).collect();
    order.sort_by_key(|at| entries[*at].value);
    order
}

/// Moves equal values apart, keeping their order, and leaves each the range that its rank allows.
fn separate(entries: &mut [Entry]) {
    let (last, mut previous) = (entries.len() as i128 - 1, -HUGE);
    for (rank, at) in (0..).zip(ascending(entries)) {
        let entry = &mut entries[at];
        entry.span = Span::new(entry.span.lo + rank, entry.span.hi - (last - rank));
        entry.value = entry.span.nearest(entry.value.max(previous + 1));
        previous = entry.value;
    }
}

/// Scales the values so that their sum just reaches `allowed`, and returns that sum.
fn fit(entries: &mut [Entry], allowed: Span) -> i128 {
    let sum = |entries: &[Entry]| entries.iter().map(|entry| entry.value).sum::<i128>();
    let total = sum(entries);
    let goal = allowed.nearest(total);
    if goal == total {
        return total;
    }
    let mut order = ascending(entries);
    let end = |entry: &Entry| if goal < total { entry.span.lo } else { entry.span.hi };
    let slack = total - entries.iter().map(end).sum::<i128>();
    if slack == 0 {
        return total;
    }
    // Rounding leaves each value a little too near its end; the loop below hands the rest back.
    let kept = ((slack + goal - total) as f64 / slack as f64 * (1.0 - 1e-15)).max(0.0);
    let before: Vec<i128> = entries.iter().map(|entry| entry.value).collect();
    entries.iter_mut().for_each(|entry| {
        entry.value = end(entry) + ((entry.value - end(entry)) as f64 * kept) as i128
    });
    if goal < total {
        order.reverse();
    }
    let mut rest = goal - sum(entries);
    for evenly in [true, false] {
        for (done, &at) in order.iter().enumerate() {
            let left = if evenly { (order.len() - done) as i128 } else { 1 };
            let room = before[at] - entries[at].value;
            let share = rest.signum() * ((rest.abs() + left - 1) / left);
            let step = share.clamp(room.min(0), room.max(0));
            entries[at].value += step;
            rest -= step;
        }
    }
    goal - rest
}
