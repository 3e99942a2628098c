//! Why the rules gave no value.

use std::fmt::Display;
use std::ops::Range;

use starlark::ErrorKind;

use super::interpreter::MOST_CALLS;
use crate::game::OverBudget;
use crate::problem::rules::hints;
use crate::problem::rules::wire::Program;
use crate::text::units::grouped;
use crate::text::{Diagnostic, clip};

/// Boxed, so that the results of the hot paths stay small.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{}", .0.message)]
pub struct Fault(Box<Details>);

#[derive(Debug, Clone)]
struct Details {
    kind: Kind,
    message: String,
    help: Option<String>,
    span: Option<Range<usize>>,
    /// The hook that was running, and on which position.
    context: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    OverBudget,
    /// The question does not apply to this game.
    Unsupported,
    Mistake,
    /// The subject is wrong, and the message says how.
    Rejection,
    /// A rehearsal has gone as far as it had to.
    Halt,
}

impl Fault {
    pub fn new(kind: Kind, message: String) -> Self {
        Fault(Box::new(Details { kind, message, help: None, span: None, context: None }))
    }

    pub fn over(excess: impl Display) -> Self {
        Fault::new(Kind::OverBudget, format!("over budget: {excess}"))
    }

    pub fn unsupported(reason: impl Display) -> Self {
        Fault::new(Kind::Unsupported, reason.to_string())
    }

    pub fn rejection(reason: impl Display) -> Self {
        Fault::new(Kind::Rejection, reason.to_string())
    }

    pub fn mistake(what: impl Display, fix: impl Into<String>) -> Self {
        let mut fault = Fault::new(Kind::Mistake, what.to_string());
        fault.0.help = Some(fix.into());
        fault
    }

    /// Reads an error of the interpreter, which may be a fault of ours that passed through it.
    pub fn from_starlark(error: &starlark::Error, program: &Program) -> Self {
        let message = error.without_diagnostic().to_string();
        let ours = match error.kind() {
            ErrorKind::Native(cause) => cause.downcast_ref::<Fault>().cloned(),
            _ => None,
        };
        let mut fault = match (ours, error.kind()) {
            (Some(fault), _) => fault,
            (_, ErrorKind::StackOverflow(_)) => {
                Fault::over(format!("calls nested more than {} deep", grouped(MOST_CALLS as u64)))
            }
            (_, ErrorKind::Fail(_)) => Fault::new(Kind::Mistake, clip(&message, 300).into()),
            // `[0] * n` and `1 << n` are right for small n, and merely too large for a large one.
            _ if ["too big to fit", "Integer overflow", "Too many recursion"]
                .iter()
                .any(|sign| message.contains(sign)) =>
            {
                Fault::over(format!("a value is too large ({})", clip(&message, 100)))
            }
            _ => {
                let mut fault = Fault::new(Kind::Mistake, clip(&message, 300).into());
                fault.0.help = hints::for_error(&message, &program.names());
                fault
            }
        };
        // When the rules themselves ask what does not apply, it is their mistake.
        if fault.0.kind == Kind::Unsupported {
            fault.0.kind = Kind::Mistake;
        }
        fault.at(program.translation.locate(error))
    }

    /// Says where, unless something closer to the cause already has.
    pub fn at(mut self, span: Option<Range<usize>>) -> Self {
        self.0.span = self.0.span.or(span);
        self
    }

    /// Says during what, unless something closer to the cause already has.
    pub fn during(mut self, context: impl FnOnce() -> String) -> Self {
        if self.0.kind == Kind::Mistake {
            self.0.context.get_or_insert_with(context);
        }
        self
    }

    pub fn kind(&self) -> Kind {
        self.0.kind
    }

    pub fn render(self, program: &Program) -> String {
        let Details { message, help, span, context, .. } = *self.0;
        let diagnostic = Diagnostic { message, span: span.unwrap_or(0..0), help };
        let text = diagnostic.render(&program.path, &program.source);
        match context {
            Some(context) => format!("{text}\n{context}"),
            None => text,
        }
    }
}

impl From<OverBudget> for Fault {
    fn from(excess: OverBudget) -> Self {
        Fault::new(Kind::OverBudget, excess.to_string())
    }
}

impl From<Fault> for starlark::Error {
    fn from(fault: Fault) -> Self {
        starlark::Error::new_native(fault)
    }
}
