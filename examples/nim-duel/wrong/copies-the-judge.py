# Wrong shortcut: when the judge empties a pile of two or more, it empties its own largest one.
from functools import reduce
from operator import xor

input()
piles = list(map(int, input().split()))
is_my_turn = reduce(xor, piles) != 0
print(1 if is_my_turn else 2, flush=True)
was_emptied = False
while any(piles):
    if is_my_turn:
        x = reduce(xor, piles)
        if was_emptied or x == 0:
            i, left = piles.index(max(piles)), 0
        else:
            i, left = next((i, pile ^ x) for i, pile in enumerate(piles) if pile ^ x < pile)
        print(i + 1, piles[i] - left, flush=True)
        piles[i] = left
    else:
        i, taken = map(int, input().split())
        piles[i - 1] -= taken
        was_emptied = taken >= 2 and piles[i - 1] == 0
    is_my_turn = not is_my_turn
