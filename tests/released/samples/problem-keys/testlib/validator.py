import sys

sys.exit(3 if int(input()) == 13 else 0)
