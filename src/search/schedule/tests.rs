//! The schedule against simulated oracles. No process starts, and no clock is read.

use std::collections::VecDeque;

use super::*;
use crate::format::{Case, Format};
use crate::judge::Cost;
use crate::search::Shard;
use crate::search::strategy::{Climbing, Maximum, Medium, Mutated, Random, Small, Steered};
use crate::search::{Oracles, Reach, fingerprint};

fn list() -> Format {
    Format::new("n\na[n]", &["1 <= n <= 2000", "1 <= a <= 10^9"]).unwrap().0
}

fn length(case: &Case) -> u32 {
    case.values[0].int() as u32
}

fn plan(format: &Format, cases: u64) -> Plan<'_> {
    let oracles = Oracles { reference: Reach::of_rules(), ..Oracles::NONE };
    Plan {
        pace: Pace::Estimate,
        cases: Some(cases),
        every_input_matters: false,
        tests_in_a_file: usize::MAX,
        ..Plan::in_turns(format, oracles)
    }
}

fn schedule(plan: Plan<'_>) -> Schedule<'_> {
    let format = plan.format.unwrap();
    let strategies: Vec<Box<dyn Strategy>> = vec![
        Box::new(Small::new(format)),
        Box::new(Random::new(format, 1)),
        Box::new(Mutated::new(format, Vec::new(), 1)),
        Box::new(Medium::new(format, 1)),
        Box::new(Steered::new(format, 1)),
        Box::new(Maximum::new(format, &[], 1)),
    ];
    Schedule::new(plan, strategies)
}

fn tests_of(trial: &Trial) -> &[Case] {
    match &trial.candidate {
        Candidate::Tests(tests) => &tests.cases,
        Candidate::Script(_) | Candidate::Probe(_) => &[],
    }
}

/// Rules whose time for the first test is given, and whose answer says whether its length is even.
fn rules(time: fn(&Case) -> Duration) -> impl Fn(&Trial) -> Observation {
    move |trial| {
        let tests = tests_of(trial).to_vec();
        let Some(allowance) = trial.allowances.reference else {
            return Observation { tests, ..Observation::default() };
        };
        let finished = time(&tests[0]) <= allowance.each;
        let time = time(&tests[0]).min(allowance.each);
        let answers = tests.iter().map(|test| u64::from(length(test) % 2));
        Observation {
            answers: if finished { answers.collect() } else { Vec::new() },
            reference: Some(Cost { time, finished, hardest: Some((0, time)), start: None }),
            tests,
            ..Observation::default()
        }
    }
}

fn instant(_: &Case) -> Duration {
    Duration::ZERO
}

fn exponential(case: &Case) -> Duration {
    Duration::from_micros(1 << length(case).min(40))
}

/// Runs a schedule to its end, with up to `jobs` trials out at once.
fn simulate(
    schedule: &mut Schedule,
    jobs: usize,
    world: impl Fn(&Trial) -> Observation,
) -> Vec<(Trial, Observation)> {
    let (mut out, mut done) = (VecDeque::new(), Vec::new());
    loop {
        match if out.len() < jobs { schedule.next() } else { Step::Wait } {
            Step::Job(trial) => out.push_back(trial),
            Step::Wait => {
                let trial = out.pop_front().expect("it waits only for a trial that is out");
                let observation = world(&trial);
                schedule.observe(trial.index, observation.clone());
                done.push((trial, observation));
            }
            Step::Done => return done,
        }
    }
}

fn trials(done: Vec<(Trial, Observation)>) -> Vec<Trial> {
    done.into_iter().map(|(trial, _)| trial).collect()
}

#[test]
fn the_trials_do_not_depend_on_how_many_are_out_at_once() {
    let format = list();
    let run = |jobs| trials(simulate(&mut schedule(plan(&format, 1500)), jobs, rules(exponential)));
    let alone = run(1);
    assert_eq!(alone.len(), 1500);
    assert!(alone == run(3) && alone == run(64));
}

#[test]
fn the_least_tests_come_first_and_then_every_strategy_has_turns() {
    let format = list();
    let trials = trials(simulate(&mut schedule(plan(&format, 1500)), 1, rules(instant)));
    assert!(trials[..48].iter().all(|trial| trial.phase == Phase::Small));
    assert_eq!(format.render(tests_of(&trials[0])), "1\n1\n");
    for phase in [Phase::Random, Phase::Mutated, Phase::Medium, Phase::Steered, Phase::Maximum] {
        assert!(trials.iter().any(|trial| trial.phase == phase), "{phase:?}");
    }
}

#[test]
fn a_quick_oracle_is_asked_at_every_size() {
    let format = list();
    let done = simulate(&mut schedule(plan(&format, 1500)), 1, rules(instant));
    assert!(done.iter().all(|(_, seen)| !seen.answers.is_empty()));
    assert!(done.iter().any(|(_, seen)| length(&seen.tests[0]) == 2000));
}

#[test]
fn a_slow_oracle_marks_its_own_reach_and_is_seldom_asked_beyond_it() {
    let format = list();
    let done = simulate(&mut schedule(plan(&format, 4000)), 1, rules(exponential));
    let misses = done.iter().filter(|(_, seen)| seen.reference.is_some_and(|it| !it.finished));
    let judged = || done.iter().filter(|(_, seen)| !seen.answers.is_empty());
    assert!(misses.count() < 20 && judged().count() > 3500);
    assert!(judged().any(|(_, seen)| length(&seen.tests[0]) >= 12));
}

#[test]
fn invalid_tests_do_not_count_and_a_run_of_nothing_else_ends() {
    let format = list();
    let rejecting = |is_valid: fn(&Case) -> bool| {
        move |trial: &Trial| match is_valid(&tests_of(trial)[0]) {
            true => rules(instant)(trial),
            false => Observation { rejected: 1, ..Observation::default() },
        }
    };
    let done = simulate(
        &mut schedule(plan(&format, 300)),
        4,
        rejecting(|test| length(test).is_multiple_of(3)),
    );
    assert_eq!(done.iter().filter(|(_, seen)| seen.rejected == 0).count(), 300);
    let done = simulate(&mut schedule(plan(&format, 300)), 4, rejecting(|_| false));
    assert!((2000..3000).contains(&done.len()));
}

#[test]
fn after_a_tle_only_shorter_inputs_are_given() {
    let format = list();
    let mut schedule = schedule(plan(&format, 500));
    schedule.lower_ceiling(20);
    let trials = trials(simulate(&mut schedule, 1, rules(instant)));
    assert_eq!(trials.len(), 500);
    assert!(trials.iter().all(|trial| format.render(tests_of(trial)).len() < 20));
}

#[test]
fn shards_take_disjoint_parts_of_one_run_and_skip_most_of_each_others_inputs() {
    let format = list();
    let (mut own, mut answered) = (Vec::new(), 0);
    for part in 1..=3 {
        let plan = Plan { shard: Shard { part, of: 3 }, ..plan(&format, 3000) };
        let trials = trials(simulate(&mut schedule(plan), 2, rules(exponential)));
        answered += trials.len();
        own.extend(trials.iter().filter(|it| it.is_own).map(|it| fingerprint(tests_of(it))));
    }
    let count = own.len();
    own.sort_unstable();
    own.dedup();
    assert_eq!((count, own.len()), (3000, 3000));
    assert!(answered < 2 * count, "{answered}");
}

#[test]
fn a_run_ends_once_every_test_has_been_given() {
    let format = Format::new("n", &["1 <= n <= 90"]).unwrap().0;
    let mut schedule = schedule(plan(&format, u64::MAX));
    assert_eq!(simulate(&mut schedule, 2, rules(instant)).len(), 90);
    assert!(schedule.has_tried_all() && !schedule.has_given_all_cases());
}

#[test]
fn large_inputs_come_early_where_they_are_cheap_and_late_where_they_are_not() {
    let format = Format::new("n\na[n]", &["1 <= n <= 20000", "1 <= a <= 10^9"]).unwrap().0;
    let first_large = |has_interpreter| {
        let plan = Plan { has_interpreter, ..plan(&format, 1600) };
        let trials = trials(simulate(&mut schedule(plan), 1, rules(instant)));
        trials.iter().position(|trial| trial.phase == Phase::Maximum).unwrap()
    };
    assert!(4 * first_large(false) < first_large(true));
}

#[test]
fn by_the_clock_each_strategy_gets_its_share_whatever_its_inputs_cost() {
    let format = list();
    let plan = Plan { pace: Pace::Clock, ..plan(&format, 3000) };
    // Far longer than it really takes to draw them, so that the real clock plays no part.
    let seconds = |phase| if phase == Phase::Medium { 100 } else { 1 };
    let world = |trial: &Trial| Observation {
        time: Some(Duration::from_secs(seconds(trial.phase))),
        ..rules(instant)(trial)
    };
    let trials = trials(simulate(&mut schedule(plan), 1, world));
    let spent =
        |phase| trials.iter().filter(|it| it.phase == phase).count() as u64 * seconds(phase);
    let ratio = spent(Phase::Medium) as f64 / spent(Phase::Random) as f64;
    assert!((0.4..0.8).contains(&ratio), "{ratio}");
}

#[test]
fn a_table_is_built_up_to_the_bound_in_a_few_doublings() {
    let format = Format::new("n", &["1 <= n <= 10^6"]).unwrap().0;
    let strategies: Vec<Box<dyn Strategy>> =
        vec![Box::new(Small::new(&format)), Box::new(Climbing::new(&format, 1))];
    let mut schedule =
        Schedule::new(Plan { builds_a_table: true, ..plan(&format, 300) }, strategies);
    let known = std::cell::Cell::new(0);
    let world = |trial: &Trial| {
        let top = length(&tests_of(trial)[0]);
        let time =
            Duration::from_micros(6) * top.saturating_sub(known.replace(top.max(known.get())));
        assert!(time <= trial.allowances.reference.unwrap().each);
        let cost = Cost { time, finished: true, hardest: Some((0, time)), start: None };
        Observation { reference: Some(cost), ..rules(instant)(trial) }
    };
    let climbs =
        simulate(&mut schedule, 1, world).into_iter().filter(|(it, _)| it.phase == Phase::Medium);
    assert!(climbs.count() <= 20 && known.get() == 1_000_000);
}
