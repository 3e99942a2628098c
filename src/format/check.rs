//! Whether values meet a format.

use foldhash::{HashSet, HashSetExt};

use super::case::{Case, Edge, Value};
use super::deadline::{in_time, sort_in_time, until_late, was_late, without_deadline};
use super::expr::{Expr, Span};
use super::model::{Condition, Format, Graph, Kind, Place, Reason, Var};

/// In a list up to this long, checking each element is as quick as working out its range first.
const SHORT_LIST: usize = 32;

/// The first thing wrong with a test.
#[derive(Debug)]
pub(super) struct Violation {
    pub var: usize,
    pub place: Place,
    pub message: String,
}

/// Vertices joined so far.
pub(super) struct Components(Vec<u32>);

impl Components {
    pub fn new(vertices: usize) -> Self {
        Components((0..=vertices as u32).collect())
    }

    fn root(&mut self, vertex: i64) -> usize {
        let mut vertex = vertex as usize;
        while self.0[vertex] as usize != vertex {
            self.0[vertex] = self.0[self.0[vertex] as usize];
            vertex = self.0[vertex] as usize;
        }
        vertex
    }

    /// False if they were joined already.
    pub fn join(&mut self, a: i64, b: i64) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a] = b as u32;
        a != b
    }
}

impl Graph {
    /// What two edges share when they are copies of each other.
    pub fn identity(&self, from: i64, to: i64) -> (i64, i64) {
        if self.directed { (from, to) } else { (from.min(to), from.max(to)) }
    }

    /// The edge at fault, and why.
    fn check(&self, vertices: i64, edges: &[Edge]) -> Result<(), (usize, String)> {
        let mut seen =
            HashSet::with_capacity(if self.multi || self.tree { 0 } else { edges.len() });
        for (row, &Edge { from, to, .. }) in until_late(edges).enumerate() {
            if let Some(end) = [from, to].into_iter().find(|end| !(1..=vertices).contains(end)) {
                return Err((row, format!("expected a vertex from 1 to {vertices}, found {end}")));
            } else if from == to && !self.loops {
                return Err((row, format!("expected two different vertices, found {from} {to}")));
            } else if !self.multi && !self.tree && !seen.insert(self.identity(from, to)) {
                return Err((row, format!("expected a new edge, found {from} {to} again")));
            }
        }
        if was_late() || (!self.acyclic && !self.connected) {
            return Ok(());
        }
        // Memory follows the edges, whatever number of vertices the header claims.
        let (used, renamed) = compact(vertices, edges);
        let mut components = Components::new(used);
        let mut joins = 0;
        for (row, (edge, &(from, to))) in until_late(edges).zip(&renamed).enumerate() {
            if components.join(from, to) {
                joins += 1;
            } else if self.acyclic && !self.directed {
                return Err((
                    row,
                    format!("expected no cycle, found one closed by {} {}", edge.from, edge.to),
                ));
            }
        }
        let last = edges.len().saturating_sub(1);
        if self.connected && joins < vertices - 1 {
            return Err((
                last,
                format!("expected a connected graph, found {} parts", vertices - joins),
            ));
        }
        if self.acyclic && self.directed && has_directed_cycle(used, &renamed) {
            return Err((last, "expected no cycle, found one among these edges".to_owned()));
        }
        Ok(())
    }
}

/// The edges' ends, renumbered if most vertices have no edge, and the highest number in use.
fn compact(vertices: i64, edges: &[Edge]) -> (usize, Vec<(i64, i64)>) {
    let ends = edges.iter().map(|edge| (edge.from, edge.to));
    if vertices <= 2 * edges.len() as i64 + 64 {
        return (vertices as usize, ends.collect());
    }
    let mut used: Vec<i64> = edges.iter().flat_map(|edge| [edge.from, edge.to]).collect();
    sort_in_time(&mut used);
    let rename = |vertex| used.partition_point(|other| *other < vertex) as i64;
    (used.len(), until_late(ends).map(|(from, to)| (rename(from), rename(to))).collect())
}

fn has_directed_cycle(vertices: usize, edges: &[(i64, i64)]) -> bool {
    let mut edges = edges.to_vec();
    sort_in_time(&mut edges);
    let mut incoming = vec![0_u32; vertices + 1];
    until_late(&edges).for_each(|(_, to)| incoming[*to as usize] += 1);
    let mut free: Vec<i64> = (0..=vertices as i64).filter(|v| incoming[*v as usize] == 0).collect();
    while let Some(vertex) = free.pop().filter(|_| in_time().is_some()) {
        let first = edges.partition_point(|(from, _)| *from < vertex);
        for (_, to) in edges[first..].iter().take_while(|(from, _)| *from == vertex) {
            incoming[*to as usize] -= 1;
            free.extend((incoming[*to as usize] == 0).then_some(*to));
        }
    }
    incoming.iter().any(|left| *left > 0)
}

