def start(case):
    return tuple(sorted(case.a))

def moves(piles):
    return [tuple(sorted(piles[:i] + (left,) + piles[i + 1:]))
            for i in range(len(piles)) for left in range(piles[i])]

def interact(case, player):
    piles = case.a
    player.tell(case.n)
    player.tell(piles)
    is_players_turn = player.int(1, 2) == 1
    for _ in range(sum(piles)):
        if is_players_turn:
            i = player.int(1, case.n) - 1
            piles[i] -= player.int(1, piles[i])
        else:
            i = choose([i for i in range(case.n) if piles[i] > 0])
            taken = choose(range(1, piles[i] + 1))
            piles[i] -= taken
            player.tell(i + 1, taken)
        if sum(piles) == 0:
            return None if is_players_turn else reject("the judge took the last stone")
        is_players_turn = not is_players_turn
