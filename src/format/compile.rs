//! From the text of a format to one that is known to be bounded and satisfiable.

use super::choices::Seeded;
use super::deadline::{is_late, within_steps, without_deadline};
use super::expr::{Expr, Op, Relation, Span};
use super::generate::Aim;
use super::language::{FormatError, Origin, add_constraint, read_layout};
use super::model::{Format, Graph, Kind, Reason, Var};
use crate::text::Diagnostic;

const MAX_CONSTRAINTS: usize = 200;
/// A first test of more bulk than this takes too long to build while the user waits.
const LARGEST_FIRST_TEST: u64 = 4 << 20;
/// The steps in which a first test is drawn, and then listed, if the least one does not fit.
const SEARCHING_STEPS: u64 = 2_000_000;
/// The steps, about a second's worth, in which to look for fewer constraints to blame.
const BLAMING_STEPS: u64 = 12_000_000;

impl Format {
    /// The format, and warnings about it.
    pub fn new(
        input: &str,
        constraints: &[&str],
    ) -> Result<(Format, Vec<FormatError>), FormatError> {
        // A search for a first test that gave up would look like a contradiction.
        without_deadline(|| Format::compile(input, constraints))
    }

    fn compile(
        input: &str,
        constraints: &[&str],
    ) -> Result<(Format, Vec<FormatError>), FormatError> {
        let (mut format, warnings) = Format::parse(input, constraints)?;
        let written = format.clone();
        if !format.settle() {
            return Err(written.conflict());
        }
        format.require_bounds()?;
        if !format.find_filler() {
            return Err(written.conflict());
        }
        Ok((format, warnings))
    }

    fn parse(input: &str, constraints: &[&str]) -> Result<(Format, Vec<FormatError>), FormatError> {
        let from = |origin| move |diagnostic| FormatError { origin, diagnostic };
        let mut format = Format::default();
        let (ranges, warnings) = read_layout(&mut format, input).map_err(from(Origin::Input))?;
        let mut warnings: Vec<FormatError> =
            warnings.into_iter().map(from(Origin::Input)).collect();
        for (index, text) in constraints.iter().enumerate() {
            let origin = Origin::Constraint(index);
            if index == MAX_CONSTRAINTS {
                let message = format!("there are more than {MAX_CONSTRAINTS} constraints");
                return Err(from(origin)(Diagnostic::new(message, 0..text.len())));
            }
            let more = add_constraint(&mut format, text).map_err(from(origin))?;
            warnings.extend(more.into_iter().map(from(origin)));
        }
        for (var, [least, most]) in ranges {
            let why = format!("the length of {} is out of its range", format.vars[var].name);
            // An empty token could not be told from a missing one.
            format.structure(least.with(Op::Max, Expr::Const(1)), Expr::Slot(var), &why);
            format.structure(Expr::Slot(var), most, &why);
        }
        (0..format.vars.len()).for_each(|var| format.require_structure(var));
        Ok((format, warnings))
    }

    fn structure(&mut self, least: Expr, most: Expr, why: &str) {
        self.require(least, Relation::AtMost, most, Reason::Structure(why.to_owned()));
    }

    fn imply(&mut self, least: Expr, most: Expr) {
        self.require(least, Relation::AtMost, most, Reason::Implied);
    }

    fn require_structure(&mut self, index: usize) {
        let var = self.vars[index].clone();
        for length in var.lengths() {
            self.structure(
                Expr::Const(0),
                length.clone(),
                &format!("{} cannot have a negative length", var.name),
            );
        }
        match &var.kind {
            Kind::List { length, permutation: true } => {
                let why = format!("{} is a permutation", var.name);
                self.structure(Expr::Const(1), Expr::Slot(index), &why);
                self.structure(Expr::Slot(index), length.clone(), &why);
            }
            Kind::Graph(graph) if !graph.tree => {
                let (n, m) = (graph.vertices.clone(), graph.edges.clone());
                if graph.connected {
                    let why = format!("{} needs more edges to be connected", var.name);
                    self.structure(n.clone().plus(-1), m.clone(), &why);
                }
                self.structure(
                    m,
                    most_edges(graph),
                    &format!("{} cannot have that many edges", var.name),
                );
            }
            _ => {}
        }
    }

    /// Works out the domains, adding what sums and `distinct` imply. False if nothing is left.
    fn settle(&mut self) -> bool {
        self.domains = vec![Span::ALL; self.sum_slot(self.sums.len())];
        let tests = self.tests_slot();
        self.domains[tests] =
            if self.tests.is_some() { Span::new(1, Span::ALL.hi) } else { Span::point(1) };
        for (index, sum) in self.sums.clone().into_iter().enumerate() {
            if sum.lead.is_none() {
                self.require(
                    Expr::Slot(self.sum_slot(index)),
                    Relation::Equal,
                    sum.term,
                    Reason::Implied,
                );
            }
        }
        // The second round uses the upper bounds that the first one finds.
        for _ in 0..2 {
            if !self.narrow_domains() {
                return false;
            }
            self.imply_sums();
            self.imply_distinct();
            self.imply_disjoint();
        }
        self.narrow_domains()
    }

