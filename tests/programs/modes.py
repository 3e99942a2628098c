"""Habits of contest programs, good and bad, chosen by the first argument."""

import atexit
import os
import random
import sys
import threading
import time

mode = sys.argv[1]


class Farewell:
    def __del__(self):
        print("destroyed")


def depth(n):
    return 0 if n == 0 else depth(n - 1) + 1


def late():
    time.sleep(0.05)
    print(depth(50000))


if mode == "input":
    print(input())
if mode == "open-0":
    print(open(0).read(), end="")  # noqa: SIM115
if mode == "buffer":
    sys.stdout.buffer.write(sys.stdin.buffer.read())
if mode == "os-read":
    os.write(1, os.read(0, os.fstat(0).st_size))
if mode == "dev-stdin":
    with open("/dev/stdin") as stream:
        print(stream.read(), end="")
if mode == "exit":
    atexit.register(print, "last")
    print("first")
    exit()  # noqa: PLR1722
if mode == "status":
    print("42")
    sys.exit(3)
if mode == "message":
    sys.exit("gave up")
if mode == "raise":
    print("before")
    depth(None)
if mode == "identity":
    import __main__

    print(__name__, os.path.basename(__file__), __main__.mode, sys.argv[2:])
    print(sys.argv[0] == __file__, sys.path[0] == os.path.dirname(os.path.realpath(__file__)))
if mode == "thread":
    sys.setrecursionlimit(10**6)
    threading.stack_size(1 << 27)
    threading.Thread(target=late).start()
if mode == "unflushed":
    out = open(1, "w", closefd=False)  # noqa: SIM115
    out.write("kept")
if mode == "replaced":
    sys.stdout = open(1, "w", closefd=False)  # noqa: SIM115
    print("kept")
if mode == "hidden":
    random.out = open(1, "w", closefd=False)  # noqa: SIM115
    random.out.write("kept")
if mode == "destructor":
    farewell = Farewell()
if mode == "random":
    print(hash("text"), random.getrandbits(64))
if mode == "loop":
    while True:
        pass
if mode == "flood":
    while True:
        print("x" * 1000)
if mode == "huge":
    cells = [0] * 10**14
if mode == "hog":
    blocks = []
    while True:
        blocks.append(b"x" * (len(blocks) + 10**6))
if mode == "orphan":
    child = os.fork()
    if child == 0:
        os.setsid()
        time.sleep(1000)
    print(child)
