//! Where a search spends its time, and when it ends.

use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::{BINARY, Folder, has_warning, phase, summing, sums, text};

const REFERENCE: &str = "reference = 'right.py'";

#[test]
fn a_bug_that_needs_close_values_far_from_zero_is_found() {
    let folder = sums(REFERENCE);
    folder.write(
        "mine.py",
        summing("s += n == 4 and min(a) > 10**8 and len(set(a)) == 3 and max(a) - min(a) == 2"),
    );
    let finding = folder.finding("stress . mine.py --seed 1 --cases 5000 --shrink-time 1ms");
    assert_eq!(finding["verdict"], "WA");
}

#[test]
fn a_bug_that_lies_next_to_a_sample_is_found() {
    let folder = sums(REFERENCE);
    folder
        .write("corpus/sample.in", "3\n271828 31415 1618\n")
        .write("corpus/sample.ans", "304861\n");
    folder.write("mine.py", summing("s += a[:3] == [271828, 31415, 1618] and n != 3"));
    let finding = folder.finding("stress . mine.py --seed 1 --cases 2000");
    assert_eq!(
        (text(&finding["phase"]), text(&finding["input"])),
        ("mutated", "4\n271828 31415 1618 1\n")
    );
}

#[test]
fn trusted_alone_gets_the_same_search_as_a_reference() {
    let phases = ["reference", "trusted"].map(|key| {
        let folder = sums(&format!("{key} = 'right.py'"));
        let report =
            folder.write("mine.py", summing("")).json(0, "stress . mine.py --seed 1 --cases 1500");
        assert_eq!(report["cases"], 1500);
        let phases = report["phases"].as_array().unwrap();
        phases.iter().map(|phase| text(&phase["name"]).to_owned()).collect::<Vec<_>>()
    });
    for name in ["small", "random", "mutated", "medium", "maximum"] {
        assert!(phases.iter().all(|own| own.iter().any(|phase| phase == name)), "{phases:?}");
    }
}

#[test]
fn a_slow_reference_or_trusted_leaves_large_inputs_unjudged() {
    for key in ["reference", "trusted"] {
        let folder = sums(&format!("{key} = 'slow.py'"));
        folder.write("slow.py", summing("while n > 10: pass"));
        let report = folder.json(0, "stress . right.py --seed 1 --cases 400");
        assert!(report["cases"].as_u64() > Some(300) && report["skipped"].as_u64() > Some(0));
    }
}

#[test]
fn a_reference_that_crashes_from_some_size_on_gets_the_where_that_avoids_it() {
    let folder = sums("reference = 'small.py'");
    folder.write("small.py", summing("[0, 0, 0, 0, 0, 0, 0, 0][n]"));
    let run = "stress . right.py --seed 1 --cases 300";
    folder.refuses(3, run, &["IndexError", "--where 'n <= 7'"]);
    folder.json(0, &format!("{run} --where 'n <= 7'"));
    let ran = folder.write("small.py", summing("assert a != [2]")).run(run);
    assert!(ran.status == 3 && !ran.err.contains("--where"), "{ran:?}");
}

#[test]
fn a_wrong_answer_outranks_an_earlier_tle() {
    let folder = sums(REFERENCE);
    folder.write("corpus/long.in", format!("40\n{}", "7 ".repeat(40)));
    folder.write("mine.py", summing("while n >= 40: pass\ns += n == 3"));
    let finding = folder.finding("stress . mine.py --seed 1 --cases 300 --time-limit 300ms");
    assert_eq!((text(&finding["verdict"]), text(&finding["input"])), ("WA", "3\n1 1 1\n"));
}

#[test]
fn a_tle_that_the_reference_shares_says_so_and_suggests_pypy() {
    let folder = sums("reference = 'slow.py'");
    folder.write("corpus/long.in", format!("40\n{}", "7 ".repeat(40)));
    for file in ["slow.py", "mine.py"] {
        folder.write(file, summing("while n == 40: pass"));
    }
    let run = "stress . mine.py --seed 1 --cases 30 --time-limit 400ms --shrink-time 1ms";
    let finding = folder.finding(run);
    assert_eq!(finding["verdict"], "TLE");
    assert!(
        ["slow.py is over the time limit", "PyPy"]
            .iter()
            .all(|it| text(&finding["notes"][0]).contains(it))
    );
    let finding = folder.finding(&format!("{run} --ref right.py"));
    assert_eq!((text(&finding["expected"]), &finding["notes"]), ("280\n", &serde_json::json!([])));
}

