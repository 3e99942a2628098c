use std::collections::HashSet;
use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::{BINARY, Folder, phase, text};

const BALLS: &str =
    "n, a, b = map(int, input().split())\nright = 'Bob' if n % (a + b) < a else 'Alice'\n";

fn balls(rest: &str) -> String {
    format!("import os, sys, time\n{BALLS}{rest}\n")
}

#[test]
fn right_programs_pass_and_the_report_says_who_judged() {
    let folder = Folder::with_solutions();
    for subject in ["beans/fast.cpp", "balls/fast.cpp", "balls/fast.py", "board/fast.cpp"] {
        let problem = subject.split('/').next().unwrap();
        let report =
            folder.json(0, &format!("stress {problem} solutions/{subject} --seed 1 --cases 400"));
        assert_eq!(report["skipped"], 0);
        assert!(phase(&report, "small")["judged_by"]["reference"].as_u64() > Some(0));
        assert!(
            problem == "board"
                || phase(&report, "maximum")["judged_by"]["trusted"].as_u64() > Some(0)
        );
    }
}

#[test]
fn bugs_that_need_a_large_input_are_found_and_shrunk_to_its_edge() {
    let folder = Folder::with_solutions();
    let find = |problem: &str, name: &str| {
        let finding = folder.finding(&format!("stress {problem} solutions/{problem}/wrong/{name} --no-corpus --seed 1 --cases 50000 --shrink-time 5m"));
        assert_eq!(finding["verdict"], "WA");
        text(&finding["input"]).lines().next().unwrap().to_owned()
    };
    assert_eq!(find("beans", "walls-in-one-word.cpp"), "1 65");
    assert_eq!(find("beans", "last-row-dropped.cpp"), "1000 1");
    assert_eq!(find("balls", "sum-in-32-bits.cpp"), "1 1 4294967294");
}

#[test]
fn a_failure_that_takes_two_tests_keeps_the_least_two_and_says_so() {
    let folder = Folder::with_solutions();
    let finding = folder.finding(
        "stress board solutions/board/wrong/stale-flag.cpp --no-corpus --seed 1 --cases 1000",
    );
    assert_eq!((text(&finding["input"]), &finding["test"]), ("2\n5\n2\n", &2.into()));
    assert_eq!(finding["each_passes_alone"], true);
    folder.write("long.in", "5 9 4 8 100 3");
    assert_eq!(
        folder.finding("shrink board solutions/board/wrong/threshold.cpp --input long.in")["input"],
        "1\n4\n"
    );
}

#[test]
fn each_verdict_is_found_and_stays_the_same_while_it_is_shrunk() {
    let folder = Folder::new();
    for (verdict, fault) in [
        ("RE", "sys.exit(3)"),
        ("MLE", "x = b'x' * (200 << 20)"),
        ("OLE", "[print('x' * 99999) for _ in range(9999)]"),
    ] {
        // Smaller inputs fail too, but in another way.
        folder
            .write(
                "mine.py",
                balls(&format!("if n >= 5: {fault}\nprint(right if n > 1 else 'Neither')")),
            )
            .write("big.in", "9 2 2");
        let finding = folder.finding("shrink balls mine.py --input big.in --no-corpus --memory-limit 64MB --where 'a == 2' --where 'b == 2'");
        assert_eq!((text(&finding["verdict"]), text(&finding["input"])), (verdict, "5 2 2\n"));
    }
}

#[test]
fn a_report_says_when_shrinking_ran_out_of_time() {
    let folder = Folder::with_solutions();
    let finding = folder.finding("stress balls solutions/balls/wrong/subtracts-periods.cpp --no-corpus --seed 1 --cases 9999 --time-limit 100ms --shrink-time 1ms");
    assert_eq!((text(&finding["verdict"]), &finding["shrink_finished"]), ("TLE", &false.into()));
}

#[test]
fn a_program_that_answers_differently_the_second_time_is_flaky() {
    let folder = Folder::new();
    let marker = folder.path("ran");
    folder.write("mine.py", balls(&format!("first = not os.path.exists({marker:?})\nopen({marker:?}, 'w')\nprint('Carol' if first else right)")));
    let finding = folder.finding("stress balls mine.py --no-corpus --cases 50 --jobs 1");
    assert_eq!(
        (&finding["flaky"], text(&finding["actual"]), text(&finding["second_output"])),
        (&true.into(), "Carol\n", "Bob\n")
    );
}

#[test]
fn a_failure_that_only_a_forked_run_shows_is_no_finding() {
    let folder = Folder::new();
    folder.write("mine.py", balls("print(right if sys._getframe().f_back is None else 'Forked')"));
    let report = folder.json(0, "stress balls mine.py --no-corpus --cases 6");
    assert!(text(&report["warnings"][0]).contains("plain starts"));
}

