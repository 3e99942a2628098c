//! Judge input, however it was saved, to checked values.

use super::case::{Case, Edge, Value};
use super::deadline::{in_time, was_late, without_deadline};
use super::expr::Expr;
use super::model::{Format, Kind, Place};
use crate::text::{NotText, clip, decode, escape_line, units};

/// Rows that hold nothing take no input, so the end of the file would never stop them.
const MAX_EMPTY_ROWS: usize = 1 << 20;

/// Where an input stops being valid, and what was expected there.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct InputError {
    line: usize,
    column: usize,
    message: String,
}

impl From<NotText> for InputError {
    fn from(NotText { line, column }: NotText) -> Self {
        InputError { line, column, message: "expected text, found binary data".to_owned() }
    }
}

type Read<T> = Result<T, InputError>;

/// White space of any kind, and the invisible marks that editors and web pages leave behind.
fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{1A}')
}

struct Reader<'a> {
    format: &'a Format,
    text: &'a str,
    at: usize,
    /// Where the last token starts.
    token_at: usize,
    empty_rows: usize,
    /// A place to find, and where it was found.
    wanted: Option<(usize, Place)>,
    found_at: usize,
}

impl Format {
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
        let mut reader = Reader {
            format: self,
            text: &text,
            at: 0,
            token_at: 0,
            empty_rows: 0,
            wanted: None,
            found_at: 0,
        };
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
    fn error_at(&self, at: usize, message: String) -> InputError {
        let before = &self.text[..at];
        let line = 1 + before.matches('\n').count() + before.matches('\r').count()
            - before.matches("\r\n").count();
        let column = 1 + before.chars().rev().take_while(|c| !matches!(c, '\n' | '\r')).count();
        InputError { line, column, message: escape_line(message) }
    }

    fn unexpected(&self, expected: &str, token: Option<&str>) -> InputError {
        let found = match token {
            Some(token) if token.contains('\0') => "binary data".to_owned(),
            Some(token) => format!("`{}`", clip(token, 24)),
            None if self.text.chars().all(is_gap) => "an empty input".to_owned(),
            None => "the end of the input".to_owned(),
        };
        self.error_at(self.token_at, format!("expected {expected}, found {found}"))
    }

