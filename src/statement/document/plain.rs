//! Plain text: a heading is a line that holds only a known one.

use super::sections::{Place, Section, section_named};
use super::{Block, copied, with_dollars};

pub fn blocks(text: &str) -> Vec<Block> {
    let (mut blocks, mut place, mut lines) = (Vec::new(), Place::START, Vec::new());
    let mut all = text.lines().peekable();
    while let Some(line) = all.next() {
        // Above its statement, Codeforces names the streams.
        let names_stream = all.peek().is_some_and(|next| next.starts_with("standard "));
        match section_named(line).filter(|_| !names_stream) {
            Some(named) => {
                blocks.extend(body(place.section, &std::mem::take(&mut lines)));
                blocks.push(Block::Heading(line.to_owned()));
                place.enter(named);
            }
            None => lines.push(line),
        }
    }
    blocks.extend(body(place.section, &lines));
    blocks
}

fn body(section: Section, lines: &[&str]) -> Vec<Block> {
    match section {
        Section::SampleInput | Section::SampleOutput => vec![Block::Lines(sample(lines, section))],
        Section::Other | Section::Examples => Vec::new(),
        _ => paragraphs(&copied::undoubled(&with_dollars(&lines.join("\n")))),
    }
}

/// The explanation of a sample may follow it with nothing between them.
fn sample(lines: &[&str], section: Section) -> String {
    let own = lines.iter().skip_while(|line| ["", "Copy", "```"].contains(&line.trim()));
    let mut own: Vec<&str> = own.copied().take_while(|line| line.trim() != "```").collect();
    let is_padded = own.first().is_some_and(|line| line.ends_with(' '));
    let is_prose = |line: &str| {
        // A copied sentence breaks its line before a formula.
        let breaks_off = !is_padded && line.ends_with(' ') && line.contains(char::is_lowercase);
        let words = line
            .split(' ')
            .filter(|word| word.len() > 1 && word.bytes().all(|it| it.is_ascii_lowercase()));
        let is_sentence = line.starts_with(char::is_uppercase) && (words.count() > 1 || breaks_off);
        is_sentence || !line.is_ascii()
    };
    if section == Section::SampleOutput {
        let end = (1..own.len()).find(|at| own[*at].trim().is_empty() || is_prose(own[*at]));
        own.truncate(end.unwrap_or(own.len()));
    }
    own.join("\n")
}

/// A line goes on with the one before if it cannot start a sentence.
fn paragraphs(text: &str) -> Vec<Block> {
    let mut all: Vec<String> = Vec::new();
    let mut follows_text = false;
    for line in text.lines() {
        let content = line.trim_start().trim_start_matches(['•', '・']);
        let item = ["- ", "* "].iter().find_map(|bullet| content.strip_prefix(bullet));
        let is_item = item.is_some() || content.len() < line.trim_start().len();
        let first_word = content.split([' ', ',', '.']).next().unwrap_or_default();
        let is_word = first_word.len() > 1 && first_word.bytes().all(|it| it.is_ascii_lowercase());
        let is_indented = line.starts_with("  ") || line.starts_with('\t');
        let goes_on = line.starts_with([' ', ')', ',', '.', ';', ':'])
            && !is_indented
            && line.trim() != ":"
            && !content.starts_with("..")
            || line.starts_with("-th")
            || is_word && all.last().is_some_and(|last| !last.ends_with(['.', ':', ';']));
        match all.last_mut().filter(|_| follows_text && goes_on && !is_item) {
            Some(last) => {
                *last += &if line.starts_with(char::is_alphabetic) {
                    format!(" {line}")
                } else {
                    line.to_owned()
                }
            }
            None => all.push(item.unwrap_or(content).to_owned()),
        }
        follows_text = !line.is_empty();
    }
    all.iter()
        .map(|text| text.trim().to_owned())
        .filter(|text| !text.is_empty())
        .map(Block::Paragraph)
        .collect()
}
