//! What a sentence is speaking of.

use super::reader::Reader;
use crate::statement::language::{Atom, Token, plain, split, symbols};
use crate::statement::sketch::{Row, Sort, Variable};
use crate::statement::translate::Scope;

#[derive(Clone, PartialEq)]
pub(super) enum Subject {
    Variable(usize),
    Length(usize),
    /// A row of several variables, as `(x_i, y_i)` is.
    Tuple(Vec<usize>),
    Expression(Vec<Atom>),
    Sum(Box<Subject>),
    /// One letter of a string, or a count of letters, as the input language writes it.
    Letter(String),
}

impl Subject {
    pub fn variable(&self) -> Option<usize> {
        if let Subject::Variable(variable) = self { Some(*variable) } else { None }
    }
}

/// The variable that a symbol or a run means, unless it picks out certain elements.
fn whole_variable(scope: Scope, atom: &Atom) -> Option<usize> {
    let (name, subscript) = *symbols(std::slice::from_ref(atom)).first()?;
    // Statements call the list of the `a_i` by its capital.
    let of_list = || {
        let own = scope.variable(&name.to_lowercase(), subscript)?;
        (scope.sketch.variables[own.0].count.is_some() && subscript.is_empty()).then_some(own)
    };
    let (variable, rest) = scope.variable(name, subscript).or_else(of_list)?;
    let is_free =
        |index: &&[Atom]| plain(index) == "ij" || index.iter().all(|it| scope.is_index(it));
    (matches!(atom, Atom::Run(..)) || split(rest, ",").iter().all(is_free)).then_some(variable)
}

