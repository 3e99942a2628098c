//! Where a lost game went wrong.

use super::follower::{Path, Ply};
use super::position::Position;
use crate::problem::rules::worker::fault::Fault;
use crate::problem::rules::worker::library::Searcher;
use crate::text::clip;

/// Of a longer game, this many plies around the mistake are shown.
const SHOWN_PLIES: usize = 12;
const LONGEST_POSITION: usize = 60;

/// A sentence on the mistake, and then the game. `None` if the subject's moves were as good as any.
pub fn describe(path: &Path, searcher: &dyn Searcher) -> Result<Option<String>, Fault> {
    let show = |position: &Position| {
        Ok::<_, Fault>(clip(&position.show(searcher)?, LONGEST_POSITION).into_owned())
    };
    let (sentence, at) = match (first_slip(path, searcher)?, path.plies.first()) {
        (Some((at, before, better)), _) => {
            let ply = &path.plies[at];
            let said = clip(ply.said.as_deref().unwrap_or_default(), LONGEST_POSITION);
            let [from, to, better] = [show(before)?, show(&ply.to)?, show(&better)?];
            let stake = match before.value(searcher)? {
                _ if path.plies.iter().any(|ply| ply.points != 0) => "the best score",
                0 => "the draw",
                _ => "the win",
            };
            let sentence = format!(
                "the move `{said}`, from {from} to {to}, threw {stake} away; \
                 a move to {better} would have kept it."
            );
            (sentence, Some(at))
        }
        (None, Some(first)) => match (path.start.value(searcher)?, first.said.is_some()) {
            (..=-1, true) => (
                format!("whoever starts from {} loses, and the subject did.", show(&path.start)?),
                None,
            ),
            (1.., false) => (
                format!("whoever starts from {} wins, and the judge did.", show(&path.start)?),
                None,
            ),
            _ => return Ok(None),
        },
        (None, None) => return Ok(None),
    };
    let first = at.unwrap_or(0).saturating_sub(SHOWN_PLIES / 2);
    let mut lines = vec![sentence, format!("start    {}", show(&path.start)?)];
    lines.extend((first > 0).then(|| "…".to_owned()));
    for (index, Ply { said, to, .. }) in path.plies.iter().enumerate().skip(first).take(SHOWN_PLIES)
    {
        let mover = if said.is_some() { "subject" } else { "judge" };
        let mark = if Some(index) == at { "  ← the mistake" } else { "" };
        lines.push(format!("{mover:7}  {}{mark}", show(to)?));
    }
    lines.extend((first + SHOWN_PLIES < path.plies.len()).then(|| "…".to_owned()));
    Ok(Some(lines.join("\n")))
}

/// The index of the subject's first bad move, the position before it, and one after a best move.
fn first_slip<'p>(
    path: &'p Path,
    searcher: &dyn Searcher,
) -> Result<Option<(usize, &'p Position, Position)>, Fault> {
    let befores = [&path.start].into_iter().chain(path.plies.iter().map(|ply| &ply.to));
    for (at, (before, ply)) in befores.zip(&path.plies).enumerate() {
        if ply.said.is_some()
            && ply.points.saturating_sub(ply.to.value(searcher)?) < before.value(searcher)?
            && let Some(better) = before.best_moves(searcher)?.into_iter().next()
        {
            return Ok(Some((at, before, better)));
        }
    }
    Ok(None)
}
