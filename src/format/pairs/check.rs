//! Finds a pair that breaks a condition, without trying every pair.
//!
//! Each side's places are halved by value, again and again. Where the ranges of two groups show
//! that the condition holds between them, none of their pairs is looked at.

use foldhash::HashMap;

use super::{PairCondition, number_at, paired, unpaired};
use crate::format::case::Value;
use crate::format::check::Violation;
use crate::format::deadline::{in_time, until_late};
use crate::format::expr::{Expr, Relation, Span};
use crate::format::model::Format;
use crate::format::place::Place;

/// Groups of up to this many places are cheaper to try one by one than to halve.
const TRIED_SINGLY: usize = 4;

/// A condition in terms of its largest parts that read one side only. So `x_i + y_i` is one
/// number to sort by, and not two.
struct Outline {
    terms: [Vec<Expr>; 2],
    /// Over slots `paired(term, side)`.
    left: Expr,
    relation: Relation,
    right: Expr,
    shares_a_list: bool,
}

/// One place, and the value of each term of its side there.
struct Element {
    place: Place,
    terms: Box<[i128]>,
}

struct Group {
    /// The range of each term.
    spans: Vec<Span>,
    count: usize,
    /// They move to the halves once those are needed.
    elements: Vec<Element>,
    halves: Option<Box<[Group; 2]>>,
}

impl Group {
    fn new(elements: Vec<Element>) -> Group {
        let terms = elements.first().map_or(0, |element| element.terms.len());
        let span = |term: usize| Span::hull(elements.iter().map(|element| element.terms[term]));
        let spans = (0..terms).map(span).collect();
        Group { spans, count: elements.len(), elements, halves: None }
    }

    fn halves(&mut self) -> &mut [Group; 2] {
        self.halves.get_or_insert_with(|| {
            let widest = (0..self.spans.len()).max_by_key(|term| self.spans[*term].count());
            let (term, middle) = (widest.unwrap_or(0), self.count / 2);
            let mut lower = std::mem::take(&mut self.elements);
            lower.select_nth_unstable_by_key(middle, |element| element.terms[term]);
            let upper = lower.split_off(middle);
            lower.shrink_to_fit();
            Box::new([Group::new(lower), Group::new(upper)])
        })
    }
}

/// `expr` with its one-sided parts moved to `terms`.
fn outline(format: &Format, expr: &Expr, terms: &mut [Vec<Expr>; 2]) -> Expr {
    let reads = |side: usize| {
        let mut slots = expr.slots().into_iter().map(unpaired);
        slots.any(|(slot, on)| on == side && format.is_indexed(slot))
    };
    match expr {
        Expr::Const(_) => expr.clone(),
        Expr::Binary(op, parts) if reads(0) && reads(1) => {
            outline(format, &parts[0], terms).with(*op, outline(format, &parts[1], terms))
        }
        Expr::Slot(_) | Expr::Binary(..) => {
            let side = usize::from(reads(1));
            let term = terms[side].iter().position(|term| term == expr).unwrap_or_else(|| {
                terms[side].push(expr.clone());
                terms[side].len() - 1
            });
            Expr::Slot(paired(term, side))
        }
    }
}

impl Outline {
    fn new(format: &Format, pair: &PairCondition) -> Outline {
        let mut terms = [Vec::new(), Vec::new()];
        Outline {
            left: outline(format, &pair.condition.left, &mut terms),
            right: outline(format, &pair.condition.right, &mut terms),
            relation: pair.condition.relation,
            terms,
            shares_a_list: pair.shares_a_list,
        }
    }

    fn is_pair(&self, first: Place, second: Place) -> bool {
        !self.shares_a_list || first != second
    }

    /// Two places at which the condition does not hold.
    fn breach(
        &self,
        format: &Format,
        values: &[Value],
        places: &[Vec<Place>; 2],
    ) -> Option<[Place; 2]> {
        let mut elements = [Vec::new(), Vec::new()];
        for side in 0..2 {
            for &place in until_late(&places[side]) {
                let value =
                    |term: &Expr| term.value(&|slot| number_at(format, values, slot, place));
                if let Some(terms) = self.terms[side].iter().map(value).collect() {
                    elements[side].push(Element { place, terms });
                } else if let Some(other) =
                    places[1 - side].iter().find(|other| self.is_pair(place, **other))
                {
                    // A term with no value, as in a division by zero, fails with any partner.
                    let mut pair = [*other; 2];
                    pair[side] = place;
                    return Some(pair);
                }
            }
        }
        if elements.iter().any(Vec::is_empty) {
            return None;
        }
        if let (Expr::Slot(_), Relation::Unequal, Expr::Slot(_)) =
            (&self.left, self.relation, &self.right)
        {
            return self.equal_terms(&elements);
        }
        let [mut first, mut second] = elements.map(Group::new);
        self.breach_between(&mut first, &mut second)
    }

