//! A grid of two rows, with light rungs and heavy rails. Each rung finds a shorter way to all that
//! lies beyond it, after a search in rounds has already been there.

use crate::format::case::Case;
use crate::format::generate::EdgeRules;
use crate::format::model::Format;

/// Up to `count` edges over the vertices from 1. The odd ones make one rail, and the even the other.
pub(in crate::format) fn ladder(
    rules: EdgeRules,
    vertices: usize,
    count: usize,
) -> Vec<(usize, usize)> {
    let edges_in_a_column = if rules.directed { 4 } else { 3 };
    let fitting = vertices.min(2 * (count / edges_in_a_column + 1));
    let used = if rules.connected { vertices } else { fitting };
    let rungs = (2..=used).step_by(2).map(|even| (even - 1, even));
    let rail = |first: usize| (first + 2..=used).step_by(2).map(|to| (to - 2, to));
    let rungs_back = rungs.clone().filter(|_| rules.directed).map(|(from, to)| (to, from));
    // Whatever else has to be there joins near vertices, and so is no short cut.
    let others = (3..used).flat_map(|gap| (1..=used - gap).map(move |from| (from + gap, from)));
    let others = others.map(|(high, low)| if rules.directed { (high, low) } else { (low, high) });
    let edges = rail(1).chain(rungs).chain(rail(2)).chain(rungs_back).chain(others);
    edges.take(count).collect()
}

/// Gives the rungs of the graph in column `var` the least weight, and its other edges but the rails
/// the greatest.
pub(in crate::format) fn lighten_rungs(format: &Format, case: &mut Case, var: usize) {
    let Some(graph) = format.vars[var].kind.as_graph() else { return };
    for place in format.places(var, &case.values).collect::<Vec<_>>() {
        let [from, to] = [var, var + 1].map(|end| case.values[end].number(place) - graph.first);
        for weight in graph.columns.clone().skip(2) {
            let span = format.domains[weight];
            match from.abs_diff(to) {
                1 => case.values[weight].set(place, span.nearest(1) as i64),
                2 => {}
                _ => case.values[weight].set(place, span.hi as i64),
            }
        }
    }
}
