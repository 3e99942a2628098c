//! Syntax errors, told as the Python or C++ that the writer probably meant.

use starlark_syntax::lexer::Token;

use super::bytes;
use super::tokens::{Word, closes, ends_a_value, opens};
use crate::problem::rules::hints;
use crate::text::{Diagnostic, clip};

/// What is wrong, and the likely fix.
type Lesson = (&'static str, &'static str);

pub fn explain(error: &starlark::Error, source: &str, words: &[Word]) -> Diagnostic {
    let mut span = error.span().map_or(0..0, |place| bytes(place.span));
    let message = error.without_diagnostic().to_string();
    let message = message.trim_start_matches("Parse error: ");
    let rest = &source[source.floor_char_boundary(span.start)..];
    let (read, unread) = words.split_at(words.partition_point(|word| word.span.start < span.start));
    let bracket = open_bracket(read);
    let after = source.get(span.end..).unwrap_or_default().trim_start();
    // The lexer puts a tab in an indentation at the end of the line before.
    if let Some(tab) = rest.find('\t').filter(|_| message.contains("tabs are not")) {
        span = source.len() - rest.len() + tab..source.len() - rest.len() + tab + 1;
    }
    let lesson = (message.contains("trailing comma") && after.starts_with('*'))
        .then_some(UNPACKING)
        .or_else(|| by_target(message, source.get(span.clone())?))
        .or_else(|| by_message(message))
        .or_else(|| by_keyword(rest))
        .or_else(|| by_token(read, unread.first(), bracket))
        .or_else(|| by_text(source[..source.len() - rest.len()].chars().next_back(), rest));
    if let Some((what, fix)) = lesson {
        return Diagnostic::new(what, span).help(fix);
    }
    if let Some(bracket) = bracket.filter(|_| open_bracket(words).is_some()) {
        span = bracket.span.clone();
        return Diagnostic::new("this bracket is never closed", span)
            .help("add its closing bracket");
    }
    let diagnostic = Diagnostic::new(clip(message, 200), span);
    match unread.first().map(|word| &word.token) {
        Some(Token::Newline) if message.contains("':'") => diagnostic.help("end the line with `:`"),
        Some(Token::Indent) => diagnostic.help("line it up with the statement above"),
        _ => diagnostic,
    }
}

/// The innermost bracket that `words` leave open.
fn open_bracket(words: &[Word]) -> Option<&Word> {
    let mut open = Vec::new();
    for word in words {
        if opens(&word.token) {
            open.push(word);
        } else if closes(&word.token) {
            open.pop();
        }
    }
    open.pop()
}

const IMPORT: Lesson = (
    "Starlark has no `import`",
    "remove the line: `sum`, `gcd`, `pow`, `isqrt` and `mex` are built in, \
     and the search does its own memoising",
);
const UNPACKING: Lesson = (
    "Starlark unpacks with `*` only in a call",
    "write `first, rest = a[0], a[1:]`, or join with `+`, as in `a + [x]`",
);
const ASSIGNMENT: Lesson = (
    "only a name, an element or a tuple of those can be assigned to",
    "write one `=` a statement; in place of `a[i:j] = b`, write `a = a[:i] + b + a[j:]`",
);

fn by_target(message: &str, target: &str) -> Option<Lesson> {
    let has_a_pair = target.ends_with(']') && target.contains(',') && !target.contains(':');
    (message.contains("left-hand-side of assignment") && has_a_pair)
        .then_some(("an index is one value", hints::PAIR_KEY))
}

fn by_message(message: &str) -> Option<Lesson> {
    let lessons = [
        ("tabs are not", ("Starlark does not allow tabs", "indent with spaces")),
        ("incorrect indentation", ("this line matches no block above", "check its indentation")),
        ("`load`", IMPORT),
        ("left-hand-side of assignment", ASSIGNMENT),
        ("unparenthesized tuple", ("this tuple needs brackets", "write `(x,)`")),
        ("`...`", ("Starlark has no `...`", "write `pass`")),
    ];
    lessons.into_iter().find(|(sign, _)| message.contains(sign)).map(|(_, lesson)| lesson)
}

