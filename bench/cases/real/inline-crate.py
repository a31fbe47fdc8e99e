#!/usr/bin/python3
"""Prints the crate whose root file is named, with its modules written in place, and then stdin."""
import pathlib, re, sys

def inline(path):
    def module(match):
        plain = path.with_name(f"{match[2]}.rs")
        source = plain if plain.exists() else path.parent / match[2] / "mod.rs"
        return f"{match[1]} {{\n{inline(source)}}}"
    return re.sub(r"^((?:pub )?mod (\w+));", module, path.read_text(), flags=re.M)

print(inline(pathlib.Path(sys.argv[1])), sys.stdin.read(), sep="\n", end="")
