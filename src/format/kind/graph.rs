//! `tree(n)` and `graph(n, m)`: a column for each end of the edges, and one for each weight.

use std::ops::Range;
use std::sync::Arc;

use foldhash::{HashMap, HashSet, HashSetExt};

use super::{Editing, Integer, Kind, Known, Placement, Site, Traits};
use crate::format::case::{Case, Value};
use crate::format::check::Violation;
use crate::format::choices::Choices;
use crate::format::constraint::not_one_of;
use crate::format::deadline::{sort_in_time, until_late, was_late};
use crate::format::declare::{Arguments, Declared, Declarer};
use crate::format::draft::Draft;
use crate::format::enumerate::Walk;
use crate::format::expr::{Expr, HUGE, Op, Span};
use crate::format::generate::{Drawing, EdgeRules, Patterns, Topology};
use crate::format::model::{Format, Var};
use crate::format::network::{
    Components, Ends, compact, has_directed_cycle, neighbours, spread_from,
};
use crate::format::place::Place;
use crate::format::shrink::{Cut, Cutting, Shrinker};
use crate::format::syntax::{Name, Parsed};
use crate::text::Diagnostic;

pub(super) const TREE: Known = Known {
    name: "tree",
    usage: "`tree(n)` or `tree(n, ends u v, from 0, weight c)`",
    placement: Placement::Block,
    declare: |declarer, name, arguments| {
        let vertices = arguments.length(declarer)?;
        declare(declarer, name, arguments, vertices, None)
    },
};

pub(super) const GRAPH: Known = Known {
    name: "graph",
    usage: "`graph(n, m)` or `graph(n, m, directed, ends u v, weight c)`",
    placement: Placement::Block,
    declare: |declarer, name, arguments| {
        let (vertices, edges) = (arguments.length(declarer)?, arguments.length(declarer)?);
        declare(declarer, name, arguments, vertices, Some(edges))
    },
};

/// A tree takes the first three.
const OPTIONS: [&str; 8] =
    ["weight", "ends", "from", "directed", "connected", "acyclic", "loops", "multi"];
/// The ends among which enumeration chooses edges. It never gets to larger graphs.
const MOST_LISTED_VERTICES: usize = 64;

const ENDS: Traits = Traits {
    are_amounts: false,
    are_independent: false,
    are_vertices: true,
    are_editable: false,
    have_weight: false,
};

/// The kind of the first column. It sees to the second too.
#[derive(Debug)]
pub(in crate::format) struct Graph {
    pub name: String,
    pub vertices: Expr,
    pub edges: Expr,
    /// The number of the first vertex.
    pub first: i64,
    /// The two ends, and then the weights.
    pub columns: Range<usize>,
    is_tree: bool,
    rules: EdgeRules,
}

#[derive(Debug)]
struct SecondEnd(String);

/// With no `edges`, it is a tree.
fn declare(
    declarer: &mut Declarer,
    name: &Name,
    arguments: &mut Arguments,
    vertices: Expr,
    edges: Option<Expr>,
) -> Parsed<Declared> {
    let is_tree = edges.is_none();
    let mut rules = EdgeRules { connected: is_tree, acyclic: is_tree, ..EdgeRules::default() };
    let unnamed =
        |which| Name { text: format!("the {which} end in {}", name.text), ..name.clone() };
    let (mut ends, mut weights, mut first) = (["first", "second"].map(unnamed), Vec::new(), 1);
    let options = if is_tree { &OPTIONS[..3] } else { &OPTIONS[..] };
    while arguments.peek().is_some() {
        let option = arguments.name("an option")?;
        match options.iter().find(|known| **known == option.text).copied() {
            Some("weight") => {
                weights.push(arguments.name("a name for the weight")?);
                while arguments
                    .peek()
                    .and_then(|it| it.name())
                    .is_some_and(|it| !OPTIONS.contains(&it))
                {
                    weights.push(arguments.name("a name")?);
                }
            }
            Some("ends") => {
                ends = [arguments.name("a name for each end")?, arguments.name("a second name")?];
                ends.iter().try_for_each(|end| declarer.reserve(end))?;
            }
            Some("from") => {
                first = arguments
                    .take("0 or 1", |term| term.integer().filter(|it| [0, 1].contains(it)))?;
            }
            Some("directed") => rules.directed = true,
            Some("connected") => rules.connected = true,
            Some("acyclic") => rules.acyclic = true,
            Some("loops") => rules.loops = true,
            Some("multi") => rules.multi = true,
            _ => {
                let what = if is_tree { "an option of a tree" } else { "an option of a graph" };
                return Err(not_one_of(&option, what, options.iter().copied()));
            }
        }
    }
    if rules.acyclic && (rules.loops || (rules.multi && !rules.directed)) {
        let message =
            "a loop, or a doubled undirected edge, is a cycle, so this graph cannot be acyclic";
        return Err(Diagnostic::new(message, name.span()));
    }
    weights.iter().try_for_each(|weight| declarer.reserve(weight))?;
    let edges = edges.unwrap_or_else(|| vertices.clone().plus(-1));
    declarer.list(edges.clone(), |declarer| {
        let columns = declarer.next_column()..declarer.next_column() + 2 + weights.len();
        let (name, first) = (name.text.clone(), first as i64);
        let second = Arc::new(SecondEnd(name.clone()));
        let graph =
            Graph { name, vertices, edges, first, columns: columns.clone(), is_tree, rules };
        declarer.column(&ends[0], Arc::new(graph));
        declarer.column(&ends[1], second);
        for weight in &weights {
            declarer.column(weight, Arc::new(Integer));
        }
        Ok(Declarer::tuple_line(columns))
    })
}

