#!/bin/sh
exec /usr/bin/python3 - >take.wav <<'P'
import math, struct, sys
def chunk(kind, data):
    return kind + struct.pack("<I", len(data)) + data + bytes(len(data) % 2)
samples = [-32768 if n == 9001 else int(9000 * math.sin(n / 7) * math.sin(n / 900)) for n in range(16000)]
sys.stdout.buffer.write(chunk(b"RIFF", b"WAVE" + chunk(b"fmt ", struct.pack("<HHIIHH", 1, 2, 8000, 32000, 4, 16))
    + chunk(b"LIST", b"INFO" + chunk(b"INAM", b"Second take\0") + chunk(b"ISFT", b"recorder\0"))
    + chunk(b"data", struct.pack("<16000h", *samples))))
P
