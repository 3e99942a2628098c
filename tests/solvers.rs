//! The built-ins: each reference against the one before, and each solver against its reference.

use counterplay::internal::format::{Case, Value};
use counterplay::internal::problem::Measure;
use counterplay::internal::problem::builtin::balls::{BALLS, Bag, Taking};
use counterplay::internal::problem::builtin::beans::reference::{self, Tier};
use counterplay::internal::problem::builtin::beans::rules::{WholeGame, beans};
use counterplay::internal::problem::builtin::beans::{self, BEANS, fast, plain, walk};
use counterplay::internal::problem::builtin::board::{BOARD, BOARD_NORMAL};
use counterplay::internal::problem::builtin::{self, Builtin, Solver};
use counterplay::{Budget, Search};
use proptest::prelude::*;

mod games;

use games::{grid, seeded};

fn rows(text: &str) -> Vec<String> {
    text.split(" / ").map(String::from).collect()
}

fn strs(rows: &[String]) -> Vec<&str> {
    rows.iter().map(String::as_str).collect()
}

fn solver(problem: &Builtin, name: &str) -> &'static Solver {
    problem.solvers.iter().find(|solver| solver.name == name).unwrap()
}

fn ask(problem: &Builtin, case: &Case, measure: Measure, budget: Budget) -> Result<String, String> {
    let attempts = (problem.reference)().evaluate(std::slice::from_ref(case), measure, budget);
    attempts.unwrap().remove(0).value
}

fn answer(problem: &Builtin, case: &Case) -> String {
    ask(problem, case, Measure::Answer, Budget::default()).unwrap()
}

/// Every grid of at most this many cells, the fewest first.
fn all_grids(most: usize, kinds: &[char]) -> impl Iterator<Item = Vec<String>> {
    let sizes = (1..=most).flat_map(|cells| (1..=cells).map(move |width| (cells, width)));
    sizes.filter(|(cells, width)| cells % width == 0).flat_map(move |(cells, width)| {
        (0..kinds.len().pow(cells as u32)).map(move |code| {
            let cell = |at: usize| kinds[code / kinds.len().pow(at as u32) % kinds.len()];
            (0..cells).step_by(width).map(|at| (at..at + width).map(cell).collect()).collect()
        })
    })
}

fn xor(rows: &[impl AsRef<str>], values: &[u8]) -> u8 {
    let cells = rows.iter().flat_map(|row| row.as_ref().chars()).zip(values);
    cells.filter(|(cell, _)| *cell == 'B').fold(0, |xor, (_, value)| xor ^ value)
}

fn when(alice: bool) -> &'static str {
    if alice { "Alice" } else { "Bob" }
}

fn text(rows: &[impl AsRef<str>], newline: &str) -> String {
    let rows: Vec<&str> = rows.iter().map(AsRef::as_ref).collect();
    format!("{} {}{newline}{}{newline}", rows.len(), rows[0].len(), rows.join(newline))
}

#[test]
fn the_samples_get_their_answers_from_the_references_and_the_right_solvers() {
    let large = "#.#..#.#..###..### / ##...#.#..#.#..#.. / #....#.#..###..#.. \
                 / ##...#.#..#....#.. / #.#..###..#....###";
    let samples = [
        (&BEANS, beans::case(rows("B.# / #..")), "Alice"),
        (&BEANS, beans::case(rows("B")), "Bob"),
        (&BEANS, beans::case(rows("B#.")), "Alice"),
        (&BEANS, beans::case(rows(large)), "Bob"),
        (&BALLS, Bag { n: 2, a: 1, b: 1 }.case(), "Bob"),
        (&BALLS, Bag { n: 3, a: 1, b: 2 }.case(), "Bob"),
        (&BOARD, Case { values: vec![Value::Int(3)] }, "Bob"),
        (&BOARD, Case { values: vec![Value::Int(6)] }, "Alice"),
    ];
    for (problem, case, expected) in samples {
        assert_eq!(answer(problem, &case), expected);
        for solver in problem.solvers.iter().filter(|solver| !solver.known_wrong) {
            assert_eq!((solver.winner)(&case), expected);
        }
    }
}

