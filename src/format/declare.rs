//! From the tree of a layout to a format's columns, and the nodes that read and write them.

use std::iter::Peekable;
use std::ops::Range;
use std::sync::Arc;
use std::vec;

use super::constraint::{length_of, not_one_of};
use super::expr::Expr;
use super::kind::{self, Integer, KINDS, Kind, Placement};
use super::model::{Format, Node, Role, Var};
use super::syntax::{Call, Declaration, Form, Layout, Line, Name, Parsed, Term};
use super::view::{Field, View};
use crate::text::{Diagnostic, clip};

const MAX_NAMES: usize = 64;

/// What one name comes to.
#[derive(Clone)]
pub(super) struct Declared {
    pub nodes: Vec<Node>,
    pub view: View,
}

#[derive(Default)]
pub(super) struct Declarer {
    pub format: Format,
    /// The lengths of the repeats and lists around what is being declared.
    pub scope: Vec<Expr>,
    /// For each of those, the column that numbers its rows, once a length has named `i`.
    row_numbers: Vec<Option<usize>>,
    names: Vec<String>,
    block: usize,
    /// Within rows of several kinds.
    pub rows: Option<kind::RowsSoFar>,
    pub warnings: Vec<Diagnostic>,
}

/// A format with no constraints yet, and warnings.
pub(super) fn declare(layout: &Layout) -> Parsed<(Format, Vec<Diagnostic>)> {
    let mut declarer = Declarer::default();
    declarer.names.extend(layout.tests.iter().map(|name| name.text.clone()));
    for (block, line) in layout.lines.iter().enumerate() {
        declarer.block = block;
        let (nodes, fields) = declarer.line(line)?;
        declarer.format.layout.extend(nodes);
        declarer.format.fields.extend(fields);
    }
    let mut format = declarer.format;
    format.stored = format.vars.len();
    format.has_tests = layout.tests.is_some();
    format.vars.push(match &layout.tests {
        Some(name) => Var { span: name.span(), ..Var::new(&name.text, Role::Tests) },
        None => Var::new("the number of tests", Role::Tests),
    });
    format.vars.push(Var::new("i", Role::Index(None)));
    Ok((format, declarer.warnings))
}

impl Declarer {
    pub fn lines(&mut self, lines: &[Line]) -> Parsed<(Vec<Node>, Vec<Field>)> {
        let (mut nodes, mut fields) = (Vec::new(), Vec::new());
        for line in lines {
            let (more_nodes, more_fields) = self.line(line)?;
            nodes.extend(more_nodes);
            fields.extend(more_fields);
        }
        Ok((nodes, fields))
    }

    fn line(&mut self, line: &Line) -> Parsed<(Vec<Node>, Vec<Field>)> {
        match line {
            Line::Values(values) => self.values(values, true),
            Line::Repeat { count, body } => {
                let count = self.length(count)?;
                let (body, fields) = self.within(&count, |declarer| {
                    let (nodes, fields) = declarer.lines(body)?;
                    Ok((declarer.numbered(nodes), fields))
                })?;
                let listed = |field: Field| Field { view: field.view.list(), ..field };
                Ok((vec![self.repeat(count, body)], fields.into_iter().map(listed).collect()))
            }
            Line::Rows { name, count, kinds } => {
                let Declared { nodes, view } = kind::declare_rows(self, name, count, kinds)?;
                Ok((nodes, vec![Field { name: name.text.clone(), view }]))
            }
        }
    }

    /// The rest of a line, or if it `starts_line`, all of it.
    pub fn values(
        &mut self,
        values: &[Declaration],
        starts_line: bool,
    ) -> Parsed<(Vec<Node>, Vec<Field>)> {
        let (mut nodes, mut fields, mut has_ended) = (Vec::new(), Vec::new(), false);
        for (at, value) in values.iter().enumerate() {
            let placement = placement(value)?;
            let is_last = at + 1 == values.len();
            let misplaced = match placement {
                Placement::Block if !(starts_line && values.len() == 1) => {
                    Some("takes many lines, so it needs a line of its own")
                }
                Placement::RestOfLine if !is_last => Some("takes all the rest of its line"),
                Placement::Block | Placement::RestOfLine | Placement::List
                    if value.count.is_some() =>
                {
                    Some("is no single token; for several of them, write `repeat n:` before it")
                }
                Placement::Token | Placement::List | Placement::RestOfLine | Placement::Block => {
                    None
                }
            };
            if let Some(why) = misplaced {
                return Err(Diagnostic::new(
                    format!("`{}` {why}", value.name.text),
                    value.name.span(),
                ));
            }
            has_ended = placement == Placement::Block;
            let declared = kind::declare_in_row(self, value, Declarer::value)?;
            nodes.extend(declared.nodes);
            fields.push(Field { name: value.name.text.clone(), view: declared.view });
        }
        nodes.extend((!has_ended).then_some(Node::LineEnd));
        Ok((nodes, fields))
    }

