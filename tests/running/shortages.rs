//! What the machine or an inherited limit denies a program is an error, and never its fault.

use std::env;

use rustix::process::{Resource, Rlimit, setrlimit};

use crate::*;

#[track_caller]
fn cannot_run(program: &Program, limits: Limits, cause: &str) {
    for start in ALL_STARTS {
        match runner().run(program, &request("", limits, start)) {
            Err(ProgramError::Failed(message)) if message.contains(cause) => {}
            other => panic!("{} {start:?}: {other:?}", program.name()),
        }
    }
}

/// Limits cannot be raised again, so the calling test goes on in a copy of this process. Says
/// whether this is the copy.
fn in_own_process() -> bool {
    if env::var_os("OWN_PROCESS").is_some() {
        return true;
    }
    let mut copy = assert_cmd::Command::new(env::current_exe().unwrap());
    copy.args(["--exact", std::thread::current().name().unwrap()]).env("OWN_PROCESS", "1");
    let output = copy.assert().success();
    assert!(String::from_utf8_lossy(&output.get_output().stdout).contains("1 passed"));
    false
}

fn ulimit(resource: Resource, most: u64) {
    setrlimit(resource, Rlimit { current: Some(most), maximum: Some(most) }).unwrap();
}

#[test]
fn too_little_address_space_is_named_and_other_faults_stay_faults() {
    let specs = ["any-name.java throw", "modes.cpp touch 900", "modes.py hog", "modes.cpp status"];
    let [java, cpp, python, status] = specs.map(program);
    let segv = program("modes.cpp segv");
    if in_own_process() {
        // `modes.cpp` reserves 1 GB as it starts.
        ulimit(Resource::As, 1536 * MB);
        let large = Limits { memory: 2048 * MB, ..ROOMY };
        cannot_run(&java, ROOMY, "ulimit -v");
        cannot_run(&cpp, large, "ulimit -v");
        fails(&status, large, Verdict::RE, "exit status 3");
        fails(&segv, SMALL, Verdict::RE, "SIGSEGV");
        fails(&python, SMALL, Verdict::MLE, "used more than");
    }
}

#[test]
fn a_thread_that_cannot_start_is_named() {
    let source = "import threading\nthreading.stack_size(1 << 60)\nthreading.Thread().start()";
    cannot_run(&Project::new(&[("a.py", source)]).build("a.py").unwrap(), ROOMY, "ulimit -u");
}

#[test]
fn a_full_disk_is_named() {
    let project = Project::new(&[
        ("a.py", "with open('/dev/full', 'w') as file: file.write('x')"),
        ("a.js", "require('fs').writeFileSync('/dev/full', 'x')"),
    ]);
    for spec in ["a.py", "a.js"] {
        cannot_run(&project.build(spec).unwrap(), ROOMY, "the disk is full");
    }
}

#[test]
fn too_few_descriptors_are_named_wherever_they_run_out() {
    if in_own_process() {
        let project = Project::new(&[("a.py", "files = [open(__file__) for _ in range(99)]")]);
        let program = project.build("a.py").unwrap();
        for most in (4..24).rev() {
            ulimit(Resource::Nofile, most);
            cannot_run(&program, ROOMY, "ulimit -n");
        }
    }
}

#[test]
fn inherited_limits_on_files_and_time_are_named() {
    let [flood, endless, sum] = ["modes.py flood", "modes.cpp loop", "modes.cpp sum"].map(program);
    if in_own_process() {
        ulimit(Resource::Fsize, MB);
        cannot_run(&flood, ROOMY, "ulimit -f");
        let input = "1 ".repeat(1 << 20);
        let result = runner().run(&sum, &request(&input, ROOMY, Start::Fork));
        assert!(result.unwrap_err().to_string().contains("ulimit -f"));
        ulimit(Resource::Cpu, 1);
        let result = runner().run(&endless, &request("", ROOMY, Start::Fork));
        assert!(result.unwrap_err().to_string().contains("ulimit -t"));
    }
}
