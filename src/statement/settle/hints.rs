//! What a sentence that was not understood probably says, by a few of its words and the values that
//! it names. It stays unread, and the guess is listed beside it.

use std::sync::LazyLock;

use super::Settling;
use super::legend::letter_meant;
use super::links::is_constant;
use crate::statement::graph::Trait;
use crate::statement::language::{Atom, Phrases, Sentence, Token, is_relation};
use crate::statement::layout::Told;
use crate::statement::sketch::{Row, Variable, quoted};
use crate::statement::translate::Scope;

const LENGTHS: &str = "length lengths size sizes";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Hint {
    Distinct,
    /// For each list; in the template that is `{x}`.
    Order(&'static str),
    /// How often each value of a list occurs, against the number by this comparison.
    Times(&'static str),
    /// Each value in a list's range occurs.
    Covers,
    /// How often some letters occur.
    Occurs(&'static str),
    /// A sum is at most the number.
    Total,
    Degree,
    Connected,
    Convex,
    /// With these words, no hint is safe.
    Doubtful,
}

#[rustfmt::skip]
const GRAMMAR: &[(&str, &str)] = &[
    ("times", "{times|indices|pairs|occurrences|elements}"),
    ("at-most", "{at most|no more than|not more than|exceed|exceeds|not greater than}"),
];

#[rustfmt::skip]
const TABLE: &[(&str, Hint)] = &[
    ("{distinct|different|unique|<at-most> once|only once|more than once|no two|repeated|duplicates}", Hint::Distinct),
    ("{increasing|ascending}", Hint::Order("{x}[i] < {x}[i + 1]")),
    ("{non-decreasing|sorted}", Hint::Order("sorted({x})")),
    ("exactly once", Hint::Distinct),
    ("exactly {twice|<number> <times>}", Hint::Times("==")),
    ("{<at-most>|more than} {twice|<number> <times>}", Hint::Times("<=")),
    ("{at least once|at least one occurrence}", Hint::Covers),
    ("at least one", Hint::Occurs(">= 1")),
    ("exactly one", Hint::Occurs("== 1")),
    ("{sum|total}", Hint::Total),
    ("degree of {each|every|any} vertex", Hint::Degree),
    ("{[it is] possible to|can} {get|go|move|travel|reach|be reached}", Hint::Connected),
    ("{reachable|{path|route} between}", Hint::Connected),
    ("convex", Hint::Convex),
    ("{if|unless|except|when|after|before|answer|answers|may|can|might|could|possible|acceptable|necessarily}", Hint::Doubtful),
    ("{number of|<at-most> <number>} {distinct|different|unique}", Hint::Doubtful),
    ("{not sorted|{all|the} [the] {tests|test cases} [in one test] are|unordered}", Hint::Doubtful),
];

static HINTS: LazyLock<Phrases<Hint>> = LazyLock::new(|| Phrases::new(GRAMMAR, TABLE));

/// What a hint may be about.
struct Topic<'a> {
    told: &'a Told,
    /// The variables that the sentence names, or else those that were brought in last.
    variables: Vec<Variable>,
    are_named: bool,
    /// The last of its formulas that is a constant.
    bound: Option<String>,
    /// Those that it quotes, or else the one that its words stand for.
    letters: Vec<String>,
}

impl Settling<'_> {
    /// `others` are the sentences that may say what a letter stands for.
    pub(super) fn follow_hints(&mut self, others: &[&Sentence]) {
        for told in std::mem::take(&mut self.missed) {
            let found = HINTS.find(&told.sentence.tokens);
            // A sentence that brings values in says what they mean, in any words.
            if !told.declared.is_empty()
                || found.iter().any(|it| it.meaning == Some(Hint::Doubtful))
            {
                continue;
            }
            let topic = self.topic(&told, others);
            for (hint, values) in found.iter().filter_map(|it| Some((it.meaning?, &it.values))) {
                if hint == Hint::Convex {
                    self.guess_polygon();
                } else if hint == Hint::Connected && told.sentence.has("any every each all") {
                    self.graph.hinted.insert(Trait::Connected);
                }
                for choices in self.candidates(hint, values, &topic) {
                    choices
                        .into_iter()
                        .any(|it| self.guess(&[it], "as an unread sentence suggests"));
                }
            }
        }
    }

    fn topic<'a>(&self, told: &'a Told, others: &[&Sentence]) -> Topic<'a> {
        let scope = Scope { known: told.known, ..Scope::latest(&self.sketch) };
        let formulas = || told.sentence.tokens.iter().map(Token::atoms);
        let named: Vec<usize> = formulas().flat_map(|atoms| scope.variables(atoms)).collect();
        let is_many = |it: &usize| {
            self.sketch.variables[*it].depth > 0 || self.sketch.variables[*it].is_text()
        };
        let is_sum = told.sentence.has("sum total") && !told.sentence.has(LENGTHS);
        let mut own = self.sketch.in_order();
        own.retain(|it| named.contains(it) && (is_sum || is_many(it)));
        let are_named = !own.is_empty();
        if !are_named {
            let rows = self.sketch.rows.iter().map(Row::variables);
            let mut rows = rows.filter(|row| row.iter().all(|it| *it < told.known && is_many(it)));
            own = rows.rfind(|row| !row.is_empty()).unwrap_or_default();
        }
        let last_sides = formulas().filter_map(|atoms| atoms.rsplit(is_relation).next());
        let quotations = told.sentence.tokens.iter().filter(|it| matches!(it, Token::Quoted(_)));
        let mut letters: Vec<String> = quotations.map(Token::literal).collect();
        if letters.is_empty() {
            letters.extend(letter_meant(&told.sentence, others).map(str::to_owned));
        }
        Topic {
            told,
            letters,
            variables: own.into_iter().map(|it| self.sketch.variables[it].clone()).collect(),
            are_named,
            bound: last_sides.filter_map(|it| scope.translate(it)).rfind(|it| is_constant(it)),
        }
    }

    /// For each constraint that the hint suggests, its wordings, the narrowest first.
    fn candidates(&self, hint: Hint, values: &[Token], topic: &Topic) -> Vec<Vec<String>> {
        let (variables, says) = (&topic.variables, |words| topic.told.sentence.has(words));
        let lists = variables.iter().filter(|it| it.count.is_some() || variables.len() == 1);
        let each =
            |wordings: &dyn Fn(&Variable) -> Vec<String>| lists.clone().map(wordings).collect();
        match hint {
            Hint::Distinct if lists.clone().next().is_none() => {
                let row = variables.iter().map(|it| it.name.as_str());
                let most = if says("points cells coordinates") { 2 } else { usize::MAX };
                vec![vec![format!("distinct({})", row.take(most).collect::<Vec<_>>().join(", "))]]
            }
            Hint::Distinct => each(&|of| {
                let whole = (of.depth > 1 && !says("row each")).then_some("[i][j]");
                whole
                    .into_iter()
                    .chain([""])
                    .map(|it| format!("distinct({}{it})", of.name))
                    .collect()
            }),
            Hint::Order(template) => {
                each(&|of| [template, "sorted({x})"].map(|it| it.replace("{x}", &of.name)).into())
            }
            Hint::Times(comparison) if says("each every no") => {
                let times = values.first().map_or("2".to_owned(), Token::literal);
                each(&|of| vec![format!("count({0}, {0}_i) {comparison} {times}", of.name)])
            }
            Hint::Covers if says("each every") => each(&|of| {
                let most = self.sketch.upper_bound(&of.name, |_| true);
                most.iter().map(|most| format!("different({}) == {most}", of.name)).collect()
            }),
            Hint::Occurs(bound) if !says("each every or") || says("test") => topic.counts(bound),
            Hint::Total if says("exceed exceeds most greater") || topic.has_upper_bound() => {
                topic.totals()
            }
            Hint::Degree => topic.degrees(),
            _ => Vec::new(),
        }
    }
}

