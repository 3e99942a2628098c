# Too slow: `in` walks the whole list for every number.
n, x = map(int, input().split())
seen = []
for i, value in enumerate(map(int, input().split()), 1):
    if x - value in seen:
        print(seen.index(x - value) + 1, i)
        break
    seen.append(value)
else:
    print(-1)
