//! The finding layer.

pub mod confirm;
pub mod corpus;
pub mod generated;
pub mod minimise;
pub mod record;

pub use corpus::{Corpus, keep_whole, write_new};
pub use minimise::shrink;
pub use record::{Finding, Outcome, Shrinking};
