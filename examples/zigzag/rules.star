def check(case, output):
    b = output.ints(case.n)
    if sorted(b) != sorted(case.a):
        reject("these are not the given numbers")
    for i in range(case.n - 1):
        if (b[i] > b[i + 1] if i % 2 == 0 else b[i] < b[i + 1]):
            reject("places", i + 1, "and", i + 2, "go the wrong way")
