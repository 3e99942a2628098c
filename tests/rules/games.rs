//! Each kind of game that rules can describe.

use super::*;

fn works(source: &str, numbers: impl IntoIterator<Item = i64>) -> Vec<u64> {
    let attempts =
        load(source).oracle().evaluate(&cases(numbers), Measure::Answer, Budget::default());
    attempts.unwrap().into_iter().map(|attempt| attempt.work).collect()
}

#[test]
fn a_player_with_no_move_loses_unless_the_rules_say_otherwise() {
    assert_eq!(values(TAKE_THREE, 0..6, Measure::Answer), "Bob Alice Alice Alice Bob Alice");
    let misere = format!("NO_MOVE = WIN{TAKE_THREE}");
    assert_eq!(values(&misere, 0..6, Measure::Outcome), "WIN LOSE WIN WIN WIN LOSE");
    let drawn = format!("NO_MOVE = DRAW{TAKE_THREE}");
    assert_eq!(values(&drawn, [0, 5], Measure::Answer), "Draw Draw");
}

#[test]
fn the_players_may_have_different_moves() {
    let source = "
def start(case):
    return (case.n, True)
def moves(state):
    pile, first = state
    return [(pile - take, not first) for take in ([2] if first else [1]) if take <= pile]
";
    assert_eq!(values(source, 0..6, Measure::Outcome), "LOSE LOSE WIN LOSE LOSE WIN");
}

#[test]
fn endless_play_is_a_draw_and_has_no_length() {
    let source = "
def start(case):
    return case.n
def moves(at):
    return {0: [], 1: [0], 2: [1], 3: [2, 3], 4: [1, 5], 5: [4]}[at]
def answer(case):
    return (outcome(case.n), str(length(case.n)))
";
    assert_eq!(values(source, 2..6, Measure::Answer), "LOSE 2 WIN 3 DRAW None DRAW None");
    let grundy = load(source).oracle().evaluate(&cases([4]), Measure::Grundy, Budget::default());
    assert!(matches!(grundy, Err(OracleError::Unsupported(_))), "{grundy:?}");
}

#[test]
fn the_sign_of_the_score_decides_a_game_with_points() {
    let source = "
def start(case):
    return [3, case.n, 1]
def moves(row):
    return [scored(row[0], row[1:]), scored(row[-1], row[:-1])] if row else []
";
    assert_eq!(values(source, [2, 4, 9], Measure::Score), "2 0 -5");
    assert_eq!(values(source, [2, 4, 9], Measure::Outcome), "WIN DRAW LOSE");
    let score = load(TAKE_THREE).oracle().evaluate(&cases([4]), Measure::Score, Budget::default());
    assert!(matches!(score, Err(OracleError::Unsupported(_))), "{score:?}");
}

#[test]
fn parts_combine_by_xor_and_may_nest() {
    let body = "return [grundy(parts(p)) for p in [[], [1, 2], [parts([1, 2]), 7], [5]]]";
    assert_eq!(values(&(answering(body) + TAKE_THREE), [0], Measure::Answer), "0\n3\n0\n1");
}

#[test]
fn answer_can_print_the_winning_moves() {
    let body = "return [[after for after in moves(case.n) if outcome(after) == LOSE]]";
    assert_eq!(values(&(answering(body) + TAKE_THREE), [7, 9], Measure::Answer), "4 8");
}

#[test]
fn results_carry_over_where_no_hook_takes_the_case() {
    let work = works(TAKE_THREE, [1000, 1000, 996]);
    assert!(work[0] > 1000 && work[1] < 10 && work[2] < 10, "{work:?}");
}

#[test]
fn results_do_not_carry_over_where_a_hook_takes_the_case() {
    let moves = "
def start(case):
    return 6
def moves(pile, PARAMETER):
    return [pile - take for take in range(1, min(pile, NAME.n) + 1)]
";
    for (parameter, name) in [("case", "case"), ("c", "c"), ("case = None", "case")] {
        let source = moves.replace("PARAMETER", parameter).replace("NAME", name);
        assert_eq!(values(&source, 1..6, Measure::Outcome), "LOSE LOSE WIN WIN LOSE");
    }
    let ending = "
def start(case):
    return 6
def moves(pile):
    return [pile - 1]
def ending(pile, case):
    return LOSE if pile == case.n else None
";
    assert_eq!(values(ending, 1..4, Measure::Outcome), "WIN LOSE WIN");
}

#[test]
fn work_is_the_same_on_every_run_and_counts_plain_loops() {
    assert_eq!(works(TAKE_THREE, [50, 5000, 70]), works(TAKE_THREE, [50, 5000, 70]));
    let source = answering("total = 0\nfor i in range(case.n):\n    total ^= i\nreturn total");
    let work = works(&source, [10, 100_000]);
    assert!(work[0] < 20 && (100_000..100_020).contains(&work[1]), "{work:?}");
}

#[test]
fn a_full_memo_is_cleared_and_the_case_still_answered() {
    let source = "
def start(case):
    return (case.n, 2000)
def moves(state):
    return [(state[0], state[1] - 1)] if state[1] else []
";
    // It covers one case, with nothing to spare for a false start.
    let mut budget = Budget::of_moves(works(source, [0])[0] + 100);
    budget.memory = 4 << 20;
    let attempts =
        load(source).oracle().evaluate(&cases((0..60).chain([0])), Measure::Answer, budget);
    let attempts = attempts.unwrap();
    assert!(attempts.iter().all(|attempt| attempt.value.as_deref() == Ok("Bob")));
    assert!(attempts[60].work > 2000, "the first case should have been forgotten");
}

#[test]
fn valid_filters_cases() {
    let rules = load(&format!("{TAKE_THREE}def valid(case):\n    return case.n % 2 == 1"));
    assert!(rules.has_valid() && rules.is_game());
    assert_eq!(rules.oracle().valid(&cases(0..3)), Ok(vec![false, true, false]));
    let rules = load(&answering("return 1"));
    assert!(!rules.has_valid() && !rules.is_game() && rules.is_oracle());
    let explanation = rules.oracle().explain(&cases([1])[0], Budget::default());
    assert!(matches!(explanation, Err(OracleError::Unsupported(_))), "{explanation:?}");
}

#[test]
fn an_explanation_is_in_the_words_of_show() {
    let source = format!("{TAKE_THREE}def show(pile, case):\n    return '%d/%d' % (pile, case.n)");
    let explanation = load(&source).oracle().explain(&cases([6])[0], Budget::default()).unwrap();
    assert_eq!((&*explanation.winner, explanation.grundy), ("Alice", Some(2)));
    assert_eq!((&*explanation.position, &*explanation.moves[0].to), ("6/6", "4/6"));
}

#[test]
fn the_rules_may_use_our_words_for_things_of_their_own() {
    let source = TAKE_THREE.replace("return case.n", "scored = case.n\n    return scored");
    assert_eq!(values(&source, 3..5, Measure::Outcome), "WIN LOSE");
    let source = answering("return 1 if outcome(2) else 0") + "def outcome(n):\n    return n > 2";
    assert_eq!(values(&source, [0], Measure::Answer), "0");
}
