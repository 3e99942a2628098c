//! What programs do to a harness.

use counterplay::internal::program::Verdict::{MLE, OLE, RE, TLE};
use counterplay::internal::program::{Request, Start};

use std::time::Instant;

use crate::*;

fn mode(mode: &str) -> Program {
    program(&format!("modes.cpp {mode}"))
}

#[test]
fn each_run_reads_its_own_input_and_leaves_its_own_output() {
    let (mut runner, sum) = (runner(), mode("sum"));
    for start in STARTS {
        for (input, expected) in [("1000000 2000000 3", "3000003\n"), ("4", "4\n"), ("", "0\n")] {
            let run = runner.run(&sum, &request(input, ROOMY, start)).unwrap();
            assert_eq!((text(&run), run.start), (expected, granted(start)));
        }
    }
}

#[test]
fn the_seed_is_the_last_argument_or_fills_its_place() {
    let mut runner = runner();
    let (last, placed) = (mode("arguments 'a b' '' '$HOME;*'"), mode("arguments --seed={seed} z"));
    for (start, seed) in STARTS.into_iter().flat_map(|start| [(start, 2147483647), (start, 7)]) {
        let request = Request { seed: Some(seed), ..request("", ROOMY, start) };
        assert_eq!(
            text(&runner.run(&last, &request).unwrap()),
            format!("[a b][][$HOME;*][{seed}]")
        );
        assert_eq!(text(&runner.run(&placed, &request).unwrap()), format!("[--seed={seed}][z]"));
    }
}

#[test]
fn globals_are_initialised_afresh_for_each_fork() {
    let runs = runs(&mode("fresh"), "", ROOMY);
    were_forked(&runs);
    assert!(runs.iter().all(|run| text(run).starts_with("0 0 ")));
    assert_ne!(text(&runs[0]), text(&runs[1]));
}

#[test]
fn computing_without_end_is_tle_wherever_in_the_tree() {
    for name in ["loop", "wait-for-input", "thread-loop", "child-loop"] {
        let runs = fails(&mode(name), BRIEF, TLE, "100 ms of CPU time");
        assert!(runs.iter().all(|run| run.cpu > BRIEF.time));
        were_forked(&runs);
    }
}

#[test]
fn sleeping_without_end_is_tle_and_a_nap_is_not() {
    fails(&mode("sleep"), BRIEF, TLE, "slept or waited");
    prints(&mode("nap"), "", "awake\n");
}

#[test]
fn waiting_for_a_busy_processor_is_not_tle() {
    let (crowded, limits) = (&mode("crowded"), Limits { time: 5 * BRIEF.time, ..ROOMY });
    std::thread::scope(|scope| {
        for start in STARTS.repeat(6) {
            let run = move || runner().run(crowded, &request("", limits, start)).unwrap();
            scope.spawn(move || assert_eq!(run().fault, None));
        }
    });
}

#[test]
fn the_environment_can_force_cold_starts() {
    if std::env::var_os("COUNTERPLAY_START").is_some() {
        return assert!(runs(&mode("sum"), "", ROOMY).iter().all(|run| run.start == Start::Cold));
    }
    let mut again = assert_cmd::Command::new(std::env::current_exe().unwrap());
    again.arg("the_environment_can_force_cold_starts").env("COUNTERPLAY_START", "cold");
    let output = again.assert().success();
    assert!(String::from_utf8_lossy(&output.get_output().stdout).contains("1 passed"));
}

#[test]
fn printing_without_end_is_ole() {
    for (name, stream) in
        [("flood", "stdout"), ("flood-stderr", "stderr"), ("flood-deaf", "stdout")]
    {
        let runs = fails(&mode(name), SMALL, OLE, &format!("1 MB to {stream}"));
        assert!(runs.iter().all(|run| run.stdout.len() <= 64 << 10 && run.stderr.len() < 3000));
    }
}

#[test]
fn output_of_exactly_the_limit_is_allowed() {
    let sum = mode("sum");
    assert!(runs(&sum, "", Limits { output: 2, ..ROOMY }).iter().all(|run| run.fault.is_none()));
    fails(&sum, Limits { output: 1, ..ROOMY }, OLE, "stdout");
}

