# Overflow: finds the remainder through a float, which has 53 bits.
n, a, b = map(int, input().split())
print("Bob" if n - int(n / (a + b)) * (a + b) < a else "Alice")
