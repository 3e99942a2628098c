//! Running `check` and `interact` on each test of a file.

mod chooser;
mod follower;
mod functions;
mod position;
mod rehearsal;
mod review;
mod stage;
mod tokens;

pub use functions::{arguments, register};
pub use stage::Stage;

use self::chooser::Chooser;
use self::follower::Follower;
use self::tokens::Tokens;
use super::fault::{Fault, Kind};
use super::link::Link;
use super::meter;
use super::script::{Hook, Script};
use super::session::Service;
use crate::format::Case;
use crate::game::Budget;
use crate::problem::{Check, Inspection, Judgement, Match, Objection, OracleError, Then};

pub fn check(
    service: &mut dyn Service,
    script: &Script,
    inspection: Inspection,
    link: &Link,
) -> Result<Judgement, OracleError> {
    let Inspection { cases, output, expected, budget } = inspection;
    let Some(hook) = &script.check else { return Ok(Judgement::default()) };
    let reads_expected = script.program.outline.check == Some(Check::WithExpected);
    let is_split = expected.len() == cases.len();
    let mut answers = expected.into_iter().map(|text| Tokens::of(text.into_owned()));
    let (mut output, mut answer) = (Tokens::of(output.into_owned()), None::<Tokens>);
    for (test, case) in cases.iter().enumerate() {
        let expected = answers.next().or(answer.take()).filter(|_| reads_expected);
        let at_start = expected.clone().filter(|_| !is_split && test + 1 < cases.len());
        let stage = Stage::for_check(case, output, expected);
        let (stage, result) = perform(service, hook, stage, budget, link);
        (output, answer) = (stage.output, stage.expected);
        if let Err(fault) = result {
            return conclude(fault, test, &output, script);
        }
        // The hook may read only the start of an answer, but it reads the whole of an output.
        if let Some(own) = at_start {
            let stage = Stage::for_check(case, own.clone(), Some(own));
            if let (stage, Ok(())) = perform(service, hook, stage, budget, link) {
                answer = Some(stage.output);
            }
        }
    }
    match output.end() {
        Ok(()) => Ok(Judgement { is_judged: true, ..Judgement::default() }),
        Err(fault) => conclude(fault, cases.len().saturating_sub(1), &output, script),
    }
}

pub fn interact(
    service: &mut dyn Service,
    script: &Script,
    game: &Match,
    link: &Link,
) -> Result<Judgement, OracleError> {
    let Some(hook) = &script.interact else { return Ok(Judgement::default()) };
    let (mut player, mut choices) = (Tokens::from_subject(link.clone()), Vec::new());
    if script.program.has_tests {
        player.tell(&game.cases.len().to_string());
    }
    let mut judgement = Judgement { is_judged: true, ..Judgement::default() };
    for (test, case) in game.cases.iter().enumerate() {
        let given = game.replies.given.get(test).cloned().unwrap_or_default();
        let chooser = Chooser::new(given, game.replies.then, test);
        let follows = game.is_within_reach && game.replies.then != Then::First;
        let follower = follows.then(|| follower(service, case, game.budget, link)).flatten();
        player.start_test();
        let stage = Stage::for_interact(case, player, chooser, follower);
        let (mut stage, mut result) = perform(service, hook, stage, game.budget, link);
        let was_rejected = result.as_ref().is_err_and(|fault| fault.kind() == Kind::Rejection);
        if result.is_ok() && test + 1 == game.cases.len() {
            result = stage.output.end();
        }
        if let Err(fault) = result {
            judgement = conclude(fault, test, &stage.output, script)?;
        }
        if let Some(objection) = &mut judgement.objection
            && was_rejected
            && game.is_within_reach
        {
            objection.why = why(service, hook, &stage, game.budget, link);
        }
        player = stage.output;
        choices.extend(stage.chooser.map(|chooser| chooser.made));
        if judgement.objection.is_some() || !judgement.is_judged {
            break;
        }
    }
    let (transcript, messages) = player.into_transcript();
    Ok(Judgement { choices, messages, transcript, ..judgement })
}

fn perform(
    service: &mut dyn Service,
    hook: &Hook,
    stage: Stage,
    budget: Budget,
    link: &Link,
) -> (Stage, Result<(), Fault>) {
    meter::reset(budget);
    link.outbox.expect();
    service.perform(hook, stage, budget)
}

fn follower(
    service: &mut dyn Service,
    case: &Case,
    budget: Budget,
    link: &Link,
) -> Option<Follower> {
    meter::reset(budget);
    link.outbox.expect();
    service.first_position(case, budget).ok().map(Follower::new)
}

/// Plays a lost game again from its record, and follows the moves.
fn why(
    service: &mut dyn Service,
    hook: &Hook,
    lost: &Stage,
    budget: Budget,
    link: &Link,
) -> Option<String> {
    let mut stage = lost.replay(&[])?;
    stage.follower = Some(follower(service, &lost.case, budget, link)?);
    let (stage, _) = perform(service, hook, stage, budget, link);
    review::describe(stage.follower?.likeliest()?, service.searcher()).ok()?
}

fn conclude(
    fault: Fault,
    test: usize,
    output: &Tokens,
    script: &Script,
) -> Result<Judgement, OracleError> {
    match fault.kind() {
        Kind::Rejection => {
            let (reason, offset) = (fault.to_string(), output.last_token_offset());
            let objection =
                Objection { test, reason, offset, is_at_end: output.is_over(), why: None };
            Ok(Judgement { is_judged: true, objection: Some(objection), ..Judgement::default() })
        }
        Kind::OverBudget => Ok(Judgement::default()),
        Kind::Unsupported | Kind::Mistake | Kind::Halt => {
            let message = fault.render(script.program) + &output.last_words();
            Err(OracleError::Broken { message, case: test })
        }
    }
}