impl Kind for SecondEnd {
    fn traits(&self) -> Traits {
        ENDS
    }

    fn describe(&self, _var: &Var, place: Place) -> String {
        format!("edge {} of {}", place.last() + 1, self.0)
    }

    fn shapes(&self, _format: &Format, _var: usize) -> Vec<(String, Patterns)> {
        Vec::new()
    }
}

impl Graph {
    pub fn ends(&self, values: &[Value], group: Place) -> Vec<Ends> {
        let [from, to] = [0, 1].map(|end| values[self.columns.start + end].numbers_at(group));
        from.iter().copied().zip(to.iter().copied()).collect()
    }

    /// Puts in new edges, each with the row of the old edge whose weights it keeps.
    pub fn store(&self, values: &mut [Value], group: Place, edges: &[(Ends, usize)]) {
        for (at, column) in self.columns.clone().enumerate() {
            let old = values[column].numbers_at(group);
            let number = |((from, to), row): &(Ends, usize)| match at {
                0 => *from,
                1 => *to,
                _ => old.get(*row).copied().unwrap_or(0),
            };
            let numbers = Value::List(edges.iter().map(number).collect());
            values[column].replace(group, numbers);
        }
    }

    /// Whether it has weights, and may have cycles.
    pub fn has_room_for_a_grid(&self) -> bool {
        self.columns.len() > 2 && !self.rules.acyclic
    }

    /// What two edges share when they are copies of each other.
    fn identity(&self, (from, to): Ends) -> Ends {
        if self.rules.directed { (from, to) } else { (from.min(to), from.max(to)) }
    }

    fn most_edges(&self, rules: EdgeRules) -> Expr {
        let n = self.vertices.clone();
        let simple = match (rules.directed, rules.acyclic) {
            (false, true) => n.clone().plus(-1).with(Op::Max, Expr::Const(0)),
            (true, false) => n.clone().pairs().with(Op::Mul, Expr::Const(2)),
            (false, false) | (true, true) => n.clone().pairs(),
        };
        let most = if rules.loops { simple.with(Op::Add, n) } else { simple };
        // Once one edge fits, any number of copies do.
        if rules.multi { most.with(Op::Mul, Expr::Const(HUGE)) } else { most }
    }

    /// Its rules, less what `u < v` or `u != v` leaves no room for.
    fn rules_within(&self, format: &Format) -> EdgeRules {
        let (from, to, mut rules) = (self.columns.start, self.columns.start + 1, self.rules);
        if let Some(gap) = format.gap(from, to).or(format.gap(to, from)) {
            rules.acyclic &= !rules.directed;
            rules.directed = false;
            rules.loops &= gap == 0;
        }
        rules.loops &= !format.differ(from, to);
        rules
    }

