//! `parents(n)`: a rooted tree, as each vertex's parent.

use std::sync::Arc;

use super::{Editing, Kind, Known, Placement, Site, Traits};
use crate::format::case::{Case, Value};
use crate::format::check::Violation;
use crate::format::choices::Choices;
use crate::format::deadline::until_late;
use crate::format::declare::{Arguments, Declared, Declarer};
use crate::format::draft::Draft;
use crate::format::enumerate::Walk;
use crate::format::expr::Expr;
use crate::format::generate::{Drawing, Patterns, Topology};
use crate::format::model::{Format, Node};
use crate::format::network::{Components, spread_from};
use crate::format::place::Place;
use crate::format::shrink::{Cutting, Shrinker};
use crate::format::syntax::{Name, Parsed};
use crate::format::view::View;

pub(super) const PARENTS: Known = Known {
    name: "parents",
    usage: "`parents(n)`, `parents(n, root 0)` or `parents(n, root -1)`",
    placement: Placement::List,
    declare,
};

#[derive(Debug)]
struct Parents {
    /// What the root has for a parent, unless that is itself.
    root: Option<i64>,
}

/// Each vertex's parent, from 1; the root is its own.
type Tree = Vec<usize>;

fn declare(declarer: &mut Declarer, name: &Name, arguments: &mut Arguments) -> Parsed<Declared> {
    let length = arguments.length(declarer)?;
    let mut root = None;
    if arguments.take_word("root") {
        root = Some(
            arguments.take("0 or -1", |term| term.integer().filter(|it| [0, -1].contains(it)))?,
        );
    }
    declarer.list(length, |declarer| {
        let column = declarer.column(name, Arc::new(Parents { root: root.map(|it| it as i64) }));
        Ok(Declared { nodes: vec![Node::Token(column)], view: View::Integer(column) })
    })
}

impl Parents {
    fn written(&self, tree: &Tree) -> Value {
        let parent = |(parent, vertex): (&usize, usize)| match self.root {
            Some(mark) if *parent == vertex => mark,
            _ => *parent as i64,
        };
        Value::List(tree.iter().zip(1..).map(parent).collect())
    }
}

/// The nearest tree: whatever would be a second root, or close a cycle, hangs from the first root.
fn nearest_tree(numbers: &[i64], length: usize) -> Tree {
    let mut components = Components::new(length);
    let parent = |vertex: usize| {
        let parent = numbers.get(vertex - 1).and_then(|number| usize::try_from(*number).ok());
        parent.filter(|parent| (1..=length).contains(parent) && components.join(*parent, vertex))
    };
    let parents: Vec<Option<usize>> = (1..=length).map(parent).collect();
    let root = 1 + parents.iter().position(Option::is_none).unwrap_or(0);
    parents.into_iter().map(|parent| parent.unwrap_or(root)).collect()
}

/// The same tree with its vertices in this order.
fn reordered(tree: &Tree, order: &[usize]) -> Tree {
    let mut names = vec![0; tree.len() + 1];
    (1..).zip(order).for_each(|(name, vertex)| names[*vertex] = name);
    order.iter().map(|vertex| names[tree[vertex - 1]]).collect()
}

impl Kind for Parents {
    fn as_data(&self) -> serde_json::Value {
        serde_json::json!({"root": self.root})
    }

    fn traits(&self) -> Traits {
        Traits { are_independent: false, are_vertices: true, have_weight: false, ..Traits::SYMBOLS }
    }

    fn require(&self, format: &mut Format, var: usize) {
        let of = &format.vars[var];
        let (length, why) =
            (of.lengths[of.rank() - 1].clone(), format!("{} needs a root", of.name));
        format.structure(Expr::Const(1), length.clone(), &why);
        format.imply(Expr::Const(self.root.unwrap_or(1).into()), Expr::Slot(var));
        format.imply(Expr::Slot(var), length);
    }

    fn check(&self, site: Site) -> Result<(), Violation> {
        let numbers = site.values[site.var].numbers_at(site.group);
        let (mut components, mut has_root) = (Components::new(numbers.len()), false);
        for (at, &parent) in until_late(numbers).enumerate() {
            let wrong = match parent {
                _ if parent == self.root.unwrap_or(at as i64 + 1) => {
                    std::mem::replace(&mut has_root, true)
                        .then(|| "one root, found another".to_owned())
                }
                _ if !(1..=numbers.len() as i64).contains(&parent) => {
                    let root = self.root.map(|mark| format!(", or {mark} for the root"));
                    let root = root.unwrap_or_default();
                    Some(format!("a parent from 1 to {}{root}, found {parent}", numbers.len()))
                }
                _ => (!components.join(parent as usize, at + 1))
                    .then(|| format!("no cycle, found one closed by the parent {parent}")),
            };
            if let Some(wrong) = wrong {
                return Err(site.violation(at, format!("expected {wrong}")));
            }
        }
        Ok(())
    }

