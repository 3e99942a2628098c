//! The validator that goes into a package has to agree with the format that it is made from.

use std::process::Command;

use counterplay::internal::format::{Aim, Choices, Format, Scale, Seeded};

use super::{FORMATS, format};

/// One process judges all the inputs, since Python takes longer to start than to judge one.
const DRIVER: &str = "
import json, sys, validator
for text in json.load(open('inputs.json')):
    try:
        validator.validate(text.encode(), json.loads(validator.FORMAT))
        print('valid')
    except (SystemExit, ArithmeticError):
        print('invalid')
";

fn accepts(format: &Format, inputs: &[String]) -> Vec<bool> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("validator.py"), format.validator()).unwrap();
    std::fs::write(folder.path().join("inputs.json"), serde_json::to_string(inputs).unwrap())
        .unwrap();
    let ran = Command::new("python3").args(["-c", DRIVER]).current_dir(&folder).output().unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    String::from_utf8(ran.stdout).unwrap().lines().map(|line| line == "valid").collect()
}

/// One character is replaced by a digit, or by another of the text.
fn edited(text: &str, choices: &mut dyn Choices) -> String {
    let mut bytes = text.as_bytes().to_vec();
    let (at, other) = (choices.below(bytes.len()), choices.below(bytes.len()));
    match choices.below(3) {
        0 => bytes.swap(at, other),
        1 => bytes[at] = bytes[other],
        _ => bytes[at] = b'0' + choices.below(10) as u8,
    }
    String::from_utf8(bytes).unwrap()
}

#[test]
fn it_accepts_what_the_format_does_and_nothing_else() {
    let mut mistakes = Vec::new();
    for (input, constraints) in FORMATS {
        let format = format(input, constraints);
        let choices: &mut dyn Choices = &mut Seeded::new(1, 0, 0);
        let mut tests: Vec<_> = format.enumerate().step_by(7).take(10).collect();
        for _ in 0..20 {
            let aim = Aim::random(&format, Scale::Small, choices);
            tests.extend(format.generate(&aim, choices));
        }
        let (mut texts, mut wanted) = (Vec::new(), Vec::new());
        for file in tests.into_iter().filter_map(|test| format.file_of(vec![test])) {
            let clean = format.render(&file);
            for text in (0..30).map(|_| edited(&clean, choices)).chain([clean.clone()]) {
                let read = format.read(text.as_bytes());
                // What reads, but is not written so, is the next test's matter.
                if read.as_ref().is_ok_and(|cases| format.render(cases) != text) {
                    continue;
                }
                wanted.push(read.is_ok());
                texts.push(text);
            }
        }
        assert!(wanted.contains(&true) && wanted.contains(&false), "{input}");
        let got = accepts(&format, &texts);
        let mistake = (0..texts.len()).filter(|at| got[*at] != wanted[*at]);
        let shortest = mistake.min_by_key(|at| texts[*at].len());
        mistakes.extend(shortest.map(|at| format!("{input:?}: {:?}: {}", texts[at], wanted[at])));
    }
    assert!(mistakes.is_empty(), "{}", mistakes.join("\n"));
}

#[test]
fn it_is_strict_about_spelling_and_spaces() {
    let format = format("n\na[n]", &["1 <= n <= 9", "|a| <= 9"]);
    let texts = [
        "2\n0 -1\n",
        "2\n0 -1",
        "2\n0  -1\n",
        "2\n0 -1 \n",
        "2\r\n0 -1\r\n",
        "2 0 -1\n",
        "2\n0 -1\n\n",
        "02\n0 -1\n",
        "2\n-0 -1\n",
        "+2\n0 -1\n",
        "",
    ];
    let accepted = accepts(&format, &texts.map(str::to_owned));
    assert_eq!(accepted, Vec::from_iter((0..texts.len()).map(|at| at == 0)));
}
