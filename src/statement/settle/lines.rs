//! Letting the samples decide what a statement leaves open: line breaks, and spaces between
//! letters.

use crate::case_files::Sample;
use crate::format::Outline;
use crate::statement::sketch::{Row, Sketch, Sort, mentions, quoted};

/// The most changes that are made to a layout.
const MOST_CHANGES: usize = 4;

/// How a layout came to fit the samples, the best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    AsStated,
    Changed,
    OtherLineBreaks,
    NoSamples,
}

impl Fit {
    pub fn doubt(self) -> Option<&'static str> {
        match self {
            Fit::AsStated => None,
            Fit::Changed => Some("the layout, in part from the samples"),
            Fit::OtherLineBreaks => Some("the line breaks, which are not those of the samples"),
            Fit::NoSamples => Some("the layout, with no sample to check it on"),
        }
    }
}

/// With any token allowed wherever no length depends on it.
pub(super) fn loose(sketch: &Sketch) -> Sketch {
    let any = quoted(
        &(b'!'..=b'~')
            .filter(|it| !b"\"-".contains(it))
            .chain(*b"-")
            .map(char::from)
            .collect::<String>(),
    );
    let mut loose = sketch.clone();
    for (at, variable) in loose.variables.iter_mut().enumerate() {
        variable.kind = match &variable.count {
            Some(count) if variable.is_joined => Some(format!("string({count}, {any})")),
            _ if sketch.is_count(at) && variable.sort != Sort::Text => None,
            _ => Some(format!("string(1..10^8, {any})")),
        };
    }
    loose
}

fn shape(text: &str) -> impl Iterator<Item = usize> {
    text.lines().map(|line| line.split_whitespace().count()).filter(|tokens| *tokens > 0)
}

/// How many samples it reads, how many of those have its line breaks, and how many lines it gets
/// through.
fn score(sketch: &Sketch, samples: &[Sample]) -> [usize; 3] {
    let Ok(outline) = Outline::new(&loose(sketch).layout(), &[]) else { return [0; 3] };
    let one = |sample: &Sample| match outline.read(&sample.input) {
        Ok(cases) => {
            let own = outline.render(&cases);
            let alike = shape(&own).zip(shape(&sample.input)).take_while(|(a, b)| a == b).count();
            [1, usize::from(shape(&own).eq(shape(&sample.input))), alike]
        }
        Err(error) => [0, 0, error.line - 1],
    };
    samples.iter().map(one).fold([0; 3], |total, own| [0, 1, 2].map(|at| total[at] + own[at]))
}

pub(super) fn fitted(mut sketch: Sketch, samples: &[Sample]) -> Option<(Sketch, Fit)> {
    let is_set_apart =
        |sample: &Sample| sample.input.lines().nth(1).is_some_and(|line| line.trim().is_empty());
    if sketch.tests.is_some() && !samples.is_empty() {
        sketch.rows.retain(|row| *row != Row::Line(Vec::new()));
        sketch.rows.splice(..0, samples.iter().all(is_set_apart).then_some(Row::Line(Vec::new())));
    }
    let letters =
        sketch.variables.iter_mut().filter(|it| it.sort == Sort::Letter && it.count.is_some());
    letters.for_each(|variable| variable.is_joined = true);
    if samples.is_empty() {
        return Some((sketch, Fit::NoSamples));
    }
    let mut best = (score(&sketch, samples), sketch, Fit::AsStated);
    let first = (best.0[0] == samples.len()).then(|| (best.1.clone(), Fit::OtherLineBreaks));
    for _ in 0..MOST_CHANGES {
        if best.0[1] == samples.len() {
            break;
        }
        let scored = changes(&best.1)
            .into_iter()
            .rev()
            .map(|(sketch, fit)| (score(&sketch, samples), sketch, fit.max(best.2)));
        let Some(better) = scored.max_by_key(|it| it.0).filter(|it| it.0 > best.0) else { break };
        best = better;
    }
    match best {
        ([_, exact, _], sketch, fit) if exact == samples.len() => Some((sketch, fit)),
        ([read, ..], sketch, _) => {
            first.or((read == samples.len()).then_some((sketch, Fit::OtherLineBreaks)))
        }
    }
}

