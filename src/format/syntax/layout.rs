//! The parser for the lines of `input`.

use std::iter::Peekable;
use std::ops::Range;
use std::vec;

use super::lexer::Token;
use super::parser::Parser;
use super::{Call, Declaration, Form, Layout, Line, Name, Parsed, RowKind, Source, Term};
use crate::text::Diagnostic;

/// How deep `repeat` may nest. A list of strings, or a grid, adds two more levels to that.
const MAX_REPEATS: usize = 4;
const MAX_LINES: usize = 256;
/// The columns that a tab stands for.
const TAB: usize = 8;

pub struct ParsedLayout {
    pub layout: Layout,
    /// See [`Parser::numbers`].
    pub numbers: Vec<String>,
    pub warnings: Vec<Diagnostic>,
}

/// A line that is not blank.
struct Text {
    span: Range<usize>,
    indent: usize,
    is_row_kind: bool,
}

struct Lines<'a> {
    source: &'a str,
    texts: Peekable<vec::IntoIter<Text>>,
    numbers: Vec<String>,
    warnings: Vec<Diagnostic>,
}

pub fn parse(source: &str) -> Parsed<ParsedLayout> {
    let texts = texts(source)?.into_iter().peekable();
    let mut lines = Lines { source, texts, numbers: Vec::new(), warnings: Vec::new() };
    let mut layout = Layout { tests: None, lines: Vec::new() };
    while let Some(text) = lines.texts.next() {
        let mut parser = lines.parser(&text)?;
        if layout.tests.is_none() && layout.lines.is_empty() && parser.take_word("tests") {
            let name = parser.name("a name for the number of tests, as in `tests t`")?;
            end(&parser)?;
            lines.numbers.push(name.text.clone());
            layout.tests = Some(name);
        } else if !parser.is_at_end() {
            layout.lines.push(lines.line(parser, text.indent, 0)?);
        }
    }
    if has_no_values(&layout.lines) {
        let help = "write the input line by line, such as `n` and then `a[n]`";
        return Err(Diagnostic::new("the input has no values", 0..source.len()).help(help));
    }
    Ok(ParsedLayout { layout, numbers: lines.numbers, warnings: lines.warnings })
}

fn texts(source: &str) -> Parsed<Vec<Text>> {
    let (mut texts, mut start) = (Vec::new(), 0);
    for line in source.split_inclusive('\n') {
        let span = start..start + line.len();
        start = span.end;
        let content = line.trim_start();
        if content.is_empty() || content.starts_with('#') {
            continue;
        }
        if texts.len() == MAX_LINES {
            return Err(Diagnostic::new(format!("there are more than {MAX_LINES} lines"), span));
        }
        let margin = line[..line.len() - content.len()].chars();
        let indent = margin.map(|space| if space == '\t' { TAB } else { 1 }).sum();
        texts.push(Text { span, indent, is_row_kind: content.starts_with(['|', '∣']) });
    }
    Ok(texts)
}

fn has_no_values(lines: &[Line]) -> bool {
    lines.iter().all(|line| *line == Line::Values(Vec::new()))
}

fn end(parser: &Parser) -> Parsed<()> {
    if parser.is_at_end() { Ok(()) } else { Err(parser.expected("the end of the line")) }
}

impl<'a> Lines<'a> {
    fn parser(&self, text: &Text) -> Parsed<Parser<'a>> {
        let mut parser = Parser::new(self.source, text.span.clone(), self.numbers.clone())?;
        parser.in_layout = true;
        Ok(parser)
    }

    /// Takes over what the parser of one line has learnt.
    fn close(&mut self, mut parser: Parser) {
        self.warnings.append(&mut parser.warnings);
        self.numbers = parser.numbers;
    }

    /// The rest of a line, and the block under it. `depth` counts the repeats around it.
    fn line(&mut self, mut parser: Parser, indent: usize, depth: usize) -> Parsed<Line> {
        if parser.sees_word("tests") {
            return Err(Diagnostic::new("`tests` can only be the first line", parser.span()));
        }
        if matches!(parser.ahead(0), Token::Quoted(text) if text.is_empty()) {
            parser.advance();
            return end(&parser).map(|()| Line::Values(Vec::new()));
        }
        let is_named = *parser.ahead(1) == Token::Symbol("=")
            && matches!(parser.ahead(2), Token::Name(word) if word == "repeat");
        let name = is_named.then(|| new_name(&mut parser)).transpose()?;
        if is_named {
            parser.advance();
        }
        let start = parser.span().start;
        if !parser.take_word("repeat") {
            let mut values = vec![declaration(&mut parser)?];
            values.extend(declarations(&mut parser)?);
            self.close(parser);
            return Ok(Line::Values(values));
        }
        let count = parser.expression()?;
        parser.expect(":").map_err(|error| error.help("write `repeat m: l r`"))?;
        let head = parser.since(start);
        if depth == MAX_REPEATS {
            let message = format!("this nests deeper than the limit of {MAX_REPEATS} repeats");
            return Err(Diagnostic::new(message, head));
        }
        if let Some(name) = name {
            let help = "put each kind of row on an indented line of its own, such as `| 1 x v`; \
                        plain rows need no name: `repeat m: l r`";
            end(&parser).map_err(|error| error.help(help))?;
            self.close(parser);
            let kinds = self.row_kinds(indent, depth + 1)?;
            if kinds.is_empty() {
                return Err(Diagnostic::new("these rows have no kinds", head).help(help));
            }
            return Ok(Line::Rows { name, count, kinds });
        }
        let body = if parser.is_at_end() {
            self.close(parser);
            self.block(indent, depth + 1, |_| true)?
        } else {
            vec![self.line(parser, indent, depth + 1)?]
        };
        if has_no_values(&body) {
            let help = "write its values after the colon, or indent the lines under it";
            return Err(Diagnostic::new("this repeats nothing", head).help(help));
        }
        Ok(Line::Repeat { count, body })
    }

    fn block(
        &mut self,
        outer: usize,
        depth: usize,
        belongs: fn(&Text) -> bool,
    ) -> Parsed<Vec<Line>> {
        let mut lines = Vec::new();
        while let Some(text) = self.texts.next_if(|text| text.indent > outer && belongs(text)) {
            lines.push(self.line(self.parser(&text)?, text.indent, depth)?);
        }
        Ok(lines)
    }

    fn row_kinds(&mut self, outer: usize, depth: usize) -> Parsed<Vec<RowKind>> {
        let mut kinds = Vec::new();
        while let Some(text) = self.texts.next_if(|text| text.is_row_kind && text.indent >= outer) {
            let mut parser = self.parser(&text)?;
            parser.expect("|")?;
            let label = label(&mut parser)?;
            let values = declarations(&mut parser)?;
            self.close(parser);
            let more = self.block(text.indent, depth, |text| !text.is_row_kind)?;
            kinds.push(RowKind { label, values, more });
        }
        if let Some(text) = self.texts.next_if(|text| text.indent > outer) {
            let help = "a line that goes on with the row above is indented further than its `|`";
            return Err(self.parser(&text)?.expected("`|`").help(help));
        }
        Ok(kinds)
    }
}

