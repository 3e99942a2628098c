# Missed special case: when x is twice a number, that number is paired with itself.
n, x = map(int, input().split())
a = list(map(int, input().split()))
position = {value: i for i, value in enumerate(a, 1)}
for i, value in enumerate(a, 1):
    if x - value in position:
        print(i, position[x - value])
        break
else:
    print(-1)
