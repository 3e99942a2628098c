//! Sends what Starlark computes unlike Python to the `_py_` functions of `worker/python/`.
//!
//! Starlark lets us swap a binary operator for a call in its syntax tree, and nothing more. The
//! rest is done to the text. A call is slower than an operator, so a file gets only the
//! replacements that can matter to it.

use std::collections::HashMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use starlark::codemap::Span;
use starlark::syntax::AstModule;
use starlark_syntax::lexer::Token;
use starlark_syntax::syntax::ast::{
    AssignOp, AssignTarget, AstAssignTarget, AstExpr, AstNoPayload, AstStmt, BinOp, Expr, Stmt,
};
use starlark_syntax::syntax::uniplate::Visit;

use super::edits::{Edit, EditedText};
use super::tokens::{Word, closes, opens};
use super::{bytes, parse};

/// The functions that Python also uses as types, each with what Starlark's `type` gives.
pub const TYPES: [(&str, &str); 9] = [
    ("bool", "bool"),
    ("dict", "dict"),
    ("float", "float"),
    ("int", "int"),
    ("list", "list"),
    ("range", "range"),
    ("set", "set"),
    ("str", "string"),
    ("tuple", "tuple"),
];

/// The rules as the interpreter gets them.
#[derive(Debug, Serialize, Deserialize)]
pub struct Translation {
    edited: EditedText,
    pub uses: Uses,
}

impl Translation {
    pub fn new(source: &str, module: &AstStmt, words: &[Word]) -> Self {
        let uses = Uses::find(words);
        let mut translator =
            Translator { source, words, uses, edits: Vec::new(), closings: Vec::new() };
        translator.visit(Visit::Stmt(module));
        Translation { edited: EditedText::new(source, translator.edits), uses }
    }

    pub fn parse(&self, path: &str) -> starlark::Result<AstModule> {
        let mut operators = vec![("<<", "_py_shift")];
        if self.uses.floats || self.uses.types {
            operators.extend([("==", "_py_eq"), ("!=", "_py_ne")]);
            operators.extend([("in", "_py_in"), ("not in", "_py_not_in")]);
        }
        if self.uses.floats {
            operators.extend([
                ("<", "_py_lt"),
                ("<=", "_py_le"),
                (">", "_py_gt"),
                (">=", "_py_ge"),
            ]);
            operators.extend([
                ("/", "_py_divide"),
                ("//", "_py_floor_divide"),
                ("%", "_py_modulo"),
            ]);
        }
        let operators: HashMap<_, _> =
            operators.into_iter().map(|(sign, call)| (sign.to_owned(), call.to_owned())).collect();
        let mut module = parse(path, &self.edited.text)?;
        module.replace_binary_operators(&operators);
        Ok(module)
    }

    /// Where an error of the interpreter is in the user's file.
    pub fn locate(&self, error: &starlark::Error) -> Option<Range<usize>> {
        error.span().map(|place| self.edited.origin(bytes(place.span)))
    }
}

/// What a file may work with. A case holds none of these, so the text has to make them.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Uses {
    pub floats: bool,
    sets: bool,
    /// As in `type(x) == int`.
    types: bool,
}

impl Uses {
    fn find(words: &[Word]) -> Self {
        let is_name =
            |word: &Word, name: &str| matches!(&word.token, Token::Identifier(it) if it == name);
        let mentions = |name| words.iter().any(|word| is_name(word, name));
        let makes_a_float = |word: &Word| match &word.token {
            Token::Float(_) | Token::Slash | Token::SlashEqual => true,
            Token::String(text) => ["%e", "%E", "%g", "%G"].iter().any(|form| text.contains(form)),
            _ => false,
        };
        let is_bare_type = |[word, next]: &[Word; 2]| {
            TYPES.iter().any(|(name, _)| is_name(word, name)) && next.token != Token::OpeningRound
        };
        Uses {
            floats: mentions("float") || words.iter().any(makes_a_float),
            sets: mentions("set"),
            types: mentions("type") && words.array_windows().any(is_bare_type),
        }
    }
}

struct Translator<'a> {
    source: &'a str,
    words: &'a [Word],
    uses: Uses,
    edits: Vec<Edit>,
    /// Closing brackets that wait for those of the nodes within.
    closings: Vec<Edit>,
}

