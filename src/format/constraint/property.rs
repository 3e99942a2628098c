//! The constraints that stand alone: `distinct(a)`, `distinct(x, y)`, `sorted(a)`, `symmetric(a)`.

use super::chain::Link;
use super::reference::Reference;
use super::{IN_CODE, Resolver, refusal};
use crate::format::expr::Relation;
use crate::format::model::{Distinct, DistinctRows, Order};
use crate::format::syntax::{Comparison, Form, Parsed, Term};
use crate::format::taken::Direction;

pub(super) const NAMES: [&str; 3] = ["distinct", "sorted", "symmetric"];

impl Resolver<'_> {
    pub fn property(&mut self, name: &str, arguments: &[Term], term: &Term) -> Parsed<()> {
        let columns = arguments.iter().map(|argument| self.whole_column(argument));
        let columns: Vec<Reference> = columns.collect::<Parsed<_>>()?;
        match (name, &columns[..]) {
            ("distinct", _) => self.distinct(&columns, arguments, term),
            ("sorted", [column]) => self.sorted(column.var, term),
            ("symmetric", [column]) => self.symmetric(column.var, term),
            _ => Err(refusal(
                term,
                "takes one name",
                "for rows in order, write `(x[i], y[i]) <= (x[i+1], y[i+1])`",
            )),
        }
    }

    fn whole_column(&self, term: &Term) -> Parsed<Reference> {
        // A graph with one weight stands for that.
        let field =
            self.format.fields.iter().find(|field| Some(field.name.as_str()) == term.name());
        if let Some([first, _, weight]) = field.map(|field| field.view.columns()).as_deref()
            && self.format.vars[*first].kind.as_graph().is_some()
        {
            return Ok(Reference { var: *weight, indices: Vec::new() });
        }
        match self.reference(term) {
            Some(reference) if reference.plain_letters().is_some() => Ok(reference),
            None if term.name().is_some() => Err(self.unknown(term)),
            Some(_) | None => {
                let help = "compare pairs, as in `x_i + y_i != x_j + y_j`, or neighbours, as in `a[i] <= a[i+1]`";
                Err(refusal(term, "is not the name of a whole list", help))
            }
        }
    }

    fn distinct(&mut self, columns: &[Reference], arguments: &[Term], term: &Term) -> Parsed<()> {
        let depth_of = |column: &Reference| {
            self.format.vars[column.var].rank() - usize::from(self.is_whole_string(column))
        };
        let (first, depth) = (&self.format.vars[columns[0].var], depth_of(&columns[0]));
        if columns.len() > 1 && columns.iter().all(|column| depth_of(column) == 0) {
            for (at, left) in arguments.iter().enumerate() {
                for right in &arguments[at + 1..] {
                    let (left, right) = (left.clone(), right.clone());
                    self.require_link(&Link { left, comparison: Comparison::Unequal, right })?;
                }
            }
            return Ok(());
        }
        match columns {
            [_] if first.rank() == 0 => {
                Err(refusal(term, "needs a list", "for single values, write `a != b`"))
            }
            // The letters of a lone string, or else numbers.
            [column] if depth == 0 || !self.is_whole_string(column) => {
                let depth = first.rank().saturating_sub(column.indices.len().max(1));
                self.format.vars[column.var].distinct =
                    Some(Distinct { constraint: self.constraint, depth });
                Ok(())
            }
            _ => {
                let is_in_rows = |column: &Reference| {
                    depth_of(column) == depth
                        && self.format.vars[column.var].lengths[..depth] == first.lengths[..depth]
                };
                if !columns.iter().all(is_in_rows) {
                    let help =
                        "it is about rows; for two lists with no common value, write `a_i != b_j`";
                    return Err(refusal(term, "needs lists of one length", help));
                }
                let mut columns: Vec<usize> = columns.iter().map(|column| column.var).collect();
                columns.sort_unstable();
                columns.dedup();
                self.check_presence(&columns, term.span())?;
                self.format.distinct_rows.push(DistinctRows {
                    constraint: self.index(),
                    columns,
                    depth,
                });
                Ok(())
            }
        }
    }

    fn sorted(&mut self, var: usize, term: &Term) -> Parsed<()> {
        let (constraint, of) = (self.index(), &mut self.format.vars[var]);
        if of.letters().is_some() && of.rank() > 1 {
            let help = format!(
                "for the letters of each, write `{0}[i][j] <= {0}[i][j+1]`; otherwise {IN_CODE}",
                of.name
            );
            return Err(refusal(term, "cannot put strings in order", help));
        }
        if of.rank() == 0 || of.kind.words().is_some() {
            return Err(refusal(term, "needs a list of numbers", IN_CODE));
        }
        if of.order.is_some_and(|order| order.direction == Direction::Down) {
            return Err(refusal(
                term,
                "goes against an earlier constraint",
                "for equal values, write `a[i] == a[i+1]`",
            ));
        }
        of.order = Some(Order { constraint, direction: Direction::Up });
        Ok(())
    }

    fn symmetric(&mut self, var: usize, term: &Term) -> Parsed<()> {
        let of = self.format.vars[var].clone();
        let is_square_like = |width: &crate::format::expr::Expr| {
            width.slots().into_iter().all(|slot| self.format.vars[slot].rank() < of.rank() - 1)
        };
        let [.., height, width] = &of.lengths[..] else {
            let help = "write `repeat n: a[n]` or a grid; for a palindrome, `s[i] == s[n+1-i]`";
            return Err(refusal(term, "needs a matrix", help));
        };
        if !is_square_like(width) {
            return Err(refusal(term, "needs rows of one length", IN_CODE));
        }
        if height != width {
            self.add([height.clone(), width.clone()], Relation::Equal, term.span())?;
        }
        let element = |letters: [&str; 2]| {
            let subscripts =
                letters.map(|letter| Term::new(Form::Name(letter.to_owned()), term.span()));
            Term::new(Form::Element(of.name.clone(), subscripts.into()), term.span())
        };
        self.require_link(&Link {
            left: element(["i", "j"]),
            comparison: Comparison::Equal,
            right: element(["j", "i"]),
        })
    }
}
