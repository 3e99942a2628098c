//! From what the user typed to a program: paths, command lines, the cache and the config.

use std::process::Command;
use std::thread;

use crate::*;

const PRINTS_VALUE: &str = "#include \"the $value #1.h\"
    int printf(const char *, ...);
    int main(void) { printf(\"%d\", VALUE); }";
const HEADER: &str = "the $value #1.h";

/// Another process writes it. If this one did, a child that another test is starting could inherit
/// the open file, and running it would fail with "Text file busy".
pub fn executable(project: &Project, name: &str, text: &str) {
    let path = project.path(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    let write = r#"printf %s "$1" > "$0" && chmod 755 "$0""#;
    assert!(Command::new("sh").args(["-c", write]).arg(path).arg(text).status().unwrap().success());
}

#[track_caller]
fn refused(project: &Project, spec: &str, words: &str) {
    let error = project.build(spec).unwrap_err();
    assert!(matches!(&error, ProgramError::Usage(text) if text.contains(words)), "{error:?}");
}

#[track_caller]
fn broken(project: &Project, spec: &str, words: &str) {
    let error = project.build(spec).unwrap_err();
    assert!(matches!(&error, ProgramError::Failed(text) if text.contains(words)), "{error:?}");
}

#[test]
fn only_a_change_of_source_header_flags_or_compiler_rebuilds() {
    let project = Project::new(&[("a.c", PRINTS_VALUE), (HEADER, "#define VALUE 1")]);
    let compiler = "#!/bin/sh\ncase \"$*\" in *-MD*) printf x >> builds; esac\nexec gcc \"$@\"";
    executable(&project, "compiler", compiler);
    project.write("counterplay.toml", "[c]\ntool = './compiler'");
    let expect = |output, builds| {
        prints(&project.build("a.c").unwrap(), "", output);
        assert_eq!(fs::read(project.path("builds")).unwrap().len(), builds);
    };
    expect("1", 1);
    project.write("a.c", PRINTS_VALUE);
    expect("1", 1);
    project.write(HEADER, "#define VALUE __OPTIMIZE__ + 1");
    expect("2", 2);
    project.write("a.c", &PRINTS_VALUE.replace("VALUE", "VALUE + 1"));
    expect("3", 3);
    project.write("counterplay.toml", "[c]\ntool = './compiler'\nflags = '-D__OPTIMIZE__=5'");
    expect("7", 4);
    executable(&project, "compiler", &format!("{compiler} -w"));
    expect("7", 5);
    expect("7", 5);
}

#[test]
fn a_change_to_a_rust_module_rebuilds() {
    let source = "mod value; fn main() { print!(\"{}\", value::N) }";
    let project = Project::new(&[("a b.rs", source)]);
    for value in ["1", "2"] {
        project.write("value.rs", &format!("pub const N: u8 = {value};"));
        prints(&project.build("a b.rs").unwrap(), "", value);
    }
}

#[test]
fn a_change_to_a_system_header_or_to_a_file_among_the_flags_rebuilds() {
    let source = "#include <stdio.h>\n#include <mine.h>\nint main(void) { printf(\"%d\", A + B); }";
    let config = "[c]\nflags = '-isystem library -DB=0'";
    let project = Project::new(&[("a.c", source), ("counterplay.toml", config)]);
    for value in ["1", "2"] {
        project.write("library/mine.h", &format!("#define A {value}"));
        prints(&project.build("a.c").unwrap(), "", value);
    }
    project.write("library/mine.h", "#define A 0\nextern int B;");
    project.write("counterplay.toml", "[c]\nflags = '-isystem library b.s'");
    for value in ["3", "4"] {
        project.write("b.s", &format!(".data\n.globl B\nB: .long {value}\n"));
        prints(&project.build("a.c").unwrap(), "", value);
    }
}

#[test]
fn a_change_to_a_class_that_javac_finds_by_itself_rebuilds() {
    let main = "class A { public static void main(String[] a) { System.out.print(my.Lib.N); } }";
    let project = Project::new(&[("A.java", main)]);
    for value in ["1", "2"] {
        let library =
            format!("package my; public class Lib {{ public static final int N = {value}; }}");
        project.write("my/Lib.java", &library);
        let run = runner().run(&project.build("A.java").unwrap(), &request("", ROOMY, Start::Cold));
        assert_eq!(text(&run.unwrap()), value);
    }
}

#[test]
fn runs_at_the_same_time_share_a_cache() {
    let project = Project::new(&[("a.c", PRINTS_VALUE), (HEADER, "#define VALUE 1")]);
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| prints(&project.build("a.c").unwrap(), "", "1"));
        }
    });
    // A folder and a list of files, for the program and for the fork server.
    assert_eq!(fs::read_dir(project.path("cache/builds")).unwrap().count(), 4);
}

