//! Each strategy by itself. No process starts.

use super::*;
use crate::format::{Case, Format, Value};
use crate::search::{Clues, Oracles, Pace, Plan, Schedule, Step};

fn format(input: &str, constraints: &[&str]) -> Format {
    Format::new(input, constraints).unwrap().0
}

fn list() -> Format {
    format("n\na[n]", &["1 <= n <= 10^5", "1 <= a <= 10^9"])
}

fn numbers(case: &Case) -> &[i64] {
    column(case, 1)
}

fn column(case: &Case, index: usize) -> &[i64] {
    match &case.values[index] {
        Value::List(numbers) => numbers,
        other => panic!("{other:?}"),
    }
}

/// Up to `count` trials of the strategies, each with its phase. All hear the `answer`s.
fn take<'a>(
    format: &'a Format,
    strategies: Vec<Box<dyn Strategy + 'a>>,
    count: usize,
    answer: fn(&Case) -> u64,
) -> Vec<(Phase, Case)> {
    take_at(Pace::Turns, format, strategies, count, answer)
}

fn take_at<'a>(
    pace: Pace,
    format: &'a Format,
    strategies: Vec<Box<dyn Strategy + 'a>>,
    count: usize,
    answer: fn(&Case) -> u64,
) -> Vec<(Phase, Case)> {
    let plan = Plan { pace, ..Plan::in_turns(format, Oracles::NONE) };
    let mut schedule = Schedule::new(plan, strategies);
    let mut given = Vec::new();
    while given.len() < count
        && let Step::Job(trial) = schedule.next()
        && let Candidate::Tests(tests) = trial.candidate
    {
        assert!(format.allows(&tests.cases));
        given.push((trial.phase, tests.cases[0].clone()));
        let answers = tests.cases.iter().map(answer).collect();
        let amounts = tests.cases.iter().map(|case| answer(case) as f64).collect();
        let observation =
            Observation { tests: tests.cases, answers, amounts, ..Observation::default() };
        schedule.observe(trial.index, observation);
    }
    given
}

fn alone<'a>(format: &'a Format, strategy: impl Strategy + 'a, count: usize) -> Vec<Case> {
    take(format, vec![Box::new(strategy)], count, |_| 0).into_iter().map(|(_, case)| case).collect()
}

fn share(cases: &[Case], holds: impl Fn(&Case) -> bool) -> f64 {
    cases.iter().filter(|case| holds(case)).count() as f64 / cases.len() as f64
}

#[test]
fn small_gives_every_test_in_order_and_ends() {
    let format = format("n", &["3 <= n <= 7"]);
    let given = alone(&format, Small::new(&format), 99);
    assert_eq!(given.iter().map(|case| case.values[0].int()).collect::<Vec<_>>(), [3, 4, 5, 6, 7]);
}

#[test]
fn random_tests_are_mostly_tiny_with_close_values_from_anywhere_in_their_range() {
    let format = list();
    let given = alone(&format, Random::new(&format, 1), 1000);
    let is_narrow = |case: &Case| {
        numbers(case).iter().max().unwrap() - numbers(case).iter().min().unwrap() < 10
    };
    assert!(share(&given, |case| (3..=8).contains(&numbers(case).len())) > 0.6);
    assert!(share(&given, is_narrow) > 0.45);
    let is_high = |case: &Case| numbers(case).len() > 2 && numbers(case)[0] > 1000;
    assert!(share(&given, |case| is_narrow(case) && is_high(case)) > 0.1);
}

#[test]
fn random_strings_share_a_few_letters_from_anywhere_in_the_alphabet() {
    let format = format("s = string(1..100, \"a-z\")\nt = string(1..100, \"a-z\")", &[]);
    let given = alone(&format, Random::new(&format, 1), 1000);
    let letters = |case: &Case| {
        let mut letters = format.render(std::slice::from_ref(case)).replace('\n', "").into_bytes();
        letters.sort_unstable();
        letters.dedup();
        letters
    };
    assert!(share(&given, |case| letters(case).len() <= 3) > 0.45);
    assert!(share(&given, |case| letters(case).len() <= 3 && letters(case)[0] > b'f') > 0.1);
}

#[test]
fn medium_starts_with_a_few_large_values_and_grows() {
    let format = list();
    let given = alone(&format, Medium::new(&format, 1), 300);
    assert!(given[..2].iter().all(|case| numbers(case).len() <= 16));
    assert!(given[..8].iter().any(|case| numbers(case).iter().any(|number| *number > 1 << 20)));
    assert!(given.iter().any(|case| numbers(case).len() > 1000));
}

#[test]
fn mutants_of_a_sample_keep_much_of_it() {
    let format = list();
    let sample = format.read(b"4 271828 314159 161803 141421").unwrap();
    let given = alone(&format, Mutated::new(&format, sample, 1), 200);
    assert_eq!(given.len(), 200);
    assert!(share(&given, |case| numbers(case).contains(&314_159)) > 0.3);
    assert!(given.iter().any(|case| numbers(case).len() > 4));
    assert!(given.iter().any(|case| numbers(case).len() < 4));
}

