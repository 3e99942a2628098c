//! Which inputs to try, and in what order.
//!
//! A [`Schedule`] gives each `strategy` its share of the run, hands out [`Trial`]s, and hears an
//! [`Observation`] of each. From those it learns each oracle's `reach`. None of that starts a
//! program: `prepare` puts a trial to the jury, and the `pool` spreads trials over threads.

mod batch;
mod clues;
mod guide;
mod oracles;
mod phase;
mod plan;
mod pool;
mod prepare;
mod probe;
mod reach;
mod schedule;
mod seen;
mod shard;
pub mod strategy;
mod tally;
mod trial;
mod turnstile;

pub use clues::{Clues, Source};
pub use guide::{Guide, Unreached};
pub use oracles::Oracles;
pub use phase::Phase;
pub use plan::{Pace, Plan};
pub use pool::{Dispatcher, Order, Step, run_all, run_pool, try_all};
pub use prepare::Prepared;
pub use reach::Reach;
pub use schedule::Schedule;
pub use seen::{Seen, fingerprint};
pub use shard::Shard;
pub use tally::{Count, Tally};
pub use trial::{Candidate, Observation, Trial};
pub use turnstile::Turnstile;
