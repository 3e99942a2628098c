//! A statement's formula in the input language, with each symbol looked up among the variables.

use super::language::{Atom, is_relation, plain, split, symbols};
use super::sketch::{Sketch, Sort, Variable, plus, quoted};

/// Where a formula stands, which decides what a symbol that was used twice means.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub sketch: &'a Sketch,
    /// How many variables the statement has brought in by now.
    pub known: usize,
    /// The kind of row that is being spoken of.
    pub label: Option<&'a str>,
    /// The letters that are subscripts here, even if a row or a list has that name too.
    pub indices: &'a str,
}

/// One formula's translation.
struct Writer<'a> {
    scope: Scope<'a>,
    /// Its index letters in order. They become `i` and `j`.
    letters: Vec<String>,
    /// Whether each list stands for just its element at hand, and so needs no subscript.
    is_in_step: bool,
}

impl<'a> Scope<'a> {
    pub fn latest(sketch: &'a Sketch) -> Self {
        Scope { sketch, known: sketch.variables.len(), label: None, indices: "ij" }
    }

    /// The variable that a symbol means, and the subscript that is no part of its name.
    pub fn variable<'s>(&self, symbol: &str, subscript: &'s [Atom]) -> Option<(usize, &'s [Atom])> {
        let nearest = |fits: &dyn Fn(&Variable) -> bool| {
            let all = &self.sketch.variables;
            let is_seen = |it: &Variable| {
                !it.is_tag
                    && (it.label.is_none()
                        || self.label.is_none_or(|own| it.label.as_deref() == Some(own)))
            };
            let mut order = (0..self.known).rev().chain(self.known..all.len());
            order.find(|at| is_seen(&all[*at]) && fits(&all[*at]))
        };
        let written = plain(subscript);
        let whole =
            nearest(&|it| it.symbol == symbol && it.subscript == written).map(|at| (at, &[][..]));
        // `x_{i,1}` is the `x_1` of row i.
        let in_row = || {
            let [row, Atom::Sign(","), rest @ ..] = subscript else { return None };
            let own =
                nearest(&|it| it.symbol == symbol && it.subscript == plain(rest) && it.depth > 0)?;
            Some((own, std::slice::from_ref(row)))
        };
        let indexed = || {
            let is_plain = |it: &Variable| it.subscript.is_empty();
            let own = nearest(&|it| {
                is_plain(it) && it.symbol == symbol && (it.depth > 0 || it.sort != Sort::Integer)
            });
            let own = own.or_else(|| nearest(&|it| is_plain(it) && it.symbol == symbol));
            Some((own?, subscript))
        };
        whole.or_else(in_row).or_else(indexed)
    }

    /// Whether it is a letter that can only be an index.
    pub fn is_index(&self, atom: &Atom) -> bool {
        let Atom::Symbol(name, subscript) = atom else { return false };
        let is_value = |(at, _): (usize, &[Atom])| {
            let is_subscript = self.indices.contains(name.as_str());
            at < self.known && (self.sketch.variables[at].depth == 0 || !is_subscript)
        };
        let is_numbered =
            ["i", "j"].contains(&name.as_str()) && matches!(subscript[..], [Atom::Number(_)]);
        (subscript.is_empty() || is_numbered)
            && name.trim_end_matches('\'').len() == 1
            && !self.variable(name, &[]).is_some_and(is_value)
    }

    /// The variables that it names, outside subscripts.
    pub fn variables(&self, atoms: &[Atom]) -> Vec<usize> {
        symbols(atoms)
            .into_iter()
            .filter_map(|(name, subscript)| Some(self.variable(name, subscript)?.0))
            .collect()
    }

    /// A value or a comparison. None if any part of it has no meaning here.
    pub fn translate(&self, atoms: &[Atom]) -> Option<String> {
        self.together(&[atoms])?.pop()
    }

    /// The same for formulas that share their index letters.
    pub fn together(&self, formulas: &[&[Atom]]) -> Option<Vec<String>> {
        let mut writer = Writer { scope: *self, letters: Vec::new(), is_in_step: true };
        let all = formulas.concat();
        let mut forms: Vec<Vec<String>> = Vec::new();
        for (name, subscript) in symbols(&all) {
            let Some((variable, subscript)) = self.variable(name, subscript) else { continue };
            let indices = self.indices(variable, subscript);
            for index in &indices {
                writer.letters.extend(
                    index
                        .iter()
                        .filter(|atom| self.is_index(atom))
                        .map(|it| plain(std::slice::from_ref(it))),
                );
            }
            if indices.iter().any(|index| index.iter().any(|atom| self.is_index(atom))) {
                writer.is_in_step &=
                    indices.iter().all(|index| index.len() == 1 && self.is_index(&index[0]));
                forms.push(indices.iter().map(|index| plain(index)).collect());
            }
        }
        writer.is_in_step &= forms
            .iter()
            .all(|own| forms.iter().all(|other| own.starts_with(other) || other.starts_with(own)));
        writer.is_in_step &= !all.iter().any(|atom| matches!(atom, Atom::Quoted(_)));
        // By itself, `i` would be the place in a row, and not the row's number.
        let has_index = symbols(&all)
            .iter()
            .any(|(name, index)| index.is_empty() && writer.letters.iter().any(|it| it == name));
        writer.is_in_step &= !(has_index && forms.iter().any(|own| own.len() > 1));
        let mut seen = Vec::new();
        writer.letters.retain(|letter| {
            !seen.contains(letter) && {
                seen.push(letter.clone());
                true
            }
        });
        if writer.letters.get(1).is_some_and(|second| second == "i") {
            writer.letters.swap(0, 1);
        }
        formulas.iter().map(|atoms| writer.comparison(atoms)).collect()
    }

    /// A subscript's parts: `i, j`, or `ij` for a matrix.
    pub fn indices(&self, variable: usize, subscript: &[Atom]) -> Vec<Vec<Atom>> {
        let is_matrix = self.sketch.variables[variable].depth > 1;
        let letter = |name: &str| vec![Atom::Symbol(name.to_owned(), Vec::new())];
        match subscript {
            [] => Vec::new(),
            _ if subscript.contains(&Atom::Sign(",")) => {
                split(subscript, ",").into_iter().map(<[Atom]>::to_vec).collect()
            }
            [Atom::Symbol(both, rest)]
                if both.len() == 2 && rest.is_empty() && (is_matrix || both == "ij") =>
            {
                vec![letter(&both[..1]), letter(&both[1..])]
            }
            [first, second] if is_matrix => vec![vec![first.clone()], vec![second.clone()]],
            _ => vec![subscript.to_vec()],
        }
    }
}

