print("Third", int(input()) / 3)
