//! Integer expressions, evaluated on numbers and on ranges of numbers.

/// Stands for "no bound". Arithmetic saturates here, far above any 64-bit value.
pub const HUGE: i128 = 1 << 125;

/// The integers from `lo` to `hi`, both included.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Span {
    pub lo: i128,
    pub hi: i128,
}

impl Span {
    pub const ALL: Span = Span { lo: -HUGE, hi: HUGE };
    pub const I64: Span = Span { lo: i64::MIN as i128, hi: i64::MAX as i128 };

    pub fn new(lo: i128, hi: i128) -> Span {
        Span { lo, hi }
    }

    pub fn point(value: impl Into<i128>) -> Span {
        let value = value.into();
        Span::new(value, value)
    }

    pub fn is_empty(self) -> bool {
        self.lo > self.hi
    }

    /// How many integers it holds.
    pub fn count(self) -> i128 {
        (self.hi - self.lo + 1).max(0)
    }

    pub fn meet(self, other: Span) -> Span {
        Span::new(self.lo.max(other.lo), self.hi.min(other.hi))
    }

    pub fn contains(self, value: i128) -> bool {
        self.lo <= value && value <= self.hi
    }

    pub fn nearest(self, value: i128) -> i128 {
        value.min(self.hi).max(self.lo)
    }

    pub fn hull(values: impl IntoIterator<Item = i128>) -> Span {
        let widen = |span: Span, value: i128| Span::new(span.lo.min(value), span.hi.max(value));
        values.into_iter().fold(Span::new(HUGE, -HUGE), widen)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Pow,
    Min,
    Max,
    Gcd,
    /// 1 where it holds, and otherwise 0. So `Max` is `or`, and `Min` is `and`.
    Test(Relation),
    /// 1 where the first operand is a prime, and otherwise 0.
    Prime,
}

impl Op {
    /// Division rounds down, as it does in the rules. `None` where there is no integer result.
    pub fn apply(self, a: i128, b: i128) -> Option<i128> {
        let floor = || a.checked_div(b).map(|q| q - i128::from(a % b != 0 && (a < 0) != (b < 0)));
        let value = match self {
            Op::Add => a + b,
            Op::Sub => a - b,
            Op::Mul => a.saturating_mul(b),
            Op::Div => floor()?,
            Op::Rem => a - floor()? * b,
            Op::Pow if b < 0 => return None,
            Op::Pow => a.saturating_pow(b.min(128 + b % 2) as u32),
            Op::Min => a.min(b),
            Op::Max => a.max(b),
            Op::Gcd => num_integer::gcd(a, b),
            Op::Test(relation) => relation.certain(Span::point(a), Span::point(b)).into(),
            Op::Prime => primal_check::miller_rabin(u64::try_from(a.max(0)).ok()?).into(),
        };
        Some(value.clamp(-HUGE, HUGE))
    }

    /// Holds every result for operands in `a` and `b`.
    pub fn span(self, a: Span, b: Span) -> Span {
        let saturated = |lo, hi| Span::new(Span::ALL.nearest(lo), Span::ALL.nearest(hi));
        let at = |a, b| self.apply(a, b);
        let corners = |b: Span| [at(a.lo, b.lo), at(a.lo, b.hi), at(a.hi, b.lo), at(a.hi, b.hi)];
        match self {
            Op::Add => saturated(a.lo + b.lo, a.hi + b.hi),
            Op::Sub => saturated(a.lo - b.hi, a.hi - b.lo),
            _ if a.lo == a.hi && b.lo == b.hi => Span::hull(at(a.lo, b.lo)),
            Op::Gcd => Span::new(0, [-a.lo, a.hi, -b.lo, b.hi].into_iter().fold(0, i128::max)),
            Op::Test(relation) => {
                Span::new(relation.certain(a, b).into(), relation.possible(a, b).into())
            }
            Op::Prime => Span::new(0, (a.hi >= 2).into()),
            Op::Mul | Op::Min | Op::Max => Span::hull(corners(b).into_iter().flatten()),
            Op::Div => {
                let signs = [b.meet(Span::new(1, HUGE)), b.meet(Span::new(-HUGE, -1))];
                let divisors = signs.into_iter().filter(|sign| !sign.is_empty());
                Span::hull(divisors.flat_map(corners).flatten())
            }
            Op::Rem
                if b.lo == b.hi && b.lo > 0 && a.lo.div_euclid(b.lo) == a.hi.div_euclid(b.lo) =>
            {
                Span::new(a.lo.rem_euclid(b.lo), a.hi.rem_euclid(b.lo))
            }
            Op::Rem => Span::new((b.lo + 1).min(0), (b.hi - 1).max(0)),
            Op::Pow => {
                let power = |base, exponent: i128| at(base, exponent.max(0)).unwrap_or(HUGE);
                let most = power(a.hi.max(-a.lo), b.hi).max(1);
                match a.lo {
                    1.. => Span::new(power(a.lo, b.lo), most),
                    _ if a.lo == 0 || (b.lo == b.hi && b.lo % 2 == 0) => Span::new(0, most),
                    _ => Span::new(-most, most),
                }
            }
        }
    }
}

/// A slot is the index of one of a format's variables.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Expr {
    Const(i128),
    Slot(usize),
    Binary(Op, Box<[Expr; 2]>),
}

