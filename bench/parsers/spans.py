"""Reads a JSON list of Python texts, and prints the spans that `ast` finds in each."""
import ast
import json
import re
import sys


def spans_of(text):
    try:
        tree = ast.parse(text)
    except SyntaxError:
        return None
    lines = [0] + [match.end() for match in re.finditer("\n", text)]
    spans = {"statements": [], "expressions": [], "binders": []}
    pending = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.AugAssign):
            node.target.ctx = ast.Load()
        # Before 3.12, the positions inside an f-string are unreliable.
        if not isinstance(node, ast.JoinedStr):
            pending.extend(ast.iter_child_nodes(node))
        if not hasattr(node, "lineno"):
            continue
        start = lines[node.lineno - 1] + node.col_offset
        end = lines[node.end_lineno - 1] + node.end_col_offset
        if isinstance(node, ast.stmt) and not text.startswith("elif ", start):
            spans["statements"].append([start, end])
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            spans["binders"].append([start, end])
        elif isinstance(node, ast.expr):
            spans["expressions"].append([start, end])
        name = getattr(node, "asname", None) or getattr(node, "name", None)
        name = node.arg if isinstance(node, ast.arg) else name
        if name and name.isidentifier():
            spans["binders"].append(re.compile(rf"\b{name}\b").search(text, start).span())
    return spans


json.dump([spans_of(text) for text in json.load(sys.stdin)], sys.stdout)
