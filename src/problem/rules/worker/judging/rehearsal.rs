//! Which choices make the best move.
//!
//! An option may be a position, a number of stones, or half of a move. So the hook is run again from
//! its record with some choices, to see which position they lead to.

use starlark::eval::Evaluator;
use starlark::values::Value;

use super::chooser::Chooser;
use super::follower::Moment;
use super::functions::arguments;
use super::position::{Position, Variable};
use super::stage::Stage;
use crate::problem::Choice;
use crate::problem::rules::worker::fault::{Fault, Kind};
use crate::problem::rules::worker::interpreter::call_back;
use crate::problem::rules::worker::library::{self, Host};
use crate::problem::rules::worker::meter;

/// The steps that the rehearsals for one move may take.
const MOST_STEPS: u64 = 200_000;

/// A variable, and what it is to hold after the judge's move.
type Goal = (Variable, Vec<Position>);

pub struct Rehearsal {
    goals: Vec<Goal>,
    /// How many choices the real game has had.
    earlier: usize,
    has_succeeded: bool,
}

impl Rehearsal {
    pub fn see(&mut self, moment: Moment, eval: &Evaluator, chooser: &Chooser) {
        if chooser.made.len() > self.earlier && moment != Moment::Choosing {
            let locals = eval.local_variables();
            self.has_succeeded |= self.goals.iter().any(|(variable, best)| {
                variable.read(&locals, eval.heap()).is_some_and(|now| best.contains(&now))
            });
        }
    }
}

/// Adds the choices of a best move to those that are given, if some move is better than another.
/// `options` are those of the choice at hand, unless they are a range.
pub fn plan_best_move<'v>(host: &Host, options: &[Value<'v>], eval: &mut Evaluator<'v, '_, '_>) {
    let Some(mut stage) = host.stage.take() else { return };
    let goals = goals(&mut stage, host);
    if !goals.is_empty()
        && let Some(best) = search(&stage, goals, options, host, eval)
        && let Some(chooser) = &mut stage.chooser
    {
        chooser.given = [chooser.picked(), best].concat();
    }
    host.stage.replace(Some(stage));
}

fn goals(stage: &mut Stage, host: &Host) -> Vec<Goal> {
    let Some(follower) = &mut stage.follower else { return Vec::new() };
    let mut left = follower.work_left;
    let goals = meter::aside(&mut left, || {
        let goals = follower.judges_turns().filter_map(|path| {
            let best = path.position().best_moves(host.searcher).ok()?;
            (!best.is_empty()).then(|| (path.variable.clone(), best))
        });
        goals.collect()
    });
    follower.work_left = left;
    goals
}

fn search<'v>(
    real: &Stage,
    goals: Vec<Goal>,
    options: &[Value<'v>],
    host: &Host,
    eval: &mut Evaluator<'v, '_, '_>,
) -> Option<Vec<u64>> {
    let is_best = |option: &Value| {
        let position = library::position(*option, &mut Vec::new()).map(|it| Position::of([it]));
        position.is_ok_and(|position| goals.iter().any(|(_, best)| best.contains(&position)))
    };
    if let Some(at) = options.iter().position(is_best)
        && let (_, true) = rehearse(real, &[at as u64], &goals, host, eval)?
    {
        return Some(vec![at as u64]);
    }
    let (last_step, mut next) = (eval.get_total_tick_count() + MOST_STEPS, Vec::new());
    while eval.get_total_tick_count() < last_step {
        match rehearse(real, &next, &goals, host, eval)? {
            (made, true) => return Some(made.iter().map(|choice| choice.picked).collect()),
            (made, false) => next = Choice::following(&made)?,
        }
    }
    None
}

/// The choices that follow the real ones until the subject is to speak, and whether they are best.
fn rehearse<'v>(
    real: &Stage,
    choices: &[u64],
    goals: &[Goal],
    host: &Host,
    eval: &mut Evaluator<'v, '_, '_>,
) -> Option<(Vec<Choice>, bool)> {
    let (mut stage, earlier) = (real.replay(choices)?, real.chooser.as_ref()?.made.len());
    stage.rehearsal = Some(Rehearsal { goals: goals.to_vec(), earlier, has_succeeded: false });
    let arguments = arguments(host.script, &stage.case, stage.sources(), eval.heap());
    let hook = eval.heap().access_owned_frozen_value(&host.script.interact.as_ref()?.function);
    host.stage.replace(Some(stage));
    let end = call_back(hook, &arguments, &[], eval);
    let stage = host.stage.take()?;
    let end = end.err().map(|error| Fault::from_starlark(&error, host.script.program).kind());
    let is_best = match end {
        Some(Kind::Rejection) => true,
        Some(Kind::OverBudget) => return None,
        _ => stage.rehearsal?.has_succeeded,
    };
    Some((stage.chooser?.made.get(earlier..)?.to_vec(), is_best))
}
