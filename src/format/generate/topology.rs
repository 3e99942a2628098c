//! The edges of trees and graphs.

use foldhash::HashSet;

use super::aim::Patterns;
use super::hacks::ladder;
use crate::format::choices::Choices;
use crate::format::deadline::{in_time, until_late};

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
    /// A grid of two rows. As a tree, it lacks one rail.
    Ladder,
}

impl Topology {
    pub fn any(choices: &mut dyn Choices) -> Topology {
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

    /// The hard ones, for a value of this name.
    pub fn shapes(name: &str) -> Vec<(String, Patterns)> {
        let shapes = [
            ("path", Topology::Path),
            ("star", Topology::Star),
            ("caterpillar", Topology::Caterpillar),
            ("binary tree", Topology::Binary),
            ("broom", Topology::Broom),
        ];
        shapes.map(|(own, shape)| (format!("{name} {own}"), Patterns::of_topology(shape))).into()
    }

    /// The parents of the vertices from 2 to `vertices`. Each is lower than its child.
    pub fn parents(self, vertices: usize, choices: &mut dyn Choices) -> Vec<usize> {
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
            Topology::Ladder => child - 1 - child % 2,
            Topology::Spider => child.saturating_sub(few).max(1),
        };
        until_late(2..=vertices).map(parent).collect()
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::format) struct EdgeRules {
    pub directed: bool,
    /// For a directed graph: when directions are ignored.
    pub connected: bool,
    pub acyclic: bool,
    pub loops: bool,
    pub multi: bool,
}

impl EdgeRules {
    /// Whether an edge may be listed so, where each possible edge has one way to be listed.
    pub fn lists(self, from: usize, to: usize) -> bool {
        from < to || (from == to && self.loops) || (from > to && self.directed && !self.acyclic)
    }

    /// `count` edges over the vertices from 1.
    pub fn draw(
        self,
        vertices: usize,
        count: usize,
        topology: Topology,
        choices: &mut dyn Choices,
    ) -> Option<Vec<(usize, usize)>> {
        let is_forest = self.acyclic && !self.directed;
        let mut edges = Vec::new();
        if topology == Topology::Ladder && !self.acyclic {
            edges = ladder(self, vertices, count);
        } else if self.connected || is_forest || topology != Topology::Random {
            edges = topology
                .parents(vertices.min(2 * count + 1), choices)
                .into_iter()
                .zip(2..)
                .collect();
            if edges.len() > count {
                choices.shuffle(&mut edges);
                edges.truncate(count);
            }
        }
        if edges.len() < count {
            add_edges(self, vertices, count, &mut edges, choices)?;
        }
        in_time().map(|()| edges)
    }

    /// Reorders the edges, and renumbers the vertices.
    pub fn scramble(
        self,
        edges: &mut [(usize, usize)],
        vertices: usize,
        choices: &mut dyn Choices,
    ) {
        choices.shuffle(edges);
        for edge in until_late(&mut *edges).filter(|_| !self.directed) {
            *edge = choices.pick(&[*edge, (edge.1, edge.0)]);
        }
        if vertices <= 4 * edges.len() + 64 {
            // Vertex 1 is often a root, so half of the time it stays where it is.
            let mut names: Vec<usize> = (0..=vertices).collect();
            let fixed = (1 + choices.below(2)).min(names.len());
            choices.shuffle(&mut names[fixed..]);
            until_late(edges).for_each(|edge| *edge = (names[edge.0], names[edge.1]));
        }
    }
}

fn add_edges(
    graph: EdgeRules,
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
            .filter(|pair| graph.lists(pair.0, pair.1) && !taken.contains(pair))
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
            let pair = if graph.lists(from, to) { (from, to) } else { (to, from) };
            if graph.lists(pair.0, pair.1) && (graph.multi || taken.insert(pair)) {
                edges.push(pair);
                break;
            }
            (from, to) = if to < vertices { (from, to + 1) } else { (from % vertices + 1, 1) };
        }
    }
    Some(())
}
