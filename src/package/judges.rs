//! Validators, checkers and interactors in a package. Those in another convention get a `build`
//! and a `run` script, which turn Kattis's arguments and exit statuses into theirs.

use std::path::Path;

use super::{Files, Source};
use crate::judge::Error;
use crate::program::Style;
use crate::text::shell_word;

/// Kattis's three paths get names, which leaves its flags.
const PATHS: &str = r#"input=$1 answer=$2 output=$3/output message=$3/judgemessage.txt
shift 3"#;
const TESTLIB_PATHS: &str = r#""$input" "$output" "$answer""#;
/// Full points, as `program/points.rs` has them. The function `best` judges the answer.
const POINTS: &str = r#"points() { sed -n 's/^points \([0-9.]*\).*/\1/p' | tail -n 1; }
if [ $status = 7 ]; then
  awk -v got="$(points <"$message")" -v best="$(best "$@" 2>&1 | points)" \
    'BEGIN { exit !(best + 0 >= 1 ? got + 0 >= best * 0.999999 : got == 1 || got == 100) }'
  status=$?
fi"#;
const CMS_SCORE: &str = r#"echo "$score" | awk '{ exit !($1 + 0 >= 1) }'"#;
/// 1, 2 and 8 are testlib's rejections; the others are a failed assertion and a broken pipe.
const VERDICT: &str = r#"rm -f "$output"
case $status in
0) exit 42 ;;
1 | 2 | 8 | 101 | 134 | 141) exit 43 ;;
*) exit 1 ;;
esac"#;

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
            "rb" => (String::new(), format!("ruby {here}/{main}")),
            "go" => (format!("go build -o {role}/binary {main}"), binary),
            "hs" => {
                (format!("ghc -O2 -fno-ignore-asserts -i{role} {main} -o {role}/binary"), binary)
            }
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
    [interactor, checker]: [Option<&Source>; 2],
    style: Style,
) -> Result<(), Error> {
    let mut wrapper = Wrapper { files, folder, builds: Vec::new() };
    let flags = if checker.is_some() { "" } else { r#""$@""# };
    let mut steps = vec![match interactor {
        Some(it) => {
            format!(r#"{} {TESTLIB_PATHS} {flags} 2>"$message""#, wrapper.add("interactor", it)?)
        }
        None => r#"cat >"$output""#.to_owned(),
    }];
    let mut best = "true".to_owned();
    if let Some(checker) = checker {
        let run = wrapper.add("checker", checker)?;
        if style == Style::Cms {
            steps.push(format!(r#"score=$({run} "$input" "$answer" "$output" "$@" 2>"$message")"#));
            steps.push(CMS_SCORE.to_owned());
        } else {
            steps.push(format!(r#"{run} {TESTLIB_PATHS} "$@" 2>"$message" >&2"#));
            best = format!(r#"{run} "$input" "$answer" "$answer" "$@""#);
        }
    }
    let steps = steps.join(" &&\n  ");
    wrapper
        .finish(&format!("{PATHS}\nbest() {{ {best}; }}\n{steps}\nstatus=$?\n{POINTS}\n{VERDICT}"));
    Ok(())
}