#[test]
fn hostile_names_and_output_stay_text_everywhere() {
    let folder = Folder::new();
    let name = "it's $(touch owned) <ü>\u{1b}[31m.py";
    folder.write(name, r"import sys; sys.stdout.buffer.write(b'\xff\x1b[2J]]>&\x00'); sys.stderr.write('\x1b]0;x\x07')");
    let ran = folder.run("stress balls it*.py --junit out/report.xml --shrink-time 1ms");
    assert!(
        ran.status == 1 && ran.out.contains(r"\xff\x1b[2J]]>&\x00") && !ran.out.contains('\x1b'),
        "{ran:?}"
    );
    assert_eq!(
        folder
            .shell(ran.out.lines().find_map(|line| line.strip_prefix("repeat: ")).unwrap())
            .status,
        1
    );
    assert_eq!(folder.finding("replay balls it*.py")["actual"], "\\xff\x1b[2J]]>&\0");
    assert_eq!(
        folder
            .shell("python3 -c \"import xml.dom.minidom as x; x.parse('out/report.xml')\"")
            .status,
        0
    );
    assert!(!folder.path("owned").exists());
}

#[test]
fn long_texts_are_shown_in_part_with_the_path_to_the_whole() {
    let folder = Folder::new();
    folder.write("mine.py", "print(*range(5000), sep='\\n')");
    let out = folder.run("stress balls mine.py --no-corpus").out;
    let path = out.split("the whole is in ").nth(1).unwrap().split(")\n").next().unwrap();
    assert!(out.lines().count() < 40 && folder.read(path).ends_with("4999\n"), "{out}");
}

#[test]
fn a_program_that_does_not_compile_is_exit_3_and_still_leaves_a_junit_report() {
    let folder = Folder::new();
    folder.write("mine.c", "int main() { return missing; }");
    folder.refuses(3, "stress balls mine.c --junit report.xml", &["missing"]);
    assert!(folder.read("report.xml").contains("<error"));
}

#[test]
fn bench_fails_past_a_limit_and_on_a_wrong_answer() {
    let folder = Folder::with_solutions();
    folder.json(0, "bench balls solutions/balls/fast.cpp");
    assert_eq!(
        folder.finding("bench balls solutions/balls/wrong/subtracts-periods.cpp --time-limit 50ms")
            ["verdict"],
        "TLE"
    );
    folder.write("mine.py", "print('Alice')");
    assert_eq!(folder.finding("bench balls mine.py")["verdict"], "WA");
}

#[test]
fn shards_are_disjoint_and_together_cover_the_run() {
    let folder = Folder::new();
    let log = folder.path("log");
    // The traced copy runs in every shard, and logs nothing.
    folder.write(
        "mine.py",
        balls(&format!(
            "if '_counterplay' not in dir(): print(n, a, b, file=open({log:?}, 'a'))\nprint(right)"
        )),
    );
    let inputs = |shard: &str| {
        folder.write("log", "");
        let report = folder
            .json(0, &format!("stress balls mine.py --no-corpus --seed 9 --cases 150 {shard}"));
        let inputs: Vec<String> = folder.read("log").lines().map(str::to_owned).collect();
        assert_eq!(report["cases"], inputs.len());
        inputs
    };
    let parts = ["--shard 1/3", "--shard 2/3", "--shard 3/3"].map(inputs).concat();
    let whole: HashSet<String> = inputs("").into_iter().collect();
    assert_eq!((parts.len(), whole.len()), (150, 150));
    assert_eq!(parts.into_iter().collect::<HashSet<_>>(), whole);
}

#[test]
fn two_runs_at_once_share_a_cache_and_a_corpus() {
    let folder = Folder::with_solutions();
    let run = "COUNTERPLAY_CACHE=cache counterplay stress board solutions/board/wrong/threshold.cpp --corpus shared >/dev/null; echo $?";
    assert_eq!(folder.shell(&format!("({run}) & ({run}); wait")).out, "1\n1\n");
    assert_eq!(folder.list("shared").len(), 2);
}

#[test]
fn a_signal_keeps_the_best_finding_and_leaves_nothing_behind() {
    let folder = Folder::new();
    let marker = folder.path("stuck");
    // It fails on the given input, and hangs on the first smaller one that is tried.
    folder.write("mine.py", balls(&format!("if n < 900:\n    open({marker:?}, 'w').write(str(os.getpid()))\n    time.sleep(999)\nprint('Carol')")));
    folder.write("big.in", "900 1 1").write("tmp/.keep", "");
    let mut command = folder.command(BINARY);
    command
        .args("shrink balls mine.py --input big.in --time-limit 60s".split(' '))
        .env("TMPDIR", folder.path("tmp"));
    let child = command.stdout(Stdio::piped()).spawn().unwrap();
    let written = (0..6000).find_map(|_| {
        std::thread::sleep(Duration::from_millis(10));
        std::fs::read_to_string(&marker).ok().filter(|pid| !pid.is_empty())
    });
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(1));
    assert!(!std::path::Path::new("/proc").join(written.unwrap()).exists());
    assert_eq!((folder.list("corpus/balls").len(), folder.list("tmp").len()), (2, 1));
}
