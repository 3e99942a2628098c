//! A pass says what it is worth, and nothing passes that was not really compared.

use crate::{Folder, has_warning, summing, sums, text};

const RUN: &str = "stress . mine.py --seed 1 --cases 60";

fn headline(folder: &Folder, arguments: &str) -> String {
    folder.run(arguments).out.lines().next().unwrap().to_owned()
}

fn in_a_thread(body: &str) -> String {
    let body = body.replace('\n', "\n    ");
    format!("import threading\ndef main():\n    {body}\nthreading.Thread(target=main).start()\n")
}

#[test]
fn a_sound_pass_has_no_caveat() {
    let folder = sums("reference = 'right.py'");
    folder.write("mine.py", summing(""));
    assert!(!has_warning(&folder.json(0, RUN), "") && !headline(&folder, RUN).contains("weak"));
}

#[test]
fn a_reference_that_never_prints_compares_nothing() {
    let folder = sums("reference = 'mute.py'");
    folder.write("mute.py", "print()").write("mine.py", "");
    for command in [RUN, "bench . mine.py"] {
        folder.refuses(3, command, &["mute.py printed nothing on every input"]);
    }
}

#[test]
fn a_checker_that_accepts_anything_checks_nothing() {
    let folder = sums("reference = 'right.py'\nchecker = 'lenient.py'");
    folder.write("lenient.py", "print(0.0)").write("mine.py", "print(-1)").write("t/1.in", "1 1");
    for command in [RUN, "bench . mine.py", "replay . mine.py --corpus t"] {
        folder.refuses(3, command, &["lenient.py accepts an empty output and junk"]);
    }
    // One that crashes on junk has not accepted it.
    folder.write("lenient.py", "import sys\nint(open(sys.argv[2]).read())").json(0, RUN);
}

#[test]
fn one_answer_throughout_is_weak_evidence() {
    let folder = sums("reference = 'no.py'");
    folder.write("no.py", "print('NO')").write("mine.py", "print('NO')");
    assert!(has_warning(&folder.json(0, RUN), "every expected answer"));
    assert!(headline(&folder, RUN).ends_with("weak evidence: every answer was the same"));
}

#[test]
fn few_distinct_inputs_show_in_the_headline() {
    let folder = sums("");
    folder.write("gen.py", "import sys\nprint(1)\nprint(int(sys.argv[1]) % 3)");
    let line = headline(&folder, "stress right.py --gen gen.py --ref right.py --cases 90");
    assert!(line.contains("only 3 of them distinct") && line.contains("weak evidence"), "{line}");
}

#[test]
fn a_search_that_hardly_ran_gets_advice_that_applies() {
    let folder = sums("");
    folder.write("slow.py", summing("import time; time.sleep(0.05)"));
    folder.write("gen.py", "import sys\nprint(1)\nprint(sys.argv[1])");
    let report = folder.json(0, "stress right.py --gen gen.py --ref slow.py --time 3s --jobs 1");
    assert!(has_warning(&report, "the search compared only") && !has_warning(&report, "--where"));
}

#[test]
fn a_shape_that_cannot_be_built_is_named() {
    let folder = sums("reference = 'right.py'\nvalidator = 'uneven.py'");
    folder.write("uneven.py", "input()\nassert len(set(input().split())) > 1");
    folder.write("mine.py", summing(""));
    assert!(has_warning(&folder.json(0, "bench . mine.py"), "a all equal"));
    assert!(headline(&folder, "bench . mine.py").contains("a shape could not be built"));
}

#[test]
fn bench_says_when_it_checked_no_answer() {
    let folder = sums("");
    assert!(has_warning(&folder.json(0, "bench . right.py"), "no answer was checked"));
    assert!(headline(&folder, "bench . right.py").ends_with("no answer was checked"));
}

#[test]
fn a_crash_in_a_thread_is_a_crash_of_a_helper() {
    let folder = sums("");
    folder.write("dies.py", in_a_thread("print(1)\nprint(1, flush=True)\n1 / 0"));
    folder.write("gen.py", "print(1)\nprint(1)");
    for helpers in ["--gen gen.py --ref dies.py", "--gen dies.py --ref right.py"] {
        let words = ["dies.py", "uncaught exception in a thread", "ZeroDivisionError"];
        folder.refuses(3, &format!("stress right.py {helpers} --cases 3"), &words);
    }
}

#[test]
fn a_crash_in_a_thread_of_the_subject_is_an_re_unless_its_output_is_right() {
    let folder = sums("reference = 'right.py'");
    folder.write("mine.py", in_a_thread(&format!("{}1 / 0", summing("assert n < 3"))));
    let finding = folder.finding(RUN);
    assert_eq!((text(&finding["verdict"]), text(&finding["input"])), ("RE", "3\n1 1 1\n"));
    let report = folder.json(0, &format!("{RUN} --where 'n < 3' --no-corpus"));
    assert!(has_warning(&report, "a thread of the subject died"));
    let unjudged = sums("");
    unjudged.write("mine.py", in_a_thread("1 / 0"));
    assert_eq!(unjudged.finding("bench . mine.py")["verdict"], "RE");
}

#[test]
fn validate_shows_the_validator_the_file_as_it_is() {
    let folder = sums("validator = 'strict.py'");
    folder.write("strict.py", "import sys\nassert '  ' not in sys.stdin.read()");
    folder
        .write("clean.in", "2\n1 2\n")
        .write("loose.in", "2\n1  2\n")
        .json(0, "validate . clean.in");
    folder.refuses(2, "validate . loose.in", &["strict.py rejects it", "spacing"]);
}
