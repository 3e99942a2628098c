def main() -> None:
    _, k = map(int, input().split())
    total = 0
    for pile in map(int, input().split()):
        total ^= pile % (k + 1)
    print("Alice" if total else "Bob")


main()
