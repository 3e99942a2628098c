//! `table` over families, with periods for rows, exceptions, a time and a width.

use super::*;

fn problem(input: &str, constraints: &str, rules: &str) -> Folder {
    let folder = Folder::new();
    let keys =
        format!("rules = 'rules.star'\ninput = '''{input}'''\nconstraints = [{constraints}]");
    folder.write("problem.toml", keys).write("rules.star", rules);
    folder
}

fn values(folder: &Folder, settings: &str) -> Vec<String> {
    let report = folder.json(0, &format!("table . {settings}"));
    let rows = report["values"].as_array().unwrap();
    rows.iter().map(|row| row["value"].as_str().unwrap_or("/").to_owned()).collect()
}

#[test]
fn a_family_fills_a_string_a_list_or_a_grid_of_any_length() {
    let echo = "def answer(case):\n    return case.s";
    let string = problem("n\ns = string(n, \"RBW\")", "'1 <= n <= 9'", echo);
    assert_eq!(values(&string, "n=1..4 s=RB..."), ["R", "RB", "RBR", "RBRB"]);
    assert_eq!(values(&string, "n=1..4 s=W+R...B"), ["/", "WB", "WRB", "WRRB"]);
    let list =
        problem("n\ns[n]", "'1 <= n <= 9', '-5 <= s <= 5'", &echo.replace("case.s", "[case.s]"));
    assert_eq!(values(&list, "n=2..3 s=-1,2..."), ["-1 2", "-1 2 -1"]);
    let grid = problem("h w\ns = grid(h, w, \".#\")", "'1 <= h, w <= 9'", echo);
    assert_eq!(values(&grid, "h=3 w=2..3 's=.#/#.~'"), [".#\n#.\n.#", ".#.\n#.#\n.#."]);
    assert_eq!(values(&grid, "h=1 w=4 's=#...'"), ["#..."]);
    let free = problem("s = string(1..9, \"ab\")", "", echo);
    assert_eq!(values(&free, "length=2..3 s=ab..."), ["ab", "aba"]);
    free.refuses(2, "table . s=ab...", &["length=1..30"]);
    free.refuses(2, "table . s=ab length=2", &["family"]);
}

#[test]
fn each_row_of_a_grid_has_its_period() {
    let report = Folder::new().json(0, "table balls b=3..8 n=0..80 a=2");
    let rows = report["row_periods"].as_array().unwrap();
    assert_eq!(
        rows.iter().map(|row| row["period"].as_u64().unwrap()).collect::<Vec<_>>(),
        [5, 6, 7, 8, 9, 10]
    );
    let out = Folder::new().run("table balls b=3..8 n=0..80 a=2").out;
    assert!(out.contains("  b = 4: 6 from n = 0\n") && out.contains("Each is b + 2."), "{out}");
}

#[test]
fn a_rule_may_have_a_few_exceptions() {
    let rules = "def start(case):\n    return case.n\n\
                 def moves(n):\n    return [n - d for d in range(2, n) if n % d == 0]";
    let report = problem("n", "'1 <= n <= 10^9'", rules).json(0, "table . n=1..200");
    assert_eq!(report["rule"], "In this table, Bob wins when n is odd, and at n = 2, 8, 32, 128.");
    let primes = "def answer(case):\n    return int(all([case.n % d for d in range(2, case.n)]))";
    let report = problem("n", "'1 <= n <= 10^9'", primes).json(0, "table . n=2..200");
    assert!(text(&report["rule"]).contains("exactly at these n"), "{report}");
}

#[test]
fn the_cells_that_the_time_did_not_reach_are_marked() {
    let slow =
        "def answer(case):\n    return len([0 for _ in range(1000000 * min(case.n // 8, 1))])";
    let report = problem("n", "'0 <= n <= 10^9'", slow).json(0, "table . n=0..100000 --time 2s");
    assert_eq!(report["values"][0]["value"], "0");
    assert_eq!(report["values"][100000]["missing"], "not reached in time");
}

#[test]
fn a_wide_table_fits_the_terminal_and_loses_no_cell() {
    let folder = Folder::new();
    for settings in
        ["b=3..8 n=0..150 a=2", "n=0..2000 a=2 b=40", "b=3..8 n=0..60 a=2 --value grundy"]
    {
        let [narrow, wide] = [50, 999].map(|it| {
            folder.shell(&format!("COLUMNS={it} counterplay table balls {settings}")).out
        });
        assert!(narrow.lines().all(|line| line.chars().count() <= 50), "{narrow}");
        assert!(wide.lines().any(|line| line.chars().count() > 50));
        assert_eq!(narrow.matches('#').count(), wide.matches('#').count());
    }
}
