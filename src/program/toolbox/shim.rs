//! The real tool behind a version manager's shim. A shim chooses by the current folder, which a
//! program's scratch folder would hide, and takes longer to start than the tool itself.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::cache::{Cache, Key};
use super::executable::search;
use super::language::Family;
use super::process::ToolRunner;
use crate::program::ProgramError;

const PYTHON_QUESTION: [&str; 4] = ["-I", "-S", "-c", "import sys; print(sys.executable)"];
const RUST_QUESTION: [&str; 2] = ["--print", "sysroot"];
/// The file in a cache entry that holds the real tool's path.
const ANSWER: &str = "path";

/// `None` where `tool` is no shim, or does not say what it stands for.
pub fn resolve(
    tool: &str,
    family: Family,
    cache: &Cache,
    tools: &mut ToolRunner,
) -> Result<Option<String>, ProgramError> {
    let Some(shim) = search(tool, tools.home) else { return Ok(None) };
    let folder = shim.parent().unwrap_or(&shim);
    let (question, suffix, key) = match family {
        Family::Python if folder.ends_with("shims") => {
            (&PYTHON_QUESTION[..], "", pyenv_settings(&shim, tools.home))
        }
        Family::Rust if shim.ends_with("rustc") && is_rustup(&shim) => {
            (&RUST_QUESTION[..], "/bin/rustc", rustup_settings(&shim, tools.home))
        }
        _ => return Ok(None),
    };
    let _lock = key.as_ref().map(|key| cache.lock(key));
    if let Some(entry) = key.as_ref().and_then(|key| cache.find(key)) {
        return Ok(fs::read_to_string(entry.folder.join(ANSWER)).ok());
    }
    let words = [shim.into()].into_iter().chain(question.iter().map(Into::into));
    let answer = String::from_utf8(tools.run(words.collect())?.stdout).unwrap_or_default();
    let real = format!("{}{suffix}", answer.trim_end_matches('\n'));
    if answer.is_empty() || !Path::new(&real).is_file() {
        return Ok(None);
    }
    if let Some(key) = &key {
        let folder = tools.new_folder()?;
        fs::write(folder.join(ANSWER), &real)?;
        cache.store(key, vec![PathBuf::from(&real)], &folder)?;
    }
    Ok(Some(real))
}

/// rustup installs itself under each tool's name, as a link of either kind.
fn is_rustup(tool: &Path) -> bool {
    let size = |file: &Path| fs::metadata(file).ok().map(|file| file.len());
    size(tool) == size(&tool.with_file_name("rustup"))
}

/// All that pyenv chooses by. `None` for another manager's shim, which has to be asked every time.
fn pyenv_settings(shim: &Path, home: &Path) -> Option<Key> {
    let root = shim.parent()?.parent()?;
    fs::read_to_string(shim).ok().filter(|script| script.contains("PYENV_ROOT"))?;
    let mut key = settings(shim, "PYENV_", home, &[".python-version"]);
    if let Some(folder) = env::var_os("PYENV_DIR") {
        add_above(&mut key, &home.join(folder), &[".python-version"]);
    }
    key.add_contents(&root.join("version"));
    // `3.12` means the latest such version that is installed.
    key.add_stamp(&root.join("versions"));
    Some(key)
}

/// All that rustup chooses by.
fn rustup_settings(shim: &Path, home: &Path) -> Option<Key> {
    let usual = || Some(env::home_dir()?.join(".rustup"));
    let root = env::var_os("RUSTUP_HOME").map(PathBuf::from).or_else(usual)?;
    let mut key = settings(shim, "RUSTUP_", home, &["rust-toolchain", "rust-toolchain.toml"]);
    key.add_contents(&root.join("settings.toml"));
    Some(key)
}

fn settings(shim: &Path, prefix: &str, home: &Path, version_files: &[&str]) -> Key {
    let mut key = Key::new("shim");
    key.add_stamp(shim);
    for (name, value) in env::vars_os() {
        if name == "PATH" || name.as_encoded_bytes().starts_with(prefix.as_bytes()) {
            key.add_words(&[name, value]);
        }
    }
    add_above(&mut key, home, version_files);
    key
}

/// Adds the files with these `names` in `folder` and above it.
fn add_above(key: &mut Key, folder: &Path, names: &[&str]) {
    let folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    for folder in folder.ancestors() {
        names.iter().for_each(|name| key.add_contents(&folder.join(name)));
    }
}
