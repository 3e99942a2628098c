//! From what the user typed to a program that is ready to run.

mod arguments;
mod build;
mod cache;
mod compiler;
mod config;
mod depfile;
mod executable;
mod failure;
mod folder;
mod headers;
mod imports;
mod instrumenting;
mod java;
mod language;
mod precompiled;
mod process;
mod runtime;
mod shim;
mod source;

use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{self, Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use arguments::{names_a_file, python_script, split, trailing_switches};
use cache::Cache;
use executable::{NOEXEC, is_on_noexec_mount, search};
pub use java::Classes;
use language::{ALWAYS_INHERITED, Family, Language};

use super::backend::platform::platform;
use super::command::{Piece, Recipe, Word};
use super::sources::Sources;
use super::{Instrument, Program, ProgramError};
use crate::text::{clip, escape_line, read_source};

const LARGEST_SOURCE: u64 = 64 << 20;

/// Which build of a source is meant.
#[derive(Clone, Copy, Default)]
struct Variant<'a> {
    sanitize: bool,
    is_judge: bool,
    instrument: Option<Instrument>,
    abandoned: Option<&'a AtomicBool>,
}

/// The languages, as `counterplay.toml` sets them, and the build cache.
#[derive(Debug)]
pub struct Toolbox {
    languages: Vec<Language>,
    /// The folder of `counterplay.toml`, where there is one.
    home: Option<PathBuf>,
    cache_place: Option<PathBuf>,
    cache: OnceLock<Result<Cache, ProgramError>>,
    helper: PathBuf,
}

impl Toolbox {
    pub fn new() -> Result<Toolbox, ProgramError> {
        Toolbox::in_folder(Path::new("."))
    }

    /// Reads the nearest `counterplay.toml` in `folder` or above it.
    pub fn in_folder(folder: &Path) -> Result<Toolbox, ProgramError> {
        let folder = path::absolute(folder)?;
        let home = folder.ancestors().find(|folder| folder.join(config::FILE_NAME).is_file());
        let languages = match home.map(|home| home.join(config::FILE_NAME)) {
            None => Language::built_in(),
            Some(file) => {
                let source = read_source(&file).map_err(|error| unreadable(&file, error))?;
                let name = file.to_string_lossy();
                config::languages(&source)
                    .map_err(|mistake| ProgramError::Usage(mistake.render(&name, &source)))?
            }
        };
        Ok(Toolbox {
            languages,
            home: home.map(Path::to_owned),
            cache_place: Cache::usual_place(),
            cache: OnceLock::new(),
            helper: platform().own_executable(),
        })
    }

    pub fn with_cache(self, folder: impl Into<PathBuf>) -> Toolbox {
        Toolbox { cache_place: Some(folder.into()), cache: OnceLock::new(), ..self }
    }

    /// As [`Runner::with_helper`](super::Runner::with_helper).
    pub fn with_helper(self, executable: impl Into<PathBuf>) -> Toolbox {
        Toolbox { helper: executable.into(), ..self }
    }

    /// `spec` is a source file, a folder, an executable or a command line, with paths from `base`.
    /// `sanitize` applies to C and C++ sources only. Several threads may build at once.
    pub fn build(
        &self,
        spec: &OsStr,
        base: &Path,
        sanitize: bool,
    ) -> Result<Program, ProgramError> {
        Ok(Program(Arc::new(self.recipe(
            spec,
            base,
            Variant { sanitize, ..Variant::default() },
        )?)))
    }

    /// For a checker, a validator or an interactor, whose assertions have to be on.
    pub fn build_judge(&self, spec: &OsStr, base: &Path) -> Result<Program, ProgramError> {
        let variant = Variant { is_judge: true, ..Variant::default() };
        Ok(Program(Arc::new(self.recipe(spec, base, variant)?)))
    }

    fn cache(&self) -> Result<&Cache, ProgramError> {
        let cache = self.cache.get_or_init(|| Ok(Cache::open(self.cache_place.as_deref())?));
        cache.as_ref().map_err(Clone::clone)
    }

