//! A Python script that runs again in one interpreter behaves as it does from a cold start.

use std::process::Command;

use counterplay::internal::program::{Checker, Style, Validator};

use crate::*;

/// Enough for two checks against a fork, with reused runs after each.
const RUNS: usize = 9;

fn script(source: &str) -> (Project, Program) {
    let project = Project::new(&[("a.py", source)]);
    let program = project.build("a.py").unwrap();
    (project, program)
}

fn repeated(program: &Program, input: &str) -> Vec<Run> {
    let mut runner = runner();
    (0..RUNS).map(|_| runner.run(program, &request(input, ROOMY, Start::Reuse)).unwrap()).collect()
}

/// Checks every run against a cold start, and gives the way in which the last one started.
#[track_caller]
fn last_start(program: &Program, context: &str) -> Start {
    let input = "1 2\n3\n";
    let cold = runner().run(program, &request(input, ROOMY, Start::Cold)).unwrap();
    assert!(cold.fault.is_none() && !cold.stdout.is_empty(), "{context}\n{}", cold.stderr);
    let runs = repeated(program, input);
    for run in &runs {
        let seen = (text(run), &run.stderr, &run.fault);
        assert_eq!(seen, (text(&cold), &cold.stderr, &None), "{:?}\n{context}", run.start);
    }
    runs[RUNS - 1].start
}

#[track_caller]
fn all_start_as(start: Start, sources: &[&str]) {
    for source in sources {
        assert_eq!(last_start(&script(source).1, source), start, "{source}");
    }
}

#[test]
fn the_usual_ways_to_read_write_and_end_are_reused() {
    all_start_as(
        Start::Reuse,
        &[
            "print(input())",
            "input = __import__('sys').stdin.readline\nprint(input())",
            "print(open(0).read())",
            "import sys\nsys.stdout.buffer.write(sys.stdin.buffer.readline())",
            "import os\nos.write(1, os.read(0, os.fstat(0).st_size))",
            "print(open('/dev/stdin').read())",
            "print(1)\nexit()\nprint(2)",
            "import os\nprint('buffered')\nos.write(1, b'first')",
            "import sys\nprint(1, file=sys.stderr)\nprint(sys.stdin, sys.stdout)\nsys.stdout.close()",
            "import sys\nsys.stdout = open(1, 'w')\nprint('kept')",
            "out = open(1, 'w')\nout.write('kept')",
            "import atexit\natexit.register(print, 'last')\nprint('first')",
            "class A:\n  def __del__(self): print('destroyed')\na = A()",
            "import __future__, sys\nprint(__name__, __file__ == sys.argv.pop(), dir()[-1])",
            "import sys, threading
def depth(n): return n and depth(n - 1) + 1
print(threading.stack_size(1 << 26))
sys.setrecursionlimit(10**5)
threading.Thread(target=lambda: print(depth(2000))).start()",
            // Output that is only written when its object is destroyed.
            "import io, os, sys
class Writer(io.IOBase):
    def __init__(self): self.parts = []
    def write(self, text): self.parts.append(text)
    def flush(self):
        os.write(1, ''.join(self.parts).encode())
        self.parts.clear()
sys.stdout, spare = Writer(), Writer()
print(input())
spare.write('spare')",
        ],
    );
}

