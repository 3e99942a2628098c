//! The parser for terms, which lengths and constraints share.

use std::ops::Range;

use super::lexer::{Spanned, Token, tokens};
use super::{Arithmetic, Comparison, Form, Name, Parsed, Source, Term};
use crate::text::{Diagnostic, clip};

/// How deep brackets and signs may nest.
const MAX_DEPTH: usize = 32;

pub struct Parser<'a> {
    pub warnings: Vec<Diagnostic>,
    /// A length has no subscripts and no sums.
    pub in_layout: bool,
    /// The names that may be numbers. With one of them, `count(n - 1)` is a product.
    pub numbers: Vec<String>,
    source: &'a str,
    tokens: Vec<Spanned>,
    at: usize,
    depth: usize,
}

/// The exponent, if this is what pasting leaves of a power of ten: `109`, `1018`.
pub fn lost_exponent(number: &str) -> Option<&str> {
    let exponent = number.strip_prefix("10")?;
    let is_likely = !exponent.starts_with('0') && (2..=18).contains(&exponent.parse::<u8>().ok()?);
    is_likely.then_some(exponent)
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a str, line: Range<usize>, numbers: Vec<String>) -> Parsed<Self> {
        let has_e = numbers.iter().any(|name| name.eq_ignore_ascii_case("e"));
        let tokens = tokens(source, line, has_e)?;
        Ok(Parser {
            warnings: Vec::new(),
            in_layout: false,
            numbers,
            source,
            tokens,
            at: 0,
            depth: 0,
        })
    }

    pub fn ahead(&self, steps: usize) -> &Token {
        &self.tokens[(self.at + steps).min(self.tokens.len() - 1)].0
    }

    pub fn is_at_end(&self) -> bool {
        *self.ahead(0) == Token::End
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
        let is_seen = self.sees(symbol);
        if is_seen {
            self.advance();
        }
        is_seen
    }

    pub fn take_word(&mut self, word: &str) -> bool {
        let is_seen = self.sees_word(word);
        if is_seen {
            self.advance();
        }
        is_seen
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

    pub fn name(&mut self, what: &str) -> Parsed<Name> {
        let (Token::Name(text), span) = self.tokens[self.at].clone() else {
            return Err(self.expected(what));
        };
        self.advance();
        Ok(Name { text, source: Source(span) })
    }

    pub fn constraint(&mut self) -> Parsed<Term> {
        let term = self.alternatives()?;
        if !self.is_at_end() {
            let help = "put each constraint in a string of its own, such as \"1 <= n <= 100\"";
            return Err(self.expected("a comparison or the end").help(help));
        }
        Ok(term)
    }

    fn alternatives(&mut self) -> Parsed<Term> {
        self.joined("or", Form::Or, |parser| parser.joined("and", Form::And, Parser::chain))
    }

    fn joined(
        &mut self,
        word: &str,
        form: fn(Vec<Term>) -> Form,
        part: fn(&mut Self) -> Parsed<Term>,
    ) -> Parsed<Term> {
        let start = self.span().start;
        let mut parts = vec![part(self)?];
        while self.take_word(word) {
            parts.push(part(self)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { self.made(form(parts), start) })
    }

    fn made(&self, form: Form, start: usize) -> Term {
        Term::new(form, self.since(start))
    }

    fn chain(&mut self) -> Parsed<Term> {
        let start = self.span().start;
        let (mut first, mut rest) = (self.group()?, Vec::new());
        while let Some(comparison) = self.comparison() {
            rest.push((comparison, self.group()?));
        }
        Ok(match (first.len(), rest.is_empty()) {
            (1, true) => first.remove(0),
            (_, true) => self.made(Form::Tuple(first), start),
            (_, false) => self.made(Form::Chain(first, rest), start),
        })
    }

    fn comparison(&mut self) -> Option<Comparison> {
        let known = Comparison::ALL.into_iter().find(|comparison| self.take(comparison.symbol()));
        known.or_else(|| self.take("=").then_some(Comparison::Equal))
    }

    fn group(&mut self) -> Parsed<Vec<Term>> {
        let mut terms = vec![self.expression()?];
        while self.take(",") {
            terms.push(self.expression()?);
        }
        Ok(terms)
    }

    pub fn expression(&mut self) -> Parsed<Term> {
        let start = self.span().start;
        let mut total = self.product()?;
        while let Some(op) = self.one_of(&[Arithmetic::Add, Arithmetic::Subtract]) {
            let sides = Box::new([total, self.product()?]);
            total = self.made(Form::Arithmetic(op, sides), start);
        }
        Ok(total)
    }

    fn one_of(&mut self, ops: &[Arithmetic]) -> Option<Arithmetic> {
        ops.iter().copied().find(|op| self.take(op.symbol()))
    }

    fn product(&mut self) -> Parsed<Term> {
        use Arithmetic::{Divide, Multiply, Remainder};
        let start = self.span().start;
        let mut total = self.signed()?;
        loop {
            // `2n` and `n(n-1)` are products, where nothing stands between the two.
            let touches = self.since(0).end == self.span().start;
            let is_implicit =
                touches && matches!(self.ahead(0), Token::Name(_) | Token::Symbol("("));
            let written = self.one_of(&[Multiply, Divide, Remainder]);
            let Some(op) = written.or(is_implicit.then_some(Multiply)) else { return Ok(total) };
            if op == Multiply
                && is_literal(&total)
                && let Some(exponent) = self.lost_exponent()
            {
                let message = format!("`10{exponent}` here has surely lost its exponent");
                return Err(
                    Diagnostic::new(message, self.span()).help(format!("write 10^{exponent}"))
                );
            }
            let sides = Box::new([total, self.signed()?]);
            total = self.made(Form::Arithmetic(op, sides), start);
        }
    }

    fn lost_exponent(&self) -> Option<&'a str> {
        lost_exponent(&self.source[self.span()]).filter(|_| *self.ahead(1) != Token::Symbol("^"))
    }

    fn signed(&mut self) -> Parsed<Term> {
        if self.depth == MAX_DEPTH {
            let message = format!("this nests deeper than the limit of {MAX_DEPTH} levels");
            return Err(Diagnostic::new(message, self.span()));
        }
        let start = self.span().start;
        self.depth += 1;
        let term = if self.take("-") {
            let inner = Box::new(self.signed()?);
            self.made(Form::Negative(inner), start)
        } else {
            let base = self.atom()?;
            if self.take("^") {
                let sides = Box::new([base, self.signed()?]);
                self.made(Form::Arithmetic(Arithmetic::Power, sides), start)
            } else {
                base
            }
        };
        self.depth -= 1;
        Ok(term)
    }

    fn atom(&mut self) -> Parsed<Term> {
        let start = self.span().start;
        let form = match self.ahead(0).clone() {
            Token::Number { digits, decimals } => {
                self.warn_of_lost_exponent(digits);
                Form::Number { digits, decimals }
            }
            Token::Quoted(text) => Form::Quoted(text),
            Token::Symbol("...") => Form::Dots,
            Token::Symbol("(") => {
                self.advance();
                let inner = self.alternatives()?;
                return self.expect(")").map(|()| inner);
            }
            Token::Symbol("|") => {
                self.advance();
                let inner = Box::new(self.expression()?);
                return self.expect("|").map(|()| self.made(Form::Bars(inner), start));
            }
            Token::Name(_) | Token::Symbol(_) | Token::End => {
                let name = self.name("a number or a name")?.text;
                return self.after_name(name).map(|form| self.made(form, start));
            }
        };
        self.advance();
        Ok(self.made(form, start))
    }

    fn warn_of_lost_exponent(&mut self, value: i128) {
        if let Some(exponent) = self.lost_exponent() {
            let help = format!(
                "write 10^{exponent} if that is what the statement says, or {}+1 to keep {value}",
                value - 1
            );
            let message = format!("`{value}` looks like 10^{exponent} with its exponent lost");
            self.warnings.push(Diagnostic::new(message, self.span()).help(help));
        }
    }

    fn after_name(&mut self, mut name: String) -> Parsed<Form> {
        if self.sees("(") && self.is_function(&name) {
            self.advance();
            let inside = self.alternatives()?;
            // In `f((a, b))` the tuple has brackets of its own, and means the same.
            let arguments = if let Form::Tuple(parts) = inside.form { parts } else { vec![inside] };
            return self.expect(")").map(|()| Form::Call(name, arguments));
        }
        let mut subscripts = Vec::new();
        if !self.in_layout && name.len() > 1 && name.ends_with('_') && self.take("(") {
            subscripts = self.group()?;
            self.expect(")")?;
            if !self.is_number(&name) {
                name.pop();
            }
        }
        while !self.in_layout && self.take("[") {
            subscripts.extend(self.group()?);
            self.expect("]")?;
        }
        Ok(if subscripts.is_empty() { Form::Name(name) } else { Form::Element(name, subscripts) })
    }

    fn is_number(&self, name: &str) -> bool {
        self.numbers.iter().any(|known| known.eq_ignore_ascii_case(name))
    }

    fn is_function(&self, name: &str) -> bool {
        match name {
            "min" | "max" | "len" | "abs" => true,
            "sum" | "distinct" | "sorted" => !self.in_layout,
            "count" | "total" | "running" | "different" | "prime" | "gcd" | "symmetric" => {
                !self.is_number(name) || self.has_several_arguments()
            }
            _ => false,
        }
    }

    /// Whether the brackets that open here have a comma or a comparison of their own.
    fn has_several_arguments(&self) -> bool {
        let mut open = 0;
        for (token, _) in &self.tokens[self.at..] {
            match token {
                Token::Symbol("(" | "[") => open += 1,
                Token::Symbol(")" | "]") if open == 1 => break,
                Token::Symbol(")" | "]") => open -= 1,
                Token::Symbol("," | "<" | "<=" | ">" | ">=" | "=" | "==" | "!=") if open == 1 => {
                    return true;
                }
                _ => {}
            }
        }
        false
    }
}

fn is_literal(term: &Term) -> bool {
    !matches!(term.form, Form::Name(_) | Form::Element(..))
        && term.parts().into_iter().all(is_literal)
}
