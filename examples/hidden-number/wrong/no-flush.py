# No flush: `input` would flush the question, and `readline` does not.
import sys

low, high = 1, int(sys.stdin.readline())
while low < high:
    middle = (low + high + 1) // 2
    print("?", middle)
    if sys.stdin.readline().strip() == "<":
        high = middle - 1
    else:
        low = middle
print("!", low)
