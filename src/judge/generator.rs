//! Inputs from the user's own generator.

use super::jury::output_of;
use super::{Error, Input, Jury, Role};
use crate::program::Request;

impl<'a> Jury<'a> {
    /// What the generator prints for a seed. An invalid input is the generator's fault.
    pub fn generate(&mut self, seed: u32) -> Result<Input<'a>, Error> {
        let setup = self.setup;
        let Some(generator) = &setup.generator else {
            return Err(Error::Usage("there is no generator".to_owned()));
        };
        let name = format!("the generator {} with seed {seed}", generator.name());
        let request = Request {
            input: b"",
            seed: Some(seed),
            limits: setup.loose_limits(),
            start: setup.start.get(),
        };
        let text = output_of(self.run(Role::Generator, generator, request)?, &name)?;
        if text.trim_ascii().is_empty() {
            return Err(Error::CannotJudge(format!("{name} printed nothing")));
        }
        let invalid = |why: String| {
            Error::CannotJudge(format!("{name} made an invalid input: {why}")).on_input(&text)
        };
        let input = match setup.problem {
            Some(problem) => {
                Input::parse(Some(&problem.stated), &text, "its output").map_err(|error| {
                    if error.is_stop() { error } else { invalid(error.to_string()) }
                })?
            }
            None => Input::printed(&text),
        };
        match self.firm_objection(&input)? {
            Some(objection) => Err(invalid(objection)),
            None => Ok(input),
        }
    }
}