#[test]
fn the_whole_game_of_beans_has_the_xor_of_its_beans_as_its_value() {
    let grids = all_grids(8, &['.', '#', 'B']).filter(|rows| match rows.concat().len() {
        ..=4 => true,
        5 | 6 => beans(&strs(rows)).len() <= 3,
        _ => beans(&strs(rows)).len() <= 2,
    });
    for rows in grids {
        let expected = xor(&rows, &reference::values_of_one_bean(&strs(&rows)).unwrap());
        let whole = Search::new(WholeGame(&strs(&rows))).grundy(&beans(&strs(&rows)));
        assert_eq!(whole, Ok(expected.into()), "{rows:?}");
    }
}

#[test]
fn every_way_to_value_a_cell_agrees_on_every_grid_of_twelve_cells() {
    let mut first_three = None;
    for rows in all_grids(12, &['.', '#']) {
        let grid = &strs(&rows);
        let literal = reference::values_of_one_bean(grid).unwrap();
        let walks = walk::walk(grid, u64::MAX).unwrap();
        assert_eq!((&walks.values, walks.work), (&literal, walk::cost(grid)), "{rows:?}");
        assert_eq!(plain::values(grid, plain::row), literal, "{rows:?}");
        assert_eq!(fast::values(grid), literal, "{rows:?}");
        first_three = first_three.or(literal.contains(&3).then_some(literal.len()));
    }
    assert_eq!(first_three, Some(9));
}

#[test]
fn the_beans_reference_takes_the_most_literal_tier_that_is_cheap() {
    assert_eq!(reference::tier(&["B.B", "#.B"]), Tier::OneBean);
    assert_eq!(reference::tier(&["B.#", "#.B"]), Tier::WholeGame);
    assert_eq!(reference::tier(&["B....."; 6]), Tier::Walk);
    let open = |height, width| beans::case(vec!["B".repeat(width); height]);
    assert!((BEANS.affordable)(&open(3, 130)) && (BEANS.affordable)(&open(1000, 8)));
    assert!(!(BEANS.affordable)(&open(100, 100)));
    let refused = ask(&BEANS, &open(100, 100), Measure::Answer, Budget::of_moves(1000));
    assert_eq!(refused, Err("over budget: more than 1000 moves".into()));
}

#[test]
fn a_ring_over_one_stretch_of_zeros_is_right_wherever_the_stretch_lies() {
    for width in [63, 64, 65, 66, 129] {
        for (gap, shift) in [1, 3, 4].into_iter().flat_map(|gap| (0..width).map(move |s| (gap, s)))
        {
            let mut middle = format!("{}{}", ".".repeat(gap), "#".repeat(width - gap)).into_bytes();
            middle.rotate_left(shift);
            let rows = vec![".".repeat(width), String::from_utf8(middle).unwrap()];
            assert_eq!(
                fast::values(&strs(&rows)),
                plain::values(&strs(&rows), plain::row),
                "{rows:?}"
            );
        }
    }
}

#[test]
fn a_small_grid_amid_walls_is_right_across_the_wrap_and_every_word_boundary() {
    for small in all_grids(8, &['.', '#']).filter(|rows| rows.len() <= 4) {
        // Words are counted from the left for one way round, and from the right for the other.
        for (width, seam) in [(65, 65), (130, 130), (130, 64), (130, 66)] {
            for before in 1..small[0].len() {
                let place = |row: &String| {
                    let mut cells = format!("{row:#<width$}").into_bytes();
                    cells.rotate_right(seam - before);
                    String::from_utf8(cells).unwrap()
                };
                let rows: Vec<_> = small.iter().map(place).collect();
                assert_eq!(
                    fast::values(&strs(&rows)),
                    plain::values(&strs(&rows), plain::row),
                    "{rows:?}"
                );
            }
        }
    }
}

