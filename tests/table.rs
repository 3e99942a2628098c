//! `table` and `explain` from the command line, and the search for periods.

use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use counterplay::Search;
use counterplay::internal::task::table::period;
use serde_json::{Value, json};

mod games;

use games::{Pins, Row, rules};

struct Ran {
    status: i32,
    out: String,
    err: String,
}

/// Runs in `folder`. The arguments are split at spaces.
fn run_in(folder: &Path, arguments: &str, input: &str) -> Ran {
    let mut command = cargo_bin_cmd!("counterplay");
    command.current_dir(folder).args(arguments.split(' ')).env_remove("CLICOLOR_FORCE");
    let output = command.write_stdin(input).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    Ran { status: output.status.code().unwrap(), out, err }
}

fn run(arguments: &str, input: &str) -> Ran {
    run_in(Path::new(env!("CARGO_MANIFEST_DIR")), arguments, input)
}

fn parsed(ran: &Ran) -> Value {
    serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{}{}", ran.out, ran.err))
}

fn found(values: &[u64]) -> Option<(usize, usize)> {
    period(values).map(|period| (period.length, period.start))
}

#[test]
fn kayles_and_dawsons_kayles_show_their_published_periods_and_no_other() {
    for (takes, published, enough) in [(&[1, 2][..], (12, 71), 115), (&[2], (34, 53), 155)] {
        let mut search = Search::new(Row(takes));
        let values: Vec<_> = (0..300).map(|n| search.grundy(&Pins::One(n)).unwrap()).collect();
        for count in 1..=values.len() {
            assert_eq!(found(&values[..count]), (count >= enough).then_some(published), "{count}");
        }
    }
}

#[test]
fn subtract_a_square_shows_no_period() {
    let mut search = Search::new(rules(|&n: &u64, moves| {
        (1..=n.isqrt()).try_for_each(|root| moves.to(n - root * root))
    }));
    let values: Vec<_> = (0..1500).map(|n| search.grundy(&n).unwrap()).collect();
    let wins: Vec<_> = values.iter().map(|&value| value.min(1)).collect();
    // The first 25 values really do have the period 5.
    for count in 26..=values.len() {
        assert_eq!((found(&values[..count]), found(&wins[..count])), (None, None), "{count}");
    }
}

#[test]
fn a_few_equal_values_at_the_end_are_no_period() {
    assert_eq!(found(&[3, 1, 4, 1, 5, 9, 2, 7, 7, 7, 7, 7]), None);
    let powers: Vec<_> = (0..729).map(|n| u64::from(n > 0 && 243 % n == 0)).collect();
    assert_eq!(found(&powers), None);
    assert_eq!((found(&[]), found(&[1, 1, 1, 1]), found(&[1; 5])), (None, None, Some((1, 0))));
}

#[test]
fn json_has_the_rows_and_the_period_in_terms_of_the_variable() {
    let table = parsed(&run("table balls n=0..9 a=1 b=1 --json", ""));
    assert_eq!(table["values"][0], json!({"n": 0, "a": 1, "b": 1, "value": "Bob"}));
    assert_eq!((&table["period"], &table["preperiod"]), (&json!(2), &json!(0)));
    let table = parsed(&run("table board n=0..40 --json", ""));
    assert_eq!(
        table["values"][0],
        json!({"n": 0, "value": null, "missing": "outside the constraints"})
    );
    assert_eq!((&table["period"], &table["preperiod"]), (&json!(1), &json!(5)));
    let table = parsed(&run("table balls n=7 a=2 b=9 --value grundy --json", ""));
    assert_eq!((&table["values"][0]["value"], &table["period"]), (&json!(3), &Value::Null));
}

#[test]
fn csv_has_the_names_in_the_order_given() {
    let expected = "b,a,n,value\n1,1,3,WIN\n1,2,3,outside the constraints\n2,1,3,LOSE\n2,2,3,WIN\n";
    assert_eq!(run("table balls b=1..2 a=1..2 n=3 --value outcome --csv", "").out, expected);
    assert_eq!(
        run("table beans h=2 w=3 g=B.#/#.. --csv", "").out,
        "h,w,g,value\n2,3,B.#/#..,Alice\n"
    );
}

