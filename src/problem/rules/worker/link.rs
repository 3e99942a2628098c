//! The worker's end of the socket to its parent.

use std::cell::RefCell;
use std::io::{self, BufReader};
use std::os::unix::net::UnixStream;
use std::rc::Rc;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::guard::Outbox;
use crate::problem::rules::wire::{self, Turn};

#[derive(Clone)]
pub struct Link {
    pub outbox: Arc<Outbox>,
    /// With a buffer for one message.
    inbox: Rc<RefCell<(BufReader<UnixStream>, Vec<u8>)>>,
}

impl Link {
    pub fn new(socket: UnixStream, outbox: &Arc<Outbox>) -> Link {
        let inbox = Rc::new(RefCell::new((BufReader::new(socket), Vec::new())));
        Link { outbox: outbox.clone(), inbox }
    }

    pub fn receive<T: DeserializeOwned>(&self) -> io::Result<T> {
        let (socket, buffer) = &mut *self.inbox.borrow_mut();
        wire::read(socket, buffer)
    }

    /// What the subject says after `told`. A parent that has gone says nothing more either.
    pub fn listen(&self, told: Vec<u8>, is_last: bool) -> Vec<u8> {
        self.outbox.post(&Turn::Listening { told, is_last }, true);
        let said = self.receive().unwrap_or_default();
        self.outbox.expect();
        said
    }
}
