//! The judge layer.

pub mod error;
pub mod input;
pub mod jury;
pub mod lock;
pub mod mapped;
pub mod ruling;
pub mod setup;

pub use error::{Error, shown};
pub use input::{Input, Source};
pub use jury::{Failure, Judge};
pub use mapped::mapped;
pub use ruling::{Authority, Expected, Ruling};
pub use setup::{Options, Setup, Solution, Subject};
