//! A tree as the text that a person would write. That text parses to the same tree.

use std::fmt::{self, Display, Formatter};

use super::parser::lost_exponent;
use super::{Arithmetic, Declaration, Form, Layout, Line, RowKind, Term};
use crate::text::units::decimal;

const INDENT: &str = "  ";
/// A number that ends in this many zeros is written with an exponent.
const MANY_ZEROS: usize = 6;

/// How tightly a term holds together. A looser one needs brackets within a tighter one.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Or,
    And,
    Chain,
    Sum,
    Product,
    Sign,
    Atom,
}

fn joined(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

fn quoted(text: &str) -> String {
    if text.contains('"') { format!("'{text}'") } else { format!("\"{text}\"") }
}

impl Term {
    fn binding(&self) -> Binding {
        match &self.form {
            Form::Or(_) => Binding::Or,
            Form::And(_) => Binding::And,
            Form::Chain(..) | Form::Range(_) => Binding::Chain,
            Form::Arithmetic(Arithmetic::Add | Arithmetic::Subtract, _) => Binding::Sum,
            Form::Negative(_) | Form::Arithmetic(Arithmetic::Power, _) => Binding::Sign,
            Form::Arithmetic(..) => Binding::Product,
            Form::Number { .. }
            | Form::Name(_)
            | Form::Quoted(_)
            | Form::Dots
            | Form::Element(..)
            | Form::Call(..)
            | Form::Bars(_)
            | Form::Tuple(_) => Binding::Atom,
        }
    }

    fn within(&self, least: Binding) -> String {
        if self.binding() < least { format!("({self})") } else { self.to_string() }
    }
}

fn group(terms: &[Term]) -> String {
    joined(terms.iter().map(|term| term.within(Binding::Sum)), ", ")
}

fn number(digits: i128, decimals: u32) -> String {
    let text = decimal(digits, decimals, 0);
    let front = text.trim_end_matches('0');
    match text.len() - front.len() {
        zeros @ MANY_ZEROS.. => format!("{front}e{zeros}"),
        _ => text,
    }
}

fn arithmetic(op: Arithmetic, [left, right]: &[Term; 2]) -> String {
    let [left_binding, right_binding] = match op {
        Arithmetic::Add | Arithmetic::Subtract => [Binding::Sum, Binding::Product],
        Arithmetic::Multiply | Arithmetic::Divide | Arithmetic::Remainder => {
            [Binding::Product, Binding::Sign]
        }
        Arithmetic::Power => [Binding::Atom, Binding::Sign],
    };
    let (first, mut second) = (left.within(left_binding), right.within(right_binding));
    if op == Arithmetic::Multiply && lost_exponent(&second).is_some() {
        second = format!("({second})");
    }
    // As in `2*10^5`.
    let is_tight =
        op == Arithmetic::Power || op == Arithmetic::Multiply && left.integer().is_some();
    let space = if is_tight { "" } else { " " };
    format!("{first}{space}{}{space}{second}", op.symbol())
}

impl Display for Term {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let each = |parts: &[Term], least| -> Vec<String> {
            parts.iter().map(|part| part.within(least)).collect()
        };
        match &self.form {
            Form::Number { digits, decimals } => f.write_str(&number(*digits, *decimals)),
            Form::Name(name) => f.write_str(name),
            Form::Quoted(text) => f.write_str(&quoted(text)),
            Form::Dots => f.write_str("..."),
            Form::Element(name, parts) => {
                write!(f, "{name}[{}]", each(parts, Binding::Sum).join("]["))
            }
            Form::Call(name, parts) if parts.len() == 1 => write!(f, "{name}({})", parts[0]),
            Form::Call(name, parts) => write!(f, "{name}({})", group(parts)),
            Form::Bars(inner) => write!(f, "|{}|", inner.within(Binding::Sum)),
            Form::Negative(inner) => write!(f, "-{}", inner.within(Binding::Sign)),
            Form::Arithmetic(op, sides) => f.write_str(&arithmetic(*op, sides)),
            Form::Range(ends) => f.write_str(&each(&ends[..], Binding::Sum).join("..")),
            Form::Tuple(parts) => write!(f, "({})", group(parts)),
            Form::Chain(first, rest) => {
                f.write_str(&group(first))?;
                rest.iter().try_for_each(|(comparison, terms)| {
                    write!(f, " {} {}", comparison.symbol(), group(terms))
                })
            }
            Form::And(parts) => f.write_str(&each(parts, Binding::Chain).join(" and ")),
            Form::Or(parts) => f.write_str(&each(parts, Binding::And).join(" or ")),
        }
    }
}

impl Display for Declaration {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name.text)?;
        if let Some(count) = &self.count {
            write!(f, "[{}]", count.within(Binding::Sum))?;
        }
        let Some(call) = &self.kind else { return Ok(()) };
        let term = |term: &Term| match term.form {
            Form::Range(_) => term.to_string(),
            _ => term.within(Binding::Sum),
        };
        let arguments = call.arguments.iter().map(|terms| joined(terms.iter().map(term), " "));
        write!(f, " = {}({})", call.name.text, joined(arguments, ", "))
    }
}

impl Display for Layout {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(name) = &self.tests {
            writeln!(f, "tests {}", name.text)?;
        }
        write_lines(f, &self.lines, 0)
    }
}

fn write_lines(f: &mut Formatter<'_>, lines: &[Line], depth: usize) -> fmt::Result {
    for line in lines {
        f.write_str(&INDENT.repeat(depth))?;
        match line {
            Line::Values(values) if values.is_empty() => writeln!(f, "\"\"")?,
            Line::Values(values) => writeln!(f, "{}", joined(values, " "))?,
            Line::Repeat { count, body } => {
                write!(f, "repeat {}:", count.within(Binding::Sum))?;
                if let [Line::Values(values)] = &body[..] {
                    writeln!(f, " {}", joined(values, " "))?;
                } else {
                    writeln!(f)?;
                    write_lines(f, body, depth + 1)?;
                }
            }
            Line::Rows { name, count, kinds } => {
                writeln!(f, "{} = repeat {}:", name.text, count.within(Binding::Sum))?;
                kinds.iter().try_for_each(|kind| write_row_kind(f, kind, depth + 1))?;
            }
        }
    }
    Ok(())
}

fn write_row_kind(f: &mut Formatter<'_>, kind: &RowKind, depth: usize) -> fmt::Result {
    let text = &kind.label.text;
    let is_number = text.parse::<i64>().is_ok_and(|number| number.to_string() == *text);
    write!(f, "{}| {}", INDENT.repeat(depth), if is_number { text.clone() } else { quoted(text) })?;
    kind.values.iter().try_for_each(|value| write!(f, " {value}"))?;
    writeln!(f)?;
    write_lines(f, &kind.more, depth + 1)
}
