def pocket(rest: str) -> str:
    """The shortest start of `rest` that closes every bracket that it opens."""
    starts = (rest[:end] for end in range(1, len(rest) + 1))
    return next(start for start in starts if start.count("(") == start.count(")"))


text = input()
pockets = [pocket(text[at:]) for at in range(len(text)) if text[at] == "("]
print(
    sum(
        all(inside.count(letter) == 1 for letter in inside if letter.isalpha())
        for inside in pockets
    )
)
