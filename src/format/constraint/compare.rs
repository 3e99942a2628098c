//! Single comparisons: as conditions of the format, or as 0 and 1 within `or` and `count`.

use std::ops::Range;

use super::chain::Link;
use super::number::{Operand, Scaled, Sort};
use super::pair::{pair_condition, without_letters};
use super::reference::{Index, Reference};
use super::{IN_CODE, Resolver, refusal};
use crate::format::expr::{Expr, Op, Relation};
use crate::format::model::{Distinct, Method, Order, Reason, UnlikeStrings};
use crate::format::syntax::{Arithmetic, Comparison, Form, Parsed, Term};
use crate::text::{Diagnostic, clip};

/// The most comparisons that all constraints may come to.
const MAX_CONDITIONS: usize = 1000;
/// The most parts that one of them may come to, with its chains and tuples written out.
const MAX_PARTS: usize = 1000;

impl Link {
    /// With the lower side first.
    fn sides(&self) -> ([&Term; 2], Relation) {
        let (left, right) = (&self.left, &self.right);
        match self.comparison {
            Comparison::AtMost => ([left, right], Relation::AtMost),
            Comparison::Below => ([left, right], Relation::Below),
            Comparison::AtLeast => ([right, left], Relation::AtMost),
            Comparison::Above => ([right, left], Relation::Below),
            Comparison::Equal => ([left, right], Relation::Equal),
            Comparison::Unequal => ([left, right], Relation::Unequal),
        }
    }

    fn span(&self) -> Range<usize> {
        let (left, right) = (self.left.span(), self.right.span());
        left.start.min(right.start)..left.end.max(right.end)
    }
}

fn parts_of(term: &Term) -> &[Term] {
    if let Form::Tuple(parts) = &term.form { parts } else { std::slice::from_ref(term) }
}

