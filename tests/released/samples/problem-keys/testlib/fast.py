print("THIRD %.4f" % (int(input()) / 3))