    fn draw(&self, draft: &mut Draft, var: usize, drawing: &mut Drawing) -> Option<()> {
        let (wanted, choices) = (drawing.aim.patterns[var].topology, &mut *drawing.choices);
        // Constraints may fix the root, or put each parent before its children.
        for fixed in [choices.below(2), 1, usize::MAX] {
            let mut lists = Vec::new();
            for (_, length) in until_late(draft.groups(var)?) {
                let topology = wanted.unwrap_or_else(|| Topology::any(choices));
                let mut tree: Tree =
                    [1].into_iter().chain(topology.parents(length, choices)).collect();
                tree.resize(length, 1);
                let mut order: Vec<usize> = (1..=length).collect();
                if wanted.map_or(!choices.one_in(3), |wanted| wanted == Topology::Random) {
                    choices.shuffle(&mut order[fixed.min(length)..]);
                }
                lists.push(self.written(&reordered(&tree, &order)));
            }
            draft.fill_groups(var, lists)?;
            if draft.meets_conditions(var) {
                break;
            }
        }
        Some(())
    }

    fn shapes(&self, format: &Format, var: usize) -> Vec<(String, Patterns)> {
        Topology::shapes(&format.vars[var].name)
    }

    /// Each vertex is the root, if none is yet, or has a parent that closes no cycle.
    fn enumerate(&self, draft: &mut Draft, var: usize, walk: &mut Walk) -> Option<()> {
        let mut lists = Vec::new();
        for (_, length) in draft.groups(var)? {
            let (mut components, mut tree, mut has_root) =
                (Components::new(length), Tree::new(), false);
            for vertex in 1..=length {
                let may_be = |parent: &usize| match *parent == vertex {
                    true => !has_root,
                    false => components.root(*parent) != components.root(vertex),
                };
                let options: Vec<usize> = (1..=length).filter(may_be).collect();
                let parent = options[walk.decide(options.len())?];
                has_root |= !components.join(parent, vertex);
                tree.push(parent);
            }
            lists.push(self.written(&tree));
        }
        draft.fill_groups(var, lists)
    }

    fn repair(&self, draft: &mut Draft, var: usize, old: &[Value]) -> Option<()> {
        let tree =
            |(group, length)| self.written(&nearest_tree(old[var].numbers_at(group), length));
        draft.fill_groups(var, draft.groups(var)?.into_iter().map(tree))
    }

    /// Two vertices change places.
    fn edit(&self, editing: Editing, choices: &mut dyn Choices) -> Option<()> {
        let Editing { case, var, group, .. } = editing;
        let numbers = Some(case.values[var].numbers_at(group)).filter(|it| !it.is_empty())?;
        let mut order: Vec<usize> = (1..=numbers.len()).collect();
        order.swap(choices.below(numbers.len()), choices.below(numbers.len()));
        let tree = reordered(&nearest_tree(numbers, numbers.len()), &order);
        case.values[var].replace(group, self.written(&tree));
        Some(())
    }

    /// The children of a vertex that goes pass to its nearest ancestor that stays.
    fn cut(&self, format: &Format, case: &mut Case, var: usize, cutting: &Cutting) {
        for group in
            cutting.groups(case, var, &format.vars[var].lengths[format.vars[var].rank() - 1])
        {
            let numbers = case.values[var].numbers_at(group);
            let mut tree = nearest_tree(numbers, numbers.len());
            let is_gone = |vertex: usize| cutting.gone.contains(&(vertex - 1));
            for vertex in top_down(&tree) {
                let parent = tree[vertex - 1];
                if is_gone(parent) {
                    tree[vertex - 1] = tree[parent - 1];
                }
            }
            let renamed = |(parent, vertex): (usize, usize)| match parent {
                _ if is_gone(parent) || parent == vertex => self.root.unwrap_or(0),
                _ if parent > cutting.gone.start => (parent - cutting.gone.len()) as i64,
                _ => parent as i64,
            };
            case.values[var]
                .replace(group, Value::List(tree.into_iter().zip(1..).map(renamed).collect()));
        }
    }

    /// Numbers the vertices from the root down.
    fn simplify(&self, shrinker: &mut Shrinker, test: usize, var: usize, group: Place) {
        let format = shrinker.format;
        shrinker.edit(test, var, |case| {
            let numbers = case.values[var].numbers_at(group);
            let tree = nearest_tree(numbers, numbers.len());
            let order = top_down(&tree);
            let lengths = &format.vars[var].lengths;
            format.reorder_rows(case, lengths, group, order.iter().map(|vertex| vertex - 1));
            case.values[var].replace(group, self.written(&reordered(&tree, &order)));
        });
    }
}

/// The vertices by distance from the root.
fn top_down(tree: &Tree) -> Vec<usize> {
    let edges = tree.iter().zip(1..).map(|(parent, vertex)| (*parent as i64, vertex));
    let root = edges.clone().filter(|(parent, vertex)| parent == vertex).map(|(root, _)| root);
    spread_from(edges, root.collect()).into_iter().map(|(vertex, _)| vertex as usize).collect()
}
