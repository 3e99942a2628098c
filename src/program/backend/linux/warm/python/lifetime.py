"""The beginning and the end of a script's `__main__`, as the interpreter would make them."""

import gc
import io
import os
import sys


def arguments(command: bytes, count: int) -> "list[str]":
    """The last `count` words of a command line from the runner."""
    return [os.fsdecode(word) for word in command.split(b"\0")[-count - 1 : -1]]


def new_main(script: str) -> "dict[str, object]":
    """Installs an empty `__main__`, and gives its globals."""
    main = sys.modules["__main__"] = type(sys)("__main__")
    vars(main).update(
        __file__=script, __cached__=None, __annotations__={}, __builtins__=sys.modules["builtins"]
    )
    return vars(main)


def flush_output() -> None:
    for stream in (sys.stdout, sys.stderr):
        if not getattr(stream, "closed", False):
            stream.flush()


def destroy_main() -> None:
    """The first steps of the interpreter's teardown, in its order, for the script alone."""
    gc.collect()
    sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__
    del sys.modules["__main__"]
    gc.collect()
    flush_output()


def could_still_write(objects: "list[object]") -> bool:
    """Whether any of `objects` might write when it is destroyed."""
    kinds = {kind for kind in set(map(type, objects)) if hasattr(kind, "__del__")}
    if not kinds:
        return False
    if not kinds <= {io.FileIO, io.BufferedReader, io.TextIOWrapper}:
        return True
    files = [it for it in objects if type(it) in kinds and isinstance(it, io.IOBase)]
    return any(not file.closed and file.writable() for file in files)
