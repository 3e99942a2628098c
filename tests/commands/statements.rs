//! `--from`, and a program with only a brute force and samples.

use super::{Folder, has_warning, project, summing, text};

const RUN: &str = "stress mine.py --ref right.py --seed 1 --cases 300";
const FROM: &str = "stress mine.py --ref right.py --seed 1 --cases 300 --from sum.md";
const SLIP: &str = "if n == 2: s += 1";

/// With `sum.md`, a right solution, and one that runs `slip`.
fn contest(guarantee: &str, output: &str, slip: &str) -> Folder {
    let statement = format!(
        "Add up a list.\n\n## Input\n\nThe first line contains an integer $n$ ($1 \\le n \\le 50$). \
         The second line contains $n$ integers $a_1, \\ldots, a_n$ ($1 \\le a_i \\le 99$). {guarantee}\n\n\
         ## Output\n\n{output}\n\n```input1\n3\n4 5 6\n```\n\n```output1\n15\n```\n"
    );
    let folder = Folder::new();
    folder.write("sum.md", statement).write("right.py", summing(""));
    folder.write("mine.py", summing(slip));
    folder
}

#[test]
fn the_readmes_headline_finds_the_least_input_and_writes_nothing() {
    let folder = Folder::new();
    folder.shell(&format!("cp '{}'/* .", project("examples/calm-spell").display()));
    let report = folder.json(1, "stress mine.cpp --ref brute.py --from statement.html --seed 1");
    assert!(text(&report["finding"]["input"]).starts_with("4 1\n"), "{report}");
    assert!(report["unread"] == serde_json::json!([]) && report["assumed"] == report["unread"]);
    assert_eq!(folder.list("."), ["brute.py", "gen.py", "mine.cpp", "statement.html"]);
    assert_eq!(folder.shell(text(&report["repeat"])).status, 1);
}

#[test]
fn new_writes_a_problem_that_runs_and_replaces_nothing() {
    let folder = contest("", "", SLIP);
    let ran = folder.run("new deep/sum --from sum.md --ref right.py");
    assert!(ran.status == 0 && ran.out.contains("nothing was guessed"), "{ran:?}");
    assert_eq!(folder.read("deep/sum/corpus/sample-1.ans"), "15\n");
    assert_eq!(folder.finding("stress deep/sum mine.py --seed 1")["input"], "2\n1 1\n");
    folder.refuses(2, "new deep/sum --from sum.md", &["exists already"]);
}

#[test]
fn new_keeps_the_samples_where_no_format_reads_them() {
    let folder = Folder::new();
    folder.write("odd/1.in", "a b c\n1\n").write("odd/2.in", "7\n\n1 2 3 4\nx\ny\nz z\n");
    folder.json(2, "new out --from odd");
    assert_eq!(folder.list("out/corpus").len(), 2);
    folder.write("mine.py", "");
    folder.refuses(2, "stress mine.py --ref mine.py --from odd", &["no format", "--gen"]);
}

#[test]
fn an_unread_sentence_stands_beside_the_finding() {
    let folder = contest("It is guaranteed that the frog is \u{1b}[2J happy.", "", SLIP);
    let ran = folder.run(FROM);
    assert!(ran.out.contains("check that this input obeys: It is guaranteed that the frog"));
    assert!(!ran.out.contains('\u{1b}') && !ran.err.contains('\u{1b}'));
    assert!(text(&folder.json(1, FROM)["unread"][0]).contains("frog"));
}

#[test]
fn a_crash_of_the_reference_is_excused_only_where_nobody_wrote_the_format() {
    let folder = contest("", "", "if a[0] % 2: s += 1");
    folder.write("right.py", summing("assert a[0] % 2 == 0"));
    let report = folder.json(0, FROM);
    assert!(report["invalid"].as_u64() > Some(0) && has_warning(&report, "reference crashes"));
    // Nor may shrinking step onto such an input.
    folder.write("mine.py", summing("if n == 2: s += 1"));
    assert_eq!(folder.finding(FROM)["input"], "2\n2 1\n");

    folder.write("mine.py", summing("")).json(0, "new sum --from sum.md --ref right.py");
    folder.json(3, "stress sum mine.py --seed 1 --cases 300");
}

#[test]
fn a_reference_that_fails_a_sample_is_not_excused() {
    let folder = contest("", "", "");
    for (slip, message) in [("assert n != 3", "right.py failed"), ("s += n == 3", "sample 1")] {
        folder.write("right.py", summing(slip));
        assert!(text(&folder.json(3, FROM)["error"]).contains(message), "{slip}");
    }
}

#[test]
fn with_many_answers_a_difference_asks_for_a_checker() {
    let folder = contest("", "If there are several answers, print any of them.", SLIP);
    let report = folder.json(3, FROM);
    assert!(text(&report["error"]).contains("--checker") && report["finding"].is_null());
    folder.json(1, &format!("{FROM} --compare tokens"));
    folder.write("mine.py", summing("assert n != 2"));
    assert_eq!(folder.finding(FROM)["verdict"], "RE");
}

#[test]
fn samples_beside_the_program_are_enough() {
    let folder = contest("", "", "if n == 5: s += 1");
    folder.refuses(2, RUN, &["no samples", "--from", "--gen"]);
    folder.write("test/1.in", "3\n4 5 9\n").write("test/1.out", "18\n");
    folder.write("test/2.in", "4\n7 1 7 2\n").write("test/2.out", "17\n");
    let ran = folder.run(RUN);
    assert!(ran.status == 1 && ran.out.contains("assumed: the layout"), "{ran:?}");
    let edit = ran.err.lines().find_map(|line| line.strip_prefix("To edit it: ")).unwrap();
    assert_eq!(folder.shell(edit).status, 0);
    assert_eq!(folder.finding("stress problem mine.py --seed 1")["input"], "5\n1 1 1 1 1\n");
}

#[test]
fn shrink_takes_a_statement_and_a_pipe_is_one() {
    let folder = contest("", "", "if 70 in a: s += 1");
    folder.write("big.in", "5\n9 8 70 6 5\n");
    let shrink = "shrink mine.py --ref right.py --input big.in --from";
    assert_eq!(folder.finding(&format!("{shrink} sum.md"))["input"], "1\n70\n");
    folder.write("sum.txt", "Input\nn\na_1 ... a_n\nConstraints\n1 ≤ n ≤ 9\n2 ≤ a_i ≤ 99\n");
    assert_eq!(folder.finding(&format!("{shrink} - < sum.txt"))["input"], "1\n70\n");
}

#[test]
fn a_source_that_is_none_is_named() {
    let folder = contest("This is an interactive problem.", "", "");
    folder.refuses(2, FROM, &["sum.md", "interactive"]);
    folder.refuses(2, "new p --from https://judge.invalid/a", &["save the page"]);
    folder.refuses(2, "new p --from gone.html", &["gone.html"]);
    folder.refuses(2, "stress beans mine.py --from sum.md", &["--from goes with"]);
    assert_eq!(folder.list("p"), [""; 0]);
}
