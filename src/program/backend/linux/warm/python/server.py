"""Run as `python -c THIS SCRIPT ARGUMENTS`: compiles SCRIPT once, and forks for each run.

server.rs describes the messages. Any failure before a fork makes the runner start the script cold.
"""

import _thread
import atexit
import gc
import os
import sys

CHANNEL = 3
REUSE = b"+"
RETIRE = b"-"
ON_PIPES = b"="
# PyPy has no `freeze`, and its collector and its JIT would make reuse both slow and unlike a judge.
CAN_REUSE = hasattr(gc, "freeze") and sys.version_info >= (3, 8)

# `-c` put the current folder first on the path, where a script gets its own folder. Until that is
# added, nothing can shadow what we import.
has_home = sys.path[:1] == [""]
del sys.path[:has_home]

# The runner sends the source of our other modules, in this order.
OWN_MODULES = ("sources", "lifetime", "restore", "reuse")
for name in OWN_MODULES:
    text = os.read(CHANNEL, 64 << 10)
    module = sys.modules[name] = type(sys)(name)
    if CAN_REUSE or name not in ("restore", "reuse"):
        exec(text, vars(module))  # noqa: S102

# `os.wait4` imports `resource`.
import resource  # noqa: F401
from struct import Struct

import lifetime
import reuse
import sources

for name in OWN_MODULES:
    del sys.modules[name]


def discard_unread_command() -> None:
    """An interpreter may be killed before it has read its command, which is then not for us."""
    os.set_blocking(CHANNEL, False)
    try:
        os.read(CHANNEL, 1)
    except BlockingIOError:
        pass
    os.set_blocking(CHANNEL, True)


def receive_pipes() -> "tuple[int, ...]":
    """`socket` itself would load much that a script might find changed."""
    import _socket

    numbers = Struct("2i")
    channel = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET, 0, CHANNEL)
    _, [(_, _, files)], _, _ = channel.recvmsg(1, _socket.CMSG_SPACE(numbers.size))
    channel.detach()
    return numbers.unpack(files)


def serve(interpreter: "reuse.Interpreter | None") -> None:
    """Returns only in a child. Each page that either side writes is copied, so both do little."""
    pack = Struct("4q").pack
    count, previous = len(sys.argv), b""
    if hasattr(gc, "freeze"):
        gc.freeze()
    os.write(CHANNEL, os.getpid().to_bytes(8, sys.byteorder))
    while True:
        command = os.read(CHANNEL, 32 << 10)
        if not command:
            os._exit(0)
        if command == RETIRE:
            continue  # The interpreter that it was meant for has already ended.
        if command[:1] == REUSE and not interpreter:
            os.write(CHANNEL, pack(0, 0, 0, 0))
            continue
        if command != previous:
            previous = command
            sys.argv = lifetime.arguments(command, count)
        pipes = receive_pipes() if command[:1] == ON_PIPES else ()
        child = os.fork()
        for stream, pipe in enumerate(pipes):
            if child == 0:
                os.dup2(pipe, stream)
            os.close(pipe)
        if child == 0:
            sources.reseed(sources.OTHER_RANDOM)
            if interpreter and command[:1] == REUSE:
                interpreter.serve(CHANNEL, command)
            os.close(CHANNEL)
            return
        _, status, usage = os.wait4(child, 0)
        try:
            os.waitpid(-1, os.WNOHANG)
            orphans = True
        except ChildProcessError:
            orphans = False
        if command[:1] == REUSE:
            discard_unread_command()
        if late_imports:
            late_imports.load()
        microseconds = int((usage.ru_utime + usage.ru_stime) * 1e6)
        os.write(CHANNEL, pack(status, microseconds, usage.ru_maxrss, orphans))


def leave_early() -> None:
    """The last exit handler. Skips the interpreter's teardown, which costs more than most runs."""
    try:
        if late_imports:
            late_imports.report()
        # The C library may hold output that was written through ctypes.
        if succeeded and not ("ctypes" in sys.modules and may_use_ctypes):
            lifetime.flush_output()
            if not lifetime.could_still_write(gc.get_objects()):
                os._exit(0)
            lifetime.destroy_main()
            if not lifetime.could_still_write(gc.get_objects()):
                os._exit(0)
    except Exception:  # noqa: BLE001, S110
        pass  # The teardown meets the same error, and reports it as a cold start would.
    # The teardown destroys only what the collector may look at.
    gc.unfreeze()


succeeded = False
# PyPy has no teardown to speak of.
if hasattr(gc, "freeze"):
    atexit.register(leave_early)
del sys.argv[0]
path = os.path.abspath(sys.argv[0])
script = sources.Sources(path, os.path.dirname(os.path.realpath(path)))
code = compile(script.texts[path], path, "exec", dont_inherit=True)
preloaded = script.preload()
# NumPy imports ctypes for itself.
may_use_ctypes = script.computes_imports or bool(script.unknown_libraries())
uses_third_party = not script.libraries().isdisjoint(sources.THIRD_PARTY.split())
late_imports = sources.LateImports(script) if uses_third_party and CAN_REUSE else None
if has_home:
    sys.path.insert(0, script.folder)
server = sys.modules["__main__"]

serve(reuse.interpreter(script) if CAN_REUSE and preloaded else None)
try:
    exec(code, lifetime.new_main(path))  # noqa: S102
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
# With no thread to wait for, the exit handlers are what comes next.
if not _thread._count():
    atexit._run_exitfuncs()
