held = b"x" * (160 << 20)
print("Third", int(input()) / 3)
