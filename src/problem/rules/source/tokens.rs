//! Checks on the tokens alone: limits that keep the parser's stack small, and `10^9`.

use std::ops::Range;

use starlark::codemap::CodeMap;
use starlark_syntax::lexer::{Lexer, Token};

use super::DIALECT;
use crate::text::{Diagnostic, clip};

const MOST_NESTING: usize = 100;
const MOST_OPERATORS: usize = 1000;
const MOST_ELIFS: usize = 1000;

pub struct Word {
    pub token: Token,
    pub span: Range<usize>,
}

/// The tokens as far as the parser can get, without comments.
pub fn read(source: &str) -> Vec<Word> {
    Lexer::new(source, &DIALECT, CodeMap::new(String::new(), source.to_owned()))
        .map_while(Result::ok)
        .filter(|(_, token, _)| !matches!(token, Token::Comment(_)))
        .map(|(start, token, end)| Word { token, span: start..end })
        .collect()
}

pub fn opens(token: &Token) -> bool {
    use Token::*;
    matches!(token, OpeningRound | OpeningSquare | OpeningCurly | FStringStart(_))
}

pub fn closes(token: &Token) -> bool {
    use Token::*;
    matches!(token, ClosingRound | ClosingSquare | ClosingCurly | FStringEnd)
}

pub fn ends_a_value(token: &Token) -> bool {
    use Token::*;
    closes(token) || matches!(token, Identifier(_) | Int(_) | Float(_) | String(_) | Bytes(_))
}

/// Whether `token` can put the syntax tree one level deeper without a bracket that stays open.
/// The pieces of a literal table, such as `[(1, -2), {3: 4}]`, do not.
fn chains(before: &Token, token: &Token) -> bool {
    match token {
        Token::Comma | Token::Colon => false,
        Token::Minus => !opens(before) && !matches!(before, Token::Comma | Token::Colon),
        _ if opens(token) => ends_a_value(before),
        _ => !ends_a_value(token),
    }
}

pub fn check_limits(words: &[Word]) -> Result<(), Diagnostic> {
    let (mut nesting, mut operators, mut elifs) = (0_usize, 0, 0);
    let mut before = &Token::Newline;
    for Word { token, span } in words {
        match token {
            Token::Newline => operators = 0,
            Token::Elif => elifs += 1,
            Token::Indent => nesting += 1,
            Token::Dedent => nesting = nesting.saturating_sub(1),
            _ => {
                operators += usize::from(chains(before, token));
                nesting += usize::from(opens(token));
                nesting = nesting.saturating_sub(usize::from(closes(token)));
            }
        }
        before = token;
        let excess = if nesting > MOST_NESTING {
            format!("brackets and blocks nest deeper than the limit of {MOST_NESTING}")
        } else if operators > MOST_OPERATORS {
            format!("this statement has more than the limit of {MOST_OPERATORS} operators")
        } else if elifs > MOST_ELIFS {
            format!("this file has more than the limit of {MOST_ELIFS} `elif` branches")
        } else {
            continue;
        };
        return Err(Diagnostic::new(excess, span.clone())
            .help("split it into steps, or use a loop or a table"));
    }
    Ok(())
}

/// Refuses `10^9` and `2^31`, and warns of `10^k` and `2^k`, which may be honest.
pub fn check_carets(source: &str, words: &[Word]) -> Result<Vec<Diagnostic>, Diagnostic> {
    let mut warnings = Vec::new();
    for [before, base, caret, exponent] in words.array_windows() {
        let text = |word: &Word| source.get(word.span.clone()).unwrap_or_default();
        let in_a_chain_of_xors = before.token == Token::Caret;
        if caret.token != Token::Caret || !matches!(text(base), "2" | "10") || in_a_chain_of_xors {
            continue;
        }
        let power = match exponent.token {
            Token::Int(_) | Token::Identifier(_) => clip(text(exponent), 20),
            _ => "k".into(),
        };
        let slip =
            Diagnostic::new("`^` is xor here, not a power", base.span.start..exponent.span.end)
                .help(format!(
                    "write `pow({0}, {power})`; if xor is meant, write `({0}) ^ {power}`",
                    text(base)
                ));
        match exponent.token {
            Token::Int(_) => return Err(slip),
            _ => warnings.push(slip),
        }
    }
    Ok(warnings)
}
