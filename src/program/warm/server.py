"""Run as `python -c THIS SCRIPT ARGUMENTS`: compiles SCRIPT once, and forks for each run.

mod.rs describes the messages. Any failure before a fork makes the runner start the script cold.
"""

import atexit
import gc
import io
import os
import sys

CHANNEL = 3

# Standard modules that are worth loading once, since they keep nothing that differs between runs.
# `random` seeds itself again after a fork.
PRELOADED = """
    array bisect cmath collections copy dataclasses datetime decimal enum fractions functools heapq
    itertools json math operator queue random re statistics string threading time typing
"""


def preload(names: "set[str]", folder: str) -> None:
    """Imports the harmless modules among `names`, unless a file in `folder` would shadow one."""
    before = set(sys.modules)
    for name in PRELOADED.split():
        if name in names:
            __import__(name)
    loaded = set(sys.modules) - before
    if loaded & {entry.partition(".")[0] for entry in os.listdir(folder)}:
        for name in loaded:
            del sys.modules[name]


def serve(count: int) -> "list[bytes]":
    """Returns only in a child, with the last `count` words of its command line."""
    # Imported here so that the current folder, by now off the path, cannot shadow it.
    from struct import pack

    os.write(CHANNEL, pack("q", os.getpid()))
    while True:
        command = os.read(CHANNEL, 16 << 10)
        if not command:
            os._exit(0)
        child = os.fork()
        if child == 0:
            os.close(CHANNEL)
            return command.split(b"\0")[-count - 1 : -1]
        _, status, usage = os.wait4(child, 0)
        try:
            os.waitpid(-1, os.WNOHANG)
            orphans = True
        except ChildProcessError:
            orphans = False
        microseconds = int((usage.ru_utime + usage.ru_stime) * 1e6)
        os.write(CHANNEL, pack("4q", status, microseconds, usage.ru_maxrss, orphans))


def needs_teardown() -> bool:
    """Whether anything that the script made could still write when it is destroyed."""
    if "ctypes" in sys.modules:
        return True
    objects = gc.get_objects()
    kinds = {kind for kind in set(map(type, objects)) if hasattr(kind, "__del__")}
    if not kinds:
        return False
    if not kinds <= {io.FileIO, io.BufferedReader, io.TextIOWrapper}:
        return True
    return any(type(it) in kinds and not it.closed and it.writable() for it in objects)


def leave_early() -> None:
    """The last exit handler. Skips the interpreter's teardown, which costs more than most runs."""
    plain = sys.stdout is sys.__stdout__ and sys.stderr is sys.__stderr__
    try:
        if succeeded and plain and not needs_teardown():
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(0)
    except (OSError, ValueError):
        pass
    # The teardown destroys the script's globals only if the collector may look at them.
    gc.unfreeze()


del sys.argv[0]
script = os.path.abspath(sys.argv[0])
home = os.path.dirname(os.path.realpath(script))
# `-c` put the current folder first on the path, where a script gets its own folder.
has_home = sys.path[:1] == [""]
if has_home:
    del sys.path[0]
with open(script, "rb") as source:
    code = compile(source.read(), script, "exec", dont_inherit=True)
preload(set(code.co_names), home)

server = sys.modules["__main__"]
main = sys.modules["__main__"] = type(sys)("__main__")
vars(main).update(
    __file__=script, __cached__=None, __annotations__={}, __builtins__=sys.modules["builtins"]
)
succeeded = False
# PyPy has no `freeze`, and no teardown to speak of.
if hasattr(gc, "freeze"):
    atexit.register(leave_early)
    __import__("struct")
    __import__("resource")
    gc.collect()
    gc.freeze()

sys.argv = [os.fsdecode(word) for word in serve(len(sys.argv))]
if has_home:
    sys.path.insert(0, home)
try:
    exec(code, vars(main))  # noqa: S102
    succeeded = True
except SystemExit as stop:
    succeeded = stop.code is None or (isinstance(stop.code, int) and stop.code == 0)
    raise
except Exception as error:  # noqa: BLE001
    # The traceback starts at the script, as it does on a cold start.
    trace = error.__traceback__ and error.__traceback__.tb_next
    sys.excepthook(type(error), error.with_traceback(trace), trace)
    sys.exit(1)
finally:
    # Nothing of ours may keep the script's globals alive.
    del main
