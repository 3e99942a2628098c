//! A web page, Markdown or plain text, reduced to sections, formulas and samples.
//!
//! In every text here a formula stands between `$`, and code between backticks.

mod bare;
mod copied;
mod html;
mod markdown;
mod mathml;
mod plain;
mod sections;

use std::path::Path;

use crate::case_files::Sample;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Markup {
    Html,
    Markdown,
    Plain,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Block {
    Heading(String),
    Paragraph(String),
    /// Text whose line breaks count: a sample, or a layout.
    Lines(String),
}

#[derive(Debug, Default)]
pub struct Document {
    /// With the limits above it, and the notes below.
    pub story: Vec<String>,
    pub constraints: Vec<String>,
    pub input: Vec<Block>,
    pub output: Vec<String>,
    pub has_interaction: bool,
    pub samples: Vec<Sample>,
    /// Each exponent that copying had lost, as it stood and as it was read.
    pub restored: Vec<[String; 2]>,
}

impl Block {
    pub fn text(&self) -> &String {
        let (Block::Heading(text) | Block::Paragraph(text) | Block::Lines(text)) = self;
        text
    }
}

impl Markup {
    /// By the file's extension.
    pub fn of(path: &Path) -> Markup {
        match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "html" | "htm" | "xhtml" => Markup::Html,
            "md" | "markdown" => Markup::Markdown,
            _ => Markup::Plain,
        }
    }
}

impl Document {
    pub fn parse(text: &str, markup: Markup) -> Result<Document, String> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let blocks = match markup {
            Markup::Html => html::blocks(&text)?,
            Markup::Markdown => html::blocks(&markdown::to_html(&text))?,
            Markup::Plain => plain::blocks(&text),
        };
        let mut document = sections::sort(blocks);
        bare::mark_formulas(&mut document);
        document.join_layout_lines();
        Ok(document)
    }

    pub fn input_prose(&self) -> impl Iterator<Item = &String> {
        self.input
            .iter()
            .filter_map(|block| if let Block::Paragraph(text) = block { Some(text) } else { None })
    }

    /// MathJax 3 leaves its formulas out of a copy, and only the brackets around them stay.
    pub fn has_lost_formulas(&self) -> bool {
        self.input_prose().any(|text| text.contains("()") && !text.contains('$'))
    }

    /// Where nothing marks the layout as a block, it is the paragraphs that have only formulas.
    fn join_layout_lines(&mut self) {
        let is_layout = |text: &str| {
            let mut words = text.split('$').step_by(2).flat_map(str::split_whitespace);
            words.all(|word| word.chars().all(|own| ":.⋮…`".contains(own)))
        };
        let mut follows_layout = false;
        for block in std::mem::take(&mut self.input) {
            let goes_on = std::mem::replace(
                &mut follows_layout,
                matches!(&block, Block::Paragraph(text) if is_layout(text)),
            );
            match (block, self.input.last_mut()) {
                // Each kind of row starts with its number.
                (Block::Paragraph(text), Some(Block::Lines(lines)))
                    if follows_layout
                        && goes_on
                        && !text
                            .trim_start_matches('$')
                            .starts_with(|it: char| it.is_ascii_digit()) =>
                {
                    *lines += &format!("\n{text}")
                }
                (Block::Paragraph(text), _) if follows_layout => {
                    self.input.push(Block::Lines(text))
                }
                (block, _) => self.input.push(block),
            }
        }
    }
}

/// With one `$` at each end of a formula, whatever the site puts there.
fn with_dollars(text: &str) -> String {
    let delimiters = ["\\(", "\\)", "\\[", "\\]", "$$$", "$$"];
    delimiters.iter().fold(text.to_owned(), |text, delimiter| text.replace(delimiter, "$"))
}
