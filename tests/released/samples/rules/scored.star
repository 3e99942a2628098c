# Take the first number and gain it, or throw the first two away.
def start(case):
    return tuple(case.a)

def moves(row):
    return [scored(row[0], row[1:]), row[2:]] if row else []

def answer(case):
    return score(start(case))
