//! The domains of a format, and what its constraints imply beyond what they say.
//!
//! A list of distinct values is no longer than its range is wide, for one. Knowing that before any
//! value is drawn is what makes tight constraints work.

use super::expr::{Expr, HUGE, Op, Relation, Span};
use super::model::{Chain, Format, Method, Reason, Role, Subscript, Summed};
use super::taken::Direction;

/// `lower + gap <= upper`, where `upper` is a row further in this direction.
pub(super) struct Step {
    pub lower: usize,
    pub upper: usize,
    pub gap: i128,
    pub direction: Direction,
}

/// The two slots and the gap, if the comparison is `lower + gap <= upper` with no gap below 0.
fn difference([left, right]: [&Expr; 2], relation: Relation) -> Option<(usize, usize, i128)> {
    let strictness = match relation {
        Relation::AtMost => 0,
        Relation::Below => 1,
        Relation::Equal | Relation::Unequal => return None,
    };
    let (slots, constant) = left.clone().with(Op::Sub, right.clone()).as_signed_sum()?;
    let ([(lower, 1), (upper, -1)] | [(upper, -1), (lower, 1)]) = slots[..] else { return None };
    Some((lower, upper, constant + strictness)).filter(|(.., gap)| *gap >= 0)
}

impl Format {
    /// The least by which a condition puts one column above another, in every row.
    pub(super) fn gap(&self, lower: usize, upper: usize) -> Option<i128> {
        let gaps =
            self.conditions.iter().filter_map(|it| difference([&it.left, &it.right], it.relation));
        gaps.filter(|(from, to, _)| (*from, *to) == (lower, upper)).map(|(.., gap)| gap).max()
    }

    /// Whether a condition is `first != second`.
    pub(super) fn differ(&self, first: usize, second: usize) -> bool {
        let (first, second) = (Expr::Slot(first), Expr::Slot(second));
        let mut unequal = self.conditions.iter().filter(|it| it.relation == Relation::Unequal);
        unequal
            .any(|it| [(&it.left, &it.right), (&it.right, &it.left)].contains(&(&first, &second)))
    }

    /// The column, and how far along its innermost list the slot is from the place at hand.
    fn shift_of(&self, slot: usize) -> Option<(usize, i128)> {
        match &self.vars[slot].role {
            Role::Column if self.vars[slot].rank() > 0 => Some((slot, 0)),
            Role::Element { of, subscripts } => {
                let (Subscript::Step { level, shift }, outer) = subscripts.split_last()? else {
                    return None;
                };
                let mut outer = outer.iter().enumerate();
                let is_in_step = *level == outer.len()
                    && outer.all(|(level, own)| *own == Subscript::Step { level, shift: 0 });
                is_in_step.then_some((*of, *shift))
            }
            Role::Column | Role::Tests | Role::Index(_) | Role::Sum(_) | Role::Tally(_) => None,
        }
    }

    /// If the comparison is one like `r[i] < l[i+1]`.
    pub(super) fn step_between_rows(&self, sides: [&Expr; 2], relation: Relation) -> Option<Step> {
        let (lower, upper, gap) = difference(sides, relation)?;
        let ((lower, from), (upper, to)) = (self.shift_of(lower)?, self.shift_of(upper)?);
        let direction = match (from, to) {
            (0, 1) | (-1, 0) => Direction::Up,
            (1, 0) | (0, -1) => Direction::Down,
            _ => return None,
        };
        (self.vars[lower].lengths == self.vars[upper].lengths).then_some(Step {
            lower,
            upper,
            gap,
            direction,
        })
    }