fn by_keyword(rest: &str) -> Option<Lesson> {
    Some(match rest.split(|c: char| !c.is_alphanumeric() && c != '_').next()? {
        "while" => (
            "Starlark has no `while`",
            "write `for _ in range(1000000):` and leave it with `if not condition: break`",
        ),
        "import" | "from" => IMPORT,
        "is" => ("Starlark has no `is`", "write `== None` or `!= None`"),
        "yield" => ("Starlark has no `yield`", "append to a list, and return the list"),
        "assert" | "raise" => (
            "Starlark has no `assert` or `raise`",
            "write `if not condition: fail(\"what went wrong\")`",
        ),
        "try" | "except" | "finally" => {
            ("Starlark has no exceptions", "test first, as in `if key in table:`")
        }
        "global" | "nonlocal" => (
            "Starlark has no `global` or `nonlocal`",
            "return the value, or keep it in a list that the outer function makes",
        ),
        "class" => ("Starlark has no classes", "use a tuple"),
        "del" => ("Starlark has no `del`", "write `items.pop(i)`"),
        "as" | "with" | "async" | "await" => {
            ("this word is reserved, and Starlark has no use for it", "choose another name")
        }
        _ => return None,
    })
}

fn by_token(read: &[Word], at: Option<&Word>, bracket: Option<&Word>) -> Option<Lesson> {
    use Token::*;
    let before = read.last().map_or(&Newline, |word| &word.token);
    let line = read.rsplit(|word| word.token == Newline).next().unwrap_or_default();
    let on_line = |token: Token| line.iter().any(|word| word.token == token);
    let bracket = bracket.map(|word| &word.token);
    Some(match (before, &at?.token, bracket) {
        (_, StarStar, _) if ends_a_value(before) => ("Starlark has no `**`", "write `pow(a, b)`"),
        (_, Comma | ClosingCurly | For, Some(OpeningCurly)) if ends_a_value(before) => {
            ("Starlark has no set literals", "write `set([1, 2])`, or `set([x for x in items])`")
        }
        (_, For, Some(OpeningRound)) => (
            "Starlark has no generator expressions",
            "add square brackets, as in `sum([x for x in items])`",
        ),
        (_, For, Some(OpeningSquare)) if on_line(Comma) && ends_a_value(before) => {
            ("a tuple needs brackets here", "write `[(x, y) for x in items]`")
        }
        (_, LessThan | LessEqual | GreaterThan | GreaterEqual | EqualEqual | BangEqual, _)
            if ends_a_value(before) =>
        {
            ("Starlark has no chained comparisons", "write `a < b and b < c`")
        }
        (_, Star | StarStar, _) if !ends_a_value(before) => UNPACKING,
        (Ampersand, Ampersand, _) | (Pipe, Pipe, _) => {
            ("Starlark has no `&&` or `||`", "write `and` or `or`")
        }
        (Plus | Minus, Newline | Semicolon, _) => {
            ("an operand is missing, and there is no `++` or `--`", "write `x += 1`")
        }
        (Else, If, _) => ("Starlark has no `else if`", "write `elif`"),
        (Dedent | Newline, Else, _) => (
            "this `else` follows no `if`",
            "line it up with its `if`; a `for` cannot have an `else`, so set a flag",
        ),
        (_, Equal, None) if on_line(If) || on_line(Elif) => {
            ("`=` assigns, and cannot be a condition", "write `==`")
        }
        (_, Equal, None) if on_line(Equal) => ASSIGNMENT,
        (Newline | Indent | Dedent, SlashSlash | Slash, _) => {
            ("this is not a comment", "start a comment with `#`")
        }
        (Int(_), Identifier(name), _) if name.starts_with('_') => {
            ("Starlark has no `_` in numbers", "write the digits alone, or `pow(10, 9)`")
        }
        (Int(_), Identifier(_), _) => ("an operator is missing", "write `2 * n`, not `2n`"),
        (_, Colon, _) if matches!(bracket, Some(FStringStart(_))) => {
            ("Starlark's f-strings take no format", "write `{x}` alone")
        }
        _ => return None,
    })
}

fn by_text(before: Option<char>, rest: &str) -> Option<Lesson> {
    Some(match rest.chars().next()? {
        '@' => (
            "Starlark has no decorators",
            "remove the line: `outcome`, `grundy` and `score` are memoised already",
        ),
        ':' if rest.starts_with(":=") => ("Starlark has no `:=`", "assign on a line of its own"),
        '=' if before == Some('*') => ("Starlark has no `**=`", "write `a = pow(a, b)`"),
        '!' if !rest.starts_with("!=") => ("Starlark has no `!`", "write `not`"),
        '?' => ("Starlark has no `?:`", "write `a if condition else b`"),
        c if !c.is_ascii() => (
            "this character is not ASCII, and may have been pasted",
            "retype it: `<=` for ≤, `*` for ×, `-` for −, plain quotes and plain spaces",
        ),
        _ => return None,
    })
}
