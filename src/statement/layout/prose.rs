//! The layout from sentences such as "each of the next m lines contains two integers u and v".

use super::forms::row_forms;
use super::line::{Group, Line, lines, ordered_run, outside_brackets};
use super::phrases::{CUES, Cue};
use super::{Candidate, Told};
use crate::statement::language::{Atom, Sentence, Token, atoms, plain, split, symbols};
use crate::statement::sketch::{Row, Sketch, Sort, Variable, mentions, plus};
use crate::statement::translate::Scope;

/// Up to this many values with no names get one each; more are a list.
const MOST_SINGLES: usize = 2;
/// Names for the numbers, the ends of rows and the strings that a statement gives none.
const SPARE_NUMBERS: &str = "a b c d f";
const SPARE_ENDS: &str = "u v x y";
const SPARE_STRINGS: &str = "s z w g";

#[derive(Default)]
struct Prose {
    sketch: Sketch,
    /// Lines that have been announced, and not yet described.
    announced: Option<String>,
    /// Whether a "second line" belongs to the last repeat.
    is_in_block: bool,
    label: Option<String>,
}

pub(super) fn candidate(sentences: &[Sentence]) -> Candidate {
    let mut prose = Prose::default();
    let told = sentences.iter().map(|sentence| prose.read(sentence)).collect();
    Candidate { sketch: prose.sketch, told }
}

fn is_numeral(count: &str) -> bool {
    count.parse::<u8>().is_ok()
}

