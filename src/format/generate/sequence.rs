//! Lists of numbers as near to their targets as ranges, order, distinctness and sums allow.

use super::numbers::Numbers;
use crate::format::allowed::Allowed;
use crate::format::case::Value;
use crate::format::deadline::{in_time, sort_in_time, until_late};
use crate::format::draft::Draft;
use crate::format::expr::{Expr, HUGE, Relation, Span};
use crate::format::model::{Condition, Method, Reason};
use crate::format::place::Place;
use crate::format::taken::Direction;

/// When the last numbers of a distinct list have nowhere to go, so many others are asked to swap.
const MOST_SWAPS: usize = 64;

/// A number, with the range that it may still move in.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub value: i128,
    span: Span,
    /// The index of its list, and its own within that. A whole place would take twice the memory.
    group: u32,
    at: u32,
}

impl Entry {
    pub fn new(value: i128, span: Span, group: usize, place: Place) -> Entry {
        Entry { value, span, group: group as u32, at: place.last() as u32 }
    }

    fn place(&self, groups: &[(Place, usize)]) -> Place {
        groups[self.group as usize].0.child(self.at as usize)
    }
}

/// What is asked of a column that is being drawn, and not of one that is being mended.
#[derive(Default, Clone, Copy)]
pub(super) struct Wish {
    pub pattern: Option<Numbers>,
    /// Caps the sum of all its numbers.
    pub most: Option<i128>,
}

impl Draft<'_> {
    /// Fills a column with the allowed numbers or letters that are nearest to these.
    pub(in crate::format) fn fill_near(&mut self, var: usize, near: &Value) -> Option<()> {
        let origin = self.format.origin(var);
        fill_numbers(self, var, Wish::default(), &mut |place, _| {
            near.get(place).unwrap_or(origin).into()
        })
    }
}

pub(super) fn fill_numbers(
    draft: &mut Draft,
    var: usize,
    wish: Wish,
    target: &mut dyn FnMut(Place, Span) -> i128,
) -> Option<()> {
    let (format, groups) = (draft.format, draft.groups(var)?);
    let of = &format.vars[var];
    let mut allowed = draft.allowed(var);
    draft.values[var] = format.blank(var, &draft.values)?;
    let mut shares = Vec::new();
    if wish.pattern.is_some() {
        let first = format.places(var, &draft.values).next();
        let mut draw = |span: Span| {
            first.map_or(span.lo + (span.hi - span.lo) / 2, |first| {
                span.nearest(target(first, span))
            })
        };
        for pair in &format.pairs {
            pair.leave_room(draft, var, &mut allowed, &mut draw)?;
        }
        shares = Share::all(draft, var);
    }
    let order = match wish.pattern {
        _ if of.order.is_some() => of.order.map(|order| order.direction),
        Some(Numbers::Ascending) => Some(Direction::Up),
        Some(Numbers::Descending) => Some(Direction::Down),
        _ => None,
    };
    // Numbers that depend on their neighbours are final as soon as they are chosen.
    let is_stepwise = allowed.looks_back() && of.order.is_none();
    let taken = allowed.taken.clone();
    let mut entries: Vec<Entry> = Vec::new();
    for (index, &(group, length)) in groups.iter().enumerate() {
        if is_stepwise && of.distinct.is_some_and(|distinct| distinct.depth == group.depth()) {
            allowed.taken.clone_from(&taken);
        }
        for place in group.children(length) {
            in_time()?;
            if !format.is_present(var, &draft.values, place) {
                continue;
            }
            let mut span =
                Some(allowed.span(&draft.values, place)).filter(|span| !span.is_empty())?;
            span = shares.iter_mut().fold(span, |span, share| share.narrow(draft, place, span));
            let value = allowed.nearest(span, target(place, span))?;
            shares.iter_mut().for_each(|share| share.spend(value));
            if allowed.varies {
                draft.values[var].set(place, value as i64);
            }
            if is_stepwise && of.distinct.is_some() {
                allowed.taken.insert(Span::point(value));
            }
            entries.push(Entry::new(value, span, index, place));
        }
    }
    let within = |depth: usize| {
        let groups = &groups;
        move |a: &Entry, b: &Entry| {
            a.group == b.group
                || groups[a.group as usize].0.prefix(depth)
                    == groups[b.group as usize].0.prefix(depth)
        }
    };
    let (inner, values) = (of.rank() - 1, &draft.values);
    if let Some(distinct) = of.distinct.filter(|distinct| distinct.depth < inner && !is_stepwise) {
        for entries in entries.chunk_by_mut(within(distinct.depth)) {
            List { entries, groups: &groups, allowed: &mut allowed, values }
                .arrange(false, true, None)?;
        }
    }
    let is_distinct = of.distinct.is_some_and(|distinct| distinct.depth == inner);
    for entries in entries.chunk_by_mut(within(inner)).filter(|_| !is_stepwise) {
        List { entries, groups: &groups, allowed: &mut allowed, values }.arrange(
            of.order.is_some(),
            is_distinct,
            order,
        )?;
    }
    if let Some(most) = wish.most {
        fit(&mut entries, Span::new(-HUGE, most))?;
    }
    let is_own = |slot: &usize| {
        format.vars[*slot].summed().is_some_and(|summed| summed.term == Expr::Slot(var))
    };
    // Sums over the file come last, since each test of it may have a total of its own.
    let mut totals: Vec<usize> = (format.stored..format.vars.len()).filter(is_own).collect();
    totals.sort_by_key(|slot| format.is_file_slot(*slot));
    for &slot in &totals {
        let (rank, mut goals) = (format.vars[slot].rank(), draft.allowed(slot));
        for sum in totals.iter().filter(|sum| rank == 0 && format.vars[**sum].rank() == 0) {
            goals.restrict(draft.slots[*sum]);
        }
        for entries in entries.chunk_by_mut(within(rank)) {
            let span = goals.span(&draft.values, entries[0].place(&groups).prefix(rank));
            let goal = goals.nearest(span, entries.iter().map(|entry| entry.value).sum())?;
            fit(entries, Span::point(goal))?;
        }
        if format.is_file_slot(slot) {
            draft
                .restrict(slot, Span::point(entries.iter().map(|entry| entry.value).sum::<i128>()));
        }
    }
    let mut value = draft.take(var);
    until_late(&entries)
        .for_each(|entry| value.set(entry.place(&groups), Span::I64.nearest(entry.value) as i64));
    draft.fill(var, value);
    in_time()
}