    /// Fills both ends from edges whose vertices are numbered from 1, each turned so that it meets
    /// the constraints on its ends, if either way does.
    fn fill(&self, draft: &mut Draft, var: usize, graphs: Vec<Vec<(usize, usize)>>) -> Option<()> {
        let end = |vertex: usize| vertex as i64 - 1 + self.first;
        let column = |pick: fn(&(usize, usize)) -> usize| -> Vec<Value> {
            graphs
                .iter()
                .map(|edges| Value::List(edges.iter().map(pick).map(end).collect()))
                .collect()
        };
        draft.fill_groups(var, column(|edge| edge.0))?;
        draft.fill_groups(var + 1, column(|edge| edge.1))?;
        let may_turn = !self.rules_within(draft.format).directed;
        for place in draft.breaches(&[var, var + 1]).into_iter().filter(|_| may_turn) {
            let [from, to] = [var, var + 1].map(|end| draft.values[end].number(place));
            draft.values[var].set(place, to);
            draft.values[var + 1].set(place, from);
        }
        Some(())
    }

    /// With `contract`, each vertex that goes merges into the nearest that stays, so a tree stays one.
    fn without_vertices(
        &self,
        edges: &[Ends],
        gone: &Range<usize>,
        contract: bool,
    ) -> Vec<(Ends, usize)> {
        let is_gone = |vertex: i64| gone.contains(&((vertex - self.first) as usize));
        let touching =
            edges.iter().copied().filter(|(a, b)| contract && (is_gone(*a) || is_gone(*b)));
        let staying = touching.clone().flat_map(<[i64; 2]>::from).filter(|end| !is_gone(*end));
        let merged: HashMap<i64, i64> =
            spread_from(touching, staying.collect()).into_iter().collect();
        let rename = |vertex: i64| {
            let vertex = if is_gone(vertex) { *merged.get(&vertex)? } else { vertex };
            Some(if vertex - self.first >= gone.start as i64 {
                vertex - gone.len() as i64
            } else {
                vertex
            })
        };
        let mut seen = HashSet::new();
        let kept = |(row, &(from, to)): (usize, &Ends)| {
            let ends = (rename(from)?, rename(to)?);
            let is_new = self.rules.multi || self.is_tree || seen.insert(self.identity(ends));
            (is_new && (ends.0 != ends.1 || from == to)).then_some((ends, row))
        };
        until_late(edges).enumerate().filter_map(kept).collect()
    }

    /// Sorts the edges, after giving each vertex the name that `rename` has for it.
    fn sort(&self, case: &mut Case, group: Place, rename: impl Fn(i64) -> i64) {
        let renamed = |(from, to): Ends| self.identity((rename(from), rename(to)));
        let mut edges: Vec<_> =
            self.ends(&case.values, group).into_iter().map(renamed).zip(0..).collect();
        sort_in_time(&mut edges);
        self.store(&mut case.values, group, &edges);
    }

    /// Numbers the vertices by distance from `root`. Lists with a value for each vertex move along.
    fn renumber_from(&self, format: &Format, case: &mut Case, group: Place, root: i64) {
        let order = spread_from(self.ends(&case.values, group).into_iter(), vec![root]);
        if format.length(&self.vertices, &case.values, group) != Some(order.len()) {
            return;
        }
        let order: Vec<i64> = order.into_iter().map(|(vertex, _)| vertex).collect();
        let names: HashMap<i64, i64> = order.iter().copied().zip(self.first..).collect();
        let outer = &format.vars[self.columns.start].lengths[..group.depth()];
        let by_vertex = [outer, std::slice::from_ref(&self.vertices)].concat();
        format.reorder_rows(
            case,
            &by_vertex,
            group,
            order.iter().map(|it| (it - self.first) as usize),
        );
        self.sort(case, group, |vertex| names.get(&vertex).copied().unwrap_or(vertex));
    }
}

impl Kind for Graph {
    fn as_data(&self) -> serde_json::Value {
        let EdgeRules { directed, connected, acyclic, loops, multi } = self.rules;
        serde_json::json!({
            "vertices": self.vertices.as_data(), "first": self.first, "directed": directed,
            "connected": connected, "acyclic": acyclic, "loops": loops, "multi": multi,
        })
    }

    fn traits(&self) -> Traits {
        ENDS
    }

    fn as_graph(&self) -> Option<&Graph> {
        Some(self)
    }

    fn require(&self, format: &mut Format, var: usize) {
        let (name, vertices, edges) = (&self.name, &self.vertices, &self.edges);
        format.structure(
            Expr::Const(0),
            vertices.clone(),
            &format!("{name} cannot have a negative length"),
        );
        if !self.is_tree {
            if self.rules.connected {
                let why = format!("{name} needs more edges to be connected");
                format.structure(vertices.clone().plus(-1), edges.clone(), &why);
            }
            let why = format!("{name} cannot have that many edges");
            format.structure(edges.clone(), self.most_edges(self.rules), &why);
            if self.rules_within(format) != self.rules {
                format.imply(edges.clone(), self.most_edges(self.rules_within(format)));
            }
        }
        for end in [var, var + 1] {
            format.imply(Expr::Const(self.first.into()), Expr::Slot(end));
            format.imply(Expr::Slot(end), vertices.clone().plus(i128::from(self.first) - 1));
        }
    }

