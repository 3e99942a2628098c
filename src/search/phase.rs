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
}

impl Phase {
    pub const ALL: [Phase; 9] = [
        Phase::Corpus,
        Phase::Small,
        Phase::Random,
        Phase::Mutated,
        Phase::Medium,
        Phase::Steered,
        Phase::Maximum,
        Phase::Generator,
        Phase::Grown,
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
        }
    }
}
