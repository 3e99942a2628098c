def start(case):
    return (case.a, case.b, case.c)

def moves(rows):
    return [rows[:y] + tuple([min(row, x) for row in rows[y:]])
            for y in range(len(rows)) for x in range(rows[y]) if (x, y) != (0, 0)]

def show(rows):
    return " / ".join(["#" * row for row in rows if row])
