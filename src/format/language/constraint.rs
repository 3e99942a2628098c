//! One constraint: chains of comparisons, `distinct(a)` or `sorted(a)`.

use super::expression::{Parsed, Parser};
use super::index::{pair_condition, without_letters};
use super::lexer::Token;
use crate::format::expr::{Expr, Op, Relation};
use crate::format::model::{Format, Kind, Reason};
use crate::text::Diagnostic;

/// The most comparisons that all constraints may come to.
const MAX_CONDITIONS: usize = 1000;

/// Adds the constraint to the format, and returns its warnings.
pub fn add_constraint(format: &mut Format, text: &str) -> Parsed<Vec<Diagnostic>> {
    let index = format.texts.len();
    format.texts.push(text.to_owned());
    let mut parser = Parser::new(format, text, 0..text.len())?;
    parser.unwrap_brackets();
    let called = *parser.ahead(1) == Token::Symbol("(");
    if called && (parser.sees_word("distinct") || parser.sees_word("sorted")) {
        property(&mut parser, index)?;
    } else {
        chains(&mut parser, index)?;
    }
    if *parser.ahead(0) != Token::End {
        let help = "put each constraint in a string of its own, such as \"1 <= n <= 100\"";
        return Err(parser.expected("a comparison or the end").help(help));
    }
    Ok(parser.warnings)
}

fn property(parser: &mut Parser, index: usize) -> Parsed<()> {
    let (property, _) = parser.name("a name")?;
    parser.expect("(")?;
    let (name, span) = parser.name("the name of a list")?;
    let var = parser.variable(&name).ok_or_else(|| parser.unknown(&name, span.clone()))?;
    let var = &mut parser.format.vars[var];
    if var.rank() == 0 || !var.has_numbers() || matches!(var.kind, Kind::Text { .. }) {
        let help = "state anything else in `valid(case)` in the rules";
        return Err(
            Diagnostic::new(format!("`{property}` needs a list of integers"), span).help(help)
        );
    }
    *(if property == "sorted" { &mut var.sorted } else { &mut var.distinct }) = Some(index);
    parser.expect(")")
}

/// The relation, and whether its sides are written the other way round.
fn relation(parser: &mut Parser) -> Option<(Relation, bool)> {
    let spellings = [
        ("<=", Relation::AtMost, false),
        ("<", Relation::Below, false),
        (">=", Relation::AtMost, true),
        (">", Relation::Below, true),
        ("==", Relation::Equal, false),
        ("=", Relation::Equal, false),
        ("!=", Relation::Unequal, false),
    ];
    let (_, relation, flipped) = spellings.into_iter().find(|(symbol, ..)| parser.take(symbol))?;
    Some((relation, flipped))
}

/// A comma joins names, as in `1 ≤ n, m ≤ 9`, or starts a chain, as in `1 ≤ n ≤ 9, 1 ≤ m ≤ 5`.
fn chains(parser: &mut Parser, index: usize) -> Parsed<()> {
    let mut start = parser.span().start;
    let mut previous = vec![parser.expression()?];
    while parser.take(",") {
        previous.push(parser.expression()?);
    }
    let mut needs_relation = true;
    while let Some((relation, flipped)) = relation(parser) {
        let next_start = parser.span().start;
        let mut group = vec![parser.expression()?];
        let mut next_chain = None;
        while next_chain.is_none() && parser.take(",") {
            let more = parser.expression()?;
            let constant = |expr: &Expr| matches!(expr, Expr::Const(_));
            if constant(&more) || group.iter().any(constant) {
                next_chain = Some(vec![more]);
            } else {
                group.push(more);
            }
        }
        for (left, right) in
            previous.iter().flat_map(|left| group.iter().map(move |right| (left, right)))
        {
            let (left, right) = if flipped { (right, left) } else { (left, right) };
            add(parser, [left, right], relation, index, start)?;
        }
        needs_relation = next_chain.is_some();
        previous = next_chain.unwrap_or(group);
        start = next_start;
    }
    if needs_relation {
        let help = "a constraint compares, as in `1 <= n <= 100` or `n % 2 == 0`";
        return Err(parser.expected("one of <= < >= > == !=").help(help));
    }
    Ok(())
}

fn add(
    parser: &mut Parser,
    [left, right]: [&Expr; 2],
    relation: Relation,
    index: usize,
    start: usize,
) -> Parsed<()> {
    // Split up, `|a| <= 9` gives `a` both of its bounds.
    if let (Expr::Binary(Op::Max, sides), Relation::AtMost | Relation::Below) = (left, relation) {
        return sides
            .iter()
            .try_for_each(|side| add(parser, [side, right], relation, index, start));
    }
    if let (Expr::Binary(Op::Min, sides), Relation::AtMost | Relation::Below) = (right, relation) {
        return sides.iter().try_for_each(|side| add(parser, [left, side], relation, index, start));
    }
    let span = parser.since(start);
    let format = &parser.format;
    let lettered = [left, right];
    let [left, right] = lettered.map(without_letters);
    let slots = [left.slots(), right.slots()].concat();
    if slots.iter().any(|slot| format.is_file_slot(*slot)) {
        let mixed = match format.tests {
            Some(_) => slots.iter().any(|slot| !format.is_file_slot(*slot)),
            None => format.lead_of(&slots).is_some(),
        };
        if mixed {
            let message =
                "this compares a total of the whole file with a value that varies within it";
            let help = "compare it with a constant, as in `sum(n) <= 2*10^5`, or use `valid(case)` in the rules";
            return Err(Diagnostic::new(message, span).help(help));
        }
    }
    // In `1 <= i <= n` there is nothing to hold, but statements are full of it.
    let bare_index = Expr::Slot(format.index_slot());
    if format.lead_of(&slots).is_none() && (left == bare_index || right == bare_index) {
        return Ok(());
    }
    if format.conditions.len() + format.pairs.len() >= MAX_CONDITIONS {
        return Err(Diagnostic::new(
            format!("there are more than {MAX_CONDITIONS} comparisons"),
            span,
        ));
    }
    let reason = Reason::Constraint(index);
    let Some(pair) = pair_condition(parser, lettered, relation, reason.clone(), span.clone())?
    else {
        parser.check_alignment(&slots, span)?;
        parser.format.require(left, relation, right, reason);
        return Ok(());
    };
    match left {
        // `a_i != a_j`
        Expr::Slot(var)
            if left == right
                && relation == Relation::Unequal
                && parser.format.vars[var].letters().is_none() =>
        {
            parser.format.vars[var].distinct = Some(index);
        }
        _ => parser.format.pairs.push(pair),
    }
    Ok(())
}
