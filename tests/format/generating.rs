use std::cell::RefCell;
use std::collections::HashSet;

use arbitrary::Unstructured;
use counterplay::internal::format::{Aim, Case, Choices, Format, Pack, Scale, Seeded, Value};
use proptest::prelude::*;

use crate::{FORMATS, format, formats, seeded, shape, show};

fn draw(format: &Format, scale: Scale, choices: &mut dyn Choices) -> Option<Vec<Case>> {
    let mut pack = Pack::new(format);
    pack.add(pack.draw(&Aim::random(format, scale, choices), 0, choices)?).ok()?;
    pack.finish()
}

#[test]
fn raw_choices_are_the_same_on_every_machine() {
    let mut choices = Seeded::new(7, 1, 2);
    assert_eq!([u64::MAX, 999, 9].map(|most| choices.up_to(most)), [16035208563325420597, 340, 9]);
}

#[test]
fn a_seed_gives_the_same_cases_on_every_machine() {
    let cases =
        [(0, Scale::Medium), (7, Scale::Small), (15, Scale::Small)].map(|(index, scale)| {
            let format = format(FORMATS[index].0, FORMATS[index].1);
            show(&format, &draw(&format, scale, &mut Seeded::new(7, 0, 1)).unwrap())
        });
    assert_eq!(
        cases,
        [
            "3 100 128",
            "18 8 / 3 18 / 3 3 / 3 18 / 11 11 / 2 18 / 1 1 / 9 18 / 17 17",
            "3 3 / 3 2 / 3 1 / 2 1"
        ]
    );
}

#[test]
fn nearly_every_draw_gives_an_input_that_reads_back() {
    for (format, (input, _)) in formats().iter().zip(FORMATS) {
        let scales = [Scale::Small, Scale::Medium].into_iter().cycle();
        let drawn = (0..200)
            .zip(scales)
            .filter_map(|(index, scale)| draw(format, scale, &mut Seeded::new(1, 0, index)));
        let drawn: Vec<Vec<Case>> = drawn.collect();
        assert!(drawn.len() >= 180, "{input}: {}", drawn.len());
        for cases in drawn {
            assert_eq!(format.read(format.render(&cases).as_bytes()), Ok(cases));
        }
    }
}

#[test]
fn any_bytes_give_a_valid_input_or_none_even_when_they_run_out() {
    const TRIES: u32 = 100;
    for (format, (input, _)) in formats().iter().zip(FORMATS) {
        let drawn = RefCell::new(Vec::new());
        proptest!(seeded(TRIES), |(bytes in prop::collection::vec(any::<u8>(), 0..60))| {
            if let Some(cases) = draw(format, Scale::Small, &mut Unstructured::new(&bytes)) {
                prop_assert!(format.allows(&cases), "{}", show(format, &cases));
                drawn.borrow_mut().push(show(format, &cases));
            }
        });
        // Giving none every time, or one input every time, would be valid too.
        let drawn = drawn.into_inner();
        let different: HashSet<&String> = drawn.iter().collect();
        assert!(drawn.len() >= TRIES as usize / 2, "{input}: {} inputs", drawn.len());
        assert!(different.len() >= 10, "{input}: {different:?}");
    }
}

#[test]
fn every_named_shape_can_be_built() {
    for (input, constraints) in FORMATS {
        // The same shapes at a hundredth of the size.
        let constraints: Vec<String> = constraints
            .iter()
            .map(|text| text.replace("e5", "e3").replace("10^6", "10^4"))
            .collect();
        let format = format(input, &constraints.iter().map(String::as_str).collect::<Vec<_>>());
        for named in format.shapes() {
            assert!(format.allows(&shape(&format, &named.name)), "{input}: {}", named.name);
        }
    }
}

#[test]
fn maximum_inputs_reach_the_bounds() {
    let header = |index: usize, name: &str| {
        let cases = shape(&format(FORMATS[index].0, FORMATS[index].1), name);
        let numbers = cases[0]
            .values
            .iter()
            .filter_map(|value| if let Value::Int(n) = value { Some(*n) } else { None });
        (cases.len(), numbers.collect::<Vec<_>>())
    };
    assert_eq!(header(1, "random"), (1, vec![200_000]));
    assert_eq!(header(1, "most tests"), (10_000, vec![20]));
    assert_eq!(header(5, "all at maximum").1, [200_000, 1_000_000]);
    assert_eq!(header(7, "largest").1, [200_000, 200_000]);
    assert_eq!(header(10, "random").1, [1000, 1000]);
    assert_eq!(header(10, "h at maximum, other lengths at minimum").1, [100_000, 1]);
    assert_eq!(header(15, "random").1, [200_000, 200_000]);
    assert_eq!(header(15, "m at maximum, other lengths at minimum").1, [633, 200_000]);
    let rows = shape(&format(FORMATS[9].0, FORMATS[9].1), "random");
    assert!(
        matches!(&rows[0].values[1], Value::List(lengths) if lengths.iter().sum::<i64>() == 200_000)
    );
}

