print("Third %.1f" % (int(input()) / 3))
