//! The phrases with which prose tells of the layout. The patterns are those of `language::pattern`.

use std::sync::LazyLock;

use crate::statement::language::Phrases;
use crate::statement::sketch::Sort;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cue {
    /// The value that is being brought in counts the tests.
    Tests,
    /// So many lines alike. With a second number, the first is the place among them.
    Lines,
    /// A new line, by its number if it has one.
    Line,
    /// One of the lines, or of the tests, that were announced before.
    Each,
    EmptyLine,
    /// Values follow, on the same line if it has some.
    Verb,
    /// So many values of this sort, or with no number, as many as are named.
    Values(Sort),
    /// A whole list, whose length is the number.
    List,
    /// The length of the list before it.
    Length,
    Names,
    /// The rest says what the values mean.
    Description,
    /// What follows is about the rows with this label.
    When,
    /// It would look like a cue, and is none.
    Nothing,
}

const GRAMMAR: &[(&str, &str)] = &[
    (
        "test",
        "{test case|testcase|test|case|test-case|set of input data|input set|dataset|data set|scenario|test scenario}",
    ),
    (
        "tests",
        "{test cases|testcases|tests|cases|test-cases|sets of {input|test} data|input data sets|input sets|sets of inputs|datasets|data sets|scenarios|test sets|test data sets}",
    ),
    ("line", "{line|string|row}"),
    (
        "sort",
        "{positive|non-negative|nonnegative|distinct|different|space-separated|space separated|pairwise|unique|single|non-empty|nonempty|binary|lowercase|uppercase|latin|english|even|odd|prime|more|given|separated|bracket|integer|natural|non-zero|decimal|real|small|capital}",
    ),
    ("sorts", "[<sort>] [<sort>] [<sort>]"),
    ("amount", "[exactly|only|just|the] <number>"),
    ("one", "{a|an|the|single|only|a single|the only|only a}"),
    ("integers", "{integers|numbers|values|elements|indices|coordinates|ints}"),
    ("following", "{next|following|subsequent|last|remaining|further|other}"),
];

#[rustfmt::skip]
const TABLE: &[(&str, Cue)] = &[
    ("[the] {number|amount|count} [of] [the] [input|independent] <tests>", Cue::Tests),
    ("<number> <tests> [follow|follows]", Cue::Tests),

    ("<number> [<following>|more|additional|non-empty] {lines|rows}", Cue::Lines),
    ("{<following>|of the|of these} <number> strings", Cue::Lines),
    ("{<following>|followed by|follow} <number> {line|row|string}", Cue::Lines),
    ("<number> {queries|operations|events|descriptions|edges} {follow|are given}", Cue::Lines),
    ("{the i-th|each|every} [one] [line|row|string] {of|among|in|from} [the] {them|these|those|which|<following>|lines}", Cue::Each),
    ("{each|every|the i-th|i-th|each such|the i-th such} {line|row|query|operation|event|edge|description|one}", Cue::Each),
    ("{each|every|the} [input] <test>", Cue::Each),
    ("each {containing|contains|contain|consisting|with|has}", Cue::Verb),
    ("<ordinal> [and {only|the only|last}] [input] {<line>|lines}", Cue::Line),
    ("{next|following|last|final|only|single|one|another|a|separate} [input] line", Cue::Line),
    ("{this is followed by|then follow|then follows|a line}", Cue::Line),
    ("{this is followed by|then follow|then follows} <number> [<following>|more] {lines|line|rows|string}", Cue::Lines),
    ("line <names> {contains|consists of}", Cue::Each),
    ("{the input|input} {contains|consists of}", Cue::Line),
    ("the <ordinal> {one contains|contains|of them contains|of which contains|of these lines|of them|of the two lines}", Cue::Line),
    ("{an empty|a blank|empty} line", Cue::EmptyLine),
    ("<ordinal> line of {each|the|a} <test> is {empty|blank}", Cue::EmptyLine),

    ("{contains|contain|containing|has|have|holds|includes|gives|there is|there are|you are given|you're given|follow|follows|with}", Cue::Verb),
    ("{consists|consist|consisting|composed} [only] of", Cue::Verb),
    ("{described|given|specified|characterized|represented|defined|denoted} {by|as|with}", Cue::Verb),
    ("{followed by|starts with|start with|begin with|begins with|and then|, then|in the {format|form}|is}", Cue::Verb),

    ("<amount> <sorts> {<integers>|integer|number|value}", Cue::Values(Sort::Integer)),
    ("[<one>] <sorts> {integer|integers}", Cue::Values(Sort::Integer)),
    ("<one> <sorts> {number|numbers|value}", Cue::Values(Sort::Integer)),
    ("[a] {pair|pairs|couple|triple|triples} of <sorts> <integers>", Cue::Values(Sort::Integer)),
    ("[<amount>|<one>] {real|floating-point|floating point} {number|numbers|value|values}", Cue::Values(Sort::Real)),
    ("[<amount>|<one>] <sorts> {string|strings|word|words|bitstring}", Cue::Values(Sort::Text)),
    ("<one> <sorts> bracket sequence", Cue::Values(Sort::Text)),
    ("{<amount>|<one>} <sorts> {character|characters|letter|letters|digits|symbols|symbol|chars}", Cue::Values(Sort::Letter)),
    ("<one> <sorts> {array|sequence|permutation|list}", Cue::List),
    ("<one> <sorts> {array|sequence|permutation|list} of [length|size] <number> <sorts> [<integers>]", Cue::List),
    ("<names>", Cue::Names),

    ("{—|:|denoting|denotes|representing|represents|describing|indicating|meaning|specifying|where|which|such that|if|means|corresponding to}", Cue::Description),
    ("if [the <word> is of type] <relation> [or {<relation>|<letter>}]", Cue::When),
    ("if {it|<names>|the <ordinal> <word>|the [<word>] type} {is|equals|is equal to} <letter> [or <letter>]", Cue::When),
    ("{for|if it is|in} [a|the] [query|queries|operation|operations|event] [of] [the] {<ordinal> type|type <letter>}", Cue::When),

    ("of {length|size} [exactly] <number>", Cue::Length),
    ("{multiple|several|one or more} <tests>", Cue::Nothing),
    ("{the number of|the length of|the size of} [the] [<sort>] <word> [<names> ,]", Cue::Nothing),
];

pub(super) static CUES: LazyLock<Phrases<Cue>> = LazyLock::new(|| Phrases::new(GRAMMAR, TABLE));
