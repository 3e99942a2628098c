//! `sum(n)` over the file; and within one test `total(a)`, `count(s, "#")`, `running(a)` and
//! `different(a)`.

use std::ops::Range;

use super::number::Scaled;
use super::pair::without_letters;
use super::reference::Reference;
use super::{IN_CODE, Resolver, refusal};
use crate::format::expr::{Expr, Op, Relation};
use crate::format::model::{Method, Role, Summed, Var};
use crate::format::syntax::{Form, Parsed, Term};
use crate::text::Diagnostic;

pub(super) const NAMES: [&str; 5] = ["sum", "total", "count", "running", "different"];

impl Resolver<'_> {
    pub fn summed(&mut self, name: &str, arguments: &[Term], term: &Term) -> Parsed<Scaled> {
        if let ("count", [list, value]) = (name, arguments)
            && let Some(slot) = self.occurrences(list, value, term)?
        {
            return Ok(Scaled { expr: Expr::Slot(slot), decimals: 0 });
        }
        let enclosing = std::mem::take(&mut self.frame);
        self.enter(&Vec::from_iter(arguments));
        let mut levels = self.frame.depth();
        let Scaled { expr, decimals } = match (name, arguments) {
            ("count", [subject, value]) => {
                let help = "name a list, a string or a grid, as in `count(s, \"#\")`";
                let reference = self.reference(subject).filter(|it| it.plain_letters().is_some());
                let reference =
                    reference.ok_or_else(|| refusal(subject, "has nothing to count", help))?;
                levels = levels.or((reference.indices.len() == 1).then_some(1));
                Scaled { expr: self.equals(&reference, value)?, decimals: 0 }
            }
            ("count", [truth]) if !matches!(truth.form, Form::Name(_)) => {
                Scaled { expr: self.truth(truth)?, decimals: 0 }
            }
            ("running", [truth])
                if matches!(truth.form, Form::Chain(..) | Form::And(_) | Form::Or(_)) =>
            {
                Scaled { expr: self.truth(truth)?, decimals: 0 }
            }
            ("different", [list]) => {
                levels = Some(1);
                Scaled { expr: Expr::Slot(self.whole_list(list)?), decimals: 0 }
            }
            ("count", _) => {
                return Err(refusal(
                    term,
                    "does not say what to count",
                    "write `count(a, 0)` or `count(a > 0)`",
                ));
            }
            (_, [inner]) => self.number(inner)?,
            _ => {
                return Err(refusal(
                    term,
                    "takes one value",
                    format!("write `{name}(a)` or `{name}(a + b)`"),
                ));
            }
        };
        self.check_frame(&[&expr], term.span())?;
        let has_pairs =
            self.frame.depth().is_none() && self.frame.letters.windows(2).any(|it| it[0] != it[1]);
        if has_pairs && name != "sum" {
            return Err(refusal(term, "runs over pairs", IN_CODE));
        }
        let inner = std::mem::replace(&mut self.frame, enclosing);
        self.frame.tallied.extend(inner.level_letters());
        self.frame.has_real |= decimals > 0;
        let method = match name {
            "count" => Method::Count,
            "running" => Method::Running,
            "different" => Method::Different,
            _ => Method::Add,
        };
        let slot = self.summed_slot(method, name == "sum", without_letters(&expr), levels, term)?;
        if let Some(real) = self
            .format
            .columns()
            .find(|var| decimals > 0 && self.format.vars[*var].kind.decimals() == decimals)
        {
            self.format.vars[slot].kind = self.format.vars[real].kind.clone();
        }
        Ok(Scaled { expr: Expr::Slot(slot), decimals })
    }

    /// A column whose innermost lists, or strings, are each taken by themselves.
    fn whole_list(&self, term: &Term) -> Parsed<usize> {
        let reference = self.reference(term).filter(|it| it.plain_letters().is_some());
        let is_list = |it: &Reference| {
            let var = &self.format.vars[it.var];
            var.rank() > 0 && var.kind.levels() == 1 && it.indices.len() <= 1
        };
        let refused = || refusal(term, "is not the name of a list or a string", IN_CODE);
        reference.filter(is_list).map(|it| it.var).ok_or_else(refused)
    }

    /// `count(a, b_i)`, for each element of `b`. None where the value is one for all of `a`.
    fn occurrences(&mut self, list: &Term, value: &Term, term: &Term) -> Parsed<Option<usize>> {
        let Some(of) = self.reference(list).map(|it| self.format.vars[it.var].clone()) else {
            return Ok(None);
        };
        // `count(g[i], …)` goes over each row of a grid.
        let is_by_row = self.reference(list).is_some_and(|it| it.indices.len() == 1);
        let levels = if is_by_row { 1 } else { of.kind.levels() };
        if !self.varies_within(value, &of.lengths[..of.rank().saturating_sub(levels)]) {
            return Ok(None);
        }
        if self.reference(value).is_none_or(|it| it.plain_letters().is_none()) {
            let help = "it may be a constant, a single value or a list, as in `count(a, b_i)`; \
                        `different(a)` is how many values occur";
            return Err(refusal(value, "changes along the list", help));
        }
        let columns = [self.whole_list(list)?, self.whole_list(value)?];
        self.occurrences_slot(columns, term.to_string(), term.span()).map(Some)
    }

    /// Whether the term has several values in one of the rows that these lengths make.
    fn varies_within(&self, term: &Term, outer: &[Expr]) -> bool {
        match (self.reference(term), &term.form) {
            (Some(it), _) if it.plain_letters().is_some() => {
                !outer.starts_with(&self.format.vars[it.var].lengths)
            }
            (_, Form::Name(name)) => name == "i",
            (_, Form::Bars(inner))
                if self.reference(inner).is_some_and(|it| self.is_whole_string(&it)) =>
            {
                false
            }
            _ => term.parts().into_iter().any(|part| self.varies_within(part, outer)),
        }
    }

    fn occurrences_slot(
        &mut self,
        [of, value]: [usize; 2],
        name: String,
        span: Range<usize>,
    ) -> Parsed<usize> {
        let (list, lead) = (&self.format.vars[of], &self.format.vars[value]);
        let sort = |var: &'_ Var| {
            (var.letters().is_some(), var.kind.words().map(<[String]>::to_vec), var.kind.decimals())
        };
        let is_in_every_row = list.presence.is_none_or(|it| {
            self.format.vars[it.tag].rank() == list.rank() || Some(it) == lead.presence
        });
        if sort(list) != sort(lead)
            || !lead.lengths.starts_with(&list.lengths[..list.rank() - 1])
            || !is_in_every_row
        {
            let message = format!("`{}` cannot be looked up in `{}`", lead.name, list.name);
            return Err(Diagnostic::new(message, span).help(IN_CODE));
        }
        let (term, method) = (Expr::Slot(value), Method::Occurrences(of));
        let summed = Summed { term, slots: vec![of, value], lead: Some(value), method };
        let Var { lengths, presence, block, .. } = lead.clone();
        Ok(self.derived(Var { lengths, presence, block, ..Var::new(name, Role::Tally(summed)) }))
    }

    /// `sorted(a) == sorted(b)`.
    pub fn require_rearrangement(&mut self, sides: [&[Term]; 2], span: Range<usize>) -> Parsed<()> {
        let [[left], [right]] = sides else {
            return Err(Diagnostic::new("`sorted` takes one name", span));
        };
        let (first, second) = (self.whole_list(left)?, self.whole_list(right)?);
        let [a, b] = [first, second].map(|var| self.format.vars[var].clone());
        if a.rank() != b.rank() || a.presence.is_some() || b.presence.is_some() {
            return Err(Diagnostic::new("these two lists cannot be matched", span).help(IN_CODE));
        }
        let mut count = |of: usize, list: &Var| {
            let name = format!("count({}, {}[i])", list.name, b.name);
            self.occurrences_slot([of, second], name, span.clone()).map(Expr::Slot)
        };
        let counts = [count(first, &a)?, count(second, &b)?];
        let lengths = [&a, &b].map(|var| var.lengths[var.rank() - 1].clone());
        if lengths[0] != lengths[1] {
            self.add(lengths, Relation::Equal, span.clone())?;
        }
        self.add(counts, Relation::Equal, span)
    }

    /// 1 where the column has this value.
    fn equals(&mut self, reference: &Reference, value: &Term) -> Parsed<Expr> {
        let (var, kind) = (reference.var, self.format.vars[reference.var].kind.clone());
        let [own, value] = match kind.letters().is_some() || kind.words().is_some() {
            true => [Expr::Slot(var), self.symbol(var, value)?],
            false => {
                Scaled { expr: Expr::Slot(var), decimals: kind.decimals() }
                    .align(self.number(value)?)
                    .0
            }
        };
        Ok(own.with(Op::Test(Relation::Equal), value))
    }

    /// A tally covers `levels` of its lead, or else one list, string or grid.
    pub fn summed_slot(
        &mut self,
        method: Method,
        is_over_file: bool,
        expr: Expr,
        levels: Option<usize>,
        term: &Term,
    ) -> Parsed<usize> {
        let slots = Expr::slots_of(&[&expr]);
        if slots.iter().any(|slot| self.format.is_file_slot(*slot)) {
            return Err(refusal(term, "holds another sum, or the number of tests", IN_CODE));
        }
        self.check_alignment(&slots, term.span())?;
        let lead = self.format.lead_of(&slots);
        let summed = Summed { term: expr, slots, lead, method };
        if is_over_file {
            let slot = self.derived(Var::new("the sum", Role::Sum(summed)));
            if !self.format.sums.contains(&slot) {
                self.format.sums.push(slot);
            }
            return Ok(slot);
        }
        let Some(lead) = lead.map(|lead| &self.format.vars[lead]) else {
            let help =
                "it goes over a list within one test; `sum(n)` goes over the tests of a file";
            return Err(refusal(term, "has only one value", help));
        };
        let scope = lead.rank().saturating_sub(levels.unwrap_or(lead.kind.levels()));
        let (scope, rank) = match method {
            Method::Running => (lead.rank() - 1, lead.rank()),
            Method::Add | Method::Count | Method::Occurrences(_) | Method::Different => {
                (scope, scope)
            }
        };
        let presence = lead.presence.filter(|it| self.format.vars[it.tag].rank() <= scope);
        let (lengths, block) = (lead.lengths[..rank].to_vec(), lead.block);
        Ok(self.derived(Var {
            lengths,
            presence,
            block,
            ..Var::new(term.to_string(), Role::Tally(summed))
        }))
    }
}
