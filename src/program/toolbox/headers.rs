//! Headers that contest programs expect, and a machine may lack.

use std::fs;
use std::path::PathBuf;

use super::cache::{Cache, Key};
use super::process::ToolRunner;
use crate::program::ProgramError;

/// Those of the C++ standard up to C++23, less the deprecated ones.
const STANDARD: &str = "
    algorithm any array atomic barrier bit bitset cassert cctype cerrno cfenv cfloat charconv chrono
    cinttypes climits clocale cmath compare complex concepts condition_variable csetjmp csignal
    cstdarg cstddef cstdint cstdio cstdlib cstring ctime cuchar cwchar cwctype deque exception
    expected filesystem flat_map flat_set format forward_list fstream functional future
    initializer_list iomanip ios iosfwd iostream istream iterator latch limits list locale map mdspan
    memory memory_resource mutex new numbers numeric optional ostream print queue random ranges ratio
    regex scoped_allocator semaphore set shared_mutex source_location span sstream stack stdexcept
    stop_token streambuf string string_view system_error thread tuple type_traits typeindex typeinfo
    unordered_map unordered_set utility valarray variant vector version
";

/// What a compiler names when it does not find it, and where to put that.
const WHERE_TO_PUT: [(&str, &str); 3] = [
    ("testlib.h", "put testlib.h beside the source, or set CPATH to the folder that holds it"),
    (
        "atcoder/",
        "set CPATH to the folder of ac-library, which holds `atcoder`; or put `atcoder` beside a \
         counterplay.toml, and add -I. to the `flags` of its [cpp]",
    ),
    ("ext/pb_ds/", "only GCC has that header; install GCC, as with `brew install gcc`"),
];

/// In the folder of [`stand_in`]: a source to precompile. Clang wants it to stay where it was.
pub const INCLUDER: &str = "includer.h";

/// A folder with a `bits/stdc++.h`, which is GCC's own. Apple's Clang has none.
pub fn stand_in(cache: &Cache, tools: &mut ToolRunner) -> Result<PathBuf, ProgramError> {
    let include = |name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n");
    let text: String = STANDARD.split_whitespace().map(include).collect();
    let mut key = Key::new("stand-in header");
    key.add(INCLUDER);
    key.add(&text);
    let _lock = cache.lock(&key);
    if let Some(entry) = cache.find(&key) {
        return Ok(entry.folder);
    }
    let folder = tools.new_folder()?;
    fs::create_dir(folder.join("bits"))?;
    fs::write(folder.join("bits/stdc++.h"), text)?;
    fs::write(folder.join(INCLUDER), "#include <bits/stdc++.h>\n")?;
    Ok(cache.store(&key, Vec::new(), &folder)?.folder)
}

/// For the `diagnostics` of GCC or Clang.
pub fn hint(diagnostics: &str) -> Option<&'static str> {
    let is_missing = |line: &&str| line.contains("No such file") || line.contains("file not found");
    let (_, missing) = diagnostics.lines().find(is_missing)?.split_once("error: ")?;
    WHERE_TO_PUT.into_iter().find(|(name, _)| missing.contains(name)).map(|(_, hint)| hint)
}
