use crate::{Folder, phase, project, text};

const PILE: &str = "input = 'n'\nconstraints = ['0 <= n <= 10^9']\n";
const RULES: &str = "def start(case):\n    return case.n\ndef moves(n, case):\n    return [n - k for k in (1, 2) if k <= n]\n";
const RIGHT: &str = "n = int(input())\nprint('Alice' if n % 3 else 'Bob')\n";

fn pile(keys: &str) -> Folder {
    let folder = Folder::new();
    folder
        .write("problem.toml", format!("{keys}\n{PILE}"))
        .write("rules.star", RULES)
        .write("right.py", RIGHT);
    folder
}

#[test]
fn a_new_problem_passes_every_command_as_it_stands_even_saved_from_windows() {
    let folder = Folder::new();
    folder.json(0, "new 'my problem'");
    folder.refuses(2, "new 'my problem'", &["exists already"]);
    for file in ["my problem/problem.toml", "my problem/rules.star"] {
        folder.write(file, format!("\u{feff}{}", folder.read(file).replace('\n', "\r\n")));
    }
    for command in ["stress --cases 200", "replay", "bench", "gen --max", "gen --count 5 --out set"]
    {
        folder.json(0, &format!("{command} 'my problem'"));
    }
    folder.json(0, "validate 'my problem/problem.toml' set/*.in");
    for solver in ["reference", "trusted"] {
        let solved =
            folder.json(0, &format!("solve 'my problem' my*/corpus/sample.in --solver {solver}"));
        assert_eq!(text(&solved["output"]), folder.read("my problem/corpus/sample.ans"));
    }
}

#[test]
fn without_trusted_large_cases_are_not_judged_and_can_still_crash() {
    let folder = pile("rules = 'rules.star'");
    let ran = folder.run("stress . right.py --seed 1 --cases 300");
    assert!(ran.status == 0 && ran.out.contains("their answers were not judged"), "{ran:?}");
    folder.write("short.py", format!("{RIGHT}assert n < 10**8"));
    let finding = folder.finding("stress . short.py --seed 1 --cases 300");
    assert_eq!((text(&finding["verdict"]), text(&finding["input"])), ("RE", "100000000\n"));
    assert!(finding["expected"].is_null() && folder.list("corpus").len() == 1);
}

#[test]
fn a_wrong_trusted_is_exit_3_unless_it_is_the_subject() {
    let folder = pile("rules = 'rules.star'\ntrusted = 'wrong.py'");
    folder.write("wrong.py", RIGHT.replace("n % 3", "n % 3 or n == 9"));
    folder.refuses(
        3,
        "stress . right.py --cases 300",
        &["the trusted wrong.py disagrees with the rules", "input:\n  9\n"],
    );
    assert_eq!(folder.finding("stress . --cases 300 --no-corpus")["input"], "9\n");
    // Past the reach of the search, but not past that of one careful look.
    folder.write("wrong.py", RIGHT.replace("n % 3", "n % 3 or n > 30000"));
    folder.refuses(
        3,
        "stress . right.py --seed 1 --cases 900",
        &["the trusted wrong.py disagrees with the rules"],
    );
}

#[test]
fn a_reference_program_judges_the_sizes_that_it_can_afford() {
    let folder = pile("reference = 'brute.py'");
    folder.write("brute.py", "def wins(n):\n    return any([not wins(n - k) for k in (1, 2) if k <= n])\nn = int(input())\nwhile n > 500: pass\nprint('Alice' if wins(n) else 'Bob')");
    let report = folder.json(0, "stress . right.py --seed 1 --cases 60");
    assert!(
        report["cases"].as_u64() >= Some(10) && report["skipped"].as_u64() > Some(0),
        "{report}"
    );
    folder.write("wrong.py", RIGHT.replace("n % 3", "n % 3 or n == 6"));
    assert_eq!(folder.finding("stress . wrong.py --cases 60")["input"], "6\n");
}

#[test]
fn valid_and_the_validator_bind_generation_shrinking_and_users_files() {
    for keys in ["rules = 'valid.star'", "rules = 'rules.star'\nvalidator = 'valid.py'"] {
        let folder = pile(keys);
        folder
            .write("valid.star", format!("{RULES}def valid(case):\n    return case.n % 5 == 2\n"));
        folder
            .write("valid.py", "raise SystemExit(int(input()) % 5 != 2)")
            .write("wrong.py", "print('Alice')")
            .write("bad.in", "3");
        assert_eq!(folder.finding("stress . wrong.py --seed 1 --cases 100")["input"], "12\n");
        folder.refuses(2, "validate . bad.in", &["bad.in", "rejects"]);
    }
}

