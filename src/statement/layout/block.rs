//! The layout from AtCoder's blocks: the whole input, and then what `case_i` or `query_i` stands
//! for.

use super::forms::row_forms;
use super::shown::{Entry, Name, entries, with_lists, with_repeats};
use crate::statement::document::Block;
use crate::statement::language::{Atom, Sentence, plain, symbols};
use crate::statement::sketch::{Row, Sketch, Variable, offset, plus};
use crate::statement::translate::Scope;

/// A name this long is a word, such as `query`, which stands for a block of its own.
const SHORTEST_WORD: usize = 4;

/// With numbered names such as `x_1 x_2` as a list where the statement speaks of `x_i`, and then
/// with all of them so.
pub(super) fn sketches(
    input: &[Block],
    prose: &[Sentence],
    others: &[Sentence],
    story: &[Sentence],
) -> Vec<Sketch> {
    let shown = input
        .iter()
        .filter_map(|block| if let Block::Lines(text) = block { entries(text) } else { None });
    let mut blocks: Vec<Vec<Entry>> = shown.collect();
    if blocks.len() == 1 {
        let forms_in = |sentences: &[Sentence]| -> Vec<_> {
            sentences.iter().flat_map(|sentence| row_forms(&sentence.tokens)).collect()
        };
        let forms = Some(forms_in(prose)).filter(|all| !all.is_empty());
        let forms = forms.unwrap_or_else(|| forms_in(story)).into_iter();
        let form = |(label, atoms): (String, Vec<Atom>)| {
            entries(&format!(
                "{label} ${}$",
                symbols(&atoms).iter().map(|it| it.0).collect::<Vec<_>>().join(" ")
            ))
        };
        blocks.extend(forms.filter_map(form));
    }
    let tokens = prose.iter().chain(others).flat_map(|sentence| &sentence.tokens);
    let named: Vec<(&str, &[Atom])> = tokens.flat_map(|token| symbols(token.atoms())).collect();
    let is_spoken_of = |name: &Name| {
        let is_numbered = name.indices.iter().all(|index| matches!(index[..], [Atom::Number(_)]));
        is_numbered
            && named.iter().any(|(symbol, subscript)| {
                *symbol == name.symbol
                    && (subscript.is_empty() || plain(subscript).starts_with('i'))
            })
    };
    let are_tests =
        prose.iter().chain(others).any(|it| it.has("test case cases testcase testcases"));
    let ways: [&dyn Fn(&Name) -> bool; 2] = [&is_spoken_of, &|_| true];
    let sketch = |is_list: &dyn Fn(&Name) -> bool| {
        let folded =
            blocks.iter().map(|block| with_repeats(with_lists(block.clone(), is_list), is_list));
        let folded: Vec<Vec<Entry>> = folded.map_while(|block| block).collect();
        let (whole, parts) = folded.split_first()?;
        Builder { sketch: Sketch::default(), parts, label: None }.whole(whole, are_tests)
    };
    ways.into_iter().filter_map(sketch).collect()
}

struct Builder<'a> {
    sketch: Sketch,
    /// The blocks after the first.
    parts: &'a [Vec<Entry>],
    label: Option<String>,
}

/// The row of a repeat in which a name stands.
#[derive(Clone, Copy)]
struct Within<'a> {
    first: i64,
    /// False in a block of its own, whose names do not carry the row's number.
    is_numbered: bool,
    /// The same row as it is written last.
    last: &'a [Entry],
}

fn is_placeholder(row: &[Entry]) -> bool {
    let ([Entry::Name(name)] | [Entry::Name(name), Entry::Break]) = row else { return false };
    name.symbol.len() >= SHORTEST_WORD
}

