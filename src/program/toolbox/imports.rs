//! The user's own modules that a script loads when it runs.

use std::fs;
use std::path::{Path, PathBuf};

use crate::program::sources::Sources;

/// Each word costs several system calls, and a minified script is one long line.
const MOST_WORDS: usize = 100;

/// Adds `script`, which holds `text`, and the modules that it imports, directly or not.
pub fn add_script(sources: &mut Sources, script: &Path, text: &[u8]) {
    sources.add(script, text);
    let mut pending = imported(script, script, text);
    while let Some(module) = pending.pop() {
        if !sources.contains(&module)
            && let Ok(text) = fs::read(&module)
        {
            sources.add(&module, &text);
            pending.extend(imported(script, &module, &text));
        }
    }
}

/// Every word on a line with `import` or `require` is tried as a module's name. A wrong guess only
/// watches one file more.
fn imported(script: &Path, module: &Path, text: &[u8]) -> Vec<PathBuf> {
    let extension = script.extension().unwrap_or_default();
    // A compiled program has no imports to find.
    let text = if text.contains(&0) { "".into() } else { String::from_utf8_lossy(text) };
    let mut files = Vec::new();
    for line in text.lines().filter(|line| line.contains("import") || line.contains("require")) {
        let words = line.split(|c: char| !c.is_alphanumeric() && !"_-./".contains(c));
        let words: Vec<_> = words.filter(|word| !word.is_empty()).take(MOST_WORDS).collect();
        let mut names = Vec::new();
        for word in &words {
            names.push(word.to_string());
            names.push(word.trim_start_matches('.').replace('.', "/"));
            if let ["from", package, ..] = words[..] {
                names.push(format!("{}/{word}", package.trim_start_matches('.').replace('.', "/")));
            }
        }
        for folder in [script.parent(), module.parent()].into_iter().flatten() {
            for path in names.iter().map(|name| folder.join(name)) {
                let forms = [path.join("__init__"), path.join("index"), path.clone()];
                files.extend(forms.map(|form| form.with_added_extension(extension)));
                files.extend(is_script(&path).then_some(path));
            }
        }
    }
    files.iter().filter_map(|file| file.canonicalize().ok()).collect()
}

fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|it| ["js", "mjs", "cjs"].iter().any(|known| it == *known))
}
