//! The sweep that checks a polygon, against trying every pair of edges.

use counterplay::internal::format::{Choices, Seeded};

use crate::format;

type Point = (i64, i64);

fn cross(a: Point, b: Point, c: Point) -> i64 {
    (b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0)
}

fn is_on(point: Point, (a, b): (Point, Point)) -> bool {
    cross(a, b, point) == 0 && (a.min(b)..=a.max(b)).contains(&point)
}

fn edges(points: &[Point]) -> Vec<(Point, Point)> {
    (0..points.len()).map(|at| (points[at], points[(at + 1) % points.len()])).collect()
}

fn is_simple(points: &[Point]) -> bool {
    let (edges, count) = (edges(points), points.len());
    let splits = |(a, b), (c, d)| cross(a, b, c) * cross(a, b, d) < 0;
    let area: i64 = edges.iter().map(|(a, b)| cross((0, 0), *a, *b)).sum();
    let meets = |i: usize, j: usize| {
        let is_an_end = j == i || j == (i + 1) % count;
        splits(edges[i], edges[j]) && splits(edges[j], edges[i])
            || !is_an_end && is_on(points[j], edges[i])
    };
    area > 0 && !(0..count).any(|i| (0..count).any(|j| meets(i, j)))
}

fn is_convex(points: &[Point]) -> bool {
    let on_the_left =
        |(a, b): &(Point, Point)| points.iter().filter(|c| cross(*a, *b, **c) > 0).count();
    edges(points).iter().all(|edge| on_the_left(edge) == points.len() - 2)
}

#[test]
fn a_polygon_is_read_just_where_no_two_edges_meet() {
    let bounds = ["n <= 9", "0 <= x, y <= 9"];
    let simple = format("n\nq = polygon(n, x y)", &bounds);
    let convex = format("n\nq = polygon(n, x y, convex)", &bounds);
    let choices: &mut dyn Choices = &mut Seeded::new(1, 0, 0);
    let mut simple_by_size = [0; 9];
    for _ in 0..60_000 {
        let (count, side) = (3 + choices.below(6), 2 + choices.below(6));
        let mut point = |_| (choices.below(side) as i64, choices.below(side) as i64);
        let points: Vec<Point> = (0..count).map(&mut point).collect();
        let text: String = points.iter().map(|(x, y)| format!("\n{x} {y}")).collect();
        let text = format!("{count}{text}");
        assert_eq!(simple.read(text.as_bytes()).is_ok(), is_simple(&points), "{points:?}");
        assert_eq!(convex.read(text.as_bytes()).is_ok(), is_convex(&points), "{points:?}");
        simple_by_size[count] += usize::from(is_simple(&points));
    }
    assert!(simple_by_size[3..].iter().all(|found| *found >= 5), "{simple_by_size:?}");
}
