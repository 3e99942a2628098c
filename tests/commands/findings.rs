//! A confirmed finding is never lost, is easy to read, and can be shown again.

use crate::{Folder, has_warning, project, summing, sums, text};

fn repeated(folder: &Folder, report: &serde_json::Value) -> serde_json::Value {
    folder.finding(text(&report["repeat"]).strip_prefix("counterplay ").unwrap())
}

#[test]
fn the_repeat_line_shows_a_finding_again_wherever_it_could_be_saved() {
    let folder = sums("reference = 'right.py'");
    folder.write("mine.py", summing("s += n > 6")).write("taken", "not a folder");
    folder.write("bare/old.in", "7\n1 1 1 1 1 1 1\n");
    for corpus in ["", "--no-corpus", "--corpus taken/inside", "--corpus bare"] {
        let report = folder.json(1, &format!("stress . mine.py --time-limit 1.5s {corpus}"));
        assert!(text(&report["repeat"]).contains("--time-limit 1.5s"));
        assert_eq!(repeated(&folder, &report)["input"], "7\n1 1 1 1 1 1 1\n", "{corpus}");
    }
    folder.write("gen.py", "print(8)\nprint(*range(1, 9))");
    let report =
        folder.json(1, "stress mine.py --gen gen.py --ref right.py --no-corpus --shrink-time 1ms");
    assert_eq!(repeated(&folder, &report)["expected"], "36\n");
}

#[test]
fn a_reference_that_crashes_on_a_smaller_input_does_not_cost_the_finding() {
    let folder = sums("reference = 'fussy.py'");
    folder.write("fussy.py", summing("assert a != [1]")).write("mine.py", summing("s += s > 500"));
    let report = folder.write("big.in", "2 900 900").json(1, "shrink . mine.py --input big.in");
    assert!(report["finding"]["input"] == "1\n501\n" && has_warning(&report, "fussy.py failed"));
}

#[test]
fn a_finding_that_starts_at_some_length_points_at_the_references_own_limit() {
    let folder = sums("reference = 'short.py'");
    folder.write("short.py", summing("s = sum(a[:15])"));
    let finding = folder.finding("stress . right.py --seed 1 --cases 500");
    assert!(text(&finding["notes"][0]).contains("--where 'n <= 15'"), "{finding}");
}

#[test]
fn a_reference_that_is_wrong_only_from_a_fast_start_blames_nobody() {
    let folder = sums("reference = 'odd.py'");
    folder.write("odd.py", summing("import sys\ns += sys._getframe().f_back is not None"));
    assert_eq!(folder.json(0, "stress . right.py --seed 1 --cases 8")["cases"], 8);
}

#[test]
fn a_long_output_is_shown_around_its_difference() {
    let folder = Folder::new();
    folder.write("mine.py", "print(*(i + (i == 700) * 5000 for i in range(1000)), sep='\\n')");
    let answer: String = (0..1000).map(|line| format!("{line}\n")).collect();
    let out =
        folder.write("t/1.in", "1").write("t/1.ans", answer).run("replay mine.py --corpus t").out;
    assert!(
        out.contains("  699\n  700\n  701\n") && out.contains("  699\n  5700\n  701\n"),
        "{out}"
    );
}

#[test]
fn a_checkers_traceback_keeps_its_lines() {
    let folder = sums("reference = 'right.py'\nchecker = 'check.py'");
    folder.write("check.py", "import sys\nout, ans = (open(f).read() for f in sys.argv[2:])\nassert out == ans, 'bad sum'");
    let out = folder.write("mine.py", "print(0)").run("stress . mine.py").out;
    assert!(out.contains("WA: the checker says: AssertionError: bad sum\n"), "{out}");
    assert!(out.contains("the checker:\n  Traceback") && !out.contains("\\n"), "{out}");
}

#[test]
fn a_stored_answer_may_be_only_a_hint_for_the_checker() {
    let folder = Folder::new();
    folder.write("t/1.in", "9").write("t/1.ans", "has a root").write("mine.py", "print(4)");
    folder.write("testlib.py", "import sys\nsys.exit(open(sys.argv[2]).read() != '3\\n')");
    folder.write("kattis.py", "import os, sys\nassert os.path.isdir(sys.argv[3])\nsys.exit(42 if sys.stdin.read() == '3\\n' else 43)");
    for checker in ["testlib.py", "kattis.py --style kattis"] {
        let report = folder.json(1, &format!("replay mine.py --corpus t --checker {checker}"));
        assert!(has_warning(&report, "hints"));
    }
    folder.refuses(3, "replay mine.py --corpus t --checker kattis.py", &["pass --style kattis"]);
}

#[test]
fn an_exact_answer_is_stored_and_read_byte_for_byte() {
    let folder = Folder::new();
    folder.write("gen.py", "print(5)").write("bare.py", "print(input(), end='')");
    folder.write("line.py", "print(input())").write("typed/1.in", "5").write("typed/1.ans", "5");
    folder.json(
        1,
        "stress line.py --gen gen.py --ref bare.py --compare exact --corpus c --shrink-time 1ms",
    );
    for (status, run) in [(0, "bare.py --corpus c"), (1, "line.py --corpus c")] {
        folder.json(status, &format!("replay {run} --compare exact"));
    }
    // A person's file may have lost its last line feed, or may be meant to have none.
    for subject in ["bare.py", "line.py"] {
        folder.json(0, &format!("replay {subject} --corpus typed --compare exact"));
    }
}

#[test]
fn only_the_folders_that_kattis_reserves_are_passed_over() {
    let folder = Folder::new();
    folder.write("echo.py", "print(input())");
    for case in ["secret/1", "secret/invalid_moves/1", "invalid_input/1", "secret/1.files/data"] {
        folder.write(&format!("data/{case}.in"), "1").write(&format!("data/{case}.ans"), "1");
    }
    for corpus in ["data", "."] {
        assert_eq!(folder.json(0, &format!("replay echo.py --corpus {corpus}"))["cases"], 2);
    }
}

#[test]
fn a_file_hides_a_shipped_case_of_its_name_only_if_it_is_a_copy() {
    let folder = Folder::new();
    let shipped = folder.json(0, "replay balls")["cases"].as_u64().unwrap();
    let files =
        std::fs::read_dir(project("corpus/balls")).unwrap().map(|file| file.unwrap().path());
    let input = files.filter(|file| file.extension().unwrap() == "in").min().unwrap();
    let name = format!("corpus/balls/{}", input.file_stem().unwrap().display());
    for extension in ["in", "ans"] {
        folder.write(
            &format!("{name}.{extension}"),
            std::fs::read(input.with_extension(extension)).unwrap(),
        );
    }
    assert_eq!(folder.json(0, "replay balls")["cases"], shipped);
    folder.write(&format!("{name}.in"), "77 1 1").write(&format!("{name}.ans"), "Alice");
    assert_eq!(folder.json(0, "replay balls")["cases"], shipped + 1);
}
