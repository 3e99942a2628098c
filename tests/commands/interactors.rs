//! Interactors that are programs, and who is to blame when both sides fail.

use super::*;

/// The judge says a number, and wants its double. `ending` runs after it has read the reply.
fn doubler(ending: &str) -> String {
    let start = "import sys, time\nn = int(open(sys.argv[1]).read())\nprint(n, flush=True)";
    format!("{start}\nsaid = sys.stdin.readline().strip()\n{ending}\n")
}

const STRICT: &str = "if said != str(2 * n): sys.exit('not the double')";
const RIGHT: &str = "print(2 * int(input()), flush=True)";

fn doubling(ending: &str, subject: &str) -> Folder {
    let folder = Folder::new();
    let problem = "interactor = 'judge.py'\ninput = 'n'\nconstraints = ['1 <= n <= 1000']";
    folder.write("problem.toml", problem).write("corpus/1.in", "7\n");
    folder.write("judge.py", doubler(ending)).write("mine.py", subject);
    folder
}

/// The same from a fast start and from a plain one.
fn verdict(ending: &str, subject: &str, flags: &str) -> (String, String) {
    let folder = doubling(ending, subject);
    let [fast, cold] = ["reuse", "cold"].map(|start| {
        let line = format!("COUNTERPLAY_START={start} counterplay replay . mine.py --json {flags}");
        let report: Value = serde_json::from_str(&folder.shell(&line).out).unwrap();
        match &report["finding"] {
            Value::Null => (text(&report["status"]).to_owned(), report["error"].to_string()),
            finding => (text(&finding["verdict"]).to_owned(), text(&finding["reason"]).to_owned()),
        }
    });
    assert_eq!(fast.0, cold.0, "{subject}: {fast:?}, {cold:?}");
    fast
}

#[test]
fn the_hidden_input_is_shrunk_and_its_transcript_is_shown_and_stored() {
    let folder = doubling(STRICT, "n = int(input())\nprint(2 * n + (n > 400), flush=True)");
    let report = folder.json(1, "stress . mine.py --seed 1 --cases 2000");
    let finding = &report["finding"];
    assert_eq!((text(&finding["input"]), text(&finding["transcript"])), ("401\n", "<401\n>803\n"));
    assert_eq!(finding["reason"], "the interactor says: not the double");
    assert!(finding["expected"].is_null());
    assert_eq!(folder.read(&text(&finding["path"]).replace(".in", ".interaction")), "<401\n>803\n");
    let again = folder.shell(text(&report["repeat"]));
    assert!(again.status == 1 && again.out.contains("  <401\n  >803\n"), "{again:?}");

    folder.write("big.in", "999\n");
    assert_eq!(folder.finding("shrink . mine.py --input big.in")["input"], "401\n");
    assert_eq!(folder.list("corpus").len(), 3);
    assert_eq!(folder.finding("bench . mine.py")["verdict"], "WA");
    folder.write("mine.py", RIGHT);
    assert_eq!(folder.json(0, "bench . mine.py")["skipped"], 0);
    assert_eq!(folder.json(0, "stress . mine.py --cases 50")["games"], 50);
}

#[test]
fn a_generator_takes_the_place_of_a_problem_file_and_needs_no_reference() {
    let folder = doubling(STRICT, "n = int(input())\nprint(2 * n + (n > 400), flush=True)");
    folder.write("gen.py", "import random\nprint(random.randint(1, 1000))");
    let finding = folder.finding("stress mine.py --gen gen.py --interactor judge.py --no-corpus");
    assert_eq!(finding["input"], "401\n");
    folder.refuses(2, "stress mine.py --interactor judge.py", &["--gen"]);
}

#[test]
fn a_kattis_interactor_gets_its_three_paths_and_the_end_of_the_output() {
    let folder = doubling("", RIGHT);
    let judge = "import sys\n_, given, answer, feedback = sys.argv\nprint(open(given).read(), flush=True)\n\
                 said = sys.stdin.read()\nif said == open(answer).read(): sys.exit(42)\n\
                 open(feedback + 'judgemessage.txt', 'w').write('got ' + said)\nsys.exit(43)";
    folder.write("judge.py", judge).write("corpus/1.ans", "14\n");
    folder.json(0, "replay . mine.py --style kattis");
    folder.refuses(3, "replay . mine.py --interactor 'sh -c \"exit 42\"'", &["--style kattis"]);
    folder.write("mine.py", "print(15)");
    let finding = folder.finding("replay . mine.py --style kattis");
    assert_eq!(finding["reason"], "the interactor says: got 15");
}

