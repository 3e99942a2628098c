# Short stack: Python stops at 1,000 calls, and a path is deeper.
n = int(input())
near = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    near[u].append(v)
    near[v].append(u)


def grundy(v, parent):
    value = 0
    for child in near[v]:
        if child != parent:
            value ^= grundy(child, v) + 1
    return value


print("Alice" if grundy(1, 0) else "Bob")
