//! Every test, in order of size.
//!
//! A test's weight is 1 for each element and letter, plus, for each number, how many simpler
//! ones the earlier decisions left it. So the least test is light whatever its numbers have to be.
//! Tests of one weight come from an odometer over the decisions that build one, so memory stays
//! flat however far it runs.

use super::allowed::Allowed;
use super::case::Case;
use super::deadline::is_late;
use super::draft::Draft;
use super::expr::{Op, Span};
use super::model::Format;
use super::place::Place;
use super::taken::Direction;

/// Decisions in a row that may lead to no test before enumeration gives up. It may also waste as
/// many as have led to tests, since showing that none is left can take another pass over them all.
const MAX_WASTED_DECISIONS: u64 = 300_000;
/// In an alphabet up to this size, no letter weighs more than another.
const SMALL_ALPHABET: usize = 4;
/// No test heavier in elements than this is small.
const MAX_CELLS: u64 = 1 << 12;

pub struct Enumeration<'a> {
    format: &'a Format,
    weight: u64,
    heaviest: u64,
    /// Each decision so far: the option taken, and how many there were.
    dials: Vec<(usize, usize)>,
    /// Whether a decision at this weight had an option that was too heavy.
    has_heavier: bool,
    useful_decisions: u64,
    gave_up: bool,
}

impl Format {
    pub fn enumerate(&self) -> Enumeration<'_> {
        let sequences = self.columns().filter(|var| !self.is_scalar(*var));
        let weight = self.least_cells(sequences, &self.domains);
        let heaviest = self.capacity(self.columns(), &self.domains);
        Enumeration {
            format: self,
            weight,
            heaviest,
            dials: Vec::new(),
            has_heavier: false,
            useful_decisions: 0,
            gave_up: weight > MAX_CELLS,
        }
    }

    /// The fewest numbers and letters that these sequences can have.
    fn least_cells(&self, vars: impl IntoIterator<Item = usize>, slots: &[Span]) -> u64 {
        let everywhere = vars.into_iter().filter(|var| self.vars[*var].presence.is_none());
        everywhere.map(|var| self.cells(var, slots)[0]).fold(0, u64::saturating_add)
    }

    /// The most that one number of the variable can weigh.
    fn most_weight(&self, var: usize, slots: &[Span]) -> u64 {
        let others = u64::try_from((slots[var].count() - 1).max(0)).unwrap_or(u64::MAX);
        self.max_distance(var, slots).min(others)
    }

    /// The most weight that these variables can have.
    fn capacity(&self, vars: impl IntoIterator<Item = usize>, slots: &[Span]) -> u64 {
        let capacity = |index: usize| {
            let var = &self.vars[index];
            let farthest =
                if var.kind.traits().have_weight { self.most_weight(index, slots) } else { 0 };
            let each = match var.letters() {
                _ if self.is_scalar(index) => return farthest,
                Some(letters) => 1 + letter_weight(letters, letters.len() - 1),
                None => farthest.saturating_add(1),
            };
            self.cells(index, slots)[1].saturating_mul(each)
        };
        vars.into_iter().map(capacity).fold(0, u64::saturating_add)
    }
}

fn letter_weight(letters: &[u8], index: usize) -> u64 {
    if letters.len() > SMALL_ALPHABET { index as u64 } else { 0 }
}

impl Enumeration<'_> {
    /// Whether every valid test has been given. Edges come in one order only, so not with a graph.
    pub fn is_complete(&self) -> bool {
        let has_graph = self.format.vars.iter().any(|var| var.kind.as_graph().is_some());
        self.weight > self.heaviest && !self.gave_up && !has_graph
    }
}

impl Iterator for Enumeration<'_> {
    type Item = Case;

    fn next(&mut self) -> Option<Case> {
        let mut wasted = 0;
        while self.weight <= self.heaviest && !self.gave_up {
            let mut walk = Walk {
                dials: &mut self.dials,
                at: 0,
                left: self.weight,
                later: 0,
                reserved: 0,
                has_heavier: false,
                too_large: false,
            };
            let case = walk.test(self.format);
            if case.is_none() && is_late() {
                // The same decisions are tried again by a later call, so no test is skipped.
                return None;
            }
            let decisions = 1 + walk.at as u64;
            match case {
                Some(_) => self.useful_decisions += decisions,
                None => wasted += decisions,
            }
            self.has_heavier |= walk.has_heavier;
            self.gave_up = walk.too_large || wasted > MAX_WASTED_DECISIONS + self.useful_decisions;
            while self.dials.pop_if(|(taken, options)| *taken + 1 >= *options).is_some() {}
            match self.dials.last_mut() {
                Some((taken, _)) => *taken += 1,
                None => {
                    if !std::mem::take(&mut self.has_heavier) {
                        self.heaviest = self.weight;
                    }
                    self.weight += 1;
                }
            }
            if case.is_some() {
                return case;
            }
        }
        None
    }
}

