//! A formula in TeX, as far as bounds and layouts need it.

use std::iter::Peekable;
use std::str::Chars;

/// Brackets and subscripts that nest deeper are not understood.
const MAX_DEPTH: usize = 16;

const RELATIONS: [&str; 7] = ["<=", "<", ">=", ">", "==", "!=", "in"];

/// Each sign, and the commands and characters that mean it.
#[rustfmt::skip]
const SIGNS: &[(&str, &str)] = &[
    ("<=", "le leq leqq leqslant ≤ ≦ ⩽"), (">=", "ge geq geqq geqslant ≥ ≧ ⩾"), ("<", "lt < ＜"),
    (">", "gt > ＞"), ("==", "="), ("!=", "ne neq ≠"), ("in", "in ∈"), ("+", "+"), ("-", "- − –"),
    ("*", "times cdot ast * × ⋅ · ∗"), ("/", "/"), ("%", "bmod mod pmod % ％"), ("^", "^"), (",", ", ，"),
    (";", ";"), ("|", "lvert rvert vert mid | ∣"), ("≡", "equiv ≡"), ("±", "pm ±"),
    ("...", "dots ldots cdots dotsc dotsb … ⋯ ‥"), (":", "vdots : ⋮ ︙"),
    ("=>", "Rightarrow Longrightarrow implies ⇒ ⟹"), ("->", "to rightarrow →"),
];
const SUMS: [&str; 4] = ["sum", "Sigma", "∑", "Σ"];
/// Commands that change only how a formula looks.
const LOOKS: &str = "left right big Big bigl bigr displaystyle textstyle limits quad qquad \
                     enspace rm it bf text textrm mathrm mathit mathbf textit textbf operatorname \
                     mathsf mathcal boldsymbol hat";

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Atom {
    Number(String),
    /// Letters side by side, which may be one name or a product, and their subscript.
    Symbol(String, Vec<Atom>),
    /// `a_1, a_2, …, a_n`: the name, and its first and last subscript.
    Run(String, [Vec<Atom>; 2]),
    Sign(&'static str),
    /// A sum of all that follows, with its index where it has just one.
    Sum(Option<String>),
    /// By the opening one: `(`, `[`, `{` for a set, `⌊` or `⌈`.
    Brackets(char, Vec<Atom>),
    Fraction([Vec<Atom>; 2]),
    Quoted(String),
    Unknown(String),
}

pub fn atoms(tex: &str) -> Vec<Atom> {
    let mut lexer = Lexer { rest: tex.chars().peekable(), depth: 0 };
    let mut all = Vec::new();
    while lexer.rest.peek().is_some() {
        all.extend(lexer.group());
    }
    all
}

pub fn is_relation(atom: &Atom) -> bool {
    matches!(atom, Atom::Sign(sign) if RELATIONS.contains(sign))
}

pub fn split<'a>(atoms: &'a [Atom], sign: &'static str) -> Vec<&'a [Atom]> {
    atoms.split(|atom| *atom == Atom::Sign(sign)).collect()
}

/// Each symbol with its subscript, in brackets too.
pub fn symbols(atoms: &[Atom]) -> Vec<(&str, &[Atom])> {
    let mut all = Vec::new();
    for atom in atoms {
        match atom {
            Atom::Symbol(name, subscript) | Atom::Run(name, [subscript, _]) => {
                all.push((name.as_str(), &subscript[..]));
            }
            Atom::Brackets(_, inner) => all.extend(symbols(inner)),
            Atom::Fraction(parts) => all.extend(parts.iter().flat_map(|part| symbols(part))),
            Atom::Number(_) | Atom::Sign(_) | Atom::Sum(_) => {}
            Atom::Quoted(_) | Atom::Unknown(_) => {}
        }
    }
    all
}

/// A text by which two formulas can be compared.
pub fn plain(atoms: &[Atom]) -> String {
    let one = |atom: &Atom| match atom {
        Atom::Number(text) | Atom::Quoted(text) | Atom::Unknown(text) => text.clone(),
        Atom::Symbol(name, subscript) if subscript.is_empty() => name.clone(),
        Atom::Symbol(name, subscript) | Atom::Run(name, [_, subscript]) => {
            format!("{name}_{}", plain(subscript))
        }
        Atom::Sign(sign) => (*sign).to_owned(),
        Atom::Sum(_) => "sum".to_owned(),
        Atom::Brackets(_, inner) => format!("({})", plain(inner)),
        Atom::Fraction([above, below]) => format!("({})/({})", plain(above), plain(below)),
    };
    atoms.iter().map(one).collect()
}

fn sign(spelling: &str) -> Option<Atom> {
    let known = SIGNS.iter().find(|(_, spellings)| spellings.split(' ').any(|it| it == spelling));
    known.map(|(sign, _)| Atom::Sign(sign)).or(SUMS.contains(&spelling).then_some(Atom::Sum(None)))
}

fn add_subscript(atoms: &mut Vec<Atom>, own: Vec<Atom>) {
    match &mut atoms[..] {
        [.., Atom::Symbol(_, subscript)] => subscript.extend(own),
        [.., Atom::Sum(index)] if !own.contains(&Atom::Sign(",")) => {
            *index = symbols(&own).first().map(|(letter, _)| (*letter).to_owned());
        }
        [.., Atom::Sum(_)] => {}
        // In `w^1_i` the number is part of the name.
        [.., Atom::Symbol(name, subscript), Atom::Sign("^"), Atom::Brackets(_, number)]
            if subscript.is_empty() && matches!(number[..], [Atom::Number(_)]) =>
        {
            *name += &plain(number);
            *subscript = own;
            atoms.truncate(atoms.len() - 2);
        }
        _ => atoms.push(Atom::Unknown("_".to_owned())),
    }
}

struct Lexer<'a> {
    rest: Peekable<Chars<'a>>,
    depth: usize,
}

