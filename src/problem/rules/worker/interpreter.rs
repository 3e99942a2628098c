//! A Starlark evaluator that counts its work and keeps its heap small.
#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::io::{self, Write};
use std::rc::Rc;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use starlark::environment::{Globals, GlobalsBuilder, Module};
use starlark::eval::Evaluator;
use starlark::values::none::NoneType;
use starlark::values::{Heap, OwnedFrozenValue, Value};
use starlark::{PrintHandler, starlark_module};

use super::fault::Fault;
use super::library::Host;
use super::meter;
use super::script::Hook;
use crate::problem::rules::source::parse;
use crate::problem::rules::wire::Program;
use crate::text::{clip, escape};

pub const MOST_CALLS: usize = 10_000;
/// Starlark counts a step for each call and each turn of a loop, and asks whether to go on after
/// every so many, and once more when a call from outside returns.
const STEPS_A_CHECK: u64 = 1000;
/// Slicing, joining and sorting take one step however long they run, but they allocate.
const BYTES_A_UNIT: u64 = 256;
const COLLECT_AT: usize = 1 << 20;
const MOST_PRINTS: usize = 200;

pub struct Interpreter<'v, 'a, 'e> {
    evaluator: Evaluator<'v, 'a, 'e>,
    program: &'a Program,
    tally: Rc<Tally>,
}

/// What the current run has been charged for already.
#[derive(Default)]
struct Tally {
    checks: Cell<u64>,
    steps: Cell<u64>,
    bytes: Cell<u64>,
    /// Why the run was told to stop.
    fault: RefCell<Option<Fault>>,
}

impl Tally {
    /// Charges for what is new, given that the run has taken at least this many steps.
    fn settle(&self, steps: u64, heap: Heap) -> Result<(), Fault> {
        let bytes = filled(heap);
        let new_steps = steps.saturating_sub(self.steps.replace(steps));
        let units = bytes.saturating_sub(self.bytes.get()) / BYTES_A_UNIT;
        self.bytes.set(bytes.min(self.bytes.get() + units * BYTES_A_UNIT));
        meter::charge_steps(new_steps)?;
        meter::charge(units)?;
        meter::check_heap(bytes)
    }

    fn must_stop(&self, heap: Heap) -> bool {
        // The first check may come after a single step, and the last after none.
        let checks = self.checks.replace(self.checks.get() + 1);
        let checks = checks.saturating_sub(CALL_BACKS.load(Ordering::Relaxed));
        checks > 1
            && self
                .settle((checks - 1) * STEPS_A_CHECK, heap)
                .map_err(|fault| self.fault.replace(Some(fault)))
                .is_err()
    }
}

/// How many checks of the current run were the end of a [`call_back`], and stand for no steps.
static CALL_BACKS: AtomicU64 = AtomicU64::new(0);

