//! Acting on the phrases of one sentence, in their order.

use super::Facts;
use super::meaning::Meaning;
use super::phrases::MEANINGS;
use super::subjects::Subject;
use crate::statement::language::{Found, Token, symbols};
use crate::statement::layout::Told;
use crate::statement::sketch::{Variable, quoted};
use crate::statement::translate::Scope;

/// Its methods give `None` for what they do not understand.
pub(super) struct Reader<'a> {
    pub facts: &'a mut Facts,
    pub told: &'a Told,
    /// The variables that were brought in last.
    pub recent: &'a [usize],
    /// The kinds of row that are being spoken of; none for all of them.
    pub labels: Vec<String>,
    pub subjects: Vec<Subject>,
    /// Whether something has been said of them, so that the next subject is a new one.
    pub is_said: bool,
    pub is_over_tests: bool,
    /// The length that "consisting of n letters" gives.
    pub amount: Option<Token>,
}

/// A number counts letters only if they follow it.
pub(super) fn phrases(tokens: &[Token]) -> Vec<Found<Meaning>> {
    let mut found = MEANINGS.find(tokens);
    for at in 0..found.len() {
        let next = found.get(at + 1).and_then(|it| it.meaning);
        let has_letters = matches!(next, Some(Meaning::Letters(_) | Meaning::LetterRange));
        if found[at].meaning == Some(Meaning::Amount) && !has_letters {
            // "Of two kinds" names no value.
            let is_word = matches!(tokens[found[at].tokens.end - 1], Token::Word(_));
            found[at].meaning = (!is_word).then_some(Meaning::Subject);
        }
    }
    found
}

/// How much deeper in brackets the text is after this token.
pub(super) fn opens(token: &Token) -> i32 {
    i32::from(*token == Token::Mark('(')) - i32::from(*token == Token::Mark(')'))
}

/// An adjective comes before its subject, and has to be said after it.
fn put_subject_first(found: &mut [Found<Meaning>]) {
    use Meaning::{Either, Elements, Holds, Lengths, OfKind, Subject, Sum, SumOfLengths};
    let is_settled =
        |it: &Found<Meaning>| matches!(it.meaning, None | Some(Holds | OfKind | Either));
    let is_subject = |it: &Found<Meaning>| {
        matches!(it.meaning, Some(Subject | Elements | Lengths | Sum | SumOfLengths))
    };
    if let Some(first) = found.iter().take_while(|it| !is_settled(it)).position(is_subject) {
        found[..=first].rotate_right(1);
    }
}

impl<'a> Reader<'a> {
    pub fn new(facts: &'a mut Facts, told: &'a Told, recent: &'a [usize]) -> Self {
        let labels = told.labels.clone();
        Reader {
            facts,
            told,
            recent,
            labels,
            subjects: Vec::new(),
            is_said: false,
            is_over_tests: false,
            amount: None,
        }
    }

    /// A sentence that has to be understood whole. What comes before the first gap is kept.
    pub fn statement(&mut self, tokens: &[Token]) -> bool {
        let mut found = phrases(tokens);
        let end = found.iter().position(|it| it.meaning == Some(Meaning::Ends));
        found.truncate(end.unwrap_or(found.len()));
        self.is_over_tests = found.iter().any(|it| it.meaning == Some(Meaning::OverTests));
        put_subject_first(&mut found);
        let is_whole = found.iter().all(|phrase| self.act(phrase).is_some());
        if !is_whole && !tokens.iter().any(|it| it.is("if")) {
            self.salvage(&found, tokens);
        }
        is_whole
    }

    /// A comparison in brackets stands by itself, and so does a word about the graph.
    fn salvage(&mut self, found: &[Found<Meaning>], tokens: &[Token]) {
        let mut depth = 0;
        for phrase in found {
            depth += tokens[phrase.tokens.clone()].iter().map(opens).sum::<i32>();
            let stands_alone = match phrase.meaning {
                Some(Meaning::Graph(_)) => !self.says("may might can not"),
                Some(Meaning::Holds) => depth > 0,
                _ => false,
            };
            if stands_alone {
                self.act(phrase);
            }
        }
    }

    pub fn act(&mut self, phrase: &Found<Meaning>) -> Option<()> {
        let (meaning, values) = (phrase.meaning?, &phrase.values[..]);
        let summed =
            |all: Vec<Subject>| all.into_iter().map(|it| Subject::Sum(Box::new(it))).collect();
        match meaning {
            // After a subject, a number is one of its values.
            Meaning::Subject
                if !self.subjects.is_empty() && symbols(values[0].atoms()).is_empty() =>
            {
                self.listed(values)
            }
            Meaning::Subject | Meaning::Elements => self.set_subjects(self.named(values)?),
            Meaning::Lengths => {
                let lengths = self.lengths(values)?;
                self.is_said |= values.is_empty();
                self.set_subjects(lengths)
            }
            Meaning::Sum => self.set_subjects(summed(self.named(values)?)),
            Meaning::SumOfLengths => self.set_subjects(summed(self.lengths(values)?)),
            Meaning::Rows if self.subjects.is_empty() => {
                self.set_subjects(vec![Subject::Tuple(self.last_row()?)])
            }
            Meaning::Places => self.set_places(values),
            Meaning::Occurrences => {
                let (letter, string) = (self.number(&values[0])?, self.number(&values[1])?);
                self.set_subjects(vec![Subject::Letter(format!("count({string}, {letter})"))])
            }
            Meaning::OfKind => {
                self.labels = values.iter().map(|value| self.kind(value)).collect::<Option<_>>()?;
                Some(())
            }
            Meaning::Is(sort) => {
                self.change(|_| false, |it| it.sort = it.sort.or(sort));
                Some(())
            }
            Meaning::HowOften => None,
            Meaning::Rows | Meaning::OverTests | Meaning::Allows | Meaning::Nothing => Some(()),
            _ => {
                self.is_said = true;
                self.predicate(meaning, values)
            }
        }
    }

    /// Whether the sentence has one of these words.
    pub fn says(&self, words: &str) -> bool {
        self.told.sentence.has(words)
    }

    pub fn variable(&self, variable: usize) -> &Variable {
        &self.facts.sketch.variables[variable]
    }

    /// What `work` gives for each kind of row that the sentence may be about.
    pub fn scopes<T>(&self, work: impl Fn(Scope) -> Option<T>) -> Vec<T> {
        let (sketch, indices) = (&self.facts.sketch, self.told.sentence.index_letters());
        let whole = Scope { sketch, known: self.told.known, label: None, indices: &indices };
        let labels = if self.labels.is_empty() { sketch.labels() } else { self.labels.clone() };
        if labels.is_empty() {
            return work(whole).into_iter().collect();
        }
        labels.iter().filter_map(|label| work(Scope { label: Some(label), ..whole })).collect()
    }

    /// A value in the input language.
    pub fn number(&self, token: &Token) -> Option<String> {
        match token {
            Token::Quoted(text) => Some(quoted(text)),
            _ => self.scopes(|scope| scope.translate(token.atoms())).pop(),
        }
    }

    /// `None` if there are none.
    pub fn require(&mut self, constraints: Vec<String>) -> Option<()> {
        let source = self.told.sentence.shown();
        constraints.first()?;
        for constraint in constraints {
            self.facts.sketch.require(constraint, Some(&source));
        }
        Some(())
    }
}