#[test]
fn debug_output_is_no_fault_and_its_end_is_kept() {
    for run in prints(&mode("debug"), "", "ok\n") {
        assert!(run.stderr.starts_with("…\nline 4980\n") && run.stderr.ends_with("line 4999"));
    }
}

#[test]
fn raw_bytes_stay_raw_on_stdout_and_are_escaped_on_stderr() {
    for run in runs(&mode("bytes"), "", ROOMY) {
        assert_eq!((&run.stdout[..], &run.stderr[..]), (&b"\xff\x1b[2J"[..], r"\xff\x1b[2J"));
    }
}

#[test]
fn a_crash_is_re_with_its_status_or_signal() {
    assert_eq!(text(&fails(&mode("status"), ROOMY, RE, "exit status 3")[0]), "42\n");
    fails(&mode("segv"), ROOMY, RE, "ended by SIGSEGV");
    fails(&mode("kill-group"), ROOMY, RE, "ended by SIGKILL");
    for run in fails(&mode("assert"), ROOMY, RE, "ended by SIGABRT") {
        assert!(run.stderr.contains("count == 99"), "{}", run.stderr);
    }
}

#[test]
fn too_much_memory_is_mle_however_it_is_asked_for() {
    let together = (!is_portable()).then_some("hog-together");
    for name in ["touch 70", "hog", "recurse -1"].into_iter().chain(together) {
        fails(&mode(name), SMALL, MLE, "used more than 64 MB");
    }
    fails(&mode("huge"), SMALL, MLE, "ran out of memory");
}

#[test]
fn memory_that_is_untouched_or_shared_is_no_fault() {
    for name in ["untouched", "share", "touch 50"] {
        assert_eq!(runs(&mode(name), "", SMALL).map(|run| run.fault), [None, None, None], "{name}");
    }
}

#[test]
fn peak_memory_is_the_programs_and_not_the_harnesss() {
    let ballast = std::hint::black_box(vec![1u8; 600 << 20]);
    for run in runs(&mode("touch 30"), "", SMALL) {
        assert!((29 * MB..45 * MB).contains(&run.peak_memory), "{}", run.peak_memory);
    }
    drop(ballast);
}

#[test]
fn a_pass_near_the_memory_limit_is_left_to_a_cold_start() {
    let project = Project::new(&[("a.py", "b = b'x' * (int('40') << 20)")]);
    let program = project.build("a.py").unwrap();
    let forked = runner().run(&program, &request("", ROOMY, Start::Fork)).unwrap();
    let limits = Limits { memory: forked.peak_memory + 2 * MB, ..ROOMY };
    let near = runner().run(&program, &request("", limits, Start::Reuse)).unwrap();
    assert_eq!((forked.start, near.start), (granted(Start::Fork), Start::Cold));
}

#[test]
fn the_stack_may_grow_to_the_memory_limit() {
    prints(&mode("recurse 1000000"), "", "1000000");
    prints(&mode("local-array"), "", "1");
}

#[test]
fn a_warm_process_follows_a_change_of_limits() {
    let (mut runner, touch) = (runner(), mode("recurse 1000000"));
    for (limits, verdict) in [(SMALL, Some(MLE)), (ROOMY, None), (SMALL, Some(MLE))] {
        let run = runner.run(&touch, &request("", limits, Start::Fork)).unwrap();
        assert_eq!(run.fault.map(|fault| fault.verdict), verdict);
    }
}

#[test]
fn neither_ignoring_the_input_nor_writing_first_deadlocks() {
    let input = "1".repeat(4 << 20);
    prints(&mode("nothing"), &input, "");
    prints(&mode("write-first"), &input, &format!("{}{}", "x".repeat(1 << 20), input.len()));
}

#[test]
fn no_run_sees_the_files_of_another() {
    prints(&mode("litter"), "", "0");
    assert!(!programs().join("litter").exists());
}

