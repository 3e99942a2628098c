//! A page as it is served, or as it is saved after KaTeX or MathJax has run.

use html5gum::{DefaultEmitter, Token, Tokenizer};

use super::{Block, mathml, with_dollars};

/// How deep elements may nest.
const MAX_DEPTH: usize = 256;
const VOID: &str = "area base br col embed hr img input link meta source track wbr";
const BLOCKS: &str = "p div li ul ol section article table tr center dd dt hr br";
const UNSEEN: &str =
    "head script style noscript nav footer button select textarea svg template mjx-math";
/// Classes of what a reader does not see, or sees twice.
const UNSEEN_CLASSES: &str = "katex-html MathJax MathJax_Preview MathJax_SVG MathJax_CHTML MathJax_Display \
                              btn-copy div-btn-copy input-output-copier";
/// Codeforces marks its sections by class.
const SECTION_CLASSES: [(&str, &str); 2] =
    [("input-specification", "Input"), ("output-specification", "Output")];

#[derive(Default)]
pub(super) struct Element {
    pub name: String,
    /// Its `class`, `type`, `encoding` and `mathvariant`, as words.
    marks: String,
    pub children: Vec<Node>,
}

pub(super) enum Node {
    Element(Element),
    Text(String),
}

fn lists(words: &str, word: &str) -> bool {
    words.split_whitespace().any(|own| own == word)
}

impl Element {
    pub fn is_marked(&self, mark: &str) -> bool {
        lists(&self.marks, mark)
    }

    pub fn elements(&self) -> impl Iterator<Item = &Element> {
        self.children
            .iter()
            .filter_map(|node| if let Node::Element(it) = node { Some(it) } else { None })
    }

    /// The first within it, or itself, that fits.
    pub fn find(&self, fits: &dyn Fn(&Element) -> bool) -> Option<&Element> {
        if fits(self) { Some(self) } else { self.elements().find_map(|child| child.find(fits)) }
    }

    pub fn text(&self) -> String {
        let text = |node: &Node| match node {
            Node::Element(element) => element.text(),
            Node::Text(text) => text.clone(),
        };
        self.children.iter().map(text).collect()
    }
}

/// Closes the open elements from this depth on.
fn close(open: &mut Vec<Element>, depth: usize) {
    while open.len() > depth.max(1)
        && let Some(element) = open.pop()
    {
        let parent = open.len() - 1;
        open[parent].children.push(Node::Element(element));
    }
}

fn tree(page: &str) -> Result<Element, String> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let mut open = vec![Element::default()];
    for Ok(token) in Tokenizer::new_with_emitter(page, emitter) {
        let last = open.len() - 1;
        match token {
            Token::StartTag(tag) => {
                let name = text(&tag.name);
                // These need no end tag.
                if open[last].name == name && lists("p li td tr option", &name)
                    || open[last].name == "head" && name == "body"
                {
                    close(&mut open, last);
                }
                let marks = ["class", "type", "encoding", "mathvariant"]
                    .map(|key| tag.attributes.get(key.as_bytes()));
                let marks = marks.into_iter().flatten().map(|value| text(value) + " ").collect();
                let (depth, is_empty) = (open.len(), tag.self_closing || lists(VOID, &name));
                if depth > MAX_DEPTH {
                    return Err(format!("its elements nest deeper than the limit of {MAX_DEPTH}"));
                }
                open.push(Element { name, marks, children: Vec::new() });
                if is_empty {
                    close(&mut open, depth);
                }
            }
            Token::EndTag(tag) => {
                if let Some(depth) = open.iter().rposition(|it| it.name.as_bytes() == &tag.name[..])
                {
                    close(&mut open, depth);
                }
            }
            Token::String(string) => open[last].children.push(Node::Text(text(&string))),
            _ => {}
        }
    }
    close(&mut open, 1);
    Ok(open.remove(0))
}

pub fn blocks(page: &str) -> Result<Vec<Block>, String> {
    let root = tree(page)?;
    let has_english =
        root.find(&|it| it.is_marked("lang-en") && !it.text().trim().is_empty()).is_some();
    let mut walk = Walk { has_english, ..Walk::default() };
    walk.children(&root);
    walk.end_paragraph();
    Ok(walk.blocks)
}