impl Prose {
    fn scope(&self) -> Scope<'_> {
        Scope { label: self.label.as_deref(), ..Scope::latest(&self.sketch) }
    }

    fn read(&mut self, sentence: &Sentence) -> Told {
        let before = self.sketch.variables.len();
        let tokens = outside_brackets(&sentence.tokens);
        let cues: Vec<Cue> =
            CUES.find(&tokens).into_iter().filter_map(|found| found.meaning).collect();
        let is_remark =
            tokens.iter().take(4).any(|it| it.is_any("guaranteed guarantee note sum total"));
        let mut labels = Vec::new();
        if !is_remark {
            let forms = row_forms(&sentence.tokens);
            for line in lines(&sentence.tokens, self.scope()) {
                if forms.is_empty()
                    || line.is_new && line.count.is_none() && self.announced.is_none()
                {
                    labels.extend(line.labels.clone());
                    self.add_line(line, sentence);
                } else {
                    self.announced = line.count.or(self.announced.take());
                }
            }
            for (label, names) in forms {
                labels.push(label.clone());
                self.add_kind(label, &[Group::of(names)], sentence);
            }
        }
        if self.sketch.tests.is_none()
            && self.sketch.variables.len() == 1
            && cues.contains(&Cue::Tests)
        {
            self.sketch.tests = Some(0);
            self.sketch.rows.clear();
            self.announced = None;
        } else if self.sketch.tests.is_some() && cues.contains(&Cue::EmptyLine) {
            self.sketch.rows.insert(0, Row::Line(Vec::new()));
        }
        let known = self.sketch.variables.len();
        labels.retain(|label| self.sketch.labels().contains(label));
        Told { sentence: sentence.clone(), declared: (before..known).collect(), known, labels }
    }

    /// Turns the last rows into rows of several kinds, unless they are.
    fn start_kinds(&mut self) {
        if let Some(count) = self.announced.take() {
            self.sketch.rows.push(Row::Kinds(count, Vec::new()));
        } else if let Some(last @ Row::Repeat(..)) = self.sketch.rows.last_mut()
            && let Row::Repeat(count, _) = last.clone()
        {
            // What was taken for the whole row is no longer in the input.
            for gone in last.variables() {
                let gone = &mut self.sketch.variables[gone];
                (gone.is_tag, gone.name) = (true, String::new());
            }
            *last = Row::Kinds(count, Vec::new());
        }
    }

    fn add_kind(&mut self, label: String, groups: &[Group], sentence: &Sentence) {
        self.start_kinds();
        let Some(Row::Kinds(_, kinds)) = self.sketch.rows.last() else { return };
        let is_told =
            kinds.iter().any(|(known, rows)| *known == label && !rows[0].variables().is_empty());
        self.label = Some(label.clone());
        if is_told {
            return;
        }
        let named = groups.iter().filter(|group| !group.names.is_empty());
        let variables =
            named.flat_map(|group| self.declare(group.clone(), Some(""), sentence)).collect();
        if let Some(Row::Kinds(_, kinds)) = self.sketch.rows.last_mut() {
            kinds.retain(|(known, _)| *known != label);
            kinds.push((label, vec![Row::Line(variables)]));
        }
    }

    fn add_line(&mut self, mut line: Line, sentence: &Sentence) {
        let tests = self.sketch.tests.map(|tests| self.sketch.name(tests).to_owned());
        line.count
            .take_if(|count| tests.is_some_and(|tests| mentions(count, &tests)) || count == "1");
        let has_kinds = matches!(self.sketch.rows.last(), Some(Row::Kinds(..)));
        let has_names = line.groups.iter().any(|group| !group.names.is_empty());
        let is_tag = |it: &Variable| it.count.is_none() || it.is_nameless;
        let is_tagged = |row: &Row| match (row, &row.variables()[..]) {
            (Row::Repeat(..), [tag]) => is_tag(&self.sketch.variables[*tag]),
            _ => false,
        };
        let may_have_kinds =
            self.announced.is_some() || self.sketch.rows.last().is_some_and(is_tagged);
        if !line.labels.is_empty() && (has_names && may_have_kinds || has_kinds) {
            return line
                .labels
                .iter()
                .for_each(|label| self.add_kind(label.clone(), &line.groups, sentence));
        }
        let unbound = self.undeclared(sentence);
        if !line.is_new
            && line.count.is_none()
            && self.announced.is_none()
            && self.name_nameless(&unbound)
        {
            return;
        }
        if line.groups.is_empty()
            && !unbound.is_empty()
            && (line.is_about_lines || line.is_about_each && self.announced.is_some())
        {
            line.groups.push(Group::of(unbound.clone()));
        }
        if line.groups.is_empty() {
            // "Each query takes two lines" does not replace the number of queries.
            line.count.take_if(|count| is_numeral(count) && self.announced.is_some());
            self.announced = line.count.or(self.announced.take());
            return;
        }
        if let Some(label) = self.label.clone().filter(|_| !line.is_new && line.count.is_none()) {
            return self.add_kind(label, &line.groups, sentence);
        }
        let is_expected = self.announced.is_some() || self.sketch.rows.is_empty();
        if line.is_about_lines
            || is_expected
            || self.is_ragged(&line)
            || has_names && !unbound.is_empty()
        {
            self.label = None;
            self.place(line, sentence);
        }
    }

    /// For "n integers follow. The j-th of them is a_j". False unless the names fit those that lack
    /// one.
    fn name_nameless(&mut self, names: &[Atom]) -> bool {
        let mut nameless = self.sketch.rows.last().map(Row::variables).unwrap_or_default();
        nameless.retain(|it| self.sketch.variables[*it].is_nameless);
        if names.is_empty() || nameless.len() != names.len() {
            return false;
        }
        for (variable, (symbol, _)) in nameless.into_iter().zip(symbols(names)) {
            self.sketch.rename(variable, symbol);
        }
        true
    }

    /// Whether it has a list whose length stands in each of the last rows.
    fn is_ragged(&self, line: &Line) -> bool {
        let Some(last @ Row::Repeat(..)) = self.sketch.rows.last() else { return false };
        let is_in_row = |group: &Group| {
            let lengths = self.scope().variables(group.amount.as_deref().unwrap_or_default());
            lengths.iter().any(|length| last.variables().contains(length))
        };
        line.count.is_none() && line.groups.iter().any(is_in_row)
    }

    fn place(&mut self, line: Line, sentence: &Sentence) {
        let announced = self.announced.take().filter(|count| !(line.is_new && is_numeral(count)));
        let goes_on = self.is_in_block && line.count.is_none() && line.ordinal > Some(1)
            || self.is_ragged(&line);
        self.is_in_block =
            goes_on || announced.is_some() && line.ordinal == Some(1) && line.count.is_none();
        let count = line.count.or(announced);
        let rows = count.as_deref().or(goes_on.then_some(""));
        let variables: Vec<usize> =
            line.groups.into_iter().flat_map(|group| self.declare(group, rows, sentence)).collect();
        match (count, self.sketch.rows.last_mut()) {
            (None, Some(Row::Repeat(_, rows))) if goes_on => match rows.last_mut() {
                Some(Row::Line(last)) if !line.is_new => last.extend(variables),
                _ => rows.push(Row::Line(variables)),
            },
            (Some(count), _) => {
                self.sketch.rows.push(Row::Repeat(count, vec![Row::Line(variables)]))
            }
            (None, _) => self.sketch.rows.push(Row::Line(variables)),
        }
    }

    /// The names that a sentence gives bounds for, and that nothing has brought in.
    fn undeclared(&self, sentence: &Sentence) -> Vec<Atom> {
        let (scope, mut names) = (self.scope(), Vec::<Atom>::new());
        let is_bound = |token: &&Token| {
            token.atoms().iter().any(|atom| matches!(atom, Atom::Sign("<" | "<=")))
        };
        for bound in sentence.tokens.iter().filter(is_bound).map(Token::atoms) {
            let run = ordered_run(bound);
            let singles = symbols(bound)
                .into_iter()
                .map(|(name, index)| Atom::Symbol(name.to_owned(), index.to_vec()));
            for atom in run.into_iter().chain(singles) {
                let name = symbols(std::slice::from_ref(&atom))[0].0;
                let is_known = ["i", "j", "min", "max"].contains(&name)
                    || symbols(&names).iter().any(|it| it.0 == name);
                let is_declared =
                    self.sketch.variables.iter().any(|it| it.symbol == name && it.is_tag);
                if !is_known
                    && !is_declared
                    && scope.translate(std::slice::from_ref(&atom)).is_none()
                {
                    names.push(atom);
                }
            }
        }
        names
    }

    /// For values that are named only in their bounds, or not at all. False for the latter.
    fn complete_names(&self, group: &mut Group, is_repeated: bool, sentence: &Sentence) -> bool {
        let mut bounded = self.undeclared(sentence);
        bounded.retain(|atom| {
            !symbols(&group.names).iter().any(|it| it.0 == symbols(std::slice::from_ref(atom))[0].0)
        });
        let wanted = group.number().unwrap_or(1).saturating_sub(group.names.len());
        group.names.extend(bounded.into_iter().take(wanted));
        let are_named = !group.names.is_empty();
        if !are_named {
            let singles = group
                .number()
                .filter(|it| *it <= MOST_SINGLES && group.sort == Sort::Integer)
                .unwrap_or(1);
            let spare = match group.sort {
                Sort::Text | Sort::Letter => SPARE_STRINGS,
                _ if singles > 1 && is_repeated => SPARE_ENDS,
                _ => SPARE_NUMBERS,
            };
            let free =
                spare.split(' ').filter(|name| self.sketch.named(name).is_none()).chain(["x", "y"]);
            group.names = free.take(singles.max(1)).flat_map(atoms).collect();
        }
        are_named
    }

    /// `rows` is the count of the repeat that they stand in, or empty where that is not known.
    fn declare(&mut self, mut group: Group, rows: Option<&str>, sentence: &Sentence) -> Vec<usize> {
        let is_nameless = group.lacks_names()
            && group.sort != Sort::Unknown
            && !self.complete_names(&mut group, rows.is_some(), sentence);
        group.join_numbered(sentence);
        let is_one_list = group.names.len() == 1 && group.number().is_none_or(|number| number > 1);
        let amount = group.amount.as_ref().filter(|_| is_one_list);
        let mut declared = Vec::new();
        for name in &group.names {
            let (symbol, subscript) = symbols(std::slice::from_ref(name))[0];
            let mut variable = Variable {
                sort: group.sort,
                is_nameless,
                label: self.label.clone(),
                ..Variable::new(symbol)
            };
            variable.count = amount.and_then(|amount| self.length(amount));
            if let Atom::Run(_, [first, last]) = name {
                let [first, last] =
                    [first, last].map(|index| split(index, ",").pop().unwrap_or_default());
                variable.first = plain(first).parse::<u8>().map_or(1, i64::from);
                let whole = self.length(last).map(|last| plus(&last, 1 - variable.first));
                // In "n lines with a_1, …, a_n" the run is the lines.
                let is_rows = amount.is_none()
                    && whole.as_deref() == rows
                    && !subscript.contains(&Atom::Sign(","));
                variable.count = variable.count.or(whole.filter(|_| !is_rows));
                variable.is_joined =
                    group.sort == Sort::Text && variable.count.is_some() && amount.is_none();
            } else if variable.count.is_none() {
                let is_index = |part: &String| {
                    ["i", "j", "ij", ""].contains(&&**part) || rows.is_some() && part == "k"
                };
                let own =
                    split(subscript, ",").into_iter().map(plain).filter(|part| !is_index(part));
                variable.subscript = own.collect::<Vec<_>>().join(",");
            }
            variable.depth = usize::from(rows.is_some()) + usize::from(variable.count.is_some());
            declared.push(self.sketch.add(variable));
        }
        declared
    }

    /// It may name the number of its row.
    fn length(&self, atoms: &[Atom]) -> Option<String> {
        let mut sketch = self.sketch.clone();
        if self.scope().variable("i", &[]).is_none() {
            sketch.variables.push(Variable { name: "i".to_owned(), ..Variable::new("i") });
        }
        let own = |atom: &Atom| match atom {
            Atom::Symbol(name, index) if ["i", "j"].contains(&&*plain(index)) => {
                Atom::Symbol(name.clone(), Vec::new())
            }
            other => other.clone(),
        };
        Scope::latest(&sketch).translate(&atoms.iter().map(own).collect::<Vec<_>>())
    }
}
