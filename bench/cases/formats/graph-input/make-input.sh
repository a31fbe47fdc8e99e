#!/bin/sh
exec /usr/bin/python3 - >graph.txt <<'P'
import random
r = random.Random(16)
edges = r.sample([(a, b) for a in range(1, 61) for b in range(1, a)], 400)
edges[333] = edges[71]
print(60, len(edges))
print(*(r.randrange(10**6) for _ in range(60)))
for edge in edges:
    print(*edge, r.randrange(1000))
P
