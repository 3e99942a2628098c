//! Test cases as contestants' tools and judges save them.

mod names;
mod owners;
mod samples;
mod walk;

use std::path::PathBuf;

pub use names::answer_of;
pub use owners::belonging_to;
pub use samples::{Sample, samples_beside, samples_in};
pub use walk::{cases_in, complaint};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum CaseFile {
    /// Its answer is in another file.
    Input(PathBuf),
    /// Competitive Programming Helper's, with all the cases of one source.
    Cph(PathBuf),
}

impl CaseFile {
    pub fn path(&self) -> &PathBuf {
        match self {
            CaseFile::Input(path) | CaseFile::Cph(path) => path,
        }
    }
}
