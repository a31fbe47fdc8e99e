#!/bin/sh
exec /usr/bin/python3 - >blocks.smt2 <<'P'
# A program of 40 blocks as Horn clauses, with a relation for each block, as a verifier prints them.
import random
random.seed(2)
BLOCKS, NAMES = 40, ["i", "j", "len", "sum", "lo", "hi"]
now = [f"|main::{n}|" for n in NAMES]
after = [f"|main::{n}'|" for n in NAMES]
def term():
    a, b, k = random.choice(now), random.choice(now), random.randint(1, 9)
    return random.choice([f"(+ {a} {k})", f"(- {a} {b})", f"(+ {a} {b})", f"(mod {a} {k + 1})", f"(div {a} {k+1})", f"(ite (< {a} {b}) {a} {k})", str(k)])
at = lambda block, values: f"(|main@bb{block}| {' '.join(values)})"
def clause(body, head):
    bound = " ".join(f"({v} Int)" for v in now + after)
    print(f"(assert (forall ({bound})\n  (=> (and {' '.join(body)})\n      {head})))")
def step(source, target, guard):
    changed = random.sample(range(len(NAMES)), 2)
    moves = [f"(= {after[n]} {term() if n in changed else now[n]})" for n in range(len(NAMES))]
    clause([at(source, now), guard, *moves], at(target, after))
print("(set-logic HORN)")
for block in range(BLOCKS + 1):
    print(f"(declare-fun |main@bb{block}| ({' '.join(['Int'] * len(NAMES))}) Bool)")
clause([f"(= {v} {random.randint(0, 5)})" for v in now], at(0, now))
for block in range(BLOCKS):
    guard = f"(< {random.choice(now)} {term()})"
    step(block, block + 1, guard)
    step(block, min(BLOCKS, block + random.randint(1,3)), f"(not {guard})")
clause([at(BLOCKS, now), f"(> {now[3]} 6)"], "false")
print("(check-sat)")
P
