//! `string(n, "ab")` and `grid(h, w, ".#")`, and all that the other kinds of letters share.
//!
//! A string whose length has a range is two columns: its length, and its letters.

use std::fmt::Debug;
use std::sync::Arc;

use super::{Editing, Kind, Known, Placement, Site, Traits};
use crate::format::case::Value;
use crate::format::check::Violation;
use crate::format::choices::Choices;
use crate::format::declare::{Arguments, Declared, Declarer};
use crate::format::draft::Draft;
use crate::format::enumerate::Walk;
use crate::format::expr::{Expr, Op};
use crate::format::generate::{Drawing, Letters, Patterns};
use crate::format::model::{Format, Node, Var};
use crate::format::place::Place;
use crate::format::read::{Read, Reader};
use crate::format::shrink::Shrinker;
use crate::format::syntax::{Form, Name, Parsed};
use crate::format::view::View;
use crate::text::Diagnostic;
use crate::text::units::counted;

pub(super) const STRING: Known = Known {
    name: "string",
    usage: "`string(n, \"RB\")` or `string(3..8, \"a-z\")`",
    placement: Placement::Token,
    declare: |declarer, name, arguments| {
        let length = length(declarer, name, arguments)?;
        Ok(declare_letters(declarer, name, length, alphabet(arguments, false)?, Plain))
    },
};

pub(super) const GRID: Known = Known {
    name: "grid",
    usage: "`grid(h, w, \".#\")`",
    placement: Placement::Block,
    declare: |declarer, name, arguments| {
        let (height, width) = (arguments.length(declarer)?, arguments.length(declarer)?);
        let letters = alphabet(arguments, false)?;
        declarer.list(height, |declarer| {
            let mut row = declare_letters(declarer, name, Length::Given(width), letters, Cells);
            row.nodes.push(Node::LineEnd);
            Ok(row)
        })
    },
};

/// What sets one kind of letters apart from a plain string.
pub(super) trait Spelling: Debug + Send + Sync + 'static {
    const NOUN: &'static str = "letter";
    /// See [`Kind::levels`].
    const LEVELS: usize = 1;
    const IS_NUMBER: bool = false;
    /// What `validator.py` calls it.
    const NAME: &'static str = "plain";
    /// What [`Spelling::step`] holds a string to, if anything.
    const RULE: Option<&'static str> = None;

    /// The state after one more letter, from 0 at the start, if the string can still end well
    /// with `left` letters to come.
    fn step(&self, state: usize, _letter: u8, _left: usize) -> Option<usize> {
        Some(state)
    }

    fn require(&self, _format: &mut Format, _var: usize) {}

    fn read(&self, reader: &mut Reader, expected: &Expectation) -> Read<String> {
        read_token(reader, expected)
    }

    /// A string of its own making, in place of a pattern of letters.
    fn draw(&self, _drawn: &[u8], _: Patterns, _: &mut dyn Choices) -> Option<Vec<u8>> {
        None
    }

    fn shapes(&self, format: &Format, var: usize) -> Vec<(String, Patterns)> {
        letter_shapes(format, var)
    }

    fn edit(&self, _editing: Editing, _choices: &mut dyn Choices) -> Option<()> {
        None
    }

    fn simplify(&self, _shrinker: &mut Shrinker, _test: usize, _var: usize, _group: Place) {}
}

#[derive(Debug)]
struct Plain;

impl Spelling for Plain {}

#[derive(Debug)]
struct Cells;

impl Spelling for Cells {
    const NOUN: &'static str = "cell";
    const LEVELS: usize = 2;
}

pub(super) enum Length {
    Given(Expr),
    /// The column that holds it.
    Own(usize),
}

