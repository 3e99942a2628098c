# Missed case: of two equal lightest crates, only one is remembered.
crates, lightest = [], []
for _ in range(int(input())):
    op = input().split()
    if op[0] == "push":
        crates.append(int(op[1]))
        if not lightest or crates[-1] < lightest[-1]:
            lightest.append(crates[-1])
    elif op[0] == "pop":
        if [crates.pop()] == lightest[-1:]:
            lightest.pop()
    else:
        print(lightest[-1] if lightest else crates[-1])