#[test]
fn the_tuned_solver_agrees_with_the_plain_one_on_every_shape() {
    let mut state = 1_u64;
    let mut random = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        state >> 32
    };
    for shape in BEANS.shapes {
        let case = (shape.build)(&mut random);
        let rows = &case.values[2].texts();
        let values = plain::values(rows, plain::row);
        assert!(fast::values(rows) == values, "{}", shape.name);
        assert_eq!(fast::solve_clean(text(rows, "\n").as_bytes()), Some(xor(rows, &values)));
    }
}

#[test]
fn the_direct_reader_leaves_every_unusual_input_to_the_parser() {
    assert_eq!(fast::solve_clean(b"1 2\nB."), Some(1));
    let wide = format!("1 1001\n{}\n", ".".repeat(1001));
    let tall = format!("1001 1\n{}", ".\n".repeat(1001));
    let unusual = [
        "",
        "1",
        "1 ",
        "1 1",
        "1 1\n",
        "0 1\n",
        "1 0\n\n",
        "01 1\nB\n",
        "+1 1\nB\n",
        "1  1\nB\n",
        "1 1 B\n",
        "1 1\nb\n",
        "1 1\nB\n\n",
        "1 1\nB\nB\n",
        "2 2\nB\n...\n",
        "2 1\r\nB\n\n.\r\n",
        "2 1\r\nB\r..\r\n",
        "10000 1\nB\n",
        &wide,
        &tall,
    ];
    for input in unusual {
        assert_eq!(fast::solve_clean(input.as_bytes()), None, "{input:?}");
    }
}

#[test]
fn no_byte_outside_ascii_is_taken_for_a_cell() {
    // The bytes of "£" and "®" differ from cells in their top bit alone.
    for row in ["é", "£", "®", "🎲"] {
        assert_eq!(fast::value_portably(&[row]), None, "{row}");
        assert_eq!(fast::solve_clean(text(&rows(row), "\n").as_bytes()), None, "{row}");
    }
}

#[test]
fn each_slip_in_beans_first_shows_on_a_grid_of_a_known_size() {
    let first_wrong = |name| {
        let (wrong, right) = (solver(&BEANS, name).winner, solver(&BEANS, "fast").winner);
        let mut cases = all_grids(9, &['.', '#', 'B']).map(beans::case);
        let case = cases.find(|case| wrong(case) != right(case)).unwrap();
        assert_eq!(answer(&BEANS, &case), right(&case));
        case.values[2].texts().concat().len()
    };
    let slips = ["no-wrap", "open-ring", "endless-ring", "no-three", "count-wins"];
    assert_eq!(slips.map(first_wrong), [3, 3, 1, 9, 4]);
}

#[test]
fn only_grundy_values_show_the_solvers_whose_winners_are_right() {
    let bag = Bag { n: 2, a: 1, b: 2 }.case();
    for (problem, name, case) in
        [(&BEANS, "swapped-values", beans::case(rows("B...#"))), (&BALLS, "zero-or-one", bag)]
    {
        let solver = solver(problem, name);
        assert_eq!((solver.winner)(&case), answer(problem, &case));
        assert_ne!(solver.grundy.unwrap()(&case), problem.grundy.unwrap()(&case));
    }
}

#[test]
fn each_kind_of_relation_catches_a_solver_that_breaks_it() {
    let broken = |winner, grundy, grid| {
        let solver = Solver { name: "", about: "", known_wrong: true, winner, grundy };
        BEANS.relations.unwrap()(&beans::case(rows(grid)), &solver).unwrap_err()
    };
    assert!(broken(solver(&BEANS, "no-wrap").winner, None, "B#.").contains("rotating"));
    let leans = |case: &Case| when(case.values[2].texts()[0].repeat(2).contains("B."));
    assert!(broken(leans, None, "B.#").contains("mirroring"));
    assert!(broken(|case| when(case.values[0].int() == 1), None, "B").contains("on top"));
    let pairs = |case: &Case| when(case.values[2].texts().concat().contains("BB"));
    assert!(broken(pairs, None, "BB").contains("add up"));
    assert!(broken(|_| "Bob", Some(|_| vec![0, 1]), "..").contains("Grundy"));
    assert!(broken(|_| "Bob", Some(|_| vec![1]), "B").contains("add up"));

    let relations = BALLS.relations.unwrap();
    let published = Bag { n: 2_000_000_000, a: 1_500_000_000, b: 2_000_000_000 }.case();
    assert_eq!((solver(&BALLS, "sum32").winner)(&published), "Bob");
    assert!(relations(&published, solver(&BALLS, "sum32")).is_err());
    let bob = Solver { winner: |_| "Bob", ..*solver(&BALLS, "sum32") };
    assert!(relations(&published, &bob).unwrap_err().contains("before and after"));
}