impl Condition {
    fn holds(&self, slot: &impl Fn(usize) -> i128) -> bool {
        self.relation.holds(&self.left, &self.right, slot)
    }
}

impl Format {
    /// Evaluates an expression over one test's values.
    pub(super) fn evaluate(&self, expr: &Expr, values: &[Value], place: Place) -> Option<i128> {
        expr.value(&slots_at(values, place))
    }

    pub(super) fn length(&self, expr: &Expr, values: &[Value], row: usize) -> Option<usize> {
        usize::try_from(self.evaluate(expr, values, Place::at(row))?).ok()
    }

    /// Whether the condition is held against each test, and not against the file.
    pub(super) fn is_per_test(&self, condition: &Condition) -> bool {
        condition.reason != Reason::Implied
            && !condition.slots.iter().any(|slot| self.is_file_slot(*slot))
    }

    /// What is wrong at this place, if the condition does not hold there.
    pub(super) fn breach(
        &self,
        condition: &Condition,
        values: &[Value],
        place: Place,
    ) -> Option<String> {
        let slot = slots_at(values, place);
        (!condition.holds(&slot)).then(|| self.describe(condition, &slot))
    }

    fn describe(&self, condition: &Condition, value: &impl Fn(usize) -> i128) -> String {
        let name = |slot: usize| match self.vars.get(slot) {
            Some(var) => var.number_name(),
            None if slot == self.tests_slot() => self.tests_name().unwrap_or("t").to_owned(),
            None if slot == self.index_slot() => "i".to_owned(),
            None => "the sum".to_owned(),
        };
        let found =
            condition.slots.iter().map(|slot| format!("{} = {}", name(*slot), value(*slot)));
        self.complaint(&condition.reason, &found.collect::<Vec<_>>().join(", "))
    }

    pub(super) fn complaint(&self, reason: &Reason, found: &str) -> String {
        match reason {
            Reason::Constraint(index) => format!("expected {}, found {found}", self.texts[*index]),
            Reason::Structure(why) => format!("{why}, found {found}"),
            Reason::Implied => found.to_owned(),
        }
    }

    /// Whether every value has the kind, the length and the letters that the format gives it.
    pub(super) fn has_shape(&self, values: &[Value]) -> bool {
        let fits = |(index, var): (usize, &Var)| {
            let is = |length: Option<&Expr>, row, found| {
                length
                    .is_none_or(|length| self.length(length, &values[..index], row) == Some(found))
            };
            let mut allowed = [false; 256];
            for letter in var.letters().unwrap_or_default() {
                allowed[*letter as usize] = true;
            }
            let spelt = |row, text: &String| {
                is(var.width(), row, text.len())
                    && text.bytes().all(|letter| allowed[letter as usize])
            };
            is(var.count(), 0, values[index].count())
                && match (&values[index], &var.kind, var.repeat.is_some()) {
                    (Value::Int(_), Kind::Int, false) | (Value::List(_), Kind::Int, true) => true,
                    (Value::List(_), Kind::List { .. }, false) => true,
                    (Value::Lists(rows), Kind::List { .. }, true) => {
                        rows.iter().enumerate().all(|(row, list)| is(var.width(), row, list.len()))
                    }
                    (Value::Text(text), Kind::Text { .. }, false) => spelt(0, text),
                    (Value::Texts(rows), Kind::Text { .. }, true)
                    | (Value::Texts(rows), Kind::Grid { .. }, _) => {
                        rows.iter().enumerate().all(|(row, text)| spelt(row, text))
                    }
                    (Value::Edges(edges), Kind::Graph(graph), _) => {
                        edges.iter().all(|edge| edge.weight.is_some() == graph.weight.is_some())
                    }
                    _ => false,
                }
        };
        values.len() == self.vars.len() && self.vars.iter().enumerate().all(fits)
    }

    /// The constraints within one test, whose values have the right shape.
    pub(super) fn check_test(&self, values: &[Value]) -> Result<(), Violation> {
        without_deadline(|| self.check_until_late(values))
    }