/// `n` or `3..8`.
pub(super) fn length(
    declarer: &mut Declarer,
    name: &Name,
    arguments: &mut Arguments,
) -> Parsed<Length> {
    let Some(Form::Range(ends)) = arguments.peek().map(|term| &term.form) else {
        return arguments.length(declarer).map(Length::Given);
    };
    arguments.take("a range", Some)?;
    let (least, most) = (declarer.bound(&ends[0])?, declarer.bound(&ends[1])?);
    let own_name = Name { text: format!("|{}|", name.text), ..name.clone() };
    let column = declarer.column(&own_name, Arc::new(RangedLength { least, most }));
    declarer.format.vars[column].is_length = true;
    Ok(Length::Own(column))
}

/// `"a-z"`: a dash between two letters or two digits is a range, and any other is itself.
pub(super) fn alphabet(arguments: &mut Arguments, takes_spaces: bool) -> Parsed<Vec<u8>> {
    let quoted = arguments.quoted("the letters allowed, in quotes")?;
    let refuse =
        |message: &str, help: &str| Err(Diagnostic::new(message, quoted.span()).help(help));
    if quoted.text.contains(' ') && !takes_spaces {
        let help = "write the letters side by side; a line with spaces is `line(1..100, \"a-z \")`";
        return refuse("the letters of a token cannot have a space among them", help);
    }
    if quoted.text.is_empty() || !quoted.text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return refuse("the letters must be visible ASCII characters", "write them as in \"a-z\"");
    }
    let class =
        |byte: u8| (byte.is_ascii_digit(), byte.is_ascii_lowercase(), byte.is_ascii_uppercase());
    let (mut letters, mut rest) = (Vec::new(), quoted.text.as_bytes());
    while let [first, after @ ..] = rest {
        let last;
        (last, rest) = match after {
            [b'-', last, after @ ..]
                if first.is_ascii_alphanumeric() && class(*first) == class(*last) =>
            {
                (last, after)
            }
            _ => (first, after),
        };
        if first > last {
            let [first, last] = [first, last].map(|letter| char::from(*letter));
            let help = format!(
                "write \"{last}-{first}\" for the range; for a dash itself, put it last: \
                 \"{first}{last}-\""
            );
            return refuse("a range of letters runs backwards", &help);
        }
        let new: Vec<u8> = (*first..=*last).filter(|letter| !letters.contains(letter)).collect();
        letters.extend(new);
    }
    Ok(letters)
}

pub(super) fn declare_letters(
    declarer: &mut Declarer,
    name: &Name,
    length: Length,
    letters: Vec<u8>,
    spelling: impl Spelling,
) -> Declared {
    let (length, own_length) = match length {
        Length::Given(length) => (length, None),
        Length::Own(column) => (Expr::Slot(column), Some(column)),
    };
    let mut is_known = [false; 256];
    letters.iter().for_each(|letter| is_known[usize::from(*letter)] = true);
    let kind = Arc::new(Text { letters, is_known, own_length, spelling });
    let column = declarer.within(&length, |declarer| declarer.column(name, kind));
    Declared { nodes: vec![Node::Token(column)], view: View::Text(column) }
}

#[derive(Debug)]
struct RangedLength {
    least: Expr,
    most: Expr,
}

impl Kind for RangedLength {
    fn require(&self, format: &mut Format, var: usize) {
        let why = format!("the length of {} is out of its range", format.vars[var + 1].name);
        // An empty token could not be told from a missing one.
        format.structure(self.least.clone().with(Op::Max, Expr::Const(1)), Expr::Slot(var), &why);
        format.structure(Expr::Slot(var), self.most.clone(), &why);
    }

    fn draw(&self, draft: &mut Draft, var: usize, drawing: &mut Drawing) -> Option<()> {
        drawing.numbers(draft, var)?;
        draft.make_room_for_distinct_strings(var, var + 1)
    }

    fn repair(&self, draft: &mut Draft, var: usize, old: &[Value]) -> Option<()> {
        draft.fill_near(var, &old[var])?;
        draft.make_room_for_distinct_strings(var, var + 1)
    }
}

#[derive(Debug)]
struct Text<S> {
    letters: Vec<u8>,
    is_known: [bool; 256],
    own_length: Option<usize>,
    spelling: S,
}