    fn recipe(&self, spec: &OsStr, base: &Path, variant: Variant) -> Result<Recipe, ProgramError> {
        let base = path::absolute(Path::new(".").join(base))?;
        let (first, arguments) = split(spec, &base)?;
        let mut file = base.join(&first);
        let source_argument =
            arguments.iter().map(Path::new).find(|it| self.language(it).is_some());
        let named = arguments.iter().map(Path::new).find(|it| base.join(it).is_file());
        let mut recipe = Recipe {
            name: shown(spec),
            stem: stem(&first),
            instrument: variant.instrument,
            has_arguments: arguments.len() > usize::from(!file.exists()),
            ..Recipe::default()
        };
        let mut needs_base = arguments.iter().any(|argument| names_a_file(argument, &base));
        let is_folder = file.is_dir() && search(&first, &base).is_none();
        let mut companions = Vec::new();
        if is_folder && !folder::has_scripts(&file) {
            companions = folder::files(&file)?;
            file = self.main_source(&shown(&first), &companions)?;
        }
        match self.language(&file) {
            Some(language) if file.is_file() && !runs_by_itself(&file, language) => {
                self.build_source(&file, language, &companions, variant, &mut recipe)?;
                recipe.source = Some(file);
            }
            _ if is_folder && variant.instrument.is_some() => {
                return Err(ProgramError::Failed("a script cannot be instrumented".to_owned()));
            }
            _ if is_folder => {
                let copy = self.build_by_script(&file)?;
                recipe.words.push(Word::literal(copy.path().join("run")));
                recipe._folder = Some(Arc::new(copy));
            }
            _ => {
                let executable = self.executable(&first, &base)?;
                recipe.words.push(Word::literal(&executable));
                if !file.is_file() {
                    // An interpreter that cannot find its script would pass for a crashing program.
                    if let Some(script) = source_argument
                        && script == arguments[0]
                        && !script.as_os_str().as_bytes().starts_with(b"-")
                        && !base.join(script).exists()
                    {
                        return Err(no_such_file(script));
                    }
                    // Only the command knows what `-m solver` or `Main` refers to.
                    needs_base = true;
                    recipe.stem = source_argument.or(named).map_or(recipe.stem, stem);
                }
                // Only an interpreter's first plain argument is sure to be read, and not written.
                let plain = arguments.iter().find(|it| !it.as_bytes().starts_with(b"-"));
                let script =
                    source_argument.filter(|it| Some(it.as_os_str()) == plain.map(|it| &**it));
                if file.is_file() {
                    add_source(&mut recipe.sources, &executable);
                } else if let Some(script) = script {
                    add_source(&mut recipe.sources, &base.join(script));
                    recipe.source = Some(base.join(script));
                }
            }
        }
        let seed = [("{seed}", Piece::Seed)];
        recipe.words.extend(arguments.iter().map(|argument| Word::parse(argument, &seed)));
        if let Some(source) = &recipe.source {
            recipe.after_seed = trailing_switches(&arguments, source);
        }
        recipe.forking = recipe.forking.or_else(|| python_script(&recipe.words));
        recipe.folder = needs_base.then_some(base);
        Ok(recipe)
    }

    fn language(&self, file: &Path) -> Option<&Language> {
        let mut owners = self.languages.iter().filter(|language| language.owns(file));
        let first = owners.next()?;
        let is_installed =
            |it: &Language| it.tool.iter().take(1).any(|it| search(it, file).is_some());
        if first.family == Family::Dotnet && !first.is_configured && !is_installed(first) {
            return owners.find(|mono| is_installed(mono)).or(Some(first));
        }
        Some(first)
    }

    fn executable(&self, word: &Path, base: &Path) -> Result<PathBuf, ProgramError> {
        let file = base.join(word);
        search(&file, base).or_else(|| search(word, base)).ok_or_else(|| {
            let known = self.languages.iter().filter_map(|language| language.extensions.first());
            let mut known: Vec<_> = known.map(|it| format!(".{}", shown(it))).collect();
            known.dedup();
            let known = known.join(" ");
            ProgramError::Usage(match shown(word) {
                name if is_on_noexec_mount(&file) => format!("{name} cannot run: {NOEXEC}"),
                name if file.exists() => format!(
                    "{name} is neither executable nor a source file ({known}); \
                     counterplay.toml can add a language"
                ),
                _ if word.extension().is_some() => return no_such_file(word),
                name => format!("{name}: no such file or command"),
            })
        })
    }
}

/// A file that we cannot read, or that is too large to be a contest program, is not watched.
fn add_source(sources: &mut Sources, file: &Path) {
    if fs::metadata(file).is_ok_and(|file| file.len() <= LARGEST_SOURCE)
        && let Ok(contents) = fs::read(file)
    {
        imports::add_script(sources, file, &contents);
    }
}

/// Where builds are kept from run to run, if the environment names such a place.
pub fn cache_folder() -> Option<PathBuf> {
    Cache::usual_place()
}

/// Whether it is an executable with a `#!` line, of a kind that has always been run as one.
fn runs_by_itself(file: &Path, language: &Language) -> bool {
    !language.is_configured
        && !ALWAYS_INHERITED.contains(&&*language.name)
        && search(file, file).is_some()
        && fs::read(file).is_ok_and(|text| text.starts_with(b"#!"))
}

fn stem(file: impl AsRef<Path>) -> OsString {
    let stem = file.as_ref().file_stem().unwrap_or_default().as_bytes();
    let visible = &stem[stem.iter().take_while(|&&byte| byte == b'.').count()..];
    if visible.is_empty() { "program".into() } else { OsStr::from_bytes(visible).into() }
}

fn shown(text: impl AsRef<OsStr>) -> String {
    clip(&escape_line(text.as_ref().as_bytes()), 300).into_owned()
}

fn no_such_file(file: &Path) -> ProgramError {
    ProgramError::Usage(format!("{}: no such file", shown(file)))
}

fn unreadable(file: &Path, why: impl std::fmt::Display) -> ProgramError {
    ProgramError::Usage(format!("cannot read {}: {why}", shown(file)))
}
