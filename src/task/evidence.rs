//! What a pass is worth: why it is weak evidence, or none at all.

use super::StoppedBy;
use super::catch::Catch;
use crate::finding::Finding;
use crate::judge::{Authority, Error, Setup, section};
use crate::program::Verdict;
use crate::search::{Shard, Tally};
use crate::text::escape_line;
use crate::text::units::{counted, grouped};

/// A search that compared fewer says little.
const FEW_CASES: u64 = 300;
/// A generator's inputs are few if they are no more than this, and one in `FEW_PARTS` of its runs.
const FEW_INPUTS: u64 = 100;
const FEW_PARTS: u64 = 10;
/// It takes this many runs to say that a generator always prints the same.
const LEAST_RUNS: u64 = 5;

#[derive(Debug, Clone)]
pub struct Weakness {
    /// A few words for a headline.
    pub brief: &'static str,
    pub warning: String,
}

impl Weakness {
    pub(super) fn of_unbuilt_shapes(names: &[String]) -> Option<Weakness> {
        let names = names.iter().map(escape_line).collect::<Vec<_>>();
        (!names.is_empty()).then(|| Weakness {
            brief: "a shape could not be built",
            warning: format!(
                "no valid input could be built in these maximum-size shapes: {}; a `generator` \
                 can supply large inputs",
                names.join("; ")
            ),
        })
    }
}

/// Those of a search that did not try every test.
pub(super) fn weaknesses(
    setup: &Setup,
    catch: &Catch,
    unbuilt: &[String],
    stopped_by: Option<StoppedBy>,
) -> Vec<Weakness> {
    let found = [
        repetitive_generator(catch),
        one_answer(setup, &catch.tally),
        Weakness::of_unbuilt_shapes(&[unbuilt, &catch.rejected_shapes].concat()),
        few_cases(setup, catch, stopped_by),
    ];
    found.into_iter().flatten().collect()
}

fn repetitive_generator(&Catch { generated, distinct, .. }: &Catch) -> Option<Weakness> {
    let are_few = distinct == 1 || (distinct * FEW_PARTS <= generated && distinct <= FEW_INPUTS);
    (generated >= LEAST_RUNS && are_few).then(|| Weakness {
        brief: "few inputs were distinct",
        warning: format!(
            "the generator gave only {} in {} runs; does it use its seed, the last argument or \
             {{seed}}?",
            counted(distinct, "distinct input"),
            grouped(generated)
        ),
    })
}

fn one_answer(setup: &Setup, tally: &Tally) -> Option<Weakness> {
    let is_one = tally.drawn().compared() > 1 && tally.has_one_drawn_answer();
    let warning = "every expected answer in the search was the same, so a program that always \
                   prints it would pass; add a sample or a generator with another";
    (is_one && setup.evaluator.compares())
        .then(|| Weakness { brief: "every answer was the same", warning: warning.to_owned() })
}

fn few_cases(setup: &Setup, catch: &Catch, stopped_by: Option<StoppedBy>) -> Option<Weakness> {
    let drawn = catch.tally.drawn();
    let were_asked_for = stopped_by == Some(StoppedBy::Cases) && drawn.skipped <= drawn.compared();
    if drawn.compared().max(catch.tally.games) >= FEW_CASES || were_asked_for {
        return None;
    }
    let advice = match (&catch.objection, stopped_by, setup.problem) {
        (Some(objection), ..) if drawn.invalid > drawn.compared() => {
            format!("{} were invalid; of the first, {objection}", grouped(drawn.invalid))
        }
        (_, Some(StoppedBy::Time), Some(_)) => {
            "raise --time, or keep to small inputs with --where".to_owned()
        }
        (_, Some(StoppedBy::Time), None) => {
            "raise --time, or have the generator print smaller inputs".to_owned()
        }
        _ => "no others turned up that could be judged".to_owned(),
    };
    let warning =
        format!("the search compared only {}; {advice}", counted(drawn.compared(), "case"));
    Some(Weakness { brief: "the search hardly ran", warning })
}

/// Those of the run, and then one for each weakness.
pub(super) fn warnings(setup: &Setup, weaknesses: &[Weakness]) -> Vec<String> {
    let mut warnings = setup.take_warnings();
    warnings.extend(weaknesses.iter().map(|weakness| weakness.warning.clone()));
    warnings
}

/// An error if cases were counted as compared, and yet no output could have failed.
pub(super) fn check_evidence(setup: &Setup, tally: &Tally) -> Result<(), Error> {
    setup.evaluator.check_strictness()?;
    let oracle = tally.total().authorities().map(|(by, _)| by).find(|by| *by != Authority::Stored);
    match oracle {
        Some(by) if setup.evaluator.compares() && !tally.has_real_answer => {
            Err(Error::CannotJudge(format!(
                "nothing was really compared: {} printed nothing on every input; a program has to \
                 read standard input and write standard output, not files",
                setup.name_of(by)
            )))
        }
        _ => Ok(()),
    }
}

/// Where the statement accepts many answers, a difference is no finding, and is taken out.
pub(super) fn check_differences(setup: &Setup, findings: &mut Vec<Finding>) -> Result<(), Error> {
    let has_many = setup.doubts().is_some_and(|doubts| doubts.many_answers.is_some());
    let Some(finding) = findings.pop_if(|it| has_many && it.failure.verdict == Verdict::WA) else {
        return Ok(());
    };
    let expected = finding.expected.map(|expected| expected.text).unwrap_or_default();
    Err(Error::CannotJudge(format!(
        "the outputs differ, and both may be right; pass --checker, or --compare tokens if the \
         answer is unique after all\n{}\n{}\n{}",
        section("input", &finding.input),
        section(&setup.name_of(Authority::Reference), &expected),
        section("actual", &finding.failure.actual)
    )))
}

pub(super) fn why_nothing_was_judged(
    setup: &Setup,
    shard: Shard,
    catch: &Catch,
    stopped_by: Option<StoppedBy>,
) -> String {
    let skipped = catch.tally.total().skipped;
    let why = match &catch.objection {
        _ if !setup.has_reference() && setup.trusted.is_none() && !setup.needs_no_answer => {
            "the problem has no `rules`, no `reference` and no `trusted`"
        }
        _ if skipped > 0 && setup.needs_no_answer => {
            "the rules were over their budget on every case; try smaller ones with --where"
        }
        _ if skipped > 0 && setup.problem.is_none() => {
            "the reference was too slow on every input; have the generator print smaller ones"
        }
        _ if skipped > 0 => {
            "every case was over the reference's budget; try smaller ones with --where, or set \
             `trusted`"
        }
        Some(objection) => return format!("no valid input turned up; of the first, {objection}"),
        None if stopped_by == Some(StoppedBy::Time) => {
            "the time ran out before the first one was answered; raise --time"
        }
        None if shard != Shard::WHOLE => "this shard got none; raise --cases",
        None => "no input turned up that is valid and that the reference can afford",
    };
    why.to_owned()
}
