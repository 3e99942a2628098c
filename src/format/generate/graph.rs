//! Trees and graphs.

use foldhash::HashSet;

use crate::format::choices::Choices;
use crate::format::deadline::{in_time, until_late};
use crate::format::model::Graph;

/// The shape of a tree, or of the tree that a graph's first edges make.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::format) enum Topology {
    Random,
    Path,
    Star,
    Caterpillar,
    Binary,
    /// A path with a star at its far end.
    Broom,
    /// Long and thin.
    Deep,
    /// A few vertices of high degree.
    Hubs,
    /// Equal paths from one centre.
    Spider,
}

impl Topology {
    pub(super) fn any(choices: &mut dyn Choices) -> Topology {
        use Topology::*;
        choices.pick(&[
            Random,
            Random,
            Random,
            Path,
            Star,
            Caterpillar,
            Binary,
            Broom,
            Deep,
            Deep,
            Hubs,
            Hubs,
            Spider,
        ])
    }

    /// The edges from parent to child over vertices 1 to `vertices`; a parent is always lower.
    fn tree(self, vertices: usize, choices: &mut dyn Choices) -> Vec<(usize, usize)> {
        let (half, few) = (vertices.div_ceil(2), 2 + choices.below(4));
        let parent = |child: usize| match self {
            Topology::Random => 1 + choices.below(child - 1),
            Topology::Path => child - 1,
            Topology::Star => 1,
            Topology::Caterpillar if child > half => child - half,
            Topology::Caterpillar | Topology::Broom => (child - 1).min(half),
            Topology::Binary => child / 2,
            Topology::Deep => child - 1 - choices.below(few.min(child - 1)),
            Topology::Hubs => 1 + choices.below(few.min(child - 1)),
            Topology::Spider => child.saturating_sub(few).max(1),
        };
        until_late(2..=vertices).map(parent).zip(2..).collect()
    }
}

impl Graph {
    /// Whether an edge may be listed so, where each possible edge has one way to be listed.
    pub(in crate::format) fn is_listed(&self, from: usize, to: usize) -> bool {
        from < to || (from == to && self.loops) || (from > to && self.directed && !self.acyclic)
    }
}

/// With `scramble`, vertices may be renumbered and edges reordered.
pub(super) fn edges(
    graph: &Graph,
    vertices: usize,
    count: usize,
    topology: Topology,
    scramble: bool,
    choices: &mut dyn Choices,
) -> Option<Vec<(i64, i64)>> {
    let forest = graph.acyclic && !graph.directed;
    let mut edges = Vec::new();
    if graph.connected || forest || topology != Topology::Random {
        edges = topology.tree(vertices.min(2 * count + 1), choices);
        if edges.len() > count {
            choices.shuffle(&mut edges);
            edges.truncate(count);
        }
    }
    if edges.len() < count {
        add_edges(graph, vertices, count, &mut edges, choices)?;
    }
    if (scramble && !choices.one_in(3)) || (!scramble && topology == Topology::Random) {
        choices.shuffle(&mut edges);
        for edge in until_late(&mut edges).filter(|_| !graph.directed) {
            *edge = choices.pick(&[*edge, (edge.1, edge.0)]);
        }
        if vertices <= 4 * count + 64 {
            // Vertex 1 is often a root, so half of the time it stays where it is.
            let mut names: Vec<usize> = (0..=vertices).collect();
            let fixed = (1 + choices.below(2)).min(names.len());
            choices.shuffle(&mut names[fixed..]);
            until_late(&mut edges).for_each(|edge| *edge = (names[edge.0], names[edge.1]));
        }
    }
    in_time()?;
    Some(edges.into_iter().map(|(from, to)| (from as i64, to as i64)).collect())
}

fn add_edges(
    graph: &Graph,
    vertices: usize,
    count: usize,
    edges: &mut Vec<(usize, usize)>,
    choices: &mut dyn Choices,
) -> Option<()> {
    let mut taken: HashSet<(usize, usize)> =
        until_late(edges.iter().copied()).filter(|_| !graph.multi).collect();
    if vertices.saturating_mul(vertices) <= 8 * count {
        // Dense: drawing at random would mostly hit edges that are there already.
        let pairs = (1..=vertices).flat_map(|from| (1..=vertices).map(move |to| (from, to)));
        let mut free: Vec<_> = until_late(pairs)
            .filter(|pair| graph.is_listed(pair.0, pair.1) && !taken.contains(pair))
            .collect();
        while edges.len() < count {
            in_time()?;
            let at = choices.below(free.len());
            edges.push(*free.get(at)?);
            if !graph.multi {
                free.swap_remove(at);
            }
        }
    }
    while edges.len() < count {
        in_time()?;
        let (mut from, mut to) = (1 + choices.below(vertices), 1 + choices.below(vertices));
        if graph.multi && !edges.is_empty() && choices.one_in(8) {
            (from, to) = choices.pick(edges);
        }
        // At most a quarter of the pairs are taken, so walking on soon finds a free one.
        loop {
            let pair = if graph.is_listed(from, to) { (from, to) } else { (to, from) };
            if graph.is_listed(pair.0, pair.1) && (graph.multi || taken.insert(pair)) {
                edges.push(pair);
                break;
            }
            (from, to) = if to < vertices { (from, to + 1) } else { (from % vertices + 1, 1) };
        }
    }
    Some(())
}
