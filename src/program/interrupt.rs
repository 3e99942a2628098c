//! Ctrl-C and its kin, as a flag that long work looks at.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::ProgramError;
use super::backend::helper::is_ignored;

static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on SIGINT, SIGTERM and SIGHUP set the flag, and no longer end this process.
pub fn install() {
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        // Whoever started us with `nohup` wants the run to outlive the terminal.
        if signal != SIGHUP || !is_ignored(signal) {
            // On failure the signal keeps its default, and the helpers still clean up.
            let _ = signal_hook::flag::register_usize(signal, SIGNAL.clone(), signal as usize);
        }
    }
}

/// The signal that asked us to stop, if one has.
pub fn requested() -> Option<i32> {
    Some(SIGNAL.load(Ordering::Relaxed) as i32).filter(|&signal| signal != 0)
}

pub(super) fn check() -> Result<(), ProgramError> {
    requested().map_or(Ok(()), |_| Err(ProgramError::Interrupted))
}

/// As [`check`], and an error too once `deadline` has passed.
pub(super) fn check_with(deadline: Option<Instant>) -> Result<(), ProgramError> {
    check()?;
    match deadline {
        Some(deadline) if Instant::now() >= deadline => Err(ProgramError::OutOfTime),
        _ => Ok(()),
    }
}
