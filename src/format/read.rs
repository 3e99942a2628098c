//! Judge input, however it was saved, to checked values.

use super::case::{Case, Value};
use super::deadline::{in_time, was_late, without_deadline};
use super::expr::Expr;
use super::model::{Format, Node};
use super::place::Place;
use crate::text::{NotText, clip, decode, escape_line};

/// Rows that hold nothing take no input, so the end of the file would never stop them.
const MAX_EMPTY_ROWS: usize = 1 << 20;

/// Where an input stops being valid, and what was expected there.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct InputError {
    pub line: usize,
    column: usize,
    message: String,
}

impl From<NotText> for InputError {
    fn from(NotText { line, column }: NotText) -> Self {
        InputError { line, column, message: "expected text, found binary data".to_owned() }
    }
}

pub(super) type Read<T> = Result<T, InputError>;

/// White space of any kind, and the invisible marks that editors and web pages leave behind.
fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{1A}')
}

const LINE_BREAKS: [char; 2] = ['\n', '\r'];

pub(super) struct Reader<'a> {
    pub format: &'a Format,
    text: &'a str,
    at: usize,
    /// Where the last token starts.
    pub token_at: usize,
    /// Whether the layout has had no token yet on its current line.
    starts_line: bool,
    /// The columns of the test at hand.
    values: Vec<Value>,
    empty_rows: usize,
    /// A column and a place to find, and where that was found.
    wanted: Option<(usize, Place)>,
    found_at: usize,
}

impl Format {
    /// One number, real or word of a column, written as in an input.
    pub(super) fn read_token(&self, var: usize, text: &str) -> Option<i64> {
        let mut reader = Reader::new(self, text);
        let value = self.vars[var].kind.read(&mut reader, var, Place::ROOT).ok()?;
        reader.token().is_none().then(|| value.number(Place::ROOT))
    }

    /// Reads and checks an input. Memory follows the input's size, never what its header promises.
    pub fn read(&self, bytes: &[u8]) -> Result<Vec<Case>, InputError> {
        without_deadline(|| self.read_until_late(bytes))
    }

    /// The same, or `None` once it is late.
    pub fn read_in_time(&self, bytes: &[u8]) -> Option<Result<Vec<Case>, InputError>> {
        Some(self.read_until_late(bytes)).filter(|_| !was_late())
    }

    fn read_until_late(&self, bytes: &[u8]) -> Result<Vec<Case>, InputError> {
        let text = decode(bytes)?;
        let mut reader = Reader::new(self, &text);
        let tests = match self.tests_name() {
            Some(name) => reader.integer(&|| format!("the number of tests, {name}"))?,
            None => 1,
        };
        let header = reader.token_at;
        self.check_file(tests.into(), None, &[])
            .map_err(|message| reader.error_at(header, message))?;
        if tests < 1 {
            return Err(
                reader.error_at(header, format!("expected at least one test, found {tests}"))
            );
        }
        let (mut cases, mut totals) = (Vec::new(), vec![0; self.sums.len()]);
        let mut last = header;
        for _ in 0..tests {
            last = reader.at;
            let values = reader.checked_test()?;
            self.add_sums(&mut totals, &values);
            cases.push(Case { values });
        }
        if let Some(token) = reader.token() {
            return Err(reader.unexpected("the end of the input", Some(token)));
        }
        self.check_file(tests.into(), Some(&totals), &cases[0].values).map_err(|message| {
            reader.at = last;
            reader.token();
            reader.error_at(reader.token_at, message)
        })?;
        Ok(cases)
    }
}

impl<'a> Reader<'a> {
    fn new(format: &'a Format, text: &'a str) -> Self {
        let (values, wanted) = (Vec::new(), None);
        Reader {
            format,
            text,
            at: 0,
            token_at: 0,
            starts_line: true,
            values,
            empty_rows: 0,
            wanted,
            found_at: 0,
        }
    }

    fn error_at(&self, at: usize, message: String) -> InputError {
        let before = &self.text[..at];
        let line = 1 + before.matches('\n').count() + before.matches('\r').count()
            - before.matches("\r\n").count();
        let column = 1 + before.chars().rev().take_while(|c| !matches!(c, '\n' | '\r')).count();
        InputError { line, column, message: escape_line(message) }
    }

    /// At the last token.
    pub fn error(&self, message: String) -> InputError {
        self.error_at(self.token_at, message)
    }

    pub fn unexpected(&self, expected: &str, token: Option<&str>) -> InputError {
        let found = match token {
            Some(token) if token.contains('\0') => "binary data".to_owned(),
            Some(token) => format!("`{}`", clip(token, 24)),
            None if self.text.chars().all(is_gap) => "an empty input".to_owned(),
            None => "the end of the input".to_owned(),
        };
        self.error(format!("expected {expected}, found {found}"))
    }

