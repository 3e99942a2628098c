"""Checkers and validators in both conventions. An answer is right if it has the same parity."""

import sys
from pathlib import Path

mode, *files = sys.argv[1:]
if mode == "testlib":
    given, output, answer = (int(Path(file).read_text()) for file in files)
    if (output - answer) % 2:
        sys.exit(f"wrong parity for {given}")
if mode == "kattis":
    given, answer = (int(Path(file).read_text()) for file in files[:2])
    if (int(input()) - answer) % 2:
        with open(files[2] + "judgemessage.txt", "a") as message:
            message.write(f"wrong parity for {given}")
        sys.exit(43)
    sys.exit(42)
if mode == "exit":
    print("\x1b[2Jthe reason", file=sys.stderr)
    sys.exit(int(files[0]))
if mode == "assert":
    assert int(input()) > 0, "n must be positive"
if mode == "crash":
    print({}["typo"])
