//! A precompiled `bits/stdc++.h`, since parsing that header is most of a contest program's build.
//!
//! It is offered in a folder on the include path, and never forced in. GCC then takes it only where
//! it means the same as the text would: not after code or a pragma, nor after a macro that the
//! header mentions. A header of the same name in the user's own folders still comes first.
//! Clang does not look for it there, so it is forced in, where the include comes first of all.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::cache::{Cache, Entry, Key};
use super::compiler::Compiler;
use super::process::ToolRunner;
use super::{depfile, headers};
use crate::program::ProgramError;

const INCLUDE: &str = "include";
const HEADER: &str = "include/bits/stdc++.h";
const COMPILED: &str = "include/bits/stdc++.h.gch";

/// For the header and the program alike. Clang compares these settings, and `-static` changes them.
pub const FOR_CLANG: [&str; 3] = ["-fPIE", "-Xclang", "-static-define"];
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
                let source = headers::stand_in(cache, tools)?.join(headers::INCLUDER);
                let dependencies = compile(command, &source, &folder, tools)?;
                if depfile::any_modified_since(&dependencies, began) {
                    return Ok(None);
                }
                cache.store(key, dependencies, &folder)?
            }
            None => return Ok(None),
        };
        Ok(entry.folder.join(COMPILED).is_file().then_some(PrecompiledHeader(entry)))
    }

    pub fn arguments(&self, compiler: &Compiler) -> Vec<OsString> {
        if !compiler.is_clang {
            return vec!["-isystem".into(), self.0.folder.join(INCLUDE).into()];
        }
        let forced = ["-include-pch".into(), self.0.folder.join(COMPILED).into()];
        FOR_CLANG.map(OsString::from).into_iter().chain(forced).collect()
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
    source: &Path,
    folder: &Path,
    tools: &mut ToolRunner,
) -> Result<Vec<PathBuf>, ProgramError> {
    fs::create_dir_all(folder.join(INCLUDE).join("bits"))?;
    fs::write(folder.join(HEADER), FALLBACK)?;
    let mut command = command.to_vec();
    command.extend(["-c".into(), "-x".into(), "c++-header".into(), source.into()]);
    command.extend(["-o".into(), folder.join(COMPILED).into()]);
    command.extend(["-MD".into(), "-MF".into(), depfile::path(folder).into()]);
    if tools.run(command)?.fault.is_some() {
        fs::remove_dir_all(folder.join(INCLUDE))?;
        return Ok(Vec::new());
    }
    let mut headers = depfile::read(folder, tools.home);
    headers.retain(|header| header != source);
    Ok(headers)
}

/// Whether `source` includes the header early enough for a precompiled one. With GCC, a wrong answer
/// only costs time.
pub fn could_use(source: &str, is_clang: bool) -> bool {
    let mut rest = source.trim_start();
    while !rest.is_empty() {
        let end = if rest.starts_with("/*") { "*/" } else { "\n" };
        let (part, after) = rest.split_once(end).unwrap_or((rest, ""));
        match part.strip_prefix('#').map(str::trim_start) {
            Some(directive) if is_clang => {
                return directive.split_whitespace().collect::<String>()
                    == "include<bits/stdc++.h>";
            }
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
                could_use(&format!("{before}# include<bits/stdc++.h>"), false),
                expected,
                "{before}"
            );
        }
        let by_clang = |before| could_use(&format!("{before}#include <bits/stdc++.h>"), true);
        assert_eq!(["// a\n", "#define D\n"].map(by_clang), [true, false]);
    }
}
