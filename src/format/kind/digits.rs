//! `digits(1..10^5)`: a positive number of any length.

use super::string::{Spelling, declare_letters, length};
use super::{Known, Placement};
use crate::format::expr::Expr;
use crate::format::model::Format;

pub(super) const DIGITS: Known = Known {
    name: "digits",
    usage: "`digits(n)` or `digits(1..10^5)`",
    placement: Placement::Token,
    declare: |declarer, name, arguments| {
        let length = length(declarer, name, arguments)?;
        Ok(declare_letters(declarer, name, length, b"0123456789".into(), Digits))
    },
};

#[derive(Debug)]
struct Digits;

impl Spelling for Digits {
    const NAME: &'static str = "digits";
    const NOUN: &'static str = "digit";
    const IS_NUMBER: bool = true;
    const RULE: Option<&'static str> = Some("no leading zero");

    /// The state is 1 past the first digit.
    fn step(&self, state: usize, letter: u8, _left: usize) -> Option<usize> {
        (state == 1 || letter != b'0').then_some(1)
    }

    fn require(&self, format: &mut Format, var: usize) {
        let of = &format.vars[var];
        let (length, why) =
            (of.lengths[of.rank() - 1].clone(), format!("{} needs a digit", of.name));
        format.structure(Expr::Const(1), length, &why);
    }
}