#[test]
fn a_checker_reads_what_a_testlib_interactor_wrote_of_the_subject_and_of_the_reference() {
    let folder = doubling("open(sys.argv[2], 'w').write(said)", "print(min(2 * int(input()), 50))");
    let checker = "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())";
    folder.write("checker.py", checker).write("right.py", RIGHT);
    let finding = folder.finding("stress . mine.py --checker checker.py --ref right.py");
    assert_eq!((text(&finding["input"]), text(&finding["expected"])), ("26\n", "52"));
}

#[test]
fn whoever_ended_first_is_to_blame() {
    let says_no = "print(-1, flush=True)\nsys.exit(1)";
    let crashes = "int(said)";
    for (ending, subject, expected) in [
        // The judge then rejects the silence, or crashes on it.
        (STRICT, "input()\n1 / 0", "RE"),
        (crashes, "input()\n1 / 0", "RE"),
        ("time.sleep(0.5)\nsys.exit(1)", "input()\nprint(3, flush=True)\n1 / 0", "RE"),
        // The subject would then read the end of its input, write to a broken pipe, or spin.
        (STRICT, "input()\nprint(3, flush=True)\ninput()", "WA"),
        (STRICT, "import time\nwhile True: print(3, flush=True); time.sleep(0.001)", "WA"),
        (STRICT, "print(3, flush=True)\nwhile True: pass", "WA"),
        (says_no, "input()\nprint(3, flush=True)\nassert input() != '-1'", "WA"),
        // It ended well, and too soon.
        (STRICT, "", "WA"),
        ("input()", RIGHT, "WA"),
        // The judge has accepted, and the subject still has to end well.
        (STRICT, &format!("{RIGHT}\nexit(7)"), "RE"),
        (STRICT, &format!("{RIGHT}\nwhile True: pass"), "TLE"),
        ("for _ in range(10**5): print('well done')", RIGHT, "passed"),
    ] {
        assert_eq!(
            verdict(ending, subject, "--time-limit 700ms").0,
            expected,
            "{ending}\n{subject}"
        );
    }
}

#[test]
fn a_crashed_interactor_is_no_finding() {
    for subject in [RIGHT, &format!("{RIGHT}\ninput()")] {
        let folder = doubling("1 / 0", subject);
        folder.refuses(3, "replay . mine.py", &["judge.py failed", "ZeroDivisionError", ">14"]);
    }
    doubling("sys.exit(3)", RIGHT).refuses(3, "replay . mine.py", &["exit status 3"]);
}

#[test]
fn a_subject_that_waits_for_a_waiting_judge_is_told_so_long_before_any_limit() {
    let unflushed = "import sys\nprint(2 * int(input()))\nsys.stdin.readline()";
    for subject in
        [unflushed, "input()\ninput()", "input()\nprint(14, end='', flush=True)\ninput()"]
    {
        let (verdict, reason) = verdict(STRICT, subject, "--time-limit 1h");
        assert!(verdict == "TLE" && reason.contains("flush"), "{verdict}: {reason}");
    }
}

#[test]
fn the_judges_time_is_not_the_subjects_and_its_own_sleep_is() {
    let waits = format!("{RIGHT}\ninput()");
    let thinks = "t = time.process_time()\nwhile time.process_time() < t + 0.7: pass\nprint()";
    for ending in [thinks, "time.sleep(0.7)\nprint()"] {
        assert_eq!(verdict(ending, &waits, "--time-limit 300ms").0, "passed", "{ending}");
    }
    let naps = |seconds| format!("import time\ntime.sleep({seconds})\n{RIGHT}");
    assert_eq!(verdict(STRICT, &naps(0.7), "--time-limit 5s").0, "passed");
    let (verdict, reason) = verdict(STRICT, &naps(60.0), "--time-limit 300ms");
    assert!(verdict == "TLE" && reason.contains("slept"), "{reason}");
}

#[test]
fn a_flood_is_ole_and_only_its_end_is_kept() {
    let folder = doubling("while sys.stdin.buffer.read(1 << 16): pass", "");
    let finding = folder.finding("replay . 'yes 1234567890123456789012345678901234567890'");
    assert_eq!(finding["verdict"], "OLE");
    assert!(text(&finding["transcript"]).len() < 5 << 20);
}

#[test]
fn nothing_that_either_side_started_is_left_running() {
    let folder = doubling("", "");
    let starts = |name: &str| {
        let child = "subprocess.Popen(['sleep', '600'], start_new_session=True)";
        format!(
            "import subprocess\nprint({child}.pid, file=open({:?}, 'a'), flush=True)\n",
            folder.path(name)
        )
    };
    folder.write("judge.py", starts("pids") + &doubler(STRICT));
    folder.write("mine.py", starts("pids") + "print(3, flush=True)\nwhile True: pass");
    assert_eq!(folder.finding("replay . mine.py")["verdict"], "WA");
    let pids = folder.read("pids");
    assert!(pids.lines().count() >= 2);
    assert!(pids.lines().all(|pid| !Path::new("/proc").join(pid).exists()), "{pids}");
}
