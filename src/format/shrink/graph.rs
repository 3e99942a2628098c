//! Steps on trees and graphs.

use std::collections::VecDeque;
use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::Shrinker;
use crate::format::case::{Case, Edge, Value};
use crate::format::deadline::{in_time, sort_in_time, until_late};
use crate::format::model::{Format, Graph, Kind};

/// Each vertex's neighbours, with directions ignored.
fn neighbours<'a>(edges: impl Iterator<Item = &'a Edge>) -> HashMap<i64, Vec<i64>> {
    let mut neighbours: HashMap<i64, Vec<i64>> = HashMap::default();
    for edge in until_late(edges) {
        neighbours.entry(edge.from).or_default().push(edge.to);
        neighbours.entry(edge.to).or_default().push(edge.from);
    }
    neighbours
}

/// Vertices in order of distance from `sources`, each with the source that reached it.
fn spread(neighbours: &HashMap<i64, Vec<i64>>, sources: Vec<i64>) -> Vec<(i64, i64)> {
    let mut seen = HashSet::default();
    let mut queue: VecDeque<_> = until_late(sources)
        .filter(|source| seen.insert(*source))
        .map(|source| (source, source))
        .collect();
    let mut order = Vec::new();
    while let Some((vertex, source)) = queue.pop_front().filter(|_| in_time().is_some()) {
        order.push((vertex, source));
        let unseen =
            neighbours.get(&vertex).into_iter().flatten().filter(|next| seen.insert(**next));
        queue.extend(unseen.map(|next| (*next, source)));
    }
    order
}

/// With `contract`, each removed vertex merges into the nearest that stays, so a tree stays one.
pub(super) fn without_vertices(
    graph: &Graph,
    edges: &[Edge],
    gone: &Range<usize>,
    contract: bool,
) -> Vec<Edge> {
    let removed = |vertex: i64| gone.contains(&(vertex as usize - 1));
    let touching = edges.iter().filter(|edge| contract && (removed(edge.from) || removed(edge.to)));
    let staying =
        touching.clone().flat_map(|edge| [edge.from, edge.to]).filter(|end| !removed(*end));
    let merged: HashMap<i64, i64> =
        spread(&neighbours(touching), staying.collect()).into_iter().collect();
    let rename = |vertex: i64| {
        let vertex = if removed(vertex) { *merged.get(&vertex)? } else { vertex };
        Some(if vertex > gone.start as i64 { vertex - gone.len() as i64 } else { vertex })
    };
    let mut seen = HashSet::default();
    let kept = |edge: &Edge| {
        let (from, to) = (rename(edge.from)?, rename(edge.to)?);
        let new = graph.multi || graph.tree || seen.insert(graph.identity(from, to));
        (new && (from != to || edge.from == edge.to)).then_some(Edge { from, to, ..*edge })
    };
    until_late(edges).filter_map(kept).collect()
}

fn edges_of(case: &mut Case, var: usize) -> &mut [Edge] {
    match &mut case.values[var] {
        Value::Edges(edges) => edges,
        _ => &mut [],
    }
}

fn sort(graph: &Graph, edges: &mut [Edge]) {
    edges.iter_mut().for_each(|edge| (edge.from, edge.to) = graph.identity(edge.from, edge.to));
    sort_in_time(edges);
}

impl Format {
    /// Numbers the vertices by distance from `root`. Lists with a value for each vertex move along.
    fn renumber_from(&self, case: &mut Case, var: usize, graph: &Graph, root: i64) {
        let order = spread(&neighbours(edges_of(case, var).iter()), vec![root]);
        if self.length(&graph.vertices, &case.values, 0) != Some(order.len()) {
            return;
        }
        let names: HashMap<i64, i64> = order.iter().map(|(vertex, _)| *vertex).zip(1..).collect();
        edges_of(case, var)
            .iter_mut()
            .for_each(|edge| (edge.from, edge.to) = (names[&edge.from], names[&edge.to]));
        sort(graph, edges_of(case, var));
        for (other, value) in self.vars.iter().zip(&mut case.values) {
            if let (true, Value::List(numbers)) = (other.count() == Some(&graph.vertices), value) {
                *numbers = order.iter().map(|(vertex, _)| numbers[*vertex as usize - 1]).collect();
            }
        }
    }
}

impl Shrinker<'_> {
    pub(super) fn tidy_graphs(&mut self, test: usize) {
        let format = self.format;
        for (var, of) in format.vars.iter().enumerate() {
            let (Kind::Graph(graph), Value::Edges(edges)) =
                (&of.kind, &self.best[test].values[var])
            else {
                continue;
            };
            let count = edges.len();
            let hub = neighbours(edges.iter())
                .into_iter()
                .max_by_key(|(vertex, around)| (around.len(), -vertex));
            for root in hub.map(|(vertex, _)| vertex).into_iter().chain([1]) {
                self.edit(test, var, |case| format.renumber_from(case, var, graph, root));
            }
            self.edit(test, var, |case| sort(graph, edges_of(case, var)));
            let moves = (1..=count as i64 + 1)
                .flat_map(|vertex| (0..2 * count).map(move |end| (vertex, end)));
            for (vertex, end) in moves.take(self.affordable(if count > 16 { 0 } else { 600 })) {
                self.edit(test, var, |case| {
                    let edge = &mut edges_of(case, var)[end / 2];
                    let end = if end % 2 == 0 { &mut edge.from } else { &mut edge.to };
                    *end = vertex.min(*end);
                });
            }
        }
    }
}
