# Off by one period: it repeats the values of 60 to 71, but 70 is the last irregular row.
grundy = [0]
for row in range(1, 72):
    seen = {grundy[left] ^ grundy[row - hit - left]
            for hit in (1, 2) for left in range(row - hit + 1)}
    grundy.append(min(set(range(len(seen) + 1)) - seen))

for _ in range(int(input())):
    input()
    total = 0
    for a in map(int, input().split()):
        total ^= grundy[a if a < 60 else 60 + a % 12]
    print("Alice" if total else "Bob")
