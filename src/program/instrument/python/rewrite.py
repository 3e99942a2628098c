"""Run as `python rewrite.py SCRIPT FOLDER draws|trace`: writes an instrumented copy of SCRIPT.

FOLDER gets `program.py`, and `lines`, which has a row of line numbers for each block.
"""

import ast
import os
import sys

RUNTIME = "_counterplay"
# In the order of `OPERATORS` in counterplay_trace.py.
OPERATORS = [ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Mod]
# What follows one of these may not run whenever what came before it has.
BRANCHES = (ast.If, ast.For, ast.While, ast.Try, ast.With)


def call(function: str, *arguments: "ast.expr | int") -> ast.Call:
    name = ast.Attribute(ast.Name(RUNTIME, ast.Load()), function, ast.Load())
    return ast.Call(name, [ast.Constant(it) if isinstance(it, int) else it for it in arguments], [])


def is_preamble(statement: ast.stmt) -> bool:
    """A docstring or a `__future__` import, which has to stay first."""
    if isinstance(statement, ast.ImportFrom):
        return statement.module == "__future__"
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


class Tracer(ast.NodeTransformer):
    def __init__(self) -> None:
        self.blocks: list[list[int]] = []
        self.sites = 0

    def new_block(self) -> ast.Call:
        self.blocks.append([])
        return call("enter", len(self.blocks) - 1)

    def new_site(self) -> int:
        self.sites += 1
        return self.sites

    def in_blocks(self, statements: "list[ast.stmt]") -> "list[ast.stmt]":
        traced: list[ast.stmt] = []
        starts_block = True
        for statement in statements:
            if not is_preamble(statement):
                if starts_block:
                    traced.append(ast.Expr(self.new_block()))
                self.blocks[-1].append(statement.lineno)
                starts_block = isinstance(statement, BRANCHES)
            traced.append(statement)
        return traced

    def generic_visit(self, node: ast.AST) -> ast.AST:
        # Numba compiles such a function, and knows none of ours.
        if "jit" in "".join(map(ast.dump, getattr(node, "decorator_list", []))):
            return node
        super().generic_visit(node)
        for field, value in ast.iter_fields(node):
            if isinstance(value, list) and value and isinstance(value[0], ast.stmt):
                setattr(node, field, self.in_blocks(value))
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.ifs.insert(0, self.new_block())
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        sides = [node.left, *node.comparators]
        # The middle of a chain is evaluated once, and here it stands twice.
        is_plain = all(isinstance(side, (ast.Name, ast.Constant)) for side in sides[1:-1])
        if not is_plain or any(type(operator) not in OPERATORS for operator in node.ops):
            return node
        links: list[ast.expr] = [
            call("compare", self.new_site(), OPERATORS.index(type(operator)), *sides[at : at + 2])
            for at, operator in enumerate(node.ops)
        ]
        return links[0] if len(links) == 1 else ast.BoolOp(ast.And(), links)

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        """A remainder compares too: it does nothing to a number below the modulus."""
        self.generic_visit(node)
        if not isinstance(node.op, ast.Mod):
            return node
        return call("compare", self.new_site(), OPERATORS.index(ast.Mod), node.left, node.right)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        has_two = len(node.args) == 2 and not any(isinstance(it, ast.Starred) for it in node.args)
        if getattr(node.func, "id", "") in ("min", "max") and has_two and not node.keywords:
            return call("choose", self.new_site(), node.func, *node.args)
        return node


def imported_names(tree: ast.Module) -> "set[str]":
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            names.add(node.module or "")
    return {name.partition(".")[0] for name in names}


def prelude(script: str, instrument: str, imports: "set[str]") -> "list[ast.stmt]":
    lines = [f"import counterplay_{instrument} as {RUNTIME}", f"__file__ = {script!r}"]
    # The author's own modules stay where they are.
    folder = os.path.dirname(os.path.realpath(script))
    if not imports.isdisjoint(os.path.splitext(name)[0] for name in os.listdir(folder)):
        lines.append(f"__import__('sys').path.insert(0, {folder!r})")
    if instrument == "trace" and "random" in imports:
        lines.append("__import__('random').seed(0)")
    return ast.parse("\n".join(lines)).body


def main(script: str, folder: str, instrument: str) -> None:
    with open(script, "rb") as source:
        tree = ast.parse(source.read(), script)
    tracer = Tracer()
    if instrument == "trace":
        tracer.visit(tree)
    start = 0
    while start < len(tree.body) and is_preamble(tree.body[start]):
        start += 1
    tree.body[start:start] = prelude(script, instrument, imported_names(tree))
    with open(os.path.join(folder, "program.py"), "w", encoding="utf-8") as program:
        program.write(ast.unparse(ast.fix_missing_locations(tree)))
    with open(os.path.join(folder, "lines"), "w", encoding="utf-8") as lines:
        lines.writelines(" ".join(map(str, block)) + "\n" for block in tracer.blocks)


main(*sys.argv[1:])
