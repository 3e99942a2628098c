use serde_json::json;

use crate::{Folder, phase, text};

#[test]
fn every_fast_solver_passes_and_every_phase_runs() {
    for problem in ["beans", "balls"] {
        let report = Folder::new().json(0, &format!("stress {problem} --seed 1 --cases 3000"));
        assert_eq!(report["cases"].as_u64().unwrap() + report["skipped"].as_u64().unwrap(), 3000);
        for name in ["corpus", "small", "random", "medium", "steered", "maximum"] {
            assert!(phase(&report, name)["files"].as_u64() > Some(0), "{problem}: {name}");
        }
        for answer in ["Alice", "Bob"] {
            assert!(report["answers"][answer].as_u64() > Some(750), "{report}");
        }
    }
}

#[test]
fn a_run_ends_once_it_has_tried_every_test_and_counts_each_once() {
    for problem in ["board", "board-normal"] {
        let report = Folder::new().json(0, &format!("stress {problem} --no-corpus --time 1000s"));
        assert_eq!((&report["cases"], &report["exhausted"]), (&json!(99), &json!(true)));
    }
    let report =
        Folder::new().json(0, "stress beans --no-corpus --time 1000s --where 'h * w <= 3'");
    assert_eq!(report["cases"], 3 + 2 * 9 + 2 * 27);
}

#[test]
fn every_known_wrong_solver_is_caught_and_shrunk_to_its_least_input() {
    let least = [
        ("board", "parity", "1\n2\n"),
        ("board-normal", "parity", "1\n3\n"),
        ("balls", "sum32", "1 1 4294967294\n"),
        ("balls", "zero-or-one", "2 1 2\n"),
        ("beans", "no-wrap", "1 3\n.B.\n"),
        ("beans", "open-ring", "1 3\n.B.\n"),
        ("beans", "endless-ring", "1 1\nB\n"),
        ("beans", "no-three", "3 3\n.BB\n..#\n.##\n"),
        ("beans", "count-wins", "2 2\n.B\n.B\n"),
        ("beans", "swapped-values", "2 2\n..\n..\n"),
    ];
    let folder = Folder::new();
    let listed = folder.json(0, "list");
    let solvers = listed["problems"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|problem| problem["solvers"].as_array().unwrap());
    assert_eq!(solvers.filter(|solver| solver["known_wrong"] == true).count(), least.len());
    for (problem, solver, input) in least {
        for seed in 1..=2 {
            let finding = folder.finding(&format!(
                "stress {problem} --solver {solver} --no-corpus --seed {seed} --cases 20000"
            ));
            assert_eq!(finding["input"], input, "{solver}");
        }
        assert_eq!(folder.finding(&format!("replay {problem} --solver {solver}"))["verdict"], "WA");
    }
    assert!(folder.list(".").is_empty());
}

#[test]
fn a_finding_shows_its_input_both_answers_its_path_and_commands_that_work() {
    let folder = Folder::new();
    let ran = folder.run("stress board --solver parity");
    assert!(
        ran.out
            .contains("input:\n  1\n  2\nexpected, by the reference:\n  Bob\nactual:\n  Alice\n"),
        "{ran:?}"
    );
    assert!(ran.status == 1 && ran.err.is_empty() && !ran.out.contains('\x1b'));
    let after = |label| ran.out.lines().find_map(|line| line.strip_prefix(label)).unwrap();
    assert_eq!(folder.read(after("saved: ")), "1\n2\n");
    assert_eq!(folder.shell(after("repeat: ")).status, 1);
    assert!(folder.shell(after("more: ")).out.contains("Bob wins"));
}

#[test]
fn the_printed_command_repeats_a_counted_run_exactly() {
    let folder = Folder::new();
    let first = folder.json(0, "stress balls --cases 2000");
    let second = folder.json(0, text(&first["repeat"]).strip_prefix("counterplay ").unwrap());
    assert_eq!(first["stopped_by"], "cases");
    for key in ["seed", "phases", "answers"] {
        assert!(!first[key].is_null() && first[key] == second[key], "{key}");
    }
}

#[test]
fn the_number_of_jobs_changes_neither_the_finding_nor_the_counts() {
    for (status, subject) in [(0, "beans"), (1, "beans --solver no-three --shrink-time 1m")] {
        let reports = [1, 5].map(|jobs| {
            Folder::new().json(
                status,
                &format!("stress {subject} --no-corpus --seed 5 --cases 1500 --jobs {jobs}"),
            )
        });
        for key in ["cases", "phases", "answers", "finding"] {
            assert_eq!(reports[0][key], reports[1][key]);
        }
    }
}

