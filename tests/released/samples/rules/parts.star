# Split a pile into two of different sizes.
def start(case):
    return parts(case.a)

def moves(pile):
    return [parts([left, pile - left]) for left in range(1, (pile + 1) // 2)]

def answer(case):
    return [grundy(start(case)), tuple([grundy(pile) for pile in case.a])]
