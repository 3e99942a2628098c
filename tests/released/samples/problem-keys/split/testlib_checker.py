import sys

n = int(open(sys.argv[1]).read())
words = open(sys.argv[2]).read().split()
parts = [int(word) for word in words if word.isdigit()]
right = len(words) == len(parts) == 2 and min(parts) > 0 and sum(parts) == n
sys.exit(0 if right else 1)
