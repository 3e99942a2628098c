//! Every test, in order of size.
//!
//! A test's weight is 1 for each element, letter and edge, plus, for each number, how many simpler
//! ones the earlier decisions left it. So the least test is light whatever its numbers have to be.
//! Tests of one weight come from an odometer over the decisions that build one, so memory stays
//! flat however far it runs.

use super::allowed::Allowed;
use super::case::Case;
use super::deadline::is_late;
use super::draft::Draft;
use super::expr::{Op, Span};
use super::model::{Format, Graph, Kind, Place};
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
    dials: Vec<(u64, u64)>,
    /// Whether a decision at this weight had an option that was too heavy.
    has_heavier: bool,
    useful_decisions: u64,
    gave_up: bool,
}

impl Format {
    pub fn enumerate(&self) -> Enumeration<'_> {
        let sequences = (0..self.vars.len()).filter(|var| !self.is_integer(*var));
        let weight = self.least_cells(sequences, &self.domains);
        let heaviest = self.capacity(0..self.vars.len(), &self.domains);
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

    /// The fewest elements, letters and edges that these sequences can have.
    fn least_cells(&self, vars: impl IntoIterator<Item = usize>, slots: &[Span]) -> u64 {
        vars.into_iter().map(|var| self.cells(var, slots)[0]).fold(0, u64::saturating_add)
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
                if self.is_dimension(index) { self.most_weight(index, slots) } else { 0 };
            let each = match var.letters() {
                _ if self.is_integer(index) => return farthest,
                // A string's length counts once more for each of its letters at most.
                Some(letters) => {
                    1 + letter_weight(letters, letters.len() - 1) + u64::from(var.has_numbers())
                }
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
        let has_graph = self.format.vars.iter().any(|var| matches!(var.kind, Kind::Graph(_)));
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
struct Walk<'a> {
    dials: &'a mut Vec<(u64, u64)>,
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
    fn decide(&mut self, options: u64) -> Option<u64> {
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
        let option = i128::from(self.decide((up.count() + down.count()) as u64)?);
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
        let mut scalars: Vec<usize> =
            (0..format.vars.len()).filter(|var| format.vars[*var].is_scalar()).collect();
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
            self.sequence(&mut draft, var)?;
        }
        if self.left == 0 { draft.finish() } else { None }
    }

    fn cells(&mut self, count: usize) -> Option<()> {
        self.pay(count as u64)?;
        self.too_large |= count as u64 > MAX_CELLS;
        (!self.too_large).then_some(())
    }

    fn sequence(&mut self, draft: &mut Draft, var: usize) -> Option<()> {
        let of = &draft.format.vars[var];
        let count = draft.count(var)?;
        if count as u64 > MAX_CELLS {
            self.has_heavier = true;
            self.too_large = self.left >= count as u64;
            return None;
        }
        match &of.kind {
            Kind::Int | Kind::List { .. } => {
                self.cells(draft.lists(var)?.iter().map(|(_, length)| length).sum())?;
                let lists = self.lists(draft, var, 0)?;
                draft.fill_numbers(var, lists);
            }
            Kind::Text { letters, .. } | Kind::Grid { letters, .. } => {
                let ranged = of.has_numbers() && of.rank() > 0;
                let later_cells = self.reserved;
                self.reserved =
                    later_cells.saturating_add(draft.format.least_cells([var], &draft.slots));
                let lengths = if ranged { self.lists(draft, var, u64::MAX)?.pop() } else { None };
                self.reserved = later_cells;
                let widths = draft.widths(var, lengths.as_ref())?;
                let mut cells = widths.iter().sum();
                self.cells(cells)?;
                let mut letter = || {
                    cells -= 1;
                    let last = letters.len() - 1;
                    let index = match letter_weight(letters, last) {
                        0 => self.decide(letters.len() as u64)?,
                        most => {
                            self.number(Span::new(0, last as i128), 0, most * cells as u64)? as u64
                        }
                    };
                    Some(letters[index as usize])
                };
                let rows = widths
                    .iter()
                    .map(|width| (0..*width).map(|_| letter()).collect())
                    .collect::<Option<_>>()?;
                draft.fill_letters(var, rows);
            }
            Kind::Graph(graph) => {
                self.cells(count)?;
                let weights =
                    if of.has_numbers() { self.lists(draft, var, 0)?.pop()? } else { Vec::new() };
                let ends = self.edges(graph, draft.length(&graph.vertices, 0)?, count)?;
                draft.fill_edges(var, ends, &weights);
            }
        }
        Some(())
    }

    /// `after` is the weight that the same variable can still take beyond its numbers.
    fn lists(&mut self, draft: &Draft, var: usize, after: u64) -> Option<Vec<Vec<i64>>> {
        let (format, shape) = (draft.format, draft.lists(var)?);
        let (of, domain) = (&format.vars[var], draft.slots[var]);
        let is_distinct = of.distinct.is_some();
        let heaviest = format.most_weight(var, &draft.slots);
        // In a distinct list, each number leaves the next one option fewer.
        let most_at = |at: usize| match is_distinct {
            true => u128::from(heaviest).min((domain.count() - 1 - at as i128).max(0) as u128),
            false => u128::from(heaviest),
        };
        let mut rest_weight: u128 =
            shape.iter().flat_map(|(_, length)| 0..*length).map(most_at).sum();
        let mut rest: u64 = shape.iter().map(|(_, length)| *length as u64).sum();
        let mut total = format.own_sum(var).map_or(Span::ALL, |sum| draft.slots[sum]);
        let mut allowed = draft.allowed(var);
        let taken_in_every_row = allowed.taken.clone();
        let mut lists = Vec::new();
        for (row, length) in shape {
            allowed.taken.clone_from(&taken_in_every_row);
            let mut unused: Vec<i64> =
                (1..=length as i64).filter(|_| of.is_permutation()).collect();
            let mut list: Vec<i64> = Vec::new();
            for at in 0..length {
                rest -= 1;
                rest_weight -= most_at(at);
                let others = Op::Mul.span(domain, Span::point(rest));
                let mut span = allowed
                    .span(&draft.values, Place::in_list(row, at))
                    .meet(Op::Sub.span(total, others));
                if of.sorted.is_some() {
                    let least = list.last().map_or(span.lo, |previous| (*previous).into());
                    let kept_free = if is_distinct { length - 1 - at } else { 0 };
                    span = span.meet(Span::new(least, domain.hi - kept_free as i128));
                }
                let number = if of.is_permutation() {
                    let number = unused.remove(self.decide(unused.len() as u64)? as usize);
                    allowed.first(span.meet(Span::point(number)), Direction::Up)?
                } else {
                    let rest_weight = u64::try_from(rest_weight).unwrap_or(u64::MAX);
                    self.element(
                        &mut allowed,
                        span,
                        format.origin(var),
                        rest_weight.saturating_add(after),
                    )?
                };
                if is_distinct {
                    allowed.taken.insert(Span::point(number));
                }
                list.push(number as i64);
                total = Op::Sub.span(total, Span::point(number));
            }
            lists.push(list);
        }
        Some(lists)
    }

    /// A tree as each vertex's parent among the lower ones; a graph as a set of edges in order.
    fn edges(&mut self, graph: &Graph, vertices: usize, count: usize) -> Option<Vec<(i64, i64)>> {
        if graph.tree {
            return (2..=vertices as i64)
                .map(|child| Some((1 + self.decide(child as u64 - 1)? as i64, child)))
                .collect();
        }
        let ends = 1..=vertices.min(64);
        let pairs = ends.clone().flat_map(|from| ends.clone().map(move |to| (from, to)));
        let pairs: Vec<_> = pairs.filter(|(from, to)| graph.is_listed(*from, *to)).collect();
        let (mut next, step) = (0, usize::from(!graph.multi));
        let edge = |left: usize| {
            let taken =
                next + self.decide(pairs.len().checked_sub(next + left * step)? as u64)? as usize;
            next = taken + step;
            Some((pairs[taken].0 as i64, pairs[taken].1 as i64))
        };
        (0..count).rev().map(edge).collect()
    }
}
