//! Columns that have to be drawn together: distinct rows, chains, and segments with different ends.
//!
//! Each way here proposes values for all of its columns. They are then filled one by one as any
//! others are, and stay as proposed wherever the rest of the constraints allow.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::FixedState;

use super::drawing::{Drawing, Targets};
use super::sequence::{Entry, separate};
use crate::format::allowed::Allowed;
use crate::format::case::Value;
use crate::format::deadline::{in_time, sort_in_time, until_late};
use crate::format::draft::Draft;
use crate::format::expr::{HUGE, Relation, Span};
use crate::format::model::{Chain, DistinctRows, Format};
use crate::format::place::Place;
use crate::format::taken::{Direction, Taken};

/// A value for each of some columns.
type Proposal = Vec<(usize, Value)>;

/// What a column should be near to, at a place where it may lie in a span.
type Target<'t> = &'t mut dyn FnMut(usize, Place, Span) -> i128;

/// Beyond the starts of a row that prove used up, this many more may lead nowhere.
const SPARE_DEAD_ENDS: usize = 256;

impl Drawing<'_> {
    /// Nothing, unless `var` is the first of several columns that go together.
    pub(super) fn propose(&mut self, draft: &mut Draft, var: usize) -> Option<Proposal> {
        let format = draft.format;
        let chain = format.chains.iter().find(|chain| {
            let columns = Vec::from_iter(chain.links.iter().map(|(column, _)| *column));
            draft.may_propose(var, &columns)
        });
        let ends = format.different_ends().find(|ends| draft.may_propose(var, ends));
        let rows = draft.rows_to_separate(var);
        let columns = match (chain, ends, rows) {
            (Some(chain), ..) => chain.links.iter().map(|(column, _)| *column).collect(),
            (_, Some(ends), _) => ends.to_vec(),
            (.., Some(rows)) => rows.columns.clone(),
            (None, None, None) => return Some(Vec::new()),
        };
        let targets = columns.iter().map(|column| Some((*column, self.targets(draft, *column)?)));
        let mut targets: Vec<(usize, Targets)> = targets.collect::<Option<_>>()?;
        let mut target = |column: usize, place, span: Span| {
            let own = targets.iter_mut().find(|(own, _)| *own == column);
            own.map_or(span.lo, |(_, targets)| targets.next(place, span, self))
        };
        match (chain, ends, rows) {
            (Some(chain), ..) => draft.chain(chain, &mut target),
            (_, Some(ends), _) => draft.different_ends(ends, &mut target),
            (.., rows) => draft.distinct_rows(rows?, &mut target),
        }
    }
}

impl Format {
    /// The lower and the upper column of each kind of segment whose 2n ends are all different.
    fn different_ends(&self) -> impl Iterator<Item = [usize; 2]> {
        let unequal = self.pairs.iter().filter(|pair| pair.condition.relation == Relation::Unequal);
        let distinct = unequal.filter_map(|pair| pair.plain_lists()).filter(|ends| {
            ends.iter().all(|end| self.vars[*end].distinct.is_some() && self.vars[*end].rank() == 1)
        });
        distinct
            .flat_map(|[a, b]| [[a, b], [b, a]])
            .filter(|[lower, upper]| self.gap(*lower, *upper).is_some())
    }
}

impl<'a> Draft<'a> {
    fn may_propose(&self, var: usize, columns: &[usize]) -> bool {
        let is_open = |column: &usize| {
            let of = &self.format.vars[*column];
            !self.is_filled(*column)
                && !of.is_length
                && of.kind.traits().are_independent
                && of.letters().is_none()
        };
        columns.contains(&var) && columns.iter().all(is_open)
    }

