//! The letters and words that a value may have, and how often.

use std::collections::BTreeSet;

use super::reader::Reader;
use super::subjects::Subject;
use crate::statement::language::Token;
use crate::statement::sketch::{Sort, Variable, quoted};

impl Reader<'_> {
    /// The strings at hand, unless one of the subjects is a number.
    fn strings(&self) -> Option<Vec<usize>> {
        let all = self.variables(Variable::is_text)?;
        all.iter().all(|it| self.variable(*it).sort != Sort::Integer).then_some(all)
    }

    pub(super) fn letters(&mut self, letters: &str) -> Option<()> {
        let are_words = self.strings()?.iter().all(|it| self.variable(*it).sort != Sort::Letter);
        if let Some(amount) = self.amount.take().filter(|_| are_words) {
            self.each("|{x}| == {0}", &[amount])?;
        }
        self.change(Variable::is_text, |it| {
            it.sort = it.sort.or(Sort::Text);
            // "Digits from 1 to 9" narrows what "digits" said.
            if let (&[least, b'-', most], [first, b'-', _]) =
                (it.letters.as_bytes(), letters.as_bytes())
                && (least..=most).contains(first)
            {
                it.letters.clear();
            }
            if !it.letters.contains(letters) {
                it.letters += letters;
            }
        })
    }

    pub(super) fn letter_range(&mut self, first: &str, last: &str) -> Option<()> {
        if first.len() == 1 && last.len() == 1 && self.strings().is_some() {
            return self.letters(&format!("{first}-{last}"));
        }
        let (first, last) = (first.parse::<i64>().ok()?, last.parse::<i64>().ok()?);
        self.each(&format!("{first} <= {{x}} <= {last}"), &[])
    }

    pub(super) fn listed(&mut self, members: &[Token]) -> Option<()> {
        let members: Vec<String> = members.iter().map(Token::literal).collect();
        if members.iter().any(|it| it.is_empty() || !it.bytes().all(|byte| byte.is_ascii_graphic()))
        {
            return None;
        }
        if self.subjects.iter().any(|it| matches!(it, Subject::Letter(_) | Subject::Expression(_)))
        {
            // Of several, each would be taken for the only one.
            let quotations =
                self.told.sentence.tokens.iter().filter(|it| matches!(it, Token::Quoted(_)));
            let ([only], 1) = (&members[..], quotations.count()) else { return None };
            return self.each(&format!("{{x}} == {}", quoted(only)), &[]);
        }
        let is_spelt = self.says("consists consist composed") && self.told.declared.is_empty();
        let add = |of: &mut Variable| {
            if is_spelt && of.count.is_none() {
                of.sort = of.sort.or(Sort::Text);
            }
            for member in &members {
                if !of.values.contains(member) {
                    of.values.push(member.clone());
                }
            }
        };
        self.change(|it| it.is_text() || it.depth > 0, add)
    }

    /// A grid is counted whole, unless the sentence speaks of each row.
    pub(super) fn occurs(&mut self, comparison: &str, times: &Token, letter: &Token) -> Option<()> {
        if comparison == "==" && self.says("consisting consists") || self.says("containing formed")
        {
            self.listed(std::slice::from_ref(letter))?;
        }
        let variables = self.variables(|it| it.is_text() || it.depth > 1)?;
        let cells = match variables.iter().all(|it| self.variable(*it).is_in_rows()) {
            false => "",
            true if self.says("every each") && !self.says("once") => "[i]",
            true => "[i][j]",
        };
        self.subjects = variables.into_iter().map(Subject::Variable).collect();
        let template =
            format!("count({{x}}{cells}, {}) {comparison} {{0}}", quoted(&letter.literal()));
        self.each(&template, std::slice::from_ref(times))
    }

    pub(super) fn anagram(&mut self, word: &str) -> Option<()> {
        let letters: BTreeSet<char> = word.chars().collect();
        (word.len() > 1 && letters.iter().all(char::is_ascii_alphanumeric)).then_some(())?;
        self.letters(&String::from_iter(&letters))?;
        self.each("|{x}| == {0}", &[Token::numeral(word.len())])?;
        if letters.len() == word.len() {
            return self.each("distinct({x})", &[]);
        }
        letters.into_iter().try_for_each(|letter| {
            let times = Token::numeral(word.matches(letter).count());
            self.each("count({x}, {0}) == {1}", &[Token::Quoted(letter.into()), times])
        })
    }

    /// Numbers never have a leading zero.
    pub(super) fn no_leading(&mut self, letter: Option<&Token>) -> Option<()> {
        let letter = quoted(&letter.map_or("0".to_owned(), Token::literal));
        let all = self.variables(Variable::is_text)?.into_iter().map(|it| self.variable(it));
        let strings = all.filter(|it| it.sort != Sort::Integer);
        let constraints: Vec<String> =
            strings.map(|it| format!("{}[1] != {letter}", it.name)).collect();
        if constraints.is_empty() { Some(()) } else { self.require(constraints) }
    }
}
