//! Answers the parent's questions, one case at a time.

use std::cell::RefCell;

use starlark::environment::Module;
use starlark::values::{Heap, Value};

use super::fault::{Fault, Kind};
use super::game::{ScriptGame, describe};
use super::interpreter::Interpreter;
use super::judging::{self, Stage};
use super::library::{self, Host, Query, Searcher};
use super::script::{Hook, Script};
use super::state::State;
use super::{answer, meter};
use crate::format::Case;
use crate::game::{Budget, Choices, Move, Outcome, Search, SearchError};
use crate::problem::rules::wire::{Question, Reply};
use crate::problem::{Attempt, Explanation, Measure, OracleError, Winners, attempt, explain};

/// The search, shared between the session and the rules that it calls.
struct Solver<'g, 'v, 'a> {
    game: &'g ScriptGame<'v, 'a>,
    search: RefCell<Search<&'g ScriptGame<'v, 'a>>>,
}

impl<'g, 'v: 'a, 'a> Solver<'g, 'v, 'a> {
    fn find<T>(
        &self,
        question: impl FnOnce(&mut Search<&'g ScriptGame<'v, 'a>>) -> Result<T, SearchError>,
    ) -> Result<T, Fault> {
        question(&mut self.search.borrow_mut()).map_err(|error| match error {
            SearchError::OverBudget(excess) => excess.into(),
            error => self.game.fault_or(error),
        })
    }
}

impl<'v: 'a, 'a> Searcher for Solver<'_, 'v, 'a> {
    fn ask<'h>(&self, query: Query, state: &State, heap: Heap<'h>) -> Result<Value<'h>, Fault> {
        self.find(|search| {
            Ok(match query {
                Query::Outcome => heap.alloc(search.outcome(state)?.to_string()),
                Query::Length => search.length(state)?.map_or(Value::new_none(), |n| heap.alloc(n)),
                Query::Grundy => heap.alloc(search.grundy(state)?),
                Query::Score => heap.alloc(search.score(state)?),
            })
        })
    }

    fn value(&self, state: &State) -> Result<i64, Fault> {
        self.find(|search| match search.is_scored() {
            true => search.score(state),
            false => Ok(match search.outcome(state)? {
                Outcome::Win => 1,
                Outcome::Draw => 0,
                Outcome::Lose => -1,
            }),
        })
    }

    fn moves(&self, state: &State) -> Result<Vec<Move<State>>, Fault> {
        match self.find(|search| search.choices(state))? {
            Choices::Moves(moves) => Ok(moves),
            Choices::Parts(_) | Choices::NoMove | Choices::Ended => Ok(Vec::new()),
        }
    }

    fn show(&self, state: &State) -> Result<String, Fault> {
        self.game.show(state)
    }
}

/// The rules, ready to be run on cases.
pub trait Service {
    fn reply(&mut self, question: Question, case: &Case, budget: Budget) -> Reply;

    /// Runs `check` or `interact` on `stage`, and gives that back.
    fn perform(&mut self, hook: &Hook, stage: Stage, budget: Budget) -> (Stage, Result<(), Fault>);

    /// The first position of a game, for a hook that is about to play it.
    fn first_position(&mut self, case: &Case, budget: Budget) -> Result<State, Fault>;

    fn searcher(&self) -> &dyn Searcher;
}

pub fn with_session<T>(script: &Script, serve: impl FnOnce(&mut dyn Service) -> T) -> T {
    Module::with_temp_heap(|for_positions| {
        Module::with_temp_heap(|for_cases| {
            let game = &ScriptGame::new(script, &for_positions);
            let solver = &Solver { game, search: RefCell::new(Search::new(game)) };
            let host = &Host { searcher: solver, script, stage: RefCell::default() };
            let mut interpreter = Interpreter::new(&for_cases, script.program);
            interpreter.connect(host);
            let winners = Winners::new(&script.program.winners);
            let stage = &host.stage;
            serve(&mut Session { script, solver, interpreter, winners, stage, played: None })
        })
    })
}

struct Session<'s, 'c, 'g, 'v, 'a> {
    script: &'s Script<'s>,
    solver: &'s Solver<'g, 'v, 'a>,
    /// Runs the hooks that take a case.
    interpreter: Interpreter<'c, 's, 's>,
    winners: Winners,
    stage: &'s RefCell<Option<Stage>>,
    /// The case that a hook judged last. Its next game needs the same search.
    played: Option<Case>,
}

