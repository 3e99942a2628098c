//! The built-in problems and their solvers.

use serde_json::{Value, json};

use super::out::{LABEL, columns, paint};
use crate::problem::builtin::{ALL, Builtin};
use crate::text::units::{duration, size};

/// Each solver's name, whether it is known to be wrong, and what it is.
fn solvers(builtin: &Builtin) -> impl Iterator<Item = (&str, bool, &str)> {
    let own = builtin.solvers.iter().map(|solver| (solver.name, solver.known_wrong, solver.about));
    [("reference", false, "exhaustive search of the rules as stated")].into_iter().chain(own)
}

pub fn describe() -> String {
    let one = |builtin: &&Builtin| {
        let row = |(name, wrong, about): (&str, bool, &str)| {
            vec![name.to_owned(), format!("{}{about}", if wrong { "known wrong; " } else { "" })]
        };
        let limits = format!(
            "{}; {}, {}",
            builtin.constraints.join(", "),
            duration(builtin.time_limit),
            size(builtin.memory_limit)
        );
        let solvers = columns(&solvers(builtin).map(row).collect::<Vec<_>>(), &[]);
        format!("{}  {}\n  {limits}\n{solvers}", paint(LABEL, builtin.name), builtin.title)
    };
    ALL.iter().map(one).collect::<Vec<_>>().join("\n\n")
}

pub fn to_json() -> Value {
    let one = |builtin: &&Builtin| {
        let solver =
            |(name, wrong, about)| json!({"name": name, "known_wrong": wrong, "about": about});
        json!({
            "name": builtin.name,
            "title": builtin.title,
            "input": builtin.input,
            "constraints": builtin.constraints,
            "time_limit": builtin.time_limit.as_secs_f64(),
            "memory_limit": builtin.memory_limit,
            "solvers": solvers(builtin).map(solver).collect::<Vec<_>>(),
        })
    };
    json!({"status": "passed", "problems": ALL.iter().map(one).collect::<Vec<_>>()})
}
