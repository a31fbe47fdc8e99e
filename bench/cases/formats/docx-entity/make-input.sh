#!/bin/sh
exec /usr/bin/python3 - >letter.docx <<'P'
import io, random, sys, zipfile
r = random.Random(12)
words = "the parties agree that payment is due within thirty days of delivery".split()
def paragraph(n):
    text = " ".join(r.choices(words, k=12)) + (" &#8470; 5" if n == 211 else "")
    return f'<w:p><w:pPr><w:jc w:val="both"/></w:pPr><w:r><w:rPr><w:sz w:val="22"/></w:rPr><w:t>{text}</w:t></w:r></w:p>'
head = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
base = "http://schemas.openxmlformats.org"
parts = {
    "[Content_Types].xml": f'<Types xmlns="{base}/package/2006/content-types"><Default Extension="xml" ContentType="application/xml"/></Types>',
    "_rels/.rels": f'<Relationships xmlns="{base}/package/2006/relationships"><Relationship Id="rId1" Target="word/document.xml"/></Relationships>',
    "word/_rels/document.xml.rels": f'<Relationships xmlns="{base}/package/2006/relationships"/>',
    "word/document.xml": f'<w:document xmlns:w="{base}/wordprocessingml/2006/main"><w:body>{"".join(map(paragraph, range(300)))}</w:body></w:document>',
}
raw = io.BytesIO()
with zipfile.ZipFile(raw, "w") as document:
    for name, text in parts.items():
        document.writestr(zipfile.ZipInfo(name), head + text, zipfile.ZIP_DEFLATED)
sys.stdout.buffer.write(raw.getvalue())
P
