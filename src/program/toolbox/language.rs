//! The languages that we know, and how a judge builds and runs each.

use std::ffi::OsStr;
use std::path::Path;

use crate::program::command::{Piece, Word};

/// What we do for a language beyond running its two commands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    /// C and C++: headers, sanitizers and the fast start.
    Gcc,
    /// Modules and the fast start.
    Rust,
    /// The source is compiled under the name of its public class.
    Java,
    Kotlin,
    /// The source is compiled as `main.go`, since the names of files mean something to Go.
    Go,
    /// The source is compiled in a project of its own.
    Dotnet,
    /// Modules.
    Haskell,
    /// A first line that names PyPy chooses it.
    Python,
    Other,
}

#[derive(Debug, Clone)]
pub struct Language {
    pub name: String,
    pub family: Family,
    pub extensions: Vec<String>,
    /// The compiler or interpreter, which fills `{tool}`.
    pub tool: Vec<String>,
    pub flags: Vec<String>,
    /// Empty where there is nothing to build.
    pub build: Vec<String>,
    pub run: Vec<String>,
    pub extra_memory: u64,
    /// Further flags for a program that judges, where its assertions would be off.
    pub asserting: Vec<String>,
    /// Whether the user has left the choice of `tool` to us.
    pub has_usual_tool: bool,
    /// Whether `counterplay.toml` has a table for it.
    pub is_configured: bool,
}

pub const BUILD_PLACEHOLDERS: [&str; 7] =
    ["{tool}", "{flags}", "{source}", "{binary}", "{folder}", "{class}", "{depfile}"];
pub const RUN_PLACEHOLDERS: [&str; 8] = [
    "{tool}",
    "{flags}",
    "{source}",
    "{binary}",
    "{folder}",
    "{class}",
    "{memory_mb}",
    "{stack_kb}",
];

/// The `build` of C and C++.
const COMPILE: &str = "{tool} {source} {flags} -o {binary}";

/// How the `run` of Java and Kotlin starts. An array has to fit in the old generation, which is
/// only two thirds of the heap at the usual `NewRatio`.
const JVM: &str = "java -Xmx{memory_mb}m -Xss{stack_kb}k -XX:+UseSerialGC -XX:-UsePerfData \
                   -XX:NewRatio=9 -XX:+DisplayVMOutputToStderr \
                   -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true";

/// A table of one of these names changes the language. With any other name, one that has a `run`
/// stands alone, as it did before that language was built in.
pub const ALWAYS_INHERITED: [&str; 6] = ["c", "cpp", "rust", "python", "java", "javascript"];

/// What a JVM or Node holds beside the heap, which their own flags keep within the limit.
const VIRTUAL_MACHINE: u64 = 96 << 20;

const PYTHON_SYNTAX_CHECK: &str = "import sys, traceback
try: compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
except (SyntaxError, ValueError) as e: sys.exit(''.join(traceback.format_exception_only(type(e), e)))";

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}

impl Language {
    pub fn new(
        name: &str,
        family: Family,
        [extensions, tool, flags, build, run]: [&str; 5],
    ) -> Self {
        Language {
            name: name.to_owned(),
            family,
            extensions: words(extensions),
            tool: words(tool),
            flags: words(flags),
            build: words(build),
            run: words(run),
            extra_memory: 0,
            asserting: Vec::new(),
            has_usual_tool: true,
            is_configured: false,
        }
    }