#[test]
fn each_relation_of_balls_is_named_and_stays_within_the_constraints() {
    const MOST: u64 = 10_u64.pow(18);
    let check = |winner, [n, a, b]: [u64; 3]| {
        let solver = Solver { winner, ..*solver(&BALLS, "sum32") };
        BALLS.relations.unwrap()(&Bag { n, a, b }.case(), &solver)
    };
    let broken = |winner, bag| check(winner, bag).unwrap_err();
    let can_move = |case: &Case| when(Bag::of(case).choices() > 0);
    assert!(broken(|case| when(Bag::of(case).a == 1), [5, 1, 2]).starts_with("tripling"));
    assert!(broken(can_move, [0, 1, 2]).starts_with("adding"));
    assert!(broken(can_move, [3, 1, 2]).starts_with("reducing"));
    let has_range = |case: &Case| when(Bag::of(case).a < Bag::of(case).b);
    assert!(broken(has_range, [1, 1, 3]).starts_with("lowering"));

    let in_bounds = |case: &Case| when(Bag::of(case).n.max(Bag::of(case).b) <= MOST);
    assert_eq!([[MOST, 1, 1], [1, 1, MOST]].map(|bag| check(in_bounds, bag)), [Ok(()), Ok(())]);
    for shape in BALLS.shapes {
        assert_eq!(in_bounds(&(shape.build)(&mut || 0)), "Alice", "{}", shape.name);
    }
}

#[test]
fn each_built_in_has_its_own_title_and_the_limits_of_its_statement() {
    let limits =
        [("beans", 2, 512), ("balls", 1, 256), ("board", 2, 512), ("board-normal", 2, 512)];
    for (name, seconds, megabytes) in limits {
        let problem = builtin::find(name).unwrap();
        assert_eq!(
            (problem.time_limit.as_secs(), problem.memory_limit),
            (seconds, megabytes << 20)
        );
        assert_eq!(builtin::ALL.iter().filter(|other| other.title == problem.title).count(), 1);
    }
}

#[test]
fn the_formula_for_balls_gives_every_small_grundy_value() {
    for (a, b) in (1..=9).flat_map(|b| (1..=b).map(move |a| (a, b))) {
        for bag in (0..60).map(|n| Bag { n, a, b }) {
            let mut search = Search::new(Taking);
            let fast = solver(&BALLS, "fast").grundy.unwrap()(&bag.case());
            assert_eq!(fast, [search.grundy(&bag).unwrap()], "{bag:?}");
            assert!(search.work() <= bag.cost(), "{bag:?}");
        }
    }
}

#[test]
fn a_bag_with_too_many_moves_is_over_budget() {
    let case = Bag { n: 10_u64.pow(18), a: 1, b: 10_u64.pow(17) }.case();
    assert!(!(BALLS.affordable)(&case));
    let refused = ask(&BALLS, &case, Measure::Answer, Budget::of_moves(10_000));
    assert!(refused.unwrap_err().starts_with("over budget"));
}

