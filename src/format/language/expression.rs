//! The parser for expressions, which lengths and constraints share.

use std::ops::Range;

use super::index::{Letter, with_letter, without_letters};
use super::lexer::{Spanned, Token, tokens};
use crate::format::expr::{Expr, Op};
use crate::format::model::{Format, Graph, Kind, Sum, Var};
use crate::text::{Diagnostic, clip, closest};

/// How deep brackets and signs may nest.
const MAX_DEPTH: usize = 32;

pub type Parsed<T> = Result<T, Diagnostic>;

pub struct Parser<'a> {
    pub format: &'a mut Format,
    pub warnings: Vec<Diagnostic>,
    /// A length may name only the integers before it, and reads `n m` as two things.
    pub in_layout: bool,
    source: &'a str,
    tokens: Vec<Spanned>,
    at: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub fn new(format: &'a mut Format, source: &'a str, line: Range<usize>) -> Parsed<Self> {
        let tokens = tokens(source, line)?;
        Ok(Parser {
            format,
            warnings: Vec::new(),
            in_layout: false,
            source,
            tokens,
            at: 0,
            depth: 0,
        })
    }

    pub fn ahead(&self, steps: usize) -> &Token {
        &self.tokens[(self.at + steps).min(self.tokens.len() - 1)].0
    }

    pub fn span(&self) -> Range<usize> {
        self.tokens[self.at].1.clone()
    }

    /// From `start` to the end of the last token taken.
    pub fn since(&self, start: usize) -> Range<usize> {
        start..self.tokens[self.at.saturating_sub(1)].1.end.max(start)
    }

    pub fn advance(&mut self) {
        self.at = (self.at + 1).min(self.tokens.len() - 1);
    }

    pub fn sees(&self, symbol: &str) -> bool {
        matches!(self.ahead(0), Token::Symbol(found) if *found == symbol)
    }

    pub fn sees_word(&self, word: &str) -> bool {
        matches!(self.ahead(0), Token::Name(found) if found == word)
    }

    pub fn take(&mut self, symbol: &str) -> bool {
        let seen = self.sees(symbol);
        if seen {
            self.advance();
        }
        seen
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        let found = match self.ahead(0) {
            Token::End => "the end".to_owned(),
            _ => format!("`{}`", clip(&self.source[self.span()], 30)),
        };
        Diagnostic::new(format!("expected {what}, found {found}"), self.span())
    }

    pub fn expect(&mut self, symbol: &str) -> Parsed<()> {
        if self.take(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    pub fn name(&mut self, what: &str) -> Parsed<(String, Range<usize>)> {
        let (Token::Name(name), span) = self.tokens[self.at].clone() else {
            return Err(self.expected(what));
        };
        self.advance();
        Ok((name, span))
    }

    /// Drops the brackets of `(1 ≤ n ≤ 100)`.
    pub fn unwrap_brackets(&mut self) {
        let mut open = 0;
        let closes = self.tokens.iter().position(|(token, _)| {
            open +=
                i32::from(*token == Token::Symbol("(")) - i32::from(*token == Token::Symbol(")"));
            open == 0
        });
        if self.sees("(") && closes == Some(self.tokens.len() - 2) {
            self.tokens.remove(self.tokens.len() - 2);
            self.advance();
        }
    }

    pub fn expression(&mut self) -> Parsed<Expr> {
        let mut total = self.product()?;
        loop {
            let op = match () {
                () if self.take("+") => Op::Add,
                () if self.take("-") => Op::Sub,
                () => return Ok(total),
            };
            total = total.with(op, self.product()?);
        }
    }

    fn product(&mut self) -> Parsed<Expr> {
        let mut total = self.signed()?;
        loop {
            // `2n` and `n(n-1)` are products, where nothing stands between the two.
            let touches = self.since(0).end == self.span().start;
            let implicit = touches && matches!(self.ahead(0), Token::Name(_) | Token::Symbol("("));
            let op = match () {
                () if self.take("*") || implicit => Op::Mul,
                () if self.take("/") => Op::Div,
                () if self.take("%") => Op::Rem,
                () => return Ok(total),
            };
            let span = self.span();
            if op == Op::Mul
                && matches!(total, Expr::Const(_))
                && let Some(exponent) = self.lost_exponent()
            {
                let message = format!("`10{exponent}` here has surely lost its exponent");
                return Err(Diagnostic::new(message, span).help(format!("write 10^{exponent}")));
            }
            let factor = self.signed()?;
            if op != Op::Mul && factor == Expr::Const(0) {
                return Err(Diagnostic::new("this divides by zero", self.since(span.start)));
            }
            total = total.with(op, factor);
        }
    }

    /// The exponent, if the next token is what pasting leaves of a power of ten: `109`, `1018`.
    fn lost_exponent(&self) -> Option<&'a str> {
        let exponent = self.source[self.span()].strip_prefix("10")?;
        let likely = !exponent.starts_with('0') && (2..=18).contains(&exponent.parse::<u8>().ok()?);
        (likely && *self.ahead(1) != Token::Symbol("^")).then_some(exponent)
    }

    fn signed(&mut self) -> Parsed<Expr> {
        if self.depth == MAX_DEPTH {
            let message = format!("this nests deeper than the limit of {MAX_DEPTH} levels");
            return Err(Diagnostic::new(message, self.span()));
        }
        self.depth += 1;
        let value = if self.take("-") {
            Expr::Const(0).with(Op::Sub, self.signed()?)
        } else {
            let base = self.atom()?;
            if self.take("^") { base.with(Op::Pow, self.signed()?) } else { base }
        };
        self.depth -= 1;
        Ok(value)
    }

    fn atom(&mut self) -> Parsed<Expr> {
        if let Token::Number(value) = *self.ahead(0) {
            if let Some(exponent) = self.lost_exponent() {
                let help = format!(
                    "write 10^{exponent} if that is what the statement says, or {}+1 to keep {value}",
                    value - 1
                );
                let message = format!("`{value}` looks like 10^{exponent} with its exponent lost");
                self.warnings.push(Diagnostic::new(message, self.span()).help(help));
            }
            self.advance();
            return Ok(Expr::Const(value));
        }
        if self.take("(") {
            let inner = self.expression()?;
            return self.expect(")").map(|()| inner);
        }
        if self.take("|") {
            return self.measure("|");
        }
        let (name, span) = self.name("a number or a name")?;
        match name.as_str() {
            "min" | "max" if self.take("(") => {
                let mut total = self.expression()?;
                while self.take(",") {
                    let op = if name == "min" { Op::Min } else { Op::Max };
                    total = total.with(op, self.expression()?);
                }
                self.expect(")").map(|()| total)
            }
            "len" | "abs" if self.take("(") => self.measure(")"),
            "sum" if !self.in_layout && self.take("(") => self.sum(span.start),
            _ => self.reference(&name, span),
        }
    }

    /// The inside of `|s|` or `|a - b|`: a string's length, or an absolute value.
    fn measure(&mut self, close: &'static str) -> Parsed<Expr> {
        if let (Token::Name(name), false) = (self.ahead(0), self.in_layout)
            && let Some(var) = self.variable(name)
            && let Kind::Text { length, .. } = &self.format.vars[var].kind
        {
            let length = length.clone().unwrap_or(Expr::Slot(var));
            let (name, span) = self.name("a name")?;
            let letter = self.letter_of_name(&name, span);
            let length = length.map_slots(&|slot| self.slot_with_letter(slot, letter));
            return self.expect(close).map(|()| length);
        }
        let start = self.span().start;
        let inner = self.expression()?;
        // The argument is written twice below, so nesting would double it again and again.
        if inner.slots().len() > 16 {
            return Err(Diagnostic::new("too much stands between these bars", self.since(start)));
        }
        self.expect(close)?;
        Ok(inner.clone().with(Op::Max, Expr::Const(0).with(Op::Sub, inner)))
    }

    fn sum(&mut self, start: usize) -> Parsed<Expr> {
        let term = without_letters(&self.expression()?);
        self.expect(")")?;
        let slots = term.slots();
        if slots.iter().any(|slot| self.format.is_file_slot(*slot)) {
            let message = "a sum cannot hold another sum, or the number of tests";
            return Err(Diagnostic::new(message, self.since(start)));
        }
        self.check_alignment(&slots, self.since(start))?;
        let known = self.format.sums.iter().position(|sum| sum.term == term);
        let sum = known.unwrap_or_else(|| {
            self.format.sums.push(Sum { term, lead: self.format.lead_of(&slots) });
            self.format.sums.len() - 1
        });
        Ok(Expr::Slot(self.format.sum_slot(sum)))
    }

    /// Sequences that meet in one expression are read in step, so they must be equally long.
    pub fn check_alignment(&self, slots: &[usize], span: Range<usize>) -> Parsed<()> {
        let Some(lead) = self.format.lead_of(slots).map(|lead| &self.format.vars[lead]) else {
            if slots.contains(&self.format.index_slot()) {
                let help = "`i` is the index in a list or a `repeat`, as in `1 <= p <= i`";
                return Err(Diagnostic::new("`i` has no list to go with", span).help(help));
            }
            return Ok(());
        };
        for var in slots.iter().filter_map(|slot| self.format.vars.get(*slot)) {
            let aligned =
                var.count() == lead.count() && (var.rank() < 2 || var.width() == lead.width());
            if var.rank() > 0 && !aligned {
                let message = format!("`{}` and `{}` differ in length", var.name, lead.name);
                let help = "lists are compared element by element; state this in `valid(case)` in the rules";
                return Err(Diagnostic::new(message, span).help(help));
            }
        }
        Ok(())
    }

    /// The variable that is declared as `a`, or else as `A`.
    fn declared(&self, name: &str) -> Option<usize> {
        let by = |same: fn(&str, &str) -> bool| {
            let is_named = |var: &Var| same(&var.name, name) || same(&var.number_name(), name);
            self.format.vars.iter().position(is_named)
        };
        by(str::eq).or_else(|| by(str::eq_ignore_ascii_case).filter(|_| name != "i"))
    }

    /// The list that `a_i` or `ai` is an element of, and the suffix that makes it so.
    fn element(&self, name: &str) -> Option<(usize, &'static str)> {
        ["_ij", "_i", "_j", "_", "ij", "i", "j"].into_iter().find_map(|suffix| {
            let var = self.declared(name.strip_suffix(suffix)?)?;
            (self.format.vars[var].rank() > 0).then_some((var, suffix))
        })
    }

    /// The variable that a statement means by `a`, `A`, `a_i` or `ai`.
    pub fn variable(&self, name: &str) -> Option<usize> {
        self.declared(name).or_else(|| Some(self.element(name)?.0))
    }

    /// A declared name has no index letter, whatever it ends in.
    fn letter_of_name(&self, name: &str, span: Range<usize>) -> Option<Letter> {
        let (_, suffix) = self.element(name).filter(|_| self.declared(name).is_none())?;
        // The lexer spells every subscript character `_i`.
        let written = &self.source[span];
        Letter::ending(if written.is_ascii() { suffix } else { written })
    }

    fn slot_with_letter(&self, slot: usize, letter: Option<Letter>) -> usize {
        let is_element = !self.in_layout && self.format.vars[slot].rank() > 0;
        with_letter(slot, letter.filter(|_| is_element))
    }

    fn reference(&mut self, name: &str, span: Range<usize>) -> Parsed<Expr> {
        let is_tests = |same: fn(&str, &str) -> bool| {
            self.format.tests_name().is_some_and(|tests| same(tests, name))
        };
        let found = self.variable(name).filter(|_| !is_tests(str::eq));
        let Some(index) = found else {
            return match name {
                _ if self.in_layout => Err(self.unknown(name, span)),
                _ if is_tests(str::eq_ignore_ascii_case) => {
                    Ok(Expr::Slot(self.format.tests_slot()))
                }
                "i" => Ok(Expr::Slot(self.format.index_slot())),
                _ => Err(self.unknown(name, span)),
            };
        };
        let var = &self.format.vars[index];
        let problem = match &var.kind {
            Kind::Int => None,
            _ if self.in_layout => Some("a length must be an integer".to_owned()),
            Kind::List { .. } => None,
            Kind::Graph(Graph { weight: Some(_), .. }) if var.name != name => None,
            Kind::Text { .. } => Some(format!("its length is `|{}|`", var.name)),
            _ => Some("state anything else about it in `valid(case)` in the rules".to_owned()),
        };
        if let Some(help) = problem {
            return Err(Diagnostic::new(format!("`{name}` is not a number"), span).help(help));
        }
        let mut letters = Vec::from_iter(self.letter_of_name(name, span.clone()).map(Some));
        if !self.in_layout && (self.sees("[") || (name.ends_with('_') && self.sees("("))) {
            letters.extend(self.subscript(span.start)?);
        }
        let letter = if let [only] = letters[..] { only } else { None };
        Ok(Expr::Slot(self.slot_with_letter(index, letter)))
    }

    /// Reads the `[i]` of `a[i]`, or the `{i,j}` of `a_{i,j}`, and gives the letter of each index.
    fn subscript(&mut self, start: usize) -> Parsed<Vec<Option<Letter>>> {
        let mut letters = Vec::new();
        while self.take("[") || self.take("(") || self.take(",") {
            let plain = ["i", "j", "ij"].iter().any(|index| self.sees_word(index));
            letters.push(Letter::ending(&self.source[self.span()]));
            self.advance();
            if !plain || !(self.sees(",") || self.take("]") || self.take(")")) {
                let help = "a constraint holds for each element; for neighbours there are \
                            `sorted(a)`, `distinct(a)`, and `valid(case)` in the rules";
                return Err(Diagnostic::new("only `i` or `j` can be an index", self.since(start))
                    .help(help));
            }
            if !self.sees("[") && !matches!(self.tokens[self.at - 1].0, Token::Name(_)) {
                break;
            }
        }
        Ok(letters)
    }

    pub fn unknown(&self, name: &str, span: Range<usize>) -> Diagnostic {
        let mut known = self.format.names();
        known.extend(self.format.tests_name().filter(|_| !self.in_layout).map(str::to_owned));
        let functions = ["min", "max", "sum", "distinct", "sorted"];
        let help = match closest(name, known.iter().map(String::as_str).chain(functions)) {
            Some(near) if near == name => format!("it takes brackets, as in `{name}(a)`"),
            Some(near) if name.len() > 1 => format!("did you mean `{near}`?"),
            _ if self.in_layout => {
                "a length can use only the integers that come before it".to_owned()
            }
            _ => format!("the input has {}", known.join(", ")),
        };
        Diagnostic::new(format!("`{}` is not a name in the input", clip(name, 30)), span).help(help)
    }
}
