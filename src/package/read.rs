//! A package that a setter has, in the legacy version of the format or a later one.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_norway::Value;

use super::CONFIG;
use crate::judge::Error;
use crate::text::{escape_line, read_source, shown};

/// The format's defaults: megabytes, and how many times the slowest accepted run the limit is.
const USUAL_MEMORY: u64 = 2048;
const LEGACY_TIME_FACTOR: f64 = 5.0;
const TIME_FACTOR: f64 = 2.0;
/// Deep enough for any groups of tests, and the end of a loop of links.
const MAX_DEPTH: usize = 8;

pub struct Package {
    pub time_limit: Option<Duration>,
    /// With no limit stated, it is this many times the slowest accepted run, in whole steps.
    pub time_factor: f64,
    pub time_step: Duration,
    pub memory_limit: u64,
    pub is_interactive: bool,
    /// A program is a file or a folder.
    pub input_validators: Vec<PathBuf>,
    pub output_validator: Option<PathBuf>,
    pub cases: Vec<PackagedCase>,
    pub submissions: Vec<Submission>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Default)]
pub struct PackagedCase {
    /// Such as `secret/01`, safe to print.
    pub name: String,
    pub input: PathBuf,
    pub input_flags: Vec<String>,
    pub output_flags: Vec<String>,
}

pub struct Submission {
    /// Safe to print.
    pub name: String,
    pub path: PathBuf,
    pub folder: String,
}

impl Package {
    pub fn read(home: &Path) -> Result<Package, Error> {
        let file = home.join(CONFIG);
        let (config, mistake) =
            (yaml(&file)?, |why| Error::Usage(format!("{}: {why}", shown(&file))));
        let kinds = [words(&config["type"]), words(&config["validation"])].concat();
        if let Some(kind) =
            kinds.iter().find(|it| ["multi-pass", "submit-answer"].contains(&&***it))
        {
            return Err(mistake(format!("a {kind} problem cannot be replayed")));
        }
        let limits = &config["limits"];
        let amount = |value: &Value, key: &str| match &value[key] {
            Value::Null => Ok(None),
            given => match given.as_f64().filter(|it| *it > 0.0 && *it < 1e9) {
                Some(number) => Ok(Some(number)),
                None => Err(mistake(format!("expected a positive number for {key}"))),
            },
        };
        let in_file = Some(home.join(".timelimit")).filter(|file| file.is_file());
        let in_file = in_file.map(|file| yaml(&file)).transpose()?.and_then(|it| it.as_f64());
        let seconds = amount(limits, "time_limit")?.or(in_file);
        let time_factor = match config["problem_format_version"].as_str() {
            None | Some("legacy") => {
                amount(limits, "time_multiplier")?.unwrap_or(LEGACY_TIME_FACTOR)
            }
            Some(_) => {
                amount(&limits["time_multipliers"], "ac_to_time_limit")?.unwrap_or(TIME_FACTOR)
            }
        };
        let mut cases = Vec::new();
        let data = home.join("data");
        let top = PackagedCase::default().within(&data)?;
        for group in ["sample", "secret"] {
            top.collect(&data, &data.join(group), 0, &mut cases)?;
        }
        for case in &mut cases {
            case.output_flags.splice(..0, words(&config["validator_flags"]));
        }
        if cases.is_empty() {
            return Err(Error::CannotJudge(format!("{} holds no NAME.in", shown(&data))));
        }
        let is_interactive = kinds.iter().any(|kind| kind == "interactive");
        let output_validator = output_validator(home)?;
        if is_interactive && output_validator.is_none() {
            return Err(mistake("it is interactive, and there is no output validator".to_owned()));
        }
        let unread = home.join("submissions/submissions.yaml");
        let warning = format!("{} is not read; each folder has its usual meaning", shown(&unread));
        Ok(Package {
            time_limit: seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
            time_factor,
            time_step: Duration::from_secs_f64(amount(limits, "time_resolution")?.unwrap_or(1.0)),
            memory_limit: amount(limits, "memory")?.map_or(USUAL_MEMORY, |it| it as u64) << 20,
            is_interactive,
            input_validators: [
                entries(&home.join("input_validators"))?,
                entries(&home.join("input_format_validators"))?,
            ]
            .concat(),
            output_validator,
            cases,
            submissions: submissions(&home.join("submissions"))?,
            warnings: Vec::from_iter(unread.exists().then_some(warning)),
        })
    }
}