impl Resolver<'_> {
    pub fn require_link(&mut self, link: &Link) -> Parsed<()> {
        let (sides, relation) = link.sides();
        self.enter(&sides);
        if relation == Relation::Unequal && self.require_unlike(sides, link.span())? {
            return Ok(());
        }
        if let [Form::Call(first, left), Form::Call(second, right)] = sides.map(|side| &side.form)
            && [first, second] == ["sorted"; 2]
            && relation == Relation::Equal
        {
            return self.require_rearrangement([left, right], link.span());
        }
        self.warn_of_lone_extremes(sides, relation);
        let (exprs, relation) = self.compared(sides, relation)?;
        self.add(exprs, relation, link.span())
    }

    /// `(x_i, y_i) != (x_j, y_j)`, `s_i != s_j` and `s != t`. False if it is none of them.
    fn require_unlike(&mut self, sides: [&Term; 2], span: Range<usize>) -> Parsed<bool> {
        let plain = |side: &Term| -> Option<Vec<_>> {
            let plain = |part| self.reference(part).and_then(|it| Some((it.plain_letters()?, it)));
            parts_of(side).iter().map(plain).collect()
        };
        let (Some(left), Some(right)) = (plain(sides[0]), plain(sides[1])) else {
            return Ok(false);
        };
        let has_one_letter = |side: &[(Vec<_>, Reference)]| {
            side.iter().all(|(own, _)| own.len() == 1 && *own == side[0].0)
        };
        let columns =
            |side: &[(Vec<_>, Reference)]| Vec::from_iter(side.iter().map(|(_, it)| it.var));
        let are_pairs = has_one_letter(&left) && has_one_letter(&right) && left[0].0 != right[0].0;
        if are_pairs
            && columns(&left) == columns(&right)
            && self.format.vars[left[0].1.var].rank() > 0
        {
            let term =
                Term::new(Form::Call("distinct".to_owned(), parts_of(sides[0]).to_vec()), span);
            return self.require(&term).map(|()| true);
        }
        let ([(_, first)], [(_, second)]) = (&left[..], &right[..]) else { return Ok(false) };
        let rows = |string: &Reference| {
            self.format.vars[string.var].lengths.split_last().map(|(_, rows)| rows)
        };
        if are_pairs
            || !self.is_whole_string(first)
            || !self.is_whole_string(second)
            || rows(first) != rows(second)
        {
            return Ok(false);
        }
        let columns = [first.var, second.var];
        self.check_presence(&columns, span)?;
        self.format.unlike_strings.push(UnlikeStrings { constraint: self.index(), columns });
        Ok(true)
    }

    /// `max(a)` of one list is each of its elements, which is the same only where that is bounded above.
    fn warn_of_lone_extremes(&mut self, sides: [&Term; 2], relation: Relation) {
        let mut terms: Vec<(&Term, &str)> = vec![(sides[0], "max"), (sides[1], "min")];
        while let Some((term, harmless)) = terms.pop() {
            if let Form::Call(name, arguments) = &term.form
                && (name == "min" || name == "max")
                && let [list] = &arguments[..]
                && self.reference(list).is_some_and(|it| self.format.vars[it.var].rank() > 0)
                && (name != harmless || matches!(relation, Relation::Equal | Relation::Unequal))
            {
                let help =
                    format!("for some element, write a count, such as `count({list} >= 5) >= 1`");
                self.warnings.push(refusal(term, "stands for each element here", help));
            }
            terms.extend(term.parts().into_iter().map(|part| (part, "")));
        }
    }

    /// 1 where the term holds, and otherwise 0.
    pub fn truth(&mut self, term: &Term) -> Parsed<Expr> {
        let (op, parts) = match &term.form {
            Form::Or(parts) => {
                (Op::Max, parts.iter().map(|part| self.truth(part)).collect::<Parsed<_>>()?)
            }
            Form::And(parts) => {
                (Op::Min, parts.iter().map(|part| self.truth(part)).collect::<Parsed<_>>()?)
            }
            Form::Chain(..) => {
                let links = self.links(term)?;
                (Op::Min, links.iter().map(|link| self.test(link.sides())).collect::<Parsed<_>>()?)
            }
            Form::Call(name, numbers) if name == "prime" => {
                let is_prime = |number| Ok(self.integer(number)?.with(Op::Prime, Expr::Const(0)));
                (Op::Min, numbers.iter().map(is_prime).collect::<Parsed<Vec<_>>>()?)
            }
            Form::Call(name, _) if super::property::NAMES.contains(&name.as_str()) => {
                return Err(refusal(
                    term,
                    "cannot be part of a constraint",
                    format!("let it stand alone, or {IN_CODE}"),
                ));
            }
            _ => {
                parts_of(term).iter().try_for_each(|part| self.operand(part).map(drop))?;
                let help = "a constraint compares, as in `1 <= n <= 100` or `n % 2 == 0`";
                return Err(refusal(term, "is compared with nothing", help));
            }
        };
        within_size(
            parts.into_iter().reduce(|all, next| all.with(op, next)).unwrap_or(Expr::Const(1)),
            term,
        )
    }

    fn test(&mut self, (sides, relation): ([&Term; 2], Relation)) -> Parsed<Expr> {
        let ([left, right], relation) = self.compared(sides, relation)?;
        within_size(left.with(Op::Test(relation), right), sides[0])
    }

    /// Two numbers in the same units, and how they compare.
    fn compared(&mut self, sides: [&Term; 2], relation: Relation) -> Parsed<([Expr; 2], Relation)> {
        let holds = |truth: Expr| ([truth, Expr::Const(1)], Relation::Equal);
        if let (Form::Tuple(left), Form::Tuple(right)) = (&sides[0].form, &sides[1].form) {
            if left.len() != right.len() {
                return Err(refusal(
                    sides[1],
                    "is not as long as the other tuple",
                    "give both as many parts",
                ));
            }
            return self.tuples(left, right, relation).map(holds);
        }
        if let Some(truth) = self.long_number(sides, relation)? {
            return Ok(truth);
        }
        let is_literal =
            |term: &Term| matches!(term.form, Form::Quoted(_)) || term.integer().is_some();
        let known = usize::from(is_literal(sides[0]));
        let Operand { expr, sort } = self.operand(sides[known])?;
        let other = sides[1 - known];
        let mut exprs = match sort {
            Sort::Number { decimals } => Scaled { expr, decimals }.align(self.number(other)?).0,
            Sort::Symbol(var) => {
                let has_order = self.format.vars[var].letters().is_some();
                if !has_order && !matches!(relation, Relation::Equal | Relation::Unequal) {
                    return Err(refusal(
                        sides[known],
                        "is a word, and words have no order",
                        "compare it with `==` or `!=`",
                    ));
                }
                [expr, self.symbol(var, other)?]
            }
        };
        exprs.swap(0, known);
        Ok((exprs, relation))
    }

    /// Part by part, the first that differs deciding.
    fn tuples(&mut self, left: &[Term], right: &[Term], relation: Relation) -> Parsed<Expr> {
        let first = [&left[0], &right[0]];
        if left.len() == 1 {
            return self.test((first, relation));
        }
        let rest = self.tuples(&left[1..], &right[1..], relation)?;
        let mut test = |relation| self.test((first, relation));
        Ok(match relation {
            Relation::Equal => test(relation)?.with(Op::Min, rest),
            Relation::Unequal => test(relation)?.with(Op::Max, rest),
            Relation::AtMost | Relation::Below => {
                test(Relation::Below)?.with(Op::Max, test(Relation::Equal)?.with(Op::Min, rest))
            }
        })
    }

    /// A letter or a word that can be compared with those of a column.
    pub fn symbol(&mut self, var: usize, term: &Term) -> Parsed<Expr> {
        let of = self.format.vars[var].clone();
        let literal = if let Form::Quoted(text) = &term.form { Some(text.clone()) } else { None };
        let Some(text) = literal.or(term.integer().map(|number| number.to_string())) else {
            let Operand { expr, sort } = self.operand(term)?;
            let is_alike = |other: usize| self.format.vars[other].kind.words() == of.kind.words();
            return match sort {
                Sort::Symbol(other) if is_alike(other) => Ok(expr),
                Sort::Symbol(_) | Sort::Number { .. } => Err(refusal(
                    term,
                    &format!("cannot be compared with `{}`", of.name),
                    "write a letter or a word in quotes",
                )),
            };
        };
        let (found, known) = match (of.letters(), text.as_bytes()) {
            (Some(letters), [letter]) => (
                letters.contains(letter).then_some((*letter).into()),
                String::from_utf8_lossy(letters).into(),
            ),
            (Some(_), _) => {
                let help = "for either letter, add two counts; for one after the other, write \
                            `count(s[i] == \"a\" and s[i+1] == \"b\")`";
                return Err(refusal(term, "is not one letter", help));
            }
            (None, _) => {
                let words = of.kind.words().unwrap_or_default();
                (words.iter().position(|word| *word == text).map(|at| at as i128), words.join(", "))
            }
        };
        let unknown = || {
            refusal(
                term,
                &format!("never occurs in `{}`", of.name),
                format!("that has {}", clip(&known, 100)),
            )
        };
        found.map(Expr::Const).ok_or_else(unknown)
    }

    /// `1 <= x` and `x <= 10^100`, for `x = digits(…)`.
    fn long_number(
        &mut self,
        sides: [&Term; 2],
        relation: Relation,
    ) -> Parsed<Option<([Expr; 2], Relation)>> {
        let long = |term: &Term| {
            self.reference(term).filter(|it| {
                self.is_whole_string(it) && self.format.vars[it.var].kind.is_long_number()
            })
        };
        let Some((side, number)) = (0..2).find_map(|side| Some((side, long(sides[side])?))) else {
            return Ok(None);
        };
        let (own, bound) = (sides[side], sides[1 - side]);
        let zeros = match (&bound.form, bound.integer()) {
            (Form::Arithmetic(Arithmetic::Power, power), _) if power[0].integer() == Some(10) => {
                Some(self.integer(&power[1])?)
            }
            (_, Some(ten @ 1..)) if ten == 10_i128.pow(ten.ilog10()) => {
                Some(Expr::Const(ten.ilog10().into()))
            }
            _ => None,
        };
        let length = self.length_of_string(&number, own)?;
        Ok(Some(match (side, relation, zeros) {
            (1, Relation::AtMost | Relation::Below, _) if bound.integer() == Some(0) => {
                ([Expr::Const(0), length], Relation::Below)
            }
            (1, Relation::AtMost, Some(zeros)) => ([zeros, length], Relation::Below),
            (0, Relation::Below, Some(zeros)) => ([length, zeros], Relation::AtMost),
            (0, Relation::AtMost, Some(zeros)) => {
                // Only the bound itself has one digit more.
                let is = |expr: Expr, other| expr.with(Op::Test(Relation::Equal), other);
                let first =
                    Index::At(Term::new(Form::Number { digits: 1, decimals: 0 }, own.span()));
                let first =
                    self.slot_of(&Reference { var: number.var, indices: vec![first] }, own)?;
                let counted = is(Expr::Slot(number.var), Expr::Const(b'0'.into()));
                let count = self.summed_slot(Method::Count, false, counted, None, own)?;
                let is_bound = is(length.clone(), zeros.clone().plus(1))
                    .with(Op::Min, is(Expr::Slot(first), Expr::Const(b'1'.into())))
                    .with(Op::Min, is(Expr::Slot(count), zeros.clone()));
                let is_shorter = length.with(Op::Test(Relation::AtMost), zeros);
                ([is_shorter.with(Op::Max, is_bound), Expr::Const(1)], Relation::Equal)
            }
            _ => {
                return Err(refusal(
                    own,
                    "can be bounded only by a power of ten",
                    format!("its length is `|{own}|`"),
                ));
            }
        }))
    }

    pub fn add(
        &mut self,
        lettered: [Expr; 2],
        relation: Relation,
        span: Range<usize>,
    ) -> Parsed<()> {
        // Split up, `|a| <= 9` gives `a` both of its bounds.
        if matches!(relation, Relation::AtMost | Relation::Below) {
            for (side, op) in [(0, Op::Max), (1, Op::Min)] {
                if let Expr::Binary(own, parts) = &lettered[side]
                    && *own == op
                {
                    return parts.iter().try_for_each(|part| {
                        let mut sides = lettered.clone();
                        sides[side] = part.clone();
                        self.add(sides, relation, span.clone())
                    });
                }
            }
        }
        self.check_frame(&lettered.each_ref(), span.clone())?;
        let [left, right] = lettered.each_ref().map(without_letters);
        let slots = Expr::slots_of(&[&left, &right]);
        self.check_file_slots(&slots, span.clone())?;
        // In `1 <= i <= n` there is nothing to hold, but statements are full of it.
        let bare_index = Expr::Slot(self.format.index_slot());
        if self.format.lead_of(&slots).is_none() && (left == bare_index || right == bare_index) {
            return Ok(());
        }
        if self.format.conditions.len() + self.format.pairs.len() >= MAX_CONDITIONS {
            return Err(Diagnostic::new(
                format!("there are more than {MAX_CONDITIONS} comparisons"),
                span,
            ));
        }
        let reason = Reason::Constraint(self.index());
        match pair_condition(self, lettered.each_ref(), relation, reason.clone(), span.clone())? {
            Some(pair) => self.format.pairs.push(pair),
            None => {
                self.check_alignment(&slots, span)?;
                if !self.add_order([&left, &right], relation) {
                    self.format.require(left, relation, right, reason);
                }
            }
        }
        Ok(())
    }

    /// Keeps `a[i] < a[i+1]` as an order, which is built directly. False for anything else.
    fn add_order(&mut self, sides: [&Expr; 2], relation: Relation) -> bool {
        let Some(step) = self.format.step_between_rows(sides, relation) else { return false };
        let (constraint, var) = (self.index(), &mut self.format.vars[step.lower]);
        if step.lower != step.upper || step.gap > 1 || var.order.is_some() {
            return false;
        }
        var.order = Some(Order { constraint, direction: step.direction });
        if step.gap == 1 && var.distinct.is_none() {
            var.distinct = Some(Distinct { constraint: Some(constraint), depth: var.rank() - 1 });
        }
        true
    }
}

fn within_size(expr: Expr, term: &Term) -> Parsed<Expr> {
    match expr.size() <= MAX_PARTS {
        true => Ok(expr),
        false => Err(Diagnostic::new(
            format!("this comes to more than the limit of {MAX_PARTS} parts"),
            term.span(),
        )
        .help("split it in two")),
    }
}