#[test]
fn what_a_script_changes_outside_itself_is_put_back() {
    all_start_as(
        Start::Reuse,
        &[
            "import sys\nprint(sys.getrecursionlimit())\nsys.setrecursionlimit(10**6)",
            "import sys\nif hasattr(sys, 'set_int_max_str_digits'):
    print(sys.get_int_max_str_digits())\n    sys.set_int_max_str_digits(0)\nprint(1)",
            "import gc\nprint(gc.isenabled(), gc.get_threshold())\ngc.disable()\ngc.set_threshold(5)",
            "from decimal import *\nprint(Decimal(1) / 3)\ngetcontext().prec = 5",
            "import math\nprint(math.pi, math.e, hasattr(math, 'own'))
math.pi += 1\nmath.own = 1\ndel math.e",
            "import builtins\nprint(len('ab'))\nbuiltins.len = lambda _: 7\nprint(len('ab'))",
            "from fractions import Fraction as F\nprint(F(1, 2))\nF.__str__ = lambda _: 'x'",
            "import sys\nprint(len(sys.path))\nsys.path.append('..')",
            "from calendar import *\nimport calendar\nprint(calendar.mdays)\ncalendar.mdays[2] = 29",
            "import warnings\nwarnings.warn('shown')\nwarnings.simplefilter('ignore')\nprint(1)",
            "import io, sys\nprint(input())\nsys.stdin = io.StringIO('9')\nprint(input())",
            "from functools import lru_cache\n@lru_cache(None)\ndef f(): print('once')\nf(), f()",
            "import sys\nprint(sys.stdout.errors)\nsys.stdout.reconfigure(errors='ignore')",
            "import sys\nprint(sys.stdin.tell(), next(sys.stdin))",
            "import os\nprint(open('/dev/null').fileno(), input())\nos.close(0)",
        ],
    );
}

#[test]
fn an_object_that_typing_keeps_alive_is_still_destroyed() {
    let source =
        "from typing import *\nclass A:\n  def __del__(self): print('gone')\na: List[A] = A()";
    all_start_as(Start::Reuse, &[source]);
}

#[test]
fn a_script_that_is_slow_only_as_a_fork_goes_back_to_reuse() {
    // Stands in for a slow teardown. A reused interpreter has an `open` of its own.
    let (_project, program) =
        script("import time\nwhile open.__name__ == 'open' and time.process_time() < 0.6: pass");
    let mut runner = runner().with_long_run(Duration::from_millis(500));
    let starts = [(); 3].map(|()| runner.run(&program, &request("", ROOMY, Start::Reuse)));
    assert_eq!(starts.map(|run| run.unwrap().start), [Start::Reuse, Start::Fork, Start::Reuse]);
}

#[test]
fn a_long_run_is_made_again_as_a_fork() {
    // It ends only as a fork.
    let (_project, program) = script("while open.__name__ != 'open': pass");
    let endless = Limits { time: Duration::from_secs(1000), ..ROOMY };
    let run = Runner::with_helper(HELPER).run(&program, &request("", endless, Start::Reuse));
    assert_eq!(run.map(|run| (run.start, run.fault)), Ok((Start::Fork, None)));
}

#[test]
fn a_script_whose_changes_cannot_be_put_back_is_forked() {
    all_start_as(
        Start::Fork,
        &[
            "import os\nprint(os.environ.get('OWN'))\nos.environ['OWN'] = '1'",
            "import os\nprint(os.listdir() == [])\nos.chdir('/')",
            "import os\nprint(1, flush=True)\nprint(2)\nos._exit(0)",
            "import os\nprint(os.dup(1))",
            "import signal\nprint(signal.signal(signal.SIGUSR1, signal.SIG_IGN))",
            "import ctypes\nctypes.CDLL(None).puts(b'from C')",
            "import fileinput\nprint(next(fileinput.input()))",
            "import math\nprint(math.pi)\nsetattr(math, 'pi', 3)",
            "import math\nprint(math.pi)\nexec('math.pi = 3')",
            "print(__import__('ma' + 'th').pi)",
            "import threading, time
threading.Thread(target=time.sleep, args=[99], daemon=True).start()\nprint(1)",
            "import time\nprint(time.process_time() < 5)",
        ],
    );
}

#[test]
fn a_run_that_writes_a_file_is_made_only_once() {
    let project = Project::new(&[("a.py", "open('log', 'a').write('x')")]);
    repeated(&project.build("python3 a.py").unwrap(), "");
    assert_eq!(fs::read(project.path("log")).unwrap().len(), RUNS);
}

