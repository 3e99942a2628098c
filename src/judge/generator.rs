//! Inputs from the user's own generator, with draws that we choose where it lets us.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::jury::output_of;
use super::{Error, Input, Jury, Role};
use crate::draws::{Drawn, Script};
use crate::problem::Command;
use crate::program::{
    FileNames, Instrument, Limits, Program, ProgramError, Request, Toolbox, take_report,
};

/// Chosen draws may send a generator into a loop that draws nothing, which this ends.
const CHOSEN_DRAWS_TIME: Duration = Duration::from_secs(2);

pub struct Generator {
    /// The build that takes its draws from a script, for the languages that have one.
    scripted: Option<Program>,
    /// Built when it is first needed, which for most generators is never.
    plain: OnceLock<Result<Program, ProgramError>>,
    command: Command,
    files: Option<FileNames>,
    toolbox: Arc<Toolbox>,
}

pub struct Generated<'a> {
    pub input: Input<'a>,
    /// The script that made it, and its draws. `None` from the plain build.
    pub origin: Option<(Script, Drawn)>,
}

impl Generator {
    pub(super) fn build(
        command: &Command,
        files: Option<&FileNames>,
        toolbox: &Arc<Toolbox>,
    ) -> Result<Self, ProgramError> {
        let scripted = toolbox.instrument(&command.text, &command.base, Instrument::Draws, None)?;
        let generator = Generator {
            scripted: scripted.map(|it| it.program.generating_in(files)).transpose()?,
            plain: OnceLock::new(),
            command: command.clone(),
            files: files.cloned(),
            toolbox: toolbox.clone(),
        };
        if !generator.takes_scripts() {
            generator.plain()?;
        }
        Ok(generator)
    }

    pub fn takes_scripts(&self) -> bool {
        self.scripted.is_some()
    }

    fn plain(&self) -> Result<&Program, ProgramError> {
        let build = || {
            self.toolbox
                .build(&self.command.text, &self.command.base, false)?
                .generating_in(self.files.as_ref())
        };
        self.plain.get_or_init(build).as_ref().map_err(Clone::clone)
    }
}

impl<'a> Jury<'a> {
    /// What the generator prints for a script, or where that gives no valid input, for its seed.
    /// Only the plain build is ever blamed, so the user can repeat whatever an error says.
    pub fn generate(&mut self, script: &Script) -> Result<Generated<'a>, Error> {
        let uniform = Script::uniform(script.seed);
        for script in [script].into_iter().chain((!script.is_uniform()).then_some(&uniform)) {
            if let Some((input, drawn)) = self.generate_by(script)? {
                return Ok(Generated { input, origin: Some((script.clone(), drawn)) });
            }
        }
        Ok(Generated { input: self.generate_plainly(script.seed)?, origin: None })
    }

    /// `None` unless the generator follows the script, and prints a valid input.
    pub fn generate_by(&mut self, script: &Script) -> Result<Option<(Input<'a>, Drawn)>, Error> {
        let setup = self.setup;
        let Some(program) = setup.generator.as_ref().and_then(|it| it.scripted.as_ref()) else {
            return Ok(None);
        };
        let loose = setup.loose_limits();
        let time = if script.is_uniform() { loose.time } else { CHOSEN_DRAWS_TIME };
        let request = Request {
            input: &script.bytes(),
            seed: Some(script.seed),
            limits: Limits { time, ..loose },
            start: setup.start.get(),
        };
        let started = Instant::now();
        let mut run = self.runner.run(program, &request)?;
        self.usage.record(Role::Generator, started);
        let drawn = take_report(&mut run.stdout).and_then(|it| Drawn::read(script.seed, &it));
        let Some(drawn) = drawn.filter(|_| run.fault.is_none() && !run.thread_crashed) else {
            return Ok(None);
        };
        Ok(self.admit_printed(&run.stdout)?.ok().map(|input| (input, drawn)))
    }

    /// An invalid input is the generator's fault.
    fn generate_plainly(&mut self, seed: u32) -> Result<Input<'a>, Error> {
        let setup = self.setup;
        let Some(generator) = &setup.generator else {
            return Err(Error::Usage("there is no generator".to_owned()));
        };
        let program = generator.plain()?;
        let name = format!("the generator {} with seed {seed}", program.name());
        let request = Request {
            input: b"",
            seed: Some(seed),
            limits: setup.loose_limits(),
            start: setup.start.get(),
        };
        let text = output_of(self.run(Role::Generator, program, request)?, &name)?;
        self.admit_printed(&text)?.map_err(|objection| match objection {
            Some(why) => {
                Error::CannotJudge(format!("{name} made an invalid input: {why}")).on_input(&text)
            }
            None => Error::CannotJudge(format!("{name} printed nothing")),
        })
    }

    /// The input, or what is wrong with it. An empty one needs no words.
    fn admit_printed(&mut self, text: &[u8]) -> Result<Result<Input<'a>, Option<String>>, Error> {
        if text.trim_ascii().is_empty() {
            return Ok(Err(None));
        }
        let input = match self.setup.problem {
            Some(problem) => match Input::parse(Some(&problem.stated), text, "its output") {
                Ok(input) => input,
                Err(error) if error.is_stop() => return Err(error),
                Err(error) => return Ok(Err(Some(error.to_string()))),
            },
            None => Input::printed(text),
        };
        Ok(match self.firm_objection(&input)? {
            Some(objection) => Err(Some(objection)),
            None => Ok(input),
        })
    }
}
