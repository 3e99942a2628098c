//! Which letter a word stands for, by sentences such as "`#` is a wall, and `.` is empty".

use std::collections::BTreeSet;

use crate::statement::language::{Atom, Sentence, Token};

/// Words that would go with any letter.
const COMMON: &str = "there is are it that at least one exactly not all the a an of in on and has \
                      have guaranteed given cell cells square squares grid painted already each \
                      test case input contains character characters string";

fn letter(token: &Token) -> Option<&str> {
    match (token, token.atoms()) {
        (Token::Quoted(text), _) | (_, [.., Atom::Quoted(text)]) => Some(text),
        _ => None,
    }
}

/// The letters that a sentence explains by a word of `about`.
fn explained<'a>(tokens: &'a [Token], about: &Sentence) -> Vec<&'a str> {
    let Some(first) = tokens.iter().position(|it| letter(it).is_some()) else { return Vec::new() };
    // As in "empty if it is `.`" and "walls are shown as `#`".
    let is_word_first = tokens[..first].last().is_some_and(|it| it.is_any("by as"))
        || tokens[..first]
            .windows(2)
            .any(|two| matches!(two[0], Token::Word(_)) && two[1].is("if"));
    let is_telling = |it: &Token| {
        matches!(it, Token::Word(_)) && !it.is_any(COMMON) && about.tokens.contains(it)
    };
    let own = |at: usize| match is_word_first {
        true => tokens[at..].iter().find_map(letter),
        false => tokens[..at].iter().rev().find_map(letter),
    };
    (0..tokens.len()).filter(|at| is_telling(&tokens[*at])).filter_map(own).collect()
}

/// The letter that the words of `about` mean, if all that explain them agree.
pub(super) fn letter_meant<'a>(about: &Sentence, sentences: &[&'a Sentence]) -> Option<&'a str> {
    let mut letters: BTreeSet<&str> =
        sentences.iter().flat_map(|it| explained(&it.tokens, about)).collect();
    letters.pop_first().filter(|_| letters.is_empty())
}
