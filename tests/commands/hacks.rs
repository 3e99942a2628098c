//! A finding on a hack says what it exploits, and only where that is so.

use crate::{Folder, summing, sums, text};

fn lists(keys: &str) -> Folder {
    let folder = Folder::new();
    let format = "input = \"n\\na[n]\"\nconstraints = ['1 <= n <= 2*10^5', '1 <= a <= 10^9']";
    folder.write("problem.toml", format!("{keys}\n{format}"));
    folder
}

#[test]
fn the_real_tables_are_slow_on_their_hacks_and_the_finding_says_why() {
    let folder = lists("trusted = 'right.py'\ntime_limit = '700ms'");
    folder.write("right.py", "input()\nprint(len(set(input().split())))");
    folder.write("set.py", "input()\nprint(len(set(map(int, input().split()))))");
    folder.write("counter.py", "input()\nprint(len(dict.fromkeys(map(int, input().split()))))");
    let cpp = "#include <cstdio>\n#include <unordered_set>\nint main() {
  std::unordered_set<int> seen;\n  for (int x, skip = scanf(\"%*d\"); scanf(\"%d\", &x) > 0;) seen.insert(x);
  printf(\"%zu\\n\", seen.size());\n}";
    folder.write("unordered.cpp", cpp);
    for (subject, shape) in
        [("set.py", "set"), ("counter.py", "dict"), ("unordered.cpp", "unordered_map")]
    {
        folder.shell(&format!("counterplay gen . --seed 1 --shape 'a against {shape}' > hack.in"));
        assert_eq!(folder.finding(&format!("replay . {subject} --case hack.in"))["verdict"], "TLE");
    }
    let finding = folder.finding("bench . unordered.cpp --no-guidance");
    assert!(text(&finding["notes"][0]).contains("share a bucket"), "{finding}");
}

#[test]
fn a_hash_modulo_two_to_the_64_is_broken() {
    let folder = Folder::new();
    let input = "input = '''\ns = string(1..10^5, \"a-z\")\nz = string(1..10^5, \"a-z\")'''";
    folder.write("problem.toml", format!("reference = 'right.py'\n{input}"));
    folder.write("right.py", "print(input() == input())");
    let hashed = "def hashed(h=0):\n    for c in input():\n        h = (h * 137 + ord(c)) % 2**64
    return h\nprint(hashed() == hashed())";
    folder.write("mine.py", hashed);
    let finding = folder.finding("stress . mine.py --seed 1 --cases 5000 --shrink-time 1ms");
    assert!(finding["notes"].to_string().contains("Thue-Morse"), "{finding}");
}

#[test]
fn a_comparison_in_floating_point_is_broken_where_its_sides_nearly_meet() {
    let folder = Folder::new();
    let constraints = "['t <= 10^4', '1 <= a, c <= 10^8', '1 <= b <= 2 * 10^8']";
    let keys = "reference = 'right.c'\ninput = \"tests t\\na b c\"";
    folder.write("problem.toml", format!("{keys}\nconstraints = {constraints}"));
    let has_no_root = |test: &str| {
        let read = "for (scanf(\"%*d\"); scanf(\"%lld %lld %lld\", &a, &b, &c) == 3;)";
        format!(
            "#include <math.h>\n#include <stdio.h>\nint main() {{ long long a, b, c; {read} printf(\"%d\\n\", {test}); }}"
        )
    };
    folder.write("right.c", has_no_root("b * b < 4 * a * c"));
    folder.write("mine.c", has_no_root("b < 2 * sqrt((double)a * c)"));
    let finding = folder.finding("stress . mine.c --seed 1 --cases 500000 --shrink-time 1ms");
    assert!(finding["notes"].to_string().contains("large squares"), "{finding}");
}

#[test]
fn a_plain_bug_that_a_hack_happens_to_show_is_not_blamed_on_it() {
    let folder = sums("reference = 'right.py'");
    folder.write("mine.py", summing("s += max(a) > 10**7 * 9"));
    let notes = (1..=4).map(|seed| {
        let finding =
            folder.finding(&format!("stress . mine.py --seed {seed} --cases 500 --no-corpus"));
        assert_eq!(finding["input"], "1\n90000001\n");
        finding["notes"].as_array().unwrap().len()
    });
    assert_eq!(notes.sum::<usize>(), 0);
}
