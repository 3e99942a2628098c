//! The lines of `input`.

use std::ops::Range;

use super::expression::{Parsed, Parser};
use super::lexer::Token;
use crate::format::expr::Expr;
use crate::format::model::{Format, Graph, Kind, Line, Var};
use crate::text::{Diagnostic, closest};

const MAX_NAMES: usize = 64;
const KINDS: [&str; 5] = ["string", "grid", "permutation", "tree", "graph"];
const OPTIONS: [&str; 6] = ["directed", "connected", "acyclic", "loops", "multi", "weight"];

/// The bounds of a `string(3..8, …)`, which can be required only once every slot has its number.
pub type LengthRange = (usize, [Expr; 2]);

/// Reads the variables and lines into the format.
pub fn read_layout(
    format: &mut Format,
    source: &str,
) -> Parsed<(Vec<LengthRange>, Vec<Diagnostic>)> {
    let (mut ranges, mut warnings, mut start) = (Vec::new(), Vec::new(), 0);
    for text in source.split_inclusive('\n') {
        let mut parser = Parser::new(format, source, start..start + text.len())?;
        parser.in_layout = true;
        start += text.len();
        if *parser.ahead(0) != Token::End {
            line(&mut parser, &mut ranges)?;
        }
        warnings.append(&mut parser.warnings);
    }
    if format.vars.is_empty() {
        let help = "write the input line by line, such as `n` and then `a[n]`";
        return Err(Diagnostic::new("the input has no values", 0..source.len()).help(help));
    }
    let lengths: Vec<usize> =
        format.vars.iter().flat_map(Var::lengths).flat_map(Expr::slots).collect();
    for var in lengths.into_iter().chain(ranges.iter().map(|(var, _)| *var)) {
        format.vars[var].is_length = true;
    }
    Ok((ranges, warnings))
}

fn line(parser: &mut Parser, ranges: &mut Vec<LengthRange>) -> Parsed<()> {
    if parser.sees_word("tests") {
        if !parser.format.lines.is_empty() || parser.format.tests.is_some() {
            return Err(Diagnostic::new("`tests` can only be the first line", parser.span()));
        }
        parser.advance();
        parser.format.tests = Some(parser.name("a name for the number of tests, as in `tests t`")?);
        return match parser.ahead(0) {
            Token::End => Ok(()),
            _ => Err(parser.expected("the end of the line")),
        };
    }
    let first = parser.format.vars.len();
    let mut repeat = None;
    if parser.sees_word("repeat") {
        parser.advance();
        repeat = Some(length(parser, usize::MAX)?);
        parser.expect(":").map_err(|error| error.help("write `repeat m: l r`"))?;
    }
    while parser.format.vars.len() == first || *parser.ahead(0) != Token::End {
        let (name, span) = new_name(parser)?;
        let kind = kind(parser, first, ranges)?;
        let block = matches!(kind, Kind::Grid { .. } | Kind::Graph(_));
        if block
            && (repeat.is_some()
                || parser.format.vars.len() > first
                || *parser.ahead(0) != Token::End)
        {
            let message = format!(
                "`{name}` takes many lines, so it needs a line of its own, outside `repeat`"
            );
            return Err(Diagnostic::new(message, span));
        }
        if matches!(&kind, Kind::Graph(graph) if graph.weight.as_ref() == Some(&name)) {
            return Err(Diagnostic::new(format!("`{name}` is used twice"), span));
        }
        let repeat = repeat.clone();
        let var = Var { name, span, kind, repeat, distinct: None, sorted: None, is_length: false };
        parser.format.vars.push(var);
    }
    parser.format.lines.push(Line { repeat, vars: first..parser.format.vars.len() });
    Ok(())
}

fn new_name(parser: &mut Parser) -> Parsed<(String, Range<usize>)> {
    let help = match parser.ahead(0) {
        Token::Symbol(",") => "separate names with spaces",
        Token::Symbol("..") => "a list of n integers is `a[n]`, and m rows are `repeat m: l r`",
        Token::Symbol("[") => "n rows of m integers are `repeat n: a[m]`",
        Token::Symbol(":") => "rows are written `repeat m: l r`",
        _ => "a line holds names such as `n m`, `a[n]` or `s = string(n, \"a-z\")`",
    };
    let (name, span) = parser.name("a name").map_err(|error| error.help(help))?;
    let format = &parser.format;
    let taken = format.vars.iter().any(|var| var.name == name || var.number_name() == name);
    if taken || format.tests_name() == Some(&name) {
        return Err(Diagnostic::new(format!("`{name}` is used twice"), span)
            .help("give each value its own name"));
    }
    if format.vars.len() == MAX_NAMES {
        return Err(Diagnostic::new(format!("there are more than {MAX_NAMES} names"), span));
    }
    let called = parser.sees("(") && KINDS.contains(&name.as_str());
    if called || name == "repeat" || name == "tests" {
        let help = match called {
            true => format!("give it a name: `x = {name}(…)`"),
            false => "it can only start a line".to_owned(),
        };
        return Err(Diagnostic::new(format!("`{name}` cannot stand here"), span).help(help));
    }
    Ok((name, span))
}

