def factorial(n: int) -> int:
    return n * factorial(n - 1) if n else 1

SQUARES = []
for _root in range(4):
    if _root:
        SQUARES.append(_root * _root)

def answer(case):
    n = case.n
    if n == 99:
        fail("no answer")
    print("asked about", n)
    return [
        (sum(SQUARES), sum([True, n > 5]), gcd(n, 18), pow(n, 20), pow(n, 20, 97), isqrt(n)),
        (divmod(-n, 5)[0], divmod(-n, 5)[1], bin(n), mex([0, 1, 3]), factorial(n + 10)),
        (abs(-n), int(all([n, 0])), int(any([n, 0])), int(bool(n)), chr(ord("a") + n)),
        (len(dict(a = 1)), int(float(n) / 5), max(SQUARES), min(SQUARES), str(n), type(n)),
        [index * square for index, square in enumerate(reversed(SQUARES))],
        list(map(lambda x: x + n, filter(lambda x: x > 1, SQUARES))),
        [x + y for x, y in zip(sorted(set([3, 1, 3])), tuple(range(2)))],
        f"n={n}",
    ]
