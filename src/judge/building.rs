//! Building all the programs of a run at once.

use std::panic;
use std::sync::Arc;
use std::thread::{self, Scope};

use super::Error;
use super::generator::Generator;
use crate::problem::Command;
use crate::program::{FileNames, Program, Toolbox};

/// The programs of a run, before they are built.
pub(super) struct Commands<'c> {
    pub subjects: &'c [&'c Command],
    /// `trusted` and the reference.
    pub oracles: [Option<&'c Command>; 2],
    /// The checker, the interactor and the validator.
    pub judges: [Option<&'c Command>; 3],
    pub generator: Option<&'c Command>,
}

#[derive(Default)]
pub(super) struct Built {
    pub subjects: Vec<Program>,
    pub oracles: [Option<Program>; 2],
    pub judges: [Option<Program>; 3],
    pub generator: Option<Generator>,
    /// `None` if there was nothing to build.
    pub toolbox: Option<Arc<Toolbox>>,
}

/// `sanitize` applies to the subjects. The first error in order is returned.
pub(super) fn build_side_by_side<'c>(
    Commands { subjects, oracles, judges, generator }: Commands<'c>,
    files: Option<&FileNames>,
    sanitize: bool,
) -> Result<Built, Error> {
    let mut built = Built::default();
    // A built-in with its own solvers needs no compiler, and reads no configuration.
    if subjects.is_empty() && oracles.iter().chain(&judges).chain([&generator]).all(Option::is_none)
    {
        return Ok(built);
    }
    let toolbox = &Arc::new(Toolbox::new()?);
    let solution =
        |it: &Command, sanitize| toolbox.build(&it.text, &it.base, sanitize)?.solving_in(files);
    thread::scope(|scope| {
        let oracles = oracles.map(|it| it.map(|it| start(scope, move || solution(it, false))));
        let judges =
            judges.map(|it| it.map(|it| start(scope, || toolbox.build_judge(&it.text, &it.base))));
        let generator =
            generator.map(|it| start(scope, move || Generator::build(it, files, toolbox)));
        // Twenty compilers at once would only fill the memory.
        for some in subjects.chunks(thread::available_parallelism().map_or(1, usize::from)) {
            let start_one = |&it: &&'c Command| start(scope, move || solution(it, sanitize));
            for finish in some.iter().map(start_one).collect::<Vec<_>>() {
                built.subjects.push(finish()?);
            }
        }
        for (program, finish) in built.oracles.iter_mut().zip(oracles) {
            *program = finish.map(|finish| finish()).transpose()?;
        }
        for (program, finish) in built.judges.iter_mut().zip(judges) {
            *program = finish.map(|finish| finish()).transpose()?;
        }
        built.generator = generator.map(|finish| finish()).transpose()?;
        built.toolbox = Some(toolbox.clone());
        Ok(built)
    })
}

/// Gives what waits for the work, or where the system has no more threads, does it.
fn start<'s, T: Send + 's>(
    scope: &'s Scope<'s, '_>,
    work: impl Fn() -> T + Copy + Send + 's,
) -> impl FnOnce() -> T {
    let thread = thread::Builder::new().spawn_scoped(scope, work);
    move || match thread {
        Ok(thread) => thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic)),
        Err(_no_more_threads) => work(),
    }
}
