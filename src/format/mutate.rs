//! A valid test that differs a little from another.

use super::case::{Case, Value};
use super::choices::Choices;
use super::generate::biased;
use super::model::{Format, Kind};
use super::spot::Spot;

/// Each edit changes one variable, and returns it; the others give way to that one afterwards.
type Edit = fn(&Format, &mut Case, &mut dyn Choices) -> Option<usize>;

/// Some stand twice, to be twice as likely.
const EDITS: [Edit; 16] = [
    Format::nudge,
    Format::nudge,
    Format::redraw,
    Format::redraw,
    Format::copy_neighbour,
    Format::copy_neighbour,
    Format::combine_others,
    Format::swap,
    Format::replace_all,
    Format::reorder,
    Format::move_all,
    Format::shorten,
    Format::lengthen,
    Format::lengthen,
    Format::insert_letters,
    Format::rewire,
];
/// Not every edit suits every format, so this many are tried for each that is wanted.
const TRIES: usize = 8;

impl Format {
    /// One to four edits, if a valid test comes of them.
    pub fn mutate(&self, parent: &Case, choices: &mut dyn Choices) -> Option<Case> {
        let mut case = parent.clone();
        for _ in 0..=choices.spread(3) {
            let mut edited = case.clone();
            let var = (0..TRIES).find_map(|_| choices.pick(&EDITS)(self, &mut edited, choices))?;
            case = self.repair(edited, var).unwrap_or(case);
        }
        (case != *parent).then_some(case)
    }

    /// The spots of one variable, so that a lone number is chosen as often as a whole list.
    fn some_spots(&self, case: &Case, choices: &mut dyn Choices) -> Option<Vec<Spot>> {
        Some(self.spots(case, choices.below(self.vars.len()))).filter(|spots| !spots.is_empty())
    }

    fn number_at(&self, case: &Case, spot: Spot) -> i128 {
        self.offset(case, spot) + self.base(spot)
    }

    fn set_number(&self, case: &mut Case, spot: Spot, number: i128) -> Option<usize> {
        self.set_offset(case, spot, number - self.base(spot));
        Some(spot.var)
    }

    fn is_numeric(&self, spot: &Spot) -> bool {
        self.vars[spot.var].letters().is_none()
    }

    /// Any letter, or a number that is often a bound or an edge of a machine word.
    fn fresh_number(&self, var: usize, choices: &mut dyn Choices) -> i128 {
        match self.vars[var].letters() {
            Some(letters) => choices.below(letters.len()) as i128,
            None => biased(self.domains[var], self.origin(var).into(), &[], choices),
        }
    }

    fn nudge(&self, case: &mut Case, choices: &mut dyn Choices) -> Option<usize> {
        let spots = self.some_spots(case, choices)?;
        let spot = choices.pick(&spots);
        let step = (1 + i128::from(choices.spread(7))) * choices.pick(&[1, -1]);
        self.set_number(case, spot, self.number_at(case, spot) + step)
    }

    fn redraw(&self, case: &mut Case, choices: &mut dyn Choices) -> Option<usize> {
        let spots = self.some_spots(case, choices)?;
        let spot = choices.pick(&spots);
        self.set_number(case, spot, self.fresh_number(spot.var, choices))
    }

    fn copy_neighbour(&self, case: &mut Case, choices: &mut dyn Choices) -> Option<usize> {
        let spots = self.some_spots(case, choices).filter(|spots| spots.len() > 1)?;
        let number = self.number_at(case, choices.pick(&spots));
        self.set_number(case, choices.pick(&spots), number)
    }

    /// Answers change where a value meets another, or a sum, difference or product of others.
    fn combine_others(&self, case: &mut Case, choices: &mut dyn Choices) -> Option<usize> {
        let mut numbers = || self.some_spots(case, choices).filter(|it| self.is_numeric(&it[0]));
        let (targets, firsts, seconds) = (numbers()?, numbers()?, numbers()?);
        let [x, y] = [&firsts, &seconds].map(|spots| self.number_at(case, choices.pick(spots)));
        let number = match choices.below(6) {
            0 | 1 => x,
            2 => x + y,
            3 => (x - y).abs(),
            4 => x * y,
            _ => {
                let count = 1 + choices.below(firsts.len());
                firsts[..count].iter().map(|spot| self.number_at(case, *spot)).sum()
            }
        };
        self.set_number(case, choices.pick(&targets), number + choices.pick(&[0, 0, 1, -1]))
    }

    fn swap(&self, case: &mut Case, choices: &mut dyn Choices) -> Option<usize> {
        let spots = self.some_spots(case, choices).filter(|spots| spots.len() > 1)?;
        let (first, second) = (choices.pick(&spots), choices.pick(&spots));
        let (x, y) = (self.number_at(case, first), self.number_at(case, second));
        self.set_number(case, first, y);
        self.set_number(case, second, x)
    }

