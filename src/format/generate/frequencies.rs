//! Changing a filled column so that its values occur as often as constraints want them to.

use crate::format::deadline::{in_time, sort_in_time, until_late};
use crate::format::draft::Draft;
use crate::format::expr::{Expr, HUGE, Relation, Span};
use crate::format::model::{Format, Method, Role};
use crate::format::place::Place;

impl Format {
    /// For `count(a, b_i)`: the columns `a` and `b`.
    fn looked_up(&self, slot: usize) -> Option<(usize, usize)> {
        let Role::Tally(summed) = &self.vars[slot].role else { return None };
        let Method::Occurrences(of) = summed.method else { return None };
        Some((of, summed.lead?))
    }

    /// The columns that have the same values as this one, in some order.
    fn rearrangements_of(&self, var: usize) -> impl Iterator<Item = usize> {
        self.conditions.iter().filter_map(move |it| {
            let (Expr::Slot(left), Relation::Equal, Expr::Slot(right)) =
                (&it.left, it.relation, &it.right)
            else {
                return None;
            };
            let ((first, value), (second, same)) =
                (self.looked_up(*left)?, self.looked_up(*right)?);
            (value == same && [first, second].contains(&var)).then(|| first + second - var)
        })
    }
}

impl Draft<'_> {
    pub(super) fn meet_frequencies(&mut self, var: usize) -> Option<()> {
        let format = self.format;
        if let Some(other) = format.rearrangements_of(var).find(|other| self.is_filled(*other)) {
            return self.rearrange(var, other);
        }
        let (mut repeats, mut different) = (None, None);
        for (slot, summed) in format.tallies().filter(|(_, summed)| summed.lead == Some(var)) {
            match summed.method {
                Method::Occurrences(of) if of == var => repeats = Some(slot),
                Method::Occurrences(of) if self.is_filled(of) => self.look_up(var, of, slot)?,
                Method::Different => different = Some(slot),
                Method::Add | Method::Count | Method::Running | Method::Occurrences(_) => {}
            }
        }
        if repeats.or(different).is_some() {
            self.regroup(var, repeats, different)
        } else {
            Some(())
        }
    }

    /// The numbers of one innermost list with their places, from the least up.
    fn in_order(&self, var: usize, group: Place) -> Option<Vec<(i64, Place)>> {
        let places = self.places_in(var, group, self.format.extent(var, &self.values, group)?);
        let mut all: Vec<_> = places.map(|place| (self.values[var].number(place), place)).collect();
        sort_in_time(&mut all).map(|()| all)
    }

    /// Gives it the other's numbers, in the order that its own are in.
    fn rearrange(&mut self, var: usize, other: usize) -> Option<()> {
        (self.format.vars[var].rank() == self.format.vars[other].rank()).then_some(())?;
        for (group, _) in until_late(self.groups(var)?) {
            for ((_, place), (number, _)) in
                self.in_order(var, group)?.into_iter().zip(self.in_order(other, group)?)
            {
                self.values[var].set(place, number);
            }
        }
        in_time()
    }

    /// Where each number has to occur in the list `of`, moves it to the next that does often enough.
    fn look_up(&mut self, var: usize, of: usize, slot: usize) -> Option<()> {
        let (format, wanted, domain) = (self.format, self.slots[slot], self.slots[var]);
        if wanted.lo < 1 {
            return Some(());
        }
        let counts = format.occurrences(of, &self.values).into_iter();
        let fitting = counts
            .filter(|((_, number), count)| wanted.contains(*count) && domain.contains(*number));
        let mut known: Vec<(Place, i128)> = fitting.map(|(key, _)| key).collect();
        sort_in_time(&mut known)?;
        for place in until_late(format.places(var, &self.values).collect::<Vec<_>>()) {
            let group = place.prefix(format.vars[of].rank() - 1);
            let next =
                known.partition_point(|key| *key < (group, self.values[var].number(place).into()));
            let near = [next, next.saturating_sub(1)].into_iter().filter_map(|at| known.get(at));
            let (_, number) = near.into_iter().find(|(own, _)| *own == group)?;
            self.values[var].set(place, *number as i64);
        }
        in_time()
    }

    /// Splits each list, in order of value, into runs of equal numbers: each of a length that the
    /// slot `repeats` allows, and as many as the slot `different` does.
    fn regroup(
        &mut self,
        var: usize,
        repeats: Option<usize>,
        different: Option<usize>,
    ) -> Option<()> {
        let fresh = self.allowed(var);
        let mut bounds = [repeats, different].map(|slot| slot.map(|slot| self.allowed(slot)));
        for (group, _) in self.groups(var)? {
            let (all, mut allowed) = (self.in_order(var, group)?, fresh.clone());
            let Some(&(_, first)) = all.first() else { continue };
            let [lengths, mut runs] = bounds.each_mut().map(|bound| {
                let span =
                    bound.as_mut().map_or(Span::new(1, HUGE), |it| it.span(&self.values, first));
                span.meet(Span::new(1, all.len() as i128))
            });
            runs.hi = runs.hi.min(allowed.taken.count_free(allowed.domain()));
            let mut rest = &all[..];
            while let Some(&(own, place)) = rest.first() {
                in_time()?;
                runs = Span::new((runs.lo - 1).max(0), runs.hi - 1);
                let left = rest.len() as i128;
                let room = lengths
                    .meet(Span::new(left - runs.hi * lengths.hi, left - runs.lo * lengths.lo));
                let equal = rest.partition_point(|(number, _)| *number == own) as i128;
                let mut length = Some(room).filter(|room| !room.is_empty())?.nearest(equal);
                // Too few for a run of their own join this one.
                if left - length < lengths.lo {
                    length =
                        if room.contains(left) { left } else { room.nearest(left - lengths.lo) };
                }
                let span = allowed.span(&self.values, place);
                let number = allowed.nearest(span, own.into())?;
                allowed.taken.insert(Span::point(number));
                let run = rest.split_off(..length as usize)?;
                run.iter().for_each(|(_, place)| self.values[var].set(*place, number as i64));
            }
        }
        Some(())
    }
}
