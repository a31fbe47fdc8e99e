import math

def drain(level):
    while True:
        flow = math.sqrt(level)
        level = level - 1

print(drain(2000))
