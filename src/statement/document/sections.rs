//! Which section each block belongs to, by the headings that sites use.

use super::{Block, Document, with_dollars};
use crate::case_files::Sample;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Story,
    Notes,
    Constraints,
    Input,
    Output,
    Interaction,
    /// Under this, `Input` and `Output` head the two parts of a sample.
    Examples,
    SampleInput,
    SampleOutput,
    /// What says nothing of the input.
    Other,
}

/// In lower case, and without numbers.
const HEADINGS: &[(Section, &str)] = &[
    (
        Section::Story,
        "problem statement|statement|problem description|description|problem|task|問題文",
    ),
    (Section::Notes, "notes|notes/hints|注記"),
    (Section::Constraints, "constraints|constraint|constrains|limits|制約"),
    (Section::Input, "input|inputs|input format|input specification|input and output|入力"),
    (Section::Output, "output|outputs|print|output format|output specification|出力"),
    (Section::Interaction, "interaction|interaction protocol|sample interaction"),
    (Section::Examples, "example|examples|sample|samples|sample input and output|sample tests"),
    (Section::SampleInput, "sample input|example input|input example|入力例"),
    (Section::SampleOutput, "sample output|example output|output example|出力例"),
    (
        Section::Other,
        "note|explanation|sample explanation|partial score|scoring|subscores|hacks|hack format|hacking|部分点",
    ),
];

pub(super) fn section_named(heading: &str) -> Option<Section> {
    let is_decoration =
        |own: char| own.is_ascii_digit() || own.is_whitespace() || "#:：*".contains(own);
    let heading = heading.to_lowercase();
    let heading =
        heading.trim_matches(is_decoration).trim_end_matches("copy").trim_matches(is_decoration);
    let known = HEADINGS.iter().find(|(_, names)| names.split('|').any(|name| name == heading));
    known.map(|(section, _)| *section)
}

/// Follows the headings through a document.
pub(super) struct Place {
    pub section: Section,
    is_among_examples: bool,
}

impl Place {
    pub const START: Place = Place { section: Section::Story, is_among_examples: false };

    pub fn enter(&mut self, named: Section) {
        self.section = match named {
            Section::Input if self.is_among_examples => Section::SampleInput,
            Section::Output if self.is_among_examples => Section::SampleOutput,
            other => other,
        };
        self.is_among_examples = match named {
            Section::Examples => true,
            Section::Input | Section::Output | Section::Other => self.is_among_examples,
            _ => false,
        };
    }
}

/// A section that comes again replaces the earlier, so of two languages the last is read.
pub(super) fn sort(blocks: Vec<Block>) -> Document {
    let (mut document, mut place) = (Document::default(), Place::START);
    let (mut inputs, mut answers) = (Vec::new(), Vec::new());
    for block in blocks {
        let named = match &block {
            // Markdown often has a bold line for a heading.
            Block::Heading(text) | Block::Paragraph(text) => section_named(text),
            Block::Lines(_) => None,
        };
        if let Some(mut named) = named {
            // A slip of some statements.
            if named == Section::Constraints
                && place.section == Section::Input
                && !document.constraints.is_empty()
            {
                named = Section::Output;
            }
            place.enter(named);
            match place.section {
                Section::Constraints => document.constraints.clear(),
                Section::Input => document.input.clear(),
                Section::Output => document.output.clear(),
                Section::Interaction => document.has_interaction = true,
                _ => {}
            }
            continue;
        }
        match (place.section, block) {
            (Section::SampleInput, Block::Lines(text)) => inputs.push(text),
            (Section::SampleOutput, Block::Lines(text)) => answers.push(text),
            (Section::Input, Block::Lines(text)) => {
                document.input.push(Block::Lines(with_dollars(&text)))
            }
            (Section::Input, block @ Block::Paragraph(_)) => document.input.push(block),
            (Section::Constraints, Block::Paragraph(text) | Block::Lines(text)) => {
                document.constraints.extend(text.lines().map(with_dollars));
            }
            (Section::Output, Block::Paragraph(text)) => document.output.push(text),
            (Section::Story | Section::Notes, Block::Paragraph(text)) => document.story.push(text),
            _ => continue,
        }
        // Whatever follows a sample explains it.
        if matches!(place.section, Section::SampleInput | Section::SampleOutput) {
            place.section = Section::Other;
        }
    }
    // Where one is missing, there is no telling which answer belongs to which input.
    let mut answers = (answers.len() == inputs.len()).then_some(answers).into_iter().flatten();
    for input in inputs {
        let sample = Sample::new(&input, answers.next().as_deref());
        if !sample.input.trim().is_empty()
            && document.samples.iter().all(|it| it.input != sample.input)
        {
            document.samples.push(sample);
        }
    }
    document
}
