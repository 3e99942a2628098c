n, k = map(int, input().split())
a: list[int] = list(map(int, input().split()))
spells = (a[start:end] for start in range(n) for end in range(start + 1, n + 1))
print(max(len(spell) for spell in spells if max(spell) - min(spell) <= k))
