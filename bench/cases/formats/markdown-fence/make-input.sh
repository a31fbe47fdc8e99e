#!/bin/sh
exec /usr/bin/python3 - >guide.md <<'P'
import ast, shlex, textwrap
blocks = []
for module in textwrap, shlex:
    text = open(module.__file__).read()
    blocks += [ast.get_source_segment(text, n) for n in ast.parse(text).body if isinstance(n, (ast.FunctionDef, ast.ClassDef))]
blocks.insert(5, """def sizes(paper):
    if paper in KNOWN:
        return [("A4", 210, 297), ("A5", 148, 210)
            ("Letter", 216, 279)]
    raise KeyError(paper)""")
for n, block in enumerate(blocks):
    print(f"## Step {n + 1}\n\nThis *helper* is used by the [next step](#step-{n + 2}).\n\n```python\n{block}\n```\n")
P
