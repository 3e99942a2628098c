//! A statement, or samples alone, to a problem file.
//!
//! A `document` is cut into sentences by `language`. `layout` makes a `sketch` of the rows, and
//! `facts` adds what is said of the values. `settle` holds all of that to the samples, and guesses
//! what is still missing. Nothing here is dropped in silence: it ends in `unread` or in `assumed`.

mod document;
mod facts;
mod graph;
mod infer;
mod judging;
mod language;
mod layout;
mod settle;
mod sketch;
mod translate;
mod write;

pub use document::Markup;
pub use judging::Judging;
pub use write::shown_sentence;

use self::document::{Block, Document};
use self::language::{Sentence, sentences};
use self::settle::Settled;
use crate::case_files::Sample;

/// The most bytes in a statement. A page that is saved with its formulas drawn has a few million.
pub const MAX_STATEMENT: usize = 16 << 20;
/// The most bytes of text in its constraints and its Input section, and then in its story.
const MAX_SECTIONS: usize = 20_000;
const MAX_STORY: usize = 100_000;

/// A problem, as far as it could be made out. Its texts are not yet safe to print.
#[derive(Debug, Clone)]
pub struct Reading {
    /// Empty where no format reads every sample.
    pub input: String,
    pub constraints: Vec<String>,
    pub judging: Judging,
    pub samples: Vec<Sample>,
    /// The sentences that may constrain the input and are not in the format.
    pub unread: Vec<String>,
    /// Each guess that was made.
    pub assumed: Vec<String>,
    /// Whether the layout is a guess from the samples alone.
    pub is_from_samples: bool,
}

/// Why there is no format.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("{0}")]
    TooLarge(String),
    #[error(
        "the problem is interactive, and its statement does not give the judge's side; write a \
         problem file with the hidden input, and with `interactor` or `interact` in the rules"
    )]
    Interactive,
    #[error("found neither an Input section that can be read nor any sample")]
    Nothing,
}

pub fn read_statement(text: &str, markup: Markup) -> Result<Reading, Unreadable> {
    if text.len() > MAX_STATEMENT {
        return Err(Unreadable::TooLarge(format!(
            "it is larger than the limit of {} MB",
            MAX_STATEMENT >> 20
        )));
    }
    let document = Document::parse(text, markup).map_err(Unreadable::TooLarge)?;
    check_size(&document)?;
    if document.has_interaction || judging::is_interactive(&document) {
        return Err(Unreadable::Interactive);
    }
    let (mut story, constraints) = (split(&document.story), split(&document.constraints));
    let output = split(&document.output);
    let judging = Judging::of(&story, &output);
    let promises = |it: &Sentence| it.has("guaranteed") && it.tokens[0].is_any("it it's");
    story.extend(output.into_iter().filter(promises));
    let (prose, samples) = (split(document.input_prose()), &document.samples);
    let candidates = layout::candidates(&document.input, &prose, &constraints, &story);
    if samples.is_empty() && candidates.is_empty() {
        return Err(Unreadable::Nothing);
    }
    let mut settled = settle::best(candidates, &prose, &constraints, &story, samples)
        .unwrap_or_else(|| {
            let unread = prose.iter().chain(&constraints).map(Sentence::shown).collect();
            Settled { unread, ..guess(samples) }
        });
    let restored = document
        .restored
        .iter()
        .map(|[lost, meant]| format!("{lost} is {meant}, with its exponent lost in copying"));
    settled.assumed.splice(..0, restored);
    if document.has_lost_formulas() {
        settled.unread.insert(
            0,
            "its formulas, which were lost in copying; save the page as HTML to keep them"
                .to_owned(),
        );
    }
    Ok(Reading::of(settled, judging, document.samples))
}

fn split<'a>(paragraphs: impl IntoIterator<Item = &'a String>) -> Vec<Sentence> {
    paragraphs.into_iter().flat_map(|text| sentences(text)).collect()
}

fn check_size(document: &Document) -> Result<(), Unreadable> {
    let on_input = document.input.iter().map(Block::text).chain(&document.constraints);
    let others = document.story.iter().chain(&document.output);
    let (limit, what) = if on_input.map(String::len).sum::<usize>() > MAX_SECTIONS {
        (MAX_SECTIONS, "its constraints and its Input section")
    } else if others.map(String::len).sum::<usize>() > MAX_STORY {
        (MAX_STORY, "its story and its Output section")
    } else {
        return Ok(());
    };
    Err(Unreadable::TooLarge(format!("{what} are longer than the limit of {limit} bytes")))
}

pub fn read_samples(samples: Vec<Sample>) -> Reading {
    let (mut settled, judging) = (guess(&samples), Judging::of_answers(&samples));
    let tolerance = judging
        .tolerance
        .iter()
        .map(|it| format!("an error of {it} is allowed, as the answers have decimals"));
    settled.assumed.extend(tolerance);
    Reading::of(settled, judging, samples)
}

fn guess(samples: &[Sample]) -> Settled {
    infer::layouts(samples)
        .into_iter()
        .find_map(|sketch| settle::guessed(sketch, samples))
        .unwrap_or_default()
}

impl Reading {
    fn of(settled: Settled, judging: Judging, samples: Vec<Sample>) -> Reading {
        let Settled { input, constraints, unread, assumed, is_from_samples } = settled;
        Reading { input, constraints, judging, samples, unread, assumed, is_from_samples }
    }

    pub fn has_format(&self) -> bool {
        !self.input.is_empty()
    }
}