    fn value(&mut self, value: &Declaration) -> Parsed<Declared> {
        self.reserve(&value.name)?;
        let one = |declarer: &mut Declarer| {
            let Some(call) = &value.kind else {
                let column = declarer.column(&value.name, Arc::new(Integer));
                return Ok(Declared {
                    nodes: vec![Node::Token(column)],
                    view: View::Integer(column),
                });
            };
            let mut arguments = Arguments::of(call)?;
            let declared = (known_kind(call)?.declare)(declarer, &value.name, &mut arguments)?;
            arguments.end().map(|()| declared)
        };
        match &value.count {
            Some(count) => {
                let count = self.length(count)?;
                self.list(count, one)
            }
            None => one(self),
        }
    }

    /// `count` of whatever `item` declares.
    pub fn list(
        &mut self,
        count: Expr,
        item: impl FnOnce(&mut Declarer) -> Parsed<Declared>,
    ) -> Parsed<Declared> {
        let item = self.within(&count, |declarer| {
            item(declarer).map(|item| Declared { nodes: declarer.numbered(item.nodes), ..item })
        })?;
        Ok(Declared { nodes: vec![self.repeat(count, item.nodes)], view: item.view.list() })
    }

    /// One line with a token of each column, which the rules see as a tuple.
    pub fn tuple_line(columns: impl Iterator<Item = usize> + Clone) -> Declared {
        let nodes = columns.clone().map(Node::Token).chain([Node::LineEnd]).collect();
        Declared { nodes, view: View::Tuple(columns.map(View::Integer).collect()) }
    }

    pub fn within<T>(&mut self, count: &Expr, work: impl FnOnce(&mut Declarer) -> T) -> T {
        self.scope.push(count.clone());
        self.row_numbers.push(None);
        let result = work(self);
        self.row_numbers.pop();
        self.scope.pop();
        result
    }

    /// The nodes of one row of the innermost scope, after its number if that is needed.
    fn numbered(&self, nodes: Vec<Node>) -> Vec<Node> {
        let number = self.row_numbers.last().copied().flatten();
        number.map(Node::Token).into_iter().chain(nodes).collect()
    }

    /// The column that `i` stands for in this term, unless the input has a value of that name.
    fn row_number(&mut self, term: &Term) -> Option<usize> {
        if !term.names("i") || self.rows.is_some() || self.names.iter().any(|name| name == "i") {
            return None;
        }
        let name = Name { text: "the number of a row".to_owned(), source: term.source.clone() };
        let column = (*self.row_numbers.last()?)
            .unwrap_or_else(|| self.column(&name, Arc::new(kind::RowNumber)));
        self.row_numbers.last_mut()?.replace(column);
        Some(column)
    }

    fn repeat(&self, count: Expr, body: Vec<Node>) -> Node {
        Node::Repeat { count, columns: self.columns_in(&body), body }
    }

    /// All that these nodes fill.
    pub fn columns_in(&self, nodes: &[Node]) -> Vec<usize> {
        let mut all = Vec::new();
        for node in nodes {
            match node {
                Node::Token(column) => {
                    all.extend(self.format.vars[*column].kind.own_length());
                    all.push(*column);
                }
                Node::Repeat { columns, .. } | Node::Choice { columns, .. } => all.extend(columns),
                Node::LineEnd => {}
            }
        }
        all.sort_unstable();
        all.dedup();
        all
    }

    /// Takes a name, so that nothing else can have it.
    pub fn reserve(&mut self, name: &Name) -> Parsed<()> {
        if self.names.contains(&name.text) {
            return Err(Diagnostic::new(format!("`{}` is used twice", name.text), name.span())
                .help("give each value its own name"));
        }
        if self.names.len() == MAX_NAMES {
            let message = format!("there are more than {MAX_NAMES} names");
            return Err(Diagnostic::new(message, name.span()));
        }
        self.names.push(name.text.clone());
        Ok(())
    }

    /// The index that the next column will get.
    pub fn next_column(&self) -> usize {
        self.format.vars.len()
    }

