//! Each kind of value shrinks to the least case that still fails.

use counterplay::internal::format::Value;

use crate::shrinking::ends_at;
use crate::{QUERIES, format, list};

fn text(value: &Value) -> &str {
    value.texts()[0]
}

fn rows(value: &Value) -> &[Value] {
    let Value::Nested(rows) = value else { panic!("not nested") };
    rows
}

#[test]
fn queries_end_at_one_update_and_the_question_that_sees_it() {
    let format = format(
        QUERIES,
        &["1 <= n, q <= 2e5", "1 <= a, v <= 1e9", "1 <= x <= n", "1 <= l <= r <= n"],
    );
    ends_at(&format, "2 2 / 1 1 / 1 2 2 / 2 1 2", |values| {
        let [a, kinds, x, v, l, r] = [2, 3, 4, 5, 6, 7].map(|column| list(&values[column]));
        let changes = |i: &usize| kinds[*i] == 0 && v[*i] > a[x[*i] as usize - 1];
        let sees = |i: usize, j: usize| kinds[j] == 1 && l[j] < x[i] && x[i] <= r[j];
        (0..kinds.len()).filter(changes).any(|i| (i..kinds.len()).any(|j| sees(i, j)))
    });
}

#[test]
fn a_dropped_query_renumbers_those_that_refer_to_later_ones() {
    let format =
        format("q\no = repeat q:\n| 1 x\n| 2 k", &["1 <= q <= 300", "1 <= x <= 1e9", "1 <= k < i"]);
    ends_at(&format, "3 / 1 1000 / 2 1 / 2 2", |values| {
        let [kinds, x, k] = [1, 2, 3].map(|column| list(&values[column]));
        let target = |row: usize| (kinds[row] == 1).then(|| k[row] as usize - 1);
        (0..kinds.len()).filter_map(target).filter_map(target).any(|row| x[row] >= 1000)
    });
}

#[test]
fn brackets_lose_matched_pairs() {
    let format_of = |input| format(input, &["1 <= n <= 1e5"]);
    ends_at(&format_of("n\ns = brackets(2*n)"), "4 / (()(()))", |values| {
        text(&values[1]).contains("(()((")
    });
    ends_at(&format_of("n\ns = brackets(n, \"a-z\")"), "5 / ((b))", |values| {
        text(&values[1]).as_bytes().windows(3).any(|w| w[..2] == *b"((" && w[2] > b'a')
    });
}

#[test]
fn a_polygon_loses_vertices() {
    let bounds = ["n <= 1000", "0 <= x, y <= 1e6"];
    let convex = format("n\nq = polygon(n, x y, convex)", &bounds);
    ends_at(&convex, "4 / 0 1 / 0 0 / 1 0 / 1 1", |values| values[0].int() >= 4);
    ends_at(&convex, "3 / 0 1 / 0 0 / 1000 0", |values| {
        list(&values[1]).iter().any(|x| *x >= 1000)
    });
    let simple = format("n\nq = polygon(n, x y)", &bounds);
    ends_at(&simple, "3 / 0 1000 / 0 0 / 1 0", |values| {
        list(&values[2]).iter().any(|y| *y >= 1000)
    });
}

#[test]
fn a_symmetric_matrix_loses_a_row_with_its_column() {
    let format = format(
        "n\nrepeat n: a[n]",
        &["1 <= n <= 50", "0 <= a <= 1e9", "symmetric(a)", "a[i][i] == 0"],
    );
    ends_at(&format, "3 / 0 0 0 / 0 0 1 / 0 1 0", |values| {
        let a: Vec<&[i64]> = rows(&values[1]).iter().map(list).collect();
        let all = || 0..a.len();
        all().any(|i| all().any(|j| all().any(|k| a[i][j] > a[i][k] + a[k][j])))
    });
}

#[test]
fn a_real_is_rounded_to_the_fewest_digits() {
    let reals = format("n\nx[n] = real(0..6)", &["1 <= n <= 1000", "0 <= x <= 1000"]);
    ends_at(&reals, "1 / 3", |values| list(&values[1]).iter().any(|x| *x > 2_500_000));
    ends_at(&reals, "1 / 0.1", |values| list(&values[1]).iter().any(|x| x % 500_000 != 0));
    ends_at(&reals, "1 / 12.4", |values| {
        list(&values[1]).iter().any(|x| *x > 12_345_678 && x % 1_000_000 > 300_000)
    });
}

#[test]
fn words_long_numbers_lines_and_strings_side_by_side_shrink() {
    let days = format("n\nd[n] = word(\"Mon\", \"Tue\", \"Wed\")", &["1 <= n <= 1000"]);
    ends_at(&days, "2 / Wed Tue", |values| list(&values[1]).windows(2).any(|w| w == [2, 1]));
    let long = format("x = digits(1..1e5)", &[]);
    ends_at(&long, "10000000000000000000", |values| text(&values[1]).len() >= 20);
    let line = format("s = line(1..100, \"a-z \")", &[]);
    ends_at(&line, "a a", |values| text(&values[1]).trim().contains(' '));
    let words = format("n\nw[n] = string(1..10, \"a-z\")", &["1 <= n <= 500", "distinct(w)"]);
    ends_at(&words, "2 / a aa", |values| {
        let words = values[2].texts();
        words.iter().any(|long| words.iter().any(|short| long != short && long.starts_with(short)))
    });
}

#[test]
fn a_tree_of_parents_ends_at_a_path_from_its_root() {
    ends_at(&format("n\np = parents(n, root 0)", &["1 <= n <= 2e5"]), "4 / 0 1 2 3", |values| {
        let parent =
            |vertex: &i64| Some(list(&values[1])[*vertex as usize - 1]).filter(|it| *it > 0);
        (1..=values[0].int())
            .any(|vertex| std::iter::successors(Some(vertex), parent).nth(3).is_some())
    });
}

#[test]
fn blocks_and_distinct_rows_shrink() {
    let blocks = format("n\nrepeat n:\n  h w\n  g = grid(h, w, \".#\")", &["1 <= n, h, w <= 30"]);
    ends_at(&blocks, "1 / 2 1 / # / #", |values| {
        rows(&values[3])
            .iter()
            .any(|grid| grid.texts().iter().filter(|row| row.contains('#')).count() > 1)
    });
    let points =
        format("n\nrepeat n: x y", &["1 <= n <= 2e5", "1 <= x, y <= 1e9", "distinct(x, y)"]);
    ends_at(&points, "3 / 1 1 / 1 2 / 2 1", |values| values[0].int() >= 3);
}

#[test]
fn a_triangle_loses_a_row_with_its_column_and_a_rearrangement_stays_one() {
    let triangle = format("n\nrepeat n: d[n-i]", &["1 <= n <= 100", "1 <= d <= 1e9"]);
    ends_at(&triangle, "3 / 1 1 / 3", |values| {
        let d: Vec<&[i64]> = rows(&values[2]).iter().map(list).collect();
        let far = |i: usize, j: usize| d[i][j - i - 1];
        (0..d.len()).any(|k| (0..k).any(|j| (0..j).any(|i| far(j, k) > far(i, j) + far(i, k))))
    });
    let pairs =
        format("n\na[n]\nb[n]", &["1 <= n <= 1000", "1 <= a, b <= 1e9", "sorted(a) == sorted(b)"]);
    ends_at(&pairs, "2 / 1 2 / 2 1", |values| values[1] != values[2]);
}
