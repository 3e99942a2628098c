//! The input language and the constraints. The text is an `input`, then a line of `;`, and then
//! one constraint a line; it is also tried as a whole `problem.toml`.

#![no_main]

use std::time::{Duration, Instant};

use arbitrary::Unstructured;
use counterplay::internal::format::{
    Aim, Case, Format, Reply, Scale, Syntax, shrink, with_deadline,
};
use counterplay::internal::problem::format_of;

/// As in a run: with several figures, the search for a smaller case takes long to give up.
const SHRINK_TIME: Duration = Duration::from_millis(500);

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = format_of(text);
    let (input, constraints) = text.split_once("\n;\n").unwrap_or((text, ""));
    let constraints: Vec<&str> = constraints.lines().collect();
    if let Ok((tree, _)) = Syntax::parse(input, &constraints) {
        let printed: Vec<String> = tree.constraints.iter().map(ToString::to_string).collect();
        let printed: Vec<&str> = printed.iter().map(String::as_str).collect();
        match Syntax::parse(&tree.layout.to_string(), &printed) {
            Ok((again, _)) => assert_eq!(again, tree),
            // Signs and brackets that were left out count against the limits once they are printed.
            Err(error) => assert!(error.to_string().contains("than the limit"), "{error}"),
        }
    }
    let Ok((format, _)) = Format::new(input, &constraints) else { return };
    let choices = &mut Unstructured::new(text.as_bytes());
    let drawn = format.generate(&Aim::random(&format, Scale::Small, choices), choices);
    for case in format.enumerate().take(3).chain(drawn).filter(|case| case.bulk() < 1000) {
        let children = [format.mutate(&case, choices), format.grow(&case, choices)];
        assert!(children.iter().flatten().all(|child| format.allows_test(child)));
        let Some(cases) = format.file_of(vec![case]).filter(|cases| cases.len() < 10) else {
            continue;
        };
        assert_eq!(format.read(format.render(&cases).as_bytes()).as_ref(), Ok(&cases));
        let mut steps = 0;
        let mut judge = |smaller: &[Case]| {
            assert!(format.allows(smaller));
            steps += 1;
            [Reply::Passes, Reply::Fails, Reply::Stop]
                [if steps < 40 { usize::from(steps % 5 == 0) } else { 2 }]
        };
        let deadline = Some(Instant::now() + SHRINK_TIME);
        with_deadline(deadline, || false, || shrink(&format, cases, 4, &mut judge));
    }
});