#[test]
fn local_modules_are_imported_afresh_and_their_changes_are_put_back() {
    let main = "import tally\nfrom lib.deep import patch\ntally.count += 1\nprint(tally.count)";
    let project = Project::new(&[
        ("a.py", main),
        ("tally.py", "count = 0\nprint('loaded')"),
        ("lib/deep/__init__.py", "from .. import other"),
        ("lib/other.py", "import sys\nprint(sys.getrecursionlimit())\nsys.setrecursionlimit(5000)"),
        ("lib/deep/patch.py", "import math\nprint(math.pi)\nmath.pi = 3"),
    ]);
    assert_eq!(last_start(&project.build("a.py").unwrap(), main), Start::Reuse);
}

#[test]
fn a_seed_that_one_run_sets_does_not_reach_the_next() {
    let (_project, program) =
        script("import random\nif input() == 'seed': random.seed(1)\nelse: print(random.random())");
    let draws = [0, 1].map(|_| {
        let mut runner = runner();
        let mut run = |input| runner.run(&program, &request(input, ROOMY, Start::Reuse)).unwrap();
        // The second run is the first to be checked, and the third starts a new interpreter.
        let [.., last] = ["seed", "seed", "seed", "draw"].map(&mut run);
        assert_eq!(last.start, Start::Reuse);
        last.stdout
    });
    assert_ne!(draws[0], draws[1]);
}

#[test]
fn a_difference_from_a_fork_ends_reuse_for_every_runner() {
    // Threads are numbered by a counter that nothing puts back.
    let (_project, program) = script("import threading\nprint(threading.Thread().name)");
    assert_eq!(last_start(&program, "a hidden counter"), Start::Fork);
    assert_eq!(repeated(&program, "")[0].start, Start::Fork);
}

#[test]
fn a_fault_comes_from_a_fork_and_reuse_goes_on_after_it() {
    let (_project, program) = script("import sys\neval(input())");
    let mut runner = runner();
    for (input, verdict) in [
        ("1 // 0", Verdict::RE),
        ("sys.exit(42)", Verdict::RE),
        ("sys.exit('message')", Verdict::RE),
        ("any(iter(int, 1))", Verdict::TLE),
        ("b'x' * (70 << 20)", Verdict::MLE),
        ("sys.stdout.buffer.raw.write(bytes(2 << 20))", Verdict::OLE),
    ] {
        let mut run = |input, time| {
            runner.run(&program, &request(input, Limits { time, ..SMALL }, Start::Reuse)).unwrap()
        };
        let failed = run(input, if verdict == Verdict::TLE { BRIEF.time } else { SMALL.time });
        assert_eq!((failed.fault.unwrap().verdict, failed.start), (verdict, Start::Fork));
        let later = ["0"; 4].map(|input| run(input, SMALL.time));
        assert!(later.iter().all(|run| run.fault.is_none() && run.peak_memory < 40 * MB));
        assert!(later.iter().any(|run| run.start == Start::Reuse), "{input}");
    }
}

#[test]
fn a_run_is_not_charged_for_the_time_of_earlier_ones() {
    let (_project, program) = script("sum(range(50000))");
    let (mut runner, limits) = (runner(), Limits { time: 2 * BRIEF.time, ..ROOMY });
    let (mut total, mut reused, mut all) = (Duration::ZERO, 0, 0);
    while total < 3 * limits.time {
        let run = runner.run(&program, &request("", limits, Start::Reuse)).unwrap();
        assert!(run.fault.is_none() && run.cpu > Duration::ZERO);
        total += run.cpu;
        reused += usize::from(run.start == Start::Reuse);
        all += 1;
    }
    assert!(reused > all / 2, "{reused} of {all}");
}

#[test]
fn input_that_one_run_left_unread_does_not_reach_the_next() {
    for source in ["print(input())", "import sys\nprint(sys.stdin.buffer.readline().decode()[:-1])"]
    {
        let (_project, program) = script(source);
        let mut runner = runner();
        let starts = ["long first", "b", "é", "d", "long again"].map(|line| {
            let input = format!("{line}\nunread\n");
            let run = runner.run(&program, &request(&input, ROOMY, Start::Reuse)).unwrap();
            assert_eq!(text(&run), format!("{line}\n"));
            run.start
        });
        assert_eq!(starts[4], Start::Reuse);
    }
}