#[test]
fn an_oversized_file_is_ole_also_where_the_runtime_survives_the_signal() {
    let write = "open('big', 'wb').write(bytes(2 << 20))";
    let project = Project::new(&[
        ("raises.py", write),
        ("swallows.py", &format!("try: {write}\nexcept OSError: pass")),
        ("a.js", "require('fs').writeFileSync('big', Buffer.alloc(2 << 20))"),
    ]);
    // A command runs in the user's folder, where only its message can tell.
    for spec in ["raises.py", "swallows.py", "python3 raises.py", "node a.js"] {
        fails(&project.build(spec).unwrap(), Limits { output: MB, ..ROOMY }, OLE, "1 MB to a file");
    }
}

#[test]
fn an_uncaught_exception_in_a_thread_is_reported_beside_status_zero() {
    let threading = "import sys, threading\nsys.stderr.write('no newline')
def down(n): return up(n) if n else 1 // n
def up(n): return down(n - 1)
threading.Thread(target=down, args=[400]).start()";
    let low_level = "import _thread, time
started = _thread.allocate_lock()
started.acquire()
_thread.start_new_thread(lambda: started.release() or 1 // 0, ())
started.acquire()
while _thread._count(): time.sleep(0.001)";
    let project = Project::new(&[("high.py", threading), ("low.py", low_level)]);
    for (program, words) in [
        (project.build("high.py").unwrap(), "ZeroDivisionError"),
        (project.build("low.py").unwrap(), "ZeroDivisionError"),
        (project.build("pypy3 high.py").unwrap(), "ZeroDivisionError"),
        (program("any-name.java thread"), "StackOverflowError"),
        (program("modes.rs thread"), "on purpose"),
    ] {
        for start in ALL_STARTS {
            let run = runner().run(&program, &request("", ROOMY, start)).unwrap();
            let context = format!("{} {start:?}: {}", program.name(), run.stderr);
            assert!(run.thread_crashed && run.stderr.contains(words), "{context}");
            assert_eq!(run.fault, None);
        }
    }
}

#[test]
fn an_exception_that_a_program_catches_and_prints_is_no_crash() {
    let source = "import sys, traceback
print('Exception in thread 1 of the story', file=sys.stderr)
print('was caught', file=sys.stderr)
try: 1 // 0
except ZeroDivisionError: traceback.print_exc()";
    let project = Project::new(&[("a.py", source)]);
    for run in prints(&project.build("a.py").unwrap(), "", "") {
        assert!(!run.thread_crashed && run.stderr.contains("Traceback"));
    }
}

/// Prints its folder, and then loops where its input is not empty.
const LOOPS_ON_INPUT: &str =
    "import os, sys\nprint(os.getcwd(), flush=True)\nn = len(sys.stdin.read())\nwhile n: pass";

#[test]
fn a_run_that_is_stopped_leaves_its_warm_process_for_the_next() {
    let project = Project::new(&[("a.py", LOOPS_ON_INPUT)]);
    let program = project.build("a.py").unwrap();
    for start in [Start::Reuse, Start::Fork] {
        let mut runner = runner();
        let stopped = runner.run(&program, &request("loop", BRIEF, start)).unwrap();
        let next = runner.run(&program, &request("", ROOMY, start)).unwrap();
        assert_eq!(
            (stopped.fault.as_ref().unwrap().verdict, stopped.start),
            (TLE, granted(Start::Fork))
        );
        // Each warm process has a scratch folder of its own.
        assert_eq!((text(&next), &next.fault), (text(&stopped), &None));
    }
}

#[test]
fn a_deadline_ends_a_run_and_the_runner_works_again_without_it() {
    let project = Project::new(&[("a.py", LOOPS_ON_INPUT)]);
    let program = project.build("a.py").unwrap();
    let endless = Limits { time: Duration::from_secs(1000), ..ROOMY };
    for start in ALL_STARTS {
        let mut runner = runner();
        // The first deadline passes while the program loads, and the second while it runs.
        for wait in [1, 100] {
            runner.set_deadline(Some(Instant::now() + Duration::from_millis(wait)));
            for input in ["loop", ""] {
                let result = runner.run(&program, &request(input, endless, start));
                assert_eq!(result.err(), Some(ProgramError::OutOfTime));
            }
            runner.set_deadline(None);
            let run = runner.run(&program, &request("", endless, start)).unwrap();
            assert_eq!((run.fault, run.start), (None, granted(start)));
        }
    }
}
