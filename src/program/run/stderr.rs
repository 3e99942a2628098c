//! What a runtime's own messages on stderr say about how a program ended.

use std::io;

use crate::program::backend::streams::Capture;
use crate::text::{clip, escape};

/// How much of stderr is searched for a cause, and how much of it is shown.
const SEARCHED_BYTES: usize = 32 << 10;
const SHOWN_LINES: usize = 20;
const SHOWN_CHARACTERS: usize = 2000;

/// Java's report starts with the cause, and Python's ends with it.
const JAVA_THREAD: &str = "Exception in thread \"";
const RUBY_THREAD: &str = "terminated with exception (report_on_exception is true):";
const PYTHON_TRACEBACK: &str = "Traceback (most recent call last)";

pub struct Stderr {
    /// Escaped: the end of the stream, or Java's report of a thread's crash.
    text: String,
    /// The program or one of its threads failed, so `text` may hold the cause.
    failed: bool,
    pub thread_crashed: bool,
}

impl Stderr {
    pub fn read(stream: &Capture, exited_with_zero: bool) -> io::Result<Stderr> {
        if !exited_with_zero {
            let text = escape(stream.tail(SEARCHED_BYTES as u64)?);
            return Ok(Stderr { text, failed: true, thread_crashed: false });
        }
        // The first line of a thread's report may be followed by any amount of text.
        let bytes = stream.head(u64::MAX)?;
        let report = thread_report(&bytes);
        let start = match report {
            Some(start) if bytes[start..].starts_with(JAVA_THREAD.as_bytes()) => start,
            _ => bytes.len().saturating_sub(SEARCHED_BYTES),
        };
        let text = escape(&bytes[start..bytes.len().min(start + SEARCHED_BYTES)]);
        Ok(Stderr { text, failed: report.is_some(), thread_crashed: report.is_some() })
    }

    /// The part to show: the head of a report that starts with its cause, or else the end.
    pub fn excerpt(&self) -> String {
        match self.sanitizer_report() {
            Some((_, report)) => first_lines(report),
            None if self.failed && self.text.starts_with(JAVA_THREAD) => first_lines(&self.text),
            None if let Some(report) = self.go_report() => first_lines(report),
            None => last_lines(&self.text),
        }
    }

    /// It starts with the cause, and may go on with every goroutine.
    fn go_report(&self) -> Option<&str> {
        let start =
            self.text.find("fatal error: ").filter(|_| self.text.contains("\ngoroutine "))?;
        Some(&self.text[start..])
    }

    pub fn sanitizer_headline(&self) -> Option<&str> {
        self.sanitizer_report().map(|(headline, _)| headline)
    }

    fn sanitizer_report(&self) -> Option<(&str, &str)> {
        if self.failed && !self.thread_crashed { sanitizer_report(&self.text) } else { None }
    }

    /// The lines that may hold the cause of a failure. A program that succeeded has none.
    fn lines(&self) -> std::str::Lines<'_> {
        if self.failed { self.text.trim_end().lines() } else { "".lines() }
    }

    /// Whether the program died of the system error `errno`.
    pub fn reports(&self, errno: i32) -> bool {
        if !self.failed {
            return false;
        }
        let error = io::Error::from_raw_os_error(errno).to_string();
        let words = error.split(" (os error").next().unwrap_or_default();
        let forms = [
            // Python, Rust, Node.js, Java twice, and libstdc++.
            format!("Error: [Errno {errno}] "),
            format!("Os {{ code: {errno}, "),
            format!("  errno: -{errno},"),
            format!("Exception: {words}"),
            format!(" ({words})"),
            format!("  what():  {words}"),
        ];
        self.lines().any(|line| forms.iter().any(|form| line.contains(form)))
    }

    /// Whether the program died, and said one of `messages`.
    pub fn mentions(&self, messages: &[&str]) -> bool {
        self.lines().any(|line| messages.iter().any(|message| line.contains(message)))
    }

    pub fn reports_refused_allocation(&self) -> bool {
        let anywhere = |line: &str| {
            line.starts_with("Exception") && line.contains(" java.lang.OutOfMemoryError")
                || line.starts_with("FATAL ERROR: ") && line.ends_with("out of memory")
                || line == "RangeError: Array buffer allocation failed"
                || line.starts_with("memory allocation of ") && line.ends_with(" bytes failed")
                || line.starts_with("SUMMARY: AddressSanitizer: out-of-memory")
                || line.starts_with("SUMMARY: AddressSanitizer: allocation-size-too-big")
                || line.starts_with("fatal error: ") && line.ends_with("out of memory")
                || line.ends_with("(NoMemoryError)")
                || line.contains("nhandled exception. System.OutOfMemoryException")
                || line.contains("UNHANDLED EXCEPTION: System.OutOfMemoryException")
                || line == "Out of memory."
                || line.starts_with("program: out of memory")
                || line.starts_with("program: Heap exhausted")
        };
        let last = self.lines().next_back().unwrap_or_default();
        let python = last.split(':').next().is_some_and(|error| error.ends_with("MemoryError"))
            && self.text.contains(PYTHON_TRACEBACK);
        python || last.ends_with(" std::bad_alloc") || self.lines().any(anywhere)
    }
}

