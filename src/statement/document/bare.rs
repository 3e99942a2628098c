//! Formulas that nothing marks as such: typed, or flattened by copying, as `1≤ai≤2⋅105` is.

use std::collections::BTreeSet;

use super::{Block, Document};

const COMPARISONS: &str = "≤≥≦≧<>=≠∈";
const OPERATORS: &str = "≤≥≦≧<>=≠∈⋅×·*+−/^";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙₘ₊₋";
/// The powers of two that bounds are made of. Other numbers from 210 to 263 are likelier
/// themselves.
const POWERS_OF_TWO: [&str; 8] = ["217", "218", "220", "230", "231", "232", "260", "263"];
/// After "a" these show that it is a name, and no article.
const AFTER_A_NAME: &str =
    "and is are of in has contains consists consisting with or to — – ( which that itself";

#[derive(Default)]
struct Marker {
    /// Whether the text has lost its exponents, and its subscripts.
    lacks_exponents: bool,
    lacks_subscripts: bool,
    /// Whether each formula stands twice, with nothing between.
    is_doubled: bool,
    /// The names that have elements, and all words that stand in a comparison.
    lists: BTreeSet<String>,
    compared: BTreeSet<String>,
    restored: Vec<[String; 2]>,
}

pub(super) fn mark_formulas(document: &mut Document) {
    let input = document
        .input
        .iter_mut()
        .map(|(Block::Heading(text) | Block::Paragraph(text) | Block::Lines(text))| text);
    let mut bounds: Vec<&mut String> = document.constraints.iter_mut().chain(input).collect();
    if bounds.iter().any(|text| text.contains('$')) {
        // Markdown has no formulas in a block of code.
        let layout = document.input.iter_mut().find(|block| matches!(block, Block::Lines(_)));
        if let Some(Block::Lines(text)) = layout.filter(|it| !it.text().contains('$')) {
            *text = Marker::default().marked(text);
        }
        return;
    }
    let all = bounds.iter().map(|text| text.as_str()).collect::<Vec<_>>().join(" ");
    let mut marker = Marker::of(&all);
    bounds.iter_mut().for_each(|text| **text = marker.marked(text));
    document.restored = marker.restored.clone();
    for text in document.story.iter_mut().chain(&mut document.output) {
        *text = marker.marked(text);
    }
}

/// The letters and digits that stand together, and each other character.
fn words(text: &str) -> Vec<&str> {
    let (mut all, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let belongs = |own: char| {
            if first.is_ascii_alphabetic() {
                own.is_ascii_alphanumeric()
            } else {
                first.is_ascii_digit() && own.is_ascii_digit()
            }
        };
        let word;
        (word, rest) = rest
            .split_at(rest.find(|own| !belongs(own)).unwrap_or(rest.len()).max(first.len_utf8()));
        all.push(word);
    }
    all
}

/// What stands before a chunk of text, the chunk, and what stands after it.
fn peeled(chunk: &str) -> [&str; 3] {
    let (mut start, mut end) = (0, chunk.len());
    loop {
        let core = &chunk[start..end];
        let open = core.matches('(').count() as isize - core.matches(')').count() as isize;
        if core.len() > 1 && core.ends_with([',', ';', ':', '.']) && !core.ends_with("..")
            || core.ends_with(')') && open < 0
        {
            end -= 1;
        } else if let Some(rest) = core.strip_suffix("-th") {
            end = start + rest.len();
        } else if core.starts_with('(')
            && (open > 0
                || core.ends_with(')')
                    && core.matches('(').count() == 1
                    && (core.contains(|it| COMPARISONS.contains(it)) || !core.contains(',')))
        {
            start += 1;
        } else {
            return [&chunk[..start], core, &chunk[end..]];
        }
    }
}

fn halved(text: &str) -> Option<&str> {
    text.split_at_checked(text.len() / 2)
        .filter(|(first, second)| first == second && !first.is_empty())
        .map(|it| it.0)
}

/// `a12` as `a` and `12`, and `ai` as `a` and `i`.
fn indexed(word: &str) -> Option<(&str, &str)> {
    let name = word.trim_end_matches(|own: char| own.is_ascii_digit());
    let name = if name == word {
        word.strip_suffix("ij").or(word.strip_suffix(['i', 'j']))?
    } else {
        name
    };
    name.starts_with(|own: char| own.is_ascii_alphabetic()).then(|| (name, &word[name.len()..]))
}

