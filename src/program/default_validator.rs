//! Kattis's default output validator, and its flags.

use crate::text::{clip, escape_line};

/// How much of a token is shown.
const SHOWN: usize = 60;

#[derive(Debug, Default)]
pub struct DefaultValidator {
    is_case_sensitive: bool,
    is_space_sensitive: bool,
    absolute: Option<f64>,
    relative: Option<f64>,
}

impl DefaultValidator {
    pub fn new(flags: &[String]) -> Result<DefaultValidator, String> {
        let (mut own, mut flags) = (DefaultValidator::default(), flags.iter());
        while let Some(flag) = flags.next() {
            let mut number = || match flags.next().map(|number| number.parse()) {
                Some(Ok(number)) => Ok(Some(number)),
                _ => Err(format!("expected a number after {flag}")),
            };
            match flag.as_str() {
                "case_sensitive" => own.is_case_sensitive = true,
                "space_change_sensitive" => own.is_space_sensitive = true,
                "float_absolute_tolerance" => own.absolute = number()?,
                "float_relative_tolerance" => own.relative = number()?,
                "float_tolerance" => {
                    own.absolute = number()?;
                    own.relative = own.absolute;
                }
                _ => {
                    return Err(format!("the default validator has no flag {}", escape_line(flag)));
                }
            }
        }
        Ok(own)
    }

    /// One escaped line, if the output is wrong.
    pub fn difference(&self, answer: &[u8], output: &[u8]) -> Option<String> {
        let (mut wanted, mut given) = (self.pieces(answer), self.pieces(output));
        let show = |piece: Option<&[u8]>| match piece {
            Some(piece) => format!("`{}`", clip(&escape_line(piece), SHOWN)),
            None => "the end".to_owned(),
        };
        loop {
            match (wanted.next(), given.next()) {
                (None, None) => return None,
                (Some(want), Some(got)) if self.matches(want, got) => {}
                (want, got) => return Some(format!("expected {}, got {}", show(want), show(got))),
            }
        }
    }

    /// The tokens, and where they count, the spaces between them.
    fn pieces<'t>(&self, text: &'t [u8]) -> impl Iterator<Item = &'t [u8]> {
        let is_space = |byte: &u8| b" \t\n\x0b\x0c\r".contains(byte);
        let pieces = text.chunk_by(move |one, next| is_space(one) == is_space(next));
        pieces.filter(move |piece| self.is_space_sensitive || !is_space(&piece[0]))
    }

    fn matches(&self, want: &[u8], got: &[u8]) -> bool {
        let number = |token: &[u8]| {
            str::from_utf8(token).ok()?.parse::<f64>().ok().filter(|number| number.is_finite())
        };
        let has_tolerance = self.absolute.or(self.relative).is_some();
        if has_tolerance && let (Some(want), Some(got)) = (number(want), number(got)) {
            let allowed = [self.absolute, self.relative.map(|part| part * want.abs())];
            return allowed.into_iter().flatten().any(|most| (want - got).abs() <= most);
        }
        want == got || !self.is_case_sensitive && want.eq_ignore_ascii_case(got)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_flag_changes_what_is_accepted() {
        for (flags, answer, output, is_right) in [
            ("", "Yes 1\n", " yes\n1", true),
            ("", "1", "1.0", false),
            ("", "1", "1 2", false),
            ("case_sensitive", "Yes", "yes", false),
            ("space_change_sensitive", "a b\n", "a  b\n", false),
            ("float_absolute_tolerance 0.01", "1000", "1000.005", true),
            ("float_absolute_tolerance 0.01", "1000", "1001", false),
            ("float_relative_tolerance 0.01", "1000", "1001", true),
            ("float_relative_tolerance 0.01", "0", "0.001", false),
            ("float_tolerance 0.01", "0 1000", "1e-3 1001", true),
            ("float_tolerance 0.01", "0", "nan", false),
        ] {
            let words: Vec<String> = flags.split_whitespace().map(str::to_owned).collect();
            let validator = DefaultValidator::new(&words).unwrap();
            let difference = validator.difference(answer.as_bytes(), output.as_bytes());
            assert_eq!(difference.is_none(), is_right, "{flags}: {answer} and {output}");
        }
    }
}
