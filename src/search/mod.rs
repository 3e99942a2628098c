//! The search layer.

pub mod draw;
pub mod plan;
pub mod pool;
pub mod reach;
pub mod seen;
pub mod steer;
pub mod tally;

pub use plan::{Phase, Shard};
pub use tally::{Count, Tally};
