//! The patterns in which phrases are written, and finding them in a sentence.
//!
//! | In a pattern | Stands for |
//! |---|---|
//! | `word`, `,` | itself |
//! | `{a b\|c}` | one of these |
//! | `[a b\|c]` | one of these, or nothing |
//! | `<number>` | a formula with one value, or a word such as "two" |
//! | `<names>` | a formula that only lists names |
//! | `<relation>` | a formula that compares |
//! | `<range>` | one that says what an index runs over |
//! | `<math>` | any formula that does not compare |
//! | `<quoted>` | quoted text |
//! | `<letter>` | quoted text, or a plain number |
//! | `<ordinal>` | "first", "second" and so on, as that number |
//! | `<word>`, `<dots>`, `<any>` | any word; `…`; any token |
//! | `<name>` | the rule of that name in the grammar |
//!
//! The formulas, quotations and ordinals that a phrase matches are handed on, in order.

use std::ops::Range;

use super::formula::{Atom, is_relation};
use super::sentence::{ORDINALS, Token};

const NUMBERS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

enum Element {
    Literal(&'static str),
    OneOf(Vec<Vec<Element>>),
    /// Gives the token to hand on, or an inner `None` for a match that hands on nothing.
    Class(fn(&Token) -> Option<Option<Token>>),
}

/// A table of phrases, each with what it means.
pub struct Phrases<M>(Vec<(Vec<Element>, M)>);

/// A phrase in a sentence, or one token that starts none.
pub struct Found<M> {
    pub meaning: Option<M>,
    pub tokens: Range<usize>,
    pub values: Vec<Token>,
}

fn kept(token: &Token, fits: bool) -> Option<Option<Token>> {
    fits.then(|| Some(token.clone()))
}

fn has_one_value(atoms: &[Atom]) -> bool {
    let is_several = |atom: &Atom| is_relation(atom) || *atom == Atom::Sign(",");
    !atoms.is_empty()
        && !atoms.iter().any(is_several)
        && !matches!(atoms, [Atom::Run(..) | Atom::Sign(_)])
}

fn are_names(atoms: &[Atom]) -> bool {
    let is_name = |atom: &Atom| match atom {
        Atom::Brackets(_, inner) => are_names(inner),
        _ => matches!(atom, Atom::Symbol(..) | Atom::Run(..) | Atom::Sign(",")),
    };
    !atoms.is_empty() && atoms.iter().all(is_name)
}

fn class(name: &str) -> Option<Element> {
    Some(Element::Class(match name {
        "number" => |token| match NUMBERS.iter().position(|word| token.is(word)) {
            Some(number) => Some(Some(Token::numeral(number))),
            None => kept(token, has_one_value(token.atoms())),
        },
        "ordinal" => {
            |token| Some(Some(Token::numeral(1 + ORDINALS.iter().position(|word| token.is(word))?)))
        }
        "names" => |token| kept(token, are_names(token.atoms())),
        "relation" => |token| kept(token, token.is_relation()),
        "math" => |token| kept(token, !token.atoms().is_empty() && !token.is_relation()),
        "letter" => |token| {
            kept(
                token,
                matches!(token, Token::Quoted(_))
                    || matches!(
                        token.atoms(),
                        [Atom::Number(_)] | [Atom::Sign("-"), Atom::Number(_)]
                    ),
            )
        },
        "quoted" => |token| kept(token, matches!(token, Token::Quoted(_))),
        "range" => |token| (*token == Token::Range).then_some(None),
        "dots" => |token| {
            token
                .atoms()
                .iter()
                .all(|it| matches!(it, Atom::Sign("..." | ",")))
                .then_some(None)
                .filter(|_| !token.atoms().is_empty())
        },
        "word" => |token| matches!(token, Token::Word(_)).then_some(None),
        "any" => |_| Some(None),
        _ => return None,
    }))
}

/// The alternatives up to a closing bracket, which is taken. Patterns are ours, so a mistake
/// panics.
fn parse(rest: &mut &'static str, grammar: &[(&str, &'static str)]) -> Vec<Vec<Element>> {
    let mut alternatives = vec![Vec::new()];
    loop {
        *rest = rest.trim_start();
        let length = rest.find([' ', '{', '}', '[', ']', '|']).unwrap_or(rest.len()).max(1);
        let Some((part, after)) = rest.split_at_checked(length) else { return alternatives };
        *rest = after;
        let element = match (part, part.strip_prefix('<').and_then(|it| it.strip_suffix('>'))) {
            ("}" | "]", _) => return alternatives,
            ("|", _) => {
                alternatives.push(Vec::new());
                continue;
            }
            ("{", _) => Element::OneOf(parse(rest, grammar)),
            ("[", _) => {
                Element::OneOf(parse(rest, grammar).into_iter().chain([Vec::new()]).collect())
            }
            (_, Some(name)) => class(name).unwrap_or_else(|| {
                let rule = grammar.iter().find(|(own, _)| *own == name);
                Element::OneOf(parse(&mut { rule.expect("a rule of the grammar").1 }, grammar))
            }),
            (_, None) => Element::Literal(part),
        };
        alternatives.last_mut().expect("it starts with one").push(element);
    }
}

/// Calls `found` with each number of tokens that may be left after a match, and its values.
fn search(
    pattern: &[Element],
    tokens: &[Token],
    values: &mut Vec<Token>,
    found: &mut dyn FnMut(usize, &mut Vec<Token>),
) {
    let Some((first, rest)) = pattern.split_first() else { return found(tokens.len(), values) };
    match (first, tokens.split_first()) {
        (Element::OneOf(alternatives), _) => {
            for alternative in alternatives {
                search(alternative, tokens, values, &mut |left, values| {
                    search(rest, &tokens[tokens.len() - left..], values, found);
                });
            }
        }
        (Element::Literal(text), Some((token, after))) => {
            if token.is(text) || matches!(token, Token::Mark(mark) if text.chars().eq([*mark])) {
                search(rest, after, values, found);
            }
        }
        (Element::Class(fits), Some((token, after))) => {
            if let Some(value) = fits(token) {
                let before = values.len();
                values.extend(value);
                search(rest, after, values, found);
                values.truncate(before);
            }
        }
        (Element::Literal(_) | Element::Class(_), None) => {}
    }
}

impl<M: Copy> Phrases<M> {
    pub fn new(grammar: &[(&str, &'static str)], table: &[(&'static str, M)]) -> Self {
        let phrase = |(pattern, meaning): &(&'static str, M)| {
            (vec![Element::OneOf(parse(&mut { *pattern }, grammar))], *meaning)
        };
        Phrases(table.iter().map(phrase).collect())
    }

    /// From the left, each time the longest phrase; of two as long, the earlier in the table.
    pub fn find(&self, tokens: &[Token]) -> Vec<Found<M>> {
        let (mut all, mut at) = (Vec::new(), 0);
        while at < tokens.len() {
            let mut best = Found { meaning: None, tokens: at..at, values: Vec::new() };
            for (pattern, meaning) in &self.0 {
                search(pattern, &tokens[at..], &mut Vec::new(), &mut |left, values| {
                    if tokens.len() - left > best.tokens.end {
                        let tokens = at..tokens.len() - left;
                        best = Found { meaning: Some(*meaning), tokens, values: values.clone() };
                    }
                });
            }
            at = best.tokens.end.max(at + 1);
            all.push(Found { tokens: best.tokens.start..at, ..best });
        }
        all
    }
}
