//! Nothing is left running, and nothing is left on disk.

use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::{env, thread};

use counterplay::internal::program::interrupt;
use rustix::process::{Pid, Signal, kill_process_group};

use crate::*;

fn is_running(pid: &str) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", pid.trim()]).output().unwrap();
    assert!(state.stderr.is_empty(), "{pid}");
    // Only on Linux is an orphan ours to wait for.
    state.status.success() && !(is_portable() && state.stdout.trim_ascii().starts_with(b"Z"))
}

#[track_caller]
fn eventually(condition: impl Fn() -> bool) {
    let mut tries = (0..6000).inspect(|_| thread::sleep(Duration::from_millis(10)));
    assert!(tries.any(|_| condition()));
}

#[test]
fn a_descendant_in_its_own_session_is_ended_with_the_run() {
    let cases = [
        ("modes.cpp escape", ROOMY, None),
        ("modes.py orphan", ROOMY, None),
        ("modes.cpp escape-and-hang", BRIEF, Some(Verdict::TLE)),
    ];
    let mut runner = runner();
    for (spec, limits, verdict) in cases {
        for start in ALL_STARTS {
            let run = runner.run(&program(spec), &request("", limits, start)).unwrap();
            assert!(!is_running(text(&run)), "{spec}");
            assert_eq!(run.fault.map(|fault| fault.verdict), verdict);
        }
    }
}

#[test]
fn a_child_that_outlives_the_program_is_ended_with_the_run() {
    let forks = "import os, time\nchild = os.fork()\nif child == 0: time.sleep(1000)\nprint(child, flush=True)";
    let project =
        Project::new(&[("ends.py", forks), ("hangs.py", &format!("{forks}\ntime.sleep(1000)"))]);
    let mut runner = runner();
    for (spec, limits, verdict) in [
        ("ends.py", ROOMY, None),
        ("hangs.py", Limits { time: 5 * BRIEF.time, ..ROOMY }, Some(Verdict::TLE)),
    ] {
        let run =
            runner.run(&project.build(spec).unwrap(), &request("", limits, Start::Cold)).unwrap();
        assert!(!is_running(text(&run)), "{spec}");
        assert_eq!(run.fault.map(|fault| fault.verdict), verdict);
    }
}

#[test]
fn dropping_a_runner_ends_its_warm_processes_and_helpers() {
    let project = Project::new(&[("parent.py", "import os; print(os.getppid(), os.getcwd())")]);
    for run in runs(&project.build("parent.py").unwrap(), "", ROOMY) {
        let (parent, folder) = text(&run).trim().split_once(' ').unwrap();
        assert!(!is_running(parent) && !Path::new(folder).exists());
    }
}

const HANGS: &str = "import os, sys, time
if os.fork() == 0:
    if os.environ.get('COUNTERPLAY_START') != 'portable' and sys.platform == 'linux':
        os.setsid()
    with open(sys.argv[1] + '.new', 'w') as file:
        print(os.getppid(), os.getpid(), file=file)
    os.rename(sys.argv[1] + '.new', sys.argv[1])
time.sleep(1000)";

/// Plays the harness, in a copy of the test process.
fn hang_until_signalled(folder: &Path, work: &str) {
    interrupt::install();
    let pids = folder.join("pids");
    let toolbox = toolbox(folder, &folder.join("cache")).unwrap();
    let spec =
        if work == "build" { "a.slow".into() } else { format!("hangs.py '{}'", pids.display()) };
    let start = if work == "warm" { Start::Fork } else { Start::Cold };
    let patient = Limits { time: Duration::from_secs(1000), ..ROOMY };
    let result = toolbox
        .build(spec.as_ref(), folder, false)
        .and_then(|program| runner().run(&program, &request("", patient, start)));
    assert_eq!(result.err(), Some(ProgramError::Interrupted));
    assert!(interrupt::requested().is_some());
}

#[test]
fn a_signal_to_the_harness_leaves_no_process_and_no_file() {
    if let Ok(work) = env::var("HARNESS_WORK") {
        return hang_until_signalled(&env::current_dir().unwrap(), &work);
    }
    let config = "[slow]\nextensions = 'slow'\nbuild = 'python3 hangs.py pids'\nrun = 'true'";
    for work in ["warm", "cold", "build"] {
        for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
            let files = [("hangs.py", HANGS), ("counterplay.toml", config), ("a.slow", "")];
            let project = Project::new(&files);
            fs::create_dir(project.path("tmp")).unwrap();
            let mut harness = Command::new(env::current_exe().unwrap())
                .arg("a_signal_to_the_harness_leaves_no_process_and_no_file")
                .env("HARNESS_WORK", work)
                .env("TMPDIR", project.path("tmp"))
                .current_dir(project.path(""))
                .stdout(Stdio::null())
                .process_group(0)
                .spawn()
                .unwrap();
            eventually(|| project.path("pids").exists());
            kill_process_group(Pid::from_child(&harness), signal).unwrap();
            assert_eq!(harness.wait().unwrap().success(), signal != Signal::KILL);

            let pids = fs::read_to_string(project.path("pids")).unwrap();
            let count = |folder| fs::read_dir(project.path(folder)).unwrap().count();
            let clean = || {
                !pids.split(' ').any(is_running)
                    && count("tmp") == 0
                    && (work != "build" || count("cache/builds") == 0)
            };
            if signal == Signal::KILL {
                eventually(clean);
            }
            assert!(clean(), "{work} {signal:?}");
        }
    }
}
