def valid(case):
    height = 0
    for op in case.ops:
        if op[0] == "push":
            height += 1
        elif height == 0:
            return False
        elif op[0] == "pop":
            height -= 1
    return True
