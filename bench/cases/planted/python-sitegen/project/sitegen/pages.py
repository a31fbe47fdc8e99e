class Page:
    def __init__(self, slug, meta, body):
        self.slug = slug
        self.title = meta.get("title", slug)
        self.date = meta.get("date")
        self.tags = [tag.strip() for tag in meta.get("tags", "").split(",") if tag.strip()]
        self.body = body

    @property
    def url(self):
        return f"{self.slug}.html"

    def reading_minutes(self):
        return max(1, len(self.body.split()) // 200)


def split_front_matter(text):
    """The settings end at the first blank line."""
    head, _, body = text.partition("\n\n")
    meta = {}
    for line in head.splitlines():
        key, _, value = line.partition(":")
        meta[key.strip()] = value.strip()
    return meta, body


def load_pages(folder):
    return [Page(path.stem, *split_front_matter(path.read_text())) for path in sorted(folder.glob("*.txt"))]
