//! `sum(n)` over the file, and `total(a)` and `count(s, "#")` within one test.

use super::number::Scaled;
use super::pair::without_letters;
use super::reference::Reference;
use super::{IN_CODE, Resolver, refusal};
use crate::format::expr::{Expr, Op, Relation};
use crate::format::model::{Role, Summed, Var};
use crate::format::syntax::{Form, Parsed, Term};

impl Resolver<'_> {
    pub fn summed(&mut self, name: &str, arguments: &[Term], term: &Term) -> Parsed<Scaled> {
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
        self.frame = enclosing;
        self.frame.has_real |= decimals > 0;
        let slot = self.summed_slot(name, without_letters(&expr), levels, term)?;
        if let Some(real) = self
            .format
            .columns()
            .find(|var| decimals > 0 && self.format.vars[*var].kind.decimals() == decimals)
        {
            self.format.vars[slot].kind = self.format.vars[real].kind.clone();
        }
        Ok(Scaled { expr: Expr::Slot(slot), decimals })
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
        name: &str,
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
        let summed = Summed { term: expr, slots, lead, is_count: name == "count" };
        if name == "sum" {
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
        let rank = lead.rank().saturating_sub(levels.unwrap_or(lead.kind.levels()));
        let presence = lead.presence.filter(|it| self.format.vars[it.tag].rank() <= rank);
        let (lengths, block) = (lead.lengths[..rank].to_vec(), lead.block);
        Ok(self.derived(Var {
            lengths,
            presence,
            block,
            ..Var::new(term.to_string(), Role::Tally(summed))
        }))
    }
}