impl Lexer<'_> {
    /// Up to the next closing bracket, which is taken.
    fn group(&mut self) -> Vec<Atom> {
        if self.depth == MAX_DEPTH {
            return vec![Atom::Unknown(self.rest.by_ref().collect())];
        }
        self.depth += 1;
        let mut atoms = Vec::new();
        while self.add_next(&mut atoms).is_some() {}
        self.depth -= 1;
        atoms
    }

    fn take_while(&mut self, belongs: impl Fn(&char) -> bool) -> String {
        std::iter::from_fn(|| self.rest.next_if(&belongs)).collect()
    }

    /// None at the end of a group.
    fn add_next(&mut self, atoms: &mut Vec<Atom>) -> Option<()> {
        let first = self.rest.next()?;
        match first {
            '}' | ')' | ']' | '⌋' | '⌉' | '）' => return None,
            '{' => atoms.extend(self.group()),
            '[' if matches!(atoms.last(), Some(Atom::Symbol(name, _)) if name.len() == 1) => {
                let index = self.group();
                if let Some(Atom::Symbol(_, subscript)) = atoms.last_mut() {
                    subscript.extend((!subscript.is_empty()).then_some(Atom::Sign(",")));
                    subscript.extend(index);
                }
            }
            '(' | '[' | '⌊' | '⌈' => atoms.push(Atom::Brackets(first, self.group())),
            '（' => atoms.push(Atom::Brackets('(', self.group())),
            '\\' => self.command(atoms)?,
            '^' if matches!(atoms.last(), Some(Atom::Sum(_))) => drop(self.argument()),
            '_' => add_subscript(atoms, self.argument()),
            '^' => atoms.extend([Atom::Sign("^"), Atom::Brackets('(', self.argument())]),
            '\'' if matches!(atoms.last(), Some(Atom::Symbol(..))) => {
                if let Some(Atom::Symbol(name, _)) = atoms.last_mut() {
                    name.push('\'');
                }
            }
            '.' if self.rest.peek() == Some(&'.') => {
                self.take_while(|next| *next == '.');
                atoms.push(Atom::Sign("..."));
            }
            '<' | '>' | '!' if self.rest.next_if_eq(&'=').is_some() => {
                atoms.extend(sign(["≤", "≥", "≠"]["<>!".find(first)?]));
            }
            '0'..='9' => atoms.push(self.number(first)),
            'a'..='z' | 'A'..='Z' => {
                let rest = self.take_while(char::is_ascii_alphabetic);
                atoms.push(Atom::Symbol(format!("{first}{rest}"), Vec::new()));
            }
            _ if first.is_whitespace() || "~.\u{200B}\u{2061}\u{2062}".contains(first) => {}
            _ => atoms.push(sign(&first.to_string()).unwrap_or(Atom::Unknown(first.into()))),
        }
        Some(())
    }

    /// What follows `_`, `^` or `\frac`.
    fn argument(&mut self) -> Vec<Atom> {
        self.take_while(|next| next.is_whitespace());
        let mut atoms = Vec::new();
        if let Some(letter) = self.rest.next_if(char::is_ascii_alphabetic) {
            atoms.push(Atom::Symbol(letter.into(), Vec::new()));
        } else if self.rest.peek().is_some_and(char::is_ascii_digit) {
            atoms.push(Atom::Number(self.take_while(char::is_ascii_digit)));
        } else if self.depth < MAX_DEPTH {
            self.depth += 1;
            self.add_next(&mut atoms);
            self.depth -= 1;
        }
        atoms
    }

    /// With its groups of three digits, however they are set apart.
    fn number(&mut self, first: char) -> Atom {
        let mut digits = format!("{first}{}", self.take_while(char::is_ascii_digit));
        let has_groups = digits.len() <= 3;
        loop {
            let ahead: String = self.rest.clone().take(8).collect();
            let digits_after = |mark: &str| {
                Some(ahead.strip_prefix(mark)?.bytes().take_while(u8::is_ascii_digit).count())
            };
            let marks = [",", "{,}", "\\,", "\\, ", "\\ ", " \\ ", "\\;", " ", "~", "\u{2009}"];
            let group = marks.into_iter().find(|mark| has_groups && digits_after(mark) == Some(3));
            match group {
                Some(mark) => drop(self.rest.nth(mark.chars().count() - 1)),
                None if digits_after(".") > Some(0) && !digits.contains('.') => {
                    digits.extend(self.rest.next());
                }
                None => return Atom::Number(digits),
            }
            digits += &self.take_while(char::is_ascii_digit);
        }
    }

    fn command(&mut self, atoms: &mut Vec<Atom>) -> Option<()> {
        let mut name = self.take_while(char::is_ascii_alphabetic);
        if name.is_empty() {
            name.extend(self.rest.next());
        }
        match name.as_str() {
            "}" | "rbrace" | "rfloor" | "rceil" => return None,
            "{" | "lbrace" => atoms.push(Atom::Brackets('{', self.group())),
            "lfloor" => atoms.push(Atom::Brackets('⌊', self.group())),
            "lceil" => atoms.push(Atom::Brackets('⌈', self.group())),
            "frac" | "dfrac" | "tfrac" => {
                atoms.push(Atom::Fraction([self.argument(), self.argument()]))
            }
            "texttt" | "mathtt" | "tt" => {
                self.take_while(|next| *next == '{' || *next == ' ');
                atoms.push(Atom::Quoted(self.take_while(|next| *next != '}').replace('\\', "")));
                self.rest.next();
            }
            "hspace" | "phantom" | "color" => drop(self.argument()),
            "not" if self.take_while(|next| " =".contains(*next)).contains('=') => {
                atoms.extend(sign("≠"))
            }
            "min" | "max" | "gcd" => atoms.push(Atom::Symbol(name, Vec::new())),
            "theta" | "alpha" | "beta" | "delta" => atoms.push(Atom::Symbol(name, Vec::new())),
            "ell" => atoms.push(Atom::Symbol("l".to_owned(), Vec::new())),
            " " | "," | ";" | ":" | "!" | "\\" => {}
            _ if LOOKS.split(' ').any(|look| look == name) => {}
            _ => atoms.push(sign(&name).unwrap_or(Atom::Unknown(name))),
        }
        Some(())
    }
}
