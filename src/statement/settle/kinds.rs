//! The kind of each value: by what the statement says of it, and else by its tokens in the samples.

use std::collections::BTreeSet;

use super::links::is_constant;
use super::{Settling, tests};
use crate::statement::sketch::{Sort, names_in, plus, quoted};

/// The most digits that a number in 64 bits can always have.
const MOST_DIGITS: usize = 18;
/// With this many different letters of one class in the samples, all of the class are allowed.
const LETTERS_FOR_A_CLASS: usize = 6;
const DIGITS_FOR_ALL: usize = 4;
/// With no more different tokens than this, each of which recurs, they are a list of words.
const MOST_GUESSED_WORDS: usize = 4;

fn is_integer(token: &str) -> bool {
    let digits = token.strip_prefix('-').unwrap_or(token);
    !digits.is_empty()
        && digits.bytes().all(|it| it.is_ascii_digit())
        && (digits.len() == 1 || !digits.starts_with('0'))
}

/// How many digits follow its point, if it is a plain decimal.
fn decimals(token: &str) -> Option<usize> {
    let (whole, fraction) = token.split_once('.').unwrap_or((token, ""));
    (is_integer(whole) && fraction.bytes().all(|it| it.is_ascii_digit())).then_some(fraction.len())
}

/// The letters of `a-z0`.
fn expanded(letters: &str) -> Vec<u8> {
    let (mut all, mut rest) = (Vec::new(), letters.as_bytes());
    while let [first, after @ ..] = rest {
        let (last, after) =
            if let [b'-', last, after @ ..] = after { (last, after) } else { (first, after) };
        all.extend(*first..=*last);
        rest = after;
    }
    all
}

/// With ranges for long runs, the empty cell first, and a dash last.
fn alphabet(letters: &BTreeSet<u8>) -> String {
    let mut sorted: Vec<u8> = letters.iter().copied().collect();
    sorted.sort_by_key(|it| {
        (*it == b'-', *it != b'.', !it.is_ascii_lowercase(), !it.is_ascii_alphanumeric(), *it)
    });
    let runs = sorted
        .chunk_by(|a, b| a + 1 == *b && a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric());
    let run = |run: &[u8]| {
        if run.len() > 4 { vec![run[0], b'-', run[run.len() - 1]] } else { run.to_vec() }
    };
    quoted(&String::from_utf8_lossy(&runs.flat_map(run).collect::<Vec<_>>()))
}

