//! What an oracle and its worker say to each other: postcard messages, each after its length.
//!
//! The worker gets a [`Program`] and answers `Result<Summary, String>`. Then it gets [`Order`]s.
//! For a [`Request`] it sends a [`Reply`] for each case in order, and stops after the first
//! [`Reply::Failed`]. For the others it sends [`Turn`]s, until one is [`Turn::Over`].

use std::borrow::Cow;
use std::io::{self, Read};
use std::mem;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::source::{Outline, Translation};
use crate::format::{Case, Field};
use crate::game::Budget;
use crate::problem::{Attempt, Inspection, Judgement, Match, Measure, OracleError};

/// The first argument of a worker. The second is its parent's process id.
pub const WORKER_FLAG: &str = "--rules-worker";

/// A worker's exit status when one case took far longer than its counted work explains.
pub const OUT_OF_TIME: i32 = 75;

/// A worker's exit status when the system refused it a thread.
pub const NO_THREAD: i32 = 71;

#[derive(Debug, Serialize, Deserialize)]
pub struct Program {
    pub path: String,
    pub source: String,
    pub outline: Outline,
    pub translation: Translation,
    pub fields: Vec<Field>,
    /// Whether an input starts with its number of tests.
    pub has_tests: bool,
    pub winners: Vec<String>,
}

impl Program {
    pub fn names(&self) -> Vec<String> {
        self.fields.iter().map(|field| field.name.clone()).collect()
    }
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Summary {
    pub is_game: bool,
    pub has_start: bool,
    pub has_answer: bool,
    pub has_valid: bool,
    pub carries_over: bool,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub enum Question {
    Measure(Measure),
    Explain,
    Valid,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Order<'a> {
    Ask(Request<'a>),
    Check(Inspection<'a>),
    Interact(Match<'a>),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Turn {
    /// It is answered with what [`Player::exchange`](crate::problem::Player::exchange) gives.
    Listening {
        told: Vec<u8>,
        is_last: bool,
    },
    Over(Result<Judgement, OracleError>),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Request<'a> {
    pub question: Question,
    pub budget: Budget,
    /// Send each reply at once, so that if the worker dies, the first case without one is to blame.
    pub unbuffered: bool,
    pub cases: Cow<'a, [Case]>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    /// An explanation comes as JSON, and validity as `true` or `false`.
    Done(Attempt),
    Failed(OracleError),
}

/// Appends one message to `out`.
pub fn write(message: &impl Serialize, out: &mut Vec<u8>) {
    let start = out.len() + size_of::<u64>();
    out.resize(start, 0);
    *out = postcard::to_extend(message, mem::take(out)).expect("these types always serialise");
    let length = (out.len() - start) as u64;
    out[start - size_of::<u64>()..start].copy_from_slice(&length.to_le_bytes());
}

pub fn read<T: DeserializeOwned>(from: &mut impl Read, buffer: &mut Vec<u8>) -> io::Result<T> {
    let mut length = [0; size_of::<u64>()];
    from.read_exact(&mut length)?;
    buffer.clear();
    from.take(u64::from_le_bytes(length)).read_to_end(buffer)?;
    postcard::from_bytes(buffer).map_err(io::Error::other)
}
