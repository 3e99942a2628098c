//! From the tree of a constraint to a format's conditions. A form with no exact meaning here is
//! refused, with the nearest that has one.

mod chain;
mod compare;
mod compatible;
mod number;
mod pair;
mod property;
mod reference;
mod tally;

use self::number::Sort;
use self::pair::without_letters;
use self::reference::Frame;
use super::expr::{Expr, Relation};
use super::model::Format;
use super::syntax::{Form, Name, Parsed, Term};
use crate::text::{Diagnostic, clip, closest};

const IN_CODE: &str = "state this in `valid(case)` in the rules";

/// Looks up the names of one constraint, or of one length.
struct Resolver<'a> {
    format: &'a mut Format,
    warnings: &'a mut Vec<Diagnostic>,
    /// Its index; none for a length.
    constraint: Option<usize>,
    /// For a length: the column that `i` stands for.
    row_number: Option<usize>,
    /// Whether it has `…`, so that `a1` and `an` are elements.
    has_dots: bool,
    /// Of the comparison at hand.
    frame: Frame,
}

/// Adds the constraint with this index, and returns its warnings.
pub(super) fn add_constraint(
    format: &mut Format,
    index: usize,
    term: &Term,
) -> Parsed<Vec<Diagnostic>> {
    let mut warnings = Vec::new();
    let (constraint, has_dots, frame) = (Some(index), has_dots(term), Frame::default());
    Resolver { format, warnings: &mut warnings, constraint, row_number: None, has_dots, frame }
        .require(term)?;
    Ok(warnings)
}

/// An integer expression over the columns so far.
pub(super) fn length_of(
    format: &mut Format,
    term: &Term,
    row_number: Option<usize>,
    warnings: &mut Vec<Diagnostic>,
) -> Parsed<Expr> {
    let frame = Frame::default();
    let mut resolver =
        Resolver { format, warnings, constraint: None, row_number, has_dots: false, frame };
    let length = resolver.operand(term)?;
    match length.sort {
        Sort::Number { decimals: 0 } => Ok(without_letters(&length.expr)),
        Sort::Number { .. } | Sort::Symbol(_) => {
            Err(refusal(term, "is no integer", "a length must be one"))
        }
    }
}

fn has_dots(term: &Term) -> bool {
    term.form == Form::Dots || term.parts().into_iter().any(has_dots)
}

/// An error that starts with the term.
fn refusal(term: &Term, what: &str, help: impl Into<String>) -> Diagnostic {
    Diagnostic::new(format!("`{}` {what}", clip(&term.to_string(), 40)), term.span()).help(help)
}

pub(super) fn not_one_of<'k>(
    name: &Name,
    what: &str,
    known: impl Iterator<Item = &'k str> + Clone,
) -> Diagnostic {
    let help = match closest(&name.text, known.clone()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("the choices are {}", known.collect::<Vec<_>>().join(", ")),
    };
    Diagnostic::new(format!("`{}` is not {what}", clip(&name.text, 30)), name.span()).help(help)
}

impl Resolver<'_> {
    fn index(&self) -> usize {
        self.constraint.unwrap_or(0)
    }

    fn require(&mut self, term: &Term) -> Parsed<()> {
        match &term.form {
            Form::And(parts) => parts.iter().try_for_each(|part| self.require(part)),
            Form::Chain(..) => {
                self.links(term)?.iter().try_for_each(|link| self.require_link(link))
            }
            Form::Call(name, arguments) if property::NAMES.contains(&name.as_str()) => {
                self.property(name, arguments, term)
            }
            // `prime(p), prime(q)`
            Form::Tuple(parts) if parts.iter().all(|part| matches!(part.form, Form::Call(..))) => {
                parts.iter().try_for_each(|part| self.require(part))
            }
            _ => {
                self.enter(&[term]);
                let truth = self.truth(term)?;
                self.add([truth, Expr::Const(1)], Relation::Equal, term.span())
            }
        }
    }
}
