//! Every test, in order of size.
//!
//! A test's weight is 1 for each element, letter and edge, plus the distance of each number from
//! the simplest that it may be. Tests of one weight come from an odometer over the decisions that
//! build one, so memory stays flat however far it runs.

use super::case::Case;
use super::deadline::is_late;
use super::draft::Draft;
use super::expr::{Op, Span};
use super::model::{Format, Graph, Kind, Place};

/// Decisions in a row that may lead to no test before enumeration gives up.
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
    gave_up: bool,
}

impl Format {
    pub fn enumerate(&self) -> Enumeration<'_> {
        let sequences = (0..self.vars.len()).filter(|var| !self.is_integer(*var));
        let weight =
            sequences.map(|var| self.cells(var, &self.domains)[0]).fold(0, u64::saturating_add);
        let heaviest = self.capacity(0..self.vars.len(), &self.domains);
        Enumeration {
            format: self,
            weight,
            heaviest,
            dials: Vec::new(),
            gave_up: weight > MAX_CELLS,
        }
    }

    /// The most weight that these variables can have.
    fn capacity(&self, vars: impl IntoIterator<Item = usize>, slots: &[Span]) -> u64 {
        let capacity = |index: usize| {
            let var = &self.vars[index];
            let farthest =
                if self.is_dimension(index) { self.max_distance(index, slots) } else { 0 };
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
                too_large: false,
            };
            let case = walk.test(self.format);
            if case.is_none() && is_late() {
                // The same decisions are tried again by a later call, so no test is skipped.
                return None;
            }
            wasted += 1 + walk.at as u64;
            self.gave_up = walk.too_large || (case.is_none() && wasted > MAX_WASTED_DECISIONS);
            while self.dials.pop_if(|(taken, options)| *taken + 1 >= *options).is_some() {}
            match self.dials.last_mut() {
                Some((taken, _)) => *taken += 1,
                None => self.weight += 1,
            }
            if case.is_some() {
                return case;
            }
        }
        None
    }
}

/// One pass over the decisions, spending exactly the weight that is `left`.
struct Walk<'a> {
    dials: &'a mut Vec<(u64, u64)>,
    at: usize,
    left: u64,
    /// The most that the variables after this one can weigh.
    later: u64,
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
        self.left = self.left.checked_sub(weight)?;
        Some(())
    }

    /// A number that leaves no more weight than `rest` of this variable, and later ones, can take.
    fn number(&mut self, span: Span, origin: i64, rest: u64) -> Option<i128> {
        let origin = i128::from(origin);
        let least = i128::from(self.left.saturating_sub(self.later.saturating_add(rest)));
        let most = i128::from(self.left);
        let above = span.meet(Span::new(origin + least, origin + most));
        let below = span.meet(Span::new(origin - most, origin - least.max(1)));
        let count = |span: Span| (span.hi - span.lo + 1).max(0);
        let taken = i128::from(self.decide((count(above) + count(below)) as u64)?);
        let number =
            if taken < count(above) { above.lo + taken } else { below.hi - (taken - count(above)) };
        self.pay(number.abs_diff(origin) as u64).map(|()| number)
    }

    fn test(&mut self, format: &Format) -> Option<Case> {
        let mut draft = Draft::new(format);
        let sequences = draft.sequences();
        let scalars: Vec<usize> =
            (0..format.vars.len()).filter(|var| format.vars[*var].is_scalar()).collect();
        for (done, &var) in scalars.iter().enumerate() {
            self.later = format
                .capacity(scalars[done + 1..].iter().chain(&sequences).copied(), &draft.slots);
            let number = self.number(draft.slots[var], format.origin(var), 0)?;
            draft.fix(var, number).then_some(())?;
        }
        for (done, &var) in sequences.iter().enumerate() {
            self.later = format.capacity(sequences[done + 1..].iter().copied(), &draft.slots);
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
                let lengths = if ranged { self.lists(draft, var, u64::MAX)?.pop() } else { None };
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
        let (of, farthest) = (&format.vars[var], format.max_distance(var, &draft.slots));
        let mut allowed = draft.allowed(var);
        let mut rest: u64 = shape.iter().map(|(_, length)| *length as u64).sum();
        let (mut lists, domain) = (Vec::new(), draft.slots[var]);
        let mut total = format.own_sum(var).map_or(Span::ALL, |sum| draft.slots[sum]);
        for (row, length) in shape {
            let mut unused: Vec<i64> =
                (1..=length as i64).filter(|_| of.is_permutation()).collect();
            let mut list: Vec<i64> = Vec::new();
            for at in 0..length {
                rest -= 1;
                let others = Op::Mul.span(domain, Span::point(rest));
                let mut span = allowed
                    .span(&draft.values, Place::in_list(row, at))
                    .meet(Op::Sub.span(total, others));
                if let Some(previous) = list.last().filter(|_| of.sorted.is_some()) {
                    span.lo = span.lo.max((*previous).into());
                }
                let number = match of.is_permutation() {
                    true => unused.remove(self.decide(unused.len() as u64)? as usize).into(),
                    false => self.number(
                        span,
                        format.origin(var),
                        rest.saturating_mul(farthest).saturating_add(after),
                    )?,
                };
                let number = allowed.nearest(span.meet(Span::point(number)), number)?;
                (of.distinct.is_none() || !list.contains(&number)).then_some(())?;
                list.push(number);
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
