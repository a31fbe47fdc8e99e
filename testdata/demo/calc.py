"""Runs a program for a stack machine. It has three bugs, which crashes/ shows."""

import sys

stack = []
for word in open(sys.argv[1]).read().split():
    if word.isdigit():
        stack.append(int(word))
    elif word == "dup":
        stack.append(stack[-1])
    elif word in "+-/" and len(stack) > 1:
        b, a = stack.pop(), stack.pop()
        stack.append(a + b if word == "+" else a - b if word == "-" else a // b)
    elif word == "emit" and stack:
        print(chr(stack.pop()))