#[test]
fn threads_of_one_run_compile_nothing_twice() {
    let project = Project::new(&[(HEADER, "#define VALUE 1")]);
    executable(&project, "compiler", "#!/bin/sh\necho \"$*\" >> calls\nexec gcc \"$@\"");
    project.write("counterplay.toml", "[c]\ntool = './compiler'");
    project.write("a.c", PRINTS_VALUE);
    project.write("b.c", PRINTS_VALUE);
    // A header that is saved as a build begins makes it start again.
    fs::File::open(project.path(HEADER)).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    let toolbox = &toolbox(project.0.path(), &project.path("cache")).unwrap();
    let base = project.0.path();
    thread::scope(|scope| {
        for name in ["a.c", "b.c", "a.c", "b.c"] {
            scope.spawn(move || {
                prints(&toolbox.build(name.as_ref(), base, false).unwrap(), "", "1")
            });
        }
    });
    let calls = fs::read_to_string(project.path("calls")).unwrap();
    assert_eq!(["/a.c", "/b.c", "/runtime.c"].map(|name| calls.matches(name).count()), [1, 1, 1]);
}

#[test]
fn a_compiler_behind_a_wrapper_is_known_by_its_version() {
    let config = "[c]\ntool = 'sh wrapper'";
    let project =
        Project::new(&[("a.c", PRINTS_VALUE), (HEADER, ""), ("counterplay.toml", config)]);
    project.write(
        "wrapper",
        "test $1 = --version && exec cat version\ngcc -DVALUE=$(cat version) \"$@\"",
    );
    for version in ["1", "2"] {
        project.write("version", version);
        prints(&project.build("a.c").unwrap(), "", version);
    }
}

#[test]
fn a_cache_that_cannot_be_made_is_replaced_by_a_temporary_one() {
    let project =
        Project::new(&[("a.c", PRINTS_VALUE), (HEADER, "#define VALUE 1"), ("cache", "")]);
    prints(&project.build("a.c").unwrap(), "", "1");
}

#[test]
fn a_new_build_removes_only_builds_that_have_long_been_unused() {
    let [old, recent] = ["a", "b"].map(|digit| format!("cache/builds/{}", digit.repeat(32)));
    let names = [&old[..], &recent, "cache/builds/notes"];
    let project = Project::new(&[("a.py", "")]);
    for (name, days) in names.into_iter().zip([15, 13, 15]) {
        project.write(name, "");
        let then = std::time::SystemTime::now() - Duration::from_secs(days * 24 * 3600);
        fs::File::open(project.path(name)).unwrap().set_modified(then).unwrap();
    }
    project.build("a.py").unwrap();
    assert_eq!(names.map(|name| project.path(name).exists()), [false, true, true]);
}

#[test]
fn a_header_saved_during_the_build_is_not_missed() {
    let project = Project::new(&[("a.c", PRINTS_VALUE), (HEADER, "#define VALUE 1")]);
    project.write("saved", "#define VALUE 2");
    project.write("counterplay.toml", "[c]\ntool = './compiler'");
    let save = format!("test -f saved && cat saved > '{HEADER}' && rm saved");
    let compiler =
        format!("#!/bin/sh\ngcc \"$@\" || exit\ncase \"$*\" in *-MD*) {save}; esac\ntrue");
    executable(&project, "compiler", &compiler);
    prints(&project.build("a.c").unwrap(), "", "2");
}

