//! `export`, with Kattis's own `verifyproblem` as the judge of a package.

use serde_json::{Value, json};

use super::{Folder, has_warning, project, summing, sums};

const QUICKLY: &str = "--seed 1 --cases 200";

/// `scripts/install-tools test` installs it.
fn verify(folder: &Folder, package: &str) {
    let tool = project("target/problemtools/bin/verifyproblem");
    let parts = "-p config data validators submissions";
    let ran = folder.shell(&format!("'{}' {package} {parts}", tool.display()));
    assert!(ran.status == 0 && ran.out.contains(" 0 errors"), "{}\n{}", ran.out, ran.err);
}

fn setting(keys: &str) -> Folder {
    let folder = sums(&format!("accepted = ['right.py']\nwrong = ['wrong/*']\n{keys}"));
    folder.write("corpus/sample.in", "2\r\n1  2").write("corpus/sample.ans", "3\n");
    folder.write("wrong/long.py", summing("s += n >= 4"));
    folder
}

fn input_of(folder: &Folder, report: &Value, shows: &str) -> String {
    let mut tests = report["tests"].as_array().unwrap().iter();
    let test = tests.find(|test| test["shows"].as_str().unwrap().starts_with(shows)).expect(shows);
    folder.read(&format!("out/{}.in", test["name"].as_str().unwrap()))
}

#[test]
fn a_package_passes_verifyproblem_and_a_replay() {
    let folder = Folder::new();
    let read = "#include <cstdio>\n#include \"type.h\"\nint main() { int n, a; Sum s = 0; scanf(\"%d\", &n);";
    let sum = "while (n--) scanf(\"%d\", &a), s += a; printf(\"%lld\\n\", (long long) s); }";
    let problem = "accepted = ['right.cpp']\nwrong = ['wrong/*.cpp']\ntime_limit = '500ms'\n\
                   input = \"n\\na[n]\"\nconstraints = ['1 <= n <= 3000', '1 <= a <= 10^9']";
    for (name, text) in [
        ("problem.toml", problem),
        ("corpus/sample.in", "2\n1 2\n"),
        ("type.h", "typedef long long Sum;"),
        ("right.cpp", &format!("{read} {sum}")),
        ("wrong/type.h", "typedef int Sum;"),
        ("wrong/it's: $narrow.cpp", &format!("{read} {sum}")),
        ("wrong/crash.cpp", "int main() { return 3; }"),
        (
            "wrong/slow.cpp",
            &format!("{read} for (volatile int i = 0; n == 1;) i = 1; {sum}")
                .replace("Sum", "long"),
        ),
    ] {
        folder.write(&format!("a: #b/{name}"), text);
    }
    let report = folder.json(0, &format!("export 'a: #b' --out sums {QUICKLY}"));
    assert_eq!(report["kills"].as_object().unwrap().len(), 3);
    assert_eq!(folder.list("sums/submissions/wrong_answer"), ["it_s___narrow_cpp"]);
    assert_eq!(folder.list("sums/submissions/run_time_error"), ["crash.cpp"]);
    assert_eq!(folder.list("sums/submissions/time_limit_exceeded"), ["slow_cpp"]);
    assert!(folder.read("sums/problem.yaml").contains("name: \"a: #b\""));
    verify(&folder, "sums");
    assert_eq!(folder.json(0, "replay sums")["subjects"].as_array().unwrap().len(), 4);
}

#[test]
fn the_other_files_of_a_rust_or_a_java_solution_go_with_it_or_it_is_refused() {
    let folder = sums("accepted = ['right.rs', 'Main.java']");
    let rust = "mod add; fn main() { add::all(std::io::stdin().lines().nth(1).unwrap().unwrap()) }";
    let add = "pub fn all(line: String) { \
               println!(\"{}\", line.split(' ').map(|a| a.parse::<u64>().unwrap()).sum::<u64>()) }";
    let java = "public class Main { public static void main(String[] a) { Add.all(); } }";
    let sibling = "class Add { static void all() { var in = new java.util.Scanner(System.in); \
                   long s = 0; for (int n = in.nextInt(); n > 0; n--) s += in.nextInt(); \
                   System.out.println(s); } }";
    folder.write("right.rs", rust).write("add.rs", add);
    folder.write("Main.java", java).write("Add.java", sibling);
    let command = "export . --cases 5 --where 'n <= 1' --where 'a <= 2' --out";
    assert!(has_warning(&folder.json(0, &format!("{command} out")), "is a placeholder"));
    assert_eq!(folder.list("out/submissions/accepted/right_rs"), ["add.rs", "main.rs"]);
    assert_eq!(folder.list("out/submissions/accepted/Main_java"), ["Add.java", "Main.java"]);
    folder.write("Main.java", java.replace("Main", "Sums"));
    folder.refuses(2, &format!("{command} other"), &["called Main, not Sums"]);
}

#[test]
fn a_checker_and_an_interactor_in_testlibs_style_go_in() {
    let folder = Folder::new();
    for (example, wrong) in [("pair-sum", "stops-early.cpp"), ("hidden-number", "*.cpp")] {
        let from = project("examples").join(example);
        let keys = format!("wrong = [\"wrong/{wrong}\"]");
        let copy = format!(
            "cp -r '{}' . && sed -i -e '1i {keys}' -e '/^wrong/d' {example}/problem.toml",
            from.display()
        );
        assert_eq!(folder.shell(&copy).status, 0);
        let package = example.replace('-', "");
        folder.json(0, &format!("export {example} --out {package} {QUICKLY} --where 'n <= 1000'"));
        verify(&folder, &package);
        folder.json(0, &format!("replay {package}"));
    }
}

