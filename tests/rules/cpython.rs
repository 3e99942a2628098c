//! The rules against CPython, on the probes that `cpython/probes.py` makes. They must give the same
//! value, or fail with a hint, or differ in a way that the manual lists.

use std::collections::BTreeMap;
use std::process::Command;
use std::sync::LazyLock;

use serde::Deserialize;

use super::*;

const SEED: &str = "1";
const PROBES_A_TEMPLATE: &str = "25";
/// An error is rendered against its whole file, so large files are slow.
const PROBES_A_FILE: usize = 200;
const MANUAL: &str = include_str!("../../docs/rules.md");

/// The twin of `canonical` in probes.py. It names no float, set or type: that would change how the
/// probes beside it are translated.
const CANONICAL: &str = r#"
def canonical(value):
    kind = type(value)
    if kind == "string":
        return "'" + value + "'"
    if kind == "dict":
        return kind + canonical(value.items())
    if kind in ("list", "tuple", "range", "set"):
        items = [canonical(item) for item in value]
        return kind + "[" + " ".join(sorted(items) if kind == "set" else items) + "]"
    return str(value)
"#;

#[derive(Deserialize)]
struct Generated {
    probes: Vec<Probe>,
    /// One for each difference that the manual lists.
    examples: Vec<Probe>,
}

#[derive(Deserialize)]
struct Probe {
    name: String,
    source: String,
    /// `None` where CPython raises an exception.
    expected: Option<String>,
    listed: bool,
    #[serde(default)]
    example: String,
}

static GENERATED: LazyLock<Generated> = LazyLock::new(|| {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/rules/cpython/probes.py");
    let output = Command::new("python3").args(["-B", script, SEED, PROBES_A_TEMPLATE]).output();
    let output = output.unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
});

#[derive(Debug)]
enum Seen {
    Value(String),
    Error(String),
    OverBudget(String),
}

/// Runs the probes from one rules file.
fn run(probes: &[&Probe]) -> Vec<Seen> {
    let sources: String = probes.iter().map(|probe| probe.source.as_str()).collect();
    let names: Vec<_> = probes.iter().map(|probe| probe.name.as_str()).collect();
    let table = format!("PROBES = [{}]\n", names.join(", "));
    let answer = answering("return canonical(PROBES[case.n]())");
    let mut oracle = load(&(sources + &table + &answer + CANONICAL)).oracle();
    let see = |n| match oracle.evaluate(&cases([n as i64]), Measure::Answer, Budget::default()) {
        Ok(mut attempts) => attempts.remove(0).value.map_or_else(Seen::OverBudget, Seen::Value),
        Err(error) => Seen::Error(error.to_string()),
    };
    (0..probes.len()).map(see).collect()
}

/// What is wrong with this result, if anything.
fn complaint(probe: &Probe, seen: &Seen) -> Option<&'static str> {
    match (seen, &probe.expected) {
        (Seen::Value(value), Some(expected)) if value == expected => None,
        (Seen::Value(_), _) => (!probe.listed).then_some("a silent difference"),
        (Seen::Error(error), _) if !error.contains("rules.star:") => Some("an error with no place"),
        (Seen::Error(error), _) if error.contains("_py_") => Some("an error that shows our code"),
        (_, None) => None,
        (Seen::Error(error), Some(_)) => {
            (!error.contains("help: ") && !probe.listed).then_some("an error with no hint")
        }
        // The manual's limits on the size of an index and of a range.
        (Seen::OverBudget(excess), Some(_)) => {
            (!excess.contains("a value is too large")).then_some("over budget")
        }
    }
}

#[test]
fn rules_agree_with_cpython_or_give_a_hint_or_differ_as_the_manual_says() {
    // A file is translated by what it mentions, so each probe shares its file only with its like.
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for probe in &GENERATED.probes {
        let mentions = |signs: &[&str]| signs.iter().any(|sign| probe.source.contains(sign));
        let floats = ["float", " / ", "/=", ".0", ".1", ".2", ".3", ".5", "e+", "e-", "%"];
        let kinds = [mentions(&floats), mentions(&["set("]), mentions(&["type("])];
        groups.entry(kinds).or_default().push(probe);
    }
    let mut complaints = Vec::new();
    let mut agreed = 0;
    for probes in groups.values().flat_map(|group| group.chunks(PROBES_A_FILE)) {
        for (probe, seen) in probes.iter().zip(run(probes)) {
            let Probe { source, expected, .. } = probe;
            agreed +=
                usize::from(matches!(&seen, Seen::Value(it) if Some(it) == expected.as_ref()));
            if let Some(what) = complaint(probe, &seen) {
                complaints.push(format!("{what}:\n{source}CPython: {expected:?}\nrules: {seen:?}"));
            }
        }
    }
    assert!(complaints.is_empty(), "{}", complaints.join("\n\n"));
    let all = GENERATED.probes.len();
    assert!(3 * agreed > 2 * all, "only {agreed} of {all} probes compared two values");
}

#[test]
fn each_difference_that_is_excused_is_real_and_in_the_manual() {
    for probe in &GENERATED.examples {
        assert!(
            MANUAL.contains(&format!("`{}`", probe.example.replace('|', "\\|"))),
            "{}",
            probe.example
        );
        let seen = run(&[probe]).remove(0);
        let differs = matches!(&seen, Seen::Value(value) if Some(value) != probe.expected.as_ref());
        assert!(differs, "{}: {seen:?}", probe.example);
    }
}

#[test]
fn every_method_that_python_has_too_is_probed() {
    let listing = answering("return dir('') + dir([]) + dir(()) + dir({}) + dir(set())");
    let methods = values(&listing, [0], Measure::Answer);
    let is_probed = |method: &&str| {
        let call = format!(".{method}(");
        GENERATED.probes.iter().any(|probe| probe.source.contains(&call))
    };
    assert_eq!(
        methods.lines().filter(|method| !is_probed(method)).collect::<Vec<_>>(),
        ["codepoints"]
    );
}
