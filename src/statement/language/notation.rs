//! The ways in which formulas say one thing, each rewritten to one of them.

use super::formula::{Atom, is_relation, symbols};

const DOTS: Atom = Atom::Sign("...");
const BAR: Atom = Atom::Sign("|");
const PLUS: Atom = Atom::Sign("+");

pub(super) fn normalised(mut atoms: Vec<Atom>) -> Vec<Atom> {
    drop_stray_comma(&mut atoms);
    complete_chain(&mut atoms);
    fold_lengths(&mut atoms);
    with_runs(with_remainder(atoms))
}

/// That of `0 ≤ a, b, ≤ 9`.
fn drop_stray_comma(atoms: &mut Vec<Atom>) {
    let is_stray = |two: &[Atom]| two[0] == Atom::Sign(",") && is_relation(&two[1]);
    if let Some(at) = atoms.windows(2).position(is_stray) {
        atoms.remove(at);
    }
}

/// `a_1 < a_2 … < a_n` leaves a sign out.
fn complete_chain(atoms: &mut Vec<Atom>) {
    let Some(dots) = atoms.iter().position(|atom| *atom == DOTS) else { return };
    match &atoms[dots.saturating_sub(1)..] {
        [Atom::Symbol(..), DOTS, sign, ..] if is_relation(sign) => atoms.insert(dots, sign.clone()),
        [sign, DOTS, Atom::Symbol(..), ..] if is_relation(sign) => {
            atoms.insert(dots + 1, sign.clone());
        }
        _ => {}
    }
}

/// `|s_1| + … + |s_n|` as a sum.
fn fold_lengths(atoms: &mut Vec<Atom>) {
    let end = atoms.iter().position(is_relation).unwrap_or(atoms.len());
    if let [
        BAR,
        Atom::Symbol(name, first),
        BAR,
        PLUS,
        ..,
        DOTS,
        PLUS,
        BAR,
        Atom::Symbol(_, last),
        BAR,
    ] = &atoms[..end]
    {
        let run = Atom::Run(name.clone(), [first.clone(), last.clone()]);
        atoms.splice(..end, [Atom::Sum(None), BAR, run, BAR]);
    }
}

/// `a ≡ b (mod m)` as `(a - b) % m = 0`. Clauses before it, up to a comma, stay.
fn with_remainder(atoms: Vec<Atom>) -> Vec<Atom> {
    let Some(sign) = atoms.iter().position(|atom| *atom == Atom::Sign("≡")) else { return atoms };
    let start = atoms[..sign].iter().rposition(|it| *it == Atom::Sign(",")).map_or(0, |at| at + 1);
    let (rest, modulus) = match &atoms[sign + 1..] {
        [rest, Atom::Sign("%"), modulus @ ..] => (rest, modulus),
        [rest, Atom::Brackets('(', inner)] if inner.first() == Some(&Atom::Sign("%")) => {
            (rest, &inner[1..])
        }
        _ => return atoms,
    };
    let zero = Atom::Number("0".to_owned());
    let mut difference = atoms[start..sign].to_vec();
    if *rest != zero {
        difference.extend([Atom::Sign("-"), rest.clone()]);
    }
    let [difference, modulus] = [difference, modulus.to_vec()].map(|it| Atom::Brackets('(', it));
    [&atoms[..start], &[difference, Atom::Sign("%"), modulus, Atom::Sign("=="), zero]].concat()
}

/// With `a_1, a_2, …, a_n` as one run, and `a_1 + … + a_n` as its sum.
fn with_runs(atoms: Vec<Atom>) -> Vec<Atom> {
    let inward = |atom| match atom {
        Atom::Brackets(opening, inner) => Atom::Brackets(opening, with_runs(inner)),
        other => other,
    };
    let mut atoms: Vec<Atom> = atoms.into_iter().map(inward).collect();
    let mut dots = 0;
    while let Some(next) = atoms[dots..].iter().position(|atom| *atom == Atom::Sign("...")) {
        dots += next;
        dots = fold_run(&mut atoms, dots).unwrap_or(dots + 1);
    }
    atoms
}

/// Folds the run around these dots, if there is one, and says where it stands.
fn fold_run(atoms: &mut Vec<Atom>, dots: usize) -> Option<usize> {
    let is_sum = atoms.get(dots + 1) == Some(&Atom::Sign("+"));
    let joint = Atom::Sign(if is_sum { "+" } else { "," });
    let is_element =
        |atom: &Atom| matches!(atom, Atom::Symbol(_, subscript) if !subscript.is_empty());
    let belongs = |atom: &&Atom| **atom == joint || is_element(atom);
    let before =
        symbols(&atoms[dots - atoms[..dots].iter().rev().take_while(belongs).count()..dots]);
    let after = symbols(&atoms[dots + 1..][..atoms[dots + 1..].iter().take_while(belongs).count()]);
    // Those of `a_1, b_1, …, a_n, b_n` are two runs.
    let recurs =
        |name: &str| [&before, &after].iter().all(|side| side.iter().any(|it| it.0 == name));
    let before =
        &before[before.len() - before.iter().rev().take_while(|it| recurs(it.0)).count()..];
    let after = &after[..after.iter().take_while(|it| recurs(it.0)).count()];
    let mut runs: Vec<Atom> = Vec::new();
    for (name, first) in before {
        let last = after.iter().rfind(|it| it.0 == *name)?.1;
        if !runs.iter().any(|run| matches!(run, Atom::Run(known, _) if known == name)) {
            runs.extend((!runs.is_empty()).then(|| joint.clone()));
            runs.extend(is_sum.then_some(Atom::Sum(None)));
            runs.push(Atom::Run((*name).to_owned(), [first.to_vec(), last.to_vec()]));
        }
    }
    let start =
        (0..dots).rev().filter(|at| is_element(&atoms[*at])).nth(before.len().checked_sub(1)?)?;
    let end = (dots..atoms.len())
        .filter(|at| is_element(&atoms[*at]))
        .nth(after.len().checked_sub(1)?)?;
    atoms.splice(start..=end, runs);
    Some(start)
}
