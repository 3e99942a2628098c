# The rules, in Starlark: Python without `while`, `import` or `**`.
# Write down what the statement says, and leave every insight out.

# What a player with no move gets: LOSE, WIN or DRAW.
NO_MOVE = LOSE

# The first position. `case` has the names of the input: case.n, case.k, case.a.
def start(case):
    return tuple(sorted(case.a))

# Every position that one move leads to. Sorting makes equal positions look alike.
def moves(piles, case):
    return [
        tuple(sorted(piles[:i] + (piles[i] - take,) + piles[i + 1:]))
        for i in range(len(piles))
        for take in range(1, min(piles[i], case.k) + 1)
    ]

# Optional:
#   def ending(state):  WIN, LOSE or DRAW where the game is over, and else None
#   def answer(case):   what a right program prints, if that is not the winner;
#                       it can call outcome, grundy, score and length on a state
#   def valid(case):    a constraint that problem.toml cannot state
#   def check(case, output):     where many answers are right; it calls output.int() and reject(why)
#   def interact(case, player):  the judge of an interactive problem
#   def show(state):    how `counterplay explain` prints a position
