//! Drawing one test: the numbers and letters that its columns are asked to come near to.

use super::aim::Aim;
use super::letters::{Letters, echo};
use super::numbers::{Numbers, Stream};
use super::sequence::{Wish, fill_numbers};
use crate::format::case::Value;
use crate::format::choices::Choices;
use crate::format::draft::Draft;
use crate::format::expr::{Expr, Span};
use crate::format::model::Format;
use crate::format::place::Place;

pub(in crate::format) struct Drawing<'a> {
    pub aim: &'a Aim,
    pub choices: &'a mut dyn Choices,
    /// Values of the same test, which later ones may echo.
    pub(super) earlier: Vec<i64>,
}

/// One column's pattern, which starts afresh in each of its lists.
pub(super) struct Targets {
    pub pattern: Numbers,
    origin: i64,
    groups: Vec<(Place, usize)>,
    /// With the last place that it was asked for.
    stream: Option<(Stream, Place)>,
}

impl Targets {
    pub fn next(&mut self, place: Place, span: Span, drawing: &mut Drawing) -> i128 {
        self.stream.take_if(|(_, last)| place <= *last || place.parent() != last.parent());
        let (stream, last) = self.stream.get_or_insert_with(|| {
            let group = self.groups.partition_point(|(group, _)| *group <= place).saturating_sub(1);
            let length = self.groups.get(group).map_or(1, |(_, length)| *length);
            (Stream::new(self.pattern, self.origin, length.max(1)), place)
        });
        *last = place;
        stream.next(span, &drawing.earlier, drawing.choices)
    }
}

impl Drawing<'_> {
    pub fn pattern(&mut self, format: &Format, var: usize) -> Numbers {
        self.aim.patterns[var]
            .numbers
            .unwrap_or_else(|| format.vars[var].kind.pattern(self.choices))
    }

    pub(super) fn targets(&mut self, draft: &Draft, var: usize) -> Option<Targets> {
        let (pattern, origin) = (self.pattern(draft.format, var), draft.format.origin(var));
        Some(Targets { pattern, origin, groups: draft.groups(var)?, stream: None })
    }

    /// Fills a column of independent numbers.
    pub fn numbers(&mut self, draft: &mut Draft, var: usize) -> Option<()> {
        let mut targets = self.targets(draft, var)?;
        let most = draft.format.vars[var]
            .is_length
            .then(|| (self.aim.room / bulk_of_one_more(draft, var)).into());
        let wish = Wish { pattern: Some(targets.pattern), most };
        fill_numbers(draft, var, wish, &mut |place, span| targets.next(place, span, self))?;
        if draft.format.is_dimension(var) {
            let first = draft.format.places(var, &draft.values).next();
            self.earlier.extend(first.map(|place| draft.values[var].number(place)));
        }
        Some(())
    }

    /// A string of each of these widths.
    pub fn letters(
        &mut self,
        draft: &Draft,
        var: usize,
        alphabet: &[u8],
        widths: &[usize],
    ) -> Vec<Vec<u8>> {
        let (patterns, choices) = (self.aim.patterns[var], &mut *self.choices);
        let chosen = patterns.palette.map(|palette| palette.among(alphabet, choices));
        let pattern = patterns.letters.unwrap_or_else(|| Letters::any(choices));
        let mut rows = pattern.rows(chosen.as_deref().unwrap_or(alphabet), widths, choices);
        if pattern == Letters::Copied {
            let earlier =
                draft.values[..var].iter().map(Value::texts).rfind(|texts| !texts.is_empty());
            for (row, source) in
                rows.iter_mut().zip(earlier.unwrap_or_default().into_iter().cycle())
            {
                let copied = row
                    .iter_mut()
                    .zip(source.bytes())
                    .filter(|(_, letter)| alphabet.contains(letter));
                copied.for_each(|(own, letter)| *own = letter);
            }
        } else if self.aim.is_tiny && choices.one_in(3) {
            let earlier =
                draft.values.iter().flat_map(Value::texts).filter(|text| !text.is_empty());
            echo(&mut rows, earlier.map(str::as_bytes), alphabet, choices);
        }
        rows
    }

    /// The side of the square that a figure should fit, if it can.
    pub fn side(&mut self, var: usize) -> i128 {
        match self.aim.is_tiny && !self.choices.one_in(8) {
            true => 1 + i128::from(self.choices.spread(15)),
            false => 2 * i128::from(self.aim.caps[var].max(self.aim.caps[var + 1])),
        }
    }
}

/// What a column of lengths adds to the bulk for each 1 that it holds.
fn bulk_of_one_more(draft: &Draft, length: usize) -> u64 {
    let (format, mut slots) = (draft.format, draft.slots.clone());
    // Other lengths count as their greatest where they are drawn, and as their least until then.
    for var in format.columns().filter(|var| format.vars[*var].is_length && *var != length) {
        let mut most = slots[var].lo;
        if draft.is_filled(var) {
            draft.values[var].each(&mut |number| most = most.max(number.into()));
        }
        slots[var] = Span::point(most);
    }
    let bulk = |var: usize| {
        let mut inner: Vec<&Expr> =
            format.vars[var].lengths.iter().skip(format.vars[length].rank()).collect();
        let Some(own) = inner.iter().position(|expr| expr.uses(length) > 0) else { return 0 };
        inner.remove(own);
        let sides =
            inner.into_iter().map(|expr| expr.span(&slots).hi.clamp(1, u32::MAX.into()) as u64);
        sides.fold(format.bulk_of_cell(var), u64::saturating_mul)
    };
    format.columns().map(bulk).fold(0, u64::saturating_add).max(1)
}
