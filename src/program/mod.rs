//! Build, run and limit another process, and compare outputs.
