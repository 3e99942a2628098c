//! `word("Mon", "Tue")`: one of a few tokens, kept as its place among them.

use std::sync::Arc;

use super::{Kind, Known, Placement, Traits};
use crate::format::case::Value;
use crate::format::choices::Choices;
use crate::format::declare::{Arguments, Declared, Declarer};
use crate::format::expr::Expr;
use crate::format::generate::{Numbers, Patterns};
use crate::format::model::{Format, Node};
use crate::format::place::Place;
use crate::format::read::{Read, Reader};
use crate::format::syntax::{Name, Parsed};
use crate::format::view::View;
use crate::text::{Diagnostic, clip};

pub(super) const WORD: Known =
    Known { name: "word", usage: "`word(\"Mon\", \"Tue\")`", placement: Placement::Token, declare };

/// Of a longer list of words, only the first and the last get a shape of their own.
const MOST_SHAPES: usize = 8;

#[derive(Debug)]
pub(super) struct Word(Vec<String>);

fn declare(declarer: &mut Declarer, name: &Name, arguments: &mut Arguments) -> Parsed<Declared> {
    let mut names = Vec::new();
    while names.is_empty() || arguments.peek().is_some() {
        names.push(arguments.quoted("a word in quotes")?);
    }
    let word = Word::of(names.iter())?;
    let words = word.0.clone();
    let column = declarer.column(name, Arc::new(word));
    Ok(Declared { nodes: vec![Node::Token(column)], view: View::Word { column, words } })
}

impl Word {
    pub fn of<'a>(names: impl Iterator<Item = &'a Name>) -> Parsed<Word> {
        let mut words = Vec::new();
        for name in names {
            if name.text.is_empty() || !name.text.bytes().all(|byte| byte.is_ascii_graphic()) {
                let message = "a word must be visible ASCII characters, with no spaces";
                return Err(Diagnostic::new(message, name.span()));
            }
            if words.contains(&name.text) {
                let message = format!("`{}` is listed twice", clip(&name.text, 30));
                return Err(Diagnostic::new(message, name.span()));
            }
            words.push(name.text.clone());
        }
        Ok(Word(words))
    }
}

impl Kind for Word {
    fn traits(&self) -> Traits {
        Traits::SYMBOLS
    }

    fn words(&self) -> Option<&[String]> {
        Some(&self.0)
    }

    fn require(&self, format: &mut Format, var: usize) {
        let why = format!("{} is one of its words", format.vars[var].name);
        format.structure(Expr::Const(0), Expr::Slot(var), &why);
        format.structure(Expr::Slot(var), Expr::Const(self.0.len() as i128 - 1), &why);
    }

    fn read(&self, reader: &mut Reader, var: usize, place: Place) -> Read<Value> {
        let token = reader.token();
        let known = self.0.iter().position(|word| Some(word.as_str()) == token);
        known.map(|at| Value::Int(at as i64)).ok_or_else(|| {
            let (words, name) = (self.0.join(", "), reader.describe(var, place));
            reader.unexpected(&format!("one of {} ({name})", clip(&words, 80)), token)
        })
    }

    fn spell(&self, number: i64, out: &mut String) {
        out.push_str(self.0.get(number as usize).map_or("?", String::as_str));
    }

    /// The mix varies from test to test, so that twelve pushes before a pop do occur.
    fn pattern(&self, choices: &mut dyn Choices) -> Numbers {
        use Numbers::*;
        let only = Only(choices.below(self.0.len()) as i64);
        choices.pick(&[
            Uniform,
            Uniform,
            Uniform,
            Skewed,
            Skewed,
            Skewed,
            Runs,
            Runs,
            Rising,
            Falling,
            ThenAnother,
            ThenAnother,
            Cycling,
            only,
        ])
    }

    fn shapes(&self, format: &Format, var: usize) -> Vec<(String, Patterns)> {
        let (of, last) = (&format.vars[var], self.0.len() - 1);
        let has_shape = |at: &usize| last < MOST_SHAPES || [0, last].contains(at);
        let alone = (0..=last).filter(has_shape).map(|at| {
            let all = if of.rank() > 0 { "all " } else { "" };
            (format!("{all}{}", self.0[at]), Numbers::Only(at as i64))
        });
        let mixed = [
            ("in the order listed", Numbers::Rising),
            ("in reverse order", Numbers::Falling),
            ("in turns", Numbers::Cycling),
        ];
        let mixed = mixed.into_iter().filter(|_| of.rank() > 0 && last > 0);
        alone
            .chain(mixed.map(|(name, numbers)| (name.to_owned(), numbers)))
            .map(|(name, numbers)| (format!("{} {name}", of.name), Patterns::of_numbers(numbers)))
            .collect()
    }
}
