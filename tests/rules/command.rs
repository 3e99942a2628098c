//! The worker as a user of the command meets it.

use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use tempfile::TempDir;

use super::*;

/// A command on a problem with these rules, whose folder also holds `input`, with n = 7.
fn counterplay(command: &[&str], rules: &str) -> (Command, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let problem = "rules = 'rules.star'\ninput = 'n'\nconstraints = ['1 <= n <= 9']";
    let program = "print(input())";
    for (name, text) in
        [("problem.toml", problem), ("rules.star", rules), ("input", "7\n"), ("echo.py", program)]
    {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut counterplay = Command::new(env!("CARGO_BIN_EXE_counterplay"));
    counterplay.args(command).current_dir(&folder).env("COUNTERPLAY_CACHE", folder.path());
    (counterplay, folder)
}

/// The exit status, stdout and stderr.
fn solve(rules: &str) -> (i32, String, String) {
    let (mut command, _folder) = counterplay(&["solve", ".", "input"], rules);
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn print_goes_to_stderr_escaped_and_only_so_often() {
    let (status, stdout, stderr) =
        solve(&answering("for i in range(9999):\n    print('\\x1b', i)\nreturn 1"));
    assert_eq!((status, &*stdout), (0, "1\n"));
    assert!(stderr.starts_with("\\x1b 0\n") && stderr.lines().count() == 201, "{stderr}");
}

#[test]
fn a_mistake_is_status_2_and_a_failure_is_status_3_with_the_input() {
    let (status, stdout, stderr) = solve(&answering("while True: pass"));
    assert!(status == 2 && stdout.is_empty() && stderr.contains("rules.star:2:5"), "{stderr}");
    let (status, stdout, stderr) = solve(&answering("return [][case.n % 2]"));
    assert!(status == 3 && stdout.is_empty() && stderr.contains("rules.star:2:12"), "{stderr}");
    assert!(stderr.lines().any(|line| line.trim() == "7"), "{stderr}");
}

#[test]
fn a_worker_that_cannot_start_names_what_ran_out() {
    // Each is enough for the command itself, and too little for a worker.
    let large = format!("_table = [0] * 12000000{TAKE_THREE}");
    assert_eq!(solve(&large).0, 0);
    for (limit, rules, cause) in [
        ("-n 5", TAKE_THREE, "ulimit -n"),
        ("-v 80000", TAKE_THREE, "ulimit -v"),
        ("-v 260000", TAKE_THREE, "ulimit -v"),
        ("-v 400000", &large, "ulimit -v"),
    ] {
        let (_, folder) = counterplay(&[], rules);
        let script = format!("ulimit {limit} && exec \"$0\" solve . input");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_counterplay")]).current_dir(&folder);
        let output = shell.output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(3) && stderr.contains(cause), "{limit}: {stderr}");
        assert!(!stderr.contains("top level"), "{stderr}");
    }
}

#[test]
fn a_worker_that_is_killed_is_no_fault_of_the_rules() {
    let stall = "print('started')\nmax(range(pow(10, 18)))";
    for rules in [format!("{stall}{TAKE_THREE}"), answering(stall)] {
        let (mut command, _folder) = counterplay(&["solve", ".", "input"], &rules);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut stderr = BufReader::new(child.stderr.take().unwrap());
        assert!(stderr.by_ref().lines().any(|line| line.unwrap() == "started"));
        kill_process(only_child_of(child.id()), Signal::KILL).unwrap();
        let mut rest = String::new();
        stderr.read_to_string(&mut rest).unwrap();
        assert!(child.wait().unwrap().code() == Some(3) && rest.contains("was killed"), "{rest}");
    }
}

fn only_child_of(parent: u32) -> Pid {
    let line = format!("\nPPid:\t{parent}\n");
    let child = fs::read_dir("/proc").unwrap().flatten().find(|entry| {
        fs::read_to_string(entry.path().join("status")).is_ok_and(|status| status.contains(&line))
    });
    Pid::from_raw(child.unwrap().file_name().to_str().unwrap().parse().unwrap()).unwrap()
}

#[test]
fn the_worker_ends_quietly_with_a_command_that_is_interrupted_or_killed() {
    let rules = answering("print('started')\nmax(range(1000000000))\nprint('survived')\nreturn 1");
    let commands = [&["solve", ".", "input"][..], &["stress", ".", "echo.py", "--no-corpus"]];
    for (command, signal) in
        commands.into_iter().flat_map(|c| [(c, Signal::INT), (c, Signal::TERM), (c, Signal::KILL)])
    {
        let (mut command, _folder) = counterplay(command, &rules);
        let command = command.process_group(0).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut stderr = BufReader::new(child.stderr.take().unwrap());
        assert!(stderr.by_ref().lines().any(|line| line.unwrap() == "started"));
        kill_process_group(Pid::from_child(&child), signal).unwrap();
        // The worker holds this pipe too, so the read ends only once the worker has.
        let mut rest = String::new();
        stderr.read_to_string(&mut rest).unwrap();
        assert!(!child.wait().unwrap().success());
        assert!(!rest.contains("survived") && !rest.contains("process ended"), "{rest}");
    }
}
