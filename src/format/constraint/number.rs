//! The sides of a comparison: integers, reals in units of a decimal place, letters and words.

use super::pair::{Letter, with_letter};
use super::reference::Reference;
use super::{IN_CODE, Resolver, refusal};
use crate::format::expr::{Expr, Op};
use crate::format::syntax::{Arithmetic, Form, Parsed, Term};
use crate::text::Diagnostic;

/// Past this, a product of reals would not fit the numbers that conditions work with.
const MAX_DECIMALS: u32 = 24;
/// What stands between bars is written twice, so nesting them would double it again and again.
const MOST_SLOTS_IN_BARS: usize = 16;

pub(super) struct Operand {
    pub expr: Expr,
    pub sort: Sort,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    Number {
        decimals: u32,
    },
    /// A letter or a word of this column.
    Symbol(usize),
}

/// `expr` / 10^`decimals`.
#[derive(Clone)]
pub(super) struct Scaled {
    pub expr: Expr,
    pub decimals: u32,
}

impl Scaled {
    fn whole(expr: Expr) -> Scaled {
        Scaled { expr, decimals: 0 }
    }

    /// The two in the same units, and the decimals of those.
    pub fn align(self, other: Scaled) -> ([Expr; 2], u32) {
        let decimals = self.decimals.max(other.decimals);
        let widened = |own: Scaled| match decimals - own.decimals {
            0 => own.expr,
            more => own.expr.with(Op::Mul, Expr::Const(10_i128.pow(more))),
        };
        ([self, other].map(widened), decimals)
    }

    fn combine(self, op: Op, other: Scaled) -> Scaled {
        let ([left, right], decimals) = self.align(other);
        Scaled { expr: left.with(op, right), decimals }
    }
}

