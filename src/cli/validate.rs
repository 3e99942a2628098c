//! `counterplay validate`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, ValueHint};
use serde_json::json;

use super::flags::{Filters, ValidatorFlags};
use super::{Exit, target};
use crate::judge::{Error, InputFile, Jury, Setup, SubjectChoice};
use crate::report::{json, out, status};
use crate::text::units::counted;

/// Check inputs against the format and the constraints
#[derive(Args)]
#[command(after_help = "Example:\n  counterplay validate beans tests/*.in")]
pub struct Validate {
    /// A built-in, a problem.toml, or a folder that holds one
    #[arg(value_hint = ValueHint::AnyPath)]
    problem: OsString,
    /// [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    filters: Filters,
    #[command(flatten)]
    validator: ValidatorFlags,
}

impl Validate {
    pub fn run(self, as_json: bool) -> Result<Exit, Error> {
        let mut problem = target::open(&self.problem, &self.filters)?;
        problem.without_programs();
        let (setup, _) =
            Setup::build(Some(&problem), &self.validator.options(SubjectChoice::Nobody))?;
        let mut jury = Jury::new(&setup);
        let files = self
            .files
            .iter()
            .map(|file| Some(file.as_path()))
            .chain(self.files.is_empty().then_some(None));
        let (mut valid, mut results) = (Vec::new(), Vec::new());
        for file in files {
            let path = file.map(|file| json::text(file.as_os_str().as_encoded_bytes()));
            match InputFile::read(file)
                .and_then(|file| Ok((jury.admit_as_saved(&file)?.tests(), file.name)))
            {
                Ok((tests, name)) => {
                    valid.push(format!("{name}: valid, {}", counted(tests as u64, "test")));
                    results
                        .push(json!({"path": path, "valid": true, "tests": tests, "error": null}));
                }
                Err(error @ Error::Usage(_)) => {
                    out::error(&error);
                    results.push(json!({"path": path, "valid": false, "tests": null, "error": error.to_string()}));
                }
                Err(error) => return Err(error),
            }
        }
        let all_valid = valid.len() == results.len();
        match as_json {
            true => json::print(&json!({"status": status(!all_valid, false), "files": results}))?,
            false if all_valid => out::line(&valid.join("\n"))?,
            false => {}
        }
        Ok(if all_valid { Exit::Clean } else { Exit::BadUsage })
    }
}
