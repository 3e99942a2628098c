//! Whether values meet a format.

use foldhash::{HashSet, HashSetExt};

use super::case::{Case, Value};
use super::deadline::{until_late, was_late, without_deadline};
use super::expr::Span;
use super::kind::Site;
use super::model::{Condition, DistinctRows, Format, Reason, Role, UnlikeStrings};
use super::place::Place;
use super::taken::Direction;

/// In a list up to this long, checking each element is as quick as working out its range first.
const SHORT_LIST: usize = 32;

/// The first thing wrong with a test.
#[derive(Debug)]
pub(super) struct Violation {
    /// A column, and a place of it or within it.
    pub var: usize,
    pub place: Place,
    pub message: String,
}

/// What one column has in one row.
#[derive(PartialEq, Eq, Hash, Clone, Copy)]
pub(super) enum Cell<'a> {
    Number(i64),
    Letters(&'a [u8]),
}

impl Format {
    /// Whether the condition is held against each test, and not against the file.
    pub(super) fn is_per_test(&self, condition: &Condition) -> bool {
        condition.reason != Reason::Implied
            && !condition.slots.iter().any(|slot| self.is_file_slot(*slot))
    }

    pub(super) fn holds(&self, condition: &Condition, values: &[Value], place: Place) -> bool {
        condition
            .relation
            .holds(&condition.left, &condition.right, &|slot| self.number_at(slot, values, place))
    }

    /// It may miss one once it is late.
    pub(super) fn first_breach(&self, condition: &Condition, values: &[Value]) -> Option<Place> {
        let fails = |place: &Place| !self.holds(condition, values, *place);
        match condition.lead {
            _ if condition.is_partial => {
                until_late(self.shared_places(condition.lead, &condition.slots, values)).find(fails)
            }
            None => Some(Place::ROOT).filter(fails),
            Some(lead)
                if values[lead].count() > SHORT_LIST && self.holds_by_range(condition, values) =>
            {
                None
            }
            Some(lead) => until_late(values[lead].places()).find(fails),
        }
    }

    /// Whether the least and greatest numbers of its lists show that a condition holds.
    fn holds_by_range(&self, condition: &Condition, values: &[Value]) -> bool {
        let span = |slot: usize| {
            let (mut lo, mut hi) = (i64::MAX, i64::MIN);
            if let Role::Column | Role::Tally(_) = self.vars[slot].role {
                values[slot].each(&mut |number| (lo, hi) = (lo.min(number), hi.max(number)));
            }
            if lo <= hi { Span::new(lo.into(), hi.into()) } else { Span::I64 }
        };
        condition.relation.holds_throughout(&condition.left, &condition.right, &span)
    }

    /// The violation of a condition that fails at this place.
    pub(super) fn violation(
        &self,
        condition: &Condition,
        values: &[Value],
        place: Place,
    ) -> Violation {
        let message = self.describe(condition, &|slot| self.number_at(slot, values, place));
        // It points at whichever of its values is read last.
        let located = |slot: &usize| match &self.vars[*slot].role {
            Role::Column | Role::Element { .. } => {
                Some((self.base_of(*slot), self.target(*slot, values, place)?))
            }
            Role::Tally(summed) => {
                Some((self.base_of(summed.lead?), place.prefix(self.vars[*slot].rank())))
            }
            Role::Tests | Role::Index(_) | Role::Sum(_) => None,
        };
        let places = condition.slots.iter().filter_map(located);
        let (var, place) = places
            .max_by_key(|(var, place)| (self.vars[*var].rank(), *place, *var))
            .unwrap_or((0, place));
        Violation { var, place, message }
    }

    /// A number of the slot as the input has it.
    pub(super) fn spelt(&self, slot: usize, number: i128) -> String {
        let mut text = String::new();
        match i64::try_from(number) {
            Ok(number) => self.vars[slot].kind.spell(number, &mut text),
            Err(_) => text = number.to_string(),
        }
        text
    }

    fn describe(&self, condition: &Condition, value: &impl Fn(usize) -> i128) -> String {
        let found = condition
            .slots
            .iter()
            .map(|slot| format!("{} = {}", self.vars[*slot].name, self.spelt(*slot, value(*slot))));
        self.complaint(&condition.reason, &found.collect::<Vec<_>>().join(", "))
    }

    pub(super) fn complaint(&self, reason: &Reason, found: &str) -> String {
        match reason {
            Reason::Constraint(index) => format!("expected {}, found {found}", self.texts[*index]),
            Reason::Structure(why) => format!("{why}, found {found}"),
            Reason::Implied => found.to_owned(),
        }
    }

