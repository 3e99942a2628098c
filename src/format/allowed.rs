//! The numbers that one variable may take, place by place, given the rest of a draft.

use foldhash::HashMap;

use super::bounds::first_possible;
use super::case::Value;
use super::deadline::{in_time, until_late};
use super::draft::Draft;
use super::expr::{Expr, Span};
use super::model::{Condition, Format, Presence, Role, Subscript};
use super::place::Place;
use super::taken::{Direction, Taken};

/// Of the places that name one element through a subscript, so many are looked at.
const MOST_ANCHORS: usize = 16;

#[derive(Clone)]
pub(super) struct Allowed<'a> {
    format: &'a Format,
    var: usize,
    /// Those that hold at every place of the variable.
    conditions: Vec<&'a Condition>,
    /// Those of them that can rule out values inside a range, such as `u != v`.
    holes: Vec<&'a Condition>,
    /// Those that hold only at some places, or name other places.
    mentions: Vec<Mention<'a>>,
    /// What those leave to be ruled out at the place last moved to: the variable's slot in each,
    /// and what the slots hold.
    local_holes: Vec<(&'a Condition, usize, Vec<Span>)>,
    /// For a tag: conditions, and the kinds of row that cannot be there if one is impossible.
    needs: Vec<(&'a Condition, u64)>,
    ruled_out_kinds: u64,
    /// Slots that are known already, and are read in step with this one.
    beside: Vec<usize>,
    filled: Vec<bool>,
    slots: Vec<Span>,
    /// Whether the numbers differ from place to place.
    pub varies: bool,
    holes_vary: bool,
    /// Numbers that no place may have.
    pub taken: Taken,
}

/// One slot of a condition that is the variable, or an element of it.
#[derive(Clone)]
struct Mention<'a> {
    condition: &'a Condition,
    slot: usize,
    /// For a subscript that cannot be undone: where the condition is held, by the place it names.
    anchors: Option<HashMap<Place, Vec<Place>>>,
}

