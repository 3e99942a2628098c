//! Mistakes in rules that parse: some would fail late, and others would silently judge wrongly.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use starlark_syntax::syntax::ast::{
    AstAssignIdent, AstExpr, AstLiteral, AstNoPayload, AstStmt, AstString, BinOp, Clause, DefP,
    Expr, Stmt,
};
use starlark_syntax::syntax::uniplate::Visit;

use super::judging::{self, JUDGING_HOOKS};
use super::{Outline, bytes};
use crate::problem::rules::hints;
use crate::text::{Diagnostic, clip, closest};

/// The names that a rules file may define, and which parameter of each is the case.
const HOOKS: [(&str, usize); 7] = [
    ("start", 0),
    ("moves", 1),
    ("ending", 1),
    ("answer", 0),
    ("valid", 0),
    ("show", 1),
    ("NO_MOVE", 0),
];

pub fn check(
    module: &AstStmt,
    names: &[String],
    warnings: &mut Vec<Diagnostic>,
) -> Result<Outline, Diagnostic> {
    let mut walk = Walk { names, ..Walk::default() };
    walk.visit(Visit::Stmt(module), Scope { in_function: false, case: "case" })?;
    let Walk { mut used, called, functions, bare_outcome, signatures, mut outline, .. } = walk;
    // A variable or a function of the rules' own may be named `score` or `scored` too.
    let built_ins = &called - &functions;
    if let Some(span) = bare_outcome.filter(|_| built_ins.contains("outcome")) {
        let what = "an outcome is `WIN`, `LOSE` or `DRAW`, and all three count as true";
        return Err(Diagnostic::new(what, span).help("compare it, as in `outcome(state) == WIN`"));
    }
    outline.scored = built_ins.contains("scored");
    outline.asks_search =
        ["outcome", "length", "grundy", "score"].iter().any(|it| built_ins.contains(it));
    outline.lists_moves = called.contains("moves") && functions.contains("moves");
    let idle = signatures.into_iter().filter(|(name, _)| !used.contains(name)).collect();
    judging::find_hooks(&idle, &mut outline, warnings)?;
    used.extend(idle.keys());
    check_unused(&outline.definitions, &used, warnings)?;
    check_needed(&outline)?;
    Ok(outline)
}

