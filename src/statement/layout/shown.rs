//! A block such as `N / A_1 B_1 / ⋮ / A_N B_N`, with its dots folded into lists and repeats.

use crate::statement::language::{Atom, atoms, plain, split};

/// The most names in a block.
const MAX_ENTRIES: usize = 400;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Entry {
    Name(Name),
    /// The number or the word that starts a kind of row.
    Literal(String),
    Dots,
    Break,
    /// The first row, and the last.
    Repeat([Vec<Entry>; 2]),
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Name {
    pub symbol: String,
    pub indices: Vec<Vec<Atom>>,
    /// For a list: the first and the last of its own index, which is then not among `indices`.
    pub list: Option<[Vec<Atom>; 2]>,
}

impl Entry {
    pub fn name(&self) -> Option<&Name> {
        if let Entry::Name(name) = self { Some(name) } else { None }
    }

    /// The index of the row that it belongs to.
    pub fn row(&self) -> Option<&[Atom]> {
        Some(self.name()?.indices.first()?)
    }
}

/// None if it holds anything but names, dots and labels.
pub(super) fn entries(block: &str) -> Option<Vec<Entry>> {
    let mut all = Vec::new();
    for line in block.lines() {
        let start = all.len();
        for (at, part) in line.split('$').enumerate() {
            let is_formula = at % 2 == 1;
            for word in if is_formula { vec![part] } else { part.split_whitespace().collect() } {
                add(&mut all, word.trim_matches('`'), is_formula, start)?;
            }
        }
        all.extend((all.len() > start).then_some(Entry::Break));
        (all.len() <= MAX_ENTRIES).then_some(())?;
    }
    all.dedup_by(|a, b| *a == Entry::Dots && *b == Entry::Dots);
    part_double_indices(&mut all);
    Some(all)
}

fn add(all: &mut Vec<Entry>, text: &str, is_formula: bool, line_start: usize) -> Option<()> {
    let atoms = atoms(text);
    if !is_formula
        && all.len() == line_start
        && !matches!(atoms[..], [] | [Atom::Sign("..." | ":")])
        && !text.contains('_')
    {
        all.push(Entry::Literal(text.to_owned()));
        return Some(());
    }
    for atom in atoms {
        all.push(match atom {
            Atom::Symbol(symbol, subscript) => {
                let indices = split(&subscript, ",")
                    .into_iter()
                    .filter(|it| !it.is_empty())
                    .map(<[Atom]>::to_vec);
                Entry::Name(Name { symbol, indices: indices.collect(), list: None })
            }
            Atom::Number(text) | Atom::Quoted(text) => Entry::Literal(text),
            Atom::Sign("..." | ":") => Entry::Dots,
            Atom::Unknown(command) if command == "ddots" => Entry::Dots,
            Atom::Sign(",") => continue,
            _ => return None,
        });
    }
    Some(())
}

/// Where the first of a name is `a_{11}`, each of its subscripts is a row and a column.
fn part_double_indices(all: &mut [Entry]) {
    let names = || all.iter().filter_map(Entry::name);
    let is_first = |name: &&Name| names().find(|it| it.symbol == name.symbol) == Some(name);
    let doubled = names().filter(
        |it| matches!(&it.indices[..], [own] if ["11", "12", "00"].contains(&&*plain(own))),
    );
    let doubled: Vec<String> = doubled.filter(is_first).map(|name| name.symbol.clone()).collect();
    for entry in all {
        let Entry::Name(name) = entry else { continue };
        let ([own], true) = (&name.indices[..], doubled.contains(&name.symbol)) else { continue };
        name.indices = match &own[..] {
            [Atom::Number(both)] if both.len() == 2 => vec![atoms(&both[..1]), atoms(&both[1..])],
            [Atom::Symbol(both, rest)] if both.len() == 2 => {
                vec![atoms(&both[..1]), vec![Atom::Symbol(both[1..].to_owned(), rest.clone())]]
            }
            [row, column @ ..] if !column.is_empty() => vec![vec![row.clone()], column.to_vec()],
            _ => continue,
        };
    }
}

/// Folds each run of one name within a line. One with no dots, as `x_1 x_2 x_3`, only if `is_list`.
pub(super) fn with_lists(all: Vec<Entry>, is_list: &dyn Fn(&Name) -> bool) -> Vec<Entry> {
    let (mut folded, mut at) = (Vec::new(), 0);
    while let Some(entry) = all.get(at) {
        let run = entry.name().and_then(|first| {
            let (own, outer) = first.indices.split_last()?;
            let is_alike = |it: &Name| {
                it.symbol == first.symbol && it.indices.split_last().is_some_and(|it| it.1 == outer)
            };
            let length = all[at..]
                .iter()
                .take_while(|it| **it == Entry::Dots || it.name().is_some_and(is_alike))
                .count();
            let run =
                &all[at..=at + all[at..at + length].iter().rposition(|it| it.name().is_some())?];
            (run.contains(&Entry::Dots) || run.len() > 1 && is_list(first)).then_some(())?;
            let list = Some([own.clone(), run.last()?.name()?.indices.last()?.clone()]);
            Some((Name { symbol: first.symbol.clone(), indices: outer.to_vec(), list }, run.len()))
        });
        at += run.as_ref().map_or(1, |(_, length)| *length);
        folded.push(run.map_or(entry.clone(), |(name, _)| Entry::Name(name)));
    }
    folded
}

/// Folds the rows around each of the dots that are left. Those with no dots only if `is_list`.
pub(super) fn with_repeats(
    mut all: Vec<Entry>,
    is_list: &dyn Fn(&Name) -> bool,
) -> Option<Vec<Entry>> {
    let mut at = 0;
    while at < all.len() {
        let rows = rows_from(&all[at..]);
        let length: usize = rows.iter().map(|row| row.len()).sum();
        let named: Vec<&[Entry]> =
            rows.iter().copied().filter(|row| row[0].name().is_some()).collect();
        if let [first, .., last] = named[..]
            && symbols_of(first) == symbols_of(last)
            && (rows.len() > named.len()
                || first.last() == Some(&Entry::Break) && is_list(first[0].name()?))
        {
            let repeat = Entry::Repeat([first.to_vec(), last.to_vec()]);
            all.splice(at..at + length, [repeat]);
        }
        at += 1;
    }
    (!all.contains(&Entry::Dots)).then_some(all)
}

fn symbols_of(row: &[Entry]) -> Vec<&str> {
    let mut all: Vec<&str> =
        row.iter().filter_map(Entry::name).map(|name| name.symbol.as_str()).collect();
    all.dedup();
    all
}

/// The rows from here on that have the first one's names, and the dots between them.
fn rows_from(all: &[Entry]) -> Vec<&[Entry]> {
    let (mut rows, mut rest): (Vec<&[Entry]>, _) = (Vec::new(), all);
    while let Some(first) = rest.first() {
        let is_known = |entry: &Entry| {
            let own = |it: &Entry| it.name().map(|name| name.symbol.clone());
            rows.first().is_none_or(|row| row.iter().any(|it| own(it) == own(entry)))
        };
        let belongs = |entry: &&Entry| match first.row() {
            _ if **entry == Entry::Break => first != *entry,
            Some(row) => entry.row() == Some(row) && is_known(entry),
            None => **entry == Entry::Dots && !rows.is_empty(),
        };
        let length = rest.iter().take_while(belongs).count();
        if length == 0 {
            break;
        }
        rows.extend(rest.split_off(..length));
    }
    rows
}
