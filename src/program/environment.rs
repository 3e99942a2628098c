//! The environment of every program and compiler: the user's, without what a judge would not have.

use std::env;
use std::ffi::{OsStr, OsString};

/// Variables that people set for their own comfort, and that would change a verdict.
const WITHHELD: &str = "
    LANG LANGUAGE LOCPATH
    FORCE_COLOR NO_COLOR CLICOLOR CLICOLOR_FORCE PYTHON_COLORS
    PYTHONUNBUFFERED PYTHONIOENCODING PYTHONUTF8 PYTHONCOERCECLOCALE PYTHONOPTIMIZE PYTHONSAFEPATH
    PYTHONINSPECT PYTHONWARNINGS PYTHONWARNDEFAULTENCODING PYTHONDEVMODE PYTHONDEBUG PYTHONVERBOSE
    PYTHONMALLOC PYTHONMALLOCSTATS PYTHONTRACEMALLOC PYTHONPROFILEIMPORTTIME PYTHONFAULTHANDLER
    JAVA_TOOL_OPTIONS _JAVA_OPTIONS JDK_JAVA_OPTIONS JDK_JAVAC_OPTIONS
    NODE_OPTIONS NODE_DEBUG NODE_V8_COVERAGE
    RUST_BACKTRACE RUST_LIB_BACKTRACE
    RUBYOPT GHCRTS GOOS GOARCH GOTRACEBACK
";

/// The locale's categories, and the buffering that `stdbuf` asks for.
const WITHHELD_PREFIXES: [&str; 2] = ["LC_", "_STDBUF_"];

/// Set unless the name is inherited.
const DEFAULTS: [(&str, &str); 11] = [
    // Decimal points, UTF-8, and messages in English, which we search for a failure's cause.
    ("LANG", "C.UTF-8"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
    // A forked Python cannot draw a new hash seed, and a finding has to repeat.
    ("PYTHONHASHSEED", "0"),
    // By default PyPy sizes this by the processor's cache, which can exceed the memory limit.
    ("PYPY_GC_NURSERY", "4MB"),
    // Ruby's own stack ends at ten thousand calls.
    ("RUBY_THREAD_VM_STACK_SIZE", "268435456"),
    // .NET maps its code through a huge file otherwise, which the limit on files refuses.
    ("DOTNET_EnableWriteXorExecute", "0"),
    // In hexadecimal: 16 MB. As with PyPy, the default follows the processor's cache.
    ("DOTNET_GCgen0size", "1000000"),
    ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
    // Mono is silent about a failed assertion otherwise.
    ("MONO_TRACE_LISTENER", "Console.Error"),
    // Contest programs leak on purpose.
    ("ASAN_OPTIONS", "detect_leaks=0:quarantine_size_mb=32"),
    ("UBSAN_OPTIONS", "print_stacktrace=1:print_summary=1"),
];

/// Where a name comes twice, the later value is meant.
pub fn variables() -> impl Iterator<Item = (OsString, OsString)> {
    let defaults = DEFAULTS.into_iter().map(|(name, value)| (name.into(), value.into()));
    defaults.chain(env::vars_os().filter(|(name, _)| !is_withheld(name)))
}

fn is_withheld(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    WITHHELD.split_whitespace().any(|withheld| name == withheld)
        || WITHHELD_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}
