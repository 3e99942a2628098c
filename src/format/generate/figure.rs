//! Polygons, built directly at any size.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashSet;
use num_integer::gcd;

use crate::format::choices::Choices;
use crate::format::deadline::{in_time, until_late};
use crate::format::expr::Span;
use crate::format::plane::{Point, is_counter_clockwise, self_contact, turn};

/// Up to this many points, some of their orders make a polygon often enough to try a few.
const FEW_POINTS: usize = 7;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::format) enum Figure {
    Random,
    /// Along the diagonal of its box.
    Thin,
    /// In the least box that holds it.
    Tight,
    /// All vertices but one on a line.
    Collinear,
    Convex,
    /// Its vertices in order of angle around one of them.
    Spiky,
}

impl Figure {
    pub fn any(choices: &mut dyn Choices) -> Figure {
        use Figure::*;
        choices
            .pick(&[Random, Random, Random, Random, Spiky, Spiky, Convex, Tight, Thin, Collinear])
    }

    /// Within `bounds`, and where that is room enough, within a square of this `side` near zero.
    pub fn draw(
        self,
        count: usize,
        is_convex: bool,
        bounds: [Span; 2],
        side: i128,
        choices: &mut dyn Choices,
    ) -> Option<Vec<Point>> {
        if count == 0 {
            return Some(Vec::new());
        }
        let whole = bounds.map(|span| span.count() - 1);
        let mut side = if self == Figure::Tight { 1 } else { side.max(1) };
        let mut points = loop {
            let size = whole.map(|most| most.min(side) as i64);
            if let Some(points) = self.within(count, is_convex, size, choices) {
                break points;
            }
            in_time().filter(|()| size.map(i128::from) != whole)?;
            side *= 2;
        };
        if self == Figure::Thin {
            shear(&mut points, whole.map(|most| most.min(side)));
        }
        let [x, y] = [0, 1].map(|axis| {
            let own = extent(&points, axis);
            let offsets = Span::new(bounds[axis].lo - own.lo, bounds[axis].hi - own.hi);
            choices.within(offsets.meet(Span::new(offsets.nearest(-side), offsets.nearest(0))))
                as i64
        });
        points.iter_mut().for_each(|point| *point = (point.0 + x, point.1 + y));
        points.rotate_left(choices.below(count));
        Some(points)
    }

    /// With coordinates from 0 to `size`.
    fn within(
        self,
        count: usize,
        is_convex: bool,
        size: [i64; 2],
        choices: &mut dyn Choices,
    ) -> Option<Vec<Point>> {
        if size.iter().any(|side| *side < 1) {
            return None;
        }
        let special = match self {
            Figure::Thin if is_convex => {
                let heights = (0..63).map(|bit| size[1].min(1 << bit));
                // The least height that is sure to do, had it been any shape.
                let mut heights = heights.filter(|height| {
                    *height == size[1] || {
                        i128::from(*height) * i128::from(size[0]) >= (count as i128).pow(3) / 50
                    }
                });
                heights.find_map(|height| convex(count, [size[0], height], choices))
            }
            _ if is_convex => return convex(count, size, choices),
            Figure::Convex => convex(count, size, choices),
            Figure::Thin => scattered(count, [size[0], 1], choices).and_then(monotone),
            Figure::Collinear if size[0] >= count as i64 => {
                let mut points = distinct_points(count - 1, [size[0], 0], choices)?;
                points.push((choices.up_to(size[0] as u64) as i64, size[1]));
                monotone(points)
            }
            Figure::Random | Figure::Tight | Figure::Spiky | Figure::Collinear => None,
        };
        if special.is_some() || is_convex {
            return special;
        }
        let mut points = scattered(count, size, choices)?;
        for _ in (0..8).filter(|_| count <= FEW_POINTS && self != Figure::Spiky) {
            choices.shuffle(&mut points);
            if self_contact(&points).is_none() && is_counter_clockwise(&points) {
                return Some(points);
            }
        }
        if self == Figure::Spiky { Some(fanned(points)) } else { monotone(points) }
    }
}

fn extent(points: &[Point], axis: usize) -> Span {
    Span::hull(points.iter().map(|point| <[i64; 2]>::from(*point)[axis].into()))
}

/// Tips a flat polygon up as far as the box allows. That keeps every turn as it is.
fn shear(points: &mut [Point], size: [i128; 2]) {
    let [width, height] = [0, 1].map(|axis| extent(points, axis).count() - 1);
    let slope = ((size[1] - height) / width.max(1)).clamp(0, 1) as i64;
    points.iter_mut().for_each(|point| point.1 += slope * point.0);
}

/// Floyd's sampling of the box's points.
fn distinct_points(count: usize, size: [i64; 2], choices: &mut dyn Choices) -> Option<Vec<Point>> {
    let [width, height] = size.map(|side| i128::from(side) + 1);
    let (cells, mut seen) = (width * height, HashSet::default());
    (cells >= count as i128).then_some(())?;
    let point = |last: i128| {
        let drawn = match u64::try_from(last) {
            Ok(last) => choices.up_to(last).into(),
            Err(_) => {
                i128::from(choices.up_to(size[1] as u64)) * width
                    + i128::from(choices.up_to(size[0] as u64))
            }
        };
        let cell = [drawn, last].into_iter().chain(0..cells).find(|cell| seen.insert(*cell))?;
        in_time().map(|()| ((cell % width) as i64, (cell / width) as i64))
    };
    (cells - count as i128..cells).map(point).collect()
}