#[test]
fn steering_makes_a_rare_answer_common() {
    let format = list();
    let is_lost = |case: &Case| numbers(case).iter().fold(0, |xor, pile| xor ^ pile) == 0;
    let strategies: Vec<Box<dyn Strategy>> =
        vec![Box::new(Random::new(&format, 1)), Box::new(Steered::new(&format, 1))];
    let given = take(&format, strategies, 2000, |case| {
        u64::from(numbers(case).iter().fold(0, |xor, pile| xor ^ pile) == 0)
    });
    let of = |phase| -> Vec<Case> {
        given.iter().filter(|(own, _)| *own == phase).map(|(_, case)| case.clone()).collect()
    };
    assert!(share(&of(Phase::Steered), is_lost) > 2.0 * share(&of(Phase::Random), is_lost));
}

#[test]
fn maximum_gives_each_named_shape_at_the_bound() {
    let format = format("n\na[n]", &["1 <= n <= 300", "1 <= a <= 10^9"]);
    let shapes = Maximum::new(&format, &[], 1).once();
    let count = shapes.names().count();
    let given = alone(&format, shapes, 99);
    assert!(count > 5 && given.len() == count);
    assert!(given.iter().all(|case| numbers(case).len() == 300));
}

#[test]
fn what_the_generator_printed_is_offered_once_however_often_it_is_printed() {
    let format = list();
    let generator = Generator::new(Some(&format), 1).with_most_seeds(5);
    let mut schedule =
        Schedule::new(Plan::in_turns(&format, Oracles::NONE), vec![Box::new(generator)]);
    let (printed, mut seeds, mut offered) =
        (format.read(b"2 7 7").unwrap(), Vec::new(), Vec::new());
    while let Step::Job(trial) = schedule.next() {
        match trial.candidate {
            Candidate::Script(script) => seeds.push(script.seed),
            Candidate::Probe(_) => unreachable!(),
            Candidate::Tests(tests) => offered.push(tests.cases),
        }
        schedule
            .observe(trial.index, Observation { tests: printed.clone(), ..Observation::default() });
    }
    seeds.dedup();
    assert_eq!((seeds.len(), offered), (5, vec![printed]));
}

/// The valid tests among so many trials of `Grown` beside `Random`, each with its phase.
fn valid_among(format: &Format, trials: u64, is_valid: fn(&Case) -> bool) -> Vec<(Phase, Case)> {
    let strategies: Vec<Box<dyn Strategy>> =
        vec![Box::new(Random::new(format, 1)), Box::new(Grown::new(format, &[], 1))];
    let mut schedule = Schedule::new(Plan::in_turns(format, Oracles::NONE), strategies);
    let mut valid = Vec::new();
    while let Step::Job(trial) = schedule.next()
        && let Candidate::Tests(mut tests) = trial.candidate
        && trial.index < trials
    {
        tests.cases.retain(is_valid);
        valid.extend(tests.cases.iter().map(|case| (trial.phase, case.clone())));
        let rejected = u64::from(tests.cases.is_empty());
        let observation = Observation { tests: tests.cases, rejected, ..Observation::default() };
        schedule.observe(trial.index, observation);
    }
    valid
}

#[test]
fn grown_tests_reach_hundreds_of_rows_where_only_what_is_in_a_set_may_leave_it() {
    let format = format("q\no = repeat q:\n| 1 x\n| 2 x", &["1 <= q <= 1000", "1 <= x <= 10^9"]);
    let is_valid = |case: &Case| {
        let mut set = std::collections::HashSet::new();
        let mut rows =
            (0..numbers(case).len()).map(|row| (numbers(case)[row], column(case, 2)[row]));
        rows.all(|(kind, x)| if kind == 0 { set.insert(x) } else { set.remove(&x) })
    };
    let valid = valid_among(&format, 4000, is_valid);
    let most_removals = |phase| {
        let own = valid.iter().filter(|(own, case)| *own == phase && numbers(case).len() >= 200);
        own.map(|(_, case)| numbers(case).iter().sum::<i64>()).max().unwrap_or(0)
    };
    assert_eq!(most_removals(Phase::Random), 0);
    assert!(most_removals(Phase::Grown) >= 20, "{}", most_removals(Phase::Grown));
}

#[test]
fn nothing_is_grown_while_every_fresh_test_is_valid() {
    assert!(valid_among(&list(), 200, |_| true).iter().all(|(phase, _)| *phase == Phase::Random));
}

#[test]
fn overflow_enlarges_the_pattern_with_the_greatest_answer_first() {
    let format = format("n\na[n]", &["1 <= n <= 10^6", "1 <= a <= n"]);
    let rises = |case: &Case| numbers(case).windows(2).filter(|it| it[0] < it[1]).count() as u64;
    let mut overflow = Overflow::new(&format, &Clues::default(), 1);
    // It waits until others have had their turns.
    let tests = alone(&format, Random::new(&format, 1), 200);
    overflow.observe(&Observation { tests, ..Observation::default() });
    // In turns, every file would count as a step that is too slow to go on from.
    let given = take_at(Pace::Estimate, &format, vec![Box::new(overflow)], 200, rises);
    let lengths: Vec<usize> = given.iter().map(|(_, case)| numbers(case).len()).collect();
    let large = lengths.iter().position(|length| *length > 100_000);
    let (_, first) = &given[large.unwrap_or_else(|| panic!("none is large: {lengths:?}"))];
    assert!(given.len() < 200, "it never ended");
    // Random numbers rise at every other place.
    assert!(rises(first) > numbers(first).len() as u64 * 6 / 10);
}