    /// Works out the domains. False if nothing is left.
    pub(super) fn settle(&mut self) -> bool {
        let domain = |var: &super::model::Var| match (&var.role, var.letters()) {
            (Role::Tests, _) if !self.has_tests => Span::point(1),
            (Role::Tests | Role::Index(_), _) => Span::new(1, HUGE),
            (_, Some(letters)) => Span::hull(letters.iter().map(|letter| (*letter).into())),
            (_, None) => Span::ALL,
        };
        self.domains = self.vars.iter().map(domain).collect();
        self.find_chains();
        self.imply_ends();
        self.imply_counts();
        for sum in self.sums.clone() {
            if let Some(Summed { term, lead: None, .. }) = self.vars[sum].summed().cloned() {
                self.require(Expr::Slot(sum), Relation::Equal, term, Reason::Implied);
            }
        }
        // The second round uses the upper bounds that the first one finds.
        for _ in 0..2 {
            if !self.narrow_domains() {
                return false;
            }
            self.imply_sums();
            self.imply_tallies();
            self.imply_distinct();
            self.imply_distinct_rows();
            self.imply_disjoint();
            self.imply_chains();
        }
        self.narrow_domains()
    }

    pub(super) fn narrow_domains(&mut self) -> bool {
        let mut domains = self.domains.clone();
        let is_satisfiable = self.propagate(&mut domains);
        self.domains = domains;
        is_satisfiable
    }

    fn find_chains(&mut self) {
        let steps = self
            .conditions
            .iter()
            .filter_map(|it| self.step_between_rows([&it.left, &it.right], it.relation));
        let chain = |step: Step| {
            let (mut links, mut column) = (Vec::new(), step.upper);
            while column != step.lower {
                let is_next = |next: &usize| {
                    self.vars[*next].lengths == self.vars[column].lengths
                        && links.iter().all(|(seen, _)| seen != next)
                };
                let (next, gap) = self
                    .columns()
                    .filter(is_next)
                    .find_map(|next| Some((next, self.gap(column, next)?)))?;
                links.push((std::mem::replace(&mut column, next), gap));
            }
            links.push((column, step.gap));
            Some(Chain { links, direction: step.direction })
        };
        self.chains = steps.filter_map(chain).collect();
    }

    /// In a list that is in order, a bound on an end may be one on every element.
    fn imply_ends(&mut self) {
        for condition in
            self.conditions.clone().into_iter().filter(|it| it.relation != Relation::Unequal)
        {
            for (own, other, is_upper) in [
                (&condition.left, &condition.right, true),
                (&condition.right, &condition.left, false),
            ] {
                let Some((column, is_greatest)) = self.end_of_ordered_list(own) else { continue };
                let rank = self.vars[column].rank();
                let is_shared = other.slots().iter().all(|slot| {
                    self.vars[*slot].role == Role::Column && self.vars[*slot].rank() < rank
                });
                match (
                    is_shared && (is_greatest == is_upper || condition.relation == Relation::Equal),
                    is_greatest,
                ) {
                    (true, true) => self.imply(Expr::Slot(column), other.clone()),
                    (true, false) => self.imply(other.clone(), Expr::Slot(column)),
                    (false, _) => {}
                }
            }
        }
    }

    /// The column, and whether this is its greatest element and not its least.
    fn end_of_ordered_list(&self, expr: &Expr) -> Option<(usize, bool)> {
        let Expr::Slot(slot) = expr else { return None };
        let Role::Element { of, subscripts } = &self.vars[*slot].role else { return None };
        let (Subscript::At(at), outer) = subscripts.split_last()? else { return None };
        let var = &self.vars[*of];
        outer
            .iter()
            .enumerate()
            .all(|(level, own)| *own == Subscript::Step { level, shift: 0 })
            .then_some(())?;
        let chain =
            self.chains.iter().find(|chain| chain.links.iter().any(|(column, _)| column == of));
        let direction =
            var.order.map(|order| order.direction).or(chain.map(|chain| chain.direction))?;
        let is_last = Expr::excess(at, var.lengths.last()?) == Some(0);
        (is_last || *at == Expr::Const(1)).then_some((*of, is_last == (direction == Direction::Up)))
    }

