//! A format while it is being worked out: rows of named values, and what is known of each.

use std::fmt::Write;

/// What a value is, as far as the statement says.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Sort {
    #[default]
    Unknown,
    Integer,
    Real,
    Text,
    /// One letter, or a string's letters written side by side.
    Letter,
}

#[derive(Debug, Clone, Default)]
pub struct Variable {
    pub name: String,
    /// As the statement writes it: the letters, and a subscript that is part of the name.
    pub symbol: String,
    pub subscript: String,
    /// How many lists and repeats it stands in.
    pub depth: usize,
    /// What the statement numbers its first element.
    pub first: i64,
    /// The label of the kind of row that it belongs to.
    pub label: Option<String>,
    pub sort: Sort,
    /// The length of a list on one line.
    pub count: Option<String>,
    /// Whether that list is one token, with a letter for each element.
    pub is_joined: bool,
    pub letters: String,
    /// All that it can be, where the statement lists that.
    pub values: Vec<String>,
    pub decimals: Option<String>,
    /// Whether it turned out to be the label of a kind of row, and so stands in no row.
    pub is_tag: bool,
    /// Whether the statement has not named it yet.
    pub is_nameless: bool,
    pub is_permutation: bool,
    pub is_balanced: bool,
    /// What stands after its `=`, once that is settled.
    pub kind: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Row {
    /// With no variables, an empty line.
    Line(Vec<usize>),
    Repeat(String, Vec<Row>),
    /// The count, and each kind's label with its lines.
    Kinds(String, Vec<(String, Vec<Row>)>),
    /// A grid or a graph as it is written, and its variables.
    Whole(String, Vec<usize>),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Constraint {
    pub text: String,
    /// The sentence that it comes from, as it is shown; none for a guess.
    pub source: Option<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Sketch {
    pub variables: Vec<Variable>,
    /// The variable that counts the tests. It stands in no row.
    pub tests: Option<usize>,
    pub rows: Vec<Row>,
    pub constraints: Vec<Constraint>,
}

/// The name of rows of several kinds.
pub const OPS: &str = "ops";

impl Sort {
    pub fn or(self, other: Sort) -> Sort {
        if self == Sort::Unknown { other } else { self }
    }
}

impl Row {
    pub fn variables(&self) -> Vec<usize> {
        match self {
            Row::Line(variables) | Row::Whole(_, variables) => variables.clone(),
            Row::Repeat(_, rows) => rows.iter().flat_map(Row::variables).collect(),
            Row::Kinds(_, kinds) => {
                kinds.iter().flat_map(|(_, rows)| rows).flat_map(Row::variables).collect()
            }
        }
    }
}

impl Variable {
    pub fn new(symbol: &str) -> Variable {
        Variable { symbol: symbol.to_owned(), first: 1, ..Variable::default() }
    }

    /// Whether it stands in the rows of a repeat, as the lines of a grid do.
    pub fn is_in_rows(&self) -> bool {
        self.depth > usize::from(self.count.is_some())
    }

    pub fn is_text(&self) -> bool {
        matches!(self.sort, Sort::Text | Sort::Letter)
    }
}

impl Sketch {
    pub fn add(&mut self, variable: Variable) -> usize {
        self.variables.push(variable);
        self.choose_name(self.variables.len() - 1);
        self.variables.len() - 1
    }

    /// Only while nothing mentions it.
    pub fn rename(&mut self, variable: usize, symbol: &str) {
        let own = &mut self.variables[variable];
        (own.symbol, own.name, own.is_nameless) = (symbol.to_owned(), String::new(), false);
        self.choose_name(variable);
    }

    /// Gives it a name that nothing else has.
    fn choose_name(&mut self, at: usize) {
        let variable = &self.variables[at];
        let written = [&*variable.symbol, &*variable.subscript].join("_").replace('\'', "p");
        let mut own =
            written.trim_end_matches('_').replace(|it: char| !it.is_ascii_alphanumeric(), "_");
        // Constraints may need these as indices.
        if ["i", "j"].contains(&&*own) {
            own += "dx";
        } else if own.ends_with('_') || ["tests", "repeat", OPS].contains(&&*own) {
            own.push('0');
        }
        let names =
            std::iter::once(own.clone()).chain((2..).map(|number| format!("{own}{number}")));
        self.variables[at].name =
            names.into_iter().find(|name| self.named(name).is_none()).unwrap_or_default();
    }

    pub fn named(&self, name: &str) -> Option<usize> {
        self.variables.iter().position(|variable| variable.name == name)
    }

    pub fn name(&self, variable: usize) -> &str {
        &self.variables[variable].name
    }

    /// Those of one test, in the order of the input.
    pub fn in_order(&self) -> Vec<usize> {
        self.rows.iter().flat_map(Row::variables).collect()
    }

    /// That of its list, or else the count of the repeat that it stands in.
    pub fn length_of(&self, variable: usize) -> Option<&str> {
        let rows = self.rows.iter().find(|row| row.variables().contains(&variable));
        match (&self.variables[variable].count, rows?) {
            (Some(count), _) | (None, Row::Repeat(count, _)) => Some(count),
            _ => None,
        }
    }

    pub fn labels(&self) -> Vec<String> {
        let kinds = self
            .rows
            .iter()
            .filter_map(|row| if let Row::Kinds(_, kinds) = row { Some(kinds) } else { None });
        kinds.flatten().map(|(label, _)| label.clone()).collect()
    }

    pub fn require(&mut self, text: String, source: Option<&str>) {
        if self.constraints.iter().all(|known| known.text != text) {
            self.constraints.push(Constraint { text, source: source.map(str::to_owned) });
        }
    }

    pub fn constraint_texts(&self) -> Vec<&str> {
        self.constraints.iter().map(|constraint| constraint.text.as_str()).collect()
    }

    /// Whether the length of a list, or a count of rows, names it.
    pub fn is_count(&self, variable: usize) -> bool {
        fn counts(rows: &[Row], name: &str) -> bool {
            rows.iter().any(|row| match row {
                Row::Line(_) | Row::Whole(..) => false,
                Row::Repeat(count, rows) => mentions(count, name) || counts(rows, name),
                Row::Kinds(count, kinds) => {
                    mentions(count, name) || kinds.iter().any(|it| counts(&it.1, name))
                }
            })
        }
        let name = self.name(variable);
        counts(&self.rows, name)
            || self.variables.iter().flat_map(|it| &it.count).any(|it| mentions(it, name))
    }

    /// The `input` of a problem file.
    pub fn layout(&self) -> String {
        let mut text =
            self.tests.map(|tests| format!("tests {}\n", self.name(tests))).unwrap_or_default();
        self.write(&self.rows, "", &mut text);
        text
    }

    fn write(&self, rows: &[Row], margin: &str, text: &mut String) {
        let inner = format!("{margin}  ");
        for row in rows {
            let _ = match row {
                Row::Line(variables) if variables.is_empty() => writeln!(text, "{margin}\"\""),
                Row::Line(variables) => writeln!(text, "{margin}{}", self.line(variables)),
                Row::Whole(whole, _) => writeln!(text, "{margin}{whole}"),
                Row::Repeat(count, _) => writeln!(text, "{margin}repeat {count}:"),
                Row::Kinds(count, _) => writeln!(text, "{margin}{OPS} = repeat {count}:"),
            };
            if let Row::Repeat(_, rows) = row {
                self.write(rows, &inner, text);
            } else if let Row::Kinds(_, kinds) = row {
                for (label, rows) in kinds {
                    let first = rows.first().map(Row::variables).unwrap_or_default();
                    let _ = writeln!(text, "{inner}| {} {}", quoted(label), self.line(&first));
                    self.write(rows.get(1..).unwrap_or_default(), &format!("{inner}  "), text);
                }
            }
        }
    }

    fn line(&self, variables: &[usize]) -> String {
        let one = |variable: &usize| {
            let Variable { name, count, kind, is_joined, is_permutation, .. } =
                &self.variables[*variable];
            let is_in_kind = *is_joined || *is_permutation && kind.is_some();
            let count = count.as_ref().filter(|_| !is_in_kind).map(|count| format!("[{count}]"));
            let kind = kind.as_ref().map(|kind| format!(" = {kind}"));
            format!("{name}{}{}", count.unwrap_or_default(), kind.unwrap_or_default())
        };
        variables.iter().map(one).collect::<Vec<_>>().join(" ")
    }
}

pub fn quoted(text: &str) -> String {
    if text.contains('"') { format!("'{text}'") } else { format!("\"{text}\"") }
}

/// A constraint or a length in pieces, each with whether it is a name.
fn pieces(text: &str) -> impl Iterator<Item = (&str, bool)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let is_word = |own: char| own.is_ascii_alphanumeric() || own == '_';
        let length = match first {
            '"' | '\'' => rest[1..].find(first).map_or(rest.len(), |at| at + 2),
            _ => rest.find(|own| !is_word(own)).unwrap_or(rest.len()).max(first.len_utf8()),
        };
        let piece;
        (piece, rest) = rest.split_at(length);
        Some((piece, first.is_ascii_alphabetic()))
    })
}

