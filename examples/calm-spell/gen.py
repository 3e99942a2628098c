import random

n: int = random.randint(1, 100)
print(n, random.randint(0, 10))
print(*(random.randint(0, 30) for _ in range(n)))