impl Reader<'_> {
    pub(super) fn subjects_of(&self, atoms: &[Atom]) -> Option<Vec<Subject>> {
        let mut all = Vec::new();
        for term in split(atoms, ",") {
            for subject in self.subjects_of_term(term)? {
                if !all.contains(&subject) {
                    all.push(subject);
                }
            }
        }
        Some(all)
    }

    fn subjects_of_term(&self, term: &[Atom]) -> Option<Vec<Subject>> {
        let variables = |atom: &Atom| self.scopes(|scope| whole_variable(scope, atom)).into_iter();
        let own: Vec<Subject> = match term {
            [Atom::Brackets(_, inner)] => {
                let parts = self.subjects_of(inner)?;
                match parts.iter().map(Subject::variable).collect::<Option<Vec<_>>>() {
                    Some(members) if members.len() > 1 => vec![Subject::Tuple(members)],
                    _ => parts,
                }
            }
            [atom @ (Atom::Symbol(..) | Atom::Run(..))] => {
                variables(atom).map(Subject::Variable).collect()
            }
            [Atom::Sign("|"), atom, Atom::Sign("|")] => {
                variables(atom).map(Subject::Length).collect()
            }
            _ => Vec::new(),
        };
        if own.is_empty() {
            self.scopes(|scope| scope.translate(term)).first()?;
            return Some(vec![Subject::Expression(term.to_vec())]);
        }
        Some(own)
    }

    pub(super) fn named(&self, formulas: &[Token]) -> Option<Vec<Subject>> {
        let each = formulas.iter().map(|formula| self.subjects_of(formula.atoms()));
        Some(each.collect::<Option<Vec<_>>>()?.concat())
    }

    /// Those of the named strings, or with none named, of the strings at hand.
    pub(super) fn lengths(&self, formulas: &[Token]) -> Option<Vec<Subject>> {
        let strings = match formulas {
            [] => self.variables(Variable::is_text)?,
            _ => self.named(formulas)?.iter().map(Subject::variable).collect::<Option<_>>()?,
        };
        Some(strings.into_iter().map(Subject::Length).collect())
    }

    pub(super) fn set_subjects(&mut self, subjects: Vec<Subject>) -> Option<()> {
        if std::mem::take(&mut self.is_said) {
            self.subjects.clear();
        }
        (!subjects.is_empty()).then(|| self.subjects.extend(subjects))
    }

    /// "The first and last characters of s".
    pub(super) fn set_places(&mut self, values: &[Token]) -> Option<()> {
        let (places, strings): (Vec<Token>, Vec<Token>) =
            values.iter().cloned().partition(|it| symbols(it.atoms()).is_empty());
        self.subjects = self.named(&strings)?;
        let [string] = self.variables(Variable::is_text)?[..] else { return None };
        let name = self.facts.sketch.name(string);
        let last = self.says("last").then(|| format!("|{name}|"));
        let places = places.iter().map(Token::literal).chain(last);
        self.subjects = places.map(|place| Subject::Letter(format!("{name}[{place}]"))).collect();
        Some(())
    }

    /// With none named, those of the values brought in last that fit, or else the only one that
    /// does.
    pub(super) fn variables(&self, fits: impl Fn(&Variable) -> bool) -> Option<Vec<usize>> {
        let mut named = Vec::new();
        for subject in &self.subjects {
            match subject {
                Subject::Tuple(variables) => named.extend(variables),
                other => named.push(other.variable()?),
            }
        }
        let fitting = |all: &[usize]| -> Vec<usize> {
            all.iter().copied().filter(|it| fits(self.variable(*it))).collect()
        };
        let anywhere = Some(fitting(&self.facts.sketch.in_order())).filter(|all| all.len() == 1);
        [named, fitting(self.recent)].into_iter().chain(anywhere).find(|all| !all.is_empty())
    }

    pub(super) fn change(
        &mut self,
        fits: impl Fn(&Variable) -> bool,
        change: impl Fn(&mut Variable),
    ) -> Option<()> {
        for variable in self.variables(fits)? {
            change(&mut self.facts.sketch.variables[variable]);
        }
        Some(())
    }

    /// The subjects in the input language. With none named, the strings or else the lists at hand.
    pub(super) fn texts(&self, are_strings: bool) -> Option<Vec<String>> {
        if !self.subjects.is_empty() {
            return self.subjects.iter().map(|subject| self.text_of(subject)).collect();
        }
        let variables =
            self.variables(|it| if are_strings { it.is_text() } else { it.depth > 0 })?;
        Some(variables.into_iter().map(|it| self.variable(it).name.clone()).collect())
    }

    fn text_of(&self, subject: &Subject) -> Option<String> {
        let sketch = &self.facts.sketch;
        Some(match subject {
            Subject::Variable(variable) => sketch.name(*variable).to_owned(),
            Subject::Length(variable) => match self.variable(*variable) {
                Variable { count: Some(count), sort: Sort::Integer | Sort::Unknown, .. } => {
                    count.clone()
                }
                of => format!("|{}|", of.name),
            },
            Subject::Tuple(variables) => {
                variables.iter().map(|it| sketch.name(*it)).collect::<Vec<_>>().join(", ")
            }
            Subject::Expression(atoms) => self.scopes(|scope| scope.translate(atoms)).pop()?,
            Subject::Letter(text) => text.clone(),
            Subject::Sum(term) => {
                let is_list = term.variable().is_some_and(|it| self.variable(it).depth > 0);
                let is_within_test = is_list && !self.is_over_tests && sketch.tests.is_some();
                format!("{}({})", if is_within_test { "total" } else { "sum" }, self.text_of(term)?)
            }
        })
    }

    /// The label of the kind of row with this number, label or form.
    pub(super) fn kind(&self, token: &Token) -> Option<String> {
        let (labels, own) = (self.facts.sketch.labels(), token.literal());
        let own = own.split_whitespace().next()?;
        let by_place = || labels.get(own.parse::<usize>().ok()?.checked_sub(1)?);
        labels.iter().find(|label| *label == own).or_else(by_place).cloned()
    }

    /// The variables of the repeat that was brought in last.
    pub(super) fn last_row(&self) -> Option<Vec<usize>> {
        let repeats = self.facts.sketch.rows.iter().filter(|row| matches!(row, Row::Repeat(..)));
        repeats.map(Row::variables).rfind(|row| row.iter().all(|it| *it < self.told.known))
    }
}
