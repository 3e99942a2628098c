//! Changing a filled column as little as it takes for its counts to be what constraints allow.

use crate::format::allowed::Allowed;
use crate::format::bounds::first_possible;
use crate::format::case::Value;
use crate::format::choices::Choices;
use crate::format::deadline::{in_time, until_late};
use crate::format::draft::Draft;
use crate::format::expr::{Expr, Span};
use crate::format::model::{Method, Summed};
use crate::format::place::Place;
use crate::format::taken::Direction;

/// How many numbers that would change a count are tried at one place, each way.
const CANDIDATES: usize = 8;

impl<'a> Draft<'a> {
    /// For the column that was filled last. It then adds up every tally that is ready.
    pub(in crate::format) fn meet_counts(
        &mut self,
        var: usize,
        choices: &mut dyn Choices,
    ) -> Option<()> {
        let (format, mut settled) = (self.format, Vec::new());
        self.meet_frequencies(var)?;
        for (slot, summed) in format.tallies().filter(|(_, summed)| summed.method == Method::Count)
        {
            let is_own = summed.slots.contains(&var)
                && summed
                    .lead
                    .is_some_and(|lead| format.vars[lead].rank() == format.vars[var].rank());
            if is_own && self.is_ready(slot) && !format.vars[var].kind.traits().are_vertices {
                self.meet_count(slot, summed, var, &settled, choices)?;
                settled.push(&summed.term);
            }
        }
        self.meet_running_totals(var)?;
        self.add_up()
    }

    fn meet_count(
        &mut self,
        slot: usize,
        summed: &'a Summed,
        var: usize,
        settled: &[&Expr],
        choices: &mut dyn Choices,
    ) -> Option<()> {
        let format = self.format;
        let mut counts = format.tally(slot, summed, &self.values)?;
        let (mut goals, mut allowed) = (self.allowed(slot), self.allowed(var));
        let mut places: Option<Vec<Place>> = None;
        let scopes: Vec<Place> =
            counts.places().filter(|scope| format.is_present(slot, &self.values, *scope)).collect();
        for scope in until_late(scopes) {
            let found = i128::from(counts.number(scope));
            let goal = if format.is_scalar(slot) {
                self.fix_near(slot, found)?.into()
            } else {
                let span = goals.span(&self.values, scope);
                goals.nearest(span, found)?
            };
            if goal == found {
                continue;
            }
            let all = places.get_or_insert_with(|| {
                format.shared_places(summed.lead, &summed.slots, &self.values).collect()
            });
            let first = all.partition_point(|place| place.prefix(scope.depth()) < scope);
            let count = all[first..].partition_point(|place| place.overlaps(scope));
            let own = &mut all[first..first + count];
            choices.shuffle(own);
            let mut flip = Flip {
                var,
                term: &summed.term,
                wanted: (goal > found).into(),
                settled,
                allowed: &mut allowed,
            };
            let flipped = own.iter().filter(|place| flip.at(self, **place, choices).is_some());
            let missing = (goal - found).unsigned_abs() as usize;
            (flipped.take(missing).count() == missing).then_some(())?;
            counts.set(scope, goal as i64);
        }
        self.fill(slot, counts);
        Some(())
    }
}

/// Makes a comparison true, or false, by changing one column.
struct Flip<'f, 'a> {
    var: usize,
    term: &'f Expr,
    wanted: i128,
    /// Comparisons whose counts are right already.
    settled: &'f [&'f Expr],
    allowed: &'f mut Allowed<'a>,
}

impl Flip<'_, '_> {
    /// None if it is as wanted already, or cannot be made so here.
    fn at(&mut self, draft: &mut Draft, place: Place, choices: &mut dyn Choices) -> Option<()> {
        in_time()?;
        let (format, var, values): (_, _, &[Value]) = (draft.format, self.var, &draft.values);
        let now = |term: &Expr| format.evaluate(term, values, place).unwrap_or(0);
        (now(self.term) != self.wanted).then_some(())?;
        let demands: Vec<(&Expr, i128)> = self
            .settled
            .iter()
            .map(|term| (*term, now(term)))
            .chain([(self.term, self.wanted)])
            .collect();
        let mut slots = draft.slots.clone();
        for slot in demands.iter().flat_map(|(term, _)| term.slots()) {
            slots[slot] = Span::point(format.number_at(slot, values, place));
        }
        let mut suits = |part: Span| {
            slots[var] = part;
            demands.iter().all(|(term, value)| term.span(&slots).contains(*value))
        };
        let span = Some(self.allowed.span(values, place)).filter(|span| !span.is_empty())?;
        let start = span.nearest(match format.vars[var].letters() {
            Some(letters) => choices.pick(letters).into(),
            None if format.is_numeric(var) => values[var].number(place).into(),
            None => choices.within(span),
        });
        let number = [Direction::Down, Direction::Up].into_iter().find_map(|direction| {
            let mut rest = direction.onward(span, start);
            for _ in 0..CANDIDATES {
                let suitable = first_possible(rest, direction, &mut suits)?;
                let free = self.allowed.first(direction.onward(rest, suitable), direction)?;
                if free == suitable {
                    return Some(free);
                }
                rest = direction.onward(rest, free);
            }
            None
        })?;
        draft.values[var].set(place, number as i64);
        Some(())
    }
}
