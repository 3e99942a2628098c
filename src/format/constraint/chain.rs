//! A chain such as `1 <= n, m <= 9` or `0 ≤ a_1 < a_2 < … < a_n ≤ 9`, as single comparisons.

use super::reference::Index;
use super::{Resolver, refusal};
use crate::format::expr::Expr;
use crate::format::syntax::{Arithmetic, Comparison, Form, Parsed, Term};
use crate::text::Diagnostic;

pub(super) struct Link {
    pub left: Term,
    pub comparison: Comparison,
    pub right: Term,
}

/// Whether the left side is the lower; none for `==` and `!=`.
fn rises(comparison: Comparison) -> Option<bool> {
    match comparison {
        Comparison::AtMost | Comparison::Below => Some(true),
        Comparison::AtLeast | Comparison::Above => Some(false),
        Comparison::Equal | Comparison::Unequal => None,
    }
}

fn is_constant(term: &Term) -> bool {
    !matches!(term.form, Form::Name(_) | Form::Element(..))
        && term.parts().into_iter().all(is_constant)
}

fn unclear_dots(dots: &Term) -> Diagnostic {
    let help = "they can run over a whole list, as in `1 <= a_1 < a_2 < … < a_n <= 9` or \
                `1 <= a_1, …, a_n <= 9`; otherwise write `a[i] < a[i+1]`";
    Diagnostic::new("it is not clear what these dots stand for", dots.span()).help(help)
}

