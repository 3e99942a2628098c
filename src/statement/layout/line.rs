//! What one sentence says is on a line, such as "two integers n and k".

use super::phrases::{CUES, Cue};
use crate::statement::language::{
    Atom, Found, Sentence, Token, is_relation, plain, split, symbols,
};
use crate::statement::sketch::Sort;
use crate::statement::translate::Scope;

/// Words that may stand between values without starting to describe them.
const JOINTS: &str = "and then by also each a an the space separated spaces of";

#[derive(Default)]
pub(super) struct Line {
    /// How many such lines there are, if it says.
    pub count: Option<String>,
    pub ordinal: Option<usize>,
    /// Whether it is "the next line", and no more about one that was told of.
    pub is_new: bool,
    pub is_about_lines: bool,
    /// Whether it speaks of each of some lines or tests.
    pub is_about_each: bool,
    /// The kinds of row that it is about.
    pub labels: Vec<String>,
    pub groups: Vec<Group>,
}

/// Values that are brought in together.
#[derive(Default, Clone)]
pub(super) struct Group {
    pub sort: Sort,
    pub amount: Option<Vec<Atom>>,
    pub is_list: bool,
    pub names: Vec<Atom>,
}

impl Group {
    pub fn of(names: Vec<Atom>) -> Group {
        Group { names, ..Group::default() }
    }

    pub fn number(&self) -> Option<usize> {
        plain(self.amount.as_ref()?).parse().ok()
    }

    /// `f_0, f_1, f_2` are one list where the sentence speaks of `f_i`.
    pub fn join_numbered(&mut self, sentence: &Sentence) {
        let all = symbols(&self.names);
        let [(name, first), .., (_, last)] = all[..] else { return };
        let are_numbered =
            all.iter().all(|(own, index)| *own == name && matches!(index, [Atom::Number(_)]));
        let mut named = sentence.tokens.iter().flat_map(|token| symbols(token.atoms()));
        if are_numbered
            && named.any(|(own, index)| own == name && ["i", "j"].contains(&&*plain(index)))
        {
            self.names = vec![Atom::Run(name.to_owned(), [first.to_vec(), last.to_vec()])];
        }
    }

    pub fn lacks_names(&self) -> bool {
        self.names.len() < self.number().unwrap_or(1)
            && !matches!(self.names.last(), Some(Atom::Run(..)))
    }
}

struct Reader<'a> {
    scope: Scope<'a>,
    /// The names that the sentence gives bounds for.
    bounded: Vec<&'a str>,
    done: Vec<Line>,
    line: Line,
    /// Whether the words at hand only say what the values mean.
    is_describing: bool,
    has_verb: bool,
    /// Whether the last word was "and", a comma or the like; or one that brings values in.
    is_joined: bool,
    expects_names: bool,
}

pub(super) fn lines(tokens: &[Token], scope: Scope) -> Vec<Line> {
    let bounds = tokens.iter().filter(|token| token.is_relation());
    let mut reader = Reader {
        scope,
        bounded: bounds.flat_map(|token| symbols(token.atoms())).map(|(name, _)| name).collect(),
        done: Vec::new(),
        line: Line::default(),
        is_describing: false,
        has_verb: false,
        is_joined: false,
        expects_names: false,
    };
    let tokens = outside_brackets(tokens);
    let found = CUES.find(&tokens);
    for (at, cue) in found.iter().enumerate() {
        reader.hear(cue, &tokens, found.get(at + 1));
        let last = &tokens[cue.tokens.end - 1];
        let is_joint = last.is_any("and by then") || *last == Token::Mark(',');
        reader.is_joined = is_joint || reader.is_joined && last.is_any("a an the");
        reader.expects_names = matches!(cue.meaning, Some(Cue::Values(_) | Cue::List));
    }
    reader.done.push(reader.line);
    reader.done
}

/// With `x_1 < x_2 < … < x_n` as the list that it names.
pub(super) fn outside_brackets(tokens: &[Token]) -> Vec<Token> {
    let (mut depth, mut outside) = (0_usize, Vec::new());
    for token in tokens {
        match token {
            Token::Mark('(') => depth += 1,
            Token::Mark(')') => depth = depth.saturating_sub(1),
            _ if depth > 0 => {}
            _ => outside.push(
                ordered_run(token.atoms()).map_or(token.clone(), |run| Token::Math(vec![run])),
            ),
        }
    }
    outside
}

