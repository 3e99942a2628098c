//! A program that is ready to run, and the command line for one run of it.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rustix::process::{Resource, getrlimit};
use tempfile::TempDir;

use super::backend::Forking;
use super::backend::helper::Launch;
use super::files::OwnFiles;
use super::sources::Sources;
use super::{Classes, Instrument, Limits};

const MB: u64 = 1 << 20;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Piece {
    Text(OsString),
    Seed,
    MemoryMb,
    StackKb,
}

/// One argument. Placeholders are found once, so braces in a path that fills one stay braces.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Word(Vec<Piece>);

impl Word {
    pub fn literal(text: impl Into<OsString>) -> Word {
        Word(vec![Piece::Text(text.into())])
    }

    /// Splits `text` at each `{name}` among `known`.
    pub fn parse(text: &OsStr, known: &[(&str, Piece)]) -> Word {
        let literal = |bytes| Piece::Text(OsStr::from_bytes(bytes).to_owned());
        let bytes = text.as_bytes();
        let (mut pieces, mut start, mut at) = (Vec::new(), 0, 0);
        while at < bytes.len() {
            match known.iter().find(|(name, _)| bytes[at..].starts_with(name.as_bytes())) {
                Some((name, piece)) => {
                    pieces.extend([literal(&bytes[start..at]), piece.clone()]);
                    at += name.len();
                    start = at;
                }
                None => at += 1,
            }
        }
        pieces.push(literal(&bytes[start..]));
        Word(pieces)
    }

    pub fn render(&self, seed: Option<u32>, memory: u64) -> OsString {
        let mut word = OsString::new();
        for piece in &self.0 {
            match piece {
                Piece::Text(text) => word.push(text),
                Piece::Seed => word.push(seed.map_or("{seed}".into(), |seed| seed.to_string())),
                Piece::MemoryMb => word.push(memory.div_ceil(MB).to_string()),
                Piece::StackKb => word.push((runtime_stack(memory) >> 10).to_string()),
            }
        }
        word
    }

    /// The word as far as it is known before a run.
    pub fn text(&self) -> OsString {
        self.render(None, 0)
    }
}

/// The stack to promise a virtual machine: within the real one, and within the JVM's 1 GB.
fn runtime_stack(memory: u64) -> u64 {
    let hard = getrlimit(Resource::Stack).maximum.unwrap_or(u64::MAX);
    memory.min(hard - hard / 8).min(1 << 30)
}

#[derive(Debug, Clone, Default)]
pub(super) struct Recipe {
    pub name: String,
    pub stem: OsString,
    /// The first is the absolute path of an executable.
    pub words: Vec<Word>,
    /// The file that its author wrote, where that is known.
    pub source: Option<PathBuf>,
    /// The files that its compiler read, which may include the source.
    pub modules: Vec<PathBuf>,
    /// Of a Java source.
    pub classes: Classes,
    /// Where it has to run for its arguments to make sense. Otherwise it gets a scratch folder.
    pub folder: Option<PathBuf>,
    pub forking: Option<Forking>,
    /// The folder of the classes that let its JVM be reused.
    pub jvm_server: Option<PathBuf>,
    pub files: Option<OwnFiles>,
    pub instrument: Option<Instrument>,
    /// How many of the last words a seed goes before, unless it has a place of its own.
    pub after_seed: usize,
    /// Whether the user gave it arguments, beyond a script.
    pub has_arguments: bool,
    pub sources: Sources,
    /// Set for all runners, once a reused interpreter or JVM has proved unfit for it.
    pub never_reuse: Arc<AtomicBool>,
    pub sanitized: bool,
    /// What its runtime may hold on top of the memory limit.
    pub extra_memory: u64,
    /// A temporary folder has to last as long as the programs in it.
    pub _folder: Option<Arc<TempDir>>,
}

/// Built by a [`Toolbox`](super::Toolbox), run by a [`Runner`](super::Runner). Cheap to clone.
#[derive(Debug, Clone)]
pub struct Program(pub(super) Arc<Recipe>);

impl Program {
    /// As the user typed it, escaped.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// `A` for `dir/A.cpp` or `python3 A.py`. Always a single, ordinary folder name.
    pub fn stem(&self) -> &OsStr {
        &self.0.stem
    }

    pub fn source(&self) -> Option<&Path> {
        self.0.source.as_deref()
    }

    /// The author's own files that it imports, but for headers.
    pub fn modules(&self) -> impl Iterator<Item = &Path> {
        self.0.sources.paths().skip(1).chain(self.0.modules.iter().map(PathBuf::as_path))
    }

    pub fn classes(&self) -> &Classes {
        &self.0.classes
    }

    pub fn sanitized(&self) -> bool {
        self.0.sanitized
    }

    /// Whether its runs may share a JVM, so that a cold start costs far more than the usual one.
    pub fn shares_a_jvm(&self) -> bool {
        self.0.jvm_server.is_some()
    }

    /// Whether it is a script for CPython, which PyPy might run faster.
    pub fn is_cpython(&self) -> bool {
        let interpreter = PathBuf::from(self.0.words[0].text());
        let name = interpreter.file_name().unwrap_or_default();
        // PyPy's own folders and virtual environments also call it `python`.
        let target = interpreter.canonicalize().unwrap_or_default();
        name.as_bytes().starts_with(b"python")
            && !target.file_name().unwrap_or_default().as_bytes().starts_with(b"pypy")
    }

    /// The limits that a run is held to: `stated`, and room for a sanitizer or a virtual machine.
    pub fn enforced(&self, stated: Limits) -> Limits {
        let factor = if self.0.sanitized { 3 } else { 1 };
        Limits {
            time: stated.time.saturating_mul(factor),
            memory: stated.memory.saturating_mul(factor.into()).saturating_add(self.0.extra_memory),
            output: stated.output,
        }
    }

    /// Java alone skips assertions unless it is asked, and judges do not ask for a solution.
    pub(super) fn with_assertions(mut self) -> Program {
        if Path::new(&self.0.words[0].text()).ends_with("java") {
            Arc::make_mut(&mut self.0).words.insert(1, Word::literal("-ea"));
        }
        self
    }

    pub(super) fn words(&self, seed: Option<u32>, memory: u64) -> Vec<OsString> {
        let mut words: Vec<_> = self.0.words.iter().map(|word| word.render(seed, memory)).collect();
        if let Some(seed) = seed
            && !self.0.words.iter().any(|word| word.0.contains(&Piece::Seed))
        {
            words.insert(words.len() - self.0.after_seed, seed.to_string().into());
        }
        words
    }

    pub(super) fn launch(&self, words: Vec<OsString>, limits: &Limits, scratch: &Path) -> Launch {
        Launch {
            words,
            environment: Vec::new(),
            folder: self.0.folder.as_deref().unwrap_or(scratch).into(),
            // The margin makes endless recursion an MLE every time, and not a race with SIGSEGV.
            stack: limits.memory.saturating_add(8 * MB),
            file_size: limits.output.saturating_add(1),
        }
    }
}
