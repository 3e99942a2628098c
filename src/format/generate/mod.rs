//! Valid inputs, built directly at any size.

mod aim;
mod graph;
mod letters;
mod numbers;
mod sequence;
mod shapes;
mod tiny;

pub use aim::{Aim, Scale};
pub(super) use numbers::biased;
pub(super) use sequence::numbers_near;
pub use shapes::Shape;

use super::case::{Case, Value};
use super::choices::Choices;
use super::deadline::was_late;
use super::draft::Draft;
use super::expr::{HUGE, Span};
use super::model::{Format, Kind};
use super::pack::Pack;
use super::size::{MAX_BULK, NUMBER_BULK};
use numbers::{Numbers, Stream};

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
        for (sum, allowance) in allowances.iter().enumerate() {
            start.restrict(self.sum_slot(sum), Span::new(-HUGE, *allowance));
        }
        for (var, cap) in aim.caps.iter().enumerate().filter(|(var, _)| self.is_dimension(*var)) {
            let (origin, cap) = (i128::from(self.origin(var)), i128::from(*cap));
            start.restrict(var, Span::new(origin - cap, origin + cap));
        }
        (0..ATTEMPTS).take_while(|_| !was_late()).find_map(|attempt| {
            // The last tries give up the aim's patterns, which the constraints may rule out.
            let loose =
                (attempt >= ATTEMPTS / 2).then(|| aim.loosened(self, attempt + 1 == ATTEMPTS));
            let aim = loose.as_ref().unwrap_or(aim);
            let mut draft = Draft::new(self);
            draft.slots.clone_from(&start.slots);
            let mut earlier = scalars(&mut draft, aim, choices)?;
            for var in draft.sequences() {
                sequence(&mut draft, var, aim, &mut earlier, choices)?;
            }
            draft.finish()
        })
    }
}

impl Pack<'_> {
    /// A test that leaves room in each sum for `more` tests like it.
    pub fn draw(&self, aim: &Aim, more: usize, choices: &mut dyn Choices) -> Option<Case> {
        let format = self.format;
        let share = |(sum, total): (usize, &i128)| {
            (format.domains[format.sum_slot(sum)].hi - total) / (more as i128 + 1)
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
    let mut order: Vec<usize> =
        (0..format.vars.len()).filter(|var| format.vars[*var].is_scalar()).collect();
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
        let patterns = aim.patterns[var].numbers.unwrap_or(Numbers::Biased);
        let target = Stream::new(patterns, format.origin(var), 1).next(span, &earlier, choices);
        earlier.push(draft.fix_near(var, target)?);
    }
    (format.least_bulk(&draft.slots) <= MAX_BULK).then_some(earlier)
}

/// Raises all lengths together as far as they go, so that `h * w <= 10^6` gives a square.
fn balance(draft: &mut Draft, scalars: &[usize], room: u64) {
    let format = draft.format;
    let lengths: Vec<usize> =
        scalars.iter().copied().filter(|var| format.vars[*var].is_length).collect();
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

fn sequence(
    draft: &mut Draft,
    var: usize,
    aim: &Aim,
    earlier: &mut Vec<i64>,
    choices: &mut dyn Choices,
) -> Option<()> {
    let (format, patterns) = (draft.format, aim.patterns[var]);
    let of = &format.vars[var];
    let count = draft.count(var)?;
    let mut lists = Vec::new();
    if of.has_numbers() && of.rank() > 0 {
        let numbers = patterns.numbers.unwrap_or_else(|| Numbers::any(choices));
        let each = if of.letters().is_some() { 1 } else { NUMBER_BULK };
        let most = of.is_length.then_some(i128::from(aim.room / each));
        lists = match of.is_permutation() {
            true => draft
                .lists(var)?
                .into_iter()
                .map(|(_, length)| numbers.permutation(length, choices))
                .collect(),
            false => {
                let mut stream = Stream::new(numbers, format.origin(var), count);
                let lengths = draft.lists(var)?;
                numbers_near(draft, var, most, Some(numbers), &mut |place, span| {
                    if place.index == 1 {
                        stream = Stream::new(
                            numbers,
                            format.origin(var),
                            lengths[place.row.min(lengths.len() - 1)].1,
                        );
                    }
                    stream.next(span, earlier, choices)
                })?
            }
        };
        earlier.extend(lists.first().and_then(|list| list.first()));
    }
    match &of.kind {
        Kind::Int | Kind::List { .. } => draft.fill_numbers(var, lists),
        Kind::Text { letters, .. } | Kind::Grid { letters, .. } => {
            let widths = draft.widths(var, lists.first())?;
            let chosen = patterns.palette.map(|palette| palette.among(letters, choices));
            let pattern = patterns.letters.unwrap_or_else(|| letters::Letters::any(choices));
            let mut rows = pattern.rows(chosen.as_ref().unwrap_or(letters), &widths, choices);
            if aim.is_tiny && choices.one_in(3) {
                let earlier = draft.values.iter().flat_map(Value::rows).map(String::as_bytes);
                letters::echo(&mut rows, earlier, letters, choices);
            }
            draft.fill_letters(var, rows);
        }
        Kind::Graph(graph) => {
            let vertices = draft.length(&graph.vertices, 0)?;
            let topology = patterns.topology.unwrap_or_else(|| graph::Topology::any(choices));
            let ends = graph::edges(
                graph,
                vertices,
                count,
                topology,
                patterns.topology.is_none(),
                choices,
            )?;
            draft.fill_edges(var, ends, lists.first().map_or(&[], Vec::as_slice));
        }
    }
    Some(())
}
