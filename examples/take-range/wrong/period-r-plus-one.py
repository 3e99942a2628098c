# Missed special case: the period r + 1 is right only for l = 1.
n, l, r = map(int, input().split())
total = 0
for a in map(int, input().split()):
    total ^= a % (r + 1) // l
print("First" if total else "Second")
