//! From a source file to the command that runs it.

use std::fs;
use std::path::{Path, PathBuf};

use super::build::{self, Build};
use super::executable::{NOEXEC, find_tool, is_on_noexec_mount};
use super::language::{Family, Language};
use super::process::ToolRunner;
use super::{Classes, LARGEST_SOURCE, Toolbox, Variant, add_source, shown, unreadable};
use super::{compiler, imports, java, runtime, shim};
use crate::program::ProgramError;
use crate::program::backend::Forking;
use crate::program::command::{Recipe, Word};

/// A file that is saved during its build is built again, this many times in all.
const BUILD_ATTEMPTS: usize = 3;
/// ASan's own tables and its quarantine of freed memory.
const SANITIZER_MEMORY: u64 = 128 << 20;

impl Toolbox {
    pub(super) fn build_source(
        &self,
        source: &Path,
        language: &Language,
        companions: &[PathBuf],
        variant: Variant,
        recipe: &mut Recipe,
    ) -> Result<(), ProgramError> {
        let cache = self.cache()?;
        let home = self.home.as_deref().or(source.parent()).unwrap_or(source);
        let sanitize = variant.sanitize && language.family == Family::Gcc;
        let instrument = variant.instrument.filter(|_| language.has_usual_build());
        let name = &recipe.name.clone();
        if fs::metadata(source).is_ok_and(|file| file.len() > LARGEST_SOURCE) {
            return Err(unreadable(source, "it is larger than the limit of 64 MB"));
        }
        let tools = &mut ToolRunner::new(&self.helper, cache.folder(), home);
        tools.abandoned = variant.abandoned;
        for _ in 0..BUILD_ATTEMPTS {
            let text = &fs::read(source).map_err(|error| unreadable(source, error))?;
            let language = &mut language.adapted_to(text);
            if let [tool] = &mut language.tool[..]
                && let Some(real) = shim::resolve(tool, language.family, cache, tools)?
            {
                *tool = real;
            }
            if language.family == Family::Gcc
                && language.has_usual_tool
                && let Some(better) = compiler::in_place_of(&language.tool[0], name, tools)?
            {
                language.tool = vec![better];
            }
            if variant.is_judge {
                language.flags.append(&mut language.asserting);
            }
            let classes = &match language.family {
                Family::Java => java::classes(&String::from_utf8_lossy(text)),
                _ => Classes::default(),
            };
            let config_folder = self.home.as_deref();
            let build = Build {
                name,
                source,
                text,
                language,
                classes,
                companions,
                sanitize,
                instrument,
                cache,
                config_folder,
            };
            if language.build.is_empty() {
                return complete(recipe, &build, home, home);
            }
            if let Some(made) = build.make(tools)? {
                // Those of C and C++ are nearly all the compiler's own headers.
                if language.family != Family::Gcc {
                    recipe.modules = made.dependencies;
                }
                if language.has_usual_jvm() {
                    let javac = language.tool.first().filter(|_| language.family == Family::Java);
                    recipe.jvm_server =
                        runtime::jvm_server(javac.map_or("javac", |it| it), cache, tools)?;
                }
                return complete(recipe, &build, &made.folder, home);
            }
        }
        Err(ProgramError::Failed(format!("{name} keeps changing while it is compiled")))
    }
}

/// Fills in how to run `build`, which is finished and lies in `folder`.
fn complete(
    recipe: &mut Recipe,
    build: &Build,
    folder: &Path,
    home: &Path,
) -> Result<(), ProgramError> {
    let Build { name, source, language, cache, .. } = *build;
    if language.family == Family::Java && build.classes.main.is_none() {
        return Err(ProgramError::Failed(format!("{name} has no class with a main method")));
    }
    if language.family == Family::Kotlin && !String::from_utf8_lossy(build.text).contains("main") {
        return Err(ProgramError::Failed(format!("{name} has no main function")));
    }
    let is_binary = language.run[0] == "{binary}";
    if is_binary && is_on_noexec_mount(folder) {
        return Err(ProgramError::Failed(format!(
            "{name} cannot run from the cache folder {}: {NOEXEC}; \
             set COUNTERPLAY_CACHE to another folder",
            shown(cache.folder())
        )));
    }
    let class = build.classes.main.as_deref().unwrap_or_default();
    recipe.words = language.fill(&language.run, source, folder, class);
    let tool = recipe.words.first().map(Word::text).unwrap_or_default();
    recipe.words[0] = Word::literal(find_tool(&tool, home, name)?);
    if is_binary && folder.join(build::FORKS).is_file() {
        recipe.forking = Some(Forking::Linked);
    }
    if language.run.iter().any(|word| word.contains("{source}")) {
        imports::add_script(&mut recipe.sources, source, build.text);
    } else if language.family == Family::Java {
        // Java exits like a crashing program where the cache was emptied under it.
        add_source(&mut recipe.sources, &folder.join(class.replace('.', "/") + ".class"));
    }
    recipe.classes = build.classes.clone();
    recipe.sanitized = build.sanitize;
    recipe.extra_memory = language.extra_memory + u64::from(build.sanitize) * SANITIZER_MEMORY;
    recipe._folder = cache.temporary.clone();
    Ok(())
}
