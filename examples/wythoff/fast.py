"""The lost positions are (floor(k * phi), floor(k * phi) + k), with phi the golden ratio."""

from math import isqrt

for _ in range(int(input())):
    a, b = sorted(map(int, input().split()))
    k = b - a
    print("Bob" if a == (k + isqrt(5 * k * k)) // 2 else "Alice")
