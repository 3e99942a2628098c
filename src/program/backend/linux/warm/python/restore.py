"""Keeps one run of a script from changing what the next run in the same interpreter sees.

A change is either undone after the run, or made impossible: the interpreter then exits before it
happens, and the runner forks the script instead.
"""

import _ast
import builtins
import gc
import io
import os
import sys

import sources

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType
    from typing import Any, NoReturn

# A script that mentions one of these can change shared state in a way that is not followed here.
UNFOLLOWED_NAMES = """
    exec setattr delattr vars modules __builtins__ __dict__ __globals__ __setattr__ __delattr__
    settrace setprofile settrace_all_threads setprofile_all_threads DefaultContext FileIO
    seterrcall setbufsize set_bit_generator init_printing setfirstweekday
"""

# The functions of `os` that change nothing that outlasts a run. The standard descriptors are
# opened again for each run, so even `close` is one.
HARMLESS_IN_OS = """
    access close cpu_count device_encoding fspath fstat get_terminal_size getcwd getcwdb isatty
    listdir lseek lstat pread read readlink readv scandir stat strerror uname urandom write writev
"""

# Functions whose effect is not undone, or whose result would tell of earlier runs.
FORBIDDEN = {
    "sys": """addaudithook setswitchinterval setdlopenflags set_asyncgen_hooks
        set_coroutine_origin_tracking_depth unraisablehook""",
    "gc": "freeze unfreeze set_debug",
    "time": "process_time process_time_ns thread_time thread_time_ns clock_gettime clock_gettime_ns",
    "threading": "excepthook",
}

BEFORE_STORE = "__before_attribute_store__"
MISSING = object()

exit_now = os._exit
real_open = io.open


def give_up(*_arguments: object, **_keywords: object) -> "NoReturn":
    exit_now(1)


def open_for_reading(file: "Any", mode: str = "r", *more: "Any", **keywords: "Any") -> "Any":
    """A run may be repeated as a check, so it must not write files."""
    if not isinstance(file, int) and mode.strip("rbt"):
        give_up()
    return real_open(file, mode, *more, **keywords)


def is_restorable(script: sources.Sources) -> bool:
    return (
        not script.computes_imports
        and script.names.isdisjoint(UNFOLLOWED_NAMES.split())
        and script.unknown_libraries().isdisjoint(sys.modules)
    )


def compile_with_hooks(text: bytes, path: str) -> "CodeType":
    """Compiles `x.name = value` as `BEFORE_STORE(x, "name").name = value`, and `del` likewise."""
    tree = sources.parse(text, path)
    for node in list(sources.walk(tree)):
        if not isinstance(node, _ast.Attribute) or isinstance(node.ctx, _ast.Load):
            continue
        # Nearly all stores are to `self`, which is an instance of one of the script's classes.
        if isinstance(node.value, _ast.Name) and node.value.id == "self":
            continue
        hook = _ast.Name(BEFORE_STORE, _ast.Load())
        name = _ast.Constant(node.attr)
        node.value = _ast.Call(hook, [node.value, name], [])
        for added in (hook, name, node.value):
            for position in node._attributes:
                setattr(added, position, getattr(node, position))
    code: CodeType = compile(tree, path, "exec", dont_inherit=True)
    return code


def forbid_lasting_changes() -> None:
    harmless = set(HARMLESS_IN_OS.split())
    for name, value in list(vars(os).items()):
        if isinstance(value, type(len)) and name not in harmless:
            setattr(os, name, give_up)
    for module, names in FORBIDDEN.items():
        namespace = vars(sys.modules[module]) if module in sys.modules else {}
        namespace.update(dict.fromkeys(namespace.keys() & names.split(), give_up))
    vars(builtins)["open"] = vars(io)["open"] = open_for_reading


def container_restorer(container: "Any") -> "Callable[[], None]":
    original = container.copy()
    refill = container.extend if isinstance(container, list) else container.update

    def restore() -> None:
        if container != original:
            container.clear()
            refill(original)

    return restore


def setting_restorers(script: sources.Sources) -> "list[Callable[[], object]]":
    """What puts back each setting that the script might change. Most scripts need none."""
    names = script.names
    restorers: list[Callable[[], object]] = []

    def keep(module: str, setter: str, getter: str) -> None:
        if setter in names and hasattr(sys.modules.get(module), setter):
            set_value = getattr(sys.modules[module], setter)
            value = getattr(sys.modules[module], getter)()
            if isinstance(value, dict):
                restorers.append(lambda: set_value(**value))
            else:
                arguments = value if isinstance(value, tuple) else (value,)
                restorers.append(lambda: set_value(*arguments))

    keep("sys", "setrecursionlimit", "getrecursionlimit")
    keep("sys", "set_int_max_str_digits", "get_int_max_str_digits")
    keep("gc", "set_threshold", "get_threshold")
    keep("threading", "stack_size", "stack_size")
    keep("numpy", "seterr", "geterr")
    keep("numpy", "set_printoptions", "get_printoptions")
    if "disable" in names:
        restorers.append(gc.enable)
    # A generator that the script did not seed just goes on, which is as good as a new seed.
    if not names.isdisjoint(("seed", "setstate", "set_state")):
        restorers.append(lambda: sources.reseed(("random", *sources.OTHER_RANDOM)))

    # Lists such as `sys.path`. Each run gets an `argv` of its own.
    for module in script.libraries() & sys.modules.keys():
        namespace = vars(sys.modules[module])
        mentioned = {"filters"} if module == "warnings" else names - {"argv"}
        values = [namespace[name] for name in namespace.keys() & mentioned]
        restorers += [container_restorer(it) for it in values if type(it) in (list, dict, set)]
    return restorers


class Snapshot:
    """The state of the interpreter before its first run."""

    def __init__(self, script: sources.Sources) -> None:
        self.local = script.local
        self.own_modules = {"__main__", *script.local}
        self.unknown_libraries = script.unknown_libraries()
        self.modules = set(sys.modules)
        self.restorers = setting_restorers(script)
        # By the owner's id and the attribute's name: the owner, and the value that it had.
        self.attributes: dict[tuple[int, str], tuple[object, object]] = {}
        setattr(builtins, BEFORE_STORE, self.before_store)
        forbid_lasting_changes()

    def before_store(self, owner: object, name: str) -> object:
        if type(owner).__module__ not in self.own_modules:
            key = (id(owner), name)
            if key not in self.attributes:
                is_class = isinstance(owner, type)
                value = (
                    vars(owner).get(name, MISSING) if is_class else getattr(owner, name, MISSING)
                )
                self.attributes[key] = (owner, value)
        return owner

    def restore_attributes(self) -> None:
        while self.attributes:
            (_, name), (owner, value) = self.attributes.popitem()
            if value is not MISSING:
                setattr(owner, name, value)
            elif hasattr(owner, name):
                delattr(owner, name)

    def unload_local_modules(self) -> None:
        """What a known library imported on first use stays loaded."""
        if len(sys.modules) == len(self.modules):
            return
        for name in sys.modules.keys() - self.modules:
            top = name.partition(".")[0]
            if top in self.local:
                del sys.modules[name]
            elif top in self.unknown_libraries:
                give_up()
            else:
                self.modules.add(name)

    def restore_settings(self) -> None:
        for restore in self.restorers:
            restore()
