#!/bin/sh
exec /usr/bin/python3 - >filter.smt2 <<'P'
# A filter unrolled over 120 samples, one of which passes through half precision.
import random
random.seed(1)
F = "(_ FloatingPoint 8 24)"
number = lambda: f"((_ to_fp 8 24) RNE {random.randint(1, 99) / 100})"
print("(set-logic ALL)")
print(f"(define-fun clamp ((v {F}) (limit {F})) {F} (ite (fp.gt v limit) limit v))")
print(f"(define-fun mix ((a {F}) (b {F}) (gain {F})) {F} (fp.add RNE a (fp.mul RNE gain b)))")
print(f"(declare-const |filter.out#0| {F})")
for t in range(1, 121):
    sample, last, out = f"|adc.in#{t}|", f"|filter.out#{t - 1}|", f"|filter.out#{t}|"
    print(f"(declare-const {sample} {F})\n(declare-const {out} {F})")
    print(f"(assert (and (not (fp.isNaN {sample})) (fp.leq (fp.abs {sample}) {number()})))")
    stored = f"((_ to_fp 8 24) RNE ((_ to_fp 5 11) RTZ ?sum))" if t == 97 else "?sum"
    print(f"(assert (let ((?sum (mix {last} {sample} {number()})))\n  (= {out} (clamp {stored} {number()}))))")
print(f"(assert (fp.isInfinite |filter.out#120|))\n(check-sat)")
P