#[test]
fn the_problems_own_generator_adds_inputs_that_are_shrunk_by_the_format() {
    let folder = pile("rules = 'rules.star'\ntrusted = 'right.py'\ngenerator = 'gen.py'");
    folder
        .write("gen.py", "print(123456789)")
        .write("wrong.py", RIGHT.replace("n % 3", "n % 3 or n % 10**6 == int('456789')"));
    let finding = folder.finding("stress . wrong.py --seed 1 --cases 200");
    assert_eq!((text(&finding["phase"]), text(&finding["input"])), ("generator", "456789\n"));
    folder.write("gen.py", "print(-1)").refuses(
        3,
        "stress . --cases 200",
        &["gen.py", "invalid input", "n = -1"],
    );
}

#[test]
fn with_no_subject_the_samples_test_the_rules() {
    let folder = pile("rules = 'rules.star'");
    folder.write("corpus/sample.in", "3").write("corpus/sample.out", "Bob");
    assert_eq!(phase(&folder.json(0, "stress ."), "corpus")["cases"], 1);
    folder.write("corpus/sample.out", "Alice").refuses(
        3,
        "stress .",
        &["corpus/sample.out disagrees with the rules"],
    );
}

#[test]
fn a_rule_that_fails_shows_the_input_and_rules_that_never_end_judge_nothing() {
    let folder = pile("rules = 'rules.star'");
    folder.write("rules.star", RULES.replace("k <= n", "k <= n and 1 // (n - 4) < 9"));
    folder.refuses(3, "stress . right.py --cases 50", &["rules.star:4", "on this input:\n  4"]);
    folder.write("rules.star", RULES.replace("n - k for k in (1, 2) if k <= n", "n + 1"));
    folder.refuses(3, "stress . right.py --cases 2", &["no case was judged", "budget"]);
}

#[test]
fn a_file_of_hundreds_of_large_piles_ends_at_one_two_three() {
    let folder = Folder::new();
    let mut piles: Vec<u64> = (1..300).map(|k| k * k * 7919 % 536_870_909 + 1).collect();
    piles.push(piles.iter().fold(0, |xor, pile| xor ^ pile));
    folder.write(
        "big.in",
        format!("1 300 {}", piles.iter().map(u64::to_string).collect::<Vec<_>>().join(" ")),
    );
    std::os::unix::fs::symlink(project("examples/nim"), folder.path("nim")).unwrap();
    for command in ["shrink --input big.in", "stress --seed 1 --cases 1000"] {
        assert_eq!(
            folder.finding(&format!("{command} nim nim/wrong/pairs-up.py --no-corpus"))["input"],
            "1\n3\n1 2 3\n"
        );
    }
}

const EVEN: &str = "def valid(case):\n    return case.n % 2 == 0\n";

#[test]
fn rules_that_only_say_what_is_valid_stand_beside_a_reference() {
    let folder = pile("rules = 'even.star'\nreference = 'right.py'");
    folder.write("even.star", EVEN).write("odd.py", format!("{RIGHT}assert n % 2 == 0\n"));
    let report = folder.json(0, "stress . odd.py --seed 1 --cases 200");
    assert!(report["cases"] == 200 && report["invalid"].as_u64() > Some(50), "{report}");
    folder.write("large.py", format!("{RIGHT}assert n < 101\n"));
    assert_eq!(folder.finding("stress . large.py --seed 1")["input"], "102\n");

    let folder = pile("rules = 'rules.star'\nreference = 'right.py'");
    folder.refuses(2, "gen .", &["both the oracle", "leave `start` and `answer` out", "^"]);
}

#[test]
fn rules_that_only_say_what_is_valid_stand_alone_and_are_no_oracle() {
    let folder = pile("rules = 'even.star'");
    folder.write("even.star", EVEN).write("3.in", "3\n").write("4.in", "4\n");
    folder.json(0, "validate . 4.in");
    folder.refuses(2, "validate . 3.in", &["`valid` in the rules rejects"]);
    assert_eq!(folder.run("gen . --max").out, "1000000000\n");
    folder.refuses(3, "solve . 4.in", &["cannot answer"]);
    folder.json(0, "stress . right.py --ref right.py --cases 20");
    folder.write("even.star", format!("{EVEN}def moves(n):\n    return []\n"));
    folder.refuses(2, "gen .", &["neither `start` nor `answer`"]);
}

#[test]
fn a_validator_that_rejects_nearly_every_long_input_still_lets_long_ones_be_judged() {
    let folder = Folder::new();
    let format = "input = \"n\\na[n]\"\nconstraints = ['1 <= n <= 1000', '1 <= a <= 3']";
    let numbers = "input()\na = input().split()\n";
    folder
        .write("problem.toml", format!("reference = 'right.py'\nvalidator = 'v.py'\n{format}"))
        .write("v.py", format!("{numbers}assert all(x != y for x, y in zip(a, a[1:]))"))
        .write("right.py", format!("{numbers}print(len(a))"))
        .write(
            "mine.py",
            format!("{numbers}print(len(a) - (len(a) > 40 and len(set(a[20:40])) > 2))"),
        );
    let run = "stress . mine.py --seed 1 --cases 5000 --shrink-time 1ms";
    let report = folder.json(1, run);
    assert!(report["finding"]["verdict"] == "WA" && phase(&report, "grown")["cases"] != 0);
}
