//! The oracle of a rules file: it passes questions to a worker, and replaces one that dies.

use std::slice;
use std::time::Instant;

use super::Rules;
use super::process::{Death, Worker, reason_to_stop};
use super::wire::{Question, Reply, Request};
use crate::format::Case;
use crate::game::Budget;
use crate::problem::{Attempt, Explanation, Measure, Oracle, OracleError};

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

    /// Adds to `attempts` until the request is answered or the worker dies.
    fn exchange(
        &mut self,
        request: &Request,
        attempts: &mut Vec<Attempt>,
    ) -> Result<Option<Death>, OracleError> {
        if let Some(reason) = reason_to_stop(self.deadline) {
            return Ok(Some(reason));
        }
        let broken = |message, case| OracleError::Broken { message, case };
        let worker = self.worker.take().map_or_else(|| self.rules.fresh_worker(self.deadline), Ok);
        let mut worker = match worker {
            Ok(worker) => worker,
            Err(error) => {
                return match reason_to_stop(self.deadline) {
                    Some(reason) => Ok(Some(reason)),
                    None => Err(broken(error.to_string(), attempts.len())),
                };
            }
        };
        worker.set_deadline(self.deadline);
        if worker.send(request).is_err() {
            return Ok(Some(worker.end()));
        }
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

    fn set_deadline(&mut self, deadline: Option<Instant>) {
        self.deadline = deadline;
    }
}
