//! The oracle of a rules file: it passes questions to a worker, and replaces one that dies.

use std::slice;
use std::time::Instant;

use super::Rules;
use super::process::{Death, Worker, reason_to_stop};
use super::wire::{Order, Question, Reply, Request, Turn};
use crate::format::Case;
use crate::game::Budget;
use crate::problem::{
    Attempt, Explanation, Inspection, Judgement, Match, Measure, Oracle, OracleError, Player,
};

pub struct RulesOracle {
    rules: Rules,
    worker: Option<Worker>,
    /// Whether these rules have killed a worker, so that the next one had better not hold replies.
    deadly: bool,
    deadline: Option<Instant>,
}

impl RulesOracle {
    pub fn new(rules: Rules) -> Self {
        RulesOracle { rules, worker: None, deadly: false, deadline: None }
    }

    fn ask(
        &mut self,
        question: Question,
        cases: &[Case],
        budget: Budget,
    ) -> Result<Vec<Attempt>, OracleError> {
        let mut attempts = Vec::with_capacity(cases.len());
        while attempts.len() < cases.len() {
            let rest = &cases[attempts.len()..];
            let unbuffered = self.deadly || rest.len() == 1;
            let request = Request { question, budget, unbuffered, cases: rest.into() };
            let Some(death) = self.exchange(&request, &mut attempts)? else { break };
            let value = Err(format!("over budget: {}", death.describe()));
            let lost = Attempt { value, work: budget.moves };
            match death {
                Death::Deadline => return Err(OracleError::OutOfTime),
                Death::Interrupted => attempts.resize(cases.len(), lost),
                // A worker that runs out of time sends what it holds before it goes.
                Death::Time if attempts.len() < cases.len() => attempts.push(lost),
                _ if !unbuffered => {}
                Death::Other(message) => {
                    return Err(OracleError::Broken { message, case: attempts.len() });
                }
                _ => attempts.push(lost),
            }
            self.deadly = true;
        }
        Ok(attempts)
    }

    /// The worker that has been given the order.
    fn give(&mut self, order: &Order) -> Result<Worker, Death> {
        if let Some(reason) = reason_to_stop(self.deadline) {
            return Err(reason);
        }
        let worker = self.worker.take().map_or_else(|| self.rules.fresh_worker(self.deadline), Ok);
        let mut worker = worker.map_err(|error| {
            reason_to_stop(self.deadline).unwrap_or_else(|| Death::Unstarted(error.to_string()))
        })?;
        worker.set_deadline(self.deadline);
        match worker.send(order) {
            Ok(()) => Ok(worker),
            Err(_) => Err(worker.end()),
        }
    }

    fn judge(
        &mut self,
        order: &Order,
        mut player: Option<&mut dyn Player>,
    ) -> Result<Judgement, OracleError> {
        let death = match self.give(order) {
            Err(death) => death,
            Ok(mut worker) => loop {
                match (worker.receive(), &mut player) {
                    (Ok(Turn::Over(judgement)), _) => {
                        self.worker = Some(worker);
                        return judgement;
                    }
                    (Ok(Turn::Listening { told, is_last }), Some(player)) => {
                        if worker.send(&player.exchange(&told, is_last)).is_err() {
                            break worker.end();
                        }
                    }
                    _ => break worker.end(),
                }
            },
        };
        match death {
            Death::Deadline | Death::Interrupted => Err(OracleError::OutOfTime),
            Death::Other(message) | Death::Unstarted(message) => {
                Err(OracleError::Broken { message, case: usize::MAX })
            }
            _ => Ok(Judgement::default()),
        }
    }

    /// Adds to `attempts` until the request is answered or the worker dies.
    fn exchange(
        &mut self,
        request: &Request,
        attempts: &mut Vec<Attempt>,
    ) -> Result<Option<Death>, OracleError> {
        let broken = |message, case| OracleError::Broken { message, case };
        let mut worker = match self.give(&Order::Ask(request.clone())) {
            Ok(worker) => worker,
            Err(Death::Unstarted(message)) => return Err(broken(message, attempts.len())),
            Err(death) => return Ok(Some(death)),
        };
        for _ in request.cases.iter() {
            match worker.receive() {
                Ok(Reply::Done(attempt)) => attempts.push(attempt),
                Ok(Reply::Failed(error)) => {
                    self.worker = Some(worker);
                    return Err(match error {
                        OracleError::Broken { message, .. } => broken(message, attempts.len()),
                        other => other,
                    });
                }
                Err(_) => return Ok(Some(worker.end())),
            }
        }
        self.worker = Some(worker);
        Ok(None)
    }
}

impl Oracle for RulesOracle {
    fn evaluate(
        &mut self,
        cases: &[Case],
        measure: Measure,
        budget: Budget,
    ) -> Result<Vec<Attempt>, OracleError> {
        self.ask(Question::Measure(measure), cases, budget)
    }

    fn explain(&mut self, case: &Case, budget: Budget) -> Result<Explanation, OracleError> {
        let attempt = self.ask(Question::Explain, slice::from_ref(case), budget)?.remove(0);
        serde_json::from_str(&attempt.value.map_err(OracleError::OverBudget)?)
            .map_err(|error| OracleError::Broken { message: error.to_string(), case: 0 })
    }

    fn valid(&mut self, cases: &[Case]) -> Result<Vec<bool>, OracleError> {
        if !self.rules.has_valid() {
            return Ok(vec![true; cases.len()]);
        }
        let verdict = |attempt: Attempt| match attempt.value {
            Ok(word) => Ok(word == "true"),
            Err(excess) => Err(OracleError::OverBudget(format!("{excess}, in `valid`"))),
        };
        self.ask(Question::Valid, cases, Budget::default())?.into_iter().map(verdict).collect()
    }

    fn check(&mut self, inspection: Inspection) -> Result<Judgement, OracleError> {
        self.judge(&Order::Check(inspection), None)
    }

    fn interact(&mut self, game: Match, player: &mut dyn Player) -> Result<Judgement, OracleError> {
        self.judge(&Order::Interact(game), Some(player))
    }

    fn set_deadline(&mut self, deadline: Option<Instant>) {
        self.deadline = deadline;
    }
}