#[test]
fn a_simple_rule_is_offered_where_one_fits() {
    let rules = [
        ("board n=2..100", "Bob wins exactly when n ≤ 4."),
        ("board-normal n=2..20", "Bob wins nowhere."),
        ("balls n=0..2 a=3 b=3", "Bob wins everywhere."),
        ("balls n=5 a=1..12 b=20", "Bob wins exactly when a ≥ 6."),
        ("balls n=0..40 a=1 b=3", "Bob wins exactly when n mod 4 = 0."),
        ("balls n=3..40 a=2 b=3 --value grundy", "is 0 exactly when n mod 5 < 2."),
        ("balls n=13 a=1 b=1..30", "Bob wins exactly when b = 12."),
        ("balls n=12 a=1 b=1..12", "at these b:\n1, 2, 3, 5, 11"),
        ("balls n=0..3 a=1 b=1..2", "at these n, b:\n(0, 1), (0, 2), (2, 1), (3, 2)"),
    ];
    for (arguments, rule) in rules {
        let out = run(&format!("table {arguments}"), "").out;
        assert!(out.contains(rule), "{arguments}: {out}");
    }
}

#[test]
fn the_map_reads_without_colour_and_marks_where_a_solver_is_wrong() {
    let ran = run("table board n=1..8 --solver parity", "");
    assert!(ran.out.contains("1  / #!# #!.!. .!. \n"), "{}", ran.out);
    assert!(ran.out.contains(". Alice   # Bob   / outside the constraints   ! solver parity"));
    assert_eq!((ran.status, ran.out.contains("wrong on 4 of 7 cells")), (1, true));
    let ran = run("table board n=2..8 --solver fast", "");
    assert_eq!((ran.status, ran.out.contains("right on the 7 cells")), (0, true));
}

#[test]
fn a_program_is_judged_cell_by_cell() {
    let folder = tempfile::tempdir().unwrap();
    let source = "n = int(input().split()[0])\nassert n != 5\nprint('Alice' if n else 'Bob')\n";
    std::fs::write(folder.path().join("mine.py"), source).unwrap();
    let ran = run_in(folder.path(), "table balls mine.py n=0..16 a=1 b=2 --json", "");
    let table = parsed(&ran);
    let wrong = table["values"].as_array().unwrap().iter();
    let wrong =
        wrong.filter_map(|row| Some(format!("{}{}", row["n"], &row["wrong"].as_str()?[..2])));
    assert_eq!(wrong.collect::<Vec<_>>(), ["3WA", "5RE", "6WA", "9WA", "12WA", "15WA"]);
    assert_eq!((ran.status, &table["status"]), (1, &json!("failed")));
}

#[test]
fn a_reference_program_fills_a_table_too() {
    let folder = tempfile::tempdir().unwrap();
    let toml = "reference = 'square.py'\ninput = 'n'\nconstraints = ['-9 <= n <= 9']\n";
    std::fs::write(folder.path().join("problem.toml"), toml).unwrap();
    std::fs::write(folder.path().join("square.py"), "print(int(input()) ** 2)\n").unwrap();
    let table = |flags| run_in(folder.path(), &format!("table . n=-2..0 {flags}"), "");
    assert_eq!(table("--csv").out, "n,value\n-2,4\n-1,1\n0,0\n");
    assert_eq!(table("--value grundy").status, 2);
}

#[test]
fn mistakes_in_the_arguments_are_named() {
    let mistakes = [
        ("balls n=0..10^9 a=1 b=1", "at most 1,048,576 cells"),
        ("balls n=-9223372036854775808..9223372036854775807 a=1..9 b=1", "at most"),
        ("balls n=5..1 a=1 b=1", "the range is empty"),
        ("balls n=0..5 a=1", "`b` needs a value"),
        ("balls n=1 n=2", "given twice"),
        ("balls N=1", "did you mean `n`?"),
        ("balls n=1...3", "expected an integer or a range"),
        ("balls n = 1", "no spaces"),
        ("board t=1 n=2", "each cell is one test"),
        ("board n=2 --value score", "no points"),
        ("board n=2 --svg never.svg", "one range or two"),
    ];
    for (arguments, message) in mistakes {
        let ran = run(&format!("table {arguments}"), "");
        assert_eq!((ran.status, &*ran.out), (2, ""), "{arguments}");
        assert!(ran.err.contains(message), "{arguments}: {}", ran.err);
    }
    let ran = run("table balls n=1 a=3 b=2", "");
    assert_eq!((ran.status, ran.err.contains("a = 3, b = 2")), (3, true));
}

#[test]
fn the_picture_of_forty_thousand_cells_stays_small() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "table balls n=0..199 a=1 b=1..200 --svg map.svg", "");
    let svg = std::fs::read_to_string(folder.path().join("map.svg")).unwrap();
    assert!(svg.len() < 40_000 && svg.contains(">Bob<") && svg.contains(">180<"), "{}", svg.len());
}

#[test]
fn explain_shows_why_parity_is_wrong_for_two_ones() {
    let expected = "\
Bob wins (Grundy value 0) in 1 move.

Alice's first moves:
  {2}  Bob wins (Grundy value 1), as the game ends there

One perfect game:
  0  start  {1, 1}
  1  Alice  {2}
  Bob has no move: Bob wins.
";
    assert_eq!(run("explain board", "1\n2\n").out, expected);
}

