//! `counterplay new`.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use serde_json::json;

use super::Exit;
use crate::finding::write_new;
use crate::judge::{Error, shown};
use crate::report::{json, out, path_word};

const FILES: [(&str, &str); 5] = [
    ("problem.toml", include_str!("template/problem.toml")),
    ("rules.star", include_str!("template/rules.star")),
    ("fast.py", include_str!("template/fast.py")),
    ("corpus/sample.in", include_str!("template/corpus/sample.in")),
    ("corpus/sample.ans", include_str!("template/corpus/sample.ans")),
];

/// Write a small working problem folder to edit
#[derive(Args)]
#[command(after_help = "Example:\n  counterplay new tonight && counterplay stress tonight")]
pub struct New {
    /// The folder; no file in it is ever replaced
    #[arg(value_hint = ValueHint::DirPath)]
    dir: PathBuf,
}

impl New {
    pub fn run(self, as_json: bool) -> Result<Exit, Error> {
        let paths = FILES.map(|(name, _)| self.dir.join(name));
        if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
            return Err(Error::Usage(format!(
                "{} exists already, so nothing was written; choose another folder",
                shown(taken)
            )));
        }
        for (path, (_, text)) in paths.iter().zip(FILES) {
            write_new(path, text.as_bytes()).map_err(|error| Error::file("write", path, error))?;
        }
        if as_json {
            let files = paths.map(|path| json::text(path.as_os_str().as_encoded_bytes()));
            return json::print(&json!({"status": "passed", "files": files})).map(|()| Exit::Clean);
        }
        // A folder named like a built-in has to be given as a path.
        let is_builtin = self.dir.to_str().and_then(crate::problem::builtin::find).is_some();
        let folder = path_word(if is_builtin {
            PathBuf::from(".").join(&self.dir)
        } else {
            self.dir.clone()
        });
        out::line(&format!(
            "Wrote a working problem to {}:\n  \
             problem.toml  the input format and the constraints\n  \
             rules.star    the legal moves\n  \
             fast.py       a trusted solution for large inputs; optional\n  \
             corpus/       samples from the statement, and later your findings\n\
             Make them your problem's, and then:\n  \
             counterplay stress {folder} mine.cpp",
            shown(&self.dir)
        ))?;
        Ok(Exit::Clean)
    }
}
