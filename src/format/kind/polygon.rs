//! `polygon(n, x y)`: a simple or a strictly convex polygon, counter-clockwise.

use std::sync::Arc;

use super::{Editing, Kind, Known, Placement, Site, Traits};
use crate::format::case::{Case, Value};
use crate::format::check::Violation;
use crate::format::choices::Choices;
use crate::format::deadline::until_late;
use crate::format::declare::{Arguments, Declared, Declarer};
use crate::format::draft::Draft;
use crate::format::expr::{Expr, Span};
use crate::format::generate::{Drawing, Figure, Patterns, most_convex_vertices};
use crate::format::model::Format;
use crate::format::place::Place;
use crate::format::plane::{Point, is_counter_clockwise, self_contact, turn_at};
use crate::format::shrink::Shrinker;
use crate::format::size::MAX_BULK;
use crate::format::syntax::{Name, Parsed};

pub(super) const POLYGON: Known = Known {
    name: "polygon",
    usage: "`polygon(n, x y)` or `polygon(n, x y, convex)`",
    placement: Placement::Block,
    declare,
};

/// Past this, a cross product would not fit in 128 bits.
const FARTHEST: i128 = 10_i128.pow(18);
const COORDINATES: Traits = Traits { are_independent: false, ..Traits::AMOUNTS };
/// The side of the squares in which shrinking looks for a polygon with as many vertices.
const SMALL_SIDES: [i128; 8] = [1, 2, 3, 4, 6, 8, 16, 64];

/// The kind of the first column. It sees to the second too.
#[derive(Debug)]
struct Polygon {
    name: String,
    is_convex: bool,
}

#[derive(Debug)]
struct SecondCoordinate;

fn declare(declarer: &mut Declarer, name: &Name, arguments: &mut Arguments) -> Parsed<Declared> {
    let count = arguments.length(declarer)?;
    let (x, y) = (arguments.name("a name for each coordinate")?, arguments.name("a second name")?);
    declarer.reserve(&x)?;
    declarer.reserve(&y)?;
    let polygon = Polygon { name: name.text.clone(), is_convex: arguments.take_word("convex") };
    declarer.list(count, |declarer| {
        let first = declarer.column(&x, Arc::new(polygon));
        declarer.column(&y, Arc::new(SecondCoordinate));
        Ok(Declarer::tuple_line(first..first + 2))
    })
}

impl Kind for SecondCoordinate {
    fn traits(&self) -> Traits {
        COORDINATES
    }

    fn shapes(&self, _format: &Format, _var: usize) -> Vec<(String, Patterns)> {
        Vec::new()
    }
}

fn points(values: &[Value], var: usize, group: Place) -> Vec<Point> {
    let [x, y] = [var, var + 1].map(|column| values[column].numbers_at(group));
    x.iter().copied().zip(y.iter().copied()).collect()
}

fn columns(points: &[Point]) -> [Value; 2] {
    let (x, y) = points.iter().copied().unzip();
    [x, y].map(Value::List)
}

fn store(format: &Format, case: &mut Case, var: usize, group: Place, points: &[Point]) {
    let [x, y] = columns(points);
    format.resize(case, var, group, x);
    case.values[var + 1].replace(group, y);
}

fn fill(draft: &mut Draft, var: usize, polygons: &[Vec<Point>]) -> Option<()> {
    let (x, y): (Vec<Value>, Vec<Value>) =
        polygons.iter().map(|points| columns(points).into()).unzip();
    draft.fill_groups(var, x)?;
    draft.fill_groups(var + 1, y)
}

/// The box that a polygon has to stay in.
fn bounds(draft: &Draft, var: usize, group: Place) -> [Span; 2] {
    [var, var + 1].map(|column| draft.allowed(column).span(&draft.values, group.child(0)))
}

impl Kind for Polygon {
    fn as_data(&self) -> serde_json::Value {
        serde_json::json!({"is_convex": self.is_convex})
    }

    fn traits(&self) -> Traits {
        COORDINATES
    }

    fn require(&self, format: &mut Format, var: usize) {
        let count = format.vars[var].lengths[format.vars[var].rank() - 1].clone();
        format.structure(Expr::Const(3), count, &format!("{} needs three vertices", self.name));
    }

    fn imply(&self, format: &mut Format, var: usize) -> Result<(), String> {
        let [x, y] = [var, var + 1].map(|column| format.domains[column]);
        if [x, y].iter().any(|span| span.lo < -FARTHEST || span.hi > FARTHEST) {
            return Err("a polygon's coordinates must be within the limit of ±10^18".to_owned());
        }
        let count = format.vars[var].lengths[format.vars[var].rank() - 1].clone();
        let wanted = count.span(&format.domains).hi.min((MAX_BULK / 16).into());
        let most = match self.is_convex {
            true => most_convex_vertices([x, y], wanted as usize) as i128,
            false => x.count() * y.count(),
        };
        if most < wanted {
            format.imply(count, Expr::Const(most));
        }
        Ok(())
    }