impl PackagedCase {
    /// With the flags of a group, which take the place of those from above.
    fn within(&self, folder: &Path) -> Result<PackagedCase, Error> {
        self.with_flags(&folder.join("testdata.yaml"))?.with_flags(&folder.join("test_group.yaml"))
    }

    fn with_flags(&self, file: &Path) -> Result<PackagedCase, Error> {
        let config = if file.is_file() { yaml(file)? } else { Value::Null };
        let flags = |side: &str, inherited: &Vec<String>| {
            let keys = ["flags", "args"].map(|it| &config[format!("{side}_validator_{it}")]);
            match keys.into_iter().find(|value| !value.is_null()) {
                Some(Value::Mapping(_)) => {
                    Err(Error::Usage(format!("{}: flags by validator are not read", shown(file))))
                }
                given => Ok(given.map_or_else(|| inherited.clone(), words)),
            }
        };
        Ok(PackagedCase {
            input_flags: flags("input", &self.input_flags)?,
            output_flags: flags("output", &self.output_flags)?,
            ..self.clone()
        })
    }

    fn collect(
        &self,
        data: &Path,
        folder: &Path,
        depth: usize,
        cases: &mut Vec<PackagedCase>,
    ) -> Result<(), Error> {
        let group = self.within(folder)?;
        for path in entries(folder)? {
            let extension = path.extension().unwrap_or_default();
            if path.is_dir() && extension != "files" && depth < MAX_DEPTH {
                group.collect(data, &path, depth + 1, cases)?;
            } else if extension == "in" {
                let name = shown(&path.strip_prefix(data).unwrap_or(&path).with_extension(""));
                let own = group.with_flags(&path.with_extension("yaml"))?;
                cases.push(PackagedCase { name, input: path, ..own });
            }
        }
        Ok(())
    }
}

fn yaml(file: &Path) -> Result<Value, Error> {
    let text = read_source(file).map_err(|error| Error::file("read", file, error))?;
    serde_norway::from_str(&text).map_err(|error| {
        Error::Usage(format!("{}: {}", shown(file), escape_line(error.to_string())))
    })
}

/// Of a string or a list.
fn words(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) => text.split_whitespace().map(str::to_owned).collect(),
        Value::Number(number) => vec![number.to_string()],
        Value::Sequence(items) => items.iter().flat_map(words).collect(),
        _ => Vec::new(),
    }
}

/// Those that are not hidden, by name. There are none where there is no such folder.
fn entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let listed = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries = listed.map_err(|error| Error::file("read", folder, error))?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(fs::DirEntry::file_name);
    Ok(entries.iter().map(fs::DirEntry::path).collect())
}

fn output_validator(home: &Path) -> Result<Option<PathBuf>, Error> {
    let (own, legacy) = (home.join("output_validator"), home.join("output_validators"));
    match (&entries(&own)?[..], &entries(&legacy)?[..]) {
        ([], []) => Ok(None),
        ([only], _) | ([], [only]) => Ok(Some(only.clone())),
        ([], _) => Err(Error::Usage(format!("{} holds several programs", shown(&legacy)))),
        _ => Ok(Some(own)),
    }
}

fn submissions(home: &Path) -> Result<Vec<Submission>, Error> {
    let mut submissions = Vec::new();
    for folder in entries(home)? {
        let verdict = shown(folder.strip_prefix(home).unwrap_or(&folder));
        for path in entries(&folder)? {
            let name = shown(path.strip_prefix(home).unwrap_or(&path));
            submissions.push(Submission { name, path, folder: verdict.clone() });
        }
    }
    Ok(submissions)
}