impl Marker {
    fn of(text: &str) -> Marker {
        let formulas = || {
            text.split_whitespace()
                .map(|chunk| peeled(chunk)[1])
                .filter(|it| it.contains(|own| COMPARISONS.contains(own) || own == '…'))
        };
        let mut marker = Marker {
            lacks_exponents: !text.contains(|own| own == '^' || RAISED.contains(own)),
            lacks_subscripts: !text.contains(|own| own == '_' || LOWERED.contains(own))
                && !text.contains("[i]"),
            is_doubled: formulas().any(|it| it.len() > 6 && halved(it).is_some()),
            ..Marker::default()
        };
        let spaced = text.split_whitespace().collect::<Vec<_>>();
        let beside_signs = spaced
            .windows(2)
            .filter(|two| COMPARISONS.contains(two[0]) || COMPARISONS.contains(two[1]))
            .flatten()
            .copied();
        for formula in formulas().chain(beside_signs) {
            for word in words(halved(formula).filter(|_| marker.is_doubled).unwrap_or(formula)) {
                marker.lists.extend(indexed(word).map(|(name, _)| name.to_owned()));
                marker
                    .compared
                    .extend(word.starts_with(char::is_alphabetic).then(|| word.to_owned()));
            }
        }
        marker
    }

    fn is_formula(&self, core: &str, next: &str) -> bool {
        let is_name = |word: &str| {
            let is_last_element = word.split_at_checked(1).is_some_and(|(list, index)| {
                self.lists.contains(list) && self.compared.contains(index)
            });
            word.len() == 1
                || (self.compared.contains(word) || is_last_element)
                    && !["in", "is", "an", "as", "at", "if", "or", "of"].contains(&word)
                || indexed(word).is_some_and(|(name, index)| {
                    name.len() == 1 && index != "i" || self.lists.contains(name)
                })
        };
        match core {
            "a" | "A" | "I" => {
                next.is_empty()
                    || AFTER_A_NAME.split(' ').any(|word| next == word)
                    || !next.starts_with(char::is_alphanumeric) && !next.starts_with('"')
                    || next.len() == 1
            }
            _ if core.contains(['"', '`', '\''])
                && !core.contains(|own| COMPARISONS.contains(own)) =>
            {
                false
            }
            _ if core.contains(|own| {
                COMPARISONS.contains(own)
                    || "_^⋅×…|∣⋮⋯".contains(own)
                    || RAISED.contains(own)
                    || LOWERED.contains(own)
            }) || core.contains("..") =>
            {
                true
            }
            _ => {
                let all = words(core);
                let is_part = |word: &&str| {
                    word.starts_with(|it: char| it.is_ascii_digit())
                        || "+−-*/,.(){}[]".contains(*word)
                        || word.is_ascii() && word.starts_with(char::is_alphabetic) && is_name(word)
                };
                core.contains(|own: char| own.is_ascii_alphanumeric())
                    && all.iter().all(is_part)
                    && !["i.e", "e.g"].contains(&core)
            }
        }
    }

    fn marked(&mut self, text: &str) -> String {
        text.lines().map(|line| self.marked_line(line)).collect::<Vec<_>>().join("\n")
    }

    fn marked_line(&mut self, line: &str) -> String {
        let chunks: Vec<&str> = line.split_whitespace().collect();
        // Each piece, and whether it is a formula.
        let mut pieces: Vec<(String, bool)> = Vec::new();
        for (at, chunk) in chunks.iter().enumerate() {
            let [before, mut core, after] = peeled(chunk);
            let next =
                if after.is_empty() { chunks.get(at + 1).copied().unwrap_or_default() } else { "" };
            core = halved(core)
                .filter(|half| self.is_doubled && self.is_formula(half, ""))
                .unwrap_or(core);
            let follows_formula =
                pieces.iter().rev().nth(1).is_some_and(|(_, is_formula)| *is_formula)
                    && pieces.last().is_some_and(|it| it.0 == " ");
            let is_operator = follows_formula
                && ["+", "-", "−", "*", "/"].contains(&core)
                && self.is_formula(peeled(next)[1], "");
            let is_formula = is_operator || self.is_formula(core, next);
            let is_sign = |own: char| OPERATORS.contains(own) || own == '-';
            let goes_on = follows_formula
                && is_formula
                && (is_operator
                    || core.starts_with(|it| OPERATORS.contains(it))
                    || pieces[pieces.len() - 2].0.ends_with(is_sign));
            if goes_on {
                pieces.pop();
                pieces
                    .last_mut()
                    .into_iter()
                    .for_each(|(text, _)| *text += &format!(" {before}{core}"));
            } else {
                pieces.push((before.to_owned(), false));
                let is_letter = !is_formula
                    && core.len() == 1
                    && !core.starts_with(char::is_alphanumeric)
                    && core != "-"
                    && chunks.len() > 1;
                pieces.push((
                    if is_letter { format!("`{core}`") } else { core.to_owned() },
                    is_formula,
                ));
            }
            pieces.push((format!("{after} "), false));
        }
        let piece = |(text, is_formula): (String, bool)| {
            if is_formula { format!("${}$", self.tex(&text)) } else { text }
        };
        pieces.into_iter().map(piece).collect::<String>().trim_end().to_owned()
    }