/// The numbers of the span from the one nearest to `origin` up, and those below it.
fn split_at_simplest(span: Span, origin: i64) -> [Span; 2] {
    let simplest = span.nearest(origin.into());
    [Span::new(simplest, span.hi), Span::new(span.lo, simplest - 1)]
}

/// One pass over the decisions, spending exactly the weight that is `left`.
pub(super) struct Walk<'a> {
    dials: &'a mut Vec<(usize, usize)>,
    at: usize,
    left: u64,
    /// The most that the variables after this one can weigh.
    later: u64,
    /// The least that the cells still to come will weigh.
    reserved: u64,
    /// Whether more weight would have given it another option.
    has_heavier: bool,
    too_large: bool,
}

impl Walk<'_> {
    /// One of so many options, none of which weighs anything.
    pub fn decide(&mut self, options: usize) -> Option<usize> {
        if options == 0 {
            return None;
        }
        if self.at == self.dials.len() {
            self.dials.push((0, options));
        }
        self.at += 1;
        Some(self.dials[self.at - 1].0)
    }

    fn pay(&mut self, weight: u64) -> Option<()> {
        self.has_heavier |= weight > self.left;
        self.left = self.left.checked_sub(weight)?;
        Some(())
    }

    /// Chooses one of `above` numbers that go up from the simplest, or of `below` that go down, and
    /// says how many of those it skipped. That leaves no more weight than the `rest` of this
    /// variable, and later ones, can take.
    fn choose(&mut self, above: i128, below: i128, rest: u64) -> Option<(Direction, i128)> {
        let least = self.left.saturating_sub(self.later.saturating_add(rest));
        let affordable = Span::new(least.into(), i128::from(self.left) - i128::from(self.reserved));
        // Only one number weighs nothing.
        let first_below = i128::from(above > 0);
        let weights = [Span::new(0, above - 1), Span::new(first_below, first_below + below - 1)];
        self.has_heavier |= weights.iter().any(|side| side.hi > affordable.hi);
        let [up, down] = weights.map(|side| side.meet(affordable));
        let option = self.decide((up.count() + down.count()) as usize)? as i128;
        if option < up.count() {
            let weight = up.lo + option;
            self.pay(weight as u64).map(|()| (Direction::Up, weight))
        } else {
            let weight = down.lo + option - up.count();
            self.pay(weight as u64).map(|()| (Direction::Down, weight - first_below))
        }
    }

    /// Any number of the span.
    fn number(&mut self, span: Span, origin: i64, rest: u64) -> Option<i128> {
        let [above, below] = split_at_simplest(span, origin);
        Some(match self.choose(above.count(), below.count(), rest)? {
            (Direction::Up, skipped) => above.lo + skipped,
            (Direction::Down, skipped) => below.hi - skipped,
        })
    }

    /// An allowed number of the span.
    fn element(
        &mut self,
        allowed: &mut Allowed,
        span: Span,
        origin: i64,
        rest: u64,
    ) -> Option<i128> {
        if !allowed.has_gaps() {
            return self.number(span, origin, rest);
        }
        let [above, below] = split_at_simplest(span, origin);
        // These counts include holes, so the last options may lead nowhere.
        let free_above = match allowed.first(above, Direction::Up) {
            Some(_) => allowed.taken.count_free(above),
            None => 0,
        };
        let (direction, skipped) =
            self.choose(free_above, allowed.taken.count_free(below), rest)?;
        allowed.nth(if direction == Direction::Up { above } else { below }, direction, skipped)
    }

    fn test(&mut self, format: &Format) -> Option<Case> {
        let mut draft = Draft::new(format);
        let sequences = draft.sequences();
        let mut scalars = format.scalars();
        // Another value that came first could force a long list.
        scalars.sort_by_key(|var| !format.vars[*var].is_length);
        for (done, &var) in scalars.iter().enumerate() {
            self.later = format
                .capacity(scalars[done + 1..].iter().chain(&sequences).copied(), &draft.slots);
            self.reserved = format.least_cells(sequences.iter().copied(), &draft.slots);
            let number = self.number(draft.slots[var], format.origin(var), 0)?;
            draft.fix(var, number).then_some(())?;
        }
        for (done, &var) in sequences.iter().enumerate() {
            self.later = format.capacity(sequences[done + 1..].iter().copied(), &draft.slots);
            self.reserved = format.least_cells(sequences[done + 1..].iter().copied(), &draft.slots);
            let most = self.later.saturating_add(format.capacity([var], &draft.slots));
            (self.left <= most).then_some(())?;
            self.pay_for_cells(&draft, var)?;
            if !draft.is_filled(var) {
                format.vars[var].kind.enumerate(&mut draft, var, self)?;
            }
            draft.add_up()?;
        }
        if self.left == 0 { draft.finish() } else { None }
    }

    fn pay_for_cells(&mut self, draft: &Draft, var: usize) -> Option<()> {
        let format = draft.format;
        // Rows are counted before any list of them is made.
        let rows = format.extent(var, &draft.values, Place::ROOT)? as u64;
        let mut cells = rows;
        if rows <= MAX_CELLS {
            let count = |(group, length): (Place, usize)| match format.vars[var].presence {
                Some(_) if length as u64 <= MAX_CELLS => {
                    draft.places_in(var, group, length).count() as u64
                }
                Some(_) | None => length as u64,
            };
            cells = draft.groups(var)?.into_iter().map(count).fold(0, u64::saturating_add);
        }
        self.pay(cells)?;
        self.too_large |= cells > MAX_CELLS;
        (!self.too_large).then_some(())
    }

    /// Fills a column of letters. `step` is the rule of its kind: from a state, with a letter and
    /// so many to come, to the next state.
    pub fn letters(
        &mut self,
        draft: &mut Draft,
        var: usize,
        step: &dyn Fn(usize, u8, usize) -> Option<usize>,
    ) -> Option<()> {
        let (format, groups) = (draft.format, draft.groups(var)?);
        let letters = format.vars[var].letters()?;
        let most = letter_weight(letters, letters.len() - 1);
        let mut cells: usize = groups.iter().map(|(_, length)| length).sum();
        let mut allowed = draft.allowed(var);
        let is_constrained = format.constraints_on(var).next().is_some();
        draft.values[var] = format.blank(var, &draft.values)?;
        for (group, length) in groups {
            let mut state = 0;
            for place in group.children(length) {
                cells -= 1;
                let span = allowed.span(&draft.values, place);
                let fits = |letter: &u8| {
                    let state = step(state, *letter, length - 1 - place.last())?;
                    (!is_constrained || allowed.permits(span, (*letter).into()))
                        .then_some((*letter, state))
                };
                let options: Vec<(u8, usize)> = letters.iter().filter_map(fits).collect();
                let option = match most {
                    0 => self.decide(options.len())?,
                    _ => self.number(
                        Span::new(0, options.len() as i128 - 1),
                        0,
                        most * cells as u64,
                    )? as usize,
                };
                draft.values[var].set(place, options[option].0.into());
                state = options[option].1;
            }
        }
        let value = draft.take(var);
        draft.fill(var, value);
        Some(())
    }

    /// Fills a column of independent numbers.
    pub fn numbers(&mut self, draft: &mut Draft, var: usize) -> Option<()> {
        let format = draft.format;
        let (of, domain) = (&format.vars[var], draft.slots[var]);
        let heaviest = format.most_weight(var, &draft.slots);
        let list = |(group, length)| Vec::from_iter(draft.places_in(var, group, length));
        let lists: Vec<Vec<Place>> = draft.groups(var)?.into_iter().map(list).collect();
        // In a distinct list, each number leaves the next one option fewer.
        let most_at = |at: usize| match of.distinct {
            Some(_) => u128::from(heaviest).min((domain.count() - 1 - at as i128).max(0) as u128),
            None => u128::from(heaviest),
        };
        let mut rest_weight: u128 = lists.iter().flat_map(|list| 0..list.len()).map(most_at).sum();
        let mut rest: u64 = lists.iter().map(|list| list.len() as u64).sum();
        let mut total = format.own_sum(var).map_or(Span::ALL, |sum| draft.slots[sum]);
        let mut allowed = draft.allowed(var);
        let taken_in_every_list = allowed.taken.clone();
        draft.values[var] = format.blank(var, &draft.values)?;
        for list in lists {
            if of.distinct.is_some_and(|distinct| distinct.depth + 1 == of.rank()) {
                allowed.taken.clone_from(&taken_in_every_list);
            }
            let mut previous = None;
            for (at, &place) in list.iter().enumerate() {
                rest -= 1;
                rest_weight -= most_at(at);
                let others = Op::Mul.span(domain, Span::point(rest));
                let mut span = allowed.span(&draft.values, place).meet(Op::Sub.span(total, others));
                let kept_free =
                    if of.distinct.is_some() { (list.len() - 1 - at) as i128 } else { 0 };
                span = span.meet(match of.order.map(|order| order.direction) {
                    Some(Direction::Up) => {
                        Span::new(previous.unwrap_or(span.lo), domain.hi - kept_free)
                    }
                    Some(Direction::Down) => {
                        Span::new(domain.lo + kept_free, previous.unwrap_or(span.hi))
                    }
                    None => span,
                });
                let rest_weight = u64::try_from(rest_weight).unwrap_or(u64::MAX);
                let number = self.element(&mut allowed, span, format.origin(var), rest_weight)?;
                if of.distinct.is_some() {
                    allowed.taken.insert(Span::point(number));
                }
                draft.values[var].set(place, number as i64);
                previous = Some(number);
                total = Op::Sub.span(total, Span::point(number));
            }
        }
        let value = draft.take(var);
        draft.fill(var, value);
        Some(())
    }
}
