//! Where a lost game went wrong.

use super::follower::{Path, Ply};
use super::position::Position;
use crate::problem::rules::worker::fault::Fault;
use crate::problem::rules::worker::library::Searcher;
use crate::text::clip;

/// Of a longer game, this many plies around the mistake are shown.
const SHOWN_PLIES: usize = 12;
const LONGEST_POSITION: usize = 60;

/// A sentence on the mistake, and then the game. `None` if the subject never had a better move.
pub fn describe(path: &Path, searcher: &dyn Searcher) -> Result<Option<String>, Fault> {
    let show = |position: &Position| shown(position, searcher);
    let (sentence, at) = match first_slip(path, searcher)? {
        Some((at, sentence)) => (sentence, Some(at)),
        None => match other_mistake(path, searcher)? {
            Some(sentence) => (sentence, None),
            None => return Ok(None),
        },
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

fn shown(position: &Position, searcher: &dyn Searcher) -> Result<String, Fault> {
    Ok(clip(&position.show(searcher)?, LONGEST_POSITION).into_owned())
}

/// The index of the subject's first bad move, and a sentence on it.
fn first_slip(path: &Path, searcher: &dyn Searcher) -> Result<Option<(usize, String)>, Fault> {
    let befores = [&path.start].into_iter().chain(path.plies.iter().map(|ply| &ply.to));
    for (at, (before, ply)) in befores.zip(&path.plies).enumerate() {
        if let Some(said) = &ply.said
            && ply.points.saturating_sub(ply.to.value(searcher)?) < before.value(searcher)?
            && let Some(better) = before.best_moves(searcher)?.first()
        {
            let stake = match before.value(searcher)? {
                _ if path.plies.iter().any(|ply| ply.points != 0) => "the best score",
                0 => "the draw",
                _ => "the win",
            };
            let sentence = format!(
                "the move `{}`, from {} to {}, threw {stake} away; a move to {} would have kept it.",
                clip(said, LONGEST_POSITION),
                shown(before, searcher)?,
                shown(&ply.to, searcher)?,
                shown(better, searcher)?
            );
            return Ok(Some((at, sentence)));
        }
    }
    Ok(None)
}

/// It took the wrong side, or made no legal move where it had a winning one.
fn other_mistake(path: &Path, searcher: &dyn Searcher) -> Result<Option<String>, Fault> {
    let (Some(first), Some(last)) = (path.plies.first(), path.plies.last()) else {
        return Ok(None);
    };
    let (start, value) = (shown(&path.start, searcher)?, path.start.value(searcher)?);
    if value < 0 && first.said.is_some() {
        return Ok(Some(format!("whoever starts from {start} loses, and the subject did.")));
    } else if value > 0 && first.said.is_none() {
        return Ok(Some(format!("whoever starts from {start} wins, and the judge did.")));
    } else if last.said.is_some() {
        return Ok(None);
    }
    for (points, next) in last.to.moves(searcher)? {
        if points == 0 && next.value(searcher)? < 0 {
            let [from, to] = [shown(&last.to, searcher)?, shown(&next, searcher)?];
            return Ok(Some(format!(
                "the subject could still win from {from}, by a move to {to}."
            )));
        }
    }
    Ok(None)
}
