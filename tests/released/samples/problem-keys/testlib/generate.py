import sys

assert len(sys.argv) == 3 and sys.argv[2].isdigit()
print(sys.argv[1])
