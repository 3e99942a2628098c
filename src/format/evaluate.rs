//! What a slot holds at a place of a test, and which places there are.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};

use super::case::Value;
use super::deadline::{in_time, until_late};
use super::expr::{Expr, Span};
use super::model::{Format, Method, Role, Subscript, Summed};
use super::place::Place;

impl Format {
    /// `values` must have the tallies, if the slot is one; see [`Format::with_tallies`].
    pub(super) fn number_at(&self, slot: usize, values: &[Value], place: Place) -> i128 {
        match &self.vars[slot].role {
            Role::Column | Role::Tally(_) => values[slot].number(place).into(),
            Role::Index(level) => 1 + level.map_or(place.last(), |level| place.at(level)) as i128,
            Role::Element { of, .. } => {
                self.target(slot, values, place).map_or(0, |at| values[*of].number(at).into())
            }
            Role::Tests | Role::Sum(_) => 0,
        }
    }

    pub(super) fn evaluate(&self, expr: &Expr, values: &[Value], place: Place) -> Option<i128> {
        expr.value(&|slot| self.number_at(slot, values, place))
    }

    pub(super) fn length(&self, expr: &Expr, values: &[Value], place: Place) -> Option<usize> {
        usize::try_from(self.evaluate(expr, values, place)?).ok()
    }

    /// How many rows or elements the variable has within this place.
    pub(super) fn extent(&self, var: usize, values: &[Value], group: Place) -> Option<usize> {
        match self.is_present(var, values, group) {
            true => self.length(&self.vars[var].lengths[group.depth()], values, group),
            false => Some(0),
        }
    }

    /// False within a row whose kind lacks the variable.
    pub(super) fn is_present(&self, var: usize, values: &[Value], place: Place) -> bool {
        self.vars[var].presence.is_none_or(|presence| {
            place.depth() < self.vars[presence.tag].rank()
                || presence.kinds >> (values[presence.tag].number(place) & 63) & 1 == 1
        })
    }

    /// The place of its column that a slot means here, if there is one.
    pub(super) fn target(&self, slot: usize, values: &[Value], place: Place) -> Option<Place> {
        self.is_present(slot, values, place).then_some(())?;
        let Role::Element { of, subscripts } = &self.vars[slot].role else {
            return Some(place.prefix(self.vars[slot].rank()));
        };
        let mut target = Place::ROOT;
        for subscript in subscripts {
            let at = match subscript {
                Subscript::Step { level, shift } => place.at(*level) as i128 + shift,
                Subscript::At(expr) => self.evaluate(expr, values, place)? - 1,
            };
            let extent = self.extent(*of, values, target)?;
            target = target.child(usize::try_from(at).ok().filter(|at| *at < extent)?);
        }
        self.is_present(*of, values, target).then_some(target)
    }

    /// Whether each of the slots means something at this place.
    pub(super) fn has_all(&self, slots: &[usize], values: &[Value], place: Place) -> bool {
        slots.iter().all(|slot| self.target(*slot, values, place).is_some())
    }

    /// The variable's innermost lists or strings as its lengths give them: where, and how long.
    pub(super) fn groups(&self, var: usize, values: &[Value]) -> Option<Vec<(Place, usize)>> {
        let mut groups = vec![(Place::ROOT, self.extent(var, values, Place::ROOT)?)];
        for _ in 1..self.vars[var].rank() {
            let rows = groups.into_iter().flat_map(|(group, count)| group.children(count));
            let measured = |row| in_time().and(Some((row, self.extent(var, values, row)?)));
            groups = rows.map(measured).collect::<Option<_>>()?;
        }
        Some(groups)
    }