    /// Changes every copy of one value, in all variables of its kind, so equal ones stay equal.
    fn replace_all(&self, case: &mut Case, choices: &mut dyn Choices) -> Option<usize> {
        let spots = self.some_spots(case, choices)?;
        let chosen = choices.pick(&spots);
        let (old, new) = (self.number_at(case, chosen), self.fresh_number(chosen.var, choices));
        for spot in self.all_spots(case) {
            let is_alike = self.vars[spot.var].letters() == self.vars[chosen.var].letters();
            if is_alike && self.number_at(case, spot) == old {
                self.set_number(case, spot, new);
            }
        }
        Some(chosen.var)
    }

    fn reorder(&self, case: &mut Case, choices: &mut dyn Choices) -> Option<usize> {
        let spots = self.some_spots(case, choices).filter(|spots| spots.len() > 2)?;
        let mut numbers: Vec<i128> = spots.iter().map(|it| self.number_at(case, *it)).collect();
        match choices.below(5) {
            0 => numbers.sort_unstable(),
            1 => numbers.sort_unstable_by_key(|number| -number),
            2 => numbers.reverse(),
            3 => numbers.rotate_left(1),
            _ => choices.shuffle(&mut numbers),
        }
        for (spot, number) in spots.iter().zip(numbers) {
            self.set_number(case, *spot, number);
        }
        Some(spots[0].var)
    }

    /// Shifts or scales a whole variable, or all of them, which keeps how the values relate.
    fn move_all(&self, case: &mut Case, choices: &mut dyn Choices) -> Option<usize> {
        let own = self.some_spots(case, choices).filter(|spots| self.is_numeric(&spots[0]))?;
        let (var, old) = (own[0].var, self.number_at(case, choices.pick(&own)));
        let new = self.fresh_number(var, choices);
        let factor = if choices.one_in(2) { new.checked_div(old) } else { None };
        let mut spots = if choices.one_in(2) { own } else { self.all_spots(case) };
        spots.retain(|spot| self.is_numeric(spot));
        for spot in spots {
            let number = self.number_at(case, spot);
            self.set_number(
                case,
                spot,
                factor.map_or(number + new - old, |factor| number * factor),
            );
        }
        Some(var)
    }

    fn shorten(&self, case: &mut Case, choices: &mut dyn Choices) -> Option<usize> {
        let axes = self.axes(case, usize::MAX);
        let axis = *axes.get(choices.below(axes.len())).filter(|axis| axis.extent(case) > 0)?;
        let start = choices.below(axis.extent(case));
        let count = 1 + choices.spread((axis.extent(case) - start - 1) as u64) as usize;
        self.cut(case, axis, start..start + count, choices.pick(&self.cuts(axis)));
        Some(axis.var)
    }

    /// Adds a copy of a part of the test, at its start or its end.
    fn lengthen(&self, case: &mut Case, choices: &mut dyn Choices) -> Option<usize> {
        let mut axes = self.axes(case, 1);
        axes.retain(|axis| self.is_integer(axis.var) && axis.extent(case) > 0);
        let axis = *axes.get(choices.below(axes.len()))?;
        let (extent, mut part) = (axis.extent(case), case.clone());
        let start = choices.below(extent);
        let end = start + 1 + choices.spread((extent - start - 1) as u64) as usize;
        let plain = self.cuts(axis)[0];
        for gone in [end..extent, 0..start].into_iter().filter(|gone| !gone.is_empty()) {
            self.cut(&mut part, axis, gone, plain);
        }
        if choices.one_in(4) {
            std::mem::swap(case, &mut part);
        }
        self.join(case, &part, axis.var);
        Some(axis.var)
    }

    /// Puts a piece of one string into a string, which a fixed length then cuts short.
    fn insert_letters(&self, case: &mut Case, choices: &mut dyn Choices) -> Option<usize> {
        let (from, to) = (choices.below(self.vars.len()), choices.below(self.vars.len()));
        self.vars[to].letters().filter(|letters| self.vars[from].letters() == Some(letters))?;
        let sources = case.values[from].rows();
        let source = sources.get(choices.below(sources.len())).filter(|row| !row.is_empty())?;
        let start = choices.below(source.len());
        let piece = source[start..=start + choices.below(source.len() - start)].to_owned();
        let rows = case.values[to].rows_mut();
        let row = rows.get_mut(choices.below(rows.len()))?;
        row.insert_str(choices.below(row.len() + 1), &piece);
        Some(to)
    }

    fn rewire(&self, case: &mut Case, choices: &mut dyn Choices) -> Option<usize> {
        let var = choices.below(self.vars.len());
        let Kind::Graph(graph) = &self.vars[var].kind else { return None };
        let vertices = self.length(&graph.vertices, &case.values, 0)?;
        let Value::Edges(edges) = &mut case.values[var] else { return None };
        let (first, second) = (choices.below(edges.len()), choices.below(edges.len()));
        let edge = edges.get_mut(first)?;
        match choices.below(4) {
            0 => std::mem::swap(&mut edge.from, &mut edge.to),
            1 => edges.swap(first, second),
            _ => edge.to = 1 + choices.below(vertices) as i64,
        }
        Some(var)
    }
}
