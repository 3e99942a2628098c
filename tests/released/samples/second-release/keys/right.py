print(int(open("a.in").read()) + 0.25, file=open("a.out", "w"))
