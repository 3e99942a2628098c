def start(case):
    return parts(case.a)

def moves(pile, case):
    return [pile - take for take in range(case.l, min(case.r, pile) + 1)]
