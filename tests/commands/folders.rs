//! Test folders as other tools save them.

use super::{Folder, has_warning, text};

const ADDS: &str = "print(sum(map(int, input().split())))";
const CPH: &str =
    r#"{"tests": [{"input": "1 2\r\n", "output": "3"}, {"input": "", "output": ""}]}"#;

fn with_programs() -> Folder {
    let folder = Folder::new();
    folder.write("a.py", ADDS).write("wrong.py", "print(4)");
    folder
}

#[test]
fn each_tools_layout_serves_as_a_corpus_and_as_samples() {
    let folder = with_programs();
    let pairs = [
        ("01", "01.a"),
        ("input/input0.txt", "output/output0.txt"),
        ("in/000.txt", "out/000.txt"),
        ("in/sample_01", "out/sample_01"),
        ("in/01.in", "out/01.in"),
        ("in/000.in", "out/000.out"),
        ("in1.txt", "ans1.txt"),
        ("in_1.txt", "out_1.txt"),
        ("b_input0.txt", "b_output0.txt"),
        ("2.txt", "2.out"),
        ("1.inp", "1.out"),
        ("Test01/SUM.INP", "Test01/SUM.OUT"),
        ("1.IN", "1.ANS"),
        ("Input1.TXT", "Output1.TXT"),
        ("sum.in.1a", "sum.out.1a"),
        ("7/input.txt", "7/output.txt"),
    ];
    for (index, (input, answer)) in pairs.iter().enumerate() {
        folder
            .write(&format!("t{index}/{input}"), "1 2\n")
            .write(&format!("t{index}/{answer}"), "3\n");
    }
    folder.write("t16/.cph/.b.cpp_0f.prob", CPH).write("t17/.cph/b.cpp_0f.prob", CPH);
    for index in 0..pairs.len() + 2 {
        assert_eq!(
            folder.json(0, &format!("replay a.py --corpus t{index}"))["cases"],
            1,
            "{index}"
        );
        let report = folder.json(1, &format!("replay wrong.py --corpus t{index}"));
        assert_eq!(report["finding"]["expected"], "3\n", "{index}");
        assert_eq!(folder.shell(text(&report["repeat"])).status, 1, "{index}");
        folder.json(0, &format!("new p{index} --from t{index}"));
        assert_eq!(folder.read(&format!("p{index}/corpus/sample-1.ans")), "3\n", "{index}");
    }
}

#[test]
fn a_folder_of_a_whole_contest_gives_each_program_its_own_cases() {
    let folder = with_programs();
    folder.write("c/a_input0.txt", "1 2").write("c/a_output0.txt", "3");
    folder.write("c/b_input0.txt", "x").write("c/b_output0.txt", "y");
    folder.write("c/.cph/a.py_1.prob", CPH).write("c/.cph/b.py_2.prob", CPH.replace('3', "9"));
    assert_eq!(folder.json(0, "replay a.py --corpus c")["cases"], 2);
    assert_eq!(folder.write("A.py", ADDS).json(0, "replay A.py --corpus c")["cases"], 2);
    folder.refuses(2, "replay wrong.py --corpus c", &["several programs: a, b"]);
}

#[test]
fn a_polygon_package_gives_its_tests_with_or_without_answers_and_no_others() {
    let folder = with_programs();
    folder.write("p/main/01", "1 2").write("p/main/01.a", "3").write("p/main/02", "2 2");
    folder
        .write("p/files/tests/checker-tests/01", "x")
        .write("p/files/tests/checker-tests/01.a", "y");
    assert_eq!(folder.json(0, "replay a.py --ref a.py --corpus p")["cases"], 2);
}

#[test]
fn what_a_solution_last_wrote_is_no_answer() {
    let folder = with_programs();
    folder.write("1.in", "1 2").write("1.ans", "3");
    folder.write("input.txt", "1 2").write("output.txt", "4");
    assert_eq!(folder.json(0, "replay a.py --corpus .")["cases"], 1);
    assert_eq!(folder.json(0, "replay a.py --ref a.py --case input.txt")["cases"], 1);
}

#[test]
fn a_folder_with_no_known_case_is_named_with_its_files() {
    let folder = with_programs();
    folder.write("t/q1.dat", "1 2").write("t/r1.dat", "3").write("gen.py", "print(1, 2)");
    folder.refuses(3, "replay a.py --corpus t", &["t has q1.dat, r1.dat, and no case"]);
    folder.refuses(2, "new p --from t", &["t has q1.dat, r1.dat, and no case"]);
    let report = folder.json(0, "stress a.py --gen gen.py --ref a.py --corpus t --cases 2");
    assert!(has_warning(&report, "t has q1.dat, r1.dat"));
    folder.write("u/.cph/a.py_1.prob", "{");
    folder.refuses(2, "replay a.py --corpus u", &["a.py_1.prob is not as CPH saves it"]);
}
