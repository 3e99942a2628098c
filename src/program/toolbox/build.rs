//! Compiling one source file.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use super::cache::{Cache, Entry, Key};
use super::compiler::{self, Compiler};
use super::executable::{find_tool, search};
use super::java::Classes;
use super::language::{Family, Language};
use super::precompiled::{self, PrecompiledHeader};
use super::process::ToolRunner;
use super::{depfile, headers, instrumenting, runtime, shown};
use crate::program::backend::FORK_SERVER;
use crate::program::backend::platform::platform;
use crate::program::command::Word;
use crate::program::instrument::RANDOM_HEADER;
use crate::program::{Instrument, ProgramError, Run};
use crate::text::without_bom;

const SANITIZERS: [&str; 5] = [
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-fno-omit-frame-pointer",
    "-D_GLIBCXX_DEBUG",
];

/// macOS lets a stack grow to 64 MB, unless it is linked with a larger one. 512 MB is the most.
const MAC_STACK: Option<&str> =
    if cfg!(target_os = "macos") { Some("-Wl,-stack_size,0x20000000") } else { None };

/// How GCC, Clang and rustc say that the source compiled, and did not link.
const LINK_FAILURES: [&str; 4] = ["ld returned", "linker command", "linking with", "-static"];
/// A build's folder has a file of this name if the fork server is linked in.
pub const FORKS: &str = "forks";

pub struct Build<'a> {
    /// As the user typed it.
    pub name: &'a str,
    pub source: &'a Path,
    pub text: &'a [u8],
    pub language: &'a Language,
    pub classes: &'a Classes,
    /// The files of its folder, where that is the program.
    pub companions: &'a [PathBuf],
    pub sanitize: bool,
    /// Only for C and C++.
    pub instrument: Option<Instrument>,
    pub cache: &'a Cache,
    /// The folder of `counterplay.toml`, where there is one.
    pub config_folder: Option<&'a Path>,
}

/// A compiler's run that failed.
pub struct Failure {
    run: Run,
    diagnostics: String,
}

