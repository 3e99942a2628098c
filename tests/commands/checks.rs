//! `check` in the rules.

use super::*;

const LISTS: &str = "rules = 'rules.star'\ninput = \"tests t\\nn\\na[n]\"\n\
                     constraints = ['1 <= t <= 100', '1 <= n', 'sum(n) <= 10^5', '1 <= a <= 10^9']";
/// Any place of a greatest number.
const ANY_GREATEST: &str = "
def check(case, output):
    if case.a[output.int(1, case.n) - 1] != max(case.a):
        reject('that is not the greatest')
";

/// Runs `body` on each test.
fn program(body: &str) -> String {
    format!(
        "for _ in range(int(input())):\n    n = int(input())\n    a = list(map(int, input().split()))\n    {body}\n"
    )
}

fn lists(keys: &str, rules: &str, subject: &str) -> Folder {
    let folder = Folder::new();
    folder.write("problem.toml", format!("{keys}\n{LISTS}")).write("rules.star", rules);
    folder.write("mine.py", program(subject));
    folder
}

#[test]
fn with_no_oracle_every_size_is_judged() {
    let folder = lists("", ANY_GREATEST, "print(n - a[::-1].index(max(a)))");
    assert_eq!(folder.json(0, "stress . mine.py --cases 3000")["skipped"], 0);
    assert_eq!(folder.json(0, "bench . mine.py")["skipped"], 0);
    folder.write("mine.py", program("print(a.index(max(a[:90000])) + 1)"));
    assert_eq!(folder.finding("bench . mine.py")["reason"], "that is not the greatest");
}

#[test]
fn a_file_of_many_tests_is_narrowed_to_the_one_that_fails() {
    let folder = lists("", ANY_GREATEST, "print(a.index(max(a[:2])) + 1)");
    folder.write("corpus/1.in", "3\n1\n5\n3\n4 5 6\n2\n1 2\n");
    assert_eq!(folder.finding("replay . mine.py")["test"], 2);
    let finding = folder.finding("stress . mine.py");
    assert_eq!((text(&finding["input"]), &finding["expected"]), ("1\n3\n1 1 2\n", &Value::Null));
}

#[test]
fn bad_output_is_a_wrong_answer_that_says_what_was_wanted() {
    let rules = "def check(case, output):\n    output.ints(output.int(), -5, 5)\n    output.real()\n    output.word()";
    let folder = lists("", rules, "");
    folder.write("corpus/1.in", "1\n1\n1\n");
    let cases: [(&[u8], &str); 10] = [
        (b"", "token 1: expected an integer, got the end of the output"),
        (b"1.0", "token 1: expected an integer, got 1.0"),
        (b"01", "token 1: expected an integer, got 01"),
        (b"-", "token 1: expected an integer, got -"),
        (b"-2", "token 1: a count of -2"),
        (
            b"99999999999999999999999 1",
            "token 3: expected an integer from -5 to 5, got the end of the output",
        ),
        (b"1 6", "token 2: expected an integer from -5 to 5, got 6"),
        (b"0 nan", "token 2: expected a number, got nan"),
        (b"\xff\x1b[2J", "token 1: expected an integer, got \u{FFFD}\\x1b[2J"),
        (b"0 1e3 end more", "token 4: expected the end of the output, got more"),
    ];
    for (output, reason) in cases {
        assert_eq!(folder.write("said", output).finding("replay . 'cat said'")["reason"], reason);
    }
    folder.write("said", "2\r\n-5\t5 .5 é").json(0, "replay . 'cat said'");
}

/// How many numbers are even, and then their places in any order.
const ANY_ORDER: &str = "
def check(case, output, expected):
    count = output.int()
    if count != expected.int():
        reject('wrong count')
    if len(set([at for at in output.ints(count, 1, case.n) if case.a[at - 1] % 2 == 0])) < count:
        reject('wrong places')
";

