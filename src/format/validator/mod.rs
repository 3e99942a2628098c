//! A strict validator that runs without counterplay: `validator.py`, with the format as its data.

use serde_json::{Value as Data, json};

use super::expr::{Expr, Op};
use super::model::{Condition, Format, Method, Node, Reason, Role, Subscript, Summed, Var};
use super::pairs::{PairCondition, unpaired};
use super::taken::Direction;

const SCRIPT: &str = include_str!("validator.py");
const PLACEHOLDER: &str = "FORMAT = \"{}\"";

impl Expr {
    /// A number past 64 bits is given as arithmetic, which any JSON can hold.
    pub(super) fn as_data(&self) -> Data {
        const WORD: i128 = 1 << 62;
        match self {
            Expr::Const(number) => match i64::try_from(*number) {
                Ok(number) => json!(number),
                Err(_) => {
                    let [high, low] = [number / WORD, number % WORD].map(Expr::Const);
                    json!(["Add", ["Mul", high.as_data(), WORD as i64], low.as_data()])
                }
            },
            Expr::Slot(slot) => json!([slot]),
            Expr::Binary(op, sides) => {
                json!([name_of(*op), sides[0].as_data(), sides[1].as_data()])
            }
        }
    }
}

fn name_of(op: Op) -> String {
    match op {
        Op::Test(relation) => format!("{relation:?}"),
        _ => format!("{op:?}"),
    }
}

/// 1 where it holds.
fn test_of(condition: &Condition) -> Expr {
    let sides = [condition.left.clone(), condition.right.clone()];
    Expr::Binary(Op::Test(condition.relation), Box::new(sides))
}

fn layout(nodes: &[Node]) -> Data {
    let node = |node: &Node| match node {
        Node::Token(var) => json!(["token", var]),
        Node::LineEnd => json!(["end"]),
        Node::Repeat { count, columns, body } => {
            json!(["repeat", count.as_data(), columns, layout(body)])
        }
        Node::Choice { tag, columns, kinds } => {
            json!(["choice", [tag], columns, Vec::from_iter(kinds.iter().map(|it| layout(it)))])
        }
    };
    nodes.iter().map(node).collect()
}

fn summed(role: &str, Summed { term, slots, lead, method }: &Summed) -> Data {
    let (method, within) = match method {
        Method::Add | Method::Count => ("add", None),
        Method::Running => ("running", None),
        Method::Occurrences(column) => ("occurrences", Some(column)),
        Method::Different => ("different", None),
    };
    json!({
        "role": role, "term": term.as_data(), "slots": slots, "lead": lead, "method": method,
        "within": within,
    })
}

fn slot(var: &Var) -> Data {
    let subscript = |subscript: &Subscript| match subscript {
        Subscript::Step { level, shift } => json!([level, Expr::Const(*shift).as_data()]),
        Subscript::At(place) => json!([null, place.as_data()]),
    };
    let mut data = match &var.role {
        Role::Column => json!({"role": "column"}),
        Role::Tests => json!({"role": "tests"}),
        Role::Index(level) => json!({"role": "index", "level": level.map_or(-1, |it| it as i64)}),
        Role::Sum(of) => summed("sum", of),
        Role::Tally(of) => summed("tally", of),
        Role::Element { of, subscripts } => {
            json!({"role": "element", "of": of, "subscripts": Vec::from_iter(subscripts.iter().map(subscript))})
        }
    };
    let kinds = |bits: u64| Vec::from_iter((0..u64::BITS).filter(|kind| bits >> kind & 1 == 1));
    let is_column = var.role == Role::Column;
    let direction = var.order.map(|it| if it.direction == Direction::Up { 1 } else { -1 });
    data["name"] = json!(var.name);
    data["lengths"] = var.lengths.iter().map(Expr::as_data).collect();
    data["presence"] = json!(var.presence.map(|it| (it.tag, kinds(it.kinds))));
    data["distinct"] = json!(var.distinct.filter(|_| is_column).map(|it| it.depth));
    data["direction"] = json!(direction);
    data["letters"] = json!(var.letters());
    data["words"] = json!(var.kind.words());
    data["own_length"] = json!(var.kind.own_length());
    data["is_row_number"] = json!(var.kind.is_row_number());
    data["kind"] = var.kind.as_data();
    data
}