fn label(parser: &mut Parser) -> Parsed<Name> {
    let start = parser.span().start;
    let sign = if parser.take("-") { -1 } else { 1 };
    let text = match parser.ahead(0) {
        Token::Number { digits, decimals: 0 } => (sign * digits).to_string(),
        Token::Quoted(word) if sign == 1 => word.clone(),
        _ => {
            let help = "a word goes in quotes, as in `| \"ask\" l r`";
            return Err(parser.expected("the number or the word that starts the row").help(help));
        }
    };
    parser.advance();
    Ok(Name { text, source: Source(parser.since(start)) })
}

fn declarations(parser: &mut Parser) -> Parsed<Vec<Declaration>> {
    let mut values = Vec::new();
    while !parser.is_at_end() {
        values.push(declaration(parser)?);
    }
    Ok(values)
}

fn declaration(parser: &mut Parser) -> Parsed<Declaration> {
    let name = new_name(parser)?;
    let mut count = None;
    if parser.take("[") {
        count = Some(parser.expression()?);
        parser.expect("]")?;
    }
    let kind = parser.take("=").then(|| call(parser)).transpose()?;
    if kind.is_none() {
        parser.numbers.push(name.text.clone());
    }
    Ok(Declaration { name, count, kind })
}

fn new_name(parser: &mut Parser) -> Parsed<Name> {
    let help = match parser.ahead(0) {
        Token::Symbol(",") => "separate names with spaces",
        Token::Symbol(".." | "...") => {
            "a list of n integers is `a[n]`, and m rows are `repeat m: l r`"
        }
        Token::Symbol("[") => "n rows of m integers are `repeat n: a[m]`",
        Token::Symbol(":") => "rows are written `repeat m: l r`",
        Token::Symbol("|") => "rows of several kinds need a name above them: `ops = repeat q:`",
        Token::Quoted(_) => "a fixed word is `x = word(\"END\")`",
        _ => "a line holds names such as `n m`, `a[n]` or `s = string(n, \"a-z\")`",
    };
    let name = parser.name("a name").map_err(|error| error.help(help))?;
    let help = match name.text.as_str() {
        "repeat" | "tests" => "it can only start a line".to_owned(),
        kind if parser.sees("(") => format!("give it a name: `x = {kind}(…)`"),
        _ => return Ok(name),
    };
    Err(Diagnostic::new(format!("`{}` cannot stand here", name.text), name.span()).help(help))
}

fn call(parser: &mut Parser) -> Parsed<Call> {
    let name = parser.name("a kind of value, such as `string`")?;
    if name.text == "repeat" {
        let help = "`ops = repeat q:` takes a line of its own";
        return Err(Diagnostic::new("`repeat` cannot stand here", name.span()).help(help));
    }
    parser.expect("(")?;
    let mut arguments = Vec::new();
    while arguments.is_empty() || parser.take(",") {
        let mut terms: Vec<Term> = Vec::new();
        loop {
            let is_after_name = terms.last().is_some_and(|term| term.name().is_some());
            if name.text == "parents" && !arguments.is_empty() && parser.sees_word("root") {
                // `root -1` is no difference.
                terms.push(Term::new(Form::Name("root".to_owned()), parser.span()));
                parser.advance();
                terms.push(parser.expression()?);
            } else if terms.is_empty() || matches!(parser.ahead(0), Token::Name(_)) {
                terms.push(range(parser)?);
            } else if is_after_name && matches!(parser.ahead(0), Token::Number { .. }) {
                terms.push(parser.expression()?);
            } else {
                break;
            }
        }
        // Ends, weights and coordinates are numbers too.
        let names = terms.iter().filter_map(Term::name).filter(|_| terms.len() > 1);
        parser.numbers.extend(names.map(str::to_owned));
        arguments.push(terms);
    }
    parser.expect(")").map(|()| Call { name, arguments })
}

fn range(parser: &mut Parser) -> Parsed<Term> {
    let start = parser.span().start;
    let least = parser.expression()?;
    if !parser.take("..") {
        return Ok(least);
    }
    let ends = Box::new([least, parser.expression()?]);
    Ok(Term::new(Form::Range(ends), parser.since(start)))
}