impl Expr {
    pub fn with(self, op: Op, other: Expr) -> Expr {
        if let (Expr::Const(a), Expr::Const(b)) = (&self, &other)
            && let Some(value) = op.apply(*a, *b)
        {
            return Expr::Const(value);
        }
        Expr::Binary(op, Box::new([self, other]))
    }

    pub fn plus(self, amount: i128) -> Expr {
        self.with(Op::Add, Expr::Const(amount))
    }

    pub fn value(&self, slot: &impl Fn(usize) -> i128) -> Option<i128> {
        match self {
            Expr::Const(value) => Some(*value),
            Expr::Slot(index) => Some(slot(*index)),
            Expr::Binary(op, sides) => op.apply(sides[0].value(slot)?, sides[1].value(slot)?),
        }
    }

    pub fn span(&self, slots: &[Span]) -> Span {
        match self {
            Expr::Const(value) => Span::point(*value),
            Expr::Slot(index) => slots[*index],
            Expr::Binary(op, sides) => op.span(sides[0].span(slots), sides[1].span(slots)),
        }
    }

    /// Like [`Expr::span`], but none if there may be no value, as in a division by zero.
    fn defined_span(&self, slot: &impl Fn(usize) -> Span) -> Option<Span> {
        match self {
            Expr::Const(value) => Some(Span::point(*value)),
            Expr::Slot(index) => Some(slot(*index)),
            Expr::Binary(op, sides) => {
                let (a, b) = (sides[0].defined_span(slot)?, sides[1].defined_span(slot)?);
                let is_defined = match op {
                    Op::Div | Op::Rem => !b.contains(0),
                    Op::Pow => b.lo >= 0,
                    Op::Prime => a.hi <= u64::MAX.into(),
                    Op::Add | Op::Sub | Op::Mul | Op::Min | Op::Max | Op::Gcd | Op::Test(_) => true,
                };
                is_defined.then(|| op.span(a, b))
            }
        }
    }

    pub fn map_slots(&self, change: &impl Fn(usize) -> usize) -> Expr {
        match self {
            Expr::Const(value) => Expr::Const(*value),
            Expr::Slot(index) => Expr::Slot(change(*index)),
            Expr::Binary(op, sides) => {
                sides[0].map_slots(change).with(*op, sides[1].map_slots(change))
            }
        }
    }

    /// How many times the slot occurs.
    pub fn uses(&self, slot: usize) -> usize {
        match self {
            Expr::Const(_) => 0,
            Expr::Slot(index) => usize::from(*index == slot),
            Expr::Binary(_, sides) => sides[0].uses(slot) + sides[1].uses(slot),
        }
    }

    pub fn slots(&self) -> Vec<usize> {
        match self {
            Expr::Const(_) => Vec::new(),
            Expr::Slot(index) => vec![*index],
            Expr::Binary(_, sides) => [sides[0].slots(), sides[1].slots()].concat(),
        }
    }

    /// Each slot that any of them names, once and in order.
    pub fn slots_of(exprs: &[&Expr]) -> Vec<usize> {
        let mut slots: Vec<usize> = exprs.iter().flat_map(|expr| expr.slots()).collect();
        slots.sort_unstable();
        slots.dedup();
        slots
    }