impl Writer<'_> {
    fn comparison(&self, atoms: &[Atom]) -> Option<String> {
        let mut text = String::new();
        let sides: Vec<&[Atom]> = atoms.split(is_relation).collect();
        let relations: Vec<&Atom> = atoms.iter().filter(|atom| is_relation(atom)).collect();
        for (at, side) in sides.iter().enumerate() {
            // Division here rounds down, which changes nothing only in an upper bound that may be
            // met.
            let is_upper =
                at + 1 == sides.len() && relations.last().is_none_or(|it| **it == Atom::Sign("<="));
            if !is_upper
                && side.iter().any(|atom| matches!(atom, Atom::Fraction(_) | Atom::Sign("/")))
            {
                return None;
            }
            text += &self.list(side)?;
            match relations.get(at) {
                Some(Atom::Sign(sign)) if *sign != "in" => text += &format!(" {sign} "),
                Some(_) => return None,
                None => {}
            }
        }
        Some(text)
    }

    fn list(&self, atoms: &[Atom]) -> Option<String> {
        let terms = split(atoms, ",").into_iter().map(|term| self.expression(term));
        Some(terms.collect::<Option<Vec<_>>>()?.join(", "))
    }

    fn expression(&self, atoms: &[Atom]) -> Option<String> {
        let (mut text, mut rest) = (String::new(), atoms);
        // Whether a value has just ended, so that the next one is a factor.
        let (mut has_value, mut in_bars) = (false, false);
        while let Some((atom, after)) = rest.split_first() {
            rest = after;
            let value = match (atom, after.first()) {
                (Atom::Sign("|"), _) => {
                    text += if has_value && !in_bars { " * |" } else { "|" };
                    (has_value, in_bars) = (in_bars, !in_bars);
                    continue;
                }
                (Atom::Sum(index), _) => self.sum(index.as_deref(), std::mem::take(&mut rest))?,
                (Atom::Sign("..."), _) if atoms.len() == 1 => "...".to_owned(),
                (Atom::Sign(sign @ ("+" | "-" | "*" | "/" | "%" | "^")), _) => {
                    text += &if has_value && *sign != "^" {
                        format!(" {sign} ")
                    } else {
                        (*sign).to_owned()
                    };
                    has_value = false;
                    continue;
                }
                (Atom::Symbol(name, _), Some(Atom::Brackets(_, inner)))
                    if ["min", "max", "gcd"].contains(&&**name) =>
                {
                    rest = &after[1..];
                    // Of one list, they would mean each element.
                    inner.contains(&Atom::Sign(",")).then_some(())?;
                    format!("{name}({})", self.list(inner)?)
                }
                _ => self.value(atom)?,
            };
            text += if has_value { " * " } else { "" };
            text += &value;
            has_value = true;
        }
        (has_value && !in_bars).then_some(text)
    }

    /// A list adds up within a test, and a single value over the tests.
    fn sum(&self, index: Option<&str>, term: &[Atom]) -> Option<String> {
        if let [Atom::Sum(_), rest @ ..] = term {
            return self.sum(None, rest);
        }
        let sketch = self.scope.sketch;
        if let Some(is_summed) = self.summed_indices(index, term) {
            // `total` goes over each row, and `sum` over the whole file.
            let function = match is_summed {
                [false, true] => "total",
                [true, true] if sketch.tests.is_none() => "sum",
                _ => return None,
            };
            return Some(format!("{function}({})", self.expression(term)?));
        }
        let is_list =
            self.scope.variables(term).into_iter().any(|it| sketch.variables[it].depth > 0);
        let function = if is_list && sketch.tests.is_some() { "total" } else { "sum" };
        Some(format!("{function}({})", self.expression(term)?))
    }

    /// For a term with a matrix in it: whether a sum goes over its rows, and over its columns.
    fn summed_indices(&self, index: Option<&str>, term: &[Atom]) -> Option<[bool; 2]> {
        let (variable, subscript) = symbols(term)
            .into_iter()
            .filter_map(|(name, subscript)| self.scope.variable(name, subscript))
            .find(|(variable, _)| self.scope.sketch.variables[*variable].depth > 1)?;
        let own: [Vec<Atom>; 2] = self.scope.indices(variable, subscript).try_into().ok()?;
        Some([0, 1].map(|at| match term {
            [Atom::Run(_, [_, last])] => {
                self.scope.indices(variable, last).get(at) != Some(&own[at])
            }
            _ => index.is_none_or(|index| plain(&own[at]) == index),
        }))
    }

    fn value(&self, atom: &Atom) -> Option<String> {
        let grouped = |atoms: &[Atom]| {
            let text = self.list(atoms)?;
            Some(if text.contains([' ', '^']) { format!("({text})") } else { text })
        };
        match atom {
            Atom::Number(digits) => Some(digits.clone()),
            Atom::Quoted(text) => Some(quoted(text)),
            Atom::Run(name, [first, _]) => {
                Some(self.scope.sketch.name(self.scope.variable(name, first)?.0).to_owned())
            }
            Atom::Symbol(name, subscript) => {
                // Statements slip between `N` and `n`.
                let other_case = || {
                    self.symbol(&name.to_uppercase(), subscript)
                        .or_else(|| self.symbol(&name.to_lowercase(), subscript))
                };
                self.symbol(name, subscript).or_else(|| self.product(name, subscript)).or_else(
                    || other_case().filter(|_| ["n", "m"].contains(&&*name.to_lowercase())),
                )
            }
            Atom::Brackets('(' | '⌊', inner) => grouped(inner),
            Atom::Brackets('⌈', inner) => {
                let [above, below] = match &inner[..] {
                    [Atom::Fraction([above, below])] => [&above[..], &below[..]],
                    _ => split(inner, "/").try_into().ok()?,
                };
                Some(format!("(({} + {1} - 1) / {1})", self.expression(above)?, grouped(below)?))
            }
            Atom::Fraction([above, below]) => {
                Some(format!("{} / {}", grouped(above)?, grouped(below)?))
            }
            Atom::Brackets(..) | Atom::Sign(_) | Atom::Sum(_) | Atom::Unknown(_) => None,
        }
    }

    /// `nm`, where no value has that name.
    fn product(&self, name: &str, subscript: &[Atom]) -> Option<String> {
        let (first, rest) =
            name.split_at_checked(1).filter(|(_, rest)| (1..=2).contains(&rest.len()))?;
        let rest = self.symbol(rest, subscript).or_else(|| self.product(rest, subscript))?;
        Some(format!("{} * {rest}", self.symbol(first, &[])?))
    }

    fn symbol(&self, name: &str, subscript: &[Atom]) -> Option<String> {
        if let Some(letter) =
            self.letters.iter().position(|letter| letter == name && subscript.is_empty())
        {
            // The language numbers every list from 1.
            let mut firsts =
                self.scope.sketch.variables.iter().filter(|it| it.depth > 0).map(|it| it.first);
            let first = firsts.find(|first| *first != 1).unwrap_or(1);
            return Some(plus(["i", "j"].get(letter)?, first - 1));
        }
        let (variable, subscript) = self.scope.variable(name, subscript)?;
        let (indices, of) =
            (self.scope.indices(variable, subscript), &self.scope.sketch.variables[variable]);
        let is_letter = |index: &[Atom]| index.len() == 1 && self.scope.is_index(&index[0]);
        let is_list_of_letters = indices.len() > of.depth && of.sort != Sort::Integer;
        if self.is_in_step && !is_list_of_letters && indices.iter().all(|index| is_letter(index)) {
            return Some(of.name.clone());
        }
        // In `c_{i,1} < c_{i,2}` the row goes without saying.
        let has_own_row = indices.len() == 2
            && is_letter(&indices[0])
            && !indices[1].iter().any(|it| self.scope.is_index(it));
        let mut text = of.name.clone();
        for index in &indices[usize::from(has_own_row)..] {
            let own = match is_letter(index) {
                true => (*["i", "j"]
                    .get(self.letters.iter().position(|it| *it == plain(index))?)?)
                .to_owned(),
                false => plus(&self.index(index)?, 1 - of.first),
            };
            text += &format!("[{own}]");
        }
        Some(text)
    }

    /// With `i + 1 + 1` as `i + 2`.
    fn index(&self, atoms: &[Atom]) -> Option<String> {
        match atoms {
            [start @ .., Atom::Sign(sign @ ("+" | "-")), Atom::Number(number)]
                if !start.is_empty() =>
            {
                Some(plus(
                    &self.expression(start)?,
                    format!("{sign}{number}").parse::<i32>().ok()?.into(),
                ))
            }
            _ => Writer { letters: self.letters.clone(), is_in_step: true, ..*self }
                .expression(atoms),
        }
    }
}
