//! The listing of `ps`, which all jobs share.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// How long a listing is used. Making one takes 5 to 30 ms, and memory can grow by a few hundred
/// megabytes in this time.
pub const INTERVAL: Duration = Duration::from_millis(60);
const COLUMNS: [&str; 4] = ["pgid=", "rss=", "time=", "stat="];
/// The state of a process is that of its busiest thread on macOS, but of its first one on Linux,
/// which is therefore asked for a row a thread.
const SELECTION: &[&str] = if cfg!(target_os = "linux") { &["-A", "-L"] } else { &["-A"] };

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Row {
    group: i32,
    /// Bytes.
    pub resident: u64,
    /// In hundredths of a second on macOS, and in whole seconds on Linux.
    pub cpu: Duration,
    pub is_busy: bool,
}

pub fn rows_of(group: i32) -> io::Result<Vec<Row>> {
    static LATEST: Mutex<Option<(Instant, Vec<Row>)>> = Mutex::new(None);
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    if latest.as_ref().is_none_or(|(made, _)| made.elapsed() >= INTERVAL) {
        // A Ctrl-C that is meant for us can end it before it is in a group of its own.
        let rows = list().or_else(|_| list())?;
        *latest = Some((Instant::now(), rows));
    }
    Ok(latest.iter().flat_map(|(_, rows)| rows).filter(|row| row.group == group).copied().collect())
}

fn list() -> io::Result<Vec<Row>> {
    let mut ps = Command::new("ps");
    ps.args(SELECTION).args(COLUMNS.iter().flat_map(|column| ["-o", column]));
    ps.env("LC_ALL", "C").stdin(Stdio::null()).stderr(Stdio::null()).process_group(0);
    let failed = |why: String| io::Error::other(format!("`ps` has to measure them, but {why}"));
    let output = ps.output().map_err(|error| failed(format!("it cannot start: {error}")))?;
    let rows: Vec<Row> = String::from_utf8_lossy(&output.stdout).lines().filter_map(row).collect();
    if rows.is_empty() { Err(failed("it lists no process".to_owned())) } else { Ok(rows) }
}

fn row(line: &str) -> Option<Row> {
    let mut cells = line.split_whitespace();
    Some(Row {
        group: cells.next()?.parse().ok()?,
        resident: cells.next()?.parse::<u64>().ok()? * 1024,
        cpu: time(cells.next()?)?,
        // Runnable, or waiting for a disk as Linux and as macOS say it.
        is_busy: cells.next()?.starts_with(['R', 'D', 'U']),
    })
}

/// `[days-]hh:mm:ss` by POSIX, and `m:ss.cc` on macOS.
fn time(text: &str) -> Option<Duration> {
    let mut seconds = 0.0;
    for (part, unit) in text.rsplit([':', '-']).zip([1.0, 60.0, 3600.0, 86400.0]) {
        seconds += part.parse::<f64>().ok()? * unit;
    }
    Duration::try_from_secs_f64(seconds).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_read_as_either_system_prints_them() {
        for (line, milliseconds, is_busy) in [
            ("  71   2048   1:02.50 R+", 62_500, true),
            ("  71   2048 125:00.00 U", 7_500_000, true),
            ("71 2048 00:00:03 Ssl", 3000, false),
            ("71 2048 1-01:00:00 D", 90_000_000, true),
        ] {
            let cpu = Duration::from_millis(milliseconds);
            assert_eq!(row(line), Some(Row { group: 71, resident: 2 << 20, cpu, is_busy }));
        }
    }
}
