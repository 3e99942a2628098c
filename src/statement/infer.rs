//! The layouts that read all samples, the simplest first.
//!
//! A search adds one row at a time, as the first test of each sample allows. A layout costs more
//! for each value that it leaves unexplained, so a list with its length beats as many single
//! values.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use crate::case_files::Sample;
use crate::statement::sketch::{Row, Sketch, Sort, Variable, plus};

/// The most layouts that the search looks at, that it keeps waiting, and that it gives. Keeping
/// more takes half a second on samples that no layout reads.
const MOST_STEPS: usize = 3000;
const MOST_OPEN: usize = 3000;
const MOST_LAYOUTS: usize = 3;
const MOST_ROWS: usize = 10;
/// More values than this on a line are a list, and so are more lines than this that are alike.
const MOST_SINGLES: usize = 8;
/// So few values or rows may match a count by chance.
const FEW: usize = 3;
/// What a single value costs. The other costs are weighed against it.
const SINGLE: usize = 10;

type Lines<'a> = [Vec<&'a str>];

/// `times` the single value with this index, and `more`; or with no index, just `more`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Count {
    single: Option<usize>,
    times: i64,
    more: i64,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Line {
    Singles(usize),
    List(Count),
    /// So many single values, of which the last is the length of the list after them.
    Counted(usize),
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Once(Line),
    Repeat(Count, Line),
    /// Rows whose length goes by their first token.
    Kinds(Count),
}

/// How far a layout has read one test.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Place<'a> {
    line: usize,
    singles: Vec<Option<i64>>,
    /// For each kind of row, how many values follow its label.
    kinds: BTreeMap<&'a str, usize>,
}

impl Count {
    fn at(self, place: &Place) -> Option<usize> {
        let own = self.single.map_or(Some(0), |single| place.singles[single])?;
        usize::try_from(own.checked_mul(self.times)?.checked_add(self.more)?).ok()
    }

    fn cost(self) -> usize {
        match self {
            Count { single: None, .. } => 3 * SINGLE,
            Count { times: 1, more: 0, .. } => 0,
            Count { more: -1, .. } => SINGLE / 3,
            _ => SINGLE,
        }
    }
}

impl Line {
    fn fits(&self, tokens: &[&str], place: &Place) -> bool {
        match *self {
            Line::Singles(count) => tokens.len() == count,
            Line::List(count) => count.at(place) == Some(tokens.len()),
            Line::Counted(first) => {
                tokens.get(first - 1).and_then(|it| it.parse().ok())
                    == tokens.len().checked_sub(first)
                    && tokens.len() >= first
            }
        }
    }

    fn cost(&self) -> usize {
        match *self {
            Line::Singles(count) => count * SINGLE,
            Line::List(count) => SINGLE + count.cost() + 1,
            Line::Counted(first) => (first + 2) * SINGLE,
        }
    }
}

impl Part {
    /// Moves the place past it.
    fn read<'a>(&self, lines: &Lines<'a>, place: &mut Place<'a>) -> Option<()> {
        let count = match self {
            // An empty list leaves an empty line, and those are gone.
            Part::Once(Line::List(count)) if count.at(place) == Some(0) => 0,
            Part::Once(_) => 1,
            Part::Repeat(count, _) | Part::Kinds(count) => count.at(place)?,
        };
        for tokens in lines.get(place.line..place.line.checked_add(count)?)? {
            match self {
                Part::Once(line) | Part::Repeat(_, line) => {
                    line.fits(tokens, place).then_some(())?
                }
                Part::Kinds(_) => {
                    let is_alike = *place.kinds.entry(tokens[0]).or_insert(tokens.len() - 1)
                        == tokens.len() - 1;
                    (is_alike && place.kinds.len() <= MOST_SINGLES && tokens.len() <= MOST_SINGLES)
                        .then_some(())?;
                }
            }
            if let Part::Once(Line::Singles(count) | Line::Counted(count)) = self {
                place.singles.extend(tokens[..*count].iter().map(|token| token.parse().ok()));
            }
        }
        place.line += count;
        Some(())
    }

    /// Of its rows, and of its list.
    fn counts(&self) -> [Option<Count>; 2] {
        match self {
            Part::Repeat(rows, Line::List(length)) => [Some(*rows), Some(*length)],
            Part::Repeat(rows, _) | Part::Kinds(rows) => [Some(*rows), None],
            Part::Once(_) => [None, None],
        }
    }

    fn cost(&self) -> usize {
        match self {
            Part::Once(line) => line.cost(),
            Part::Repeat(count, line) => count.cost() + line.cost() + 2,
            Part::Kinds(count) => count.cost() + 5 * SINGLE,
        }
    }
}

