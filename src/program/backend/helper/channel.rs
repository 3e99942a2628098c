//! Messages, and open files with them, between the harness and a helper. Each goes over a stream,
//! after its length, since macOS has no sockets that keep long messages apart.

use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::io::{Errno, FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{
    self, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, ReturnFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags,
};

/// Room for three standard streams, and two more for a warm process.
const FILES_SPACE: usize = rustix::cmsg_space!(ScmRights(5));

#[derive(Debug)]
pub struct Channel(UnixStream);

pub enum Received {
    Message(Vec<u8>, Vec<OwnedFd>),
    /// Nothing came within the channel's timeout.
    Nothing,
    Closed,
}

impl Channel {
    /// Our end, which waits for `timeout` at a time, and the end for the other process.
    pub fn pair(timeout: Duration) -> io::Result<(Channel, OwnedFd)> {
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(timeout))?;
        Ok((Channel(ours), theirs.into()))
    }

    pub fn from_stdin() -> io::Result<Channel> {
        Ok(Channel(io::stdin().as_fd().try_clone_to_owned()?.into()))
    }

    pub fn send(&self, message: &[u8], files: &[BorrowedFd<'_>]) -> io::Result<()> {
        let framed = [&message.len().to_ne_bytes(), message].concat();
        let sent = send_with_files(self.as_fd(), &framed, files)?;
        (&self.0).write_all(&framed[sent..])
    }

    pub fn receive(&self) -> io::Result<Received> {
        let mut space = [MaybeUninit::uninit(); FILES_SPACE];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let mut length = 0usize.to_ne_bytes();
        let slices = &mut [IoSliceMut::new(&mut length)];
        let read = match net::recvmsg(&self.0, slices, &mut control, RecvFlags::empty()) {
            // Files that find no free descriptor are dropped.
            Ok(part) if part.flags.contains(ReturnFlags::CTRUNC) => return Err(Errno::MFILE.into()),
            Ok(part) if part.bytes > 0 => part.bytes,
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
        // Only the helper gets files, and it has no other thread that could start a process first.
        files.iter().try_for_each(|file| fcntl_setfd(file, FdFlags::CLOEXEC))?;
        (&self.0).read_exact(&mut length[read..])?;
        let mut message = vec![0; usize::from_ne_bytes(length)];
        (&self.0).read_exact(&mut message)?;
        Ok(Received::Message(message, files))
    }

    /// The other end reads the end of the channel, whoever else has a copy of ours.
    pub fn close(&self) {
        let _ = self.0.shutdown(Shutdown::Both);
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

/// Gives the number of bytes that went. Rust ignores SIGPIPE, so a closed socket is an error.
pub fn send_with_files(
    socket: BorrowedFd<'_>,
    bytes: &[u8],
    files: &[BorrowedFd<'_>],
) -> io::Result<usize> {
    let mut space = [MaybeUninit::uninit(); FILES_SPACE];
    let mut control = SendAncillaryBuffer::new(&mut space);
    if !files.is_empty() && !control.push(SendAncillaryMessage::ScmRights(files)) {
        return Err(io::Error::other("too many files for one message"));
    }
    let bytes = [IoSlice::new(bytes)];
    Ok(retry_on_intr(|| net::sendmsg(socket, &bytes, &mut control, SendFlags::empty()))?)
}
