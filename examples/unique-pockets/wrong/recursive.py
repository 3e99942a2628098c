# Short stack: each level of brackets is a call.
letters = iter(input())
count = 0


def inside():
    global count
    seen, unique = set(), True
    for letter in letters:
        if letter == ")":
            count += unique
            break
        more, more_unique = inside() if letter == "(" else ({letter}, True)
        unique = unique and more_unique and not seen & more
        seen |= more
    return seen, unique


inside()
print(count)
