//! What a statement says of its graph as a whole.

use std::collections::BTreeSet;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trait {
    Tree,
    Connected,
    Acyclic,
    Directed,
    Undirected,
    NoLoops,
    NoDoubles,
}

#[derive(Debug, Clone, Default)]
pub struct Traits {
    pub stated: BTreeSet<Trait>,
    /// Those that an unread sentence suggests.
    pub hinted: BTreeSet<Trait>,
    /// The sentences that are unread unless the traits end up in the format.
    pub sources: Vec<String>,
}

impl Traits {
    /// A sentence that only calls some rows the edges of a tree is no `guarantee`.
    pub fn add(&mut self, traits: &[Trait], source: &str, is_guarantee: bool) {
        self.stated.extend(traits);
        let restricts =
            traits.iter().any(|own| !matches!(own, Trait::Directed | Trait::Undirected));
        if is_guarantee && restricts && !self.sources.iter().any(|known| known == source) {
            self.sources.push(source.to_owned());
        }
    }
}
