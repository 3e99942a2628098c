//! A paragraph as sentences, and a sentence as words, marks, formulas and quoted text.

use super::formula::{Atom, atoms, is_relation, plain, symbols};
use super::notation::normalised;

pub(super) const ORDINALS: [&str; 9] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
/// What starts a second wording of what was just said.
const RESTATEMENTS: [&str; 7] =
    ["in other words", "that is,", "that is:", "i.e.", "i. e.", "formally,", "more formally,"];
/// A full stop after one of these ends no sentence.
const ABBREVIATIONS: [&str; 8] = ["e.g", "e. g", "i.e", "i. e", " e", " i", "(i", "(e"];
/// The most characters between two quotation marks that are taken to belong together.
const LONGEST_QUOTE: usize = 60;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Token {
    /// In lower case.
    Word(String),
    /// Any dash between words is `—`.
    Mark(char),
    Math(Vec<Atom>),
    Quoted(String),
    /// A formula such as `1 ≤ i ≤ n` or `i ≠ j`, which only says what an index runs over.
    Range,
}

#[derive(Debug, Clone)]
pub struct Sentence {
    /// With each formula between `$`, and code between backticks.
    pub text: String,
    pub tokens: Vec<Token>,
    /// Whether it says again what the sentence before it said.
    pub restates: bool,
}

impl Token {
    pub fn numeral(number: usize) -> Token {
        Token::Math(vec![Atom::Number(number.to_string())])
    }

    /// The text of a quotation or a formula.
    pub fn literal(&self) -> String {
        if let Token::Quoted(text) = self { text.clone() } else { plain(self.atoms()) }
    }

    pub fn is(&self, word: &str) -> bool {
        matches!(self, Token::Word(own) if own == word)
    }

    pub fn is_any(&self, words: &str) -> bool {
        matches!(self, Token::Word(own) if words.split_whitespace().any(|word| word == own))
    }

    /// Nothing, unless it is a formula.
    pub fn atoms(&self) -> &[Atom] {
        if let Token::Math(atoms) = self { atoms } else { &[] }
    }

    pub fn is_relation(&self) -> bool {
        self.atoms().iter().any(is_relation)
    }
}

impl Sentence {
    pub fn has(&self, words: &str) -> bool {
        self.tokens.iter().any(|token| token.is_any(words))
    }

    /// Those of the usual index letters that it has in subscripts.
    pub fn index_letters(&self) -> String {
        let all = self.tokens.iter().flat_map(|token| symbols(token.atoms()));
        all.flat_map(|(_, subscript)| symbols(subscript))
            .map(|(letter, _)| letter)
            .filter(|it| "ijk".contains(it))
            .collect()
    }

