//! Markdown as HTML, which is how sites mix the two.

use pulldown_cmark::{Parser, html};

use super::with_dollars;

pub fn to_html(markdown: &str) -> String {
    let (mut protected, mut is_fenced) = (String::new(), false);
    for line in markdown.split_inclusive('\n') {
        is_fenced ^= line.trim_start().starts_with("```");
        protected += &match is_fenced {
            // A sample that was taken from a page may still have its breaks and entities.
            true => line
                .replace("<br>", "\n")
                .replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&amp;", "&"),
            false => protect_formulas(&with_dollars(line)),
        };
    }
    let mut page = String::new();
    html::push_html(&mut page, Parser::new(&protected));
    page
}

/// Writes as entities the characters of a formula that Markdown would take for its own.
fn protect_formulas(line: &str) -> String {
    let (mut out, mut in_formula, mut in_code) = (String::new(), false, false);
    let last_dollar = line.rfind('$');
    for (at, own) in line.char_indices() {
        in_code ^= own == '`' && !in_formula;
        in_formula ^= own == '$' && !in_code && (in_formula || Some(at) != last_dollar);
        if in_formula && "\\_*[]<>`".contains(own) {
            out += &format!("&#{};", u32::from(own));
        } else {
            out.push(own);
        }
    }
    out
}