#[test]
fn each_run_keeps_its_own_answer_when_many_are_given_up_halfway() {
    let (_project, program) = script("n = int(input())\nsum(range(n))\nprint(n)");
    let mut runner = Runner::with_helper(HELPER);
    // Some of these end just as they are being stopped.
    for n in (0..30).map(|step| step * 100_000) {
        for n in [n, 1, 2] {
            let input = format!("{n}\n");
            let run = runner.run(&program, &request(&input, ROOMY, Start::Reuse)).unwrap();
            assert_eq!((text(&run), &run.fault), (&input[..], &None));
        }
    }
}

#[test]
fn generators_get_their_own_arguments() {
    let (_project, program) = script("import sys\nprint(sys.argv.pop())");
    let mut runner = runner();
    let starts = [7, 7, 8, 8, 1234567].map(|seed| {
        let request = Request { seed: Some(seed), ..request("", ROOMY, Start::Reuse) };
        let run = runner.run(&program, &request).unwrap();
        assert_eq!(text(&run), format!("{seed}\n"));
        run.start
    });
    assert_eq!(starts[4], Start::Reuse);
}

#[test]
fn checkers_and_validators_decide_each_case_on_its_own() {
    let project = Project::new(&[
        ("checker.py", "import sys\nexit(42 if open(sys.argv[2]).read() == input() else 43)"),
        ("validator.py", "exit(42 if input() == 'yes' else 43)"),
    ]);
    let checker = Checker::new(project.build("checker.py").unwrap(), Style::Kattis);
    let validator = Validator::new(project.build("validator.py").unwrap(), Style::Kattis);
    let mut runner = runner();
    for text in ["yes", "yes", "yes", "no", "yes", "yes", "no", "no", "yes"] {
        let bytes = text.as_bytes();
        let rejection = checker.check(&mut runner, b"", bytes, b"yes", Start::Reuse).unwrap();
        assert_eq!(rejection.is_none(), text == "yes");
        let rejection = validator.check(&mut runner, bytes, Start::Reuse).unwrap();
        assert_eq!(rejection.is_none(), text == "yes");
    }
}

#[test]
fn a_known_library_is_loaded_once_and_its_time_is_not_charged() {
    let project = Project::new(&[("a.py", "from sortedcontainers import tokens\nprint(tokens())")]);
    let mut venv = Command::new("python3");
    venv.args(["-m", "venv", "--without-pip"]).arg(project.path("venv"));
    assert!(venv.status().unwrap().success());
    let version = fs::read_dir(project.path("venv/lib")).unwrap().next().unwrap().unwrap();
    // A stand-in that is slow to import, and imports a slow part of itself on first use.
    // Reading the CPU time ends a reused run, so the first run is a fork on any machine.
    let slow = "import os, time\ntoken = os.urandom(8).hex()\nend = time.process_time() + 0.5
while time.process_time() < end: pass\n";
    let tokens = "def tokens():\n  from . import late\n  return f'{token} {late.token}'";
    let package = version.path().join("site-packages/sortedcontainers");
    fs::create_dir(&package).unwrap();
    fs::write(package.join("__init__.py"), [slow, tokens].concat()).unwrap();
    fs::write(package.join("late.py"), slow).unwrap();

    let runs = repeated(&project.build("venv/bin/python3 a.py").unwrap(), "");
    assert!(runs.iter().all(|run| run.fault.is_none() && run.stdout[..16] == runs[0].stdout[..16]));
    assert!(runs[1..].iter().all(|run| run.stdout == runs[1].stdout && run.cpu < runs[0].cpu / 2));
    assert_eq!(runs[RUNS - 1].start, Start::Reuse);
}

#[test]
fn pypy_and_compiled_programs_are_forked() {
    for spec in ["pypy3 modes.py input", "modes.cpp sum"] {
        assert!(repeated(&program(spec), "1").iter().all(|run| run.start == Start::Fork));
    }
    assert!(program("modes.py").is_cpython() && program("python3 modes.py").is_cpython());
    assert!(!program("pypy3 modes.py").is_cpython() && !program("modes.cpp").is_cpython());
}
