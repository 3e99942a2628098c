//! A format as it was written, before any name is looked up.

use std::ops::Range;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Syntax {
    pub layout: Layout,
    pub constraints: Vec<Term>,
}

/// The bytes that a part was read from. Two trees are equal wherever their parts stood.
#[derive(Debug, Clone, Default, Eq)]
pub struct Source(pub Range<usize>);

impl PartialEq for Source {
    fn eq(&self, _: &Source) -> bool {
        true
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Name {
    pub text: String,
    pub source: Source,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Layout {
    pub tests: Option<Name>,
    pub lines: Vec<Line>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Line {
    /// With none, it is an empty line, which is written `""`.
    Values(Vec<Declaration>),
    Repeat {
        count: Term,
        body: Vec<Line>,
    },
    /// `name = repeat count:`, with rows of several kinds.
    Rows {
        name: Name,
        count: Term,
        kinds: Vec<RowKind>,
    },
}

/// `| 1 x v`, and the lines that are indented under it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RowKind {
    /// The number or the word that the row starts with.
    pub label: Name,
    pub values: Vec<Declaration>,
    pub more: Vec<Line>,
}

/// `n`, `a[n]`, `s = string(n, "ab")` or `w[n] = real(3)`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Declaration {
    pub name: Name,
    pub count: Option<Term>,
    pub kind: Option<Call>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Call {
    pub name: Name,
    /// What stands between two commas may be several terms, as `weight c d` is.
    pub arguments: Vec<Vec<Term>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Term {
    pub form: Form,
    pub source: Source,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Form {
    /// `digits` / 10^`decimals`, with no zero at the end of the decimals.
    Number {
        digits: i128,
        decimals: u32,
    },
    Name(String),
    Quoted(String),
    Dots,
    /// `a[i+1]` or `g[1][1]`.
    Element(String, Vec<Term>),
    Call(String, Vec<Term>),
    Bars(Box<Term>),
    Negative(Box<Term>),
    Arithmetic(Arithmetic, Box<[Term; 2]>),
    Range(Box<[Term; 2]>),
    Tuple(Vec<Term>),
    /// `1 <= n, m <= 9`: a group of terms, and each comparison with the group after it.
    Chain(Vec<Term>, Vec<(Comparison, Vec<Term>)>),
    And(Vec<Term>),
    Or(Vec<Term>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    AtMost,
    Below,
    AtLeast,
    Above,
    Equal,
    Unequal,
}

impl Name {
    pub fn span(&self) -> Range<usize> {
        self.source.0.clone()
    }
}

impl Term {
    pub fn new(form: Form, span: Range<usize>) -> Term {
        Term { form, source: Source(span) }
    }

    pub fn span(&self) -> Range<usize> {
        self.source.0.clone()
    }

    /// If it is a bare name.
    pub fn name(&self) -> Option<&str> {
        if let Form::Name(name) = &self.form { Some(name) } else { None }
    }

    /// If it is a plain integer, with or without a sign.
    pub fn integer(&self) -> Option<i128> {
        match &self.form {
            Form::Number { digits, decimals: 0 } => Some(*digits),
            Form::Negative(inner) => Some(-inner.integer()?),
            _ => None,
        }
    }

    /// Whether the bare name stands anywhere in it.
    pub fn names(&self, name: &str) -> bool {
        self.name() == Some(name) || self.parts().into_iter().any(|part| part.names(name))
    }

    /// The terms directly within it.
    pub fn parts(&self) -> Vec<&Term> {
        match &self.form {
            Form::Number { .. } | Form::Name(_) | Form::Quoted(_) | Form::Dots => Vec::new(),
            Form::Bars(inner) | Form::Negative(inner) => vec![inner],
            Form::Arithmetic(_, sides) | Form::Range(sides) => sides.iter().collect(),
            Form::Element(_, parts)
            | Form::Call(_, parts)
            | Form::Tuple(parts)
            | Form::And(parts)
            | Form::Or(parts) => parts.iter().collect(),
            Form::Chain(first, rest) => {
                first.iter().chain(rest.iter().flat_map(|(_, group)| group)).collect()
            }
        }
    }
}

impl Arithmetic {
    pub fn symbol(self) -> &'static str {
        match self {
            Arithmetic::Add => "+",
            Arithmetic::Subtract => "-",
            Arithmetic::Multiply => "*",
            Arithmetic::Divide => "/",
            Arithmetic::Remainder => "%",
            Arithmetic::Power => "^",
        }
    }
}

impl Comparison {
    pub const ALL: [Comparison; 6] = [
        Comparison::AtMost,
        Comparison::Below,
        Comparison::AtLeast,
        Comparison::Above,
        Comparison::Equal,
        Comparison::Unequal,
    ];

    pub fn symbol(self) -> &'static str {
        match self {
            Comparison::AtMost => "<=",
            Comparison::Below => "<",
            Comparison::AtLeast => ">=",
            Comparison::Above => ">",
            Comparison::Equal => "==",
            Comparison::Unequal => "!=",
        }
    }
}
