//! The judge's side of an interactive problem: a program, or `interact` in the rules.

use std::borrow::Cow;
use std::time::Instant;

use super::evaluator::{Rejection, or_cold};
use super::series::Record;
use super::{Error, Execution, Input, Jury, Role, Round};
use crate::problem::{Hooks, Match, Player};
use crate::program::{
    Interactor, Limits, Live, Played, Program, ProgramError, Request, Run, Runner, Secrets,
    Speaker, Start,
};

pub enum Opponent {
    Program(Interactor),
    Rules(Hooks),
}

/// What a game adds to a run of the subject.
#[derive(Debug, Clone, Default)]
pub struct Game {
    /// `None` too where the run has a fault, which came first.
    pub rejection: Option<Rejection>,
    pub transcript: Vec<u8>,
    pub record: Record,
    /// The file that an interactor wrote for the checker.
    pub for_checker: Vec<u8>,
}

/// A subject that `interact` talks to. An error ends the talk, and is kept for afterwards.
struct Subject<'r> {
    live: Live<'r>,
    error: Option<ProgramError>,
}

impl Player for Subject<'_> {
    fn exchange(&mut self, told: &[u8], is_last: bool) -> Vec<u8> {
        let mut exchange = || {
            self.live.send(told)?;
            if is_last {
                self.live.end_input()?;
            }
            self.live.listen()
        };
        exchange().map_err(|error| self.error = Some(error)).unwrap_or_default()
    }
}

impl Jury<'_> {
    /// Plays one game against `program`, which `runner` starts.
    pub(super) fn play(
        &mut self,
        opponent: &Opponent,
        (runner, program): (&mut Runner, &Program),
        round: Round,
        start: Start,
        limits: Limits,
    ) -> Result<Execution, Error> {
        let (mut run, game) = match opponent {
            Opponent::Program(interactor) => {
                let answer = round.expected.and_then(|it| it.output()).unwrap_or_default();
                let request = Request { input: round.input.text(), seed: None, limits, start };
                let played = self.host(interactor, (runner, program), request, answer);
                let Played { mut run, rejection, transcript } = played?;
                let game = Game {
                    rejection: rejection.map(|it| Rejection::by_program("interactor", &it)),
                    transcript,
                    record: Record { is_judged: true, ..Record::default() },
                    for_checker: std::mem::take(&mut run.stdout),
                };
                (run, game)
            }
            Opponent::Rules(hooks) => or_cold(start, |start| {
                self.interact(hooks, runner.start_live(program, &[], limits, start)?, round)
            })??,
        };
        run.stdout = Speaker::Subject.part_in(&game.transcript);
        Ok(Execution { game: Some(game), ..Execution::of_run(run) })
    }

    /// The interactor is started as quickly as the program is, so that a plain start is one of both.
    pub(super) fn host(
        &mut self,
        interactor: &Interactor,
        (runner, program): (&mut Runner, &Program),
        Request { input, limits, start, .. }: Request,
        answer: &[u8],
    ) -> Result<Played, Error> {
        let started = Instant::now();
        let played = or_cold(start, |start| {
            let subject = runner.start_live(program, &[], limits, start)?;
            interactor.play(&mut self.runner, Secrets { input, answer }, subject, start)
        });
        self.usage.record(Role::Interactor, started);
        played.map_err(|error| Error::from(error).on_input(input))
    }

    /// The outer error is the subject's start's, and the inner one the rules'.
    fn interact(
        &mut self,
        hooks: &Hooks,
        live: Live,
        Round { input, expected, replies }: Round,
    ) -> Result<Result<(Run, Game), Error>, ProgramError> {
        let is_within_reach = self.setup.is_within_search(expected);
        let budget = self.setup.hook_budget(hooks, input, expected);
        let (cases, replies) = (input.cases[..].into(), Cow::Borrowed(replies));
        let mut subject = Subject { live, error: None };
        let game = Match { cases, replies, is_within_reach, budget };
        let judgement = self.started(&hooks.start).interact(game, &mut subject);
        if let Some(error) = subject.error {
            return Err(error);
        }
        let has_ended = subject.live.has_ended();
        let mut run = subject.live.finish()?;
        let judgement = match judgement {
            Ok(judgement) => judgement,
            Err(error) => return Ok(Err(self.oracle_error(error, &input.cases))),
        };
        // What the subject does after the words that lose the game is of no account.
        let objection = judgement.objection.filter(|it| !it.is_at_end || run.fault.is_none());
        if objection.is_some() || !judgement.is_judged && !has_ended {
            run.fault = None;
        }
        let is_judged = judgement.is_judged;
        let game = Game {
            rejection: objection.map(Rejection::by_hook),
            transcript: judgement.transcript,
            record: Record { is_judged, choices: judgement.choices, messages: judgement.messages },
            for_checker: Vec::new(),
        };
        Ok(Ok((run, game)))
    }

    /// A run of a program that is not on trial. Its output is what the interactor wrote of it.
    pub(super) fn play_for_answer(
        &mut self,
        interactor: &Interactor,
        program: &Program,
        request: Request,
        input: &Input,
    ) -> Result<Run, Error> {
        let mut runner = self.second_runner.take().unwrap_or_default();
        runner.set_deadline(self.deadline);
        let played = self.host(interactor, (&mut runner, program), request, b"");
        self.second_runner = Some(runner);
        match played? {
            Played { run, rejection: None, .. } => Ok(run),
            Played { rejection: Some(message), .. } => {
                let (judge, name) = (interactor.program.name(), program.name());
                let what =
                    format!("the interactor {judge} rejects {name}, so one of them is broken");
                Err(Error::CannotJudge(format!("{what}\n{message}")).on_input(input.text()))
            }
        }
    }
}
