//! What the machine or an inherited limit denies a program is an error, and never its fault.

use std::env;
use std::process::Command;

use counterplay::internal::program::{Checker, Style};
use rustix::process::{Resource, Rlimit, setrlimit};

use crate::building::executable;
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
    in_copy(&["env"])
}

/// As `in_own_process`, for a test that mounts something, which only the copy sees. The test is
/// skipped where the system gives an ordinary user no namespace.
fn with_own_mounts() -> bool {
    let unshare = ["unshare", "--user", "--map-root-user", "--mount"];
    let allowed = || Command::new(unshare[0]).args(&unshare[1..]).arg("true").status();
    if env::var_os("OWN_PROCESS").is_none() && !allowed().is_ok_and(|status| status.success()) {
        eprintln!("skipped: this system allows no user namespace");
        return false;
    }
    in_copy(&unshare)
}

fn in_copy(wrapper: &[&str]) -> bool {
    if env::var_os("OWN_PROCESS").is_some() {
        return true;
    }
    let mut copy = assert_cmd::Command::new(wrapper[0]);
    copy.args(&wrapper[1..]).arg(env::current_exe().unwrap());
    copy.args(["--exact", std::thread::current().name().unwrap()]).env("OWN_PROCESS", "1");
    let output = copy.assert().success();
    assert!(String::from_utf8_lossy(&output.get_output().stdout).contains("1 passed"));
    false
}

/// Undone when it is dropped, so that the folder under it can be removed.
struct Mount(PathBuf);

impl Mount {
    fn new(arguments: &[&str], place: PathBuf) -> Mount {
        assert!(Command::new("mount").args(arguments).arg(&place).status().unwrap().success());
        Mount(place)
    }

    /// A file system in memory, on the project's folder `disk`.
    fn disk(project: &Project, options: &str) -> Mount {
        fs::create_dir_all(project.path("disk")).unwrap();
        Mount::new(&["-t", "tmpfs", "-o", options, "tmpfs"], project.path("disk"))
    }
}

impl Drop for Mount {
    fn drop(&mut self) {
        let _ = Command::new("umount").arg(&self.0).status();
    }
}

/// Replays a case whose answer is 1, with the folder that `variable` names on the project's `disk`.
#[track_caller]
fn replay_ends(project: &Project, spec: &str, variable: &str, status: i32, words: &str) {
    project.write("t/1.in", "1");
    project.write("t/1.ans", "1");
    let output = Command::new(HELPER)
        .args(["replay", spec, "--corpus", "t", "--jobs", "1"])
        .current_dir(project.0.path())
        .env("COUNTERPLAY_CACHE", project.path("cache"))
        .env(variable, project.path("disk"))
        .output()
        .unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.code() == Some(status) && said.contains(words), "{spec}: {said}");
}

const PRINTS_ONE: &str = "int puts(const char *); int main(void) { puts(\"1\"); }";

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
        let checker = Checker::new(sum, Style::Testlib);
        let result = checker.check(&mut runner(), b"", b"", input.as_bytes(), Start::Fork);
        assert!(result.unwrap_err().to_string().contains("ulimit -f"));
        let large = Project::new(&[("a.c", "char table[2 << 20] = {1}; int main(void) {}")]);
        let error = large.build("a.c").unwrap_err().to_string();
        assert!(error.contains("ulimit -f"), "{error}");
        ulimit(Resource::Cpu, 1);
        let result = runner().run(&endless, &request("", ROOMY, Start::Fork));
        assert!(result.unwrap_err().to_string().contains("ulimit -t"));
    }
}

#[test]
fn a_full_scratch_disk_is_named_even_where_the_program_does_not_notice() {
    if with_own_mounts() {
        let source = "try: open('big', 'wb').write(bytes(1 << 20))\nexcept OSError: print(2)";
        let project = Project::new(&[("a.py", source)]);
        let _disk = Mount::disk(&project, "size=64k");
        replay_ends(&project, "a.py", "TMPDIR", 3, "the disk is full");
    }
}

#[test]
fn a_cache_disk_that_fills_is_named_at_whichever_step() {
    if with_own_mounts() {
        let project = Project::new(&[("a.c", PRINTS_ONE)]);
        for room in ["size=4k", "size=16k", "nr_inodes=3", "nr_inodes=6", "nr_inodes=9"] {
            let _disk = Mount::disk(&project, room);
            replay_ends(&project, "a.c", "COUNTERPLAY_CACHE", 3, "the disk is full");
        }
        project.write("a.rs", "fn main() {}");
        let _disk = Mount::disk(&project, "size=200k");
        replay_ends(&project, "a.rs", "COUNTERPLAY_CACHE", 3, "the disk is full");
    }
}

#[test]
fn a_noexec_folder_is_named_where_it_matters() {
    if with_own_mounts() {
        let project = Project::new(&[("a.c", PRINTS_ONE), ("a.py", "print(1)")]);
        let _disk = Mount::disk(&project, "noexec");
        executable(&project, "disk/tool", "#!/bin/sh\necho 1");
        replay_ends(&project, "a.c", "COUNTERPLAY_CACHE", 3, "mounted noexec");
        replay_ends(&project, "a.py", "COUNTERPLAY_CACHE", 0, "");
        replay_ends(&project, "a.c", "TMPDIR", 0, "");
        replay_ends(&project, "disk/tool", "TMPDIR", 2, "mounted noexec");
        project.write("counterplay.toml", "[c]\ntool = 'disk/tool'");
        replay_ends(&project, "a.c", "TMPDIR", 3, "mounted noexec");
    }
}

#[test]
fn a_kill_that_the_kernel_counts_as_out_of_memory_is_named() {
    if with_own_mounts() {
        // The program plays the kernel: it raises a stand-in for the count, and dies.
        let source = "import os\ncount = int(open('/proc/vmstat').read().split()[1])
with open('vmstat', 'w') as file: print('oom_kill', count + 1, file=file)
os.kill(os.getpid(), 9)";
        let project = Project::new(&[("a.py", source), ("vmstat", "oom_kill 0")]);
        let stand_in = project.path("vmstat");
        let _count = Mount::new(&["--bind", stand_in.to_str().unwrap()], "/proc/vmstat".into());
        for spec in ["python3 a.py", "sh -c 'python3 a.py; exit $?'"] {
            cannot_run(&project.build(spec).unwrap(), ROOMY, "the kernel killed the program");
        }
    }
}

#[test]
fn a_kill_that_does_not_come_again_is_from_outside() {
    let source = "import os\nif os.path.exists('once'): os.remove('once'), os.kill(os.getpid(), 9)";
    let project = Project::new(&[("a.py", source)]);
    for spec in ["python3 a.py", "sh -c 'python3 a.py; exit $?'"] {
        for start in ALL_STARTS {
            project.write("once", "");
            let result = runner().run(&project.build(spec).unwrap(), &request("", ROOMY, start));
            assert!(result.unwrap_err().to_string().contains("killed from outside"));
        }
    }
}

#[test]
fn a_compiler_that_is_killed_is_not_blamed_on_the_source() {
    let project = Project::new(&[("a.c", PRINTS_ONE)]);
    executable(&project, "dies", "#!/bin/sh\nkill -9 $$");
    // With `-wrapper`, it is the compiler proper that dies, and GCC's driver reports it.
    for config in ["[c]\ntool = './dies'", "[c]\nflags = '-wrapper ./dies'"] {
        project.write("counterplay.toml", config);
        let error = project.build("a.c").unwrap_err().to_string();
        assert!(error.contains("killed from outside"), "{error}");
    }
}
