//! A rule by residues that holds but for a few cells, such as "odd, and 2, 8, 32, 128".

use super::rule::{Key, Point, residue_test};

const MOST_EXCEPTIONS: usize = 12;
const GREATEST_MODULUS: usize = 64;
/// An exception weighs as much as this many residues, and each unit of weight takes this many
/// cells as evidence.
const WEIGHT: usize = 3;
const EVIDENCE: usize = 2;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Nearly {
    /// `None` for every cell.
    pub condition: Option<String>,
    /// The cells that are lost though it does not hold, and those that are not though it does.
    pub also: Vec<[i64; 2]>,
    pub except: Vec<[i64; 2]>,
}

/// The simplest such rule, if it says more than a list of the lost cells would.
pub fn nearly(keys: &[(String, Key)], points: &[Point]) -> Option<Nearly> {
    let lost = points.iter().filter(|(_, lost)| *lost).count();
    let tries =
        keys.iter().flat_map(|key| (1..=GREATEST_MODULUS).map(move |modulus| (key, modulus)));
    let fits = tries.filter_map(|((name, key), modulus)| {
        let (is_lost, exceptions) = majority(points, *key, modulus)?;
        let weight = modulus + WEIGHT * exceptions;
        let is_telling = WEIGHT * exceptions <= lost && EVIDENCE * weight <= points.len();
        (is_telling && exceptions > 0).then_some((weight, name, *key, is_lost))
    });
    let (_, name, key, is_lost) = fits.min_by_key(|(weight, ..)| *weight)?;
    let modulus = is_lost.len();
    let wrong = |lost: bool| {
        let is_wrong =
            |point: &&Point| point.1 == lost && is_lost[residue(point, key, modulus)] != lost;
        points.iter().filter(is_wrong).map(|(at, _)| *at).collect()
    };
    let residues: Vec<i128> = (0..modulus).filter(|at| is_lost[*at]).map(|at| at as i128).collect();
    let condition = match is_lost[..] {
        [true] => None,
        [false, true] => Some(format!("{name} is odd")),
        [true, false] => Some(format!("{name} is even")),
        _ => Some(residue_test(name, modulus, &residues)?),
    };
    Some(Nearly { condition, also: wrong(true), except: wrong(false) })
}

fn residue(([x, y], _): &Point, key: Key, modulus: usize) -> usize {
    key((*x).into(), (*y).into()).rem_euclid(modulus as i128) as usize
}

/// Whether most cells of each residue are lost, and how many go against that.
fn majority(points: &[Point], key: Key, modulus: usize) -> Option<(Vec<bool>, usize)> {
    let (mut counts, mut exceptions) = (vec![[0; 2]; modulus], 0);
    for point in points {
        let own = &mut counts[residue(point, key, modulus)];
        own[usize::from(point.1)] += 1;
        exceptions += usize::from(own[usize::from(point.1)] <= own[usize::from(!point.1)]);
        if exceptions > MOST_EXCEPTIONS {
            return None;
        }
    }
    // A class that is split is no rule with exceptions, but two rules.
    let is_clear = |[won, lost]: &[usize; 2]| won.max(lost) > &(2 * won.min(lost) + 1);
    counts
        .iter()
        .all(is_clear)
        .then(|| (counts.iter().map(|[won, lost]| lost > won).collect(), exceptions))
}
