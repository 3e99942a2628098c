//! Building all the programs of a run at once.

use std::panic;
use std::sync::Arc;
use std::thread::{self, Scope};

use super::Error;
use super::generator::Generator;
use crate::problem::Command;
use crate::program::{Program, Toolbox};

pub(super) struct Built<const N: usize> {
    pub subjects: Vec<Program>,
    pub programs: [Option<Program>; N],
    pub generator: Option<Generator>,
    /// `None` if there was nothing to build.
    pub toolbox: Option<Arc<Toolbox>>,
}

/// `sanitize` applies to the subjects. The first error in order is returned.
pub(super) fn build_side_by_side<'c, const N: usize>(
    subjects: &[&'c Command],
    commands: [Option<&Command>; N],
    generator: Option<&Command>,
    sanitize: bool,
) -> Result<Built<N>, Error> {
    let mut programs = [const { None }; N];
    // A built-in with its own solvers needs no compiler, and reads no configuration.
    if subjects.is_empty() && commands.iter().all(Option::is_none) && generator.is_none() {
        return Ok(Built { subjects: Vec::new(), programs, generator: None, toolbox: None });
    }
    let toolbox = &Arc::new(Toolbox::new()?);
    thread::scope(|scope| {
        let mut builds = Vec::new();
        for (index, command) in commands.into_iter().enumerate() {
            let Some(command) = command else { continue };
            let build = move || toolbox.build(&command.text, &command.base, false);
            builds.push((index, start(scope, build)));
        }
        let generator = generator.map(|it| start(scope, move || Generator::build(it, toolbox)));
        let mut built = Vec::new();
        // Twenty compilers at once would only fill the memory.
        for some in subjects.chunks(thread::available_parallelism().map_or(1, usize::from)) {
            let start_one = |&command: &&'c Command| {
                start(scope, move || toolbox.build(&command.text, &command.base, sanitize))
            };
            for finish in some.iter().map(start_one).collect::<Vec<_>>() {
                built.push(finish()?);
            }
        }
        for (index, finish) in builds {
            programs[index] = Some(finish()?);
        }
        let generator = generator.map(|finish| finish()).transpose()?;
        Ok(Built { subjects: built, programs, generator, toolbox: Some(toolbox.clone()) })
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