    pub fn column(&mut self, name: &Name, kind: Arc<dyn Kind>) -> usize {
        let (span, lengths, block) = (name.span(), self.scope.clone(), self.block);
        let var = Var { span, kind, lengths, block, ..Var::new(&name.text, Role::Column) };
        self.format.vars.push(var);
        self.format.vars.len() - 1
    }

    /// A [bound](Self::bound) that decides how much input there is.
    pub fn length(&mut self, term: &Term) -> Parsed<Expr> {
        let expr = self.bound(term)?;
        expr.slots().into_iter().for_each(|slot| self.format.vars[slot].is_length = true);
        Ok(expr)
    }

    /// An expression over the integers that have one value here.
    pub fn bound(&mut self, term: &Term) -> Parsed<Expr> {
        let row_number = self.row_number(term);
        let expr = length_of(&mut self.format, term, row_number, &mut self.warnings)?;
        for slot in expr.slots() {
            let is_in_this_row = self.rows.as_ref().is_none_or(|rows| rows.has(slot));
            let var = &self.format.vars[slot];
            let why = match () {
                () if !self.scope.starts_with(&var.lengths) => "has many values",
                () if !is_in_this_row || (self.rows.is_none() && var.presence.is_some()) => {
                    "belongs to another kind of row"
                }
                () => continue,
            };
            let message = format!("`{}` {why}, so it is no length here", var.name);
            return Err(Diagnostic::new(message, term.span()));
        }
        Ok(expr)
    }
}

fn known_kind(call: &Call) -> Parsed<&'static kind::Known> {
    let names = KINDS.iter().map(|known| known.name);
    let known = KINDS.iter().find(|known| known.name == call.name.text);
    known.ok_or_else(|| not_one_of(&call.name, "a kind of value", names))
}

fn placement(value: &Declaration) -> Parsed<Placement> {
    value.kind.as_ref().map_or(Ok(Placement::Token), |call| Ok(known_kind(call)?.placement))
}

/// What stands between the brackets of a kind, one term at a time.
pub(super) struct Arguments<'a> {
    terms: Peekable<vec::IntoIter<&'a Term>>,
    /// The kind's name, where a missing argument is pointed out.
    span: Range<usize>,
    usage: &'static str,
}

impl<'a> Arguments<'a> {
    fn of(call: &'a Call) -> Parsed<Self> {
        let terms: Vec<&Term> = call.arguments.iter().flatten().collect();
        let usage = known_kind(call)?.usage;
        Ok(Arguments { terms: terms.into_iter().peekable(), span: call.name.span(), usage })
    }

    pub fn peek(&mut self) -> Option<&'a Term> {
        self.terms.peek().copied()
    }

    /// About the next term, or about there being none.
    pub fn expected(&mut self, what: &str) -> Diagnostic {
        let (found, span) = match self.peek() {
            Some(term) => (format!("`{}`", clip(&term.to_string(), 30)), term.span()),
            None => ("no more".to_owned(), self.span.clone()),
        };
        Diagnostic::new(format!("expected {what}, found {found}"), span)
            .help(format!("write {}", self.usage))
    }

    /// The next term, as `read` makes it out.
    pub fn take<T>(&mut self, what: &str, read: impl Fn(&'a Term) -> Option<T>) -> Parsed<T> {
        let value = self.peek().and_then(read).ok_or_else(|| self.expected(what))?;
        self.terms.next();
        Ok(value)
    }

    pub fn length(&mut self, declarer: &mut Declarer) -> Parsed<Expr> {
        let is_number = |term: &&Term| !matches!(term.form, Form::Quoted(_) | Form::Range(_));
        declarer.length(self.take("a length", |term| Some(term).filter(is_number))?)
    }

    pub fn name(&mut self, what: &str) -> Parsed<Name> {
        self.take(what, |term| {
            Some(Name { text: term.name()?.to_owned(), source: term.source.clone() })
        })
    }

    pub fn quoted(&mut self, what: &str) -> Parsed<Name> {
        self.take(what, |term| {
            let Form::Quoted(text) = &term.form else { return None };
            Some(Name { text: text.clone(), source: term.source.clone() })
        })
    }

    pub fn take_word(&mut self, word: &str) -> bool {
        self.terms.next_if(|term| term.name() == Some(word)).is_some()
    }

    fn end(&mut self) -> Parsed<()> {
        if self.peek().is_some() { Err(self.expected("`)`")) } else { Ok(()) }
    }
}