    pub fn built_in() -> Vec<Language> {
        let c = ["c", "gcc", "-O2 -std=gnu17 -DONLINE_JUDGE -lm", COMPILE, "{binary}"];
        let cpp =
            ["cpp cc cxx c++ C", "g++", "-O2 -std=gnu++20 -DONLINE_JUDGE", COMPILE, "{binary}"];
        let rust = [
            "rs",
            "rustc",
            "-O --edition=2021 --cfg ONLINE_JUDGE",
            "{tool} {source} {flags} --crate-name main -o {binary}",
            "{binary}",
        ];
        let python = ["py", "python3", "", "{tool} -I -S -c", "{tool} {flags} {source}"];
        let java = [
            "java",
            "javac",
            "-encoding UTF-8",
            "{tool} -J-XX:-UsePerfData -Xprefer:source {flags} -d {folder} {source}",
            &format!("{JVM} -cp {{folder}} {{class}}"),
        ];
        let javascript = [
            "js mjs cjs",
            "node",
            "",
            "{tool} --check {source}",
            "{tool} --max-old-space-size={memory_mb} --stack-size={stack_kb} {flags} {source}",
        ];
        let kotlin = [
            "kt",
            "kotlinc",
            "-nowarn",
            "{tool} {source} {flags} -include-runtime -d {folder}/program.jar",
            &format!("{JVM} -jar {{folder}}/program.jar"),
        ];
        let go = ["go", "go", "", "{tool} build {flags} -o {binary} {source}", "{binary}"];
        let csharp = [
            "cs",
            "dotnet",
            "-c Release",
            "{tool} build {source} {flags} -o {folder} --source {folder} --disable-build-servers
             --nologo -v quiet -clp:ErrorsOnly;NoSummary",
            "{tool} {folder}/program.dll",
        ];
        let mono = [
            "cs",
            "mcs",
            "-optimize+ -unsafe -r:System.Numerics -d:ONLINE_JUDGE",
            "{tool} {flags} -out:{folder}/program.exe {source}",
            "mono {folder}/program.exe",
        ];
        let ruby = ["rb", "ruby", "", "{tool} -c {source}", "{tool} {flags} {source}"];
        let haskell = [
            "hs",
            "ghc",
            "-O2",
            "{tool} {flags} -v0 -outputdir {folder} -o {binary} {source}",
            "{binary}",
        ];
        let asserting = |flags: &str, language| Language { asserting: words(flags), ..language };
        let mut python = Language::new("python", Family::Python, python);
        python.build.extend([PYTHON_SYNTAX_CHECK, "{source}"].map(str::to_owned));
        let hosted = |language| Language { extra_memory: VIRTUAL_MACHINE, ..language };
        vec![
            Language::new("c", Family::Gcc, c),
            Language::new("cpp", Family::Gcc, cpp),
            Language::new("rust", Family::Rust, rust),
            python,
            hosted(Language::new("java", Family::Java, java)),
            hosted(Language::new("javascript", Family::Other, javascript)),
            hosted(Language::new("kotlin", Family::Kotlin, kotlin)),
            Language::new("go", Family::Go, go),
            asserting("-p:Asserting=DEBUG", Language::new("csharp", Family::Dotnet, csharp)),
            asserting("-d:DEBUG -d:TRACE", Language::new("mono", Family::Other, mono)),
            Language::new("ruby", Family::Other, ruby),
            asserting("-fno-ignore-asserts", Language::new("haskell", Family::Haskell, haskell)),
        ]
    }

    pub fn owns(&self, file: &Path) -> bool {
        file.extension().is_some_and(|own| self.extensions.iter().any(|known| own == &known[..]))
    }

    /// A user's own `build` may hold flags that we cannot pick out, or add to.
    pub fn has_usual_build(&self) -> bool {
        self.family == Family::Gcc && self.build.join(" ") == COMPILE
    }

    /// A user's own `run` may need more of a JVM than its server gives.
    pub fn has_usual_jvm(&self) -> bool {
        matches!(self.family, Family::Java | Family::Kotlin) && self.run.starts_with(&words(JVM))
    }

    /// The language as the source's first line asks for it.
    pub fn adapted_to(&self, source: &[u8]) -> Language {
        let first = source.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let wants_pypy = first.starts_with(b"#!") && first.windows(4).any(|word| word == b"pypy");
        let mut language = self.clone();
        if self.family == Family::Python && wants_pypy && !self.tool.concat().contains("pypy") {
            language.tool = vec!["pypy3".into()];
        }
        language
    }

    /// Fills in `template`, which is `build` or `run`, for a build that lives in `folder`.
    pub fn fill(
        &self,
        template: &[String],
        source: &Path,
        folder: &Path,
        class: &str,
    ) -> Vec<Word> {
        let text = |text: &dyn AsRef<OsStr>| Piece::Text(text.as_ref().to_owned());
        let known = [
            ("{source}", text(&source)),
            ("{binary}", text(&folder.join("program"))),
            ("{depfile}", text(&super::depfile::path(folder))),
            ("{folder}", text(&folder)),
            ("{class}", text(&class)),
            ("{memory_mb}", Piece::MemoryMb),
            ("{stack_kb}", Piece::StackKb),
        ];
        let words = template.iter().flat_map(|word| match word.as_str() {
            "{tool}" => &self.tool[..],
            "{flags}" => &self.flags[..],
            _ => std::slice::from_ref(word),
        });
        words.map(|word| Word::parse(word.as_ref(), &known)).collect()
    }
}
