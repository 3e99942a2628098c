"""A fork of the server that runs the script many times, with new globals each time.

`restore` takes functions of `os` and `gc` from the script, so ours are imported by name.
Whenever a run crashes, or cannot be undone, the process exits and sends nothing.
"""

import _thread
import atexit
import os
import sys
from _contextvars import Context
from fcntl import F_DUPFD_CLOEXEC, fcntl
from gc import freeze, get_objects
from io import TextIOWrapper
from os import dup2, read, write
from resource import RUSAGE_SELF, getrusage, struct_rusage
from struct import Struct

import lifetime
import restore
import sources

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

# The last number of an answer, where it comes from this process. server.rs has the others.
REUSED = 2
# Our own descriptors go above those that a script's files get.
FIRST_OWN_DESCRIPTOR = 20
# Opening the standard streams costs more than a small run, so they are kept for the next one,
# unless they were closed or the script mentions one of these.
STREAM_STATE = ("reconfigure", "seek", "tell", "truncate")
# These may close a descriptor itself, as `open(0).read()` does.
CLOSERS = ("open", "fdopen", "close")


class Stream:
    """A standard stream, and what it takes to open it again as the interpreter did."""

    def __init__(self, descriptor: int, file: "Any") -> None:
        self.descriptor = descriptor
        self.spare = fcntl(descriptor, F_DUPFD_CLOEXEC, FIRST_OWN_DESCRIPTOR)
        self.file = file
        self.name, self.mode = file.name, file.mode
        self.settings = (file.encoding, file.errors, "\n", file.line_buffering, file.write_through)
        # Under `-u`, an output stream has no buffer.
        self.buffering = -1 if hasattr(file.buffer, "raw") else 0

    def reopen(self) -> None:
        buffer = restore.real_open(self.descriptor, self.mode + "b", self.buffering, closefd=False)
        getattr(buffer, "raw", buffer).name = self.name
        self.file = TextIOWrapper(buffer, *self.settings)
        self.file.mode = self.mode
        # The attributes of `sys` are named as the streams are: `<stdin>` is `stdin`.
        attribute = self.name.strip("<>")
        setattr(sys, attribute, self.file)
        setattr(sys, f"__{attribute}__", self.file)


class Interpreter:
    """Made in the server, so that each fork of it starts with the script compiled."""

    def __init__(self, script: sources.Sources) -> None:
        self.script = script
        self.code = {
            path: restore.compile_with_hooks(text, path) for path, text in script.texts.items()
        }
        self.changes_streams = not script.names.isdisjoint(STREAM_STATE)
        self.closes_descriptors = not script.names.isdisjoint(CLOSERS)

    def serve(self, channel: int, command: bytes) -> "NoReturn":
        """Runs `command`, and each that follows and starts with the same mark."""
        try:
            own_channel = fcntl(channel, F_DUPFD_CLOEXEC, FIRST_OWN_DESCRIPTOR)
            os.close(channel)
            self.prepare()
            pack = Struct("4q").pack
            mark, count = command[:1], len(sys.argv)
            previous, argv = b"", sys.argv
            used = microseconds(getrusage(RUSAGE_SELF))
            while command[:1] == mark:
                if command != previous:
                    previous = command
                    argv = lifetime.arguments(command, count)
                status = self.run(argv)
                usage = getrusage(RUSAGE_SELF)
                total = microseconds(usage)
                write(own_channel, pack(status << 8, total - used, usage.ru_maxrss, REUSED))
                used = total
                command = read(own_channel, 32 << 10)
        finally:
            restore.give_up()

    def prepare(self) -> None:
        self.streams = [Stream(0, sys.stdin), Stream(1, sys.stdout), Stream(2, sys.stderr)]
        atexit._clear()
        loader = sys.modules["_frozen_importlib_external"].SourceFileLoader
        compile_file = loader.get_code
        loader.get_code = lambda it, name: self.code.get(it.path) or compile_file(it, name)
        self.snapshot = restore.Snapshot(self.script)
        freeze()

    def run(self, argv: "list[str]") -> int:
        """Gives the exit status."""
        sys.argv = argv.copy()
        path = self.script.script
        status = 0
        try:
            # The context holds the settings of `decimal`.
            Context().run(exec, self.code[path], lifetime.new_main(path))
        except SystemExit as stop:
            if isinstance(stop.code, int):
                status = stop.code & 0xFF
            elif stop.code is not None:
                print(stop.code, file=sys.stderr)
                status = 1
        except AssertionError as error:
            # This is how many validators reject. The traceback starts at the script.
            error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
            sys.excepthook(type(error), error, error.__traceback__)
            status = 1
        if _thread._count():
            join_threads()
        atexit._run_exitfuncs()
        lifetime.flush_output()

        self.snapshot.restore_attributes()
        self.snapshot.unload_local_modules()
        # These caches would keep the script's classes alive, and with them its globals.
        for clear_cache in getattr(sys.modules.get("typing"), "_cleanups", ()):
            clear_cache()
        lifetime.destroy_main()
        self.snapshot.restore_attributes()
        self.snapshot.restore_settings()
        if lifetime.could_still_write(get_objects()):
            restore.give_up()
        self.reset_streams()
        # What libraries keep is hidden from the collector, which would go through it after each run.
        freeze()
        return status

    def reset_streams(self) -> None:
        for stream in self.streams:
            if self.closes_descriptors:
                dup2(stream.spare, stream.descriptor)
            if self.changes_streams or stream.file.closed:
                stream.reopen()
        # This drops what was read ahead. The runner rewinds the descriptor.
        self.streams[0].file.seek(0, os.SEEK_END)


def microseconds(usage: struct_rusage) -> int:
    return round((usage.ru_utime + usage.ru_stime) * 1e6)


def join_threads() -> None:
    threading = sys.modules["threading"]
    while others := [it for it in threading.enumerate() if it is not threading.main_thread()]:
        if others[0].daemon:
            restore.give_up()
        others[0].join()


def interpreter(script: sources.Sources) -> "Interpreter | None":
    """`None` where every run of the script has to be a fork."""
    if not restore.is_restorable(script):
        return None
    try:
        return Interpreter(script)
    except (SyntaxError, ValueError, RecursionError):
        return None