    /// Whether every value has the nesting, the lengths and the letters that the format gives it.
    pub(super) fn has_shape(&self, values: &[Value]) -> bool {
        let fits = |var: usize| {
            let mut is_letter = [false; 256];
            self.vars[var]
                .letters()
                .unwrap_or_default()
                .iter()
                .for_each(|letter| is_letter[usize::from(*letter)] = true);
            self.has_shape_at(var, values, &values[var], Place::ROOT, &is_letter)
        };
        values.len() == self.stored && self.columns().all(fits)
    }

    fn has_shape_at(
        &self,
        var: usize,
        values: &[Value],
        value: &Value,
        place: Place,
        is_letter: &[bool; 256],
    ) -> bool {
        let of = &self.vars[var];
        let levels = of.rank() - place.depth();
        let has_length = || self.extent(var, values, place) == Some(value.count());
        match value {
            Value::Int(_) => levels == 0,
            Value::List(numbers) => {
                let mut absent = place
                    .children(numbers.len())
                    .zip(numbers)
                    .filter(|(at, _)| !self.is_present(var, values, *at));
                levels == 1
                    && of.letters().is_none()
                    && has_length()
                    && (of.presence.is_none() || absent.all(|(_, number)| *number == 0))
            }
            Value::Text(text) => {
                levels == 1
                    && of.letters().is_some()
                    && has_length()
                    && text.bytes().all(|letter| is_letter[usize::from(letter)])
            }
            Value::Nested(rows) => {
                let fits =
                    |(at, row)| self.has_shape_at(var, values, row, place.child(at), is_letter);
                levels > 1 && has_length() && rows.iter().enumerate().all(fits)
            }
        }
    }

    /// The constraints within one test, whose values have the right shape.
    pub(super) fn check_test(&self, values: &[Value]) -> Result<(), Violation> {
        without_deadline(|| self.check_until_late(values))
    }

    /// Its answer means nothing once it is late.
    pub(super) fn check_until_late(&self, columns: &[Value]) -> Result<(), Violation> {
        let values = &*self.with_tallies(columns);
        for condition in self.conditions.iter().filter(|condition| self.is_per_test(condition)) {
            if let Some(place) = self.first_breach(condition, values) {
                return Err(self.violation(condition, values, place));
            }
        }
        for var in self.columns().filter(|var| !self.is_scalar(*var)) {
            self.check_order(var, values)?;
            for (group, _) in until_late(values[var].leaves()) {
                self.vars[var].kind.check(Site { format: self, values, var, group })?;
            }
        }
        self.distinct_rows.iter().try_for_each(|rows| self.check_rows(rows, values))?;
        self.unlike_strings.iter().try_for_each(|strings| self.check_unlike(strings, values))?;
        self.pairs.iter().try_for_each(|pair| pair.check(self, values))
    }

    /// `distinct` and `sorted`.
    fn check_order(&self, var: usize, values: &[Value]) -> Result<(), Violation> {
        let (of, name) = (&self.vars[var], &self.vars[var].name);
        if of.distinct.is_none() && of.order.is_none() {
            return Ok(());
        }
        let (mut seen, mut previous): (_, Option<(Place, i64)>) = (HashSet::new(), None);
        for place in until_late(self.places(var, values)) {
            let number = values[var].number(place);
            let spelt = |number: i64| self.spelt(var, number.into());
            let before = |depth: usize| {
                previous.filter(|(earlier, _)| earlier.prefix(depth) == place.prefix(depth))
            };
            if let Some((order, (_, earlier))) = of.order.zip(before(of.rank() - 1)) {
                let is_wrong = match order.direction {
                    Direction::Up => number < earlier,
                    Direction::Down => number > earlier,
                };
                if is_wrong {
                    let found = format!("{} after {}", spelt(number), spelt(earlier));
                    let message = self.complaint(&Reason::Constraint(order.constraint), &found);
                    return Err(Violation { var, place, message });
                }
            }
            if let Some(distinct) = of.distinct {
                if before(distinct.depth).is_none() {
                    // A set that grows stops to move all that it holds.
                    seen = HashSet::with_capacity(
                        values[var].group(place.prefix(distinct.depth)).map_or(0, Value::count),
                    );
                }
                if !seen.insert(number) {
                    let message = format!(
                        "expected distinct values in {name}, found {} again",
                        spelt(number)
                    );
                    return Err(Violation { var, place, message });
                }
            }
            previous = Some((place, number));
        }
        Ok(())
    }

