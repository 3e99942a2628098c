//! The private folder in which a program runs.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::path::{self, Path, PathBuf};

use rustix::process::{Resource, getrlimit};
use tempfile::TempDir;

use super::platform::platform;
use super::streams::{Left, Streams};
use super::{Job, Usage};

#[derive(Debug)]
pub struct Scratch {
    pub path: PathBuf,
    open: File,
}

impl Scratch {
    pub fn create(path: PathBuf) -> io::Result<Scratch> {
        fs::create_dir(&path)?;
        Ok(Scratch { open: File::open(&path)?, path })
    }

    /// Gives a run its input: in `streams`, and in a file if the program reads one.
    pub fn load(&self, job: &Job, streams: &Streams) -> io::Result<()> {
        streams.load(job.input)?;
        match job.program.input_file(job.input) {
            Some((name, input)) => overwrite(&self.path.join(name), input),
            None => Ok(()),
        }
    }

    /// Removes what the last program left, so that the next cannot read it, and notes in `usage`
    /// what it took of the disk. If that was a `run` to be judged, its output file is kept.
    pub fn clear(&self, usage: &mut Usage, run: Option<(&Job, &Streams)>) -> io::Result<()> {
        if platform().is_empty(&self.open)? {
            return Ok(());
        }
        let files = run.and_then(|(job, _)| job.program.0.files.as_ref());
        let mut left = Left::Nothing;
        for entry in fs::read_dir(&self.path)? {
            let entry = entry?;
            let (name, metadata) = (entry.file_name(), entry.metadata()?);
            if files.is_some_and(|files| files.given.as_deref() == name.to_str()) {
                continue;
            }
            usage.largest_file = usage.largest_file.max(metadata.len());
            let Some((job, _)) = run.filter(|_| metadata.is_file()) else { continue };
            if files.is_some_and(|files| name == *files.taken) {
                let mut output = Vec::new();
                File::open(entry.path())?.take(job.limits.output).read_to_end(&mut output)?;
                left = Left::Output(output);
            } else if left == Left::Nothing {
                left = Left::Other(name);
            }
        }
        if let Some((_, streams)) = run {
            streams.left.replace(left);
        }
        let disk = rustix::fs::fstatvfs(&self.open)?;
        // Some file systems count no blocks at all.
        usage.filled_disk = disk.f_blocks > 0 && disk.f_bavail == 0;
        empty_folder(&self.path)
    }
}

pub fn private_folder(parent: &Path) -> io::Result<TempDir> {
    let owner_only = fs::Permissions::from_mode(0o700);
    let parent = path::absolute(parent)?;
    tempfile::Builder::new().prefix("counterplay-").permissions(owner_only).tempdir_in(parent)
}

pub fn empty_folder(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path))?;
    }
    Ok(())
}

/// Writes in place, since ext4 sends a file that is emptied and rewritten straight to the disk.
pub fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Writing past the limit would end this process with SIGXFSZ.
    if getrlimit(Resource::Fsize).current.is_some_and(|most| bytes.len() as u64 > most) {
        return Err(io::Error::other(
            "a file for a program to read is larger than `ulimit -f` allows",
        ));
    }
    let file = File::options().write(true).create(true).truncate(false).open(path)?;
    file.write_all_at(bytes, 0)?;
    file.set_len(bytes.len() as u64)
}
