//! What a statement says of limits, and of how answers are compared.

use std::ops::Range;
use std::sync::LazyLock;

use super::document::{Block, Document};
use super::language::{Atom, Phrases, Sentence, Token, plain};
use crate::case_files::Sample;

/// Where the answers are decimals, and nothing says how exact they have to be.
const USUAL_TOLERANCE: &str = "1e-6";
/// A time or a memory limit, in whichever unit it has. Any other number is a misreading.
const PLAUSIBLE_LIMITS: Range<f64> = 0.1..1e5;
/// "If there are several, print the smallest" leaves one answer.
const TIE_BREAKERS: &str = "smallest largest lexicographically minimum maximum least greatest \
                            earliest lowest highest leftmost";

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Judging {
    /// As a problem file writes them.
    pub time_limit: Option<String>,
    pub memory_limit: Option<String>,
    pub tolerance: Option<String>,
    pub ignores_case: bool,
    /// The sentence that allows more than one answer.
    pub many_answers: Option<String>,
}

#[derive(Clone, Copy)]
enum Says {
    Time(&'static str),
    Memory(&'static str),
    Tolerance,
    AnyCase,
    ManyAnswers,
}

#[rustfmt::skip]
const GRAMMAR: &[(&str, &str)] = &[
    ("print", "{print|output|construct|find|give|choose|return|report|show|provide}"),
    ("answers", "{answers|solutions|ways|outputs|options|constructions|sequences|permutations|arrays|strings|pairs|possibilities}"),
];

#[rustfmt::skip]
const TABLE: &[(&str, Says)] = &[
    ("time limit [per test] [:] <number> {second|seconds|sec|secs|s}", Says::Time("s")),
    ("time limit [per test] [:] <number> {ms|milliseconds|msec}", Says::Time("ms")),
    ("memory limit [per test] [:] <number> {megabytes|mb|mib|mebibytes|m}", Says::Memory("MB")),
    ("memory limit [per test] [:] <number> {gigabytes|gigabyte|gb|gib}", Says::Memory("GB")),
    ("{absolute|relative} [or {relative|absolute}|and {relative|absolute}] {error|errors|difference|precision}", Says::Tolerance),
    ("{in any {case|register|letter case|cases}|case-insensitive|case insensitive|in {either|both} {case|cases}|any capitalization|in upper or lower case|either in {uppercase|lowercase}|case is {ignored|not important}}", Says::AnyCase),
    ("<print> {any|an arbitrary} [one] {of them|of these|of those|such|valid|possible|one|correct|suitable|optimal|of the|answer|solution|.}", Says::ManyAnswers),
    ("{multiple|several|many|more than one} [possible|valid|correct|such|optimal|different|suitable] {<answers>|answer|solution} {exist|,|are possible|that|satisfying}", Says::ManyAnswers),
    ("if there {are|is|exist|exists} {multiple|several|many|more than one}", Says::ManyAnswers),
    ("any [<word>] [<word>] [<word>] {will be|is|would be} {accepted|considered correct|acceptable|judged as correct|judged correct}", Says::ManyAnswers),
    ("{in any order|in arbitrary order|in an arbitrary order|<print> one such}", Says::ManyAnswers),
];

static SAYINGS: LazyLock<Phrases<Says>> = LazyLock::new(|| Phrases::new(GRAMMAR, TABLE));

pub(super) fn is_interactive(document: &Document) -> bool {
    let input = document.input.iter().map(Block::text);
    let mut texts = document.story.iter().chain(input).map(|text| text.to_lowercase());
    let phrases = [
        "an interactive task",
        "an interactive problem",
        "problem is interactive",
        "インタラクティブな問題",
    ];
    texts.any(|text| {
        phrases.iter().any(|phrase| text.contains(phrase)) && !text.contains("not an interactive")
    })
}

/// `10^{-6}` as `1e-6`.
fn small_number(token: &Token) -> Option<String> {
    let atoms = token.atoms();
    let text = atoms.windows(3).find_map(|three| match three {
        [Atom::Number(ten), Atom::Sign("^"), Atom::Brackets(_, power)] if ten == "10" => {
            Some(format!("1e{}", plain(power)))
        }
        _ => None,
    });
    Some(text.unwrap_or_else(|| plain(atoms)))
        .filter(|it| it.parse::<f64>().is_ok_and(|it| it > 0.0 && it < 1.0))
}

impl Judging {
    /// Those that it sets, by their names in a problem file.
    pub fn keys(&self) -> Vec<(&'static str, String)> {
        let keys = [
            ("time_limit", self.time_limit.clone()),
            ("memory_limit", self.memory_limit.clone()),
            ("tolerance", self.tolerance.clone()),
            ("compare", self.ignores_case.then(|| "ignore-case".to_owned())),
        ];
        keys.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
    }

    pub(super) fn of(story: &[Sentence], output: &[Sentence]) -> Judging {
        let mut judging = Judging::of_limits(story);
        // The story's last lines often say what to print.
        let asks = story
            .iter()
            .rev()
            .take(3)
            .filter(|it| it.has("print output find construct") && !it.has("order"));
        for sentence in output.iter().chain(asks) {
            let breaks_ties =
                sentence.has(TIE_BREAKERS) && !sentence.has("any arbitrary whichever either");
            for found in SAYINGS.find(&sentence.tokens) {
                match found.meaning {
                    Some(Says::Tolerance) => {
                        let near = [sentence].into_iter().chain(output);
                        let stated = near.flat_map(|it| &it.tokens).find_map(small_number);
                        judging.tolerance.get_or_insert(stated.unwrap_or(USUAL_TOLERANCE.into()));
                    }
                    Some(Says::AnyCase) => judging.ignores_case = true,
                    Some(Says::ManyAnswers) if !breaks_ties => {
                        judging.many_answers.get_or_insert_with(|| sentence.shown());
                    }
                    _ => {}
                }
            }
        }
        judging
    }

    fn of_limits(story: &[Sentence]) -> Judging {
        let mut judging = Judging::default();
        // A limit's name and its number may be two paragraphs.
        let tokens: Vec<Token> = story.iter().flat_map(|it| it.tokens.clone()).collect();
        for found in SAYINGS.find(&tokens) {
            let (limit, unit) = match found.meaning {
                Some(Says::Time(unit)) => (&mut judging.time_limit, unit),
                Some(Says::Memory(unit)) => (&mut judging.memory_limit, unit),
                _ => continue,
            };
            let number = plain(found.values[0].atoms());
            if number.parse().is_ok_and(|it: f64| PLAUSIBLE_LIMITS.contains(&it)) {
                limit.get_or_insert(number + unit);
            }
        }
        judging
    }

    /// With no statement, decimals in the answers are taken to be approximate.
    pub(super) fn of_answers(samples: &[Sample]) -> Judging {
        let mut tokens = samples
            .iter()
            .flat_map(|sample| &sample.answer)
            .flat_map(|answer| answer.split_whitespace());
        let has_decimals = tokens.any(|token| token.contains('.') && token.parse::<f64>().is_ok());
        Judging {
            tolerance: has_decimals.then(|| USUAL_TOLERANCE.to_owned()),
            ..Judging::default()
        }
    }
}