pub fn names_in(text: &str) -> impl Iterator<Item = &str> {
    pieces(text).filter(|(_, is_name)| *is_name).map(|(name, _)| name)
}

pub fn mentions(text: &str, name: &str) -> bool {
    names_in(text).any(|own| own == name)
}

pub fn renamed(text: &str, old: &str, new: &str) -> String {
    pieces(text).map(|(piece, _)| if piece == old { new } else { piece }).collect()
}

/// An expression as the part that is no constant, and the constant at its end: `n - 1`.
pub fn offset(expression: &str) -> (&str, i64) {
    if let Ok(number) = expression.parse() {
        return ("", number);
    }
    let ending = |sign: &str| {
        let (core, number) = expression.rsplit_once(sign)?;
        Some((core, number.parse::<i32>().ok().filter(|number| *number >= 0)?.into()))
    };
    ending(" + ")
        .or(ending(" - ").map(|(core, number): (_, i64)| (core, -number)))
        .unwrap_or((expression, 0))
}

pub fn plus(expression: &str, amount: i64) -> String {
    let (core, constant) = offset(expression);
    match (core, constant.saturating_add(amount)) {
        ("", total) => total.to_string(),
        (_, 0) => core.to_owned(),
        (_, total @ 1..) => format!("{core} + {total}"),
        (_, total) => format!("{core} - {}", total.unsigned_abs()),
    }
}
