//! An explanation on a terminal.

use std::fmt::{self, Write};

use anstyle::Style;
use serde_json::{Value, json};

use super::out::LABEL;
use crate::game::Outcome;
use crate::problem::{Board, Ending, Explanation, FirstMove, Square};
use crate::task::Explained;
use crate::text::escape;
use crate::text::units::{counted, grouped};

/// A position that is longer does not push the results of the other moves to the right.
const ALIGNED: usize = 48;

/// Text whose later lines start under its first, at this column.
fn hanging(text: &str, column: usize) -> String {
    escape(text.trim_end_matches('\n')).replace('\n', &format!("\n{:column$}", ""))
}

/// The first test's fields. Where there are several tests, `tests` has those of each.
pub fn to_json(explained: &Explained) -> Value {
    let one = |(number, shown): &(usize, Explanation)| {
        let mut object = json!(shown);
        (object["test"], object["summary"]) = (json!(number), json!(shown.summary()));
        object
    };
    let mut object = one(&explained.shown[0]);
    object["status"] = super::status(false, false).into();
    if explained.shown.len() > 1 {
        object["tests"] = explained.shown.iter().map(one).collect();
        object["more_tests"] = (explained.tests - explained.shown.len()).into();
    }
    object
}

pub fn describe(Explained { shown, tests }: &Explained) -> String {
    let mut out = String::new();
    for (number, explanation) in shown {
        out.extend((*tests > 1).then(|| format!("Test {number}: ")));
        // Writing to a string cannot fail.
        let _ = write_all(explanation, &mut out);
        out.push('\n');
    }
    if (2..*tests).contains(&shown.len()) {
        let rest = counted((tests - shown.len()) as u64, "more test");
        out += &format!("… and {rest}; --test N explains any one.");
    }
    out.trim_end().to_owned()
}

fn write_all(shown: &Explanation, out: &mut String) -> fmt::Result {
    write!(out, "{LABEL}{}{LABEL:#}", escape(shown.headline()))?;
    match shown.length.filter(|&length| length > 0) {
        Some(length) => writeln!(out, " in {}.", counted(length, "move"))?,
        None => writeln!(out, ".")?,
    }
    shown.notes.iter().try_for_each(|note| writeln!(out, "{}", escape(note)))?;
    shown.board.iter().try_for_each(|board| grid(board, out))?;
    first_moves(shown, out)?;
    game(shown, out)
}

fn grid(board: &Board, out: &mut String) -> fmt::Result {
    let (rows, columns) = (board.rows.len(), board.rows[0].len());
    write!(out, "\nThe Grundy value of each plate, with the beans in brackets")?;
    if (rows, columns) != (board.height, board.width) {
        write!(out, " (the top left {rows}×{columns} of {}×{})", board.height, board.width)?;
    }
    let labels: String = (1..=columns).map(|column| format!("{column:>2} ")).collect();
    writeln!(out, ":\n     {}", labels.trim_end())?;
    for (row, squares) in (1..).zip(&board.rows) {
        let square = |square: &Option<Square>| match square {
            None => " # ".into(),
            Some(Square { grundy, bean: true }) => format!("{LABEL}[{grundy}]{LABEL:#}"),
            Some(Square { grundy, bean: false }) => format!(" {grundy} "),
        };
        writeln!(out, "{row:>4} {}", squares.iter().map(square).collect::<String>().trim_end())?;
    }

    let counts = (0_u8..).zip(board.beans).filter(|&(_, count)| count > 0);
    let xor = counts.clone().fold(0, |xor, (value, count)| xor ^ (value * (count % 2) as u8));
    let seen = board.rows.iter().flatten().flatten().filter(|square| square.bean);
    let mut terms: Vec<_> = seen.map(|square| square.grundy.to_string()).collect();
    if terms.len() > 16 || terms.len() as u64 != board.beans.iter().sum::<u64>() {
        let times = |(value, count)| format!("{value} ({})", counted(count, "bean"));
        terms = counts.map(times).collect();
    }
    match terms.is_empty() {
        true => writeln!(out, "There are no beans."),
        false => writeln!(out, "The beans' xor: {} = {xor}", terms.join(" ^ ")),
    }
}

fn with_points(to: &str, points: Option<i64>) -> String {
    points.map_or_else(|| to.to_owned(), |points| format!("{to} ({points:+})"))
}

fn result(shown: &Explanation, first: &FirstMove) -> String {
    let mut text = first.outcome.map_or("over budget".into(), |outcome| shown.result(outcome));
    text.extend(first.grundy.map(|grundy| format!(" (Grundy value {grundy})")));
    text.extend(first.score.map(|score| format!(" (score {score})")));
    if first.outcome == Some(Outcome::Lose) {
        let reply = first.reply.as_ref().map(|reply| format!(" by playing {reply}"));
        text += reply.as_deref().unwrap_or(", as the game ends there");
    }
    text
}

fn first_moves(shown: &Explanation, out: &mut String) -> fmt::Result {
    if shown.moves.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n{}'s first moves:", escape(shown.player(1)))?;
    let moves: Vec<_> =
        shown.moves.iter().map(|m| hanging(&with_points(&m.to, m.points), 2)).collect();
    let width =
        |text: &str| text.rsplit('\n').next().unwrap_or_default().trim_start().chars().count();
    let widest = moves.iter().map(|to| width(to)).filter(|&width| width <= ALIGNED).max();
    for (first, to) in shown.moves.iter().zip(&moves) {
        let pad = widest.unwrap_or(0).saturating_sub(width(to));
        let style = if first.outcome == Some(Outcome::Win) { LABEL } else { Style::new() };
        let result = escape(result(shown, first).trim_end_matches('\n').replace('\n', " / "));
        writeln!(out, "  {style}{to}{:pad$}  {result}{style:#}", "")?;
    }
    match shown.more_moves {
        0 => Ok(()),
        more => writeln!(out, "  … and {} more", grouped(more)),
    }
}

fn game(shown: &Explanation, out: &mut String) -> fmt::Result {
    let turns = shown.game.last().map_or(0, |turn| turn.number);
    let players = shown.players.each_ref().map(escape);
    let names = players.iter().map(|name| name.chars().count()).max().unwrap_or(0).max(5);
    let digits = turns.to_string().len();
    let line = |out: &mut String, number: u64, name: &str, text: &str| {
        writeln!(out, "  {number:>digits$}  {name:names$}  {}", hanging(text, digits + names + 6))
    };
    writeln!(out, "\nOne perfect game:")?;
    line(out, 0, "start", &shown.position)?;
    let mut last = 0;
    for turn in &shown.game {
        if turn.number > last + 1 {
            writeln!(out, "  … {} left out", counted(turn.number - last - 1, "move"))?;
        }
        let name = escape(shown.player(turn.number));
        line(out, turn.number, &name, &with_points(&turn.to, turn.points))?;
        last = turn.number;
    }
    let (mover, result) = (shown.player(turns + 1), shown.result(shown.outcome));
    let ending = match (shown.ending, shown.score) {
        (Ending::Cut, _) => "The rest of the game is too long to play out.".into(),
        (Ending::Repeats(turn), _) => format!(
            "This is position {turn} again, and neither player can do better than the cycle: a draw."
        ),
        (_, Some(score)) => format!("The game ends with a score of {score}: {result}."),
        (Ending::Over, _) => format!("The game is over: {result}."),
        (Ending::NoMove, _) => format!("{mover} has no move: {result}."),
    };
    writeln!(out, "  {}", escape(ending))
}