impl Topic<'_> {
    fn has_upper_bound(&self) -> bool {
        self.told.sentence.tokens.iter().any(|it| it.atoms().contains(&Atom::Sign("<=")))
    }

    fn counts(&self, bound: &str) -> Vec<Vec<String>> {
        let [of] = &self.variables[..] else { return Vec::new() };
        let cells = if of.is_in_rows() { "[i][j]" } else { "" };
        let own =
            |letter: &String| format!("count({}{cells}, {}) {bound}", of.name, quoted(letter));
        self.letters.iter().map(|letter| vec![own(letter)]).collect()
    }

    /// Of the values that are named, or of the lengths of those at hand.
    fn totals(&self) -> Vec<Vec<String>> {
        let is_of_lengths = self.told.sentence.has(LENGTHS)
            || !self.are_named && self.told.sentence.has("elements");
        let total = |of: &Variable| {
            let term = match &of.count {
                _ if of.is_text() && is_of_lengths => format!("|{}|", of.name),
                Some(count) if is_of_lengths => count.clone(),
                _ if self.are_named && !is_of_lengths => of.name.clone(),
                _ => return None,
            };
            Some(vec![format!("sum({term}) <= {}", self.bound.as_ref()?)])
        };
        self.variables.iter().filter_map(total).collect()
    }

    fn degrees(&self) -> Vec<Vec<String>> {
        let ([u, v, ..], Some(most)) = (&self.variables[..], &self.bound) else {
            return Vec::new();
        };
        let (u, v) = (&u.name, &v.name);
        [u, v]
            .map(|end| vec![format!("count({u}, {end}_i) + count({v}, {end}_i) <= {most}")])
            .into()
    }
}