#[test]
fn the_expected_answer_may_be_whole_or_only_what_the_hook_reads() {
    let evens = "e = [i + 1 for i in range(n) if a[i] % 2 == 0]";
    for reference in ["print(len(e))", "print(len(e)); print(*e)"] {
        let subject = format!("{evens}; print(len(e), *e[::-1])");
        let folder = lists("reference = 'brute.py'", ANY_ORDER, &subject);
        folder.write("brute.py", program(&format!("{evens}; {reference}")));
        folder.write("corpus/1.in", "1\n2\n2 4\n").write("corpus/1.ans", "2\n2 1\n");
        folder.json(0, "stress . mine.py --cases 1000 --where 'n <= 50'");
        folder.write("mine.py", program(&format!("{evens}[:2]; print(len(e), *e)")));
        assert_eq!(folder.finding("stress . mine.py")["input"], "1\n3\n2 2 2\n");
        assert_eq!(folder.finding("replay . mine.py")["reason"], "wrong count");
        folder.write("brute.py", "print('none')").refuses(
            3,
            "stress . mine.py --no-corpus",
            &["expected answer"],
        );
    }
}

#[test]
fn any_winning_move_is_judged_as_far_as_the_search_reaches() {
    let rules = "
def start(case):
    return parts(case.a)

def moves(pile):
    return range(pile)

def check(case, output):
    i = output.int(0, case.n)
    if i > 0:
        case.a[i - 1] -= output.int(1, case.a[i - 1])
    if outcome(start(case)) != LOSE:
        reject('that does not win')
";
    let right = "x = 0\n    for p in a: x ^= p\n    print(*([(i + 1, p - (p ^ x)) for i, p in enumerate(a) if p ^ x < p] or [[0]])[-1])";
    let folder = lists("", rules, right);
    let report = folder.json(0, "stress . mine.py --cases 600 --seed 1");
    assert!(
        report["skipped"].as_u64() > Some(0) && report["cases"].as_u64() > Some(300),
        "{report}"
    );
    folder.write("mine.py", program(&right.replace("x ^= p", "x |= p")));
    let finding = folder.finding("stress . mine.py --seed 1");
    assert_eq!((text(&finding["input"]), &finding["expected"]), ("1\n2\n1 1\n", &Value::Null));
}

#[test]
fn a_check_that_rejects_a_stored_answer_or_the_reference_is_not_believed() {
    let folder = lists("", ANY_GREATEST, "print(1)");
    folder.refuses(
        3,
        "stress . mine.py --ref ./mine.py --no-corpus",
        &["`check` rejects the answer of"],
    );
    folder.write("corpus/1.in", "1\n2\n1 2\n").write("corpus/1.ans", "1\n");
    folder.refuses(3, "replay . mine.py", &["`check` rejects the answer in", "1.ans"]);
}

#[test]
fn a_hook_that_is_over_its_budget_has_judged_nothing() {
    let rules = "def check(case, output):\n    output.word()\n    [0] * (pow(10, 12) * case.n)";
    let folder = lists("", rules, "print(1)");
    folder.write("corpus/1.in", "1\n1\n1\n").refuses(
        3,
        "replay . mine.py",
        &["no case was judged"],
    );
}

#[test]
fn helpers_with_the_names_of_the_new_hooks_stay_helpers() {
    let answer = "def answer(case):\n    return choose(reject(case.a))\n\
                  def choose(a):\n    return max(a)\ndef reject(a):\n    return a\n";
    for (helper, warning) in [
        ("def check(case, limit):\n    fail('no')\n_kept = check", ""),
        ("def check(a, b):\n    fail('no')", "def check(case, output)"),
        ("def interact(case):\n    fail('no')", "def interact(case, player)"),
        ("def checks(case, output):\n    fail('no')", "did you mean `check`?"),
    ] {
        let folder = lists("", &format!("{answer}{helper}"), "print(max(a))");
        let ran = folder.run("stress . mine.py --cases 20");
        assert!(ran.status == 0 && ran.err.contains(warning), "{helper}: {ran:?}");
    }
}
