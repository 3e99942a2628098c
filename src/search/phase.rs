//! Where an input came from, as reports name it.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Corpus,
    Small,
    Random,
    Mutated,
    Medium,
    Steered,
    Maximum,
    Generator,
    Grown,
    Scaled,
    Constants,
    Extreme,
    Hacks,
    Guided,
    Worst,
    Overflow,
    Rematch,
    /// It gives the subject no input: only the traced builds run.
    Tracing,
}

impl Phase {
    pub const ALL: [Phase; 18] = [
        Phase::Corpus,
        Phase::Small,
        Phase::Random,
        Phase::Mutated,
        Phase::Medium,
        Phase::Steered,
        Phase::Maximum,
        Phase::Generator,
        Phase::Grown,
        Phase::Scaled,
        Phase::Constants,
        Phase::Extreme,
        Phase::Hacks,
        Phase::Guided,
        Phase::Worst,
        Phase::Overflow,
        Phase::Rematch,
        Phase::Tracing,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Phase::Corpus => "corpus",
            Phase::Small => "small",
            Phase::Random => "random",
            Phase::Mutated => "mutated",
            Phase::Medium => "medium",
            Phase::Steered => "steered",
            Phase::Maximum => "maximum",
            Phase::Generator => "generator",
            Phase::Grown => "grown",
            Phase::Scaled => "scaled",
            Phase::Constants => "constants",
            Phase::Extreme => "extreme",
            Phase::Hacks => "hacks",
            Phase::Guided => "guided",
            Phase::Worst => "worst",
            Phase::Overflow => "overflow",
            Phase::Rematch => "rematch",
            Phase::Tracing => "tracing",
        }
    }
}