impl Builder<'_> {
    fn whole(mut self, entries: &[Entry], are_tests: bool) -> Option<Sketch> {
        let body = match (entries, self.parts) {
            ([Entry::Name(count), Entry::Break, Entry::Repeat([row, _])], [body, ..])
                if is_placeholder(row) && are_tests =>
            {
                Some((count, body))
            }
            ([Entry::Name(count), Entry::Break], [body, ..]) if are_tests => Some((count, body)),
            _ => None,
        };
        self.sketch.rows =
            match body.filter(|(_, body)| !matches!(body.first(), Some(Entry::Literal(_)))) {
                Some((count, body)) => {
                    self.sketch.tests = Some(self.sketch.add(Variable::new(&count.symbol)));
                    self.parts = &self.parts[1..];
                    self.rows(body, None)?
                }
                None => self.rows(entries, None)?,
            };
        Some(self.sketch)
    }

    fn rows(&mut self, entries: &[Entry], within: Option<Within>) -> Option<Vec<Row>> {
        let (mut rows, mut line) = (Vec::new(), Vec::new());
        for entry in entries.iter().chain([&Entry::Break]) {
            if let Entry::Name(name) = entry {
                line.push(self.variable(name, within)?);
                continue;
            }
            rows.extend((!line.is_empty()).then(|| Row::Line(std::mem::take(&mut line))));
            match entry {
                Entry::Repeat(ends) if within.is_none() => rows.push(self.repeat(ends)?),
                Entry::Break => {}
                _ => return None,
            }
        }
        Some(rows)
    }

    fn translate(&self, atoms: &[Atom]) -> Option<String> {
        // In `a_{1,K_1}` the length is the row's own.
        let own = |atom: &Atom| match atom {
            Atom::Symbol(name, index)
                if Scope::latest(&self.sketch)
                    .variable(name, index)
                    .is_some_and(|it| !it.1.is_empty()) =>
            {
                Atom::Symbol(name.clone(), Vec::new())
            }
            other => other.clone(),
        };
        Scope::latest(&self.sketch).translate(&atoms.iter().map(own).collect::<Vec<_>>())
    }

    fn repeat(&mut self, [first_row, last_row]: &[Vec<Entry>; 2]) -> Option<Row> {
        let first: i64 = plain(first_row[0].row()?).parse::<u8>().ok()?.into();
        let count = plus(&self.translate(last_row[0].row()?)?, 1 - first);
        let within = Some(Within { first, is_numbered: true, last: last_row });
        let parts = self.parts;
        match parts {
            [] => {}
            _ if !is_placeholder(first_row) => {}
            [only, ..]
                if !matches!(only.first(), Some(Entry::Literal(_)))
                    && parts.iter().all(|it| it == only) =>
            {
                return Some(Row::Repeat(
                    count,
                    self.rows(only, Some(Within { first, is_numbered: false, last: only }))?,
                ));
            }
            _ => {
                let mut kinds: Vec<(String, Vec<Row>)> = Vec::new();
                for part in parts {
                    let Some((Entry::Literal(label), rest)) = part.split_first() else { continue };
                    if kinds.iter().all(|(known, _)| known != label) {
                        self.label = Some(label.clone());
                        let rows = self
                            .rows(rest, Some(Within { first, is_numbered: false, last: rest }))?;
                        let is_bare = rest.first().is_none_or(|it| *it == Entry::Break);
                        kinds.push((
                            label.clone(),
                            is_bare
                                .then_some(Row::Line(Vec::new()))
                                .into_iter()
                                .chain(rows)
                                .collect(),
                        ));
                    }
                }
                self.label = None;
                return Some(Row::Kinds(count, kinds));
            }
        }
        Some(Row::Repeat(count, self.rows(first_row, within)?))
    }

    fn variable(&mut self, name: &Name, within: Option<Within>) -> Option<usize> {
        let mut variable = Variable { label: self.label.clone(), ..Variable::new(&name.symbol) };
        let is_row = |index: &Vec<Atom>| {
            within.is_some_and(|it| {
                plain(index) == "i" || it.is_numbered && plain(index) == it.first.to_string()
            })
        };
        let own = &name.indices[usize::from(name.indices.first().is_some_and(is_row))..];
        let mut list = name.list.clone();
        let mut last = within.and_then(|it| {
            it.last.iter().filter_map(Entry::name).find(|it| it.symbol == name.symbol)
        });
        last.take_if(|last| *last == name);
        // The first or the last row of a triangle has one element.
        let ends = |name: &Name| {
            name.list.clone().or(name.indices.get(1).map(|only| [only.clone(), only.clone()]))
        };
        if list.is_none() && last.is_some_and(|last| last.list.is_some()) {
            list = ends(name);
        } else {
            variable.subscript = own.iter().map(|index| plain(index)).collect::<Vec<_>>().join(",");
        }
        variable.first = within.map_or(1, |it| it.first);
        if let Some([first, end]) = &list {
            let (start, end) = (i64::from(plain(first).parse::<u8>().ok()?), self.translate(end)?);
            let [other_start, other_end] = last
                .and_then(ends)
                .map(|ends| ends.map(|it| self.translate(&it)))
                .unwrap_or_default();
            variable.first = start;
            variable.count = Some(match (other_start, other_end) {
                (Some(other), _) if other != start.to_string() => {
                    format!("{} - i", plus(&end, 2 - start))
                }
                (_, Some(other)) if other != end && offset(&end).0.is_empty() => {
                    plus("i", offset(&end).1 - start)
                }
                (_, Some(other)) if other != end => format!("{} - i", plus(&end, 2 - start)),
                _ => plus(&end, 1 - start),
            });
            if variable.count.as_ref().is_some_and(|count| count.ends_with(" - i")) {
                variable.first = 1;
            }
        }
        variable.depth = usize::from(within.is_some()) + usize::from(list.is_some());
        Some(self.sketch.add(variable))
    }
}