#[test]
fn any_path_works() {
    let folder = "-it's \"a\" $(путь) {seed} {source}; 道";
    let project = Project::new(&[(&format!("{folder}/{HEADER}"), "#define VALUE 1")]);
    for (name, source) in [("-a b.c", PRINTS_VALUE), ("-a b.py", "print(1, end='')")] {
        let path = format!("{folder}/{name}");
        project.write(&path, source);
        let program = project.build(&path).unwrap();
        were_forked(&prints(&program, "", "1"));
        assert_eq!(program.stem(), "-a b");
    }
}

#[test]
fn executables_and_command_lines_run_as_they_are() {
    let reader = "import sys; print(open(sys.argv[1]).read(), end='')";
    let project = Project::new(&[("data", "text"), ("in/A.py", reader)]);
    executable(&project, "echo it", "#!/bin/sh\ncat");
    let stem = |spec| {
        let program = project.build(spec).unwrap();
        prints(&program, "text", "text");
        program.stem().to_str().unwrap().to_owned()
    };
    let specs = ["echo it", "cat", "in/A.py data", "python3 in/A.py data", "sh -c 'cat <data'"];
    assert_eq!(specs.map(stem), ["echo it", "cat", "A", "A", "sh"]);
}

#[test]
fn a_stem_is_never_a_way_out_of_a_folder() {
    let project = Project::new(&[("...py", "")]);
    assert_eq!(project.build("...py").unwrap().stem(), "program");
}

#[test]
fn a_file_that_the_kernel_cannot_run_is_not_handed_to_a_shell() {
    let project = Project::new(&[]);
    executable(&project, "text", "echo ran");
    let run = runner().run(&project.build("text").unwrap(), &request("", ROOMY, Start::Fork));
    assert!(matches!(run, Err(ProgramError::Failed(text)) if text.contains("cannot start")));
}

#[test]
fn a_program_that_cannot_be_forked_starts_cold_by_itself() {
    let config = "[python]\ntool = 'bin/python3'";
    let project = Project::new(&[("a.py", "print(input())"), ("counterplay.toml", config)]);
    executable(&project, "bin/python3", "#!/bin/sh\npython3 \"$@\"\nexit $?");
    assert!(
        prints(&project.build("a.py").unwrap(), "1", "1\n")
            .iter()
            .all(|run| run.start == Start::Cold)
    );
}

#[test]
fn a_python_shim_is_asked_once_and_in_the_users_folder() {
    let config = "[python]\ntool = 'shims/python3'";
    let project = Project::new(&[("a.py", "print(1)"), ("counterplay.toml", config)]);
    executable(&project, "shims/python3", "#!/bin/sh\ntest -f a.py && exec python3 \"$@\"");
    were_forked(&prints(&project.build("a.py").unwrap(), "", "1\n"));
}

#[test]
fn pyenv_is_asked_again_only_when_its_settings_change() {
    let config = "[python]\ntool = 'pyenv/shims/python3'";
    let source = "import sys; print(sys.implementation.name)";
    let project = Project::new(&[("a.py", source), ("counterplay.toml", config)]);
    let shim = "#!/bin/sh\n: PYENV_ROOT\nprintf x >> asked\nexec $(cat .python-version) \"$@\"";
    executable(&project, "pyenv/shims/python3", shim);
    for (version, name, asked) in
        [("python3", "cpython\n", "x"), ("python3", "cpython\n", "x"), ("pypy3", "pypy\n", "xx")]
    {
        project.write(".python-version", version);
        prints(&project.build("a.py").unwrap(), "", name);
        assert_eq!(fs::read_to_string(project.path("asked")).unwrap(), asked);
    }
}

#[test]
fn a_source_in_utf16_is_named_as_such_in_one_line() {
    let project = Project::new(&[]);
    for (name, source) in
        [("a.c", "\u{FEFF}int main(void) {}"), ("a.py", "print(1)"), ("a.js", "\u{FEFF}1")]
    {
        let bytes: Vec<_> = source.encode_utf16().flat_map(u16::to_le_bytes).collect();
        fs::write(project.path(name), bytes).unwrap();
        let error = project.build(name).unwrap_err().to_string();
        assert_eq!(error, format!("{name} is saved as UTF-16; save it as UTF-8"));
    }
}

