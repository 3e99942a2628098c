//! What a name with its subscripts refers to: `a`, `A_i`, `a[i+1]`, `a_n` or `g[j][i]`.

use super::pair::{Letter, with_letter, without_letters};
use super::{IN_CODE, Resolver, refusal};
use crate::format::expr::Expr;
use crate::format::model::{Presence, Role, Subscript, Var};
use crate::format::syntax::{Arithmetic, Form, Parsed, Term};
use crate::text::{Diagnostic, clip, closest};

const FUNCTIONS: [&str; 12] = [
    "min",
    "max",
    "sum",
    "total",
    "count",
    "running",
    "different",
    "distinct",
    "sorted",
    "prime",
    "gcd",
    "symmetric",
];

pub(super) struct Reference {
    pub var: usize,
    pub indices: Vec<Index>,
}

#[derive(Clone)]
pub(super) enum Index {
    /// `i`, or `i+1`.
    Letter(Letter, i128),
    At(Term),
}

/// What the index letters of one comparison run over.
#[derive(Default, Clone)]
pub(super) struct Frame {
    /// After `a[i][j]`: the level of each of its letters. Otherwise letters may form pairs.
    levels: Vec<(Letter, usize)>,
    lengths: Vec<Expr>,
    /// Within a subscript, the level that `i` is the index of.
    own_level: Option<usize>,
    /// Each letter that stood in a subscript.
    pub letters: Vec<Letter>,
    /// Those of a tally within it that goes over all rows, as `count(g[i][j], "#")` does.
    pub tallied: Vec<Letter>,
    pub has_real: bool,
    pub division: Option<Term>,
}

impl Frame {
    /// How many levels its letters cover, if it has several.
    pub fn depth(&self) -> Option<usize> {
        Some(self.levels.len()).filter(|depth| *depth > 0)
    }

    pub fn level_letters(&self) -> Vec<Letter> {
        self.levels.iter().map(|(letter, _)| *letter).collect()
    }

    fn level(&self, letter: Letter) -> Option<usize> {
        self.levels.iter().find(|(own, _)| *own == letter).map(|(_, level)| *level)
    }
}

impl Reference {
    /// If each subscript is a letter alone.
    pub fn plain_letters(&self) -> Option<Vec<Letter>> {
        let plain =
            |index: &Index| if let Index::Letter(letter, 0) = index { Some(*letter) } else { None };
        self.indices.iter().map(plain).collect()
    }
}

