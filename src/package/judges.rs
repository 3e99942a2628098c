//! Validators, checkers and interactors in a package. Those in testlib's convention get a `build`
//! and a `run` script, which turn Kattis's arguments and exit statuses into theirs.

use std::path::Path;

use super::{Files, Source};
use crate::judge::Error;
use crate::text::shell_word;

/// 1, 2 and 8 are testlib's rejections; the others are a failed assertion and a broken pipe.
const VERDICT: &str = r#"status=$?
rm -f "$3/output"
case $status in
0) exit 42 ;;
1 | 2 | 8 | 134 | 141) exit 43 ;;
*) exit 1 ;;
esac"#;
const ARGUMENTS: &str = r#""$1" "$3/output" "$2" 2>"$3/judgemessage.txt""#;

/// Programs that share a folder and its two scripts.
struct Wrapper<'f> {
    files: &'f mut Files,
    folder: &'f Path,
    builds: Vec<String>,
}

impl Wrapper<'_> {
    /// Gives the command that runs it.
    fn add(&mut self, role: &str, source: &Source) -> Result<String, Error> {
        let (stem, extension) = source.main.rsplit_once('.').unwrap_or_default();
        let (main, here) = (shell_word(format!("{role}/{}", source.main)), "\"$here\"");
        let binary = format!("{here}/{role}/binary");
        let (build, run) = match extension {
            "c" => (format!("gcc -O2 {main} -lm -o {role}/binary"), binary),
            "cpp" | "cc" | "cxx" | "c++" | "C" => {
                (format!("g++ -O2 -std=gnu++20 -I {role} {main} -o {role}/binary"), binary)
            }
            "rs" => (format!("rustc -O --edition=2021 {main} -o {role}/binary"), binary),
            "py" => (String::new(), format!("python3 {here}/{main}")),
            "js" | "mjs" | "cjs" => (String::new(), format!("node {here}/{main}")),
            "java" => (
                format!("javac -encoding UTF-8 {main}"),
                format!("java -ea -cp {here}/{role} {}", shell_word(stem)),
            ),
            _ => {
                let why = "no way to build it there is known; write it in Kattis's style";
                let name = &source.name;
                return Err(Error::Usage(format!("{name} cannot go into a Kattis package: {why}")));
            }
        };
        source.add_as_folder(self.files, &self.folder.join(role));
        self.builds.push(build);
        Ok(run)
    }

    fn finish(self, run: &str) {
        let build = format!("set -e\n{}", self.builds.join("\n"));
        self.files.add_script(self.folder.join("build"), &build);
        self.files.add_script(self.folder.join("run"), &format!("here=$(dirname \"$0\")\n{run}"));
    }
}

pub(super) fn wrap_validator(
    files: &mut Files,
    folder: &Path,
    validator: &Source,
) -> Result<(), Error> {
    let mut wrapper = Wrapper { files, folder, builds: Vec::new() };
    let run = wrapper.add("validator", validator)?;
    wrapper.finish(&format!("{run} && exit 42\nexit 43"));
    Ok(())
}

/// A checker reads what the interactor wrote, or where there is none, the submission's output.
pub(super) fn wrap_judges(
    files: &mut Files,
    folder: &Path,
    interactor: Option<&Source>,
    checker: Option<&Source>,
) -> Result<(), Error> {
    let mut wrapper = Wrapper { files, folder, builds: Vec::new() };
    let mut steps = vec![match interactor {
        Some(interactor) => format!("{} {ARGUMENTS}", wrapper.add("interactor", interactor)?),
        None => r#"cat >"$3/output""#.to_owned(),
    }];
    if let Some(checker) = checker {
        steps.push(format!("{} {ARGUMENTS} >&2", wrapper.add("checker", checker)?));
    }
    wrapper.finish(&format!("{}\n{VERDICT}", steps.join(" &&\n  ")));
    Ok(())
}
