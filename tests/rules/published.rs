//! Values from the OEIS and from OpenSpiel, through the examples' own rules where there are some.

use counterplay::internal::problem::format_of;

use super::*;

fn example(name: &str) -> Rules {
    let read = |file| {
        fs::read_to_string(format!("{}/examples/{name}/{file}", env!("CARGO_MANIFEST_DIR")))
            .unwrap()
    };
    load_for(&read("rules.star"), &format_of(&read("problem.toml")).unwrap()).unwrap()
}

fn assert_period_starts(values: &[String], period: usize, start: usize) {
    let last_exception = (0..values.len() - period).rfind(|&n| values[n] != values[n + period]);
    assert_eq!(last_exception, Some(start - 1));
}

#[test]
fn kayles_has_the_grundy_values_of_a002186() {
    let row = |n| Case { values: vec![Value::Int(1), Value::List(vec![n])] };
    let rows: Vec<_> = (0..200).map(row).collect();
    let grundy = values_of(&example("kayles"), &rows, Measure::Grundy);
    let published = "0 1 2 3 1 4 3 2 1 4 2 6 4 1 2 7 1 4 3 2 1 4 6 7 4 1 2 8 5 4 7 2 1 8 6 7";
    assert_eq!(grundy[..36].join(" "), published);
    assert_period_starts(&grundy, 12, 71);
}

#[test]
fn dawsons_kayles_has_the_grundy_values_of_a002187() {
    let rules = load(
        "
def start(case):
    return case.n
def moves(row):
    return [parts([left, row - 2 - left]) for left in range(row - 1)]
",
    );
    let grundy = values_of(&rules, &cases(0..200), Measure::Grundy);
    let published = "0 0 1 1 2 0 3 1 1 0 3 3 2 2 4 0 5 2 2 3 3 0 1 1 3 0 2 1 1 0 4 5 2 7 4 0";
    assert_eq!(grundy[..36].join(" "), published);
    assert_period_starts(&grundy, 34, 53);
}

#[test]
fn subtract_a_square_is_lost_at_a030193() {
    let rules = load(
        "
def start(case):
    return case.n
def moves(pile):
    return [pile - k * k for k in range(1, isqrt(pile) + 1)]
",
    );
    let outcomes = values_of(&rules, &cases(0..125), Measure::Outcome);
    let lost: Vec<_> = (0..125).filter(|&n| outcomes[n] == "LOSE").collect();
    let published = [
        0, 2, 5, 7, 10, 12, 15, 17, 20, 22, 34, 39, 44, 52, 57, 62, 65, 67, 72, 85, 95, 109, 119,
        124,
    ];
    assert_eq!(lost, published);
}

#[test]
fn wythoff_is_lost_at_a072061() {
    let pairs: Vec<_> = (0..=28).flat_map(|a| (a..=28).map(move |b| (a, b))).collect();
    let piles: Vec<_> =
        pairs.iter().map(|&(a, b)| Case { values: vec![Value::Int(a), Value::Int(b)] }).collect();
    let winners = values_of(&example("wythoff"), &piles, Measure::Answer);
    let lost = pairs.iter().zip(winners).filter(|(_, winner)| winner == "Bob");
    let lost: Vec<_> = lost.map(|((a, b), _)| format!("{a},{b}")).collect();
    assert_eq!(lost.join(" "), "0,0 1,2 3,5 4,7 6,10 8,13 9,15 11,18 12,20 14,23 16,26 17,28");
}

#[test]
fn chomp_on_three_rows_has_the_grundy_values_of_a069001() {
    let bars: Vec<_> = (1..=12).map(|n| Case { values: vec![Value::Int(n); 3] }).collect();
    let grundy = values_of(&example("chomp"), &bars, Measure::Grundy);
    assert_eq!(grundy.join(" "), "2 4 5 9 11 12 13 16 19 21 24 26");
}

#[test]
fn tic_tac_toe_is_a_draw_with_5478_positions() {
    let source = r#"
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
NO_MOVE = DRAW
def start(case):
    return "." * 9
def ending(board):
    if any([board[a] != "." and board[a] == board[b] and board[b] == board[c] for a, b, c in LINES]):
        return LOSE
def moves(board):
    mark = "X" if board.count(".") % 2 else "O"
    return [board[:i] + mark + board[i + 1:] for i in range(9) if board[i] == "."]
def visit(board, seen):
    if board not in seen:
        seen.add(board)
        for after in [] if ending(board) else moves(board):
            visit(after, seen)
    return seen
def answer(case):
    return (outcome(start(case)), len(visit(start(case), set())))
"#;
    assert_eq!(values(source, [0], Measure::Answer), "DRAW 5478");
}
