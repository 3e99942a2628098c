//! The rows of the input: from a block that shows them, or from prose that tells of them.

mod block;
mod forms;
mod line;
mod phrases;
mod prose;
mod shown;

use super::document::Block;
use super::language::Sentence;
use super::sketch::Sketch;

/// A sentence of the Input section, with what it did for the layout.
#[derive(Clone)]
pub struct Told {
    pub sentence: Sentence,
    /// The variables that it brings in, and how many there are after it.
    pub declared: Vec<usize>,
    pub known: usize,
    /// The kinds of row that it is about.
    pub labels: Vec<String>,
}

impl Told {
    /// For a sentence that adds nothing to the layout.
    pub fn after(sketch: &Sketch, sentence: &Sentence) -> Told {
        Told {
            sentence: sentence.clone(),
            declared: Vec::new(),
            known: sketch.variables.len(),
            labels: Vec::new(),
        }
    }
}

#[derive(Clone)]
pub struct Candidate {
    pub sketch: Sketch,
    pub told: Vec<Told>,
}

/// The readings that the Input section allows, the likeliest first. `prose` has its sentences,
/// and `others` those of the constraints. Kinds of row may be shown only in the `story`.
pub fn candidates(
    input: &[Block],
    prose: &[Sentence],
    others: &[Sentence],
    story: &[Sentence],
) -> Vec<Candidate> {
    let mut all = Vec::new();
    for sketch in block::sketches(input, prose, others, story) {
        let told = prose.iter().map(|sentence| Told::after(&sketch, sentence)).collect();
        all.push(Candidate { sketch, told });
    }
    all.push(prose::candidate(prose));
    all.retain(|candidate| !candidate.sketch.in_order().is_empty());
    all
}
