//! Bounds that nothing states outright: the widest of several, or else by the samples.

use super::Settling;
use super::links::{Link, is_constant, links};
use crate::format::Outline;
use crate::statement::sketch::{Row, Sort, mentions};

/// A value with no stated bound goes at least this high, so that there is something to search.
const LEAST_RANGE: f64 = 10.0;
/// The greatest power of ten in 64 signed bits.
const MOST_ZEROS: f64 = 18.0;
/// A smaller length than any sample has may be none that the problem allows, but this one is.
const SAFE_LENGTH: f64 = 3.0;

impl Settling<'_> {
    pub(super) fn bound_all(&mut self) -> Option<()> {
        // Each round bounds one more value, or finds that it cannot.
        for _ in 0..=2 * self.sketch.variables.len() {
            let outline =
                Outline::new(&self.sketch.layout(), &self.sketch.constraint_texts()).ok()?;
            let open = self.sketch.in_order().into_iter().find(|it| self.is_open_length(*it));
            let open = open.map(|it| (self.sketch.name(it).to_owned(), [true, false]));
            let Some((name, [lacks_least, lacks_most])) = outline.first_unbounded().or(open) else {
                return Some(());
            };
            let variable = self.sketch.named(&name)?;
            let lacks_least = lacks_least || self.is_open_length(variable);
            let chain = |[least, most]: [Option<String>; 2]| {
                let least = if lacks_least { least? + " <= " } else { String::new() };
                let most = if lacks_most { format!(" <= {}", most?) } else { String::new() };
                Some(format!("{least}{name}{most}"))
            };
            let is_new = |text: &String| !self.sketch.constraint_texts().contains(&&**text);
            let (text, why) = match chain(self.widest_bounds(&name))
                .filter(|it| is_new(it) && self.holds(it))
            {
                Some(text) => (text, "the widest that its other bounds allow"),
                None => (chain(self.bounds_by_samples(variable).map(Some))?, "from the samples"),
            };
            self.assumed.push(format!("{text}, {why}"));
            self.sketch.require(text, None);
        }
        None
    }

    fn is_length(&self, variable: usize) -> bool {
        let (sketch, name) = (&self.sketch, self.sketch.name(variable));
        let wholes = sketch.rows.iter().filter_map(|row| {
            if let Row::Whole(text, own) = row {
                Some(text).filter(|_| !own.contains(&variable))
            } else {
                None
            }
        });
        let mut kinds = sketch.variables.iter().flat_map(|it| &it.kind).chain(wholes);
        sketch.variables[variable].sort == Sort::Integer
            && (sketch.is_count(variable) || kinds.any(|kind| mentions(kind, name)))
    }

    /// A length is never negative, and yet that is no bound that anyone gave it. Nor is one
    /// through its own elements, of which there may be none.
    fn is_open_length(&self, variable: usize) -> bool {
        let sketch = &self.sketch;
        let is_deeper = |name: &str| {
            sketch
                .named(name)
                .is_some_and(|it| sketch.variables[it].depth > sketch.variables[variable].depth)
        };
        let bounds_it = |link: &Link| match link.relation {
            "==" => {
                [&link.lower, &link.upper].iter().any(|side| mentions(side, sketch.name(variable)))
            }
            "!=" => false,
            _ => mentions(&link.upper, sketch.name(variable)) && !is_deeper(&link.lower),
        };
        self.is_length(variable) && !sketch.links().iter().any(bounds_it)
    }

    /// Of those that hold under a condition, name an element of a list, or pass 64 bits.
    fn widest_bounds(&self, name: &str) -> [Option<String>; 2] {
        let texts = self.sketch.constraint_texts();
        let all: Vec<Link> = texts
            .iter()
            .flat_map(|text| text.split(" or "))
            .flat_map(links)
            .filter(|it| it.relation.starts_with('<'))
            .collect();
        let above = |link: &Link| match link.upper.split_once('[') {
            Some((list, _)) => self.sketch.upper_bound(list, is_constant),
            None if self.sketch.links().contains(link) => {
                is_constant(&link.upper).then(|| format!("10^{MOST_ZEROS}"))
            }
            None => Some(link.upper.clone()),
        };
        let widest = |function: &str, mut bounds: Vec<String>| {
            bounds.dedup();
            if bounds.len() > 1 {
                Some(format!("{function}({})", bounds.join(", ")))
            } else {
                bounds.pop()
            }
        };
        [
            widest(
                "min",
                all.iter().filter(|it| it.upper == name).map(|it| it.lower.clone()).collect(),
            ),
            widest("max", all.iter().filter(|it| it.lower == name).filter_map(above).collect()),
        ]
    }

    /// Their signs, and not much more than their sizes.
    fn bounds_by_samples(&self, variable: usize) -> [String; 2] {
        let numbers = || self.tokens[variable].iter().flat_map(|token| token.parse::<f64>());
        let least = numbers().reduce(f64::min).unwrap_or(1.0);
        let size = numbers().fold(LEAST_RANGE, |size, it| size.max(it.abs()));
        if self.is_length(variable) {
            return [least.min(SAFE_LENGTH), size].map(|it| it.to_string());
        }
        let most = match (size * (1.0 - f64::EPSILON)).log10().ceil() {
            zeros @ ..4.0 => 10_f64.powf(zeros).to_string(),
            zeros @ ..=MOST_ZEROS => format!("10^{zeros}"),
            _ => i64::MAX.to_string(),
        };
        match least {
            ..0.0 => [format!("-{most}"), most],
            ..1.0 => ["0".to_owned(), most],
            _ => ["1".to_owned(), most],
        }
    }
}