    /// As a person would type it.
    pub fn shown(&self) -> String {
        let signs = [
            ("\\leq", "≤"),
            ("\\le ", "≤ "),
            ("\\geq", "≥"),
            ("\\ge ", "≥ "),
            ("\\neq", "≠"),
            ("\\ne ", "≠ "),
            ("\\lt", "<"),
            ("\\dotsb", "…"),
            ("\\ldots", "…"),
            ("\\cdots", "…"),
            ("\\dots", "…"),
            ("\\times", "×"),
            ("\\cdot", "⋅"),
            ("\\,", " "),
            ("$", ""),
        ];
        let text =
            signs.iter().fold(self.text.clone(), |text, (tex, sign)| text.replace(tex, sign));
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

/// The formula, code or quotation that starts here: what is in it, and its whole length.
fn enclosed(text: &str, follows_letter: bool) -> Option<(&str, usize)> {
    let opening = text.chars().next()?;
    let closing = match opening {
        '$' | '`' | '"' => opening,
        '\'' if !follows_letter => opening,
        '“' => '”',
        '‘' => '’',
        '«' => '»',
        _ => return None,
    };
    let rest = &text[opening.len_utf8()..];
    let most = if "$`".contains(opening) { usize::MAX } else { LONGEST_QUOTE };
    let (length, _) = rest.char_indices().take(most).skip(1).find(|(_, own)| *own == closing)?;
    Some((&rest[..length], length + opening.len_utf8() + closing.len_utf8()))
}

fn ends_with_letter(text: &str) -> bool {
    text.ends_with(|last: char| last.is_alphanumeric() || "$`".contains(last))
}

pub fn sentences(paragraph: &str) -> Vec<Sentence> {
    let (mut starts, mut at, mut depth) = (vec![0], 0, 0);
    let restates = |text: &str| {
        let start = text.trim_start_matches([' ', '(']).chars().take(16).collect::<String>();
        RESTATEMENTS.iter().any(|words| start.to_lowercase().starts_with(words))
    };
    while let Some(first) = paragraph[at..].chars().next() {
        let (before, rest) = paragraph.split_at(at);
        at +=
            enclosed(rest, ends_with_letter(before)).map_or(first.len_utf8(), |(_, length)| length);
        let is_stop = first == '。'
            || rest.starts_with(". ")
                && !before.ends_with('.')
                && !ABBREVIATIONS.iter().any(|it| before.ends_with(it));
        depth += i32::from(first == '(') - i32::from(first == ')');
        if is_stop || first == ',' && depth == 0 && restates(&paragraph[at..]) {
            starts.push(at);
        }
    }
    starts.push(paragraph.len());
    let texts = starts.windows(2).map(|ends| paragraph[ends[0]..ends[1]].trim());
    let sentence = |text: &str| Sentence {
        text: text.to_owned(),
        tokens: tokens(text),
        restates: restates(text),
    };
    texts.filter(|text| !text.is_empty()).map(sentence).collect()
}

fn tokens(text: &str) -> Vec<Token> {
    let (mut all, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let (before, rest) = text.split_at(at);
        let run =
            |belongs: &dyn Fn(char) -> bool| rest.find(|own| !belongs(own)).unwrap_or(rest.len());
        let awaits_value = before.ends_with('$')
            && all.last().is_some_and(|it: &Token| it.atoms().last() == Some(&Atom::Sign("==")));
        let (token, length) = if awaits_value
            && !first.is_whitespace()
            && !"$`\"'".contains(first)
            && !first.is_ascii_digit()
        {
            // A letter that has lost the marks around it.
            (Some(Token::Quoted(first.into())), first.len_utf8())
        } else if let Some((inside, length)) = enclosed(rest, ends_with_letter(before)) {
            let quoted = || Token::Quoted(unwrapped(inside).to_owned());
            (Some(if first == '$' { Token::Math(atoms(inside)) } else { quoted() }), length)
        } else if first.is_ascii_digit() || rest.starts_with("..") || "≤≦<≥>≠=…".contains(first)
        {
            let length = run(&|own| own.is_ascii_digit() || own == '.' || own == first);
            (Some(Token::Math(atoms(&rest[..length]))), length)
        } else if first.is_alphabetic() {
            let word = &rest[..run(&|own| own.is_alphabetic() || "-'’".contains(own))];
            let word = word.trim_end_matches(['-', '\'', '’']);
            (Some(Token::Word(word.to_lowercase().replace('’', "'"))), word.len())
        } else {
            let is_dash = "—–".contains(first) || before.ends_with(' ') && rest.starts_with("- ");
            let is_mark = !first.is_whitespace() && !"-'’".contains(first);
            (
                if is_dash {
                    Some(Token::Mark('—'))
                } else {
                    is_mark.then_some(Token::Mark(first))
                },
                first.len_utf8(),
            )
        };
        at += length;
        token.into_iter().for_each(|token| add(&mut all, token));
    }
    all.into_iter()
        .flat_map(|token| {
            if let Token::Math(atoms) = token { clauses(normalised(atoms)) } else { vec![token] }
        })
        .collect()
}

/// Code within quotation marks, or the other way round, is quoted once.
fn unwrapped(text: &str) -> &str {
    match enclosed(text, false) {
        Some((inside, length)) if length == text.len() => unwrapped(inside),
        _ => text,
    }
}

/// Joins what was written as several formulas, and makes one word of `$i$-th`.
fn add(tokens: &mut Vec<Token>, token: Token) {
    let is_group = |atoms: &[Atom]| match atoms {
        [Atom::Number(digits), ..] => digits.len() == 3 && digits.starts_with('0'),
        _ => false,
    };
    match (&mut tokens[..], token) {
        ([.., last @ Token::Math(_)], Token::Word(ending))
            if ["th", "st", "nd", "rd"].contains(&&*ending) =>
        {
            let ordinal = plain(last.atoms())
                .parse()
                .ok()
                .and_then(|n: usize| ORDINALS.get(n.checked_sub(1)?));
            *last = Token::Word((*ordinal.unwrap_or(&"i-th")).to_owned());
        }
        ([.., Token::Math(_) | Token::Quoted(_)], Token::Word(plural)) if plural == "s" => {}
        ([.., Token::Math(left)], Token::Quoted(text)) if left.last().is_some_and(is_relation) => {
            left.push(Atom::Quoted(text));
        }
        (
            [.., Token::Math(left)] | [.., Token::Math(left), Token::Mark(',')],
            Token::Math(right),
        ) if is_group(&right) && matches!(left.last(), Some(Atom::Number(_))) => {
            if let Some(Atom::Number(digits)) = left.last_mut() {
                *digits += &plain(&right[..1]);
            }
            left.extend_from_slice(&right[1..]);
            tokens.pop_if(|last| *last == Token::Mark(','));
        }
        ([.., Token::Math(left)], Token::Math(right))
            if left
                .last()
                .into_iter()
                .chain(right.first())
                .any(|atom| is_relation(atom) || matches!(atom, Atom::Sign("..." | ","))) =>
        {
            left.extend(right);
        }
        // In "for each i, a_i is" the comma ends a clause.
        ([.., before, Token::Math(_), Token::Mark(',')], token)
            if before.is_any("each every any all")
                && !token.is_relation()
                && token.atoms().len() == 1
                && !plain(token.atoms()).chars().all(char::is_alphabetic) =>
        {
            tokens.push(token)
        }
        (
            [.., Token::Math(left)] | [.., Token::Math(left), Token::Mark(',')],
            Token::Word(word),
        ) if word == "and"
            && matches!(
                left[..],
                [.., Atom::Sign("...")] | [.., Atom::Sign("..."), Atom::Sign(",")]
            )
            && left.len() > 2 => {}
        ([.., Token::Math(left), Token::Mark(',')], Token::Math(right))
            if is_listing(left) && is_listing(&right) =>
        {
            left.push(Atom::Sign(","));
            left.extend(right);
            tokens.pop();
        }
        (_, Token::Math(atoms)) if matches!(&atoms[..], [Atom::Quoted(_)]) => {
            tokens.push(Token::Quoted(plain(&atoms)))
        }
        (_, token) => tokens.push(token),
    }
}

fn is_listing(atoms: &[Atom]) -> bool {
    atoms.iter().all(|atom| matches!(atom, Atom::Symbol(..) | Atom::Sign("," | "...")))
}

/// One formula may hold several comparisons, words between them, and remarks in brackets.
fn clauses(atoms: Vec<Atom>) -> Vec<Token> {
    let (mut tokens, mut clause) = (Vec::new(), Vec::new());
    for (at, atom) in atoms.iter().enumerate() {
        let between = match atom {
            Atom::Brackets('(', inner) if inner.iter().any(is_relation) => {
                [vec![Token::Mark('(')], clauses(inner.clone()), vec![Token::Mark(')')]].concat()
            }
            Atom::Symbol(word, _) if ["or", "and", "if", "for"].contains(&&**word) => {
                vec![Token::Word(word.clone())]
            }
            Atom::Sign(arrow @ ("=>" | "->"))
                if *arrow == "=>" || clause.iter().any(is_relation) =>
            {
                tokens.push(Token::Word("if".to_owned()));
                vec![Token::Word("then".to_owned())]
            }
            Atom::Sign(";") => vec![Token::Mark(',')],
            Atom::Sign(",") if starts_anew(&clause, &atoms[at + 1..]) => vec![Token::Mark(',')],
            _ => {
                clause.push(atom.clone());
                continue;
            }
        };
        tokens.extend((!clause.is_empty()).then(|| Token::Math(std::mem::take(&mut clause))));
        tokens.extend(between);
    }
    tokens.extend((!clause.is_empty()).then_some(Token::Math(clause)));
    tokens
}

/// Whether a comma parts two comparisons, as in `1 ≤ u, v ≤ n, u ≠ v` the second does.
fn starts_anew(before: &[Atom], after: &[Atom]) -> bool {
    let Some(relation) = after.iter().position(is_relation) else { return after.is_empty() };
    let Some(last) = before.iter().rposition(is_relation) else { return false };
    let is_constant = |atoms: &[Atom]| symbols(atoms).is_empty();
    let (ending, start) = (&before[last + 1..], super::split(&after[..relation], ",")[0]);
    let is_equation = |atom: &Atom| matches!(atom, Atom::Sign("==" | "!=" | "in"));
    let is_chain = |atoms: &[Atom]| atoms.iter().filter(|atom| is_relation(atom)).count() > 1;
    is_constant(ending)
        || is_constant(start)
        || is_equation(&before[last])
        || is_equation(&after[relation])
        || before
            .split(|atom| is_relation(atom) || *atom == Atom::Sign(","))
            .any(|term| term == start)
        || is_chain(before) && is_chain(super::split(after, ",")[0])
}
