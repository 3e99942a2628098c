//! A test's values as a Rust function reads them.

use crate::format::{Case, Datum, Format};

/// One test's values, by the names in the format.
///
/// Each method panics if the format has no value of that name and kind.
#[derive(Debug, Clone, Copy)]
pub struct Test<'a> {
    values: &'a [Named<'a>],
}

/// One value, in each form that [`Test`] lends out. An empty list has all of them.
#[derive(Debug)]
pub(super) struct Named<'a> {
    name: &'a str,
    datum: Datum<'a>,
    list: Option<Vec<i64>>,
    lists: Option<Vec<Vec<i64>>>,
    rows: Option<Vec<String>>,
}

impl<'a> Named<'a> {
    pub fn all(format: &'a Format, case: &'a Case) -> Vec<Named<'a>> {
        let named = format.fields().iter().map(|field| {
            let datum = field.of(case);
            Named {
                name: &field.name,
                list: items(&datum, int),
                lists: items(&datum, |row| items(row, int)),
                rows: items(&datum, |row| text(row).map(str::to_owned)),
                datum,
            }
        });
        named.collect()
    }
}

fn int(datum: &Datum) -> Option<i64> {
    if let Datum::Int(number) = datum { Some(*number) } else { None }
}

fn real(datum: &Datum) -> Option<f64> {
    if let Datum::Real(number) = datum { Some(*number) } else { None }
}

fn text<'a>(datum: &Datum<'a>) -> Option<&'a str> {
    if let Datum::Text(text) = datum { Some(text) } else { None }
}

fn items<T>(datum: &Datum, item: impl Fn(&Datum) -> Option<T>) -> Option<Vec<T>> {
    match datum {
        Datum::List(parts) | Datum::Tuple(parts) => parts.iter().map(item).collect(),
        Datum::Int(_) | Datum::Real(_) | Datum::Text(_) => None,
    }
}

fn edge(datum: &Datum) -> Option<(i64, i64, i64)> {
    let Datum::Tuple(_) = datum else { return None };
    match items(datum, int)?[..] {
        [u, v] => Some((u, v, 1)),
        [u, v, weight] => Some((u, v, weight)),
        _ => None,
    }
}

impl<'a> Test<'a> {
    pub(super) fn new(values: &'a [Named<'a>]) -> Self {
        Test { values }
    }

    fn get<T>(&self, name: &str, kind: &str, take: impl Fn(&'a Named<'a>) -> Option<T>) -> T {
        self.values.iter().find(|value| value.name == name).and_then(take).unwrap_or_else(|| {
            let names: Vec<&str> = self.values.iter().map(|value| value.name).collect();
            panic!("the format has no {kind} named `{name}`; its names are {names:?}")
        })
    }

    /// An integer.
    pub fn int(&self, name: &str) -> i64 {
        self.get(name, "integer", |value| int(&value.datum))
    }

    /// A list, a permutation, a tree's parents, or an integer inside a `repeat`.
    pub fn list(&self, name: &str) -> &'a [i64] {
        self.get(name, "list", |value| value.list.as_deref())
    }

    /// A list inside a `repeat`; or the integers in each line of a polygon, of a graph, or of rows
    /// whose kinds are numbered.
    pub fn lists(&self, name: &str) -> &'a [Vec<i64>] {
        self.get(name, "repeated list", |value| value.lists.as_deref())
    }

    /// A real number.
    pub fn real(&self, name: &str) -> f64 {
        self.get(name, "real number", |value| real(&value.datum))
    }

    /// A list of real numbers, or one inside a `repeat`.
    pub fn reals(&self, name: &str) -> Vec<f64> {
        self.get(name, "list of real numbers", |value| items(&value.datum, real))
    }

    /// A string, a line, a word, a long number or brackets.
    pub fn text(&self, name: &str) -> &'a str {
        self.get(name, "string", |value| text(&value.datum))
    }

    /// A grid, a list of strings, or a string inside a `repeat`.
    pub fn rows(&self, name: &str) -> &'a [String] {
        self.get(name, "grid", |value| value.rows.as_deref())
    }

    /// A tree's or a graph's edges as `(u, v, weight)`, with vertices as the input numbers them.
    /// With no `weight` in the format, each weighs 1; with several, use [`Test::lists`].
    pub fn edges(&self, name: &str) -> Vec<(i64, i64, i64)> {
        self.get(name, "graph", |value| items(&value.datum, edge))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(input: &str, constraints: &[&str], text: &str, look: impl FnOnce(Test)) {
        let format = Format::new(input, constraints).unwrap().0;
        let cases = format.read(text.as_bytes()).unwrap();
        look(Test::new(&Named::all(&format, &cases[0])));
    }

    #[test]
    fn the_released_accessors_mean_what_they_meant() {
        let input = "n s = string(1..3, \"ab\")\ng = grid(n, 1, \".#\")\n\
                     repeat n: k a[k] z = string(1..2, \"ab\")\ne = tree(n)\nw = tree(n, weight c)";
        with(
            input,
            &["1 <= n, a, c <= 9", "0 <= k <= 9"],
            "2 ab . # 0 a 2 7 8 bb 2 1 1 2 5",
            |test| {
                assert_eq!((test.int("n"), test.text("s"), test.list("k")), (2, "ab", &[0, 2][..]));
                assert_eq!([test.rows("g"), test.rows("z")], [[".", "#"], ["a", "bb"]]);
                assert_eq!(test.lists("a"), [vec![], vec![7, 8]]);
                assert_eq!([test.edges("e"), test.edges("w")], [[(2, 1, 1)], [(1, 2, 5)]]);
            },
        );
    }

    #[test]
    fn reals_words_and_rows_of_several_kinds_can_be_read() {
        let input = "x = real(1) y[2] = real(0..2) d = word(\"up\")\nops = repeat 2:\n| 1 v\n| 2";
        with(input, &["0 <= x, y, v <= 9"], "0.5 1 0.25 up 2 1 7", |test| {
            assert_eq!((test.real("x"), test.reals("y")), (0.5, vec![1.0, 0.25]));
            assert_eq!((test.text("d"), test.lists("ops")), ("up", &[vec![2], vec![1, 7]][..]));
        });
    }

    #[test]
    #[should_panic(expected = "the format has no graph named `a`; its names are [\"a\"]")]
    fn a_matrix_of_two_columns_is_no_graph() {
        with("repeat 1: a[2]", &["1 <= a <= 2"], "1 2", |test| drop(test.edges("a")));
    }
}
