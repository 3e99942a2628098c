"""Reads a script and the local modules that it imports, and loads their libraries once."""

import _ast
import gc
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

# Importing one of these prints nothing and reads no input, and `reuse.py` knows what state it
# keeps. Any other library is imported by each run, and that run is a fork.
STANDARD = """
    __future__ abc array atexit base64 binascii bisect builtins calendar cmath collections
    contextlib copy dataclasses datetime decimal enum fractions functools gc graphlib hashlib heapq
    inspect io itertools json math numbers operator os pathlib pprint queue random re statistics
    string struct sys textwrap threading time traceback types typing unicodedata warnings zlib
"""
THIRD_PARTY = "atcoder more_itertools networkx numpy scipy sortedcontainers sympy"
KNOWN = frozenset(STANDARD.split() + THIRD_PARTY.split())

# The size of the note in which a fork names the modules that it had to import.
NOTE_BYTES = 16 << 10

# Random number generators that, unlike `random`, do not seed themselves after a fork.
OTHER_RANDOM = ("numpy.random", "sympy.core.random")


def walk(tree: _ast.AST) -> "Iterator[_ast.AST]":
    """As `ast.walk`, whose module takes longer to import than most scripts take to run."""
    pending: list[object] = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, list):
            pending += node
        elif isinstance(node, _ast.AST):
            pending += [getattr(node, field, None) for field in node._fields]
            yield node


def parse(text: bytes, path: str) -> "Any":
    return compile(text, path, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)


def module_file(stem: str) -> "str | None":
    """The source of the module whose path, without an extension, is `stem`."""
    for path in (os.path.join(stem, "__init__.py"), stem + ".py"):
        if os.path.isfile(path):
            return path
    return None


class Sources:
    """What a script's own files say. It errs on the side of too many names and imports."""

    def __init__(self, script: str, folder: str) -> None:
        self.script = script
        self.folder = folder
        # By path: the script, and each local module.
        self.texts: dict[str, bytes] = {}
        # The top-level names of the local modules.
        self.local: set[str] = set()
        # The dotted names of all other imports. `from a import b` gives `a.b`.
        self.imports: set[str] = set()
        # Every variable and attribute that is mentioned.
        self.names: set[str] = set()
        # Whether a module is imported by a name that is only known at run time.
        self.computes_imports = False
        self.read(script)

    def read(self, path: str) -> None:
        if path in self.texts:
            return
        with open(path, "rb") as file:
            self.texts[path] = file.read()
        try:
            tree = parse(self.texts[path], path)
        except (SyntaxError, ValueError):
            return  # The run reports it, if it does import this file.
        literal_imports = set()
        for node in walk(tree):
            if isinstance(node, _ast.Attribute):
                self.names.add(node.attr)
            elif isinstance(node, _ast.Name):
                self.names.add(node.id)
                if node.id == "__import__" and node not in literal_imports:
                    self.computes_imports = True
            elif isinstance(node, _ast.Import):
                for alias in node.names:
                    self.follow(alias.name)
            elif isinstance(node, _ast.ImportFrom):
                self.follow_from(node, path)
            elif isinstance(node, _ast.Call) and getattr(node.func, "id", "") == "__import__":
                name = getattr(node.args[0], "value", None) if len(node.args) == 1 else None
                if isinstance(name, str):
                    self.follow(name)
                    literal_imports.add(node.func)

    def follow(self, name: str) -> None:
        top = name.partition(".")[0]
        # A folder with no `__init__.py` is a package too, but shadows nothing.
        if (top not in KNOWN or self.shadows(top)) and self.read_package(self.folder, name):
            self.local.add(top)
        else:
            self.imports.add(name)

    def follow_from(self, node: _ast.ImportFrom, path: str) -> None:
        package = path
        for _ in range(node.level):
            package = os.path.dirname(package)
        for alias in node.names:
            self.names.add(alias.name)
            name = f"{node.module}.{alias.name}" if node.module else alias.name
            if node.level:
                self.read_package(package, name)
            else:
                self.follow(name)

    def read_package(self, folder: str, name: str) -> bool:
        """Reads each file along a dotted name, and says whether there was any."""
        found = False
        for part in name.split("."):
            folder = os.path.join(folder, part)
            path = module_file(folder)
            if path:
                self.read(path)
                found = True
        return found

    def shadows(self, name: str) -> bool:
        """Whether a file beside the script takes the place of the top-level module `name`."""
        stem = os.path.join(self.folder, name)
        return name not in sys.builtin_module_names and module_file(stem) is not None

    def libraries(self) -> "set[str]":
        return {name.partition(".")[0] for name in self.imports}

    def unknown_libraries(self) -> "set[str]":
        return self.libraries() - KNOWN - self.local

    def preload(self) -> bool:
        """Imports the known libraries. If a local file would shadow a module that one of them
        needs, forgets them all again and gives False."""
        wanted = {name for name in self.imports if name.partition(".")[0] in KNOWN}
        before = set(sys.modules)
        for name in sorted(wanted):
            module, _, member = name.rpartition(".")
            try:
                __import__(module or member, fromlist=[member] if module else [])
            except ImportError:
                continue  # The script meets the same error.
        loaded = set(sys.modules) - before
        if not any(map(self.shadows, {name.partition(".")[0] for name in loaded})):
            return True
        if "numpy" in loaded:
            raise ImportError("NumPy cannot be imported twice, so the script has to start cold")
        for name in loaded:
            del sys.modules[name]
        return False


class LateImports:
    """Large libraries import parts of themselves on first use, which every fork would repeat. So a
    fork names them in memory that it shares with the server, and the server imports them."""

    def __init__(self, script: Sources) -> None:
        from mmap import mmap

        self.libraries = script.libraries().intersection(THIRD_PARTY.split()) - script.local
        self.note = mmap(-1, NOTE_BYTES)
        self.count = len(sys.modules)

    def report(self) -> None:
        if len(sys.modules) > self.count:
            late = list(sys.modules)[self.count :]
            names = " ".join(name for name in late if name.partition(".")[0] in self.libraries)
            self.note.write(names.encode()[: NOTE_BYTES - 1] + b"\0")

    def load(self) -> None:
        if self.note[0]:
            for name in self.note[: self.note.find(b"\0")].decode().split():
                try:
                    __import__(name)
                except ImportError:
                    continue  # The note was cut short.
            self.note[0] = 0
            self.count = len(sys.modules)
            gc.freeze()


def reseed(modules: "tuple[str, ...]") -> None:
    """Seeds those of `modules` that are loaded from the system, as importing them does."""
    for name in modules:
        if name in sys.modules:
            sys.modules[name].seed()
