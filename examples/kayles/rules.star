def start(case):
    return parts(case.a)

def moves(row):
    return [parts([left, row - hit - left])
            for hit in (1, 2) for left in range(row - hit + 1)]
