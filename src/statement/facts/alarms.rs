//! The words by which a sentence that was not understood may still constrain the input.

use std::sync::LazyLock;

use super::meaning::Meaning;
use super::phrases::MEANINGS;
use crate::statement::language::{Phrases, Sentence, Token};

/// Each with whether it is an alarm. One that is not hides the shorter alarms within it.
#[rustfmt::skip]
const TABLE: &[(&str, bool)] = &[
    ("{guaranteed|guarantee|guarantees|constraint|constraints|must|assume|always|valid|exists|exist|possible}", true),
    ("{no|not|never|none|neither|cannot|can't|don't|doesn't|won't|isn't|aren't|except}", true),
    ("{distinct|different|unique|same|equal|permutation|palindrome|symmetric|regular|balanced|leading}", true),
    ("{tree|connected|simple|acyclic|forest|random|randomly}", true),
    ("{sorted|increasing|decreasing|non-decreasing|non-increasing|ascending|descending}", true),
    ("{prime|coprime|even|odd|divisible|multiple|{power|powers} of <number>|exactly|least|most|exceed|exceeds|once|twice}", true),
    ("{convex|clockwise|counterclockwise|counter-clockwise|intersect|overlap|collinear}", true),
    ("first <names> {lowercase|uppercase|latin|english|letters}", true),
    ("{multiple|several|exactly|same} [<any>] {test|tests|testcases|test-cases|sets|lines|line|format|independent}", false),
    ("number of {distinct|different|unique|prime|connected}", false),
    ("{length|size} of [the|a|each] [<word>] permutation", false),
    ("{is equal to the|at once|{may|might|will|do|does} not fit|won't fit}", false),
];

static ALARMS: LazyLock<Phrases<bool>> = LazyLock::new(|| Phrases::new(&[], TABLE));

/// With one of these, a guarantee in the story only follows from the constraints, or is asked for.
const PROOFS: &str = "proved proven shown show prove constraints whether irreducible you";

/// For each token, whether it is an alarm.
pub(super) fn alarms(tokens: &[Token]) -> Vec<bool> {
    let found = ALARMS.find(tokens);
    found.iter().flat_map(|it| it.tokens.clone().map(|_| it.meaning == Some(true))).collect()
}

pub(super) fn is_alarming(tokens: &[Token]) -> bool {
    alarms(tokens).contains(&true)
}

pub(super) fn is_guarantee(sentence: &Sentence) -> bool {
    sentence.has("guaranteed") && !sentence.has(PROOFS)
}

/// Whether there is an alarm other than what is said of a graph, which is taken in from any
/// sentence.
pub(super) fn has_open_alarm(tokens: &[Token]) -> bool {
    let mut alarms = alarms(tokens);
    for found in MEANINGS.find(tokens) {
        if found.meaning == Some(Meaning::Ends) {
            alarms.truncate(found.tokens.start);
            break;
        } else if matches!(found.meaning, Some(Meaning::Graph(_) | Meaning::Allows)) {
            alarms[found.tokens].fill(false);
        }
    }
    alarms.contains(&true)
}
