//! Why a source did not compile.

use super::build::Build;
use super::headers;
use crate::program::error::{NO_DESCRIPTORS, NO_PROCESSES};
use crate::program::run::stderr::first_lines;
use crate::program::{Exit, KILLED, ProgramError, Run, Verdict};
use crate::text::is_utf16;

/// What a compiler says where the machine is at fault and the source is not, and what that means.
const SHORTAGES: [(&str, &str); 11] = [
    ("No space left on device", NO_CACHE_SPACE),
    ("Disk quota exceeded", NO_CACHE_SPACE),
    // LLD writes through a mapping, where a full disk is a SIGBUS.
    ("ld terminated with signal 7 ", NO_CACHE_SPACE),
    ("ld terminated with signal 9 ", KILLED),
    ("File size limit exceeded", NO_LARGE_FILES),
    ("Killed signal terminated program", KILLED),
    (": Too many open files", NO_DESCRIPTORS),
    (": Resource temporarily unavailable", NO_PROCESSES),
    ("virtual memory exhausted", NO_ADDRESS_SPACE),
    ("out of memory allocating", NO_ADDRESS_SPACE),
    ("Error occurred during initialization of VM", NO_ADDRESS_SPACE),
];
const NO_CACHE_SPACE: &str =
    "the disk is full; free some space, or set COUNTERPLAY_CACHE to another disk";
const NO_LARGE_FILES: &str = "a file is larger than `ulimit -f` allows";
const NO_ADDRESS_SPACE: &str = "the machine is out of memory, or `ulimit -v` is too low";
/// More lines than this before the first error would push it out of what is shown.
const MOST_LINES_BEFORE_ERROR: usize = 10;

impl Build<'_> {
    pub(super) fn error(&self, run: &Run, diagnostics: &str) -> ProgramError {
        let name = self.name;
        if is_utf16(self.text) {
            return ProgramError::Failed(format!("{name} is saved as UTF-16; save it as UTF-8"));
        }
        let reported = SHORTAGES.into_iter().find(|(words, _)| diagnostics.contains(words));
        let killed = (run.exit == Exit::Signal(libc::SIGKILL)).then_some(KILLED);
        if let Some(shortage) = reported.map(|(_, shortage)| shortage).or(killed) {
            return ProgramError::Failed(format!("cannot compile {name}: {shortage}"));
        }
        let why = match &run.fault {
            Some(fault) if fault.verdict != Verdict::RE || diagnostics.is_empty() => {
                format!(" (the compiler: {})", fault.reason)
            }
            _ => String::new(),
        };
        let before_error = &diagnostics[..diagnostics.find("error").unwrap_or(0)];
        let start = match before_error.rfind('\n') {
            Some(end) if before_error.matches('\n').count() > MOST_LINES_BEFORE_ERROR => end + 1,
            _ => 0,
        };
        let hint = headers::hint(diagnostics).map(|hint| format!("; {hint}")).unwrap_or_default();
        let message =
            format!("{name} does not compile{why}{hint}\n{}", first_lines(&diagnostics[start..]));
        ProgramError::Failed(message.trim_end().to_owned())
    }
}
