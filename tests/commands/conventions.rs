//! Checkers and comparisons by the rules of Kattis, CMS and testlib.

use super::{Folder, text};

/// One case whose answer is `answer`.
fn expecting(answer: &str) -> Folder {
    let folder = Folder::new();
    folder.write("t/1.in", "1\n").write("t/1.ans", answer);
    folder
}

fn status(folder: &Folder, output: &str, flags: &str) -> i32 {
    folder.write("output", output).run(&format!("replay 'cat output' --corpus t {flags}")).status
}

#[test]
fn kattis_ignores_case_unless_told_otherwise() {
    let folder = expecting("YES 1.0\n");
    for (output, flags, expected) in [
        ("Yes 1.0", "", 1),
        ("Yes 1.0", "--style kattis", 0),
        ("Yes 1.0", "--style kattis --compare tokens", 1),
        ("Yes 1.0", "--style kattis --checker-flags case_sensitive", 1),
        ("Yes 1.01", "--style kattis --checker-flags 'float_absolute_tolerance 0.1'", 0),
        ("Yes 1.0", "--style kattis --checker-flags loose", 2),
        ("Yes 1.0", "--checker-flags case_sensitive", 2),
    ] {
        assert_eq!(status(&folder, output, flags), expected, "{flags}");
    }
}

#[test]
fn flags_follow_the_paths_and_a_checkers_own_arguments_get_a_hint() {
    let folder = expecting("3\n");
    let checker = "import sys\n_, _, answer, _, _, slack = sys.argv\n\
                   sys.exit(42 if abs(float(input()) - float(open(answer).read())) <= float(slack) else 43)";
    folder.write("c.py", checker);
    let flags = "--style kattis --checker c.py --checker-flags '--slack 0.5'";
    assert_eq!((status(&folder, "3.4", flags), status(&folder, "3.6", flags)), (0, 1));
    let wrongly = "replay 'cat output' --corpus t --style kattis --checker 'c.py --slack 0.5'";
    folder.refuses(3, wrongly, &["--checker-flags"]);
}

#[test]
fn a_validator_may_be_a_folder_of_sources_or_of_scripts() {
    let folder = expecting("3\n");
    let check = "#include \"same.h\"\nint main(int, char **w) { return same(w[2]) ? 42 : 43; }";
    let same = "#include <stdio.h>\nbool same(char *answer) { return getchar() == getc(fopen(answer, \"r\")); }";
    folder.write("out/check.cc", check).write("out/same.cc", same);
    folder.write("out/same.h", "bool same(char *);");
    folder.write(
        "valid/build",
        "#!/bin/sh\nprintf '#!/bin/sh\\ngrep -q 1 && exit 42\\nexit 43\\n' >run",
    );
    let flags = "--style kattis --checker out --validator valid";
    assert_eq!((status(&folder, "3", flags), status(&folder, "4", flags)), (0, 1));
    assert_eq!(folder.list("valid"), ["build"]);
    folder.write("out/same.cc", same.replace("==", "- 1 =="));
    assert_eq!(status(&folder, "4", flags), 0);
    folder.write("t/1.in", "2\n");
    assert_eq!(status(&folder, "3", flags), 2);
}

#[test]
fn a_cms_checker_prints_a_score() {
    let folder = expecting("4\n");
    let checker = "import sys\nanswer, output = (float(open(path).read()) for path in sys.argv[2:])\n\
                   print(output / answer)\nprint('translate:partial', file=sys.stderr)";
    folder.write("c.py", checker).write("silent.py", "");
    assert_eq!(status(&folder, "4", "--style cms --checker c.py"), 0);
    folder.write("output", "2");
    let finding = folder.finding("replay 'cat output' --corpus t --style cms --checker c.py");
    assert_eq!(text(&finding["reason"]), "the checker says: score 0.5: partial");
    assert_eq!(status(&folder, "4", "--style cms --checker silent.py"), 3);
    folder.write("zero.py", "print(0.0)");
    folder.refuses(3, "replay 'cat output' --corpus t --checker zero.py", &["--style cms"]);
}

#[test]
fn testlibs_points_are_full_where_the_answer_gets_no_more() {
    let checker = "import sys\npoints = open(sys.argv[2]).read().strip()\n\
                   print('points', points, 'so far', file=sys.stderr)\nsys.exit(0 if points == 'ok' else 7)";
    for (answer, output, expected) in [
        ("1", "1.0", 0),
        ("1", "0.4", 1),
        ("25", "25", 0),
        ("25", "1", 1),
        ("ok", "40", 1),
        ("ok", "100", 0),
        ("hint", "40", 3),
    ] {
        let folder = expecting(answer);
        folder.write("c.py", checker);
        assert_eq!(status(&folder, output, "--checker c.py"), expected, "{output} of {answer}");
    }
}

#[test]
fn a_comparison_by_lines_minds_line_breaks_and_no_trailing_space() {
    let folder = expecting("1 2\n\n3\n");
    for (output, expected) in [
        ("1 2 \r\n\r\n3\n\n\n", 0),
        ("1 2\n\n3", 0),
        ("1\n2\n3\n", 1),
        ("1 2\n3\n", 1),
        ("\n1 2\n\n3", 1),
    ] {
        assert_eq!(status(&folder, output, "--compare lines"), expected, "{output:?}");
    }
}

#[test]
fn a_seed_does_not_become_the_value_of_a_testlib_generators_switch() {
    let folder = Folder::new();
    let generator =
        "#include \"testlib.h\"\nint main(int c, char **w) { puts(w[c - 1]); } // opt<int>(\"s\")";
    folder.write("testlib.h", "#include <stdio.h>").write("gen.c", generator);
    let input = |arguments: &str| {
        let command = format!(
            "stress false --gen 'gen.c {arguments}' --ref cat --no-corpus --shrink-time 1ms"
        );
        text(&folder.finding(&command)["input"]).trim().to_owned()
    };
    assert_eq!(input("-n 9 --same"), "--same");
    assert!(["--seed", "-s"].iter().all(|flag| input(flag).parse::<u32>().is_ok()));
}

#[test]
fn a_header_that_is_missing_gets_a_hint_on_where_to_put_it() {
    let folder = expecting("");
    for (header, hint) in
        [("<atcoder/none>", "ac-library"), ("\"no/testlib.h\"", "beside the source")]
    {
        folder.write("a.cpp", format!("#include {header}"));
        folder.refuses(3, "replay a.cpp --corpus t", &[hint]);
    }
}
