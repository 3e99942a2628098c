//! What a generator's draws are to be, and what they were.
//!
//! A site is a place in the generator that draws, with the calls that led there. Each has a queue of
//! its own, so a list that gets shorter leaves the draws of everything after it where they were.

use crate::format::Choices;

/// A run whose draws were chosen is given up after this many, as a loop that rejects them all.
const MOST_CHOSEN_DRAWS: u64 = 1 << 20;
/// A search records no more, since a test with more is too large to build on.
const FEW_DRAWS: u64 = 256;
/// As many as the runtimes have room for.
const MOST_RECORDED: u64 = 1 << 20;
/// A narrow range doubles after this many draws at a site, so that a search for distinct values ends.
const NARROW_PATIENCE: u64 = 48;
/// The same for the zeros that follow a queue. They are seldom meant, so they give way sooner.
const ZEROS_PATIENCE: u64 = 3;
const NARROW_WIDTHS: [u64; 16] = [2, 3, 4, 4, 5, 5, 6, 6, 8, 8, 10, 12, 16, 24, 40, 100];
/// A draw with at least this range is likely to be raw bits, which the generator may scale.
const RAW_BITS: u64 = (1 << 31) - 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Draw {
    pub site: u64,
    /// From 0 to `most`.
    pub value: u64,
    pub most: u64,
}

/// The draws of one run, in order.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Drawn {
    /// The generator's argument.
    pub seed: u32,
    pub draws: Vec<Draw>,
    /// False if it made more than were recorded.
    pub is_whole: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Script {
    /// The generator's argument, and the seed of the draws that are left to chance.
    pub seed: u32,
    /// For a site that is not listed.
    width: u64,
    patience: u64,
    most_draws: u64,
    most_recorded: u64,
    sites: Vec<Site>,
}

/// Its `values` come first. Later draws are random: `width` values from `base` on, or with a width
/// of 0, any. A negative base counts from the top.
#[derive(Debug, Clone, PartialEq, Eq)]
struct Site {
    id: u64,
    base: i64,
    width: u64,
    values: Vec<u64>,
}

impl Draw {
    pub(super) fn is_raw(&self) -> bool {
        self.most >= RAW_BITS && self.most.wrapping_add(1).count_ones() <= 1
    }
}

impl Script {
    /// Draws as the generator would make them itself.
    pub fn uniform(seed: u32) -> Script {
        Script {
            seed,
            width: 0,
            patience: 1,
            most_draws: u64::MAX,
            most_recorded: FEW_DRAWS,
            sites: Vec::new(),
        }
    }

    /// Draws from a few low values, which make a short input. Sites that `earlier` drew from again
    /// and again give values and not lengths, so some of those get another range.
    /// Each range is `scale` times as wide.
    pub fn narrow(seed: u32, earlier: &[Draw], scale: u64, choices: &mut dyn Choices) -> Script {
        let width = scale * choices.pick(&NARROW_WIDTHS);
        let mut script = Script { width, patience: NARROW_PATIENCE, ..Script::uniform(seed) };
        for group in by_site(earlier) {
            let (draw, few) = (earlier[group[0]], scale * choices.pick(&NARROW_WIDTHS));
            let (base, width) = match choices.below(if group.len() > 1 { 8 } else { 24 }) {
                0 | 1 => (0, 0),
                2 => (-(few as i64), few),
                // Where a range is about zero.
                3 => ((draw.most / 2).saturating_sub(few / 2) as i64, few),
                4 => (0, few),
                5 | 8..12 if draw.is_raw() => (0, draw.most >> (1 + choices.up_to(15))),
                _ => continue,
            };
            script.sites.push(Site { id: draw.site, base, width, values: Vec::new() });
        }
        script
    }

    /// These draws, and zeros after them.
    pub fn replaying(seed: u32, draws: &[Draw]) -> Script {
        let site = |group: Vec<usize>| Site {
            id: draws[group[0]].site,
            base: 0,
            width: 1,
            values: group.iter().map(|at| draws[*at].value).collect(),
        };
        let sites = by_site(draws).into_iter().map(site).collect();
        Script { width: 1, patience: ZEROS_PATIENCE, sites, ..Script::uniform(seed) }
    }

    /// The same, with any values in place of the zeros.
    pub fn then_uniform(mut self) -> Script {
        self.sites.iter_mut().for_each(|site| site.width = 0);
        Script { width: 0, ..self }
    }

    /// A run that draws more is given up.
    pub fn within(self, most_draws: u64) -> Script {
        Script { most_draws, ..self }
    }

    pub fn recording_all(self) -> Script {
        Script { most_recorded: MOST_RECORDED, ..self }
    }

    pub fn chosen_values(&self) -> Vec<&[u64]> {
        self.sites.iter().map(|site| &site.values[..]).collect()
    }

    pub fn is_uniform(&self) -> bool {
        self.width == 0 && self.sites.is_empty()
    }

    /// The generator's stdin, in 64-bit words: five settings and the number of sites; then for each
    /// site its id, base, width and number of values, and those.
    pub fn bytes(&self) -> Vec<u8> {
        let most_draws =
            self.most_draws.min(if self.is_uniform() { u64::MAX } else { MOST_CHOSEN_DRAWS });
        let mut words =
            vec![self.seed.into(), self.width, self.patience, most_draws, self.most_recorded];
        words.push(self.sites.len() as u64);
        for site in &self.sites {
            words.extend([site.id, site.base as u64, site.width, site.values.len() as u64]);
            words.extend(&site.values);
        }
        words.into_iter().flat_map(u64::to_ne_bytes).collect()
    }
}

impl Drawn {
    /// A report has the number of draws, whether the generator counts on repeating some, and then
    /// each recorded one. `None` if it does count on that, since a script would not repeat them.
    pub fn read(seed: u32, report: &[u64]) -> Option<Drawn> {
        let ([count, 0], draws) = report.split_first_chunk()? else { return None };
        let draw = |&[site, value, most]: &[u64; 3]| Draw { site, value, most };
        let draws: Vec<Draw> = draws.as_chunks().0.iter().map(draw).collect();
        Some(Drawn { seed, is_whole: draws.len() as u64 == *count, draws })
    }
}

/// The indices of each site's draws. Sites are in the order of their first.
pub(super) fn by_site(draws: &[Draw]) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (at, draw) in draws.iter().enumerate() {
        match groups.iter_mut().find(|group| draws[group[0]].site == draw.site) {
            Some(group) => group.push(at),
            None => groups.push(vec![at]),
        }
    }
    groups
}