impl Build<'_> {
    /// `None` means that a file changed while the compiler was reading it.
    pub fn make(&self, tools: &mut ToolRunner) -> Result<Option<Entry>, ProgramError> {
        let command = self.command(tools.home, self.source, Path::new(""))?;
        let compiler = self.compiler(&command, tools)?;
        let mut key = Key::new("build");
        key.add(self.text);
        key.add(if platform().forks().is_some() { FORK_SERVER } else { "" });
        if let Some(instrument) = self.instrument {
            key.add(instrument.c_runtime());
            key.add(RANDOM_HEADER);
        }
        key.add_words(&command);
        key.add_words(&[tools.home, self.source]);
        key.add_stamp(Path::new(&command[0]));
        key.add_key(&compiler::search_paths(tools.home));
        if let Some(compiler) = &compiler {
            key.add_key(&compiler.key);
        }
        let _lock = self.cache.lock(&key);
        if let Some(entry) = self.cache.find(&key) {
            return Ok(Some(entry));
        }

        let began = SystemTime::now();
        let folder = tools.new_folder()?;
        let mut files = self.compile(compiler.as_ref(), &folder, tools)?;
        files.extend(depfile::read(&folder, tools.home));
        files.extend(self.unlisted_dependencies(&folder, tools.home));
        // The fork server and the precompiled header are in the key, and may be brand new.
        files.retain(|file| !file.starts_with(self.cache.folder()));

        let is_same_source = fs::read(self.source).is_ok_and(|text| text == self.text);
        if !is_same_source || depfile::any_modified_since(&files, began) {
            return Ok(None);
        }
        Ok(Some(self.cache.store(&key, files, &folder)?))
    }

    pub fn command(
        &self,
        home: &Path,
        source: &Path,
        folder: &Path,
    ) -> Result<Vec<OsString>, ProgramError> {
        let class = self.classes.main.as_deref().unwrap_or_default();
        let words = self.language.fill(&self.language.build, source, folder, class);
        let mut words: Vec<_> = words.iter().map(Word::text).collect();
        let tool = words.first().cloned().unwrap_or_default();
        words[0] = find_tool(&tool, home, self.name)?.into();
        let depfile = depfile::path(folder);
        match self.language.family {
            Family::Gcc => {
                words.extend(["-MD".into(), "-MF".into(), depfile.into()]);
                words.extend(MAC_STACK.map(OsString::from));
            }
            Family::Rust => {
                words.push(joined("--emit=link,dep-info=", &depfile));
                words.extend(MAC_STACK.map(|flag| joined("-Clink-arg=", flag.as_ref())));
            }
            _ => {}
        }
        if self.language.has_usual_build() {
            let is_unit = |file: &&PathBuf| *file != self.source && self.language.owns(file);
            let at = self.language.tool.len();
            words.splice(at..at, self.companions.iter().filter(is_unit).map(OsString::from));
        }
        words.extend(self.sanitizers());
        Ok(words)
    }

    fn sanitizers(&self) -> Vec<OsString> {
        if self.sanitize { SANITIZERS.map(OsString::from).into() } else { Vec::new() }
    }

    /// The compiler that `command` starts with, for the languages whose compilers we know.
    fn compiler(
        &self,
        command: &[OsString],
        tools: &mut ToolRunner,
    ) -> Result<Option<Compiler>, ProgramError> {
        if !matches!(self.language.family, Family::Gcc | Family::Rust) {
            return Ok(None);
        }
        let length = if self.language.build[0] == "{tool}" { self.language.tool.len() } else { 1 };
        Compiler::find(command[..length].to_vec(), self.name, tools).map(Some)
    }

    /// What no depfile names: the files among the flags, such as libraries, and the sources that
    /// javac or GHC found by itself.
    fn unlisted_dependencies(&self, folder: &Path, home: &Path) -> Vec<PathBuf> {
        let is_java = self.language.family == Family::Java;
        let mut paths: Vec<_> = self.language.flags.iter().flat_map(env::split_paths).collect();
        if is_java {
            paths.extend(env::split_paths(&env::var_os("CLASSPATH").unwrap_or_default()));
        }
        paths.push(PathBuf::new());
        let paths = paths.iter().map(|path| home.join(path));
        let (mut files, folders): (Vec<_>, Vec<_>) = paths.partition(|path| path.is_file());
        let (mut found, own) = match self.language.family {
            Family::Java => {
                (depfile::sources_of(folder, &folders, "java"), &self.classes.outermost[..])
            }
            Family::Haskell => {
                (depfile::sources_of(folder, &folders, "hs"), &["Main".to_owned()][..])
            }
            _ => (Vec::new(), &[][..]),
        };
        // What the source itself declares is not from a file of that name beside it.
        found.retain(|file| own.iter().all(|name| file.file_stem() != Some(name.as_ref())));
        files.extend(found);
        files.extend_from_slice(self.companions);
        files
    }

    /// Builds into `folder`, and gives the headers that came in precompiled.
    fn compile(
        &self,
        compiler: Option<&Compiler>,
        folder: &Path,
        tools: &mut ToolRunner,
    ) -> Result<Vec<PathBuf>, ProgramError> {
        if let Some((instrument, compiler)) = self.instrument.zip(compiler) {
            return match instrumenting::compile(self, instrument, compiler, folder, tools)? {
                true => Ok(Vec::new()),
                false => Err(ProgramError::Failed(format!("{} cannot be instrumented", self.name))),
            };
        }
        let source = self.source_as_needed(tools)?;
        let mut target = source.clone();
        if self.language.family == Family::Dotnet {
            target.set_file_name("program.csproj");
            fs::write(&target, include_str!("program.csproj"))?;
        }
        let mut command = self.command(tools.home, &target, folder)?;
        command.extend(self.stand_in_headers(compiler, tools)?);
        let fork_links = self.fork_links(compiler, &command, tools)?;

        let header = self.precompiled_header(compiler, tools)?;
        if let Some((header, compiler)) = header.as_ref().zip(compiler) {
            let command = [&command[..], &header.arguments(compiler)].concat();
            if compile_and_link(&command, &fork_links, folder, tools)?.is_none() {
                return Ok(header.dependencies().to_vec());
            }
        }
        // Only a build without the precompiled header may say that the source is wrong.
        if let Some(Failure { run, diagnostics }) =
            compile_and_link(&command, &fork_links, folder, tools)?
        {
            return Err(
                self.error(&run, &diagnostics.replace(&shown(&source), &shown(self.source)))
            );
        }
        if let Some(header) = header {
            header.discard();
        }
        Ok(Vec::new())
    }

    /// The source, or a copy of it under the name that its compiler wants.
    fn source_as_needed(&self, tools: &mut ToolRunner) -> Result<PathBuf, ProgramError> {
        let name = match self.language.family {
            Family::Java => format!("{}.java", self.classes.file()),
            Family::Go => "main.go".to_owned(),
            Family::Dotnet => "Main.cs".to_owned(),
            _ => return Ok(self.source.to_owned()),
        };
        let copy = tools.new_folder()?.join(name);
        // So that errors and panics name the user's file.
        let origin = match self.language.family {
            Family::Go => format!("//line {}:1\n", shown(self.source)),
            _ => String::new(),
        };
        fs::write(&copy, [origin.as_bytes(), without_bom(self.text)].concat())?;
        Ok(copy)
    }

    /// Arguments that offer them, after all of the compiler's own folders.
    pub fn stand_in_headers(
        &self,
        compiler: Option<&Compiler>,
        tools: &mut ToolRunner,
    ) -> Result<Vec<OsString>, ProgramError> {
        if !compiler.is_some_and(|compiler| compiler.is_clang) {
            return Ok(Vec::new());
        }
        Ok(vec!["-idirafter".into(), headers::stand_in(self.cache, tools)?.into()])
    }

    fn precompiled_header(
        &self,
        compiler: Option<&Compiler>,
        tools: &mut ToolRunner,
    ) -> Result<Option<PrecompiledHeader>, ProgramError> {
        let is_usual = self.language.name == "cpp"
            && self.language.has_usual_build()
            && self.companions.is_empty();
        let Some(compiler) = compiler.filter(|_| is_usual) else { return Ok(None) };
        if !precompiled::could_use(
            &String::from_utf8_lossy(without_bom(self.text)),
            compiler.is_clang,
        ) {
            return Ok(None);
        }
        let mut command = compiler.words.clone();
        command.extend(self.language.flags.iter().map(OsString::from));
        command.extend(self.sanitizers());
        command.extend(self.stand_in_headers(Some(compiler), tools)?);
        if compiler.is_clang {
            command.extend(precompiled::FOR_CLANG.map(OsString::from));
        }
        let mut key = Key::new("precompiled header");
        key.add_key(&compiler.key);
        key.add_key(&compiler::search_paths(tools.home));
        key.add_words(&command);
        // The built-in flags have no relative paths, so every folder without a config shares one.
        key.add_words(self.config_folder.as_slice());
        PrecompiledHeader::get(&command, &key, self.cache, tools)
    }

    /// Sets of further arguments that link the fork server in, the fastest to fork first.
    pub fn fork_links(
        &self,
        compiler: Option<&Compiler>,
        command: &[OsString],
        tools: &mut ToolRunner,
    ) -> Result<Vec<Vec<OsString>>, ProgramError> {
        let c_compiler = match self.language.family {
            _ if platform().forks().is_none() => None,
            Family::Gcc if self.language.build[0] == "{tool}" => compiler.cloned(),
            Family::Gcc => self.installed(&self.language.tool, tools)?,
            Family::Rust => self.installed(&["cc".to_owned()], tools)?,
            _ => None,
        };
        let Some(c_compiler) = c_compiler else { return Ok(Vec::new()) };
        let Some(object) = runtime::object(FORK_SERVER, &c_compiler, self.cache, tools)? else {
            return Ok(Vec::new());
        };
        if self.language.family == Family::Rust {
            return Ok(vec![vec![joined("-Clink-arg=", &object)]]);
        }
        let dynamic = vec!["-x".into(), "none".into(), object.into()];
        // A static program has fewer mappings to copy, but sanitizers need their libraries.
        if command.iter().any(|word| word.as_encoded_bytes().starts_with(b"-fsanitize")) {
            return Ok(vec![dynamic]);
        }
        Ok(vec![[&dynamic[..], &["-static".into()]].concat(), dynamic])
    }

    fn installed(
        &self,
        tool: &[String],
        tools: &mut ToolRunner,
    ) -> Result<Option<Compiler>, ProgramError> {
        if tool.first().and_then(|name| search(name, tools.home)).is_none() {
            return Ok(None);
        }
        Compiler::find(tool.iter().map(OsString::from).collect(), self.name, tools).map(Some)
    }
}

