def start(case):
    return (case.s, "Alice")

def ending(state):
    cell, _ = state
    if cell == 0:
        return LOSE  # The other player has just got there.
    return None

def moves(state, case):
    cell, player = state
    if player == "Alice":
        return [((cell + step) % case.n, "Bob") for step in case.a]
    return [((cell + step) % case.n, "Alice") for step in case.b]

def show(state):
    return "cell %d, %s to move" % state
