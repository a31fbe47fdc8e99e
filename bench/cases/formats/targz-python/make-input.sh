#!/bin/sh
exec /usr/bin/python3 - >release.tar.gz <<'P'
import email, gzip, io, pathlib, sys, tarfile
files = {p.name: p.read_bytes() for p in sorted(pathlib.Path(email.__file__).parent.glob("*.py"))[:14]}
files["limits.py"] = b"""MOST = 998

def fold(line, width=78):
    if len(line) <= width:
        return [line]
    assert (width <= MOST, "too wide")
    return [line[at:at + width] for at in range(0, len(line), width)]
"""
raw = io.BytesIO()
with tarfile.open(fileobj=raw, mode="w") as archive:
    for name, data in sorted(files.items()):
        info = tarfile.TarInfo(f"mail-1.0/mail/{name}")
        info.size = len(data)
        archive.addfile(info, io.BytesIO(data))
sys.stdout.buffer.write(gzip.compress(raw.getvalue(), mtime=0))
P
