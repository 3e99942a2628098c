//! Runs the submissions of a Kattis package, and holds each to the folder that it is filed under.

use std::ffi::OsString;
use std::path::{self, Path};
use std::time::Duration;

use crate::judge::{Error, read_input};
use crate::package::{ACCEPTED, Package, PackagedCase, Submission, folder_for};
use crate::program::{
    Checker, DefaultValidator, Fault, Interactor, Limits, Program, Request, Runner, Secrets, Start,
    Style, Toolbox, Validator, Verdict,
};
use crate::search::try_all;
use crate::text::{escape_line, shown};

/// For the accepted submissions, where the limit is to be derived from their times.
const UNTIL_A_LIMIT_IS_KNOWN: Duration = Duration::from_secs(60);
const PARTIAL: &str = "partially_accepted";

pub struct Replayed {
    pub time_limit: Duration,
    pub is_limit_derived: bool,
    pub cases: usize,
    pub submissions: Vec<Judged>,
    pub warnings: Vec<String>,
}

pub struct Judged {
    pub name: String,
    pub folder: String,
    /// [`Error::Usage`] where it is in a language or a folder that we do not know.
    pub result: Result<Record, Error>,
}

#[derive(Default)]
pub struct Record {
    /// The first, with the name of its case.
    pub failure: Option<(String, Fault)>,
    pub passed: usize,
    pub slowest: Duration,
}

impl Record {
    pub fn verdict(&self) -> Option<Verdict> {
        self.failure.as_ref().map(|(_, fault)| fault.verdict)
    }

    /// `None` for a folder that the format gives no meaning.
    fn belongs_in(&self, folder: &str) -> Option<bool> {
        let verdict = self.verdict();
        match folder {
            ACCEPTED | "wrong_answer" | "time_limit_exceeded" | "run_time_error" => {
                Some(folder_for(verdict) == folder)
            }
            "rejected" => Some(verdict.is_some()),
            "brute_force" => Some(verdict.is_some_and(|verdict| verdict != Verdict::WA)),
            PARTIAL => Some(verdict.is_some() && self.passed > 0),
            _ => None,
        }
    }
}

impl Judged {
    pub fn is_misfiled(&self) -> bool {
        self.result.as_ref().is_ok_and(|record| record.belongs_in(&self.folder) == Some(false))
    }
}

impl Replayed {
    pub fn misfiled(&self) -> usize {
        self.submissions.iter().filter(|it| it.is_misfiled()).count()
    }

    pub fn judged(&self) -> usize {
        self.submissions.iter().filter(|it| it.result.is_ok()).count()
    }

    pub fn error(&self) -> Option<Error> {
        let mut errors = self.submissions.iter().filter_map(|it| it.result.as_ref().err());
        let broken = errors.find(|error| !matches!(error, Error::Usage(_))).cloned();
        let nothing = || Error::CannotJudge("no submission was judged".to_owned());
        broken.or_else(|| (self.judged() == 0).then(nothing))
    }
}

/// A `path` that does not exist is a command line.
fn build(toolbox: &Toolbox, path: &Path, is_judge: bool) -> Result<Program, Error> {
    let whole = path::absolute(path).map_err(|error| Error::file("find", path, error))?;
    let (spec, base) = match (whole.file_name(), whole.parent()) {
        // A folder may be named like a command.
        _ if path.is_dir() => (whole.as_os_str(), Path::new("")),
        (Some(name), Some(folder)) if path.exists() => (name, folder),
        _ => (path.as_os_str(), Path::new("")),
    };
    let is_python_2 = |file: &Path| {
        let first = |text: String| text.lines().next().map(str::to_owned);
        let line = std::fs::read_to_string(file).ok().and_then(first).unwrap_or_default();
        line.starts_with("#!") && line.contains("python2")
    };
    let mut within = std::fs::read_dir(path).into_iter().flatten().flatten();
    if is_python_2(path) || within.any(|entry| is_python_2(&entry.path())) {
        return Err(Error::Usage("it is in Python 2".to_owned()));
    }
    Ok(if is_judge {
        toolbox.build_judge(spec, base)?
    } else {
        toolbox.build(spec, base, false)?
    })
}

/// Gives warnings, about validators that could not be run.
fn validate(package: &Package, toolbox: &Toolbox) -> Result<Vec<String>, Error> {
    let (mut runner, mut warnings) = (Runner::new(), Vec::new());
    for path in &package.input_validators {
        let built = match build(toolbox, path, true) {
            Err(Error::Usage(why)) => {
                warnings.push(format!("the validator {} was not run: {why}", shown(path)));
                continue;
            }
            built => built?,
        };
        let mut validator = Validator::new(built, Style::Kattis);
        for case in &package.cases {
            validator.flags = case.input_flags.iter().map(OsString::from).collect();
            let input = read_input(Some(&case.input))?;
            if let Some(said) = validator.check(&mut runner, &input, Start::Cold)? {
                let (validator, case) = (shown(path), shown(&case.input));
                return Err(Error::Usage(format!("{validator} rejects {case}: {said}")));
            }
        }
    }
    Ok(warnings)
}

struct Court<'p> {
    package: &'p Package,
    toolbox: Toolbox,
    output_validator: Option<Program>,
}