    /// Its answer means nothing once it is late.
    pub(super) fn check_until_late(&self, values: &[Value]) -> Result<(), Violation> {
        for condition in self.conditions.iter().filter(|condition| self.is_per_test(condition)) {
            let last = condition.slots.iter().copied().rfind(|slot| *slot < values.len());
            let var = condition.lead.or(last).unwrap_or(0);
            let check = |place| match self.breach(condition, values, place) {
                Some(message) => Err(Violation { var, place, message }),
                None => Ok(()),
            };
            match condition.lead {
                Some(lead)
                    if values[lead].count() > SHORT_LIST && holds_by_range(condition, values) => {}
                Some(lead) => until_late(values[lead].places()).try_for_each(check)?,
                None => check(Place::at(0))?,
            }
        }
        for (index, var) in self.vars.iter().enumerate() {
            let violation = |(place, message)| Violation { var: index, place, message };
            check_order(var, &values[index]).map_err(violation)?;
            if let (Kind::Graph(graph), Value::Edges(edges)) = (&var.kind, &values[index]) {
                let vertices = self.evaluate(&graph.vertices, values, Place::at(0)).unwrap_or(0);
                let checked = graph.check(Span::I64.nearest(vertices) as i64, edges);
                checked.map_err(|(row, message)| violation((Place::at(row), message)))?;
            }
        }
        self.pairs.iter().try_for_each(|pair| pair.check(self, values))
    }

    /// Adds what one test gives to each sum.
    pub(super) fn add_sums(&self, totals: &mut [i128], values: &[Value]) {
        for (total, sum) in totals.iter_mut().zip(&self.sums) {
            let mut add = |place| {
                let term = self.evaluate(&sum.term, values, place).unwrap_or(0);
                *total = Span::ALL.nearest(*total + term);
            };
            match sum.lead {
                Some(lead) => values[lead].places().for_each(add),
                None => add(Place::at(0)),
            }
        }
    }

    /// The constraints on a whole file. Only one with a single test may name that test's `values`.
    pub(super) fn check_file(
        &self,
        tests: i128,
        totals: Option<&[i128]>,
        values: &[Value],
    ) -> Result<(), String> {
        let first_sum = self.sum_slot(0);
        let slot = |slot: usize| match values.get(slot) {
            Some(value) => value.number(0, 0).into(),
            None if slot < first_sum => tests,
            None => totals.map_or(0, |totals| totals[slot - first_sum]),
        };
        let due = |condition: &&Condition| {
            condition.reason != Reason::Implied
                && !self.is_per_test(condition)
                && (totals.is_some() || condition.slots == [self.tests_slot()])
        };
        match self.conditions.iter().filter(due).find(|condition| !condition.holds(&slot)) {
            Some(condition) => Err(self.describe(condition, &slot)),
            None => Ok(()),
        }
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
        (self.tests.is_some() || cases.len() == 1)
            && self.check_file(cases.len() as i128, Some(&totals), values).is_ok()
    }
}

/// The slots at one place of a test; the only one past its values that can occur is `i`.
fn slots_at(values: &[Value], place: Place) -> impl Fn(usize) -> i128 {
    move |slot| {
        values
            .get(slot)
            .map_or(place.index as i128, |value| value.number(place.row, place.column).into())
    }
}

/// Whether the least and greatest numbers of a plain list show that it meets the condition.
fn holds_by_range(condition: &Condition, values: &[Value]) -> bool {
    let span = |slot: usize| match values.get(slot) {
        Some(Value::Int(number)) => Span::point(*number),
        Some(Value::List(numbers)) => {
            let widen = |(lo, hi): (i64, i64), number: &i64| (lo.min(*number), hi.max(*number));
            let (lo, hi) = numbers.iter().fold((i64::MAX, i64::MIN), widen);
            Span::new(lo.into(), hi.into())
        }
        _ => Span::I64,
    };
    condition.relation.holds_throughout(&condition.left, &condition.right, &span)
}

/// `distinct` and `sorted`, which hold within each row of a list in a `repeat`.
fn check_order(var: &Var, value: &Value) -> Result<(), (Place, String)> {
    let distinct = var.distinct.is_some() || var.is_permutation();
    if !distinct && var.sorted.is_none() {
        return Ok(());
    }
    let (mut seen, mut previous) = (HashSet::new(), i64::MIN);
    for place in until_late(value.places()) {
        let number = value.number(place.row, place.column);
        if place.index == 1 {
            // A set that grows stops to move all that it holds.
            let length = match value {
                _ if !distinct => 0,
                Value::Lists(rows) => rows[place.row].len(),
                _ => value.count(),
            };
            seen = HashSet::with_capacity(length);
            previous = i64::MIN;
        }
        if var.sorted.is_some() && number < previous {
            return Err((
                place,
                format!("expected {} to be sorted, found {number} after {previous}", var.name),
            ));
        }
        if distinct && !seen.insert(number) {
            return Err((
                place,
                format!("expected distinct values in {}, found {number} again", var.name),
            ));
        }
        previous = number;
    }
    Ok(())
}