    fn narrow_domains(&mut self) -> bool {
        let mut domains = self.domains.clone();
        let satisfiable = self.propagate(&mut domains);
        self.domains = domains;
        satisfiable
    }

    fn imply_sums(&mut self) {
        for (index, sum) in self.sums.clone().into_iter().enumerate() {
            let Some(lead) = sum.lead.map(|lead| self.vars[lead].clone()) else { continue };
            let (total, term) = (Expr::Slot(self.sum_slot(index)), sum.term.span(&self.domains));
            if term.lo >= 0 {
                self.imply(sum.term.clone(), total.clone());
            }
            let Some(count) = lead.count().filter(|_| lead.rank() == 1).cloned() else { continue };
            let mut least = count.clone().with(Op::Mul, Expr::Const(term.lo));
            if lead.distinct.is_some() && matches!(sum.term, Expr::Slot(_)) {
                least = least.with(Op::Add, pairs(count.clone()));
            }
            self.imply(least, total.clone());
            self.imply(total, count.with(Op::Mul, Expr::Const(term.hi)));
        }
    }

    /// A list of distinct values is no longer than its range is wide.
    fn imply_distinct(&mut self) {
        for (index, var) in self.vars.clone().into_iter().enumerate() {
            let length = if var.rank() == 2 { var.width() } else { var.count() };
            let Some(length) = length.filter(|_| var.distinct.is_some()) else { continue };
            for top in self.upper_bounds(index) {
                let room = top.plus(1 - self.domains[index].lo).with(Op::Max, Expr::Const(0));
                self.imply(length.clone(), room);
            }
        }
    }

    /// Two lists that share no value need a range wide enough for both.
    fn imply_disjoint(&mut self) {
        for pair in self.pairs.clone() {
            let is_disjoint =
                matches!(pair.condition.relation, Relation::Below | Relation::Unequal);
            let Some([a, b]) = pair.plain_lists().filter(|_| is_disjoint) else { continue };
            let different_values = |var: &Var| {
                let count = var.count().filter(|_| var.rank() == 1)?.clone();
                Some(if var.distinct.is_some() {
                    count
                } else {
                    count.with(Op::Min, Expr::Const(1))
                })
            };
            let needs = different_values(&self.vars[a]).zip(different_values(&self.vars[b]));
            let Some((of_a, of_b)) = needs else { continue };
            let least = self.domains[a].lo.min(self.domains[b].lo);
            // The constant bounds, and the last that each list was given, which may name a variable.
            let [tops_a, tops_b] = [a, b].map(|var| self.upper_bounds(var));
            let tops = [tops_a.first().zip(tops_b.first()), tops_a.last().zip(tops_b.last())];
            for (top_a, top_b) in tops.into_iter().flatten() {
                let top = top_a.clone().with(Op::Max, top_b.clone());
                let room = top.plus(1 - least).with(Op::Max, Expr::Const(0));
                self.imply(of_a.clone().with(Op::Add, of_b.clone()), room);
            }
        }
    }

    /// Expressions over single values that no number of the variable exceeds; a constant first.
    fn upper_bounds(&self, var: usize) -> Vec<Expr> {
        let mut tops = vec![Expr::Const(self.domains[var].hi)];
        let is_single = |slot: &usize| self.vars.get(*slot).is_some_and(|var| var.rank() == 0);
        for condition in &self.conditions {
            if condition.left == Expr::Slot(var) && condition.right.slots().iter().all(is_single) {
                match condition.relation {
                    Relation::AtMost => tops.push(condition.right.clone()),
                    Relation::Below => tops.push(condition.right.clone().plus(-1)),
                    Relation::Equal | Relation::Unequal => {}
                }
            }
        }
        tops
    }

