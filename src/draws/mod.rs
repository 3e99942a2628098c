//! A generator's random draws, as something to choose, edit and shrink.
//!
//! The generator is run again on the edited draws, so whatever comes of them is its author's own
//! output. Nothing here starts a program.

mod mutate;
mod script;
mod shrink;

pub use mutate::{mutate, mutate_toward};
pub use script::{Draw, Drawn, Script};
pub use shrink::{Printed, Trier, shrink};
