//! Lists of numbers as near to their targets as ranges, order, distinctness and sums allow.

use super::numbers::Numbers;
use crate::format::allowed::Allowed;
use crate::format::case::Value;
use crate::format::deadline::{in_time, sort_in_time, until_late};
use crate::format::draft::Draft;
use crate::format::expr::{HUGE, Span};
use crate::format::model::Place;
use crate::format::taken::Direction;

/// A number, with the range that it may still move in.
#[derive(Clone, Copy)]
struct Entry {
    value: i128,
    span: Span,
}

/// The variable's lists. `most` caps the sum of all their numbers. Repair has no `pattern`.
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
    if pattern.is_some() {
        let first_place = Place::in_list(lists.first().and_then(|(row, _)| *row), 0);
        let has_first = lists.first().is_some_and(|(_, length)| *length > 0);
        let mut draw = |span: Span| match has_first {
            true => span.nearest(target(first_place, span)),
            false => span.lo + (span.hi - span.lo) / 2,
        };
        for pair in &format.pairs {
            pair.leave_room(draft, var, &mut allowed, &mut draw)?;
        }
    }
    let order = match pattern {
        _ if sorted => Some(Direction::Up),
        Some(Numbers::Ascending) => Some(Direction::Up),
        Some(Numbers::Descending) => Some(Direction::Down),
        _ => None,
    };
    let mut entries: Vec<Entry> = Vec::new();
    for &(row, length) in &lists {
        let first = entries.len();
        for at in 0..length {
            in_time()?;
            let place = Place::in_list(row, at);
            let span = Some(allowed.span(&draft.values, place)).filter(|span| !span.is_empty())?;
            entries.push(Entry { value: allowed.nearest(span, target(place, span))?, span });
        }
        let mut list = List {
            entries: &mut entries[first..],
            row,
            allowed: &mut allowed,
            values: &draft.values,
        };
        list.arrange(sorted, distinct, order)?;
    }
    if let Some(most) = most {
        fit(&mut entries, Span::new(-HUGE, most))?;
    }
    if let Some(slot) = format.own_sum(var) {
        let total = fit(&mut entries, draft.slots[slot])?;
        draft.restrict(slot, Span::point(total));
    }
    let mut values = until_late(entries).map(|entry| Span::I64.nearest(entry.value) as i64);
    let lists =
        lists.into_iter().map(|(_, length)| values.by_ref().take(length).collect()).collect();
    in_time().map(|()| lists)
}

/// One list whose numbers are each allowed at their place, but may collide or be out of order.
struct List<'a, 'format> {
    entries: &'a mut [Entry],
    row: Option<usize>,
    allowed: &'a mut Allowed<'format>,
    values: &'a [Value],
}

impl List<'_, '_> {
    /// `order` is a wish, unless the list has to be `sorted`.
    fn arrange(&mut self, sorted: bool, distinct: bool, order: Option<Direction>) -> Option<()> {
        if self.allowed.varies {
            return match (sorted, distinct) {
                (true, _) => self.sort_within_ranges(i128::from(distinct)),
                (false, true) => self.settle_collisions(),
                (false, false) => Some(()),
            };
        }
        let has_gaps = self.allowed.has_gaps();
        if distinct && has_gaps {
            self.settle_collisions()?;
        }
        if let Some(direction) = order {
            sort(self.entries, direction)?;
        }
        if distinct && !has_gaps {
            separate(self.entries)?;
        }
        Some(())
    }

    fn move_to(&mut self, at: usize) {
        if self.allowed.has_gaps() {
            self.allowed.span(self.values, Place::in_list(self.row, at));
        }
    }

    /// Each number is at least `step` above the one before it, and leaves room for those after it.
    fn sort_within_ranges(&mut self, step: i128) -> Option<()> {
        sort(self.entries, Direction::Up)?;
        let mut most = HUGE;
        for at in (0..self.entries.len()).rev() {
            in_time()?;
            self.move_to(at);
            let span = &mut self.entries[at].span;
            span.hi = self.allowed.first(span.meet(Span::new(-HUGE, most)), Direction::Down)?;
            most = span.hi - step;
        }
        let mut least = -HUGE;
        for at in 0..self.entries.len() {
            in_time()?;
            self.move_to(at);
            let entry = &mut self.entries[at];
            entry.value =
                self.allowed.nearest(entry.span.meet(Span::new(least, HUGE)), entry.value)?;
            least = entry.value + step;
        }
        Some(())
    }