/// Where a runtime's report of an uncaught exception in a thread begins.
fn thread_report(stderr: &[u8]) -> Option<usize> {
    let mut lines = stderr.split(|&byte| byte == b'\n').peekable();
    let mut offset = 0;
    while let Some(bytes) = lines.next() {
        // A report follows on from whatever the program left on the line.
        let end = offset + bytes.len();
        offset = end + 1;
        let Some(line) = bytes.utf8_chunks().last().map(|chunk| chunk.valid()) else { continue };
        if line.ends_with(RUBY_THREAD) {
            return Some(end - line.len());
        } else if !line.contains("thread ") {
            continue;
        }
        let next = String::from_utf8_lossy(lines.peek().copied().unwrap_or_default());
        let report = java_report(line).or(python_report(line, &next)).or(rust_report(line));
        if let Some(column) = report {
            return Some(end - (line.len() - column));
        }
    }
    None
}

/// `Exception in thread "NAME" java.lang.Error: message`
fn java_report(line: &str) -> Option<usize> {
    let column = line.find(JAVA_THREAD)?;
    line[column + JAVA_THREAD.len()..].contains("\" ").then_some(column)
}

/// The headline of `threading` or of `_thread`, above a traceback.
fn python_report(line: &str, next: &str) -> Option<usize> {
    let headlines = ["Exception in thread ", "Exception ignored in thread started by"];
    let column = headlines.into_iter().find_map(|headline| line.find(headline))?;
    next.contains(PYTHON_TRACEBACK).then_some(column)
}

/// `thread 'NAME' panicked at`, with an id after the name in newer versions. A panic in `main`
/// that is followed by status 0 was caught.
fn rust_report(line: &str) -> Option<usize> {
    let rest = line.strip_prefix("thread '")?;
    (rest.contains(" panicked at ") && !rest.starts_with("main'")).then_some(0)
}

/// The headline and the text of a report by ASan, UBSan or libstdc++'s checked containers.
fn sanitizer_report(errors: &str) -> Option<(&str, &str)> {
    let (start, mark) = ["==ERROR: ", ": runtime error: ", "\nError: attempt to "]
        .into_iter()
        .find_map(|mark| Some((errors.find(mark)? + 1, mark)))?;
    let report = &errors[errors[..start].rfind('\n').map_or(0, |end| end + 1)..];
    let genuine = report.contains("Sanitizer") || report.contains("Objects involved in");
    let line = report.lines().next().filter(|_| genuine)?;
    let headline = line.split_once(mark).map_or(line, |(_, rest)| rest);
    // Addresses differ from run to run.
    let cuts = [" on address", " on unknown address", " on 0x"];
    let end = cuts.into_iter().find_map(|cut| headline.find(cut)).unwrap_or(headline.len());
    Some((&headline[..end], report))
}

pub(in crate::program) fn first_lines(text: &str) -> String {
    let text = text.trim_end();
    let end = text.match_indices('\n').nth(SHOWN_LINES - 1).map_or(text.len(), |(end, _)| end);
    let more = if end < text.len() { "\n…" } else { "" };
    format!("{}{more}", clip(&text[..end], SHOWN_CHARACTERS))
}

fn last_lines(text: &str) -> String {
    let text = text.trim_end();
    let by_lines = text.rmatch_indices('\n').nth(SHOWN_LINES - 1).map_or(0, |(start, _)| start);
    match by_lines.max(text.ceil_char_boundary(text.len().saturating_sub(SHOWN_CHARACTERS))) {
        0 => text.to_owned(),
        start => format!("…{}", &text[start..]),
    }
}
