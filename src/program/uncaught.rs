//! Whether a checker or validator died of a failed assertion, which is a way to reject, or of any
//! other uncaught error, which is a crash. The exit status alone does not tell: most runtimes
//! exit with 1 for both, and so does a checker that rejects.

use std::fs;

use super::Exit;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Uncaught {
    pub is_assertion: bool,
    /// The line of stderr that names the error, from 0.
    pub line: usize,
}

/// `None` means that the program chose its own ending, as far as `stderr` shows.
pub fn find(exit: Exit, stderr: &str) -> Option<Uncaught> {
    let lines: Vec<_> = stderr.trim_end().lines().collect();
    match exit {
        _ if let Some(assertion) = mono_assertion(&lines) => Some(assertion),
        Exit::Status(1) => [python, java, node, ruby, haskell, mono]
            .into_iter()
            .find_map(|runtime| runtime(&lines)),
        Exit::Status(2) => go(&lines),
        Exit::Status(101) => rust(&lines),
        Exit::Signal(libc::SIGABRT) => {
            c(&lines).or_else(|| rust(&lines)).or_else(|| dotnet(&lines))
        }
        _ => None,
    }
}

/// The first line that is not indented after the last frame, `  File "a.py", line 1`.
fn python(lines: &[&str]) -> Option<Uncaught> {
    let is_frame = |line: &&str| line.starts_with("  File \"") && line.contains("\", line ");
    let frame = lines.iter().rposition(is_frame)?;
    let line = (frame..lines.len()).find(|&line| !lines[line].starts_with(' '))?;
    Some(Uncaught { is_assertion: names(lines[line], "AssertionError"), line })
}

/// `Exception in thread "main" java.lang.AssertionError`, or the launcher's own failure.
fn java(lines: &[&str]) -> Option<Uncaught> {
    const KOTLIN_CHECKS: [&str; 2] =
        ["java.lang.IllegalArgumentException", "java.lang.IllegalStateException"];
    const LAUNCHER: [&str; 5] = [
        "Error: Could not find or load main class",
        "Error: Could not create the Java Virtual Machine",
        "Error: Main method ",
        "Error: LinkageError occurred",
        "Error occurred during initialization of VM",
    ];
    lines.iter().enumerate().find_map(|(line, text)| {
        if LAUNCHER.iter().any(|failure| text.starts_with(failure)) {
            return Some(Uncaught { is_assertion: false, line });
        }
        let (_, report) = text.split_once("Exception in thread \"")?;
        let (_, error) = report.split_once("\" ")?;
        // Kotlin's `require`, `check` and `error` are inlined, and throw from the program itself.
        let is_from_kotlin = lines.get(line + 1).is_some_and(|frame| {
            frame.contains(".kt:") && !frame.trim_start().starts_with("at kotlin.")
        });
        let is_assertion = names(error, "java.lang.AssertionError")
            || is_from_kotlin && KOTLIN_CHECKS.iter().any(|check| names(error, check));
        Some(Uncaught { is_assertion, line })
    })
}

/// The error follows `file:line`, that line of the source, and a line of carets. The report ends
/// with Node's version, but not before version 17.
fn node(lines: &[&str]) -> Option<Uncaught> {
    let is_place = |text: &str| text.rsplit_once(':').is_some_and(|it| it.1.parse::<u32>().is_ok());
    let is_carets = |text: &str| text.ends_with('^') && text.trim().chars().all(|c| c == '^');
    let Some(place) = lines.windows(3).rposition(|it| is_place(it[0]) && is_carets(it[2])) else {
        let crash = Uncaught { is_assertion: false, line: lines.len().checked_sub(1)? };
        return lines[crash.line].starts_with("Node.js v").then_some(crash);
    };
    let line = (place + 3..lines.len()).find(|&line| !lines[line].is_empty())?;
    Some(Uncaught { is_assertion: names(lines[line], "AssertionError [ERR_ASSERTION]"), line })
}

/// Go has no assertions but the program's own `panic`. Any panic exits with testlib's status for a
/// badly formed output.
fn go(lines: &[&str]) -> Option<Uncaught> {
    lines.iter().find(|text| text.starts_with("goroutine ") && text.ends_with("]:"))?;
    let is_cause = |text: &&str| text.starts_with("panic: ") || text.starts_with("fatal error: ");
    let line = lines.iter().position(is_cause)?;
    let is_assertion = lines[line].starts_with("panic: ") && !lines[line].contains("runtime error");
    Some(Uncaught { is_assertion, line })
}

/// ``a.rb:1:in `<main>': message (RuntimeError)``. Ruby has no assertions but a plain `raise`.
fn ruby(lines: &[&str]) -> Option<Uncaught> {
    lines.iter().enumerate().find_map(|(line, text)| {
        let (_, rest) = text.split_once(":in ").filter(|(place, _)| place.contains(".rb:"))?;
        let is_plain_raise =
            rest.ends_with(" (RuntimeError)") || rest.ends_with("': unhandled exception");
        (is_plain_raise || rest.ends_with(')'))
            .then_some(Uncaught { is_assertion: is_plain_raise, line })
    })
}

