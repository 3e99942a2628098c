//! Plain algorithms on vertices and edges, which trees, graphs and parent lists share.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};

use super::deadline::{in_time, sort_in_time, until_late};

pub(super) type Ends = (i64, i64);

/// Vertices joined so far.
pub(super) struct Components(Vec<u32>);

impl Components {
    /// For the vertices from 0 to `last`.
    pub fn new(last: usize) -> Self {
        Components((0..=last as u32).collect())
    }

    pub fn root(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] as usize != vertex {
            self.0[vertex] = self.0[self.0[vertex] as usize];
            vertex = self.0[vertex] as usize;
        }
        vertex
    }

    /// False if they were joined already.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a] = b as u32;
        a != b
    }
}

/// The edges, renumbered if most vertices have none, and the highest number in use.
pub(super) fn compact(last: i64, edges: &[Ends]) -> (usize, Vec<(usize, usize)>) {
    if last <= 2 * edges.len() as i64 + 64 {
        return (
            last.max(0) as usize,
            edges.iter().map(|(a, b)| (*a as usize, *b as usize)).collect(),
        );
    }
    let mut used: Vec<i64> = edges.iter().flat_map(|(from, to)| [*from, *to]).collect();
    sort_in_time(&mut used);
    let rename = |vertex: &i64| used.partition_point(|other| other < vertex);
    (used.len(), until_late(edges).map(|(from, to)| (rename(from), rename(to))).collect())
}

pub(super) fn has_directed_cycle(last: usize, mut edges: Vec<(usize, usize)>) -> bool {
    sort_in_time(&mut edges);
    let mut incoming = vec![0_u32; last + 1];
    until_late(&edges).for_each(|(_, to)| incoming[*to] += 1);
    let mut free: Vec<usize> = (0..=last).filter(|vertex| incoming[*vertex] == 0).collect();
    while let Some(vertex) = free.pop().filter(|_| in_time().is_some()) {
        let first = edges.partition_point(|(from, _)| *from < vertex);
        for (_, to) in edges[first..].iter().take_while(|(from, _)| *from == vertex) {
            incoming[*to] -= 1;
            free.extend((incoming[*to] == 0).then_some(*to));
        }
    }
    incoming.iter().any(|left| *left > 0)
}

/// Each vertex's neighbours, with directions ignored.
pub(super) fn neighbours(edges: impl Iterator<Item = Ends>) -> HashMap<i64, Vec<i64>> {
    let mut neighbours: HashMap<i64, Vec<i64>> = HashMap::default();
    for (from, to) in until_late(edges) {
        neighbours.entry(from).or_default().push(to);
        neighbours.entry(to).or_default().push(from);
    }
    neighbours
}

/// Vertices in order of distance from `sources`, each with the source that reached it.
pub(super) fn spread_from(edges: impl Iterator<Item = Ends>, sources: Vec<i64>) -> Vec<(i64, i64)> {
    let (neighbours, mut seen) = (neighbours(edges), HashSet::default());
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

/// Each end of a graph's edges with its edge's index, in order of vertex.
pub(super) struct Incidence(Vec<(i64, usize)>);

impl Incidence {
    pub fn of(edges: &[Ends]) -> Incidence {
        let ends = |(index, (from, to)): (usize, &Ends)| [(*from, index), (*to, index)];
        let mut incidence: Vec<(i64, usize)> =
            until_late(edges).enumerate().flat_map(ends).collect();
        sort_in_time(&mut incidence);
        Incidence(incidence)
    }

    /// As many edges as there are `starts`, spreading out from the first, so that a tree gives a
    /// tree. Gives their indices and their vertices, in order.
    pub fn neighbourhood(
        &self,
        edges: &[Ends],
        mut starts: impl ExactSizeIterator<Item = usize>,
    ) -> Option<(Vec<usize>, Vec<i64>)> {
        let wanted = starts.len();
        let mut kept: HashSet<usize> = HashSet::default();
        let mut seen: HashSet<i64> = HashSet::default();
        let mut queue: VecDeque<i64> = VecDeque::new();
        while kept.len() < wanted {
            let Some(vertex) = queue.pop_front() else {
                let (start, _) = edges[starts.next()?];
                queue.extend(seen.insert(start).then_some(start));
                continue;
            };
            let first = self.0.partition_point(|(end, _)| *end < vertex);
            for &(end, index) in &self.0[first..] {
                in_time()?;
                if end != vertex || kept.len() == wanted {
                    break;
                }
                kept.insert(index);
                queue.extend(
                    <[i64; 2]>::from(edges[index]).into_iter().filter(|end| seen.insert(*end)),
                );
            }
        }
        let (mut kept, mut vertices) = (Vec::from_iter(kept), Vec::from_iter(seen));
        sort_in_time(&mut kept)?;
        sort_in_time(&mut vertices)?;
        Some((kept, vertices))
    }
}
