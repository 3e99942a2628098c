//! From the tree of a format to one that is known to be bounded and satisfiable.

use super::choices::Seeded;
use super::constraint::add_constraint;
use super::deadline::{is_late, within_steps, without_deadline};
use super::declare::declare;
use super::expr::{Expr, Relation, Span};
use super::generate::Aim;
use super::model::{Format, Reason};
use super::syntax::{FormatError, Origin, Syntax};
use crate::text::Diagnostic;

/// A first test of more bulk than this takes too long to build while the user waits.
const LARGEST_FIRST_TEST: u64 = 4 << 20;
/// The steps in which a first test is drawn, and then listed, if the least one does not fit.
const SEARCHING_STEPS: u64 = 2_000_000;
/// The steps, about a second's worth, in which to look for fewer constraints to blame.
const BLAMING_STEPS: u64 = 12_000_000;
/// The constants and names of a comparison for which those steps are reckoned.
const USUAL_PARTS: u64 = 4;

impl Format {
    /// The format, and warnings about it.
    pub fn new(
        input: &str,
        constraints: &[&str],
    ) -> Result<(Format, Vec<FormatError>), FormatError> {
        let (syntax, mut warnings) = Syntax::parse(input, constraints)?;
        let (mut format, more) = Format::resolve(&syntax)?;
        warnings.extend(more);
        format.texts = constraints.iter().map(|text| (*text).to_owned()).collect();
        // A search for a first test that gave up would look like a contradiction.
        without_deadline(|| format.compile()).map(|format| (format, warnings))
    }

    pub(super) fn resolve(syntax: &Syntax) -> Result<(Format, Vec<FormatError>), FormatError> {
        let (mut format, warnings) =
            declare(&syntax.layout).map_err(|error| Origin::Input.of(error))?;
        let mut warnings: Vec<_> =
            warnings.into_iter().map(|warning| Origin::Input.of(warning)).collect();
        for (index, term) in syntax.constraints.iter().enumerate() {
            let origin = Origin::Constraint(index);
            let more =
                add_constraint(&mut format, index, term).map_err(|error| origin.of(error))?;
            warnings.extend(more.into_iter().map(|warning| origin.of(warning)));
        }
        for column in format.columns() {
            let var = format.vars[column].clone();
            let why = format!(
                "{} cannot have a negative length",
                var.kind.as_graph().map_or(&var.name, |it| &it.name)
            );
            for length in var.lengths {
                let is_new = format.conditions.iter().all(|known| {
                    (&known.left, &known.right) != (&Expr::Const(0), &length)
                        || known.relation != Relation::AtMost
                });
                if is_new {
                    format.structure(Expr::Const(0), length, &why);
                }
            }
            var.kind.require(&mut format, column);
        }
        Ok((format, warnings))
    }

    fn compile(mut self) -> Result<Format, FormatError> {
        let written = self.clone();
        if !self.settle() {
            return Err(written.conflict());
        }
        self.require_bounds()?;
        for column in self.columns() {
            let (kind, span) = (self.vars[column].kind.clone(), self.vars[column].span.clone());
            kind.imply(&mut self, column)
                .map_err(|why| Origin::Input.of(Diagnostic::new(why, span)))?;
        }
        if !self.narrow_domains() || !self.find_filler() {
            return Err(written.conflict());
        }
        Ok(self)
    }

    /// `1 <= a <= k <= 9` is meant to bound k, even where the list may be empty.
    pub(super) fn borrow_bounds(&mut self) {
        let mut filled = self.domains.clone();
        self.propagate_assuming(&mut filled, true);
        for slot in self.columns().chain([self.tests_slot()]) {
            let domain = &mut self.domains[slot];
            domain.lo = if domain.lo < Span::I64.lo { filled[slot].lo } else { domain.lo };
            domain.hi = if domain.hi > Span::I64.hi { filled[slot].hi } else { domain.hi };
        }
    }

    fn require_bounds(&mut self) -> Result<(), FormatError> {
        self.borrow_bounds();
        for slot in self.columns().chain([self.tests_slot()]) {
            let (name, span) = (self.vars[slot].name.clone(), self.vars[slot].span.clone());
            let domain = &self.domains[slot];
            let example = |bound: String| format!("add a constraint such as \"{bound}\"");
            let unbounded = |end: i128| end.abs() > 10_i128.pow(36);
            let (message, help) = match (unbounded(domain.lo), unbounded(domain.hi)) {
                (true, true) => ("has no bounds", example(format!("1 <= {name} <= 100"))),
                (true, false) => ("has no lower bound", example(format!("1 <= {name}"))),
                (false, true) => ("has no upper bound", example(format!("{name} <= 100"))),
                _ if domain.meet(Span::I64) == *domain => continue,
                _ if self.vars[slot].kind.decimals() > 0 => {
                    ("does not fit in 64 signed bits", "give it fewer decimals".to_owned())
                }
                _ => (
                    "does not fit in 64 signed bits",
                    format!("read it as `{name} = digits(1..30)`"),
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
        let any = || within_steps(self.weighed(SEARCHING_STEPS), any);
        let first = || within_steps(self.weighed(SEARCHING_STEPS), || self.enumerate().next());
        self.filler = least.or_else(any).or_else(first);
        self.filler.as_ref().is_some_and(|case| self.file_of(vec![case.clone()]).is_some())
    }

    /// Fewer steps, where each may have to work through a long constraint.
    fn weighed(&self, steps: u64) -> u64 {
        let sizes = self.conditions.iter().map(|it| it.left.size() + it.right.size());
        let sizes = sizes.chain(self.tallies().map(|(_, summed)| summed.term.size()));
        steps / (sizes.max().unwrap_or(0) as u64 / USUAL_PARTS).max(1)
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
            format.distinct_rows.retain(|rows| kept.contains(&rows.constraint));
            format.unlike_strings.retain(|strings| kept.contains(&strings.constraint));
            for var in &mut format.vars {
                var.distinct
                    .take_if(|it| it.constraint.is_some_and(|index| !kept.contains(&index)));
                var.order.take_if(|order| !kept.contains(&order.constraint));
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
        within_steps(self.weighed(BLAMING_STEPS), || {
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
        let help =
            "if there is such an input, state the last of these in `valid(case)` in the rules";
        let mut diagnostic = Diagnostic::new(message, 0..self.texts[last].len());
        if self.clone().settle() {
            diagnostic = diagnostic.help(help);
        }
        FormatError { origin: Origin::Constraint(last), diagnostic }
    }
}
