//! Exact geometry on points whose coordinates are within ±10^18.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::Bound::{Excluded, Unbounded};

use super::deadline::{sort_in_time, until_late};

pub(super) type Point = (i64, i64);

/// `Greater` where the way from `a` through `b` to `c` turns left.
pub(super) fn turn(a: Point, b: Point, c: Point) -> Ordering {
    let from_a = |point: Point| {
        (i128::from(point.0) - i128::from(a.0), i128::from(point.1) - i128::from(a.1))
    };
    let (first, second) = (from_a(b), from_a(c));
    (first.0 * second.1).cmp(&(first.1 * second.0))
}

/// The turn at a polygon's vertex.
pub(super) fn turn_at(points: &[Point], at: usize) -> Ordering {
    let count = points.len();
    turn(points[(at + count - 1) % count], points[at], points[(at + 1) % count])
}

/// For a simple polygon. Its least vertex is always a corner.
pub(super) fn is_counter_clockwise(points: &[Point]) -> bool {
    (0..points.len()).min_by_key(|at| points[*at]).is_some_and(|at| turn_at(points, at).is_gt())
}

/// A polygon's edge, from its lesser end to its greater.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Edge {
    start: Point,
    end: Point,
    index: usize,
}

/// From below to above, for edges that a sweep from left to right has at once and that do not cross.
impl Ord for Edge {
    fn cmp(&self, other: &Edge) -> Ordering {
        if self.start < other.start {
            return other.cmp(self).reverse();
        }
        let side = |point| turn(other.start, other.end, point);
        side(self.start).then(side(self.end)).then(self.index.cmp(&other.index))
    }
}

impl PartialOrd for Edge {
    fn partial_cmp(&self, other: &Edge) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Edge {
    fn touches(&self, other: &Edge) -> bool {
        let is_apart = |edge: &Edge, from: &Edge| {
            let [first, second] = [edge.start, edge.end].map(|end| turn(from.start, from.end, end));
            first == second && first.is_ne()
        };
        self.start <= other.end
            && other.start <= self.end
            && !is_apart(self, other)
            && !is_apart(other, self)
    }
}

/// A vertex at or after which the polygon meets itself, by Shamos and Hoey's sweep.
pub(super) fn self_contact(points: &[Point]) -> Option<usize> {
    let count = points.len();
    let mut vertices: Vec<(Point, usize)> = points.iter().copied().zip(0..).collect();
    sort_in_time(&mut vertices)?;
    if let Some(same) = vertices.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return Some(same[1].1);
    }
    let edge = |index: usize| {
        let (a, b) = (points[index], points[(index + 1) % count]);
        Edge { start: a.min(b), end: a.max(b), index }
    };
    let contact = |a: Option<&Edge>, b: Option<&Edge>| {
        let (a, b) = a.zip(b)?;
        let are_neighbours = [1, count - 1].contains(&a.index.abs_diff(b.index));
        (!are_neighbours && a.touches(b)).then_some(a.index.max(b.index))
    };
    let mut crossed: BTreeSet<Edge> = BTreeSet::new();
    for (point, at) in until_late(vertices) {
        let edges = [edge((at + count - 1) % count), edge(at)];
        let turns_back = (edges[0].start == point) == (edges[1].start == point);
        if turns_back && turn_at(points, at).is_eq() {
            return Some(at);
        }
        let ending = edges.into_iter().filter(|edge| edge.end == point);
        for edge in ending.chain(edges.into_iter().filter(|edge| edge.start == point)) {
            let below = crossed.range(..edge).next_back();
            let above = crossed.range((Excluded(edge), Unbounded)).next();
            let found = match edge.end == point {
                true => contact(below, above),
                false => contact(below, Some(&edge)).or(contact(above, Some(&edge))),
            };
            if found.is_some() {
                return found;
            }
            if edge.end == point {
                crossed.remove(&edge)
            } else {
                crossed.insert(edge)
            };
        }
    }
    None
}
