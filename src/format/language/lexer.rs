//! Tokens, including what comes along when a bound is pasted from a statement.

use std::ops::Range;

use crate::text::{Diagnostic, clip};

/// The most tokens on one line of a format, or in one constraint.
const MAX_TOKENS: usize = 256;
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const SUBSCRIPTS: &str = "ᵢⱼₖ";

/// Spellings and what they mean, longest first. An empty meaning is dropped.
#[rustfmt::skip]
const SYMBOLS: &[(&str, &str)] = &[
    ("\\leqslant", "<="), ("\\geqslant", ">="), ("\\times", "*"), ("\\cdot", "*"), ("\\left", ""),
    ("\\right", ""), ("\\leq", "<="), ("\\geq", ">="), ("\\neq", "!="), ("\\le", "<="),
    ("\\ge", ">="), ("\\ne", "!="), ("\\lt", "<"), ("\\gt", ">"), ("\\,", ""), ("$", ""),
    ("<=", "<="), (">=", ">="), ("==", "=="), ("!=", "!="), ("**", "^"), ("//", "/"), ("..", ".."),
    ("≤", "<="), ("⩽", "<="), ("≦", "<="), ("≥", ">="), ("⩾", ">="), ("≧", ">="), ("≠", "!="),
    ("×", "*"), ("⋅", "*"), ("·", "*"), ("∙", "*"), ("∗", "*"), ("−", "-"), ("–", "-"), ("∣", "|"),
    ("{", "("), ("}", ")"), (";", ","), ("<", "<"), (">", ">"), ("=", "="), ("+", "+"), ("-", "-"),
    ("*", "*"), ("/", "/"), ("%", "%"), ("^", "^"), ("(", "("), (")", ")"), ("[", "["), ("]", "]"),
    (",", ","), (":", ":"), ("|", "|"),
];

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Token {
    Number(i128),
    Name(String),
    Quoted(String),
    Symbol(&'static str),
    End,
}

pub type Spanned = (Token, Range<usize>);

/// Splits `source[line]`, up to a `#` outside quotes. The last token is `End`.
pub fn tokens(source: &str, line: Range<usize>) -> Result<Vec<Spanned>, Diagnostic> {
    let mut found: Vec<Spanned> = Vec::new();
    let mut at = line.start;
    while let Some(first) = source[at..line.end].chars().next().filter(|first| *first != '#') {
        let rest = &source[at..line.end];
        let run = |keep: &dyn Fn(char) -> bool| rest.find(|c| !keep(c)).unwrap_or(rest.len());
        let (token, length) = if first.is_whitespace() || matches!(first, '\u{200B}' | '\u{2061}') {
            (None, first.len_utf8())
        } else if first.is_ascii_digit() {
            let (value, length) = number(rest)
                .map_err(|(message, length)| Diagnostic::new(message, at..at + length))?;
            (Some(Token::Number(value)), length)
        } else if SUPERSCRIPTS.contains(first) {
            let length = run(&|c| SUPERSCRIPTS.contains(c));
            let digits =
                rest[..length].chars().filter_map(|c| SUPERSCRIPTS.chars().position(|d| d == c));
            let value = digits.fold(0, |value, digit| (value * 10 + digit as i128).min(1000));
            found.push((Token::Symbol("^"), at..at));
            (Some(Token::Number(value)), length)
        } else if first.is_ascii_alphabetic() || first == '_' {
            let length = run(&|c| c.is_ascii_alphanumeric() || c == '_' || SUBSCRIPTS.contains(c));
            let name = rest[..length].replace(|c| SUBSCRIPTS.contains(c), "_i");
            (Some(Token::Name(name)), length)
        } else if first == '"' || first == '\'' {
            let Some(length) = rest[1..].find(first) else {
                return Err(Diagnostic::new("this quote is never closed", at..at + 1));
            };
            (Some(Token::Quoted(rest[1..=length].to_owned())), length + 2)
        } else if let Some((spelling, meaning)) = SYMBOLS.iter().find(|(s, _)| rest.starts_with(s))
        {
            ((!meaning.is_empty()).then_some(Token::Symbol(meaning)), spelling.len())
        } else {
            let help = match first {
                '∑' | 'Σ' => "write `sum(n)`",
                '…' => "a bound on a list holds for each element: write `1 <= a <= 10`",
                _ => "expressions have + - * / % ^, brackets, min and max",
            };
            let span = at..at + first.len_utf8();
            return Err(Diagnostic::new(format!("`{first}` means nothing here"), span).help(help));
        };
        found.extend(token.map(|token| (token, at..at + length)));
        if found.len() > MAX_TOKENS {
            let message = format!("this is longer than the limit of {MAX_TOKENS} tokens");
            return Err(Diagnostic::new(message, at..at + length).help("split it in two"));
        }
        at += length;
    }
    let end = found.last().map_or(line.start, |(_, span)| span.end);
    found.push((Token::End, end..end));
    Ok(found)
}

/// Reads `200000`, `200,000`, `200 000`, `2e5` or `2.5e5`, and says how long it was.
fn number(text: &str) -> Result<(i128, usize), (String, usize)> {
    let digits_at = |at: usize| text[at..].bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits_at(0);
    let groups = end <= 3;
    let group_after = |end: usize| {
        let mut marks = [",", "_", "'", " ", "\u{A0}", "\u{2009}", "\u{202F}", "\\,"].into_iter();
        let mark = marks.find(|mark| text[end..].starts_with(mark))?;
        let start = end + mark.len();
        // `min(5,100)` has two arguments; a group that starts with a zero cannot be one.
        let clear = mark != "," || text[start..].starts_with('0');
        (groups && clear && digits_at(start) == 3).then_some(start + 3)
    };
    while let Some(next) = group_after(end) {
        end = next;
    }
    let mut exponent = 0;
    if text[end..].starts_with('.') && digits_at(end + 1) > 0 {
        exponent = -(digits_at(end + 1) as i64);
        end += 1 + digits_at(end + 1);
    }
    let digits: String = text[..end].chars().filter(char::is_ascii_digit).collect();
    if text[end..].starts_with(['e', 'E']) {
        let start = end + 1 + usize::from(text[end + 1..].starts_with('+'));
        if digits_at(start) > 0 {
            end = start + digits_at(start);
            exponent += text[start..end].parse::<i64>().unwrap_or(i64::MAX).min(1000);
        }
    }
    let shown = clip(&text[..end], 30);
    let Ok(exponent) = u32::try_from(exponent) else {
        return Err((format!("`{shown}` is not an integer; write a bound such as 25*10^4"), end));
    };
    let value = || digits.parse::<i128>().ok()?.checked_mul(10_i128.checked_pow(exponent)?);
    match value().filter(|value| *value <= 10_i128.pow(36)) {
        Some(value) => Ok((value, end)),
        None => Err((format!("`{shown}` is larger than the limit of 10^36"), end)),
    }
}
