# Wrong type: keeps the numbers in an array of 32-bit floats, which rounds those above 2^24.
from array import array

for _ in range(int(input())):
    n = int(input())
    a = array("f", sorted(map(int, input().split())))
    a[1:-1:2], a[2::2] = a[2::2], a[1:-1:2]
    print(*map(int, a))
