//! What kind of test to build.

use super::figure::Figure;
use super::letters::{Letters, Palette};
use super::numbers::Numbers;
use super::topology::Topology;
use crate::format::choices::Choices;
use crate::format::model::Format;
use crate::format::size::{MAX_BULK, Size};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    /// A handful of elements, with values and letters that often coincide.
    Tiny,
    /// The same with up to about a hundred elements.
    Dense,
    /// Up to about a hundred numbers, mostly low ones: what an exhaustive search may afford.
    Small,
    /// Up to a few thousand numbers of any size. One length at a time can reach far.
    Medium,
    /// Lengths at or near their bounds.
    Large,
}

/// Patterns for one variable. What is not set is drawn.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::format) struct Patterns {
    pub numbers: Option<Numbers>,
    pub letters: Option<Letters>,
    pub topology: Option<Topology>,
    pub figure: Option<Figure>,
    pub palette: Option<Palette>,
}

impl Patterns {
    pub fn of_numbers(numbers: Numbers) -> Patterns {
        Patterns { numbers: Some(numbers), ..Patterns::default() }
    }

    pub fn of_topology(topology: Topology) -> Patterns {
        Patterns { topology: Some(topology), ..Patterns::default() }
    }

    /// With what it leaves open taken from `other`.
    pub fn or(self, other: Patterns) -> Patterns {
        Patterns {
            numbers: self.numbers.or(other.numbers),
            letters: self.letters.or(other.letters),
            topology: self.topology.or(other.topology),
            figure: self.figure.or(other.figure),
            palette: self.palette.or(other.palette),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Aim {
    /// The test stays within this size wherever the constraints let it.
    pub(in crate::format) caps: Size,
    /// And within this bulk.
    pub(super) room: u64,
    pub(in crate::format) patterns: Vec<Patterns>,
    /// Lengths are chosen before other values: `first`, or else all of them evenly.
    pub(super) largest: bool,
    pub(super) first: Option<usize>,
    /// Lengths are chosen first, and strings may echo each other.
    pub(super) is_tiny: bool,
}

impl Aim {
    /// Any test within a size.
    pub fn capped(caps: Size) -> Aim {
        let patterns = vec![Patterns::default(); caps.len()];
        Aim { caps, room: MAX_BULK, patterns, largest: false, first: None, is_tiny: false }
    }

    /// The test with every number at a size.
    pub fn greatest(caps: Size) -> Aim {
        let mut aim = Aim::capped(caps);
        aim.patterns.iter_mut().for_each(|patterns| patterns.numbers = Some(Numbers::Top));
        aim
    }

    pub(in crate::format) fn within(format: &Format, cap: u64) -> Aim {
        Aim { room: 1 << 16, ..Aim::capped(vec![cap; format.stored]) }
    }

    pub(in crate::format) fn least(format: &Format) -> Aim {
        let (numbers, letters) = (Some(Numbers::Simplest), Some(Letters::Only(0)));
        let (topology, figure) = (Some(Topology::Star), Some(Figure::Tight));
        let patterns =
            vec![Patterns { numbers, letters, topology, figure, palette: None }; format.stored];
        Aim { patterns, ..Aim::capped(format.full_size()) }
    }

    pub fn random(format: &Format, scale: Scale, choices: &mut dyn Choices) -> Aim {
        match scale {
            Scale::Tiny => Aim::tiny(format, choices),
            Scale::Dense => Aim::dense(format, choices),
            Scale::Small | Scale::Medium | Scale::Large => Aim::scattered(format, scale, choices),
        }
    }

    /// With values that coincide only by chance, or by the pattern of one list.
    fn scattered(format: &Format, scale: Scale, choices: &mut dyn Choices) -> Aim {
        let mut aim = Aim::capped(format.full_size());
        let is_length = |var: usize| format.vars[var].is_length;
        let widest =
            (0..aim.caps.len()).filter(|var| !is_length(*var)).map(|var| aim.caps[var]).max();
        let value_cap = |most: u64, choices: &mut dyn Choices| match (scale, choices.below(8)) {
            (Scale::Small, 0..4) | (_, 0) => 1 + choices.spread(31),
            (Scale::Small, 4..7) | (_, 1..3) => choices.spread(most).saturating_mul(2),
            _ => most,
        };
        // Values interact when they are of one magnitude.
        let shared = choices.one_in(2).then(|| value_cap(widest.unwrap_or(0), choices));
        for (var, cap) in aim.caps.iter_mut().enumerate() {
            let drawn = match scale {
                _ if !is_length(var) => shared.unwrap_or_else(|| value_cap(*cap, choices)),
                Scale::Small if choices.one_in(4) => 1 + choices.spread(135),
                Scale::Small => 1 + choices.up_to(7),
                _ => *cap,
            };
            *cap = drawn.min(*cap);
            if scale == Scale::Large && is_length(var) {
                aim.patterns[var].numbers =
                    Some(choices.pick(&[Numbers::Top, Numbers::NearTop, Numbers::Uniform]));
            }
        }
        aim.room = match scale {
            Scale::Small => 1 << 10,
            Scale::Large => MAX_BULK,
            _ => 1 << (10 + choices.up_to(5)),
        };
        aim
    }

    /// The same, with no more bulk than this where the constraints allow.
    pub fn within_bulk(self, bulk: u64) -> Aim {
        Aim { room: self.room.min(bulk), ..self }
    }

    /// The same, with at least this much room.
    pub(in crate::format) fn with_room(self, bulk: u64) -> Aim {
        Aim { room: self.room.max(bulk), ..self }
    }

    /// With lengths as they were, unless `wholly`, and all else left to chance.
    pub(super) fn loosened(&self, format: &Format, wholly: bool) -> Aim {
        let mut aim = self.clone();
        for (patterns, var) in aim.patterns.iter_mut().zip(&format.vars) {
            if wholly || !var.is_length {
                *patterns = Patterns::of_numbers(Numbers::Uniform);
            }
        }
        aim
    }
}
