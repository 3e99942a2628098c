//! What a formula is there for, which only the declared names can tell.

use crate::statement::language::{Atom, Sentence, Token, is_relation, plain, split, symbols};
use crate::statement::translate::Scope;

/// Where `|S| = N` gives a name to a length that is not in the input, with `|S|` for each `N`.
pub(super) fn spell_out_lengths(sentences: &mut [&mut Sentence], scope: Scope) {
    let definition = |token: &Token| match split(token.atoms(), "==")[..] {
        [length @ [Atom::Sign("|"), _, _], name] | [name, length @ [Atom::Sign("|"), _, _]] => {
            unknown_name(name, scope).map(|_| (name[0].clone(), length.to_vec()))
        }
        _ => None,
    };
    let found = sentences.iter().flat_map(|it| &it.tokens).find_map(definition);
    let Some((name, length)) = found else { return };
    for token in sentences.iter_mut().flat_map(|it| &mut it.tokens) {
        if let Token::Math(atoms) = token {
            let spelt = |atom: Atom| if atom == name { length.clone() } else { vec![atom] };
            *atoms = atoms.drain(..).flat_map(spelt).collect();
        }
    }
}

/// With the range of an index told from a constraint, and a bare letter of an alphabet from a name.
pub(super) fn with_roles(sentence: &Sentence, scope: Scope) -> Vec<Token> {
    let is_of_letters =
        sentence.has("consisting consists character characters letter letters either");
    let role = |token: &Token| match unknown_name(token.atoms(), scope) {
        Some(name) if is_of_letters => Token::Quoted(name.to_owned()),
        Some(_) if sentence.has("graph tree connected") => Token::Word("it".to_owned()),
        _ if token.is_relation() && is_range(token.atoms(), scope) => Token::Range,
        _ => token.clone(),
    };
    sentence.tokens.iter().map(role).collect()
}

fn unknown_name<'a>(atoms: &'a [Atom], scope: Scope) -> Option<&'a str> {
    let [Atom::Symbol(name, subscript)] = atoms else { return None };
    let is_known = ["i", "j"].contains(&&**name)
        || scope.translate(atoms).is_some()
        || scope.sketch.variables.iter().any(|it| it.symbol == *name);
    (subscript.is_empty() && !is_known).then_some(name)
}

/// Whether a comparison is only about indices, or about the label of a kind of row.
fn is_range(atoms: &[Atom], scope: Scope) -> bool {
    let variables = &scope.sketch.variables;
    if let Some((name, _)) = symbols(atoms).first()
        && scope.variable(name, &[]).is_none()
        && variables.iter().any(|it| it.is_tag && it.symbol == *name)
    {
        return true;
    }
    let is_index = |term: &&[Atom]| match term {
        [Atom::Brackets('(', pair)] => pair.iter().step_by(2).all(|it| scope.is_index(it)),
        [only] => scope.is_index(only),
        _ => false,
    };
    let are_indices = |side: &&[Atom]| split(side, ",").iter().all(is_index);
    let sides: Vec<&[Atom]> = atoms.split(is_relation).collect();
    match sides[..] {
        [] | [_] => false,
        [_, _] => !atoms.contains(&Atom::Sign("==")) && sides.iter().all(are_indices),
        [least, ref inner @ .., _] => {
            // From 2 on, it may leave out the first element.
            let first = plain(least).parse::<i64>().unwrap_or(0);
            let starts_late = first > 1 && variables.iter().all(|it| it.first < first);
            let names_element = symbols(least).iter().any(|(_, index)| !index.is_empty());
            inner.iter().all(are_indices) && !starts_late && !names_element
        }
    }
}
