//! What the sources and the samples give away: their numbers and words, and likely weaknesses.

use crate::format::{Exploit, Format, Shape};

/// Every small number is tried anyway.
const LEAST_NUMBER: u64 = 5;
/// A longer text in a source is a message or a table.
const LONGEST_TEXT: usize = 32;
/// Of each kind. More than this are a table too.
const MOST_CLUES: usize = 128;

#[derive(Debug, Clone, Default)]
pub struct Clues {
    pub numbers: Vec<i64>,
    pub texts: Vec<String>,
    /// `None` for one whose source is not known.
    subjects: Vec<Option<Source>>,
}

#[derive(Debug, Clone)]
pub struct Source {
    pub text: String,
    pub is_python: bool,
}

/// Whether the subject has a weakness.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Suspicion {
    RuledOut,
    Possible,
    Likely,
}

impl Source {
    fn suspicion(&self, exploit: Exploit) -> Suspicion {
        let Source { text, is_python } = self;
        let has_sign = exploit.signs().iter().any(|sign| text.contains(sign));
        match exploit {
            Exploit::PythonDict | Exploit::PythonSet if !is_python => Suspicion::RuledOut,
            Exploit::UnorderedMap if *is_python => Suspicion::RuledOut,
            _ if has_sign => Suspicion::Likely,
            // Python's integers wrap only where a script makes them.
            Exploit::PowerOfTwoHash if *is_python => Suspicion::RuledOut,
            // An include of the author's own may hide the sign.
            Exploit::UnorderedMap if !text.contains("#include \"") => Suspicion::RuledOut,
            _ => Suspicion::Possible,
        }
    }
}

impl Clues {
    pub fn new(subjects: Vec<Option<Source>>, oracles: &[Source], samples: &[String]) -> Clues {
        let mut clues = Clues::default();
        subjects.iter().flatten().chain(oracles).for_each(|source| clues.scan(source));
        for token in samples.iter().flat_map(|sample| sample.split_whitespace()) {
            match token.parse() {
                Ok(number) => clues.add_number(number),
                Err(_) => clues.add_text(token),
            }
        }
        Clues { subjects, ..clues }
    }

    /// Whether every subject is.
    pub fn is_python(&self) -> bool {
        !self.subjects.is_empty()
            && self.subjects.iter().all(|it| it.as_ref().is_some_and(|it| it.is_python))
    }

    /// The gravest of any subject.
    pub fn suspicion(&self, exploit: Exploit) -> Suspicion {
        let of = |it: &Option<Source>| {
            it.as_ref().map_or(Suspicion::Possible, |it| it.suspicion(exploit))
        };
        self.subjects.iter().map(of).max().unwrap_or(Suspicion::Possible)
    }

    fn add_number(&mut self, number: i64) {
        let is_new = number.unsigned_abs() >= LEAST_NUMBER && !self.numbers.contains(&number);
        if is_new && self.numbers.len() < MOST_CLUES {
            self.numbers.push(number);
        }
    }

    fn add_text(&mut self, text: &str) {
        let is_new = !self.texts.iter().any(|known| known == text);
        if is_new && (1..=LONGEST_TEXT).contains(&text.len()) && self.texts.len() < MOST_CLUES {
            self.texts.push(text.to_owned());
        }
    }

    /// A wrong guess at another language's syntax only costs a clue.
    fn scan(&mut self, source: &Source) {
        let comment = if source.is_python { "#" } else { "//" };
        for mut rest in source.text.lines() {
            while let Some(first) = rest.chars().next().filter(|_| !rest.starts_with(comment)) {
                rest = if first.is_ascii_digit() {
                    self.constant(rest)
                } else if let ('"' | '\'', Some((text, after))) =
                    (first, rest[first.len_utf8()..].split_once(first))
                {
                    self.add_text(text);
                    text.split_whitespace().for_each(|word| self.add_text(word));
                    after
                } else if is_in_a_word(first) {
                    rest.trim_start_matches(is_in_a_word)
                } else {
                    &rest[first.len_utf8()..]
                };
            }
        }
    }

