# A token on a small graph, with the hooks that take no case.
NO_MOVE = DRAW
_NEXT = {0: [], 1: (2,), 2: set([1]), 3: [4], 4: [], 5: [0]}

def start(case):
    return ("at", [case.n, None, True])

def moves(state):
    return [("at", [to, None, True]) for to in _NEXT[state[1][0]]]

def ending(state):
    return {4: LOSE, 5: WIN}.get(state[1][0])

def show(state):
    return "at %d" % state[1][0]
