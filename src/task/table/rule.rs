//! A simple rule for which cells are lost.

use std::collections::BTreeMap;

use super::exceptions::{Nearly, nearly};
use super::period::period;

/// How many lost positions are listed.
const LISTED: usize = 100;
/// A threshold or a lone value needs this many values on its other side.
const EVIDENCE: usize = 3;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Rule {
    Always,
    Never,
    /// A condition such as `n ≤ 4`.
    When(String),
    Nearly(Nearly),
    /// The first positions, and how many more there are.
    At(Vec<String>, usize),
}

/// A cell's values of the one or two variables that range, and whether it is lost.
pub type Point = ([i64; 2], bool);

pub type Key = fn(i128, i128) -> i128;

impl Rule {
    /// `7`, or `(3, 5)`.
    pub fn place(names: &[&str], [x, y]: &[i64; 2]) -> String {
        if names.len() == 1 { x.to_string() } else { format!("({x}, {y})") }
    }
}

pub fn rule(names: &[&str], points: &[Point]) -> Rule {
    let lost = points.iter().filter(|(_, lost)| *lost).map(|(at, _)| at);
    let count = lost.clone().count();
    if count == 0 {
        return Rule::Never;
    } else if count == points.len() {
        return Rule::Always;
    }
    let mut keys: Vec<(String, Key)> = vec![(names[0].into(), |x, _| x)];
    if let [x, y] = names {
        keys.push((y.to_string(), |_, y| y));
        keys.push((format!("({x} + {y})"), |x, y| x + y));
        keys.push((format!("({x} - {y})"), |x, y| x - y));
        keys.push((format!("({x} xor {y})"), |x, y| x ^ y));
    }
    let found = keys.iter().find_map(|(name, key)| condition(name, &by_key(points, *key)?));
    found.map(Rule::When).or_else(|| nearly(&keys, points).map(Rule::Nearly)).unwrap_or_else(|| {
        let write = |at| Rule::place(names, at);
        Rule::At(lost.take(LISTED).map(write).collect(), count.saturating_sub(LISTED))
    })
}

/// Whether each value of the key is lost, in order, if the key alone decides that.
fn by_key(points: &[Point], key: Key) -> Option<Vec<(i128, bool)>> {
    let mut lost_at = BTreeMap::new();
    let agrees =
        |&([x, y], lost): &Point| *lost_at.entry(key(x.into(), y.into())).or_insert(lost) == lost;
    points.iter().all(agrees).then(|| lost_at.into_iter().collect())
}

fn condition(name: &str, line: &[(i128, bool)]) -> Option<String> {
    let runs: Vec<_> = line.chunk_by(|a, b| a.1 == b.1).collect();
    match runs.as_slice() {
        [low, high] if high.len() >= EVIDENCE => Some(match low[0].1 {
            true => format!("{name} ≤ {}", low[low.len() - 1].0),
            false => format!("{name} ≥ {}", high[0].0),
        }),
        [_, [(key, lost)], high] if high.len() >= EVIDENCE.max(line.len() / 3) => {
            Some(format!("{name} {} {key}", if *lost { '=' } else { '≠' }))
        }
        _ => residues(name, line),
    }
}

fn residues(name: &str, line: &[(i128, bool)]) -> Option<String> {
    let lost: Vec<_> = line.iter().map(|&(_, lost)| lost).collect();
    let is_unbroken = line.windows(2).all(|pair| pair[0].0 + 1 == pair[1].0);
    let modulus = period(&lost).filter(|period| is_unbroken && period.start == 0)?.length;
    let lost = line[..modulus].iter().filter(|(_, lost)| *lost);
    let mut residues: Vec<_> = lost.map(|(key, _)| key.rem_euclid(modulus as i128)).collect();
    residues.sort_unstable();
    residue_test(name, modulus, &residues)
}

/// `residues` are in order.
pub fn residue_test(name: &str, modulus: usize, residues: &[i128]) -> Option<String> {
    let test = match residues {
        [only] => format!("= {only}"),
        [.., last] if *last as usize + 1 == residues.len() => format!("< {}", residues.len()),
        all if all.len() > LISTED => return None,
        all => format!("∈ {{{}}}", Vec::from_iter(all.iter().map(i128::to_string)).join(", ")),
    };
    Some(format!("{name} mod {modulus} {test}"))
}
