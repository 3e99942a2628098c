//! A format from samples alone, and where samples are found.

use std::fs;

use counterplay::internal::case_files::{Sample, samples_beside};
use counterplay::internal::statement::read_samples;
use tempfile::TempDir;

use super::{allows, lines};

#[test]
fn the_guess_keeps_to_what_the_samples_support() {
    #[rustfmt::skip]
    let table = [
        ("3/5 9 5|4/7 1 8 8", "3/6 6 6", "3/6 6|3/1 1 -1|3/1 1 0"),
        ("3/5 -9 5|4/7 1 0 8", "3/-2 0 2", "3/a a a"),
        ("3/2/9 7/4/8 8 6 9/1/5", "1/3/5 5 5", "2/1/5"),
        ("2 3/.#./##.|3 4/..../#..#/.##.", "2 3/#../...", "2 3/#x./...|2 3/#./.."),
        ("5/1 2/3 1/3 4/5 3|3/2 1/2 3", "3/1 3/2 3", "4/1 2/2 3/3 1"),
        ("4/2 4 1 3|3/3 1 2", "3/2 1 3", "3/2 2 1|3/1 2 4"),
        ("5 3/1 4/2 5/3 3|4 2/1 1/2 4", "3 2/1 2/3 3", "3 2/1 4/1 1|3 2/3 2/1 1"),
        ("5/ababb|3/baa", "3/bbb", "3/bb|3/B1b"),
    ];
    for (samples, valid, invalid) in table {
        let reading =
            read_samples(samples.split('|').map(|it| Sample::new(&lines(it), None)).collect());
        let is_right = samples.split('|').chain([valid]).all(|input| allows(&reading, input))
            && !invalid.split('|').any(|input| allows(&reading, input));
        assert!(is_right && !reading.assumed.is_empty(), "{samples}: {reading:?}");
    }
}

#[test]
fn decimals_in_the_answers_bring_a_tolerance() {
    let tolerance = |answer| read_samples(vec![Sample::new("3", Some(answer))]).judging.tolerance;
    assert_eq!([tolerance("0.333333"), tolerance("7")], [Some("1e-6".to_owned()), None]);
}

#[test]
fn samples_are_found_where_tools_put_them() {
    let saved = r#"{"tests": [{"input": "7\n", "output": "8\n"}]}"#;
    let places: [&[(&str, &str)]; 7] = [
        &[("test/sample-1.in", "7"), ("test/sample-1.out", "8")],
        &[("data/sample/1.in", "7"), ("data/sample/1.ans", "8")],
        &[("in1.txt", "7"), ("ans1.txt", "8")],
        &[("in/01.txt", "7"), ("out/01.txt", "8")],
        &[("b_input0.txt", "7"), ("b_output0.txt", "8"), ("a_input0.txt", "1")],
        &[("tests/b/1.in", "7"), ("tests/b/1.out", "8"), ("tests/a/1.in", "1")],
        &[(".cph/.b.cpp_0123.prob", saved), ("main.txt", "1")],
    ];
    for files in places {
        let folder = TempDir::new().unwrap();
        let program = folder.path().join("b.cpp");
        assert_eq!(samples_beside(&program), Ok(None));
        for (name, text) in files {
            fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
            fs::write(folder.path().join(name), text).unwrap();
        }
        let (samples, _) = samples_beside(&program).unwrap().unwrap();
        assert_eq!(samples, [Sample::new("7", Some("8"))], "{files:?}");
    }
}
