def interact(case, player):
    told = choose([1, case.n])
    player.tell(told)
    if player.int() != told:
        reject("no echo")
