//! A file's bytes without a copy, for `solve`, where copying them would take most of the time.

#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;

use memmap2::{Mmap, MmapOptions};

/// Past this size an input is read as usual, which also refuses one that is too large.
const MOST: u64 = 16 << 20;

/// The whole of a regular file, or of one that is standard input. It consumes nothing.
pub fn mapped(path: Option<&Path>) -> Option<Mmap> {
    let mut file = match path {
        // Opening a named pipe twice would lose what it holds.
        Some(path) => File::open(Some(path).filter(|path| path.is_file())?).ok()?,
        None => File::from(rustix::io::dup(io::stdin()).ok()?),
    };
    let whole = file.metadata().ok().is_some_and(|it| it.is_file() && it.len() <= MOST)
        && file.stream_position().ok()? == 0;
    // SAFETY: the bytes are only read, for a moment, by code that accepts any bytes. Another
    // process that cuts the file short in that moment ends this one with SIGBUS.
    whole.then(|| unsafe { MmapOptions::new().populate().map(&file) }.ok()).flatten()
}