    fn require_bounds(&mut self) -> Result<(), FormatError> {
        // `1 <= a <= k <= 9` is meant to bound k, even where the list may be empty.
        let mut filled = self.domains.clone();
        self.propagate_assuming(&mut filled, true);
        let vars = self.vars.iter().enumerate().filter(|(_, var)| var.has_numbers());
        let mut named: Vec<_> =
            vars.map(|(slot, var)| (slot, var.number_name(), var.span.clone())).collect();
        named.extend(self.tests.clone().map(|(name, span)| (self.tests_slot(), name, span)));
        for (slot, name, span) in named {
            let domain = &mut self.domains[slot];
            domain.lo = if domain.lo < Span::I64.lo { filled[slot].lo } else { domain.lo };
            domain.hi = if domain.hi > Span::I64.hi { filled[slot].hi } else { domain.hi };
            let example = |bound: String| format!("add a constraint such as \"{bound}\"");
            let unbounded = |end: i128| end.abs() > 10_i128.pow(36);
            let (message, help) = match (unbounded(domain.lo), unbounded(domain.hi)) {
                (true, true) => ("has no bounds", example(format!("1 <= {name} <= 100"))),
                (true, false) => ("has no lower bound", example(format!("1 <= {name}"))),
                (false, true) => ("has no upper bound", example(format!("{name} <= 100"))),
                _ if domain.meet(Span::I64) == *domain => continue,
                _ => (
                    "does not fit in 64 signed bits",
                    format!("read it as `{name} = string(1..30, \"0-9\")`"),
                ),
            };
            let diagnostic = Diagnostic::new(format!("`{name}` {message}"), span).help(help);
            return Err(FormatError { origin: Origin::Input, diagnostic });
        }
        Ok(())
    }

    /// Narrowing can miss a contradiction, so a format counts as satisfiable once an input is found.
    fn find_filler(&mut self) -> bool {
        // Such inputs can still be read and checked.
        let largest = if self.least_tests() > 1 { super::MAX_BULK } else { LARGEST_FIRST_TEST };
        if self.least_bulk(&self.domains) > largest {
            return true;
        }
        let least = self.generate(&Aim::least(self), &mut Seeded::new(0, 0, 0));
        let any = || {
            (0..40).find_map(|k| {
                self.generate(&Aim::within(self, 1 << (k * 3 / 2)), &mut Seeded::new(0, 0, k))
            })
        };
        let any = || within_steps(SEARCHING_STEPS, any);
        let first = || within_steps(SEARCHING_STEPS, || self.enumerate().next());
        self.filler = least.or_else(any).or_else(first);
        self.filler.as_ref().is_some_and(|case| self.file_of(vec![case.clone()]).is_some())
    }

    /// Names a set of constraints that nothing satisfies, from which none can be dropped.
    fn conflict(&self) -> FormatError {
        let satisfiable = |kept: &[usize]| {
            let mut format = self.clone();
            let is_kept = |reason: &Reason| match reason {
                Reason::Constraint(index) => kept.contains(index),
                Reason::Structure(_) | Reason::Implied => true,
            };
            format.conditions.retain(|condition| is_kept(&condition.reason));
            format.pairs.retain(|pair| is_kept(&pair.condition.reason));
            for var in &mut format.vars {
                var.distinct = var.distinct.filter(|index| kept.contains(index));
                var.sorted = var.sorted.filter(|index| kept.contains(index));
            }
            format.settle() && {
                let slots = format.tests_slot() + 1;
                format.domains[..slots]
                    .iter_mut()
                    .for_each(|domain| *domain = domain.meet(Span::I64));
                format.find_filler()
            }
        };
        let mut kept: Vec<usize> = (0..self.texts.len()).collect();
        within_steps(BLAMING_STEPS, || {
            for index in 0..self.texts.len() {
                let without: Vec<usize> =
                    kept.iter().copied().filter(|other| *other != index).collect();
                if !is_late() && !satisfiable(&without) && !is_late() {
                    kept = without;
                }
            }
        });
        let Some(&last) = kept.last() else {
            let diagnostic =
                Diagnostic::new("no input fits this format", self.vars[0].span.clone());
            return FormatError { origin: Origin::Input, diagnostic };
        };
        let names: Vec<String> =
            kept.iter().map(|index| format!("`{}`", self.texts[*index])).collect();
        let together = if kept.len() > 1 { " together" } else { "" };
        let message = format!("found no input that satisfies {}{together}", names.join(" and "));
        let diagnostic = Diagnostic::new(message, 0..self.texts[last].len());
        FormatError { origin: Origin::Constraint(last), diagnostic }
    }
}

/// n(n − 1)/2.
fn pairs(n: Expr) -> Expr {
    n.clone().with(Op::Mul, n.plus(-1)).with(Op::Div, Expr::Const(2))
}

fn most_edges(graph: &Graph) -> Expr {
    let n = graph.vertices.clone();
    let simple = match (graph.directed, graph.acyclic) {
        (false, true) => n.clone().plus(-1).with(Op::Max, Expr::Const(0)),
        (true, false) => pairs(n.clone()).with(Op::Mul, Expr::Const(2)),
        _ => pairs(n.clone()),
    };
    let most = if graph.loops { simple.with(Op::Add, n) } else { simple };
    // Once one edge fits, any number of copies do.
    if graph.multi { most.with(Op::Mul, Expr::Const(Span::ALL.hi)) } else { most }
}
