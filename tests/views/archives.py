"""Writes and reads archives with Python's own modules, as a check on mbr's. JSON in, JSON out."""
import base64, io, json, sys, tarfile, zipfile

TAR_FORMATS = {"ustar": tarfile.USTAR_FORMAT, "gnu": tarfile.GNU_FORMAT, "pax": tarfile.PAX_FORMAT}


def write(kind, members):
    out = io.BytesIO()
    members = [(name, base64.b64decode(data)) for name, data in members]
    if kind.startswith("zip"):
        # With these limits, every size and offset goes into a Zip64 record.
        zipfile.ZIP64_LIMIT = zipfile.ZIP_FILECOUNT_LIMIT = 0 if kind == "zip64" else 0xFFFF
        out.write(b"#!/usr/bin/env python3\n" if kind == "zipapp" else b"")
        with zipfile.ZipFile(out, "w") as archive:
            archive.comment = b"" if kind == "zipapp" else b"a comment"
            for at, (name, data) in enumerate(members):
                info = zipfile.ZipInfo(name, (2020, 1, 2, 3, 4, 6))
                info.extra, info.comment = b"\xfe\xca\0\0", b"mine"
                archive.writestr(info, data, zipfile.ZIP_STORED if at % 3 == 2 else zipfile.ZIP_DEFLATED)
    else:
        with tarfile.open(fileobj=out, mode="w", format=TAR_FORMATS[kind]) as archive:
            for name, data in members:
                info = tarfile.TarInfo(name)
                info.size, info.mtime, info.uname = len(data), 1.5e9 + 0.5, "owner"
                info.type = tarfile.DIRTYPE if name.endswith("/") else tarfile.REGTYPE
                archive.addfile(info, io.BytesIO(data))
    return base64.b64encode(out.getvalue()).decode()


def read(kind, data):
    source = io.BytesIO(base64.b64decode(data))
    if kind.startswith("zip"):
        archive = zipfile.ZipFile(source)
        members = [(info.filename, archive.read(info)) for info in archive.infolist()]
    else:
        archive = tarfile.open(fileobj=source, mode="r:")
        members = [(m.name + "/", b"") if m.isdir() else (m.name, archive.extractfile(m).read()) for m in archive]
    return [[name, base64.b64encode(data).decode()] for name, data in members]


json.dump([{"write": write, "read": read}[sys.argv[1]](*job) for job in json.load(sys.stdin)], sys.stdout)
