//! A generator's random draws are chosen, and shrunk.

use serde_json::Value;

use crate::{Folder, text};

const DEGREES: &str = "n = int(input())
d = [0] * (n + 1)
for _ in range(n - 1):
    for v in input().split():
        d[int(v)] += 1
";

const SHUFFLED_TREE: &str = "import random, sys
random.seed(int(sys.argv[1]))
n = random.randint(2, 3000)
names = random.sample(range(1, n + 1), n)
edges = [(names[random.randrange(i)], names[i]) for i in range(1, n)]
random.shuffle(edges)
print(n)
for edge in edges:
    print(*edge)
";

/// The count is scaled, and a loop rejects the edges that close a cycle.
const REJECTED_EDGES: &str = "from random import Random
import time
r = Random(time.time())
n = 2 + int(r.random() * 299)
part = list(range(n + 1))
print(n)
while len(set(part)) > 2:
    u, v = r.randint(1, n), r.randint(1, n)
    if part[u] != part[v]:
        print(u, v)
        part = [part[u] if p == part[v] else p for p in part]
";

const RAND_TREE: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main() {
    srand(time(0));
    int n = 2 + rand() % 2999;
    printf("%d\n", n);
    for (int i = 2; i <= n; i++) printf("%d %d\n", 1 + rand() % (i - 1), i);
}"#;

const ENGINES_TREE: &str = r#"#include <chrono>
#include <cstdio>
#include <random>
std::mt19937 narrow(std::chrono::steady_clock::now().time_since_epoch().count());
std::mt19937_64 wide(std::random_device{}());
int main() {
    int n = std::uniform_int_distribution<int>(2, 3000)(narrow);
    printf("%d\n", n);
    for (int i = 2; i <= n; i++) printf("%d %d\n", int(1 + wide() % (i - 1)), i);
}"#;

/// It has the names of testlib's engine, which are all that is replaced.
const LIKE_TESTLIB: &str = "class random_t {
    unsigned long long seed = 1;
    long long nextBits(int bits) { return (seed = seed * 6364136223846793005 + 1) >> (64 - bits); }
public:
    int next(int n) { return nextBits(31) % n; }
    long long next(long long n) { return nextBits(63) % n; }
    int next(int from, int to) { return from + next(to - from + 1LL); }
} rnd;";

const TESTLIB_TREE: &str = r#"#include <cstdio>
#include "testlib.h"
int main() {
    int n = rnd.next(2, 3000);
    printf("%d\n", n);
    for (int i = 2; i <= n; i++) printf("%d %d\n", 1 + rnd.next(i - 1), i);
}"#;

fn stress(folder: &Folder, status: i32, generator: &str) -> Value {
    let run = "--ref brute.py --no-corpus --seed 1 --cases 200";
    folder.json(status, &format!("stress A.py --gen {generator} {run}"))
}

#[test]
fn a_bug_that_needs_a_vertex_of_degree_seven_ends_at_eight_vertices() {
    let folder = Folder::new();
    folder.write("brute.py", format!("{DEGREES}print(max(d))")).write("testlib.h", LIKE_TESTLIB);
    folder.write("A.py", format!("{DEGREES}print(max(d) + (7 in d))"));
    for (name, source) in [
        ("shuffled.py", SHUFFLED_TREE),
        ("rejected.py", REJECTED_EDGES),
        ("rand.c", RAND_TREE),
        ("engines.cpp", ENGINES_TREE),
        ("rnd.cpp", TESTLIB_TREE),
    ] {
        let report = stress(folder.write(name, source), 1, name);
        assert!(text(&report["finding"]["input"]).starts_with("8\n"), "{name}: {report}");
    }
}

#[test]
fn rows_go_from_the_middle_together_with_their_count() {
    let folder = Folder::new();
    let generator = "from random import *
q = randint(60, 90) - randint(0, 59)
print(q)
for _ in range(q):
    print(*((1, randint(-50, 50)) if random() < 0.7 else (2,)))";
    let rows = "rows = [input() for _ in range(int(input()))]\nprint(";
    folder.write("gen.py", generator).write("brute.py", format!("{rows}False)"));
    folder.write("A.py", format!("{rows}'1 41' in rows and '2' in rows[rows.index('1 41'):])"));
    assert_eq!(stress(&folder, 1, "gen.py")["finding"]["input"], "2\n1 41\n2\n");
}