#[test]
fn a_tool_that_is_there_but_cannot_run_is_not_called_missing() {
    let config = "[c]\ntool = './compiler'";
    let project = Project::new(&[("a.c", ""), ("compiler", ""), ("counterplay.toml", config)]);
    broken(&project, "a.c", "a.c needs ./compiler, which is not executable");
}

#[test]
fn what_is_not_a_program_is_bad_usage() {
    let project = Project::new(&[("in/notes.txt", "")]);
    refused(&project, "absent.cpp", "absent.cpp: no such file");
    refused(&project, "python3 absent.py", "absent.py: no such file");
    refused(&project, "absent\x1b", r"absent\x1b: no such file or command");
    refused(&project, "in/notes.txt", "neither executable nor a source file");
    refused(&project, "in", "is a folder");
    refused(&project, "cat 'a", "quote is never closed");
    refused(&project, "", "empty command");
}

#[test]
fn a_compile_error_quotes_the_compiler() {
    let project = Project::new(&[]);
    for (name, source, words) in [
        ("a.cpp", "int main() { return missing; }", "a.cpp:1:21: error"),
        ("b.c", "int f(void); int main(void) { return f(); }", "undefined reference"),
        ("c.py", "print(1 +)", "SyntaxError"),
        ("d.js", "let = = 1", "SyntaxError"),
        ("e.java", "class A { int }", "e.java:1: error"),
        ("f.rs", "fn main() { missing }", "cannot find value"),
    ] {
        project.write(name, source);
        broken(&project, name, words);
    }
}

#[test]
fn a_full_disk_is_not_blamed_on_the_source() {
    let config = "[c]\nbuild = ['sh', '-c', 'cat {source} > /dev/full']";
    let project = Project::new(&[("a.c", "int main(void) {}"), ("counterplay.toml", config)]);
    broken(&project, "a.c", "cannot compile a.c: the disk is full");
}

#[test]
fn a_missing_compiler_is_named() {
    let project = Project::new(&[("a.cpp", ""), ("counterplay.toml", "[cpp]\ntool = 'g++-999'")]);
    broken(&project, "a.cpp", "a.cpp needs g++-999, which was not found");
}

#[test]
fn a_config_in_a_parent_folder_adds_a_language_however_it_was_saved() {
    let config = "\u{FEFF}[text]\r\nextensions = ['.txt']\r\nbuild = 'cp {source} {folder}/copy'\r\n\
                  run = ['cat', '{folder}/copy']\r\n";
    let project = Project::new(&[("counterplay.toml", config), ("in/a.txt", "hello")]);
    let toolbox = toolbox(&project.path("in"), &project.path("cache")).unwrap();
    prints(&toolbox.build("a.txt".as_ref(), &project.path("in"), false).unwrap(), "", "hello");
}

#[test]
fn a_mistake_in_the_config_gets_a_caret_and_the_likely_fix() {
    for (config, words) in [
        ("[cpp]\nflag = '-O3'", "did you mean `flags`?"),
        ("[pyton]\ntool = 'pypy3'", "did you mean [python]?"),
        ("flags = '-O3'", "such as [cpp]"),
        ("[cpp]\nflags = 3", "expected a string or a list of strings"),
        ("[cpp]\nlinker = 'ld'", "the keys are tool, flags, build"),
        ("[cpp]\nflags = -O3", "values go in quotes"),
        ("[cpp]\nrun = '{exe}'", "unknown placeholder {exe}"),
        ("[cpp]\nrun = ''", "needs `extensions` and `run`"),
        ("[cpp]\ntool = ''", "has no `tool`"),
        ("[java]\nextra_memory = 5", "such as 256MB"),
        ("[cpp\n", "counterplay.toml:1:5"),
    ] {
        let project = Project::new(&[("counterplay.toml", config)]);
        refused(&project, "cat", words);
        refused(&project, "cat", "^");
    }
}
