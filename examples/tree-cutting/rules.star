def start(case):
    return tuple(case.e)

def moves(edges):
    return [still_rooted(edges[:i] + edges[i + 1:]) for i in range(len(edges))]

def still_rooted(edges):
    reached = set([1])
    for _ in edges:
        before = len(reached)
        for u, v in edges:
            if u in reached or v in reached:
                reached.add(u)
                reached.add(v)
        if len(reached) == before:
            break
    return tuple([(u, v) for u, v in edges if u in reached])