/// An expression over single integers, and those of the row that starts at variable `row`.
fn length(parser: &mut Parser, row: usize) -> Parsed<Expr> {
    let start = parser.span().start;
    let expr = parser.expression()?;
    match expr.slots().into_iter().find(|slot| *slot < row && parser.format.vars[*slot].rank() > 0)
    {
        Some(slot) => {
            let message = format!(
                "`{}` has many values, so it is no length here",
                parser.format.vars[slot].name
            );
            Err(Diagnostic::new(message, parser.since(start)))
        }
        None => Ok(expr),
    }
}

fn kind(parser: &mut Parser, row: usize, ranges: &mut Vec<LengthRange>) -> Parsed<Kind> {
    if parser.take("[") {
        let length = length(parser, row)?;
        return parser.expect("]").map(|()| Kind::List { length, permutation: false });
    }
    if !parser.take("=") {
        return Ok(Kind::Int);
    }
    let (name, span) = parser.name("string, grid, permutation, tree or graph")?;
    if !KINDS.contains(&name.as_str()) {
        return Err(not_one_of(&name, span, "a kind of value", &KINDS));
    }
    parser.expect("(")?;
    let first = length(parser, row)?;
    let kind = match name.as_str() {
        "permutation" => Kind::List { length: first, permutation: true },
        "string" if parser.take("..") => {
            ranges.push((parser.format.vars.len(), [first, length(parser, row)?]));
            Kind::Text { length: None, letters: letters(parser)? }
        }
        "string" => Kind::Text { length: Some(first), letters: letters(parser)? },
        "grid" => {
            parser.expect(",")?;
            Kind::Grid { height: first, width: length(parser, row)?, letters: letters(parser)? }
        }
        "tree" => Kind::Graph(graph(parser, first.clone(), first.plus(-1), true)?),
        _ => {
            parser.expect(",").map_err(|error| error.help("write `graph(n, m)`"))?;
            let edges = length(parser, row)?;
            Kind::Graph(graph(parser, first, edges, false)?)
        }
    };
    parser.expect(")").map(|()| kind)
}

fn not_one_of(name: &str, span: Range<usize>, what: &str, known: &[&str]) -> Diagnostic {
    let help = match closest(name, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("the choices are {}", known.join(", ")),
    };
    Diagnostic::new(format!("`{name}` is not {what}"), span).help(help)
}

/// `, "a-z"`: a dash between two letters or two digits is a range, and any other is itself.
fn letters(parser: &mut Parser) -> Parsed<Vec<u8>> {
    let (true, Token::Quoted(text)) = (parser.take(","), parser.ahead(0)) else {
        return Err(parser.expected("the letters allowed, in quotes, such as `, \"a-z\"`"));
    };
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_graphic()) {
        let message = "the letters must be visible ASCII characters, with no spaces";
        return Err(Diagnostic::new(message, parser.span()));
    }
    let class =
        |byte: u8| (byte.is_ascii_digit(), byte.is_ascii_lowercase(), byte.is_ascii_uppercase());
    let (mut letters, mut rest) = (Vec::new(), text.as_bytes());
    while let [first, after @ ..] = rest {
        let last;
        (last, rest) = match after {
            [b'-', last, after @ ..]
                if first.is_ascii_alphanumeric() && class(*first) == class(*last) =>
            {
                (last, after)
            }
            _ => (first, after),
        };
        if first > last {
            return Err(Diagnostic::new("a range of letters runs backwards", parser.span()));
        }
        let new: Vec<u8> = (*first..=*last).filter(|letter| !letters.contains(letter)).collect();
        letters.extend(new);
    }
    parser.advance();
    Ok(letters)
}

fn graph(parser: &mut Parser, vertices: Expr, edges: Expr, tree: bool) -> Parsed<Graph> {
    let (directed, loops, multi, weight) = (false, false, false, None);
    let mut graph = Graph {
        vertices,
        edges,
        tree,
        directed,
        connected: tree,
        acyclic: tree,
        loops,
        multi,
        weight,
    };
    let start = parser.span().start;
    while parser.take(",") || matches!(parser.ahead(0), Token::Name(_)) {
        let (option, span) = parser.name("an option")?;
        match option.as_str() {
            "weight" => graph.weight = Some(new_name(parser)?.0),
            _ if tree => return Err(not_one_of(&option, span, "an option of a tree", &["weight"])),
            "directed" => graph.directed = true,
            "connected" => graph.connected = true,
            "acyclic" => graph.acyclic = true,
            "loops" => graph.loops = true,
            "multi" => graph.multi = true,
            _ => return Err(not_one_of(&option, span, "an option of a graph", &OPTIONS)),
        }
    }
    if graph.acyclic && (graph.loops || (graph.multi && !graph.directed)) {
        let message =
            "a loop, or a doubled undirected edge, is a cycle, so this graph cannot be acyclic";
        return Err(Diagnostic::new(message, parser.since(start)));
    }
    Ok(graph)
}
