//! What starts a program, holds it to its limits and measures it.

pub(super) mod linux;
pub(super) mod streams;
