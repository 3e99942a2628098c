//! What the sentences say of the values, and which of them were not understood.
//!
//! `phrases` is the table that gives words a `meaning`. A `reader` acts on those of one sentence:
//! it keeps the `subjects`, and says `predicates`, `relations` and `letters` of them.

mod alarms;
mod declaration;
mod letters;
mod meaning;
mod phrases;
mod predicates;
mod reader;
mod relations;
mod roles;
mod story;
mod subjects;

pub use story::traits_in;

use self::alarms::{has_open_alarm, is_guarantee};
use self::reader::Reader;
use super::graph::Traits;
use super::language::{Atom, Sentence, Token, is_relation};
use super::layout::{Candidate, Told};
use super::sketch::Sketch;
use super::translate::Scope;

/// A layout with all that the statement says of it.
#[derive(Default)]
pub struct Facts {
    pub sketch: Sketch,
    pub graph: Traits,
    /// The sentences that were not understood.
    pub missed: Vec<Told>,
    pub assumed: Vec<String>,
    /// The classes of letters that the story speaks of.
    pub story_letters: Vec<&'static str>,
}

/// How much of a sentence has to be understood.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Care {
    /// It is there to constrain the input.
    Whole,
    /// It may only explain. What looks like a constraint has to be understood.
    Alarms,
}

pub fn gather(candidate: Candidate, constraints: &[Sentence], story: &[Sentence]) -> Facts {
    let Candidate { sketch, told } = candidate;
    let guarantees = story.iter().filter(|sentence| is_guarantee(sentence));
    let strict =
        constraints.iter().chain(guarantees).map(|it| (Told::after(&sketch, it), Care::Whole));
    let with_care = |told: Told| {
        let care = if told.sentence.has("guaranteed") { Care::Whole } else { Care::Alarms };
        (told, care)
    };
    let mut sentences: Vec<(Told, Care)> = told.into_iter().map(with_care).chain(strict).collect();
    let mut texts: Vec<_> = sentences.iter_mut().map(|(told, _)| &mut told.sentence).collect();
    roles::spell_out_lengths(&mut texts, Scope::latest(&sketch));

    let mut facts = Facts { sketch, story_letters: story::letters_in(story), ..Facts::default() };
    let mut recent = Vec::new();
    let mut was_read = true;
    for (told, care) in sentences {
        if !told.declared.is_empty() {
            recent.clone_from(&told.declared);
        }
        let is_read = facts.read(&told, care, &recent);
        // Of two wordings of one thing, one is enough.
        let is_restated = told.sentence.restates && was_read;
        if is_read && told.sentence.restates && !was_read {
            facts.missed.pop();
        } else if !is_read && !is_restated && !facts.has_missed(&told.sentence) {
            facts.missed.push(told);
        }
        was_read = is_read || is_restated;
    }
    facts
}

impl Facts {
    fn has_missed(&self, sentence: &Sentence) -> bool {
        let shown = sentence.shown();
        self.missed.iter().any(|told| told.sentence.shown() == shown)
    }

    /// Whether it was understood, or needs no understanding.
    fn read(&mut self, told: &Told, care: Care, recent: &[usize]) -> bool {
        let indices = told.sentence.index_letters();
        let scope =
            Scope { sketch: &self.sketch, known: told.known, label: None, indices: &indices };
        let tokens = roles::with_roles(&told.sentence, scope);
        if !told.declared.is_empty() {
            return Reader::new(self, told, recent).declaration(&tokens);
        }
        if let Some(case) = explained_case(&tokens).filter(|_| care == Care::Alarms) {
            if let [Atom::Symbol(name, index), Atom::Sign("=="), Atom::Quoted(letter)] = case
                && let Some((variable, _)) = scope.variable(name, index)
            {
                self.sketch.variables[variable].values.push(letter.clone());
            }
            return true;
        }
        let before = self.sketch.clone();
        if Reader::new(self, told, recent).statement(&tokens) {
            return true;
        }
        let mut atoms = tokens.iter().flat_map(Token::atoms);
        let has_bound = atoms.any(|atom| is_relation(atom) && *atom != Atom::Sign("=="));
        let is_harmless = care == Care::Alarms && !has_bound && !has_open_alarm(&tokens);
        if is_harmless {
            self.sketch = before;
        }
        is_harmless
    }
}

/// The condition of "if c = 0, the cell is empty", which only says what a value means.
fn explained_case(tokens: &[Token]) -> Option<&[Atom]> {
    let [first, Token::Math(case), Token::Mark(','), rest @ ..] = tokens else { return None };
    let is_promise = rest.iter().any(|it| it.is_relation() || it.is_any("always must never"));
    (first.is_any("if when") && !is_promise).then_some(case)
}
