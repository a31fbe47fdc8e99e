#!/bin/sh
exec /usr/bin/python3 - >app.jar <<'P'
import io, random, sys, zipfile
r = random.Random(11)
raw = io.BytesIO()
with zipfile.ZipFile(raw, "w") as jar:
    add = lambda name, data: jar.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    add("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\r\nMain-Class: shop.Main\r\n")
    for n in range(30):
        add(f"shop/Part{n}.class", b"\xca\xfe\xba\xbe" + r.randbytes(r.randrange(300, 2000)))
    for bundle in "cart", "login", "search":
        keys = [f"{bundle}.label{n}" for n in range(120)]
        keys[90] = keys[31] if bundle == "login" else keys[90]
        add(f"shop/{bundle}.properties", "".join(f"{key}=Text {r.randrange(9999)}\n" for key in keys))
sys.stdout.buffer.write(raw.getvalue())
P
