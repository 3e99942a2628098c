//! A small copy of this executable that starts programs for the harness.
//!
//! A child's peak memory begins at that of its parent, so the parent has to be small. The helper
//! also ends whatever a program leaves running, even once the harness is dead.

mod channel;
mod process;
mod serve;

use std::ffi::OsString;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use channel::{Channel, Received};
pub use process::{Ended, Launch, is_ignored};
pub use serve::serve_if_helper;
#[cfg(target_os = "linux")]
pub use {channel::send_with_files, process::wait};

use super::Usage;
use super::meter::TICK;
use super::platform::{Processes, platform};
use super::scratch::{Scratch, private_folder};
use super::watch::{Watch, add_account};
use crate::program::{ProgramError, interrupt};
use crate::text::escape_line;

const FLAG: &str = "--serve-as-helper";

#[derive(Serialize, Deserialize)]
enum Order {
    /// Remove this folder at the end.
    RemoveAtExit(OsString),
    /// Answered by `Refused`, or by `Started` and later `Ended`.
    Start(Launch),
    /// Does nothing where the process has already ended.
    Stop,
}

#[derive(Serialize, Deserialize)]
enum Report {
    Started(i32),
    Refused(String),
    Ended(Ended),
    /// The helper itself cannot go on.
    Failed(String),
}

/// Dropping it ends every process that it started, and removes its folder.
#[derive(Debug)]
pub struct Helper {
    process: Child,
    channel: Channel,
    pub(super) processes: Box<dyn Processes>,
    folder: TempDir,
    pub scratch: Scratch,
}

impl Helper {
    /// Its private folder is made inside `parent`.
    pub fn new(executable: &Path, parent: &Path) -> io::Result<Helper> {
        let folder = private_folder(parent)?;
        let scratch = Scratch::create(folder.path().join("scratch"))?;
        let (channel, theirs) = Channel::pair(TICK)?;
        let mut command = Command::new(executable);
        command.arg0("counterplay").arg(FLAG);
        command.stdin(theirs).stdout(Stdio::null()).stderr(Stdio::null());
        // In a group of its own, it survives a signal to the whole of ours.
        let process = command.process_group(0).spawn()?;
        let processes = platform().processes(process.id() as i32);
        let helper = Helper { process, channel, processes, folder, scratch };
        helper.order(&Order::RemoveAtExit(helper.folder().into()), &[])?;
        Ok(helper)
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Starts a process and gives its id.
    pub fn start(&mut self, launch: Launch, files: &[BorrowedFd<'_>]) -> Result<i32, ProgramError> {
        let name = escape_line(launch.words[0].as_encoded_bytes());
        self.order(&Order::Start(launch), files)?;
        loop {
            match report(&self.channel)? {
                Some(Report::Started(pid)) => {
                    self.processes.follow(pid);
                    return Ok(pid);
                }
                Some(Report::Refused(why)) => {
                    return Err(ProgramError::Failed(format!("cannot start {name}: {why}")));
                }
                _ => interrupt::check()?,
            }
        }
    }

    /// Runs a process to its end or to a limit. After an error the helper is only fit to be dropped.
    pub fn run(&mut self, launch: Launch, watch: Watch) -> Result<Usage, ProgramError> {
        self.start(launch, &watch.streams.files())?;
        let mut usage = watch.until_end(&mut *self.processes, || ended(&self.channel))?;
        if usage.stopped.is_some() {
            self.stop(&mut usage)?;
        }
        Ok(usage)
    }

    /// Readable once the process has ended.
    pub(super) fn reports(&self) -> BorrowedFd<'_> {
        self.channel.as_fd()
    }

    /// Ends the process unless it has ended, and adds its account to `usage`.
    pub(super) fn stop(&self, usage: &mut Usage) -> Result<(), ProgramError> {
        self.order(&Order::Stop, &[])?;
        loop {
            if let Some(ended) = ended(&self.channel)? {
                add_account(usage, ended);
                return Ok(());
            }
            interrupt::check()?;
        }
    }

    fn order(&self, order: &Order, files: &[BorrowedFd<'_>]) -> io::Result<()> {
        self.channel.send(&serde_json::to_vec(order)?, files)
    }
}

fn report(channel: &Channel) -> io::Result<Option<Report>> {
    match channel.receive()? {
        Received::Message(report, _) => match serde_json::from_slice(&report)? {
            Report::Failed(why) => Err(io::Error::other(why)),
            report => Ok(Some(report)),
        },
        Received::Nothing => Ok(None),
        Received::Closed => Err(io::Error::other("the helper process that starts them has ended")),
    }
}

fn ended(channel: &Channel) -> io::Result<Option<Ended>> {
    Ok(match report(channel)? {
        Some(Report::Ended(ended)) => Some(ended),
        _ => None,
    })
}

impl Drop for Helper {
    fn drop(&mut self) {
        self.channel.close();
        let _ = self.process.wait();
    }
}
