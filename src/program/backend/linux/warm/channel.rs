//! Whole messages between the harness and a warm process.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::time::Duration;

use rustix::io::Errno;
use rustix::net::sockopt::{Timeout, set_socket_timeout};
use rustix::net::{self, AddressFamily, SocketFlags, SocketType};

use crate::program::backend::helper::send_with_files;

#[derive(Debug)]
pub struct Channel(OwnedFd);

impl Channel {
    /// Our end, which waits for `timeout` at a time, and the end for the other process.
    pub fn pair(timeout: Duration) -> io::Result<(Channel, OwnedFd)> {
        let (ours, theirs) = net::socketpair(
            AddressFamily::UNIX,
            SocketType::SEQPACKET,
            SocketFlags::CLOEXEC,
            None,
        )?;
        set_socket_timeout(&ours, Timeout::Recv, Some(timeout))?;
        Ok((Channel(ours), theirs))
    }

    pub fn send(&self, message: &[u8], files: &[BorrowedFd<'_>]) -> io::Result<()> {
        send_with_files(self.as_fd(), message, files).map(drop)
    }

    /// `None` if nothing came within the timeout, and an empty message once it is closed.
    pub fn receive<'a>(&self, buffer: &'a mut [u8]) -> io::Result<Option<&'a [u8]>> {
        match rustix::io::read(&self.0, &mut *buffer) {
            Ok(length) => Ok(Some(&buffer[..length])),
            Err(Errno::AGAIN | Errno::INTR) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