    /// The distinct rows of numbers that `var` is the first to be filled of.
    pub(in crate::format) fn rows_to_separate(&self, var: usize) -> Option<&'a DistinctRows> {
        let format = self.format;
        format.distinct_rows.iter().find(|rows| {
            self.may_propose(var, &rows.columns)
                && rows.columns.iter().all(|it| format.vars[*it].distinct.is_none())
        })
    }

    fn blanks(&self, columns: impl Iterator<Item = usize>) -> Option<Proposal> {
        columns.map(|column| Some((column, self.format.blank(column, &self.values)?))).collect()
    }

    /// All targets of a list in order, and then moved apart as far as the gaps demand.
    fn chain(&self, chain: &Chain, target: Target) -> Option<Proposal> {
        let (links, mut proposal) =
            (&chain.links, self.blanks(chain.links.iter().map(|link| link.0))?);
        for (group, length) in self.groups(links[0].0)? {
            let cells =
                group.children(length).flat_map(|row| links.iter().map(move |link| (row, link.0)));
            let mut numbers: Vec<i128> =
                until_late(cells).map(|(row, var)| target(var, row, self.slots[var])).collect();
            sort_in_time(&mut numbers)?;
            let link = |at: usize| links[at % links.len()];
            let mut most = HUGE;
            for (at, number) in numbers.iter_mut().enumerate().rev() {
                *number = (*number).min(most - link(at).1).min(self.slots[link(at).0].hi);
                most = *number;
            }
            let mut least = -HUGE;
            for (at, number) in until_late(numbers).enumerate() {
                let number = number.max(least).max(self.slots[link(at).0].lo);
                let row = if chain.direction == Direction::Up {
                    at / links.len()
                } else {
                    length - 1 - at / links.len()
                };
                proposal[at % links.len()]
                    .1
                    .set(group.child(row), Span::I64.nearest(number) as i64);
                least = number + link(at).1;
            }
        }
        Some(proposal)
    }

    /// One distinct list of all ends, with the lesser of each row's two first.
    fn different_ends(&self, ends: [usize; 2], target: Target) -> Option<Proposal> {
        let (mut proposal, span) = (
            self.blanks(ends.into_iter())?,
            Span::new(self.slots[ends[0]].lo, self.slots[ends[1]].hi),
        );
        let rows: Vec<Place> =
            self.places_in(ends[0], Place::ROOT, proposal[0].1.count()).collect();
        let cells = ends.into_iter().flat_map(|end| rows.iter().map(move |row| (end, *row)));
        let mut entries: Vec<Entry> = until_late(cells)
            .map(|(end, row)| Entry::new(target(end, row, span), span, 0, row))
            .collect();
        separate(&mut entries)?;
        let (firsts, seconds) = entries.split_at_checked(rows.len())?;
        for (row, (first, second)) in rows.iter().zip(firsts.iter().zip(seconds)) {
            proposal[0].1.set(*row, first.value.min(second.value) as i64);
            proposal[1].1.set(*row, first.value.max(second.value) as i64);
        }
        Some(proposal)
    }

    /// Row by row, the nearest that no earlier row has.
    pub(in crate::format) fn distinct_rows(
        &mut self,
        rows: &DistinctRows,
        target: Target,
    ) -> Option<Proposal> {
        let (format, columns) = (self.format, &rows.columns);
        let mut levels = Vec::new();
        for (column, blank) in self.blanks(columns.iter().copied())? {
            levels.push(self.allowed(column));
            self.fill(column, blank);
        }
        let places: Vec<Place> = format.rows(columns, rows.depth, &self.values).collect();
        let dead_ends = columns.len() * places.len() + SPARE_DEAD_ENDS;
        let mut trie = Trie { columns, levels, used_up: HashMap::default(), dead_ends };
        for &row in &places {
            trie.choose(
                &mut self.values,
                row,
                0,
                FixedState::default().hash_one(row.parent()),
                target,
            )?;
        }
        let mut proposal: Proposal =
            columns.iter().map(|column| (*column, self.take(*column))).collect();
        // Rows in which only some of the columns stand are free.
        for (column, value) in proposal
            .iter_mut()
            .filter(|_| columns.iter().any(|it| format.vars[*it].presence.is_some()))
        {
            let lone: Vec<Place> =
                value.places().filter(|place| places.binary_search(place).is_err()).collect();
            for place in
                lone.into_iter().filter(|place| format.is_present(*column, &self.values, *place))
            {
                value.set(place, target(*column, place, self.slots[*column]) as i64);
            }
        }
        if let Some(sorted) =
            proposal.iter().position(|(column, _)| format.vars[*column].order.is_some())
        {
            sort_rows(&mut proposal, sorted, &places, format)?;
        }
        Some(proposal)
    }
}

/// Puts whole rows in the order that one of their columns has to be in.
fn sort_rows(proposal: &mut Proposal, by: usize, places: &[Place], format: &Format) -> Option<()> {
    let sign = format.vars[proposal[by].0].order?.direction.step();
    let key = |row: &Place| (row.parent(), sign * i128::from(proposal[by].1.number(*row)), *row);
    let mut order: Vec<_> = places.iter().map(key).collect();
    sort_in_time(&mut order)?;
    for (_, value) in proposal {
        let old = value.clone();
        places
            .iter()
            .zip(&order)
            .for_each(|(place, (.., from))| value.set(*place, old.number(*from)));
    }
    Some(())
}

/// For each start of a row, the numbers that can no longer follow it.
struct Trie<'a> {
    columns: &'a [usize],
    levels: Vec<Allowed<'a>>,
    /// By a hash of the start.
    used_up: HashMap<u64, Taken>,
    dead_ends: usize,
}

impl Trie<'_> {
    /// Writes the rest of a new row, from this level on.
    fn choose(
        &mut self,
        values: &mut [Value],
        row: Place,
        level: usize,
        start: u64,
        target: Target,
    ) -> Option<()> {
        let Some(&column) = self.columns.get(level) else { return Some(()) };
        let span = Some(self.levels[level].span(values, row)).filter(|span| !span.is_empty())?;
        let wanted = target(column, row, span);
        loop {
            in_time()?;
            let allowed = &mut self.levels[level];
            let number = match self.used_up.get_mut(&start) {
                None => allowed.nearest(span, wanted)?,
                Some(used_up) => {
                    std::mem::swap(used_up, &mut allowed.taken);
                    let number = allowed.nearest(span, wanted);
                    std::mem::swap(used_up, &mut allowed.taken);
                    number?
                }
            };
            values[column].set(row, number as i64);
            let longer = FixedState::with_seed(start).hash_one((level, number));
            let is_chosen = self.choose(values, row, level + 1, longer, target).is_some();
            if !is_chosen || level + 1 == self.columns.len() {
                let used_up =
                    self.used_up.entry(start).or_insert_with(|| self.levels[level].taken.clone());
                used_up.insert(Span::point(number));
            }
            if is_chosen {
                return Some(());
            }
            self.dead_ends = self.dead_ends.checked_sub(1)?;
        }
    }
}