impl<S: Spelling> Text<S> {
    /// Replaces each letter that breaks the rule with the first that does not.
    fn mend(&self, text: &mut [u8]) -> Option<()> {
        let mut state = 0;
        for (left, letter) in (0..text.len()).rev().zip(text).filter(|_| S::RULE.is_some()) {
            let step = |letter: u8| Some((letter, self.spelling.step(state, letter, left)?));
            (*letter, state) =
                step(*letter).or_else(|| self.letters.iter().copied().find_map(step))?;
        }
        Some(())
    }

    fn fill(&self, draft: &mut Draft, var: usize, mut rows: Vec<Vec<u8>>) -> Option<()> {
        rows.iter_mut().try_for_each(|row| self.mend(row))?;
        draft.propose(var, rows.into_iter().map(Value::of_letters))?;
        draft.separate_strings(var, &|text| self.mend(text))
    }
}

impl<S: Spelling> Kind for Text<S> {
    fn as_data(&self) -> serde_json::Value {
        serde_json::json!({"spelling": S::NAME})
    }

    fn traits(&self) -> Traits {
        Traits::SYMBOLS
    }

    fn letters(&self) -> Option<&[u8]> {
        Some(&self.letters)
    }

    fn levels(&self) -> usize {
        S::LEVELS
    }

    fn own_length(&self) -> Option<usize> {
        self.own_length
    }

    fn is_long_number(&self) -> bool {
        S::IS_NUMBER
    }

    fn require(&self, format: &mut Format, var: usize) {
        self.spelling.require(format, var);
    }

    fn read(&self, reader: &mut Reader, var: usize, place: Place) -> Read<Value> {
        let of = &reader.format.vars[var];
        let given = of.lengths.last().filter(|_| self.own_length.is_none());
        let length = given.map(|length| reader.length(length, place)).transpose()?;
        if length == Some(0) {
            return Ok(Value::Text(String::new()));
        }
        let expected =
            Expectation { var: of, place, length, noun: S::NOUN, is_known: &self.is_known };
        self.spelling.read(reader, &expected).map(Value::Text)
    }

    fn spell(&self, number: i64, out: &mut String) {
        out.extend(['"', char::from(number as u8), '"']);
    }

    fn check(&self, site: Site) -> Result<(), Violation> {
        let Some(rule) = S::RULE else { return Ok(()) };
        let (text, mut state) = (site.values[site.var].letters_at(site.group), 0);
        for (at, letter) in text.iter().enumerate() {
            state = self.spelling.step(state, *letter, text.len() - 1 - at).ok_or_else(|| {
                let (name, found) = (&site.format.vars[site.var].name, char::from(*letter));
                site.violation(at, format!("expected {rule} in {name}, found `{found}`"))
            })?;
        }
        Ok(())
    }

    fn draw(&self, draft: &mut Draft, var: usize, drawing: &mut Drawing) -> Option<()> {
        let widths: Vec<usize> = draft.groups(var)?.into_iter().map(|(_, width)| width).collect();
        let mut rows = drawing.letters(draft, var, &self.letters, &widths);
        for row in &mut rows {
            let patterns = drawing.aim.patterns[var];
            if let Some(own) = self.spelling.draw(row, patterns, drawing.choices) {
                *row = own;
            }
        }
        self.fill(draft, var, rows)
    }

    fn shapes(&self, format: &Format, var: usize) -> Vec<(String, Patterns)> {
        self.spelling.shapes(format, var)
    }

    fn enumerate(&self, draft: &mut Draft, var: usize, walk: &mut Walk) -> Option<()> {
        walk.letters(draft, var, &|state, letter, left| self.spelling.step(state, letter, left))
    }

    fn repair(&self, draft: &mut Draft, var: usize, old: &[Value]) -> Option<()> {
        let resized = |(group, width): (Place, usize)| {
            let mut text = old[var].letters_at(group).to_vec();
            text.resize(width, self.letters[0]);
            text
        };
        let rows = draft.groups(var)?.into_iter().map(resized).collect();
        self.fill(draft, var, rows)
    }