impl Resolver<'_> {
    /// The column that is declared as `a`, or else as `A`.
    fn declared(&self, name: &str) -> Option<usize> {
        let by = |same: fn(&str, &str) -> bool| {
            self.format
                .vars
                .iter()
                .position(|var| var.role == Role::Column && same(&var.name, name))
        };
        by(str::eq).or_else(|| by(str::eq_ignore_ascii_case).filter(|_| name != "i"))
    }

    fn letter(&self, name: &str) -> Option<Letter> {
        match name {
            "i" => Some(Letter::I),
            "j" => Some(Letter::J),
            "ₖ" => Some(Letter::K),
            "k" if self.declared(name).is_none() => Some(Letter::K),
            _ => None,
        }
    }

    fn indices(&self, term: &Term) -> Vec<Index> {
        let letter = |term: &Term| self.letter(term.name()?);
        let shifted = match &term.form {
            Form::Name(both) if both == "ij" => {
                return vec![Index::Letter(Letter::I, 0), Index::Letter(Letter::J, 0)];
            }
            Form::Arithmetic(Arithmetic::Add, sides) => letter(&sides[0]).zip(sides[1].integer()),
            Form::Arithmetic(Arithmetic::Subtract, sides) => {
                letter(&sides[0]).zip(sides[1].integer().map(|back| -back))
            }
            _ => letter(term).map(|letter| (letter, 0)),
        };
        vec![shifted.map_or_else(
            || Index::At(term.clone()),
            |(letter, shift)| Index::Letter(letter, shift),
        )]
    }

    /// `a_i`, `ai` or `a_n`, where no value is declared with that name.
    fn suffixed(&self, name: &str, term: &Term) -> Option<Reference> {
        name.char_indices().skip(1).find_map(|(at, _)| {
            let (base, suffix) = name.split_at(at);
            let var = self.declared(base).filter(|var| self.format.vars[*var].rank() > 0)?;
            let index = suffix.strip_prefix('_').unwrap_or(suffix);
            let is_marked = index != suffix || self.has_dots;
            let form = match index.parse() {
                _ if index.is_empty() => return Some(Reference { var, indices: Vec::new() }),
                _ if ["i", "j", "ij", "ₖ"].contains(&index) => Form::Name(index.to_owned()),
                Ok(digits) if is_marked => Form::Number { digits, decimals: 0 },
                _ if is_marked && (index == "k" || self.declared(index).is_some()) => {
                    Form::Name(index.to_owned())
                }
                _ => return None,
            };
            Some(Reference { var, indices: self.indices(&Term::new(form, term.span())) })
        })
    }

    /// If the term names a column.
    pub fn reference(&self, term: &Term) -> Option<Reference> {
        let (name, subscripts) = match &term.form {
            Form::Name(name) => (name, &[][..]),
            Form::Element(name, subscripts) => (name, &subscripts[..]),
            _ => return None,
        };
        if self.format.tests_name() == Some(name) {
            return None;
        }
        let whole = self.declared(name).map(|var| Reference { var, indices: Vec::new() });
        let mut reference = whole.or_else(|| self.suffixed(name, term))?;
        reference.indices.extend(subscripts.iter().flat_map(|subscript| self.indices(subscript)));
        Some(reference)
    }

    /// Starts on a comparison of these terms.
    pub fn enter(&mut self, terms: &[&Term]) {
        self.frame = terms.iter().find_map(|term| self.frame_of(term)).unwrap_or_default();
    }

    fn frame_of(&self, term: &Term) -> Option<Frame> {
        if matches!(&term.form, Form::Call(name, _) if super::tally::NAMES.contains(&name.as_str()))
        {
            return None;
        }
        let own = self.reference(term).and_then(|reference| {
            let var = &self.format.vars[reference.var];
            let mut frame = Frame { lengths: var.lengths.clone(), ..Frame::default() };
            for (level, index) in
                (var.rank().checked_sub(reference.indices.len())?..).zip(reference.indices)
            {
                let Index::Letter(letter, _) = index else { return None };
                frame.level(letter).is_none().then(|| frame.levels.push((letter, level)))?;
            }
            (frame.levels.len() > 1).then_some(frame)
        });
        own.or_else(|| term.parts().into_iter().find_map(|part| self.frame_of(part)))
    }

    /// The slot of a variable that constraints derive, which is made if none is like it.
    pub fn derived(&mut self, var: Var) -> usize {
        let vars = &mut self.format.vars;
        let known =
            vars.iter().position(|known| known.role == var.role && known.lengths == var.lengths);
        known.unwrap_or_else(|| {
            vars.push(var);
            vars.len() - 1
        })
    }

    /// A name that is no column: the number of tests, or an index.
    pub fn other_name(&mut self, term: &Term) -> Parsed<usize> {
        if let Some(row_number) = self.row_number.filter(|_| term.name() == Some("i")) {
            return Ok(row_number);
        }
        let name = term.name().filter(|_| self.constraint.is_some()).unwrap_or_default();
        if self.format.tests_name().is_some_and(|tests| tests.eq_ignore_ascii_case(name)) {
            return Ok(self.format.tests_slot());
        }
        match self.letter(name).map(|letter| (letter, self.frame.level(letter))) {
            Some((_, level @ Some(_))) => Ok(self.derived(Var::new(name, Role::Index(level)))),
            Some((Letter::I, None)) => {
                Ok(self.derived(Var::new(name, Role::Index(self.frame.own_level))))
            }
            _ => Err(self.unknown(term)),
        }
    }

    pub fn unknown(&self, term: &Term) -> Diagnostic {
        let (Form::Name(name) | Form::Element(name, _)) = &term.form else {
            return refusal(term, "is not a name", IN_CODE);
        };
        if self.format.fields.iter().any(|field| field.name == *name) {
            let help = "constraints can name a polygon's coordinates, and a graph's weights and \
                        ends, as in `tree(n, ends u v)`";
            return Diagnostic::new(format!("`{name}` is not a number"), term.span()).help(help);
        }
        let is_named = |var: &&Var| var.role == Role::Column && !var.name.contains([' ', '|']);
        let mut known: Vec<&str> =
            self.format.vars.iter().filter(is_named).map(|var| &*var.name).collect();
        known.extend(self.format.tests_name());
        let help = match closest(name, known.iter().copied().chain(FUNCTIONS)) {
            Some(near) if near == name => format!("it takes brackets, as in `{name}(a)`"),
            Some(near) if name.len() > 1 => format!("did you mean `{near}`?"),
            _ if self.constraint.is_none() => {
                "a length can use only the integers that come before it".to_owned()
            }
            _ => format!("the input has {}", known.join(", ")),
        };
        Diagnostic::new(format!("`{}` is not a name in the input", clip(name, 30)), term.span())
            .help(help)
    }

    /// The slot for one number or letter of a column.
    pub fn slot_of(&mut self, reference: &Reference, term: &Term) -> Parsed<usize> {
        let (var, count) = (reference.var, reference.indices.len());
        let rank = self.format.vars[var].rank();
        for index in &reference.indices {
            if let Index::Letter(letter, _) = index {
                self.frame.letters.push(*letter);
            }
        }
        match (reference.plain_letters().as_deref(), self.frame.depth()) {
            (Some([letter]), None) if rank > 0 => return Ok(with_letter(var, Some(*letter))),
            (Some(_), _) if count == 0 || count > rank || (count == 1 && rank > 1) => {
                return Ok(var);
            }
            _ if count > rank => {
                let help =
                    "only a list, a string or a grid has elements, and one subscript a level";
                return Err(refusal(term, "has too many subscripts", help));
            }
            _ if self.constraint.is_none() => {
                return Err(refusal(term, "is no length", "a length is made of single integers"));
            }
            _ => {}
        }
        self.element(reference, term)
    }

    fn element(&mut self, reference: &Reference, term: &Term) -> Parsed<usize> {
        let of = self.format.vars[reference.var].clone();
        // The levels with no subscript go in step with the rest of the comparison.
        let outer = of.rank() - reference.indices.len();
        let mut subscripts: Vec<Subscript> =
            (0..outer).map(|level| Subscript::Step { level, shift: 0 }).collect();
        let mut lengths = of.lengths[..outer].to_vec();
        let mut presence = of.presence.filter(|it| self.format.vars[it.tag].rank() <= outer);
        for (index, own_length) in reference.indices.iter().zip(&of.lengths[outer..]) {
            let one_level = [&of.lengths[..outer], std::slice::from_ref(own_length)].concat();
            let (subscript, needed) = match index {
                Index::Letter(letter, shift) => match self.frame.level(*letter) {
                    Some(level) => (
                        Subscript::Step { level, shift: *shift },
                        self.frame.lengths[..=level].to_vec(),
                    ),
                    None => (Subscript::Step { level: outer, shift: *shift }, one_level),
                },
                Index::At(at) => {
                    let expr = self.subscript(at, own_length, outer)?;
                    let vars: Vec<&Var> =
                        expr.slots().into_iter().map(|slot| &self.format.vars[slot]).collect();
                    let has_index = vars.iter().any(|var| matches!(var.role, Role::Index(_)));
                    let own = if self.frame.depth().is_some() {
                        self.frame.lengths.clone()
                    } else {
                        one_level
                    };
                    let needs =
                        vars.iter().map(|var| var.lengths.clone()).chain(has_index.then_some(own));
                    presence = vars.iter().map(|var| var.presence).fold(presence, Presence::both);
                    (Subscript::At(expr), needs.max_by_key(Vec::len).unwrap_or_default())
                }
            };
            if !needed.starts_with(&lengths) && !lengths.starts_with(&needed) {
                return Err(refusal(term, "has subscripts that run over different lists", IN_CODE));
            }
            lengths = if needed.len() > lengths.len() { needed } else { lengths };
            subscripts.push(subscript);
        }
        let is_in_step = |(at, subscript): (usize, &Subscript)| {
            *subscript == Subscript::Step { level: at, shift: 0 }
        };
        if subscripts.iter().enumerate().all(is_in_step) {
            return Ok(reference.var);
        }
        let has_lengths = lengths.iter().enumerate().all(|(level, length)| {
            length
                .slots()
                .into_iter()
                .all(|slot| lengths[..level].starts_with(&self.format.vars[slot].lengths))
        });
        if !has_lengths {
            return Err(refusal(term, "runs over rows of different lengths", IN_CODE));
        }
        if let Some(Presence { tag, .. }) = of.presence
            && matches!(subscripts[self.format.vars[tag].rank() - 1], Subscript::Step { shift, .. } if shift != 0)
        {
            let help =
                format!("`sorted({0})` and `distinct({0})` go over the rows that have it", of.name);
            return Err(refusal(term, "may be in a row of another kind", help));
        }
        let role = Role::Element { of: reference.var, subscripts };
        Ok(self.derived(Var {
            kind: of.kind,
            lengths,
            presence,
            block: of.block,
            ..Var::new(term.to_string(), role)
        }))
    }

    /// A subscript into a list of this length, at this level.
    fn subscript(&mut self, term: &Term, length: &Expr, level: usize) -> Parsed<Expr> {
        let enclosing = self.frame.own_level.replace(level);
        let expr = without_letters(&self.integer(term)?);
        self.frame.own_level = enclosing;
        if expr.slots().into_iter().any(|slot| self.format.is_file_slot(slot)) {
            return Err(refusal(term, "is no subscript", IN_CODE));
        }
        if matches!(expr, Expr::Const(..=0))
            || Expr::excess(&expr, length).is_some_and(|excess| excess > 0)
        {
            return Err(refusal(
                term,
                "is outside the list",
                "elements are numbered from 1 to the list's length",
            ));
        }
        Ok(expr)
    }
}
