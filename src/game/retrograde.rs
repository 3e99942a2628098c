//! Retrograde analysis: results spread backward from the ends of the game, and the rest are draws.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;

use hashbrown::HashMap;

use super::Outcome;
use super::graph::{Graph, Id, NONE};

/// Stores the outcome of each of the `open` positions, and returns their lengths.
///
/// Each has at least one move, and each move leads to an open position, or to one with a known
/// outcome and the length that `known_length` gives. The length of a draw means nothing.
pub(super) fn retrograde<S: Clone + Eq + Hash>(
    graph: &mut Graph<S>,
    open: &[Id],
    known_length: impl Fn(Id) -> u32,
) -> Vec<u32> {
    // Number the open positions first, then the known ones that they reach.
    let mut ids = open.to_vec();
    let mut numbers: HashMap<Id, u32> = open.iter().copied().zip(0..).collect();
    let mut ends = vec![0_u32; open.len()];
    for &next in open.iter().flat_map(|&id| graph.next(id)) {
        let number = *numbers.entry(next).or_insert_with(|| {
            ids.push(next);
            ends.push(0);
            ids.len() as u32 - 1
        });
        ends[number as usize] += 1;
    }

    // Afterwards the moves into position k come from `sources[starts[k]..starts[k + 1]]`.
    let mut total = 0;
    for end in &mut ends {
        total += *end;
        *end = total;
    }
    let mut starts = ends;
    starts.push(total);
    let mut sources = vec![0_u32; total as usize];
    for (source, &id) in open.iter().enumerate() {
        for next in graph.next(id) {
            let start = &mut starts[numbers[next] as usize];
            *start -= 1;
            sources[*start as usize] = source as u32;
        }
    }

    let mut unrefuted: Vec<u32> = open.iter().map(|&id| graph.next(id).len() as u32).collect();
    let mut lengths = vec![NONE; open.len()];
    for &id in open {
        graph.node_mut(id).outcome = Some(Outcome::Draw);
    }
    // Shortest first: a winner takes the first lost position to come, a loser the last won one.
    let mut settled: BinaryHeap<_> = (open.len()..ids.len())
        .filter(|&number| graph.node(ids[number]).outcome != Some(Outcome::Draw))
        .map(|number| Reverse((known_length(ids[number]), number as u32)))
        .collect();
    while let Some(Reverse((length, number))) = settled.pop() {
        let number = number as usize;
        let lost = graph.node(ids[number]).outcome == Some(Outcome::Lose);
        for &source in &sources[starts[number] as usize..starts[number + 1] as usize] {
            let at = source as usize;
            unrefuted[at] -= 1;
            if lengths[at] == NONE && (lost || unrefuted[at] == 0) {
                let node = graph.node_mut(ids[at]);
                node.outcome = Some(if lost { Outcome::Win } else { Outcome::Lose });
                node.proof = ids[number];
                lengths[at] = length + 1;
                settled.push(Reverse((length + 1, source)));
            }
        }
    }
    lengths
}
