//! Rows of two vertices, as a tree or a graph.

use std::collections::BTreeSet;

use super::links::is_constant;
use super::{Settling, tests};
use crate::statement::facts::traits_in;
use crate::statement::graph::Trait;
use crate::statement::language::Sentence;
use crate::statement::sketch::{Row, Sort, mentions, names_in, plus};

/// Rows that may be edges.
struct Edges {
    row: usize,
    count: String,
    /// The two ends, and then the weights.
    names: Vec<String>,
    vertices: String,
    is_from_zero: bool,
}

impl Settling<'_> {
    fn edges_in(&self, row: usize) -> Option<Edges> {
        let sketch = &self.sketch;
        let Row::Repeat(count, rows) = &sketch.rows[row] else { return None };
        let [Row::Line(line)] = &rows[..] else { return None };
        let is_integer = |it: &usize| {
            sketch.variables[*it].sort == Sort::Integer && sketch.variables[*it].count.is_none()
        };
        (line.len() >= 2 && line.iter().all(is_integer)).then_some(())?;
        let names: Vec<String> = line.iter().map(|it| sketch.name(*it).to_owned()).collect();
        let is_from_zero =
            sketch.links().iter().any(|link| link.lower == "0" && link.upper == names[0])
                || self.tokens[line[0]].iter().chain(&self.tokens[line[1]]).any(|it| it == "0");
        let is_single = |bound: &str| {
            names_in(bound)
                .all(|name| sketch.named(name).is_some_and(|it| sketch.variables[it].depth == 0))
        };
        let [first, second] = [0, 1].map(|end| sketch.upper_bound(&names[end], is_single));
        let vertices = match (first, second) {
            (None, None) if count.ends_with(" - 1") => plus(count, 1),
            (None, None) => sketch.name(*sketch.in_order().first()?).to_owned(),
            (Some(first), Some(second))
                if !is_constant(&second) && (first == second || plus(&first, 1) == second) =>
            {
                plus(&second, is_from_zero.into())
            }
            _ => return None,
        };
        Some(Edges { row, count: count.clone(), names, vertices, is_from_zero })
    }

    pub(super) fn find_edges(&mut self, story: &[Sentence]) {
        let (stated, mut in_story) = (self.graph.stated.clone(), traits_in(story));
        in_story.extend(&self.graph.hinted);
        let mut is_placed = false;
        for edges in
            (0..self.sketch.rows.len()).filter_map(|row| self.edges_in(row)).collect::<Vec<_>>()
        {
            let all: BTreeSet<Trait> = stated.union(&in_story).copied().collect();
            if edges.count == plus(&edges.vertices, -1) {
                let is_tree = |traits: &BTreeSet<Trait>| {
                    traits.contains(&Trait::Tree) || traits.contains(&Trait::Connected)
                };
                let is_said = is_tree(&all);
                if (is_said || !self.samples.is_empty())
                    && self.place(&edges, &BTreeSet::from([Trait::Tree]))
                {
                    let why =
                        if is_said { "as the statement suggests" } else { "as in the samples" };
                    self.assumed.extend((!is_tree(&stated)).then(|| {
                        format!(
                            "the rows of {} and {} are a tree, {why}",
                            edges.names[0], edges.names[1]
                        )
                    }));
                    is_placed = true;
                    continue;
                }
            }
            if is_placed || stated.contains(&Trait::Tree) {
                continue;
            }
            let restricts =
                |own: &&Trait| !matches!(own, Trait::Directed | Trait::Undirected | Trait::Tree);
            let (u, v) = (&edges.names[0], &edges.names[1]);
            let is_ordered = self
                .sketch
                .links()
                .iter()
                .any(|it| (&it.lower, it.relation, &it.upper) == (u, "<", v));
            let is_simple = is_ordered
                && self.sketch.constraint_texts().contains(&&*format!("distinct({u}, {v})"));
            let mut all = all;
            all.remove(&Trait::Tree);
            if all.iter().any(|it| restricts(&it)) && self.place(&edges, &all) {
                let is_guessed = all.difference(&stated).any(|it| {
                    restricts(&it)
                        && !(is_simple && matches!(it, Trait::NoLoops | Trait::NoDoubles))
                });
                self.assumed.extend(
                    is_guessed
                        .then(|| "the graph is as the statement seems to describe it".to_owned()),
                );
                is_placed = true;
            } else if stated.iter().any(|it| restricts(&it)) {
                is_placed = self.place(&edges, &stated);
            }
        }
        // Where each vertex names an earlier one, they are a tree already.
        let has_parents = self
            .sketch
            .links()
            .iter()
            .any(|link| mentions(&link.upper, "i") && self.sketch.named(&link.lower).is_some());
        if !(is_placed
            || has_parents && stated.contains(&Trait::Tree)
            || stated.contains(&Trait::Tree) && self.place_parents())
        {
            std::mem::take(&mut self.graph.sources)
                .into_iter()
                .for_each(|source| self.give_up_on(Some(source)));
        }
    }

    /// A list of parents from the second vertex on, in any order, has no kind of its own.
    fn place_parents(&mut self) -> bool {
        let before = self.sketch.clone();
        for variable in before.in_order() {
            let (of, name) = (&before.variables[variable], before.name(variable));
            let Some(count) =
                of.count.as_ref().filter(|_| of.sort == Sort::Integer && of.depth == 1)
            else {
                continue;
            };
            for root in
                ["", ", root 0", ", root -1"].into_iter().filter(|_| !self.samples.is_empty())
            {
                let own = &mut self.sketch.variables[variable];
                (own.kind, own.is_permutation) = (Some(format!("parents({count}{root})")), true);
                if tests(&self.sketch, &[], self.samples).is_some() {
                    return true;
                }
                self.sketch.clone_from(&before);
            }
            let earlier = format!("1 <= {name} <= i");
            if count.ends_with(" - 1") && self.holds(&earlier) {
                self.assumed.push(format!("each parent in {name} comes before its children"));
                self.sketch.require(earlier, None);
                return true;
            }
        }
        false
    }

    /// False, with nothing changed, unless the samples are such graphs.
    fn place(&mut self, edges: &Edges, traits: &BTreeSet<Trait>) -> bool {
        let before = self.sketch.clone();
        let (u, v, has) = (&edges.names[0], &edges.names[1], |own: Trait| traits.contains(&own));
        let links = self.sketch.links();
        let relates = |relations: &[&str]| {
            links.iter().any(|it| {
                relations.contains(&it.relation)
                    && [[u, v], [v, u]].contains(&[&it.lower, &it.upper])
            })
        };
        if [Trait::Tree, Trait::Connected, Trait::Acyclic, Trait::NoDoubles].into_iter().any(has) {
            let distinct = format!("distinct({u}, {v})");
            let are_distinct = self.sketch.constraint_texts().contains(&&*distinct);
            let is_forest = has(Trait::Acyclic) && !has(Trait::Directed);
            let options = [
                (
                    "directed",
                    has(Trait::Directed) && !has(Trait::Undirected)
                        || are_distinct && !has(Trait::NoDoubles) && !relates(&["<", "<="]),
                ),
                ("connected", has(Trait::Connected)),
                ("acyclic", has(Trait::Acyclic)),
                ("loops", !has(Trait::NoLoops) && !has(Trait::Acyclic) && !relates(&["<", "!="])),
                ("multi", !has(Trait::NoDoubles) && !are_distinct && !is_forest),
            ];
            let mut arguments = vec![edges.vertices.clone()];
            if !has(Trait::Tree) {
                arguments.push(edges.count.clone());
                arguments.extend(
                    options
                        .iter()
                        .filter(|(_, is_on)| *is_on)
                        .map(|(option, _)| (*option).to_owned()),
                );
            }
            self.sketch.constraints.retain(|constraint| constraint.text != distinct);
            let (first, last) = (
                if edges.is_from_zero { "0" } else { "1" },
                plus(&edges.vertices, -i64::from(edges.is_from_zero)),
            );
            self.sketch.take_links(|link| match link.relation {
                "!=" => [[u, v], [v, u]].contains(&[&link.lower, &link.upper]),
                "<=" | "<" => {
                    link.relation == "<=" && link.lower == first && [u, v].contains(&&link.upper)
                        || [u, v].contains(&&link.lower)
                            && plus(&link.upper, -i64::from(link.relation == "<")) == last
                }
                _ => false,
            });
            let are_named = self
                .sketch
                .constraints
                .iter()
                .any(|it| mentions(&it.text, u) || mentions(&it.text, v));
            arguments.extend(are_named.then(|| format!("ends {u} {v}")));
            arguments.extend(edges.is_from_zero.then(|| "from 0".to_owned()));
            arguments.extend(
                (edges.names.len() > 2).then(|| format!("weight {}", edges.names[2..].join(" "))),
            );
            let is_taken = |name: &String| {
                self.sketch.named(name).is_some()
                    || self.sketch.layout().contains(&format!("{name} = "))
            };
            let name = ["e", "edges", "edges2", "edges3"]
                .map(String::from)
                .into_iter()
                .find(|name| !is_taken(name))
                .unwrap_or_default();
            let whole = format!(
                "{name} = {}({})",
                if has(Trait::Tree) { "tree" } else { "graph" },
                arguments.join(", ")
            );
            self.sketch.rows[edges.row] =
                Row::Whole(whole, self.sketch.rows[edges.row].variables());
        } else if !relates(&["<", "!="]) {
            self.sketch.require(format!("{u} != {v}"), None);
        }
        let is_right = tests(&self.sketch, &self.sketch.constraint_texts(), self.samples).is_some();
        if !is_right {
            self.sketch = before;
        }
        is_right
    }
}
