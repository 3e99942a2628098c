//! The two standard streams. Colour is dropped unless a terminal is there to show it.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::judge::Error;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const CAUTION: Style = AnsiColor::Yellow.on_default().bold();
pub const LABEL: Style = Style::new().bold();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn label(name: &str, text: &str) -> String {
    format!("{} {text}", paint(LABEL, format!("{name}:")))
}

/// A reader that has gone away is no error: it has read all that it wants.
fn written(result: io::Result<()>) -> Result<(), Error> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Usage(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Prints text for people, and ends the line.
pub fn line(text: &str) -> Result<(), Error> {
    written(writeln!(anstream::stdout().lock(), "{text}"))
}

/// Prints data exactly as it is.
pub fn bytes(data: &[u8]) -> Result<(), Error> {
    let mut out = io::stdout().lock();
    written(out.write_all(data).and_then(|()| out.flush()))
}

/// On stderr, where a failure to write leaves nobody to tell.
pub fn note(text: &str) {
    let _ = writeln!(anstream::stderr().lock(), "{text}");
}

pub fn warning(text: &str) {
    note(&format!("{} {text}", paint(CAUTION, "warning:")));
}

pub fn error(error: &Error) {
    note(&format!("{} {error}", paint(BAD, "error:")));
}

/// Rows with aligned columns. Those in `right` are set flush right.
pub fn columns(rows: &[Vec<String>], right: &[usize]) -> String {
    let seen = |cell: &String| anstream::adapter::strip_str(cell).to_string().width();
    let width =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(seen).max().unwrap_or(0);
    let row = |row: &Vec<String>| {
        let cell = |(column, cell): (usize, &String)| {
            let padding = " ".repeat(width(column) - seen(cell));
            match right.contains(&column) {
                true => format!("  {padding}{cell}"),
                false => format!("  {cell}{padding}"),
            }
        };
        row.iter().enumerate().map(cell).collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(row).collect::<Vec<_>>().join("\n")
}

/// The columns of the terminal that stdout is, or those that `COLUMNS` names.
pub fn width() -> Option<usize> {
    let stated = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let measured = || Some(rustix::termios::tcgetwinsize(std::io::stdout()).ok()?.ws_col.into());
    stated.or_else(measured).filter(|columns| *columns > 0)
}