    pub(super) fn cell<'v>(&self, var: usize, values: &'v [Value], row: Place) -> Cell<'v> {
        match self.vars[var].rank() > row.depth() {
            true => Cell::Letters(values[var].letters_at(row)),
            false => Cell::Number(values[var].number(row)),
        }
    }

    /// The rows, at this depth, that have all of these columns.
    pub(super) fn rows<'v>(
        &'v self,
        columns: &'v [usize],
        depth: usize,
        values: &'v [Value],
    ) -> impl Iterator<Item = Place> + 'v {
        let first = &values[columns[0]];
        let is_string = self.vars[columns[0]].rank() > depth;
        let strings = is_string.then(|| first.leaves().into_iter().map(|(row, _)| row));
        let rows = strings
            .into_iter()
            .flatten()
            .chain((!is_string).then(|| first.places()).into_iter().flatten());
        until_late(rows).filter(|row| columns.iter().all(|var| self.is_present(*var, values, *row)))
    }

    fn check_rows(&self, rows: &DistinctRows, values: &[Value]) -> Result<(), Violation> {
        let mut seen = HashSet::with_capacity(values[rows.columns[0]].count());
        let cells = |row: Place| {
            Vec::from_iter(rows.columns.iter().map(|var| self.cell(*var, values, row)))
        };
        match self
            .rows(&rows.columns, rows.depth, values)
            .find(|row| !seen.insert((row.parent(), cells(*row))))
        {
            Some(place) => {
                let message = self
                    .complaint(&Reason::Constraint(rows.constraint), "the same as an earlier one");
                Err(Violation { var: rows.columns[0], place, message })
            }
            None => Ok(()),
        }
    }

    fn check_unlike(&self, strings: &UnlikeStrings, values: &[Value]) -> Result<(), Violation> {
        let [first, second] = strings.columns;
        let mut rows = self.rows(&strings.columns, self.vars[first].rank() - 1, values);
        match rows.find(|row| values[first].letters_at(*row) == values[second].letters_at(*row)) {
            Some(place) => {
                let message =
                    self.complaint(&Reason::Constraint(strings.constraint), "two equal strings");
                Err(Violation { var: first.max(second), place, message })
            }
            None => Ok(()),
        }
    }

    /// Adds what one test gives to each sum.
    pub(super) fn add_sums(&self, totals: &mut [i128], columns: &[Value]) {
        if self.sums.is_empty() {
            return;
        }
        let values = without_deadline(|| self.with_tallies(columns));
        for (total, summed) in
            totals.iter_mut().zip(self.sums.iter().filter_map(|sum| self.vars[*sum].summed()))
        {
            *total = self
                .terms(summed, &values)
                .fold(*total, |total, (_, term)| Span::ALL.nearest(total + term));
        }
    }

    /// The constraints on a whole file. Only one with a single test may name that test's `columns`.
    pub(super) fn check_file(
        &self,
        tests: i128,
        totals: Option<&[i128]>,
        columns: &[Value],
    ) -> Result<(), String> {
        let is_due = |condition: &&Condition| {
            condition.reason != Reason::Implied
                && !self.is_per_test(condition)
                && (totals.is_some() || condition.slots == [self.tests_slot()])
        };
        for condition in self.conditions.iter().filter(is_due) {
            let needs_tallies =
                condition.slots.iter().any(|slot| *slot > self.stored && !self.is_file_slot(*slot));
            let values = if needs_tallies {
                without_deadline(|| self.with_tallies(columns))
            } else {
                columns.into()
            };
            let slot = |slot: usize| match self.sums.iter().position(|sum| *sum == slot) {
                Some(sum) => totals.map_or(0, |totals| totals[sum]),
                None if slot == self.tests_slot() => tests,
                None => self.number_at(slot, &values, Place::ROOT),
            };
            if self.has_all(&condition.slots, &values, Place::ROOT)
                && !condition.relation.holds(&condition.left, &condition.right, &slot)
            {
                return Err(self.describe(condition, &slot));
            }
        }
        Ok(())
    }

    /// Whether one test is valid, leaving aside the file that it stands in.
    pub fn allows_test(&self, case: &Case) -> bool {
        self.has_shape(&case.values) && self.check_test(&case.values).is_ok()
    }

    /// Whether one test was shown to be valid before the deadline.
    pub(super) fn allows_test_in_time(&self, case: &Case) -> bool {
        !was_late()
            && self.has_shape(&case.values)
            && self.check_until_late(&case.values).is_ok()
            && !was_late()
    }

    /// Whether the tests make a valid input.
    pub fn allows(&self, cases: &[Case]) -> bool {
        cases.iter().all(|case| self.allows_test(case)) && self.allows_totals(cases)
    }

    /// Whether valid tests make a valid input together.
    pub(super) fn allows_totals(&self, cases: &[Case]) -> bool {
        let mut totals = vec![0; self.sums.len()];
        cases.iter().for_each(|case| self.add_sums(&mut totals, &case.values));
        let values = cases.first().map_or(&[][..], |case| &case.values);
        (self.has_tests || cases.len() == 1)
            && self.check_file(cases.len() as i128, Some(&totals), values).is_ok()
    }
}