impl Settling<'_> {
    pub(super) fn choose_kinds(&mut self) -> Option<()> {
        // Until its turn, each stays as loose as it was read.
        let stated = std::mem::take(&mut self.sketch);
        self.sketch = super::lines::loose(&stated);
        for variable in self.sketch.in_order() {
            self.sketch.variables[variable].kind = self.kind(variable);
        }
        tests(&self.sketch, &[], self.samples).map(drop)
    }

    /// None for an integer.
    fn kind(&mut self, variable: usize) -> Option<String> {
        let (of, tokens) = (self.sketch.variables[variable].clone(), self.tokens[variable].clone());
        let is_text = of.is_joined || matches!(of.sort, Sort::Text | Sort::Letter);
        let are_integers = tokens.iter().chain(&of.values).all(|it| is_integer(it));
        if of.kind.is_none() || !is_text && are_integers && of.sort != Sort::Real {
            return self.integer(variable);
        }
        if let Some(seen) =
            tokens.iter().map(|it| decimals(it)).collect::<Option<BTreeSet<usize>>>()
            && !is_text
            && (of.sort == Sort::Real || seen.last() > Some(&0))
        {
            let most = seen.last().copied().unwrap_or(0).max(1);
            let digits = of.decimals.unwrap_or_else(|| {
                self.assumed.push(format!("how many decimals {} has, from the samples", of.name));
                if seen.len() == 1 && most > 1 { most.to_string() } else { format!("0..{most}") }
            });
            return Some(format!("real({digits})"));
        }
        let words = |words: Vec<&String>| {
            Some(format!(
                "word({})",
                words.into_iter().map(|it| quoted(it)).collect::<Vec<_>>().join(", ")
            ))
        };
        let are_listed = !of.is_joined
            && of.letters.is_empty()
            && !of.values.is_empty()
            && tokens.iter().all(|it| of.values.contains(it));
        if are_listed && (of.sort != Sort::Text || of.values.iter().any(|it| it.len() > 1)) {
            return words(of.values.iter().collect());
        }
        let different: BTreeSet<&String> = tokens.iter().collect();
        let recur = (2..=MOST_GUESSED_WORDS).contains(&different.len())
            && tokens.len() >= 2 * different.len();
        if !is_text
            && of.values.is_empty()
            && recur
            && tokens.iter().all(|it| it.bytes().all(|it| it.is_ascii_alphabetic()))
        {
            self.assumed.push(format!("the words that {} can be, from the samples", of.name));
            return words(different.into_iter().collect());
        }
        self.sketch.variables[variable].sort = Sort::Text;
        let letters = self.letters(variable);
        let length = of.count.filter(|_| of.is_joined).unwrap_or_else(|| self.length(variable));
        Some(match of.is_balanced {
            true if letters.iter().all(|it| b"()".contains(it)) => format!("brackets({length})"),
            true => format!("brackets({length}, {})", alphabet(&letters)),
            false => format!("string({length}, {})", alphabet(&letters)),
        })
    }

    fn integer(&mut self, variable: usize) -> Option<String> {
        let of = &mut self.sketch.variables[variable];
        of.sort = Sort::Integer;
        let name = of.name.clone();
        let values: BTreeSet<i64> = of.values.iter().flat_map(|it| it.parse()).collect();
        let are_all = self.tokens[variable]
            .iter()
            .all(|token| token.parse().is_ok_and(|it| values.contains(&it)));
        if let (Some(least), Some(most), true) = (values.first(), values.last(), are_all) {
            let source = format!("{name} is one of {}", of.values.join(", "));
            self.sketch.require(format!("{least} <= {name} <= {most}"), Some(&source));
            if most.abs_diff(*least) >= values.len() as u64 {
                let each: Vec<String> =
                    values.iter().map(|value| format!("{name} == {value}")).collect();
                self.sketch.require(each.join(" or "), Some(&source));
            }
        }
        let zeros = |bound: &str| {
            let power = bound.trim_end_matches(" - 1").strip_prefix("10^")?;
            let is_long = power
                .parse()
                .map_or(power.starts_with('(') && power.ends_with(')'), |zeros: usize| {
                    zeros > MOST_DIGITS
                });
            is_long.then(|| power.trim_matches(['(', ')']).to_owned())
        };
        let stated = self
            .sketch
            .upper_bound(&name, |bound| zeros(bound).is_some())
            .and_then(|it| zeros(&it));
        let longest = self.tokens[variable]
            .iter()
            .filter(|it| it.parse::<i64>().is_err())
            .map(String::len)
            .max();
        let digits = stated.map(|zeros| plus(&zeros, 1)).or_else(|| {
            self.assumed
                .extend(longest.map(|_| format!("how many digits {name} has, from the samples")));
            longest.map(|digits| digits.to_string())
        })?;
        self.sketch.variables[variable].sort = Sort::Text;
        if self.tokens[variable].iter().any(|it| it == "0")
            || self
                .sketch
                .links()
                .iter()
                .any(|link| link.lower == "0" && link.relation == "<=" && link.upper == name)
        {
            let most = self.sketch.take_bounds(&name, is_constant).most;
            self.sketch.require(format!("{name}[1] != \"0\" or |{name}| == 1"), None);
            let is_met = most.as_ref().is_some_and(|most| !most.ends_with(" - 1"));
            self.assumed.extend(is_met.then(|| format!("{name} is below its bound")));
            return Some(format!(
                "string(1..{}, \"0-9\")",
                plus(&digits, -i64::from(most.is_some()))
            ));
        }
        Some(format!("digits(1..{digits})"))
    }

    fn letters(&mut self, variable: usize) -> BTreeSet<u8> {
        let of = self.sketch.variables[variable].clone();
        let mut letters: BTreeSet<u8> = expanded(&of.letters).into_iter().collect();
        let listed: BTreeSet<u8> =
            of.values.iter().filter(|it| it.len() == 1).flat_map(|it| it.bytes()).collect();
        let seen: BTreeSet<u8> = self.tokens[variable].iter().flat_map(|it| it.bytes()).collect();
        // "Capital letters A, B and C" are only those.
        if listed.intersection(&letters).count() > 1 && seen.is_subset(&listed) {
            letters.clear();
        }
        letters.extend(listed);
        letters.extend(of.is_balanced.then_some(*b"()").into_iter().flatten());
        for term in [of.name.clone(), format!("{}[i]", of.name), format!("{}[i][j]", of.name)] {
            let digits =
                self.sketch.take_bounds(&term, |bound| bound.len() == 1 && is_constant(bound));
            letters.extend(
                digits
                    .least
                    .zip(digits.most)
                    .into_iter()
                    .flat_map(|(least, most)| expanded(&format!("{least}-{most}"))),
            );
        }
        if letters.is_empty() || !seen.is_subset(&letters) {
            for class in ["a-z", "A-Z", "1-9"] {
                let enough = match class {
                    _ if self.story_letters.contains(&class) => 1,
                    "1-9" => DIGITS_FOR_ALL,
                    _ => LETTERS_FOR_A_CLASS,
                };
                if seen.is_empty() && letters.is_empty()
                    || expanded(class).iter().filter(|it| seen.contains(it)).count() >= enough
                {
                    letters.extend(expanded(class));
                }
            }
            letters.extend(seen);
            self.assumed.push(format!(
                "the letters of {} are {}, from the samples",
                of.name,
                alphabet(&letters)
            ));
        }
        letters
    }

    /// `n`, or `1..100`.
    fn length(&mut self, variable: usize) -> String {
        let (of, order) = (self.sketch.variables[variable].clone(), self.sketch.in_order());
        let is_beside = |other: &&usize| {
            let other = &self.sketch.variables[**other];
            other.count.is_none()
                && (other.depth == 0
                    || other.depth == of.depth
                        && self.sketch.rows.iter().any(|row| {
                            [&other.name, &of.name].iter().all(|name| {
                                row.variables().iter().any(|it| self.sketch.name(*it) == *name)
                            })
                        }))
        };
        let earlier: Vec<_> = order
            .iter()
            .take_while(|it| **it != variable)
            .filter(is_beside)
            .map(|it| self.sketch.variables[*it].clone())
            .collect();
        let term = format!("|{}|", of.name);
        let is_known = |text: &str| {
            names_in(text).all(|name| {
                ["min", "max"].contains(&name) || earlier.iter().any(|it| it.name == name)
            })
        };
        let above = [term.clone(), format!("sum({term})")]
            .iter()
            .find_map(|it| self.sketch.upper_bound(it, is_constant));
        let has_exact = self.sketch.links().iter().any(|it| {
            it.relation == "=="
                && (it.lower == term && is_known(&it.upper)
                    || it.upper == term && is_known(&it.lower))
        });
        if has_exact {
            // Its bounds may be all that bounds the other side.
            let mut exact = None;
            self.sketch.take_links(|link| {
                let other = [(&link.lower, &link.upper), (&link.upper, &link.lower)]
                    .into_iter()
                    .find(|(own, other)| **own == term && is_known(other));
                link.relation == "=="
                    && other.is_some_and(|(_, other)| exact.get_or_insert(other.clone()) == other)
            });
            return exact.unwrap_or_default();
        }
        let taken = self.sketch.take_bounds(&term, is_known);
        let lengths: BTreeSet<usize> = self.tokens[variable].iter().map(String::len).collect();
        let (shortest, longest) =
            (lengths.first().copied().unwrap_or(1), lengths.last().copied().unwrap_or(1));
        let counts =
            earlier.iter().rev().filter(|it| it.sort == Sort::Integer && !self.samples.is_empty());
        let mut counts = counts
            .flat_map(|it| [it.name.clone(), format!("{} - 1", it.name), format!("2*{}", it.name)]);
        let is_letter = longest == 1 && of.sort != Sort::Text;
        if let Some(count) = counts.find(|count| {
            taken.most.is_none() && !is_letter && self.holds(&format!("{term} == {count}"))
        }) {
            self.assumed.push(format!("{} has {count} letters, as in the samples", of.name));
            return count;
        }
        match taken.most.or(above) {
            Some(most) => format!("{}..{most}", taken.least.unwrap_or("1".to_owned())),
            None if longest == 1 => "1".to_owned(),
            None => {
                let is_fixed = shortest == longest && self.tokens[variable].len() > 2;
                let length = if is_fixed {
                    longest.to_string()
                } else {
                    format!("{}..{}", taken.least.unwrap_or(shortest.to_string()), longest.max(10))
                };
                self.assumed.push(format!("{} has {length} letters, from the samples", of.name));
                length
            }
        }
    }
}
