//! What is particular to Linux. A port to another Unix replaces this module, and the system calls
//! of `warm/server.c`.

mod channel;
pub mod helper;
mod process;
mod tree;
pub mod warm;
pub mod watch;

use std::fs::File;
use std::io::{self, Seek};
use std::mem::MaybeUninit;
use std::path::PathBuf;

use rustix::fs::{MemfdFlags, RawDir, memfd_create};

pub use channel::{Channel, Received};
pub use process::{Ended, Launch, adopt_orphans, end_descendants, has_exited, is_ignored, spawn};
pub use tree::Census;

/// This executable, even if its file has been replaced since it started.
pub fn own_executable() -> PathBuf {
    PathBuf::from("/proc/self/exe")
}

/// A file that has no name and never reaches a disk.
pub fn memory_file(label: &str) -> io::Result<File> {
    Ok(memfd_create(label, MemfdFlags::CLOEXEC)?.into())
}

/// Whether an open folder holds nothing. It is asked after every run, so it allocates nothing.
pub fn is_empty(mut folder: &File) -> io::Result<bool> {
    folder.rewind()?;
    let mut buffer = [MaybeUninit::uninit(); 1024];
    let mut entries = RawDir::new(folder, &mut buffer);
    while let Some(entry) = entries.next() {
        if !matches!(entry?.file_name().to_bytes(), b"." | b"..") {
            return Ok(false);
        }
    }
    Ok(true)
}