    /// How many places of its lead go into one value of a sum or a tally, if that does not vary.
    fn count_of_terms(&self, slot: usize, lead: usize) -> Option<Expr> {
        let (rank, lengths) = (self.vars[slot].rank(), &self.vars[lead].lengths);
        let is_shared =
            |length: &Expr| length.slots().iter().all(|slot| self.vars[*slot].rank() <= rank);
        lengths[rank..].iter().all(is_shared).then_some(())?;
        lengths[rank..].iter().cloned().reduce(|all, next| all.with(Op::Mul, next))
    }

    /// The counts of different letters of one string share its length.
    fn imply_counts(&mut self) {
        let counted = |(slot, summed): (usize, &Summed)| {
            (summed.method == Method::Count).then_some(())?;
            let Expr::Binary(Op::Test(Relation::Equal), sides) = &summed.term else { return None };
            let [Expr::Slot(column), Expr::Const(_)] = **sides else { return None };
            Some((column, self.vars[slot].rank(), slot))
                .filter(|_| self.vars[column].role == Role::Column)
        };
        let mut counts: Vec<(usize, usize, usize)> = self.tallies().filter_map(counted).collect();
        counts.sort_unstable();
        for same in counts.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).filter(|same| same.len() > 1) {
            let (column, _, slot) = same[0];
            let Some(all) = self.count_of_terms(slot, column) else { continue };
            let total = same[1..]
                .iter()
                .fold(Expr::Slot(slot), |total, more| total.with(Op::Add, Expr::Slot(more.2)));
            let var = &self.vars[column];
            let symbols = var.letters().map(<[u8]>::len).or(var.kind.words().map(<[String]>::len));
            let is_all = symbols == Some(same.len()) && var.presence.is_none();
            self.require(
                total,
                if is_all { Relation::Equal } else { Relation::AtMost },
                all,
                Reason::Implied,
            );
        }
    }

    fn imply_sums(&mut self) {
        for slot in self.stored..self.vars.len() {
            let Some(summed) = self.vars[slot].summed().cloned() else { continue };
            let Some(lead) = summed.lead else { continue };
            let (total, mut term) = (Expr::Slot(slot), summed.term.span(&self.domains));
            if term.lo >= 0 {
                self.imply(Expr::Const(0), total.clone());
            }
            if term.lo >= 0 && summed.method == Method::Add {
                self.imply(summed.term.clone(), total.clone());
            }
            let Some(count) = self.count_of_terms(slot, lead) else { continue };
            let mut vars = summed.slots.iter().map(|slot| &self.vars[*slot]);
            let has_all = vars.all(|var| var.presence.is_none() && !var.is_element());
            if !has_all || term.is_empty() {
                term = Span::hull([0, term.lo.min(term.hi), term.hi.max(term.lo)]);
            }
            let mut least = count.clone().with(Op::Mul, Expr::Const(term.lo));
            let is_distinct =
                self.vars[lead].distinct.is_some_and(|it| it.depth <= self.vars[slot].rank());
            if has_all && is_distinct && summed.term == Expr::Slot(lead) {
                least = least.with(Op::Add, count.clone().pairs());
            }
            self.imply(least, total.clone());
            self.imply(total, count.with(Op::Mul, Expr::Const(term.hi)));
        }
    }

    /// The bounds of the tallies that are no plain sums.
    fn imply_tallies(&mut self) {
        let tallies: Vec<_> = self.tallies().map(|(slot, summed)| (slot, summed.clone())).collect();
        for (slot, Summed { term, lead, method, .. }) in tallies {
            let list = if let Method::Occurrences(of) = method { Some(of) } else { lead };
            let Some((list, length)) =
                list.and_then(|it| Some((it, self.vars[it].lengths.last()?)))
            else {
                continue;
            };
            let (own, length) = (Expr::Slot(slot), length.clone());
            let times = |each: i128| length.clone().with(Op::Mul, Expr::Const(each));
            let each =
                if method == Method::Running { term.span(&self.domains) } else { Span::point(1) };
            if self.vars[slot].summed().is_none() {
                self.imply(times(each.lo.min(0)), own.clone());
                self.imply(own.clone(), times(each.hi.max(0)));
            }
            match method {
                Method::Different => {
                    self.rooms(list).into_iter().for_each(|room| self.imply(own.clone(), room));
                }
                Method::Occurrences(of) if lead == Some(of) => {
                    let Some(count) = self.count_from(of, self.vars[of].rank() - 1) else {
                        continue;
                    };
                    for room in self.rooms(of) {
                        let most = room.with(Op::Mul, Expr::Const(self.domains[slot].hi.max(0)));
                        self.imply(count.clone(), most);
                    }
                }
                Method::Add | Method::Count | Method::Running | Method::Occurrences(_) => {}
            }
        }
    }

    /// The length of a column's lists from this level in, where every place has the column.
    fn count_from(&self, var: usize, level: usize) -> Option<Expr> {
        let of = &self.vars[var];
        let is_everywhere =
            of.presence.is_none_or(|presence| self.vars[presence.tag].rank() <= level);
        let is_shared =
            |length: &Expr| length.slots().iter().all(|slot| self.vars[*slot].rank() <= level);
        (is_everywhere && of.lengths[level..].iter().all(is_shared)).then_some(())?;
        of.lengths[level..].iter().cloned().reduce(|all, next| all.with(Op::Mul, next))
    }

    /// Bounds on how many different numbers a column can have: a constant, and the tightest last.
    fn rooms(&self, var: usize) -> Vec<Expr> {
        if let Some(letters) = self.vars[var].letters() {
            return vec![Expr::Const(letters.len() as i128)];
        }
        let room = |top: Expr| top.plus(1 - self.domains[var].lo).with(Op::Max, Expr::Const(0));
        self.upper_bounds(var).into_iter().map(room).collect()
    }

    fn imply_distinct(&mut self) {
        for var in self.columns() {
            let distinct = self.vars[var].distinct.filter(|it| it.constraint.is_some());
            let Some(count) = distinct.and_then(|it| self.count_from(var, it.depth)) else {
                continue;
            };
            self.rooms(var).into_iter().for_each(|room| self.imply(count.clone(), room));
        }
    }

    /// How many different strings a column can have.
    fn strings(&self, var: usize, letters: usize) -> Option<Expr> {
        let (length, letters) = (self.vars[var].lengths.last()?, Expr::Const(letters as i128));
        if length.slots().iter().all(|slot| self.is_scalar(*slot)) {
            return Some(letters.with(Op::Pow, length.clone()));
        }
        let lengths = length.span(&self.domains);
        let sum = self.vars[var].kind.own_length().and_then(|length| self.own_sum(length));
        if let (Some(sum), Expr::Const(letters @ 2..)) = (sum, &letters) {
            // The shortest strings are the most that fit within a bound on their total length.
            let (mut left, mut count) = (self.domains[sum].hi, 0);
            for length in lengths.lo.max(1)..=lengths.hi.min(lengths.lo.max(1) + 128) {
                let taken = (left / length).min(Op::Pow.apply(*letters, length)?);
                (left, count) = (left - taken * length, count + taken);
            }
            return Some(Expr::Const(count));
        }
        let each = (lengths.lo.max(0)..=lengths.hi)
            .map(|length| letters.clone().with(Op::Pow, Expr::Const(length)));
        // With two letters or more, 128 lengths are past every bound.
        (lengths.count() < 128)
            .then(|| each.fold(Expr::Const(0), |all, more| all.with(Op::Add, more)))
    }

    fn imply_distinct_rows(&mut self) {
        for rows in self.distinct_rows.clone() {
            let room = |var: &usize| match self.vars[*var].letters() {
                Some(letters) if self.vars[*var].rank() > rows.depth => {
                    self.strings(*var, letters.len())
                }
                Some(_) | None => self.rooms(*var).pop(),
            };
            let Some(rooms) = rows.columns.iter().map(room).collect::<Option<Vec<Expr>>>() else {
                continue;
            };
            let most = match (&rows.columns[..], &rooms[..]) {
                (&[a, b], [of_a, of_b]) if self.gap(a, b).is_some() || self.gap(b, a).is_some() => {
                    of_a.clone().with(Op::Max, of_b.clone()).plus(1).pairs()
                }
                (&[a, b], [of_a, of_b])
                    if self.differ(a, b) && of_a == of_b && self.domains[a] == self.domains[b] =>
                {
                    of_a.clone().pairs().with(Op::Mul, Expr::Const(2))
                }
                _ => rooms.into_iter().fold(Expr::Const(1), |all, room| all.with(Op::Mul, room)),
            };
            let first = &self.vars[rows.columns[0]];
            if rows.columns.iter().all(|var| self.vars[*var].presence.is_none()) {
                self.imply(first.lengths[rows.depth - 1].clone(), most);
            }
        }
    }

    /// Two lists that share no value need a range wide enough for both.
    fn imply_disjoint(&mut self) {
        for pair in self.pairs.clone() {
            let is_disjoint =
                matches!(pair.condition.relation, Relation::Below | Relation::Unequal);
            let Some([a, b]) = pair.plain_lists().filter(|_| is_disjoint) else { continue };
            let different_values = |var: usize| {
                let count = self.count_from(var, 0).filter(|_| self.vars[var].rank() == 1)?;
                Some(if self.vars[var].distinct.is_some() {
                    count
                } else {
                    count.with(Op::Min, Expr::Const(1))
                })
            };
            let Some((of_a, of_b)) = different_values(a).zip(different_values(b)) else { continue };
            let least = self.domains[a].lo.min(self.domains[b].lo);
            // The constant bounds, and the last that each list was given, which may name a variable.
            let [tops_a, tops_b] = [a, b].map(|var| self.upper_bounds(var));
            let tops = [tops_a.first().zip(tops_b.first()), tops_a.last().zip(tops_b.last())];
            for (top_a, top_b) in tops.into_iter().flatten() {
                let top = top_a.clone().with(Op::Max, top_b.clone());
                let room = top.plus(1 - least).with(Op::Max, Expr::Const(0));
                self.imply(of_a.clone().with(Op::Add, of_b.clone()), room);
            }
        }
    }

    /// The gaps of all rows have to fit between the least number and the greatest.
    fn imply_chains(&mut self) {
        for Chain { links, .. } in self.chains.clone() {
            let ((first, _), (last, last_gap)) = (links[0], links[links.len() - 1]);
            let Some(rows) = self.count_from(first, self.vars[first].rank() - 1) else { continue };
            let each: i128 = links.iter().map(|(_, gap)| gap).sum();
            for top in self.upper_bounds(last) {
                let room =
                    top.plus(last_gap - self.domains[first].lo).with(Op::Max, Expr::Const(0));
                self.imply(rows.clone().with(Op::Mul, Expr::Const(each)), room);
            }
        }
    }

    /// Expressions over single values that no number of the column exceeds; a constant first.
    fn upper_bounds(&self, var: usize) -> Vec<Expr> {
        let mut tops = vec![Expr::Const(self.domains[var].hi)];
        // Through one other column, as from l in `l < r <= n`.
        let is_beside = |other: &usize| {
            self.vars[*other].rank() > 0
                && self.vars[*other].presence == self.vars[var].presence
                && self.vars[*other].lengths == self.vars[var].lengths
        };
        let above = self
            .columns()
            .filter(is_beside)
            .filter_map(|other| Some((other, self.gap(var, other)?)));
        for (column, gap) in above.chain([(var, 0)]) {
            let is_single = |slot: &usize| *slot < self.stored && self.is_scalar(*slot);
            for condition in &self.conditions {
                if condition.left == Expr::Slot(column)
                    && condition.right.slots().iter().all(is_single)
                {
                    let is_constant = matches!(condition.right, Expr::Const(_));
                    match condition.relation {
                        _ if is_constant => {}
                        Relation::AtMost => tops.push(condition.right.clone().plus(-gap)),
                        Relation::Below => tops.push(condition.right.clone().plus(-gap - 1)),
                        Relation::Equal | Relation::Unequal => {}
                    }
                }
            }
        }
        tops
    }
}