#[test]
fn explain_draws_the_beans_and_their_xor() {
    let out = run("explain beans", "2 3\nB.#\n#.B\n").out;
    assert!(out.contains("   1 [1] 2  #\n   2  #  1 [1]\nThe beans' xor: 1 ^ 1 = 0\n"), "{out}");
    assert!(out.contains("(Grundy value 1) by playing bean "), "{out}");
    let shown = parsed(&run("explain beans --json", "1 3\nB#.\n"));
    let fields = [&shown["winner"], &shown["grundy"], &shown["score"], &shown["moves"][0]["to"]];
    assert_eq!(json!(fields), json!(["Alice", 1, null, "bean 1 left, (1,1) → (1,3)"]));
}

#[test]
fn explain_takes_the_first_ten_tests_or_the_one_picked() {
    let input = format!("12 {} 6", "2 ".repeat(11));
    assert!(run("explain board", &input).out.contains("and 2 more tests"));
    assert!(run("explain board --test 12", &input).out.starts_with("Test 12: Alice wins"));
    assert_eq!(run("explain board --test 13", &input).status, 2);
}

#[cfg(feature = "rules")]
mod problem_files {
    use super::*;

    fn problem(rules: &str) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        let toml = "rules = 'rules.star'\ninput = 'x y'\nconstraints = ['0 <= x, y <= 99']\n";
        std::fs::write(folder.path().join("problem.toml"), toml).unwrap();
        std::fs::write(folder.path().join("rules.star"), rules).unwrap();
        folder
    }

    const NIM: &str = "\
def start(case):
    return parts([case.x, case.y])
def moves(pile):
    return list(range(pile))
";

    #[test]
    fn a_rule_can_combine_two_variables_and_valid_marks_cells() {
        let folder = problem(&format!("{NIM}def valid(case):\n    return case.x != 1\n"));
        let out = run_in(folder.path(), "table . x=0..9 y=0..9", "").out;
        assert!(
            out.contains("exactly when (x - y) = 0") && out.contains("10 cells outside"),
            "{out}"
        );
    }

    #[test]
    fn text_from_the_rules_stays_text_everywhere() {
        let rules = "def answer(case):\n    return ['=1+2', '<b>&\"\\x1b[2J', '-5'][case.x]\n";
        let folder = problem(rules);
        let table = |flags| run_in(folder.path(), &format!("table . x=0..2 y=0 {flags}"), "");
        let expected = "x,y,value\n0,0,'=1+2\n1,0,\"<b>&\"\"\\x1b[2J\"\n2,0,-5\n";
        assert_eq!(table("--csv").out, expected);
        assert_eq!(parsed(&table("--json"))["values"][1]["value"], "<b>&\"\x1b[2J");
        assert!(table("--svg map.svg").out.contains("\\x1b[2J"));
        let svg = std::fs::read_to_string(folder.path().join("map.svg")).unwrap();
        assert!(svg.contains(">&lt;b&gt;&amp;\"\\x1b[2J<"));
        assert_eq!(run_in(folder.path(), "explain .", "0 0").status, 2);
    }

    #[test]
    fn a_cell_that_is_over_budget_is_marked_and_rules_out_a_rule() {
        let rules = "def answer(case):\n    return len([n for n in range(1 << 30)]) if case.x == 2 else 'Bob'\n";
        let out = run_in(problem(rules).path(), "table . x=0..4 y=0", "").out;
        assert!(out.contains("# # ? # #") && !out.contains("In this table"), "{out}");
    }

    #[test]
    fn a_draw_shows_its_cycle_and_a_score_its_points() {
        let out = run("explain examples/ring-race", "5 2 1 1 1 4").out;
        assert!(out.starts_with("It is a draw") && out.contains("position 0 again"), "{out}");
        let shown = parsed(&run("explain examples/row-ends --json", "1 4 3 9 1 2"));
        assert_eq!((&shown["score"], &shown["grundy"]), (&json!(7), &Value::Null));
        let ran = run("table examples/row-ends n=4 a=3,9,1,2 --value score --csv", "");
        assert_eq!(ran.out, "n,a,value\n4,\"3,9,1,2\",7\n");
    }

    #[test]
    fn the_picture_in_the_docs_is_what_the_tool_draws() {
        let folder = tempfile::tempdir().unwrap();
        let mut command = cargo_bin_cmd!("counterplay");
        let arguments = "table examples/wythoff a=0..49 b=0..79 --svg".split(' ');
        command.args(arguments).arg(folder.path().join("w.svg")).assert().success();
        let drawn = std::fs::read_to_string(folder.path().join("w.svg")).unwrap();
        assert!(drawn == std::fs::read_to_string("docs/wythoff.svg").unwrap());
    }
}