impl<'a> Draft<'a> {
    /// Until the variable is filled, only its earlier places count as known.
    pub fn allowed(&self, var: usize) -> Allowed<'a> {
        let (format, mut slots) = (self.format, self.slots.clone());
        let (mut conditions, mut mentions, mut needs) = (Vec::new(), Vec::new(), Vec::new());
        for condition in &format.conditions {
            let own = condition.slots.iter().filter(|slot| format.base_of(**slot) == var);
            let has_elements = condition.is_partial
                && condition.slots.iter().any(|slot| format.vars[*slot].is_element());
            for &slot in own {
                if !has_elements && format.binds(condition, var, &slots) {
                    conditions.push(condition);
                } else if condition.is_partial {
                    mentions.push(Mention {
                        condition,
                        slot,
                        anchors: self.anchors(condition, slot),
                    });
                }
            }
            if condition.is_partial && !has_elements {
                let presence = condition
                    .slots
                    .iter()
                    .map(|slot| format.vars[*slot].presence)
                    .fold(None, Presence::both);
                let is_in_each_row = condition.lead.is_some_and(|lead| {
                    format.has_elements_from(lead, format.vars[var].rank(), &slots)
                });
                needs.extend(
                    presence
                        .filter(|it| it.tag == var && is_in_each_row)
                        .map(|it| (condition, it.kinds)),
                );
            }
        }
        (format.index_slot()..slots.len())
            .filter(|slot| matches!(format.vars[*slot].role, Role::Index(_)))
            .for_each(|slot| slots[slot] = Span::new(1, Span::I64.hi));
        let has_holes = |condition: &&Condition| condition.solve(var, &slots).is_none();
        let holes: Vec<&Condition> = conditions.iter().copied().filter(has_holes).collect();
        let rank = format.vars[var].rank();
        let is_known = |slot: &usize| match &format.vars[*slot].role {
            Role::Index(level) => level.is_none_or(|level| level < rank),
            Role::Column | Role::Tally(_) => {
                *slot != var
                    && self.is_filled(*slot)
                    && (1..=rank).contains(&format.vars[*slot].rank())
            }
            Role::Tests | Role::Sum(_) | Role::Element { .. } => false,
        };
        // `i` alone is the index of the deepest list in its condition.
        let known_in = |condition: &&'a Condition| {
            let is_level = condition.lead.is_some_and(|lead| format.vars[lead].rank() == rank);
            condition
                .slots
                .iter()
                .copied()
                .filter(is_known)
                .filter(move |slot| is_level || *slot != format.index_slot())
        };
        let all = conditions.iter().chain(needs.iter().map(|(condition, _)| condition));
        let mut beside: Vec<usize> = all.flat_map(known_in).collect();
        beside.sort_unstable();
        beside.dedup();
        let has_deeper_index = |condition: &&Condition| {
            condition.slots.contains(&format.index_slot())
                && condition.lead.is_none_or(|lead| format.vars[lead].rank() != rank)
        };
        conditions.retain(|condition| !has_deeper_index(condition));
        needs.retain(|(condition, _)| !has_deeper_index(condition));
        let mut allowed = Allowed {
            format,
            var,
            varies: !beside.is_empty() || !mentions.is_empty(),
            holes_vary: holes.iter().flat_map(known_in).next().is_some()
                || !mentions.is_empty()
                || !needs.is_empty(),
            holes: holes.into_iter().filter(|condition| !has_deeper_index(condition)).collect(),
            conditions,
            mentions,
            local_holes: Vec::new(),
            needs,
            ruled_out_kinds: 0,
            beside,
            filled: (0..slots.len()).map(|slot| self.is_filled(slot)).collect(),
            slots,
            taken: Taken::default(),
        };
        allowed.rule_out_kinds();
        if let Some(letters) = format.vars[var].letters() {
            let strays = (allowed.domain().lo..allowed.domain().hi)
                .filter(|it| !letters.contains(&(*it as u8)));
            strays.for_each(|stray| allowed.taken.insert(Span::point(stray)));
        }
        for condition in &format.conditions {
            self.rule_out_subscripts(condition, var, &mut allowed.taken);
        }
        for pair in format.pairs.iter().filter(|pair| !pair.by_row) {
            pair.fit_to_other_side(self, var, &mut allowed);
        }
        allowed
    }

    /// For one such as `ops[k] == 1`, takes from `k` each place of the filled list where it fails.
    fn rule_out_subscripts(
        &self,
        condition: &Condition,
        var: usize,
        taken: &mut Taken,
    ) -> Option<()> {
        let format = self.format;
        let lead = condition.lead?;
        let Role::Element { of, subscripts } = &format.vars[lead].role else { return None };
        let is_fixed =
            |slot: &usize| *slot == lead || (format.is_scalar(*slot) && self.is_filled(*slot));
        let is_due = *subscripts == [Subscript::At(Expr::Slot(var))] && self.is_filled(*of);
        (is_due && condition.slots.iter().all(is_fixed)).then_some(())?;
        for place in until_late(format.places(*of, &self.values)) {
            let number = |slot| self.values[format.base_of(slot)].number(place).into();
            if !condition.relation.holds(&condition.left, &condition.right, &number) {
                taken.insert(Span::point(place.last() as i128 + 1));
            }
        }
        Some(())
    }

    fn anchors(&self, condition: &Condition, slot: usize) -> Option<HashMap<Place, Vec<Place>>> {
        let (format, var) = (self.format, &self.format.vars[slot]);
        let Role::Element { subscripts, .. } = &var.role else { return None };
        let steps = subscripts.iter().filter_map(|it| {
            if let Subscript::Step { level, .. } = it { Some(*level) } else { None }
        });
        if (0..var.rank()).all(|level| steps.clone().any(|own| own == level)) {
            return None;
        }
        let mut anchors: HashMap<Place, Vec<Place>> = HashMap::default();
        let groups = format
            .groups(slot, &self.values)
            .filter(|_| condition.lead.is_some())
            .unwrap_or_default();
        for anchor in
            until_late(groups.into_iter().flat_map(|(group, count)| group.children(count)))
        {
            if let Some(target) = format.target(slot, &self.values, anchor) {
                Some(anchors.entry(target).or_default())
                    .filter(|known| known.len() < MOST_ANCHORS)
                    .into_iter()
                    .for_each(|known| known.push(anchor));
            }
        }
        Some(anchors)
    }
}

