//! Running the traced builds on a probe.

use super::Observation;
use super::trial::{Probe, Probed};
use crate::judge::{Error, Input, Jury};

impl Probe {
    /// Unless it `waits`, a build that is not ready yet is passed over.
    pub fn run(self, jury: &mut Jury, waits: bool) -> Result<Observation, Error> {
        let (setup, mut observation) = (jury.setup, Observation::default());
        let input = match (self.input, setup.format()) {
            (Probed::Tests(cases), Some(format)) => {
                observation.tests.clone_from(&cases);
                Input::new(format, cases)
            }
            (Probed::Tests(_), None) => return Ok(observation),
            (Probed::Script(script), _) => {
                let generated = jury.generate(&script)?;
                observation.drawn = generated.origin.map(|(_, drawn)| drawn);
                generated.input
            }
        };
        let Some(tracer) = &setup.tracer else { return Ok(observation) };
        if !observation.tests.is_empty() && jury.objection(&input)?.is_some() {
            return Ok(observation);
        }
        for which in self.programs {
            match if waits { Some(tracer.build(which)) } else { tracer.built(which) } {
                Some(Some(traced)) => {
                    observation.traces.push((which, jury.trace(traced, &input, self.most_work)?))
                }
                Some(None) => observation.traces.push((which, None)),
                None => {}
            }
        }
        Ok(observation)
    }
}
