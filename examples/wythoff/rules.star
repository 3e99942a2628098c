def start(case):
    return (case.a, case.b)

def moves(piles):
    a, b = piles
    return ([(a - take, b) for take in range(1, a + 1)] +
            [(a, b - take) for take in range(1, b + 1)] +
            [(a - take, b - take) for take in range(1, min(a, b) + 1)])
