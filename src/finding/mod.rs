//! From a failure to a finding: confirmed from a plain start, made small, explained and stored.

mod choices;
mod confirm;
mod corpus;
mod draws;
mod hack;
mod minimise;
mod notes;
mod record;
mod seeds;
mod shrink;
mod store;

pub use confirm::{Origin, Suspect};
pub use corpus::{Corpus, Stored, StoredAnswer};
pub use hack::is_to_blame;
pub use minimise::{Minimising, Progress, minimise};
pub use notes::{hint_at_size, why};
pub use record::{Finding, Method, Shrinking};
pub use store::{keep_whole, write_case, write_new};
