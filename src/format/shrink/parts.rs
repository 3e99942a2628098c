//! The first steps on a large input: small parts of it, tried alone.
//!
//! Removing runs comes down from the top, where each try is slow and an oracle may judge none.
//! This goes up from the bottom, and a try costs only as much as the part is large.

use std::collections::VecDeque;
use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::Shrinker;
use crate::format::case::{Case, Edge, Value};
use crate::format::deadline::{in_time, sort_in_time, until_late};
use crate::format::expr::Expr;
use crate::format::model::{Format, Graph, Kind};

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

/// Each end of a graph's edges with its edge's index, in order of vertex.
type Incidence = Vec<(i64, usize)>;

/// Cuts windows out of one input.
struct Cutter<'a> {
    format: &'a Format,
    /// By test and variable. Each is worked out once, as it takes a pass over the graph.
    incidences: HashMap<(usize, usize), Incidence>,
}

/// Some edges of a graph, renumbered, and the old number of each of their vertices.
struct Subgraph {
    edges: Vec<Edge>,
    vertices: Vec<i64>,
}

impl Shrinker<'_> {
    pub(super) fn try_parts(&mut self) {
        // Once is enough: what is left after other steps is near the least size that fails.
        if self.tries > 0 || self.weight.1 <= FEW_VALUES {
            return;
        }
        let mut cutter = Cutter { format: self.format, incidences: HashMap::default() };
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
        let lengths = self.vars.iter().zip(&case.values).filter(|(var, _)| var.is_length);
        let numbers =
            lengths.flat_map(|(_, value)| value.places().map(|at| value.number(at.row, 0)));
        numbers.max().unwrap_or(0).max(0) as usize
    }

    /// Numbers that are bounded by a length would all be moved to its new value. Their ranks keep
    /// them apart and in order.
    fn rank_indices(&self, values: &mut [Value], length: usize) {
        let vars: Vec<usize> =
            (0..self.vars.len()).filter(|var| self.points_into(*var, length)).collect();
        let new_length = values[length].int();
        let mut numbers: Vec<&mut i64> = Vec::new();
        for (_, value) in values.iter_mut().enumerate().filter(|(var, _)| vars.contains(var)) {
            match value {
                Value::List(list) => numbers.extend(list),
                Value::Lists(rows) => numbers.extend(rows.iter_mut().flatten()),
                Value::Int(_) | Value::Text(_) | Value::Texts(_) | Value::Edges(_) => {}
            }
        }
        if numbers.iter().all(|number| **number <= new_length) {
            return;
        }
        let mut levels: Vec<i64> = numbers.iter().map(|number| **number).collect();
        sort_in_time(&mut levels);
        levels.dedup();
        let least = levels[0].min(1);
        for number in until_late(numbers) {
            *number = least + levels.partition_point(|level| level < number) as i64;
        }
    }
}

