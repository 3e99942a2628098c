//! Valid inputs, built directly at any size.

mod aim;
mod counts;
mod drawing;
mod figure;
mod frequencies;
mod hacks;
mod joint;
mod letters;
mod numbers;
mod running;
mod scaling;
mod sequence;
mod shapes;
mod tiny;
mod topology;
mod unique;

pub(super) use aim::Patterns;
pub use aim::{Aim, Scale};
pub(super) use drawing::Drawing;
pub(super) use figure::{Figure, most_convex_vertices};
pub use hacks::Exploit;
pub(super) use letters::Letters;
pub(super) use numbers::{Numbers, Window, biased};
pub use scaling::Scaling;
pub use shapes::Shape;
pub(super) use shapes::list_shapes;
pub(super) use topology::{EdgeRules, Topology};

use self::numbers::Stream;
use super::case::{Case, Value};
use super::choices::Choices;
use super::deadline::until_late;
use super::draft::Draft;
use super::expr::{HUGE, Span};
use super::model::Format;
use super::pack::Pack;
use super::size::MAX_BULK;

/// Narrowing cannot see every dead end, so a draft may be thrown away. A bound on the retries
/// keeps a fuzzer whose bytes have run out from hanging.
const ATTEMPTS: usize = 8;

impl Format {
    /// One valid test, or none if several tries met a dead end.
    pub fn generate(&self, aim: &Aim, choices: &mut dyn Choices) -> Option<Case> {
        self.generate_within(aim, &[], choices)
    }

    /// `allowances` are what the test may add to each sum.
    fn generate_within(
        &self,
        aim: &Aim,
        allowances: &[i128],
        choices: &mut dyn Choices,
    ) -> Option<Case> {
        let mut start = Draft::new(self);
        for (sum, allowance) in self.sums.iter().zip(allowances) {
            start.restrict(*sum, Span::new(-HUGE, *allowance));
        }
        // A polygon takes what room its vertices need.
        let is_capped =
            |var: usize| self.is_dimension(var) && self.vars[var].kind.traits().are_independent;
        for (var, cap) in aim.caps.iter().enumerate().filter(|(var, _)| is_capped(*var)) {
            let (origin, cap) = (i128::from(self.origin(var)), i128::from(*cap));
            start.restrict(var, Span::new(origin - cap, origin + cap));
        }
        until_late(0..ATTEMPTS).find_map(|attempt| {
            // The last tries give up the aim's patterns, which the constraints may rule out.
            let loose =
                (attempt >= ATTEMPTS / 2).then(|| aim.loosened(self, attempt + 1 == ATTEMPTS));
            let aim = loose.as_ref().unwrap_or(aim);
            let mut draft = Draft::new(self);
            draft.slots.clone_from(&start.slots);
            let earlier = scalars(&mut draft, aim, choices)?;
            sequences(draft, Drawing { aim, choices, earlier })
        })
    }

    /// A test with the single values of `like` as far as they are valid, and all else drawn afresh.
    pub(super) fn generate_like(
        &self,
        like: &Case,
        first: usize,
        aim: &Aim,
        choices: &mut dyn Choices,
    ) -> Option<Case> {
        let (mut draft, mut scalars) = (Draft::new(self), self.scalars());
        scalars.sort_by_key(|var| *var != first);
        let earlier =
            scalars.into_iter().map(|var| draft.fix_near(var, like.values[var].int().into()));
        let earlier = earlier.collect::<Option<_>>()?;
        (self.least_bulk(&draft.slots) <= aim.room).then_some(())?;
        sequences(draft, Drawing { aim, choices, earlier })
    }
}

impl Pack<'_> {
    /// A test that leaves room in each sum for `more` tests like it.
    pub fn draw(&self, aim: &Aim, more: usize, choices: &mut dyn Choices) -> Option<Case> {
        let format = self.format;
        let share = |(sum, total): (usize, &i128)| {
            (format.domains[format.sums[sum]].hi - total) / (more as i128 + 1)
        };
        format.generate_within(
            aim,
            &self.totals.iter().enumerate().map(share).collect::<Vec<_>>(),
            choices,
        )
    }
}

/// The greatest of `span` that `fits`, or its least.
fn greatest(mut span: Span, fits: impl Fn(i128) -> bool) -> i128 {
    if fits(span.hi) {
        return span.hi;
    }
    while span.lo < span.hi {
        let middle = span.lo + (span.hi - span.lo + 1) / 2;
        span =
            if fits(middle) { Span::new(middle, span.hi) } else { Span::new(span.lo, middle - 1) };
    }
    span.lo
}

/// Chooses every single value, and returns them.
fn scalars(draft: &mut Draft, aim: &Aim, choices: &mut dyn Choices) -> Option<Vec<i64>> {
    let format = draft.format;
    let mut order = format.scalars();
    if aim.largest {
        order.sort_by_key(|var| (aim.first != Some(*var), !format.vars[*var].is_length));
        if aim.first.is_none() {
            balance(draft, &order, aim.room);
        }
    } else {
        // Whichever comes first ranges freely, and the later ones can be made to echo it.
        choices.shuffle(&mut order);
        if aim.is_tiny {
            order.sort_by_key(|var| !format.vars[*var].is_length);
        }
    }
    let mut earlier = Vec::new();
    for var in order {
        let mut span = draft.slots[var];
        if format.vars[var].is_length {
            span.hi = greatest(span, |length| {
                let mut slots = draft.slots.clone();
                slots[var].lo = length;
                format.least_bulk(&slots) <= aim.room
            });
        }
        let usual = if format.is_dimension(var) { Numbers::Biased } else { Numbers::Uniform };
        let pattern = aim.patterns[var].numbers.unwrap_or(usual);
        let target = Stream::new(pattern, format.origin(var), 1).next(span, &earlier, choices);
        earlier.push(draft.fix_near(var, target)?);
    }
    (format.least_bulk(&draft.slots) <= MAX_BULK).then_some(earlier)
}

/// Raises all lengths together as far as they go, so that `h * w <= 10^6` gives a square.
fn balance(draft: &mut Draft, scalars: &[usize], room: u64) {
    let format = draft.format;
    let lengthens = |var: &usize| format.vars[*var].is_length && !format.shortens(*var);
    let lengths: Vec<usize> = scalars.iter().copied().filter(lengthens).collect();
    let raised = |least: i128| {
        let mut slots = draft.slots.clone();
        lengths.iter().for_each(|var| slots[*var].lo = slots[*var].nearest(least));
        (format.propagate(&mut slots) && format.least_bulk(&slots) <= room).then_some(slots)
    };
    if lengths.len() > 1
        && let Some(slots) =
            raised(greatest(Span::new(0, MAX_BULK.into()), |least| raised(least).is_some()))
    {
        draft.slots = slots;
    }
}

/// Draws all that is no single value.
fn sequences(mut draft: Draft, mut drawing: Drawing) -> Option<Case> {
    let mut proposed: Vec<(usize, Value)> = Vec::new();
    for var in draft.sequences() {
        if !draft.is_filled(var) {
            proposed.extend(drawing.propose(&mut draft, var)?);
            match proposed.iter().position(|(column, _)| *column == var) {
                Some(at) => draft.fill_near(var, &proposed.remove(at).1)?,
                None => draft.format.vars[var].kind.draw(&mut draft, var, &mut drawing)?,
            }
        }
        draft.meet_counts(var, drawing.choices)?;
    }
    draft.finish()
}
