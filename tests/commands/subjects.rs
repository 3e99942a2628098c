//! Many subjects in one run.

use serde_json::{Value, json};

use super::{Folder, summing, sums};

const SUBJECTS: &str = ". long.py same.py large.py";

fn three() -> Folder {
    let folder = sums("trusted = 'right.py'");
    folder.write("same.py", summing("")).write("long.py", summing("s += n >= 4"));
    folder.write("large.py", summing("assert max(a) < 700"));
    folder
}

fn column(report: &Value, path: &str) -> Value {
    let subjects = report["subjects"].as_array().unwrap().iter();
    subjects.map(|subject| subject.pointer(path).cloned().unwrap_or_default()).collect()
}

#[test]
fn each_subject_that_fails_has_its_own_shrunk_finding_and_the_others_go_on() {
    let folder = three();
    let report = folder.json(1, &format!("stress {SUBJECTS} --seed 1 --cases 300 --junit r.xml"));
    assert_eq!(column(&report, "/name"), json!(["long.py", "same.py", "large.py"]));
    assert_eq!(column(&report, "/status"), json!(["failed", "passed", "failed"]));
    assert_eq!(column(&report, "/finding/input"), json!(["4\n1 1 1 1\n", null, "1\n700\n"]));
    assert_eq!(report["subjects"][1]["cases"], 300);
    assert_eq!(report["finding"], report["subjects"][0]["finding"]);
    assert_eq!(folder.read("r.xml").matches("<testsuite ").count(), 3);

    let report = folder.json(1, &format!("replay {SUBJECTS}"));
    assert_eq!(column(&report, "/finding/verdict"), json!(["WA", null, "RE"]));
}

#[test]
fn an_input_is_answered_once_for_all_subjects() {
    let folder = sums("reference = 'logged.py'");
    let log = folder.path("log");
    folder.write("logged.py", summing(&format!("open({log:?}, 'a').write('.')")));
    folder.write("same.py", summing("")).write("corpus/one.in", "1\n5\n");
    folder.json(0, "replay . right.py same.py");
    assert_eq!(folder.read("log"), ".");
}

#[test]
fn bench_times_every_subject_on_every_shape() {
    let report = three().json(1, "bench . same.py long.py --no-guidance --where 'n <= 9'");
    assert_eq!(column(&report, "/status"), json!(["passed", "failed"]));
    let shapes = |subject: usize| report["subjects"][subject]["shapes"].as_array().unwrap().len();
    assert!(shapes(0) > 3 && shapes(0) == shapes(1));
}