/// Distinct points that are not all on one line.
fn scattered(count: usize, size: [i64; 2], choices: &mut dyn Choices) -> Option<Vec<Point>> {
    let mut points = distinct_points(count, size, choices)?;
    let (first, second) = (*points.first()?, *points.get(1)?);
    if points.iter().all(|point| turn(first, second, *point).is_eq()) {
        let corners = [(0, 0), (size[0], 0), (0, size[1])];
        *points.get_mut(2)? =
            corners.into_iter().find(|corner| turn(first, second, *corner).is_ne())?;
    }
    Some(points)
}

/// From the least point to the greatest along those below the line between them, and back above.
fn monotone(mut points: Vec<Point>) -> Option<Vec<Point>> {
    points.sort_unstable();
    let (first, last) = (*points.first()?, *points.last()?);
    let has_upper = points.iter().any(|point| turn(first, last, *point).is_gt());
    let is_lower = |point: &Point| {
        let side = turn(first, last, *point);
        side.is_lt() || side.is_eq() && has_upper
    };
    let (lower, upper): (Vec<Point>, Vec<Point>) = points.into_iter().partition(is_lower);
    Some(lower.into_iter().chain(upper.into_iter().rev()).collect())
}

/// In order of angle around the least point: outward along each ray, and inward along the last.
fn fanned(mut points: Vec<Point>) -> Vec<Point> {
    points.sort_unstable();
    let pivot = points[0];
    points[1..].sort_unstable_by(|a, b| turn(pivot, *b, *a).then(a.cmp(b)));
    let last = points[points.len() - 1];
    let ray =
        points[1..].iter().rev().take_while(|point| turn(pivot, last, **point).is_eq()).count();
    let start = points.len() - ray;
    points[start..].reverse();
    points
}

/// Different directions that point up or to the right, those that take the least of a box first.
fn shortest_directions(size: [i64; 2]) -> impl Iterator<Item = Point> {
    let cost = move |(x, y): Point| {
        Reverse((i128::from(x) * i128::from(size[1]) + i128::from(y) * i128::from(size[0]), (x, y)))
    };
    let mut queue = BinaryHeap::from([(1, 0), (0, 1), (1, 1)].map(cost));
    let lattice = std::iter::from_fn(move || {
        let Reverse((_, (x, y))) = queue.pop()?;
        queue.extend((x > 0 && y > 0).then(|| cost((x + 1, y))));
        queue.extend((x == 1 && y > 0).then(|| cost((1, y + 1))));
        Some((x, y))
    });
    let mirrored = |(x, y): Point| [Some((x, y)), (x > 0 && y > 0).then_some((-x, y))];
    until_late(lattice).filter(|(x, y)| gcd(*x, *y) == 1).flat_map(mirrored).flatten()
}

/// As many of the first directions as make a polygon within the box, each taken both ways.
fn fitting(
    directions: impl Iterator<Item = Point>,
    mut room: [i64; 2],
) -> impl Iterator<Item = Point> {
    directions.take_while(move |(x, y)| {
        room = [room[0] - x.abs(), room[1] - y];
        room[0] >= 0 && room[1] >= 0
    })
}

/// How many vertices of a convex polygon can be built within the bounds, up to about `wanted`.
pub(in crate::format) fn most_convex_vertices(bounds: [Span; 2], wanted: usize) -> usize {
    let size = bounds.map(|span| (span.count() - 1) as i64);
    // A square box has room for over 3 times its area's cube root.
    let side = i128::from(size[0].min(size[1]));
    if (wanted as i128).pow(3) <= 27 * side * side {
        return wanted;
    }
    2 * fitting(shortest_directions(size), size).take(wanted.div_ceil(2)).count()
}

/// The edges of a polygon with a centre, which then loses vertices at random.
fn convex(count: usize, size: [i64; 2], choices: &mut dyn Choices) -> Option<Vec<Point>> {
    let least = count.div_ceil(2);
    let wanted = least + choices.below(least.min(8) + 1);
    let mut directions = random_directions(wanted, size, choices);
    if directions.len() < least {
        directions = fitting(shortest_directions(size), size).take(wanted).collect();
    }
    (directions.len() >= least).then_some(())?;
    let used =
        directions.iter().fold([0, 0], |[width, height], (x, y)| [width + x.abs(), height + y]);
    let [across, up] = [0, 1].map(|axis| size[axis] / used[axis].max(1));
    directions.sort_unstable_by(|a, b| turn((0, 0), *b, *a));
    let edges = directions.iter().copied().chain(directions.iter().map(|(x, y)| (-x, -y)));
    let (mut point, mut left, mut points) = ((0, 0), 2 * directions.len(), Vec::new());
    for (x, y) in edges {
        point = (point.0 + x * across, point.1 + y * up);
        if choices.below(left) < count - points.len() {
            points.push(point);
        }
        left -= 1;
    }
    let leftmost = extent(&points, 0).lo as i64;
    Some(points.into_iter().map(|(x, y)| (x - leftmost, y)).collect())
}

/// Up to `count` different ones that fit the box together, and fill most of it.
fn random_directions(count: usize, size: [i64; 2], choices: &mut dyn Choices) -> Vec<Point> {
    let [width, height] = size.map(|side| (i128::from(side) * 19 / 10 / count as i128) as u64);
    let mut seen = HashSet::default();
    let drawn = until_late(0..2 * count + 8).filter_map(|_| {
        let (x, y) = (choices.up_to(width) as i64, choices.up_to(height) as i64);
        let x = if y > 0 && choices.one_in(2) { -x } else { x };
        let divisor = gcd(x, y);
        (divisor > 0 && seen.insert((x / divisor, y / divisor))).then_some((x, y))
    });
    fitting(drawn, size).take(count).collect()
}
