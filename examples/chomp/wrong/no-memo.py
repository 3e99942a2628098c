# Too slow: the recursion is right, and remembers nothing.
def wins(a, b, c):
    return (any(not wins(a, b, x) for x in range(c))
            or any(not wins(a, x, min(c, x)) for x in range(b))
            or any(not wins(x, min(b, x), min(c, x)) for x in range(1, a)))


for _ in range(int(input())):
    print("Alice" if wins(*map(int, input().split())) else "Bob")