/// The parts that might come next, by the first sample that has lines left.
fn next_parts(lines: &Lines, place: &Place) -> Vec<Part> {
    let width = lines.get(place.line).map_or(0, Vec::len);
    let forms = [(1, 0), (1, -1), (1, 1), (2, 0), (3, 0), (1, 2)];
    let named = (0..place.singles.len())
        .flat_map(|at| forms.map(|(times, more)| Count { single: Some(at), times, more }));
    let fixed = |more: usize| Count { single: None, times: 0, more: more as i64 };
    let mut shapes: Vec<Line> =
        named.clone().chain((width > MOST_SINGLES).then(|| fixed(width))).map(Line::List).collect();
    shapes.extend((1..=MOST_SINGLES).contains(&width).then_some(Line::Singles(width)));
    shapes.extend([Line::Counted(1), Line::Counted(2)]);
    shapes.retain(|shape| lines.get(place.line).is_none_or(|tokens| shape.fits(tokens, place)));
    let alike = lines.iter().skip(place.line).take_while(|tokens| tokens.len() == width).count();
    let counts: Vec<Count> = named.chain((alike > 2).then(|| fixed(alike))).collect();
    // Where there are no rows, only a later test shows what one is like.
    let unseen: Vec<Line> = (1..=FEW).map(Line::Singles).collect();
    let shapes_for = |count: &Count| if count.at(place) == Some(0) { &unseen } else { &shapes };
    let repeats = counts.iter().flat_map(|count| {
        shapes_for(count).iter().map(|shape| Part::Repeat(*count, shape.clone()))
    });
    let kinds = counts.iter().filter(|count| count.cost() == 0).map(|count| Part::Kinds(*count));
    shapes.iter().cloned().map(Part::Once).chain(repeats).chain(kinds).collect()
}

/// The kinds of row, if the parts read every sample to its end, and not by mere chance.
fn read_all<'a>(
    parts: &[Part],
    has_tests: bool,
    files: &[Vec<Vec<&'a str>>],
) -> Option<BTreeMap<&'a str, usize>> {
    let mut kinds = BTreeMap::new();
    // For each part, the numbers of rows and the lengths of lists that it has had.
    let mut sizes = vec![[BTreeSet::new(), BTreeSet::new()]; parts.len()];
    for lines in files {
        let mut place = Place { line: usize::from(has_tests), kinds, ..Place::default() };
        for _ in
            0..if has_tests { lines[0][0].parse().ok().filter(|it| *it < lines.len())? } else { 1 }
        {
            place.singles.clear();
            for (part, sizes) in parts.iter().zip(&mut sizes) {
                for (count, sizes) in part.counts().into_iter().zip(sizes) {
                    sizes.extend(count.and_then(|count| count.at(&place)));
                }
                part.read(lines, &mut place)?;
            }
        }
        (place.line == lines.len()).then_some(())?;
        kinds = place.kinds;
    }
    let could_be_tests = !has_tests
        && files.len() == 1
        && parts.len() == 2
        && parts[0] == Part::Once(Line::Singles(1));
    let is_chance = |(part, [rows, lengths]): (&Part, &[BTreeSet<usize>; 2])| {
        let only = |sizes: &BTreeSet<usize>| sizes.first().copied().filter(|_| sizes.len() == 1);
        match part {
            Part::Repeat(_, Line::List(count)) if count.single.is_some() => only(lengths)
                .is_some_and(|length| {
                    length < FEW || length <= MOST_SINGLES && (count.cost() > 0 || could_be_tests)
                }),
            Part::Repeat(count, _) => {
                count.cost() > 0 && only(rows).is_some_and(|rows| rows < FEW) && files.len() > 1
            }
            Part::Kinds(_) => kinds.values().collect::<BTreeSet<_>>().len() < 2,
            Part::Once(_) => false,
        }
    };
    (!parts.iter().zip(&sizes).any(is_chance)).then_some(kinds)
}

pub fn layouts(samples: &[Sample]) -> Vec<Sketch> {
    let lines_of = |sample| -> Vec<Vec<&str>> {
        str::lines(sample)
            .map(|line| line.split_whitespace().collect())
            .filter(|it: &Vec<_>| !it.is_empty())
            .collect()
    };
    let files: Vec<_> = samples
        .iter()
        .map(|sample| lines_of(&sample.input))
        .filter(|lines| !lines.is_empty())
        .collect();
    let may_have_tests = files
        .iter()
        .all(|lines| lines[0].len() == 1 && lines[0][0].parse::<u32>().is_ok_and(|it| it > 0))
        && files.iter().any(|lines| lines[0][0] != "1");
    let start = |has_tests: bool| {
        // Lines that stand for themselves are likelier a list than tests, if there are several
        // samples.
        let cost =
            if has_tests { SINGLE + if files.len() > 1 { SINGLE / 2 } else { 0 } } else { 0 };
        Reverse((
            cost,
            has_tests,
            Vec::new(),
            vec![Place { line: usize::from(has_tests), ..Place::default() }; files.len()],
        ))
    };
    let mut open: BinaryHeap<_> = [false, true]
        .into_iter()
        .filter(|has_tests| !files.is_empty() && (!has_tests || may_have_tests))
        .map(start)
        .collect();
    let mut found = Vec::new();
    for _ in 0..MOST_STEPS {
        let Some(Reverse((cost, has_tests, parts, places))) =
            open.pop().filter(|_| found.len() < MOST_LAYOUTS)
        else {
            break;
        };
        if let Some(kinds) = read_all(&parts, has_tests, &files).filter(|_| !parts.is_empty()) {
            found.push(sketch(&parts, has_tests, &kinds, &files));
            continue;
        }
        let Some((lines, place)) =
            files.iter().zip(&places).find(|(lines, place)| place.line < lines.len())
        else {
            continue;
        };
        if parts.len() == MOST_ROWS || open.len() > MOST_OPEN {
            continue;
        }
        for part in next_parts(lines, place) {
            let moved = |(lines, place): (&Vec<_>, _)| {
                let mut place = Place::clone(place);
                part.read(lines, &mut place).map(|()| place)
            };
            if let Some(places) = files.iter().zip(&places).map(moved).collect() {
                open.push(Reverse((
                    cost + part.cost(),
                    has_tests,
                    [&parts[..], &[part]].concat(),
                    places,
                )));
            }
        }
    }
    found
}