    /// For `!=` between one term of each side. Their values interleave, which is slow to halve.
    fn equal_terms(&self, [first, second]: &[Vec<Element>; 2]) -> Option<[Place; 2]> {
        // The first and the last place of each value, as one of them may be no partner.
        let mut places: HashMap<i128, [Place; 2]> = HashMap::default();
        places.reserve(first.len());
        for element in until_late(first) {
            places.entry(element.terms[0]).or_insert([element.place; 2])[1] = element.place;
        }
        until_late(second).find_map(|element| {
            let mut equal = places.get(&element.terms[0])?.iter();
            Some([*equal.find(|place| self.is_pair(**place, element.place))?, element.place])
        })
    }

    fn breach_between(&self, first: &mut Group, second: &mut Group) -> Option<[Place; 2]> {
        in_time()?;
        if self.holds_throughout([first, second]) {
            None
        } else if first.count.max(second.count) <= TRIED_SINGLY {
            let mut pairs =
                first.elements.iter().flat_map(|a| second.elements.iter().map(move |b| [a, b]));
            let broken =
                pairs.find(|[a, b]| self.is_pair(a.place, b.place) && !self.holds([a, b]))?;
            Some(broken.map(|element| element.place))
        } else if first.count >= second.count {
            first.halves().iter_mut().find_map(|half| self.breach_between(half, second))
        } else {
            second.halves().iter_mut().find_map(|half| self.breach_between(first, half))
        }
    }

    fn holds(&self, elements: [&Element; 2]) -> bool {
        self.relation.holds(&self.left, &self.right, &|slot| {
            let (term, side) = unpaired(slot);
            elements[side].terms[term]
        })
    }

    fn holds_throughout(&self, groups: [&Group; 2]) -> bool {
        let span = |slot: usize| {
            let (term, side) = unpaired(slot);
            groups[side].spans[term]
        };
        self.relation.holds_throughout(&self.left, &self.right, &span)
    }
}

impl PairCondition {
    /// It may miss a breach once it is late.
    pub(in crate::format) fn check(
        &self,
        format: &Format,
        values: &[Value],
    ) -> Result<(), Violation> {
        let outline = Outline::new(format, self);
        let places = [0, 1].map(|side| self.places(format, values, side));
        let breach = if self.by_row {
            let in_row = |places: &[Place], row: Place| {
                let start = places.partition_point(|place| *place < row);
                places[start..].iter().copied().take_while(|place| place.overlaps(row)).collect()
            };
            until_late(values[self.leads[0]].leaves()).find_map(|(row, _)| {
                outline.breach(format, values, &[in_row(&places[0], row), in_row(&places[1], row)])
            })
        } else {
            outline.breach(format, values, &places)
        };
        match breach {
            Some(places) => Err(self.violation(format, values, places)),
            None => Ok(()),
        }
    }

    /// It points at whichever of the two places is read last.
    fn violation(&self, format: &Format, values: &[Value], places: [Place; 2]) -> Violation {
        let found = |paired_slot: &usize| {
            let (slot, side) = unpaired(*paired_slot);
            let place = places[side];
            let var = &format.vars[slot];
            let indices = place.path()[..var.rank()].iter().map(|at| format!("[{}]", at + 1));
            let number = format.spelt(slot, format.number_at(slot, values, place));
            format!("{}{} = {number}", var.name, indices.collect::<String>())
        };
        let found: Vec<String> = self.condition.slots.iter().map(found).collect();
        let order = |side: usize| {
            let (lead, place) = (self.leads[side], places[side]);
            (format.vars[lead].block, place.prefix(1), lead, place)
        };
        let last = usize::from(order(1) > order(0));
        let message = format.complaint(&self.condition.reason, &found.join(", "));
        Violation { var: self.leads[last], place: places[last], message }
    }
}
