use crate::{Folder, text};

#[test]
fn the_shipped_corpus_replays_from_an_empty_folder() {
    let shipped = Folder::new().json(0, "list")["problems"].as_array().unwrap().len();
    let ran = Folder::new().run("replay");
    assert_eq!((ran.status, ran.out.matches("passed: ").count()), (0, shipped), "{ran:?}");
}

#[test]
fn a_wrong_stored_answer_is_exit_3_and_names_the_file() {
    let folder = Folder::new();
    folder.write("corpus/board/mine.in", "1\n2\n").write("corpus/board/mine.ans", "Alice\n");
    for command in ["replay board", "stress board", "replay board --solver parity"] {
        folder.refuses(3, command, &["corpus/board/mine.ans disagrees with the reference"]);
    }
    folder.write("corpus/balls/cut.in", "1 2");
    folder.refuses(2, "replay balls", &["corpus/balls/cut.in: line 1"]);
}

#[test]
fn a_finding_is_stored_once_and_no_file_is_replaced() {
    let folder = Folder::new();
    let path = folder.finding("stress board --solver parity --corpus first")["path"].take();
    assert_eq!(folder.finding("stress board --solver parity --corpus first")["path"], path);
    assert_eq!(folder.list("first").len(), 2);

    let name = text(&path).replace("first", "taken");
    folder.write(&name, "1\n6\n");
    assert_ne!(folder.finding("stress board --solver parity --corpus taken")["path"], name);
    assert_eq!(folder.read(&name), "1\n6\n");

    folder.write("typed/by hand.in", "\u{feff}1 2");
    assert_eq!(
        folder.finding("stress board --solver parity --corpus typed")["path"],
        "typed/by hand.in"
    );
}

#[test]
fn an_empty_or_missing_corpus_is_never_a_pass() {
    let folder = Folder::new();
    folder.write("empty/notes.txt", "");
    folder.refuses(3, "replay board --corpus empty", &["no case was judged"]);
    folder.refuses(2, "replay board --corpus absent", &["no folder absent"]);
}

#[test]
fn a_test_set_has_right_answers_and_leaves_other_files_alone() {
    let folder = Folder::new();
    assert_eq!(folder.json(0, "gen beans --seed 1 --count 12 --out set")["answers"], 12);
    assert_eq!(folder.json(0, "replay beans --corpus set --solver plain")["cases"], 12);
    let first = folder.read("set/01.in");
    folder.refuses(2, "gen beans --seed 2 --count 12 --out set", &["set/01.in already holds"]);
    assert_eq!(folder.read("set/01.in"), first);
}

#[test]
fn the_test_folders_of_other_tools_replay_as_they_are() {
    let folder = Folder::new();
    folder.write("double.py", "import sys\nline = sys.stdin.buffer.read()\nassert b'\\r' not in line\nprint(2 * int(line))");
    folder.write("test/sample-1.in", "\u{feff}2\r\n").write("test/sample-1.out", "4\r\n");
    assert_eq!(folder.json(0, "replay double.py --corpus test")["cases"], 1);
    folder
        .write("data/sample/1.in", "1\n")
        .write("data/sample/1.ans", "2\n")
        .write("data/invalid_input/x.in", "x");
    folder
        .write("data/secret/group/2.in", "3\n")
        .write("data/secret/group/2.ans", "7\n")
        .write("data/secret/3.in", "4\n");
    let report = folder.json(1, "replay double.py --corpus data --junit report.xml");
    assert_eq!(report["finding"]["path"], "data/secret/group/2.in");
    assert_eq!((&report["cases"], &report["skipped"]), (&2.into(), &1.into()));
    assert!(
        folder.read("report.xml").contains(r#"tests="3" skipped="1" errors="0" failures="1""#),
        "{}",
        folder.read("report.xml")
    );
}
