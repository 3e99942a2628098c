//! Sorting the compiler's tracing calls into the author's own and the libraries'.
//!
//! At `-O0` each block starts with a call, and `.loc` says which line the code after it is from.
//! The author's blocks get a label each, and a table of those. A library's only count as work, and
//! its comparisons are dropped.

use std::fmt::Write;

const BLOCK_CALL: &str = "__sanitizer_cov_trace_pc";
const ANY_CALL: &str = "__sanitizer_cov_trace_";

pub struct Sorted {
    pub assembly: String,
    /// For each of the author's blocks, its lines.
    pub lines: Vec<Vec<u32>>,
}

/// `is_own` says whether a `.file` directive names the author's `source`.
pub fn sort_calls(assembly: &str, source: &str, is_own: impl Fn(&str) -> bool) -> Sorted {
    // A closing brace has code for exceptions, which no input is meant to reach.
    let has_words: Vec<bool> =
        source.lines().map(|line| line.contains(char::is_alphanumeric)).collect();
    let mut sorted = Sorted { assembly: String::new(), lines: Vec::new() };
    let mut own_files = Vec::new();
    // The author's line that the code is from, and whether it surely runs with the last block.
    let (mut line, mut is_in_block) = (None, false);
    for text in assembly.lines() {
        let mut words = text.split_whitespace();
        let mut text = text.to_owned();
        match words.next().unwrap_or_default() {
            ".file" if is_own(&text) => own_files.extend(words.next().map(str::to_owned)),
            ".loc" => {
                let is_own = words.next().is_some_and(|it| own_files.iter().any(|own| own == it));
                line = words.next().and_then(|it| it.parse::<u32>().ok()).filter(|_| is_own);
            }
            ".cfi_endproc" => is_in_block = false,
            label if is_jump_target(label) => is_in_block = false,
            directive if directive.starts_with('.') || directive.ends_with(':') => {}
            _ if text.contains(BLOCK_CALL) && line.is_none() => {
                text = text.replace(BLOCK_CALL, "counterplay_step");
                is_in_block = false;
            }
            _ if text.contains(ANY_CALL) && line.is_none() => continue,
            _ => {
                if text.contains(BLOCK_CALL) {
                    let _ = write!(text, "\n.Lcounterplay{}:", sorted.lines.len());
                    sorted.lines.push(Vec::new());
                    is_in_block = true;
                }
                if let (Some(line), Some(lines)) = (line, sorted.lines.last_mut())
                    && is_in_block
                    && has_words.get((line as usize).wrapping_sub(1)) == Some(&true)
                    && !lines.contains(&line)
                {
                    lines.push(line);
                }
            }
        }
        sorted.assembly += &text;
        sorted.assembly.push('\n');
    }
    sorted.assembly += ".data\n.balign 8\n.globl counterplay_blocks\ncounterplay_blocks:\n";
    for block in 0..sorted.lines.len() {
        let _ = writeln!(sorted.assembly, ".quad .Lcounterplay{block}");
    }
    sorted.assembly += ".quad 0\n";
    sorted
}

/// GCC's are `.L7:`, and Clang's `.LBB0_7:`. Other labels only mark places for the debugger.
fn is_jump_target(word: &str) -> bool {
    let name = word.strip_prefix(".L").and_then(|name| name.strip_suffix(':')).unwrap_or_default();
    name.starts_with(|first: char| first.is_ascii_digit()) || name.contains('_')
}
