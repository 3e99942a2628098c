//! A program's three standard streams.
//!
//! They are files, as on most judges, and in memory where that can be had. Unlike pipes they never
//! fill, so nothing can deadlock, and nobody has to wake up to empty them.

use std::cell::RefCell;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek, SeekFrom};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::FileExt;

use rustix::fs::{OFlags, fcntl_setfl, fstat};
use rustix::process::{Resource, getrlimit};

use super::platform::platform;
use crate::program::instrument::report_in;

#[derive(Debug)]
pub struct Streams {
    input: File,
    /// Writing a larger input would end this process with SIGXFSZ.
    largest_input: u64,
    pub output: Capture,
    pub errors: Capture,
    pub left: RefCell<Left>,
}

/// What the last run left in its scratch folder.
#[derive(Debug, Default, PartialEq, Eq)]
pub enum Left {
    #[default]
    Nothing,
    /// Its output file, which held this.
    Output(Vec<u8>),
    /// No output file, but one of this name.
    Other(OsString),
}

impl Streams {
    pub fn new() -> io::Result<Streams> {
        let input = platform().anonymous_file("stdin")?;
        let largest_input = getrlimit(Resource::Fsize).current.unwrap_or(u64::MAX);
        Ok(Streams {
            input,
            largest_input,
            output: Capture::new("stdout")?,
            errors: Capture::new("stderr")?,
            left: RefCell::default(),
        })
    }

    /// Makes ready for a run that reads `input`.
    pub fn load(&self, input: &[u8]) -> io::Result<()> {
        if input.len() as u64 > self.largest_input {
            return Err(io::Error::other("an input is larger than `ulimit -f` allows"));
        }
        self.input.write_all_at(input, 0)?;
        // Asking for the size is cheaper than setting it.
        if (&self.input).seek(SeekFrom::End(0))? > input.len() as u64 {
            self.input.set_len(input.len() as u64)?;
        }
        (&self.input).rewind()?;
        self.left.take();
        self.output.clear()?;
        self.errors.clear()
    }

    /// The last run's output file, or else up to `most` bytes of its stdout.
    pub fn printed(&self, most: u64) -> io::Result<Vec<u8>> {
        let stdout = self.output.head(most)?;
        Ok(match &*self.left.borrow() {
            Left::Output(file) => {
                [&file[..], report_in(&stdout).map_or(&[][..], |at| &stdout[at])].concat()
            }
            Left::Nothing | Left::Other(_) => stdout,
        })
    }

    pub fn files(&self) -> [BorrowedFd<'_>; 3] {
        [self.input.as_fd(), self.output.0.as_fd(), self.errors.0.as_fd()]
    }

    /// The name of a stream that holds more than `limit` bytes.
    pub fn overflowing(&self, limit: u64) -> io::Result<Option<&'static str>> {
        let output = (self.output.size()? > limit).then_some("stdout");
        Ok(output.or((self.errors.size()? > limit).then_some("stderr")))
    }
}

/// What a program has written to one stream.
#[derive(Debug)]
pub struct Capture(File);

impl Capture {
    fn new(label: &str) -> io::Result<Capture> {
        let file = platform().anonymous_file(label)?;
        // Appending keeps two processes of one program from writing over each other.
        fcntl_setfl(&file, OFlags::APPEND)?;
        Ok(Capture(file))
    }

    pub fn size(&self) -> io::Result<u64> {
        Ok(fstat(&self.0)?.st_size as u64)
    }

    fn clear(&self) -> io::Result<()> {
        if self.size()? > 0 {
            self.0.set_len(0)?;
            (&self.0).rewind()?;
        }
        Ok(())
    }

    pub fn head(&self, most: u64) -> io::Result<Vec<u8>> {
        self.read(0, self.size()?.min(most))
    }

    pub fn tail(&self, most: u64) -> io::Result<Vec<u8>> {
        let size = self.size()?;
        self.read(size.saturating_sub(most), size)
    }

    fn read(&self, start: u64, end: u64) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; (end - start) as usize];
        self.0.read_exact_at(&mut bytes, start)?;
        Ok(bytes)
    }
}
