"""Run as `python -c THIS SCRIPT ARGUMENTS`: compiles SCRIPT once, and forks for each run.

server.rs describes the messages. Any failure before a fork makes the runner start the script cold.
"""

import _thread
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


def serve(home: "list[str]") -> None:
    """Returns only in a child. Each page that either side writes is copied, so both do little."""
    # Imported here, with neither the current folder nor the script's on the path to shadow them.
    import resource  # noqa: F401
    from struct import Struct

    sys.path[:0] = home
    pack = Struct("4q").pack
    count, previous = len(sys.argv), b""
    if hasattr(gc, "freeze"):
        gc.freeze()
    os.write(CHANNEL, os.getpid().to_bytes(8, sys.byteorder))
    while True:
        command = os.read(CHANNEL, 16 << 10)
        if not command:
            os._exit(0)
        if command != previous:
            previous = command
            sys.argv = [os.fsdecode(word) for word in command.split(b"\0")[-count - 1 : -1]]
        child = os.fork()
        if child == 0:
            os.close(CHANNEL)
            return
        _, status, usage = os.wait4(child, 0)
        try:
            os.waitpid(-1, os.WNOHANG)
            orphans = True
        except ChildProcessError:
            orphans = False
        microseconds = int((usage.ru_utime + usage.ru_stime) * 1e6)
        os.write(CHANNEL, pack(status, microseconds, usage.ru_maxrss, orphans))


def could_still_write() -> bool:
    """Whether anything that the script made might write when it is destroyed."""
    objects = gc.get_objects()
    kinds = {kind for kind in set(map(type, objects)) if hasattr(kind, "__del__")}
    if not kinds:
        return False
    if not kinds <= {io.FileIO, io.BufferedReader, io.TextIOWrapper}:
        return True
    return any(type(it) in kinds and not it.closed and it.writable() for it in objects)


def destroy_script() -> None:
    """The first steps of the interpreter's teardown, in its order, for the script alone."""
    gc.collect()
    sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__
    del sys.modules["__main__"]
    gc.collect()


def leave_early() -> None:
    """The last exit handler. Skips the interpreter's teardown, which costs more than most runs."""
    try:
        # The C library may hold output that was written through ctypes.
        if succeeded and "ctypes" not in sys.modules:
            sys.stdout.flush()
            sys.stderr.flush()
            if not could_still_write():
                os._exit(0)
            destroy_script()
            sys.stdout.flush()
            sys.stderr.flush()
            if not could_still_write():
                os._exit(0)
    except Exception:  # noqa: BLE001, S110
        pass  # The teardown meets the same error, and reports it as a cold start would.
    # The teardown destroys only what the collector may look at.
    gc.unfreeze()


del sys.argv[0]
script = os.path.abspath(sys.argv[0])
folder = os.path.dirname(os.path.realpath(script))
# `-c` put the current folder first on the path, where a script gets its own folder.
home = [folder] if sys.path[:1] == [""] else []
del sys.path[: len(home)]
with open(script, "rb") as source:
    code = compile(source.read(), script, "exec", dont_inherit=True)
preload(set(code.co_names), folder)
succeeded = False
# PyPy has no `freeze`, and no teardown to speak of.
if hasattr(gc, "freeze"):
    atexit.register(leave_early)
server = sys.modules["__main__"]

serve(home)
main = sys.modules["__main__"] = type(sys)("__main__")
vars(main).update(
    __file__=script, __cached__=None, __annotations__={}, __builtins__=sys.modules["builtins"]
)
try:
    exec(code, vars(main))  # noqa: S102
    succeeded = True
except SystemExit as stop:
    succeeded = stop.code is None or (isinstance(stop.code, int) and stop.code == 0)
    if not succeeded:
        raise
except Exception as error:  # noqa: BLE001
    # The traceback starts at the script, as it does on a cold start.
    trace = error.__traceback__ and error.__traceback__.tb_next
    sys.excepthook(type(error), error.with_traceback(trace), trace)
    sys.exit(1)
finally:
    # Nothing of ours may keep the script's globals alive.
    del main
# With no thread to wait for, the exit handlers are what comes next.
if not _thread._count():
    atexit._run_exitfuncs()