    /// Makes the numbers distinct. Where ranges lie within one another, the narrowest can choose
    /// first and freely. Where that fails, the range that ends first takes its lowest free number,
    /// which succeeds if anything does.
    fn settle_collisions(&mut self) -> Option<()> {
        let near = |allowed: &mut Allowed, entry: Entry| allowed.nearest(entry.span, entry.value);
        let lowest = |allowed: &mut Allowed, entry: Entry| allowed.first(entry.span, Direction::Up);
        self.take_in_turn(Span::count, near).or_else(|| self.take_in_turn(|span| span.hi, lowest))
    }

    fn take_in_turn(
        &mut self,
        turn: impl Fn(Span) -> i128,
        choose: impl Fn(&mut Allowed, Entry) -> Option<i128>,
    ) -> Option<()> {
        // The next row may have the same numbers again.
        let mut allowed = self.allowed.clone();
        for at in order_by(self.entries, |entry| turn(entry.span))? {
            in_time()?;
            allowed.span(self.values, Place::in_list(self.row, at));
            let value = choose(&mut allowed, self.entries[at])?;
            allowed.taken.insert(Span::point(value));
            self.entries[at].value = value;
        }
        Some(())
    }
}

/// Sorts the values, and leaves each place its range.
fn sort(entries: &mut [Entry], direction: Direction) -> Option<()> {
    let mut values: Vec<i128> = until_late(&*entries).map(|entry| entry.value).collect();
    sort_in_time(&mut values)?;
    if direction == Direction::Down {
        values.reverse();
    }
    until_late(entries).zip(values).for_each(|(entry, value)| entry.value = value);
    in_time()
}

/// The entries' indices, from the least key up.
fn order_by(entries: &[Entry], key: impl Fn(&Entry) -> i128) -> Option<Vec<usize>> {
    let mut keyed: Vec<(i128, usize)> = until_late(entries).map(key).zip(0..).collect();
    sort_in_time(&mut keyed)?;
    in_time().map(|()| keyed.into_iter().map(|(_, at)| at).collect())
}

/// Moves equal values apart, keeping their order, and leaves each the range that its rank allows.
fn separate(entries: &mut [Entry]) -> Option<()> {
    let (last, mut previous) = (entries.len() as i128 - 1, -HUGE);
    for (rank, at) in (0..).zip(order_by(entries, |entry| entry.value)?) {
        in_time()?;
        let entry = &mut entries[at];
        entry.span = Span::new(entry.span.lo + rank, entry.span.hi - (last - rank));
        entry.value = entry.span.nearest(entry.value.max(previous + 1));
        previous = entry.value;
    }
    Some(())
}

/// Scales the values so that their sum just reaches `allowed`, and returns that sum.
fn fit(entries: &mut [Entry], allowed: Span) -> Option<i128> {
    let sum = |entries: &[Entry]| entries.iter().map(|entry| entry.value).sum::<i128>();
    let total = sum(entries);
    let goal = allowed.nearest(total);
    if goal == total {
        return Some(total);
    }
    let mut order = order_by(entries, |entry| entry.value)?;
    let end = |entry: &Entry| if goal < total { entry.span.lo } else { entry.span.hi };
    let slack = total - entries.iter().map(end).sum::<i128>();
    if slack == 0 {
        return Some(total);
    }
    // Rounding leaves each value a little too near its end; the loop below hands the rest back.
    let kept = ((slack + goal - total) as f64 / slack as f64 * (1.0 - 1e-15)).max(0.0);
    let before: Vec<i128> = entries.iter().map(|entry| entry.value).collect();
    until_late(&mut *entries).for_each(|entry| {
        entry.value = end(entry) + ((entry.value - end(entry)) as f64 * kept) as i128
    });
    if goal < total {
        order.reverse();
    }
    let mut rest = goal - sum(entries);
    for evenly in [true, false] {
        for (done, &at) in order.iter().enumerate() {
            in_time()?;
            let left = if evenly { (order.len() - done) as i128 } else { 1 };
            let room = before[at] - entries[at].value;
            let share = rest.signum() * ((rest.abs() + left - 1) / left);
            let step = share.clamp(room.min(0), room.max(0));
            entries[at].value += step;
            rest -= step;
        }
    }
    Some(goal - rest)
}