impl<'s, 'c: 's, 'v: 'a, 'a> Service for Session<'s, 'c, '_, 'v, 'a> {
    fn perform(&mut self, hook: &Hook, stage: Stage, budget: Budget) -> (Stage, Result<(), Fault>) {
        let (case, sources) = (stage.case.clone(), stage.sources());
        self.prepare_to_judge(&case, budget);
        self.stage.replace(Some(stage));
        let arguments = |heap| judging::arguments(self.script, &case, sources, heap);
        let result = self.interpreter.perform(hook, arguments);
        let stage = self.stage.take().expect("a hook leaves its stage in place");
        (stage, result.map_err(|fault| fault.during(|| format!("in `{}`", hook.name))))
    }

    fn first_position(&mut self, case: &Case, budget: Budget) -> Result<State, Fault> {
        self.prepare_to_judge(case, budget);
        self.start(case)
    }

    fn searcher(&self) -> &dyn Searcher {
        self.solver
    }

    fn reply(&mut self, question: Question, case: &Case, budget: Budget) -> Reply {
        self.played = None;
        self.prepare(question, case, budget);
        let value = match question {
            Question::Measure(measure) => self.measure(measure, case, budget),
            Question::Explain => self.explain(case, budget).map(|explanation| {
                serde_json::to_string(&explanation).expect("an explanation is plain data")
            }),
            Question::Valid => self.valid(case).map(|valid| valid.to_string()),
        };
        let asked_for_a_value =
            matches!(question, Question::Measure(Measure::Grundy | Measure::Score));
        let value = match value {
            Ok(value) => Ok(value),
            Err(fault) => match fault.kind() {
                // One case of unknown validity fails the whole batch, so spare the others.
                Kind::OverBudget if matches!(question, Question::Valid) => {
                    return Reply::Failed(OracleError::OverBudget(format!("{fault}, in `valid`")));
                }
                Kind::OverBudget => Err(fault.to_string()),
                Kind::Unsupported if asked_for_a_value || !self.script.summary().is_game => {
                    return Reply::Failed(OracleError::Unsupported(fault.to_string()));
                }
                _ => {
                    let moves = self.script.moves.as_ref().and_then(|hook| hook.span.clone());
                    let message = fault.at(moves).render(self.script.program);
                    // The parent knows which case it was.
                    return Reply::Failed(OracleError::Broken { message, case: 0 });
                }
            },
        };
        Reply::Done(Attempt { value, work: meter::work() })
    }
}

impl<'s, 'c: 's, 'v: 'a, 'a> Session<'s, 'c, '_, 'v, 'a> {
    fn prepare_to_judge(&mut self, case: &Case, budget: Budget) {
        self.solver.search.borrow_mut().set_budget(budget);
        if self.script.moves.is_some() && self.played.as_ref() != Some(case) {
            self.prepare(Question::Explain, case, budget);
            self.played = Some(case.clone());
        }
    }

    fn prepare(&self, question: Question, case: &Case, budget: Budget) {
        let mut search = self.solver.search.borrow_mut();
        search.set_budget(budget);
        if !self.script.carries_over() {
            search.clear();
        }
        let hooks_see_it = !self.script.carries_over() || matches!(question, Question::Explain);
        self.solver.game.begin(hooks_see_it.then(|| self.script.frozen_case(case)));
    }

    fn call<T: 'static>(
        &mut self,
        hook: &Hook,
        case: &Case,
        read: impl FnOnce(Value) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let case = |heap| self.script.case(case, heap);
        let result = self.interpreter.call(hook, case, None, |value, _| read(value));
        result.map_err(|fault| fault.during(|| format!("in `{}`", hook.name)))
    }

    fn start(&mut self, case: &Case) -> Result<State, Fault> {
        let (Some(start), Some(_)) = (&self.script.start, &self.script.moves) else {
            return Err(Fault::unsupported(
                "the rules are no game: that takes `start` and `moves`",
            ));
        };
        self.call(start, case, |value| library::position(value, &mut Vec::new()))
    }

    fn measure(&mut self, measure: Measure, case: &Case, budget: Budget) -> Result<String, Fault> {
        let remembered = self.solver.search.borrow().positions();
        let value = self.measure_once(measure, case, budget);
        // A search whose memo is full clears it and starts again. That false start is not the
        // case's fault, so it must not use up the case's budget.
        if meter::is_spent() && self.solver.search.borrow().positions() < remembered {
            meter::reset(budget);
            return self.measure_once(measure, case, budget);
        }
        value
    }

    fn measure_once(
        &mut self,
        measure: Measure,
        case: &Case,
        budget: Budget,
    ) -> Result<String, Fault> {
        if let (Measure::Answer, Some(hook)) = (measure, &self.script.answer) {
            return self.call(hook, case, answer::render);
        }
        let state = &self.start(case)?;
        let search = &mut self.solver.search.borrow_mut();
        match attempt(search, state, measure, budget, &self.winners, 0) {
            Ok(attempt) => attempt.value.map_err(|excess| Fault::new(Kind::OverBudget, excess)),
            Err(error) => Err(self.solver.game.fault_or(error)),
        }
    }

    fn valid(&mut self, case: &Case) -> Result<bool, Fault> {
        let Some(hook) = &self.script.valid else { return Ok(true) };
        self.call(hook, case, |value| {
            value.unpack_bool().ok_or_else(|| {
                let what = format!("`valid` returned {}", describe(value));
                Fault::mistake(what, "`return` `True` or `False` on every path")
            })
        })
    }

    fn explain(&mut self, case: &Case, budget: Budget) -> Result<Explanation, Fault> {
        let (start, game) = (&self.start(case)?, self.solver.game);
        let outcome = self.solver.find(|search| search.outcome(start))?;
        let mut bare = Explanation::new(outcome, game.show(start)?, &self.winners);

        // The search shares its budget of moves among the details, but cannot see our steps.
        meter::reset(Budget { moves: budget.moves.saturating_mul(2), ..budget });
        let unshown = RefCell::new(None);
        let show = |state: &State| {
            game.show(state).map_err(|fault| unshown.replace(Some(fault))).unwrap_or_default()
        };
        let full = self.solver.find(|search| explain(search, start, budget, &self.winners, &show));
        match unshown.take().map_or(full, Err) {
            Err(fault) if fault.kind() == Kind::OverBudget => {
                bare.notes.push(format!("The rest is {fault}."));
                Ok(bare)
            }
            result => result,
        }
    }
}