    pub fn token(&mut self) -> Option<&'a str> {
        let rest = self.text[self.at..].trim_start_matches(is_gap);
        if rest.is_empty() || in_time().is_none() {
            self.token_at = self.at;
            return None;
        }
        self.token_at = self.text.len() - rest.len();
        let plain = rest.bytes().position(|byte| !byte.is_ascii_graphic()).unwrap_or(rest.len());
        let length = plain + rest[plain..].find(is_gap).unwrap_or(rest.len() - plain);
        self.at = self.token_at + length;
        Some(&rest[..length])
    }

    pub fn token_on_this_line(&mut self) -> Option<&'a str> {
        let end = self.at;
        self.token().filter(|_| !self.text[end..self.token_at].contains(LINE_BREAKS))
    }

    /// What is left of this line after one space, or where the layout starts a line, the next that
    /// has anything. Unless it `takes_spaces`, those at its ends are dropped.
    pub fn rest_of_line(&mut self, takes_spaces: bool) -> Option<&'a str> {
        let is_padding = |c: char| is_gap(c) && !(takes_spaces && c == ' ');
        let mut is_begun = self.at > 0;
        loop {
            let rest = &self.text[self.at..];
            let line = &rest[..rest.find(LINE_BREAKS).unwrap_or(rest.len())];
            let own = if is_begun { line.strip_prefix(is_gap).unwrap_or(line) } else { line };
            let own = own.trim_start_matches(is_padding);
            self.token_at = self.at + line.len() - own.len();
            self.at += line.len();
            let own = own.trim_end_matches(is_padding);
            let is_spent = is_begun && self.starts_line && own.chars().all(is_gap);
            if !own.is_empty() && !is_spent {
                return Some(own);
            }
            (self.starts_line && self.at < self.text.len()).then_some(())?;
            in_time()?;
            self.at += 1;
            is_begun = false;
        }
    }

    fn integer(&mut self, what: &dyn Fn() -> String) -> Read<i64> {
        let token = self.token();
        let parsed = |token: &str| token.parse().or_else(|_| token.replace('−', "-").parse()).ok();
        token.and_then(parsed).ok_or_else(|| {
            let digits = token.map_or("", |token| token.trim_start_matches(['-', '+']));
            if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
                let message = format!(
                    "expected {}, found a number of {} digits, which is out of bounds",
                    what(),
                    digits.len()
                );
                return self.error(message);
            }
            self.unexpected(&format!("an integer ({})", what()), token)
        })
    }

    /// What an error calls the column's token at this place.
    pub fn describe(&self, var: usize, place: Place) -> String {
        self.format.vars[var].kind.describe(&self.format.vars[var], place)
    }

    pub fn integer_of(&mut self, var: usize, place: Place) -> Read<i64> {
        let of = &self.format.vars[var];
        self.integer(&|| of.kind.describe(of, place))
    }

    pub fn length(&self, expr: &Expr, place: Place) -> Read<usize> {
        let length = self.format.length(expr, &self.values, place);
        length.ok_or_else(|| {
            self.error("expected a length, found a negative or endless one".to_owned())
        })
    }

    fn put(&mut self, var: usize, place: Place, value: Value) -> Read<()> {
        if let Some((_, wanted)) =
            self.wanted.take_if(|(own, wanted)| *own == var && wanted.overlaps(place))
        {
            let letter = if wanted.depth() > place.depth() { wanted.last() } else { 0 };
            self.found_at = self.text.floor_char_boundary(self.token_at + letter);
        }
        self.values[var].put(place, value);
        if self.format.is_scalar(var) { self.check_scalar(var) } else { Ok(()) }
    }

    /// Holds a single value to its bounds at once, since it may be a length.
    fn check_scalar(&self, var: usize) -> Read<()> {
        let format = self.format;
        let mut due = format.conditions.iter().filter(|condition| {
            condition.lead.is_none()
                && condition.slots.last() == Some(&var)
                && format.is_per_test(condition)
        });
        match due.find(|condition| !format.holds(condition, &self.values, Place::ROOT)) {
            Some(condition) => {
                Err(self.error(format.violation(condition, &self.values, Place::ROOT).message))
            }
            None => Ok(()),
        }
    }

    fn nodes(&mut self, nodes: &[Node], place: Place) -> Read<()> {
        nodes.iter().try_for_each(|node| self.node(node, place))
    }

    fn node(&mut self, node: &Node, place: Place) -> Read<()> {
        let vars = &self.format.vars;
        match node {
            Node::Token(var) => {
                let value = vars[*var].kind.read(self, *var, place)?;
                self.starts_line &= vars[*var].kind.is_row_number();
                if let Some(length) = vars[*var].kind.own_length() {
                    self.put(length, place, Value::Int(value.count() as i64))?;
                }
                self.put(*var, place, value)?;
            }
            Node::LineEnd => self.starts_line = true,
            Node::Repeat { count, columns, body } => {
                columns
                    .iter()
                    .for_each(|var| self.values[*var].put(place, vars[*var].empty(place.depth())));
                for row in place.children(self.length(count, place)?) {
                    let before = self.at;
                    self.nodes(body, row)?;
                    self.empty_rows += usize::from(self.at == before);
                    if self.empty_rows > MAX_EMPTY_ROWS {
                        return Err(self.error(format!(
                            "expected at most {MAX_EMPTY_ROWS} empty rows, found more"
                        )));
                    }
                }
            }
            Node::Choice { tag, columns, kinds } => {
                for &var in columns {
                    if !self.format.is_present(var, &self.values, place) {
                        self.values[var].put(place, vars[var].empty(place.depth()));
                    }
                }
                self.nodes(&kinds[self.values[*tag].number(place) as usize], place)?;
            }
        }
        Ok(())
    }

    fn test(&mut self) -> Read<Vec<Value>> {
        let format = self.format;
        self.values = format.columns().map(|var| format.vars[var].empty(0)).collect();
        self.nodes(&format.layout, Place::ROOT)?;
        Ok(std::mem::take(&mut self.values))
    }

    fn checked_test(&mut self) -> Read<Vec<Value>> {
        let start = self.at;
        let values = self.test()?;
        let Err(violation) = self.format.check_until_late(&values) else { return Ok(values) };
        // Reading it again is cheaper than keeping the position of every value of every input.
        self.found_at = self.token_at;
        self.at = start;
        self.wanted = Some((violation.var, violation.place));
        self.test()?;
        Err(self.error_at(self.found_at, violation.message))
    }
}