    fn describe(&self, _var: &Var, place: Place) -> String {
        format!("edge {} of {}", place.last() + 1, self.name)
    }

    fn check(&self, site: Site) -> Result<(), Violation> {
        let (edges, rules) = (self.ends(site.values, site.group), self.rules);
        if !site.format.is_present(site.var, site.values, site.group) {
            return Ok(());
        }
        let vertices = site.format.evaluate(&self.vertices, site.values, site.group).unwrap_or(0);
        let vertices = Span::I64.nearest(vertices) as i64;
        let (first, last) = (self.first, vertices.saturating_add(self.first - 1));
        let fault = |row: usize, what: String| Err(site.violation(row, format!("expected {what}")));
        let may_repeat = rules.multi || self.is_tree;
        let mut seen = HashSet::with_capacity(if may_repeat { 0 } else { edges.len() });
        for (row, &(from, to)) in until_late(&edges).enumerate() {
            if let Some(end) = [from, to].into_iter().find(|end| !(first..=last).contains(end)) {
                return fault(row, format!("a vertex from {first} to {last}, found {end}"));
            } else if from == to && !rules.loops {
                return fault(row, format!("two different vertices, found {from} {to}"));
            } else if !may_repeat && !seen.insert(self.identity((from, to))) {
                return fault(row, format!("a new edge, found {from} {to} again"));
            }
        }
        if was_late() || (!rules.acyclic && !rules.connected) {
            return Ok(());
        }
        // Memory follows the edges, whatever number of vertices the header claims.
        let (used, renamed) = compact(last, &edges);
        let (mut components, mut joins) = (Components::new(used), 0);
        for (row, ((from, to), ends)) in until_late(&edges).zip(&renamed).enumerate() {
            if components.join(ends.0, ends.1) {
                joins += 1;
            } else if rules.acyclic && !rules.directed {
                return fault(row, format!("no cycle, found one closed by {from} {to}"));
            }
        }
        let last_row = edges.len().saturating_sub(1);
        if rules.connected && joins < vertices - 1 {
            return fault(last_row, format!("a connected graph, found {} parts", vertices - joins));
        }
        if rules.acyclic && rules.directed && has_directed_cycle(used, renamed) {
            return fault(last_row, "no cycle, found one among these edges".to_owned());
        }
        Ok(())
    }

    fn draw(&self, draft: &mut Draft, var: usize, drawing: &mut Drawing) -> Option<()> {
        let (wanted, rules) = (drawing.aim.patterns[var].topology, self.rules_within(draft.format));
        // Constraints such as `u <= i` hold only while vertices and edges are in the order made.
        for may_scramble in [true, false] {
            let mut graphs = Vec::new();
            for (group, count) in until_late(draft.groups(var)?) {
                let vertices = draft.format.length(&self.vertices, &draft.values, group)?;
                let topology = wanted.unwrap_or_else(|| Topology::any(drawing.choices));
                let mut edges = rules.draw(vertices, count, topology, drawing.choices)?;
                let is_wanted = match wanted {
                    Some(topology) => topology == Topology::Random,
                    None => !drawing.choices.one_in(3),
                };
                if may_scramble && is_wanted {
                    rules.scramble(&mut edges, vertices, drawing.choices);
                }
                graphs.push(edges);
            }
            self.fill(draft, var, graphs)?;
            if draft.meets_conditions(var) && draft.meets_conditions(var + 1) {
                break;
            }
        }
        Some(())
    }

    fn shapes(&self, _format: &Format, _var: usize) -> Vec<(String, Patterns)> {
        Topology::shapes(&self.name)
    }