#[test]
fn trees_have_their_hard_shapes() {
    let tree = format("n\ne = tree(n)", &["1 <= n <= 6"]);
    let shapes = ["e path", "e star", "e caterpillar"].map(|name| show(&tree, &shape(&tree, name)));
    let expected = [
        "1 2 / 2 3 / 3 4 / 4 5 / 5 6",
        "1 2 / 1 3 / 1 4 / 1 5 / 1 6",
        "1 2 / 2 3 / 1 4 / 2 5 / 3 6",
    ];
    assert_eq!(shapes, expected.map(|edges| format!("6 / {edges}")));
}

#[test]
fn random_numbers_gather_at_bounds_and_at_the_edges_of_machine_words() {
    let format = format("n", &["0 <= n <= 10^18"]);
    let draws =
        (0..3000).filter_map(|index| draw(&format, Scale::Medium, &mut Seeded::new(1, 0, index)));
    let numbers: HashSet<i64> = draws.map(|cases| cases[0].values[0].int()).collect();
    for edge in [0, 63, 64, 65, (1 << 31) - 1, 1 << 31, 1 << 32, 1_000_000_000_000_000_000] {
        assert!(numbers.contains(&edge), "{edge}");
    }
}

#[test]
fn enumeration_gives_every_test_once_and_knows_that_it_has() {
    let counts: &[(&str, &[&str], usize)] = &[
        ("n", &["-3 <= n <= 100"], 104),
        ("n a b", &["0 <= n <= 4", "1 <= a <= b <= 5"], 5 * 15),
        ("n\na[n]", &["0 <= n <= 3", "1 <= a <= 4"], 1 + 4 + 16 + 64),
        ("n\na[n]", &["1 <= n <= 4", "1 <= a <= 5", "distinct(a)", "sorted(a)"], 5 + 10 + 10 + 5),
        ("n\np[n-1]", &["1 <= n <= 5", "1 <= p <= i"], 1 + 1 + 2 + 6 + 24),
        ("n\np = permutation(n)", &["1 <= n <= 4"], 1 + 2 + 6 + 24),
        ("h w\ng = grid(h, w, \".#B\")", &["1 <= h, w <= 2"], 3 + 9 + 9 + 81),
        ("s = string(1..2, \"a-g\")", &[], 7 + 49),
        ("n m\nrepeat m: l r", &["1 <= l < r <= n <= 3", "0 <= m <= 2", "1 <= n"], 1 + 3 + 13),
        ("repeat 2: k a[k]", &["0 <= k <= 2", "1 <= a <= k"], 6 * 6),
        ("repeat 2: s = string(1..2, \"ab\")", &[], 6 * 6),
        ("n\na[n]", &["1 <= n <= 9", "1 <= a", "sum(a) == 6"], 32),
    ];
    for (input, constraints, count) in counts {
        let format = format(input, constraints);
        let mut all = format.enumerate();
        let cases: Vec<Case> = all.by_ref().collect();
        assert_eq!(
            (cases.len(), cases.iter().collect::<HashSet<_>>().len()),
            (*count, *count),
            "{input}"
        );
        assert!(all.is_complete(), "{input}");
    }
}

#[test]
fn enumeration_starts_from_the_least_and_never_claims_every_graph() {
    let nim = format("n\na[n]", &["1 <= n <= 99", "1 <= a <= 99"]);
    let first: Vec<String> = nim.enumerate().take(6).map(|case| show(&nim, &[case])).collect();
    assert_eq!(first, ["1 / 1", "1 / 2", "1 / 3", "2 / 1 1", "1 / 4", "2 / 1 2"]);
    let graphs = format("n m\ne = graph(n, m, connected)", &["1 <= n <= 4"]);
    let mut all = graphs.enumerate();
    assert_eq!(all.by_ref().count(), 1 + 1 + 4 + 38);
    assert!(!all.is_complete());
}
