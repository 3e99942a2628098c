//! Making the instrumented build of a C, C++ or Python source.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::build::{Build, compile_and_link};
use super::cache::{Cache, Key};
use super::compiler::Compiler;
use super::language::Language;
use super::process::ToolRunner;
use super::{Toolbox, Variant, runtime};
use crate::program::backend::Forking;
use crate::program::backend::platform::platform;
use crate::program::command::Word;
use crate::program::instrument::assembly::sort_calls;
use crate::program::instrument::{Instrument, LINES, PYTHON_REWRITER, RANDOM_HEADER};
use crate::program::{Instrumented, Program, ProgramError};

/// Without optimisation, blocks follow the lines. Only `-g1` is needed for those.
const TRACING: [&str; 4] = ["-O0", "-g1", "-fsanitize-coverage=trace-pc,trace-cmp", "-S"];
/// Clang would leave out the blocks that it can tell from the others, and so their lines.
const CLANG_TRACING: &str = "-fsanitize-coverage=no-prune";
const ASSEMBLY: &str = "program.s";
const REWRITTEN: &str = "program.py";

impl Toolbox {
    /// `None` unless `spec` is a C, C++ or Python source that can be built so. Once `abandoned` is
    /// set, the build ends with [`ProgramError::OutOfTime`].
    pub fn instrument(
        &self,
        spec: &OsStr,
        base: &Path,
        instrument: Instrument,
        abandoned: Option<&AtomicBool>,
    ) -> Result<Option<Instrumented>, ProgramError> {
        let variant = Variant { instrument: Some(instrument), abandoned, ..Variant::default() };
        let mut recipe = match self.recipe(spec, base, variant) {
            Err(ProgramError::Failed(_)) => return Ok(None),
            recipe => recipe?,
        };
        let first = PathBuf::from(recipe.words[0].text());
        let language = recipe.source.as_deref().and_then(|source| self.language(source));
        let folder = match (recipe.forking, &recipe.source) {
            (Some(Forking::Python(at)), Some(script)) => {
                let cache = self.cache()?;
                let home = recipe.folder.as_deref().or(script.parent()).unwrap_or(script);
                let tools = &mut ToolRunner::new(&self.helper, cache.folder(), home);
                let rewritten = rewrite(&first, script, instrument, cache, tools)?;
                if let Some(folder) = &rewritten {
                    recipe.words[at] = Word::literal(folder.join(REWRITTEN));
                    recipe._folder = cache.temporary.clone();
                }
                rewritten
            }
            _ if language.is_some_and(Language::has_usual_build) => {
                first.parent().filter(|_| recipe.forking.is_some()).map(Path::to_owned)
            }
            _ => None,
        };
        Ok(folder.map(|folder| Instrumented {
            program: Program(Arc::new(recipe)),
            lines: read_lines(&folder),
        }))
    }
}

/// Builds into `folder`, and says whether that worked. The plain build says why not.
pub fn compile(
    build: &Build,
    instrument: Instrument,
    compiler: &Compiler,
    folder: &Path,
    tools: &mut ToolRunner,
) -> Result<bool, ProgramError> {
    // The runtimes need Linux and its linker, as forks do.
    if platform().forks().is_none() {
        return Ok(false);
    }
    let Some(object) = runtime::object(instrument.c_runtime(), compiler, build.cache, tools)?
    else {
        return Ok(false);
    };
    let mut command = build.command(tools.home, build.source, folder)?;
    command.extend(build.stand_in_headers(Some(compiler), tools)?);
    let links = build.fork_links(Some(compiler), &command, tools)?;
    let text = String::from_utf8_lossy(build.text);
    match instrument {
        Instrument::Draws => {
            fs::write(folder.join("random"), RANDOM_HEADER)?;
            command.extend(["-isystem".into(), folder.into(), "-fno-omit-frame-pointer".into()]);
            // Its engine can be replaced only while it is not inlined.
            command.extend(text.contains("testlib.h").then(|| "-O0".into()));
        }
        Instrument::Trace => {
            // With `-S`, the file that is named for the program gets its assembly.
            let flags = TRACING.into_iter().chain(compiler.is_clang.then_some(CLANG_TRACING));
            let tracing = command.iter().cloned().chain(flags.map(OsString::from));
            if tools.run(tracing.collect())?.fault.is_some() {
                return Ok(false);
            }
            let file = sort_assembly(build.source, &text, folder)?;
            let source = command.iter().position(|word| word == build.source).unwrap_or_default();
            command[source] = file.into();
        }
    }
    command.extend(["-x".into(), "none".into(), object.into(), instrument.wrapping().into()]);
    let failure = compile_and_link(&command, &links, folder, tools)?;
    // It is megabytes, and the folder is kept.
    let _ = fs::remove_file(folder.join(ASSEMBLY));
    Ok(failure.is_none())
}

/// Gives the file of the assembly that is to be linked.
fn sort_assembly(source: &Path, text: &str, folder: &Path) -> Result<PathBuf, ProgramError> {
    let assembly = fs::read(folder.join("program"))?;
    // The compiler writes other bytes of a name as escapes, so only its plain end is compared.
    let name = source.to_string_lossy();
    let is_plain = |letter: char| letter.is_ascii_graphic() && !"\"\\".contains(letter);
    let end = name.rsplit(|letter| !is_plain(letter)).next().unwrap_or_default();
    // Clang gives the path from a folder that it names apart.
    let is_own = |directive: &str| {
        let path = directive.rsplit('"').nth(1).unwrap_or_default();
        path.ends_with(end) || name.ends_with(&format!("/{path}"))
    };
    let sorted = sort_calls(&String::from_utf8_lossy(&assembly), text, is_own);
    let row = |lines: &Vec<u32>| lines.iter().map(|line| format!("{line} ")).collect::<String>();
    fs::write(
        folder.join(LINES),
        sorted.lines.iter().map(|it| row(it) + "\n").collect::<String>(),
    )?;
    let file = folder.join(ASSEMBLY);
    fs::write(&file, sorted.assembly)?;
    Ok(file)
}

/// The folder with the rewritten script, unless `interpreter` cannot make one, as before Python 3.9.
fn rewrite(
    interpreter: &Path,
    script: &Path,
    instrument: Instrument,
    cache: &Cache,
    tools: &mut ToolRunner,
) -> Result<Option<PathBuf>, ProgramError> {
    let mut key = Key::new("rewritten script");
    key.add_stamp(interpreter);
    key.add_contents(script);
    key.add(PYTHON_REWRITER);
    key.add(instrument.python_runtime());
    let _lock = cache.lock(&key);
    if let Some(entry) = cache.find(&key) {
        return Ok(Some(entry.folder));
    }
    let folder = tools.new_folder()?;
    let name = instrument.name();
    fs::write(folder.join(format!("counterplay_{name}.py")), instrument.python_runtime())?;
    let mut command = vec![interpreter.into()];
    command.extend(["-I", "-S", "-c", PYTHON_REWRITER].map(OsString::from));
    command.extend([script.into(), folder.clone().into(), name.into()]);
    if tools.run(command)?.fault.is_some() {
        return Ok(None);
    }
    Ok(Some(cache.store(&key, Vec::new(), &folder)?.folder))
}

/// For each block of the build in `folder`, its lines.
fn read_lines(folder: &Path) -> Vec<Vec<u32>> {
    let rows = fs::read_to_string(folder.join(LINES)).unwrap_or_default();
    rows.lines().map(|row| row.split(' ').filter_map(|line| line.parse().ok()).collect()).collect()
}