impl Mention<'_> {
    /// Where the condition has to be held for its slot to be this place.
    fn anchors(&self, format: &Format, values: &[Value], place: Place) -> Vec<Place> {
        let Role::Element { subscripts, .. } = &format.vars[self.slot].role else {
            return vec![place];
        };
        if let Some(anchors) = &self.anchors {
            return anchors.get(&place).cloned().unwrap_or_default();
        }
        let mut anchor = Place::ROOT;
        for level in 0..format.vars[self.slot].rank() {
            let undone =
                subscripts.iter().enumerate().find_map(|(own, subscript)| match subscript {
                    Subscript::Step { level: of, shift } if *of == level => {
                        usize::try_from(place.at(own) as i128 - shift).ok()
                    }
                    Subscript::Step { .. } | Subscript::At(_) => None,
                });
            match undone.filter(|at| {
                format.extent(self.slot, values, anchor).is_some_and(|extent| *at < extent)
            }) {
                Some(at) => anchor = anchor.child(at),
                None => return Vec::new(),
            }
        }
        Vec::from_iter((format.target(self.slot, values, anchor) == Some(place)).then_some(anchor))
    }
}

impl Allowed<'_> {
    /// The range of numbers over all places.
    pub fn domain(&self) -> Span {
        self.slots[self.var]
    }

    pub fn restrict(&mut self, span: Span) {
        self.slots[self.var] = self.domain().meet(span);
    }

    /// Whether a number within a place's range may still be ruled out.
    pub fn has_gaps(&self) -> bool {
        self.has_holes() || !self.mentions.is_empty() || !self.taken.is_empty()
    }

    fn has_holes(&self) -> bool {
        !self.holes.is_empty() || !self.local_holes.is_empty() || self.ruled_out_kinds != 0
    }

    /// Whether what one place may have depends on what the variable has at others.
    pub fn looks_back(&self) -> bool {
        self.mentions.windows(2).any(|pair| std::ptr::eq(pair[0].condition, pair[1].condition))
    }

    fn rule_out_kinds(&mut self) {
        let unmet = self.needs.iter().filter(|(condition, _)| !condition.possible(&self.slots));
        self.ruled_out_kinds = unmet.fold(0, |kinds, (_, more)| kinds | more);
    }

    /// Moves to a place, and returns the range of numbers there.
    pub fn span(&mut self, values: &[Value], place: Place) -> Span {
        if !self.varies {
            return self.domain();
        }
        for &other in &self.beside {
            if self.format.is_present(other, values, place) {
                self.slots[other] = Span::point(self.format.number_at(other, values, place));
            }
        }
        self.rule_out_kinds();
        let exact =
            self.conditions.iter().filter_map(|condition| condition.solve(self.var, &self.slots));
        let mut span = exact.fold(self.domain(), Span::meet);
        self.local_holes.clear();
        for mention in &self.mentions {
            for anchor in mention.anchors(self.format, values, place) {
                let Some(slots) = self.slots_at(mention.condition, values, anchor, place) else {
                    continue;
                };
                match mention.condition.solve(mention.slot, &slots) {
                    Some(exact) => span = span.meet(exact),
                    None => self.local_holes.push((mention.condition, mention.slot, slots)),
                }
            }
        }
        span
    }

    /// What is known of a condition's slots where it is held at `anchor`, while `place` is open.
    /// None if it may say nothing there.
    fn slots_at(
        &self,
        condition: &Condition,
        values: &[Value],
        anchor: Place,
        place: Place,
    ) -> Option<Vec<Span>> {
        let (format, mut slots) = (self.format, self.slots.clone());
        let depth = condition.lead.map_or(0, |lead| format.vars[lead].rank());
        for &slot in &condition.slots {
            let (var, base) = (&format.vars[slot], format.base_of(slot));
            if let Role::Index(level) = var.role {
                let is_known = level.unwrap_or(depth.saturating_sub(1)) < anchor.depth();
                slots[slot] = if is_known {
                    Span::point(format.number_at(slot, values, anchor))
                } else {
                    Span::new(1, Span::I64.hi)
                };
            } else if var.rank() > anchor.depth() {
                let is_there = !var.is_element()
                    && var.presence.is_none_or(|it| format.vars[it.tag].rank() <= anchor.depth());
                (is_there
                    && format.is_present(slot, values, anchor)
                    && format.has_elements_from(slot, anchor.depth(), &self.slots))
                .then_some(())?;
            } else if !format.is_file_slot(slot) {
                let at = format.target(slot, values, anchor)?;
                let is_known = match base == self.var {
                    true => at < place || (at > place && self.filled[base]),
                    false => self.filled[base],
                };
                slots[slot] =
                    if is_known { Span::point(values[base].number(at)) } else { self.slots[base] };
            }
        }
        Some(slots)
    }

    /// Whether the holes leave any number of this part, as far as ranges show.
    fn may_have(&mut self, part: Span) -> bool {
        let domain = std::mem::replace(&mut self.slots[self.var], part);
        let is_possible = self.holes.iter().all(|hole| hole.possible(&self.slots));
        self.slots[self.var] = domain;
        is_possible
            && (self.ruled_out_kinds == 0
                || part.count() > 1
                || self.ruled_out_kinds >> part.lo & 1 == 0)
            && self.local_holes.iter_mut().all(|(hole, slot, slots)| {
                slots[*slot] = part;
                hole.possible(slots)
            })
    }

    /// The first allowed number of `span`, at the place last moved to.
    pub fn first(&mut self, mut span: Span, direction: Direction) -> Option<i128> {
        loop {
            let free = self.taken.first_free(span, direction)?;
            if !self.has_holes() {
                return Some(free);
            }
            let number = first_possible(direction.onward(span, free), direction, &mut |part| {
                self.may_have(part)
            })?;
            let rest = direction.onward(span, number);
            if self.taken.first_free(rest, direction)? == number {
                return Some(number);
            }
            // Or each of n distinct even numbers would walk past all that came before it.
            if !self.holes_vary {
                let last_hole = number - direction.step();
                self.taken.insert(Span::new(free.min(last_hole), free.max(last_hole)));
            }
            span = rest;
            in_time()?;
        }
    }

    /// The allowed number of `span` that has `skipped` allowed numbers before it.
    pub fn nth(&mut self, mut span: Span, direction: Direction, skipped: i128) -> Option<i128> {
        if !self.has_holes() {
            return self.taken.nth_free(span, direction, skipped);
        }
        for _ in 0..skipped {
            span = direction.onward(span, self.first(span, direction)? + direction.step());
        }
        self.first(span, direction)
    }

    /// The allowed number of `span` at or next below `target`, or else next above it.
    pub fn nearest(&mut self, span: Span, target: i128) -> Option<i128> {
        if span.is_empty() {
            return None;
        }
        let target = span.nearest(target);
        if !self.has_gaps() {
            return Some(target);
        }
        self.first(Span::new(span.lo, target), Direction::Down)
            .or_else(|| self.first(Span::new(target, span.hi), Direction::Up))
    }

    pub fn permits(&mut self, span: Span, number: i128) -> bool {
        self.first(span.meet(Span::point(number)), Direction::Up).is_some()
    }
}
