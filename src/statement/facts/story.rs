//! What the story hints at, where the Input section is silent.

use std::collections::BTreeSet;

use super::meaning::Meaning;
use super::phrases::MEANINGS;
use crate::statement::graph::Trait;
use crate::statement::language::Sentence;

pub(super) fn letters_in(story: &[Sentence]) -> Vec<&'static str> {
    let sentences = story.iter().filter(|it| it.has("letters"));
    let meanings = sentences.flat_map(|it| MEANINGS.find(&it.tokens)).map(|found| found.meaning);
    meanings
        .filter_map(
            |it| if let Some(Meaning::Letters(letters)) = it { Some(letters) } else { None },
        )
        .collect()
}

/// What the story says of a graph that it is given.
pub fn traits_in(story: &[Sentence]) -> BTreeSet<Trait> {
    let mut traits = BTreeSet::new();
    for sentence in story.iter().filter(|it| it.has("graph tree trees roads road edges forest")) {
        let is_given = sentence.has("given has have there consider got found");
        for found in MEANINGS.find(&sentence.tokens) {
            let Some(Meaning::Graph(own)) = found.meaning else { continue };
            let is_adjective =
                sentence.tokens[found.tokens.end..].iter().take(4).any(|it| it.is("graph"));
            let is_plain = found.tokens.len() > 1
                || matches!(own, [Trait::Tree | Trait::Directed | Trait::Undirected]);
            let is_asked = sentence.has("if whether determine find want wants should must so");
            if own == [Trait::Tree] || !is_asked && (is_plain || is_given && is_adjective) {
                traits.extend(own);
            }
        }
    }
    traits
}
