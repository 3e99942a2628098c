# Missed special case: Bob wins by copying when the piles pair up, but not only then.
for _ in range(int(input())):
    input()
    piles = sorted(map(int, input().split()))
    print("Bob" if piles[::2] == piles[1::2] else "Alice")
