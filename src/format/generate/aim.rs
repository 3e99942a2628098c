//! What kind of test to build.

use super::graph::Topology;
use super::letters::Letters;
use super::numbers::Numbers;
use crate::format::choices::Choices;
use crate::format::model::Format;
use crate::format::size::{MAX_BULK, Size};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    /// Up to about a hundred numbers, mostly low ones: what an exhaustive search may afford.
    Small,
    /// Up to a few thousand numbers of any size. One length at a time can reach far.
    Medium,
    /// Lengths at or near their bounds.
    Large,
}

/// Patterns for one variable. What is not set is drawn.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Style {
    pub numbers: Option<Numbers>,
    pub letters: Option<Letters>,
    pub topology: Option<Topology>,
}

#[derive(Debug, Clone)]
pub struct Aim {
    /// The test stays within this size wherever the constraints let it.
    pub(super) caps: Size,
    /// And within this bulk.
    pub(super) room: u64,
    pub(super) styles: Vec<Style>,
    /// Lengths are chosen before other values: `first`, or else all of them evenly.
    pub(super) largest: bool,
    pub(super) first: Option<usize>,
}

impl Aim {
    /// Any test within a size.
    pub fn capped(caps: Size) -> Aim {
        let styles = vec![Style::default(); caps.len()];
        Aim { caps, room: MAX_BULK, styles, largest: false, first: None }
    }

    /// A test that comes close to a size in every variable.
    pub fn filling(format: &Format, caps: Size) -> Aim {
        let mut aim = Aim { largest: true, ..Aim::capped(caps) };
        for (style, var) in aim.styles.iter_mut().zip(&format.vars) {
            style.numbers = Some(if var.is_length { Numbers::Top } else { Numbers::UpperHalf });
            style.letters = Some(Letters::Uniform);
        }
        aim
    }

    /// The test with every variable at a size.
    pub fn greatest(format: &Format, caps: Size) -> Aim {
        let mut aim = Aim::filling(format, caps);
        aim.styles.iter_mut().for_each(|style| style.numbers = Some(Numbers::Top));
        aim
    }

    pub(in crate::format) fn within(format: &Format, cap: u64) -> Aim {
        Aim { room: 1 << 16, ..Aim::capped(vec![cap; format.vars.len()]) }
    }

    pub(in crate::format) fn least(format: &Format) -> Aim {
        let (numbers, letters) = (Some(Numbers::Simplest), Some(Letters::Only(0)));
        let styles =
            vec![Style { numbers, letters, topology: Some(Topology::Star) }; format.vars.len()];
        Aim { styles, ..Aim::capped(format.full_size()) }
    }

    pub fn random(format: &Format, scale: Scale, choices: &mut dyn Choices) -> Aim {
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
                Scale::Medium | Scale::Large => *cap,
            };
            *cap = drawn.min(*cap);
            if scale == Scale::Large && is_length(var) {
                aim.styles[var].numbers =
                    Some(choices.pick(&[Numbers::Top, Numbers::NearTop, Numbers::Uniform]));
            }
        }
        aim.room = match scale {
            Scale::Small => 1 << 10,
            Scale::Medium => 1 << (10 + choices.up_to(5)),
            Scale::Large => MAX_BULK,
        };
        aim
    }

    pub fn caps(&self) -> &Size {
        &self.caps
    }

    /// With lengths as they were, unless `wholly`, and all else left to chance.
    pub(super) fn loosened(&self, format: &Format, wholly: bool) -> Aim {
        let mut aim = self.clone();
        for (style, var) in aim.styles.iter_mut().zip(&format.vars) {
            if wholly || !var.is_length {
                *style = Style { numbers: Some(Numbers::Uniform), ..Style::default() };
            }
        }
        aim
    }
}
