//! Whether a function named `check` or `interact` is that hook, or a helper of the same name.

use std::collections::BTreeMap;

use super::Outline;
use crate::problem::Check;
use crate::text::Diagnostic;

pub const JUDGING_HOOKS: [&str; 2] = ["check", "interact"];

/// `idle` has the parameters of each such function that nothing refers to.
pub fn find_hooks(
    idle: &BTreeMap<&str, Vec<&str>>,
    outline: &mut Outline,
    warnings: &mut Vec<Diagnostic>,
) -> Result<(), Diagnostic> {
    for (name, parameters) in idle {
        match (*name, &parameters[..]) {
            ("check", ["case", _]) => outline.check = Some(Check::Alone),
            ("check", ["case", _, _]) => outline.check = Some(Check::WithExpected),
            ("interact", ["case", _]) => outline.has_interact = true,
            _ => {
                let form = match *name {
                    "check" => "`def check(case, output):` or `def check(case, output, expected):`",
                    _ => "`def interact(case, player):`",
                };
                let span = outline.definitions[*name].clone();
                let unused = Diagnostic::new(format!("nothing uses `{name}`"), span);
                warnings.push(unused.help(format!("to have it judge, write {form}")));
            }
        }
    }
    if outline.check.is_some() && outline.has_interact {
        let both = Diagnostic::new(
            "`check` and `interact` both judge",
            outline.definitions["check"].clone(),
        );
        return Err(both.help("do the checking at the end of `interact`"));
    }
    Ok(())
}
