//! The first steps on a large input: small parts of it, tried alone.
//!
//! Removing runs comes down from the top, where each try is slow and an oracle may judge none.
//! This goes up from the bottom, and a try costs only as much as the part is large.

use std::ops::Range;

use foldhash::HashMap;

use super::Shrinker;
use crate::format::case::{Case, Value};
use crate::format::deadline::{in_time, until_late};
use crate::format::expr::Expr;
use crate::format::kind::Graph;
use crate::format::model::Format;
use crate::format::network::{Ends, Incidence};
use crate::format::place::Place;

/// With up to this many numbers and letters, removing runs takes as few tries, all of them cheap.
const FEW_VALUES: usize = 64;
/// A failure may hang on one place, which windows at the ends and in the middle miss. So a long
/// input is also cut into this many tiles; the most come first, since an oracle may judge no others.
const TILINGS: [usize; 3] = [512, 64, 8];
/// Below this many elements a tile, halving finds the place in fewer tries.
const LEAST_TILE: usize = 1 << 14;

/// The same stretch of every length of an input, the number of tests among them.
#[derive(Clone, Copy)]
struct Window {
    size: usize,
    /// From 0 at the start to `last_position` at the end.
    position: usize,
    last_position: usize,
}

impl Window {
    /// Where `kept` of `all` elements lie.
    fn range(self, all: usize, kept: usize) -> Range<usize> {
        let kept = kept.min(all);
        let start = (all - kept) * self.position / self.last_position;
        start..start + kept
    }
}

/// Cuts windows out of one input.
struct Cutter<'a> {
    format: &'a Format,
    /// By test and column. Each is worked out once, as it takes a pass over the graph.
    graphs: HashMap<(usize, usize), (Vec<Ends>, Incidence)>,
}

/// Some edges of a graph by their rows, and their vertices, both in order.
struct Subgraph<'a> {
    graph: &'a Graph,
    rows: Vec<usize>,
    vertices: Vec<i64>,
}

impl Shrinker<'_> {
    pub(super) fn try_parts(&mut self) {
        // Once is enough: what is left after other steps is near the least size that fails.
        if self.tries > 0 || self.weight.1 <= FEW_VALUES {
            return;
        }
        let mut cutter = Cutter { format: self.format, graphs: HashMap::default() };
        let tests = self.best.len();
        let lengths = until_late(&self.best).map(|case| self.format.longest_length(case));
        let (longest, longest_test) = lengths.zip(0..).max().unwrap_or_default();
        let longest = longest.max(tests);
        let mut tries = Vec::new();
        for size in (0..usize::BITS).map(|bit| 1 << bit).take_while(|size| *size <= longest / 2) {
            let at = |position| Window { size, position, last_position: 2 };
            tries.extend([0, 2, 1].map(|position| (at(position), at(position).range(tests, size))));
            if tests > 1 {
                tries.push((at(0), longest_test..longest_test + 1));
            }
        }
        let bulk: u64 = self.best.iter().map(Case::bulk).sum();
        for tiles in TILINGS {
            // A graph's vertices may be many and cost nothing.
            if tiles <= self.effort && longest.min(bulk as usize) / tiles >= LEAST_TILE {
                let size = longest.div_ceil(tiles);
                let tile = |position| Window { size, position, last_position: tiles - 1 };
                tries.extend((0..tiles).map(tile).map(|tile| (tile, tile.range(tests, size))));
            }
        }
        for (window, tests) in tries {
            let part: Option<Vec<Case>> =
                tests.map(|test| cutter.part(test, &self.best[test], window)).collect();
            if part.and_then(|part| self.offer(part)) == Some(true) || self.is_stopped() {
                return;
            }
        }
    }
}

impl Format {
    fn longest_length(&self, case: &Case) -> usize {
        let mut longest = 0;
        for var in self.columns().filter(|var| self.vars[*var].is_length) {
            case.values[var].each(&mut |length| longest = length.max(longest));
        }
        longest as usize
    }
}

impl Subgraph<'_> {
    /// What becomes of a column, if the graph has a say in that.
    fn part_of(&self, format: &Format, var: usize, old: &Value) -> Option<Value> {
        let Subgraph { graph, rows, vertices } = self;
        let rename =
            |vertex: &i64| graph.first + vertices.partition_point(|other| other < vertex) as i64;
        match old.select(rows.iter().copied().filter(|_| graph.columns.contains(&var))) {
            Value::List(ends) if graph.columns.clone().take(2).any(|end| end == var) => {
                Some(Value::List(ends.iter().map(rename).collect()))
            }
            weights if graph.columns.contains(&var) => Some(weights),
            _ if graph.edges == Expr::Slot(var) => Some(Value::Int(rows.len() as i64)),
            _ if graph.vertices == Expr::Slot(var) => Some(Value::Int(vertices.len() as i64)),
            _ => (format.vars[var].count() == Some(&graph.vertices))
                .then(|| old.select(vertices.iter().map(|vertex| (vertex - graph.first) as usize))),
        }
    }
}

impl Cutter<'_> {
    /// A valid test of what lies within the window.
    fn part(&mut self, test: usize, case: &Case, window: Window) -> Option<Case> {
        let (format, mut subgraphs) = (self.format, Vec::new());
        for var in format.columns().filter(|var| format.vars[*var].rank() == 1) {
            let Some(graph) = format.vars[var].kind.as_graph() else { continue };
            let (edges, incidence) = self.graphs.entry((test, var)).or_insert_with(|| {
                let edges = graph.ends(&case.values, Place::ROOT);
                let incidence = Incidence::of(&edges);
                (edges, incidence)
            });
            let least = graph.edges.span(&format.domains).lo.max(0) as usize;
            let (rows, vertices) = incidence
                .neighbourhood(edges, window.range(edges.len(), window.size.max(least)))?;
            subgraphs.push(Subgraph { graph, rows, vertices });
        }
        let mut values: Vec<Value> = Vec::new();
        for (var, old) in case.values.iter().enumerate() {
            let of_graph =
                subgraphs.iter().rev().find_map(|subgraph| subgraph.part_of(format, var, old));
            values
                .push(of_graph.or_else(|| self.window_of(var, old, Place::ROOT, &values, window))?);
        }
        let lengths: Vec<usize> =
            format.scalars().into_iter().filter(|var| format.vars[*var].is_length).collect();
        for &length in &lengths {
            if values[length] != case.values[length] {
                format.rank_indices(&mut values, length);
            }
        }
        format.repair(Case { values }, lengths.first().copied().unwrap_or(0))
    }

    /// The part of what a column has at one place, after the parts of the columns before it.
    fn window_of(
        &self,
        var: usize,
        old: &Value,
        group: Place,
        before: &[Value],
        window: Window,
    ) -> Option<Value> {
        in_time()?;
        let (format, of) = (self.format, &self.format.vars[var]);
        let most = window.size.max(format.domains[var].lo.clamp(0, i64::MAX.into()) as usize);
        let number = |number: &i64| if of.is_length { (*number).min(most as i64) } else { *number };
        let kept = || window.range(old.count(), format.extent(var, before, group).unwrap_or(0));
        Some(match old {
            Value::Int(value) => Value::Int(number(value)),
            Value::List(numbers) => Value::List(numbers[kept()].iter().map(number).collect()),
            Value::Text(text) => Value::Text(text[kept()].to_owned()),
            Value::Nested(rows) => {
                let part = |(at, row)| self.window_of(var, row, group.child(at), before, window);
                Value::Nested(rows[kept()].iter().enumerate().map(part).collect::<Option<_>>()?)
            }
        })
    }
}