impl Court<'_> {
    /// The runners are for the submission and for the output validator.
    fn try_case(
        &self,
        [own, judges]: &mut [Runner; 2],
        program: &Program,
        case: &PackagedCase,
        limits: Limits,
    ) -> Result<(Option<Fault>, Duration), Error> {
        let input = &read_input(Some(&case.input))?;
        let answer = &read_input(Some(&case.input.with_extension("ans")))?;
        let (flags, start) = (&case.output_flags, Start::Cold);
        let validator = self.output_validator.clone();
        let (run, rejection) = match validator {
            Some(validator) if self.package.is_interactive => {
                let interactor = Interactor::new(validator, Style::Kattis).with_flags(flags);
                let live = own.start_live(program, &[], limits, start)?;
                let played = interactor.play(judges, Secrets { input, answer }, live, start)?;
                (played.run, played.rejection)
            }
            _ => {
                let run = own.run(program, &Request { input, seed: None, limits, start })?;
                let rejection = match validator {
                    _ if run.fault.is_some() => None,
                    Some(validator) => Checker::new(validator, Style::Kattis)
                        .with_flags(flags)
                        .check(judges, input, &run.stdout, answer, start)?,
                    None => DefaultValidator::new(flags)
                        .map_err(Error::Usage)?
                        .difference(answer, &run.stdout),
                };
                (run, rejection)
            }
        };
        let last_line = |said: String| escape_line(said.trim().lines().next_back().unwrap_or(""));
        let wrong = rejection.map(|said| Fault { verdict: Verdict::WA, reason: last_line(said) });
        Ok((run.fault.or(wrong), run.cpu))
    }

    /// The outer error is the package's, and the inner one the submission's.
    fn try_submission(
        &self,
        runners: &mut [Runner; 2],
        Submission { path, folder, .. }: &Submission,
        limits: Limits,
    ) -> Result<Result<Record, Error>, Error> {
        let mut record = Record::default();
        if record.belongs_in(folder).is_none() {
            return Ok(Err(Error::Usage(format!("the format gives `{folder}` no meaning"))));
        }
        let built = match build(&self.toolbox, path, false) {
            Ok(built) => built,
            Err(error) => return Ok(Err(error)),
        };
        for case in &self.package.cases {
            let (fault, cpu) = self.try_case(runners, &built, case, limits)?;
            record.slowest = record.slowest.max(cpu);
            record.passed += usize::from(fault.is_none());
            record.failure = record.failure.or(fault.map(|fault| (case.name.clone(), fault)));
            if record.failure.is_some() && (folder != PARTIAL || record.passed > 0) {
                break;
            }
        }
        Ok(Ok(record))
    }

    fn try_all(
        &self,
        submissions: &[&Submission],
        time: Duration,
        jobs: usize,
    ) -> Result<Vec<Judged>, Error> {
        let limits = Limits::new(time, self.package.memory_limit);
        let mut runners: Vec<_> = (0..jobs).map(|_| [Runner::new(), Runner::new()]).collect();
        let work = |runners: &mut [Runner; 2], it: &&Submission| {
            let result = self.try_submission(runners, it, limits)?;
            Ok(Judged { name: it.name.clone(), folder: it.folder.clone(), result })
        };
        try_all(&mut runners, submissions.iter(), work, drop)
    }
}

/// `programs` have to be accepted, and are tried in place of the package's submissions.
pub fn replay_package(
    package: &Package,
    programs: &[OsString],
    jobs: usize,
) -> Result<Replayed, Error> {
    let toolbox = Toolbox::new()?;
    let warnings = [package.warnings.clone(), validate(package, &toolbox)?].concat();
    let output_validator =
        package.output_validator.as_ref().map(|path| build(&toolbox, path, true)).transpose()?;
    let court = Court { package, toolbox, output_validator };
    let named = |word: &OsString| Submission {
        name: shown(word.as_ref()),
        path: word.into(),
        folder: ACCEPTED.to_owned(),
    };
    let named: Vec<Submission> = programs.iter().map(named).collect();
    // A mistake in what the user typed is no mere gap in the report.
    named.iter().try_for_each(|it| build(&court.toolbox, &it.path, false).map(drop))?;
    let is_limit_derived = package.time_limit.is_none();
    let (first, mut rest): (Vec<_>, Vec<_>) =
        package.submissions.iter().partition(|it| is_limit_derived && it.folder == ACCEPTED);
    let mut submissions = court.try_all(&first, UNTIL_A_LIMIT_IS_KNOWN, jobs)?;
    let records = submissions.iter().filter_map(|it| it.result.as_ref().ok());
    let slowest = records.filter(|it| it.failure.is_none()).map(|it| it.slowest).max();
    let derived = slowest.map(|slowest| {
        let steps = slowest.div_duration_f64(package.time_step) * package.time_factor;
        package.time_step.mul_f64(steps.ceil().max(1.0))
    });
    let time_limit = package.time_limit.or(derived).ok_or_else(|| {
        let why = "the package states no time limit, and no accepted submission passed to set one";
        Error::CannotJudge(format!("{why}; pass --time-limit"))
    })?;
    if !named.is_empty() {
        (submissions, rest) = (Vec::new(), named.iter().collect());
    }
    submissions.extend(court.try_all(&rest, time_limit, jobs)?);
    Ok(Replayed { time_limit, is_limit_derived, cases: package.cases.len(), submissions, warnings })
}
