//! `--verbose`: where the time and the cases went.

use std::time::Duration;

use super::out::columns;
use crate::task::Summary;
use crate::text::units::{duration, grouped};

/// Times are on the clock, added up over all threads.
pub fn describe(summary: &Summary) -> String {
    let strategies = summary.tally.counts().filter(|(_, count)| !count.time.is_zero());
    let strategies = strategies.map(|(phase, count)| {
        row(
            phase.name(),
            &[count.files, count.compared(), count.skipped, count.invalid],
            count.time,
        )
    });
    let programs =
        summary.usage.programs().map(|(role, runs, time)| row(role.name(), &[runs], time));
    let shrinkings = summary.findings.iter().filter_map(|finding| finding.shrinking.as_ref());
    let passes = shrinkings.flat_map(|shrinking| &shrinking.passes).filter(|pass| pass.tries > 0);
    let passes = passes.map(|pass| row(pass.name, &[pass.tries, pass.steps], pass.time));
    let tables = [
        table(&["strategy", "files", "compared", "not judged", "invalid", "time"], strategies),
        table(&["program", "runs", "time"], programs),
        table(&["shrink pass", "tries", "steps", "time"], passes),
    ];
    tables.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}

fn row(name: &str, counts: &[u64], time: Duration) -> Vec<String> {
    let counts = counts.iter().copied().map(grouped);
    [name.to_owned()].into_iter().chain(counts).chain([duration(time)]).collect()
}

fn table(header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Option<String> {
    let header: Vec<String> = header.iter().map(|word| (*word).to_owned()).collect();
    let numbers: Vec<usize> = (1..header.len()).collect();
    let rows: Vec<Vec<String>> = [header].into_iter().chain(rows).collect();
    (rows.len() > 1).then(|| columns(&rows, &numbers))
}
