//! Finding a command, and saying why a file cannot be one.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::{config, shown};
use crate::program::ProgramError;

/// Finds a command as a shell in `folder` would.
pub fn search(command: impl AsRef<OsStr>, folder: &Path) -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_else(|| "/usr/local/bin:/usr/bin:/bin".into());
    which::which_in(command, Some(path), folder).ok()
}

/// Finds the first word of a language's command, which `program` needs.
pub fn find_tool(tool: &OsStr, folder: &Path, program: &str) -> Result<PathBuf, ProgramError> {
    search(tool, folder).ok_or_else(|| {
        let file = folder.join(tool);
        let why = if is_on_noexec_mount(&file) {
            format!("but {NOEXEC}")
        } else if file.is_file() {
            "which is not executable".to_owned()
        } else {
            let config = config::FILE_NAME;
            format!("which was not found; install it, or name another tool in {config}")
        };
        ProgramError::Failed(format!("{program} needs {}, {why}", shown(tool)))
    })
}

pub const NOEXEC: &str = "its file system does not allow execution (it is mounted noexec)";

/// POSIX has no way to ask.
#[cfg(not(target_os = "linux"))]
pub fn is_on_noexec_mount(_: &Path) -> bool {
    false
}

#[cfg(target_os = "linux")]
pub fn is_on_noexec_mount(path: &Path) -> bool {
    use rustix::fs::{StatVfsMountFlags, statvfs};
    statvfs(path).is_ok_and(|mount| mount.f_flag.contains(StatVfsMountFlags::NOEXEC))
}
