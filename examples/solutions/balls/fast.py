# Bob wins exactly when N mod (A + B) < A.
n, a, b = map(int, input().split())
print("Bob" if n % (a + b) < a else "Alice")