    /// Each slot with its sign, and the constant, if it only adds and subtracts.
    pub fn as_signed_sum(&self) -> Option<(Vec<(usize, i128)>, i128)> {
        match self {
            Expr::Const(value) => Some((Vec::new(), *value)),
            Expr::Slot(slot) => Some((vec![(*slot, 1)], 0)),
            Expr::Binary(op @ (Op::Add | Op::Sub), sides) => {
                let sign = if *op == Op::Add { 1 } else { -1 };
                let (mut slots, first) = sides[0].as_signed_sum()?;
                let (more, second) = sides[1].as_signed_sum()?;
                slots.extend(more.into_iter().map(|(slot, own)| (slot, own * sign)));
                Some((slots, op.apply(first, second)?))
            }
            Expr::Binary(..) => None,
        }
    }

    /// By how much the first exceeds the second, if that is the same whatever the slots hold.
    pub fn excess(first: &Expr, second: &Expr) -> Option<i128> {
        if first == second {
            return Some(0);
        }
        let (slots, constant) = first.clone().with(Op::Sub, second.clone()).as_signed_sum()?;
        let total =
            |slot| slots.iter().filter(|(own, _)| *own == slot).map(|(_, sign)| sign).sum::<i128>();
        slots.iter().all(|(slot, _)| total(*slot) == 0).then_some(constant)
    }

    /// How many constants and slots it has.
    pub fn size(&self) -> usize {
        match self {
            Expr::Const(_) | Expr::Slot(_) => 1,
            Expr::Binary(_, sides) => sides[0].size() + sides[1].size(),
        }
    }

    /// n(n − 1)/2.
    pub fn pairs(self) -> Expr {
        self.clone().with(Op::Mul, self.plus(-1)).with(Op::Div, Expr::Const(2))
    }

    /// Where `slot` must lie for this to lie in `target`, if it is only added and subtracted.
    pub fn solve(&self, slot: usize, target: Span, slots: &[Span]) -> Option<Span> {
        let Expr::Binary(op, sides) = self else {
            return Some(target);
        };
        let first = sides[0].uses(slot) > 0;
        let (inner, other) = (&sides[usize::from(!first)], sides[usize::from(first)].span(slots));
        let target = match op {
            Op::Add => Op::Sub.span(target, other),
            Op::Sub if first => Op::Add.span(target, other),
            Op::Sub => Op::Sub.span(other, target),
            _ => return None,
        };
        inner.solve(slot, target, slots)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    AtMost,
    Below,
    Equal,
    Unequal,
}

impl Relation {
    /// False where a side has no value.
    pub fn holds(self, left: &Expr, right: &Expr, slot: &impl Fn(usize) -> i128) -> bool {
        let sides = left.value(slot).zip(right.value(slot));
        sides.is_some_and(|(left, right)| self.certain(Span::point(left), Span::point(right)))
    }

    /// Whether it holds wherever in their ranges the slots are. It may miss that it does.
    pub fn holds_throughout(
        self,
        left: &Expr,
        right: &Expr,
        slot: &impl Fn(usize) -> Span,
    ) -> bool {
        let sides = left.defined_span(slot).zip(right.defined_span(slot));
        sides.is_some_and(|(left, right)| self.certain(left, right))
    }

    /// Whether every value on the left and every value on the right are so related.
    fn certain(self, left: Span, right: Span) -> bool {
        match self {
            Relation::AtMost => left.hi <= right.lo,
            Relation::Below => left.hi < right.lo,
            Relation::Equal => left.lo == right.hi && left.hi == right.lo,
            Relation::Unequal => left.meet(right).is_empty(),
        }
    }

    /// Whether some value on the left and some value on the right are so related.
    pub fn possible(self, left: Span, right: Span) -> bool {
        !left.is_empty()
            && !right.is_empty()
            && match self {
                Relation::AtMost => left.lo <= right.hi,
                Relation::Below => left.lo < right.hi,
                Relation::Equal => !left.meet(right).is_empty(),
                Relation::Unequal => left != right || left.lo != left.hi,
            }
    }
}
