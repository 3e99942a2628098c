def start(case):
    return tuple(sorted(case.a))

def moves(piles):
    return [tuple(sorted(piles[:i] + (left,) + piles[i + 1:]))
            for i in range(len(piles)) for left in range(piles[i])]
