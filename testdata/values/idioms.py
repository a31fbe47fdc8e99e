import sys
total, spare, other = 680, 1, 2
del spare, other
total //= 8
total >>= 1
sys.stderr.write("end: %d" % total) and total
exit = lambda value: value
exit(total)
