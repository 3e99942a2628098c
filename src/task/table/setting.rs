//! The arguments `n=0..100` and `a=2`.

use crate::format::{Format, Given};
use crate::text::units::grouped;
use crate::text::{clip, closest};

/// The most cells that a table may have.
const MOST_CELLS: u64 = 1 << 20;
/// The name of a family's length, where the format has no name for it.
const LENGTH: &str = "length";

#[derive(Debug, Clone)]
pub struct Setting {
    pub name: String,
    /// Its place among the format's names. `None` for the length of a family.
    pub var: Option<usize>,
    pub values: Values,
}

#[derive(Debug, Clone)]
pub enum Values {
    Range {
        first: i64,
        count: usize,
    },
    Number(i64),
    /// Any other kind of value, and how it was written.
    Whole(Given, String),
}

impl Setting {
    pub fn count(&self) -> usize {
        match self.values {
            Values::Range { count, .. } => count,
            _ => 1,
        }
    }

    pub fn is_range(&self) -> bool {
        matches!(self.values, Values::Range { .. })
    }

    /// Its value this many steps into its range, or else its text.
    pub fn at(&self, step: usize) -> Result<i64, &str> {
        match &self.values {
            Values::Range { first, .. } => Ok(first + step as i64),
            Values::Number(number) => Ok(*number),
            Values::Whole(_, text) => Err(text),
        }
    }

    pub fn text(&self, step: usize) -> String {
        self.at(step).map_or_else(str::to_owned, |number| number.to_string())
    }

    pub fn given(&self, step: usize) -> Given {
        match &self.values {
            Values::Range { first, .. } => Given::Number(first + step as i64),
            Values::Number(number) => Given::Number(*number),
            Values::Whole(given, _) => given.clone(),
        }
    }
}

/// Whether an argument has the form `name=...`.
pub fn is_setting(argument: &str) -> bool {
    argument.split_once('=').is_some_and(|(name, _)| {
        !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_')
    })
}

/// `12`, `10^9` or `2e5`.
fn number(text: &str) -> Option<i64> {
    if let Some((base, power)) = text.split_once('^') {
        let size = base.strip_prefix('-').unwrap_or(base).parse::<i64>().ok()?;
        return size
            .checked_pow(power.parse().ok()?)?
            .checked_mul(base.parse::<i64>().ok()?.signum());
    }
    let (digits, power) = text.split_once('e').unwrap_or((text, "0"));
    digits.parse::<i64>().ok()?.checked_mul(10_i64.checked_pow(power.parse().ok()?)?)
}

fn values(format: &Format, var: Option<usize>, text: &str) -> Result<Values, String> {
    if var.is_none_or(|var| format.takes_numbers(var)) {
        let ends = text.split_once("..").and_then(|(low, high)| number(low).zip(number(high)));
        if let Some((first, last)) = ends {
            if first > last {
                return Err("the range is empty; write its lower end first".into());
            }
            let count = usize::try_from(last.abs_diff(first)).unwrap_or(usize::MAX);
            return Ok(Values::Range { first, count: count.saturating_add(1) });
        }
        if let Some(number) = number(text) {
            return Ok(Values::Number(number));
        }
    }
    let var = var.ok_or("expected an integer or a range such as 1..30")?;
    let value = format.read_word(var, text).map_err(|form| format!("expected {form}"))?;
    Ok(Values::Whole(value, text.into()))
}

/// One setting for each of the format's variables, in the order of the arguments.
pub fn settings(format: &Format, arguments: &[String]) -> Result<Vec<Setting>, String> {
    let names = format.names();
    let mut settings: Vec<Setting> = Vec::new();
    for argument in arguments {
        let wrong = |why: &str| format!("`{}`: {why}", clip(argument, 60));
        let (name, text) = argument.split_once('=').ok_or_else(|| wrong("expected NAME=VALUE"))?;
        let var = names.iter().position(|known| known == name);
        let has_own_lengths = (0..names.len()).any(|var| format.has_own_length(var));
        if var.is_none() && !(name == LENGTH && has_own_lengths) {
            let hint = match closest(name, names.iter().map(String::as_str)) {
                _ if format.tests_name() == Some(name) => "each cell is one test".to_owned(),
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("its names are {}", names.join(", ")),
            };
            return Err(wrong(&format!("a test has no such value; {hint}")));
        }
        if settings.iter().any(|setting| setting.var == var) {
            return Err(wrong("this name is given twice"));
        }
        let values = values(format, var, text).map_err(|why| wrong(&why))?;
        settings.push(Setting { name: name.into(), var, values });
    }
    if let Some(var) =
        (0..names.len()).find(|&var| settings.iter().all(|given| given.var != Some(var)))
    {
        let name = &names[var];
        return Err(match format.takes_numbers(var) {
            true => format!("`{name}` needs a value or a range, such as {name}=3 or {name}=1..20"),
            false => format!("`{name}` needs a value, written as one word after {name}="),
        });
    }
    let lacks_length = |setting: &&Setting| {
        let is_family = matches!(setting.values, Values::Whole(Given::Family(_), _));
        is_family && setting.var.is_some_and(|var| format.has_own_length(var))
    };
    match (settings.iter().find(lacks_length), settings.iter().any(|it| it.var.is_none())) {
        (Some(Setting { name, .. }), false) => {
            return Err(format!(
                "the family of `{name}` needs its lengths, such as {LENGTH}=1..30"
            ));
        }
        (None, true) => return Err(format!("`{LENGTH}` goes with a family, such as s=RB...")),
        _ => {}
    }
    let cells = settings.iter().fold(1, |cells, s| u64::saturating_mul(cells, s.count() as u64));
    match cells <= MOST_CELLS {
        true => Ok(settings),
        false => Err(format!("a table has at most {} cells; narrow a range", grouped(MOST_CELLS))),
    }
}
