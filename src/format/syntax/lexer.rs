//! Tokens, including what comes along when a bound is pasted from a statement.

use std::ops::Range;

use crate::text::{Diagnostic, clip};

/// The most tokens on one line of a format, or in one constraint.
const MAX_TOKENS: usize = 256;
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const SUBSCRIPTS: &str = "ᵢⱼₖₙₘ₊₋₀₁₂₃₄₅₆₇₈₉";
/// What each of those stands for.
const SUBSCRIPTED: &str = "ijknm+-0123456789";
/// The most digits that a number may have after its point.
const MAX_DECIMALS: i64 = 18;

/// Spellings and what they mean, longest first. An empty meaning is dropped.
#[rustfmt::skip]
const SYMBOLS: &[(&str, &str)] = &[
    ("\\cdots", "..."), ("\\ldots", "..."), ("\\dots", "..."), ("...", "..."), ("…", "..."),
    ("⋯", "..."), ("\\leqslant", "<="), ("\\geqslant", ">="), ("\\times", "*"), ("\\cdot", "*"), ("\\left", ""),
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
    /// `digits` / 10^`decimals`.
    Number {
        digits: i128,
        decimals: u32,
    },
    Name(String),
    Quoted(String),
    Symbol(&'static str),
    End,
}

pub type Spanned = (Token, Range<usize>);

/// Splits `source[line]`, up to a `#` outside quotes. The last token is `End`.
///
/// Where the format `has_e` as a number, `2e-1` is twice that, less one.
pub fn tokens(source: &str, line: Range<usize>, has_e: bool) -> Result<Vec<Spanned>, Diagnostic> {
    let mut found: Vec<Spanned> = Vec::new();
    let mut at = line.start;
    while let Some(first) = source[at..line.end].chars().next().filter(|first| *first != '#') {
        let rest = &source[at..line.end];
        let run = |keep: &dyn Fn(char) -> bool| rest.find(|c| !keep(c)).unwrap_or(rest.len());
        let (token, length) = if first.is_whitespace() || matches!(first, '\u{200B}' | '\u{2061}') {
            (None, first.len_utf8())
        } else if first.is_ascii_digit() {
            let (token, length) = number(rest, has_e)
                .map_err(|(message, length)| Diagnostic::new(message, at..at + length))?;
            (Some(token), length)
        } else if SUPERSCRIPTS.contains(first) || first == '⁻' {
            let length = run(&|c| SUPERSCRIPTS.contains(c) || c == '⁻');
            let digits =
                rest[..length].chars().filter_map(|c| SUPERSCRIPTS.chars().position(|d| d == c));
            let value = digits.fold(0, |value, digit| (value * 10 + digit as i128).min(1000));
            found.push((Token::Symbol("^"), at..at));
            found.extend((first == '⁻').then_some((Token::Symbol("-"), at..at)));
            (Some(Token::Number { digits: value, decimals: 0 }), length)
        } else if first.is_ascii_alphabetic() || first == '_' {
            let plain = run(&|c| c.is_ascii_alphanumeric() || c == '_');
            let (name, after) = rest.split_at(plain);
            let subscript =
                &after[..after.find(|c| !SUBSCRIPTS.contains(c)).unwrap_or(after.len())];
            let length = plain + subscript.len();
            let mut parts = subscripted(name, subscript);
            let last = parts.pop();
            found.extend(parts.into_iter().map(|part| (part, at..at + length)));
            (last, length)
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
                '&' => "write `and`",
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

/// `aᵢ` is `a_i`, and `aᵢ₊₁` is `a[i+1]`.
fn subscripted(name: &str, subscript: &str) -> Vec<Token> {
    let plain = |c| SUBSCRIPTED.chars().nth(SUBSCRIPTS.chars().position(|known| known == c)?);
    let text: String = subscript.chars().filter_map(plain).collect();
    match text.as_str() {
        // `ₖ` is an index letter even beside a value named k, so it stays as it is.
        "" | "k" => vec![Token::Name(format!("{name}{subscript}"))],
        _ if !text.contains(['+', '-']) => vec![Token::Name(format!("{name}_{text}"))],
        _ => {
            let inside = tokens(&text, 0..text.len(), false).unwrap_or_default();
            let inside = inside.into_iter().map(|(token, _)| token).filter(|it| *it != Token::End);
            let opening = [Token::Name(name.to_owned()), Token::Symbol("[")];
            opening.into_iter().chain(inside).chain([Token::Symbol("]")]).collect()
        }
    }
}

/// Reads `200000`, `200,000`, `200 000`, `2e5`, `0.25` or `1e-6`, and says how long it was.
fn number(text: &str, has_e: bool) -> Result<(Token, usize), (String, usize)> {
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
    let mut digits: String = text[..end].chars().filter(char::is_ascii_digit).collect();
    if text[end..].starts_with(['e', 'E']) {
        let is_negative = !has_e && text[end + 1..].starts_with('-');
        let start = end + 1 + usize::from(is_negative || text[end + 1..].starts_with('+'));
        if digits_at(start) > 0 {
            end = start + digits_at(start);
            let size = text[start..end].parse::<i64>().unwrap_or(i64::MAX).min(1000);
            exponent += if is_negative { -size } else { size };
        }
    }
    while exponent < 0 && digits.ends_with('0') {
        digits.pop();
        exponent = if digits.is_empty() { 0 } else { exponent + 1 };
    }
    let shown = clip(&text[..end], 30);
    if exponent < -MAX_DECIMALS {
        return Err((format!("`{shown}` has more than the limit of {MAX_DECIMALS} decimals"), end));
    }
    let scale = 10_i128.checked_pow(exponent.max(0) as u32);
    let value = format!("0{digits}").parse::<i128>().ok().zip(scale);
    match value.and_then(|(digits, scale)| digits.checked_mul(scale)) {
        Some(digits) if digits <= 10_i128.pow(36) => {
            Ok((Token::Number { digits, decimals: (-exponent).max(0) as u32 }, end))
        }
        _ => Err((format!("`{shown}` is larger than the limit of 10^36"), end)),
    }
}
