def start(case):
    return tuple(case.a)

def moves(row):
    if not row:
        return []
    return [scored(row[0], row[1:]), scored(row[-1], row[:-1])]

def answer(case):
    return score(start(case))