#[test]
fn a_score_points_and_flags_mean_in_a_package_what_they_mean_here() {
    let read = "import sys\nassert sys.argv[4] == 'strict'\n\
                is_same = open(sys.argv[2]).read() == open(sys.argv[3]).read()\n";
    for (style, ending) in [
        ("cms", "print(1.0 if is_same else 0.5)"),
        ("testlib", "print('points', 25 if is_same else 1, file=sys.stderr)\nsys.exit(7)"),
    ] {
        let folder =
            setting(&format!("checker = 'c.py'\nstyle = '{style}'\nchecker_flags = 'strict'"));
        folder.write("c.py", format!("{read}{ending}"));
        folder.json(0, "export . --out out --cases 60 --where 'n <= 4' --where 'a <= 2'");
        assert_eq!(folder.json(0, "replay out")["subjects"].as_array().unwrap().len(), 2);
    }
}

#[test]
fn the_set_has_the_sample_the_extremes_each_killer_and_every_line_and_repeats() {
    let folder = setting("");
    folder
        .write("right.py", summing("if a[0] == 86421 + n:\n    s += 0\nif n > 3000:\n    s += 0"));
    let report = folder.json(0, &format!("export . --format plain --out out {QUICKLY}"));
    assert_eq!(input_of(&folder, &report, "sample"), "2\n1 2\n");
    assert_eq!(input_of(&folder, &report, "least"), "1\n1\n");
    assert_eq!(input_of(&folder, &report, "kills-long"), "4\n1 1 1 1\n");
    assert!(input_of(&folder, &report, "all-at-max").starts_with("3000\n"));
    assert_eq!(
        (folder.read("out/01.ans"), folder.read("out/03.ans")),
        ("3\n".into(), "4\n".into())
    );
    assert_eq!(report["kills"]["wrong/long.py"][0], "03");
    assert_eq!(report["unreached_lines"], json!({"right.py": [7]}));
    assert_eq!(report["unreached_bounds"], json!([]));
    assert!(report["tests"].as_array().unwrap().len() <= 36);
    folder.json(0, &format!("export . --format plain --out again {QUICKLY} --jobs 1"));
    assert_eq!(folder.shell("diff -r out again").status, 0);
    assert_eq!(folder.list("corpus"), ["sample.ans", "sample.in"]);
}

#[test]
fn a_survivor_and_a_bound_that_no_test_reaches_are_named_and_nothing_is_written() {
    let folder = setting("validator = 'short.py'");
    folder.write("wrong/right-too.py", summing("")).write("short.py", "assert int(input()) < 6");
    let report = folder.json(1, "export . --out out --seed 1 --cases 30");
    assert_eq!(report["survivors"], json!(["wrong/right-too.py"]));
    assert_eq!(report["kills"]["wrong/right-too.py"], json!([]));
    assert!(report["unreached_bounds"].as_array().unwrap().contains(&json!("n = 3000")));
    assert!(!folder.path("out").exists());
}

#[test]
fn an_accepted_solution_that_fails_is_a_finding_even_where_it_gave_the_answers() {
    let folder = setting("reference = 'brute.py'");
    folder.write("brute.py", summing("")).write("right.py", summing("s += n == 3"));
    let report = folder.json(1, &format!("export . --out out {QUICKLY}"));
    assert_eq!(
        (&report["failed"], &report["finding"]["input"]),
        (&json!("right.py"), &json!("3\n1 1 1\n"))
    );
    assert!(!folder.path("out").exists());
}

#[test]
fn a_bound_that_no_shape_has_is_searched_for() {
    let folder = Folder::new();
    let constraints = "['|x| <= 1000', '|y| <= 1000', '|z| <= 1000', 'x != y', 'y != z', 'x != z']";
    let problem = format!("accepted = ['a.py']\ninput = 'x y z'\nconstraints = {constraints}");
    folder.write("problem.toml", problem).write("a.py", "print(input())");
    let report = folder.json(0, "export . --format plain --out out --seed 1 --cases 10");
    assert_eq!(report["unreached_bounds"], json!([]));
    assert!(has_warning(&report, "no sample"));
}

#[test]
fn numbered_files_say_that_they_lack_the_checker() {
    let folder = setting("checker = 'check.py'");
    folder.write(
        "check.py",
        "import sys\nassert open(sys.argv[2]).read() == open(sys.argv[3]).read()",
    );
    let report = folder.json(0, "export . --format plain --out out --cases 50 --where 'n <= 5'");
    assert!(has_warning(&report, "no checker"));
}

#[test]
fn what_cannot_be_done_is_refused_and_no_file_is_touched() {
    let folder = setting("");
    folder.write("out/notes.txt", "mine");
    folder.refuses(2, "export . --out out", &["out is not empty"]);
    folder.refuses(2, "export . --out out/notes.txt", &["cannot write out/notes.txt"]);
    assert_eq!(folder.read("out/notes.txt"), "mine");
    for (keys, words) in [
        ("", "no accepted solution"),
        ("accepted = ['right.py']\nwrong = ['bad/*']", "`bad/*`: no file matches"),
        ("accepted = ['right.py']\nwrong = ['*.py']", "both accepted and wrong"),
        ("accepted = ['python3 right.py']", "it is a command line"),
    ] {
        sums(keys).refuses(2, "export . --out out", &[words]);
    }
}

#[cfg(feature = "rules")]
#[test]
fn a_hook_in_the_rules_is_named_and_refused() {
    let folder = Folder::new();
    for (example, hook) in [("zigzag", "`check`"), ("nim-duel", "`interact`")] {
        let problem = project("examples").join(example);
        folder.refuses(2, &format!("export '{}' --out out", problem.display()), &[hook]);
    }
}