#[test]
fn the_end_of_the_time_stops_a_helper_that_would_never_end() {
    // Each would be an error of its own after ten seconds.
    for keys in ["reference = 'hang.py'", "reference = 'right.py'\nvalidator = 'hang.py'"] {
        let folder = sums(keys);
        let report =
            folder.write("hang.py", "while True: pass").json(3, "stress . right.py --time 300ms");
        assert_eq!(report["stopped_by"], "time");
        assert!(text(&report["error"]).contains("the time ran out before"), "{report}");
    }
}

#[test]
fn a_signal_ends_a_search_that_waits_for_a_helper() {
    let folder = sums("reference = 'hang.py'");
    let marker = folder.path("stuck");
    folder.write("hang.py", format!("import time\nopen({marker:?}, 'w').close()\ntime.sleep(999)"));
    let mut command = folder.command(BINARY);
    command.args("stress . right.py --time 1000s --json".split(' '));
    let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    assert!((0..6000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        marker.exists()
    }));
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    let output = child.wait_with_output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), text(&report["stopped_by"])), (Some(143), "signal"));
}

#[test]
fn stopped_by_says_why_the_search_ended() {
    for (status, run, why) in [
        (1, "board --solver parity", "finding"),
        (0, "balls --time 500ms", "time"),
        (0, "balls --cases 50", "cases"),
        (0, "board", "exhausted"),
    ] {
        assert_eq!(Folder::new().json(status, &format!("stress {run}"))["stopped_by"], why);
    }
}

#[test]
fn invalid_tests_are_counted_apart_and_a_validator_that_rejects_all_is_quoted() {
    let folder = sums("reference = 'right.py'\nvalidator = 'even.py'");
    folder.write("mine.py", summing("")).write("even.py", "assert int(input()) % 2 == 0");
    let report = folder.json(0, "stress . mine.py --seed 1 --cases 300");
    assert!(report["cases"] == 300 && report["invalid"].as_u64() > Some(100), "{report}");
    folder.write("even.py", "import sys; sys.exit('never happy')");
    folder.refuses(
        3,
        "stress . mine.py --cases 5 --where 'n == 1'",
        &["no valid input", "never happy"],
    );
}

#[test]
#[cfg(feature = "rules")]
fn rules_give_the_same_run_for_any_number_of_jobs_whether_or_not_they_remember() {
    let folder = Folder::new();
    folder.json(0, "new forgetful");
    for problem in [crate::project("examples/nim"), folder.path("forgetful")] {
        let run = format!("stress {problem:?} --no-corpus --seed 2 --cases 1500");
        let reports = [1, 4].map(|jobs| folder.json(0, &format!("{run} --jobs {jobs}")));
        assert!(reports[0]["skipped"].as_u64() > Some(0));
        assert!(["phases", "answers"].iter().all(|key| reports[0][key] == reports[1][key]));
    }
}

#[test]
#[cfg(feature = "rules")]
fn quick_rules_judge_the_largest_inputs_and_t_needs_no_lower_bound() {
    let folder = Folder::new();
    let constraints = "['t <= 9', '1 <= n <= 10^5', 'sum(n) <= 10^5', '1 <= a <= 9']";
    folder.write(
        "problem.toml",
        format!("rules = 'r.star'\ninput = \"tests t\\nn\\na[n]\"\nconstraints = {constraints}"),
    );
    folder.write("r.star", "def answer(case):\n    return sum(case.a)\n");
    folder.write(
        "mine.py",
        "for _ in range(int(input())):\n    input()\n    print(sum(map(int, input().split())))",
    );
    let report = folder.json(0, "stress . mine.py --seed 1 --cases 500");
    assert!(
        report["skipped"] == 0 && phase(&report, "maximum")["cases"].as_u64() > Some(0),
        "{report}"
    );
    assert!(!has_warning(&report, ""), "{report}");
}

#[test]
fn verbose_accounts_for_strategies_programs_and_shrink_passes() {
    let folder = sums(REFERENCE);
    folder.write("mine.py", summing("s += n > 6"));
    let ran = folder.run("stress . mine.py --seed 1 --cases 500 --verbose --json");
    assert!(serde_json::from_str::<serde_json::Value>(&ran.out).is_ok());
    for row in ["small", "subject", "reference", "cut every run"] {
        assert!(ran.err.lines().any(|line| line.trim().starts_with(row)), "{row}: {ran:?}");
    }
}

#[test]
fn a_test_set_uses_the_problems_generator() {
    let folder = sums("reference = 'right.py'\ngenerator = 'gen.py'");
    folder.write("gen.py", "import sys\nprint(2)\nprint(424242, int(sys.argv[1]) % 1000 + 1)");
    folder.json(0, "gen . --seed 1 --count 9 --out set");
    let inputs = folder.list("set").into_iter().map(|name| folder.read(&format!("set/{name}")));
    assert!((3..9).contains(&inputs.filter(|input| input.contains("424242 ")).count()));
}
