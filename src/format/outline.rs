//! A format that is still being put together: it can read inputs, and may lack bounds.

use super::case::{Case, Value};
use super::expr::Span;
use super::model::Format;
use super::read::InputError;
use super::syntax::{FormatError, Syntax};

pub struct Outline(Format);

impl Outline {
    pub fn new(input: &str, constraints: &[&str]) -> Result<Outline, FormatError> {
        let (mut format, _) = Format::resolve(&Syntax::parse(input, constraints)?.0)?;
        format.texts = constraints.iter().map(|text| (*text).to_owned()).collect();
        format.domains = vec![Span::ALL; format.vars.len()];
        Ok(Outline(format))
    }

    pub fn read(&self, input: &str) -> Result<Vec<Case>, InputError> {
        self.0.read(input.as_bytes())
    }

    pub fn render(&self, cases: &[Case]) -> String {
        self.0.render(cases)
    }

    /// Each token that a test has under this name.
    pub fn tokens(&self, name: &str, case: &Case) -> Vec<String> {
        let format = &self.0;
        let Some(var) = format.columns().find(|var| format.vars[*var].name == name) else {
            return Vec::new();
        };
        let own: &Value = &case.values[var];
        match format.vars[var].letters() {
            Some(_) => {
                own.texts().into_iter().filter(|text| !text.is_empty()).map(str::to_owned).collect()
            }
            None => format
                .places(var, &case.values)
                .map(|at| format.spelt(var, own.number(at).into()))
                .collect(),
        }
    }

    /// The first name that lacks a lower or an upper bound, and which of them.
    pub fn first_unbounded(mut self) -> Option<(String, [bool; 2])> {
        self.0.settle().then_some(())?;
        self.0.borrow_bounds();
        let format = &self.0;
        format.columns().chain([format.tests_slot()]).find_map(|slot| {
            let domain = format.domains[slot];
            let lacks = [domain.lo < Span::I64.lo, domain.hi > Span::I64.hi];
            lacks.contains(&true).then(|| (format.vars[slot].name.clone(), lacks))
        })
    }
}
