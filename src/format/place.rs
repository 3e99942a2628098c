//! Where in a nested value a number, a letter or a list stands.

/// Four repeats, and within them a list of strings or a grid.
const MAX_DEPTH: usize = 6;

/// An index from 0 for each level, the outermost first. Places are ordered as they are read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Place {
    /// Zero past its depth.
    indices: [u32; MAX_DEPTH],
    depth: u8,
}

impl Place {
    /// The whole of a value.
    pub const ROOT: Place = Place { indices: [0; MAX_DEPTH], depth: 0 };

    pub fn depth(self) -> usize {
        self.depth.into()
    }

    pub fn path(&self) -> &[u32] {
        &self.indices[..self.depth()]
    }

    pub fn padded(&self) -> &[u32; MAX_DEPTH] {
        &self.indices
    }

    pub fn child(mut self, at: usize) -> Place {
        self.indices[self.depth()] = u32::try_from(at).unwrap_or(u32::MAX);
        self.depth += 1;
        self
    }

    pub fn children(self, count: usize) -> impl DoubleEndedIterator<Item = Place> + Clone {
        (0..count).map(move |at| self.child(at))
    }

    pub fn parent(self) -> Option<Place> {
        Some(self.prefix(self.depth().checked_sub(1)?))
    }

    /// Its first `depth` levels.
    pub fn prefix(mut self, depth: usize) -> Place {
        let depth = depth.min(self.depth());
        self.indices[depth..].fill(0);
        Place { depth: depth as u8, ..self }
    }

    pub fn at(self, level: usize) -> usize {
        self.indices[level] as usize
    }

    /// Its index in the innermost level.
    pub fn last(self) -> usize {
        self.at(self.depth().saturating_sub(1))
    }

    /// Whether one of the two lies within the other.
    pub fn overlaps(self, other: Place) -> bool {
        self.path().iter().zip(other.path()).all(|(own, theirs)| own == theirs)
    }
}
