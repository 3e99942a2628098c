//! What a phrase says of the subjects at hand.

use super::meaning::Meaning;
use super::reader::Reader;
use super::subjects::Subject;
use crate::statement::language::{Atom, Token, split};
use crate::statement::sketch::{OPS, Sort, Variable, plus, quoted};

fn operand(template: &str, text: &str) -> String {
    if template.contains('%') && text.contains(' ') { format!("({text})") } else { text.to_owned() }
}

impl Reader<'_> {
    pub(super) fn predicate(&mut self, meaning: Meaning, values: &[Token]) -> Option<()> {
        match meaning {
            Meaning::Holds => self.holds(values),
            Meaning::Either => self.either(values),
            Meaning::If => self.conditional(values, 0),
            Meaning::Provided => self.conditional(values, 1),
            Meaning::Counted(bound) => self.counted(values, bound),
            Meaning::Never => self.never(values),
            Meaning::Each(template) => self.each(template, values),
            Meaning::All(template) => {
                self.require(vec![template.replace("{x}", &self.texts(false)?.join(", "))])
            }
            Meaning::Respectively(template) => {
                let subjects = self.texts(false).filter(|all| all.len() == values.len())?;
                let own = |(subject, value): (String, &Token)| {
                    Some(template.replace("{x}", &subject).replace("{0}", &self.number(value)?))
                };
                self.require(subjects.into_iter().zip(values).map(own).collect::<Option<_>>()?)
            }
            Meaning::Formula(template) => self.require(vec![self.filled(template, values)?]),
            Meaning::Equals => self.each("{x} == {0}", values),
            Meaning::Differs => self.each("{x} != {0}", values),
            Meaning::Alike => self.alike(),
            Meaning::Decimals => self.decimals("0..", &values[0]),
            Meaning::ExactDecimals => self.decimals("", &values[0]),
            Meaning::Distinct => self.distinct(),
            Meaning::DistinctRows => self.distinct_rows(values),
            Meaning::DistinctThings => self.distinct_things(),
            Meaning::Permutation => self.permutation(values),
            Meaning::Increasing => self.each("{x}[i] < {x}[i + 1]", &[]),
            Meaning::Amount => {
                self.amount = Some(values[0].clone());
                Some(())
            }
            Meaning::Letters(letters) => self.letters(letters),
            Meaning::LetterRange => {
                self.letter_range(&values[0].literal(), &values.last()?.literal())
            }
            Meaning::Listed => self.listed(values),
            Meaning::Arrangement => self.arrangement(values),
            Meaning::Occurs(comparison) => self.occurs(comparison, &values[0], &values[1]),
            Meaning::Once => self.occurs("==", &Token::numeral(1), &values[0]),
            Meaning::NoLeading => self.no_leading(values.first()),
            Meaning::Anagram => self.anagram(&values[0].literal()),
            Meaning::Digits => {
                self.letters("0-9")?;
                self.each("|{x}| == {0}", values)?;
                self.no_leading(None)
            }
            Meaning::Balanced => {
                self.change(Variable::is_text, |it| (it.sort, it.is_balanced) = (Sort::Text, true))
            }
            Meaning::SomeOfKind => self.some_of_kind(&values[0]),
            Meaning::Graph(traits) => {
                let is_guarantee = self.told.declared.is_empty() && !self.says("lines line");
                self.facts.graph.add(traits, &self.told.sentence.shown(), is_guarantee);
                Some(())
            }
            _ => None,
        }
    }

    /// Constraints for each subject. In the template that is `{x}`, and `;` parts two constraints.
    pub(super) fn each(&mut self, template: &str, values: &[Token]) -> Option<()> {
        let is_of_strings =
            template.contains("|{x}|") || values.iter().any(|it| matches!(it, Token::Quoted(_)));
        let subjects = self.texts(is_of_strings)?;
        // "From u to v" is no range of u.
        let is_subject = |it: &Token| self.number(it).is_some_and(|it| subjects.contains(&it));
        if values.len() > 1 && values.iter().any(is_subject) {
            return None;
        }
        let filled = self.filled(template, values)?;
        let own = |subject: &String| {
            let parts = filled.split("; ");
            parts.map(|it| it.replace("{x}", &operand(template, subject))).collect::<Vec<_>>()
        };
        self.require(subjects.iter().flat_map(own).collect())
    }

    /// With the first value for `{0}`, and so on.
    fn filled(&self, template: &str, values: &[Token]) -> Option<String> {
        let mut filled = template.to_owned();
        for (at, value) in values.iter().enumerate() {
            filled = filled.replace(&format!("{{{at}}}"), &operand(template, &self.number(value)?));
        }
        Some(filled)
    }

    fn arrangement(&mut self, words: &[Token]) -> Option<()> {
        let names = self.texts(true).filter(|names| names.len() == words.len())?;
        self.listed(words)?;
        let pairs =
            (0..names.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
        self.require(
            pairs.map(|(first, second)| format!("{} != {}", names[first], names[second])).collect(),
        )
    }

    fn alike(&mut self) -> Option<()> {
        let mut sides = self.texts(true)?;
        if self.says("length lengths") && self.variables(Variable::is_text).is_some() {
            sides = sides.iter().map(|string| format!("|{string}|")).collect();
        }
        self.require(sides.windows(2).map(|two| two.join(" == ")).collect())
    }

    fn decimals(&mut self, from: &str, most: &Token) -> Option<()> {
        let digits = Some(format!("{from}{}", most.literal().parse::<u8>().ok()?));
        self.change(
            |it| it.sort == Sort::Real,
            |it| (it.sort, it.decimals) = (Sort::Real, digits.clone()),
        )
    }

    fn some_of_kind(&mut self, kind: &Token) -> Option<()> {
        let sketch = &self.facts.sketch;
        let (tags, label) = match sketch.labels().is_empty() {
            true => (sketch.name(*self.last_row()?.first()?), kind.literal()),
            false => (OPS, self.kind(kind)?),
        };
        let label = if label.parse::<i64>().is_ok() { label } else { quoted(&label) };
        self.require(vec![format!("count({tags}, {label}) >= 1")])
    }

    fn distinct(&mut self) -> Option<()> {
        let indices = match self.variables(|it| it.depth > 0) {
            None if self.subjects.is_empty() => self.last_row()?,
            named => named?,
        };
        let all: Vec<&Variable> = indices.iter().map(|it| self.variable(*it)).collect();
        let names: Vec<&str> = all.iter().map(|it| it.name.as_str()).collect();
        let has_list = all.iter().any(|it| it.count.is_some() || it.depth == 0 && it.is_text());
        let are_single = all.len() > 1 && all.iter().all(|it| it.depth == 0);
        let is_declaration = !self.told.declared.is_empty();
        let are_rows = matches!(self.subjects[..], [Subject::Tuple(_)])
            || self.subjects.is_empty() && !has_list;

        let mut atoms = self.told.sentence.tokens.iter().flat_map(Token::atoms);
        let names_one_row = atoms
            .any(|it| matches!(it, Atom::Run(_, [first, last]) if first.first() == last.first()));
        let is_by_row = is_declaration || names_one_row || self.says("each every");
        let own = |it: &&Variable| {
            format!(
                "distinct({}{})",
                it.name,
                if it.depth > 1 && !is_by_row { "[i][j]" } else { "" }
            )
        };
        self.require(match names[..] {
            [first, second] if are_single || is_declaration && !has_list => {
                vec![format!("{first} != {second}")]
            }
            _ if are_single || are_rows => vec![format!("distinct({})", names.join(", "))],
            _ => all.iter().map(own).collect(),
        })
    }

    fn distinct_rows(&mut self, values: &[Token]) -> Option<()> {
        let mut row = self.last_row()?;
        let named = values.last().and_then(|it| self.subjects_of(it.atoms()));
        if let Some([Subject::Tuple(named)]) = named.as_deref() {
            row.clone_from(named);
        } else if row.len() > 2 && self.says("points cells") {
            let sentence = self.told.sentence.shown();
            self.facts.assumed.push(format!("the first two of a row are meant by: {sentence}"));
            row.truncate(2);
        }
        self.subjects = vec![Subject::Tuple(row)];
        self.distinct()
    }

    fn distinct_things(&mut self) -> Option<()> {
        if self.says("test tests cases") {
            return None;
        }
        let known = self.facts.sketch.constraints.len();
        self.subjects.clear();
        self.distinct()?;
        for new in &self.facts.sketch.constraints[known..] {
            self.facts.assumed.push(format!(
                "{} is meant by: {}",
                new.text,
                self.told.sentence.shown()
            ));
        }
        Some(())
    }

    fn permutation(&mut self, values: &[Token]) -> Option<()> {
        let mut members: Vec<Token> = Vec::new();
        for value in values {
            let atoms =
                if let [Atom::Brackets(_, inner)] = value.atoms() { inner } else { value.atoms() };
            members
                .extend(split(atoms, ",").into_iter().map(|member| Token::Math(member.to_vec())));
        }
        let other = self.named(&members).and_then(|named| {
            if let [Subject::Variable(only)] = named[..] { Some(only) } else { None }
        });
        let other = other.filter(|it| self.variable(*it).depth > 0 || self.variable(*it).is_text());
        let mut constraints = Vec::new();
        for variable in self.variables(|it| it.count.is_some())? {
            let sketch = &self.facts.sketch;
            let name = sketch.name(variable);
            if let Some(other) = other.filter(|other| *other != variable) {
                constraints.push(format!("sorted({name}) == sorted({})", sketch.name(other)));
                continue;
            }
            let from_zero = [Atom::Number("0".to_owned()), Atom::Sign("<=")];
            let starts_at_zero =
                self.told.sentence.tokens.iter().any(|it| it.atoms().starts_with(&from_zero));
            let [least, most] = match &members[..] {
                [first, .., last] => [self.number(first)?, self.number(last)?],
                _ if starts_at_zero => ["0".to_owned(), plus(sketch.length_of(variable)?, -1)],
                _ => ["1".to_owned(), sketch.length_of(variable)?.to_owned()],
            };
            constraints
                .extend([format!("{least} <= {name} <= {most}"), format!("distinct({name})")]);
        }
        self.require(constraints)
    }
}
