def answer(case):
    fields = [case.n, case.a, case.p, case.e, case.f, case.k, case.b]
    return [repr(field) for field in fields] + [case.s, case.g[0], case.g[1][2]]