#[derive(Default)]
struct Walk {
    blocks: Vec<Block>,
    text: String,
    has_english: bool,
    /// Within an element that is taken as one text.
    is_inline: bool,
    keeps_lines: bool,
}

impl Walk {
    fn children(&mut self, element: &Element) {
        for node in &element.children {
            match node {
                Node::Text(text) => self.text += text,
                Node::Element(child) => self.element(child),
            }
        }
    }

    fn end_paragraph(&mut self) {
        if self.is_inline {
            if self.keeps_lines && !self.text.is_empty() && !self.text.ends_with('\n') {
                self.text.push('\n');
            }
            return;
        }
        let text = std::mem::take(&mut self.text);
        let text = with_dollars(&text.split_whitespace().collect::<Vec<_>>().join(" "));
        self.blocks.extend((!text.is_empty()).then_some(Block::Paragraph(text)));
    }

    /// All that is in it, as one text.
    fn inside(&self, element: &Element, keeps_lines: bool) -> String {
        let mut walk =
            Walk { is_inline: true, keeps_lines, has_english: self.has_english, ..Walk::default() };
        walk.children(element);
        walk.text
    }

    fn add_block(&mut self, block: Block) {
        self.end_paragraph();
        self.blocks.push(block);
    }

    fn add_formula(&mut self, tex: &str) {
        let tex = with_dollars(tex).replace(['$', '\n'], " ");
        if tex.starts_with(['_', '^']) && self.text.ends_with('$') {
            // A subscript may have an element of its own.
            self.text.insert_str(self.text.len() - 1, &tex);
        } else if !tex.trim().is_empty() {
            // The space keeps two formulas side by side from looking like `$$`.
            self.text += if self.text.ends_with('$') { " $" } else { "$" };
            self.text += &format!("{}$", tex.trim());
        }
    }

    fn element(&mut self, element: &Element) {
        let name = element.name.as_str();
        let is_unseen = lists(UNSEEN, name)
            || UNSEEN_CLASSES.split_whitespace().any(|class| element.is_marked(class))
                && name != "mjx-container"
            || element.is_marked("lang-ja") && self.has_english;
        if let Some((_, heading)) =
            SECTION_CLASSES.iter().find(|(class, _)| element.is_marked(class))
        {
            self.add_block(Block::Heading((*heading).to_owned()));
        }
        let is_heading = lists("h1 h2 h3 h4 h5 h6", name)
            || element.is_marked("section-title")
            || element.is_marked("title");
        match name {
            "script" if element.marks.starts_with("math/tex") => self.add_formula(&element.text()),
            _ if is_unseen => {}
            "math" => self.add_formula(&mathml::to_tex(element)),
            "sup" => self.text += &format!("^{{{}}}", self.inside(element, false)),
            "sub" => self.text += &format!("_{{{}}}", self.inside(element, false)),
            _ if name == "var" || element.is_marked("tex-span") => {
                self.add_formula(&self.inside(element, false))
            }
            _ if !self.keeps_lines
                && (lists("code tt kbd samp", name) || element.is_marked("tex-font-style-tt")) =>
            {
                self.text += &format!("`{}`", self.inside(element, false).replace('`', ""));
            }
            "br" if self.keeps_lines => self.text.push('\n'),
            "pre" | "blockquote" if !self.is_inline => {
                // Markdown names a sample after its fence, as in ```input1.
                let fence =
                    element.elements().find_map(|code| code.marks.strip_prefix("language-"));
                if let Some(side) = ["input", "output"]
                    .into_iter()
                    .find(|side| fence.is_some_and(|it| it.starts_with(side)))
                {
                    self.add_block(Block::Heading(format!("Sample {side}")));
                }
                self.add_block(Block::Lines(self.inside(element, true)));
            }
            _ if is_heading && !self.is_inline => {
                self.add_block(Block::Heading(self.inside(element, false)))
            }
            _ if lists(BLOCKS, name) => {
                self.end_paragraph();
                self.children(element);
                self.end_paragraph();
            }
            _ => self.children(element),
        }
    }
}
