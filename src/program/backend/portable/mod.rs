//! Only what POSIX and macOS both have. A program is its process group, which `ps` measures.

mod group;
mod ps;

use std::fs::File;
use std::path::PathBuf;
use std::time::Duration;
use std::{env, io, thread};

use rustix::fs::Dir;
use rustix::process::{Pid, test_kill_process_group};

use super::helper::Ended;
use super::platform::{Forks, Platform, Processes};

/// A killed group is looked at this often, and so many times at most: its orphans are not our
/// children, and stay in it until whoever adopted them waits for them.
const DYING_TIME: Duration = Duration::from_millis(1);
const MOST_LOOKS: usize = 100;

pub struct Portable;

impl Platform for Portable {
    fn own_executable(&self) -> PathBuf {
        env::current_exe().unwrap_or_else(|_| "counterplay".into())
    }

    fn anonymous_file(&self, _label: &str) -> io::Result<File> {
        tempfile::tempfile()
    }

    fn is_empty(&self, folder: &File) -> io::Result<bool> {
        for entry in Dir::read_from(folder)? {
            if !matches!(entry?.file_name().to_bytes(), b"." | b"..") {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn processes(&self, _helper: i32) -> Box<dyn Processes> {
        Box::new(group::Group::default())
    }

    fn adopt_orphans(&self) -> io::Result<()> {
        Ok(())
    }

    fn die_with_parent(&self) -> io::Result<()> {
        Ok(())
    }

    fn end_the_rest(&self, leader: i32, _account: &mut Ended) -> io::Result<()> {
        let group = Pid::from_raw(leader).ok_or(io::ErrorKind::InvalidInput)?;
        for _ in 0..MOST_LOOKS {
            if test_kill_process_group(group).is_err() {
                break;
            }
            thread::sleep(DYING_TIME);
        }
        Ok(())
    }

    fn oom_kills(&self) -> Option<u64> {
        None
    }

    fn forks(&self) -> Option<Box<dyn Forks>> {
        None
    }
}
