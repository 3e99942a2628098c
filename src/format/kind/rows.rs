//! `ops = repeat q:` with `| 1 x v` under it: rows of several kinds.
//!
//! The rows' labels are a column of words, the tag. Each name is a column over all the rows, and
//! is present in those whose kind has it. So a row can be cut, moved or referred to like any other.

use std::sync::Arc;

use super::word::Word;
use crate::format::declare::{Declared, Declarer};
use crate::format::model::{Node, Presence};
use crate::format::syntax::{Declaration, Name, Parsed, RowKind, Term};
use crate::format::view::View;
use crate::text::Diagnostic;

/// A [`Presence`] has a bit for each.
const MAX_KINDS: usize = 32;

/// The rows that are being declared.
pub(in crate::format) struct RowsSoFar {
    tag: usize,
    /// The names so far, each with the depth of the repeats around it.
    members: Vec<(Declaration, usize, Declared)>,
    /// The columns that the kind at hand has so far.
    columns: Vec<usize>,
}

impl RowsSoFar {
    /// Whether the column has a value in the kind of row at hand.
    pub fn has(&self, column: usize) -> bool {
        column < self.tag || self.columns.contains(&column)
    }
}

pub(in crate::format) fn declare_rows(
    declarer: &mut Declarer,
    name: &Name,
    count: &Term,
    kinds: &[RowKind],
) -> Parsed<Declared> {
    if declarer.rows.is_some() {
        let message = "rows of several kinds cannot stand within a kind of row";
        return Err(Diagnostic::new(message, name.span()));
    }
    if let Some(kind) = kinds.get(MAX_KINDS) {
        let message = format!("there are more than {MAX_KINDS} kinds of row");
        return Err(Diagnostic::new(message, kind.label.span()));
    }
    declarer.reserve(name)?;
    let (count, labels) =
        (declarer.length(count)?, Word::of(kinds.iter().map(|kind| &kind.label))?);
    declarer.list(count, |declarer| {
        let tag = declarer.column(name, Arc::new(labels));
        declarer.rows = Some(RowsSoFar { tag, members: Vec::new(), columns: Vec::new() });
        let (mut bodies, mut views) = (Vec::new(), Vec::new());
        for kind in kinds {
            declarer.rows.iter_mut().for_each(|rows| rows.columns.clear());
            let (mut nodes, mut fields) = declarer.values(&kind.values, false)?;
            let (more_nodes, more_fields) = declarer.lines(&kind.more)?;
            nodes.extend(more_nodes);
            fields.extend(more_fields);
            bodies.push(nodes);
            views.push((kind.label.text.clone(), fields.into_iter().map(|it| it.view).collect()));
        }
        declarer.rows = None;
        let members: Vec<Vec<usize>> =
            bodies.iter().map(|body| declarer.columns_in(body)).collect();
        let columns: Vec<usize> = (tag + 1..declarer.next_column()).collect();
        for &column in &columns {
            let having = (0..kinds.len()).filter(|kind| members[*kind].contains(&column));
            let presence = Presence { tag, kinds: having.map(|kind| 1 << kind).sum() };
            let is_in_all = presence.kinds.count_ones() as usize == kinds.len();
            declarer.format.vars[column].presence = (!is_in_all).then_some(presence);
        }
        let nodes = vec![Node::Token(tag), Node::Choice { tag, columns, kinds: bodies }];
        Ok(Declared { nodes, view: View::Row { tag, kinds: views } })
    })
}

/// Calls `declare`, unless an earlier kind of row has the name.
pub(in crate::format) fn declare_in_row(
    declarer: &mut Declarer,
    value: &Declaration,
    declare: fn(&mut Declarer, &Declaration) -> Parsed<Declared>,
) -> Parsed<Declared> {
    let Some(rows) = &declarer.rows else { return declare(declarer, value) };
    let depth = declarer.scope.len();
    let earlier = rows.members.iter().find(|(known, _, declared)| {
        known.name == value.name && !rows.has(declared.view.columns()[0])
    });
    let declared = match earlier {
        None => declare(declarer, value)?,
        Some((known, known_depth, declared)) => {
            let var = &declarer.format.vars[declared.view.columns()[0]];
            let lengths = var.lengths.iter().flat_map(|length| length.slots());
            let mut lengths = lengths.filter(|slot| Some(*slot) != var.kind.own_length());
            let is_alike =
                known == value && *known_depth == depth && var.lengths.starts_with(&declarer.scope);
            if !is_alike || !lengths.all(|slot| rows.has(slot)) {
                let message =
                    format!("`{}` is something else in an earlier kind of row", value.name.text);
                let help = "write it the same way, or give it a name of its own";
                return Err(Diagnostic::new(message, value.name.span()).help(help));
            }
            declared.clone()
        }
    };
    let columns = declarer.columns_in(&declared.nodes);
    if let Some(rows) = &mut declarer.rows {
        rows.columns.extend(columns);
        rows.members.push((value.clone(), depth, declared.clone()));
    }
    Ok(declared)
}
