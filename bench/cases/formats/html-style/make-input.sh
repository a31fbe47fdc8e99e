#!/bin/sh
exec /usr/bin/python3 - >page.html <<'P'
import random
r = random.Random(14)
print('<!doctype html>\n<html>\n<head>\n<title>Stock</title>\n<style>')
for n in range(80):
    rule = f".row{n} td {{ margin: {n}px; color: #{r.getrandbits(24):06x}; }}"
    print(f"@media print {{ .row{n} {{ border: 1px solid #12ab3; padding: 0; }} }}" if n == 51 else rule)
print("</style>\n<script>")
for n in range(30):
    print(f"function show{n}(row) {{ if (row.hidden) {{ row.hidden = false; }} return {n}; }}")
print("</script>\n</head>\n<body>\n<table>")
for n in range(80):
    print(f'<tr class="row{n}"><td>Item {n}</td><td>{r.randrange(99)}</td></tr>')
print("</table>\n</body>\n</html>")
P
