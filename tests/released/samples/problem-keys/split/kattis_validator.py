import sys

sys.exit(43 if int(input()) % 2 else 42)
