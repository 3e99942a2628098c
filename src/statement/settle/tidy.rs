//! The same format, as a person would have written it.

use std::collections::BTreeSet;

use super::Settling;
use super::links::{Link, links};
use crate::statement::sketch::{Row, Sort, mentions, renamed};

/// Rows of more different letters than this are words, and no picture.
const MOST_CELLS: usize = 8;

impl Settling<'_> {
    /// Distinct numbers from 1 to their count.
    pub(super) fn find_permutations(&mut self) {
        for variable in self.sketch.in_order() {
            let of = self.sketch.variables[variable].clone();
            let (Some(count), Sort::Integer) = (&of.count, of.sort) else { continue };
            let distinct = format!("distinct({})", of.name);
            let link = |lower: &str, upper: &str| Link {
                lower: lower.to_owned(),
                relation: "<=",
                upper: upper.to_owned(),
            };
            let bounds = [link("1", &of.name), link(&of.name, count)];
            if self.sketch.constraint_texts().contains(&&*distinct)
                && bounds.iter().all(|it| self.sketch.links().contains(it))
                && of.kind.is_none()
            {
                self.sketch.constraints.retain(|constraint| constraint.text != distinct);
                self.sketch.take_links(|own| bounds.contains(own));
                let own = &mut self.sketch.variables[variable];
                (own.kind, own.is_permutation) = (Some(format!("permutation({count})")), true);
            }
        }
    }

    pub(super) fn tidy(&mut self) {
        self.find_grids();
        self.share_names();
        self.drop_implied();
        self.restore_names();
    }

    /// A chain such as `a[1] < a[2] < ... < a[n]` says all that these do.
    fn drop_implied(&mut self) {
        let sketch = &mut self.sketch;
        sketch.take_links(|link| link.relation == "==" && link.lower == link.upper);
        for name in sketch.variables.iter().map(|it| &it.name) {
            let has = |start: String| {
                sketch
                    .constraints
                    .iter()
                    .any(|it| it.text.contains(&start) && it.text.contains("..."))
            };
            let implied = match (has(format!("{name}[1] < ")), has(format!("{name}[1] <= "))) {
                (true, _) => vec![
                    format!("distinct({name})"),
                    format!("{name}[i] < {name}[i + 1]"),
                    format!("sorted({name})"),
                ],
                (_, true) => vec![format!("sorted({name})")],
                _ => Vec::new(),
            };
            sketch.constraints.retain(|constraint| !implied.contains(&constraint.text));
        }
    }

    /// A value may be called `i` after all where nothing needs that as an index.
    fn restore_names(&mut self) {
        for (spare, own) in [("idx", "i"), ("jdx", "j")] {
            let sketch = &mut self.sketch;
            let needs_index = |text: &str| mentions(text, own) || text.contains("...");
            let is_free = !sketch.constraint_texts().into_iter().any(needs_index)
                && !needs_index(&sketch.layout());
            let Some(at) = sketch.named(spare) else { continue };
            let is_in_line = sketch
                .rows
                .iter()
                .all(|row| !matches!(row, Row::Whole(whole, _) if mentions(whole, spare)));
            if is_free && is_in_line && !sketch.is_count(at) {
                sketch
                    .variables
                    .iter_mut()
                    .filter(|it| it.name == spare)
                    .for_each(|it| it.name = own.to_owned());
                sketch
                    .constraints
                    .iter_mut()
                    .for_each(|it| it.text = renamed(&it.text, spare, own));
            }
        }
    }

    fn find_grids(&mut self) {
        for at in 0..self.sketch.rows.len() {
            let Row::Repeat(height, rows) = &self.sketch.rows[at] else { continue };
            let ([Row::Line(_)], &[only]) = (&rows[..], &self.sketch.rows[at].variables()[..])
            else {
                continue;
            };
            let of = &self.sketch.variables[only];
            let Some(rest) = of.kind.as_ref().and_then(|kind| kind.strip_prefix("string(")) else {
                continue;
            };
            let (width, letters) = rest.split_once(", \"").unwrap_or_default();
            let is_picture =
                of.is_joined || letters.len() <= MOST_CELLS && !letters.contains("a-z");
            let is_rectangle = !width.is_empty()
                && !width.contains("..")
                && !mentions(width, "i")
                && width != "1"
                && (of.is_joined || of.count.is_none());
            // A grid's letters are counted all together, and a string's row by row.
            let is_counted_by_row = self
                .sketch
                .constraints
                .iter()
                .any(|it| it.text.contains(&format!("count({},", of.name)));
            if is_picture && is_rectangle && !is_counted_by_row {
                let (name, whole) =
                    (of.name.clone(), format!("{} = grid({height}, {rest}", of.name));
                self.sketch.rows[at] = Row::Whole(whole, vec![only]);
                for constraint in &mut self.sketch.constraints {
                    constraint.text = constraint
                        .text
                        .replace(&format!("count({name}[i][j],"), &format!("count({name},"));
                }
            }
        }
    }

    /// Kinds of row share a name wherever all that is said of it is the same.
    fn share_names(&mut self) {
        let mut members = self.sketch.in_order();
        members.retain(|it| self.sketch.variables[*it].label.is_some());
        let stated = self.sketch.clone();
        let first_of = |variable: usize| {
            members
                .iter()
                .copied()
                .find(|it| {
                    stated.variables[*it].symbol == stated.variables[variable].symbol
                        && stated.variables[*it].subscript == stated.variables[variable].subscript
                })
                .unwrap_or(variable)
        };
        let plainly = |text: &str| {
            members.iter().fold(text.to_owned(), |text, it| {
                renamed(&text, stated.name(*it), stated.name(first_of(*it)))
            })
        };
        let said_of = |variable: usize| {
            let (of, texts) = (&stated.variables[variable], stated.constraint_texts());
            let own = texts.into_iter().filter(|text| mentions(text, &of.name));
            let parts = |text: &str| match links(text) {
                links if links.is_empty() => vec![plainly(text)],
                links => links
                    .iter()
                    .map(Link::to_string)
                    .filter(|it| mentions(it, &of.name))
                    .map(|it| plainly(&it))
                    .collect(),
            };
            (
                own.flat_map(parts).collect::<BTreeSet<_>>(),
                of.kind.clone(),
                of.count.is_some() || stated.is_count(variable),
            )
        };
        // These go over all rows that have the name.
        let spans_rows = |text: &String| {
            ["distinct(", "sorted(", "sum(", "total(", "count("].iter().any(|it| text.contains(it))
        };
        for &variable in &members {
            let (first, own) = (first_of(variable), said_of(variable));
            if first != variable && said_of(first) == own && !own.2 && !own.0.iter().any(spans_rows)
            {
                self.sketch.variables[variable].name = stated.name(first).to_owned();
                for constraint in std::mem::take(&mut self.sketch.constraints) {
                    self.sketch.require(
                        renamed(&constraint.text, stated.name(variable), stated.name(first)),
                        constraint.source.as_deref(),
                    );
                }
            }
        }
    }
}