    /// A tree as each vertex's parent among the lower ones; a graph as a set of edges in order.
    fn enumerate(&self, draft: &mut Draft, var: usize, walk: &mut Walk) -> Option<()> {
        let (rules, mut graphs) = (self.rules_within(draft.format), Vec::new());
        for (group, count) in draft.groups(var)? {
            let vertices = draft.format.length(&self.vertices, &draft.values, group)?;
            let ends = 1..=if self.is_tree { 0 } else { vertices.min(MOST_LISTED_VERTICES) };
            let pairs = ends.clone().flat_map(|from| ends.clone().map(move |to| (from, to)));
            let pairs: Vec<_> = pairs.filter(|(from, to)| rules.lists(*from, *to)).collect();
            let (mut next, step) = (0, usize::from(!rules.multi));
            let edge = |row: usize| {
                if self.is_tree {
                    return Some((1 + walk.decide(row + 1)?, row + 2));
                }
                let taken = next
                    + walk.decide(pairs.len().checked_sub(next + (count - 1 - row) * step)?)?;
                next = taken + step;
                Some(pairs[taken])
            };
            graphs.push((0..count).map(edge).collect::<Option<_>>()?);
        }
        self.fill(draft, var, graphs)
    }

    fn repair(&self, draft: &mut Draft, var: usize, old: &[Value]) -> Option<()> {
        let from_one = |vertex: i64| usize::try_from(vertex.checked_add(1 - self.first)?).ok();
        let kept = |(group, count): (Place, usize)| {
            let edges = self.ends(old, group);
            edges
                .get(..count)?
                .iter()
                .map(|(from, to)| from_one(*from).zip(from_one(*to)))
                .collect()
        };
        let graphs = draft.groups(var)?.into_iter().map(kept).collect::<Option<_>>()?;
        self.fill(draft, var, graphs)
    }

    fn edit(&self, editing: Editing, choices: &mut dyn Choices) -> Option<()> {
        let Editing { format, case, group, .. } = editing;
        let vertices = format.length(&self.vertices, &case.values, group)?;
        let mut edges: Vec<(Ends, usize)> =
            self.ends(&case.values, group).into_iter().zip(0..).collect();
        let (first, second) = (choices.below(edges.len()), choices.below(edges.len()));
        let ((from, to), _) = edges.get_mut(first)?;
        match choices.below(4) {
            0 => std::mem::swap(from, to),
            1 => edges.swap(first, second),
            _ => *to = self.first + choices.below(vertices) as i64,
        }
        self.store(&mut case.values, group, &edges);
        Some(())
    }

    fn cut(&self, _format: &Format, case: &mut Case, var: usize, cutting: &Cutting) {
        for group in cutting.groups(case, var, &self.vertices) {
            let contract = self.is_tree || cutting.how == Cut::Renumber;
            let edges =
                self.without_vertices(&self.ends(&case.values, group), &cutting.gone, contract);
            self.store(&mut case.values, group, &edges);
            if let Expr::Slot(count) = self.edges {
                case.values[count].set(group, edges.len() as i64);
            }
        }
    }

    /// Trees are joined at their first vertex.
    fn join(&self, case: &Case, other: &mut Case, _var: usize, length: usize) -> Option<i64> {
        (self.is_tree && self.vertices == Expr::Slot(length)).then_some(())?;
        let (own, edges) = (case.values[length].int(), self.ends(&other.values, Place::ROOT));
        let shift = |vertex: i64| if vertex == self.first { vertex } else { vertex + own - 1 };
        let edges: Vec<_> =
            edges.into_iter().map(|(from, to)| (shift(from), shift(to))).zip(0..).collect();
        self.store(&mut other.values, Place::ROOT, &edges);
        Some(own + other.values[length].int() - 1)
    }

    fn simplify(&self, shrinker: &mut Shrinker, test: usize, var: usize, group: Place) {
        let (format, edges) = (shrinker.format, self.ends(&shrinker.best[test].values, group));
        let count = edges.len();
        let by_degree = neighbours(edges.into_iter()).into_iter();
        let hub = by_degree.max_by_key(|(vertex, around)| (around.len(), -vertex));
        for root in hub.map(|(vertex, _)| vertex).into_iter().chain([self.first]) {
            shrinker.edit(test, var, |case| self.renumber_from(format, case, group, root));
        }
        shrinker.edit(test, var, |case| self.sort(case, group, |vertex| vertex));
        let vertices = self.first..=self.first + count as i64;
        let moves = vertices.flat_map(|vertex| (0..2 * count).map(move |end| (vertex, end)));
        for (vertex, end) in moves.take(shrinker.affordable(if count > 16 { 0 } else { 600 })) {
            shrinker.edit(test, var, |case| {
                let (column, place) = (&mut case.values[var + end % 2], group.child(end / 2));
                column.set(place, vertex.min(column.number(place)));
            });
        }
    }
}
