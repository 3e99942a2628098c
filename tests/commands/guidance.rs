//! What the traced builds and the sources' constants add to a search.

use serde_json::json;

use crate::{Folder, summing, sums, text};

const REFERENCE: &str = "reference = 'right.py'";

fn summing_in_c(slip: &str) -> String {
    format!(
        "#include <stdio.h>\nint main() {{\n  long long n, s = 0, a[3000];\n  scanf(\"%lld\", &n);\n  \
         for (int i = 0; i < n; i++) scanf(\"%lld\", a + i), s += a[i];\n{slip}\n  \
         printf(\"%lld\\n\", s);\n}}\n"
    )
}

#[test]
fn the_sides_of_a_comparison_are_brought_together() {
    let folder = sums(REFERENCE);
    folder.write("mine.py", summing("if n > 1 and a[0] - a[1] == 7919 * n + 3:\n    s += 1"));
    folder.write("mine.c", summing_in_c("if (n > 1 && a[0] - a[1] == 7919 * n + 3) s++;"));
    for subject in ["mine.py", "mine.c"] {
        let run = format!("stress . {subject} --seed 1 --cases 6000 --no-corpus --shrink-time 1ms");
        assert_eq!(folder.finding(&run)["phase"], "guided", "{subject}");
        assert!(folder.json(0, &format!("{run} --no-guidance"))["unreached"].is_null());
    }
}

#[test]
fn a_generators_draws_are_guided_too() {
    let folder = Folder::new();
    folder
        .write("gen.py", "from random import randint\nprint(randint(1, 10**9), randint(1, 10**9))");
    folder.write("brute.py", "print(False)");
    folder.write("A.py", "a, b = map(int, input().split())\nprint(a - b == 999 * 1001)");
    let run = "stress A.py --gen gen.py --ref brute.py --no-corpus --seed 1 --cases 2000";
    let finding = folder.finding(run);
    assert_eq!((text(&finding["phase"]), text(&finding["input"])), ("guided", "1000000 1\n"));
}

#[test]
fn a_word_or_a_number_in_either_source_is_tried() {
    let folder = Folder::new();
    let input = "input = \"n\\nw[n] = string(1..50, 'a-z')\\nk\"".replace('\'', "\\\"");
    let constraints = "constraints = ['1 <= n <= 99', '1 <= k <= 10^9']";
    folder.write("problem.toml", format!("{REFERENCE}\n{input}\n{constraints}"));
    let script =
        |answer: &str| format!("input()\nw, k = input().split(), int(input())\nprint({answer})");
    for (right, mine, least) in [
        ("'that' in w", "False", "1\nthat\n1\n"),
        ("False", "k in range(3 * 10**5 + 77, 300078)", "1\na\n300077\n"),
    ] {
        folder.write("right.py", script(right)).write("mine.py", script(mine));
        let finding =
            folder.finding("stress . mine.py --seed 1 --cases 2000 --no-corpus --no-guidance");
        assert_eq!((text(&finding["phase"]), text(&finding["input"])), ("constants", least));
    }
}

#[test]
fn a_pass_names_the_lines_that_no_input_reached() {
    let folder = sums(REFERENCE);
    let python =
        "if n > 3000:\n    s = 0\n    s += 1\nelif n == 517:\n    s += 0\nif s < 0:\n    exit()";
    let c = "if (n > 3000) {\n s = 0;\n s++;\n} else if (n == 517)\n s = s + n - 517 + (s < 0);\nif (s < 0)\n return 1;";
    folder.write("mine.py", summing(python)).write("mine.c", summing_in_c(c));
    for (subject, lines) in [("mine.py", [5, 6, 10]), ("mine.c", [7, 8, 12])] {
        let run = format!("stress . {subject} --seed 1 --cases 3000");
        assert_eq!(folder.json(0, &run)["unreached"], json!(lines), "{subject}");
    }
    let ran = folder.run("stress . mine.py --seed 1 --cases 3000");
    assert!(ran.out.contains("unreached: lines 5-6, 10 of the subject, in "), "{ran:?}");
}

#[test]
fn a_subject_whose_traced_build_fails_is_still_judged_by_its_plain_one() {
    let folder = sums(REFERENCE);
    folder.write("mine.py", summing("assert '_counterplay' not in dir()"));
    let report = folder.json(0, "stress . mine.py --seed 1 --cases 600");
    assert!(report["cases"] == 600 && report["unreached"].is_null(), "{report}");
}

#[test]
fn a_guided_run_is_the_same_for_any_number_of_jobs_even_if_the_subject_is_random() {
    let folder = sums(REFERENCE);
    let slip =
        "import random\nfor x in a[:9]:\n    if random.randint(1, 10**9) < x:\n        s += 0";
    folder.write("mine.py", summing(slip));
    let run = "stress . mine.py --seed 3 --cases 2000";
    let reports = [1, 3].map(|jobs| folder.json(0, &format!("{run} --jobs {jobs}")));
    assert!(crate::phase(&reports[0], "guided")["cases"].as_u64() > Some(0));
    assert!(["phases", "unreached"].iter().all(|key| reports[0][key] == reports[1][key]));
}

#[test]
fn bench_climbs_to_a_worst_case_that_no_named_shape_has() {
    let folder = Folder::new();
    let constraints = "['1 <= n <= 2*10^5', '1 <= a, b <= 10^9']";
    let keys = "trusted = 'right.c'\ntime_limit = '300ms'\ninput = \"n\\na[n]\\nb[n]\"";
    folder.write("problem.toml", format!("{keys}\nconstraints = {constraints}"));
    folder.write("right.c", "#include <stdio.h>\nint main() { puts(\"1\"); }");
    let quadratic = "#include <stdio.h>\nint n, a[400000];\nvolatile int steps;\nint main() {\n  scanf(\"%d\", &n);
  for (int i = 0; i < 2 * n; i++) scanf(\"%d\", a + i);
  for (int i = 0; i < n; i++)
    for (int j = i; j && a[j - 1] < a[j] && a[n + j - 1] > a[n + j]; j--) steps++;
  puts(\"1\");\n}";
    folder.write("mine.c", quadratic);
    let report = folder.json(1, "bench . mine.c");
    let shapes = report["shapes"].as_array().unwrap().iter();
    let mut slow = shapes.filter(|shape| shape["verdict"] == "TLE");
    assert!(slow.all(|shape| text(&shape["shape"]).starts_with("most work")), "{report}");
    let growth = &report["growth"][0];
    assert!(text(&growth["shape"]).starts_with("most work"), "{report}");
    assert!(growth["bytes"][0].as_u64() < growth["bytes"][1].as_u64(), "{report}");
    folder.json(0, "bench . mine.c --no-guidance");
}