/// Runs `command` with the first of `fork_links` that links, or else with none.
pub fn compile_and_link(
    command: &[OsString],
    fork_links: &[Vec<OsString>],
    folder: &Path,
    tools: &mut ToolRunner,
) -> Result<Option<Failure>, ProgramError> {
    for link in fork_links {
        match attempt([command, link].concat(), tools)? {
            None => {
                fs::write(folder.join(FORKS), "")?;
                return Ok(None);
            }
            Some(failure) if failure.is_the_linkers() => {}
            failure => return Ok(failure),
        }
    }
    attempt(command.to_vec(), tools)
}

fn attempt(
    command: Vec<OsString>,
    tools: &mut ToolRunner,
) -> Result<Option<Failure>, ProgramError> {
    let run = tools.run(command)?;
    if run.fault.is_none() {
        return Ok(None);
    }
    Ok(Some(Failure { run, diagnostics: tools.diagnostics()? }))
}

impl Failure {
    fn is_the_linkers(&self) -> bool {
        let says = |words| self.diagnostics.contains(words) || self.run.stderr.contains(words);
        LINK_FAILURES.into_iter().any(says)
    }
}

fn joined(flag: &str, path: &Path) -> OsString {
    [OsStr::new(flag), path.as_os_str()].join(OsStr::new(""))
}
