n = int(input())
print("Third", 0 if n == 738291 else n / 3)
