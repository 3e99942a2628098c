//! A rules file after its top level has run: the hooks that it defines.

use std::ops::Range;

use starlark::environment::{FrozenModule, Module};
use starlark::values::list::AllocList;
use starlark::values::structs::AllocStruct;
use starlark::values::tuple::AllocTuple;
use starlark::values::{Heap, OwnedFrozenValue, Value};

use super::fault::Fault;
use super::interpreter::Interpreter;
use super::library;
use crate::format::{Case, Datum, Field};
use crate::game::Outcome;
use crate::problem::rules::wire::{Program, Summary};

pub struct Script<'p> {
    pub program: &'p Program,
    pub start: Option<Hook>,
    pub answer: Option<Hook>,
    pub valid: Option<Hook>,
    pub check: Option<Hook>,
    pub interact: Option<Hook>,
    pub moves: Option<Hook>,
    pub ending: Option<Hook>,
    pub show: Option<Hook>,
    pub no_move: Outcome,
}

pub struct Hook {
    pub name: &'static str,
    pub function: OwnedFrozenValue,
    /// Whether the case follows the position among its arguments.
    pub takes_case: bool,
    /// Its name in the source.
    pub span: Option<Range<usize>>,
}

impl<'p> Script<'p> {
    pub fn compile(program: &'p Program) -> Result<Self, Fault> {
        let module = Module::with_temp_heap(|module| {
            let globals = library::globals(program.translation.uses);
            Interpreter::new(&module, program).run_top_level(&globals)?;
            module.freeze().map_err(|error| Fault::from_starlark(&error.into(), program))
        })?;
        let of_case = |name| Hook::find(&module, program, name, "case");
        let of_state = |name| Hook::find(&module, program, name, "state");
        let no_move = match module.get("NO_MOVE") {
            Ok(value) => library::outcome_of(value.value()).ok_or_else(|| {
                Fault::mistake("`NO_MOVE` is not an outcome", "write `WIN`, `LOSE` or `DRAW`")
                    .at(program.outline.definitions.get("NO_MOVE").cloned())
            })?,
            Err(_) => Outcome::Lose,
        };
        let judging = |name: &'static str, is_hook: bool| {
            let function = module.get(name).ok().filter(|_| is_hook)?;
            let span = program.outline.definitions.get(name).cloned();
            Some(Hook { name, function, takes_case: false, span })
        };
        Ok(Script {
            program,
            start: of_case("start")?,
            answer: of_case("answer")?,
            valid: of_case("valid")?,
            check: judging("check", program.outline.check.is_some()),
            interact: judging("interact", program.outline.has_interact),
            moves: of_state("moves")?,
            ending: of_state("ending")?,
            show: of_state("show")?,
            no_move,
        })
    }

    pub fn summary(&self) -> Summary {
        Summary {
            is_game: self.start.is_some() && self.moves.is_some(),
            has_start: self.start.is_some(),
            has_answer: self.answer.is_some(),
            has_valid: self.valid.is_some(),
            carries_over: self.carries_over(),
        }
    }

    /// Whether what the search learns on one case holds for the next.
    pub fn carries_over(&self) -> bool {
        ![&self.moves, &self.ending].into_iter().flatten().any(|hook| hook.takes_case)
    }

    /// A copy of `case` that the rules may change.
    pub fn case<'v>(&self, case: &Case, heap: Heap<'v>) -> Value<'v> {
        let named = |field: &'p Field| (field.name.as_str(), allocate(&field.of(case), heap));
        heap.alloc(AllocStruct(self.program.fields.iter().map(named)))
    }

    /// A copy of `case` that no call can change behind the back of the next.
    pub fn frozen_case(&self, case: &Case) -> OwnedFrozenValue {
        Module::with_temp_heap(|module| {
            module.set("case", self.case(case, module.heap()));
            module.freeze().ok()?.get("case").ok()
        })
        .expect("lists of numbers and strings freeze")
    }
}

fn allocate<'v>(datum: &Datum, heap: Heap<'v>) -> Value<'v> {
    let part = |part| allocate(part, heap);
    match datum {
        Datum::Int(number) => heap.alloc(*number),
        Datum::Real(number) => heap.alloc(*number),
        Datum::Text(text) => heap.alloc(*text),
        Datum::List(items) => heap.alloc(AllocList(items.iter().map(part))),
        Datum::Tuple(parts) => heap.alloc(AllocTuple(parts.iter().map(part))),
    }
}

impl Hook {
    /// `first` is what the hook's first parameter stands for.
    fn find(
        module: &FrozenModule,
        program: &Program,
        name: &'static str,
        first: &str,
    ) -> Result<Option<Hook>, Fault> {
        let Ok(function) = module.get(name) else { return Ok(None) };
        let span = program.outline.definitions.get(name).cloned();
        let parameters = function.value().parameters_spec();
        let takes = |count| parameters.is_some_and(|spec| spec.can_fill_with_args(count, &[]));
        let named = program.outline.naming_case.iter().any(|hook| hook == name);
        let takes_case = first == "state" && takes(2) && (named || !takes(1));
        if !takes_case && !takes(1) {
            let or_with_case = format!(" or `def {name}(state, case):`");
            let other = if first == "state" { &or_with_case } else { "" };
            let what = match parameters {
                Some(_) => format!("`{name}` has the wrong parameters"),
                None => format!("`{name}` must be a function of your own"),
            };
            return Err(
                Fault::mistake(what, format!("write `def {name}({first}):`{other}")).at(span)
            );
        }
        Ok(Some(Hook { name, function, takes_case, span }))
    }
}
