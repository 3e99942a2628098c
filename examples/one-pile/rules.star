def start(case):
    return case.n

def moves(pile):
    return [pile - take for take in (1, 2, 3) if take <= pile]