pub(super) fn ordered_run(atoms: &[Atom]) -> Option<Atom> {
    let sides: Vec<&[Atom]> = atoms.split(is_relation).collect();
    let dots = sides.iter().position(|side| *side == [Atom::Sign("...")])?;
    let [Atom::Symbol(name, _)] = sides.get(dots + 1)? else { return None };
    let all = symbols(atoms);
    let mut own = all.iter().filter(|(other, _)| other == name).map(|(_, index)| index.to_vec());
    Some(Atom::Run(name.clone(), [own.next()?, own.next_back()?]))
}

fn listed(atoms: &[Atom]) -> Vec<Atom> {
    let own = |atom: &Atom| match atom {
        Atom::Brackets(_, inner) => listed(inner),
        Atom::Symbol(..) | Atom::Run(..) => vec![atom.clone()],
        _ => Vec::new(),
    };
    atoms.iter().flat_map(own).collect()
}

/// The label in `t = 2`, or in a number or a quotation by itself.
fn label(token: &Token) -> Option<String> {
    match token {
        Token::Quoted(text) => Some(text.clone()),
        _ => Some(plain(split(token.atoms(), "==").get(usize::from(token.is_relation()))?)),
    }
}

impl Reader<'_> {
    fn hear(&mut self, cue: &Found<Cue>, tokens: &[Token], next: Option<&Found<Cue>>) {
        let own = &tokens[cue.tokens.clone()];
        let value = cue.values.last().map(|value| value.atoms().to_vec());
        if matches!(cue.meaning, Some(Cue::Lines | Cue::Line)) {
            let mut before = tokens[..cue.tokens.start].iter().rev().take(3);
            let is_led_in =
                before.any(|it| it.is_any("then and by") || matches!(it, Token::Mark(',' | ';')));
            if !self.line.groups.is_empty() && is_led_in {
                self.done.push(std::mem::take(&mut self.line));
                self.is_describing = false;
            }
        }
        let is_open = !self.is_describing || self.line.groups.is_empty() && !self.has_verb;
        match cue.meaning {
            Some(Cue::Lines) if is_open => {
                self.line.count = value.and_then(|count| self.scope.translate(&count));
                (self.line.is_about_lines, self.has_verb, self.is_describing) =
                    (true, false, false);
            }
            Some(Cue::Line) if is_open => {
                self.line.ordinal = value.and_then(|ordinal| plain(&ordinal).parse().ok());
                // In "two lines: the first line …" the count is no repeat.
                let is_ordinal = self.line.ordinal.is_some();
                self.line.count.take_if(|count| is_ordinal && count.parse::<u8>().is_ok());
                (self.line.is_new, self.line.is_about_lines, self.is_describing) =
                    (true, true, false);
                self.has_verb = own.iter().any(|it| it.is_any("contains consists"));
            }
            Some(Cue::Each) if self.line.groups.is_empty() => {
                (self.line.is_about_each, self.is_describing) = (true, false)
            }
            Some(Cue::When) if self.line.groups.is_empty() => {
                self.line.labels = cue
                    .values
                    .iter()
                    .filter(|it| it.is_relation() || symbols(it.atoms()).is_empty())
                    .filter_map(label)
                    .collect();
            }
            Some(Cue::Verb) => {
                self.is_describing &= !own.iter().any(|it| it.is_any("followed then"))
                    && !self.line.groups.is_empty();
                self.has_verb = true;
            }
            Some(Cue::Length) => {
                let list =
                    self.line.groups.last_mut().filter(|it| it.is_list && it.amount.is_none());
                list.into_iter().for_each(|list| list.amount = value.clone());
            }
            Some(Cue::Values(sort)) => {
                self.values(Group { sort, amount: value, ..Group::default() }, next)
            }
            Some(Cue::List) => self.values(
                Group { sort: Sort::Integer, amount: value, is_list: true, names: Vec::new() },
                next,
            ),
            Some(Cue::Names) => self.names(listed(&value.unwrap_or_default())),
            Some(Cue::Description) => {
                self.is_describing |= self.has_verb || !self.line.groups.is_empty()
            }
            _ => {
                let is_joint = own.iter().all(|it| it.is_any(JOINTS) || *it == Token::Mark(','));
                self.is_describing |=
                    !is_joint && self.line.groups.last().is_some_and(|it| !it.lacks_names());
            }
        }
    }

    fn is_new(&self, name: &Atom) -> bool {
        let (symbol, subscript) = symbols(std::slice::from_ref(name))[0];
        let on_line = self.line.groups.iter().flat_map(|group| symbols(&group.names));
        let is_numbered =
            |index: &[Atom]| !index.is_empty() && !plain(index).contains(['i', 'j', 'n']);
        let mut namesakes = on_line.filter(|(other, _)| *other == symbol);
        let known = self.scope.variable(symbol, subscript).map(|(variable, _)| variable);
        namesakes
            .all(|(_, index)| index != subscript && is_numbered(index) && is_numbered(subscript))
            && known.is_none_or(|variable| self.scope.sketch.tests == Some(variable))
    }

    fn values(&mut self, group: Group, next: Option<&Found<Cue>>) {
        let names = next
            .filter(|next| next.meaning == Some(Cue::Names))
            .map(|next| listed(next.values[0].atoms()));
        let is_bounded =
            |name: &Atom| self.bounded.contains(&symbols(std::slice::from_ref(name))[0].0);
        let names_new =
            names.as_ref().is_some_and(|names| names.iter().all(|name| self.is_new(name)));
        let names_bounded = names_new && names.iter().flatten().all(is_bounded);
        let is_added = match self.line.groups.last_mut() {
            None => !self.is_describing || names_new && (names_bounded || group.amount.is_some()),
            // "A string of n letters", and "an array of n integers".
            Some(last) if last.sort == Sort::Text && group.sort == Sort::Letter && !names_new => {
                false
            }
            Some(last) if last.is_list && last.amount.is_none() && group.amount.is_some() => {
                (last.sort, last.amount) = (group.sort, group.amount.clone());
                false
            }
            // "n integers of the list a".
            Some(last)
                if last.names.is_empty()
                    && last.number() != Some(1)
                    && last.amount.is_some()
                    && group.amount.is_none()
                    && !self.is_joined =>
            {
                false
            }
            // "A string containing four integers" is a line.
            Some(last)
                if last.names.is_empty()
                    && last.number().is_none_or(|it| it == 1)
                    && last.amount.is_none() | (last.sort == Sort::Text)
                    && !self.is_describing =>
            {
                let is_restated =
                    last.sort == Sort::Text && group.sort == Sort::Text || self.is_joined;
                self.line.groups.pop_if(|_| !is_restated);
                !is_restated || self.is_joined && group.amount.is_some()
            }
            Some(_) if self.is_describing => self.is_joined && names_bounded,
            Some(_) if !self.is_joined && !names_new => false,
            Some(_) => names_new || group.amount.is_some() && !group.is_list && self.has_verb,
        };
        if is_added {
            self.line.groups.push(group);
            self.is_describing = false;
        }
    }

    fn names(&mut self, names: Vec<Atom>) {
        let is_new = names.iter().all(|name| self.is_new(name));
        let is_bounded = symbols(&names).iter().all(|(name, _)| self.bounded.contains(name));
        let is_run = names.iter().any(|name| matches!(name, Atom::Run(..)));
        let (is_open, is_joined) = (!self.is_describing, self.is_joined);
        match self.line.groups.last_mut() {
            // "An array a_1, …, a_n", after its name.
            Some(group)
                if is_run
                    && group.names.len() == 1
                    && plain(&group.names) == symbols(&names)[0].0 =>
            {
                group.names = names
            }
            Some(group)
                if group.lacks_names()
                    && is_open
                    && (is_new || is_run || is_joined || self.expects_names) =>
            {
                group.names.extend(names)
            }
            Some(group)
                if group.lacks_names()
                    && is_new
                    && (is_bounded
                        || is_run
                        || is_joined
                        || group.names.is_empty()
                            && self.bounded.is_empty()
                            && !["i", "j"].contains(&&*plain(&names))) =>
            {
                group.names.extend(names)
            }
            Some(group)
                if is_open
                    && is_joined
                    && group.amount.is_none()
                    && !group.is_list
                    && (is_new
                        || is_bounded
                            && !symbols(&group.names)
                                .iter()
                                .any(|it| it.0 == symbols(&names)[0].0)) =>
            {
                group.names.extend(names)
            }
            Some(_) if is_joined && is_new && (is_open || is_bounded) => {
                self.line.groups.push(Group::of(names))
            }
            None if self.has_verb && (is_open && (is_new || is_run) || is_new && is_bounded) => {
                self.line.groups.push(Group::of(names))
            }
            _ => {}
        }
    }
}
