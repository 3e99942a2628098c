//! Formulas that compare, alone or joined by "or" and "if".

use super::reader::Reader;
use crate::statement::language::{Atom, Token, is_relation, split};
use crate::statement::translate::Scope;

const OPPOSITES: [(&str, &str); 6] =
    [("==", "!="), ("!=", "=="), ("<", ">="), ("<=", ">"), (">", "<="), (">=", "<")];

fn terms(atoms: &[Atom]) -> Vec<Token> {
    split(atoms, ",").into_iter().map(|term| Token::Math(term.to_vec())).collect()
}

impl Reader<'_> {
    /// After the comparison there may be one more value, as in `x = 1 or 2`.
    pub(super) fn holds(&mut self, values: &[Token]) -> Option<()> {
        let atoms = values[0].atoms();
        let is_list = |members: &[Atom]| members.contains(&Atom::Sign(","));
        let (subject, members) = match (&split(atoms, "in")[..], &split(atoms, "==")[..]) {
            (_, &[subject, [Atom::Sign("±"), size]]) => {
                self.subjects = self.subjects_of(subject)?;
                let both = [vec![Atom::Sign("-"), size.clone()], vec![size.clone()]];
                return self.listed(&both.map(Token::Math));
            }
            (&[subject, [Atom::Brackets('{', members)]], _) => (subject, &members[..]),
            (&[subject, [Atom::Brackets('[', ends)]], _) => {
                self.subjects = self.subjects_of(subject)?;
                return self.each("{0} <= {x} <= {1}", &terms(ends));
            }
            (&[subject, members], _) if is_list(members) => (subject, members),
            (_, &[subject, members]) if is_list(members) || values.len() > 1 => (subject, members),
            // It only spells out the number before it.
            (_, [[], _]) => return Some(()),
            _ => {
                let plainly = |scope: Scope| Some(one_of(&[scope.translate(atoms)?]));
                return self.require(
                    self.scopes(|scope| distinct_cells(scope, atoms).or_else(|| plainly(scope))),
                );
            }
        };
        self.subjects = self.subjects_of(subject)?;
        let members = [&terms(members), &values[1..]].concat();
        match &members[..] {
            [first, .., last] if members.iter().any(|it| it.atoms() == [Atom::Sign("...")]) => {
                self.each("{0} <= {x} <= {1}", &[first.clone(), last.clone()])
            }
            _ => self.listed(&members),
        }
    }

    pub(super) fn either(&mut self, values: &[Token]) -> Option<()> {
        let formulas: Vec<&[Atom]> = values.iter().map(Token::atoms).collect();
        let subject = &formulas[0][..1];
        let member = |formula: &&[Atom]| match formula.strip_prefix(subject)? {
            [Atom::Sign("=="), value @ (Atom::Number(_) | Atom::Quoted(_))] => {
                Some(Token::Math(vec![value.clone()]))
            }
            _ => None,
        };
        if let Some(members) = formulas.iter().map(member).collect::<Option<Vec<_>>>() {
            self.subjects = self.subjects_of(subject)?;
            return self.listed(&members);
        }
        self.require(self.scopes(|scope| Some(one_of(&scope.together(&formulas)?))))
    }

    /// The conditions start at this one of the comparisons.
    pub(super) fn conditional(&mut self, values: &[Token], first_condition: usize) -> Option<()> {
        let mut formulas: Vec<&[Atom]> =
            values.iter().filter(|it| it.is_relation()).map(Token::atoms).collect();
        formulas.rotate_left(first_condition);
        let consequence = formulas.pop()?;
        let exceptions: Vec<Vec<Atom>> =
            formulas.into_iter().map(negated).collect::<Option<_>>()?;
        let alternatives: Vec<&[Atom]> =
            exceptions.iter().map(Vec::as_slice).chain([consequence]).collect();
        self.require(self.scopes(|scope| Some(scope.together(&alternatives)?.join(" or "))))
    }

    pub(super) fn never(&mut self, values: &[Token]) -> Option<()> {
        self.holds(&[Token::Math(negated(values.last()?.atoms())?)])
    }

    pub(super) fn counted(&mut self, values: &[Token], bound: &str) -> Option<()> {
        let relation = values.iter().find(|it| it.is_relation())?.atoms();
        self.require(
            self.scopes(|scope| Some(format!("count({}) {bound}", scope.translate(relation)?))),
        )
    }
}

/// The opposite of a plain comparison.
fn negated(atoms: &[Atom]) -> Option<Vec<Atom>> {
    let [left, right] = atoms.split(is_relation).collect::<Vec<_>>()[..] else { return None };
    let (_, opposite) =
        OPPOSITES.into_iter().find(|(own, _)| atoms[left.len()] == Atom::Sign(own))?;
    (!atoms.contains(&Atom::Sign(","))).then(|| [left, &[Atom::Sign(opposite)], right].concat())
}

/// `a_{i,j} ≠ a_{i,k}` within each row, or `a_{i,j} ≠ a_{k,l}` among all rows.
fn distinct_cells(scope: Scope, atoms: &[Atom]) -> Option<String> {
    let [Atom::Symbol(name, left), Atom::Sign("!="), Atom::Symbol(other, right)] = atoms else {
        return None;
    };
    let (variable, _) = scope.variable(name, left)?;
    let indices = [left, right].map(|subscript| scope.indices(variable, subscript).concat());
    let [row, column, other_row, other_column] = &indices.concat()[..] else { return None };
    let are_free = indices.iter().flatten().all(|it| scope.is_index(it));
    // In `a_{i,j} ≠ a_{j,i}` the places are not free of each other.
    let is_apart = ![row, column].contains(&other_column) && other_row != column;
    let cells = if row == other_row { "" } else { "[i][j]" };
    (name == other && are_free && is_apart)
        .then(|| format!("distinct({}{cells})", scope.sketch.name(variable)))
}

/// The alternatives as one constraint, with `x[i] != x[j] or y[i] != y[j]` as `distinct(x, y)`.
fn one_of(alternatives: &[String]) -> String {
    let differing = |text: &String| {
        let (left, right) = text.split_once(" != ")?;
        let names = left.trim_matches(['(', ')']).replace("[i]", "");
        let is_mirrored = left != right && left.replace("[i]", "[j]") == right;
        (is_mirrored && !names.contains(['[', '+', '-', '*', '|'])).then_some(names)
    };
    match alternatives.iter().map(differing).collect::<Option<Vec<_>>>() {
        Some(names) => format!("distinct({})", names.join(", ")),
        None => alternatives.join(" or "),
    }
}
