//! The files of a package, in version `2023-07-draft` of the format.

use std::path::Path;

use serde_json::json;

use super::judges::{wrap_judges, wrap_validator};
use super::{CONFIG, Files, STATEMENT_FILE, Source, folder_for};
use crate::judge::Error;
use crate::problem::{Command, FILE_NAME, Judging, Problem};
use crate::program::{CompareMode, Style, Toolbox, Verdict};

const MB: u64 = 1 << 20;
/// The format allows a name only in a language that has a statement.
const STATEMENT: &str = "Replace this text with the statement.\n";

/// It is made before the search, so that what cannot be carried over is refused at once.
pub struct Kattis {
    files: Files,
}

impl Kattis {
    pub fn new(problem: &Problem) -> Result<Kattis, Error> {
        let Judging { checker, interactor, validator, style, .. } = &problem.judging;
        let has_check = problem.hooks.as_ref().is_some_and(|hooks| hooks.check.is_some());
        for (is_used, hook, key) in [
            (has_check && checker.is_none(), "check", "checker"),
            (problem.validity.is_some(), "valid", "validator"),
        ] {
            if is_used {
                return Err(Error::Usage(format!(
                    "`{hook}` in the rules cannot go into a Kattis package; move it to a program \
                     and name that in `{key}`, or use --format plain"
                )));
            }
        }
        let judging = &problem.judging;
        let compares = checker.is_none() && interactor.is_none();
        for (is_used, what) in [
            (judging.files.is_some(), "`files`"),
            (compares && judging.mode() == CompareMode::Lines, "a comparison by lines"),
        ] {
            if is_used {
                let help = "drop it, or use --format plain";
                return Err(Error::Usage(format!("Kattis has nothing like {what}; {help}")));
            }
        }
        if judging.flags().iter().any(|flag| flag.is_empty() || flag.contains(char::is_whitespace))
        {
            return Err(Error::Usage("Kattis splits `checker_flags` at every space".to_owned()));
        }
        let toolbox = Toolbox::new()?;
        let source = |command: &Option<Command>| {
            let of = |it: &Command| Source::of(it, &toolbox.build_judge(&it.text, &it.base)?);
            command.as_ref().map(of).transpose()
        };
        let (checker, interactor) = (source(checker)?, source(interactor)?);
        let mut files = Files::default();
        files.add(CONFIG, config(problem));
        files.add(STATEMENT_FILE, STATEMENT);
        files.add("input_validators/format.py", problem.format.validator());
        let (is_kattis, own) = (*style == Some(Style::Kattis), Path::new("input_validators/own"));
        match source(validator)? {
            Some(validator) if is_kattis => validator.add_as_folder(&mut files, own),
            Some(validator) => wrap_validator(&mut files, own, &validator)?,
            None => {}
        }
        // problemtools takes each entry of `output_validator` for a program.
        let folder = Path::new("output_validator/judge");
        match interactor.as_ref().or(checker.as_ref()) {
            Some(judge) if is_kattis => judge.add_as_folder(&mut files, folder),
            Some(_) => {
                let judges = [interactor.as_ref(), checker.as_ref()];
                wrap_judges(&mut files, folder, judges, style.unwrap_or_default())?;
            }
            None => {}
        }
        let has_own_flags = !judging.flags().is_empty();
        if compares || has_own_flags {
            let flags =
                json!(if has_own_flags { judging.flags().join(" ") } else { flags(judging) });
            files.add("data/testdata.yaml", format!("output_validator_flags: {flags}\n"));
        }
        Ok(Kattis { files })
    }

    pub fn add_test(&mut self, name: &str, is_sample: bool, input: &[u8], answer: &[u8]) {
        let group = if is_sample { "sample" } else { "secret" };
        self.files.add(format!("data/{group}/{name}.in"), input);
        self.files.add(format!("data/{group}/{name}.ans"), answer);
    }

    /// `verdict` is that on the first test that it fails.
    pub fn add_submission(&mut self, source: &Source, verdict: Option<Verdict>) {
        source.add_to(&mut self.files, &Path::new("submissions").join(folder_for(verdict)));
    }

    pub fn into_files(self) -> Files {
        self.files
    }
}

/// A JSON string is a YAML string too, and no reader takes that for `false` or a date.
fn config(problem: &Problem) -> String {
    let name = Path::new(&problem.name);
    let name = if name.ends_with(FILE_NAME) { name.parent().unwrap_or(name) } else { name };
    let name = json!(name.file_name().map_or("problem".into(), |name| name.to_string_lossy()));
    let kind = if problem.judging.interactor.is_some() { "interactive" } else { "pass-fail" };
    let (limits, seconds) = (problem.limits, problem.limits.time.as_secs_f64());
    // The limit has to be a multiple of it.
    let resolution = if seconds.fract() == 0.0 { 1.0 } else { seconds };
    let lines = [
        "problem_format_version: 2023-07-draft".to_owned(),
        format!("type: {kind}"),
        format!("name: {name}"),
        format!("uuid: {}", uuid(&format!("{name}\n{}", problem.format.validator()))),
        "limits:".to_owned(),
        format!("  time_limit: {seconds}"),
        format!("  time_resolution: {resolution}"),
        format!("  memory: {}", limits.memory.div_ceil(MB)),
        format!("  output: {}", limits.output.div_ceil(MB)),
    ];
    lines.join("\n") + "\n"
}

/// Version 8 of RFC 9562, which may be a hash, so that the same problem gives the same package.
fn uuid(identity: &str) -> String {
    let hex = blake3::hash(identity.as_bytes()).to_hex();
    format!("{}-{}-8{}-8{}-{}", &hex[..8], &hex[8..12], &hex[12..15], &hex[15..18], &hex[18..30])
}

/// Those that make Kattis's default validator compare as we do.
fn flags(judging: &Judging) -> String {
    let mut flags = match judging.mode() {
        CompareMode::Tokens | CompareMode::Lines => vec!["case_sensitive".to_owned()],
        CompareMode::IgnoreCase => Vec::new(),
        CompareMode::Exact => vec!["case_sensitive space_change_sensitive".to_owned()],
    };
    flags.extend(judging.tolerance.map(|tolerance| format!("float_tolerance {tolerance:e}")));
    flags.join(" ")
}