#[test]
fn a_generator_that_seeds_itself_gives_different_inputs_that_repeat() {
    let folder = Folder::new();
    folder.write("brute.py", "print(input())").write("A.py", "print(input())");
    let python =
        "import random, time\nrandom.seed(int(time.time()))\nprint(random.getrandbits(99))";
    let c = "#include <stdio.h>\n#include <time.h>\nint main() { printf(\"%ld\\n\", time(0)); }";
    for (name, source) in [("gen.py", python), ("gen.c", c)] {
        let reports = ["--jobs 1", "--jobs 3"]
            .map(|jobs| stress(folder.write(name, source), 0, &format!("{name} {jobs}")));
        assert!(reports[0]["distinct"].as_u64() > Some(100), "{name}: {}", reports[0]);
        assert!(["distinct", "phases"].iter().all(|key| reports[0][key] == reports[1][key]));
    }
}

#[test]
fn a_generator_of_large_cases_finds_a_bug_that_only_small_ones_show() {
    let folder = Folder::new();
    let generator = "from random import randint\nprint(randint(1, 10**9), randint(1, 10**9))";
    folder.write("gen.py", generator).write("brute.py", "print(False)");
    folder.write("A.py", "print(len(set(input().split())) == 1)");
    assert_eq!(stress(&folder, 1, "gen.py --no-guidance")["finding"]["input"], "1 1\n");
}

#[test]
fn a_generator_that_counts_on_a_seed_twice_is_left_as_it_is_and_the_finding_says_so() {
    let python = "import random, sys
for _ in range(2):
    random.seed(sys.argv[1])
    print(random.randint(1, 999))";
    let cpp = "#include <cstdio>\n#include <random>
int main(int, char **words) {
    std::mt19937 first(atoi(words[1])), copy = first;
    printf(\"%d\\n%d\\n\", int(first() % 999), int(copy() % 999));
}";
    for (name, source) in [("gen.py", python), ("gen.cpp", cpp), ("gen.js", "console.log('7\\n7')")]
    {
        let folder = Folder::new();
        folder.write(name, source).write("brute.py", "assert input() == input()\nprint(1)");
        let finding = stress(folder.write("A.py", "print(2)"), 1, name)["finding"].take();
        assert!(text(&finding["notes"][0]).contains("only other seeds were tried"), "{finding}");
    }
}

#[test]
fn chosen_draws_that_crash_the_generator_or_give_an_invalid_input_are_passed_over() {
    let folder = Folder::new();
    let generator = "from random import randint
a, b = randint(1, 10**18), randint(1, 10**18)
assert a > 3
print(a, b)";
    folder.write("gen.py", generator).write("valid.py", "assert len(set(input().split())) == 2");
    folder.write("brute.py", "print(input())");
    folder.write("A.py", "print(*dict.fromkeys(input().split()))");
    assert_eq!(stress(&folder, 0, "gen.py --validator valid.py")["cases"], 200);
}

#[test]
fn a_generator_keeps_its_own_modules_and_arguments() {
    let folder = Folder::new();
    folder.write("tools/dice.py", "import random\ndef roll(most): return random.randint(1, most)");
    let generator = "'''Rolls.'''\nfrom __future__ import annotations\nimport sys, dice
print(dice.roll(int(sys.argv[2])))";
    folder.write("tools/gen.py", generator).write("brute.py", "print(False)");
    folder.write("A.py", "print(int(input()) >= 4321)");
    let report = stress(&folder, 1, "'python3 tools/gen.py {seed} 9999'");
    assert_eq!(report["finding"]["input"], "4321\n");
}

#[test]
fn raw_bits_that_are_taken_modulo_something_shrink_to_the_least_value() {
    let folder = Folder::new();
    let generator = "#include <cstdio>\n#include <cstdlib>\n\
                     int main(int, char **w) { srand(atoi(w[1])); printf(\"%d\\n\", rand() % 1000 + 1); }";
    folder.write("gen.cpp", generator).write("cap.py", "print(min(int(input()), 49))");
    for seed in 1..=3 {
        let command = format!("stress cap.py --gen gen.cpp --ref cat --no-corpus --seed {seed}");
        assert_eq!(folder.finding(&command)["input"], "50\n");
    }
}