/// A bound on a sum such as `sum(r - l)`, shared evenly among the places that are still to come.
struct Share {
    var: usize,
    /// Its right side is the share of the place at hand.
    condition: Condition,
    slots: Vec<Span>,
    left: i128,
    places: i128,
}

impl Share {
    fn all(draft: &Draft, var: usize) -> Vec<Share> {
        let format = draft.format;
        let share = |slot: usize| {
            let summed = format.vars[slot]
                .summed()
                .filter(|it| it.method == Method::Add && it.term != Expr::Slot(var))?;
            let is_alike = format.vars[summed.lead?].rank() == format.vars[var].rank()
                && format.is_scalar(slot);
            (is_alike && summed.slots.contains(&var)).then_some(())?;
            let places = format.places(var, &draft.values).count() as i128;
            let (left, most) = (draft.slots[slot].hi, summed.term.span(&draft.slots).hi);
            let condition = Condition::new(
                summed.term.clone(),
                Relation::AtMost,
                Expr::Const(0),
                Reason::Implied,
            );
            (most.saturating_mul(places) > left).then(|| Share {
                var,
                condition,
                slots: draft.slots.clone(),
                left,
                places,
            })
        };
        (format.stored..format.vars.len()).filter_map(share).collect()
    }

    fn narrow(&mut self, draft: &Draft, place: Place, span: Span) -> Span {
        for &slot in self.condition.slots.iter().filter(|slot| draft.is_filled(**slot)) {
            self.slots[slot] = Span::point(draft.format.number_at(slot, &draft.values, place));
        }
        self.slots[self.var] = span;
        let least = self.condition.left.span(&self.slots).lo;
        self.condition.right = Expr::Const((self.left / self.places.max(1)).max(least));
        Some(self.condition.narrow(self.var, &mut self.slots))
            .filter(|own| !own.is_empty())
            .unwrap_or(span)
    }

    fn spend(&mut self, number: i128) {
        self.slots[self.var] = Span::point(number);
        self.left -= self.condition.left.span(&self.slots).lo.max(0);
        self.places -= 1;
    }
}

/// Numbers that are each allowed at their place, but may collide or be out of order.
struct List<'a, 'format> {
    entries: &'a mut [Entry],
    groups: &'a [(Place, usize)],
    allowed: &'a mut Allowed<'format>,
    values: &'a [Value],
}

impl List<'_, '_> {
    /// `order` is a wish, unless the list has to be `sorted`.
    fn arrange(&mut self, sorted: bool, distinct: bool, order: Option<Direction>) -> Option<()> {
        if self.allowed.varies {
            return match (sorted, distinct) {
                (true, _) if order == Some(Direction::Down) => {
                    self.entries.reverse();
                    self.sort_within_ranges(i128::from(distinct))?;
                    self.entries.reverse();
                    Some(())
                }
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
            self.allowed.span(self.values, self.entries[at].place(self.groups));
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
        let order = order_by(self.entries, |entry| turn(entry.span))?;
        for (done, &at) in order.iter().enumerate() {
            in_time()?;
            allowed.span(self.values, self.entries[at].place(self.groups));
            match choose(&mut allowed, self.entries[at]) {
                Some(value) => {
                    allowed.taken.insert(Span::point(value));
                    self.entries[at].value = value;
                }
                None => self.swap_in(at, &order[..done], &mut allowed)?,
            }
        }
        Some(())
    }

    /// Gives an entry the number of one that is `done`, which can take a free one. The last place
    /// of a derangement may be left with only its own.
    fn swap_in(&mut self, at: usize, done: &[usize], free: &mut Allowed) -> Option<()> {
        self.move_to(at);
        done.iter().rev().take(MOST_SWAPS).find_map(|&other| {
            let theirs = self.entries[other];
            self.allowed.permits(self.entries[at].span, theirs.value).then_some(())?;
            free.span(self.values, theirs.place(self.groups));
            let number = free.nearest(theirs.span, theirs.value)?;
            free.taken.insert(Span::point(number));
            self.entries[at].value = theirs.value;
            self.entries[other].value = number;
            Some(())
        })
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
pub(super) fn separate(entries: &mut [Entry]) -> Option<()> {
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
