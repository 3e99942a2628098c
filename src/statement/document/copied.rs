//! Text that was copied from a browser, where each formula may stand twice.
//!
//! One copy is the page's hidden MathML, with a line for each symbol. KaTeX puts it before the
//! formula as it is seen, and MathJax after.

/// The most symbols in a formula.
const MOST_SYMBOLS: usize = 120;
/// How KaTeX's visible copy starts what is raised or lowered, and how it ends each.
const OPENING: &str = " \n";
const LOWERED: &str = "\n\u{200B}\n ";
const RAISED: &str = "\n ";

fn is_seen(own: &char) -> bool {
    !own.is_whitespace()
        && !matches!(own, '\u{200B}' | '\u{2061}'..='\u{2064}' | '\u{338}' | '\u{E000}'..='\u{F8FF}')
}

/// A mathematical italic letter as a plain one.
fn upright(own: char) -> char {
    match u32::from(own) {
        code @ 0x1D434..=0x1D44D => char::from(b'A' + (code - 0x1D434) as u8),
        code @ 0x1D44E..=0x1D467 => char::from(b'a' + (code - 0x1D44E) as u8),
        0x210E => 'h',
        _ => own,
    }
}

pub(super) fn undoubled(text: &str) -> String {
    // KaTeX draws ≠ as a slash over =.
    let slashes = [" \n\u{E020}\n =", "\n\u{E020}\n=", "\u{E020}\n=", "\u{E020}="];
    let text = slashes.iter().fold(text.to_owned(), |text, slash| text.replace(slash, "≠"));
    let text: String = text.chars().map(upright).collect();
    let (mut out, mut rest) = (String::new(), &text[..]);
    while !rest.is_empty() {
        let copies = hidden_copies(rest);
        let before_it = copies.iter().rev().find_map(|(symbols, length)| {
            let (tex, more) = visible_copy(&rest[*length..], symbols)?;
            Some((tex, length + more))
        });
        let after_it = copies.iter().rfind(|(symbols, length)| {
            let earlier = out.strip_suffix('\n').unwrap_or_default().chars().rev().filter(is_seen);
            let goes_on = rest[*length..].starts_with([' ', ')', ',', '.', ';', '-', ':']);
            goes_on && earlier.take(symbols.len()).eq(symbols.iter().rev().copied())
        });
        let mut taken = 0;
        if let Some((tex, length)) = before_it {
            // The hidden copy starts a line of its own, even within a sentence.
            if out
                .strip_suffix('\n')
                .is_some_and(|line| line.ends_with([' ', '(', '-', '{', '[', '"']))
            {
                out.pop();
            }
            out += &format!("${tex}$");
            taken = length;
        } else if let Some((_, length)) = after_it {
            taken = *length;
        }
        let end = rest[taken..].find('\n').map_or(rest.len(), |at| taken + at + 1);
        out += &rest[taken..end];
        rest = &rest[end..];
    }
    out
}

/// Each run of lines from here that may be a hidden copy: its characters, and its length in bytes.
fn hidden_copies(text: &str) -> Vec<(Vec<char>, usize)> {
    let (mut all, mut symbols, mut length) = (Vec::new(), Vec::new(), 0);
    for line in text.split_inclusive('\n').take(MOST_SYMBOLS) {
        let is_symbol = line.len() > 1
            && line.len() <= 24
            && line.ends_with('\n')
            && !line.contains(['$', ' '])
            && !line.contains('\u{200B}');
        if !is_symbol && line != " \n" {
            break;
        }
        symbols.extend(line.chars().filter(is_seen));
        length += line.len();
        all.extend((!symbols.is_empty()).then(|| (symbols.clone(), length)));
    }
    all
}

/// The TeX of KaTeX's visible copy of these characters, if that starts here, and its length.
fn visible_copy(text: &str, symbols: &[char]) -> Option<(String, usize)> {
    let mut own: Vec<char> =
        text.chars().take(8 * symbols.len()).filter(is_seen).take(symbols.len()).collect();
    let is_in_order = own == symbols;
    let mut expected = symbols.to_vec();
    own.sort_unstable();
    expected.sort_unstable();
    (own == expected && (!text.starts_with([' ', '\n']) || text.starts_with(OPENING)))
        .then_some(())?;
    // For each level, its parts so far.
    let (mut levels, mut rest, mut left) = (vec![vec![String::new()]], text, symbols.len());
    let mut is_stacked = false;
    while left > 0 || levels.len() > 1 {
        let ending =
            [LOWERED, RAISED].into_iter().find(|it| levels.len() > 1 && rest.starts_with(it));
        let (added, length) = if let Some(ending) = ending {
            let parts = levels.pop()?;
            let follows_letter = levels.last()?.last()?.ends_with(char::is_alphabetic);
            is_stacked |= parts.len() > 1;
            let tex = match &parts[..] {
                _ if parts.iter().any(|part| part.contains('∑')) => "\\sum ".to_owned(),
                [only] => format!("{}{{{only}}}", if ending == RAISED { '^' } else { '_' }),
                [below, above] if follows_letter => format!("_{{{below}}}^{{{above}}}"),
                [below, above] => format!("\\frac{{{above}}}{{{below}}}"),
                _ => return None,
            };
            (tex, ending.len())
        } else if rest.starts_with(OPENING) {
            levels.push(vec![String::new()]);
            (String::new(), OPENING.len())
        } else if rest.starts_with('\n') {
            (levels.len() > 1).then_some(())?;
            levels.last_mut()?.push(String::new());
            (String::new(), 1)
        } else {
            let next = rest.chars().next()?;
            left = left.checked_sub(usize::from(is_seen(&next)))?;
            let escape = if "{}".contains(next) { "\\" } else { "" };
            (format!("{escape}{next}"), next.len_utf8())
        };
        *levels.last_mut()?.last_mut()? += &added;
        rest = &rest[length..];
    }
    (is_in_order || is_stacked).then(|| (levels.concat().concat(), text.len() - rest.len()))
}
