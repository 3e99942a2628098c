//! The helper's own side: start one process at a time, and leave nothing of it behind.

use std::io::{self, Read};
use std::os::unix::net::UnixStream;
use std::{env, fs, process};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};

use super::channel::{Channel, Received};
use super::process::{end_descendants, has_exited, spawn};
use super::{FLAG, Order, Report};
use crate::program::backend::platform::platform;
use crate::program::error::describe;

/// Serves and exits if this process was started as a helper. Call it first thing in `main`.
pub fn serve_if_helper() {
    let mut arguments = env::args_os().skip(1);
    if arguments.next().is_some_and(|first| first == FLAG) {
        process::exit(i32::from(serve().is_err()));
    }
}

fn serve() -> io::Result<()> {
    let channel = Channel::from_stdin()?;
    let (mut child, mut folder) = (None, None);
    let mut obey = || -> io::Result<()> {
        platform().adopt_orphans()?;
        let signals = signals()?;
        let report = |report: Report| channel.send(&serde_json::to_vec(&report)?, &[]);
        loop {
            let mut sources = [&channel as &dyn std::os::fd::AsFd, &signals]
                .map(|source| PollFd::from_borrowed_fd(source.as_fd(), PollFlags::IN));
            retry_on_intr(|| poll(&mut sources, None))?;
            let mut stop = false;
            if sources[0].revents().is_empty() {
                let _drained = (&signals).read(&mut [0; 64])?;
            } else if let Received::Message(order, files) = channel.receive()? {
                match serde_json::from_slice(&order)? {
                    Order::RemoveAtExit(path) => folder = Some(path),
                    Order::Stop => stop = true,
                    Order::Start(launch) => report(match spawn(launch, files) {
                        Ok(pid) => Report::Started(*child.insert(pid)),
                        Err(error) => Report::Refused(describe(&error)),
                    })?,
                }
            } else {
                return Ok(());
            }
            if let Some(pid) = child
                && (stop || has_exited(pid)?)
            {
                child = None;
                report(Report::Ended(end_descendants(pid)?))?;
            }
        }
    };
    let result = obey();
    if let Err(error) = &result {
        // Where the harness has gone, there is nobody to tell.
        let _ = channel.send(&serde_json::to_vec(&Report::Failed(describe(error)))?, &[]);
    }
    // The harness is gone, perhaps by SIGKILL, so the tidying falls to us.
    child.map(end_descendants).transpose()?;
    folder.map(fs::remove_dir_all).transpose()?;
    result
}

/// Readable once a child has ended. The other signals are caught only to outlive them: the helper
/// stays until the harness has gone.
fn signals() -> io::Result<UnixStream> {
    let (reader, writer) = UnixStream::pair()?;
    for signal in [SIGCHLD, SIGINT, SIGTERM, SIGHUP] {
        signal_hook::low_level::pipe::register(signal, writer.try_clone()?)?;
    }
    Ok(reader)
}