/// Hands out the names that a contestant would use.
struct Namer(Sketch);

impl Namer {
    fn add(
        &mut self,
        choices: &str,
        count: Option<String>,
        in_row: bool,
        label: Option<&str>,
    ) -> usize {
        let is_free = |name: &&str| {
            self.0.variables.iter().all(|it| {
                it.symbol != *name
                    || label.is_some() && it.label.is_some() && it.label.as_deref() != label
            })
        };
        let symbol = choices.split(' ').find(is_free).unwrap_or("x");
        let depth = usize::from(in_row) + usize::from(count.is_some());
        self.0.add(Variable {
            count,
            depth,
            label: label.map(str::to_owned),
            sort: Sort::Unknown,
            ..Variable::new(symbol)
        })
    }

    fn count(&self, count: Count, singles: &[usize]) -> String {
        match count.single.map(|single| self.0.name(singles[single])) {
            None => count.more.to_string(),
            Some(name) if count.times == 1 => plus(name, count.more),
            Some(name) => format!("{}*{name}", count.times),
        }
    }

    /// `tokens` are one line that it reads.
    fn line(
        &mut self,
        line: &Line,
        tokens: &[&str],
        singles: &[usize],
        in_row: bool,
    ) -> Vec<usize> {
        let numbers = if in_row { "x y z u v w p r" } else { "n m k q x y z w" };
        let names = |at: usize| {
            if tokens.get(at).is_some_and(|it| it.parse::<f64>().is_err()) {
                "s w z g"
            } else {
                numbers
            }
        };
        match *line {
            Line::Singles(count) => {
                (0..count).map(|at| self.add(names(at), None, in_row, None)).collect()
            }
            Line::List(count) => {
                vec![self.add("a b c d f g", Some(self.count(count, singles)), in_row, None)]
            }
            Line::Counted(first) => {
                let mut line: Vec<usize> = (1..=first)
                    .map(|at| {
                        self.add(if at == first { "k m l r" } else { numbers }, None, in_row, None)
                    })
                    .collect();
                line.push(self.add(
                    "a b c d f g",
                    Some(self.0.name(line[first - 1]).to_owned()),
                    in_row,
                    None,
                ));
                line
            }
        }
    }
}

fn sketch(
    parts: &[Part],
    has_tests: bool,
    kinds: &BTreeMap<&str, usize>,
    files: &[Vec<Vec<&str>>],
) -> Sketch {
    let (mut namer, mut singles) = (Namer(Sketch::default()), Vec::new());
    namer.0.tests = has_tests.then(|| namer.add("t", None, false, None));
    let mut place = Place { line: usize::from(has_tests), ..Place::default() };
    for part in parts {
        let tokens = files[0].get(place.line).map_or(&[][..], Vec::as_slice);
        part.read(&files[0], &mut place);
        let row = match part {
            Part::Once(line) => {
                let own = namer.line(line, tokens, &singles, false);
                singles.extend(own.iter().filter(|it| namer.0.variables[**it].count.is_none()));
                Row::Line(own)
            }
            Part::Repeat(count, line) => Row::Repeat(
                namer.count(*count, &singles),
                vec![Row::Line(namer.line(line, tokens, &singles, true))],
            ),
            Part::Kinds(count) => {
                let kind = |(label, values): (&&str, &usize)| {
                    let line = (0..*values)
                        .map(|_| namer.add("x y z u v w p r", None, true, Some(label)))
                        .collect();
                    ((*label).to_owned(), vec![Row::Line(line)])
                };
                let kinds = kinds.iter().map(kind).collect();
                Row::Kinds(namer.count(*count, &singles), kinds)
            }
        };
        namer.0.rows.push(row);
    }
    namer.0
}
