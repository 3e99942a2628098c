use crate::{Folder, phase, text};

const RUN: &str = "stress A.py --gen gen.py --ref brute.py --seed 1 --cases 40";

/// The task is the greatest of a list. `A.py` starts from zero.
fn contest() -> Folder {
    let folder = Folder::new();
    folder.write("gen.py", "import random, sys\nassert int(sys.argv[1]) < 2**31\nrandom.seed(sys.argv[1])\nprint(*(random.randint(-99, 30) for _ in range(random.randint(1, 6))))");
    folder.write("brute.py", "print(sorted(map(int, input().split()))[-1])");
    folder.write("A.py", "print(max(0, *map(int, input().split())))");
    folder
}

#[test]
fn the_shortest_generated_failure_is_kept_and_replayed_first() {
    let folder = contest();
    let finding = folder.finding(RUN);
    assert_eq!((text(&finding["input"]), text(&finding["actual"])), ("-1\n", "0\n"));
    assert!(text(&finding["path"]).starts_with("corpus/A/"));
    assert_eq!(folder.finding("replay A.py")["path"], finding["path"]);
    folder.write("A.py", "print(max(map(int, input().split())))");
    let report = folder.json(0, RUN);
    assert_eq!((&phase(&report, "corpus")["cases"], &report["cases"]), (&1.into(), &40.into()));
}

#[test]
fn a_broken_helper_is_exit_3_and_is_named_with_its_input() {
    let broken = [
        ("gen.py", "raise SystemExit(4)", "", &["the generator gen.py with seed", "status 4"][..]),
        ("gen.py", "", "", &["printed nothing"]),
        (
            "brute.py",
            "1 / 0",
            "",
            &["the reference brute.py failed", "ZeroDivisionError", "on this input"],
        ),
        (
            "brute.py",
            "import os; print(os.getpid())",
            "",
            &["a first run of the reference brute.py disagrees"],
        ),
        ("check.py", "raise SystemExit(3)", "--checker check.py", &["check.py", "on this input"]),
        (
            "check.py",
            "raise SystemExit(1)",
            "--checker check.py",
            &["rejects the answer of the reference"],
        ),
        ("valid.py", "raise SystemExit(1)", "--validator valid.py", &["gen.py", "invalid input"]),
    ];
    for (file, source, flags, words) in broken {
        let folder = contest();
        folder.write(file, source).refuses(3, &format!("{RUN} {flags}"), words);
        assert!(folder.list("corpus").is_empty());
    }
}

#[test]
fn checkers_and_tolerance_decide_in_place_of_equality() {
    let folder = contest();
    folder.write("A.py", "print(max(map(int, input().split())) + 1e-9)");
    folder.json(0, &format!("{RUN} --tolerance 1e-6"));
    let near = "abs(float(out) - float(answer)) < 0.1";
    folder.write("testlib.py", format!("import sys\nout, answer = (open(f).read() for f in sys.argv[2:])\nsys.exit(0 if {near} else 1)"));
    folder.write("kattis.py", format!("import sys\nout, answer = input(), open(sys.argv[2]).read()\nsys.exit(42 if {near} else 43)"));
    for flags in ["--checker testlib.py", "--checker kattis.py --style kattis"] {
        folder.json(0, &format!("{RUN} {flags}"));
        folder.write("B.py", "print(1000)");
        folder.json(1, &format!("{} {flags} --shrink-time 1ms", RUN.replace("A.py", "B.py")));
    }
}

#[test]
fn a_generator_that_ignores_its_seed_draws_a_warning() {
    let folder = contest();
    let report = folder.write("gen.py", "print(5)").json(0, RUN);
    assert!(
        report["distinct"] == 1
            && text(&report["warnings"][0]).contains("only 1 distinct input in 40 runs")
    );
}

#[test]
fn a_stored_case_beyond_the_brute_force_is_judged_by_its_stored_answer() {
    let folder = contest();
    folder
        .write("brute.py", "while True: pass")
        .write("test/big.in", "7 ".repeat(999))
        .write("test/big.out", "7");
    let report = folder.json(0, "replay A.py --ref brute.py --corpus test");
    assert_eq!(phase(&report, "corpus")["judged_by"]["stored"], 1);
}

#[test]
fn a_program_by_itself_needs_a_reference() {
    contest().refuses(2, "stress A.py --gen gen.py", &["needs --ref", "--gen"]);
    contest().refuses(2, "stress A.py", &["needs --ref", "--gen"]);
}