#[test]
fn where_narrows_the_search_and_the_corpus() {
    let folder = Folder::new();
    folder.json(0, "stress balls --solver sum32 --cases 2000 --where 'b <= 10^9'");
    assert_eq!(
        folder.finding("stress board --solver parity --where 'n > 50' --where 'n % 3 == 2'")["input"],
        "1\n53\n"
    );
    folder.refuses(2, "stress balls --where 'm < 5'", &["--where", "`m` is not a name", "^"]);
    folder.refuses(2, "stress board --where 'n > 100'", &["`2 <= n <= 100` and `n > 100`"]);
}

#[test]
fn shrink_takes_a_users_file_and_says_when_it_does_not_fail() {
    let folder = Folder::new();
    folder.write("big.in", "3\r\n6\r\n97\r\n8\r\n").write("fine.in", "1\n6\n");
    assert_eq!(folder.finding("shrink board --solver parity --input big.in")["input"], "1\n2\n");
    assert_eq!(folder.json(0, "shrink board --solver parity --input fine.in")["cases"], 1);
    folder.write("crash", [0; 8]);
    assert_eq!(folder.finding("shrink board --solver parity --artifact crash")["input"], "1\n2\n");
}

#[test]
fn solve_prints_only_the_answer_with_any_solver() {
    let folder = Folder::new();
    for solver in ["fast", "plain", "reference"] {
        let ran = folder
            .shell(&format!("echo '2 3 B.# #..' | counterplay solve beans --solver {solver}"));
        assert_eq!((ran.status, ran.out.as_str(), ran.err.as_str()), (0, "Alice\n", ""));
    }
    folder.shell("counterplay gen beans --max --seed 3 > max.in");
    assert!(folder.read("max.in").starts_with("1000 1000\n"));
    assert_eq!(
        folder.json(0, "solve beans max.in")["output"],
        folder.json(0, "solve beans max.in --solver plain")["output"]
    );
    folder.write("far.in", "1000000000000000000 1 100000000000000000");
    folder.refuses(3, "solve balls far.in --solver reference", &["over budget"]);
}

#[test]
fn bad_usage_and_bad_input_are_exit_2_with_nothing_on_stdout() {
    let folder = Folder::new();
    folder.write("bad.in", "5 3 2").write("good.in", "5 2 3").write("empty.in", "");
    folder.refuses(2, "solve balls bad.in", &["bad.in: line 1, column 5", "a <= b"]);
    folder.refuses(2, "solve beans empty.in", &["an empty input"]);
    folder.refuses(2, "validate balls good.in bad.in", &["bad.in: line 1"]);
    folder.refuses(2, "solve balls missing.in", &["cannot read missing.in"]);
    folder.refuses(2, "stress bean", &["did you mean beans?"]);
    folder.refuses(2, "stress board --solver parit", &["did you mean parity?"]);
    folder.refuses(2, "stress board --shard 1/2", &["--seed"]);
    folder.refuses(2, "stress board --seed 1 --shard 3/2", &["I from 1 to N"]);
    folder.refuses(2, "stress board --time 5", &["such as 500ms"]);
    folder.refuses(2, "stress board --tolerance 1e6", &["tolerance"]);
    assert!(text(&folder.json(2, "stress board --cases none")["error"]).contains("--cases"));
    assert_eq!(folder.run("validate balls good.in").status, 0);
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let ran = Folder::new().shell("counterplay gen beans --max --seed 1 | head -c 4");
    assert_eq!((ran.status, ran.out.as_str(), ran.err.as_str()), (0, "1000", ""));
}

#[test]
fn bench_times_every_fast_solver_on_every_named_shape() {
    let report = Folder::new().json(0, "bench");
    let shapes = report["shapes"].as_array().unwrap();
    for name in ["no walls", "one wall a row", "dense walls", "all beans"] {
        let shape = shapes.iter().find(|shape| shape["shape"] == name).unwrap();
        assert!(shape["bytes"].as_u64() > Some(1_000_000) && shape["memory"].as_u64() > Some(0));
    }
    assert!(
        ["balls", "board", "board-normal"]
            .iter()
            .all(|name| shapes.iter().any(|shape| shape["problem"] == *name))
    );
}

#[test]
fn every_command_has_an_example_and_a_completion() {
    let folder = Folder::new();
    let script = folder.run("completions bash").out;
    for command in
        "list solve stress shrink replay bench gen validate explain table new completions"
            .split(' ')
    {
        assert!(folder.run(&format!("{command} --help")).out.contains("Example"), "{command}");
        assert!(script.contains(command));
    }
}
