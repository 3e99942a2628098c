//! Values to clean judge text.

use super::case::{Case, Value};
use super::model::{Format, Node};
use super::place::Place;

impl Format {
    /// Single spaces between tokens, and a line feed after every line.
    pub fn render(&self, cases: &[Case]) -> String {
        let mut out = if self.has_tests { format!("{}\n", cases.len()) } else { String::new() };
        for case in cases {
            self.write(&self.layout, &case.values, Place::ROOT, &mut out);
        }
        out
    }

    /// Each token is followed by a space, which the end of its line takes back.
    fn write(&self, nodes: &[Node], values: &[Value], place: Place, out: &mut String) {
        for node in nodes {
            match node {
                Node::Token(var) => {
                    let (kind, before) = (&self.vars[*var].kind, out.len());
                    match values[*var].group(place) {
                        Some(Value::Text(text)) => out.push_str(text),
                        _ => kind.spell(values[*var].number(place), out),
                    }
                    if out.len() > before {
                        out.push(' ');
                    }
                }
                Node::LineEnd => {
                    if out.ends_with(' ') {
                        out.pop();
                    }
                    out.push('\n');
                }
                Node::Repeat { columns, body, .. } => {
                    let rows = values[columns[0]].group(place).map_or(0, Value::count);
                    place.children(rows).for_each(|row| self.write(body, values, row, out));
                }
                Node::Choice { tag, kinds, .. } => {
                    self.write(&kinds[values[*tag].number(place) as usize], values, place, out);
                }
            }
        }
    }
}