impl Resolver<'_> {
    pub fn integer(&mut self, term: &Term) -> Parsed<Expr> {
        match self.number(term)? {
            Scaled { expr, decimals: 0 } => Ok(expr),
            Scaled { .. } => Err(refusal(term, "is no integer", "only an integer can stand here")),
        }
    }

    pub fn number(&mut self, term: &Term) -> Parsed<Scaled> {
        let Operand { expr, sort } = self.operand(term)?;
        let Sort::Number { decimals } = sort else {
            return Err(refusal(
                term,
                "is not a number",
                "compare it with `==` or `!=`, or use `count`",
            ));
        };
        Ok(Scaled { expr, decimals })
    }

    pub fn operand(&mut self, term: &Term) -> Parsed<Operand> {
        if let Some(reference) = self.reference(term) {
            return self.referred(&reference, term);
        }
        let Scaled { mut expr, mut decimals } = self.computed(term)?;
        // `2.5*10^5` is an integer.
        while let (Expr::Const(digits), 1..) = (&mut expr, decimals)
            && *digits % 10 == 0
        {
            *digits /= 10;
            decimals -= 1;
        }
        if decimals > MAX_DECIMALS {
            let what = format!("has more than the limit of {MAX_DECIMALS} decimals");
            return Err(refusal(term, &what, IN_CODE));
        }
        Ok(Operand { expr, sort: Sort::Number { decimals } })
    }

    fn referred(&mut self, reference: &Reference, term: &Term) -> Parsed<Operand> {
        let var = &self.format.vars[reference.var];
        if self.is_whole_string(reference) {
            let (name, letter) = (&var.name, if var.rank() > 1 { "[i][1]" } else { "[1]" });
            let help = match self.constraint {
                Some(_) => {
                    format!("its length is `|{name}|`, and its first letter `{name}{letter}`")
                }
                None => format!("a length must be an integer, such as `|{name}|`"),
            };
            return Err(refusal(term, "is not a number", help));
        }
        let sort = match var.letters().is_some() || var.kind.words().is_some() {
            true => Sort::Symbol(reference.var),
            false => Sort::Number { decimals: var.kind.decimals() },
        };
        if self.constraint.is_none() && !var.kind.traits().are_independent {
            return Err(refusal(term, "is no length", "a length must be a plain integer"));
        }
        self.frame.has_real |= var.kind.decimals() > 0;
        Ok(Operand { expr: Expr::Slot(self.slot_of(reference, term)?), sort })
    }

    /// Whether it names strings, and none of their letters.
    pub fn is_whole_string(&self, reference: &Reference) -> bool {
        let var = &self.format.vars[reference.var];
        var.letters().is_some() && reference.indices.len() < var.rank().min(2)
    }

    fn computed(&mut self, term: &Term) -> Parsed<Scaled> {
        match &term.form {
            Form::Number { digits, decimals } => {
                Ok(Scaled { expr: Expr::Const(*digits), decimals: *decimals })
            }
            Form::Name(_) | Form::Element(..) => {
                Ok(Scaled::whole(Expr::Slot(self.other_name(term)?)))
            }
            Form::Bars(inner) => self.measure(inner),
            Form::Negative(inner) => {
                Ok(Scaled::whole(Expr::Const(0)).combine(Op::Sub, self.number(inner)?))
            }
            Form::Arithmetic(op, sides) => self.arithmetic(*op, sides, term),
            Form::Call(name, arguments) => self.call(name, arguments, term),
            Form::Quoted(_) => Err(refusal(
                term,
                "is not a number",
                "compare it with a letter or a word, as in `s[1] != \"0\"`",
            )),
            Form::Dots => Err(Diagnostic::new("dots cannot stand here", term.span())
                .help("a bound on a list holds for each element, and its sum is `sum(a)`")),
            Form::Range(_) | Form::Tuple(_) => Err(refusal(
                term,
                "is not one number",
                "a tuple is compared with another, as in `(a, b) != (c, d)`",
            )),
            Form::Chain(..) | Form::And(_) | Form::Or(_) => Err(refusal(
                term,
                "is not a number",
                "`count(a > 0)` is how many elements a comparison holds for",
            )),
        }
    }

    fn arithmetic(
        &mut self,
        op: Arithmetic,
        [left, right]: &[Term; 2],
        term: &Term,
    ) -> Parsed<Scaled> {
        let (first, second) = (self.number(left)?, self.number(right)?);
        let are_whole = first.decimals == 0 && second.decimals == 0;
        match op {
            Arithmetic::Add => Ok(first.combine(Op::Add, second)),
            Arithmetic::Subtract => Ok(first.combine(Op::Sub, second)),
            Arithmetic::Multiply => Ok(Scaled {
                decimals: first.decimals + second.decimals,
                expr: first.expr.with(Op::Mul, second.expr),
            }),
            Arithmetic::Divide | Arithmetic::Remainder if second.expr == Expr::Const(0) => {
                Err(Diagnostic::new("this divides by zero", right.span()))
            }
            Arithmetic::Remainder => Ok(first.combine(Op::Rem, second)),
            Arithmetic::Divide if !are_whole => Err(division_of_reals(term)),
            Arithmetic::Divide => {
                self.frame.division = Some(term.clone());
                Ok(first.combine(Op::Div, second))
            }
            Arithmetic::Power => match (&first.expr, &second.expr, second.decimals) {
                (Expr::Const(10), Expr::Const(power @ -99..0), 0) if are_whole => {
                    Ok(Scaled { expr: Expr::Const(1), decimals: -*power as u32 })
                }
                _ if are_whole => Ok(first.combine(Op::Pow, second)),
                (_, Expr::Const(power @ 0..99), 0) => Ok(Scaled {
                    decimals: first.decimals * *power as u32,
                    expr: first.expr.with(Op::Pow, second.expr),
                }),
                _ => Err(refusal(
                    term,
                    "has no exact value",
                    "a real can have a fixed whole power, as in `x^2`",
                )),
            },
        }
    }

    /// The inside of `|s|` or `|a - b|`: a string's length, or an absolute value.
    fn measure(&mut self, inner: &Term) -> Parsed<Scaled> {
        if let Some(reference) = self.reference(inner).filter(|it| self.is_whole_string(it)) {
            return self.length_of_string(&reference, inner).map(Scaled::whole);
        }
        let value = self.number(inner)?;
        if value.expr.slots().len() > MOST_SLOTS_IN_BARS {
            return Err(Diagnostic::new("too much stands between these bars", inner.span()));
        }
        Ok(value.clone().combine(Op::Max, Scaled::whole(Expr::Const(0)).combine(Op::Sub, value)))
    }

    pub fn length_of_string(&mut self, reference: &Reference, term: &Term) -> Parsed<Expr> {
        let length =
            self.format.vars[reference.var].lengths.last().cloned().unwrap_or(Expr::Const(0));
        if let (Expr::Slot(var), None) = (&length, reference.plain_letters())
            && self.format.vars[*var].rank() > 0
        {
            let own = Reference { var: *var, indices: reference.indices.clone() };
            return self
                .slot_of(&own, &Term::new(Form::Bars(Box::new(term.clone())), term.span()))
                .map(Expr::Slot);
        }
        let vars = &self.format.vars;
        let Some(letters) = reference.plain_letters() else {
            let is_shared = length.slots().iter().all(|slot| vars[*slot].rank() == 0);
            return if is_shared {
                Ok(length)
            } else {
                Err(refusal(term, "has no length of its own", IN_CODE))
            };
        };
        let letter: Option<Letter> =
            letters.first().copied().filter(|_| self.frame.depth().is_none());
        Ok(length.map_slots(&|slot| with_letter(slot, letter.filter(|_| vars[slot].rank() > 0))))
    }

    fn call(&mut self, name: &str, arguments: &[Term], term: &Term) -> Parsed<Scaled> {
        match (name, arguments) {
            ("min" | "max", [first, rest @ ..]) => {
                let op = if name == "min" { Op::Min } else { Op::Max };
                let first = self.number(first)?;
                rest.iter().try_fold(first, |total, next| Ok(total.combine(op, self.number(next)?)))
            }
            ("len" | "abs", [inner]) => self.measure(inner),
            ("gcd", [first, rest @ ..]) if !rest.is_empty() => {
                let first = self.integer(first)?;
                let gcd = rest
                    .iter()
                    .try_fold(first, |total, next| Ok(total.with(Op::Gcd, self.integer(next)?)));
                gcd.map(Scaled::whole)
            }
            ("gcd", _) => Err(refusal(
                term,
                "needs two numbers or more",
                "write `gcd(a, b)`, or for a list `gcd(a_i, a_j)`",
            )),
            _ if self.constraint.is_none() => {
                Err(refusal(term, "is no length", "a length is made of single integers"))
            }
            _ if super::tally::NAMES.contains(&name) => self.summed(name, arguments, term),
            ("len" | "abs", _) => {
                Err(refusal(term, "takes one value", format!("write `{name}(x)`")))
            }
            _ => Err(refusal(term, "is not a number", "it stands as a constraint by itself")),
        }
    }
}

pub(super) fn division_of_reals(term: &Term) -> Diagnostic {
    refusal(
        term,
        "would be rounded down",
        "beside a real, write a decimal, or multiply the other side",
    )
}
