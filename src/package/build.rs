//! A program as a package holds it: a file, a folder of sources, or a folder with scripts.

use std::path::{self, Path};

use tempfile::TempDir;

use super::read::main_source;
use crate::judge::{Error, read_input, shown};
use crate::program::{Program, Toolbox};

/// Copies the folder `$0` into `$1`, and builds it there.
const BUILD: &str = r#"cp -RL -- "$0"/. "$1" && cd "$1" && { [ ! -f build ] || ./build; }"#;

pub struct Built {
    pub program: Program,
    /// Where its `build` script ran.
    _copy: Option<TempDir>,
}

/// A `path` that does not exist is a command line.
pub fn build(toolbox: &Toolbox, path: &Path) -> Result<Built, Error> {
    if !path.exists() {
        let program = toolbox.build(path.as_os_str(), Path::new(""), false)?;
        return Ok(Built { program, _copy: None });
    }
    let whole = |path: &Path| path::absolute(path).map_err(|it| Error::file("find", path, it));
    let program = |path: &Path| {
        let whole = whole(path)?;
        let (name, folder) = (whole.file_name().unwrap_or_default(), whole.parent());
        Ok::<_, Error>(toolbox.build(name, folder.unwrap_or(&whole), false)?)
    };
    if ["build", "run"].iter().any(|script| path.join(script).is_file()) {
        let copy = TempDir::new().map_err(|error| Error::file("build", path, error))?;
        toolbox.run_script(&shown(path), BUILD, &[&whole(path)?, copy.path()])?;
        return Ok(Built { program: program(&copy.path().join("run"))?, _copy: Some(copy) });
    }
    let file = if path.is_dir() { main_source(path)? } else { path.to_owned() };
    let text = read_input(Some(&file))?;
    let first_line = String::from_utf8_lossy(text.split(|it| *it == b'\n').next().unwrap_or(&[]));
    if first_line.starts_with("#!") && first_line.contains("python2") {
        return Err(Error::Usage("it is in Python 2".to_owned()));
    }
    Ok(Built { program: program(&file)?, _copy: None })
}
