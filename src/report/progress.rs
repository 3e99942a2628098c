//! A line that shows a long run's progress, on a terminal only.

use std::io::{IsTerminal, stderr};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use crate::finding::Progress;
use crate::text::units::{counted, grouped};

/// Workers only store a number; the bar's own thread does the drawing. It is erased when dropped.
pub struct Spinner {
    /// The tests compared and the size of the input being shrunk; `u64::MAX` before there is one.
    state: Arc<[AtomicU64; 2]>,
    bar: ProgressBar,
}

impl Spinner {
    pub fn start() -> Spinner {
        let state = Arc::new([u64::MAX, u64::MAX].map(AtomicU64::new));
        if !stderr().is_terminal() {
            return Spinner { state, bar: ProgressBar::hidden() };
        }
        let shared = Arc::clone(&state);
        let doing = move |_: &ProgressState, out: &mut dyn std::fmt::Write| {
            let _ = out.write_str(&match [0, 1].map(|at| shared[at].load(Relaxed)) {
                [u64::MAX, u64::MAX] => "starting".to_owned(),
                [cases, u64::MAX] => format!("{} compared", counted(cases, "case")),
                [_, size] => {
                    format!("found a failure; shrinking it, now of size {}", grouped(size))
                }
            });
        };
        let style = ProgressStyle::with_template("{spinner} {elapsed} {doing}")
            .unwrap_or_else(|_| ProgressStyle::default_spinner());
        let bar = ProgressBar::new_spinner().with_style(style.with_key("doing", doing));
        bar.enable_steady_tick(Duration::from_millis(120));
        Spinner { state, bar }
    }

    pub fn update(&self, progress: Progress) {
        match progress {
            Progress::Searching { cases } => self.state[0].store(cases, Relaxed),
            Progress::Shrinking { size } => self.state[1].store(size, Relaxed),
        }
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
    }
}

impl Drop for Spinner {
    fn drop(&mut self) {
        self.finish();
    }
}
