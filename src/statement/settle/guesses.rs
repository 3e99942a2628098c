//! Constraints that nothing states outright. Each has to hold in the samples, and is listed.

use super::Settling;
use crate::statement::language::{Sentence, symbols};
use crate::statement::sketch::{Row, Sort};

/// Fewer numbers than this may well be in order, or within a range, by chance.
const TELLING_NUMBERS: usize = 4;
/// A word of the story, and what it would mean for a list in the same sentence.
const HINTS: [(&str, &str); 4] = [
    ("distinct pairwise", "distinct({x})"),
    ("increasing", "{x}[i] < {x}[i + 1]"),
    ("sorted non-decreasing", "sorted({x})"),
    ("primes", "prime({x})"),
];

impl Settling<'_> {
    /// Whether they hold in the samples, and so were taken.
    pub(super) fn guess(&mut self, constraints: &[String], why: &str) -> bool {
        let is_new =
            constraints.iter().any(|text| !self.sketch.constraint_texts().contains(&&**text));
        let holds = constraints.iter().all(|text| self.holds(text));
        if holds && is_new {
            constraints.iter().for_each(|text| self.sketch.require(text.clone(), None));
            self.assumed.push(format!("{}, {why}", constraints.join(" and ")));
        }
        holds
    }

    fn integers(&self, depths: std::ops::Range<usize>) -> Vec<usize> {
        let mut all = self.sketch.in_order();
        all.retain(|it| {
            self.sketch.variables[*it].sort == Sort::Integer
                && depths.contains(&self.sketch.variables[*it].depth)
        });
        all
    }

    fn guess_permutation(&mut self, list: usize, why: &str) -> bool {
        let of = &self.sketch.variables[list];
        let Some(count) = of.count.as_ref().filter(|_| self.tokens[list].len() >= TELLING_NUMBERS)
        else {
            return false;
        };
        self.guess(&[format!("1 <= {} <= {count}", of.name), format!("distinct({})", of.name)], why)
    }

    pub(super) fn guess_from_story(&mut self, story: &[Sentence]) {
        for list in self.integers(1..2) {
            let of = self.sketch.variables[list].clone();
            let is_distinct =
                self.sketch.constraint_texts().contains(&&*format!("distinct({})", of.name));
            if of.count.is_none()
                || is_distinct
                || story.iter().any(|it| it.has("permutation permutations"))
                    && self.guess_permutation(list, "as the story speaks of a permutation")
            {
                continue;
            }
            let names_it = |it: &&Sentence| {
                it.has("given has have")
                    && it
                        .tokens
                        .iter()
                        .any(|token| symbols(token.atoms()).iter().any(|own| own.0 == of.symbol))
            };
            for (words, template) in HINTS {
                if self.tokens[list].len() >= TELLING_NUMBERS
                    && story.iter().filter(names_it).any(|it| it.has(words))
                {
                    self.guess(&[template.replace("{x}", &of.name)], "as the story suggests");
                }
            }
        }
    }

    pub(super) fn guess_from_samples(&mut self) {
        let why = "as in the samples";
        let singles = self.integers(0..1);
        for variable in self.integers(0..3) {
            let (name, is_single) =
                (self.sketch.name(variable).to_owned(), singles.contains(&variable));
            let is_telling =
                self.tokens[variable].len() >= if is_single { 2 } else { TELLING_NUMBERS };
            if !is_telling
                || self.sketch.is_count(variable) && is_single
                || self.guess_permutation(variable, why)
            {
                continue;
            }
            // Of the values that could be its range, a length is the likeliest.
            let mut sizes: Vec<usize> = singles
                .iter()
                .copied()
                .filter(|it| *it != variable && (!is_single || self.sketch.is_count(*it)))
                .collect();
            sizes.sort_by_key(|it| *it != singles[0]);
            let has_several = self.tokens[variable]
                .iter()
                .any(|it| it.parse().is_ok_and(|number: i64| number > 2))
                || is_single;
            let sizes: Vec<String> = sizes
                .into_iter()
                .filter(|_| has_several)
                .map(|it| self.sketch.name(it).to_owned())
                .collect();
            sizes.iter().any(|size| self.guess(&[format!("1 <= {name} <= {size}")], why));
            if self.sketch.variables[variable].count.is_some()
                && self.tokens[variable].len() >= 2 * TELLING_NUMBERS
            {
                [format!("{name}[i] < {name}[i + 1]"), format!("sorted({name})")]
                    .into_iter()
                    .any(|order| self.guess(&[order], why));
            }
        }
        let lines = |row: &Row| match row {
            Row::Repeat(_, rows) => rows.iter().map(Row::variables).collect(),
            Row::Kinds(_, kinds) => {
                kinds.iter().flat_map(|(_, rows)| rows).map(Row::variables).collect()
            }
            Row::Line(_) | Row::Whole(..) => vec![row.variables()],
        };
        for line in self.sketch.rows.iter().flat_map(lines).collect::<Vec<Vec<usize>>>() {
            let is_number = |it: &usize| {
                self.sketch.variables[*it].sort == Sort::Integer
                    && self.sketch.variables[*it].count.is_none()
            };
            let Some(&[first, second]) = line.first_chunk().filter(|two| two.iter().all(is_number))
            else {
                continue;
            };
            if self.tokens[first].len() >= TELLING_NUMBERS - 1 && !self.sketch.is_count(first) {
                let is_single = singles.contains(&first) && self.sketch.tests.is_none();
                let [first, second] = [first, second].map(|it| self.sketch.name(it).to_owned());
                let relations: &[&str] = if is_single { &["<="] } else { &["<", "<=", "!="] };
                relations
                    .iter()
                    .any(|relation| self.guess(&[format!("{first} {relation} {second}")], why));
            }
        }
    }
}
