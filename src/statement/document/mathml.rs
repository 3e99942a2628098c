//! The MathML that KaTeX and MathJax leave in a page, as TeX.

use super::html::Element;

pub(super) fn to_tex(element: &Element) -> String {
    if let Some(source) = element.elements().find(|child| child.is_marked("application/x-tex")) {
        return source.text();
    }
    let parts: Vec<String> = element.elements().map(to_tex).collect();
    let text = || element.text().replace('{', "\\{").replace('}', "\\}");
    match (element.name.as_str(), &parts[..]) {
        ("msub" | "munder", [base, below]) => format!("{base}_{{{below}}}"),
        ("msup" | "mover", [base, above]) => format!("{base}^{{{above}}}"),
        ("msubsup" | "munderover", [base, below, above]) => {
            format!("{base}_{{{below}}}^{{{above}}}")
        }
        ("mfrac", [above, below]) => format!("\\frac{{{above}}}{{{below}}}"),
        ("msqrt" | "mroot", _) => format!("\\sqrt{{{}}}", parts.concat()),
        ("mspace", _) => "\\,".to_owned(),
        ("mi" | "mtext", []) if element.is_marked("monospace") => format!("\\texttt{{{}}}", text()),
        (_, []) => text(),
        _ => parts.concat(),
    }
}
