//! From what the user typed to a program that is ready to run.

mod build;
mod cache;
mod compiler;
mod config;
mod depfile;
mod executable;
mod imports;
mod instrumenting;
mod java;
mod language;
mod precompiled;
mod process;
mod runtime;
mod shim;

use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{self, Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use build::Build;
use cache::Cache;
use executable::{NOEXEC, find_tool, is_on_noexec_mount, search};
pub use java::Classes;
use language::{Family, Language};
use process::ToolRunner;

use super::backend::linux;
use super::backend::linux::warm::Forking;
use super::command::{Piece, Recipe, Word};
use super::run::stderr::first_lines;
use super::sources::Sources;
use super::{Instrument, Program, ProgramError};
use crate::text::{clip, escape_line, read_source};

const LARGEST_SOURCE: u64 = 64 << 20;
/// A file that is saved during its build is built again, this many times in all.
const BUILD_ATTEMPTS: usize = 3;
/// ASan's own tables and its quarantine of freed memory.
const SANITIZER_MEMORY: u64 = 128 << 20;

/// Which build of a C or C++ source is meant.
#[derive(Clone, Copy, Default)]
struct Variant<'a> {
    sanitize: bool,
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
            helper: linux::own_executable(),
        })
    }

    pub fn with_cache(self, folder: impl Into<PathBuf>) -> Toolbox {
        Toolbox { cache_place: Some(folder.into()), cache: OnceLock::new(), ..self }
    }

    /// As [`Runner::with_helper`](super::Runner::with_helper).
    pub fn with_helper(self, executable: impl Into<PathBuf>) -> Toolbox {
        Toolbox { helper: executable.into(), ..self }
    }

    /// `spec` is a source file, an executable or a command line, with paths relative to `base`.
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

    /// Runs a shell `script` that builds `name`, within the limits of a compiler.
    pub fn run_script(
        &self,
        name: &str,
        script: &str,
        arguments: &[&Path],
    ) -> Result<(), ProgramError> {
        let folder = self.cache()?.folder();
        let tools = &mut ToolRunner::new(&self.helper, folder, folder);
        let shell = ["/bin/sh", "-c", script].map(OsString::from);
        let words = shell.into_iter().chain(arguments.iter().map(OsString::from));
        let Some(fault) = tools.run(words.collect())?.fault else { return Ok(()) };
        let said = first_lines(&tools.diagnostics()?);
        let message = format!("{name} does not build: {}\n{said}", fault.reason);
        Err(ProgramError::Failed(message.trim_end().to_owned()))
    }

    fn cache(&self) -> Result<&Cache, ProgramError> {
        let cache = self.cache.get_or_init(|| Ok(Cache::open(self.cache_place.as_deref())?));
        cache.as_ref().map_err(Clone::clone)
    }

    fn recipe(&self, spec: &OsStr, base: &Path, variant: Variant) -> Result<Recipe, ProgramError> {
        let base = path::absolute(Path::new(".").join(base))?;
        let (first, arguments) = split(spec, &base)?;
        let file = base.join(&first);
        let source_argument =
            arguments.iter().map(Path::new).find(|it| self.language(it).is_some());
        let named = arguments.iter().map(Path::new).find(|it| base.join(it).is_file());
        let mut recipe = Recipe {
            name: shown(spec),
            stem: stem(&first),
            words: Vec::new(),
            source: None,
            modules: Vec::new(),
            classes: Classes::default(),
            folder: None,
            forking: None,
            sources: Sources::default(),
            never_reuse: Arc::default(),
            sanitized: false,
            extra_memory: 0,
            _cache: None,
        };
        let mut needs_base = arguments.iter().any(|argument| names_a_file(argument, &base));
        match self.language(&file) {
            Some(language) if file.is_file() => {
                self.build_source(&file, language, variant, &mut recipe)?;
                recipe.source = Some(file);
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
        recipe.forking = recipe.forking.or_else(|| python_script(&recipe.words));
        recipe.folder = needs_base.then_some(base);
        Ok(recipe)
    }

    fn language(&self, file: &Path) -> Option<&Language> {
        let extension = file.extension()?;
        self.languages.iter().find(|it| it.extensions.iter().any(|known| extension == &known[..]))
    }

    fn executable(&self, word: &Path, base: &Path) -> Result<PathBuf, ProgramError> {
        let file = base.join(word);
        search(&file, base).or_else(|| search(word, base)).ok_or_else(|| {
            let known = self.languages.iter().filter_map(|language| language.extensions.first());
            let known = known.map(|it| format!(".{}", shown(it))).collect::<Vec<_>>().join(" ");
            ProgramError::Usage(match shown(word) {
                name if file.is_dir() => format!("{name} is a folder, not a program"),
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

    fn build_source(
        &self,
        source: &Path,
        language: &Language,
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
    recipe._cache = cache.temporary.clone();
    Ok(())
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

/// The first word and the rest. An existing file is never split.
fn split(spec: &OsStr, base: &Path) -> Result<(PathBuf, Vec<OsString>), ProgramError> {
    if !spec.is_empty() && base.join(spec).exists() {
        return Ok((spec.into(), Vec::new()));
    }
    let words = shlex::bytes::split(spec.as_bytes()).ok_or_else(|| {
        ProgramError::Usage(format!("{}: no such file, and a quote is never closed", shown(spec)))
    })?;
    let mut words = words.into_iter().map(OsString::from_vec);
    match words.next().filter(|first| !first.is_empty()) {
        Some(first) => Ok((first.into(), words.collect())),
        None => Err(ProgramError::Usage("expected a program, found an empty command".into())),
    }
}

/// Whether `argument`, or its value after `=`, is the relative path of something in `base`.
fn names_a_file(argument: &OsStr, base: &Path) -> bool {
    let paths = argument.as_bytes().splitn(2, |&byte| byte == b'=').map(OsStr::from_bytes);
    let mut paths = paths.chain([argument]).filter(|path| !path.is_empty()).map(Path::new);
    paths.any(|path| path.is_relative() && base.join(path).exists())
}

/// Recognises `python3 script.py` and `pypy3 -O script.py`, with flags that `-c` leaves alone.
fn python_script(words: &[Word]) -> Option<Forking> {
    let words: Vec<_> = words.iter().map(Word::text).collect();
    let name = Path::new(&words[0]).file_name()?.to_str()?;
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    let is_flag = |word: &OsString| ["-O", "-OO", "-B", "-u", "-s"].iter().any(|it| word == it);
    let script = 1 + words[1..].iter().position(|word| !is_flag(word))?;
    let text = words[script].as_bytes();
    let is_script = text.ends_with(b".py") && !text.starts_with(b"-");
    (matches!(name, "python" | "pypy") && is_script).then_some(Forking::Python(script))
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
