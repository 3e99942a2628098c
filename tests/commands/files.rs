//! Programs that read and write files, as at USACO.

use super::{Folder, has_warning, sums, text};

const IN_C: &str = r#"#include <stdio.h>
int main() { freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout);
  long n = 0, a, s = 0; scanf("%ld", &n);
  while (n--) scanf("%ld", &a), s += a + (a * 3 == 5000001);
  printf("%ld\n", s); fclose(stdout); }"#;
const IN_PYTHON: &str = "print('a log')\nopen('sum.out', 'w').write(str(sum(map(int, open('sum.in').readlines()[1].split()))))";
const IN_JAVA: &str = r#"import java.io.*; class A { public static void main(String[] w) throws Exception {
  var in = new java.util.Scanner(new File("sum.in")); long s = 0;
  for (int n = in.nextInt(); n > 0; n--) s += in.nextInt();
  try (var out = new PrintWriter("sum.out")) { out.println(s); } } }"#;
const FILES: &str = "--files sum.in sum.out";

fn with_programs(keys: &str) -> Folder {
    let folder = sums(keys);
    folder.write("a.c", IN_C).write("a.py", IN_PYTHON).write("A.java", IN_JAVA);
    folder.write("corpus/1.in", "2\n1 2\n").write("corpus/1.ans", "3\n");
    folder
}

#[test]
fn files_and_streams_both_work_and_the_users_own_files_are_left_alone() {
    let folder = with_programs("");
    folder.write("sum.in", "mine").write("sum.out", "mine too");
    let subjects = "a.c A.java right.py 'python3 a.py'";
    folder.json(0, &format!("stress . {subjects} --ref a.py {FILES} --cases 40 --where 'a <= 9'"));
    assert_eq!((folder.read("sum.in"), folder.read("sum.out")), ("mine".into(), "mine too".into()));
}

#[test]
fn guidance_and_the_repeat_line_work_through_files() {
    let folder = with_programs("reference = 'a.py'");
    let report =
        folder.json(1, &format!("stress . a.c {FILES} --seed 1 --cases 20000 --where 'n <= 2'"));
    assert_eq!(report["finding"]["input"], "1\n1666667\n");
    assert_eq!(
        folder.finding(&text(&report["repeat"])["counterplay ".len()..])["actual"],
        "1666668\n"
    );
}

#[test]
fn a_generator_may_write_the_input_file_and_is_still_shrunk_by_its_draws() {
    let folder = with_programs("");
    let generator =
        "import random\nprint(1, random.randint(1, 900), sep='\\n', file=open('sum.in', 'w'))";
    folder.write("gen.py", generator).write("wrong.py", "input()\nprint(min(int(input()), 49))");
    let finding =
        folder.finding(&format!("stress wrong.py --gen gen.py --ref a.py {FILES} --seed 1"));
    assert_eq!(finding["input"], "1\n50\n");
}

#[test]
fn without_the_flag_a_hint_has_it_filled_in_and_the_key_does_as_well() {
    let folder = with_programs("");
    folder.write("sum.in", "1\n1\n").write("quiet.py", IN_PYTHON.replace("print", ""));
    for program in ["a.c", "A.java", "'python3 quiet.py'"] {
        assert!(has_warning(&folder.json(1, &format!("replay . {program}")), FILES), "{program}");
    }
    folder.refuses(3, "stress . right.py --ref a.c --no-corpus --cases 5", &[FILES]);
    with_programs("files = ['sum.in', 'sum.out']").json(0, "replay . a.c");
}

#[test]
fn what_a_program_last_wrote_is_no_answer_to_a_sample() {
    let folder = with_programs("");
    folder.write("sum.c", IN_C).write("sum.in", "3\n1 2 4\n").write("sum.out", "0\n");
    folder.json(0, &format!("stress sum.c --ref right.py {FILES} --cases 20"));
}

#[test]
fn what_cannot_use_files_is_refused() {
    let folder = with_programs("");
    folder.refuses(2, "replay . a.c --files ../sum.in sum.out", &["no folder"]);
    folder.refuses(2, "replay . a.c --files a A", &["different names"]);
    folder.refuses(2, &format!("replay . 'java A' {FILES}"), &["private folder"]);
    folder.refuses(2, &format!("replay . a.c --interactor a.py {FILES}"), &["interactive"]);
    with_programs("files = ['sum.in']").refuses(2, "replay . a.c", &["expected two names"]);
    let exported = with_programs("files = ['sum.in', 'sum.out']\naccepted = ['a.c']");
    exported.refuses(2, "export . --out out", &["nothing like `files`"]);
}