/// Every layout that is one change away.
fn changes(sketch: &Sketch) -> Vec<(Sketch, Fit)> {
    let mut all = Vec::new();
    let mut add = |fit: Fit, change: &dyn Fn(&mut Sketch)| {
        let mut changed = sketch.clone();
        change(&mut changed);
        all.push((changed, fit));
    };
    // Statements do not show reliably whether cells have spaces between them.
    let lists: Vec<usize> =
        sketch.in_order().into_iter().filter(|it| sketch.variables[*it].count.is_some()).collect();
    for &list in &lists {
        add(Fit::AsStated, &|sketch| sketch.variables[list].is_joined ^= true);
    }
    add(Fit::AsStated, &|sketch| {
        lists.iter().for_each(|list| sketch.variables[*list].is_joined = true)
    });
    for (at, row) in sketch.rows.iter().enumerate() {
        match (row, sketch.rows.get(at + 1)) {
            (Row::Line(first), Some(Row::Line(second))) if !first.is_empty() => {
                add(Fit::Changed, &|sketch| {
                    drop(sketch.rows.splice(at..at + 2, [Row::Line([&first[..], second].concat())]))
                });
            }
            _ => {}
        }
        match row {
            Row::Line(line) => {
                for cut in 1..line.len() {
                    add(Fit::Changed, &|sketch| {
                        drop(sketch.rows.splice(
                            at..=at,
                            [&line[..cut], &line[cut..]].map(|it| Row::Line(it.to_vec())),
                        ))
                    });
                }
                if let [list] = line[..]
                    && let Some(count) = &sketch.variables[list].count
                {
                    add(Fit::Changed, &|sketch| {
                        sketch.rows[at] = Row::Repeat(count.clone(), vec![row.clone()]);
                        (sketch.variables[list].count, sketch.variables[list].is_joined) =
                            (None, false);
                    });
                }
            }
            Row::Repeat(count, rows) => {
                let [Row::Line(line)] = &rows[..] else { continue };
                for cut in 1..line.len() {
                    add(Fit::Changed, &|sketch| {
                        sketch.rows[at] = Row::Repeat(
                            count.clone(),
                            [&line[..cut], &line[cut..]].map(|it| Row::Line(it.to_vec())).into(),
                        )
                    });
                }
                // "The next two lines contain s and t."
                if count.parse() == Ok(line.len()) {
                    add(Fit::AsStated, &|sketch| {
                        sketch.rows.splice(at..=at, line.iter().map(|it| Row::Line(vec![*it])));
                        line.iter().for_each(|it| sketch.variables[*it].depth -= 1);
                    });
                }
                if let [only] = line[..]
                    && sketch.variables[only].count.is_none()
                {
                    add(Fit::Changed, &|sketch| {
                        sketch.rows[at] = Row::Line(line.clone());
                        sketch.variables[only].count = Some(count.clone());
                    });
                }
            }
            Row::Kinds(..) | Row::Whole(..) => {}
        }
    }
    // The first line may count the tests without saying so.
    if let (None, Some((Row::Line(first), rest))) = (sketch.tests, sketch.rows.split_first())
        && let [count] = first[..]
        && !rest.is_empty()
    {
        add(Fit::Changed, &|sketch| {
            sketch.tests = Some(count);
            let (name, rows) = (sketch.name(count).to_owned(), std::mem::take(&mut sketch.rows));
            for row in rows.into_iter().skip(1) {
                match row {
                    Row::Repeat(ref own, ref rows) if mentions(own, &name) => {
                        row.variables().into_iter().for_each(|it| sketch.variables[it].depth -= 1);
                        sketch.rows.extend_from_slice(rows);
                    }
                    other => sketch.rows.push(other),
                }
            }
        });
    }
    all
}
