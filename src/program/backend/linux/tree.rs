//! The descendants of a process, and what they use, from `/proc`.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::DirEntryExt;
use std::time::Duration;

use hashbrown::{HashMap, HashSet};
use rustix::param::{clock_ticks_per_second, page_size};

/// One line of `/proc/PID/stat`.
struct Process {
    pid: i32,
    parent: i32,
    /// On a processor, in the queue for one, or waiting for a disk.
    busy: bool,
    threads: u64,
    /// Its own, and those of the children that it has waited for.
    clock_ticks: u64,
    resident_pages: u64,
}

impl Process {
    fn read(folder: &str) -> Option<Process> {
        let mut buffer = [0; 1024];
        let length = File::open(format!("{folder}/stat")).ok()?.read(&mut buffer).ok()?;
        let line = String::from_utf8_lossy(&buffer[..length]);
        // The name, in brackets, may itself hold spaces and brackets.
        let (head, tail) = line.rsplit_once(") ")?;
        let fields: Vec<&str> = tail.split(' ').collect();
        // Fields are numbered as in proc_pid_stat(5).
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Process {
            pid: head.split(' ').next()?.parse().ok()?,
            parent: field(4)? as i32,
            busy: matches!(fields[0], "R" | "D"),
            threads: field(20)?,
            clock_ticks: (14..=17).map(field).sum::<Option<u64>>()?,
            resident_pages: field(24)?,
        })
    }

    fn has_busy_thread(&self) -> bool {
        let threads = || fs::read_dir(format!("/proc/{}/task", self.pid)).into_iter().flatten();
        let busy = |thread: fs::DirEntry| Some(Process::read(thread.path().to_str()?)?.busy);
        self.busy || self.threads > 1 && threads().flatten().filter_map(busy).any(|busy| busy)
    }

    fn resident(&self) -> u64 {
        self.resident_pages * page_size() as u64
    }

    /// Resident memory, with each shared page divided among those who share it.
    fn proportional(&self) -> Option<u64> {
        let text = fs::read_to_string(format!("/proc/{}/smaps_rollup", self.pid)).ok()?;
        let line = text.lines().find_map(|line| line.strip_prefix("Pss:"))?;
        Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
    }
}

/// What a tree of processes is doing at one moment.
pub struct Sample {
    pub cpu: Duration,
    pub memory: u64,
    pub busy: bool,
}

/// Finds the descendants of `root`, which must adopt orphans so that none can leave the tree.
#[derive(Debug)]
pub struct Census {
    root: i32,
    /// Processes known to be outside the tree, which are not read again. The inode of a process's
    /// folder tells it from a later one with the same id.
    strangers: HashMap<i32, u64>,
}

impl Census {
    pub fn new(root: i32) -> Census {
        Census { root, strangers: HashMap::new() }
    }

    pub fn sample(&mut self) -> io::Result<Sample> {
        let tree = self.descendants()?;
        let ticks: u64 = tree.iter().map(|process| process.clock_ticks).sum();
        let memory = match &tree[..] {
            [only] => only.resident(),
            _ => tree.iter().filter_map(Process::proportional).sum(),
        };
        Ok(Sample {
            cpu: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
            memory,
            busy: tree.is_empty() || tree.iter().any(Process::has_busy_thread),
        })
    }

    pub(super) fn children(&mut self) -> io::Result<Vec<i32>> {
        let tree = self.descendants()?;
        Ok(tree.iter().filter(|child| child.parent == self.root).map(|child| child.pid).collect())
    }

    fn descendants(&mut self) -> io::Result<Vec<Process>> {
        let known = std::mem::take(&mut self.strangers);
        let mut unplaced = Vec::new();
        for entry in fs::read_dir("/proc")?.flatten() {
            let Some(pid) = entry.file_name().to_str().and_then(|name| name.parse().ok()) else {
                continue;
            };
            if known.get(&pid) == Some(&entry.ino()) {
                self.strangers.insert(pid, entry.ino());
            } else if pid != self.root {
                unplaced.extend(Process::read(&format!("/proc/{pid}")).zip(Some(entry.ino())));
            }
        }
        let mut members: HashSet<i32> = [self.root].into_iter().collect();
        let mut tree = Vec::new();
        // A process whose parent ended while we read stays unplaced until the next census.
        loop {
            let before = unplaced.len();
            for (process, inode) in std::mem::take(&mut unplaced) {
                if members.contains(&process.parent) {
                    members.insert(process.pid);
                    tree.push(process);
                } else if process.parent == 0 || self.strangers.contains_key(&process.parent) {
                    self.strangers.insert(process.pid, inode);
                } else {
                    unplaced.push((process, inode));
                }
            }
            if unplaced.len() == before {
                return Ok(tree);
            }
        }
    }
}
