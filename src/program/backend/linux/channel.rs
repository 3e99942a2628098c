//! Whole messages, and open files with them, between two processes.

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::time::Duration;

use rustix::io::{Errno, retry_on_intr};
use rustix::net::sockopt::{Timeout, set_socket_timeout};
use rustix::net::{
    self, AddressFamily, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, ReturnFlags,
    SendAncillaryBuffer, SendAncillaryMessage, SendFlags, SocketFlags, SocketType,
};

/// Room for three standard streams and the channel of a warm process.
const FILES_SPACE: usize = rustix::cmsg_space!(ScmRights(4));

#[derive(Debug)]
pub struct Channel(OwnedFd);

pub enum Received<T> {
    Message(T),
    /// Nothing came within the channel's timeout.
    Nothing,
    Closed,
}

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

    pub fn from_stdin() -> io::Result<Channel> {
        io::stdin().as_fd().try_clone_to_owned().map(Channel)
    }

    pub fn send(&self, message: &[u8], files: &[BorrowedFd<'_>]) -> io::Result<()> {
        let mut space = [MaybeUninit::uninit(); FILES_SPACE];
        let mut control = SendAncillaryBuffer::new(&mut space);
        if !files.is_empty() && !control.push(SendAncillaryMessage::ScmRights(files)) {
            return Err(io::Error::other("too many files for one message"));
        }
        let message = [IoSlice::new(message)];
        retry_on_intr(|| net::sendmsg(&self.0, &message, &mut control, SendFlags::NOSIGNAL))?;
        Ok(())
    }

    pub fn receive<'a>(
        &self,
        buffer: &'a mut [u8],
    ) -> io::Result<Received<(&'a [u8], Vec<OwnedFd>)>> {
        let mut space = [MaybeUninit::uninit(); FILES_SPACE];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let slices = &mut [IoSliceMut::new(buffer)];
        let length = match net::recvmsg(&self.0, slices, &mut control, RecvFlags::CMSG_CLOEXEC) {
            // Files that find no free descriptor are dropped.
            Ok(message) if message.flags.contains(ReturnFlags::CTRUNC) => {
                return Err(Errno::MFILE.into());
            }
            Ok(message) if message.bytes > 0 => message.bytes,
            Ok(_) | Err(Errno::CONNRESET) => return Ok(Received::Closed),
            Err(Errno::AGAIN | Errno::INTR) => return Ok(Received::Nothing),
            Err(error) => return Err(error.into()),
        };
        let mut files = Vec::new();
        for message in control.drain() {
            if let RecvAncillaryMessage::ScmRights(rights) = message {
                files.extend(rights);
            }
        }
        Ok(Received::Message((&buffer[..length], files)))
    }

    /// The other end reads the end of the channel, whoever else has a copy of ours.
    pub fn close(&self) {
        let _ = net::shutdown(&self.0, net::Shutdown::Both);
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
