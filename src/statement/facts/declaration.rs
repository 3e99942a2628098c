//! A sentence that brings values in. Its words about the layout have been read already.

use super::alarms::{alarms, is_alarming};
use super::meaning::Meaning;
use super::reader::{Reader, opens, phrases};
use super::subjects::Subject;
use crate::statement::language::{Atom, Found, Token};
use crate::statement::sketch::{Sort, Variable};

/// What follows one of these, or a dash, says what the values mean.
const DESCRIPTIONS: &str =
    "denoting denotes representing represents describing indicating meaning specifying where which";
/// In such a description of single numbers, only these hint at a constraint.
const ALARMS_FOR_NUMBERS: &str = "prime even odd guaranteed divisible";

impl Reader<'_> {
    /// Whether all that may be a constraint in it was understood.
    pub(super) fn declaration(&mut self, tokens: &[Token]) -> bool {
        self.subjects = self.told.declared.iter().copied().map(Subject::Variable).collect();
        let (mut is_read, mut is_described, mut rest) = (true, false, tokens);
        while !rest.is_empty() {
            let start = rest.iter().position(|it| opens(it) > 0).unwrap_or(rest.len());
            let (words, after) = rest.split_at(start);
            is_read &= self.words(words, &mut is_described);

            let mut depths = after.iter().scan(0, |depth, token| {
                *depth += opens(token);
                Some(*depth)
            });
            let end = depths.position(|depth| depth == 0).map_or(after.len(), |last| last + 1);
            let remark;
            (remark, rest) = after.split_at(end);
            self.is_said = true;
            is_read &= self.statement(remark)
                || !is_alarming(remark) && !remark.iter().any(Token::is_relation);
        }
        is_read
    }

    /// Those between two remarks in brackets.
    fn words(&mut self, tokens: &[Token], is_described: &mut bool) -> bool {
        let (alarms, mut is_read) = (alarms(tokens), true);
        for phrase in phrases(tokens) {
            let own = &tokens[phrase.tokens.clone()];
            *is_described |= own[0] == Token::Mark('—') || own[0].is_any(DESCRIPTIONS);
            let applies = self.applies(&phrase, tokens, *is_described);
            if phrase.meaning == Some(Meaning::Nothing) || applies && self.act_on_declared(&phrase)
            {
                continue;
            }
            let is_plain = matches!(phrase.meaning, Some(Meaning::Graph(_) | Meaning::Amount))
                || own[0].is("exactly");
            let may_constrain = !*is_described
                || self.declares_more_than_numbers()
                || own.iter().any(|it| it.is_any(ALARMS_FOR_NUMBERS));
            let is_alarm = !is_plain && may_constrain && alarms[phrase.tokens].contains(&true);
            is_read &= !(is_alarm || applies && own[0].is_relation());
        }
        is_read
    }

    fn declares_more_than_numbers(&self) -> bool {
        let mut declared = self.told.declared.iter().map(|it| self.variable(*it));
        declared.any(|it| it.depth > 0 || it.sort != Sort::Integer)
    }

    /// Whether a phrase speaks of the values themselves, and not of what they stand for.
    fn applies(&self, phrase: &Found<Meaning>, tokens: &[Token], is_described: bool) -> bool {
        use Meaning::*;
        let (before, own) = (&tokens[..phrase.tokens.start], &tokens[phrase.tokens.clone()]);
        let follows =
            |word: &str, reach: usize| before.iter().rev().take(reach).any(|it| it.is(word));
        let (is_alone, has_many) =
            (self.told.declared.len() == 1, self.declares_more_than_numbers());
        let Some(meaning) = phrase.meaning else { return false };
        match meaning {
            Holds => {
                let bounds =
                    own[0].atoms().iter().filter(|it| matches!(it, Atom::Sign("<" | "<=")));
                !is_described || bounds.count() > 1
            }
            Letters(_) | LetterRange | Balanced | Graph(_) | DistinctRows | DistinctThings => {
                has_many
            }
            Distinct if follows("are", 1) => has_many,
            Permutation => has_many && !follows("length", 4),
            Is(Sort::Text) => is_alone,
            Each(template) if template.contains("|{x}|") => is_alone || !is_described,
            Amount => is_alone || !is_described,
            Listed if !self.labels.is_empty() => false,
            Listed if own.len() > 1 => is_alone || !is_described,
            Listed => !is_described && matches!(own[0], Token::Quoted(_)),
            Each(_) | Distinct | Increasing | Decimals | ExactDecimals | NoLeading | Alike => {
                !is_described
            }
            _ => false,
        }
    }

    /// Acts for those of the values that the phrase suits.
    fn act_on_declared(&mut self, phrase: &Found<Meaning>) -> bool {
        use Meaning::{Amount, Balanced, Each, LetterRange, Letters, Permutation};
        let suits = |of: &Variable| match phrase.meaning {
            Some(Letters(_) | LetterRange | Balanced | Amount) => of.is_text(),
            Some(Each(template)) if template.contains("|{x}|") => of.sort == Sort::Text,
            Some(Permutation) => of.count.is_some(),
            _ => true,
        };
        let suited = self.told.declared.iter().copied().filter(|it| suits(self.variable(*it)));
        self.subjects = suited.map(Subject::Variable).collect();
        let has_bounds = self.told.sentence.tokens.iter().any(Token::is_relation);
        match phrase.meaning {
            // "Positive" adds nothing to bounds, and at times is wrong.
            Some(Each("1 <= {x}" | "0 <= {x}")) if has_bounds => true,
            meaning if self.subjects.is_empty() => meaning != Some(Permutation),
            _ => self.act(phrase).is_some(),
        }
    }
}