#[test]
fn the_search_settles_every_board_and_refutes_parity() {
    let cases: Vec<_> = (2..=100).map(|n| Case { values: vec![Value::Int(n)] }).collect();
    for (problem, wrong) in [(&BOARD, 50), (&BOARD_NORMAL, 49)] {
        let attempts = (problem.reference)().evaluate(&cases, Measure::Answer, Budget::default());
        let attempts = attempts.unwrap();
        let differences = |name| {
            let answers = cases.iter().map(solver(problem, name).winner);
            answers.zip(&attempts).filter(|(a, b)| b.value.as_deref() != Ok(*a)).count()
        };
        assert_eq!((differences("fast"), differences("parity")), (0, wrong));
        assert!(attempts.iter().all(|attempt| attempt.work < 20_000));
    }
}

/// Widths on both sides of every word boundary.
fn boundary_widths() -> impl Strategy<Value = usize> {
    (0..=16_usize, 0..5_usize).prop_map(|(words, by)| (64 * words + by).clamp(3, 1002) - 2)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_plain_solver_agrees_with_the_walk(rows in grid(1..7_usize, 1..70_usize)) {
        prop_assert_eq!(plain::values(&strs(&rows), plain::row), reference::values(&strs(&rows)));
        let case = beans::case(rows);
        let grundy = ask(&BEANS, &case, Measure::Grundy, Budget::default()).unwrap();
        prop_assert_eq!(grundy, fast::value(&case.values[2].texts()).to_string());
        prop_assert_eq!(answer(&BEANS, &case), (solver(&BEANS, "plain").winner)(&case));
    }

    #[test]
    fn the_tuned_solver_agrees_around_every_word_boundary(
        rows in grid(1..9_usize, boundary_widths())
    ) {
        let values = plain::values(&strs(&rows), plain::row);
        let expected = Some(xor(&rows, &values));
        prop_assert_eq!(fast::values(&strs(&rows)), values);
        prop_assert_eq!(fast::value_portably(&strs(&rows)), expected);
        prop_assert_eq!(fast::solve_clean(text(&rows, "\n").as_bytes()), expected);
        prop_assert_eq!(fast::solve_clean(text(&rows, "\r\n").as_bytes()), expected);
        prop_assert_eq!(BEANS.relations.unwrap()(&beans::case(rows), solver(&BEANS, "fast")), Ok(()));
    }

    #[test]
    fn one_bad_byte_anywhere_in_the_grid_is_noticed(
        rows in grid(1..4_usize, boundary_widths()), at: prop::sample::Index, byte: u8
    ) {
        let mut input = text(&rows, "\n").into_bytes();
        let header = input.iter().position(|&byte| byte == b'\n').unwrap();
        let at = header + at.index(input.len() - header);
        let harmless = if input[at] == b'\n' { byte == b'\n' } else { b".#B".contains(&byte) };
        input[at] = byte;
        prop_assert_eq!(fast::solve_clean(&input).is_some(), harmless);

        let mut rows = rows;
        let column = at % rows[0].len();
        rows[0].replace_range(column..=column, &char::from(byte & 127).to_string());
        prop_assert_eq!(fast::value_portably(&strs(&rows)).is_some(), b".#B".contains(&(byte & 127)));
    }

    #[test]
    fn short_games_of_huge_bags_are_searched(
        a in 1..10_u64.pow(17), spread in 0..9_u64, turns in 0..9_u64, left in 0..40_u64
    ) {
        let case = Bag { n: a * turns + left % a, a, b: a + spread }.case();
        let fast = solver(&BALLS, "fast");
        prop_assert!((BALLS.affordable)(&case));
        prop_assert_eq!(fast.grundy.unwrap()(&case), BALLS.grundy.unwrap()(&case));
        prop_assert_eq!((fast.winner)(&case), answer(&BALLS, &case));
    }

    #[test]
    fn the_formula_for_balls_keeps_its_relations(
        sizes in prop::array::uniform3((1..=10_u64.pow(18), 0..60_u32))
    ) {
        let [n, a, b] = sizes.map(|(size, shift)| size.div_ceil(1 << shift));
        let case = Bag { n, a: a.min(b), b: a.max(b) }.case();
        prop_assert_eq!(BALLS.relations.unwrap()(&case, solver(&BALLS, "fast")), Ok(()));
    }
}