    /// The format's hacks, without those that the subject's source rules out.
    pub fn hacks(&self, format: &Format) -> impl Iterator<Item = (Shape, Suspicion)> {
        format.hacks().into_iter().filter_map(|hack| {
            let suspicion = self.suspicion(hack.exploit?);
            (suspicion != Suspicion::RuledOut).then_some((hack, suspicion))
        })
    }

    /// Notes a number and what arithmetic makes of it, such as `2 * 10**5 + 7`. Gives what follows.
    fn constant<'t>(&mut self, text: &'t str) -> &'t str {
        let (first, mut rest) = power(text);
        let mut value = first;
        loop {
            value.into_iter().for_each(|number| self.add_number(number));
            let mut operators = ["<<", "*", "+", "-"].into_iter();
            let next = operators.find_map(|sign| {
                let after = rest.trim_start_matches([' ', ')']).strip_prefix(sign)?.trim_start();
                after.starts_with(|it: char| it.is_ascii_digit()).then(|| (sign, power(after)))
            });
            let Some((sign, (operand, after))) = next else { return rest };
            operand.into_iter().for_each(|number| self.add_number(number));
            rest = after;
            value = value.zip(operand).and_then(|(value, operand)| match sign {
                "<<" => value.checked_mul(2_i64.checked_pow(operand.try_into().ok()?)?),
                "*" => value.checked_mul(operand),
                "+" => value.checked_add(operand),
                _ => value.checked_sub(operand),
            });
        }
    }
}

fn is_in_a_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// A number, perhaps to a power, and what follows it.
fn power(text: &str) -> (Option<i64>, &str) {
    let (base, rest) = number(text);
    let Some(after) = rest.trim_start().strip_prefix("**") else { return (base, rest) };
    let (exponent, rest) = number(after.trim_start());
    (base.zip(exponent).and_then(|(base, it)| base.checked_pow(it.try_into().ok()?)), rest)
}

fn number(text: &str) -> (Option<i64>, &str) {
    let rest = text.trim_start_matches(|it| is_in_a_word(it) || it == '.' || it == '\'');
    let digits = text[..text.len() - rest.len()].to_lowercase().replace(['_', '\''], "");
    let digits = digits.trim_end_matches(['l', 'u']);
    let real = || digits.parse::<f64>().ok().filter(|real| *real < i64::MAX as f64);
    let value = match digits.strip_prefix("0x") {
        Some(hexadecimal) => i64::from_str_radix(hexadecimal, 16).ok(),
        None => digits.parse().ok().or_else(|| Some(real()? as i64)),
    };
    (value, rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(text: &str, is_python: bool) -> Clues {
        Clues::new(vec![Some(Source { text: text.to_owned(), is_python })], &[], &[])
    }

    #[test]
    fn constants_are_read_as_people_write_them() {
        let python = of("x77 = 2 * 10**5 + 7  # 99\nif s == 'and' or é > 1_000: y = 1 << 80", true);
        assert_eq!(python.numbers, [100_000, 200_000, 7, 200_007, 1000, 80]);
        assert_eq!(python.texts, ["and"]);
        let cpp = of("ll a = (1LL << 40) - 1, b = 1e9 + 7, c = 0xFF, d = 1'000ull; // 99", false);
        let expected = [40, 1 << 40, (1 << 40) - 1, 1_000_000_000, 7, 1_000_000_007, 255, 1000];
        assert_eq!(cpp.numbers, expected);
    }

    #[test]
    fn a_hack_on_one_language_is_not_tried_on_another() {
        let (python, cpp) = (of("set()", true), of("unordered_set<int> s;", false));
        let [set, map] = [Exploit::PythonSet, Exploit::UnorderedMap];
        assert_eq!(
            [set, map].map(|it| python.suspicion(it)),
            [Suspicion::Likely, Suspicion::RuledOut]
        );
        assert_eq!(
            [set, map].map(|it| cpp.suspicion(it)),
            [Suspicion::RuledOut, Suspicion::Likely]
        );
        assert_eq!(Clues::default().suspicion(map), Suspicion::Possible);
    }
}