impl Format {
    /// A Python 3 script that exits with 42 on a valid input, and with 43 on any other.
    pub fn validator(&self) -> String {
        let held = self.conditions.iter().filter(|condition| condition.reason != Reason::Implied);
        let (of_tests, of_file): (Vec<_>, Vec<_>) = held.partition(|it| self.is_per_test(it));
        let conditions = |conditions: Vec<&Condition>| -> Data {
            let one = |it: &Condition| {
                let (test, complaint) = (test_of(it).as_data(), self.demand(&it.reason));
                json!({"test": test, "slots": it.slots, "lead": it.lead, "complaint": complaint})
            };
            conditions.into_iter().map(one).collect()
        };
        let rows = |constraint: usize, columns: &[usize], depth: usize, is_distinct: bool| {
            let complaint = self.demand(&Reason::Constraint(constraint));
            json!({"columns": columns, "depth": depth, "is_distinct": is_distinct, "complaint": complaint})
        };
        let distinct =
            self.distinct_rows.iter().map(|it| rows(it.constraint, &it.columns, it.depth, true));
        let unlike = self
            .unlike_strings
            .iter()
            .map(|it| rows(it.constraint, &it.columns, self.vars[it.columns[0]].rank() - 1, false));
        let data = json!({
            "has_tests": self.has_tests,
            "tests": self.tests_slot(),
            "slots": Vec::from_iter(self.vars.iter().map(slot)),
            "layout": layout(&self.layout),
            "conditions": conditions(of_tests),
            "file_conditions": conditions(of_file),
            "rows": Vec::from_iter(distinct.chain(unlike)),
            "pairs": Vec::from_iter(self.pairs.iter().map(|pair| self.pair_as_data(pair))),
        });
        // A JSON string is a Python string too.
        SCRIPT.replacen(PLACEHOLDER, &format!("FORMAT = {}", json!(data.to_string())), 1)
    }

    fn demand(&self, reason: &Reason) -> String {
        match reason {
            Reason::Constraint(index) => format!("expected {}", self.texts[*index]),
            Reason::Structure(why) => why.clone(),
            Reason::Implied => String::new(),
        }
    }

    fn pair_as_data(&self, pair: &PairCondition) -> Data {
        let mut terms = [Vec::new(), Vec::new()];
        let test = self.by_terms(&test_of(&pair.condition), &mut terms).as_data();
        let sides = [0, 1].map(|side| {
            json!({"lead": pair.leads[side], "slots": pair.indexed_slots(self, side), "terms": terms[side]})
        });
        json!({
            "test": test, "sides": sides, "shares_a_list": pair.shares_a_list, "by_row": pair.by_row,
            "complaint": self.demand(&pair.condition.reason),
        })
    }

    /// `expr` with a new slot for each of its largest parts that read one side of a pair.
    fn by_terms(&self, expr: &Expr, terms: &mut [Vec<(usize, Data)>; 2]) -> Expr {
        let reads = |side: usize| {
            let mut slots = expr.slots().into_iter().map(unpaired);
            slots.any(|(slot, on)| on == side && self.vars[slot].is_indexed())
        };
        match expr {
            Expr::Const(_) => expr.clone(),
            Expr::Binary(op, parts) if reads(0) && reads(1) => {
                let parts = [self.by_terms(&parts[0], terms), self.by_terms(&parts[1], terms)];
                Expr::Binary(*op, Box::new(parts))
            }
            _ => {
                let name = terms[0].len() + terms[1].len();
                terms[usize::from(reads(1))].push((name, one_sided(expr).as_data()));
                Expr::Slot(name)
            }
        }
    }
}

fn one_sided(expr: &Expr) -> Expr {
    match expr {
        Expr::Const(_) => expr.clone(),
        Expr::Slot(slot) => Expr::Slot(unpaired(*slot).0),
        Expr::Binary(op, parts) => {
            Expr::Binary(*op, Box::new([one_sided(&parts[0]), one_sided(&parts[1])]))
        }
    }
}