    fn edit(&self, editing: Editing, choices: &mut dyn Choices) -> Option<()> {
        self.spelling.edit(editing, choices)
    }

    fn simplify(&self, shrinker: &mut Shrinker, test: usize, var: usize, group: Place) {
        self.spelling.simplify(shrinker, test, var, group);
    }
}

/// The string that is to be read next.
pub(super) struct Expectation<'a> {
    pub var: &'a Var,
    place: Place,
    pub length: Option<usize>,
    noun: &'static str,
    pub is_known: &'a [bool; 256],
}

impl Expectation<'_> {
    pub fn describe(&self) -> String {
        let name = match self.place.depth() {
            0 => self.var.name.clone(),
            _ => format!("row {} of {}", self.place.last() + 1, self.var.name),
        };
        match self.length {
            Some(length) => format!("{} in {name}", counted(length as u64, self.noun)),
            None => name,
        }
    }

    /// For the token that was read last.
    pub fn check_letters(&self, reader: &mut Reader, token: &str) -> Read<()> {
        let Some(offset) = token.bytes().position(|byte| !self.is_known[usize::from(byte)]) else {
            return Ok(());
        };
        reader.token_at += offset;
        let stray = &token[offset..token.ceil_char_boundary(offset + 1)];
        let letters = String::from_utf8_lossy(self.var.letters().unwrap_or_default());
        Err(reader.unexpected(&format!("a {} from \"{letters}\"", self.noun), Some(stray)))
    }

    pub fn check_length(&self, reader: &Reader, text: &str) -> Read<()> {
        match self.length.is_none_or(|length| length == text.len()) {
            true => Ok(()),
            false => {
                Err(reader.error(format!("expected {}, found {}", self.describe(), text.len())))
            }
        }
    }
}

/// One token of the right length, or that many tokens of one letter on one line.
fn read_token(reader: &mut Reader, expected: &Expectation) -> Read<String> {
    let Some(first) = reader.token() else {
        return Err(reader.unexpected(&expected.describe(), None));
    };
    let start = reader.token_at;
    let (mut text, mut token) = (String::new(), first);
    loop {
        expected.check_letters(reader, token)?;
        text.push_str(token);
        let is_whole = token.len() > 1 || expected.length.is_none_or(|length| text.len() >= length);
        let Some(next) = (!is_whole).then(|| reader.token_on_this_line()).flatten() else { break };
        token = next;
    }
    reader.token_at = start;
    expected.check_length(reader, &text)?;
    if first.len() == 1 && token.len() > 1 {
        return Err(
            reader.error(format!("expected {}, all together or all apart", expected.describe()))
        );
    }
    Ok(text)
}

fn letter_shapes(format: &Format, var: usize) -> Vec<(String, Patterns)> {
    let of = &format.vars[var];
    let letters = of.letters().unwrap_or_default();
    let single =
        (0..letters.len()).filter(|at| letters.len() <= 4 || [0, letters.len() - 1].contains(at));
    let mut shapes: Vec<(String, Letters)> =
        single.map(|at| (format!("all {}", char::from(letters[at])), Letters::Only(at))).collect();
    if letters.len() > 1 {
        shapes.push(("alternating".to_owned(), Letters::Alternating));
        shapes.push(("mirrored".to_owned(), Letters::Mirrored));
        if of.rank() > 1 {
            shapes.push(("all rows equal".to_owned(), Letters::SameRows));
        }
        if let Some(earlier) = format.vars[..var].iter().rfind(|other| other.letters().is_some()) {
            shapes.push((format!("equal to {}", earlier.name), Letters::Copied));
        }
    }
    let shape = |(name, letters)| {
        (format!("{} {name}", of.name), Patterns { letters: Some(letters), ..Patterns::default() })
    };
    shapes.into_iter().map(shape).collect()
}
