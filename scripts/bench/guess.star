def interact(case, player):
    player.tell(case.n)
    for _ in range(len(bin(case.n - 1)) - 1):
        kind, y = player.word(), player.int(1, case.n)
        if kind == "!":
            return None if y == case.x else reject("the number is", case.x)
        player.tell("<" if case.x < y else ">=")
    reject("too many questions")
