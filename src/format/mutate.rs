//! A valid test that differs a little from another.

use super::case::{Case, Value};
use super::choices::Choices;
use super::generate::{Aim, Scale, biased};
use super::kind::Editing;
use super::model::Format;
use super::place::Place;
use super::spot::Spot;

/// Each edit changes one variable, and returns it; the others give way to that one afterwards.
type Edit = fn(&Format, &mut Case, &mut dyn Choices) -> Option<usize>;

/// Some stand twice, to be twice as likely.
const EDITS: [Edit; 18] = [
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
    Format::move_row,
    Format::edit_by_kind,
    Format::edit_by_kind,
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

    /// The parent with more rows at the end of one of its lists, drawn as a fresh test's are.
    pub fn grow(&self, parent: &Case, choices: &mut dyn Choices) -> Option<Case> {
        let mut lengths = self.scalars();
        lengths.retain(|var| {
            self.vars[*var].is_length
                && i128::from(parent.values[*var].int()) < self.domains[*var].hi
        });
        let length = *lengths.get(choices.below(lengths.len()))?;
        let (mut longer, old) = (parent.clone(), parent.values[length].int());
        // One row at a time is the likeliest to stay valid, and many at once get far soonest.
        let more = if choices.one_in(2) { 0 } else { choices.spread(old.max(1) as u64) };
        longer.values[length] = Value::Int(old.saturating_add(1 + more as i64));
        let scale = if choices.one_in(4) { Scale::Medium } else { Scale::Tiny };
        let aim = Aim::random(self, scale, choices).with_room(4 * parent.bulk());
        let mut child = self.generate_like(&longer, length, &aim, choices)?;
        for var in self.columns().filter(|var| !self.is_scalar(*var)) {
            let (own, fresh) = (&parent.values[var], &child.values[var]);
            let mut value = own.clone();
            value.append(&fresh.select(own.count()..fresh.count()));
            child.values[var] = value;
        }
        self.repair(child, length).filter(|child| child != parent)
    }

    /// The spots of one variable, so that a lone number is chosen as often as a whole list.
    fn some_spots(&self, case: &Case, choices: &mut dyn Choices) -> Option<Vec<Spot>> {
        Some(self.spots(case, choices.below(self.stored))).filter(|spots| !spots.is_empty())
    }

    fn number_in(&self, case: &Case, spot: Spot) -> i128 {
        self.offset(case, spot) + self.base(spot)
    }

    fn set_number(&self, case: &mut Case, spot: Spot, number: i128) -> Option<usize> {
        self.set_offset(case, spot, number - self.base(spot));
        Some(spot.var)
    }

    /// Any letter, or a number that is often a bound or an edge of a machine word.
    fn fresh_number(&self, var: usize, choices: &mut dyn Choices) -> i128 {
        match self.vars[var].letters() {
            Some(letters) => choices.below(letters.len()) as i128,
            None if !self.is_numeric(var) => choices.within(self.domains[var]),
            None => biased(self.domains[var], self.origin(var).into(), &[], choices),
        }
    }

    fn nudge(&self, case: &mut Case, choices: &mut dyn Choices) -> Option<usize> {
        let spots = self.some_spots(case, choices)?;
        let spot = choices.pick(&spots);
        let step = (1 + i128::from(choices.spread(7))) * choices.pick(&[1, -1]);
        self.set_number(case, spot, self.number_in(case, spot) + step)
    }

    fn redraw(&self, case: &mut Case, choices: &mut dyn Choices) -> Option<usize> {
        let spots = self.some_spots(case, choices)?;
        let spot = choices.pick(&spots);
        self.set_number(case, spot, self.fresh_number(spot.var, choices))
    }

    fn copy_neighbour(&self, case: &mut Case, choices: &mut dyn Choices) -> Option<usize> {
        let spots = self.some_spots(case, choices).filter(|spots| spots.len() > 1)?;
        let number = self.number_in(case, choices.pick(&spots));
        self.set_number(case, choices.pick(&spots), number)
    }

    /// Answers change where a value meets another, or a sum, difference or product of others.
    fn combine_others(&self, case: &mut Case, choices: &mut dyn Choices) -> Option<usize> {
        let mut numbers = || self.some_spots(case, choices).filter(|it| self.is_numeric(it[0].var));
        let (targets, firsts, seconds) = (numbers()?, numbers()?, numbers()?);
        let [x, y] = [&firsts, &seconds].map(|spots| self.number_in(case, choices.pick(spots)));
        let number = match choices.below(6) {
            0 | 1 => x,
            2 => x + y,
            3 => (x - y).abs(),
            4 => x * y,
            _ => {
                let count = 1 + choices.below(firsts.len());
                firsts[..count].iter().map(|spot| self.number_in(case, *spot)).sum()
            }
        };
        self.set_number(case, choices.pick(&targets), number + choices.pick(&[0, 0, 1, -1]))
    }

    fn swap(&self, case: &mut Case, choices: &mut dyn Choices) -> Option<usize> {
        let spots = self.some_spots(case, choices).filter(|spots| spots.len() > 1)?;
        let (first, second) = (choices.pick(&spots), choices.pick(&spots));
        let (x, y) = (self.number_in(case, first), self.number_in(case, second));
        self.set_number(case, first, y);
        self.set_number(case, second, x)
    }

    /// Changes every copy of one value, in all variables of its kind, so equal ones stay equal.
    fn replace_all(&self, case: &mut Case, choices: &mut dyn Choices) -> Option<usize> {
        let spots = self.some_spots(case, choices)?;
        let chosen = choices.pick(&spots);
        let (old, new) = (self.number_in(case, chosen), self.fresh_number(chosen.var, choices));
        for spot in self.all_spots(case) {
            let [own, other] = [spot, chosen].map(|spot| &self.vars[spot.var].kind);
            let is_alike = own.letters() == other.letters() && own.words() == other.words();
            if is_alike && self.number_in(case, spot) == old {
                self.set_number(case, spot, new);
            }
        }
        Some(chosen.var)
    }

    fn reorder(&self, case: &mut Case, choices: &mut dyn Choices) -> Option<usize> {
        let spots = self.some_spots(case, choices).filter(|spots| spots.len() > 2)?;
        let mut numbers: Vec<i128> = spots.iter().map(|it| self.number_in(case, *it)).collect();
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
        let own = self.some_spots(case, choices).filter(|spots| self.is_numeric(spots[0].var))?;
        let (var, old) = (own[0].var, self.number_in(case, choices.pick(&own)));
        let new = self.fresh_number(var, choices);
        let factor = if choices.one_in(2) { new.checked_div(old) } else { None };
        let mut spots = if choices.one_in(2) { own } else { self.all_spots(case) };
        spots.retain(|spot| self.is_numeric(spot.var));
        for spot in spots {
            let number = self.number_in(case, spot);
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
        axes.retain(|axis| self.is_scalar(axis.var) && axis.extent(case) > 0);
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
        let (from, to) = (choices.below(self.stored), choices.below(self.stored));
        self.vars[to].letters().filter(|letters| self.vars[from].letters() == Some(letters))?;
        let sources = case.values[from].texts();
        let source = sources.get(choices.below(sources.len())).filter(|row| !row.is_empty())?;
        let start = choices.below(source.len());
        let piece = source[start..=start + choices.below(source.len() - start)].to_owned();
        let group = self.some_group(case, to, choices)?;
        let mut text = case.values[to].letters_at(group).to_vec();
        let at = choices.below(text.len() + 1);
        text.splice(at..at, piece.bytes());
        if let Some(length) = self.vars[to].kind.own_length() {
            case.values[length].set(group, text.len() as i64);
        }
        case.values[to].replace(group, Value::of_letters(text));
        Some(self.vars[to].kind.own_length().unwrap_or(to))
    }

    /// One of a column's innermost lists or strings.
    fn some_group(&self, case: &Case, var: usize, choices: &mut dyn Choices) -> Option<Place> {
        let leaves = case.values[var].leaves();
        leaves.get(choices.below(leaves.len())).map(|(group, _)| *group)
    }

    /// Moves a whole row of a `repeat` to another place, with all that is in it.
    fn move_row(&self, case: &mut Case, choices: &mut dyn Choices) -> Option<usize> {
        let var = choices.below(self.stored);
        let (rows, count) = (self.vars[var].count()?, case.values[var].count());
        let has_several =
            self.columns().filter(|other| self.vars[*other].count() == Some(rows)).count() > 1;
        (count > 1 && (has_several || self.vars[var].rank() > 1)).then_some(())?;
        let mut order: Vec<usize> = (0..count).collect();
        let row = order.remove(choices.below(count));
        order.insert(choices.below(count), row);
        self.reorder_rows(case, std::slice::from_ref(rows), Place::ROOT, order.into_iter());
        Some(var)
    }

    fn edit_by_kind(&self, case: &mut Case, choices: &mut dyn Choices) -> Option<usize> {
        let var = choices.below(self.stored);
        let group = self.some_group(case, var, choices)?;
        self.vars[var].kind.edit(Editing { format: self, case, var, group }, choices).map(|()| var)
    }
}
