//! A chain of comparisons as its links, so that a kind of value can take over some of them.

use std::fmt;

use crate::statement::sketch::{Sketch, names_in, plus};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Link {
    pub lower: String,
    /// `<=`, `<`, `==` or `!=`.
    pub relation: &'static str,
    pub upper: String,
}

/// The bounds that a kind of value has taken over.
#[derive(Default)]
pub(super) struct Taken {
    pub least: Option<String>,
    pub most: Option<String>,
    pub exact: Option<String>,
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.lower, self.relation, self.upper)
    }
}

/// Nothing, unless it is a plain chain.
pub(super) fn links(constraint: &str) -> Vec<Link> {
    let (mut groups, mut relations) = (vec![vec![String::new()]], Vec::new());
    let mut depth = 0;
    for word in constraint.split(' ') {
        let relation =
            ["<=", "<", ">=", ">", "==", "!="].into_iter().find(|it| *it == word && depth == 0);
        if ["or", "and", "..."].contains(&word) || word.contains('"') {
            return Vec::new();
        } else if let Some(relation) = relation {
            relations.push(relation);
            groups.push(vec![String::new()]);
        } else if let Some(group) = groups.last_mut() {
            depth += word.matches(['(', '[']).count() as isize
                - word.matches([')', ']']).count() as isize;
            let ends_term = depth == 0 && word.ends_with(',');
            let last = group.len() - 1;
            group[last] =
                format!("{} {}", group[last], &word[..word.len() - usize::from(ends_term)])
                    .trim()
                    .to_owned();
            group.extend(ends_term.then(String::new));
        }
    }
    let mut all = Vec::new();
    if relations.len() > 1 && relations.iter().all(|it| *it == "==") {
        // In `|s| == |t| == n`, each length is n.
        let mut terms = groups.concat();
        terms.sort_by_key(|term| term.contains('|'));
        return terms[1..]
            .iter()
            .map(|term| Link { lower: term.clone(), relation: "==", upper: terms[0].clone() })
            .collect();
    }
    for (sides, relation) in groups.windows(2).zip(relations) {
        for (left, right) in sides[0]
            .iter()
            .flat_map(|left| sides[1].iter().map(move |right| (left.clone(), right.clone())))
        {
            all.push(match relation {
                ">=" => Link { lower: right, relation: "<=", upper: left },
                ">" => Link { lower: right, relation: "<", upper: left },
                _ => Link { lower: left, relation, upper: right },
            });
        }
    }
    all
}

/// The links as chains again, where one goes on from another.
pub(super) fn chained(links: Vec<Link>) -> Vec<String> {
    let mut chains: Vec<(String, String)> = Vec::new();
    for link in links {
        let goes_on = |(_, end): &&mut (String, String)| {
            *end == link.lower && link.relation.starts_with('<') && !is_constant(end)
        };
        match chains.iter_mut().find(goes_on) {
            Some(chain) => {
                *chain = (format!("{} {} {}", chain.0, link.relation, link.upper), link.upper)
            }
            None => chains.push((link.to_string(), link.upper)),
        }
    }
    chains.into_iter().map(|(chain, _)| chain).collect()
}

pub(super) fn is_constant(expression: &str) -> bool {
    names_in(expression).next().is_none()
}

impl Sketch {
    pub(super) fn links(&self) -> Vec<Link> {
        self.constraints.iter().flat_map(|constraint| links(&constraint.text)).collect()
    }

    /// Removes each link for which `take` says so, and leaves the rest of its chain.
    pub(super) fn take_links(&mut self, mut take: impl FnMut(&Link) -> bool) {
        for constraint in std::mem::take(&mut self.constraints) {
            let all = links(&constraint.text);
            let rest: Vec<Link> = all.iter().filter(|link| !take(link)).cloned().collect();
            let texts = if rest.len() == all.len() { vec![constraint.text] } else { chained(rest) };
            texts.into_iter().for_each(|text| self.require(text, constraint.source.as_deref()));
        }
    }

    /// Takes the first bound of each sort on `term`, among the expressions that `suit`.
    pub(super) fn take_bounds(&mut self, term: &str, suits: impl Fn(&str) -> bool) -> Taken {
        let mut taken = Taken::default();
        self.take_links(|link| {
            let gap = i64::from(link.relation == "<");
            let (slot, other, gap) = match link.relation {
                "==" if link.lower == term => (&mut taken.exact, &link.upper, 0),
                "==" if link.upper == term => (&mut taken.exact, &link.lower, 0),
                "<=" | "<" if link.lower == term => (&mut taken.most, &link.upper, -gap),
                "<=" | "<" if link.upper == term => (&mut taken.least, &link.lower, gap),
                _ => return false,
            };
            suits(other) && *slot.get_or_insert_with(|| plus(other, gap)) == plus(other, gap)
        });
        taken
    }

    /// What bounds a term from above, through at most two others, and `fits`.
    pub(super) fn upper_bound(&self, term: &str, fits: impl Fn(&str) -> bool) -> Option<String> {
        let (links, mut terms) = (self.links(), vec![(term.to_owned(), 0)]);
        for _ in 0..3 {
            let above = |(own, gap): &(String, i64)| {
                let own_links =
                    links.iter().filter(|link| link.lower == *own && link.relation != "!=");
                own_links
                    .map(|link| (link.upper.clone(), gap + i64::from(link.relation == "<")))
                    .collect::<Vec<_>>()
            };
            terms = terms.iter().flat_map(above).collect();
            if let Some((bound, gap)) = terms.iter().find(|(bound, _)| fits(bound)) {
                return Some(plus(bound, -gap));
            }
        }
        None
    }
}