fn check_unused(
    definitions: &BTreeMap<String, Range<usize>>,
    used: &HashSet<&str>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<(), Diagnostic> {
    let hooks = HOOKS.map(|(hook, _)| hook);
    let idle =
        |name: &str| !used.contains(name) && !hooks.contains(&name) && !name.starts_with('_');
    for (name, span) in definitions.iter().filter(|(name, _)| idle(name)) {
        let unused = Diagnostic::new(format!("nothing uses `{}`", clip(name, 40)), span.clone());
        let missing = hooks.into_iter().filter(|hook| !definitions.contains_key(*hook));
        if let Some(hook) = closest(name, missing) {
            return Err(unused.help(format!("did you mean `{hook}`?")));
        }
        if warnings.len() < 10 {
            warnings.push(unused.help(match closest(name, JUDGING_HOOKS) {
                Some(hook) => format!("did you mean `{hook}`?"),
                None => {
                    let all = [&hooks[..], &JUDGING_HOOKS].concat();
                    format!("counterplay looks only for {}", all.join(", "))
                }
            }));
        }
    }
    Ok(())
}

fn check_needed(outline: &Outline) -> Result<(), Diagnostic> {
    let (definitions, searches) = (&outline.definitions, outline.asks_search);
    let defines = |name: &str| definitions.contains_key(name);
    let place = definitions.values().min_by_key(|span| span.start).cloned().unwrap_or(0..0);
    if !defines("start") && !defines("answer") {
        // Moves that nothing asks about are a game whose start was forgotten.
        let judges = outline.check.is_some() || outline.has_interact;
        if judges || defines("valid") && (searches || !defines("moves")) {
            return Ok(());
        }
        return Err(Diagnostic::new("the rules define neither `start` nor `answer`", place)
            .help("add `def start(case):`, which returns the first position"));
    }
    if !defines("moves") && (!defines("answer") || searches && defines("start")) {
        return Err(Diagnostic::new(hints::NO_MOVES.0, place).help(hints::NO_MOVES.1));
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Scope<'a> {
    in_function: bool,
    /// What the enclosing hook calls its case.
    case: &'a str,
}

#[derive(Default)]
struct Walk<'a> {
    names: &'a [String],
    used: HashSet<&'a str>,
    called: HashSet<&'a str>,
    functions: HashSet<&'a str>,
    /// The first `outcome(...)` that is used as a condition.
    bare_outcome: Option<Range<usize>>,
    /// The parameters of the top-level functions that are named like a hook that judges.
    signatures: BTreeMap<&'a str, Vec<&'a str>>,
    outline: Outline,
}

impl<'a> Walk<'a> {
    fn visit(&mut self, node: Visit<'a, AstNoPayload>, scope: Scope<'a>) -> Result<(), Diagnostic> {
        let scope = match node {
            Visit::Stmt(statement) => self.statement(statement, scope)?,
            Visit::Expr(expression) => self.expression(expression, scope).map(|()| scope)?,
        };
        node.visit_children_err(|child| self.visit(child, scope))
    }

    /// Returns the scope of the statement's children.
    fn statement(&mut self, node: &'a AstStmt, scope: Scope<'a>) -> Result<Scope<'a>, Diagnostic> {
        match &node.node {
            Stmt::Def(def) => return self.function(def, scope),
            Stmt::Assign(assign) => {
                let mut targets = Vec::new();
                assign.lhs.visit_lvalue(|name| targets.push(name));
                for name in targets {
                    if !scope.in_function {
                        self.define(name);
                    } else if name.ident == "NO_MOVE" {
                        let what = "`NO_MOVE` has no effect inside a function";
                        return Err(Diagnostic::new(what, bytes(name.span))
                            .help("set it at the top level, or decide in `ending(state, case)`"));
                    }
                }
            }
            Stmt::If(condition, _) | Stmt::IfElse(condition, _) => self.condition(condition),
            Stmt::For(each) => check_iterable(&each.over)?,
            _ => {}
        }
        Ok(scope)
    }

    fn function(
        &mut self,
        def: &'a DefP<AstNoPayload>,
        outer: Scope<'a>,
    ) -> Result<Scope<'a>, Diagnostic> {
        self.functions.insert(&def.name.ident);
        let mut scope = Scope { in_function: true, ..outer };
        if outer.in_function {
            return Ok(scope);
        }
        if let Some((hook, index)) = HOOKS.into_iter().find(|(hook, _)| *hook == def.name.ident) {
            if self.outline.definitions.contains_key(hook) {
                let what = format!("`{hook}` is defined twice");
                return Err(Diagnostic::new(what, bytes(def.name.span)).help("remove one of them"));
            }
            if let Some(parameter) = def.params.get(index).and_then(|parameter| parameter.ident()) {
                scope.case = &parameter.ident;
                if parameter.ident == "case" {
                    self.outline.naming_case.push(hook.to_owned());
                }
            }
        }
        if JUDGING_HOOKS.contains(&&*def.name.ident) {
            let names = def.params.iter().filter_map(|it| Some(&*it.ident()?.ident));
            self.signatures.insert(&def.name.ident, names.collect());
        }
        self.define(&def.name);
        Ok(scope)
    }

    fn define(&mut self, name: &AstAssignIdent) {
        self.outline.definitions.entry(name.ident.clone()).or_insert(bytes(name.span));
    }

    fn expression(&mut self, node: &'a AstExpr, scope: Scope<'a>) -> Result<(), Diagnostic> {
        match &node.node {
            Expr::Identifier(name) => drop(self.used.insert(&name.ident)),
            Expr::Call(function, _) => {
                if let Expr::Identifier(name) = &function.node {
                    self.called.insert(&name.ident);
                }
            }
            Expr::Dot(owner, field) if is_name(owner, "case") || is_name(owner, scope.case) => {
                self.check_field(field)?;
            }
            Expr::Dot(_, method) if !self.names.contains(method) => {
                if let Some(fix) = hints::for_missing_method(method) {
                    let what = format!("Starlark has no `.{}`", method.node);
                    return Err(Diagnostic::new(what, bytes(method.span)).help(fix));
                }
            }
            Expr::Not(condition) => self.condition(condition),
            Expr::If(choice) => self.condition(&choice.0),
            Expr::Op(left, BinOp::And | BinOp::Or, right) => {
                self.condition(left);
                self.condition(right);
            }
            Expr::ListComprehension(_, first, rest) | Expr::DictComprehension(_, first, rest) => {
                check_iterable(&first.over)?;
                for clause in rest {
                    match clause {
                        Clause::For(each) => check_iterable(&each.over)?,
                        Clause::If(condition) => self.condition(condition),
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn condition(&mut self, node: &AstExpr) {
        if matches!(&node.node, Expr::Call(function, _) if is_name(function, "outcome")) {
            self.bare_outcome.get_or_insert(bytes(node.span));
        }
    }

    fn check_field(&self, field: &AstString) -> Result<(), Diagnostic> {
        if self.names.contains(field) {
            return Ok(());
        }
        let what = format!("the input has no `{}`", clip(field, 40));
        let fix = match closest(field, self.names.iter().map(String::as_str)) {
            Some(name) => format!("did you mean `{name}`?"),
            None => format!("a case is one test, and has {}", self.names.join(", ")),
        };
        Err(Diagnostic::new(what, bytes(field.span)).help(fix))
    }
}

fn is_name(node: &AstExpr, name: &str) -> bool {
    matches!(&node.node, Expr::Identifier(found) if found.ident == name)
}

fn check_iterable(over: &AstExpr) -> Result<(), Diagnostic> {
    match over.node {
        Expr::Literal(AstLiteral::String(_)) => {
            let what = "Starlark cannot loop over a string";
            Err(Diagnostic::new(what, bytes(over.span)).help(hints::STRING_LOOP))
        }
        _ => Ok(()),
    }
}
