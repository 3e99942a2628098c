//! Kinds of row as prose shows them: `1 l r`, or "ask x".

use crate::statement::language::{Atom, Token, atoms, plain};

/// A longer name is a word of an example.
const LONGEST_NAME: usize = 3;

/// A kind of row: its label, and its names.
pub(super) type Form = (String, Vec<Atom>);

fn are_names(atoms: &[Atom]) -> bool {
    atoms.iter().all(|atom| matches!(atom, Atom::Symbol(name, _) if name.len() <= LONGEST_NAME))
}

fn quoted_form(text: &str) -> Option<Form> {
    let text = ["$", "\\ ", "~", "\\;", "\\,", "`"]
        .iter()
        .fold(text.to_owned(), |text, gap| text.replace(gap, " "));
    let mut words = text.split_whitespace();
    let label = plain(&atoms(words.next()?)).replace("==", "=");
    let names = atoms(&words.collect::<Vec<_>>().join(" "));
    (are_names(&names) && !label.is_empty()).then_some((label, names))
}

/// The names that stand side by side from here on.
fn names_from(tokens: &[Token]) -> Vec<Atom> {
    let formulas =
        tokens.iter().map(Token::atoms).take_while(|atoms| !atoms.is_empty() && are_names(atoms));
    formulas.flatten().cloned().collect()
}

pub(super) fn row_forms(tokens: &[Token]) -> Vec<Form> {
    let mut forms = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        // A label with no values looks like any number or word, unless it starts an item.
        let may_be_bare = at == 0 && !matches!(tokens.get(1), Some(Token::Word(_)));
        let may_start = at == 0
            || tokens[at - 1].is_any("format form")
            || matches!(tokens[at - 1], Token::Mark(':'));
        let form = match (token, token.atoms()) {
            (Token::Quoted(text), _) => {
                quoted_form(text).filter(|(_, names)| may_start || !names.is_empty())
            }
            (_, [Atom::Number(label) | Atom::Quoted(label) | Atom::Unknown(label), rest @ ..])
                if may_start && are_names(rest) =>
            {
                Some((label.clone(), rest.to_vec()))
            }
            (_, [Atom::Sign(label @ ("+" | "-")), rest @ ..]) if may_start && are_names(rest) => {
                Some(((*label).to_owned(), rest.to_vec()))
            }
            _ => None,
        };
        let Some((label, mut names)) = form else { continue };
        names.extend(names_from(&tokens[at + 1..]));
        if may_be_bare || !names.is_empty() {
            forms.push((label, names));
        }
    }
    forms
}
