//! Values to clean judge text.

use super::case::{Case, Value};
use super::model::Format;

fn push_number(out: &mut String, number: i64) {
    out.push_str(itoa::Buffer::new().format(number));
    out.push(' ');
}

fn end_line(out: &mut String) {
    if out.ends_with(' ') {
        out.pop();
    }
    out.push('\n');
}

impl Format {
    /// Single spaces between tokens, and a line feed after every line.
    pub fn render(&self, cases: &[Case]) -> String {
        let mut out = String::new();
        if self.tests.is_some() {
            push_number(&mut out, cases.len() as i64);
            end_line(&mut out);
        }
        for case in cases {
            for line in &self.lines {
                let values = &case.values[line.vars.clone()];
                let many =
                    line.repeat.is_some() || matches!(values[0], Value::Texts(_) | Value::Edges(_));
                for row in 0..if many { values[0].count() } else { 1 } {
                    values.iter().for_each(|value| push_row(&mut out, value, many.then_some(row)));
                    end_line(&mut out);
                }
            }
        }
        out
    }
}

fn push_row(out: &mut String, value: &Value, row: Option<usize>) {
    let mut push_word = |word: &str| {
        if !word.is_empty() {
            out.push_str(word);
            out.push(' ');
        }
    };
    let at = row.unwrap_or(0);
    match value {
        Value::Text(text) => push_word(text),
        Value::Texts(rows) => push_word(&rows[at]),
        Value::Int(number) => push_number(out, *number),
        Value::List(numbers) if row.is_some() => push_number(out, numbers[at]),
        Value::List(numbers) => numbers.iter().for_each(|number| push_number(out, *number)),
        Value::Lists(rows) => rows[at].iter().for_each(|number| push_number(out, *number)),
        Value::Edges(edges) => {
            let edge = edges[at];
            [edge.from, edge.to]
                .into_iter()
                .chain(edge.weight)
                .for_each(|number| push_number(out, number));
        }
    }
}
