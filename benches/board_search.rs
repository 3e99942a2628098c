//! The Grundy value of `board-normal` by exhaustive search: `cargo bench --bench board_search -- 52`.
//!
//! Its baseline, `scripts/bench/board_memo.cpp`, prints the same line.

use std::error::Error;
use std::time::Instant;

use counterplay::internal::problem::builtin::board::Merging;
use counterplay::{Outcome, Search};

fn main() -> Result<(), Box<dyn Error>> {
    let n = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let n: u8 = n.map_or(Ok(52), |n| n.parse())?;

    let started = Instant::now();
    let mut search = Search::new(Merging { no_move: Outcome::Lose });
    let grundy = search.grundy(&vec![1; n.into()])?;
    let seconds = started.elapsed().as_secs_f64();

    let status = std::fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let peak = peak.ok_or("the kernel reports no peak memory")?.trim_end_matches("kB").trim();
    let positions = search.positions();
    println!("n={n} grundy={grundy} positions={positions} seconds={seconds:.4} peak_kb={peak}");
    Ok(())
}
