//! Compiling one source file.

use std::ffi::{OsStr, OsString};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use super::cache::{self, Cache, DEPFILE, Key};
use super::java::Classes;
use super::language::{Family, Language};
use super::process::ToolRunner;
use super::{find_tool, shown};
use crate::program::backend::linux::warm;
use crate::program::command::Word;
use crate::program::run::stderr::first_lines;
use crate::program::{ProgramError, Run, Verdict};

const SANITIZERS: [&str; 5] = [
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-fno-omit-frame-pointer",
    "-D_GLIBCXX_DEBUG",
];

/// Variables that change what a compiler finds.
const SEARCH_PATHS: [&str; 5] =
    ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "CLASSPATH"];

/// A build's folder has a file of this name if the fork server is linked in.
pub const FORKS: &str = "forks";

pub struct Build<'a> {
    /// As the user typed it.
    pub name: &'a str,
    pub source: &'a Path,
    pub text: &'a [u8],
    pub language: &'a Language,
    pub classes: &'a Classes,
    pub sanitize: bool,
}

impl Build<'_> {
    /// The folder that holds the finished build. `None` means that a file changed while the
    /// compiler was reading it.
    pub fn make(
        &self,
        cache: &Cache,
        tools: &mut ToolRunner,
    ) -> Result<Option<PathBuf>, ProgramError> {
        let key = self.key(tools)?;
        if let Some(found) = cache.find(&key) {
            return Ok(Some(found));
        }
        let began = SystemTime::now();
        let folder = tools.helper.folder().join("build");
        fs::create_dir_all(&folder)?;
        self.compile(tools, &folder)?;

        let listed = cache::dependencies(&fs::read(folder.join(DEPFILE)).unwrap_or_default());
        let files: Vec<_> = listed.iter().map(|file| tools.home.join(file)).collect();
        let during = began..SystemTime::now();
        let touched = |file| fs::metadata(file).and_then(|it| it.modified());
        if fs::read(self.source)? != self.text
            || files.iter().any(|file| touched(file).is_ok_and(|time| during.contains(&time)))
        {
            return Ok(None);
        }
        Ok(Some(cache.store(&key, &files, &folder)?))
    }

    fn command(
        &self,
        tools: &ToolRunner,
        source: &Path,
        folder: &Path,
    ) -> Result<Vec<OsString>, ProgramError> {
        let class = self.classes.main.as_deref().unwrap_or_default();
        let mut words = self.language.fill(&self.language.build, source, folder, class);
        find_tool(&mut words, tools.home, self.name)?;
        let mut words: Vec<_> = words.iter().map(Word::text).collect();
        let depfile = folder.join(DEPFILE);
        match self.language.family {
            Family::Gcc => words.extend(["-MMD".into(), "-MF".into(), depfile.into()]),
            Family::Rust => words.push(joined("--emit=link,dep-info=", &depfile)),
            _ => {}
        }
        if self.sanitize {
            words.extend(SANITIZERS.map(OsString::from));
        }
        Ok(words)
    }

    fn key(&self, tools: &mut ToolRunner) -> Result<Key, ProgramError> {
        let words = self.command(tools, self.source, Path::new(""))?;
        let mut key = Key::default();
        key.add(self.text);
        key.add(warm::C_SERVER);
        key.add(env!("CARGO_PKG_VERSION"));
        let paths = SEARCH_PATHS.map(|name| env::var_os(name).unwrap_or_default());
        for word in words.iter().chain(&paths).chain([&tools.home.into(), &self.source.into()]) {
            key.add(word.as_encoded_bytes());
        }
        let tool = fs::metadata(&words[0])?;
        key.add(format!("{} {} {}", tool.len(), tool.mtime(), tool.mtime_nsec()));
        // rustup and ccache stay the same file when the compiler behind them changes.
        if matches!(self.language.family, Family::Gcc | Family::Rust) {
            key.add(tools.run(vec![words[0].clone(), "--version".into()])?.stdout);
        }
        Ok(key)
    }

    fn compile(&self, tools: &mut ToolRunner, folder: &Path) -> Result<(), ProgramError> {
        let mut source = self.source.to_owned();
        if self.language.family == Family::Java {
            source = tools.helper.scratch().join(format!("{}.java", self.classes.file));
            fs::write(&source, self.text.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(self.text))?;
        }
        let words = self.command(tools, &source, folder)?;
        for extra in self.fast_starts(tools, &words)? {
            let run = tools.run([&words[..], &extra].concat())?;
            if run.fault.is_none() {
                return Ok(fs::write(folder.join(FORKS), "")?);
            }
            let said = tools.diagnostics()?;
            if !["ld returned", "linker command", "linking with", "-static"]
                .iter()
                .any(|linker| said.contains(linker) || run.stderr.contains(linker))
            {
                return Err(self.failure(&run, &said));
            }
        }
        let run = tools.run(words)?;
        match run.fault {
            None => Ok(()),
            Some(_) => {
                let said = tools.diagnostics()?.replace(&shown(&source), &shown(self.source));
                Err(self.failure(&run, &said))
            }
        }
    }

    /// Sets of further arguments that link the fork server in, the fastest first.
    fn fast_starts(
        &self,
        tools: &mut ToolRunner,
        words: &[OsString],
    ) -> Result<Vec<Vec<OsString>>, ProgramError> {
        let mut compiler = match self.language.family {
            Family::Gcc => self.language.tool.iter().map(Word::literal).collect(),
            Family::Rust => vec![Word::literal("cc")],
            _ => return Ok(Vec::new()),
        };
        if find_tool(&mut compiler, tools.home, self.name).is_err() {
            return Ok(Vec::new());
        }
        let source = tools.helper.scratch().join("server.c");
        let object = source.with_extension("o");
        fs::write(&source, warm::C_SERVER)?;
        let mut command: Vec<_> = compiler.iter().map(Word::text).collect();
        command.extend(["-O1", "-w", "-fPIC", "-c", "-x", "c"].map(OsString::from));
        command.extend([source.into(), "-o".into(), object.clone().into()]);
        if tools.run(command)?.fault.is_some() {
            return Ok(Vec::new());
        }
        if self.language.family == Family::Rust {
            return Ok(vec![vec![joined("-Clink-arg=", &object)]]);
        }
        let dynamic = vec!["-x".into(), "none".into(), object.into()];
        // A static program has fewer mappings to copy, but sanitizers need their libraries.
        if words.iter().any(|word| word.as_encoded_bytes().starts_with(b"-fsanitize")) {
            return Ok(vec![dynamic]);
        }
        Ok(vec![[&dynamic[..], &["-static".into()]].concat(), dynamic])
    }

    fn failure(&self, run: &Run, said: &str) -> ProgramError {
        let why = match &run.fault {
            Some(fault) if fault.verdict != Verdict::RE || said.is_empty() => {
                format!(" (the compiler: {})", fault.reason)
            }
            _ => String::new(),
        };
        // Warnings that come first must not push the error out of what is shown.
        let error = said.find("error").filter(|&at| said[..at].matches('\n').count() > 10);
        let start = error.and_then(|at| said[..at].rfind('\n')).map_or(0, |end| end + 1);
        let message =
            format!("{} does not compile{why}\n{}", self.name, first_lines(&said[start..]));
        ProgramError::Failed(message.trim_end().to_owned())
    }
}

fn joined(flag: &str, path: &Path) -> OsString {
    [OsStr::new(flag), path.as_os_str()].join(OsStr::new(""))
}