impl Cutter<'_> {
    /// A valid test of what lies within the window.
    fn part(&mut self, test: usize, case: &Case, window: Window) -> Option<Case> {
        let format = self.format;
        let mut graphs: Vec<(usize, &Graph, Subgraph)> = Vec::new();
        for (var, of) in format.vars.iter().enumerate() {
            if let (Kind::Graph(graph), Value::Edges(edges)) = (&of.kind, &case.values[var]) {
                let least = graph.edges.span(&format.domains).lo.max(0) as usize;
                let range = window.range(edges.len(), window.size.max(least));
                let incidence =
                    self.incidences.entry((test, var)).or_insert_with(|| incidence(edges));
                graphs.push((var, graph, subgraph(edges, incidence, range)?));
            }
        }
        let mut values: Vec<Value> = Vec::new();
        for (var, old) in case.values.iter().enumerate() {
            let mut value = self.window_of(var, old, &values, window)?;
            for (graph_var, graph, part) in &graphs {
                let is_by_vertex = format.vars[var].count() == Some(&graph.vertices);
                match old {
                    _ if var == *graph_var => value = Value::Edges(part.edges.clone()),
                    _ if graph.edges == Expr::Slot(var) => {
                        value = Value::Int(part.edges.len() as i64)
                    }
                    _ if graph.vertices == Expr::Slot(var) => {
                        value = Value::Int(part.vertices.len() as i64)
                    }
                    Value::List(numbers) if is_by_vertex => {
                        let kept = part.vertices.iter().map(|vertex| numbers[*vertex as usize - 1]);
                        value = Value::List(kept.collect());
                    }
                    _ => {}
                }
            }
            values.push(value);
        }
        let is_single_length = |var: &usize| format.is_length(*var) && format.is_integer(*var);
        let lengths: Vec<usize> = (0..values.len()).filter(is_single_length).collect();
        for &length in lengths
            .iter()
            .filter(|length| values[**length] != case.values[**length])
            .collect::<Vec<_>>()
        {
            format.rank_indices(&mut values, length);
        }
        format.repair(Case { values }, lengths.first().copied().unwrap_or(0))
    }

    /// One variable's part, after those of the variables before it. A graph's is left empty.
    fn window_of(
        &self,
        var: usize,
        old: &Value,
        before: &[Value],
        window: Window,
    ) -> Option<Value> {
        let (format, of) = (self.format, &self.format.vars[var]);
        let most = window.size.max(format.domains[var].lo.clamp(0, i64::MAX.into()) as usize);
        let number = |number: &i64| if of.is_length { (*number).min(most as i64) } else { *number };
        let count = of.count().map_or(Some(1), |count| format.length(count, before, 0));
        let rows = window.range(old.count(), count.unwrap_or(0));
        let columns = |row: usize, all: usize| {
            in_time()?;
            let width = of.width().map_or(Some(most), |width| format.length(width, before, row));
            Some(window.range(all, width.unwrap_or(0)))
        };
        let text = |(row, text): (usize, &String)| Some(text[columns(row, text.len())?].to_owned());
        let list = |(row, list): (usize, &Vec<i64>)| Some(list[columns(row, list.len())?].to_vec());
        Some(match old {
            Value::Int(value) => Value::Int(number(value)),
            Value::List(numbers) => Value::List(numbers[rows].iter().map(number).collect()),
            Value::Text(whole) => Value::Text(text((0, whole))?),
            Value::Texts(texts) => {
                Value::Texts(texts[rows].iter().enumerate().map(text).collect::<Option<_>>()?)
            }
            Value::Lists(lists) => {
                Value::Lists(lists[rows].iter().enumerate().map(list).collect::<Option<_>>()?)
            }
            Value::Edges(_) => Value::Edges(Vec::new()),
        })
    }
}

fn incidence(edges: &[Edge]) -> Incidence {
    let ends = |(index, edge): (usize, &Edge)| [(edge.from, index), (edge.to, index)];
    let mut incidence: Incidence = until_late(edges).enumerate().flat_map(ends).collect();
    sort_in_time(&mut incidence);
    incidence
}

/// As many edges as `range` has, spreading out from its first, so that a tree gives a tree.
fn subgraph(edges: &[Edge], incidence: &Incidence, range: Range<usize>) -> Option<Subgraph> {
    let mut kept: HashSet<usize> = HashSet::default();
    let mut seen: HashSet<i64> = HashSet::default();
    let mut queue: VecDeque<i64> = VecDeque::new();
    let mut starts = range.clone();
    while kept.len() < range.len() {
        let Some(vertex) = queue.pop_front() else {
            let start = edges[starts.next()?].from;
            queue.extend(seen.insert(start).then_some(start));
            continue;
        };
        let first = incidence.partition_point(|(end, _)| *end < vertex);
        for &(end, index) in &incidence[first..] {
            in_time()?;
            if end != vertex || kept.len() == range.len() {
                break;
            }
            kept.insert(index);
            let ends = [edges[index].from, edges[index].to];
            queue.extend(ends.into_iter().filter(|end| seen.insert(*end)));
        }
    }
    let mut kept: Vec<usize> = kept.into_iter().collect();
    let mut vertices: Vec<i64> = seen.into_iter().collect();
    sort_in_time(&mut kept)?;
    sort_in_time(&mut vertices)?;
    let rename = |vertex: i64| 1 + vertices.partition_point(|other| *other < vertex) as i64;
    let renamed = |index: usize| {
        let edge = edges[index];
        in_time().map(|()| Edge { from: rename(edge.from), to: rename(edge.to), ..edge })
    };
    let edges = kept.into_iter().map(renamed).collect::<Option<_>>()?;
    Some(Subgraph { edges, vertices })
}