impl Resolver<'_> {
    /// A comma joins names, as in `1 ≤ n, m ≤ 9`, or starts a chain, as in `1 ≤ n ≤ 9, 1 ≤ m ≤ 5`.
    pub fn links(&mut self, chain: &Term) -> Parsed<Vec<Link>> {
        let Form::Chain(first, rest) = &chain.form else { return Ok(Vec::new()) };
        let (mut links, mut groups, mut comparisons) =
            (Vec::new(), vec![self.undotted(first)?], Vec::new());
        for (comparison, group) in rest {
            let mut group = self.undotted(group)?;
            let starts_anew = |at: &usize| is_constant(&group[*at]) || is_constant(&group[0]);
            let next = (1..group.len()).find(starts_anew).map(|at| group.split_off(at));
            comparisons.push(*comparison);
            groups.push(group);
            if let Some(next) = next {
                let chain =
                    (std::mem::replace(&mut groups, vec![next]), std::mem::take(&mut comparisons));
                links.extend(self.links_of_one(chain.0, &chain.1)?);
            }
        }
        if comparisons.is_empty() {
            let help = "a constraint compares, as in `1 <= n <= 100` or `n % 2 == 0`";
            return Err(refusal(&groups[0][0], "is compared with nothing", help));
        }
        links.extend(self.links_of_one(groups, &comparisons)?);
        Ok(links)
    }

    fn links_of_one(
        &mut self,
        mut groups: Vec<Vec<Term>>,
        comparisons: &[Comparison],
    ) -> Parsed<Vec<Link>> {
        let mut links = Vec::new();
        let mut run = 0..0;
        if let Some(dots) = groups.iter().position(|group| group[0].form == Form::Dots) {
            let is_element =
                |group: &&Vec<Term>| group.len() == 1 && self.single_element(&group[0]).is_some();
            let first = dots - groups[..dots].iter().rev().take_while(is_element).count();
            let last = dots + groups[dots + 1..].iter().take_while(is_element).count();
            let terms: Vec<&Term> = groups[first..=last].iter().map(|group| &group[0]).collect();
            let columns = self.run_of_elements(&terms, &comparisons[first..last], dots - first)?;
            let span = terms[0].span().start..terms[terms.len() - 1].span().end;
            let element =
                |column: usize, shift| self.element_term(columns[column], shift, span.clone());
            for column in 0..columns.len() {
                let next = (column + 1) % columns.len();
                let (left, right) = (element(column, false), element(next, next == 0));
                links.push(Link { left, comparison: comparisons[first + column], right });
            }
            // A bound on the side from which the run rises holds for every element.
            let agrees = |at: Option<usize>| {
                at.and_then(|at| rises(*comparisons.get(at)?)) == rises(comparisons[first])
            };
            let ends = [element(0, false), element(columns.len() - 1, false)];
            for ((end, beside), whole) in
                [(first, first.checked_sub(1)), (last, Some(last))].into_iter().zip(ends)
            {
                if agrees(beside) {
                    groups[end] = vec![whole];
                }
            }
            run = first..last;
        }
        for (at, comparison) in comparisons.iter().enumerate().filter(|(at, _)| !run.contains(at)) {
            for left in &groups[at] {
                let link = |right: &Term| Link {
                    left: left.clone(),
                    comparison: *comparison,
                    right: right.clone(),
                };
                links.extend(groups[at + 1].iter().map(link));
            }
        }
        Ok(links)
    }

    /// `a[i]`, or `a[i+1]`.
    fn element_term(&self, column: usize, is_next: bool, span: std::ops::Range<usize>) -> Term {
        let term = |form| Term::new(form, span.clone());
        let mut index = term(Form::Name("i".to_owned()));
        if is_next {
            let one = term(Form::Number { digits: 1, decimals: 0 });
            index = term(Form::Arithmetic(Arithmetic::Add, Box::new([index, one])));
        }
        term(Form::Element(self.format.vars[column].name.clone(), vec![index]))
    }

    /// The column and the subscript of `a_1` or `a[n]`.
    fn single_element(&self, term: &Term) -> Option<(usize, Term)> {
        let reference = self.reference(term)?;
        match &reference.indices[..] {
            [Index::At(at)] if self.format.vars[reference.var].rank() > 0 => {
                Some((reference.var, at.clone()))
            }
            _ => None,
        }
    }

    /// The columns that `l_1, r_1, l_2, …, r_n` goes through in turn, if it is all of each.
    fn columns_in_turn(&mut self, terms: &[&Term], dots: usize) -> Parsed<Vec<usize>> {
        let unclear = || unclear_dots(terms[dots]);
        let element = |term: &&Term| self.single_element(term);
        let before: Vec<_> =
            terms[..dots].iter().map(element).collect::<Option<_>>().ok_or_else(unclear)?;
        let after: Vec<_> =
            terms[dots + 1..].iter().map(element).collect::<Option<_>>().ok_or_else(unclear)?;
        let firsts = before.iter().take_while(|(_, at)| at.integer() == Some(1));
        let columns: Vec<usize> = firsts.map(|(column, _)| *column).collect();
        let count = columns.len();
        let (Some((_, end)), true) = (after.last(), count == 1 || (2..dots).contains(&count))
        else {
            return Err(unclear());
        };
        let is_in_turn = before.iter().enumerate().all(|(at, (column, index))| {
            *column == columns[at % count] && index.integer() == Some((1 + at / count) as i128)
        }) && after
            .iter()
            .rev()
            .zip(columns.iter().rev().cycle())
            .all(|((own, _), due)| own == due);
        let end = self.integer(end)?;
        let is_whole = columns.iter().all(|column| {
            self.format.vars[*column].lengths.last().and_then(|length| Expr::excess(&end, length))
                == Some(0)
        });
        if is_in_turn && is_whole { Ok(columns) } else { Err(unclear()) }
    }

    fn run_of_elements(
        &mut self,
        terms: &[&Term],
        comparisons: &[Comparison],
        dots: usize,
    ) -> Parsed<Vec<usize>> {
        let columns = self.columns_in_turn(terms, dots)?;
        let count = columns.len();
        let recurs =
            |at: usize| (count > 1 && at + 1 >= dots) || comparisons[at] == comparisons[at % count];
        let is_one_way = comparisons
            .iter()
            .all(|it| rises(*it).is_some() && rises(*it) == rises(comparisons[0]));
        if is_one_way && (0..comparisons.len()).all(recurs) {
            Ok(columns)
        } else {
            Err(unclear_dots(terms[dots]))
        }
    }

    /// With `a_1, a_2, …, a_n` as `a[i]`.
    fn undotted(&mut self, group: &[Term]) -> Parsed<Vec<Term>> {
        let dots = group.iter().position(|term| term.form == Form::Dots);
        let Some(dots) = dots.filter(|_| group.len() > 1) else { return Ok(group.to_vec()) };
        let is_element = |term: &&Term| self.single_element(term).is_some();
        let first = dots - group[..dots].iter().rev().take_while(is_element).count();
        let last = (dots + 1..group.len()).take_while(|at| {
            let column = |at: usize| Some(self.single_element(group.get(at)?)?.0);
            column(*at).is_some() && column(*at) == column(first)
        });
        let last = last.last().unwrap_or(dots);
        let columns = self.columns_in_turn(&Vec::from_iter(&group[first..=last]), dots - first)?;
        let span = group[first].span().start..group[last].span().end;
        let whole = columns.iter().map(|column| self.element_term(*column, false, span.clone()));
        let mut terms: Vec<Term> = group[..first].iter().cloned().chain(whole).collect();
        terms.extend(self.undotted(&group[last + 1..])?);
        Ok(terms)
    }
}
