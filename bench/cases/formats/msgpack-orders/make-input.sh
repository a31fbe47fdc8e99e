#!/bin/sh
exec /usr/bin/python3 - >orders.msgpack <<'P'
import msgpack, random, sys
r = random.Random(15)
line = lambda bad: {"sku": f"K-{r.randrange(9999)}", "qty": -3 if bad else r.randint(1, 400), "price": r.randrange(9999) / 100}
orders = [{"id": 70000 + n, "paid": n % 3 > 0, "lines": [line((n, k) == (101, 1)) for k in range(3)]} for n in range(150)]
sys.stdout.buffer.write(msgpack.packb({"version": 2, "orders": orders}))
P
