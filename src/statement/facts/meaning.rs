//! What the phrases of a statement can mean.

use crate::statement::graph::Trait;
use crate::statement::sketch::Sort;

/// What a phrase does. Most of them say something of the subjects at hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    /// These set the subjects: values, their lengths, their sums, or whole rows.
    Subject,
    Elements,
    Lengths,
    Sum,
    SumOfLengths,
    Rows,
    /// Letters of a string, by their places.
    Places,
    /// How often a string has a letter.
    Occurrences,
    /// The subjects are these words, each once.
    Arrangement,
    /// A bound on how often something is so, which is none on any value. It is left to the guesses.
    HowOften,
    /// The sums of this sentence go over the whole file.
    OverTests,
    /// The sentence is about one kind of row.
    OfKind,
    /// A comparison; one of several; or one whose places are counted against this bound.
    Holds,
    Either,
    Counted(&'static str),
    /// A comparison that holds nowhere.
    Never,
    /// A comparison that holds where another does, which stands first or last.
    If,
    Provided,
    /// A constraint for each subject, or for all of them together.
    Each(&'static str),
    All(&'static str),
    /// One for each subject with the value in its place.
    Respectively(&'static str),
    /// One that the phrase's own values fill.
    Formula(&'static str),
    /// Unlike `Each`, these say nothing in a sentence that brings values in: "there are two".
    Equals,
    Differs,
    Alike,
    Is(Sort),
    Decimals,
    ExactDecimals,
    Distinct,
    /// The same, of things that are named by a word, and may be the values at hand.
    DistinctThings,
    DistinctRows,
    Permutation,
    Increasing,
    /// How many letters a string has.
    Amount,
    Letters(&'static str),
    LetterRange,
    /// Letters, words or numbers that a value may be.
    Listed,
    /// How often a letter occurs, against the number by this comparison.
    Occurs(&'static str),
    Once,
    NoLeading,
    /// The string has the letters of this word.
    Anagram,
    /// A number with so many digits.
    Digits,
    Balanced,
    SomeOfKind,
    Graph(&'static [Trait]),
    /// It lifts a constraint that nobody stated.
    Allows,
    Nothing,
    /// The rest of the sentence says nothing of a valid input.
    Ends,
}