    fn check(&self, site: Site) -> Result<(), Violation> {
        let points = points(site.values, site.var, site.group);
        let (count, name) = (points.len(), &self.name);
        let fault =
            |at: usize, what: &str| Err(site.violation(at, format!("expected {name} to {what}")));
        if count < 3 {
            return Ok(());
        }
        if self.is_convex && is_counter_clockwise(&points) {
            if let Some(at) = until_late(0..count).find(|at| turn_at(&points, *at).is_le()) {
                return fault(at, "be strictly convex, found no left turn at this vertex");
            }
            // One that only turns left is simple if it has just one leftmost corner.
            let is_corner = |at: &usize| {
                points[*at] < points[(at + 1) % count].min(points[(at + count - 1) % count])
            };
            return match (0..count).filter(is_corner).nth(1) {
                Some(at) => fault(at, "be convex, found that it winds round twice"),
                None => Ok(()),
            };
        }
        match self_contact(&points) {
            Some(at) => fault(at, "be simple, found that it meets itself at or after this vertex"),
            None if is_counter_clockwise(&points) => Ok(()),
            None => fault(0, "run counter-clockwise, found that it runs clockwise"),
        }
    }

    fn draw(&self, draft: &mut Draft, var: usize, drawing: &mut Drawing) -> Option<()> {
        let mut polygons = Vec::new();
        for (group, count) in draft.groups(var)? {
            let figure =
                drawing.aim.patterns[var].figure.unwrap_or_else(|| Figure::any(drawing.choices));
            let (bounds, side) = (bounds(draft, var, group), drawing.side(var));
            polygons.push(figure.draw(count, self.is_convex, bounds, side, drawing.choices)?);
        }
        fill(draft, var, &polygons)
    }

    fn shapes(&self, _format: &Format, _var: usize) -> Vec<(String, Patterns)> {
        let shapes: &[(&str, Figure)] = match self.is_convex {
            true => &[("thin", Figure::Thin), ("tight", Figure::Tight)],
            false => &[
                ("thin", Figure::Thin),
                ("collinear", Figure::Collinear),
                ("convex", Figure::Convex),
                ("spiky", Figure::Spiky),
            ],
        };
        let shape = |(name, figure): &(&str, Figure)| {
            (
                format!("{} {name}", self.name),
                Patterns { figure: Some(*figure), ..Patterns::default() },
            )
        };
        shapes.iter().map(shape).collect()
    }

    fn repair(&self, draft: &mut Draft, var: usize, old: &[Value]) -> Option<()> {
        let mut polygons = Vec::new();
        for (group, count) in draft.groups(var)? {
            let [x, y] = bounds(draft, var, group);
            let within = |point: &Point| {
                (x.nearest(point.0.into()) as i64, y.nearest(point.1.into()) as i64)
            };
            let mut points: Vec<Point> =
                points(old, var, group).get(..count)?.iter().map(within).collect();
            if !is_counter_clockwise(&points) {
                points.reverse();
            }
            polygons.push(points);
        }
        fill(draft, var, &polygons)
    }

    /// Starts at another vertex, adds one beside an edge, or mirrors it in the diagonal.
    fn edit(&self, editing: Editing, choices: &mut dyn Choices) -> Option<()> {
        let Editing { format, case, var, group } = editing;
        let mut points = Some(points(&case.values, var, group)).filter(|it| !it.is_empty())?;
        let at = choices.below(points.len());
        match choices.below(4) {
            0 => points.rotate_left(at),
            1 => points.iter_mut().for_each(|point| *point = (point.1, point.0)),
            _ => {
                let (from, to) = (points[at], points[(at + 1) % points.len()]);
                let mut between = |a: i64, b: i64| a.midpoint(b) + choices.pick(&[0, 1, -1, 2, -2]);
                points.insert(at + 1, (between(from.0, to.0), between(from.1, to.1)));
            }
        }
        store(format, case, var, group, &points);
        Some(())
    }

    /// Starts at its least vertex, and tries small polygons with as many vertices in its place.
    fn simplify(&self, shrinker: &mut Shrinker, test: usize, var: usize, group: Place) {
        let format = shrinker.format;
        let mut own = points(&shrinker.best[test].values, var, group);
        let least = (0..own.len()).min_by_key(|at| own[*at]).unwrap_or(0);
        own.rotate_left(least);
        shrinker.edit(test, var, |case| store(format, case, var, group, &own));
        let choices = &mut shrinker.choices();
        let bounds = [var, var + 1].map(|column| format.domains[column]);
        for side in SMALL_SIDES.into_iter().flat_map(|side| [side; 4]).take(shrinker.affordable(32))
        {
            if let Some(small) =
                Figure::any(choices).draw(own.len(), self.is_convex, bounds, side, choices)
            {
                shrinker.edit(test, var, |case| store(format, case, var, group, &small));
            }
        }
    }
}
