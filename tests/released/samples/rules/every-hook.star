# Take 1 to k stones. Who cannot move wins, but who is left with exactly 11 loses.
NO_MOVE = WIN

def valid(case):
    return case.n != 13

def start(case):
    return case.n

def moves(stones, case):
    return range(max(stones - case.k, 0), stones)

def ending(stones, case):
    return LOSE if stones == 11 else None

def show(stones, case):
    return ["%d stones" % stones, "take up to %d" % case.k]

def answer(case):
    first = start(case)
    good = [first - left for left in moves(first, case) if outcome(left) == LOSE]
    return ["First" if outcome(first) == WIN else "Second", (length(first), len(good)), good]