    fn tex(&mut self, formula: &str) -> String {
        let (all, mut tex) = (words(formula), String::new());
        let mut rest = &all[..];
        while let Some((word, after)) = rest.split_first() {
            let script = [(RAISED, "0123456789-", '^'), (LOWERED, "0123456789ijknm+-", '_')]
                .into_iter()
                .find(|it| it.0.contains(word));
            let (own, used) = match script {
                Some((marks, plain, sign)) => {
                    let places = rest
                        .iter()
                        .map_while(|mark| marks.chars().position(|it| mark.starts_with(it)));
                    let script: String = places.filter_map(|at| plain.chars().nth(at)).collect();
                    (format!("{sign}{{{script}}}"), script.len())
                }
                None if *word == "[" && tex.ends_with(char::is_alphabetic) => ("_{".to_owned(), 1),
                None if *word == "]" && tex.contains("_{") => {
                    if after.first() == Some(&"[") {
                        (",".to_owned(), 2)
                    } else {
                        ("}".to_owned(), 1)
                    }
                }
                None if "{}".contains(word) && !formula.contains(['^', '_']) => {
                    (format!("\\{word}"), 1)
                }
                None => self
                    .power(rest, &tex)
                    .or_else(|| self.element(rest, &all))
                    .unwrap_or(((*word).to_owned(), 1)),
            };
            tex += &own;
            rest = &rest[used..];
        }
        tex
    }

    /// `105` as `10^5`, with how many words that takes.
    fn power(&mut self, words: &[&str], before: &str) -> Option<(String, usize)> {
        (self.lacks_exponents && !before.ends_with(['.', ','])).then_some(())?;
        let (base, exponent, used) = match words {
            ["10", "−", digits, ..] if before.is_empty() => ("10", format!("-{digits}"), 3),
            [number, ..] if POWERS_OF_TWO.contains(number) && !before.is_empty() => {
                ("2", number[1..].to_owned(), 1)
            }
            [number, ..] => {
                let exponent = number.strip_prefix("10").filter(|it| !it.starts_with('0'))?;
                (2..=18).contains(&exponent.parse::<u8>().ok()?).then_some((
                    "10",
                    exponent.to_owned(),
                    1,
                ))?
            }
            [] => return None,
        };
        let both = [words[..used].concat(), format!("{base}^{exponent}")];
        if !self.restored.contains(&both) {
            self.restored.push(both);
        }
        Some((format!("{base}^{{{exponent}}}"), used))
    }

    /// `ai` as `a_i`, and `ai,j` as `a_{i,j}`, with how many words that takes.
    fn element(&self, words: &[&str], all: &[&str]) -> Option<(String, usize)> {
        let word = *words
            .first()
            .filter(|word| self.lacks_subscripts && !["min", "max"].contains(word))?;
        let list = self.lists.iter().rfind(|list| {
            word.len() > list.len() && word.len() <= list.len() + 2 && word.starts_with(*list)
        });
        let (name, index) = indexed(word)
            .filter(|it| list.is_none_or(|list| list == it.0))
            .or(list.map(|list| word.split_at(list.len())))?;
        let is_run = all.contains(&"…") || all.contains(&"⋯") || all.contains(&".");
        let is_small = |own: &str| own.len() == 1 && own.starts_with(char::is_alphanumeric);
        let more = match words[1..] {
            [",", "j", ..] => 2,
            [",", column, ..] if is_run && is_small(column) => 2,
            ["+" | "−" | "-", "1", ..]
                if is_run && words.len() == 3
                    || all.iter().filter(|it| **it == word).count() > 1 =>
            {
                2
            }
            _ => 0,
        };
        Some((format!("{name}_{{{index}{}}}", words[1..=more].concat()), 1 + more))
    }
}