/// GHC starts a report with the name of the executable. The program's own `assert` or `error` is the
/// first entry of the call stack under it.
fn haskell(lines: &[&str]) -> Option<Uncaught> {
    let line = lines.iter().position(|text| text.starts_with("program: "))?;
    let first_call = lines[line..].iter().find(|text| text.contains(", called at "));
    Some(Uncaught { is_assertion: first_call.is_some_and(|it| it.ends_with(":Main")), line })
}

fn mono(lines: &[&str]) -> Option<Uncaught> {
    let heading = lines.iter().position(|text| *text == "Unhandled Exception:")?;
    Some(Uncaught { is_assertion: false, line: (heading + 1).min(lines.len() - 1) })
}

/// Mono reports a failed assertion, and goes on.
fn mono_assertion(lines: &[&str]) -> Option<Uncaught> {
    let is_report = |pair: &[&str]| {
        pair[0].starts_with("Fail: ") && pair[1].contains("DefaultTraceListener.Fail")
    };
    Some(Uncaught { is_assertion: true, line: lines.windows(2).position(is_report)? })
}

/// `Process terminated.`, with `Assertion failed.` on that line or the next.
fn dotnet(lines: &[&str]) -> Option<Uncaught> {
    let line = lines.iter().position(|text| text.starts_with("Process terminated."))?;
    let mut heading = lines[line..].iter().take(2).map(|text| text.to_lowercase());
    heading
        .any(|text| text.contains("assertion failed"))
        .then_some(Uncaught { is_assertion: true, line })
}

/// `thread 'main' panicked at a.rs:1:2:`, with the message on the next line. An `assert!` with a
/// message of its own prints only that, so the source has to tell what panicked.
fn rust(lines: &[&str]) -> Option<Uncaught> {
    const ASSERTIONS: [&str; 2] = ["assertion failed: ", "assertion `left "];
    const SLIPS: [&str; 4] = ["index out of bounds: ", "range ", "attempt to ", "called `"];
    let (header, place) = lines.iter().enumerate().find_map(|(line, text)| {
        Some((line, text.strip_prefix("thread '")?.split_once(" panicked at ")?.1))
    })?;
    let message = lines.get(header + 1)?;
    let is_assertion = ASSERTIONS.iter().any(|start| message.starts_with(start))
        || rust_source_at(place).is_some_and(|code| code.starts_with("assert"));
    let is_slip = SLIPS.iter().any(|start| message.starts_with(start));
    (is_assertion || is_slip).then_some(Uncaught { is_assertion, line: header })
}

/// The rest of the line from `file:line:column:`.
fn rust_source_at(place: &str) -> Option<String> {
    let mut parts = place.strip_suffix(':')?.rsplitn(3, ':');
    let mut index = || parts.next()?.parse::<usize>().ok()?.checked_sub(1);
    let (column, line) = (index()?, index()?);
    let source = fs::read_to_string(parts.next().filter(|file| file.ends_with(".rs"))?).ok()?;
    Some(source.lines().nth(line)?.chars().skip(column).collect())
}

/// The last line, as glibc writes it or as musl and the BSDs do. The checks inside `malloc` and
/// libstdc++, which quotes with `'`, find a bug in the program and not in its input.
fn c(lines: &[&str]) -> Option<Uncaught> {
    let last = lines.last()?;
    let glibc = last.contains(": Assertion `") && last.ends_with("' failed.");
    let is_assertion =
        glibc && !last.contains(" malloc.c:") || last.starts_with("Assertion failed: ");
    is_assertion.then_some(Uncaught { is_assertion, line: lines.len() - 1 })
}

/// Whether `line` is `error`, alone or with a message.
fn names(line: &str, error: &str) -> bool {
    line.split(':').next() == Some(error)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_assertion(exit: Exit, stderr: &str) -> Option<bool> {
        find(exit, stderr).map(|uncaught| uncaught.is_assertion)
    }

    #[test]
    fn only_the_programs_own_assert_makes_an_abort_a_rejection() {
        let aborted = |stderr| is_assertion(Exit::Signal(libc::SIGABRT), stderr);
        assert_eq!(aborted("a: a.c:1: main: Assertion `n > 0' failed.\n"), Some(true));
        assert_eq!(aborted("Assertion failed: n > 0 (a.c: main: 1)\n"), Some(true));
        assert_eq!(aborted("a: malloc.c:2379: sysmalloc: Assertion `old_top' failed.\n"), None);
        assert_eq!(aborted("vector:1123: operator[]: Assertion '__n < size()' failed.\n"), None);
    }

    #[test]
    fn a_runtimes_message_means_nothing_beside_another_exit_status() {
        let traceback = "  File \"a.py\", line 1, in <module>\n    assert n\nAssertionError\n";
        assert_eq!(is_assertion(Exit::Status(1), traceback), Some(true));
        assert_eq!(is_assertion(Exit::Status(3), traceback), None);
        assert_eq!(is_assertion(Exit::Signal(libc::SIGABRT), traceback), None);
    }

    #[test]
    fn a_go_panic_and_a_jvm_that_cannot_start_are_crashes() {
        let panic =
            "panic: runtime error: index out of range\n\ngoroutine 1 [running]:\nmain.main()";
        assert_eq!(is_assertion(Exit::Status(2), panic), Some(false));
        assert_eq!(is_assertion(Exit::Status(2), "panic: is not an integer"), None);
        let launcher = "Error: Could not find or load main class Check\n";
        assert_eq!(is_assertion(Exit::Status(1), launcher), Some(false));
    }
}
