//! From a sketch to a format that reads every sample, with each doubt on the way written down.

mod bounds;
mod edges;
mod guesses;
mod hints;
mod kinds;
mod legend;
mod lines;
mod links;
mod polygon;
mod tidy;

use super::facts::{Facts, gather};
use super::graph::Traits;
use super::language::Sentence;
use super::layout::{Candidate, Told};
use super::sketch::Sketch;
use crate::case_files::Sample;
use crate::format::{Case, Format, Origin, Outline, Syntax};

#[derive(Default)]
pub struct Settled {
    pub input: String,
    pub constraints: Vec<String>,
    pub unread: Vec<String>,
    pub assumed: Vec<String>,
    pub is_from_samples: bool,
}

/// A sketch that is being held to the samples.
struct Settling<'a> {
    sketch: Sketch,
    samples: &'a [Sample],
    /// For each variable, its tokens in all samples.
    tokens: Vec<Vec<String>>,
    graph: Traits,
    story_letters: Vec<&'static str>,
    unread: Vec<String>,
    assumed: Vec<String>,
    missed: Vec<Told>,
}

/// Of the candidates that read every sample, the first that has their line breaks too.
pub fn best(
    candidates: Vec<Candidate>,
    prose: &[Sentence],
    constraints: &[Sentence],
    story: &[Sentence],
    samples: &[Sample],
) -> Option<Settled> {
    let fitted = candidates.into_iter().filter_map(|Candidate { sketch, told }| {
        let (sketch, fit) = lines::fitted(sketch, samples)?;
        Some((Candidate { sketch, told }, fit))
    });
    let mut fitted: Vec<_> = fitted.collect();
    fitted.sort_by_key(|(_, fit)| *fit);
    let legends: Vec<&Sentence> = story.iter().chain(prose).collect();
    fitted.into_iter().find_map(|(candidate, fit)| {
        let mut settling = Settling::new(gather(candidate, constraints, story), samples)?;
        settling.assumed.extend(fit.doubt().map(str::to_owned));
        settling.choose_kinds()?;
        settling.drop_what_fails();
        // A section of constraints is meant to be complete, and a story is not searched beside it.
        if constraints.is_empty() {
            settling.guess_from_story(story);
        }
        settling.follow_hints(&legends);
        settling.find_edges(story);
        settling.finish()
    })
}

/// For a layout that only the samples stand for.
pub fn guessed(sketch: Sketch, samples: &[Sample]) -> Option<Settled> {
    let (sketch, _) = lines::fitted(sketch, samples)?;
    let mut settling = Settling::new(Facts { sketch, ..Facts::default() }, samples)?;
    settling.assumed.push("the layout, from the samples alone".to_owned());
    settling.choose_kinds()?;
    settling.guess_from_samples();
    settling.find_edges(&[]);
    Some(Settled { is_from_samples: true, ..settling.finish()? })
}

/// The tests of all samples, unless the layout or a constraint has a mistake or refuses one.
fn tests(
    sketch: &Sketch,
    constraints: &[&str],
    samples: &[Sample],
) -> Option<(Outline, Vec<Case>)> {
    let outline = Outline::new(&sketch.layout(), constraints).ok()?;
    let files = samples.iter().map(|sample| outline.read(&sample.input).ok());
    let cases = files.collect::<Option<Vec<_>>>()?.concat();
    Some((outline, cases))
}

impl<'a> Settling<'a> {
    fn new(
        Facts { sketch, graph, missed, assumed, story_letters }: Facts,
        samples: &'a [Sample],
    ) -> Option<Self> {
        let (outline, cases) = tests(&lines::loose(&sketch), &[], samples)?;
        let own = |name: &str| cases.iter().flat_map(|case| outline.tokens(name, case)).collect();
        let mut tokens: Vec<Vec<String>> =
            sketch.variables.iter().map(|variable| own(&variable.name)).collect();
        if let Some(count) = sketch.tests {
            tokens[count] = samples
                .iter()
                .flat_map(|it| it.input.split_whitespace().next())
                .map(str::to_owned)
                .collect();
        }
        let unread = missed.iter().map(|told| told.sentence.shown()).collect();
        Some(Settling { sketch, samples, tokens, graph, story_letters, unread, assumed, missed })
    }

    fn holds(&self, constraint: &str) -> bool {
        tests(&self.sketch, &[constraint], self.samples).is_some()
    }

    fn give_up_on(&mut self, source: Option<String>) {
        self.unread.extend(source.filter(|source| !self.unread.contains(source)));
    }

    fn drop_what_fails(&mut self) {
        if tests(&self.sketch, &self.sketch.constraint_texts(), self.samples).is_some() {
            return;
        }
        for constraint in std::mem::take(&mut self.sketch.constraints) {
            if self.holds(&constraint.text) {
                self.sketch.constraints.push(constraint);
                continue;
            }
            // The rest of a chain may be of use.
            let parts = links::links(&constraint.text)
                .into_iter()
                .filter(|link| self.holds(&link.to_string()));
            for text in links::chained(parts.collect()) {
                self.sketch.require(text, constraint.source.as_deref());
            }
            self.give_up_on(constraint.source);
        }
    }

    fn finish(mut self) -> Option<Settled> {
        self.find_permutations();
        loop {
            self.bound_all()?;
            let Err(error) = Format::new(&self.sketch.layout(), &self.sketch.constraint_texts())
            else {
                break;
            };
            let Origin::Constraint(index) = error.origin else { return None };
            // A guess that is dropped would only be made again.
            let source = self.sketch.constraints.remove(index).source?;
            self.give_up_on(Some(source));
        }
        self.tidy();
        let (layout, constraints) = (self.sketch.layout(), self.sketch.constraint_texts());
        tests(&self.sketch, &constraints, self.samples)?;
        let (tree, _) = Syntax::parse(&layout, &constraints).ok()?;
        let constraints = tree.constraints.iter().map(ToString::to_string).collect();
        Some(Settled {
            input: tree.layout.to_string(),
            constraints,
            unread: self.unread,
            assumed: self.assumed,
            is_from_samples: false,
        })
    }
}