    fn token(&mut self) -> Option<&'a str> {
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
                return self.error_at(self.token_at, message);
            }
            self.unexpected(&format!("an integer ({})", what()), token)
        })
    }

    fn mark(&mut self, var: usize, place: Place) {
        if self.wanted == Some((var, place)) {
            self.found_at = self.token_at;
        }
    }

    fn number(&mut self, var: usize, place: Place) -> Read<i64> {
        let of = &self.format.vars[var];
        let number = self.integer(&|| match of.rank() {
            0 => of.name.clone(),
            1 => format!("value {} of {}", place.index, of.number_name()),
            _ => format!("value {} of {} in row {}", place.index, of.name, place.row + 1),
        })?;
        self.mark(var, place);
        Ok(number)
    }

    fn length(&self, expr: &Expr, values: &[Value], row: usize) -> Read<usize> {
        let length = self.format.length(expr, values, row);
        length.ok_or_else(|| {
            self.error_at(
                self.token_at,
                "expected a length, found a negative or endless one".to_owned(),
            )
        })
    }

    /// One token of `length` letters, or that many tokens of one letter on one line.
    fn letters(&mut self, var: usize, row: usize, length: Option<usize>) -> Read<String> {
        if length == Some(0) {
            return Ok(String::new());
        }
        let of = &self.format.vars[var];
        let allowed = of.letters().unwrap_or_default();
        let noun = if matches!(of.kind, Kind::Grid { .. }) { "cell" } else { "letter" };
        let what = || {
            let name = if of.count().is_some() {
                format!("row {} of {}", row + 1, of.name)
            } else {
                of.name.clone()
            };
            length.map_or(name.clone(), |length| {
                format!("{} in {name}", units::counted(length as u64, noun))
            })
        };
        let Some(first) = self.token() else { return Err(self.unexpected(&what(), None)) };
        self.mark(var, Place::at(row));
        let start = self.token_at;
        let mut known = [false; 256];
        allowed.iter().for_each(|letter| known[*letter as usize] = true);
        let (mut text, mut token) = (String::new(), first);
        loop {
            if let Some(offset) = token.bytes().position(|byte| !known[byte as usize]) {
                self.token_at += offset;
                let stray = &token[offset..token.ceil_char_boundary(offset + 1)];
                let expected = format!("a {noun} from \"{}\"", String::from_utf8_lossy(allowed));
                return Err(self.unexpected(&expected, Some(stray)));
            }
            text.push_str(token);
            if token.len() > 1 || length.is_none_or(|length| text.len() >= length) {
                break;
            }
            let end = self.at;
            match self.token() {
                Some(next) if !self.text[end..self.token_at].contains(['\n', '\r']) => token = next,
                _ => break,
            }
        }
        match length {
            Some(length) if length != text.len() => {
                Err(self.error_at(start, format!("expected {}, found {}", what(), text.len())))
            }
            Some(_) if first.len() == 1 && token.len() > 1 => {
                Err(self.error_at(start, format!("expected {}, all together or all apart", what())))
            }
            _ => Ok(text),
        }
    }

    /// Reads one more row of a variable, or all of one that has no rows.
    fn extend(&mut self, var: usize, values: &mut [Value], row: usize) -> Read<()> {
        let of = &self.format.vars[var];
        let width = of.width().map(|width| self.length(width, values, row)).transpose()?;
        match &mut values[var] {
            Value::Int(number) => *number = self.number(var, Place::at(0))?,
            Value::List(numbers) if of.repeat.is_some() => {
                numbers.push(self.number(var, Place::at(row))?)
            }
            Value::List(numbers) => {
                for row in 0..width.unwrap_or(0) {
                    numbers.push(self.number(var, Place::at(row))?);
                }
            }
            Value::Lists(rows) => {
                let columns = (0..width.unwrap_or(0))
                    .map(|column| self.number(var, Place::within(row, column)));
                rows.push(columns.collect::<Read<_>>()?);
            }
            Value::Text(text) => *text = self.letters(var, 0, width)?,
            Value::Texts(rows) => rows.push(self.letters(var, row, width)?),
            Value::Edges(edges) => {
                let what = || format!("edge {} of {}", row + 1, of.name);
                let from = self.integer(&what)?;
                self.mark(var, Place::at(row));
                let to = self.integer(&what)?;
                let weight = of.has_numbers().then(|| self.integer(&what)).transpose()?;
                edges.push(Edge { from, to, weight });
            }
        }
        Ok(())
    }

    /// Holds a single value to its bounds at once, since it may be a length.
    fn check_scalar(&self, var: usize, values: &[Value]) -> Read<()> {
        let due = self.format.conditions.iter().filter(|condition| {
            condition.lead.is_none()
                && condition.slots.last() == Some(&var)
                && self.format.is_per_test(condition)
        });
        let mut breaches =
            due.filter_map(|condition| self.format.breach(condition, values, Place::at(0)));
        breaches.next().map_or(Ok(()), |message| Err(self.error_at(self.token_at, message)))
    }

    fn test(&mut self) -> Read<Vec<Value>> {
        let format = self.format;
        let mut values: Vec<Value> = format.vars.iter().map(|var| var.empty()).collect();
        for line in &format.lines {
            let first = &format.vars[line.vars.start];
            let block =
                line.repeat.is_some() || matches!(first.kind, Kind::Grid { .. } | Kind::Graph(_));
            let rows = first
                .count()
                .filter(|_| block)
                .map(|count| self.length(count, &values, 0))
                .transpose()?;
            for row in 0..rows.unwrap_or(1) {
                let before = self.at;
                for var in line.vars.clone() {
                    self.extend(var, &mut values, row)?;
                    if rows.is_none() {
                        self.check_scalar(var, &values)?;
                    }
                }
                self.empty_rows += usize::from(self.at == before);
                if self.empty_rows > MAX_EMPTY_ROWS {
                    let message =
                        format!("expected at most {MAX_EMPTY_ROWS} empty rows, found more");
                    return Err(self.error_at(self.token_at, message));
                }
            }
        }
        Ok(values)
    }

    fn checked_test(&mut self) -> Read<Vec<Value>> {
        let start = self.at;
        let values = self.test()?;
        let Err(violation) = self.format.check_until_late(&values) else { return Ok(values) };
        // Reading it again is cheaper than keeping the position of every value of every input.
        (self.at, self.found_at, self.wanted) =
            (start, self.token_at, Some((violation.var, violation.place)));
        self.test()?;
        Err(self.error_at(self.found_at, violation.message))
    }
}