impl Translator<'_> {
    fn visit(&mut self, node: Visit<AstNoPayload>) {
        let outer = self.closings.len();
        match node {
            Visit::Stmt(statement) => self.statement(statement),
            Visit::Expr(expression) => self.expression(expression),
        }
        node.visit_children(|child| self.visit(child));
        self.edits.extend(self.closings.drain(outer..));
    }

    fn expression(&mut self, node: &AstExpr) {
        match &node.node {
            // Starlark's optimiser slices a constant as if its variable bounds were left out.
            Expr::Slice(items, Some(_), Some(_), Some(_)) => self.wrap(items, "_py_opaque"),
            Expr::Op(one, BinOp::LeftShift, places)
                if &self.source[bytes(one.span)] == "1"
                    && !matches!(places.node, Expr::Literal(_)) =>
            {
                self.shift_by_table(node, one);
            }
            Expr::FString(text) if self.uses.floats => {
                text.expressions.iter().for_each(|field| self.wrap(field, "_py_printable"));
            }
            Expr::Dot(owner, method) => {
                let differs = match method.as_str() {
                    "pop" => !self.source[bytes(method.span).end..].starts_with("()"),
                    "popitem" => true,
                    "format" => self.uses.floats,
                    _ => false,
                };
                if differs {
                    self.wrap(owner, "_py_methods");
                }
            }
            _ => {}
        }
    }

    fn statement(&mut self, node: &AstStmt) {
        let Stmt::AssignModify(target, operator, value) = &node.node else { return };
        let may_be_sets = self.uses.sets && !matches!(value.node, Expr::Literal(_));
        let function = match operator {
            AssignOp::LeftShift => "_py_shift",
            AssignOp::Multiply => "_py_multiply_in_place",
            AssignOp::Divide => "_py_divide",
            AssignOp::FloorDivide if self.uses.floats => "_py_floor_divide",
            AssignOp::Percent if self.uses.floats => "_py_modulo",
            AssignOp::Subtract if may_be_sets => "_py_subtract_in_place",
            AssignOp::BitAnd if may_be_sets => "_py_and_in_place",
            AssignOp::BitOr if may_be_sets => "_py_or_in_place",
            AssignOp::BitXor if may_be_sets => "_py_xor_in_place",
            _ => return,
        };
        self.assign_by_call(bytes(node.span), target, function);
    }

    /// Turns `x += y` into `x = function(x, (y))`.
    fn assign_by_call(&mut self, whole: Range<usize>, target: &AstAssignTarget, function: &str) {
        let target_span = balanced(self.words, target.span);
        let sign = self.next_after_brackets(target_span.end);
        let mut edit = |old, new| self.edits.push(Edit { old, new, origin: whole.clone() });
        match &target.node {
            AssignTarget::Identifier(name) => edit(sign, format!("= {function}({}, (", name.ident)),
            // Variables hold the two halves of `a[i]`, so that each is computed once.
            AssignTarget::Index(halves) => {
                let owner = balanced(self.words, halves.0.span);
                let index = balanced(self.words, halves.1.span);
                let item = "_py_owner[_py_index]";
                edit(whole.start..owner.start, "_py_owner = (".into());
                edit(owner.end..index.start, "); _py_index = (".into());
                edit(index.end..sign.end, format!("); {item} = {function}({item}, ("));
            }
            // No value has a field that can be assigned to.
            AssignTarget::Dot(..) | AssignTarget::Tuple(_) => return,
        }
        self.close(whole, "))");
    }

    /// Turns `1 << i` into `_py_powers_of_two[i]`. Games on bit masks are full of these, and an
    /// index costs far less than a call.
    fn shift_by_table(&mut self, shift: &AstExpr, one: &AstExpr) {
        let origin = balanced(self.words, shift.span);
        let one = bytes(one.span);
        let sign = self.next_after_brackets(one.end);
        self.edits.push(Edit { old: one, new: "_py_powers_of_two".into(), origin: origin.clone() });
        self.edits.push(Edit { old: sign, new: "[".into(), origin: origin.clone() });
        self.close(origin, "]");
    }

    fn close(&mut self, origin: Range<usize>, brackets: &str) {
        self.closings.push(Edit { old: origin.end..origin.end, new: brackets.into(), origin });
    }

    /// The outer brackets part the call from a keyword before it, and the inner hold a tuple.
    fn wrap(&mut self, node: &AstExpr, function: &str) {
        let origin = balanced(self.words, node.span);
        let new = format!("({function}((");
        self.edits.push(Edit { old: origin.start..origin.start, new, origin: origin.clone() });
        self.close(origin, ")))");
    }

    /// The first token from `at` on that is no closing bracket.
    fn next_after_brackets(&self, at: usize) -> Range<usize> {
        let rest = &self.words[self.words.partition_point(|word| word.span.start < at)..];
        rest.iter().find(|word| !closes(&word.token)).map_or(at..at, |word| word.span.clone())
    }
}

/// The parser's span of `(a) + (b)` may start at `a` and end at `b`. This takes in the brackets.
fn balanced(words: &[Word], span: Span) -> Range<usize> {
    let span = bytes(span);
    let first = words.partition_point(|word| word.span.start < span.start);
    let end = words.partition_point(|word| word.span.start < span.end);
    let mut unopened = 0;
    let mut unclosed = 0;
    for word in &words[first..end] {
        if opens(&word.token) {
            unclosed += 1;
        } else if closes(&word.token) && unclosed > 0 {
            unclosed -= 1;
        } else if closes(&word.token) {
            unopened += 1;
        }
    }
    words[first - unopened].span.start..words[end - 1 + unclosed].span.end
}
