//! A JVM that is reused gives what a new one does.

use counterplay::internal::program::Verdict::{MLE, RE, TLE};

use crate::*;

fn reused(runner: &mut Runner, program: &Program, input: &str, limits: Limits) -> Run {
    runner.run(program, &request(input, limits, Start::Reuse)).unwrap()
}

#[test]
fn a_reused_jvm_gives_each_run_clean_fields_streams_and_settings() {
    let (mut runner, program) = (runner(), program("Reused.java é"));
    for (input, expected) in [
        ("fresh", "0 null 0.5 [é]"),
        ("exit 0", "first"),
        ("unflushed", ""),
        ("thread", "late"),
        ("descriptor one", "one"),
        ("descriptor two", "two"),
    ]
    .repeat(2)
    {
        let run = reused(&mut runner, &program, input, ROOMY);
        assert_eq!((text(&run), &run.fault, run.start), (expected, &None, Start::Reuse), "{input}");
    }
}

#[test]
fn a_reused_jvm_gives_each_failure_its_verdict_and_goes_on() {
    let (mut runner, program) = (runner(), program("Reused.java"));
    let brief = Limits { time: 3 * BRIEF.time, ..SMALL };
    for (input, limits, verdict, reason) in [
        ("exit 3", SMALL, RE, "exit status 3"),
        ("throw", SMALL, RE, "exit status 1"),
        ("loop", brief, TLE, "CPU time"),
        ("sleep", brief, TLE, "slept"),
        ("hog", SMALL, MLE, "64 MB"),
    ] {
        let fault = reused(&mut runner, &program, input, limits).fault.expect(input);
        assert!(fault.verdict == verdict && fault.reason.contains(reason), "{input}: {fault:?}");
        let next = reused(&mut runner, &program, "exit 0", SMALL);
        assert_eq!((text(&next), next.start), ("first", Start::Reuse), "after {input}");
    }
}

#[test]
fn one_array_may_take_most_of_the_memory_limit() {
    let source = "class A { public static void main(String[] a) { \
                  System.out.print(new byte[215 << 20].length >> 20); } }";
    prints(&Project::new(&[("A.java", source)]).build("A.java").unwrap(), "", "215");
}

#[test]
fn what_needs_a_jvm_of_its_own_gets_one() {
    for (input, expected) in [("hook", "hook"), ("daemon", ""), ("exit-in-thread", "")] {
        let (mut runner, program) = (runner(), program("Reused.java"));
        let run = reused(&mut runner, &program, input, ROOMY);
        assert_eq!((text(&run), &run.fault, run.start), (expected, &None, Start::Cold), "{input}");
    }
}

#[test]
fn a_program_whose_reused_run_differs_from_a_plain_one_starts_cold_from_then_on() {
    let source = "class A { public static void main(String[] a) { \
                  System.out.print(A.class.getClassLoader().getName()); } }";
    let project = Project::new(&[("A.java", source)]);
    let (mut runner, program) = (runner(), project.build("A.java").unwrap());
    let starts = [(); 3].map(|()| reused(&mut runner, &program, "", ROOMY).start);
    assert_eq!(starts, [Start::Reuse, Start::Cold, Start::Cold]);
}