    /// Where a variable has a number, leaving out the rows whose kind lacks it.
    pub(super) fn places<'v>(
        &'v self,
        var: usize,
        values: &'v [Value],
    ) -> impl Iterator<Item = Place> + 'v {
        let (base, is_element) = (self.base_of(var), self.vars[var].is_element());
        // The lengths of an empty grid say nothing of how much input there is.
        let groups = (is_element && values[base].count() > 0).then(|| self.groups(var, values));
        let of_element = groups.flatten().into_iter().flatten();
        let of_column = (!is_element).then(|| values[var].places()).into_iter().flatten();
        of_column
            .chain(of_element.flat_map(|(group, count)| group.children(count)))
            .filter(move |place| self.is_present(var, values, *place))
    }

    /// The places of `lead` at which all of `slots` mean something; with no lead, the test's one.
    pub(super) fn shared_places<'v>(
        &'v self,
        lead: Option<usize>,
        slots: &'v [usize],
        values: &'v [Value],
    ) -> impl Iterator<Item = Place> + 'v {
        let of_lead = lead.into_iter().flat_map(move |lead| self.places(lead, values));
        let places = of_lead.chain(lead.is_none().then_some(Place::ROOT));
        places.filter(move |place| self.has_all(slots, values, *place))
    }

    /// A value of the variable's shape, from its innermost lists in the order of [`Format::groups`].
    pub(super) fn assemble(
        &self,
        var: usize,
        values: &[Value],
        leaves: impl IntoIterator<Item = Value>,
    ) -> Option<Value> {
        self.assemble_at(var, values, Place::ROOT, &mut leaves.into_iter())
    }

    fn assemble_at(
        &self,
        var: usize,
        values: &[Value],
        group: Place,
        leaves: &mut impl Iterator<Item = Value>,
    ) -> Option<Value> {
        if group.depth() + 1 == self.vars[var].rank() {
            return leaves.next();
        }
        let rows = group.children(self.extent(var, values, group)?);
        let rows = rows.map(|row| self.assemble_at(var, values, row, leaves));
        rows.collect::<Option<_>>().map(Value::Nested)
    }

    /// A value of the variable's shape that is all zeros, or all its first letter.
    pub(super) fn blank(&self, var: usize, values: &[Value]) -> Option<Value> {
        if self.is_scalar(var) {
            return Some(Value::Int(0));
        }
        let leaf = |(_, length): (Place, usize)| match self.vars[var].letters() {
            Some(letters) => Value::of_letters(vec![letters[0]; length]),
            None => Value::List(vec![0; length]),
        };
        self.assemble(var, values, self.groups(var, values)?.into_iter().map(leaf))
    }

    /// Each term of a sum, with its place.
    pub(super) fn terms<'v>(
        &'v self,
        summed: &'v Summed,
        values: &'v [Value],
    ) -> impl Iterator<Item = (Place, i128)> + 'v {
        let places = self.shared_places(summed.lead, &summed.slots, values);
        places.map(|place| (place, self.evaluate(&summed.term, values, place).unwrap_or(0)))
    }

    /// It is too low once it is late.
    pub(super) fn tally(&self, slot: usize, summed: &Summed, values: &[Value]) -> Option<Value> {
        let mut tally = self.blank(slot, values)?;
        let mut add = |place: Place, term: i128| {
            tally.set(place, Span::I64.nearest(i128::from(tally.number(place)) + term) as i64)
        };
        let terms = until_late(self.terms(summed, values));
        match summed.method {
            Method::Add | Method::Count => {
                terms.filter(|(_, term)| *term != 0).for_each(|(place, term)| add(place, term));
            }
            Method::Running => {
                let (mut terms, mut total) = (terms.peekable(), 0);
                for (group, length) in self.groups(slot, values)? {
                    for place in until_late(group.children(length)) {
                        let term = terms.next_if(|(own, _)| *own == place).map_or(0, |it| it.1);
                        total = Span::ALL.nearest(term + if place.last() == 0 { 0 } else { total });
                        add(place, total);
                    }
                }
            }
            Method::Occurrences(of) => {
                let (counts, depth) = (self.occurrences(of, values), self.vars[of].rank() - 1);
                for place in until_late(self.places(summed.lead?, values)) {
                    let key = (place.prefix(depth), self.evaluate(&summed.term, values, place)?);
                    add(place, counts.get(&key).copied().unwrap_or(0));
                }
            }
            Method::Different => {
                let mut seen = HashSet::default();
                let firsts = terms.filter(|(place, term)| seen.insert((place.parent(), *term)));
                firsts.for_each(|(place, _)| add(place, 1));
            }
        }
        Some(tally)
    }

    /// How often each number stands in each of a column's innermost lists.
    pub(super) fn occurrences(&self, var: usize, values: &[Value]) -> HashMap<(Place, i128), i128> {
        let mut counts = HashMap::default();
        for place in until_late(self.places(var, values)) {
            let key = (place.prefix(place.depth() - 1), values[var].number(place).into());
            *counts.entry(key).or_default() += 1;
        }
        counts
    }

    /// The columns of a test of the right shape, and after them its tallies if the format has any.
    pub(super) fn with_tallies<'v>(&self, columns: &'v [Value]) -> Cow<'v, [Value]> {
        let mut values = Cow::Borrowed(columns);
        for (slot, summed) in self.tallies() {
            let tally = self.tally(slot, summed, &values).unwrap_or(Value::Int(0));
            values.to_mut().resize(slot, Value::Int(0));
            values.to_mut().push(tally);
        }
        values
    }
}
