def check(case, output):
    if case.n % output.int(1, case.n) != 0:
        reject("no divisor")
