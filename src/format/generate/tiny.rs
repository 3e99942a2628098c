//! Tests of a few elements that are dense in coincidences, where most real bugs show.
//!
//! Each test has its own mix: a typical length, a narrow window of values from anywhere in their
//! range, and two or three letters. Its variables mostly share them, so that they meet.

use super::aim::Aim;
use super::letters::{Letters, Palette};
use super::numbers::{Numbers, Window};
use crate::format::choices::Choices;
use crate::format::expr::Span;
use crate::format::model::Format;

const TYPICAL_LENGTHS: [u32; 17] = [2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 7, 8, 8, 10, 12];
const DENSE_LENGTHS: [u32; 8] = [12, 14, 16, 20, 24, 32, 50, 100];
/// No length goes past its least by more than this many typical ones, whatever becomes of a target.
const LENGTH_CAP: u64 = 4;
/// The most bulk for each element of the typical length: a row of 16 numbers.
const ROOM: u64 = 128;
/// In an alphabet up to this size every letter has a meaning, such as a wall, and is mostly kept.
const SMALL_ALPHABET: usize = 4;

impl Aim {
    pub(super) fn tiny(format: &Format, choices: &mut dyn Choices) -> Aim {
        Aim::coinciding(format, choices.pick(&TYPICAL_LENGTHS), choices)
    }

    pub(super) fn dense(format: &Format, choices: &mut dyn Choices) -> Aim {
        Aim::coinciding(format, choices.pick(&DENSE_LENGTHS), choices)
    }

    fn coinciding(format: &Format, typical: u32, choices: &mut dyn Choices) -> Aim {
        let room = ROOM * u64::from(typical.max(8));
        let mut aim = Aim { room, is_tiny: true, ..Aim::capped(format.full_size()) };
        let is_value = |var: &usize| format.is_dimension(*var) && !format.vars[*var].is_length;
        let values: Vec<usize> = format.columns().filter(is_value).collect();
        let window = |var: usize, choices: &mut dyn Choices| {
            // Windows are of integers, so that reals and integers can share one.
            let (domain, unit) =
                (format.domains[var], 10_i128.pow(format.vars[var].kind.decimals()));
            let span = Span::new(domain.lo / unit, domain.hi / unit);
            Window::anywhere(span, (i128::from(format.origin(var)) / unit) as i64, choices)
        };
        let shared = (!values.is_empty()).then(|| window(choices.pick(&values), choices));
        let mut palette = None;

        for (index, var) in format.vars[..format.stored].iter().enumerate() {
            let patterns = &mut aim.patterns[index];
            if var.is_length {
                aim.caps[index] = aim.caps[index].min(LENGTH_CAP * u64::from(typical));
                patterns.numbers = Some(Numbers::Within(match choices.below(8) {
                    0..5 if var.rank() == 0 => Window::plain(i64::from(typical) - 1, 3),
                    5 if var.rank() == 0 => Window::plain(0, 2 * typical),
                    _ => Window::plain(0, typical + 2).leaning(choices),
                }));
            } else if let Some(shared) = shared.filter(|_| is_value(&index)) {
                patterns.numbers = match choices.below(16) {
                    0 => Some(Numbers::Uniform),
                    1 => None,
                    2..5 => Some(Numbers::Within(window(index, choices).leaning(choices))),
                    // A lone number is often a budget or a target for the sum of a list.
                    5..9 if var.rank() == 0 => Some(Numbers::Within(shared.for_sums(typical))),
                    _ => Some(Numbers::Within(shared.leaning(choices))),
                };
                if let Some(Numbers::Within(window)) = &mut patterns.numbers {
                    *window = var.kind.window(*window, choices);
                }
            }
            if let Some(letters) = var.letters() {
                if letters.len() > SMALL_ALPHABET || choices.one_in(4) {
                    let shared = palette.get_or_insert_with(|| Palette::any(letters, choices));
                    patterns.palette = Some(*shared);
                }
                patterns.letters = choices.one_in(2).then_some(Letters::Uniform);
            }
        }
        aim
    }
}