/// Calls a Starlark function from a built-in one.
pub fn call_back<'v>(
    function: Value<'v>,
    positional: &[Value<'v>],
    named: &[(&str, Value<'v>)],
    evaluator: &mut Evaluator<'v, '_, '_>,
) -> starlark::Result<Value<'v>> {
    let result = evaluator.eval_function(function, positional, named);
    CALL_BACKS.store(CALL_BACKS.load(Ordering::Relaxed) + 1, Ordering::Relaxed);
    result
}

/// Calls one of Starlark's own methods from a built-in function.
pub fn call_method<'v>(
    owner: Value<'v>,
    name: &str,
    positional: &[Value<'v>],
    named: &[(&str, Value<'v>)],
    evaluator: &mut Evaluator<'v, '_, '_>,
) -> starlark::Result<Value<'v>> {
    call_back(owner.get_attr_error(name, evaluator.heap())?, positional, named, evaluator)
}

fn filled(heap: Heap) -> u64 {
    (heap.allocated_bytes() - heap.available_bytes()) as u64
}

impl<'v: 'a, 'a, 'e: 'a> Interpreter<'v, 'a, 'e> {
    pub fn new(module: &'a Module<'v>, program: &'a Program) -> Self {
        let mut evaluator = Evaluator::new(module);
        evaluator.set_max_callstack_size(MOST_CALLS).expect("it is set once, and is not zero");
        evaluator.set_print_handler(&Printer);
        let tally = Rc::new(Tally::default());
        let (watched, heap) = (Rc::clone(&tally), module.heap());
        evaluator.set_check_cancelled(Box::new(move || watched.must_stop(heap)));
        Interpreter { evaluator, program, tally }
    }

    /// Lets the rules use the search.
    pub fn connect(&mut self, host: &'a Host<'e>) {
        self.evaluator.extra = Some(host);
    }

    pub fn run_top_level(&mut self, globals: &Globals) -> Result<(), Fault> {
        let Program { path, translation, .. } = self.program;
        self.run(
            |evaluator| evaluator.eval_module(translation.parse(path)?, globals),
            |_, _| Ok(()),
        )
    }

    /// Calls a hook on `first`, and on `case` if there is one.
    ///
    /// The heap may be emptied afterwards, so both closures must let go of every value that they
    /// make or see. That is why `read` has to give something `'static`.
    pub fn call<T: 'static>(
        &mut self,
        hook: &Hook,
        first: impl FnOnce(Heap<'v>) -> Value<'v>,
        case: Option<&OwnedFrozenValue>,
        read: impl FnOnce(Value<'v>, Heap<'v>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        // SAFETY: the owners are borrowed for the whole call. Afterwards only garbage points at
        // their values, since the hooks' module is frozen and can keep nothing. Registering them
        // with the heap instead would keep every case alive for ever.
        let borrow =
            |owned: &OwnedFrozenValue| unsafe { owned.unchecked_frozen_value() }.to_value();
        let call = |evaluator: &mut Evaluator<'v, 'a, 'e>| {
            let (function, first) = (borrow(&hook.function), first(evaluator.heap()));
            match case {
                Some(case) => evaluator.eval_function(function, &[first, borrow(case)], &[]),
                None => evaluator.eval_function(function, &[first], &[]),
            }
        };
        self.run(call, read).map_err(|fault| fault.at(hook.span.clone()))
    }

    /// Calls a hook for what it does, and not for what it returns.
    pub fn perform(
        &mut self,
        hook: &Hook,
        arguments: impl FnOnce(Heap<'v>) -> Vec<Value<'v>>,
    ) -> Result<(), Fault> {
        let call = |evaluator: &mut Evaluator<'v, 'a, 'e>| {
            let heap = evaluator.heap();
            let function = heap.access_owned_frozen_value(&hook.function);
            evaluator.eval_function(function, &arguments(heap), &[])
        };
        // It would be taken for an acceptance.
        let read = |value: Value, _| match value.unpack_bool() {
            Some(false) => Err(Fault::mistake(
                format!("`{}` returned `False`, and returning accepts", hook.name),
                "write `reject(\"what is wrong\")`",
            )),
            _ => Ok(()),
        };
        self.run(call, read).map_err(|fault| fault.at(hook.span.clone()))
    }

    /// Runs some Starlark and charges for it.
    fn run<T: 'static>(
        &mut self,
        call: impl FnOnce(&mut Evaluator<'v, 'a, 'e>) -> starlark::Result<Value<'v>>,
        read: impl FnOnce(Value<'v>, Heap<'v>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let heap = self.evaluator.heap();
        let before = self.evaluator.get_total_tick_count();
        self.tally.checks.set(0);
        self.tally.steps.set(0);
        self.tally.bytes.set(filled(heap));
        // This run may be a search inside a run of the other interpreter.
        let outer_call_backs = CALL_BACKS.load(Ordering::Relaxed);
        CALL_BACKS.store(0, Ordering::Relaxed);
        let result = call(&mut self.evaluator);
        CALL_BACKS.store(outer_call_backs, Ordering::Relaxed);
        let steps = self.evaluator.get_total_tick_count() - before;
        let value = match (self.tally.fault.take(), result) {
            (Some(fault), Err(error)) => Err(fault.at(self.program.translation.locate(&error))),
            (Some(fault), Ok(_)) => Err(fault),
            (None, Err(error)) => Err(Fault::from_starlark(&error, self.program)),
            (None, Ok(value)) => read(value, heap),
        };
        let charged = self.tally.settle(steps, heap);
        if heap.allocated_bytes() > COLLECT_AT {
            self.tally.checks.set(0);
            let collector = heap.access_owned_frozen_value(&COLLECTOR);
            self.evaluator.eval_function(collector, &[], &[]).expect("collecting cannot fail");
        }
        value.and_then(|value| charged.map(|()| value))
    }
}

/// Starlark collects garbage only between top-level statements, and its collector needs a frame.
/// This function is there to be that frame.
static COLLECTOR: LazyLock<OwnedFrozenValue> = LazyLock::new(|| {
    let globals = GlobalsBuilder::new().with(register_collector).build();
    Module::with_temp_heap(|module| {
        let source = parse("", "def frame():\n    collect()").ok()?;
        Evaluator::new(&module).eval_module(source, &globals).ok()?;
        module.freeze().ok()?.get("frame").ok()
    })
    .expect("this source is sound")
});

#[starlark_module]
fn register_collector(globals: &mut GlobalsBuilder) {
    fn collect(eval: &mut Evaluator) -> starlark::Result<NoneType> {
        // SAFETY: only the end of `Interpreter::run` gets here, through a frozen function that has
        // no variables. No value of this heap is held anywhere by then: the arguments were made
        // inside `call`, and `read` has used up the result.
        unsafe { eval.garbage_collect() };
        Ok(NoneType)
    }
}

/// Writes to the worker's stdout, which is the parent's stderr.
struct Printer;

impl PrintHandler for Printer {
    fn println(&self, text: &str) -> starlark::Result<()> {
        static PRINTS: AtomicUsize = AtomicUsize::new(0);
        let line = match PRINTS.fetch_add(1, Ordering::Relaxed) {
            ..MOST_PRINTS => escape(&*clip(text, 2000)),
            MOST_PRINTS => format!("(the rules printed {MOST_PRINTS} times; the rest is dropped)"),
            _ => return Ok(()),
        };
        // A closed stderr is no fault of the rules.
        let _ = writeln!(io::stdout(), "{line}");
        Ok(())
    }
}
