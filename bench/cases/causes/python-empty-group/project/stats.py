def mean(values):
    return sum(values) / len(values)


def spread(values):
    return max(values, default=0) - min(values, default=0)


def grade(score):
    return "ABCDF"[min(4, int((100 - score) // 10))]
