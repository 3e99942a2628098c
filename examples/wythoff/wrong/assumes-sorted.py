# Missed special case: it assumes that a <= b, as in the sample.
from math import isqrt

for _ in range(int(input())):
    a, b = map(int, input().split())
    k = b - a
    print("Bob" if a == (k + isqrt(5 * k * k)) // 2 else "Alice")
