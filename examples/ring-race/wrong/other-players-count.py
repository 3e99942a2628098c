# Wrong index: it counts down from the other player's number of steps, which is right when k = m.
n, s = map(int, input().split())
steps = [list(map(int, input().split()))[1:] for _ in range(2)]
wins = {(0, 0): False, (1, 0): False}
left = [[len(steps[1 - player])] * n for player in range(2)]
queue = list(wins)
for player, cell in queue:
    mover = 1 - player
    for step in steps[mover]:
        before = (cell - step) % n
        if (mover, before) not in wins:
            left[mover][before] -= 1
            if not wins[player, cell] or left[mover][before] == 0:
                wins[mover, before] = not wins[player, cell]
                queue.append((mover, before))
print({True: "Alice", False: "Bob", None: "Draw"}[wins.get((0, s))])
