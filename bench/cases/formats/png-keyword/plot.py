"""Writes a PNG to stdout, with one more chunk: its type, and its data with escapes."""
import codecs, math, struct, sys, zlib
def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
rows = b"".join(b"\0" + bytes(int(127 + 120 * math.sin(x * y / 90 + c)) for x in range(96) for c in range(3)) for y in range(64))
pixels = zlib.compress(rows)
sys.stdout.buffer.write(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", 96, 64, 8, 2, 0, 0, 0))
    + chunk(b"pHYs", struct.pack(">IIB", 2835, 2835, 1)) + chunk(b"tEXt", b"Software\0plotter 2.1")
    + chunk(sys.argv[1].encode(), codecs.escape_decode(sys.argv[2])[0])
    + b"".join(chunk(b"IDAT", pixels[at:at + 8192]) for at in range(0, len(pixels), 8192)) + chunk(b"IEND", b""))
