//! A precompiled `bits/stdc++.h`, since parsing that header is most of a contest program's build.
//!
//! It is offered in a folder on the include path, and never forced in. GCC then takes it only where
//! it means the same as the text would: not after code or a pragma, nor after a macro that the
//! header mentions. A header of the same name in the user's own folders still comes first.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::cache::{Cache, Entry, Key};
use super::depfile;
use super::process::ToolRunner;
use crate::program::ProgramError;

const INCLUDE: &str = "include";
const HEADER: &str = "include/bits/stdc++.h";
const COMPILED: &str = "include/bits/stdc++.h.gch";

/// Clang does not look for a precompiled header on the include path.
const SOURCE: &str = "#ifdef __clang__\n#error\n#endif\n#include <bits/stdc++.h>\n";
/// What GCC reads where it turns the precompiled header down.
const FALLBACK: &str = "#include_next <bits/stdc++.h>\n";

pub struct PrecompiledHeader(Entry);

impl PrecompiledHeader {
    /// The header for `command`, a compiler and its flags, which `key` stands for.
    ///
    /// Making it costs as much as two builds, so that waits until a second run asks.
    pub fn get(
        command: &[OsString],
        key: &Key,
        cache: &Cache,
        tools: &mut ToolRunner,
    ) -> Result<Option<PrecompiledHeader>, ProgramError> {
        let _lock = cache.lock(key);
        let entry = match cache.find(key) {
            Some(entry) => entry,
            None if cache.was_wanted_before(key) => {
                let folder = tools.new_folder()?;
                let began = SystemTime::now();
                let dependencies = compile(command, &folder, tools)?;
                if depfile::any_modified_since(&dependencies, began) {
                    return Ok(None);
                }
                cache.store(key, dependencies, &folder)?
            }
            None => return Ok(None),
        };
        Ok(entry.folder.join(COMPILED).is_file().then_some(PrecompiledHeader(entry)))
    }

    pub fn arguments(&self) -> [OsString; 2] {
        ["-isystem".into(), self.0.folder.join(INCLUDE).into()]
    }

    /// The headers in it, which GCC leaves out of a program's depfile.
    pub fn dependencies(&self) -> &[PathBuf] {
        &self.0.dependencies
    }

    /// For a header that broke a build. The next build that wants it makes it afresh.
    pub fn discard(self) {
        let _ = fs::remove_dir_all(self.0.folder);
    }
}

/// Gives the headers that were read. After a failure `folder` has no precompiled header, and is
/// cached all the same, so that no later build waits for the same failure.
fn compile(
    command: &[OsString],
    folder: &Path,
    tools: &mut ToolRunner,
) -> Result<Vec<PathBuf>, ProgramError> {
    let source = folder.join("source.h");
    fs::create_dir_all(folder.join(INCLUDE).join("bits"))?;
    fs::write(folder.join(HEADER), FALLBACK)?;
    fs::write(&source, SOURCE)?;
    let mut command = command.to_vec();
    command.extend(["-c".into(), "-x".into(), "c++-header".into(), source.clone().into()]);
    command.extend(["-o".into(), folder.join(COMPILED).into()]);
    command.extend(["-MD".into(), "-MF".into(), depfile::path(folder).into()]);
    if tools.run(command)?.fault.is_some() {
        fs::remove_dir_all(folder.join(INCLUDE))?;
        return Ok(Vec::new());
    }
    let mut headers = depfile::read(folder, tools.home);
    headers.retain(|header| *header != source);
    Ok(headers)
}

/// Whether `source` includes the header early enough for GCC to consider a precompiled one. A wrong
/// answer only costs time.
pub fn could_use(source: &str) -> bool {
    let mut rest = source.trim_start();
    while !rest.is_empty() {
        let end = if rest.starts_with("/*") { "*/" } else { "\n" };
        let (part, after) = rest.split_once(end).unwrap_or((rest, ""));
        match part.strip_prefix('#').map(str::trim_start) {
            Some(directive) if directive.starts_with("include") => {
                if directive.contains("bits/stdc++.h") {
                    return true;
                }
                // One that is under `#ifdef LOCAL` is not read.
                if !source[..source.len() - rest.len()].contains("#if") {
                    return false;
                }
            }
            Some(directive) if directive.starts_with("pragma GCC") => return false,
            Some(_) => {}
            None if part.starts_with('/') => {}
            None => return false,
        }
        rest = after.trim_start();
    }
    false
}

#[cfg(test)]
mod tests {
    use super::could_use;

    #[test]
    fn comments_and_macros_may_come_before_the_include_and_code_may_not() {
        for (before, expected) in [
            ("", true),
            ("// a\r\n/* b\n int c; */ #define D 1\n\n", true),
            ("#ifdef LOCAL\n#include \"debug.h\"\n#else\n", true),
            ("#pragma GCC optimize(\"O3\")\n", false),
            ("#include <vector>\n", false),
            ("int a;\n", false),
            ("// ", false),
        ] {
            assert_eq!(
                could_use(&format!("{before}# include<bits/stdc++.h>")),
                expected,
                "{before}"
            );
        }
    }
}
