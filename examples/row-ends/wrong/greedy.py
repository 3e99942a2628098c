# Missed special case: the larger end is not always the better move.
from collections import deque

for _ in range(int(input())):
    input()
    row = deque(map(int, input().split()))
    lead, sign = 0, 1
    while row:
        lead += sign * (row.popleft() if row[0] >= row[-1] else row.pop())
        sign = -sign
    print(lead)
