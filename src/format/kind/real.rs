//! `real(3)` and `real(0..6)`: decimals, kept as integers in units of their last digit.

use std::sync::Arc;

use super::{Kind, Known, Placement, plain_distance};
use crate::format::case::Value;
use crate::format::choices::Choices;
use crate::format::declare::{Arguments, Declared, Declarer};
use crate::format::generate::{Numbers, Patterns, Window, list_shapes};
use crate::format::model::{Format, Node};
use crate::format::place::Place;
use crate::format::read::{Read, Reader};
use crate::format::shrink::Shrinker;
use crate::format::spot::Spot;
use crate::format::syntax::{Form, Name, Parsed, Term};
use crate::format::view::View;
use crate::text::units::{counted, decimal};

pub(super) const REAL: Known = Known {
    name: "real",
    usage: "`real(3)` or `real(0..6)`",
    placement: Placement::Token,
    declare,
};

/// With more, not even 10 would fit in 64 bits.
const MAX_DECIMALS: i128 = 18;
/// What each digit after the point adds to a number's distance: more than any contest's range.
const DIGIT_DISTANCE: u64 = 1 << 59;

#[derive(Debug)]
struct Real {
    /// How many digits stand after the point.
    least: u32,
    most: u32,
}

fn declare(declarer: &mut Declarer, name: &Name, arguments: &mut Arguments) -> Parsed<Declared> {
    let digits =
        |term: &Term| Some(term.integer().filter(|it| (0..=MAX_DECIMALS).contains(it))? as u32);
    let what = format!("how many digits follow the point, from 0 to {MAX_DECIMALS}");
    let real = arguments.take(&what, |term| {
        let (least, most) = match &term.form {
            Form::Range(ends) => (digits(&ends[0])?, digits(&ends[1])?),
            _ => (digits(term)?, digits(term)?),
        };
        (least <= most).then_some(Real { least, most })
    })?;
    let decimals = real.most;
    let column = declarer.column(name, Arc::new(real));
    Ok(Declared { nodes: vec![Node::Token(column)], view: View::Real { column, decimals } })
}

impl Real {
    fn parse(&self, token: &str) -> Option<i64> {
        let token = token.replace('−', "-");
        let (whole, fraction) = token.split_once('.').unwrap_or((&token, ""));
        let is_plain = whole.ends_with(|last: char| last.is_ascii_digit()) && !token.ends_with('.');
        let fits = (self.least..=self.most).contains(&u32::try_from(fraction.len()).ok()?);
        (is_plain && fits)
            .then(|| format!("{whole}{fraction:0<0$}", self.most as usize))?
            .parse()
            .ok()
    }

    /// 1, 0.1 and so on, in units of the last digit.
    fn units(&self) -> impl Iterator<Item = i128> + use<> {
        (0..=self.most).rev().map(|power| 10_i128.pow(power))
    }
}

impl Kind for Real {
    fn as_data(&self) -> serde_json::Value {
        serde_json::json!({"decimals": [self.least, self.most]})
    }

    fn decimals(&self) -> u32 {
        self.most
    }

    fn read(&self, reader: &mut Reader, var: usize, place: Place) -> Read<Value> {
        let token = reader.token();
        token.and_then(|token| self.parse(token)).map(Value::Int).ok_or_else(|| {
            let digits = counted(self.most.into(), "digit");
            let how_many = match self.least {
                least if least == self.most => format!("exactly {digits}"),
                0 => format!("at most {digits}"),
                least => format!("{least} to {digits}"),
            };
            let name = reader.describe(var, place);
            reader.unexpected(&format!("a number with {how_many} after the point ({name})"), token)
        })
    }

    fn spell(&self, number: i64, out: &mut String) {
        out.push_str(&decimal(number.into(), self.most, self.least));
    }

    /// Whole numbers and halves meet each other, and tenths are what a float cannot hold.
    fn window(&self, window: Window, choices: &mut dyn Choices) -> Window {
        let one = 10_i64.pow(self.most);
        let any = 10_i64.pow(choices.up_to(self.most.into()) as u32);
        window.scaled(choices.pick(&[one, one, one / 2, one / 10, one / 10, any, any, 1]).max(1))
    }

    fn shapes(&self, format: &Format, var: usize) -> Vec<(String, Patterns)> {
        let name = format!("{} at its last digit", format.vars[var].name);
        let mut shapes = list_shapes(&format.vars[var]);
        shapes.push((name, Patterns::of_numbers(Numbers::NextToBounds)));
        shapes
    }

    /// Rounds all numbers at once and then each, to as few digits as will do, and lowers it there.
    fn simplify(&self, shrinker: &mut Shrinker, test: usize, var: usize, group: Place) {
        let origin = i128::from(shrinker.format.origin(var));
        let round = |shrinker: &mut Shrinker, spots: &[Spot], unit: i128| {
            [0, unit / 2, unit - 1].into_iter().any(|lift| {
                shrinker.map(test, spots, |_, offset| {
                    (origin + offset + lift).div_euclid(unit) * unit - origin
                })
            })
        };
        let mut spots = shrinker.format.spots(&shrinker.best[test], var);
        spots.retain(|spot| spot.place.overlaps(group));
        self.units().any(|unit| round(shrinker, &spots, unit));
        for &spot in spots.iter().take(shrinker.affordable(64)) {
            for unit in self.units() {
                round(shrinker, &[spot], unit);
                shrinker.lower_by_multiples(test, spot, unit, true);
            }
        }
    }

    /// Fewer digits come first, so that 3 is simpler than 2.501.
    fn distance(&self, number: i64, origin: i64) -> u64 {
        let digits = self.units().take_while(|unit| i128::from(number) % unit != 0).count() as u64;
        plain_distance(number, origin).saturating_add(digits * DIGIT_DISTANCE)
    }
}
