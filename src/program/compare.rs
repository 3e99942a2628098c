//! Whether an output matches the expected one, and where it first does not.

use clap::ValueEnum;
use serde::Deserialize;

use crate::text::{clip, escape_line, without_bom};

/// How much of a token or a line is shown.
const SHOWN: usize = 60;
/// Those that a hint may suggest, the strictest first.
const USUAL_TOLERANCES: [f64; 3] = [1e-9, 1e-6, 1e-4];

/// `Exact` is byte for byte, and a tolerance does not apply to it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum CompareMode {
    #[default]
    Tokens,
    IgnoreCase,
    Lines,
    Exact,
}

pub fn parse_tolerance(text: &str) -> Result<f64, String> {
    check_tolerance(text.trim().parse().map_err(|_| "expected a number such as 1e-6")?)
}

pub fn check_tolerance(tolerance: f64) -> Result<f64, String> {
    match tolerance {
        0.0..1.0 => Ok(tolerance),
        1.0.. => {
            Err("a tolerance of 1 or more accepts nearly anything; write 1e-6, not 1e6".into())
        }
        _ => Err("a tolerance must be at least 0 and less than 1, such as 1e-6".into()),
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Comparison {
    pub mode: CompareMode,
    /// Absolute, or relative to the expected value.
    pub tolerance: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Difference {
    /// The byte of the expected output where it first differs; its length if the other is longer.
    pub offset: usize,
    /// One escaped line.
    pub message: String,
}

impl Comparison {
    pub fn difference(&self, expected: &[u8], actual: &[u8]) -> Option<Difference> {
        if expected == actual {
            None
        } else if self.mode == CompareMode::Exact {
            Some(byte_difference(expected, actual))
        } else {
            match self.token_difference(expected, actual) {
                None if self.mode == CompareMode::Lines => line_difference(expected, actual),
                difference => difference,
            }
        }
    }

    fn token_difference(&self, expected: &[u8], actual: &[u8]) -> Option<Difference> {
        let (mut wanted, mut given) = (tokens(expected), tokens(actual));
        let mut number = 0;
        let (want, got) = loop {
            number += 1;
            match (wanted.next(), given.next()) {
                (None, None) => return None,
                (Some((_, want)), Some((_, got))) if self.matches(want, got) => {}
                pair => break pair,
            }
        };
        let offset = want.map_or(expected.len(), |(offset, _)| offset);
        let line = match (want, got) {
            (None, Some((offset, _))) => line_of(actual, offset),
            _ => line_of(expected, offset),
        };
        let (want, got) = (want.map(|(_, token)| token), got.map(|(_, token)| token));
        let mut message = format!("token {number} (line {line}): {}", contrast(want, got));
        if let Some(hint) = self.hint(expected, actual, want.zip(got)) {
            message = format!("{message}; {hint}");
        }
        Some(Difference { offset, message })
    }

    fn matches(&self, want: &[u8], got: &[u8]) -> bool {
        want == got
            || self.mode == CompareMode::IgnoreCase && same_but_for_case(want, got)
            || self.tolerance.is_some_and(|tolerance| is_close(want, got, tolerance))
    }

    /// Names the flag under which the whole output would be accepted.
    fn hint(&self, expected: &[u8], actual: &[u8], pair: Option<(&[u8], &[u8])>) -> Option<String> {
        let (want, got) = pair?;
        if (Comparison { mode: CompareMode::IgnoreCase, ..*self }).accepts(expected, actual) {
            return Some("only the case differs, which --compare ignore-case accepts".into());
        }
        // Integers that are nearly equal are just wrong.
        let fractional = want.contains(&b'.') || got.contains(&b'.');
        if !fractional || self.tolerance.is_some() {
            return None;
        }
        let tolerance = USUAL_TOLERANCES.into_iter().find(|&tolerance| {
            Comparison { tolerance: Some(tolerance), ..*self }.accepts(expected, actual)
        })?;
        Some(format!("the numbers are close, which --tolerance {tolerance:e} accepts"))
    }

    fn accepts(&self, expected: &[u8], actual: &[u8]) -> bool {
        let mut given = tokens(actual);
        tokens(expected).all(|(_, want)| given.next().is_some_and(|got| self.matches(want, got.1)))
            && given.next().is_none()
    }
}

/// Each token with its offset.
fn tokens(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut next = text.len() - without_bom(text).len();
    text[next..].split(|byte| matches!(byte, b' ' | b'\t' | b'\r' | b'\n')).filter_map(
        move |token| {
            let offset = next;
            next += token.len() + 1;
            (!token.is_empty()).then_some((offset, token))
        },
    )
}

fn same_but_for_case(want: &[u8], got: &[u8]) -> bool {
    let lower = |token| str::from_utf8(token).ok().map(str::to_lowercase);
    want.eq_ignore_ascii_case(got)
        || !want.is_ascii() && lower(want).is_some_and(|want| Some(want) == lower(got))
}

fn is_close(want: &[u8], got: &[u8], tolerance: f64) -> bool {
    let number = |token| str::from_utf8(token).ok()?.parse::<f64>().ok().filter(|x| x.is_finite());
    number(want).zip(number(got)).is_some_and(|(want, got)| {
        // An error of exactly the tolerance must not fail for being rounded to binary.
        (want - got).abs() <= (tolerance + 2.0 * f64::EPSILON) * want.abs().max(1.0)
    })
}

/// For texts whose tokens match: the first that is not on the same line in both.
fn line_difference(expected: &[u8], actual: &[u8]) -> Option<Difference> {
    fn lines(text: &[u8]) -> impl Iterator<Item = (usize, usize)> {
        tokens(text).scan((0, 0), |(seen, line), (offset, _)| {
            *line += line_of(&text[*seen..], offset - *seen) - 1;
            *seen = offset;
            Some((offset, *line + 1))
        })
    }
    let mut pairs = lines(expected).zip(lines(actual)).zip(1..);
    let (((offset, want), (_, got)), number) = pairs.find(|((want, got), _)| want.1 != got.1)?;
    let hint = "only the line breaks differ, which --compare tokens accepts";
    let message = format!("token {number}: expected on line {want}, got on line {got}; {hint}");
    Some(Difference { offset, message })
}

fn byte_difference(expected: &[u8], actual: &[u8]) -> Difference {
    let offset = common_prefix(expected, actual);
    let start = expected[..offset].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let [want, got] =
        [expected, actual].map(|text| text[start..].split_inclusive(|&byte| byte == b'\n').next());
    let (line, column) = (line_of(expected, offset), offset - start + 1);
    let quoted = |line: Option<&[u8]>| line.map(|line| [b"\"", line, b"\""].concat());
    let contrast = contrast(quoted(want).as_deref(), quoted(got).as_deref());
    let hint = match Comparison::default().accepts(expected, actual) {
        true => "; only the spacing differs, which --compare tokens accepts",
        false => "",
    };
    Difference { offset, message: format!("line {line}, column {column}: {contrast}{hint}") }
}

fn common_prefix(left: &[u8], right: &[u8]) -> usize {
    left.iter().zip(right).take_while(|(left, right)| left == right).count()
}

fn line_of(text: &[u8], offset: usize) -> usize {
    text[..offset].iter().filter(|&&byte| byte == b'\n').count() + 1
}

/// "expected A, got B", with long ones cut so that the part that differs shows.
fn contrast(want: Option<&[u8]>, got: Option<&[u8]>) -> String {
    let same = want.zip(got).map_or(0, |(want, got)| common_prefix(want, got));
    let mut start = if same < SHOWN - 10 { 0 } else { same - 10 };
    // Do not begin in the middle of a character.
    while start > 0 && start < same && want.is_some_and(|want| want[start] & 0xC0 == 0x80) {
        start += 1;
    }
    let show = |text: Option<&[u8]>| match text {
        None => "the end of the output".to_owned(),
        Some(text) => {
            let part = escape_line(&text[start..text.len().min(start + 4 * SHOWN + 4)]);
            format!("{}{}", if start > 0 { "…" } else { "" }, clip(&part, SHOWN))
        }
    };
    format!("expected {}, got {}", show(want), show(got))
}
