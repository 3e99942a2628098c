//! Each language is built and run as a judge would, and Python forks without a trace.

use counterplay::internal::program::Verdict::{MLE, OLE, RE, TLE};

use crate::*;

/// As a source file, and under PyPy as a command line.
fn pythons(mode: &str) -> [Program; 2] {
    [program(&format!("modes.py {mode}")), program(&format!("pypy3 modes.py {mode}"))]
}

#[test]
fn cpp_is_cpp20_for_an_online_judge() {
    prints(&program("modes.cpp judge"), "", "202002");
}

#[test]
fn a_c_program_may_reuse_the_c_librarys_names() {
    let source = "int printf(const char *, ...), scanf(const char *, ...); double cbrt(double);
        int fork, write, wait4, close;
        int read(void) { int n; scanf(\"%d\", &n); return n; }
        int main(void) { printf(\"%.0f\", cbrt(read())); }";
    were_forked(&prints(&Project::new(&[("a.c", source)]).build("a.c").unwrap(), "27", "3"));
}

#[test]
fn a_program_that_cannot_be_linked_statically_still_forks() {
    let project = Project::new(&[
        ("a.c", "int main(void) { return 0; }"),
        ("counterplay.toml", "[c]\nflags = '-Wl,--no-as-needed -lgcc_s'"),
    ]);
    were_forked(&prints(&project.build("a.c").unwrap(), "", ""));
}

#[test]
fn rust_java_and_javascript_recurse_deeply_and_get_the_right_verdicts() {
    for source in ["modes.rs", "any-name.java", "modes.js"] {
        let mode = |mode| program(&format!("{source} {mode}"));
        let runs = prints(&mode("recurse"), "1000000", "1000000\n");
        assert_eq!(runs[0].start == Start::Fork, source == "modes.rs");
        assert!(fails(&mode("throw"), SMALL, RE, "exit status")[0].stderr.contains("on purpose"));
        fails(&mode("hog"), SMALL, MLE, "64 MB");
    }
}

#[test]
fn python_reads_its_input_in_every_usual_way() {
    for mode in ["input", "open-0", "buffer", "os-read", "dev-stdin"] {
        for python in pythons(mode) {
            were_forked(&prints(&python, "1 2\n", "1 2\n"));
        }
    }
}

#[test]
fn python_starts_and_ends_as_a_script_does() {
    let modes = [
        ("identity 'a b' ''", "__main__ modes.py identity ['a b', '']\nTrue True\n"),
        ("exit", "first\nlast\n"),
        ("thread", "50000\n"),
        ("replaced", "kept\n"),
        ("unflushed", "kept"),
        ("hidden", "kept"),
        ("destructor", "destroyed\n"),
    ];
    for (mode, expected) in modes {
        let [cpython, pypy] = pythons(mode);
        were_forked(&prints(&cpython, "", expected));
        let [warm, _, cold] = runs(&pypy, "", ROOMY);
        assert_eq!((text(&warm), &warm.fault), (text(&cold), &cold.fault), "{mode}");
    }
}

#[test]
fn a_python_failure_reads_the_same_on_both_starts() {
    for (mode, reason, words) in [
        ("status", "status 3", ""),
        ("message", "status 1", "gave up"),
        ("raise", "status 1", "TypeError"),
    ] {
        for python in pythons(mode) {
            let [warm, _, cold] = fails(&python, ROOMY, RE, reason);
            assert!(warm.start == Start::Fork && warm.stderr.contains(words));
            assert_eq!((text(&warm), &warm.stderr), (text(&cold), &cold.stderr));
        }
    }
}

#[test]
fn python_is_held_to_the_limits() {
    fails(&program("modes.py loop"), BRIEF, TLE, "CPU time");
    let limits = Limits { memory: 128 * MB, ..SMALL };
    for (mode, verdict, reason) in
        [("flood", OLE, "stdout"), ("huge", MLE, "ran out"), ("hog", MLE, "used")]
    {
        for python in pythons(mode) {
            fails(&python, limits, verdict, reason);
        }
    }
}

#[test]
fn python_draws_new_random_numbers_and_keeps_its_hashes() {
    for python in pythons("random") {
        let runs = runs(&python, "", ROOMY);
        let [first, second, cold] = runs.each_ref().map(|run| text(run).split_once(' ').unwrap());
        assert!(first.0 == second.0 && first.0 == cold.0 && first.1 != second.1);
    }
}

#[test]
fn a_sibling_module_is_imported_afresh_even_with_a_standard_name() {
    let project = Project::new(&[
        ("in/a.py", "import heapq, tally\ntally.count += 1\nprint(tally.count, heapq.mine)"),
        ("in/tally.py", "count = 0\nprint('loaded')"),
        ("in/heapq.py", "mine = True"),
    ]);
    were_forked(&prints(&project.build("in/a.py").unwrap(), "", "loaded\n1 True\n"));
    assert!(!project.path("in/__pycache__").exists());
}

#[test]
fn pypy_is_chosen_by_the_first_line_or_by_the_config() {
    let source = "import sys; print(sys.implementation.name)";
    let project =
        Project::new(&[("a.py", source), ("b.py", &format!("#!/usr/bin/pypy3\n{source}"))]);
    prints(&project.build("a.py").unwrap(), "", "cpython\n");
    prints(&project.build("b.py").unwrap(), "", "pypy\n");
    project.write("counterplay.toml", "[python]\ntool = 'pypy3'");
    were_forked(&prints(&project.build("a.py").unwrap(), "", "pypy\n"));
}

#[test]
fn a_sanitizers_report_is_an_re_that_quotes_it() {
    let mode = |mode| built(&format!("unsound.cpp {mode}"), true);
    were_forked(&prints(&mode("leak"), "", ""));
    for (name, words) in [
        ("heap", "AddressSanitizer: heap-buffer-overflow"),
        ("overflow", "signed integer overflow"),
        ("vector", "attempt to subscript container with out-of-bounds index"),
    ] {
        for run in fails(&mode(name), SMALL, RE, words) {
            assert!(run.stderr.lines().next().unwrap().contains(words), "{}", run.stderr);
        }
    }
    assert!(mode("leak").sanitized() && !built("modes.py", true).sanitized());
}
