//! What programs do to a harness.

use counterplay::internal::program::Verdict::{MLE, OLE, RE, TLE};
use counterplay::internal::program::{Request, Start};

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
            assert_eq!((text(&run), run.start), (expected, start));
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
    for name in ["touch 70", "hog", "hog-together", "recurse -1"] {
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
